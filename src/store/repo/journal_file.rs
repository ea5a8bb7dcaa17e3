//! The journal as lines of JSON: reading the sidecar and its archives, and appending.

use serde_json::{Value, json};

use super::commit::Commit;
use super::files::Reading;
use super::layout::{Layout, Place};
use crate::error::Result;
use crate::model::{Bundle, Event, Journal, LineFault, UnreadableLine, json};
use crate::store::text;

pub(super) fn load(layout: &Layout, read: &Reading, bundle: &Bundle) -> Result<Journal> {
    if bundle.embeds_journal() {
        let sidecar = read.get(&Place::Journal).unwrap_or_default();
        let sidecar = text::decode(&layout.path(&Place::Journal), sidecar).unwrap_or_default();
        let mut journal = Journal::new(bundle.journal.clone().unwrap_or_default(), Vec::new());
        journal.shadows_sidecar = lines(&sidecar).any(|(_, line)| parse(line).is_ok());
        return Ok(journal);
    }
    let (mut current, mut archived, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
    for (place, bytes) in read.existing() {
        let (events, is_archive) = match place {
            Place::Journal => (&mut current, false),
            Place::Archive(_) => (&mut archived, true),
            _ => continue,
        };
        for (line, content) in lines(&text::decode(&layout.path(place), bytes)?) {
            match parse(content) {
                Ok(event) => events.push(event),
                Err(fault) => unreadable.push(UnreadableLine {
                    file: place.journal_name(),
                    is_archive,
                    line,
                    fault,
                }),
            }
        }
    }
    let mut journal = Journal::new(current, archived);
    journal.unreadable = unreadable;
    Ok(journal)
}

/// The lines that aren't blank, with their numbers. Joining two files can leave a byte order mark
/// at the start of any line.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

fn parse(line: &str) -> Result<Event, LineFault> {
    match json::parse::<Event>(line) {
        Ok(event) if event.has_envelope() => Ok(event),
        Ok(_) => Err(LineFault::NotAnEvent),
        Err(_) if text::is_conflict_marker(line) => Err(LineFault::ConflictMarker),
        Err(_) => Err(match json::parse::<Value>(line) {
            Ok(_) => LineFault::NotAnEvent,
            Err(error) => LineFault::NotJson(format!("{} at column {}", error.cause, error.column)),
        }),
    }
}

/// Adds the events to the sidecar in a way that leaves all of it readable.
pub(super) fn append(
    layout: &Layout,
    read: &Reading,
    events: &[Event],
    commit: &mut Commit,
) -> Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    let (bytes, lines) = (read.get(&Place::Journal).unwrap_or_default(), to_lines(events));
    if text::is_utf16(bytes) {
        let old = text::decode(&layout.path(&Place::Journal), bytes)?;
        commit.replace(read, Place::Journal, joined(old.as_bytes(), &lines));
    } else {
        commit.append = Some(format!("{}{lines}", separator(bytes)));
    }
    Ok(())
}

pub(super) fn to_lines(events: &[Event]) -> String {
    events.iter().map(|event| format!("{}\n", json!(event))).collect()
}

/// `lines` after `before`, whose last line may be unfinished.
pub(super) fn joined(before: &[u8], lines: &str) -> Vec<u8> {
    [before, separator(before).as_bytes(), lines.as_bytes()].concat()
}

fn separator(before: &[u8]) -> &'static str {
    if before.last().is_none_or(|last| *last == b'\n') { "" } else { "\n" }
}
