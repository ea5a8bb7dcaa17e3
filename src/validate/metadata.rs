//! The known keys of a node's metadata, apart from playlists and products.

use std::fmt;

use foldhash::HashSet;
use serde_json::Value;

use super::reporting::unknown_word;
use super::{Findings, Subject};
use crate::error::quoted;
use crate::model::json::shown;
use crate::model::metadata::{
    DECISION_STATUS, GHERKIN, PLATFORM_NOTES, PLATFORM_SCREENSHOTS, PLATFORM_STATUSES, REFS, STAGE,
    VALUES, shape_of,
};
use crate::model::words::{Stage, ValueElement};
use crate::model::{DecisionStatus, Json, Node, Object, Platform, Species, Status, Word, shape};

const MAX_SCREENSHOT_BYTES: usize = 2 << 20;

/// The keys that have a meaning on one species only, each with its rule.
const ONLY_ON: [(&str, Species, &str); 3] = [
    (GHERKIN, Species::Acceptance, "gherkin-species"),
    (VALUES, Species::Acceptance, "values-species"),
    (DECISION_STATUS, Species::Decision, "decision-status-wrong-species"),
];

pub(super) fn check(it: Subject, node: &Node, found: &mut Findings) {
    if node.field("metadata").is_some_and(|metadata| !metadata.is_object()) {
        found.warning("metadata-shape", it, ".metadata", "metadata must be an object.");
    }
    if node.is(Species::Acceptance) {
        check_acceptance(it, node, found);
    }
    let Some(metadata) = node.metadata() else { return };
    for (key, message) in shape_faults(metadata) {
        found.warning("metadata-shape", it, format_args!(".metadata.{key}"), message);
    }
    for (key, value) in metadata {
        let path = format_args!(".metadata.{key}");
        if let Some((_, species, rule)) = ONLY_ON.iter().find(|(only, ..)| only == key)
            && !node.is(*species)
        {
            let message = format!("{key} has a meaning only on the species {species}.");
            found.warning(rule, it, path, message);
        }
        match key.as_str() {
            STAGE => found.require_word::<Stage>("valid-stage", it, path, "the stage", value),
            VALUES => {
                for value in metadata.list(key) {
                    found.require_word::<ValueElement>("valid-value", it, path, "a value", value);
                }
            }
            REFS => check_refs(it, node, found),
            PLATFORM_NOTES | PLATFORM_STATUSES => check_by_platform(it, node, key, value, found),
            PLATFORM_SCREENSHOTS => check_screenshots(it, path, value, found),
            _ => {}
        }
    }
}

/// The known keys that hold the wrong kind of JSON, each with a message.
pub(crate) fn shape_faults(metadata: &Object) -> impl Iterator<Item = (&str, String)> {
    metadata.iter().filter_map(|(key, value)| {
        let message = match shape::check(Some(value), shape_of(key)?) {
            Err(fault) => format!("{key}{fault}."),
            Ok(()) if key == DECISION_STATUS => unknown_word::<DecisionStatus>(key, Some(value))?,
            Ok(()) => return None,
        };
        Some((key.as_str(), message))
    })
}

fn check_acceptance(it: Subject, node: &Node, found: &mut Findings) {
    if node.metadata().filled(GHERKIN).is_none() {
        let message = "an acceptance should state its Given, When and Then in metadata.gherkin.";
        found.warning("acceptance-gherkin-missing", it, ".metadata.gherkin", message);
    }
    if node.metadata().list(VALUES).is_empty() {
        let message = "an acceptance should list what it gives the user in metadata.values.";
        found.warning("acceptance-values-missing", it, ".metadata.values", message);
    }
}

fn check_by_platform(it: Subject, node: &Node, key: &str, entries: &Value, found: &mut Findings) {
    let path = format_args!(".metadata.{key}");
    for (platform, value) in entries.as_object().into_iter().flatten() {
        let word = &platform.as_str().into();
        found.require_word::<Platform>("valid-platform", it, path, "a platform", word);
        if key != PLATFORM_STATUSES {
            continue;
        }
        let what = format!("the status on {}", quoted(platform));
        found.require_word::<Status>("valid-status", it, path, &what, value);
        if Platform::parse(platform).is_some() && !node.is_on(platform) {
            let message = format!("it has a status on {platform}, which is not in its platforms.");
            found.warning("platform-statuses-subset", it, path, message);
        }
    }
}

fn check_screenshots(it: Subject, path: fmt::Arguments, screenshots: &Value, found: &mut Findings) {
    for (platform, asset) in screenshots.as_object().into_iter().flatten() {
        let uri = asset.as_str().filter(|uri| uri.starts_with("data:"));
        let Some((header, data)) = uri.and_then(|uri| uri.split_once(',')) else { continue };
        let is_base64 = header.ends_with(";base64");
        let bytes = if is_base64 { data.trim_end_matches('=').len() * 3 / 4 } else { data.len() };
        if bytes > MAX_SCREENSHOT_BYTES {
            let message =
                format!("the {} screenshot embeds over 2 MiB. Link to a file.", quoted(platform));
            found.warning("screenshot-data-uri-size", it, path, message);
        }
    }
}

fn check_refs(it: Subject, node: &Node, found: &mut Findings) {
    let mut seen = HashSet::default();
    for (index, reference) in node.refs().iter().enumerate() {
        let at = |field: &str| format!(".metadata.{REFS}[{index}].{field}");
        if reference.filled("id").is_none() {
            found.error("ref-id-required", it, at("id"), "each ref needs an id.");
        }
        if let Some(id) = reference.filled("id").filter(|id| !seen.insert(*id)) {
            let message = format!("two refs have the id {}.", quoted(id));
            found.error("duplicate-ref-id", it, at("id"), message);
        }
        if reference.filled("url").is_none() {
            let id = shown(reference.field("id"));
            let message = format!("the ref with the id {id} needs a url.");
            found.error("ref-url-required", it, at("url"), message);
        }
        if let Some(mapped) = reference.field("status_mapped") {
            let (path, what) = (at("status_mapped"), "a ref's status_mapped");
            found.require_word::<Status>("valid-status", it, path, what, mapped);
        }
    }
}
