//! Finding nodes by filters and words.

use foldhash::HashSet;

use super::search::{self, Hit};
use super::summary::in_graph;
use super::{health, products, statuses};
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::model::results::{self, List, Summary};
use crate::model::{EdgeType, Graph, Species, Status, Word};

/// `with_code` are the nodes that the filter's `paths` lead to, and that are untested if it asks for those.
pub(crate) fn list<'a>(
    graph: &'a Graph,
    filter: &ListNodes,
    with_code: Option<&HashSet<usize>>,
) -> Result<results::ListNodes<'a>> {
    let nodes = List::of(hits(graph, filter, with_code)?, |hit| {
        let node = &graph.nodes()[hit.position];
        let r#match = hit.excerpt.map(|start| search::excerpt(node, start));
        Summary { partial: hit.is_partial, r#match, ..in_graph(graph, node) }
    });
    Ok(results::ListNodes { total: nodes.len(), nodes, note: None })
}

pub(crate) fn hits(
    graph: &Graph,
    filter: &ListNodes,
    with_code: Option<&HashSet<usize>>,
) -> Result<Vec<Hit>> {
    let in_product = products::scope(graph, filter.product.as_deref())?;
    let anchor = filter.anchor.as_deref().map(|id| graph.find(id)).transpose()?;
    let covering: Option<HashSet<usize>> =
        anchor.map(|at| graph.sources(at, EdgeType::Covers).collect());
    let has_fault = health::check(graph);

    let kept = graph.nodes().iter().enumerate().filter(|(position, _)| {
        covering.as_ref().is_none_or(|covering| covering.contains(position))
            && with_code.is_none_or(|nodes| nodes.contains(position))
            && in_product(*position)
            && filter.health.is_none_or(|key| has_fault(*position, key))
            && passes(graph, *position, filter)
    });
    let query = filter.query.as_deref().unwrap_or_default();
    Ok(search::find(graph, kept.map(|(position, _)| position), query))
}

fn passes(graph: &Graph, position: usize, filter: &ListNodes) -> bool {
    let node = &graph.nodes()[position];
    let acceptances_only = filter.value.is_some() || filter.anchor.is_some();
    let status = || match filter.platform {
        Some(platform) => statuses::on_platforms(graph, position).get(platform.as_str()).copied(),
        None => Some(node.status_name()),
    };
    let lags = || filter.platform.is_none() || status() != Some(Status::Live.as_str());
    (!acceptances_only || node.is(Species::Acceptance))
        && filter.species.is_none_or(|species| node.is(species))
        && filter.platform.is_none_or(|platform| node.is_on(platform.as_str()))
        && filter.status.is_none_or(|wanted| status() == Some(wanted.as_str()))
        && filter.value.is_none_or(|wanted| node.values().any(|value| value == wanted.as_str()))
        && (!filter.parity_gap || (node.is_parity_gap() && lags()))
        && filter.blocked.is_none_or(|wanted| node.is_blocked() == wanted)
}
