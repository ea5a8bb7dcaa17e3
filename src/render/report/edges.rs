//! The edges, with all that a script needs to follow them as `trace_node` does, and their evidence.

use serde::Serialize;

use super::data::Pool;
use super::words;
use crate::model::{Edge, Graph};
use crate::projection::detail::Code;
use crate::projection::trace::is_navigation;

#[derive(Serialize)]
pub(super) struct Edges<'a> {
    kinds: Vec<Kind<'a>>,
    /// Three numbers for each edge: its source, its target and its kind.
    ends: Vec<usize>,
}

#[derive(Serialize)]
struct Kind<'a> {
    r#type: &'a str,
    verb: String,
    /// The heading over a target's sources.
    inward: String,
    /// Whether a trace follows it.
    is_dependency: bool,
}

/// The edges whose ends are both in the map, each with those ends.
fn whole(graph: &Graph) -> impl Iterator<Item = (&Edge, [usize; 2])> {
    let edges = graph.edges().iter().zip(graph.ends());
    edges.filter_map(|(edge, [source, target])| Some((edge, [(*source)?, (*target)?])))
}

impl<'a> Edges<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let (mut kinds, mut known, mut ends) = (Vec::new(), Pool::default(), Vec::new());
        for (edge, [source, target]) in whole(graph) {
            let (r#type, is_navigation) = (edge.type_name(), is_navigation(graph, edge));
            let kind = known.add((r#type, is_navigation));
            if kind == kinds.len() {
                let [verb, inward] = words::relation(r#type, is_navigation);
                kinds.push(Kind { r#type, verb, inward, is_dependency: !is_navigation });
            }
            ends.extend([source, target, kind]);
        }
        Self { kinds, ends }
    }
}

/// Many chains pass the same lines, so each line and each file is held once.
#[derive(Default, Serialize)]
pub(super) struct Evidence<'a> {
    paths: Pool<&'a str>,
    /// Each as its path, its line and its function.
    hops: Pool<(usize, usize, &'a str)>,
    /// By the edges' positions. There are none where the map says nothing about the code.
    chains: Vec<Vec<usize>>,
}

impl<'a> Evidence<'a> {
    pub fn of(graph: &Graph, code: &'a [Code]) -> Self {
        let mut all = Self::default();
        for (edge, [source, _]) in whole(graph) {
            let Some(Code::Found { via, .. }) = code.get(source) else { break };
            let hops = via.get(edge.id()).into_iter().flatten();
            let chain =
                hops.map(|hop| all.hops.add((all.paths.add(&hop.path), hop.line, &hop.symbol)));
            all.chains.push(chain.collect());
        }
        all
    }
}
