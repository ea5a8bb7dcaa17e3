//! Merges an audit's files: `scores.json` by cell, and `findings.json` by finding.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::values::Merger;
use super::{Side, Three};
use crate::error::quoted;
use crate::model::canonical::{fingerprint, same};
use crate::model::event::FINDING_OPENED;
use crate::model::words::FindingStatus;
use crate::model::{Event, Json, Word, time};

pub(super) const SCORES: &str = "scores.json";
pub(super) const FINDINGS: &str = "findings.json";
const RENUMBERED_FROM: &str = "renumbered_from";

/// The versions of one row, where each has it.
type Versions<'a> = Three<Option<&'a Value>>;

pub(super) fn scores(merger: &mut Merger, documents: Three<&Value>) -> Value {
    const LIST: &str = "assessments";
    let scored_at = |row: &Value| (row.text("ts").and_then(time::instant), fingerprint(row));
    let mut cells = IndexMap::<Vec<u8>, Versions>::new();
    for version in [1, 2, 0] {
        for row in documents[version].list(LIST) {
            let cell = row.text("criterion_id").zip(row.text("surface"));
            let key =
                cell.map_or_else(|| fingerprint(row), |cell| format!("{cell:?}").into_bytes());
            let slot = &mut cells.entry(key).or_default()[version];
            *slot = slot.iter().copied().chain([row]).max_by_key(|row| scored_at(row));
        }
    }
    let rows = cells.into_values().filter_map(|[base, ours, theirs]| {
        if same(base, ours) {
            theirs
        } else if same(base, theirs) {
            ours
        } else {
            ours.into_iter().chain(theirs).max_by_key(|row| scored_at(row))
        }
    });
    let rows = rows.cloned().collect();

    // The file's `commit` is that of its latest score, so two different ones are no disagreement.
    let mut documents = documents.map(Value::clone);
    let latest = |document: &Value| document.list(LIST).iter().map(scored_at).max();
    let commits = documents.each_ref().map(|document| document.field("commit").cloned());
    if let [base, Some(ours), Some(theirs)] = &commits
        && base.as_ref().is_none_or(|base| base != ours && base != theirs)
    {
        let commit = if latest(&documents[1]) < latest(&documents[2]) { theirs } else { ours };
        (documents[1]["commit"], documents[2]["commit"]) = (commit.clone(), commit.clone());
    }
    around(merger, documents.each_ref(), LIST, rows)
}

pub(super) fn findings(merger: &mut Merger, documents: Three<&Value>) -> Value {
    const LIST: &str = "findings";
    let merged = merged_findings(merger, documents.map(|document| document.list(LIST)));
    around(merger, documents, LIST, merged.into_iter().filter_map(|(_, row)| row).collect())
}

/// The versions of each finding, and their merge under an id of its own.
fn merged_findings<'a>(
    merger: &mut Merger,
    lists: Three<&'a [Value]>,
) -> Vec<(Versions<'a>, Option<Value>)> {
    let mut merged = Vec::new();
    for row @ [base, ours, theirs] in matched(lists) {
        let id = [ours, theirs, base].into_iter().flatten().find_map(|row| row.text("id"));
        // One finding that both sides have, but that only one of them had to renumber.
        let theirs = match (base, ours, theirs) {
            (None, Some(ours), Some(theirs)) => Some(with_number_of(ours, theirs)),
            _ => theirs.cloned(),
        };
        let owner = format!("Finding {}", quoted(id.unwrap_or_default()));
        merged.push((row, merger.value(&owner, "", [base, ours, theirs.as_ref()])));
    }
    // The journal's merge has to arrive at the same numbers, and a refuted finding has no events.
    // So the others are numbered first, as if it weren't there.
    let is_refuted = |row: &Value| row.text("status") == Some(FindingStatus::Refuted.as_str());
    let mut taken = HashSet::default();
    for refuted in [false, true] {
        let stored = lists.into_iter().flatten().filter(|row| refuted || !is_refuted(row));
        let used = stored.filter_map(|row| row.text("id")).map(str::to_owned).collect();
        let mut rows: Vec<_> =
            merged.iter_mut().filter_map(|(all, it)| Some((all[1], it.as_mut()?))).collect();
        rows.retain(|(_, row)| is_refuted(row) == refuted);
        rows.sort_by_key(|(ours, row)| ours.field("id") != row.field("id"));
        merger.notes.extend(renumber(rows.into_iter().map(|(_, row)| row), &mut taken, used));
    }
    merged
}

/// Gives each finding whose id is `taken` the next number that is not `used`, and says so.
pub(super) fn renumber<'a>(
    rows: impl IntoIterator<Item = &'a mut Value>,
    taken: &mut HashSet<String>,
    used: HashSet<String>,
) -> Vec<String> {
    let mut notes = Vec::new();
    for row in rows {
        let Some(id) = row.text("id").map(str::to_owned) else { continue };
        if !taken.insert(id.clone()) {
            let free = next_number(&id, |id| used.contains(id) || taken.contains(id));
            let [old, title, new] = [&id, row.text("title").unwrap_or_default(), &free].map(quoted);
            notes.push(format!(
                "Two findings had the id {old}. The one titled {title} is now {new}."
            ));
            row[RENUMBERED_FROM] = origin(row).into();
            row["id"] = free.as_str().into();
            taken.insert(free);
        }
    }
    notes
}

/// Gives the events of three journals the numbers that their findings get. Git shows a driver one
/// file at a time, so the findings are merged again here, as the events that opened them describe them.
pub(super) fn renumber_events(journals: Three<&mut [Event]>) {
    let findings = journals.each_ref().map(|events| {
        let mut seen = HashSet::default();
        let opened = events.iter().filter(|event| event.kind() == FINDING_OPENED);
        let first = opened.filter(|event| seen.insert(event.text("finding_id")));
        Vec::from_iter(first.map(|event| {
            json!({"id": event.text("finding_id"), RENUMBERED_FROM: event.text(RENUMBERED_FROM),
                "criterion_id": event.text("criterion_id"), "title": event.text("title"), "evidence": event.id()})
        }))
    });
    let merged =
        merged_findings(&mut Merger::favouring(Side::Ours), findings.each_ref().map(Vec::as_slice));
    for (version, events) in journals.into_iter().enumerate() {
        let mut renumbered = HashMap::default();
        for (all, merged) in &merged {
            let (own, now) = (all[version], merged.as_ref().or(all[1]).or(all[2]));
            if own.field("id") != now.field("id") {
                renumbered.extend(own.and_then(|row| row.text("id")).zip(now));
            }
        }
        for event in events {
            let Some(now) = event.text("finding_id").and_then(|id| renumbered.get(id)) else {
                continue;
            };
            *event = Event(event.with("finding_id", now["id"].clone()));
            if event.kind() == FINDING_OPENED {
                *event = Event(event.with(RENUMBERED_FROM, origin(now)));
            }
        }
    }
}

/// Lines up the versions of each finding, ours first. The id alone can't do that: after a
/// renumbering, the rest of a rebase still knows a finding by its old id, which is another's by then.
fn matched<'a>(versions: Three<&'a [Value]>) -> Vec<Versions<'a>> {
    let mut rows: Vec<Versions> = Vec::new();
    let mut by_origin = IndexMap::<&str, Vec<usize>>::new();
    // The base goes first, since both sides' edits are told from it.
    for (version, list) in versions.into_iter().enumerate() {
        for row in list {
            let candidates = by_origin.entry(origin(row)).or_default();
            let is_version_of = |at: &usize| match rows[*at] {
                known if known[version].is_some() => false,
                [Some(base), ..] => is_edit_of(base, row),
                [None, ours, _] => {
                    ours.is_some_and(|ours| agree(ours, row, &["criterion_id", "title"]))
                }
            };
            let at = candidates.iter().copied().find(is_version_of).unwrap_or_else(|| {
                candidates.push(rows.len());
                rows.push([None; 3]);
                rows.len() - 1
            });
            rows[at][version] = Some(row);
        }
    }
    let place = |list: &[Value], row: Option<&Value>| list.element_offset(row?);
    rows.sort_by_key(|row| {
        let ours = place(versions[1], row[1]);
        (ours.is_none(), ours, place(versions[2], row[2]))
    });
    rows
}

/// The id that a finding was opened under.
fn origin(row: &Value) -> &str {
    row.text(RENUMBERED_FROM).or(row.text("id")).unwrap_or_default()
}

/// Whether `row` is the finding `base` after an edit. We take it for that if the title is the same,
/// or if the evidence and the detail are.
fn is_edit_of(base: &Value, row: &Value) -> bool {
    agree(base, row, &["title"]) || agree(base, row, &["evidence", "detail"])
}

fn agree(one: &Value, other: &Value, keys: &[&str]) -> bool {
    keys.iter().all(|key| same(one.field(key), other.field(key)))
}

fn with_number_of(ours: &Value, theirs: &Value) -> Value {
    let mut theirs = theirs.clone();
    if let Some(fields) = theirs.as_object_mut() {
        for key in ["id", RENUMBERED_FROM] {
            match ours.field(key) {
                Some(value) => fields.insert(key.to_owned(), value.clone()),
                None => fields.shift_remove(key),
            };
        }
    }
    theirs
}

/// For `F-2026-06-SEC-web-01`, the first of `…-02`, `…-03` and so on that is free.
fn next_number(id: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered =
        id.rsplit_once('-').and_then(|(stem, last)| Some((stem, last.parse::<u32>().ok()?)));
    let (stem, number) = numbered.unwrap_or((id, 1));
    let mut ids = (u64::from(number) + 1..).map(|number| format!("{stem}-{number:02}"));
    ids.find(|id| !is_taken(id)).unwrap_or_default()
}

/// The merge of the documents' other keys, with `rows` under `key`.
fn around(merger: &mut Merger, documents: Three<&Value>, key: &str, rows: Vec<Value>) -> Value {
    let mut outlines = documents.map(Value::clone);
    outlines.iter_mut().filter_map(|it| it.get_mut(key)).for_each(|rows| *rows = json!([]));
    let mut merged =
        merger.value("The audit", "", outlines.each_ref().map(Some)).unwrap_or_default();
    merged[key] = rows.into();
    merged
}
