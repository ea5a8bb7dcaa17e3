//! What got worse from one audit to a later one.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;

use super::audit::{Assessment, Audit, AuditFinding, Topic, by_age};
use super::state::latest_findings;
use super::{Quality, signals};
use crate::error::{Error, Result, quoted, refuse, shortened};
use crate::model::event::SIGNAL_TRIPPED;
use crate::model::results::{KritikRegressions, Regression};
use crate::model::words::{FindingStatus, RegressionKind as Kind, Severity};
use crate::model::{Json, args};
use crate::mutation::Draft;

const MAX_DETAIL: usize = 300;

/// One side of the comparison.
struct Rows<'a> {
    assessments: Vec<Assessment<'a>>,
    findings: Vec<AuditFinding<'a>>,
}

pub(crate) fn kritik_regressions(
    recording: Option<&mut Draft>,
    quality: &Quality,
    given: args::KritikRegressions,
) -> Result<KritikRegressions<'static>> {
    quality.required_profile()?;
    let ids = audit_ids(quality);
    let (from, to) = pair(&ids, &given)?;
    // An audit scores only what changed, so a level is compared with the last one that was given.
    let earliest = if given.from.is_some() { from } else { 0 };
    let (before, after) =
        (Rows::of(quality, &ids[earliest..=from]), Rows::of(quality, &ids[to..=to]));
    let (from, to) = (ids[from], ids[to]);
    let levels: HashMap<Topic, &Assessment> =
        before.assessments.iter().map(|row| (row.topic, row)).collect();
    let topics = after.assessments.iter().map(|row| row.topic);
    let shared: HashSet<Topic> = topics.filter(|topic| levels.contains_key(topic)).collect();

    let mut regressions = Vec::new();
    let mut add = |kind, (id, surface): Topic, what: String, since: &str, detail: &str| {
        let signal = format!("{what} between the audits {since} and {to}.");
        let (criterion_id, surface) = (id.to_owned(), surface.to_owned());
        let detail = shortened(detail, MAX_DETAIL);
        regressions.push(Regression { kind, criterion_id, surface, signal, detail });
    };
    for row in &after.assessments {
        if let Some(was) = levels.get(&row.topic).filter(|was| was.level > row.level) {
            let what = format!("The level fell from {} to {}", was.level, row.level);
            let evidence = row.json.text("evidence").unwrap_or_default();
            add(Kind::LevelDrop, row.topic, what, was.audit_id.unwrap_or(from), evidence);
        }
    }
    let troubled: HashSet<Topic> = before.severe().map(AuditFinding::topic).collect();
    let mut by_topic = IndexMap::<Topic, Vec<AuditFinding>>::new();
    for finding in after.severe() {
        by_topic.entry(finding.topic()).or_default().push(finding);
    }
    by_topic.retain(|topic, _| shared.contains(topic) && !troubled.contains(topic));
    for finding in by_topic.into_values().flatten() {
        let what = format!("The severe finding {} appeared", finding.id());
        add(Kind::NewSevereFinding, finding.topic(), what, from, finding.title());
    }
    let resolved: HashSet<&str> =
        before.with(FindingStatus::Resolved).map(AuditFinding::id).collect();
    for finding in after.with(FindingStatus::Open).filter(|open| resolved.contains(open.id())) {
        let what = format!("The resolved finding {} came back", finding.id());
        add(Kind::ReopenedFinding, finding.topic(), what, from, finding.title());
    }

    if let Some(draft) = recording {
        record(draft, &regressions);
    }
    let is_pool = quality.audits.iter().any(|audit| audit.id().is_none());
    Ok(KritikRegressions {
        from: from.to_owned(),
        to: to.to_owned(),
        compared: shared.len(),
        total: regressions.len(),
        regressions: regressions.into(),
        note: is_pool
            .then(|| "These findings belong to no audit, so only levels were compared.".to_owned()),
    })
}

/// Trips a signal for each regression. Its text says which one it is, so that none is tripped twice.
fn record(draft: &mut Draft, regressions: &[Regression]) {
    let map = draft.base().clone();
    let trips = map.journal().of_kind(SIGNAL_TRIPPED);
    let mut recorded: HashSet<_> =
        trips.map(|trip| ["criterion_id", "surface", "signal"].map(|key| trip.text(key))).collect();
    for Regression { criterion_id, surface, signal, detail, .. } in regressions {
        if recorded.insert([criterion_id, surface, signal].map(|text| Some(text.as_str()))) {
            draft.record(signals::tripped((criterion_id, surface), signal, Some(detail)));
        }
    }
}

impl<'a> Rows<'a> {
    /// The rows of the audits with these ids. A pool's findings belong to none.
    fn of(quality: &'a Quality, ids: &[&str]) -> Self {
        let ids: HashSet<&str> = ids.iter().copied().collect();
        let is_wanted = |id: Option<&str>| id.is_some_and(|id| ids.contains(id));
        let rows = quality.audits.iter().flat_map(Audit::assessments);
        let audits = quality.audits.chunk_by(|a, b| is_wanted(a.id()) == is_wanted(b.id()));
        let findings = audits.filter(|run| is_wanted(run[0].id())).flat_map(latest_findings);
        Self {
            assessments: rows.filter(|row| is_wanted(row.audit_id)).collect(),
            findings: findings.collect(),
        }
    }

    fn with(&self, status: FindingStatus) -> impl Iterator<Item = AuditFinding<'a>> {
        self.findings.iter().copied().filter(move |finding| finding.is(status))
    }

    fn severe(&self) -> impl Iterator<Item = AuditFinding<'a>> {
        let is_severe = |severity| matches!(severity, Severity::Critical | Severity::High);
        self.with(FindingStatus::Open).filter(move |finding| is_severe(finding.severity()))
    }
}

/// Oldest first. In a pool, only the assessments say which audits there were.
fn audit_ids(quality: &Quality) -> Vec<&str> {
    let of_rows = quality.audits.iter().flat_map(Audit::assessments).filter_map(|row| row.audit_id);
    let ids = quality.audits.iter().filter_map(Audit::id).chain(of_rows);
    ids.unique().sorted_by(|one, other| by_age(one, other)).collect()
}

/// The positions of `from` and `to` among the ids.
fn pair(ids: &[&str], given: &args::KritikRegressions) -> Result<(usize, usize)> {
    if ids.len() < 2 {
        refuse!(
            NotFound,
            "A comparison needs two audits, and this product has {}. Score another under a new \
             `audit_id` first.",
            ids.len()
        );
    }
    let position = |id: &String| {
        let found = ids.iter().position(|known| known == id);
        found.ok_or_else(|| Error::unknown("audit", id, ids.iter().copied()))
    };
    let to = given.to.as_ref().map_or(Ok(ids.len() - 1), position)?;
    let from = given.from.as_ref().map_or(Ok(to.saturating_sub(1)), position)?;
    if from >= to {
        refuse!(
            InvalidArguments,
            "`from` must be an older audit than `to`, and {} is not older than {}. Audits sort by \
             name.",
            quoted(ids[from]),
            quoted(ids[to])
        );
    }
    Ok((from, to))
}
