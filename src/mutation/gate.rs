//! The gate: the validator's check on every write. A write is stored only if the map that it leads
//! to is valid.

use std::sync::Arc;

use super::shipping::sealed;
use super::stamp::stamp;
use super::{Receipt, Write, history, receipt};
use crate::error::{Error, Result, refuse};
use crate::model::event::RELEASE_TAGGED;
use crate::model::{Bundle, Graph, Journal, LineFault, ProductMap, canonical};
use crate::validate::status_history::StatusHistory;
use crate::validate::{Finding, Known, LineFinding, advice, findings};

impl Write {
    /// The map as it will load after the write, valid or not, and a receipt with the write's events
    /// and with what it mends.
    pub fn outcome(&self) -> (ProductMap, Receipt) {
        let mut graph = match &self.next {
            Some(next) => Arc::new(Graph::new(sorted(next))),
            None => self.base.graph.clone(),
        };
        let (mut events, corrected) = history::complete(self, &graph);
        if let Some(at) = events.iter().position(|event| event.kind() == RELEASE_TAGGED) {
            let journal = Arc::new(self.base.journal().extended(&events[..at]));
            events[at] = sealed(&events[at], &ProductMap { graph: graph.clone(), journal });
        }
        let (journal, mut repaired) = match &self.repair {
            Some(repair) => (self.base.journal().tidied().extended(&events), repair.done.clone()),
            None => (self.base.journal().extended(&events), Vec::new()),
        };
        repaired.extend(corrected);
        if graph.bundle().embeds_journal() && (self.repair.is_some() || !events.is_empty()) {
            let journal = Some(journal.stored().to_vec());
            graph = Arc::new(Graph::new(Bundle { journal, ..graph.bundle().clone() }));
        }
        let map = ProductMap { graph, journal: Arc::new(journal) };
        (map, Receipt { events, repaired, ..Receipt::default() })
    }

    /// The gate. It refuses the write if the `next` map would have any error, even one that the map
    /// had before. Only a partial repair may leave errors, and no more than it found.
    /// Otherwise it completes the receipt.
    pub fn gate(&self, next: &ProductMap, receipt: Receipt) -> Result<Receipt> {
        // A write that changes only quality files leaves the map as valid as it was.
        if self.is_empty() {
            return Ok(receipt);
        }
        let found = findings(next.graph(), next.journal());
        let (mut errors, warnings): (Vec<_>, Vec<_>) =
            found.into_iter().partition(Finding::is_error);
        let mut allowed = 0;
        if self.repair.as_ref().is_some_and(|repair| repair.is_partial) {
            let before = findings(self.base.graph(), self.base.journal());
            allowed = before.iter().filter(|finding| finding.is_error()).count();
        }
        if errors.len() > allowed {
            return Err(self.refusal(self.base.journal(), next.journal(), |_| true));
        }
        advice::add(next.graph(), &mut errors);
        let warnings = if warnings.is_empty() {
            warnings
        } else {
            // The journal is most of the validator's work, and seldom has a warning.
            let is_needed = warnings.iter().any(|it| it.path().starts_with("journal"));
            let journal = if is_needed { self.base.journal() } else { &Journal::default() };
            marked(warnings, &Known::new(findings(self.base.graph(), journal)))
        };
        Ok(Receipt { warnings: Some(warnings), remaining: errors, ..receipt })
    }

    /// For a store that has a gate of its own and keeps the journal itself: judges the graph alone,
    /// and refuses only the errors that this write brings.
    pub fn preview(&self) -> Result<Receipt> {
        let none = Journal::default();
        let (before, after) = self.before_and_after(&none, &none);
        if after.iter().any(|finding| finding.is_error() && !before.has(finding)) {
            return Err(self.refusal(&none, &none, |error| !error.preexisting));
        }
        let events = stamp(self, &self.events, &StatusHistory::default());
        Ok(Receipt { events, warnings: Some(marked(after, &before)), ..Receipt::default() })
    }

    /// The findings before the write and after it. The next bundle is not sorted here, so a path
    /// such as `nodes[3]` still means what it does in the file, and new entities come last.
    pub fn before_and_after(&self, old: &Journal, new: &Journal) -> (Known, Vec<Finding>) {
        let (loaded, next) = (self.base.graph(), self.next.clone().map(Graph::new));
        (Known::new(findings(loaded, old)), findings(next.as_ref().unwrap_or(loaded), new))
    }

    /// In a batch, the last change to touch what the finding is about.
    pub fn change_behind(&self, finding: &Finding) -> Option<usize> {
        finding.ids.iter().find_map(|id| *self.touched.get(id)?)
    }

    /// The refusal, with those of the errors that are `shown`.
    fn refusal(&self, old: &Journal, new: &Journal, shown: impl Fn(&Finding) -> bool) -> Error {
        let (before, found) = self.before_and_after(old, new);
        let (mut errors, warnings): (Vec<_>, Vec<_>) =
            found.into_iter().partition(Finding::is_error);
        for error in &mut errors {
            // What a repair leaves, on a node that it renamed for instance, is no change's fault.
            let index = self.change_behind(error);
            error.preexisting = before.has(error) || (self.repair.is_some() && index.is_none());
            error.index = if error.preexisting { None } else { index };
        }
        errors.retain(shown);
        let next = self.next.clone().map(Graph::new);
        let stored = errors.iter_mut().filter(|error| error.preexisting);
        advice::add(next.as_ref().unwrap_or(self.base.graph()), stored);
        let mending = "Call apply_changes with `repair: true`, and with the `fix` of each finding that has one as its `changes`. `arkaik-mcp doctor` explains them all.";
        receipt::refusal(self, errors, &marked(warnings, &before), mending)
    }
}

/// The warnings among these, with those that the map had `before` marked as `preexisting`.
fn marked(mut found: Vec<Finding>, before: &Known) -> Vec<Finding> {
    found.retain(|finding| !finding.is_error());
    for warning in &mut found {
        warning.preexisting = before.has(warning);
    }
    found
}

/// No write goes through while the journal is in the middle of a merge.
pub(crate) fn require_no_conflict(journal: &Journal) -> Result<()> {
    if let Some(line) = journal.unreadable.iter().find(|it| it.fault == LineFault::ConflictMarker) {
        refuse!(MalformedFile, "Nothing was written. {}", LineFinding::from(line).message);
    }
    Ok(())
}

fn sorted(bundle: &Bundle) -> Bundle {
    let mut bundle = bundle.clone();
    bundle.nodes.sort_by(|a, b| canonical::compare(a.id(), b.id()));
    bundle.edges.sort_by(|a, b| canonical::compare(a.id(), b.id()));
    bundle
}
