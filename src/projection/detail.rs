//! One node with everything around it.

use indexmap::{IndexMap, IndexSet};

use super::statuses;
use super::summary::{owned, summary};
pub(crate) use crate::model::results::Location;
use crate::model::results::{GetNode, Hop, List, Name, Neighbour};
use crate::model::words::EdgeDirection;
use crate::model::{EdgeType, Graph, Link, Node, ProductMap, Species};

/// By an edge's id, the chain of places that proves it.
pub(crate) type Evidence = IndexMap<String, Vec<Hop>>;

/// What the `code` layer found out about a node.
#[derive(Clone)]
pub(crate) enum Code {
    Found {
        code: Vec<Location>,
        code_total: usize,
        via: Evidence,
    },
    /// A bad rule must not keep a node from being read.
    Unknown {
        note: String,
    },
}

/// It has no findings yet, since those are the `quality` layer's.
pub(crate) fn detail(map: &ProductMap, position: usize, code: Option<Code>) -> GetNode<'_> {
    let (graph, events) = (map.graph(), map.journal().ordered());
    let node = &graph.nodes()[position];
    let flows = flows_using(graph, position).into_iter().map(|flow| &graph.nodes()[flow]);
    let mut detail = GetNode {
        node: Some(node.clone()),
        where_used_flows: Some(List::of(flows.collect(), |flow: &&Node| Name {
            species: None,
            ..name(flow)
        })),
        timeline: Some(List::of(map.timeline(node.id()), |&at| events[at].clone())),
        effective_statuses: statuses::effective(graph, position).map(owned),
        ..GetNode::default()
    };
    if node.is_surface() {
        detail.covered_by = Some(List::of(statuses::covering(graph, position), |one| summary(one)));
    }
    let mut evidence = Evidence::new();
    match code {
        Some(Code::Found { code, code_total, via }) => {
            (detail.code, detail.code_total, evidence) = (Some(code), Some(code_total), via)
        }
        Some(Code::Unknown { note }) => detail.note = Some(note),
        None => {}
    }
    let with_evidence = move |link: &Link| Neighbour {
        via: evidence.get(link.edge.id()).cloned(),
        ..neighbour(graph, *link)
    };
    detail.edges = Some(List::of(graph.links(position).collect(), with_evidence));
    detail
}

/// The flows that compose a node, or name it in their playlists.
pub(crate) fn flows_using(graph: &Graph, position: usize) -> Vec<usize> {
    let naming = graph.playlists_naming(graph.nodes()[position].id()).iter().copied();
    let users: IndexSet<usize> =
        graph.sources(position, EdgeType::Composes).chain(naming).collect();
    users.into_iter().filter(|&user| graph.nodes()[user].is(Species::Flow)).collect()
}

fn neighbour(graph: &Graph, Link { edge, is_outgoing, other }: Link) -> Neighbour {
    let (direction, other_id) = if is_outgoing {
        (EdgeDirection::Out, edge.target())
    } else {
        (EdgeDirection::In, edge.source())
    };
    let other = match other {
        Some(other) => name(&graph.nodes()[other]),
        None => Name { id: other_id.to_owned(), ..Name::default() },
    };
    Neighbour {
        id: edge.id().to_owned(),
        edge_type: edge.type_name().to_owned(),
        direction,
        other,
        via: None,
    }
}

fn name(node: &Node) -> Name {
    let (title, species) = (Some(node.title().to_owned()), Some(node.species_name().to_owned()));
    Name { id: node.id().to_owned(), title, species }
}
