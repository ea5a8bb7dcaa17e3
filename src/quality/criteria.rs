//! The rubric as an auditor reads it.

use foldhash::HashMap;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::Quality;
use super::audit::Audit;
use super::library::Criterion;
use super::state::latest_assessments;
use crate::error::Result;
use crate::model::args;

/// Either one whole `criterion`, or a list of `criteria` with what it can be narrowed by.
#[derive(Default, Serialize)]
pub(crate) struct Criteria<'a> {
    library_version: &'a str,
    /// The newest audit, to which the next score goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    audit_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    criterion: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assessment: Option<&'a Value>,
    #[serde(flatten)]
    outline: Option<Outline<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub criteria: Option<Vec<Brief<'a>>>,
}

#[derive(Serialize)]
struct Outline<'a> {
    surfaces: Vec<&'a str>,
    domains: IndexMap<&'a str, &'a str>,
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    unscored: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct Brief<'a> {
    id: &'a str,
    domain: &'a str,
    name: &'a str,
    /// Given a surface: the level there, which is null until it is scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Option<u64>>,
    /// The audit that the level is from.
    #[serde(skip_serializing_if = "Option::is_none")]
    audit_id: Option<&'a str>,
}

pub(crate) fn get<'a>(quality: &'a Quality, filter: &args::GetCriteria) -> Result<Criteria<'a>> {
    quality.require_upload()?;
    let (library, profile) = (quality.library(), quality.profile());
    let surfaces = profile.surfaces.keys().copied().collect();
    let surface =
        filter.surface.as_deref().map(|id| profile.surface_if_declared(id)).transpose()?;
    filter.domain.iter().try_for_each(|code| library.check_domain(code))?;
    let audit = quality.audits.last().filter(|_| surface.is_some());
    let latest = latest_assessments(&quality.audits);
    let on_surface =
        latest.into_iter().filter(|((_, on), _)| surface.is_some_and(|it| it.id == *on));
    let standing: HashMap<&str, _> = on_surface.map(|((id, _), row)| (id, row)).collect();
    let answer = Criteria {
        library_version: library.version,
        audit_id: audit.and_then(Audit::id),
        ..Criteria::default()
    };
    if let Some(id) = &filter.criterion_id {
        let assessment = standing.get(id.as_str()).map(|row| row.json);
        return Ok(Criteria { criterion: Some(library.find(id)?.json), assessment, ..answer });
    }

    let wanted = |criterion: &Criterion| {
        filter.domain.as_ref().is_none_or(|code| code == criterion.domain())
            && surface.is_none_or(|surface| library.applies(*criterion, surface))
    };
    let brief = |criterion: Criterion<'a>| Brief {
        id: criterion.id,
        domain: criterion.domain(),
        name: criterion.name(),
        level: surface.map(|_| standing.get(criterion.id).map(|row| row.level)),
        audit_id: standing.get(criterion.id).and_then(|row| row.audit_id),
    };
    let criteria: Vec<Brief> = library.current().filter(wanted).map(brief).collect();
    let unscored = surface.map(|_| criteria.iter().filter(|one| one.level == Some(None)).count());
    let outline = Outline { surfaces, domains: library.domains, total: criteria.len(), unscored };
    Ok(Criteria { outline: Some(outline), criteria: Some(criteria), ..answer })
}
