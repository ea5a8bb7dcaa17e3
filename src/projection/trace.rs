//! What depends on a node, what it depends on, and how it is connected to another.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::maps::induced;
use super::mermaid::Flowchart;
use super::summary::Summary;
use super::walk::{Step, walk};
use crate::error::Result;
use crate::model::args::TraceNode;
use crate::model::words::{TraceNodeDirection as Direction, TraceNodeFormat as Format};
use crate::model::{Edge, Graph, Node};

/// `total` and `nodes`, or `path` and `edges`, or a flowchart of either.
#[derive(Default, Serialize)]
pub(crate) struct Trace<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<Vec<Reached<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Summary<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<&'a Edge>>,
    #[serde(flatten)]
    flowchart: Option<Flowchart>,
}

#[derive(Serialize)]
pub(crate) struct Reached<'a> {
    id: &'a str,
    title: &'a str,
    species: &'a str,
    depth: u64,
    via: &'a str,
    edge_type: &'a str,
}

pub(crate) fn trace<'a>(graph: &'a Graph, asked: &TraceNode) -> Result<Trace<'a>> {
    let start = graph.find(&asked.node_id)?;
    let types = asked.edge_types.as_deref().unwrap_or_default();
    let keeps = |edge: &Edge| types.is_empty() || types.iter().any(|&wanted| edge.is(wanted));
    let drawn = |(nodes, edges): (Vec<&Node>, Vec<&Edge>)| {
        Ok(Trace { flowchart: Some(Flowchart::of(&nodes, &edges)?), ..Trace::default() })
    };

    if let Some(goal) = &asked.to {
        let steps = walk(graph, [start], asked.depth, |link, _| keeps(link.edge));
        let (nodes, edges) = path(graph, &steps, graph.find(goal)?);
        if asked.format == Format::Mermaid {
            return drawn((nodes, edges));
        }
        let path = Some(nodes.into_iter().map(Summary).collect());
        return Ok(Trace { path, edges: Some(edges), ..Trace::default() });
    }

    // Two separate walks: turning round on the way would reach the whole map.
    let outgoing: &[bool] = match asked.direction {
        Direction::Dependents => &[false],
        Direction::Dependencies => &[true],
        Direction::Both => &[false, true],
    };
    let one_way = |&outgoing: &bool| {
        walk(graph, [start], asked.depth, |link, _| {
            link.is_outgoing == outgoing && keeps(link.edge)
        })
    };
    let mut steps: Vec<Step> = outgoing.iter().flat_map(one_way).collect();
    steps.sort_by_key(|step| step.depth);
    let mut seen = HashSet::default();
    steps.retain(|step| seen.insert(step.node));

    if asked.format == Format::Mermaid {
        return drawn(induced(graph, &Vec::from_iter(seen), keeps));
    }
    let nodes: Vec<Reached> = steps.iter().filter_map(|step| reached(graph, step)).collect();
    Ok(Trace { total: Some(nodes.len()), nodes: Some(nodes), ..Trace::default() })
}

fn reached<'a>(graph: &'a Graph, step: &Step<'a>) -> Option<Reached<'a>> {
    let (node, (via, edge)) = (&graph.nodes()[step.node], step.via?);
    Some(Reached {
        id: node.id(),
        title: node.title(),
        species: node.species_name(),
        depth: step.depth,
        via: graph.nodes()[via].id(),
        edge_type: edge.type_name(),
    })
}

/// The way from the walk's start to `goal`; empty if the walk didn't get there.
fn path<'a>(graph: &'a Graph, steps: &[Step<'a>], goal: usize) -> (Vec<&'a Node>, Vec<&'a Edge>) {
    let steps: HashMap<usize, &Step> = steps.iter().map(|step| (step.node, step)).collect();
    let back = std::iter::successors(steps.get(&goal), |step| steps.get(&step.via?.0));
    let way: Vec<_> = back.collect();
    let nodes = way.iter().rev().map(|step| &graph.nodes()[step.node]);
    (nodes.collect(), way.iter().rev().filter_map(|step| Some(step.via?.1)).collect())
}
