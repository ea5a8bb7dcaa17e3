//! The three-way merge of bundles, behind the git merge driver. No IO.
//!
//! It works on the JSON itself, so unknown fields merge like known ones. Where the sides conflict,
//! the bundle is merged twice, once in favour of each, and the two differ only at the conflicts.

mod bundles;
mod deletions;
mod events;
mod markers;
mod order;
#[cfg(test)]
mod tests;
mod values;

use serde_json::json;

use crate::error::{Error, Result};
use crate::model::{Bundle, Graph, Journal, canonical};
use crate::validate::{self, Finding, Known};

/// Something of the base, of ours and of theirs, in that order.
type Three<T> = [T; 3];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Ours,
    Theirs,
}

impl Side {
    fn of<T>(self, [_, ours, theirs]: Three<T>) -> T {
        if self == Self::Ours { ours } else { theirs }
    }

    fn other(self) -> Self {
        if self == Self::Ours { Self::Theirs } else { Self::Ours }
    }

    fn name(self) -> &'static str {
        self.of(["", "ours", "theirs"])
    }
}

pub(crate) struct Merged {
    pub content: Vec<u8>,
    /// Whether `content` has conflict markers.
    pub is_marked: bool,
    /// What a person has to settle. These quote the files, control characters and all.
    pub problems: Vec<String>,
}

pub(crate) fn merge(base: &[u8], ours: &[u8], theirs: &[u8]) -> Merged {
    if base == ours || base == theirs || ours == theirs {
        let content = if base == ours { theirs } else { ours };
        return Merged { content: content.to_vec(), is_marked: false, problems: Vec::new() };
    }
    let side = |content, name| load(content).map_err(|e| format!("{name} is no bundle: {e}"));
    let (ours, theirs) = match (side(ours, "Ours"), side(theirs, "Theirs")) {
        (Ok(ours), Ok(theirs)) => (ours, theirs),
        (one, other) => {
            let problems = one.err().into_iter().chain(other.err()).collect();
            return Merged { content: markers::around(ours, theirs), is_marked: true, problems };
        }
    };
    let mut problems = Vec::new();
    let base = load(base).unwrap_or_else(|error| {
        // Git gives an empty base when both sides added the file.
        if !base.trim_ascii().is_empty() {
            problems.push(format!(
                "The base is no bundle, so whatever only one side deleted is back: {error}"
            ));
        }
        Graph::new(json!({}).into())
    });

    let graphs = [&base, &ours, &theirs];
    let contested = deletions::Contested::find(graphs);
    let (merged, conflicts) = bundles::merge(graphs, &contested, Side::Ours);
    let conflicts: Vec<String> = contested.conflicts().chain(conflicts).collect();
    let mut content = canonical::to_bytes(&merged);
    let is_marked = !conflicts.is_empty();
    if is_marked {
        let (other, _) = bundles::merge(graphs, &contested, Side::Theirs);
        content = markers::around(&content, &canonical::to_bytes(&other));
        problems.extend(conflicts);
    } else {
        problems.extend(new_errors(&Graph::new(merged), [&ours, &theirs]));
    }
    Merged { content, is_marked, problems }
}

fn load(content: &[u8]) -> Result<Graph> {
    let text = str::from_utf8(content).map_err(|error| {
        let line = 1 + memchr::memchr_iter(b'\n', &content[..error.valid_up_to()]).count();
        Error::new(format!("line {line} is not UTF-8"))
    })?;
    let graph = Graph::new(Bundle::parse(text).map_err(|error| Error::new(error.to_string()))?);
    validate::require_shape(&graph)?;
    Ok(graph)
}

/// Two sound changes can add up to a fault, such as a loop of flows. The journal is left out,
/// because git merges the sidecar on its own.
fn new_errors(merged: &Graph, sides: [&Graph; 2]) -> Vec<String> {
    let errors = |graph: &Graph| {
        validate::findings(graph, &Journal::default()).into_iter().filter(Finding::is_error)
    };
    let found: Vec<Finding> = errors(merged).collect();
    if found.is_empty() {
        return Vec::new();
    }
    let old = Known::new(sides.into_iter().flat_map(errors));
    let new = found.iter().filter(|error| !old.has(error));
    new.map(|error| format!("{} ({})", error.message(), error.rule())).collect()
}
