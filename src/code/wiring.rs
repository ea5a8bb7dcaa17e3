//! The edges that the code has, between the nodes that have its items.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::Index;
use super::link::{Links, NodeCode};
use super::remedy::Proposal;
use crate::model::results::Hop;
use crate::model::{Edge, EdgeType, Node, Species, Status, ids};

#[derive(Default)]
pub(crate) struct EdgeChanges {
    /// Each as its source's id, its target's and its type.
    pub added: Vec<(String, String, EdgeType)>,
    /// The ids of the edges that came from the code, and that it no longer has.
    pub stale: Vec<String>,
}

impl EdgeChanges {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.stale.is_empty()
    }
}

fn edge_type(source: Species, target: Species) -> EdgeType {
    match (source, target) {
        (Species::View, Species::DataModel) => EdgeType::Displays,
        (_, Species::DataModel) => EdgeType::Queries,
        _ => EdgeType::Calls,
    }
}

/// What the map's edges need once these proposals are made.
pub(super) fn changes(links: &Links, proposals: &[Proposal]) -> EdgeChanges {
    let (graph, index) = (links.graph, links.index);
    let mut nodes: HashMap<usize, Vec<&str>> = HashMap::default();
    for (node, code) in
        graph.nodes().iter().zip(&links.code).filter(|it| it.0.status() != Some(Status::Archived))
    {
        code.items().for_each(|item| nodes.entry(item).or_default().push(node.id()));
    }
    for proposal in proposals {
        nodes.entry(proposal.item).or_default().push(proposal.node_id(links));
    }
    let mut wired = IndexSet::new();
    for wire in &index.reading.wires {
        let [source, target] = [wire.source, wire.target].map(|it| index.items.of_reading[it]);
        let edge_type = edge_type(links.item(source).species, links.item(target).species);
        for source in nodes.get(&source).into_iter().flatten() {
            let targets = nodes.get(&target).into_iter().flatten().filter(|it| *it != source);
            wired.extend(targets.map(|target| (*source, *target, edge_type)));
        }
    }
    let drawn: HashSet<(&str, &str)> =
        graph.edges().iter().map(|it| (it.source(), it.target())).collect();
    let taken: HashSet<&str> = graph.edges().iter().map(Edge::id).collect();
    let added = wired.iter().filter(|(source, target, _)| {
        !drawn.contains(&(source, target)) && !taken.contains(&*ids::edge(source, target))
    });

    // An end that has lost its item is drift of its own, and a file that was not read could hide any edge.
    let with_items: HashSet<&str> = nodes
        .iter()
        .filter(|it| links.item(*it.0).is_of_stack())
        .flat_map(|it| it.1)
        .copied()
        .collect();
    let is_sure = index.reading.unread.is_empty() && !index.reading.stacks.is_empty();
    let stale = graph.edges().iter().filter(|edge| {
        let is_wired =
            edge.edge_type().is_none_or(|it| wired.contains(&(edge.source(), edge.target(), it)));
        is_sure
            && edge.is_from_code()
            && !is_wired
            && [edge.source(), edge.target()].iter().all(|it| with_items.contains(it))
    });
    EdgeChanges {
        added: added
            .map(|(source, target, edge_type)| (source.to_string(), target.to_string(), *edge_type))
            .collect(),
        stale: stale.map(|edge| edge.id().to_owned()).collect(),
    }
}

/// The shortest chain of places from one node's code to another's, if the code has that edge.
pub(super) fn evidence(index: &Index, source: &Node, target: &Node) -> Option<Vec<Hop>> {
    let [sources, targets] = [source, target].map(|node| NodeCode::of(node, index));
    evidence_between(index, &sources, &targets)
}

pub(super) fn evidence_between(
    index: &Index,
    source: &NodeCode,
    target: &NodeCode,
) -> Option<Vec<Hop>> {
    let pairs =
        source.items().flat_map(|source| target.items().map(move |target| (source, target)));
    let wires =
        pairs.filter_map(|pair| index.items.wires.get(&pair)).map(|&it| &index.reading.wires[it]);
    let hop = |it: &super::reading::Hop| Hop {
        path: it.path.clone(),
        line: it.line as usize,
        symbol: it.symbol.clone(),
    };
    Some(wires.min_by_key(|wire| wire.via.len())?.via.iter().map(hop).collect())
}
