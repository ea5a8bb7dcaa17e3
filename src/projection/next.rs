//! What to do next: the few things that most need somebody, each with the call that opens it.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::json;

use super::products;
use crate::error::{Result, shortened};
use crate::model::results::{Call, NextStep};
use crate::model::words::{FindingStatus, Priority};
use crate::model::{Node, Platform, ProductMap, Status, Word, args};

const MOST: usize = 10;
/// Work under way is no reason to hurry, and in a map that was just drawn every node is.
const MOST_UNDER_WAY: usize = 4;
const TEXT: usize = 100;

/// What the layers above this one know to be urgent.
#[derive(Default)]
pub(crate) struct Urgent<'a> {
    /// The id and the title of each open P0 finding.
    pub findings: Vec<(&'a str, &'a str)>,
    /// Each acceptance whose tests failed, with the platforms.
    pub failed: Vec<(usize, Vec<Platform>)>,
    /// The files in which they failed.
    pub results: Option<Vec<String>>,
}

/// Things with one reason.
struct Kind {
    /// The first few.
    steps: Vec<NextStep>,
    count: usize,
    /// It takes the last place if they don't all get one.
    all: NextStep,
}

pub(crate) fn next(
    map: &ProductMap,
    product: Option<&str>,
    urgent: Urgent,
) -> Result<Vec<NextStep>> {
    let (graph, in_product) = (map.graph(), products::scope(map.graph(), product)?);
    let nodes: Vec<&Node> = (0..graph.nodes().len())
        .filter(|&at| in_product(at))
        .map(|at| &graph.nodes()[at])
        .collect();
    let listing =
        || args::ListNodes { product: product.map(str::to_owned), ..args::ListNodes::new() };

    let mut kinds = vec![findings(&urgent.findings)];
    let failed: Vec<_> = urgent.failed.iter().filter(|(at, _)| in_product(*at)).collect();
    kinds.push(Kind::of(
        &failed,
        |(at, platforms)| {
            let platforms: Vec<&str> = platforms.iter().map(|it| it.as_str()).collect();
            of_node(
                &graph.nodes()[*at],
                format!("A test of it failed on {}.", platforms.join(", ")),
            )
        },
        "Acceptances with a failed test",
        call("check_map", json!({"results": urgent.results})),
    ));

    let mut blocked: Vec<&Node> = nodes.iter().copied().filter(|node| node.is_blocked()).collect();
    blocked.sort_by_key(|node| Reverse(node.status()));
    kinds.push(Kind::of(
        &blocked,
        |node| {
            let cause = shortened(node.blocked_by().unwrap_or_default(), TEXT);
            of_node(node, format!("It is blocked by: {cause}"))
        },
        "Blocked nodes",
        call("list_nodes", args::ListNodes { blocked: Some(true), ..listing() }),
    ));

    let gaps: Vec<&Node> = nodes.iter().copied().filter(|node| node.is_parity_gap()).collect();
    let lag = |&platform: &Platform| {
        let statuses = gaps.iter().filter_map(|node| node.status_on(platform.as_str()));
        (platform, statuses.filter(|status| *status != Status::Live.as_str()).count())
    };
    let mut lags: Vec<_> = Platform::ALL.iter().map(lag).filter(|(_, count)| *count > 0).collect();
    lags.sort_by_key(|(_, count)| Reverse(*count));
    for (platform, count) in lags {
        let filter = args::ListNodes { parity_gap: true, platform: Some(platform), ..listing() };
        let what = format!("Acceptances that are live elsewhere, but not on {platform}");
        let all = total(&what, count, call("list_nodes", filter));
        kinds.push(Kind { steps: Vec::new(), count, all });
    }

    for (status, state) in
        [(Status::Releasing, "being released"), (Status::Development, "in development")]
    {
        let mut own: Vec<&Node> =
            nodes.iter().copied().filter(|node| node.status() == Some(status)).collect();
        own.sort_by_cached_key(|node| Reverse(map.journal().timeline(node.id()).last().copied()));
        let all = call("list_nodes", args::ListNodes { status: Some(status), ..listing() });
        let all = total(&format!("Nodes that are {state}"), own.len(), all);
        let (count, free) = (own.len(), own.iter().filter(|node| !node.is_blocked()));
        let steps = free.take(MOST_UNDER_WAY).map(|node| of_node(node, format!("It is {state}.")));
        let blocked = own.iter().filter(|node| node.is_blocked()).count();
        kinds.push(Kind { steps: steps.collect(), count: count - blocked, all });
    }
    Ok(shared(kinds))
}

fn findings(open: &[(&str, &str)]) -> Kind {
    let all = args::KritikFindings {
        status: Some(FindingStatus::Open),
        priority: Some(Priority::P0),
        brief: true,
        ..args::KritikFindings::new()
    };
    let step = |&(id, title): &(&str, &str)| {
        let one =
            args::KritikFindings { finding_id: Some(id.to_owned()), ..args::KritikFindings::new() };
        NextStep {
            id: Some(id.to_owned()),
            title: Some(shortened(title, TEXT)),
            reason: "It is an open P0 finding.".to_owned(),
            call: call("kritik_findings", one),
        }
    };
    Kind::of(open, step, "Open P0 findings", call("kritik_findings", all))
}

impl Kind {
    fn of<T>(things: &[T], step: impl Fn(&T) -> NextStep, what: &str, all: Call) -> Self {
        let (steps, count) = (things.iter().take(MOST).map(step).collect(), things.len());
        Self { steps, count, all: total(what, count, all) }
    }
}

/// Each kind gets a place, so that none hides another. The earlier kinds get those that are left.
fn shared(mut kinds: Vec<Kind>) -> Vec<NextStep> {
    kinds.retain(|kind| kind.count > 0);
    let (mut spare, mut next) = (MOST.saturating_sub(kinds.len()), Vec::new());
    for Kind { mut steps, count, all } in kinds {
        let places = steps.len().clamp(1, 1 + spare);
        spare -= places - 1;
        if count > places.min(steps.len()) {
            steps.truncate(places - 1);
            steps.push(all);
        }
        next.extend(steps);
    }
    next
}

fn of_node(node: &Node, reason: String) -> NextStep {
    let asked =
        args::GetBrief { node_ids: Some(vec![node.id().to_owned()]), ..args::GetBrief::new() };
    NextStep {
        id: Some(node.id().to_owned()),
        title: Some(shortened(node.title(), TEXT)),
        reason,
        call: call("get_brief", asked),
    }
}

fn total(what: &str, count: usize, call: Call) -> NextStep {
    NextStep { id: None, title: None, reason: format!("{what}: {count} in all."), call }
}

fn call(tool: &str, arguments: impl Serialize) -> Call {
    Call { tool: tool.to_owned(), arguments: json!(arguments) }
}
