//! The scores of the recorded audits over time, as the journal announced them.

use std::collections::BTreeSet;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde_json::Value;

use super::audit::{AuditFinding, by_age};
use super::profile::Profile;
use super::scales::{Tally, tally};
use super::state::latest_findings;
use super::{Quality, findings};
use crate::error::Result;
use crate::model::event::{AUDIT_COMPLETED, FINDING_ACCEPTED, FINDING_OPENED, FINDING_RESOLVED};
use crate::model::results::{KritikTrend, TrendCell, TrendRow, TrendSnapshot};
use crate::model::words::{FindingStatus, Severity};
use crate::model::{Event, Journal, Json, ProductMap, Word, args};

/// An audit as it was last recorded.
struct Recorded<'a> {
    snapshot: TrendSnapshot,
    event: &'a Event,
    coverage: Option<&'a Value>,
}

/// A finding, with the events that opened and closed it if the journal has them.
struct Lifetime<'a> {
    finding: AuditFinding<'a>,
    opened: Option<&'a Event>,
    closed: Option<&'a Event>,
}

const OTHER_CRITERIA: &str = "This audit scored other criteria than the one before it, so its deltas compare different things.";

pub(crate) fn kritik_trend(
    map: &ProductMap,
    quality: &Quality,
    filter: args::KritikTrend,
) -> Result<KritikTrend<'static>> {
    let profile = quality.profile();
    let recorded = recorded(map.journal(), &profile);
    let columns = || recorded.iter().flat_map(|audit| &audit.snapshot.scores);
    let mut surfaces: IndexSet<String> = columns().map(|(surface, _)| surface.clone()).collect();
    if let Some(wanted) = &filter.surface {
        surfaces.retain(|surface| surface == wanted);
        if surfaces.is_empty() {
            profile.surface_if_declared(wanted)?;
        }
    }
    let domain = filter.domain.as_deref();
    if let Some(code) = domain
        && columns().all(|(_, scores)| !scores.contains_key(code))
    {
        quality.library().check_domain(code)?;
    }

    let (mut rows, lifetimes) = (Vec::new(), lifetimes(map.journal(), quality));
    for (position, audit) in recorded.iter().enumerate() {
        let TrendSnapshot { audit_id, ts, commit, framework_version, comparable, .. } =
            audit.snapshot.clone();
        let above = if comparable { recorded[..position].last() } else { None };
        let cell = |surface| {
            let score = audit.score(surface, domain);
            let was = above.and_then(|above| above.score(surface, domain));
            TrendCell { score, delta: score.zip(was).map(|(score, was)| score.saturating_sub(was)) }
        };
        let cells = surfaces.iter().map(|surface| (surface.clone(), cell(surface))).collect();
        let differs = |surface: &String| {
            above.is_some_and(|above| audit.covers_other_criteria(above, quality, surface, domain))
        };
        let note = surfaces.iter().any(differs).then(|| OTHER_CRITERIA.to_owned());
        rows.push(TrendRow {
            audit_id,
            ts,
            commit,
            framework_version,
            comparable,
            cells,
            open_findings: audit.open_findings(&lifetimes),
            coverage: audit.coverage.cloned(),
            note,
        });
    }
    Ok(KritikTrend {
        total: rows.len(),
        surfaces: surfaces.into_iter().collect(),
        lanes: findings::open_by_lane(quality),
        rows: rows.into(),
        snapshots: recorded.into_iter().map(|audit| audit.snapshot).collect(),
        note: None,
    })
}

/// In the order of each audit's last record.
fn recorded<'a>(journal: &'a Journal, profile: &Profile) -> Vec<Recorded<'a>> {
    let events = journal.of_kind(AUDIT_COMPLETED).filter(|it| it.text("audit_id").is_some());
    let newest_first: Vec<&Event> = events.rev().unique_by(|it| it.text("audit_id")).collect();
    let mut recorded: Vec<Recorded> = Vec::new();
    for event in newest_first.into_iter().rev() {
        let snapshot = snapshot(event, recorded.last().map(|above| &above.snapshot), profile);
        recorded.push(Recorded { snapshot, event, coverage: event.nested("coverage") });
    }
    recorded
}

fn lifetimes<'a>(journal: &'a Journal, quality: &'a Quality) -> Vec<Lifetime<'a>> {
    let by_finding = |kinds: &[&str]| -> HashMap<&str, &Event> {
        let events = journal.ordered().iter().filter(|event| kinds.contains(&event.kind()));
        events.filter_map(|event| Some((event.text("finding_id")?, event))).collect()
    };
    let opened = by_finding(&[FINDING_OPENED]);
    let closed = by_finding(&[FINDING_RESOLVED, FINDING_ACCEPTED]);
    let lifetime = |finding: AuditFinding<'a>| Lifetime {
        finding,
        opened: opened.get(finding.id()).copied(),
        closed: closed.get(finding.id()).copied(),
    };
    latest_findings(&quality.audits).into_iter().map(lifetime).collect()
}

fn snapshot(event: &Event, above: Option<&TrendSnapshot>, profile: &Profile) -> TrendSnapshot {
    let (mut scores, mut overall) = (IndexMap::new(), IndexMap::new());
    for (surface, column) in event.object("scores").into_iter().flatten() {
        let column = column.as_object().into_iter().flatten();
        let column: IndexMap<String, i64> = column
            .filter_map(|(code, n)| Some((code.clone(), n.as_f64()?.round() as i64)))
            .collect();
        let pairs = column.iter().map(|(code, score)| (code.as_str(), *score as f64));
        overall.insert(surface.clone(), profile.overall(pairs));
        scores.insert(surface.clone(), column);
    }
    let count = |severity: &Severity| {
        (*severity, event.nested("counts").number(severity.as_str()).unwrap_or(0.0) as usize)
    };
    let text = |key| event.text(key).map(str::to_owned);
    let before = above.and_then(|above| above.framework_version.as_deref());
    let versions = before.zip(event.text("framework_version"));
    TrendSnapshot {
        audit_id: text("audit_id").unwrap_or_default(),
        ts: event.ts().to_owned(),
        commit: text("commit"),
        framework_version: text("framework_version"),
        comparable: versions.is_none_or(|(before, own)| major(before) == major(own)),
        scores,
        overall,
        counts: Severity::ALL.iter().map(count).collect(),
    }
}

fn major(version: &str) -> Option<&str> {
    version.trim_start_matches('v').split('.').next()
}

impl Recorded<'_> {
    /// Every finding that was open at the time. A record may count only its own audit's, but it
    /// also knows of those whose files are gone.
    fn open_findings(&self, lifetimes: &[Lifetime]) -> Tally<Severity> {
        let is_later = |event: &Event| event.order() > self.event.order();
        let was_open = |it: &&Lifetime| {
            let existed = match it.opened {
                Some(event) => !is_later(event),
                None => by_age(it.finding.audit.name(), &self.snapshot.audit_id).is_le(),
            };
            existed && (it.finding.is(FindingStatus::Open) || it.closed.is_some_and(is_later))
        };
        let mut open = tally(lifetimes.iter().filter(was_open).map(|it| it.finding.severity()));
        for (severity, count) in &mut open {
            *count = self.snapshot.counts[severity].max(*count);
        }
        open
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
            let rows = quality.audit(Some(&of.snapshot.audit_id)).ok()?.assessments().into_iter();
            let ids = rows.filter(|row| row.topic.1 == surface).map(|row| row.topic.0);
            let counts = |id: &&str| {
                library.get(id).is_some_and(|it| domain.is_none_or(|code| code == it.domain()))
            };
            Some(ids.filter(counts).collect::<BTreeSet<_>>())
        };
        if let Some((own, theirs)) = criteria(self).zip(criteria(above)) {
            return own != theirs;
        }
        let domains = |of: &Self| {
            of.snapshot.scores.get(surface).map(|it| it.keys().cloned().collect::<BTreeSet<_>>())
        };
        let scored = |of: &Self| of.coverage?.field(surface)?.number("scored");
        let counts_differ =
            scored(self).zip(scored(above)).is_some_and(|(own, theirs)| own != theirs);
        domain.is_none() && (domains(self) != domains(above) || counts_differ)
    }

    fn score(&self, surface: &str, domain: Option<&str>) -> Option<i64> {
        match domain {
            Some(code) => self.snapshot.scores.get(surface)?.get(code).copied(),
            None => *self.snapshot.overall.get(surface)?,
        }
    }
}
