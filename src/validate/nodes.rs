//! A node's own fields.

use super::reporting::{unknown_field, unknown_kind};
use super::{Findings, Subject, metadata};
use crate::error::quoted;
use crate::model::json::shown;
use crate::model::{Graph, Node, Platform, Record, Species, Status};

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    for (index, node) in graph.nodes().iter().enumerate() {
        let it = Subject::Node(index, node);
        if !node.is_object() {
            found.error("bundle-shape", it, "", "a node must be an object.");
            continue;
        }
        if graph.position(node.id()).is_some_and(|first| first != index) {
            found.error("duplicate-node-id", it, ".id", "an earlier node has this id.");
        }
        check_project_id(graph, it, node, found);
        check_fields(it, node, found);
        metadata::check(it, node, found);
    }
}

pub(super) fn check_project_id(graph: &Graph, it: Subject, entity: &Record, found: &mut Findings) {
    if entity.text("project_id").is_some_and(|own| own == graph.project().id()) {
        return;
    }
    let (own, projects) = (entity.field("project_id"), graph.project().field("id"));
    let (own, projects) = (own.as_deref(), projects.as_deref());
    if own != projects {
        let message =
            format!("project_id is {}, but the project's id is {}.", shown(own), shown(projects));
        found.error("project-id-match", it, ".project_id", message);
    }
}

fn check_fields(it: Subject, node: &Node, found: &mut Findings) {
    if let Some(species) = node.species().filter(|species| !node.id().starts_with(species.prefix()))
    {
        let message =
            format!("the id of a {species} must start with {}.", quoted(species.prefix()));
        found.error("species-prefix", it, ".id", message);
    }
    if let Some(message) = unknown_kind::<Species>("the species", node, "species") {
        found.error("valid-species", it, ".species", message);
    }
    if node.filled("title").is_none() {
        found.error("title-non-empty", it, ".title", "it needs a title that is not blank.");
    }
    if let Some(message) = unknown_field::<Status>("the status", node, "status") {
        found.error("valid-status", it, ".status", message);
    }

    let platforms = node.field("platforms");
    let platforms = platforms.as_deref().filter(|list| !list.is_null() && *list != "");
    if platforms.is_some_and(|list| !list.is_array()) {
        let message = format!("platforms is {}, and must be an array.", shown(platforms));
        found.error("valid-platform", it, ".platforms", message);
    } else if node.list("platforms").is_empty()
        && node.species().is_none_or(|species| species.facts().needs_platforms)
    {
        let message = "`platforms` must list at least one platform.";
        found.error("platforms-non-empty", it, ".platforms", message);
    }
    for platform in node.list("platforms") {
        found.require_word::<Platform>("valid-platform", it, ".platforms", "a platform", platform);
    }

    if node.is(Species::Decision) {
        let (decision, implied) = (node.decision_status(), node.decision_status().implied_status());
        if node.status() != Some(implied) {
            let message = format!(
                "its metadata.decision_status reads as {decision}, which implies the status {implied}. Change one of the two."
            );
            found.warning("decision-lifecycle-mismatch", it, ".status", message);
        }
    }
}
