//! What a write does to a map's files.

use std::sync::Arc;

use super::digest::Digest;
use super::layout::MapFile;
use super::reading::Reading;
use super::{journal_file, tidy};
use crate::error::Result;
use crate::model::{Bundle, Event, ProductMap};
use crate::mutation::Write;

#[derive(Default)]
pub(super) struct FileChanges<'a> {
    /// Lines for the end of the journal.
    pub append: Option<String>,
    /// In the order in which they go in.
    pub replacements: Vec<(MapFile, NextContents<'a>)>,
    /// The id of one of the write's events.
    pub event_id: Option<String>,
}

pub(super) enum NextContents<'a> {
    Bytes(Vec<u8>),
    /// It is printed straight to the disk, so that its text is never in memory.
    Bundle(&'a Bundle),
}

impl FileChanges<'_> {
    /// Adds a file to replace, unless it has these contents already.
    pub fn replace(&mut self, read: &Reading, map_file: MapFile, bytes: Vec<u8>) {
        if read.digest(&map_file) != Some(&Digest::of(&bytes)) {
            self.replacements.push((map_file, NextContents::Bytes(bytes)));
        }
    }

    pub fn replaces(&self, map_file: &MapFile) -> bool {
        self.replacements.iter().any(|(replaced, _)| replaced == map_file)
    }

    pub fn is_empty(&self) -> bool {
        self.append.is_none() && self.replacements.is_empty()
    }
}

/// The changes that lead to the `next` map, which has these `events` more, and a sentence for each
/// thing that they tidy in passing.
pub(super) fn of_write<'a>(
    read: &mut Reading,
    write: &Write,
    next: &'a ProductMap,
    events: &[Event],
) -> Result<(FileChanges<'a>, Vec<String>)> {
    let (mut changes, mut tidied) = (FileChanges::default(), Vec::new());
    let (loaded, bundle) = (&write.base, next.graph().bundle());
    if let Some(repair) = &write.repair {
        (changes, tidied) = tidy::changes(read, loaded, bundle, events, &repair.set_aside)?;
    } else {
        if !bundle.embeds_journal() {
            let journal = loaded.journal();
            tidied.extend(journal_file::append(read, journal, events, &mut changes)?);
        }
        if !Arc::ptr_eq(&loaded.graph, &next.graph) {
            changes.replacements.push((MapFile::Bundle, NextContents::Bundle(bundle)));
        }
    }
    for (name, bytes) in &write.quality_files {
        changes.replace(read, MapFile::Quality(name.clone()), bytes.clone());
    }
    changes.event_id = events.first().map(|event| event.id().to_owned());
    Ok((changes, tidied))
}
