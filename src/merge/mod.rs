//! The three-way merge of a map's files, behind the git merge driver. No IO.
//!
//! It works on the JSON itself, so unknown fields merge like known ones. Where the sides conflict,
//! a file is merged twice, once in favour of each, and the two differ only at the conflicts.

mod audits;
mod bundles;
mod contested;
mod gaps;
mod journals;
mod kept_both;
mod markers;
mod renames;
#[cfg(test)]
mod tests;
mod values;

use std::fmt;

use serde_json::{Value, json};

pub use self::kept_both::mend;
pub use self::markers::DEFAULT_SIZE as DEFAULT_MARKER_SIZE;
use self::values::Merger;
use crate::model::{Bundle, Graph, Journal, Json, canonical, json};
use crate::validate::{self, Finding, Known};

/// Three versions of one thing: the base's, ours and theirs, in that order.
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
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Self::Ours { "ours" } else { "theirs" })
    }
}

#[derive(Default)]
pub struct Merged {
    pub content: Vec<u8>,
    /// Whether `content` has conflict markers.
    pub is_marked: bool,
    /// What a person has to settle. These quote the files, control characters and all.
    pub problems: Vec<String>,
    /// What the merge settled by itself, but a person should hear of.
    pub notes: Vec<String>,
}

/// Merges the file of a map that has this name. Any name that isn't another file's is a bundle's.
pub fn merge(file_name: &str, versions: Three<&[u8]>, marker_size: usize) -> Merged {
    // A version that can't be decoded goes on as it is, to be kept between markers.
    let texts = versions.map(json::decode);
    let versions @ [base, ours, theirs] =
        [0, 1, 2].map(|at| texts[at].as_deref().map_or(versions[at], str::as_bytes));
    if base == ours || base == theirs || ours == theirs {
        let content = if base == ours { theirs } else { ours };
        return Merged { content: content.to_vec(), ..Merged::default() };
    }
    let merged = match file_name {
        audits::SCORES => audit("assessments", audits::scores, versions, marker_size),
        audits::FINDINGS => audit("findings", audits::findings, versions, marker_size),
        _ if file_name.ends_with(".jsonl") => Ok(journals::file(file_name, versions)),
        _ => bundle(versions, marker_size),
    };
    merged.unwrap_or_else(|problems| {
        let content = markers::around_lines(ours, theirs, marker_size);
        Merged { content, is_marked: true, problems, notes: Vec::new() }
    })
}

/// Fails with a sentence for each side that can't be read.
type Loaded<T> = Result<T, Vec<String>>;

fn bundle(versions: Three<&[u8]>, marker_size: usize) -> Loaded<Merged> {
    let parse = |text: &str| {
        let graph = Graph::new(Bundle::parse(text).map_err(|error| error.to_string())?);
        validate::require_shape(&graph).map_err(|error| error.to_string())?;
        Ok(graph)
    };
    let (graphs, mut merged) = load("bundle", versions, parse, Graph::new(json!({}).into()))?;
    let merge = |merger: &mut Merger| bundles::merge(merger, graphs.each_ref());
    let bundle = merged.fill(merge, canonical::to_bytes, marker_size);
    if !merged.is_marked {
        merged.problems.extend(new_errors(&Graph::new(bundle), [&graphs[1], &graphs[2]]));
    }
    Ok(merged)
}

/// `list` is the key under which the file has its rows.
fn audit(
    list: &str,
    merge: fn(&mut Merger, Three<&Value>) -> Value,
    versions: Three<&[u8]>,
    marker_size: usize,
) -> Loaded<Merged> {
    let parse = |text: &str| match json::parse_stored(text) {
        Ok(document) if document.field(list).is_some_and(Value::is_array) => Ok(document),
        Ok(_) => Err(format!("it has no list `{list}`")),
        Err(error) => Err(error.to_string()),
    };
    let (documents, mut merged) = load("audit file", versions, parse, json!({}))?;
    let print = |document: &Value| format!("{document:#}\n").into_bytes();
    merged.fill(|merger| merge(merger, documents.each_ref()), print, marker_size);
    Ok(merged)
}

/// The three versions, and a result that so far only says what is wrong with the base.
fn load<T>(
    what: &str,
    versions: Three<&[u8]>,
    parse: impl Fn(&str) -> Result<T, String>,
    empty: T,
) -> Loaded<(Three<T>, Merged)> {
    let [base, ours, theirs] = versions.map(|bytes| {
        parse(&json::decode(bytes).map_err(|line| format!("line {line} is not UTF-8"))?)
    });
    let faults = [("Ours", ours.as_ref().err()), ("Theirs", theirs.as_ref().err())];
    let faults =
        faults.iter().filter_map(|&(side, it)| Some(format!("{side} is no {what}: {}", it?)));
    let faults = faults.collect();
    let (Ok(ours), Ok(theirs)) = (ours, theirs) else { return Err(faults) };
    let mut merged = Merged::default();
    // Git gives an empty base when both sides added the file.
    if let Err(fault) = &base
        && !versions[0].trim_ascii().is_empty()
    {
        let outcome = "so whatever only one side deleted is back";
        merged.problems.push(format!("The base is no {what}, {outcome}: {fault}"));
    }
    Ok(([base.unwrap_or(empty), ours, theirs], merged))
}

impl Merged {
    /// Merges in favour of our side and, if that met a conflict, of theirs as well. It gives ours.
    fn fill<T>(
        &mut self,
        merge: impl Fn(&mut Merger) -> T,
        print: impl Fn(&T) -> Vec<u8>,
        marker_size: usize,
    ) -> T {
        let mut merger = Merger::favouring(Side::Ours);
        let ours = merge(&mut merger);
        (self.content, self.is_marked) = (print(&ours), !merger.conflicts.is_empty());
        if self.is_marked {
            let theirs = print(&merge(&mut Merger::favouring(Side::Theirs)));
            self.content = markers::around_entities(&self.content, &theirs, marker_size);
        }
        self.problems.extend(merger.conflicts);
        self.notes = merger.notes;
        ours
    }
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
