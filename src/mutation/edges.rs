//! Adding and removing edges, and the `composes` edges that follow from a playlist.

use foldhash::HashSet;
use serde_json::json;

use super::Draft;
use crate::error::{Result, quoted, refuse};
use crate::model::args::AddEdge;
use crate::model::event::{EDGE_ADDED, EDGE_REMOVED};
use crate::model::{Edge, EdgeType, Event, Node, Word};

impl Draft {
    pub fn add_edge(&mut self, new: &AddEdge) -> Result<Edge> {
        self.require_edge_type_in_use(new.edge_type)?;
        let mut edge =
            Edge::new(self.project().id(), &new.source_id, &new.target_id, new.edge_type);
        let taken = self.edge(edge.id());
        if new.replace
            && taken.is_none_or(|it| it.touches(&new.source_id) && it.touches(&new.target_id))
        {
            let is_between =
                |it: &&Edge| it.source() == new.source_id && it.target() == new.target_id;
            let existing = self.edges_at(&new.source_id).filter(is_between);
            if let Some(old) = existing.min_by_key(|it| it.is(new.edge_type)).cloned() {
                if old.is(new.edge_type) {
                    return Ok(old);
                }
                self.remove_edge(old.id())?;
                edge = Edge(old.with("edge_type", new.edge_type.as_str()));
            }
        } else if let Some(existing) = taken {
            let (id, edge_type) = (quoted(edge.id()), quoted(existing.type_name()));
            refuse!(
                InvalidArguments,
                "The edge {id} exists already, with the type {edge_type}. To change its type, pass `replace: true`."
            );
        }
        self.insert_edge(&edge);
        Ok(edge)
    }

    pub fn remove_edge(&mut self, id: &str) -> Result<Edge> {
        let removed = self.find_edge(id)?;
        self.drop_edge(&removed);
        self.record(Event::draft(EDGE_REMOVED, json!({"edge_id": id})));
        Ok(removed)
    }

    /// Adds the `composes` edges that a flow's playlist needs and lacks, in playlist order.
    pub(super) fn compose(&mut self, flow: &Node) -> Vec<Edge> {
        let references = flow.playlist_references();
        if references.is_empty() {
            return Vec::new();
        }
        let own = self
            .edges_at(flow.id())
            .filter(|e| e.source() == flow.id() && e.is(EdgeType::Composes));
        let mut linked: HashSet<&str> = own.map(Edge::target).collect();
        let missing: Vec<Edge> = references
            .iter()
            .filter(|reference| linked.insert(reference.id))
            .map(|reference| {
                Edge::new(self.project().id(), flow.id(), reference.id, EdgeType::Composes)
            })
            .filter(|edge| self.edge(edge.id()).is_none())
            .collect();
        missing.iter().for_each(|edge| self.insert_edge(edge));
        missing
    }

    pub(super) fn insert_edge(&mut self, edge: &Edge) {
        self.put_edge(edge);
        self.record(added(edge));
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
