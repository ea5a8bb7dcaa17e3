//! The one routine that changes a map's files, all of them or none:
//!
//! 1. write the intent and the next contents to a staging folder, and sync them;
//! 2. append to the journal, and sync it;
//! 3. rename each staged file into place, and sync its folder. The first rename commits.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::json;

use super::files::Reading;
use super::intent::{Append, Intent, Replacement, digest};
use super::layout::{Layout, Place, parent};
use super::{Bytes, disk, recovery};
use crate::error::{Error, Result};
use crate::store::{faults, text};

#[derive(Default)]
pub(super) struct Commit {
    /// Lines for the end of the journal.
    pub append: Option<String>,
    pub replacements: Vec<(Place, Bytes)>,
    pub witness: Option<String>,
}

#[derive(PartialEq)]
pub(super) enum Committed {
    Yes,
    /// Nothing was written, because a file is no longer as it was read.
    FilesChanged,
}

impl Commit {
    pub fn replace(&mut self, place: Place, bytes: Vec<u8>) {
        self.replacements.push((place, Arc::new(bytes)));
    }

    /// The caller holds the lock, and planned this on `read`.
    pub fn run(&self, layout: &Layout, read: &Reading) -> Result<Committed> {
        let intent = self.intent(layout, read)?;
        let mut has_committed = false;
        let result = self.steps(layout, read, &intent, &mut has_committed);
        if matches!(result, Ok(Committed::Yes)) {
            // The write stands whether or not this works, and the next call would try again.
            let _ = faults::step("clear").and_then(|()| intent.clear(layout));
            return result;
        }
        let recovered = recovery::recover(layout);
        result.map_err(|error| {
            let state = match (has_committed, recovered) {
                (true, _) => "The write went in, but may not have reached the disk. Read the map before you repeat it.",
                (false, Ok(())) => "Nothing was written. Check the free space and the permissions, then call again.",
                (false, Err(_)) => "Check the free space and the permissions. The next call clears up; read the map before you repeat the write.",
            };
            Error::new(format!("{error} {state}"))
        })
    }

    fn intent(&self, layout: &Layout, read: &Reading) -> Result<Intent> {
        let offset = read.get(&Place::Journal).map(<[u8]>::len);
        if let Some(text) = &self.append {
            text::require_size(
                &layout.path(&Place::Journal),
                (offset.unwrap_or(0) + text.len()) as u64,
            )?;
        }
        let replacements = self.replacements.iter().map(|(place, bytes)| {
            let path = layout.path(place);
            text::require_size(&path, bytes.len() as u64)?;
            Ok(Replacement {
                place: place.clone(),
                before: read.get(place).map(digest),
                after: digest(bytes),
                new_folders: path.ancestors().skip(1).take_while(|folder| !folder.exists()).count(),
            })
        });
        Ok(Intent {
            append: self.append.clone().map(|text| Append { offset, text }),
            replacements: replacements.collect::<Result<_>>()?,
            witness: self.witness.clone(),
        })
    }

    fn steps(
        &self,
        layout: &Layout,
        read: &Reading,
        intent: &Intent,
        has_committed: &mut bool,
    ) -> Result<Committed> {
        self.stage(layout, intent)?;

        // Git and editors don't take our lock, so look at each file again as late as possible.
        let is_as_read = |place: &Place| text::holds(&layout.path(place), read.get(place));
        let is_replaced =
            |place: &Place| self.replacements.iter().any(|(replaced, _)| replaced == place);
        for place in read.0.keys().filter(|place| !is_replaced(place)) {
            if !is_as_read(place)? {
                return Ok(Committed::FilesChanged);
            }
        }
        if let Some(Append { offset, text }) = &intent.append {
            let path = layout.path(&Place::Journal);
            append(&path, text.as_bytes(), offset.is_none(), || {
                *has_committed = self.replacements.is_empty()
            })
            .map_err(failed(&path))?;
        }
        faults::step("compare").map_err(failed(layout.home()))?;
        for (place, _) in &self.replacements {
            if !is_as_read(place)? {
                return Ok(Committed::FilesChanged);
            }
        }
        for (place, _) in &self.replacements {
            let target = layout.target(place);
            let renamed = faults::step(if *has_committed { "rename-next" } else { "rename" })
                .and_then(|()| std::fs::rename(layout.staged(place), &target));
            renamed.map_err(failed(&target))?;
            *has_committed = true;
            faults::step("sync-folder")
                .and_then(|()| disk::sync_folder(parent(&target)))
                .map_err(failed(&target))?;
        }
        Ok(Committed::Yes)
    }

    /// Everything is written before anything is synced, which lets the disk do it in one go.
    fn stage(&self, layout: &Layout, intent: &Intent) -> Result<()> {
        let path = Intent::path(layout);
        let mut folders: IndexSet<PathBuf> =
            path.ancestors().skip(1).take(2).map(Path::to_owned).collect();
        let file = faults::step("intent")
            .and_then(|()| disk::stage(&path, json!(intent).to_string().as_bytes(), None));
        let mut files = vec![file.map_err(failed(layout.home()))?];

        for ((place, bytes), replacement) in self.replacements.iter().zip(&intent.replacements) {
            let (staged, target) = (layout.staged(place), layout.target(place));
            let file = faults::step("stage")
                .and_then(|()| disk::require_writable(&target))
                .and_then(|()| disk::stage(&staged, bytes, Some(&target)));
            files.push(file.map_err(failed(&target))?);
            folders.extend(
                staged.ancestors().skip(1).take(2 + replacement.new_folders).map(Path::to_owned),
            );
        }
        faults::step("sync")
            .and_then(|()| files.iter().try_for_each(File::sync_all))
            .and_then(|()| folders.iter().try_for_each(|folder| disk::sync_folder(folder)))
            .map_err(failed(layout.home()))
    }
}

fn append(path: &Path, lines: &[u8], is_new: bool, on_written: impl FnOnce()) -> io::Result<()> {
    faults::step("append")?;
    let mut file = File::options().append(true).create(true).open(path)?;
    if cfg!(debug_assertions) {
        // Two halves, so that a test can tear a line.
        let (first, second) = lines.split_at(lines.len() / 2);
        file.write_all(first)
            .and_then(|()| faults::step("append-rest"))
            .and_then(|()| file.write_all(second))?;
    } else {
        file.write_all(lines)?;
    }
    on_written();
    faults::step("sync-journal")?;
    file.sync_data()?;
    if is_new { disk::sync_folder(parent(path)) } else { Ok(()) }
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::new(format!("Can't write {}: {error}.", path.display()))
}
