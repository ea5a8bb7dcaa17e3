//! Stored map definitions and their display settings. All are warnings.

use foldhash::HashSet;
use serde_json::Value;

use super::reporting::{RuleId, unknown_word};
use super::{Findings, Subject};
use crate::error::quoted;
use crate::model::json::shown;
use crate::model::project::{MAPS, is_built_in_map};
use crate::model::{EdgeType, Graph, Json, Species, Word};

/// The display settings that take one of two words.
pub(crate) const DISPLAY_CHOICES: [(&str, [&str; 2]); 3] = [
    ("flow_platforms", ["rings", "bars"]),
    ("view_platforms", ["chips", "rows"]),
    ("minimap_color", ["status", "species"]),
];

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    let mut seen = HashSet::default();
    for (index, map) in graph.project().stored(MAPS).iter().enumerate() {
        let path = format!("project.metadata.maps[{index}]");
        let name = format!("Map {}:", shown(map.field("id")));
        let it = Subject::Part(&path, &name);
        if map.text("id").is_some_and(|id| !seen.insert(id)) {
            found.warning("map-duplicate-id", it, ".id", "an earlier map has this id.");
        }
        if map.text("id").is_some_and(is_built_in_map) {
            let message = "a built-in map has this id, so this one is never shown.";
            found.warning("map-shadows-built-in", it, ".id", message);
        }
        if let Some(root) = map.text("root_node_id").filter(|root| graph.node(root).is_none()) {
            let message = format!("its root {} is no node, so it is empty.", quoted(root));
            found.warning("map-unknown-root", it, ".root_node_id", message).also_about(root);
        }
        check_words::<Species>("map-unknown-species", it, map, "species", found);
        check_words::<EdgeType>("map-unknown-edge-type", it, map, "edge_types", found);
        let path = format!("{path}.display");
        check_display(Subject::Part(&path, &name), map.field("display"), found);
    }
    for (id, display) in graph.project().metadata().object("map_display").into_iter().flatten() {
        let path = format!("project.metadata.map_display.{id}");
        check_display(Subject::Part(&path, &format!("Map {}:", quoted(id))), Some(display), found);
    }
}

fn check_words<W: Word>(rule: RuleId, it: Subject, map: &Value, key: &str, found: &mut Findings) {
    for (index, word) in map.list(key).iter().enumerate() {
        if let Some(message) = unknown_word::<W>(&format!("one of its {key}"), Some(word)) {
            found.warning(rule, it, format_args!(".{key}[{index}]"), message);
        }
    }
}

fn check_display(it: Subject, display: Option<&Value>, found: &mut Findings) {
    if display.field("images").is_some_and(|images| !images.is_boolean()) {
        found.warning("map-unknown-display", it, ".images", "images must be true or false.");
    }
    for (key, [one, other]) in DISPLAY_CHOICES {
        if display.field(key).is_some_and(|choice| choice != one && choice != other) {
            let message = format!("{key} must be {one} or {other}.");
            found.warning("map-unknown-display", it, format_args!(".{key}"), message);
        }
    }
}
