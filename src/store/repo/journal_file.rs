//! The journal's files: reading the sidecar and its archives, and appending.

use serde_json::json;

use super::changes::FileChanges;
use super::layout::{JOURNAL, MapFile};
use super::reading::Reading;
use crate::error::Result;
use crate::model::journal_text::{entries, is_array, plain_events};
use crate::model::json::SyntaxError;
use crate::model::{Event, Journal, LineFault, SidecarForm, UnreadableLine};
use crate::store::text;

/// The journal of a bundle that embeds these events.
pub(super) fn embedded(read: &Reading, events: &[Event]) -> Result<Journal> {
    let sidecar = read.bytes(&MapFile::Journal)?;
    let sidecar = text::decode(&read.layout.path(&MapFile::Journal), &sidecar).unwrap_or_default();
    let mut journal = Journal::new(events.to_vec(), Vec::new());
    journal.shadows_sidecar = entries(&sidecar).any(|entry| entry.content.is_ok());
    Ok(journal)
}

/// The journal of any other bundle: the sidecar and its archives.
pub(super) fn load(read: &Reading) -> Result<Journal> {
    let (mut current, mut archived, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
    let mut form = SidecarForm::default();
    for (map_file, _) in read.existing() {
        let events = match map_file {
            MapFile::Journal => &mut current,
            MapFile::Archive(_) => &mut archived,
            _ => continue,
        };
        let is_archive = *map_file != MapFile::Journal;
        let (path, bytes) = (read.layout.path(map_file), read.bytes(map_file)?);
        let text = text::decode(&path, &bytes)?;
        if !is_archive {
            form = SidecarForm {
                is_reformatted: text::is_utf16(&bytes) || is_array(&text),
                is_crlf: newline_of(text.as_bytes()) == "\r\n",
                lacks_last_newline: bytes.last().is_some_and(|last| *last != b'\n'),
            };
        }
        if let Some(plain) = plain_events(&text) {
            events.extend(plain);
            continue;
        }
        for entry in entries(&text) {
            form.is_reformatted |= !is_archive && !entry.fills_line && entry.content.is_ok();
            match entry.content {
                Ok(event) => events.push(event),
                Err(LineFault::RepeatedKey(cause)) => {
                    let error =
                        SyntaxError { line: entry.line, column: 1, cause, is_repeated_key: true };
                    return Err(text::malformed(&path, &error));
                }
                Err(fault) => {
                    let file = map_file.journal_name();
                    unreadable.push(UnreadableLine { file, is_archive, line: entry.line, fault });
                }
            }
        }
    }
    let mut journal = Journal::new(current, archived);
    (journal.unreadable, journal.form) = (unreadable, form);
    Ok(journal)
}

/// Adds the events to the sidecar. If that is in a form which other Arkaik tools can't read, it is
/// written anew, and the sentence that says so is returned.
pub(super) fn append(
    read: &Reading,
    loaded: &Journal,
    events: &[Event],
    changes: &mut FileChanges,
) -> Result<Option<String>> {
    if events.is_empty() {
        return Ok(None);
    }
    let newline = if loaded.form.is_crlf { "\r\n" } else { "\n" };
    if !loaded.form.is_reformatted {
        let lead = if loaded.form.lacks_last_newline { newline } else { "" };
        changes.append = Some(format!("{lead}{}", to_lines(events, newline)));
        return Ok(None);
    }
    let bytes = read.bytes(&MapFile::Journal)?;
    let old = text::decode(&read.layout.path(&MapFile::Journal), &bytes)?;
    let kept: String = entries(&old).map(|entry| ended(&entry.to_line(), newline)).collect();
    changes.replace(read, MapFile::Journal, (kept + &to_lines(events, newline)).into_bytes());
    Ok(Some(plain_form_restored(JOURNAL)))
}

pub(super) fn plain_form_restored(name: &str) -> String {
    format!("Wrote {name} as plain UTF-8, with one event on each line.")
}

pub(super) fn to_lines(events: &[Event], newline: &str) -> String {
    events.iter().map(|event| format!("{}{newline}", json!(event))).collect()
}

/// The line ending that a file uses, which is CRLF in a checkout with `core.autocrlf`.
pub(super) fn newline_of(bytes: &[u8]) -> &'static str {
    match memchr::memrchr(b'\n', bytes) {
        Some(at) if bytes[..at].ends_with(b"\r") => "\r\n",
        _ => "\n",
    }
}

/// A line with its ending. One that still has the `\r` of its own keeps that.
pub(super) fn ended(line: &str, newline: &str) -> String {
    format!("{line}{}", if line.ends_with('\r') { "\n" } else { newline })
}
