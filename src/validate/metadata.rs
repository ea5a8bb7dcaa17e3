//! The known keys of a node's metadata, apart from playlists and products.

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
use crate::model::{DecisionStatus, Json, Node, Object, Platform, Species, Status, Word};

const MAX_SCREENSHOT_BYTES: usize = 2 << 20;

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
        let mut check = Check { it, node, key, found };
        match key.as_str() {
            STAGE => check.word::<Stage>("valid-stage", "the stage", value),
            GHERKIN => check.only_on(Species::Acceptance, "gherkin-species"),
            DECISION_STATUS => check.only_on(Species::Decision, "decision-status-wrong-species"),
            VALUES => check.values(metadata.list(key)),
            REFS => check.refs(),
            PLATFORM_NOTES | PLATFORM_STATUSES => check.by_platform(value),
            PLATFORM_SCREENSHOTS => check.screenshots(value),
            _ => {}
        }
    }
}

/// The known keys that hold the wrong kind of JSON, each with a message.
pub(crate) fn shape_faults(metadata: &Object) -> impl Iterator<Item = (&str, String)> {
    metadata.iter().filter_map(|(key, value)| {
        let shape = shape_of(key)?;
        let message = match key.as_str() {
            _ if !shape.fits(value) => {
                format!("{key} is {}, and must be {}.", shown(Some(value)), shape.name())
            }
            DECISION_STATUS => unknown_word::<DecisionStatus>(key, Some(value))?,
            _ => return None,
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

/// The rules for one key of one node.
struct Check<'a> {
    it: Subject<'a>,
    node: &'a Node,
    key: &'a str,
    found: &'a mut Findings,
}

impl Check<'_> {
    fn error(&mut self, rule: &'static str, below: &str, message: String) {
        self.found.error(rule, self.it, format_args!(".metadata.{}{below}", self.key), message);
    }

    fn warning(&mut self, rule: &'static str, message: String) {
        self.found.warning(rule, self.it, format_args!(".metadata.{}", self.key), message);
    }

    fn word<W: Word>(&mut self, rule: &'static str, what: &str, value: &Value) {
        if let Some(message) = unknown_word::<W>(what, Some(value)) {
            self.error(rule, "", message);
        }
    }

    fn only_on(&mut self, species: Species, rule: &'static str) {
        if !self.node.is(species) {
            self.warning(
                rule,
                format!("{} has a meaning only on the species {species}.", self.key),
            );
        }
    }

    fn values(&mut self, values: &[Value]) {
        self.only_on(Species::Acceptance, "values-species");
        values.iter().for_each(|value| self.word::<ValueElement>("valid-value", "a value", value));
    }

    fn by_platform(&mut self, entries: &Value) {
        for (platform, value) in entries.as_object().into_iter().flatten() {
            self.word::<Platform>("valid-platform", "a platform", &platform.as_str().into());
            if self.key != PLATFORM_STATUSES {
                continue;
            }
            self.word::<Status>(
                "valid-status",
                &format!("the status on {}", quoted(platform)),
                value,
            );
            if Platform::parse(platform).is_some() && !self.node.is_on(platform) {
                let message =
                    format!("it has a status on {platform}, which is not in its platforms.");
                self.warning("platform-statuses-subset", message);
            }
        }
    }

    fn screenshots(&mut self, screenshots: &Value) {
        for (platform, asset) in screenshots.as_object().into_iter().flatten() {
            let uri = asset.as_str().filter(|uri| uri.starts_with("data:"));
            let Some((header, data)) = uri.and_then(|uri| uri.split_once(',')) else { continue };
            let bytes = if header.ends_with(";base64") {
                data.trim_end_matches('=').len() * 3 / 4
            } else {
                data.len()
            };
            if bytes > MAX_SCREENSHOT_BYTES {
                let message = format!(
                    "the {} screenshot embeds over 2 MiB. Link to a file.",
                    quoted(platform)
                );
                self.warning("screenshot-data-uri-size", message);
            }
        }
    }

    fn refs(&mut self) {
        let mut seen = HashSet::default();
        for (index, reference) in self.node.refs().iter().enumerate() {
            let at = |field: &str| format!("[{index}].{field}");
            let name = || shown(reference.field("id"));
            match reference.filled("id") {
                None => {
                    self.error("ref-id-required", &at("id"), "each ref needs an id.".to_owned())
                }
                Some(id) if !seen.insert(id) => {
                    self.error(
                        "duplicate-ref-id",
                        &at("id"),
                        format!("two refs have the id {}.", name()),
                    );
                }
                Some(_) => {}
            }
            if reference.filled("url").is_none() {
                self.error(
                    "ref-url-required",
                    &at("url"),
                    format!("the ref with the id {} needs a url.", name()),
                );
            }
            if let Some(mapped) = reference.field("status_mapped")
                && let Some(message) = unknown_word::<Status>("a ref's status_mapped", Some(mapped))
            {
                self.error("valid-status", &at("status_mapped"), message);
            }
        }
    }
}
