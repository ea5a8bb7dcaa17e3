//! The one breadth-first walk that maps, products, traces and health checks share.

use crate::model::{Edge, Graph, Link};

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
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
) -> Vec<Step<'a>> {
    let mut seen = foldhash::HashSet::default();
    let starts = starts.into_iter().filter(|node| seen.insert(*node));
    let mut steps: Vec<Step> = starts.map(|node| Step { node, depth: 0, via: None }).collect();
    let mut next = 0;
    while let Some(&from) =
        steps.get(next).filter(|step| depth.is_none_or(|most| step.depth < most))
    {
        for link in graph.links(from.node) {
            if let Some(node) = link.other.filter(|&node| follow(&link, node) && seen.insert(node))
            {
                steps.push(Step { node, depth: from.depth + 1, via: Some((from.node, link.edge)) });
            }
        }
        next += 1;
    }
    steps
}
