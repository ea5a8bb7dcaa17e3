//! The scores of the recorded audits over time, as the journal announced them.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use super::profile::Profile;
use super::scales::Tally;
use super::{Quality, findings};
use crate::error::Result;
use crate::model::event::AUDIT_COMPLETED;
use crate::model::words::{Priority, Severity};
use crate::model::{Event, Journal, Json, Word, args};

#[derive(Serialize)]
pub(crate) struct Trend<'a> {
    total: usize,
    surfaces: IndexSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lanes: Option<Tally<Priority>>,
    pub rows: Vec<Row<'a>>,
    pub snapshots: Vec<Snapshot<'a>>,
}

#[derive(Clone, Copy, Serialize)]
struct Heading<'a> {
    audit_id: &'a str,
    ts: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    framework_version: Option<&'a str>,
    /// Whether it was scored by the same major version as the audit before it.
    comparable: bool,
}

#[derive(Serialize)]
pub(crate) struct Snapshot<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    /// Surface → domain → score.
    scores: IndexMap<&'a str, IndexMap<&'a str, i64>>,
    overall: IndexMap<&'a str, Option<i64>>,
    counts: Tally<Severity>,
    #[serde(skip)]
    coverage: Option<&'a Value>,
}

#[derive(Serialize)]
pub(crate) struct Row<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    cells: IndexMap<&'a str, Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

const OTHER_CRITERIA: &str = "This audit scored other criteria than the one before it, so its deltas compare different things.";

#[derive(Serialize)]
struct Cell {
    score: Option<i64>,
    delta: Option<i64>,
}

pub(crate) fn trend<'a>(
    journal: &'a Journal,
    quality: &Quality,
    filter: &args::KritikTrend,
) -> Result<Trend<'a>> {
    let profile = quality.profile();
    let snapshots = snapshots(journal, &profile);
    let columns = || snapshots.iter().flat_map(|snapshot| &snapshot.scores);
    let mut surfaces: IndexSet<&str> = columns().map(|(surface, _)| *surface).collect();
    if let Some(wanted) = &filter.surface {
        surfaces.retain(|surface| surface == wanted);
        if surfaces.is_empty() {
            profile.surface_if_declared(wanted)?;
        }
    }
    let domain = filter.domain.as_deref();
    if let Some(code) = domain.filter(|code| columns().all(|(_, of)| !of.contains_key(code))) {
        quality.library().check_domain(code)?;
    }

    let row = |(position, snapshot): (usize, &Snapshot<'a>)| {
        let above = snapshots[..position].last().filter(|_| snapshot.heading.comparable);
        let cell = |surface| {
            let score = snapshot.score(surface, domain);
            let was = above.and_then(|above| above.score(surface, domain));
            Cell { score, delta: score.zip(was).map(|(score, was)| score.saturating_sub(was)) }
        };
        let cells = surfaces.iter().map(|surface| (*surface, cell(surface))).collect();
        let differs = |above: &&Snapshot| {
            surfaces
                .iter()
                .any(|surface| snapshot.covers_other_criteria(above, quality, surface, domain))
        };
        let note = above.filter(differs).map(|_| OTHER_CRITERIA);
        Row { heading: snapshot.heading, cells, coverage: snapshot.coverage, note }
    };
    let rows = snapshots.iter().enumerate().map(row).collect();
    Ok(Trend {
        total: snapshots.len(),
        surfaces,
        lanes: findings::open_by_lane(quality),
        rows,
        snapshots,
    })
}

/// Each audit as it was last recorded, in the order of those records.
fn snapshots<'a>(journal: &'a Journal, profile: &Profile) -> Vec<Snapshot<'a>> {
    let mut last = IndexMap::new();
    for event in journal.of_kind(AUDIT_COMPLETED).rev() {
        if let Some(id) = event.text("audit_id") {
            last.entry(id).or_insert(event);
        }
    }
    let mut snapshots: Vec<Snapshot> = Vec::new();
    for (audit_id, event) in last.into_iter().rev() {
        let framework_version = event.text("framework_version");
        let before = snapshots.last().and_then(|above| above.heading.framework_version);
        let heading = Heading {
            audit_id,
            ts: event.ts(),
            commit: event.text("commit"),
            framework_version,
            comparable: before.zip(framework_version).is_none_or(|(a, b)| major(a) == major(b)),
        };
        snapshots.push(Snapshot::new(heading, event, profile));
    }
    snapshots
}

fn major(version: &str) -> Option<&str> {
    version.trim_start_matches('v').split('.').next()
}

impl<'a> Snapshot<'a> {
    fn new(heading: Heading<'a>, event: &'a Event, profile: &Profile) -> Self {
        let entries = |of: Option<&'a Value>| of.and_then(Value::as_object).into_iter().flatten();
        let by_domain = |column| -> IndexMap<&str, i64> {
            let scores = entries(Some(column));
            scores
                .filter_map(|(code, n)| Some((code.as_str(), n.as_f64()?.round() as i64)))
                .collect()
        };
        let columns = entries(event.nested("scores"));
        let scores: IndexMap<_, _> =
            columns.map(|(surface, column)| (surface.as_str(), by_domain(column))).collect();
        let overall = scores.iter().map(|(surface, column)| {
            (*surface, profile.overall(column.iter().map(|(code, score)| (*code, *score as f64))))
        });
        let count = |severity: &Severity| {
            (*severity, event.nested("counts").number(severity.as_str()).unwrap_or(0.0) as usize)
        };
        Self {
            heading,
            overall: overall.collect(),
            scores,
            counts: Severity::ALL.iter().map(count).collect(),
            coverage: event.nested("coverage"),
        }
    }

    /// The audits' files tell exactly. Where they are gone, the recorded domains and counts must do.
    fn covers_other_criteria(
        &self,
        above: &Self,
        quality: &Quality,
        surface: &str,
        domain: Option<&str>,
    ) -> bool {
        if self.score(surface, domain).is_none() || above.score(surface, domain).is_none() {
            return false;
        }
        let library = quality.library();
        let criteria = |of: &Self| {
            let rows = quality.audit(Some(of.heading.audit_id)).ok()?.assessments().into_iter();
            let ids = rows.filter(|row| row.place.1 == surface).map(|row| row.place.0);
            let counts = |id: &&str| {
                library.get(id).is_some_and(|it| domain.is_none_or(|code| code == it.domain()))
            };
            Some(ids.filter(counts).collect::<BTreeSet<_>>())
        };
        if let Some((own, theirs)) = criteria(self).zip(criteria(above)) {
            return own != theirs;
        }
        let domains = |of: &Self| {
            of.scores.get(surface).map(|it| it.keys().copied().collect::<BTreeSet<_>>())
        };
        let scored = |of: &Self| of.coverage?.field(surface)?.number("scored");
        let counts_differ =
            scored(self).zip(scored(above)).is_some_and(|(own, theirs)| own != theirs);
        domain.is_none() && (domains(self) != domains(above) || counts_differ)
    }

    fn score(&self, surface: &str, domain: Option<&str>) -> Option<i64> {
        match domain {
            Some(code) => self.scores.get(surface)?.get(code).copied(),
            None => *self.overall.get(surface)?,
        }
    }
}
