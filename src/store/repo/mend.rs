//! `doctor --fix` on disk: the map's repair, the journal's unreadable lines and the files' form,
//! as one commit.

use std::sync::Arc;

use foldhash::HashSet;
use jiff::Timestamp;
use serde_json::{Deserializer, Value};

use super::commit::Commit;
use super::files::Reading;
use super::intent::Intent;
use super::journal_file::{joined, to_lines};
use super::layout::{Layout, Place};
use super::{RepoStore, recovery};
use crate::error::{Result, refuse};
use crate::model::{Event, ProductMap, canonical};
use crate::mutation::Outcome;
use crate::mutation::repair::{self, Repair};
use crate::store::{Parts, text};

/// In the `journal` folder, under a name that no Arkaik tool takes for an archive.
const SET_ASIDE: &str = "unreadable.txt";

pub(crate) struct Mended {
    /// Each change, for a person.
    pub changes: Vec<String>,
    /// The map with the changes. Its journal still lists the lines that they set aside.
    pub map: ProductMap,
}

impl RepoStore {
    /// Clears up after an interrupted write, as every call does, and says whether there was one.
    pub fn recover(&self) -> Result<bool> {
        let (layout, _lock) = self.lock()?;
        let was_interrupted = Intent::is_pending(&layout);
        recovery::recover(&layout).map(|()| was_interrupted)
    }

    pub fn mend(&mut self, actor: &str, dry_run: bool) -> Result<Mended> {
        let written = self.write(Parts::VERDICT, |layout, read, state| {
            let Repair { outcome, mut changes } =
                repair::plan(&state.map, actor, Timestamp::now())?;
            let witness = outcome.events.first().map(|event| event.id().to_owned());
            let mut commit = Commit { witness, ..Commit::default() };
            if !state.map.graph().bundle().embeds_journal() {
                changes.extend(mend_journal(layout, read, &outcome, &mut commit)?);
            }
            let as_loaded = canonical::to_bytes(state.map.graph().bundle());
            if read.get(&Place::Bundle) != Some(&as_loaded) {
                changes.push("Write the bundle in canonical form.".to_owned());
            }
            commit.replace(read, Place::Bundle, canonical::to_bytes(outcome.map.graph().bundle()));
            let commit = if dry_run { Commit::default() } else { commit };
            Ok((commit, Mended { changes, map: outcome.map }))
        });
        written.map(|(_, mended)| mended)
    }
}

/// Leaves the sidecar and the archives as plain UTF-8 with only readable lines, and the new events.
fn mend_journal(
    layout: &Layout,
    read: &mut Reading,
    outcome: &Outcome,
    commit: &mut Commit,
) -> Result<Vec<String>> {
    let aside = Place::Archive(SET_ASIDE.to_owned());
    let unreadable = outcome.map.journal().unreadable.iter();
    let unreadable: HashSet<(&str, usize)> = unreadable.map(|it| (&*it.file, it.line)).collect();
    let (mut changes, mut rewritten, mut set_aside) = (Vec::new(), Vec::new(), String::new());

    for (place, bytes) in read.existing().filter(|(place, _)| **place != Place::Bundle) {
        let (name, text) = (place.journal_name(), text::decode(&layout.path(place), bytes)?);
        let (mut kept, mut has_marks) = (String::new(), text.as_bytes() != bytes.as_slice());
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            if unreadable.contains(&(&*name, number)) {
                set_aside.extend([line, if line.ends_with('\n') { "" } else { "\n" }]);
                changes.push(format!("Move {name}, line {number} to {}.", aside.journal_name()));
            } else {
                has_marks |= line.starts_with('\u{feff}');
                kept += line.trim_start_matches('\u{feff}');
            }
        }
        if kept.trim().is_empty() && holds_events(&text) {
            refuse!(
                "{name} holds its events in another layout, so none was set aside. Save it with one event on each line, ended by LF."
            );
        }
        if has_marks {
            changes.push(format!("Write {name} as UTF-8 without a byte order mark."));
        }
        if kept.as_bytes() != bytes.as_slice() {
            rewritten.push((place.clone(), kept.into_bytes()));
        }
    }
    // This file goes in first, so that a line is never in neither place.
    if !set_aside.is_empty() {
        let earlier = text::read(&layout.path(&aside))?;
        let bytes = joined(earlier.as_deref().unwrap_or_default(), &set_aside);
        read.0.insert(aside.clone(), earlier.map(Arc::new));
        commit.replace(read, aside, bytes);
    }
    match rewritten.iter_mut().find(|(place, _)| *place == Place::Journal) {
        Some(_) if outcome.events.is_empty() => {}
        Some((_, bytes)) => *bytes = joined(bytes, &to_lines(&outcome.events)),
        None => super::journal_file::append(layout, read, &outcome.events, commit)?,
    }
    rewritten.into_iter().for_each(|(place, bytes)| commit.replace(read, place, bytes));
    Ok(changes)
}

/// Whether the text starts with an event if lines are ignored, as an array or an indented file does.
fn holds_events(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches('[');
    let first = Deserializer::from_str(text).into_iter::<Value>().next();
    matches!(first, Some(Ok(value)) if Event::from(value.clone()).has_envelope())
}
