//! What depends on a node, what it depends on, and how it is connected to another.

use foldhash::{HashMap, HashSet};

use super::subgraph::{Step, Subgraph, walk};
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
    let walked = |depth, navigation| steps(graph, start, asked, depth, navigation);
    let affected = walked(None, Navigation::Skip);
    let is_affected: HashSet<usize> = affected.iter().map(|step| step.node).collect();
    let mut steps = walked(asked.depth, Navigation::Follow);
    if Navigation::of(asked) == Navigation::Skip {
        let left_out = steps.iter().filter(|step| !is_affected.contains(&step.node)).count();
        trace.navigation_count = (left_out > 0).then_some(left_out);
        steps = affected;
        steps.retain(|step| asked.depth.is_none_or(|most| step.depth <= most));
    }
    let reached: Vec<_> = steps.into_iter().filter_map(|step| Some((step, step.via?))).collect();
    trace.total = Some(reached.len());
    trace.nodes = Some(List::of(reached, move |&(step, (via, edge))| {
        let node = &graph.nodes()[step.node];
        Reached {
            id: node.id().to_owned(),
            title: node.title().to_owned(),
            species: node.species_name().to_owned(),
            depth: step.depth as usize,
            via: graph.nodes()[via].id().to_owned(),
            edge_type: edge.type_name().to_owned(),
            navigation: !is_affected.contains(&step.node),
        }
    }));
    Ok(trace)
}

/// The same nodes as `trace` gives, and the start, with the edges among them.
pub(crate) fn subgraph<'a>(graph: &'a Graph, asked: &TraceNode) -> Result<Subgraph<'a>> {
    if let Some(goal) = &asked.to {
        return path(graph, asked, goal);
    }
    let navigation = Navigation::of(asked);
    let steps = steps(graph, graph.find(&asked.node_id)?, asked, asked.depth, navigation);
    let nodes: Vec<usize> = steps.iter().map(|step| step.node).collect();
    Ok(Subgraph::induced(graph, &nodes, |edge| keeps(graph, asked, navigation, edge)))
}

/// What a walk does at a `composes` edge from a view, which is a link to another screen.
#[derive(Clone, Copy, PartialEq)]
enum Navigation {
    Follow,
    Skip,
}

impl Navigation {
    /// A view that only links to another doesn't break with it, but the link is a path between them.
    fn of(asked: &TraceNode) -> Self {
        if asked.skip_navigation.unwrap_or(asked.to.is_none()) { Self::Skip } else { Self::Follow }
    }
}

fn keeps(graph: &Graph, asked: &TraceNode, navigation: Navigation, edge: &Edge) -> bool {
    let types = asked.edge_types.as_deref().unwrap_or_default();
    let is_skipped = navigation == Navigation::Skip
        && edge.is(EdgeType::Composes)
        && graph.node(edge.source()).is_some_and(|source| source.is(Species::View));
    !is_skipped && (types.is_empty() || types.iter().any(|&wanted| edge.is(wanted)))
}

/// The start and each node that is reached from it, nearest first.
fn steps<'a>(
    graph: &'a Graph,
    start: usize,
    asked: &TraceNode,
    depth: Option<u64>,
    navigation: Navigation,
) -> Vec<Step<'a>> {
    // `both` is two separate walks, because turning round on the way would reach the whole map.
    let outgoing: &[bool] = match asked.direction {
        Direction::Dependents => &[false],
        Direction::Dependencies => &[true],
        Direction::Both => &[false, true],
    };
    let one_way = |&outgoing: &bool| {
        walk(graph, [start], depth, |link, _| {
            link.is_outgoing == outgoing && keeps(graph, asked, navigation, link.edge)
        })
    };
    let mut steps: Vec<Step> = outgoing.iter().flat_map(one_way).collect();
    steps.sort_by_key(|step| step.depth);
    let mut seen = HashSet::default();
    steps.retain(|step| seen.insert(step.node));
    steps
}

/// A shortest way from the start to `goal`, in either direction; empty if there is none.
fn path<'a>(graph: &'a Graph, asked: &TraceNode, goal: &str) -> Result<Subgraph<'a>> {
    let steps = walk(graph, [graph.find(&asked.node_id)?], asked.depth, |link, _| {
        keeps(graph, asked, Navigation::of(asked), link.edge)
    });
    let steps: HashMap<usize, &Step> = steps.iter().map(|step| (step.node, step)).collect();
    let back = std::iter::successors(steps.get(&graph.find(goal)?), |step| steps.get(&step.via?.0));
    let way: Vec<_> = back.collect();
    Ok(Subgraph {
        nodes: way.iter().rev().map(|step| &graph.nodes()[step.node]).collect(),
        edges: way.iter().rev().filter_map(|step| Some(step.via?.1)).collect(),
    })
}
