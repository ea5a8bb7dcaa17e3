//! Grades by domain and surface, for the product as it stands or for one audit.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

use super::Quality;
use super::audit::{Assessment, Audit, AuditFinding, Spot, TOP_LEVEL};
use super::library::Library;
use super::profile::{Profile, Surface};
use super::scales::{Scales, Tally, tally, weighted_mean};
use super::state::{latest_assessments, latest_findings};
use crate::error::{Result, refuse};
use crate::model::event::AUDIT_COMPLETED;
use crate::model::words::{FindingStatus, Grade, Priority, Severity};
use crate::model::{Event, Json, args, time};

#[derive(Serialize)]
pub(crate) struct Matrix<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oldest_score: Option<&'a str>,
    pub audit_count: usize,
    pub framework_version: &'a str,
    /// Domain → surface → cell.
    pub matrix: IndexMap<&'a str, IndexMap<&'a str, Option<Cell>>>,
    pub overall: IndexMap<&'a str, Option<i64>>,
    pub coverage: IndexMap<&'a str, Coverage>,
    pub finding_counts: Tally<Severity>,
    pub assessment_count: usize,
    pub open_findings: usize,
    pub lanes: Tally<Priority>,
    pub open_in_other_audits: Tally<Priority>,
    pub p0: Vec<Urgent<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Cell {
    pub score: i64,
    pub grade: Grade,
    pub capped: bool,
    pub criteria: usize,
    pub findings: Tally<Severity>,
}

#[derive(Serialize)]
pub(crate) struct Coverage {
    pub scored: usize,
    pub applicable: usize,
}

#[derive(Serialize)]
pub(crate) struct Urgent<'a> {
    pub id: &'a str,
    pub surface: &'a str,
    pub criterion_id: &'a str,
    pub title: &'a str,
    pub severity: Severity,
}

/// What an audit holds about one domain on one surface.
#[derive(Default)]
struct Observed {
    /// (level, the criterion's weight)
    levels: Vec<(f64, f64)>,
    open: Vec<Severity>,
}

/// The rows that are graded.
struct Graded<'a> {
    assessments: Vec<Assessment<'a>>,
    open: Vec<AuditFinding<'a>>,
}

/// Where the product stands: the latest score of each criterion, against every open finding. With
/// `audit_id`, `record` or `current: false`, it is one audit by itself.
pub(crate) fn matrix<'a>(quality: &'a Quality, asked: &args::KritikMatrix) -> Result<Matrix<'a>> {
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
    let findings = latest_findings(audits).into_iter().map(|(_, finding)| finding);
    let graded = Graded {
        assessments: latest_assessments(audits).into_values().collect(),
        open: findings.filter(|finding| finding.is(FindingStatus::Open)).collect(),
    };
    let dates = graded.assessments.iter().filter_map(|row| row.json.filled("ts"));
    let grades = grade(quality, &profile, &graded);
    let elsewhere = open_elsewhere(quality, audits);
    let notes = [left_out(quality, &graded, &elsewhere), quality.strays_note(audits)];
    Ok(Matrix {
        audit_id: audit.id(),
        commit: audit.commit(),
        oldest_score: dates.min_by_key(|ts| time::instant(ts)),
        audit_count: audits.len(),
        framework_version: audit.framework_version().unwrap_or(grades.framework_version),
        open_in_other_audits: elsewhere,
        note: notes.into_iter().flatten().reduce(|all, next| format!("{all} {next}")),
        ..grades
    })
}

/// A later audit scores only what changed, so by itself it can look better than the product is.
fn left_out(quality: &Quality, graded: &Graded, elsewhere: &Tally<Priority>) -> Option<String> {
    let own: HashSet<Spot> = graded.assessments.iter().map(|row| row.place).collect();
    let scores =
        latest_assessments(&quality.audits).keys().filter(|spot| !own.contains(spot)).count();
    let urgent = elsewhere.get(&Priority::P0).copied().unwrap_or(0);
    if scores + urgent == 0 {
        return None;
    }
    Some(format!(
        "This is one audit alone. It leaves out other audits' scores ({scores}) and open P0 findings ({urgent}). Ask without naming an audit to see where the product stands."
    ))
}

fn grade<'a>(quality: &'a Quality, profile: &Profile<'a>, graded: &Graded<'a>) -> Matrix<'a> {
    let (library, scales) = (quality.library(), quality.scales());
    let surfaces = columns(profile, graded);
    let observed = observe(graded, &library, &scales);

    let row = |domain: &'a str| {
        let cell = |surface| cell(observed.get(&(domain, surface))?, &scales);
        (domain, surfaces.iter().map(|surface| (surface.id, cell(surface.id))).collect())
    };
    let matrix: IndexMap<_, IndexMap<_, _>> = library.domains.keys().copied().map(row).collect();
    let overall = |surface| {
        profile.overall(column(&matrix, surface).map(|(domain, score)| (domain, score as f64)))
    };
    let scored: HashSet<Spot> = graded.assessments.iter().map(|row| row.place).collect();
    let coverage = |surface: Surface| {
        let applicable = || library.current().filter(|one| library.applies(*one, surface));
        let scored = applicable().filter(|one| scored.contains(&(one.id, surface.id))).count();
        Coverage { scored, applicable: applicable().count() }
    };
    let urgent = |finding: AuditFinding<'a>| Urgent {
        id: finding.id(),
        surface: finding.surface(),
        criterion_id: finding.criterion_id(),
        title: finding.title(),
        severity: scales.severity(finding),
    };
    let open = || graded.open.iter().copied();
    Matrix {
        audit_id: None,
        commit: None,
        oldest_score: None,
        audit_count: 0,
        framework_version: library.version,
        overall: surfaces.iter().map(|surface| (surface.id, overall(surface.id))).collect(),
        coverage: surfaces.iter().map(|surface| (surface.id, coverage(*surface))).collect(),
        finding_counts: tally(open().map(|finding| scales.severity(finding))),
        assessment_count: graded.assessments.len(),
        open_findings: open().count(),
        lanes: tally(open().map(|finding| scales.priority(finding))),
        open_in_other_audits: tally([]),
        p0: open()
            .filter(|finding| scales.priority(*finding) == Priority::P0)
            .map(urgent)
            .collect(),
        matrix,
        note: None,
    }
}

impl Matrix<'_> {
    /// The event that puts this audit into the trend. It counts every open finding of the product.
    /// An audit that is recorded by its id counts its own, as other Arkaik tools record it.
    pub fn completion(&self, quality: &Quality, asked: &args::KritikMatrix) -> Result<Event> {
        if self.assessment_count == 0 {
            refuse!(
                InvalidArguments,
                "This audit has no scores to record. Add some with kritik_score first."
            );
        }
        let scores = self.overall.keys().map(|id| (id, column(&self.matrix, id).collect()));
        let (scales, open) = (quality.scales(), quality.open_findings());
        let all = tally(open.into_iter().map(|(_, finding)| scales.severity(finding)));
        let payload = json!({
            "audit_id": self.audit_id,
            "framework_version": self.framework_version,
            "commit": self.commit,
            "scores": scores.collect::<IndexMap<_, IndexMap<_, _>>>(),
            "counts": if asked.audit_id.is_some() { &self.finding_counts } else { &all },
            "coverage": self.coverage,
        });
        Ok(Event::draft(AUDIT_COMPLETED, payload))
    }
}

/// A surface's (domain, score) pairs.
fn column<'a>(
    matrix: &IndexMap<&'a str, IndexMap<&str, Option<Cell>>>,
    surface: &str,
) -> impl Iterator<Item = (&'a str, i64)> {
    matrix
        .iter()
        .filter_map(move |(domain, row)| Some((*domain, row.get(surface)?.as_ref()?.score)))
}

fn columns<'a>(profile: &Profile<'a>, graded: &Graded<'a>) -> Vec<Surface<'a>> {
    if !profile.surfaces.is_empty() {
        return profile.surfaces.values().copied().collect();
    }
    let assessed: BTreeSet<&str> = graded.assessments.iter().map(|row| row.place.1).collect();
    assessed.into_iter().map(|id| Surface { id, platform: None }).collect()
}

/// Sorts the rows by (domain, surface) in one pass. An unknown criterion is in no domain.
fn observe<'a>(
    graded: &Graded<'a>,
    library: &Library<'a>,
    scales: &Scales,
) -> HashMap<(&'a str, &'a str), Observed> {
    let mut observed = HashMap::<_, Observed>::default();
    for assessment in &graded.assessments {
        let (id, surface) = assessment.place;
        if let Some(criterion) = library.get(id) {
            let levels = &mut observed.entry((criterion.domain(), surface)).or_default().levels;
            levels.push((assessment.level as f64, criterion.weight()));
        }
    }
    for &finding in &graded.open {
        if let Some(criterion) = library.get(finding.criterion_id()) {
            let cell = observed.entry((criterion.domain(), finding.surface())).or_default();
            cell.open.push(scales.severity(finding));
        }
    }
    observed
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
    let (scales, open) = (quality.scales(), quality.open_findings());
    let others = open.into_iter().filter(|(_, finding)| !own.contains(finding.id()));
    tally(others.map(|(_, finding)| scales.priority(finding)))
}
