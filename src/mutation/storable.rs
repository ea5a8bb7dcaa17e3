//! Refuses values that we could not load again, or with which the Arkaik app would not import the
//! bundle. Only what a write brings is refused. What was stored before is at most a warning.

use foldhash::HashMap;
use itertools::Itertools;
use serde_json::Value;

use super::Draft;
use crate::error::{Result, error, quoted, refuse};
use crate::model::json::{self, MAX_DEPTH, shown};
use crate::model::metadata::{REFS, shape_of};
use crate::model::{Json, Node, Object, Species, Word, canonical};
use crate::validate::{DISPLAY_CHOICES, Finding, shape_faults};

/// The keys of a ref that are optional, and must be strings when they are present.
const REF_TEXTS: [&str; 3] = ["title", "external_status", "synced_at"];

pub(super) fn require_node(old: Option<&Node>, new: &Node) -> Result<()> {
    let Some(metadata @ Value::Object(fields)) = new.nested("metadata") else { return Ok(()) };
    require_loadable(metadata)?;
    let is_new = |key: &str| !canonical::same(old.and_then(|old| old.meta(key)), new.meta(key));
    let mut faults: Vec<_> = shape_faults(fields).filter(|(key, _)| is_new(key)).collect();
    faults.extend(ref_faults(old, new).into_iter().map(|message| (REFS, message)));
    refuse_all(faults.iter().map(|(key, it)| (format!("metadata.{key}"), format!("metadata.{it}"))))
}

/// `index` is the map's place in the `maps` argument.
pub(super) fn require_map(index: usize, map: &Value) -> Result<()> {
    let mut expected =
        vec![("layout", "direction", "a string"), ("display", "images", "true or false")];
    expected.extend(DISPLAY_CHOICES.map(|(key, _)| ("display", key, "a string")));
    refuse_all(expected.into_iter().filter_map(|(holder, key, due)| {
        let value = map.field(holder)?.field(key)?;
        let fits = if key == "images" { value.is_boolean() } else { value.is_string() };
        if fits {
            return None;
        }
        let path = format!("maps[{index}].{holder}.{key}");
        let message = format!("{path} is {}, and must be {due}.", shown(Some(value)));
        Some((path, message))
    }))
}

/// For a node's metadata or a project's list of maps, both of which lie three levels down.
pub(super) fn require_loadable(value: &Value) -> Result<()> {
    if 3 + json::depth(value) > MAX_DEPTH {
        refuse!(
            TooLarge,
            "The bundle would nest deeper than the limit of {MAX_DEPTH} levels. Flatten the metadata."
        );
    }
    if json::has_reserved_key(value) {
        refuse!(
            InvalidArguments,
            "A key that starts with `$serde_json::` can't be stored. Rename it."
        );
    }
    Ok(())
}

/// Other Arkaik tools can't load a known key that is `null`. In a free-form key, it is data.
pub(super) fn without_known_nulls(mut metadata: Object) -> Object {
    metadata.retain(|key, value| !value.is_null() || shape_of(key).is_none());
    without_null_ref_fields(metadata)
}

pub(super) fn without_null_ref_fields(mut metadata: Object) -> Object {
    if let Some(Value::Array(refs)) = metadata.get_mut(REFS) {
        refs.iter_mut().for_each(drop_null_fields);
    }
    metadata
}

pub(super) fn drop_null_fields(reference: &mut Value) {
    let is_known =
        |key: &str| REF_TEXTS.contains(&key) || matches!(key, "platform" | "status_mapped");
    if let Value::Object(fields) = reference {
        fields.retain(|key, value| !value.is_null() || !is_known(key));
    }
}

/// A missing id or url is left to the gate.
fn ref_faults(old: Option<&Node>, new: &Node) -> Vec<String> {
    let stored = old.map(Node::refs).unwrap_or_default().iter();
    let stored: HashMap<_, _> = stored.map(|one| (one.text("id"), one)).collect();
    let mut faults = Vec::new();
    for reference in new.refs() {
        let Some(id) = reference.filled("id") else { continue };
        let (before, id) = (stored.get(&Some(id)).copied(), quoted(id));
        // The `ref.added` of an update must name the ref's type.
        let is_added = old.is_some() && before.is_none() && reference.filled("url").is_some();
        if is_added && reference.text("type").is_none() {
            faults
                .push(format!("{REFS} has {id}, which needs a `type`, such as url or github-pr."));
        }
        for key in REF_TEXTS {
            let value = reference.field(key);
            if value.is_some_and(|value| !value.is_string()) && value != before.field(key) {
                faults.push(format!(
                    "{REFS} has {id}, whose `{key}` is {}, and must be a string.",
                    shown(value)
                ));
            }
        }
    }
    faults
}

/// Refuses if there is any fault. Each is a path and a message.
fn refuse_all(faults: impl Iterator<Item = (String, String)>) -> Result<()> {
    let found = faults.map(|(path, message)| Finding::error("metadata-shape", path, message));
    let found = found.take(20).collect_vec();
    if found.is_empty() {
        return Ok(());
    }
    let messages = found.iter().map(|finding| finding.message()).join(" ");
    Err(error!(InvalidArguments, "Nothing was written. {messages}").with_findings(found))
}

impl Draft {
    pub(super) fn require_species_in_use(&self, species: Species) -> Result<()> {
        if species.facts().is_newer {
            self.require_newer_map(&format!("the species {species}"))?;
        }
        Ok(())
    }

    /// A map that uses the words of newer Arkaik tools may get more. Adding the first would make the
    /// map invalid for every teammate who has an older validator.
    pub(super) fn require_newer_map(&self, word: &str) -> Result<()> {
        let is_newer = |species: &Species| species.facts().is_newer;
        let mut stored = self.base().graph().nodes().iter().filter_map(Node::species);
        if !stored.any(|species| is_newer(&species)) {
            let newer = Species::ALL.iter().filter(|it| is_newer(it)).join(" or ");
            refuse!(
                Unsupported,
                "Nothing was written: older Arkaik validators reject {word}, and this map holds no \
                 {newer} yet. Add the first one with a newer Arkaik app, once the whole team has upgraded."
            );
        }
        Ok(())
    }
}
