//! The Quality view, and the findings that the other views show.

use std::cmp::Reverse;

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use minijinja::{Value, context};

use super::templates::shown;
use crate::error::Result;
use crate::model::results::CriterionLevel;
use crate::model::words::Severity;
use crate::model::{Json, Node, ProductMap, Word, args};
use crate::quality::{Quality, criteria, findings, matrix, profile, trend};

#[derive(Default)]
pub(super) struct Grades {
    /// What the templates know as `quality`.
    pub shown: Value,
    /// The open findings, worst first, each as its id, its title and its priority.
    pub findings: Vec<[String; 3]>,
    /// By a node's id, the positions of the open findings that name it.
    pub findings_of: HashMap<String, Vec<usize>>,
}

impl Grades {
    pub fn of(map: &ProductMap, quality: &Quality) -> Result<Self> {
        let mut grades = Self::default();
        if let Some(fault) = &quality.fault {
            grades.shown = context! { fault => without_folder(fault.message()) };
            return Ok(grades);
        }
        let (lanes, closed) = findings::open_and_closed(quality);
        let worst_first = |lane: Vec<serde_json::Value>| {
            lane.into_iter().sorted_by_key(|finding| {
                let [impact, likelihood] =
                    ["impact", "likelihood"].map(|key| finding.number(key).unwrap_or(0.0));
                (
                    finding.text("severity").and_then(Severity::parse),
                    Reverse((impact * likelihood) as i64),
                )
            })
        };
        let open: Vec<_> = lanes.into_values().flat_map(worst_first).collect();
        for (position, finding) in open.iter().enumerate() {
            let nodes = finding.texts("node_ids").filter_map(|id| map.graph().current(id));
            for id in nodes.map(Node::id).unique() {
                grades.findings_of.entry(id.to_owned()).or_default().push(position);
            }
            let brief = ["id", "title", "priority"]
                .map(|key| finding.text(key).unwrap_or_default().to_owned());
            grades.findings.push(brief);
        }
        let scores = match matrix::kritik_matrix(None, quality, args::KritikMatrix::new()) {
            Ok(matrix) => context! {
                matrix => shown(&matrix),
                trend => shown(&trend::kritik_trend(map, quality, args::KritikTrend::new())?),
            },
            Err(error) => context! { absence => error.message() },
        };
        let names = names(quality);
        grades.shown = context! { open => shown(&open), closed => shown(&closed), names, ..scores };
        Ok(grades)
    }
}

/// What the domains, the criteria and the surfaces are called. Without an audit there are none.
fn names(quality: &Quality) -> Option<Value> {
    let pack = criteria::get_criteria(quality, args::GetCriteria::new()).ok()?;
    let criteria = pack.criteria.iter().flat_map(|list| list.iter());
    let criteria: IndexMap<String, CriterionLevel> =
        criteria.map(|it| (it.id.clone(), it)).collect();
    let profile = profile::get_profile(quality).map(|it| it.profile).unwrap_or_default();
    let surfaces = profile.list("surfaces").iter();
    let surfaces = surfaces.filter_map(|it| Some((it.text("id")?, it.filled("title")?)));
    Some(context! {
        domains => shown(&pack.domains),
        criteria => shown(&criteria),
        surfaces => Value::from_pairs(surfaces),
    })
}

/// A report is passed around, so it doesn't say where the map lay on its writer's machine.
fn without_folder(message: &str) -> &str {
    match message.rfind(r"docs\quality").or(message.rfind("docs/quality")) {
        Some(start) => &message[start..],
        None => "`arkaik-mcp doctor` says why.",
    }
}
