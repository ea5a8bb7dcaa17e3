//! The gate: a plan is written only if the map that it leads to is valid.

use std::sync::Arc;

use foldhash::HashSet;
use serde_json::json;

use super::report::{self, Warnings};
use super::{Plan, Receipt, history};
use crate::error::{Error, Result};
use crate::model::{Bundle, Event, Graph, Journal, LineFault, ProductMap, canonical};
use crate::validate::{Finding, LineFinding, findings};

/// What a plan comes to, once its events are complete.
pub(crate) struct Outcome {
    /// The map as it will load after the write.
    pub map: ProductMap,
    /// Whether the bundle has to be written: it changed, or it holds the journal.
    pub rewrites_bundle: bool,
    pub events: Vec<Event>,
}

impl Plan {
    /// What the plan comes to, valid or not.
    pub fn outcome(&self) -> Outcome {
        let loaded = self.base.graph().bundle();
        let next = self.next.as_ref().map(sorted);
        let mut graph =
            next.map_or_else(|| self.base.graph.clone(), |next| Arc::new(Graph::new(next)));
        let events = history::complete(self, &graph);
        let journal = Arc::new(self.base.journal().extended(&events));
        if loaded.journal.is_some() {
            let journal = Some(journal.stored().to_vec());
            graph = Arc::new(Graph::new(Bundle { journal, ..graph.bundle().clone() }));
        }
        let rewrites_bundle = self.next.is_some() || loaded.journal.is_some();
        Outcome { map: ProductMap { graph, journal }, rewrites_bundle, events }
    }

    /// Refuses the plan if the map would have any error, even one that it had before.
    pub fn gate(&self, outcome: &Outcome) -> Result<Receipt> {
        require_no_conflict(self.base.journal())?;
        let found = findings(outcome.map.graph(), outcome.map.journal());
        if found.iter().any(Finding::is_error) {
            return Err(self.refusal(outcome.map.journal(), self.base.journal(), true));
        }
        Ok(Receipt { events: outcome.events.clone(), warnings: Some(self.warnings(&found)) })
    }

    /// For a store that has a gate of its own and keeps the journal itself: judges the graph alone,
    /// and refuses only the errors that this plan brings.
    pub fn preview(&self) -> Result<Receipt> {
        let (loaded, no_journal) = (self.base.graph(), &Journal::default());
        let next = self.next.clone().map(Graph::new);
        let (before, after) =
            (findings(loaded, no_journal), findings(next.as_ref().unwrap_or(loaded), no_journal));
        let before: HashSet<_> = before.iter().map(Finding::identity).collect();
        if after.iter().any(|finding| finding.is_error() && !before.contains(&finding.identity())) {
            return Err(self.refusal(no_journal, no_journal, false));
        }
        let events = history::stamp(self, &self.events, std::iter::empty());
        Ok(Receipt { events, warnings: Some(self.warnings(&after)) })
    }

    /// Paths count from the stored arrays, with new entities last: the order on disk still holds.
    fn refusal(
        &self,
        journal: &Journal,
        journal_before: &Journal,
        with_preexisting: bool,
    ) -> Error {
        let next = self.next.clone().map(Graph::new);
        let found = findings(next.as_ref().unwrap_or(self.base.graph()), journal);
        let before = findings(self.base.graph(), journal_before);
        let before: HashSet<_> = before.iter().map(Finding::identity).collect();
        let errors = found.iter().filter(|finding| finding.is_error()).filter_map(|finding| {
            let mut shown = json!(finding);
            if before.contains(&finding.identity()) {
                shown["preexisting"] = with_preexisting.then_some(true)?.into();
            } else if let Some(index) = finding.ids.iter().find_map(|id| *self.touched.get(id)?) {
                shown["index"] = index.into();
            }
            Some(shown)
        });
        let mending =
            "Run `arkaik-mcp doctor --fix`, and mend what is left together, in one apply_changes.";
        report::refusal(errors.collect(), self.warnings(&found), mending)
    }

    fn warnings(&self, found: &[Finding]) -> Warnings {
        let warnings = found.iter().filter(|finding| !finding.is_error());
        Warnings::new(warnings, |warning| {
            warning.ids.iter().any(|id| self.touched.contains_key(id))
                || (self.project_patch.is_some() && warning.path().starts_with("project"))
        })
    }
}

/// No write goes through while the journal is in the middle of a merge.
pub(crate) fn require_no_conflict(journal: &Journal) -> Result<()> {
    match journal.unreadable.iter().find(|line| line.fault == LineFault::ConflictMarker) {
        Some(marker) => {
            Err(Error::new(format!("Nothing was written. {}", LineFinding::from(marker).message)))
        }
        None => Ok(()),
    }
}

fn sorted(bundle: &Bundle) -> Bundle {
    let mut bundle = bundle.clone();
    bundle.nodes.sort_by(|a, b| canonical::compare(a.id(), b.id()));
    bundle.edges.sort_by(|a, b| canonical::compare(a.id(), b.id()));
    bundle
}
