//! The Overview's figures. Each comes with the address of the list that it counts.

use std::cmp::Reverse;

use itertools::Itertools;
use minijinja::{Value, context};

use super::areas::{Areas, COLUMNS, MOST_LISTED};
use super::nodes::{Lists, Row, rank};
use super::templates::shown;
use crate::code::proof::Proof;
use crate::model::words::{HealthKey, ProofState};
use crate::model::{Platform, ProductMap, Species, Status, Word};
use crate::projection::overview::{StatusCounts, overview};

/// How many nodes of a list are named, ahead of a link to all of them.
const NAMED: usize = 3;

pub(super) fn figures(
    map: &ProductMap,
    rows: &[Row],
    lists: &Lists,
    areas: &Areas,
    proof: &Proof,
) -> Value {
    let graph = map.graph();
    let description = graph.project().filled("description");
    let about = context! { description, is_empty => rows.is_empty() };
    // A bundle of the wrong shape has no overview, and the verdict says why.
    let Ok(overview) = overview(map, None, &|at| proof.states(at)) else { return about };

    let inventory = Species::ALL.iter().map(|&species| {
        (species, rows.iter().filter(|row| row.species == species.as_str()).count())
    });
    let inventory = inventory.filter(|(_, count)| *count > 0);
    let inventory = inventory.sorted_by_key(|(species, _)| rank(Some(*species))).collect_vec();
    let is_grouped =
        inventory.iter().any(|(it, count)| COLUMNS.contains(it) && *count > MOST_LISTED);
    let delivery = [
        (Species::View, &overview.delivery.views),
        (Species::Acceptance, &overview.delivery.acceptances),
    ];
    let delivery = delivery.into_iter().filter(|(_, tally)| !tally.is_empty());
    let delivery = delivery.map(|(species, tally)| Value::from(vec![shown(&species), bars(tally)]));
    let health = lists.only.iter().filter(|list| HealthKey::parse(list.key).is_some());
    let health = health.map(|list| (list.key, &list.label, list.nodes.len()));
    let areas = areas.groups.iter().enumerate().filter(|(_, group)| group.parent.is_none());
    context! {
        inventory => shown(&inventory),
        areas => shown(&areas.map(|(at, area)| (at, &area.name, area.size)).collect_vec()),
        is_grouped,
        delivery => Value::from_iter(delivery),
        proof => shown(&overview.proof),
        health => shown(&health.collect_vec()),
        backlog => shown(&overview.backlog),
        attention => attention(map, rows, lists),
        ..about
    }
}

/// The nodes that need somebody, under the reasons of `get_overview`'s `next`.
fn attention(map: &ProductMap, rows: &[Row], lists: &Lists) -> Value {
    let nodes = map.graph().nodes();
    let sample = |positions: Vec<usize>| {
        let named = positions.iter().take(NAMED).map(|&at| nodes[at].id());
        context! { count => positions.len(), named => Value::from_iter(named) }
    };
    let only = |key| {
        lists.only.iter().filter(move |list| list.key == key).flat_map(|list| &list.nodes).copied()
    };
    let is = |row: &Row, status: Status| {
        row.on.values().contains(&status.as_str()) || row.status == status.as_str()
    };
    let lagging = Platform::ALL.iter().map(|platform| {
        let lags = |at: &usize| {
            let status = rows[*at].on.get(platform.as_str()).and_then(|it| Status::parse(it));
            status.is_some_and(|status| status < Status::Live)
        };
        (platform.as_str(), only("parity_gap").filter(lags).collect_vec())
    });
    let lagging =
        lagging.filter(|(_, gaps)| !gaps.is_empty()).sorted_by_key(|(_, gaps)| Reverse(gaps.len()));
    let under_way = |status| {
        let positions = rows.iter().positions(|row| is(row, status));
        let last_event = |at: &usize| map.journal().timeline(nodes[*at].id()).last().copied();
        sample(positions.sorted_by_cached_key(|at| Reverse(last_event(at))).collect())
    };
    let blocked = only("blocked").sorted_by_key(|&at| Reverse(nodes[at].status())).collect_vec();
    let blockers = blocked.iter().take(NAMED).map(|&at| nodes[at].blocked_by());
    context! {
        failed => sample(rows.iter().positions(|row| row.proof.values().contains(&ProofState::Failed)).collect()),
        blockers => Value::from_iter(blockers),
        blocked => sample(blocked),
        lagging => Value::from_pairs(lagging.map(|(platform, gaps)| (platform, sample(gaps)))),
        releasing => under_way(Status::Releasing),
        development => under_way(Status::Development),
    }
}

/// As in the `status` command, what is archived is no longer to be delivered, and is in no total.
fn bars(tally: &StatusCounts<Platform>) -> Value {
    let bar = |(platform, by_status): (&Platform, &std::collections::BTreeMap<Status, usize>)| {
        let counts = by_status.range(..Status::Archived).rev().collect_vec();
        context! {
            platform => shown(platform),
            live => by_status.get(&Status::Live).copied().unwrap_or(0),
            total => counts.iter().map(|(_, count)| **count).sum::<usize>(),
            counts => shown(&counts),
        }
    };
    tally.iter().map(bar).collect()
}
