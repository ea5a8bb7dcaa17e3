//! The one routine that changes a map's files, all of them or none:
//!
//! 1. `staging` writes the intent and the next contents to a staging folder, and syncs them;
//! 2. append to the journal, and sync it;
//! 3. rename the staged files into place, and sync their folders. The first rename commits.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use indexmap::IndexSet;

use super::digest::Digest;
use super::intent::{Append, Intent};
use super::layout::{MapFile, MapLayout};
use super::reading::Reading;
use super::recovery;
use crate::error::{Error, Result, error, refuse};
use crate::file::{self, parent};
use crate::store::faults;

const ADVICE: &str = "Check the free space and the permissions";

/// A write that is staged, and waits to be run or discarded.
#[derive(Default)]
pub(super) struct Commit {
    pub intent: Intent,
    /// The files that the intent replaces, with their next digests.
    pub replaced: Vec<(MapFile, Digest)>,
}

#[derive(PartialEq)]
pub(super) enum Outcome {
    Committed,
    /// Nothing was written, because a file is no longer as it was read.
    FilesChanged,
}

impl Commit {
    /// Removes what was staged. If that fails, the next call tries again.
    pub fn discard(&self, layout: &MapLayout) {
        let _ = self.intent.clear(layout);
    }

    /// Changes the files, and notes in `read` what they then hold. The caller holds the lock.
    pub fn run(&self, read: &mut Reading) -> Result<Outcome> {
        let (layout, mut has_committed) = (read.layout, false);
        match self.steps(read, &mut has_committed) {
            Ok(Outcome::Committed) => {
                // The write stands whether or not this works, and the next call would try again.
                let _ = faults::step("clear").and_then(|()| self.intent.clear(layout));
            }
            Ok(Outcome::FilesChanged) => {
                return recovery::undo(layout, &self.intent).map(|()| Outcome::FilesChanged);
            }
            Err(error) if !has_committed => match recovery::undo(layout, &self.intent) {
                Ok(()) => return Err(nothing_written(&error)),
                Err(_) => refuse!(
                    Io,
                    "{error} {ADVICE}. The next call clears up; read the map before you repeat the write."
                ),
            },
            Err(_) if recovery::recover(layout).is_ok() && self.is_in(layout) => {}
            Err(error) => refuse!(
                Io,
                "{error} {ADVICE}. The write had begun to go in, and the next call finishes it; read the map before you repeat it."
            ),
        }
        for (map_file, digest) in &self.replaced {
            read.set(map_file.clone(), Some(digest.clone()));
        }
        Ok(Outcome::Committed)
    }

    fn is_in(&self, layout: &MapLayout) -> bool {
        self.replaced.iter().all(|(map_file, after)| {
            Digest::of_file(&layout.path(map_file)).is_ok_and(|found| found.as_ref() == Some(after))
        })
    }

    fn steps(&self, read: &mut Reading, has_committed: &mut bool) -> Result<Outcome> {
        let layout = read.layout;
        // Git and editors don't take our lock, so every file is looked at again just before the
        // step that commits, and the journal also before it is touched.
        if let Some(Append { offset, text }) = &self.intent.append {
            let is_unchanged = if self.replaced.is_empty() {
                read.are_current(read.map_files())?
            } else {
                read.are_current([&MapFile::Journal])?
            };
            if !is_unchanged {
                return Ok(Outcome::FilesChanged);
            }
            let path = layout.path(&MapFile::Journal);
            append(&path, text.as_bytes()).map_err(failed(&path))?;
            if offset.is_none() {
                file::sync_folder(parent(&path)).map_err(failed(&path))?;
            }
            let before = read.digest(&MapFile::Journal).cloned().unwrap_or_default();
            read.set(MapFile::Journal, Some(before.with(text.as_bytes())));
        }
        if self.replaced.is_empty() {
            return Ok(Outcome::Committed);
        }
        faults::step("compare").map_err(failed(layout.home()))?;
        // The files to be replaced come last, where a missed edit would be a lost one.
        let replaced: IndexSet<&MapFile> =
            self.replaced.iter().map(|(map_file, _)| map_file).collect();
        let others = read.map_files().filter(|map_file| !replaced.contains(map_file));
        if !read.are_current(others.chain(replaced.iter().copied()))? {
            return Ok(Outcome::FilesChanged);
        }
        // No sync comes between the renames, for it would give an editor time to get in.
        let mut folders = IndexSet::new();
        for map_file in replaced {
            let target = layout.target(map_file);
            let renamed = faults::step(if *has_committed { "rename-next" } else { "rename" })
                .and_then(|()| file::rename(&layout.staged(map_file), &target));
            renamed.map_err(failed(&target))?;
            *has_committed = true;
            folders.insert(parent(&target).to_owned());
        }
        for folder in &folders {
            let synced = faults::step("sync-folder").and_then(|()| file::sync_folder(folder));
            synced.map_err(failed(folder))?;
        }
        Ok(Outcome::Committed)
    }
}

fn append(path: &Path, mut lines: &[u8]) -> io::Result<()> {
    faults::step("append")?;
    let mut file = File::options().append(true).create(true).open(path)?;
    if cfg!(feature = "test-faults") {
        // A test can stop the write in the middle of a line.
        file.write_all(lines.split_off(..lines.len() / 2).unwrap_or_default())?;
        faults::step("append-rest")?;
    }
    file.write_all(lines)?;
    faults::step("sync-journal")?;
    file.sync_data()
}

pub(super) fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| error!(Io, "Can't write {}: {error}.", path.display())
}

pub(super) fn nothing_written(cause: &Error) -> Error {
    error!(Io, "{cause} Nothing was written. {ADVICE}, then call again.")
}
