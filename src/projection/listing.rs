//! Finding nodes by filters and words.

use foldhash::HashSet;
use serde::Serialize;

use super::health::Checkup;
use super::products;
use super::search::{self, Excerpt, Hit};
use super::statuses;
use super::summary::InGraph;
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::model::{EdgeType, Graph, Species, Status, Word};

#[derive(Serialize)]
pub(crate) struct Listing<'a> {
    pub total: usize,
    pub nodes: Vec<Listed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
}

/// A node's summary, with how a query found it.
#[derive(Serialize)]
pub(crate) struct Listed<'a> {
    #[serde(flatten)]
    pub summary: InGraph<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    excerpt: Option<Excerpt<'a>>,
}

/// `with_code` are the nodes that the filter's `paths` lead to.
pub(crate) fn list<'a>(
    graph: &'a Graph,
    filter: &ListNodes,
    with_code: Option<&HashSet<usize>>,
) -> Result<Listing<'a>> {
    let in_product = products::scope(graph, filter.product.as_deref())?;
    let anchor = filter.anchor.as_deref().map(|id| graph.find(id)).transpose()?;
    let covering: Option<HashSet<usize>> =
        anchor.map(|at| graph.sources(at, EdgeType::Covers).collect());
    let checkup = Checkup::new(graph);

    let kept = graph.nodes().iter().enumerate().filter(|(position, _)| {
        covering.as_ref().is_none_or(|covering| covering.contains(position))
            && with_code.is_none_or(|nodes| nodes.contains(position))
            && in_product(*position)
            && filter.health.is_none_or(|ailment| checkup.has(*position, ailment))
            && passes(graph, *position, filter)
    });
    let query = filter.query.as_deref().unwrap_or_default();
    let hits = search::find(graph, kept.map(|(position, _)| position), query);
    let listed = |hit: Hit<'a>| Listed {
        summary: InGraph(graph, &graph.nodes()[hit.position]),
        partial: hit.is_partial,
        excerpt: hit.excerpt,
    };
    let nodes: Vec<Listed> = hits.into_iter().map(listed).collect();
    Ok(Listing { total: nodes.len(), nodes, note: None })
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
