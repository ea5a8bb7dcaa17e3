//! The rubric as an auditor reads it.

use foldhash::HashMap;

use super::Quality;
use super::audit::Assessment;
use super::library::Criterion;
use super::state::latest_assessments;
use crate::error::Result;
use crate::model::args;
use crate::model::results::{CriterionLevel, GetCriteria};

/// Either one whole criterion, or a list of them with what it can be narrowed by.
pub(crate) fn get_criteria(
    quality: &Quality,
    filter: args::GetCriteria,
) -> Result<GetCriteria<'_>> {
    quality.require_upload()?;
    let (library, profile) = (quality.library(), quality.profile());
    let surface =
        filter.surface.as_deref().map(|id| profile.surface_if_declared(id)).transpose()?;
    filter.domain.iter().try_for_each(|code| library.check_domain(code))?;
    let latest = latest_assessments(&quality.audits);
    let is_there = |row: &Assessment| surface.is_some_and(|surface| surface.id == row.topic.1);
    let on_surface: HashMap<&str, Assessment> =
        latest.into_values().filter(is_there).map(|row| (row.topic.0, row)).collect();
    let assessment = |id: &str| on_surface.get(id);
    let answer = GetCriteria {
        library_version: library.version.to_owned(),
        audit_id: surface.and(quality.audits.last()).and_then(|newest| newest.id.clone()),
        ..GetCriteria::default()
    };
    if let Some(id) = &filter.criterion_id {
        let criterion = library.find(id)?;
        let assessment = assessment(criterion.id).map(|row| row.json.clone());
        return Ok(GetCriteria { criterion: Some(criterion.json.clone()), assessment, ..answer });
    }

    let wanted = |criterion: &Criterion| {
        filter.domain.as_ref().is_none_or(|code| code == criterion.domain())
            && surface.is_none_or(|surface| library.applies(*criterion, surface))
    };
    let brief = |criterion: Criterion| CriterionLevel {
        id: criterion.id.to_owned(),
        domain: criterion.domain().to_owned(),
        name: criterion.name().to_owned(),
        level: surface.is_some().then(|| assessment(criterion.id).map(|row| row.level as usize)),
        audit_id: assessment(criterion.id).and_then(|row| row.audit_id).map(str::to_owned),
    };
    let criteria: Vec<_> = library.current().filter(wanted).map(brief).collect();
    let unscored = criteria.iter().filter(|one| one.level == Some(None)).count();
    let domains = library.domains.iter().map(|(code, name)| (code.to_string(), name.to_string()));
    Ok(GetCriteria {
        surfaces: Some(profile.surfaces.keys().map(|id| id.to_string()).collect()),
        domains: Some(domains.collect()),
        total: Some(criteria.len()),
        unscored: if surface.is_some() { Some(unscored) } else { None },
        criteria: Some(criteria.into()),
        ..answer
    })
}
