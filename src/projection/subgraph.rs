//! Parts of a graph, and the breadth-first walk that finds them for maps, products, traces and health.

use crate::model::{Edge, Graph, Link, Node};

pub(crate) struct Subgraph<'a> {
    pub nodes: Vec<&'a Node>,
    pub edges: Vec<&'a Edge>,
}

impl<'a> Subgraph<'a> {
    /// The nodes at these positions and the kept edges among them, both in stored order.
    pub fn induced(graph: &'a Graph, nodes: &[usize], keeps_edge: impl Fn(&Edge) -> bool) -> Self {
        let mut kept = vec![false; graph.nodes().len()];
        for &node in nodes {
            kept[node] = true;
        }
        let is_inside =
            |ends: &[Option<usize>; 2]| ends.iter().all(|end| end.is_some_and(|end| kept[end]));
        let edges = graph.edges().iter().zip(graph.ends());
        let edges = edges.filter(|(edge, ends)| is_inside(ends) && keeps_edge(edge));
        let nodes = graph.nodes().iter().zip(&kept).filter(|(_, kept)| **kept);
        Self {
            nodes: nodes.map(|(node, _)| node).collect(),
            edges: edges.map(|(edge, _)| edge).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Visited<'a> {
    pub node: usize,
    pub depth: u64,
    /// The node and the edge that led here; nothing for a start.
    pub via: Option<(usize, &'a Edge)>,
}

/// Each node within `depth` of the starts once, nearest first. `follow` is asked about each edge
/// and the node that it leads to.
pub(super) fn walk<'a>(
    graph: &'a Graph,
    starts: impl IntoIterator<Item = usize>,
    depth: Option<u64>,
    follow: impl Fn(&Link, usize) -> bool,
) -> Vec<Visited<'a>> {
    let mut seen = foldhash::HashSet::default();
    let starts = starts.into_iter().filter(|node| seen.insert(*node));
    let mut visited: Vec<Visited> =
        starts.map(|node| Visited { node, depth: 0, via: None }).collect();
    let mut next = 0;
    while let Some(&from) = visited.get(next)
        && depth.is_none_or(|most| from.depth < most)
    {
        for link in graph.links(from.node) {
            if let Some(node) = link.other
                && follow(&link, node)
                && seen.insert(node)
            {
                let via = Some((from.node, link.edge));
                visited.push(Visited { node, depth: from.depth + 1, via });
            }
        }
        next += 1;
    }
    visited
}
