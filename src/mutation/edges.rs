//! Adding and removing edges, and the `composes` edges that follow from a playlist.

use foldhash::HashSet;
use serde_json::json;

use super::Draft;
use crate::error::{Error, Result, quoted, refuse};
use crate::model::edge::FROM_CODE;
use crate::model::event::{EDGE_ADDED, EDGE_REMOVED};
use crate::model::metadata::CODE_DROPPED;
use crate::model::{Edge, EdgeType, Event, Node, Word, args, results};

pub(crate) fn add_edge(draft: &mut Draft, new: args::AddEdge) -> Result<results::AddEdge> {
    let (source, target) = (new.source_id.as_str(), new.target_id.as_str());
    if new.edge_type.is_newer() {
        draft.require_newer_map(&format!("the edge type {}", new.edge_type))?;
    }
    let mut edge = Edge::new(draft.project().id(), source, target, new.edge_type);
    if let Some(taken) = draft.edge(edge.id())
        && !(new.replace && taken.touches(source) && taken.touches(target))
    {
        let (id, edge_type) = (quoted(edge.id()), quoted(taken.type_name()));
        refuse!(
            InvalidArguments,
            "The edge {id} exists already, with the type {edge_type}. To change its type, pass `replace: true`."
        );
    }
    if new.replace {
        let between =
            draft.edges_at(source).filter(|it| it.source() == source && it.target() == target);
        if let Some(old) = between.min_by_key(|it| it.is(new.edge_type)).cloned() {
            if old.is(new.edge_type) {
                return Ok(results::AddEdge { edge: old, note: None });
            }
            draft.delete_edge(old.id())?;
            edge = Edge(old.with("edge_type", new.edge_type.as_str()));
        }
    }
    draft.insert_edge(&edge);
    Ok(results::AddEdge { edge, note: None })
}

pub(crate) fn remove_edge(
    draft: &mut Draft,
    given: args::RemoveEdge,
) -> Result<results::RemoveEdge> {
    Ok(results::RemoveEdge { removed: draft.delete_edge(&given.edge_id)?, note: None })
}

impl Draft {
    /// Adds an edge that the code has, unless another has its id.
    pub fn draw_edge(&mut self, source: &str, target: &str, edge_type: EdgeType) {
        let edge = Edge::new(self.project().id(), source, target, edge_type).marked_as_from_code();
        if self.edge(edge.id()).is_none() {
            self.insert_edge(&edge);
            self.edit_dropped_targets(source, |targets| targets.retain(|it| it != target));
        }
    }

    /// Removes an edge that the code no longer has.
    pub fn erase_edge(&mut self, id: &str) {
        if let Some(edge) = self.edge(id).cloned() {
            self.drop_edge(&edge);
            self.record(Event::draft(EDGE_REMOVED, json!({"edge_id": id, FROM_CODE: true})));
            // The service writes its own events, which would pass for a removal by hand.
            if self.most_changes.is_some() {
                self.edit_dropped_targets(edge.source(), |it| it.push(edge.target().to_owned()));
            }
        }
    }

    fn edit_dropped_targets(&mut self, source: &str, edit: impl FnOnce(&mut Vec<String>)) {
        let Some(old) = self.node(source).cloned() else { return };
        let mut targets: Vec<String> = old.dropped_targets().map(str::to_owned).collect();
        let count = targets.len();
        edit(&mut targets);
        if targets.len() == count {
            return;
        }
        let mut metadata = old.metadata().cloned().unwrap_or_default();
        if targets.is_empty() {
            metadata.shift_remove(CODE_DROPPED);
        } else {
            metadata.insert(CODE_DROPPED.to_owned(), targets.into());
        }
        self.replace_node(&old, &Node(old.with("metadata", metadata)));
    }

    pub(super) fn insert_edge(&mut self, edge: &Edge) {
        self.put_edge(edge);
        self.record(added(edge));
    }

    pub(super) fn delete_edge(&mut self, id: &str) -> Result<Edge> {
        let unknown = || Error::unknown("edge", id, self.all_edges().map(Edge::id));
        let edge = self.edge(id).cloned().ok_or_else(unknown)?;
        self.drop_edge(&edge);
        self.record(Event::draft(EDGE_REMOVED, json!({"edge_id": id})));
        Ok(edge)
    }

    /// Adds the `composes` edges that a flow's playlist needs and lacks, in playlist order.
    pub(super) fn compose(&mut self, flow: &Node) -> Vec<Edge> {
        let mut played = flow.playlist_references();
        if played.is_empty() {
            return Vec::new();
        }
        let mut linked: HashSet<&str> = self.composed_by(flow.id()).map(Edge::target).collect();
        played.retain(|reference| linked.insert(reference.id));
        let edge_to = |id| Edge::new(self.project().id(), flow.id(), id, EdgeType::Composes);
        let mut missing: Vec<Edge> = played.iter().map(|reference| edge_to(reference.id)).collect();
        missing.retain(|edge| self.edge(edge.id()).is_none());
        missing.iter().for_each(|edge| self.insert_edge(edge));
        missing
    }

    pub(super) fn composed_by<'a>(&'a self, flow: &'a str) -> impl Iterator<Item = &'a Edge> {
        self.edges_at(flow).filter(move |edge| edge.source() == flow && edge.is(EdgeType::Composes))
    }
}

pub(super) fn added(edge: &Edge) -> Event {
    let payload = json!({
        "edge_id": edge.id(),
        "source_id": edge.source(),
        "target_id": edge.target(),
        "edge_type": edge.type_name(),
    });
    Event::draft(EDGE_ADDED, payload)
}
