//! Maps: the parts of the graph that a definition selects.

use std::cell::LazyCell;

use serde::Serialize;

use super::mermaid::Flowchart;
use super::products::Membership;
use super::summary::Summary;
use super::walk::walk;
use crate::error::{Error, Result};
use crate::model::project::MapDefinition;
use crate::model::words::GetMapFormat;
use crate::model::{Edge, Graph, Node};

#[derive(Serialize)]
pub(crate) struct Catalog<'a> {
    pub maps: Vec<Entry<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entry<'a> {
    definition: MapDefinition<'a>,
    node_count: usize,
    edge_count: usize,
}

/// Either a definition with its nodes and edges, or a flowchart.
#[derive(Default, Serialize)]
pub(crate) struct Map<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    definition: Option<MapDefinition<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<Vec<Shown<'a, Node, Summary<'a>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<Shown<'a, Edge, [&'a str; 3]>>>,
    #[serde(flatten)]
    flowchart: Option<Flowchart>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Shown<'a, Whole, Brief> {
    Whole(&'a Whole),
    Brief(Brief),
}

pub(crate) fn catalog(graph: &Graph) -> Catalog<'_> {
    let membership = LazyCell::new(|| Membership::of(graph));
    let entries = graph.project().maps().map(|definition| {
        let (nodes, edges) =
            subgraph(graph, &definition, |node, product| membership.includes(node, product));
        Entry { definition, node_count: nodes.len(), edge_count: edges.len() }
    });
    Catalog { maps: entries.collect() }
}

pub(crate) fn map<'a>(graph: &'a Graph, id: &str, format: GetMapFormat) -> Result<Map<'a>> {
    let mut definitions: Vec<MapDefinition> = graph.project().maps().collect();
    let Some(position) = definitions.iter().position(|definition| definition.id() == id) else {
        return Err(Error::unknown("map", id, definitions.iter().map(MapDefinition::id)));
    };
    let definition = definitions.swap_remove(position);
    let membership = LazyCell::new(|| Membership::of(graph));
    let (nodes, edges) =
        subgraph(graph, &definition, |node, product| membership.includes(node, product));
    if format == GetMapFormat::Mermaid {
        return Ok(Map { flowchart: Some(Flowchart::of(&nodes, &edges)?), ..Map::default() });
    }
    let whole = format == GetMapFormat::Full;
    let node = |node| if whole { Shown::Whole(node) } else { Shown::Brief(Summary(node)) };
    let edge = |edge: &'a Edge| match whole {
        true => Shown::Whole(edge),
        false => Shown::Brief([edge.source(), edge.type_name(), edge.target()]),
    };
    Ok(Map {
        definition: Some(definition),
        nodes: Some(nodes.into_iter().map(node).collect()),
        edges: Some(edges.into_iter().map(edge).collect()),
        flowchart: None,
    })
}

/// Product, then species, then edge types, then what is connected to the root.
fn subgraph<'a>(
    graph: &'a Graph,
    definition: &MapDefinition,
    is_member: impl Fn(usize, &str) -> bool,
) -> (Vec<&'a Node>, Vec<&'a Edge>) {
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
    induced(graph, &kept, keeps_edge)
}

/// These nodes and the kept edges among them, both in stored order.
pub(super) fn induced<'a>(
    graph: &'a Graph,
    nodes: &[usize],
    keeps_edge: impl Fn(&Edge) -> bool,
) -> (Vec<&'a Node>, Vec<&'a Edge>) {
    let mut kept = vec![false; graph.nodes().len()];
    nodes.iter().for_each(|&node| kept[node] = true);
    let is_inside =
        |ends: &[Option<usize>; 2]| ends.iter().all(|end| end.is_some_and(|end| kept[end]));
    let edges = graph
        .edges()
        .iter()
        .zip(graph.ends())
        .filter(|(edge, ends)| is_inside(ends) && keeps_edge(edge));
    let nodes = graph.nodes().iter().zip(&kept).filter(|(_, kept)| **kept);
    (nodes.map(|(node, _)| node).collect(), edges.map(|(edge, _)| edge).collect())
}
