//! Maps: the parts of the graph that a definition selects.

use std::cell::LazyCell;

use serde_json::json;

use super::products::Membership;
use super::subgraph::{Subgraph, walk};
use super::summary::in_graph;
use crate::error::{Error, Result};
use crate::model::project::MapDefinition;
use crate::model::results::{Either, GetMap, List, MapSize};
use crate::model::{Edge, Graph, Node};

pub(crate) fn sizes(graph: &Graph) -> Vec<MapSize> {
    let membership = LazyCell::new(|| Membership::of(graph));
    let sizes = graph.project().maps().map(|definition| {
        let Subgraph { nodes, edges } =
            subgraph(graph, &definition, |node, product| membership.includes(node, product));
        MapSize { definition: json!(definition), node_count: nodes.len(), edge_count: edges.len() }
    });
    sizes.collect()
}

/// A map's definition, and what it selects.
pub(crate) fn select<'a>(graph: &'a Graph, id: &str) -> Result<(MapDefinition<'a>, Subgraph<'a>)> {
    let mut definitions: Vec<MapDefinition> = graph.project().maps().collect();
    let Some(position) = definitions.iter().position(|definition| definition.id() == id) else {
        return Err(Error::unknown("map", id, definitions.iter().map(MapDefinition::id)));
    };
    let definition = definitions.swap_remove(position);
    let membership = LazyCell::new(|| Membership::of(graph));
    let selected = subgraph(graph, &definition, |node, product| membership.includes(node, product));
    Ok((definition, selected))
}

pub(crate) fn whole(Subgraph { nodes, edges }: Subgraph) -> GetMap {
    GetMap {
        nodes: Some(List::of(nodes, |&node| Either::First(Node::clone(node)))),
        edges: Some(List::of(edges, |&edge| Either::First(Edge::clone(edge)))),
        ..GetMap::default()
    }
}

pub(crate) fn in_brief<'a>(
    graph: &'a Graph,
    Subgraph { nodes, edges }: Subgraph<'a>,
) -> GetMap<'a> {
    let triple = |edge: &Edge| [edge.source(), edge.type_name(), edge.target()].map(str::to_owned);
    GetMap {
        nodes: Some(List::of(nodes, |node| Either::Second(in_graph(graph, node)))),
        edges: Some(List::of(edges, move |edge| Either::Second(triple(edge).into()))),
        ..GetMap::default()
    }
}

/// Product, then species, then edge types, then what is connected to the root.
fn subgraph<'a>(
    graph: &'a Graph,
    definition: &MapDefinition,
    is_member: impl Fn(usize, &str) -> bool,
) -> Subgraph<'a> {
    let (species, edge_types) = (definition.species(), definition.edge_types());
    let product = definition.product();
    let keeps_edge = |edge: &Edge| edge_types.contains(&edge.type_name());
    let keeps_node = |node: usize| {
        species.contains(&graph.nodes()[node].species_name())
            && product.is_none_or(|product| is_member(node, product))
    };
    let kept: Vec<usize> = match definition.root_node_id() {
        None => (0..graph.nodes().len()).filter(|&node| keeps_node(node)).collect(),
        Some(root) => {
            let root = graph.position(root).filter(|&root| keeps_node(root));
            let depth = definition.depth();
            let steps =
                walk(graph, root, depth, |link, node| keeps_edge(link.edge) && keeps_node(node));
            steps.iter().map(|step| step.node).collect()
        }
    };
    Subgraph::induced(graph, &kept, keeps_edge)
}
