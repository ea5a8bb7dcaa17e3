//! Scoring one criterion on one surface.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Quality;
use super::audit::{Assessment, require_text};
use crate::error::{Result, quoted, refuse, shortened};
use crate::model::results::KritikScore;
use crate::model::{Record, args, time};
use crate::mutation::Draft;

pub(crate) fn kritik_score(
    draft: &mut Draft,
    quality: &mut Quality,
    given: args::KritikScore,
) -> Result<KritikScore> {
    let profile = quality.required_profile()?;
    let library = quality.library();
    let criterion = library.find_current(&given.criterion_id)?;
    if !library.applies(criterion, profile.surface(&given.surface)?) {
        refuse!(
            InvalidArguments,
            "The criterion {} doesn't apply to {}, only to: {}. get_criteria lists those that do.",
            quoted(criterion.id),
            quoted(&given.surface),
            shortened(&criterion.applies_to().join(", "), 200)
        );
    }
    require_text("evidence", &given.evidence, "Cite the files that show this level.")?;
    let anchor = criterion.anchor(given.level).map(str::to_owned);
    let version = library.version.to_owned();

    let (audit_id, audit) = quality.audit_for_write(given.audit_id.as_deref(), draft.now())?;
    let commit = given.commit.as_deref().filter(|commit| !commit.trim().is_empty());
    let fields = json!({
        "criterion_id": given.criterion_id,
        "surface": given.surface,
        "level": given.level,
        "evidence": given.evidence,
        "audit_id": audit_id,
        "commit": commit,
        "ts": time::format(draft.now()),
    });
    let mut assessment = Record::without_nulls(fields.clone()).to_object();
    let topic = (given.criterion_id.as_str(), given.surface.as_str());
    let mut replaced = audit.assessments();
    replaced.retain(|old| old.topic == topic);
    let replaced_level = replaced.last().map(|old| old.level as usize);
    let old_fields = replaced.iter().filter_map(|old| old.json.as_object()).flatten();
    let unknown = old_fields.filter(|(key, _)| fields.get(key).is_none());
    assessment.extend(unknown.map(|(key, value)| (key.clone(), value.clone())));
    let rows = audit.edit_assessments(&version);
    let is_same = |row: &Value| Assessment::read(row, None).is_some_and(|it| it.topic == topic);
    let position = rows.iter().position(is_same).unwrap_or(rows.len());
    // A merge can leave two rows for one cell, and the other would still count.
    rows.retain(|row| !is_same(row));
    rows.insert(position, assessment.clone().into());
    let assessment_count = rows.len();
    if let Some(commit) = commit {
        audit.scores.edit()["commit"] = commit.into();
    }
    let assessment = assessment.into();
    Ok(KritikScore { assessment, audit_id, assessment_count, replaced_level, anchor, note: None })
}
