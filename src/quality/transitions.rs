//! A finding's life: opened, corrected, resolved or accepted as a risk, and perhaps reopened.

use foldhash::HashSet;
use serde_json::{Value, json};

use super::audit::{Audit, AuditFinding, require_text};
use super::state::latest_findings;
use super::{Quality, findings};
use crate::error::{Result, quoted, refuse};
use crate::model::event::{FINDING_ACCEPTED, FINDING_OPENED, FINDING_RESOLVED, FINDING_UPDATED};
use crate::model::results::{
    KritikAcceptFinding, KritikOpenFinding, KritikResolveFinding, UpdateFinding,
};
use crate::model::words::{FindingStatus, FindingVerdict};
use crate::model::{Event, Json, Object, Record, args, ids};
use crate::mutation::Draft;

const MAX_ID_BYTES: usize = 200;

pub(crate) fn kritik_open_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    given: args::KritikOpenFinding,
) -> Result<KritikOpenFinding> {
    let profile = quality.required_profile()?;
    let library = quality.library();
    let domain = library.find_current(&given.criterion_id)?.domain().to_owned();
    let version = library.version.to_owned();
    profile.check_finding_surface(&given.surface)?;
    require_text("title", &given.title, "Say in a line what is wrong.")?;
    require_text("evidence", &given.evidence, "Cite the files that show the defect.")?;
    let node_ids = given.node_ids.as_ref().filter(|ids| !ids.is_empty());
    for id in node_ids.into_iter().flatten() {
        draft.base().graph().find(id).map_err(|error| error.at("node_ids"))?;
    }

    let verdict = given.verification.as_ref().map(|verification| verification.verdict);
    let refuted = verdict == Some(FindingVerdict::Refuted);
    let fields = json!({
        "criterion_id": given.criterion_id,
        "surface": given.surface,
        "title": given.title,
        "detail": filled(&given.detail).unwrap_or(&given.title),
        "evidence": given.evidence,
        "impact": given.impact,
        "likelihood": given.likelihood,
        "cost": given.cost,
        "status": if refuted { FindingStatus::Refuted } else { FindingStatus::Open },
        "remediation": filled(&given.remediation),
        "node_ids": node_ids,
        "issue_url": filled(&given.issue_url),
        "verification": given.verification,
    });
    if let Some(earlier) = stored_already(quality, &given, &fields) {
        let id = quoted(earlier.id());
        let note = format!("It is stored already, as {id}, so nothing was written.");
        return Ok(opened(earlier, Some(note)));
    }

    let note = same_title_note(quality, &given);
    let (audit_id, audit) = quality.audit_for_write(given.audit_id.as_deref(), draft.now())?;
    let id = match &given.finding_id {
        Some(id) => check_chosen_id(audit, id).map(|()| id.clone())?,
        None => first_free_id(audit, &format!("F-{audit_id}-{domain}-{}", given.surface)),
    };
    let mut json = Object::from_iter([("id".to_owned(), json!(id))]);
    json.extend(Record::without_nulls(fields).to_object());
    audit.edit_findings(&version).push(json.clone().into());
    let finding = AuditFinding { json: &json, audit };
    // A refuted finding is kept so that nobody raises it again, but it was never open.
    if !refuted {
        let payload = json!({
            "finding_id": id,
            "criterion_id": given.criterion_id,
            "surface": given.surface,
            "severity": finding.severity(),
            "priority": finding.priority(),
            "title": given.title,
            "node_ids": node_ids,
            "issue_url": filled(&given.issue_url),
        });
        draft.record(Event::draft(FINDING_OPENED, payload));
    }
    Ok(opened(finding, note))
}

fn opened(finding: AuditFinding, note: Option<String>) -> KritikOpenFinding {
    KritikOpenFinding {
        finding: finding.json.clone().into(),
        audit_id: finding.audit.name().to_owned(),
        severity: finding.severity(),
        priority: finding.priority(),
        finding_count: finding.audit.findings().count(),
        note,
    }
}

/// A call that got no reply is often repeated, although it had gone in. One that names another
/// audit, or the id that an earlier audit gave, carries the finding forward on purpose.
fn stored_already<'a>(
    quality: &'a Quality,
    given: &args::KritikOpenFinding,
    fields: &Value,
) -> Option<AuditFinding<'a>> {
    let mut audits = &quality.audits[..];
    if given.audit_id.is_some() || given.finding_id.is_some() {
        audits = std::slice::from_ref(quality.audit(given.audit_id.as_deref()).ok()?);
    }
    let fields = fields.as_object()?;
    latest_findings(audits).into_iter().find(|finding| {
        let has = |(key, value)| finding.json.get::<String>(key).unwrap_or(&Value::Null) == value;
        fields.iter().all(has) && given.finding_id.as_ref().is_none_or(|id| id == finding.id())
    })
}

fn same_title_note(quality: &Quality, given: &args::KritikOpenFinding) -> Option<String> {
    let earlier = quality.open_findings().into_iter().find(|finding| {
        finding.topic() == (&given.criterion_id, &given.surface)
            && ids::is_same_title(finding.title(), &given.title)
            && given.finding_id.as_deref() != Some(finding.id())
    })?;
    Some(format!(
        "It was stored, but {} is open already with the same criterion, surface and title.",
        quoted(earlier.id())
    ))
}

pub(crate) fn kritik_resolve_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    given: args::KritikResolveFinding,
) -> Result<KritikResolveFinding> {
    let finding = findings::find(quality, &given.finding_id)?;
    if finding.is(FindingStatus::Resolved) {
        let (note, (finding, audit_id)) = (already(finding), reported(finding));
        return Ok(KritikResolveFinding { finding, audit_id, note });
    }
    let resolved_by = filled(&given.resolved_by);
    let payload = json!({"finding_id": finding.id(), "resolved_by": resolved_by, "node_ids": finding.node_ids()});
    draft.record(Event::draft(FINDING_RESOLVED, payload));
    let changes = json!({"status": FindingStatus::Resolved, "resolved_by": resolved_by});
    let (finding, audit_id) = save(with_changes(finding, changes), quality, &given.finding_id)?;
    Ok(KritikResolveFinding { finding, audit_id, note: None })
}

pub(crate) fn kritik_accept_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    given: args::KritikAcceptFinding,
) -> Result<KritikAcceptFinding> {
    let finding = findings::find(quality, &given.finding_id)?;
    require_text("note", &given.note, "Say why the risk is acceptable.")?;
    if finding.is(FindingStatus::AcceptedRisk) {
        let (note, (finding, audit_id)) = (already(finding), reported(finding));
        return Ok(KritikAcceptFinding { finding, audit_id, note });
    }
    if !finding.is(FindingStatus::Open) {
        refuse!(
            InvalidArguments,
            "The finding {} is {}, and only an open one can be accepted as a risk. If the defect \
             is back, reopen it with update_finding first.",
            quoted(finding.id()),
            quoted(finding.status())
        );
    }
    let payload =
        json!({"finding_id": finding.id(), "reason": given.note, "node_ids": finding.node_ids()});
    draft.record(Event::draft(FINDING_ACCEPTED, payload));
    let before =
        finding.json.filled("detail").map(|detail| format!("{detail}\n\n")).unwrap_or_default();
    let detail = format!("{before}Accepted risk: {}", given.note);
    let changes = json!({"status": FindingStatus::AcceptedRisk, "detail": detail});
    let (finding, audit_id) = save(with_changes(finding, changes), quality, &given.finding_id)?;
    Ok(KritikAcceptFinding { finding, audit_id, note: None })
}

pub(crate) fn update_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    given: args::UpdateFinding,
) -> Result<UpdateFinding> {
    let finding = findings::find(quality, &given.finding_id)?;
    for (argument, text) in [("title", &given.title), ("evidence", &given.evidence)] {
        text.iter()
            .try_for_each(|text| require_text(argument, text, "Leave it out to keep it."))?;
    }
    for id in given.node_ids.iter().flatten() {
        draft.find_node(id).map_err(|error| error.at("node_ids"))?;
    }
    let mut changes = Record::from(json!(given)).to_object();
    changes.retain(|key, _| key != "finding_id" && key != "reopen");
    if changes.is_empty() && !given.reopen {
        refuse!(InvalidArguments, "There is nothing to change. Give a field, or `reopen: true`.");
    }
    let mut changed = with_changes(finding, changes.into());
    if given.reopen && !finding.is(FindingStatus::Open) {
        changed.insert("status".to_owned(), json!(FindingStatus::Open));
        changed.shift_remove("resolved_by");
    }
    let fields: Vec<&String> =
        changed.keys().filter(|key| changed.get(*key) != finding.json.get(*key)).collect();
    if fields.is_empty() {
        let note = Some("The finding is like this already, so nothing was written.".to_owned());
        let (finding, audit_id) = reported(finding);
        return Ok(UpdateFinding { finding, audit_id, note });
    }
    let payload = json!({"finding_id": finding.id(), "fields": fields});
    draft.record(Event::draft(FINDING_UPDATED, payload));
    let (finding, audit_id) = save(changed, quality, &given.finding_id)?;
    Ok(UpdateFinding { finding, audit_id, note: None })
}

fn filled(text: &Option<String>) -> Option<&String> {
    text.as_ref().filter(|text| !text.trim().is_empty())
}

/// An id may recur in a later audit: that is how a finding is carried forward, or reopened.
fn check_chosen_id(audit: &Audit, id: &str) -> Result<()> {
    require_text("finding_id", id, "Leave it out to get the next free id.")?;
    if id.len() > MAX_ID_BYTES || id.contains(char::is_control) {
        refuse!(InvalidArguments, "`finding_id` must be one line of at most {MAX_ID_BYTES} bytes.");
    }
    if audit.findings().any(|finding| finding.id() == id) {
        refuse!(
            InvalidArguments,
            "This audit already has a finding {}. Leave `finding_id` out to get the next free id.",
            quoted(id)
        );
    }
    Ok(())
}

fn first_free_id(audit: &Audit, stem: &str) -> String {
    let taken: HashSet<&str> = audit.findings().map(AuditFinding::id).collect();
    let mut ids = (1_usize..).map(|number| format!("{stem}-{number:02}"));
    ids.find(|id| !taken.contains(id.as_str())).unwrap_or_default()
}

fn with_changes(finding: AuditFinding, changes: Value) -> Object {
    let mut changed = finding.json.clone();
    changed.extend(Record::without_nulls(changes).to_object());
    changed
}

fn already(finding: AuditFinding) -> Option<String> {
    Some(format!("It was already {}, so nothing was written.", finding.status()))
}

/// Puts `changed` in the place of the finding that `findings::find` gives for the id.
fn save(changed: Object, quality: &mut Quality, id: &str) -> Result<(Value, Option<String>)> {
    let version = quality.library().version.to_owned();
    let has_it = |audit: &&mut Audit| audit.findings().any(|finding| finding.id() == id);
    let rows = quality.audits.iter_mut().rfind(has_it).map(|audit| audit.edit_findings(&version));
    if let Some(row) = rows.into_iter().flatten().find(|row| row.text("id") == Some(id)) {
        *row = changed.into();
    }
    findings::find(quality, id).map(reported)
}

/// A finding as a result has it, with its audit's id.
fn reported(finding: AuditFinding) -> (Value, Option<String>) {
    let mut json = finding.json.clone();
    // Other tools have left these in some files, and they may be stale.
    json.entry("severity").and_modify(|stale| *stale = json!(finding.severity()));
    json.entry("priority").and_modify(|stale| *stale = json!(finding.priority()));
    (json.into(), finding.audit.id.clone())
}
