//! A bundle with its indexes, each built when it is first needed.

use std::sync::OnceLock;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt};

use super::node::unknown_node;
use super::text_index::{TextIndex, fields};
use super::{Bundle, Edge, EdgeType, Node, Project, ids};
use crate::error::Result;

#[derive(Debug, Default)]
pub(crate) struct Graph {
    bundle: Bundle,
    positions: OnceLock<HashMap<CompactString, usize>>,
    ends: OnceLock<Vec<[Option<usize>; 2]>>,
    incident: OnceLock<Vec<Vec<usize>>>,
    dangling: OnceLock<Vec<usize>>,
    playlists: OnceLock<HashMap<CompactString, Vec<usize>>>,
    text_index: OnceLock<TextIndex>,
}

/// An edge as seen from one of its ends.
#[derive(Clone, Copy)]
pub(crate) struct Link<'a> {
    pub edge: &'a Edge,
    pub is_outgoing: bool,
    /// The position of the node at the other end, unless the edge dangles.
    pub other: Option<usize>,
}

impl Graph {
    pub fn new(bundle: Bundle) -> Self {
        Self { bundle, ..Self::default() }
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn project(&self) -> &Project {
        &self.bundle.project
    }

    pub fn nodes(&self) -> &[Node] {
        &self.bundle.nodes
    }

    pub fn edges(&self) -> &[Edge] {
        &self.bundle.edges
    }

    /// Where the first node with this id is in `nodes`.
    pub fn position(&self, id: &str) -> Option<usize> {
        let positions = self.positions.get_or_init(|| {
            let named = self.nodes().iter().enumerate().filter(|(_, node)| !node.id().is_empty());
            let mut positions = HashMap::with_capacity(self.nodes().len());
            positions.extend(named.rev().map(|(position, node)| (node.id().into(), position)));
            positions
        });
        positions.get(id).copied()
    }

    pub fn node(&self, id: &str) -> Option<&Node> {
        self.position(id).map(|position| &self.nodes()[position])
    }

    /// Whether more than one node has this id, as only in an invalid map.
    pub fn is_repeated(&self, id: &str) -> bool {
        let Some(first) = self.position(id) else { return false };
        let all_differ = self.positions.get().is_some_and(|ids| ids.len() == self.nodes().len());
        !all_differ && self.nodes()[first + 1..].iter().any(|node| node.id() == id)
    }

    /// The position of a node that a caller named.
    pub fn find(&self, id: &str) -> Result<usize> {
        self.position(id).ok_or_else(|| unknown_node(id, self.nodes().iter()))
    }

    /// The stored form of an id that was sent in another letter case, or with spaces around it.
    pub fn meant_id(&self, id: &str) -> Option<String> {
        if self.position(id).is_some() {
            return None;
        }
        ids::meant(id, self.nodes().iter().map(Node::id)).map(str::to_owned)
    }

    /// The node that has this id, or that had it before it was renamed or merged.
    pub fn current(&self, id: &str) -> Option<&Node> {
        self.node(id)
            .or_else(|| self.nodes().iter().find(|node| node.previous_ids().any(|it| it == id)))
    }

    /// For each edge, the positions of its source and its target.
    pub fn ends(&self) -> &[[Option<usize>; 2]] {
        let ends = |edge: &Edge| [self.position(edge.source()), self.position(edge.target())];
        self.ends.get_or_init(|| self.edges().iter().map(ends).collect())
    }

    /// The edges with an end that is no node.
    pub fn dangling_edges(&self) -> impl Iterator<Item = &Edge> {
        let dangles = |edge: &usize| self.ends()[*edge].contains(&None);
        let dangling =
            self.dangling.get_or_init(|| (0..self.edges().len()).filter(dangles).collect());
        dangling.iter().map(|&edge| &self.edges()[edge])
    }

    /// A node's edges in stored order. A loop appears once, as outgoing.
    pub fn links(&self, node: usize) -> impl Iterator<Item = Link<'_>> {
        let incident = self.incident.get_or_init(|| {
            let mut incident = vec![Vec::new(); self.nodes().len()];
            for (edge, &[source, target]) in self.ends().iter().enumerate() {
                let other = if target == source { None } else { target };
                source.into_iter().chain(other).for_each(|node| incident[node].push(edge));
            }
            incident
        });
        incident[node].iter().map(move |&edge| {
            let [source, target] = self.ends()[edge];
            let is_outgoing = source == Some(node);
            let other = if is_outgoing { target } else { source };
            Link { edge: &self.edges()[edge], is_outgoing, other }
        })
    }

    /// The nodes that this one's edges of a type lead to.
    pub fn targets(&self, node: usize, edge_type: EdgeType) -> impl Iterator<Item = usize> {
        let links =
            self.links(node).filter(move |link| link.is_outgoing && link.edge.is(edge_type));
        links.filter_map(|link| link.other)
    }

    /// The nodes whose edges of a type lead to this one.
    pub fn sources(&self, node: usize, edge_type: EdgeType) -> impl Iterator<Item = usize> {
        let links =
            self.links(node).filter(move |link| !link.is_outgoing && link.edge.is(edge_type));
        links.filter_map(|link| link.other)
    }

    /// The words of the nodes' texts, for the search.
    pub fn text_index(&self) -> &TextIndex {
        self.text_index.get_or_init(|| TextIndex::new(self.nodes().iter().map(fields::texts)))
    }

    /// The flows whose playlists name this id.
    pub fn playlists_naming(&self, id: &str) -> &[usize] {
        let playlists = self.playlists.get_or_init(|| {
            let mut playlists = HashMap::<CompactString, Vec<usize>>::new();
            for (flow, node) in self.nodes().iter().enumerate() {
                for reference in node.playlist_references() {
                    let flows = playlists.entry(reference.id.into()).or_default();
                    if flows.last() != Some(&flow) {
                        flows.push(flow);
                    }
                }
            }
            playlists
        });
        playlists.get(id).map_or(&[], Vec::as_slice)
    }
}
