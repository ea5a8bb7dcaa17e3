//! The Overview.

use std::cmp::Reverse;

use minijinja::{Value, context};

use super::nodes::listed;
use super::templates::shown;
use crate::code::proof::Proof;
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::model::{Platform, ProductMap, Species, Status};
use crate::projection::overview::{StatusCounts, overview};
use crate::projection::summary::summary;

/// How many blocked nodes and parity gaps are named, ahead of a link to all of them.
const NAMED: usize = 5;

/// Adds what only the overview shows to what several views have in `common`.
pub(super) fn about(map: &ProductMap, proof: &Proof, common: Value) -> Result<Value> {
    let graph = map.graph();
    let description = graph.project().filled("description");
    let about = context! { description, is_empty => graph.nodes().is_empty(), ..common };
    // A bundle of the wrong shape has no overview, and the verdict says why.
    let Ok(overview) = overview(map, None, &|at| proof.states(at)) else { return Ok(about) };
    let first = |filter| -> Result<Value> {
        let nodes = listed(graph, &filter)?.into_iter().take(NAMED);
        Ok(nodes.map(|node| shown(&summary(node))).collect())
    };
    let inventory = overview.inventory.iter();
    let inventory: Vec<(&Species, usize)> =
        inventory.map(|(species, counts)| (species, counts.values().sum())).collect();
    let delivery = [
        (Species::View, &overview.delivery.views),
        (Species::Acceptance, &overview.delivery.acceptances),
    ];
    let delivery = delivery.into_iter().filter(|(_, tally)| !tally.is_empty());
    let delivery = delivery.map(|(species, tally)| Value::from(vec![shown(&species), bars(tally)]));
    Ok(context! {
        overview => shown(&overview),
        inventory => shown(&inventory),
        delivery => delivery.collect::<Value>(),
        blocked => first(ListNodes { blocked: Some(true), ..ListNodes::new() })?,
        gaps => first(ListNodes { parity_gap: true, ..ListNodes::new() })?,
        ..about
    })
}

/// As in the `status` command, what is archived is no longer to be delivered, and is in no total.
fn bars(tally: &StatusCounts<Platform>) -> Value {
    let mut bars = Vec::new();
    for (platform, by_status) in tally {
        let mut counts: Vec<(&Status, &usize)> = by_status.iter().collect();
        counts.sort_by_key(|&(&status, _)| (status == Status::Archived, Reverse(status)));
        bars.push(context! {
            platform => shown(platform),
            live => by_status.get(&Status::Live).copied().unwrap_or(0),
            total => by_status.range(..Status::Archived).map(|(_, count)| count).sum::<usize>(),
            counts => shown(&counts),
        });
    }
    bars.into()
}
