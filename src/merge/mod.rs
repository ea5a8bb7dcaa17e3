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

use std::borrow::Cow;

use serde_json::{Value, json};

pub(crate) use self::kept_both::mend;
pub(crate) use self::markers::DEFAULT_SIZE as DEFAULT_MARKER_SIZE;
use self::values::Merger;
use crate::error::{Error, ErrorKind, Result, refuse};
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

    fn name(self) -> &'static str {
        self.of(["", "ours", "theirs"])
    }
}

#[derive(Default)]
pub(crate) struct Merged {
    pub content: Vec<u8>,
    /// Whether `content` has conflict markers.
    pub is_marked: bool,
    /// What a person has to settle. These quote the files, control characters and all.
    pub problems: Vec<String>,
    /// What the merge settled by itself, but a person should hear of.
    pub notes: Vec<String>,
}

/// Merges the file of a map that has this name. Any name that isn't another file's is a bundle's.
pub(crate) fn merge(file_name: &str, versions: Three<&[u8]>, marker_size: usize) -> Merged {
    // A version that can't be decoded goes on as it is, to be kept between markers.
    let texts = versions.map(decoded);
    let versions @ [base, ours, theirs] =
        [0, 1, 2].map(|at| texts[at].as_deref().map_or(versions[at], str::as_bytes));
    if base == ours || base == theirs || ours == theirs {
        let content = if base == ours { theirs } else { ours };
        return Merged { content: content.to_vec(), ..Merged::default() };
    }
    let merging = Merging { versions, marker_size };
    match file_name {
        "scores.json" => merging.audit("assessments", audits::scores),
        audits::FINDINGS => merging.audit("findings", audits::findings),
        _ if file_name.ends_with(".jsonl") => journals::file(file_name, versions),
        _ => merging.bundle(),
    }
}

struct Merging<'a> {
    versions: Three<&'a [u8]>,
    marker_size: usize,
}

impl Merging<'_> {
    fn bundle(&self) -> Merged {
        let load = |text: &str| {
            let graph = Graph::new(
                Bundle::parse(text)
                    .map_err(|error| Error::new(ErrorKind::MalformedFile, error.to_string()))?,
            );
            validate::require_shape(&graph).map(|()| graph)
        };
        let (graphs, mut problems) = match self.load("bundle", load, Graph::new(json!({}).into())) {
            Ok(loaded) => loaded,
            Err(unmerged) => return unmerged,
        };
        let (bundle, mut merged) =
            self.twice(|merger| bundles::merge(merger, graphs.each_ref()), canonical::to_bytes);
        problems.append(&mut merged.problems);
        if !merged.is_marked {
            problems.extend(new_errors(&Graph::new(bundle), [&graphs[1], &graphs[2]]));
        }
        Merged { problems, ..merged }
    }

    /// `list` is the key under which the file has its rows.
    fn audit(&self, list: &str, merge: fn(&mut Merger, Three<&Value>) -> Value) -> Merged {
        let load = |text: &str| {
            let document = json::parse_stored(text)
                .map_err(|error| Error::new(ErrorKind::MalformedFile, error.to_string()))?;
            if !document.field(list).is_some_and(Value::is_array) {
                refuse!(MalformedFile, "it has no list `{list}`");
            }
            Ok(document)
        };
        let (documents, mut problems) = match self.load("audit file", load, json!({})) {
            Ok(loaded) => loaded,
            Err(unmerged) => return unmerged,
        };
        let (_, mut merged) = self.twice(
            |merger| merge(merger, documents.each_ref()),
            |document| format!("{document:#}\n").into_bytes(),
        );
        problems.append(&mut merged.problems);
        Merged { problems, ..merged }
    }

    /// The three versions, and what is wrong with the base. If a side can't be read, the error has
    /// both sides' lines between markers.
    fn load<T>(
        &self,
        what: &str,
        parse: impl Fn(&str) -> Result<T>,
        empty: T,
    ) -> Result<(Three<T>, Vec<String>), Merged> {
        let [base, ours, theirs] = self.versions.map(|bytes| parse(utf8(bytes)?));
        let (ours, theirs) = match (ours, theirs) {
            (Ok(ours), Ok(theirs)) => (ours, theirs),
            (ours, theirs) => {
                let faults = [("Ours", ours.err()), ("Theirs", theirs.err())].into_iter();
                let problems = faults
                    .filter_map(|(side, fault)| Some(format!("{side} is no {what}: {}", fault?)));
                let content =
                    markers::around_lines(self.versions[1], self.versions[2], self.marker_size);
                return Err(Merged {
                    content,
                    is_marked: true,
                    problems: problems.collect(),
                    notes: Vec::new(),
                });
            }
        };
        let mut problems = Vec::new();
        // Git gives an empty base when both sides added the file.
        if let Err(fault) = &base
            && !self.versions[0].trim_ascii().is_empty()
        {
            problems.push(format!(
                "The base is no {what}, so whatever only one side deleted is back: {fault}"
            ));
        }
        Ok(([base.unwrap_or(empty), ours, theirs], problems))
    }

    /// Merges in favour of our side and, if that met a conflict, of theirs as well.
    fn twice<T>(
        &self,
        merge: impl Fn(&mut Merger) -> T,
        print: impl Fn(&T) -> Vec<u8>,
    ) -> (T, Merged) {
        let mut merger = Merger::favouring(Side::Ours);
        let ours = merge(&mut merger);
        let (mut content, is_marked) = (print(&ours), !merger.conflicts.is_empty());
        if is_marked {
            let theirs = print(&merge(&mut Merger::favouring(Side::Theirs)));
            content = markers::around_entities(&content, &theirs, self.marker_size);
        }
        (ours, Merged { content, is_marked, problems: merger.conflicts, notes: merger.notes })
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
fn decoded(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed { None } else { Some(text) }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        let line = 1 + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count();
        Error::new(ErrorKind::MalformedFile, format!("line {line} is not UTF-8"))
    })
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
