//! Finding nodes by filters and words.

use foldhash::HashSet;
use serde::Serialize;

use super::products;
use super::summary::Summary;
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::model::{EdgeType, Graph, Node, Species, Word, ids};

#[derive(Serialize)]
pub(crate) struct Listing<'a> {
    total: usize,
    pub nodes: Vec<Summary<'a>>,
}

pub(crate) fn list<'a>(graph: &'a Graph, filter: &ListNodes) -> Result<Listing<'a>> {
    let in_product = products::scope(graph, filter.product.as_deref())?;
    let anchor = filter.anchor.as_deref().map(|id| graph.find(id)).transpose()?;
    let covering: Option<HashSet<usize>> =
        anchor.map(|at| graph.sources(at, EdgeType::Covers).collect());

    let kept = graph.nodes().iter().enumerate().filter(|(position, node)| {
        covering.as_ref().is_none_or(|covering| covering.contains(position))
            && in_product(*position)
            && passes(node, filter)
    });
    let mut nodes: Vec<Summary> = kept.map(|(_, node)| Summary(node)).collect();
    if let Some(query) = &filter.query {
        nodes = search(nodes, query);
    }
    Ok(Listing { total: nodes.len(), nodes })
}

fn passes(node: &Node, filter: &ListNodes) -> bool {
    let acceptances_only = filter.value.is_some() || filter.anchor.is_some();
    let status = || match filter.platform {
        Some(platform) => node.status_on(platform.as_str()),
        None => Some(node.status_name()),
    };
    (!acceptances_only || node.is(Species::Acceptance))
        && filter.species.is_none_or(|species| node.is(species))
        && filter.platform.is_none_or(|platform| node.is_on(platform.as_str()))
        && filter.status.is_none_or(|wanted| status() == Some(wanted.as_str()))
        && filter.value.is_none_or(|wanted| node.values().any(|value| value == wanted.as_str()))
        && (!filter.parity_gap || node.is_parity_gap())
        && filter.blocked.is_none_or(|wanted| node.blocked_by().is_some() == wanted)
}

/// The nodes that have every word, with those that have them all in their id and title first.
fn search<'a>(nodes: Vec<Summary<'a>>, query: &str) -> Vec<Summary<'a>> {
    let query = ids::fold(query);
    let words: HashSet<&str> = query.split_whitespace().collect();
    let (mut named, mut described) = (Vec::new(), Vec::new());
    for summary in nodes {
        let Summary(node) = summary;
        let (id, title) = (ids::fold(node.id()), ids::fold(node.title()));
        let mut missing = words.iter().filter(|word| !id.contains(*word) && !title.contains(*word));
        let Some(first) = missing.next() else {
            named.push(summary);
            continue;
        };
        let description = ids::fold(node.description().unwrap_or_default());
        if description.contains(first) && missing.all(|word| description.contains(word)) {
            described.push(summary);
        }
    }
    named.extend(described);
    named
}
