//! Grades by domain and surface, for the product as it stands or for one audit.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::json;

use super::Quality;
use super::audit::{Audit, AuditFinding, TOP_LEVEL};
use super::profile::Surface;
use super::scales::{Scales, Tally, tally, weighted_mean};
use super::state::{latest_assessments, latest_findings};
use crate::error::{Result, refuse};
use crate::model::event::AUDIT_COMPLETED;
use crate::model::results::{Cell, Coverage, KritikMatrix, List, UrgentFinding};
use crate::model::words::{FindingStatus, Priority, Severity};
use crate::model::{Event, Json, args, time};
use crate::mutation::Draft;

/// What an audit holds about one domain on one surface.
#[derive(Default)]
struct Observed {
    /// (level, the criterion's weight)
    levels: Vec<(f64, f64)>,
    open: Vec<Severity>,
}

/// Where the product stands: the latest score of each criterion, against every open finding. With
/// `audit_id`, `record` or `current: false`, it is one audit by itself.
pub(crate) fn kritik_matrix<'a>(
    recording: Option<&mut Draft>,
    quality: &'a Quality,
    asked: args::KritikMatrix,
) -> Result<KritikMatrix<'a>> {
    let names_one = asked.record || asked.audit_id.is_some();
    if names_one && asked.current == Some(true) {
        refuse!(
            InvalidArguments,
            "`current` spans all audits, so it goes with neither `audit_id` nor `record`. Leave one out."
        );
    }
    let profile = quality.required_profile()?;
    let audit = quality.audit(asked.audit_id.as_deref())?;
    let is_current = asked.current.unwrap_or(!names_one);
    let audits = if is_current { &quality.audits } else { std::slice::from_ref(audit) };
    let (library, assessments) = (quality.library(), latest_assessments(audits));
    let mut open = latest_findings(audits);
    open.retain(|finding| finding.is(FindingStatus::Open));
    let mut surfaces: Vec<Surface> = profile.surfaces.values().copied().collect();
    if surfaces.is_empty() {
        let assessed = assessments.keys().map(|(_, surface)| *surface).sorted().dedup();
        surfaces.extend(assessed.map(|id| Surface { id, platform: None }));
    }

    // An unknown criterion is in no domain, and so in no cell.
    let mut observed = HashMap::<(&str, &str), Observed>::default();
    for (&(id, surface), assessment) in &assessments {
        if let Some(criterion) = library.get(id) {
            let cell = observed.entry((criterion.domain(), surface)).or_default();
            cell.levels.push((assessment.level as f64, criterion.weight()));
        }
    }
    for finding in &open {
        if let Some(criterion) = library.get(finding.criterion_id()) {
            let cell = observed.entry((criterion.domain(), finding.surface())).or_default();
            cell.open.push(finding.severity());
        }
    }
    let row = |&domain: &&str| {
        let cell = |surface| cell(observed.get(&(domain, surface))?, &audit.scales);
        (domain.to_owned(), surfaces.iter().map(|it| (it.id.to_owned(), cell(it.id))).collect())
    };
    let cells: Cells = library.domains.keys().map(row).collect();
    let overall = |surface| {
        profile.overall(column(&cells, surface).map(|(domain, score)| (domain, score as f64)))
    };
    let coverage = |surface: Surface| {
        let applicable = || library.current().filter(|one| library.applies(*one, surface));
        let scored =
            applicable().filter(|one| assessments.contains_key(&(one.id, surface.id))).count();
        Coverage { scored, applicable: applicable().count() }
    };
    let dates = assessments.values().filter_map(|row| row.json.filled("ts"));
    let elsewhere = open_elsewhere(quality, audits);
    let other_scores = latest_assessments(&quality.audits).len() - assessments.len();
    let notes = [left_out(other_scores, elsewhere[&Priority::P0]), quality.strays_note(audits)];
    let urgent = open.iter().copied().filter(|finding| finding.priority() == Priority::P0);

    let matrix = KritikMatrix {
        audit_id: audit.id.clone(),
        commit: audit.commit().map(str::to_owned),
        audit_count: audits.len(),
        oldest_score: dates.min_by_key(|ts| time::instant(ts)).map(str::to_owned),
        framework_version: audit.framework_version().unwrap_or(library.version).to_owned(),
        overall: surfaces.iter().map(|it| (it.id.to_owned(), overall(it.id))).collect(),
        coverage: surfaces.iter().map(|it| (it.id.to_owned(), coverage(*it))).collect(),
        matrix: cells,
        finding_counts: tally(open.iter().map(|finding| finding.severity())),
        assessment_count: assessments.len(),
        open_findings: open.len(),
        lanes: tally(open.iter().map(|finding| finding.priority())),
        open_in_other_audits: elsewhere,
        p0: List::of(urgent.collect(), |finding: &AuditFinding| UrgentFinding {
            id: finding.id().to_owned(),
            surface: finding.surface().to_owned(),
            criterion_id: finding.criterion_id().to_owned(),
            title: finding.title().to_owned(),
            severity: finding.severity(),
        }),
        note: notes.into_iter().flatten().reduce(|all, next| format!("{all} {next}")),
    };
    if let Some(draft) = recording {
        draft.record(completion(&matrix, quality, &asked)?);
    }
    Ok(matrix)
}

/// A later audit scores only what changed, so by itself it can look better than the product is.
fn left_out(scores: usize, urgent: usize) -> Option<String> {
    if scores + urgent == 0 {
        return None;
    }
    Some(format!(
        "This is one audit alone. It leaves out other audits' scores ({scores}) and open P0 findings ({urgent}). Ask without naming an audit to see where the product stands."
    ))
}

/// The event that puts an audit into the trend. It counts every open finding of the product. An
/// audit that is recorded by its id counts its own, as other Arkaik tools record it.
fn completion(
    matrix: &KritikMatrix,
    quality: &Quality,
    asked: &args::KritikMatrix,
) -> Result<Event> {
    if matrix.assessment_count == 0 {
        refuse!(
            InvalidArguments,
            "This audit has no scores to record. Add some with kritik_score first."
        );
    }
    let scores = matrix.overall.keys().map(|id| (id, column(&matrix.matrix, id).collect()));
    let all = tally(quality.open_findings().into_iter().map(AuditFinding::severity));
    let payload = json!({
        "audit_id": matrix.audit_id,
        "framework_version": matrix.framework_version,
        "commit": matrix.commit,
        "scores": scores.collect::<IndexMap<_, IndexMap<_, _>>>(),
        "counts": if asked.audit_id.is_some() { &matrix.finding_counts } else { &all },
        "coverage": matrix.coverage,
    });
    Ok(Event::draft(AUDIT_COMPLETED, payload))
}

/// By domain and surface.
type Cells = IndexMap<String, IndexMap<String, Option<Cell>>>;

/// A surface's (domain, score) pairs.
fn column<'a>(cells: &'a Cells, surface: &str) -> impl Iterator<Item = (&'a str, i64)> {
    cells
        .iter()
        .filter_map(move |(domain, row)| Some((domain.as_str(), row.get(surface)?.as_ref()?.score)))
}

fn cell(observed: &Observed, scales: &Scales) -> Option<Cell> {
    // Dividing before multiplying rounds as the other Arkaik tools do: 23/40 is 57, not 58.
    let share = weighted_mean(observed.levels.iter().copied())? / TOP_LEVEL as f64;
    let score = (share * 100.0).round() as i64;
    let (grade, capped) = scales.grade(score, observed.open.iter().copied().min());
    let mut findings = tally(observed.open.iter().copied());
    findings.remove(&Severity::Info);
    Some(Cell { score, grade, capped, criteria: observed.levels.len(), findings })
}

/// A finding that was carried from audit to audit counts once, as its newest copy stands.
fn open_elsewhere(quality: &Quality, audits: &[Audit]) -> Tally<Priority> {
    let own: HashSet<&str> =
        audits.iter().flat_map(Audit::findings).map(AuditFinding::id).collect();
    let others = quality.open_findings().into_iter().filter(|finding| !own.contains(finding.id()));
    tally(others.map(AuditFinding::priority))
}
