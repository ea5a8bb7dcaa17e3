//! Maps: the parts of the graph that a definition selects.

use std::cell::OnceCell;

use serde_json::json;

use super::products::Membership;
use super::subgraph::{Subgraph, walk};
use super::summary::in_graph;
use crate::error::{Error, Result};
use crate::model::project::MapDefinition;
use crate::model::results::{Either, GetMap, List, MapSize};
use crate::model::{Edge, Graph, Node};

pub(crate) fn sizes(graph: &Graph) -> Vec<MapSize> {
    let membership = OnceCell::new();
    let sizes = graph.project().maps().map(|definition| {
        let Subgraph { nodes, edges } = subgraph(graph, &definition, &membership);
        MapSize { definition: json!(definition), node_count: nodes.len(), edge_count: edges.len() }
    });
    sizes.collect()
}

/// A map's definition, and what it selects.
pub(crate) fn select<'a>(graph: &'a Graph, id: &str) -> Result<(MapDefinition<'a>, Subgraph<'a>)> {
    let Some(definition) = graph.project().maps().find(|definition| definition.id() == id) else {
        let known = Vec::from_iter(graph.project().maps());
        return Err(Error::unknown("map", id, known.iter().map(MapDefinition::id)));
    };
    let selected = subgraph(graph, &definition, &OnceCell::new());
    Ok((definition, selected))
}

pub(crate) fn whole(Subgraph { nodes, edges }: Subgraph) -> GetMap {
    GetMap {
        nodes: Some(List::of(nodes, |&node| Either::First(Node::clone(node)))),
        edges: Some(List::of(edges, |&edge| Either::First(Edge::clone(edge)))),
        ..GetMap::default()
    }
}

pub(crate) fn in_brief<'a>(graph: &'a Graph, map: Subgraph<'a>) -> GetMap<'a> {
    let triple = |edge: &Edge| [edge.source(), edge.type_name(), edge.target()].map(str::to_owned);
    GetMap {
        nodes: Some(List::of(map.nodes, |node| Either::Second(in_graph(graph, node)))),
        edges: Some(List::of(map.edges, move |edge| Either::Second(triple(edge).into()))),
        ..GetMap::default()
    }
}

/// Product, then species, then edge types, then what is connected to the root.
fn subgraph<'a>(
    graph: &'a Graph,
    definition: &MapDefinition,
    membership: &OnceCell<Membership<'a>>,
) -> Subgraph<'a> {
    let (species, edge_types) = (definition.species(), definition.edge_types());
    let product = definition.product();
    let members = || membership.get_or_init(|| Membership::of(graph));
    let keeps_edge = |edge: &Edge| edge_types.contains(&edge.type_name());
    let keeps_node = |node: usize| {
        species.contains(&graph.nodes()[node].species_name())
            && product.is_none_or(|product| members().includes(node, product))
    };
    let kept: Vec<usize> = match definition.root_node_id() {
        None => (0..graph.nodes().len()).filter(|&node| keeps_node(node)).collect(),
        Some(root) => {
            let root = graph.position(root).filter(|&root| keeps_node(root));
            let depth = definition.depth();
            let visited =
                walk(graph, root, depth, |link, node| keeps_edge(link.edge) && keeps_node(node));
            visited.iter().map(|visit| visit.node).collect()
        }
    };
    Subgraph::induced(graph, &kept, keeps_edge)
}
