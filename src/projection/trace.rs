//! What depends on a node, what it depends on, and how it is connected to another.

use foldhash::{HashMap, HashSet};

use super::subgraph::{Subgraph, Visited, walk};
use super::summary::in_graph;
use crate::error::Result;
use crate::model::args::TraceNode;
use crate::model::results::{self, List, Reached};
use crate::model::words::TraceNodeDirection as Direction;
use crate::model::{Edge, EdgeType, Graph, Species};

pub(crate) fn trace<'a>(graph: &'a Graph, asked: &TraceNode) -> Result<results::TraceNode<'a>> {
    let mut trace = results::TraceNode::default();
    if let Some(goal) = &asked.to {
        let Subgraph { nodes, edges } = path(graph, asked, goal)?;
        trace.path = Some(List::of(nodes, |node| in_graph(graph, node)));
        trace.edges = Some(edges.into_iter().cloned().collect());
        return Ok(trace);
    }
    let start = graph.find(&asked.node_id)?;
    // A view that only links to an affected one doesn't break with it.
    let strictly = TraceNode { skip_navigation: Some(true), depth: None, ..asked.clone() };
    let affected = visits(graph, start, &strictly);
    let is_affected: HashSet<usize> = affected.iter().map(|visit| visit.node).collect();
    let mut visited =
        visits(graph, start, &TraceNode { skip_navigation: Some(false), ..asked.clone() });
    if skips_navigation(asked) {
        let left_out = visited.iter().filter(|visit| !is_affected.contains(&visit.node)).count();
        trace.navigation_count = if left_out > 0 { Some(left_out) } else { None };
        visited = affected;
        visited.retain(|visit| asked.depth.is_none_or(|most| visit.depth <= most));
    }
    let reached: Vec<_> =
        visited.into_iter().filter_map(|visit| Some((visit, visit.via?))).collect();
    trace.total = Some(reached.len());
    trace.nodes = Some(List::of(reached, move |&(visit, (via, edge))| {
        let node = &graph.nodes()[visit.node];
        Reached {
            id: node.id().to_owned(),
            title: node.title().to_owned(),
            species: node.species_name().to_owned(),
            depth: visit.depth as usize,
            via: graph.nodes()[via].id().to_owned(),
            edge_type: edge.type_name().to_owned(),
            navigation: !is_affected.contains(&visit.node),
        }
    }));
    Ok(trace)
}

/// The same nodes as `trace` gives, and the start, with the edges among them.
pub(crate) fn subgraph<'a>(graph: &'a Graph, asked: &TraceNode) -> Result<Subgraph<'a>> {
    if let Some(goal) = &asked.to {
        return path(graph, asked, goal);
    }
    let visited = visits(graph, graph.find(&asked.node_id)?, asked);
    let nodes: Vec<usize> = visited.iter().map(|visit| visit.node).collect();
    Ok(Subgraph::induced(graph, &nodes, |edge| keeps(graph, asked, edge)))
}

/// The positions of the nodes that `subgraph` gives, the start first.
pub(crate) fn reached(graph: &Graph, asked: &TraceNode) -> Result<Vec<usize>> {
    let start = graph.find(&asked.node_id)?;
    let Some(goal) = &asked.to else {
        return Ok(visits(graph, start, asked).iter().map(|visit| visit.node).collect());
    };
    let way = path(graph, asked, goal)?.nodes.into_iter().skip(1);
    Ok([start].into_iter().chain(way.filter_map(|node| graph.position(node.id()))).collect())
}

/// Navigation is a `composes` edge from a view, which is a link to another screen. It passes no
/// fault on, but it is a path between two nodes.
pub(crate) fn is_navigation(graph: &Graph, edge: &Edge) -> bool {
    edge.is(EdgeType::Composes)
        && graph.node(edge.source()).is_some_and(|source| source.is(Species::View))
}

fn skips_navigation(asked: &TraceNode) -> bool {
    asked.skip_navigation.unwrap_or(asked.to.is_none())
}

fn keeps(graph: &Graph, asked: &TraceNode, edge: &Edge) -> bool {
    let types = asked.edge_types.as_deref().unwrap_or_default();
    let is_skipped = skips_navigation(asked) && is_navigation(graph, edge);
    !is_skipped && (types.is_empty() || types.iter().any(|&wanted| edge.is(wanted)))
}

/// The start and each node that is reached from it, nearest first.
fn visits<'a>(graph: &'a Graph, start: usize, asked: &TraceNode) -> Vec<Visited<'a>> {
    // `both` is two separate walks, because turning round on the way would reach the whole map.
    let outgoing: &[bool] = match asked.direction {
        Direction::Dependents => &[false],
        Direction::Dependencies => &[true],
        Direction::Both => &[false, true],
    };
    let one_way = |&outgoing: &bool| {
        walk(graph, [start], asked.depth, |link, _| {
            link.is_outgoing == outgoing && keeps(graph, asked, link.edge)
        })
    };
    let mut visited: Vec<Visited> = outgoing.iter().flat_map(one_way).collect();
    visited.sort_by_key(|visit| visit.depth);
    let mut seen = HashSet::default();
    visited.retain(|visit| seen.insert(visit.node));
    visited
}

/// A shortest way from the start to `goal`, in either direction; empty if there is none.
fn path<'a>(graph: &'a Graph, asked: &TraceNode, goal: &str) -> Result<Subgraph<'a>> {
    let visited = walk(graph, [graph.find(&asked.node_id)?], asked.depth, |link, _| {
        keeps(graph, asked, link.edge)
    });
    let visited: HashMap<usize, &Visited> =
        visited.iter().map(|visit| (visit.node, visit)).collect();
    let back =
        std::iter::successors(visited.get(&graph.find(goal)?), |visit| visited.get(&visit.via?.0));
    let way: Vec<_> = back.collect();
    Ok(Subgraph {
        nodes: way.iter().rev().map(|visit| &graph.nodes()[visit.node]).collect(),
        edges: way.iter().rev().filter_map(|visit| Some(visit.via?.1)).collect(),
    })
}
