//! A repair's part on disk: the journal's unreadable and repeated lines, and the files' form.

use foldhash::HashSet;

use super::changes::FileChanges;
use super::journal_file::{self, ended, newline_of, plain_form_restored, to_lines};
use super::layout::{MapFile, SET_ASIDE};
use super::reading::Reading;
use crate::error::Result;
use crate::model::journal_text::{self, entries};
use crate::model::{Bundle, Event, ProductMap, canonical};
use crate::store::text;

/// The changes of a repair, and a sentence for each thing that they tidy. `set_aside` is what the
/// repair took out of the bundle.
pub(super) fn changes(
    read: &mut Reading,
    loaded: &ProductMap,
    next: &Bundle,
    events: &[Event],
    set_aside: &[String],
) -> Result<(FileChanges<'static>, Vec<String>)> {
    let journal = loaded.journal();
    let repeats = journal.repeats();
    let mut tidying = Tidying {
        set_aside: set_aside.iter().map(|json| format!("{json}\n")).collect(),
        repeated_ids: repeats.iter().map(|&at| journal.stored()[at].id()).collect(),
        ..Tidying::default()
    };
    let mut changes = FileChanges::default();
    let is_embedded = loaded.graph().bundle().embeds_journal();
    let mut rewritten = Vec::new();
    if is_embedded {
        tidying.note_repeats("the bundle's journal", repeats.len());
    } else {
        // An event that is both in an archive and in the sidecar stays in the archive.
        let files = || read.existing().map(|(map_file, _)| map_file);
        let archives = files().filter(|it| matches!(it, MapFile::Archive(_)));
        for map_file in archives.chain(files().filter(|it| **it == MapFile::Journal)) {
            let text = tidying.file(read, map_file)?;
            rewritten.extend(text.map(|text| (map_file.clone(), text)));
        }
    }
    // This file goes in first, so that a line is never in neither place.
    if !tidying.set_aside.is_empty() {
        let map_file = MapFile::Archive(SET_ASIDE.to_owned());
        read.add(map_file.clone(), None)?;
        let mut bytes = read.bytes(&map_file)?.into_owned();
        if bytes.last().is_some_and(|last| *last != b'\n') {
            bytes.push(b'\n');
        }
        bytes.extend(tidying.set_aside.bytes());
        changes.replace(read, map_file, bytes);
    }
    match rewritten.iter_mut().find(|(map_file, _)| *map_file == MapFile::Journal) {
        Some((_, text)) => *text += &to_lines(events, newline_of(text.as_bytes())),
        None if is_embedded => {}
        None => drop(journal_file::append(read, journal, events, &mut changes)?),
    }
    for (map_file, text) in rewritten {
        changes.replace(read, map_file, text.into_bytes());
    }

    // Git gives a canonical bundle CRLF in a checkout with `core.autocrlf`, which is no fault.
    let mut stored = read.bytes(&MapFile::Bundle)?.into_owned();
    stored.retain(|byte| *byte != b'\r');
    if stored != canonical::to_bytes(loaded.graph().bundle()) {
        tidying.done.push("Wrote the bundle in canonical form.".to_owned());
    }
    let bundle = canonical::to_bytes(next);
    if stored != bundle {
        changes.replace(read, MapFile::Bundle, bundle);
    }
    Ok((changes, tidying.done))
}

#[derive(Default)]
struct Tidying<'a> {
    done: Vec<String>,
    /// The lines for the end of the file `SET_ASIDE`.
    set_aside: String,
    /// Only the few events with one of these ids have to be compared.
    repeated_ids: HashSet<&'a str>,
    seen: HashSet<Vec<u8>>,
}

impl Tidying<'_> {
    /// The text of one journal file with each event once, and on its own line, unless it is so already.
    fn file(&mut self, read: &Reading, map_file: &MapFile) -> Result<Option<String>> {
        let (name, bytes) = (map_file.journal_name(), read.bytes(map_file)?);
        let text = text::decode(&read.layout.path(map_file), &bytes)?;
        let (before, newline) = (self.done.len(), newline_of(text.as_bytes()));
        let mut is_plain = *text.as_bytes() == *bytes && !journal_text::is_array(&text);
        let (mut kept, mut repeats) = (String::new(), 0);
        for entry in entries(&text) {
            let line = entry.to_line();
            match &entry.content {
                Ok(event) => {
                    is_plain &= entry.fills_line && line == entry.text;
                    let may_repeat = self.repeated_ids.contains(event.id());
                    if may_repeat && !self.seen.insert(canonical::fingerprint(&event.to_value())) {
                        repeats += 1;
                        continue;
                    }
                }
                Err(_) if holds_many_events(entry.text) => {}
                Err(_) => {
                    self.set_aside += &format!("{}\n", entry.text);
                    self.done
                        .push(format!("Moved {name}, line {} to journal/{SET_ASIDE}.", entry.line));
                    continue;
                }
            }
            kept += &ended(&line, newline);
        }
        self.note_repeats(&name, repeats);
        if !is_plain {
            self.done.push(plain_form_restored(&name));
        }
        if self.done.len() == before {
            return Ok(None);
        }
        Ok(Some(kept))
    }

    fn note_repeats(&mut self, name: &str, count: usize) {
        if count > 0 {
            self.done.push(format!(
                "Removed from {name} the events that repeated others, {count} in all."
            ));
        }
    }
}

/// One slip in a journal that was saved on a single line makes all the rest of it unreadable.
/// Setting that aside would drop whole events from the history, so it is left for a person to mend.
fn holds_many_events(line: &str) -> bool {
    line.matches("\"ts\"").count() > 2
}
