//! Adding and removing edges, and the `composes` edges that follow from a playlist.

use foldhash::HashSet;
use serde_json::json;

use super::Draft;
use crate::error::{Error, Result, quoted, refuse};
use crate::model::edge::FROM_CODE;
use crate::model::event::{EDGE_ADDED, EDGE_REMOVED};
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
    /// The ids of the edges whose last event is a removal by someone, and not by the code.
    pub fn edges_removed_by_hand(&self) -> HashSet<String> {
        let mut removed = HashSet::default();
        for event in self.base().journal().ordered() {
            let id = event.text("edge_id").unwrap_or_default();
            match event.kind() {
                EDGE_REMOVED if event.field(FROM_CODE).is_none() => removed.insert(id.to_owned()),
                EDGE_ADDED => removed.remove(id),
                _ => false,
            };
        }
        removed
    }

    /// Adds an edge that the code has, unless another has its id.
    pub fn draw_edge(&mut self, source: &str, target: &str, edge_type: EdgeType) {
        let edge = Edge::new(self.project().id(), source, target, edge_type).marked_as_from_code();
        if self.edge(edge.id()).is_none() {
            self.insert_edge(&edge);
        }
    }

    /// Removes an edge that the code no longer has.
    pub fn erase_edge(&mut self, id: &str) {
        if let Some(edge) = self.edge(id).cloned() {
            self.drop_edge(&edge);
            self.record(Event::draft(EDGE_REMOVED, json!({"edge_id": id, FROM_CODE: true})));
        }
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
