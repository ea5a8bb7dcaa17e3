//! The Overview, and the validator's findings that it leads to.

use std::cmp::Reverse;

use minijinja::{Value, context};

use super::nodes::listed;
use super::quality::Grades;
use super::templates::{Templates, shown};
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::model::results::GetOverview;
use crate::model::{Graph, Platform, ProductMap, Species, Status};
use crate::projection::overview::{StatusCounts, overview};
use crate::projection::summary::summary;
use crate::validate::validate;

/// How many blocked nodes and parity gaps are named, ahead of a link to all of them.
const NAMED: usize = 5;

/// The overview, and the view of what the validator says.
pub(super) fn views(
    templates: &Templates,
    map: &ProductMap,
    title: &str,
    grades: &Grades,
    code: &Value,
) -> Result<(Value, Vec<Value>)> {
    let graph = map.graph();
    let verdict = shown(&validate(map));
    // A bundle of the wrong shape has no overview, and the verdict says why.
    let figures = match overview(map, None) {
        Ok(overview) => figures(graph, &overview)?,
        Err(_) => context! {},
    };
    let about = context! {
        title,
        description => graph.project().filled("description"),
        is_empty => graph.nodes().is_empty(),
        verdict => verdict.clone(),
        quality => grades.shown.clone(),
        code => code.clone(),
        ..figures
    };
    Ok((
        templates.piece("overview", about)?,
        vec![templates.piece("problems", context! { verdict })?],
    ))
}

fn figures(graph: &Graph, overview: &GetOverview) -> Result<Value> {
    let first = |filter| -> Result<Value> {
        Ok(listed(graph, &filter)?
            .into_iter()
            .take(NAMED)
            .map(|node| shown(&summary(node)))
            .collect())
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
        overview => shown(overview),
        inventory => shown(&inventory),
        delivery => delivery.collect::<Value>(),
        blocked => first(ListNodes { blocked: Some(true), ..ListNodes::new() })?,
        gaps => first(ListNodes { parity_gap: true, ..ListNodes::new() })?,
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
