//! The validator, one file per family of rules. No IO. Any JSON gets findings, never a panic.
//!
//! Rule ids, paths and severities are shared with other Arkaik tools.

pub(crate) mod advice;
mod code_links;
mod edges;
mod fixes;
pub(crate) mod journal;
mod maps;
mod metadata;
mod nodes;
mod playlists;
mod products;
mod project;
mod quality;
mod reporting;
pub(crate) mod status_history;
mod verdict;

pub(crate) use maps::DISPLAY_CHOICES;
pub(crate) use metadata::shape_faults;
pub(crate) use project::VIEW_CARD_VARIANTS;
pub(crate) use reporting::Known;
use reporting::{Findings, Subject};
pub(crate) use verdict::LineFinding;
pub use verdict::Verdict;

use crate::error::{Error, ErrorKind, Result};
pub(crate) use crate::finding::Finding;
use crate::model::{Graph, Journal, ProductMap};

pub(crate) fn validate(map: &ProductMap) -> Verdict {
    let mut found = findings(map.graph(), map.journal());
    advice::add(map.graph(), &mut found);
    found.extend(code_links::unusable_rules(map.graph()));
    Verdict::new(found, map.journal())
}

/// Errors and warnings together, in the order of the rules.
pub(crate) fn findings(graph: &Graph, journal: &Journal) -> Vec<Finding> {
    let mut found = Findings::default();
    project::check_shape(graph.bundle(), &mut found);
    if found.0.is_empty() {
        project::check(graph, &mut found);
        nodes::check(graph, &mut found);
        edges::check(graph, &mut found);
        playlists::check(graph, &mut found);
        maps::check(graph, &mut found);
        products::check(graph, &mut found);
        code_links::check(graph, &mut found);
        journal::check(graph, journal, &mut found);
        quality::check(graph, journal, &mut found);
    }
    found.0
}

/// Refuses JSON that is not even shaped like a bundle, where an empty answer would mislead.
pub(crate) fn require_shape(graph: &Graph) -> Result<()> {
    let mut found = Findings::default();
    project::check_shape(graph.bundle(), &mut found);
    let Some(first) = found.0.first() else { return Ok(()) };
    Err(Error::new(ErrorKind::InvalidMap, first.message()).with_findings(found.0))
}
