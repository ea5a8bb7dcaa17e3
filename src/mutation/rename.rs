//! Giving a node another id, and carrying over everything that names it.

use foldhash::HashMap;
use serde_json::{Value, json};

use super::nodes::created;
use super::{Draft, edges};
use crate::error::{Result, quoted, refuse};
use crate::model::args::RenameNode;
use crate::model::canonical::same;
use crate::model::event::NODE_DELETED;
use crate::model::metadata::{BLOCKED_BY, DECISION_STATUS, PLATFORM_STATUSES, PREVIOUS_IDS, REFS};
use crate::model::{Event, Json, Node, Object, Project, Renames, Species, ids};

/// The key of a rename's `node.deleted` that has the new id.
pub(super) const RENAMED_TO: &str = "renamed_to";
/// The key of a rename's `edge.added` that has the edge's old id.
pub(super) const PREVIOUS_ID: &str = "previous_id";

pub(crate) fn rename_node(
    draft: &mut Draft,
    RenameNode { node_id, new_id, merge }: &RenameNode,
) -> Result<Node> {
    let old = draft.find_node(node_id)?;
    draft.require_single(node_id)?;
    let (shown, species) = (quoted(new_id), old.species_name());
    if new_id == node_id {
        refuse!(InvalidArguments, "The node has the id {shown} already. Give another as `new_id`.");
    }
    if let Some(own) = old.species()
        && (Species::of_id(new_id) != Some(own) || new_id == own.prefix())
    {
        refuse!(
            InvalidArguments,
            "{shown} is not an id of the species {species}, which is {} and a name. A node keeps its species.",
            own.prefix()
        );
    }
    if !merge && draft.node(new_id).is_some() {
        refuse!(
            InvalidArguments,
            "The id {shown} is taken. Choose another, or pass `merge: true` to fold the node into that one."
        );
    }
    if *merge {
        draft.merge_node(&old, new_id)?;
    } else {
        draft.require_free(new_id.clone())?;
        let moved = Node(old.with("id", new_id.as_str()));
        draft.move_node(node_id, with_previous_id(&moved, node_id)?);
    }
    draft.find_node(new_id)
}

impl Draft {
    /// Other Arkaik tools have no event for this, so the journal shows a creation and a deletion.
    pub(super) fn move_node(&mut self, old_id: &str, node: Node) {
        self.set_node(node.id(), Some(node.clone()));
        self.record(created(&node));
        self.redirect_edges(old_id, node.id());
        self.retire(old_id, node.id());
    }

    fn merge_node(&mut self, old: &Node, into: &str) -> Result<()> {
        let survivor = self.find_node(into)?;
        self.require_single(into)?;
        let node = with_previous_id(&folded(&survivor, old), old.id())?;
        self.redirect_edges(old.id(), into);
        self.replace_node(&survivor, &node);
        self.retire(old.id(), into);
        Ok(())
    }

    fn retire(&mut self, old_id: &str, new_id: &str) {
        // The node is hidden first, so that its own references are left alone.
        self.put_node(old_id, None);
        self.redirect_references(&Renames(HashMap::from_iter([(old_id, new_id)])));
        self.record(Event::draft(NODE_DELETED, json!({"node_id": old_id, RENAMED_TO: new_id})));
        self.set_node(old_id, None);
    }

    /// An edge that would be doubled, or would lead from the node to itself, is not carried over.
    pub(super) fn redirect_edges(&mut self, old_id: &str, new_id: &str) {
        let renames = Renames(HashMap::from_iter([(old_id, new_id)]));
        for old in self.drop_edges_at(old_id) {
            let Some(edge) = renames.edge(&old).filter(|it| self.edge(it.id()).is_none()) else {
                continue;
            };
            self.put_edge(&edge);
            self.record(Event(edges::added(&edge).with(PREVIOUS_ID, old.id())));
        }
    }

    /// Changes the playlists, the `blocked_by` and the roots that name an old id. It gives the ids
    /// of the nodes and the fields of the project that it changed.
    pub(super) fn redirect_references(&mut self, renames: &Renames) -> Vec<String> {
        let mut changed = Vec::new();
        for node in self.whole_graph().nodes() {
            if let Some(redirected) = renames.references(node) {
                self.replace_node(node, &redirected);
                changed.push(node.id().to_owned());
            }
        }
        let mut project = self.project().to_value();
        let fields = renames.roots(&mut project);
        if !fields.is_empty() {
            self.set_project(Project::from(project), &fields);
        }
        [changed, fields].concat()
    }
}

fn with_previous_id(node: &Node, old_id: &str) -> Result<Node> {
    let is_list = |value: &Value| value.is_null() || value.is_array();
    let is_object = node.field("metadata").is_none_or(|it| it.is_null() || it.is_object());
    if !is_object || !node.meta(PREVIOUS_IDS).is_none_or(is_list) {
        refuse!(
            InvalidMap,
            "The node's metadata.{PREVIOUS_IDS} is not an array in an object, and would be overwritten. Mend it with update_node first."
        );
    }
    let mut metadata = node.metadata().cloned().unwrap_or_default();
    let mut ids = metadata.list(PREVIOUS_IDS).to_vec();
    ids.retain(|id| id != node.id() && id != old_id);
    ids.push(old_id.into());
    metadata.insert(PREVIOUS_IDS.to_owned(), ids.into());
    Ok(Node(node.with("metadata", metadata)))
}

/// One node's fields folded into another's. The survivor's own win, and lists are joined.
fn folded(survivor: &Node, other: &Node) -> Node {
    let mut theirs = other.to_object();
    if let Some(Value::Object(metadata)) = theirs.get_mut("metadata") {
        // The survivor has a status of its own, even where it doesn't spell that out.
        metadata.shift_remove(DECISION_STATUS);
        if let Some(Value::Object(statuses)) = metadata.get_mut(PLATFORM_STATUSES) {
            statuses.retain(|platform, _| !survivor.is_on(platform));
        }
    }
    let mut fields = survivor.to_object();
    fold_fields(&mut fields, &theirs);
    if let Some(Value::Object(metadata)) = fields.get_mut("metadata") {
        let waits_for = metadata.text(BLOCKED_BY).map(str::trim);
        if waits_for == Some(survivor.id()) || waits_for == Some(other.id()) {
            metadata.shift_remove(BLOCKED_BY);
        }
    }
    Node(fields.into())
}

fn fold_fields(own: &mut Object, theirs: &Object) {
    for (key, other) in theirs {
        match (own.entry(key).or_insert(Value::Null), other) {
            (Value::Object(own), Value::Object(theirs)) => fold_fields(own, theirs),
            (Value::Array(own), Value::Array(theirs)) => join(key, own, theirs),
            (own, _) if own.is_null() || own == "" => *own = other.clone(),
            _ => {}
        }
    }
}

/// A different ref under a taken id gets a free one.
fn join(key: &str, own: &mut Vec<Value>, theirs: &[Value]) {
    let known = own.len();
    for item in theirs {
        if own[..known].iter().any(|it| same(Some(it), Some(item))) {
            continue;
        }
        let mut item = item.clone();
        if key == REFS
            && let Some(id) = item.text("id")
        {
            item["id"] = ids::free(id, |id| own.iter().any(|it| it.text("id") == Some(id))).into();
        }
        own.push(item);
    }
}
