//! What a write tells its caller, cut to a size that leaves room to think. Both stores report
//! through this, whether the findings are ours or a service's.

use foldhash::HashSet;
use serde_json::{Value, json};

use super::Write;
use crate::error::{Error, ErrorKind};
use crate::model::{Event, results, unknown_node};
use crate::validate::Finding;

const MOST_SHOWN: usize = 20;

/// What a store says about a write that it has taken.
#[derive(Clone, Default)]
pub struct Receipt {
    /// As stored.
    pub events: Vec<Event>,
    /// All that the map has now, the old ones as `preexisting`. Absent if there was nothing to validate.
    pub warnings: Option<Vec<Finding>>,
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
        let repaired = if self.repaired.is_empty() { None } else { Some(&self.repaired[..]) };
        let shown = results::Receipt {
            event_count: None,
            events: self.events.clone(),
            warnings: self.warnings.as_deref().map(first_new),
            warning_count: self.warnings.as_ref().map(Vec::len),
            repaired: repaired.map(first_few),
            repaired_count: repaired.map(<[String]>::len),
            bundle: self.bundle.clone(),
        };
        if let (Value::Object(result), Value::Object(shown)) = (&mut *result, json!(shown)) {
            result.extend(shown);
        }
        self.note.iter().for_each(|note| add_note(result, note));
    }
}

/// Adds a sentence to a result's `note`.
pub(crate) fn add_note(result: &mut Value, sentence: &str) {
    let own = result["note"].as_str().map(|own| format!("{own} ")).unwrap_or_default();
    result["note"] = (own + sentence).into();
}

fn first_few<T: Clone>(all: &[T]) -> Vec<T> {
    all.iter().take(MOST_SHOWN).cloned().collect()
}

/// The warnings that were there before a write are only counted, or every write would repeat them.
fn first_new(warnings: &[Finding]) -> Vec<Finding> {
    warnings.iter().filter(|warning| !warning.preexisting).take(MOST_SHOWN).cloned().collect()
}

/// The gate's refusal. `mending` says what to do about the errors that were there before the call.
pub(crate) fn refusal(
    write: &Write,
    mut errors: Vec<Finding>,
    warnings: &[Finding],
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
    let mut error =
        Error::new(ErrorKind::InvalidMap, message).with("warnings", first_new(warnings));
    for finding in shown.iter_mut().rev().filter(|finding| !finding.preexisting) {
        if let Some(unknown) = unknown_node_behind(write, finding) {
            finding.advise(unknown.message());
            error = error.with("nearest", unknown.detail("nearest"));
        }
    }
    error = error
        .with_findings(shown)
        .with("finding_count", count)
        .with("warning_count", warnings.len());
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
fn sampled(mut errors: Vec<Finding>) -> Vec<Finding> {
    let mut unseen: HashSet<String> = errors.iter().map(|error| error.rule().to_owned()).collect();
    let mut room = unseen.len()..MOST_SHOWN;
    errors.retain(|error| unseen.remove(error.rule()) || room.next().is_some());
    errors
}
