//! A draft's edges: the loaded ones, less those removed, and then those added.
//!
//! A loaded edge is removed by its position, because in a damaged map unrelated edges can share an
//! id, or have none.

use std::cell::OnceCell;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::{Draft, Step};
use crate::model::Edge;

#[derive(Clone, Default)]
pub(super) struct EdgeEdits {
    removed: HashSet<usize>,
    added: IndexMap<String, Edge>,
    /// Where the first loaded edge with each id is.
    first: OnceCell<HashMap<CompactString, usize>>,
}

impl EdgeEdits {
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }
}

impl Draft {
    pub(super) fn all_edges(&self) -> impl Iterator<Item = &Edge> {
        let loaded = self.graph.edges().iter().enumerate();
        let kept = loaded.filter(|(at, _)| !self.edges.removed.contains(at));
        kept.map(|(_, edge)| edge).chain(self.edges.added.values())
    }

    pub(super) fn edge(&self, id: &str) -> Option<&Edge> {
        self.edges.added.get(id).or_else(|| Some(&self.graph.edges()[self.loaded_with(id).next()?]))
    }

    /// The edges that start or end at a node.
    pub(super) fn edges_at<'a>(&'a self, node_id: &'a str) -> impl Iterator<Item = &'a Edge> {
        let loaded = self.loaded_at(node_id).into_iter().map(|at| &self.graph.edges()[at]);
        loaded.chain(self.edges.added.values().filter(move |edge| edge.touches(node_id)))
    }

    pub(super) fn put_edge(&mut self, edge: &Edge) {
        self.touch_edge(edge);
        self.write.steps.push(Step::AddEdge(edge.clone()));
        self.edges.added.insert(edge.id().to_owned(), edge.clone());
    }

    /// Copies of the edge go with it. Another edge that only shares its id stays.
    pub(super) fn drop_edge(&mut self, edge: &Edge) {
        self.touch_edge(edge);
        self.write.steps.push(Step::RemoveEdge(edge.clone()));
        self.edges.added.shift_remove(edge.id());
        let is_copy =
            |other: &Edge| other.source() == edge.source() && other.target() == edge.target();
        let copies = self.loaded_with(edge.id()).filter(|&at| is_copy(&self.graph.edges()[at]));
        self.edges.removed.extend(Vec::from_iter(copies));
    }

    /// Removes the edges of a node that is about to be removed, and gives them.
    pub(super) fn drop_edges_at(&mut self, node_id: &str) -> Vec<Edge> {
        let edges: Vec<Edge> = self.edges_at(node_id).cloned().collect();
        edges.iter().for_each(|edge| self.touch_edge(edge));
        self.edges.removed.extend(self.loaded_at(node_id));
        self.edges.added.retain(|_, edge| !edge.touches(node_id));
        edges
    }

    fn touch_edge(&mut self, edge: &Edge) {
        self.touch(edge.id());
        if let Some((_, touched)) = &mut self.change {
            touched.edge_ids.get_or_insert_default().push(edge.id().to_owned());
        }
    }

    fn loaded_with(&self, id: &str) -> impl Iterator<Item = usize> {
        let edges = self.graph.edges();
        let index = || edges.iter().enumerate().rev().map(|(at, e)| (e.id().into(), at)).collect();
        let first = self.edges.first.get_or_init(index);
        let start = first.get(id).copied().unwrap_or(edges.len());
        let most = if first.len() == edges.len() { 1 } else { edges.len() };
        let candidates = (start..edges.len()).take(most);
        candidates.filter(move |at| edges[*at].id() == id && !self.edges.removed.contains(at))
    }

    fn loaded_at(&self, node_id: &str) -> Vec<usize> {
        let graph = &self.graph;
        let edges: Vec<&Edge> = match graph.position(node_id) {
            Some(position) => graph.links(position).map(|link| link.edge).collect(),
            // The node is new, but a dangling edge may have named its id all along.
            None => graph.dangling_edges().filter(|edge| edge.touches(node_id)).collect(),
        };
        let positions = edges.into_iter().filter_map(|edge| graph.edges().element_offset(edge));
        positions.filter(|at| !self.edges.removed.contains(at)).collect()
    }
}
