//! What is audited, and how much each domain counts. People choose it; no tool writes it.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Quality, scales};
use crate::error::{Error, Result, quoted, refuse};
use crate::model::results::{GetProfile, SetProfile};
use crate::model::{CROSS_SURFACE, Json, Object, args};
use crate::mutation::Draft;

const MAX_SURFACE_ID: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub id: &'a str,
    pub platform: Option<&'a str>,
}

pub(super) struct Profile<'a> {
    pub surfaces: IndexMap<&'a str, Surface<'a>>,
    weights: Option<&'a Object>,
}

impl<'a> Profile<'a> {
    pub fn new(json: Option<&'a Value>) -> Self {
        let rows = json.iter().flat_map(|json| json.list("surfaces"));
        let surfaces = rows.filter_map(|row| {
            let id = row.text("id").filter(|id| *id != CROSS_SURFACE)?;
            Some((id, Surface { id, platform: row.filled("platform") }))
        });
        let weights = json.and_then(|json| json.object("domain_weights"));
        Self { surfaces: surfaces.collect(), weights }
    }

    pub fn surface(&self, id: &str) -> Result<Surface<'a>> {
        if id == CROSS_SURFACE {
            refuse!(
                InvalidArguments,
                "{CROSS_SURFACE} is for findings and issues only. Name one of the surfaces."
            );
        }
        let unknown = || Error::unknown("profile surface", id, self.surfaces.keys().copied());
        self.surfaces.get(id).copied().ok_or_else(unknown)
    }

    /// Refuses a surface that a finding can't be on.
    pub fn check_finding_surface(&self, id: &str) -> Result<()> {
        if id != CROSS_SURFACE {
            self.surface(id)?;
        }
        Ok(())
    }

    /// As `surface`, for the reads that work without a profile: then any plausible id will do.
    pub fn surface_if_declared(&self, id: &'a str) -> Result<Surface<'a>> {
        if self.surfaces.is_empty() {
            check_surface_id(id).map(|()| Surface { id, platform: None })
        } else {
            self.surface(id)
        }
    }

    fn weight(&self, code: &str) -> Option<f64> {
        let loosely =
            || self.weights?.iter().find(|(key, _)| key.eq_ignore_ascii_case(code))?.1.as_f64();
        self.weights.number(code).or_else(loosely)
    }

    /// A surface's score from its (domain, score) pairs.
    pub fn overall<'s>(&self, scores: impl Iterator<Item = (&'s str, f64)>) -> Option<i64> {
        let weighed = scores.map(|(code, score)| (score, scales::weight(self.weight(code))));
        scales::weighted_mean(weighed).map(|mean| mean.round() as i64)
    }
}

pub(crate) fn get_profile(quality: &Quality) -> Result<GetProfile> {
    quality.required_profile()?;
    Ok(GetProfile { profile: quality.profile.json().cloned().unwrap_or_default(), note: None })
}

/// What a person's choices don't mention stays.
pub(crate) fn set_profile(
    _: &mut Draft,
    quality: &mut Quality,
    choices: args::SetProfile,
) -> Result<SetProfile> {
    if choices.surfaces.is_none() {
        quality.required_profile()?;
    }
    let surfaces = chosen_surfaces(quality.profile.json().list("surfaces"), &choices)?;
    let mut weights = quality.profile().weights.cloned().unwrap_or_default();
    let library = quality.library();
    for (code, weight) in choices.weights.iter().flatten() {
        library.check_domain(code)?;
        if !weight.as_f64().is_some_and(|weight| weight >= 0.0) {
            let code = quoted(code);
            refuse!(InvalidArguments, "The weight of {code} must be a number of at least 0.");
        }
        weights.insert(code.clone(), weight.clone());
    }
    quality.profile.edit()["surfaces"] = surfaces.into();
    if !weights.is_empty() {
        quality.profile.edit()["domain_weights"] = weights.into();
    }
    Ok(SetProfile::default())
}

fn chosen_surfaces(stored: &[Value], choices: &args::SetProfile) -> Result<Vec<Value>> {
    let chosen = |id: &String| match stored.iter().find(|row| row.text("id") == Some(id)) {
        Some(row) => Ok(row.clone()),
        None => check_surface_id(id).map(|()| json!({"id": id, "title": id})),
    };
    let mut surfaces = match &choices.surfaces {
        Some(ids) => ids.iter().unique().map(chosen).collect::<Result<_>>()?,
        None => stored.to_vec(),
    };
    let details =
        [("title", &choices.titles), ("platform", &choices.platforms), ("path", &choices.paths)];
    let details = details
        .into_iter()
        .flat_map(|(key, texts)| texts.iter().flatten().map(move |it| (key, it)));
    for (key, (id, text)) in details {
        let mut rows = surfaces.iter_mut().filter_map(Value::as_object_mut);
        let Some(row) = rows.find(|row| row.text("id") == Some(id)) else {
            let known = surfaces.iter().filter_map(|row| row.text("id"));
            return Err(Error::unknown("profile surface", id, known));
        };
        if text == "" {
            row.shift_remove(key);
        } else {
            row.insert(key.to_owned(), text.clone());
        }
    }
    Ok(surfaces)
}

/// A surface's id goes into finding ids and issue labels.
fn check_surface_id(id: &str) -> Result<()> {
    let plain = id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let starts_well = id.starts_with(char::is_alphanumeric);
    if !plain || !starts_well || id.len() > MAX_SURFACE_ID || id == CROSS_SURFACE {
        refuse!(
            InvalidArguments,
            "{} can't be a surface's id. Use up to {MAX_SURFACE_ID} letters, digits and hyphens, as \
             in `web` or `api`; {CROSS_SURFACE} is reserved.",
            quoted(id)
        );
    }
    Ok(())
}
