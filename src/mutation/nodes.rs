//! Creating, updating and deleting nodes.

use serde::Serialize;
use serde_json::{Value, json};

use super::draft::require_loadable;
use super::{Draft, Op, node_events};
use crate::error::{Error, Result, quoted, refuse};
use crate::model::args::{CreateNode, UpdateNode};
use crate::model::event::{NODE_CREATED, NODE_DELETED};
use crate::model::metadata::{PLAYLIST, REFS, Shape};
use crate::model::{Edge, EdgeType, Event, Json, Node, Object, Record, Species, Status, Word};
use crate::model::{canonical, ids, playlist};
use crate::validate::shape_faults;

#[derive(Serialize)]
pub(crate) struct SavedNode {
    node: Node,
    /// The `composes` edges that its playlist needed.
    edges: Vec<Edge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct DeletedNode {
    removed: Node,
    #[serde(rename = "cascadedEdgeIds")]
    cascaded_edge_ids: Vec<String>,
    /// The flows whose playlists named it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    detached_from: Vec<String>,
    /// The acceptances that now cover nothing.
    uncovered: Vec<String>,
}

impl Draft {
    pub fn create_node(&mut self, new: CreateNode) -> Result<SavedNode> {
        let id_is_derived = new.id.is_none();
        let id = match new.id {
            Some(id) => self.require_free(id)?,
            None => ids::node(new.species, &new.title, |id| self.node(id).is_some()),
        };
        let mut node = Node(Record::without_nulls(json!({
            "id": id,
            "project_id": self.project().id(),
            "species": new.species,
            "title": new.title,
            "description": new.description,
            "status": new.status.unwrap_or(Status::Idea),
            "platforms": new.platforms.unwrap_or_default(),
        })));
        if let Some(metadata) = new.metadata {
            node = Node(node.with("metadata", without_known_nulls(metadata)));
        }
        if node.is(Species::Decision) && new.status.is_none() {
            node = with_implied_status(&node);
        }
        require_storable(None, &node)?;

        self.set_node(&id, Some(node.clone()));
        let payload = json!({"node_id": id, "species": new.species, "title": new.title});
        self.record(Event::draft(NODE_CREATED, payload));
        self.send(Op::CreateNode { node: node.clone() });
        let note = self.note(None, &node, id_is_derived);
        Ok(SavedNode { edges: self.compose(&node), node, note })
    }

    pub fn update_node(&mut self, update: UpdateNode) -> Result<SavedNode> {
        let old = self.find_node(&update.node_id)?;
        let mut patch = update.patch;
        let metadata = patch.metadata.take().map(|given| match update.replace_metadata {
            true => without_known_nulls(given),
            false => merged(old.metadata().cloned().unwrap_or_default(), given),
        });
        let mut fields = old.to_object();
        fields.extend(Record::from(json!(patch)).to_object());
        fields.extend(metadata.map(|metadata| ("metadata".to_owned(), metadata.into())));

        let mut new = Node(fields.into());
        let decided = new.is(Species::Decision) && new.decision_status() != old.decision_status();
        if decided && patch.status.is_none() {
            new = with_implied_status(&new);
        }
        require_storable(Some(&old), &new)?;
        Ok(match self.replace_node(&old, &new) {
            true => {
                let note = self.note(Some(&old), &new, false);
                SavedNode { edges: self.compose(&new), node: new, note }
            }
            false => {
                let note =
                    Some("The node is like this already, so nothing was written.".to_owned());
                SavedNode { node: old, edges: Vec::new(), note }
            }
        })
    }

    pub fn delete_node(&mut self, id: &str, detach: bool) -> Result<DeletedNode> {
        let removed = self.find_node(id)?;
        if self.base().graph().is_repeated(id) {
            refuse!(
                "Several nodes have the id {}, and all would go. Rename or remove one in the bundle by hand.",
                quoted(id)
            );
        }
        let users = if detach { self.flows_naming(id) } else { Vec::new() };
        let mut detached_from = Vec::new();
        for flow in users.iter().filter(|flow| flow.id() != id) {
            let mut metadata = flow.metadata().cloned().unwrap_or_default();
            metadata.get_mut(PLAYLIST).into_iter().for_each(|list| playlist::detach(list, id));
            self.replace_node(flow, &Node(flow.with("metadata", metadata)));
            detached_from.push(flow.id().to_owned());
        }

        let cascaded = self.drop_edges_at(id);
        self.set_node(id, None);
        self.record(Event::draft(NODE_DELETED, json!({"node_id": id})));
        self.send(Op::DeleteNode { node_id: id.to_owned() });

        let covers = |edge: &&Edge| edge.is(EdgeType::Covers);
        let is_uncovered = |acceptance: &&str| {
            self.node(acceptance).is_some() && !self.edges_at(acceptance).any(|edge| covers(&edge))
        };
        let uncovered = cascaded.iter().filter(covers).map(Edge::source).filter(is_uncovered);
        Ok(DeletedNode {
            removed,
            cascaded_edge_ids: cascaded.iter().map(|edge| edge.id().to_owned()).collect(),
            detached_from,
            uncovered: uncovered.map(str::to_owned).collect(),
        })
    }

    /// Whether the two differ. If they don't, nothing is recorded.
    fn replace_node(&mut self, old: &Node, new: &Node) -> bool {
        let events = node_events::between(old, new);
        if events.is_empty() {
            return false;
        }
        events.into_iter().for_each(|event| self.record(event));
        self.set_node(new.id(), Some(new.clone()));
        let mut patch = new.to_object();
        patch.retain(|key, value| old.field(key).as_deref() != Some(value));
        self.send(Op::UpdateNode { node_id: new.id().to_owned(), patch });
        true
    }

    fn require_free(&self, id: String) -> Result<String> {
        if id.is_empty() || id.contains(|c: char| c.is_whitespace() || c.is_control()) {
            refuse!(
                "The id {} is blank or has spaces. Leave `id` out to derive one from the title.",
                quoted(&id)
            );
        }
        if self.node(&id).is_some() {
            refuse!(
                "The id {} is taken. Update that node, or leave `id` out to get a free one.",
                quoted(&id)
            );
        }
        Ok(id)
    }
}

fn with_implied_status(decision: &Node) -> Node {
    Node(decision.with("status", decision.decision_status().implied_status().as_str()))
}

/// RFC 7396.
fn merged(mut target: Object, patch: Object) -> Object {
    for (key, value) in patch {
        match value {
            Value::Null => drop(target.shift_remove(&key)),
            Value::Object(inner) => {
                let slot = target.entry(key).or_insert(Value::Null);
                let old = slot.as_object_mut().map(std::mem::take).unwrap_or_default();
                *slot = merged(old, inner).into();
            }
            other => drop(target.insert(key, other)),
        }
    }
    target
}

/// Other Arkaik tools can't load a known key that is `null`. In a free-form key, it is data.
fn without_known_nulls(mut metadata: Object) -> Object {
    metadata.retain(|key, value| !value.is_null() || Shape::of(key).is_none());
    metadata
}

/// Refuses ill-typed metadata that this write brings. What was there before is only a warning.
fn require_storable(old: Option<&Node>, new: &Node) -> Result<()> {
    let Some(metadata @ Value::Object(fields)) = new.nested("metadata") else { return Ok(()) };
    require_loadable(metadata, 3)?;
    let is_new = |key: &str| !canonical::same(old.and_then(|old| old.meta(key)), new.meta(key));
    let faults = shape_faults(fields).filter(|(key, _)| is_new(key));
    let faults: Vec<_> = faults.chain(old.and_then(|old| untyped_ref(old, new))).collect();
    if faults.is_empty() {
        return Ok(());
    }
    let findings = faults.iter().map(|(key, message)| {
        json!({"path": format!("metadata.{key}"), "rule": "metadata-shape", "message": message, "severity": "error"})
    });
    let messages: Vec<String> =
        faults.iter().map(|(_, message)| format!("metadata.{message}")).collect();
    let message = format!("Nothing was written. {}", messages.join(" "));
    Err(Error::new(message).with("findings", Vec::from_iter(findings)))
}

/// A `ref.added` must name the ref's type. A missing id or url is left to the gate.
fn untyped_ref(old: &Node, new: &Node) -> Option<(&'static str, String)> {
    let known: foldhash::HashSet<&str> =
        old.refs().iter().filter_map(|one| one.text("id")).collect();
    let untyped =
        new.refs().iter().filter(|one| one.text("type").is_none() && one.filled("url").is_some());
    let id = untyped.filter_map(|one| one.filled("id")).find(|id| !known.contains(id))?;
    Some((
        REFS,
        format!("{REFS} has {}, which needs a `type`, such as url or github-pr.", quoted(id)),
    ))
}
