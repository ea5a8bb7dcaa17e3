//! The text of a tracker issue for a criterion on a surface.

use indexmap::IndexSet;
use regex::{Captures, Regex};

use super::audit::{AuditFinding, TOP_LEVEL};
use super::library::{BUILT_IN, Criterion};
use super::state::latest_assessments;
use super::{Quality, findings};
use crate::error::{Result, quoted, refuse};
use crate::model::results::KritikIssue;
use crate::model::{CROSS_SURFACE, Json, args};

pub(crate) fn kritik_issue(quality: &Quality, given: args::KritikIssue) -> Result<KritikIssue> {
    quality.require_upload()?;
    let finding = given.finding_id.as_ref().map(|id| findings::find(quality, id)).transpose()?;
    let criterion_id =
        agreed("criterion_id", &given.criterion_id, finding.map(AuditFinding::criterion_id))?;
    let criterion = quality.library().find(criterion_id)?;
    let surface = agreed("surface", &given.surface, finding.map(AuditFinding::surface))?;
    if surface != CROSS_SURFACE && finding.is_none() {
        quality.profile().surface_if_declared(surface)?;
    }
    let scored = || Some(latest_assessments(&quality.audits).get(&(criterion.id, surface))?.level);
    let level = given.level.or_else(scored);

    let own = criterion.json.field("issue");
    let template = |key| {
        let shared = || BUILT_IN.field("issue")?.text(key);
        let text = own.filled(key).or_else(shared).unwrap_or_default();
        fill(text, |name| placeholder(name, criterion, surface, level, finding))
    };
    let mut labels: IndexSet<&str> = own.texts("labels").collect();
    if labels.is_empty() {
        labels.extend(BUILT_IN.field("issue").into_iter().flat_map(|issue| issue.texts("labels")));
    }
    labels.insert(surface);
    let mut body = template("body_skeleton");
    if let Some(finding) = finding {
        body = format!("{}\n\n{}", body.trim_end(), footer(finding));
    }
    Ok(KritikIssue {
        title: template("title_template"),
        labels: labels.into_iter().map(str::to_owned).collect(),
        body,
        remediation: criterion.json.filled("remediation").map(str::to_owned),
        note: None,
    })
}

/// An argument that the finding can stand in for, and must not contradict.
fn agreed<'a>(
    argument: &str,
    given: &'a Option<String>,
    of_finding: Option<&'a str>,
) -> Result<&'a str> {
    match (given.as_deref(), of_finding) {
        (Some(given), Some(own)) if given != own => refuse!(
            InvalidArguments,
            "`{argument}` is {}, but the finding's is {}. Leave it out.",
            quoted(given),
            quoted(own)
        ),
        (Some(value), _) | (None, Some(value)) => Ok(value),
        (None, None) => {
            refuse!(InvalidArguments, "`{argument}` is required, unless `finding_id` is given.")
        }
    }
}

fn placeholder(
    name: &str,
    criterion: Criterion,
    surface: &str,
    level: Option<u64>,
    finding: Option<AuditFinding>,
) -> Option<String> {
    let target = level.map(|level| (level + 1).min(TOP_LEVEL));
    Some(match name {
        "surface" => surface.to_owned(),
        "criterion_id" => criterion.id.to_owned(),
        "criterion_name" => criterion.name().to_owned(),
        "criterion_question" => criterion.json.filled("question")?.to_owned(),
        "criterion_remediation" => criterion.json.filled("remediation")?.to_owned(),
        "observed_level" => level?.to_string(),
        "observed_level_name" => criterion.anchor(level?)?.to_owned(),
        "target_level" => target?.to_string(),
        "target_level_name" | "target_anchor_text" => criterion.anchor(target?)?.to_owned(),
        "impact" => finding
            .map(AuditFinding::impact)
            .or(criterion.json.number("default_impact"))?
            .to_string(),
        "likelihood" => finding?.likelihood().to_string(),
        "evidence_bullets_with_file_paths" => finding?.json.filled("evidence")?.to_owned(),
        "risk_narrative" => finding?.json.filled("detail")?.to_owned(),
        "remediation_step_1" => finding?.json.filled("remediation")?.to_owned(),
        _ => return None,
    })
}

/// One pass, so that braces in a finding's own text stay as they are. A `{name}` without a value
/// is left for whoever files the issue.
fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let placeholder = Regex::new(r"\{([^{}]*)\}").expect("the pattern is sound");
    let filled = |found: &Captures| value(&found[1]).unwrap_or_else(|| found[0].to_owned());
    placeholder.replace_all(template, filled).into_owned()
}

fn footer(finding: AuditFinding) -> String {
    format!(
        "## Finding {}\n\n{}\n\nImpact {} × likelihood {}: {}, {}.\n\n{}\n",
        finding.id(),
        finding.title(),
        finding.impact(),
        finding.likelihood(),
        finding.severity(),
        finding.priority(),
        finding.json.filled("evidence").unwrap_or("No evidence was recorded.")
    )
}
