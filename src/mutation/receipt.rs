//! What a write tells its caller, cut to a size that leaves room to think. Both stores report
//! through this, whether the findings are ours or a service's.

use foldhash::HashSet;
use serde_json::{Value, json};

use super::Write;
use crate::error::{Error, ErrorKind};
use crate::model::{Event, Json, unknown_node};
use crate::validate::Finding;

const MOST_SHOWN: usize = 20;

/// What a store says about a write that it has taken.
#[derive(Clone, Default)]
pub struct Receipt {
    /// As stored.
    pub events: Vec<Event>,
    /// Absent if there was nothing to validate.
    pub warnings: Option<Warnings>,
    /// A sentence for each fault of the stored map that the write mended.
    pub repaired: Vec<String>,
    /// The errors that a partial repair has left.
    pub remaining: Vec<Finding>,
    /// The file that was written, where the caller could have meant another.
    pub bundle: Option<String>,
    /// What the store has to tell. It joins the handler's own `note`.
    pub note: Option<String>,
}

impl Receipt {
    /// Adds the receipt to a handler's result.
    pub fn add_to(&self, result: &mut Value) {
        let mut add = |key: &str, value: Value| result[key] = value;
        add("events", json!(self.events));
        if let Some(Warnings { shown, count }) = &self.warnings {
            add("warnings", json!(shown));
            add("warning_count", json!(count));
        }
        if !self.repaired.is_empty() {
            add("repaired", self.repaired.iter().take(MOST_SHOWN).cloned().collect());
            add("repaired_count", self.repaired.len().into());
        }
        if let Some(bundle) = &self.bundle {
            add("bundle", bundle.as_str().into());
        }
        if let Some(note) = &self.note {
            let own = result.text("note").map(|own| format!("{own} ")).unwrap_or_default();
            result["note"] = (own + note).into();
        }
    }
}

/// The first few of a map's warnings, starting with those about what a write touched.
#[derive(Clone, Default)]
pub struct Warnings {
    pub shown: Vec<Finding>,
    pub count: usize,
}

impl Warnings {
    pub fn new(
        all: impl IntoIterator<Item = Finding>,
        is_touched: impl Fn(&Finding) -> bool,
    ) -> Self {
        let (mut shown, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(is_touched);
        shown.extend(rest);
        let count = shown.len();
        shown.truncate(MOST_SHOWN);
        Self { shown, count }
    }
}

/// The gate's refusal. `mending` says what to do about the errors that were there before the call.
pub(crate) fn refusal(
    write: &Write,
    mut errors: Vec<Finding>,
    warnings: Warnings,
    mending: &str,
) -> Error {
    errors.sort_by_key(|error| error.preexisting);
    let (count, old) = (errors.len(), errors.iter().filter(|error| error.preexisting).count());
    let index = errors.iter().filter_map(|error| error.index).min();

    let mut message = "Nothing was written: the map would be invalid.".to_owned();
    if let Some(index) = index {
        message += &format!(" Look at changes[{index}], the last one to touch what is at fault.");
    }
    if old < count {
        message += " Correct what `findings` names and call again.";
    }
    if old > 0 {
        message += &format!(
            " {old} of the {count} findings were there before this call (`preexisting`). {mending}"
        );
    }
    let mut shown = sampled(errors);
    let mut error = Error::new(ErrorKind::InvalidMap, message);
    for finding in shown.iter_mut().rev().filter(|finding| !finding.preexisting) {
        if let Some(unknown) = unknown_node_behind(write, finding) {
            finding.advise(unknown.message());
            error = error.with("nearest", unknown.detail("nearest"));
        }
    }
    error = error
        .with_findings(shown)
        .with("finding_count", count)
        .with_warnings(warnings.shown)
        .with("warning_count", warnings.count);
    if let Some(index) = index {
        error = error.with("index", index);
    }
    error
}

/// If the finding is about an id that the map has no node for, the refusal that names the nearest.
fn unknown_node_behind(write: &Write, finding: &Finding) -> Option<Error> {
    let id = match finding.rule() {
        "dangling-edge" if finding.path().ends_with("source_id") => finding.ids.get(1)?,
        "dangling-edge" => finding.ids.get(2)?,
        "playlist-ref-exists" | "root-node-exists" | "journal-dangling-node-ref" => {
            finding.ids.first()?
        }
        _ => return None,
    };
    // A node that this write deletes was not misspelt.
    if write.base.graph().node(id).is_some() {
        return None;
    }
    let next = write.next.as_ref().unwrap_or(write.base.graph().bundle());
    Some(unknown_node(id, next.nodes.iter()))
}

/// The first error of each rule, and then as many others as there is room for, in their order.
fn sampled(errors: Vec<Finding>) -> Vec<Finding> {
    let mut unseen: HashSet<String> = errors.iter().map(|error| error.rule().to_owned()).collect();
    let mut room = MOST_SHOWN.saturating_sub(unseen.len());
    let mut kept = Vec::new();
    for error in errors {
        if unseen.remove(error.rule()) {
            kept.push(error);
        } else if room > 0 {
            room -= 1;
            kept.push(error);
        }
    }
    kept
}
