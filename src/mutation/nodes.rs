//! Creating, updating and deleting nodes.

use serde_json::{Value, json};

use super::storable::{self, without_known_nulls, without_null_ref_fields};
use super::{Draft, lists, node_events, notes};
use crate::error::{Result, quoted, refuse};
use crate::model::args::{CreateNode, UpdateNode};
use crate::model::event::{NODE_CREATED, NODE_DELETED};
use crate::model::{
    Edge, EdgeType, Event, Node, Object, Record, Species, Status, Word, ids, results,
};

pub(crate) fn create_node(draft: &mut Draft, new: CreateNode) -> Result<results::CreateNode> {
    draft.require_species_in_use(new.species)?;
    let id_is_derived = new.id.is_none();
    let id = match new.id {
        Some(id) => draft.require_free(id)?,
        None => ids::node(new.species, &new.title, |id| draft.node(id).is_some()),
    };
    let mut node = Node(Record::without_nulls(json!({
        "id": id,
        "project_id": draft.project().id(),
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
    storable::require_node(None, &node)?;

    draft.set_node(&id, Some(node.clone()));
    draft.record(created(&node));
    let note = notes::on_creation(draft, &node, id_is_derived);
    Ok(results::CreateNode { edges: draft.compose(&node), node, note })
}

pub(crate) fn update_node(draft: &mut Draft, update: UpdateNode) -> Result<results::UpdateNode> {
    let UpdateNode { node_id, patch, add, remove, replace_metadata } = update;
    let old = draft.find_node(&node_id)?;
    if patch.is_none() && add.is_none() && remove.is_none() {
        refuse!(InvalidArguments, "There is nothing to change. Give `patch`, `add` or `remove`.");
    }
    let mut fields = old.to_object();
    let is_status_given = patch.as_ref().is_some_and(|patch| patch.status.is_some());
    if let Some(mut patch) = patch {
        if let Some(species) = patch.species {
            draft.require_species_in_use(species)?;
        }
        // A strict host sends an empty list beside the fields that it means to change.
        let has_others = json!(patch).as_object().is_some_and(|fields| fields.len() > 1);
        if has_others && old.species().is_some_and(|it| it.facts().needs_platforms) {
            patch.platforms.take_if(|platforms| platforms.is_empty());
        }
        if let Some(given) = patch.metadata.take() {
            let stored = old.metadata().cloned().unwrap_or_default();
            let metadata = if replace_metadata {
                without_known_nulls(given)
            } else {
                merged(stored, without_null_ref_fields(given))
            };
            fields.insert("metadata".to_owned(), metadata.into());
        }
        fields.extend(Record::from(json!(patch)).to_object());
    }
    lists::edit(&mut fields, &json!(remove), &json!(add))?;

    let mut new = Node(fields.into());
    let decided = new.is(Species::Decision) && new.decision_status() != old.decision_status();
    if decided && !is_status_given {
        new = with_implied_status(&new);
    }
    storable::require_node(Some(&old), &new)?;
    if !draft.replace_node(&old, &new) {
        let note = Some("The node is like this already, so nothing was written.".to_owned());
        return Ok(results::UpdateNode { node: old, edges: Vec::new(), note });
    }
    let note = notes::on_update(draft, &old, &new);
    Ok(results::UpdateNode { edges: draft.compose(&new), node: new, note })
}

pub(crate) fn delete_node(
    draft: &mut Draft,
    id: &str,
    detach: bool,
) -> Result<results::DeleteNode> {
    let removed = draft.find_node(id)?;
    draft.require_single(id)?;
    let note = notes::still_in_use(draft, id);
    let mut detached_from = if detach { draft.flows_naming(id) } else { Vec::new() };
    detached_from.retain(|flow| flow != id);
    for flow in &detached_from {
        draft.detach(flow, id);
    }

    let cascaded = draft.drop_edges_at(id);
    draft.set_node(id, None);
    draft.record(Event::draft(NODE_DELETED, json!({"node_id": id})));

    let is_cover = |edge: &Edge| edge.is(EdgeType::Covers);
    let is_uncovered = |id: &&str| draft.node(id).is_some() && !draft.edges_at(id).any(is_cover);
    let uncovered =
        cascaded.iter().filter(|it| is_cover(it)).map(Edge::source).filter(is_uncovered);
    Ok(results::DeleteNode {
        removed,
        cascaded_edge_ids: cascaded.iter().map(|edge| edge.id().to_owned()).collect(),
        detached_from: if detached_from.is_empty() { None } else { Some(detached_from) },
        uncovered: uncovered.map(str::to_owned).collect(),
        open_findings: None,
        note,
    })
}

impl Draft {
    /// Puts `new` in the place of `old`, with the events for that, and says whether they
    /// differed. If they didn't, nothing is recorded.
    pub(super) fn replace_node(&mut self, old: &Node, new: &Node) -> bool {
        let events = node_events::between(old, new);
        if events.is_empty() {
            return false;
        }
        events.into_iter().for_each(|event| self.record(event));
        self.set_node(new.id(), Some(new.clone()));
        true
    }

    pub(super) fn require_single(&self, id: &str) -> Result<()> {
        if self.graph.is_repeated(id) {
            refuse!(
                InvalidMap,
                "Several nodes have the id {}, and this would take them all. Call apply_changes with `repair: true` first, which gives each an id of its own.",
                quoted(id)
            );
        }
        Ok(())
    }

    pub(super) fn require_free(&self, id: String) -> Result<String> {
        if id.is_empty() || id.contains(|c: char| c.is_whitespace() || c.is_control()) {
            refuse!(
                InvalidArguments,
                "The id {} is blank or has spaces. Leave `id` out to derive one from the title.",
                quoted(&id)
            );
        }
        if self.node(&id).is_some() {
            refuse!(
                InvalidArguments,
                "The id {} is taken. Update that node, or leave `id` out to get a free one.",
                quoted(&id)
            );
        }
        Ok(id)
    }
}

pub(super) fn created(node: &Node) -> Event {
    let payload =
        json!({"node_id": node.id(), "species": node.species_name(), "title": node.title()});
    Event::draft(NODE_CREATED, payload)
}

fn with_implied_status(decision: &Node) -> Node {
    Node(decision.with("status", decision.decision_status().implied_status().as_str()))
}

/// Applies a JSON merge patch (RFC 7396): objects merge by key, and `null` removes a key.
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
