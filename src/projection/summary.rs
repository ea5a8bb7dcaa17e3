//! A node in brief.

use indexmap::IndexMap;

use super::statuses;
use crate::model::results::Summary;
use crate::model::{Graph, Node, Species};

pub(crate) fn summary(node: &Node) -> Summary {
    let (is_acceptance, is_decision) = (node.is(Species::Acceptance), node.is(Species::Decision));
    let by_platform = is_acceptance || node.status_overrides().is_some();
    Summary {
        id: node.id().to_owned(),
        title: node.title().to_owned(),
        species: node.species_name().to_owned(),
        status: node.status_name().to_owned(),
        platforms: node.list("platforms").to_vec(),
        platform_statuses: by_platform.then(|| owned(node.platform_statuses())),
        values: is_acceptance.then(|| node.values().map(str::to_owned).collect()),
        blocked_by: node.blocked_by().map(str::to_owned),
        decision_status: is_decision.then(|| node.decision_status()),
        decided_at: if is_decision { node.decided_at().map(str::to_owned) } else { None },
        ..Summary::default()
    }
}

/// The same, and for a covered view its effective statuses, if they differ from its own.
pub(crate) fn in_graph(graph: &Graph, node: &Node) -> Summary {
    let mut summary = summary(node);
    if let Some(effective) = graph.position(node.id()).and_then(|at| statuses::effective(graph, at))
        && node.platform_statuses().any(|(platform, own)| effective.get(platform) != Some(&own))
    {
        summary.effective_statuses = Some(owned(effective));
    }
    summary
}

pub(super) fn owned<'a>(
    statuses: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> IndexMap<String, String> {
    statuses
        .into_iter()
        .map(|(platform, status)| (platform.to_owned(), status.to_owned()))
        .collect()
}
