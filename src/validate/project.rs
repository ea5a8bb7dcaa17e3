//! The bundle's outline and the project's own fields.

use serde_json::Value;

use super::{Findings, Subject::Bundle as Whole};
use crate::model::json::shown;
use crate::model::{Bundle, Graph, Json, time};

pub(crate) const VIEW_CARD_VARIANTS: [&str; 2] = ["compact", "large"];

pub(super) fn check_shape(bundle: &Bundle, found: &mut Findings) {
    const OUTLINE: &str =
        "A bundle is an object with a `project` object and `nodes` and `edges` arrays.";
    for &key in &bundle.misshapen {
        let path = if key == "project" { "" } else { key };
        let message = format!(
            "The bundle's `{key}` is missing or of the wrong type. {OUTLINE} Mend the file by hand, or restore it from git."
        );
        found.error("bundle-shape", Whole, path, message);
    }
}

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    let project = graph.project();
    if project.id().is_empty() {
        found.error("project-id-required", Whole, "project.id", "The project needs an id.");
    }
    if project.filled("title").is_none() {
        found.error("title-non-empty", Whole, "project.title", "The project needs a title.");
    }
    for key in ["created_at", "updated_at"] {
        let (path, stored) = (format!("project.{key}"), project.field(key));
        let stored = stored.as_deref();
        let message = format!(
            "The project's {key} is {}. Give a timestamp such as 2026-01-31T09:30:00.000Z.",
            shown(stored)
        );
        if stored.is_none_or(|value| value.is_null() || value == "") {
            found.error("timestamp-required", Whole, path, message);
        } else if project.text(key).and_then(time::instant).is_none() {
            found.warning("iso-timestamp", Whole, path, message);
        }
    }
    let metadata = project.metadata();
    let variant = metadata.field("view_card_variant");
    if variant.is_some_and(|it| VIEW_CARD_VARIANTS.iter().all(|word| it != word)) {
        let message = format!("The view card variant is {}. Use compact or large.", shown(variant));
        found.error("view-card-variant", Whole, "project.metadata.view_card_variant", message);
    }
    let root = project.field("root_node_id");
    let root = root.as_deref().filter(|root| !root.is_null() && *root != "");
    if root.is_some() && root.and_then(Value::as_str).and_then(|id| graph.node(id)).is_none() {
        let message = format!(
            "The project's root {} is no node. Choose another with update_project.",
            shown(root)
        );
        let finding = found.error("root-node-exists", Whole, "project.root_node_id", message);
        finding.also_about(project.root_node_id().unwrap_or_default());
    }
}
