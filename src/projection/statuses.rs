//! A node's status on a platform. Every tool, command and picture asks here.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::model::{EdgeType, Graph, Node, Species, Status, Word};

/// A node's status on each of its platforms. A covered view has its effective ones.
pub(crate) fn on_platforms(graph: &Graph, position: usize) -> IndexMap<&str, &str> {
    effective(graph, position)
        .unwrap_or_else(|| graph.nodes()[position].platform_statuses().collect())
}

/// For a view that an acceptance covers, its status on each of its platforms.
pub(super) fn effective(graph: &Graph, position: usize) -> Option<IndexMap<&str, &str>> {
    let view = &graph.nodes()[position];
    if !view.is(Species::View) {
        return None;
    }
    let acceptances = covering(graph, position);
    if acceptances.iter().all(|acceptance| acceptance.is_archived()) {
        return None;
    }
    Some(under(view, &acceptances).collect())
}

/// On each of a view's platforms, the weakest status of these acceptances. One that is archived
/// there counts for nothing. The view's own status stands if it is archived, or if none counts.
pub(crate) fn under<'a>(
    view: &'a Node,
    acceptances: &[&Node],
) -> impl Iterator<Item = (&'a str, &'a str)> {
    view.platform_statuses().map(move |(platform, own)| {
        let statuses = acceptances.iter().filter_map(|it| Status::parse(it.status_on(platform)?));
        match statuses.min() {
            Some(Status::Archived) | None => (platform, own),
            Some(_) if own == Status::Archived.as_str() => (platform, own),
            Some(weakest) => (platform, weakest.as_str()),
        }
    })
}

/// The acceptances that cover a node, in stored order.
pub(crate) fn covering(graph: &Graph, node: usize) -> Vec<&Node> {
    let positions = graph.sources(node, EdgeType::Covers).sorted_unstable().dedup();
    let sources = positions.map(|source| &graph.nodes()[source]);
    sources.filter(|source| source.is(Species::Acceptance)).collect()
}
