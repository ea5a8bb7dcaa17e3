//! A map kept as files in a repository, with a database's promises. `docs/reliability.md` has the
//! protocol.

mod changes;
mod commit;
mod digest;
mod intent;
mod journal_file;
mod layout;
mod parsed;
mod reading;
mod recovery;
mod revision;
mod staging;
mod staging_folder;
mod tidy;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{panic, thread};

use foldhash::HashMap;

use self::commit::Outcome;
use self::intent::Intent;
pub(crate) use self::layout::MapPaths;
use self::layout::{MapFile, MapLayout};
use self::parsed::Parsed;
use self::reading::Reading;
use super::{Codebase, Edit, Parts, State, Store, faults};
use crate::checkout::attributes::MapFiles;
use crate::checkout::{Checkout, driver};
use crate::error::{ErrorKind, Result, refuse};
use crate::file::{self, parent};
use crate::mutation::{Receipt, require_no_conflict};

/// How often a write starts over because git or an editor changed a file under it.
const ATTEMPTS: usize = 5;

/// How long a call waits for the lock. Hosts give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct RepoStore {
    paths: MapPaths,
    parsed: Parsed,
    /// Only the first write says that the merge driver is missing.
    has_written: bool,
}

impl RepoStore {
    pub fn new(bundle: &Path, quality_root: Option<PathBuf>) -> Self {
        let paths = MapPaths::new(bundle, quality_root.as_deref());
        Self { paths, parsed: Parsed::default(), has_written: false }
    }

    pub fn bundle_path(&self) -> &Path {
        &self.paths.bundle
    }

    /// Where a new map's journal goes.
    pub fn journal_path(&self) -> PathBuf {
        self.paths.bundle.with_file_name(layout::JOURNAL)
    }

    /// Where the quality files are, or would be.
    pub fn quality_folder(&self) -> PathBuf {
        self.paths.quality.clone()
    }

    /// Refuses, as any call would, if there is no bundle.
    pub fn require_bundle(&self) -> Result<()> {
        self.paths.real_bundle().map(drop)
    }

    fn layout(&self) -> Result<MapLayout> {
        Ok(self.paths.layout(self.paths.real_bundle()?))
    }

    /// Readers take the lock too, for as long as they copy bytes, because shared locks would let a
    /// stream of readers keep a writer out for ever.
    fn lock(&self) -> Result<(MapLayout, File)> {
        let real_bundle = self.paths.real_bundle()?;
        let lock = file::lock(&lock_path(parent(&real_bundle)), faults::patience(PATIENCE))?;
        Ok((self.paths.layout(real_bundle), lock))
    }

    /// Clears up after an interrupted write, as every call does, and says whether there was one.
    pub fn recover(&self) -> Result<bool> {
        let (layout, _lock) = self.lock()?;
        let was_interrupted = Intent::is_pending(&layout);
        recovery::recover(&layout).map(|()| was_interrupted)
    }

    /// The files that git has to merge, with symlinks resolved.
    pub fn merged_files(&self) -> Result<MapFiles> {
        let layout = self.layout()?;
        let journal = layout.path(&MapFile::Journal);
        Ok(MapFiles {
            bundle: layout.target(&MapFile::Bundle),
            journal: file::resolve(&journal)?,
            archives: file::resolve(&journal.with_file_name(layout::ARCHIVES))?,
            audits: file::resolve(&self.quality_folder().join("audits"))?,
        })
    }

    /// Clears up after an interrupted write, and reads the files. The caller holds the lock.
    fn read<'a>(&self, layout: &'a MapLayout, parts: Parts) -> Result<Reading<'a>> {
        // Even where nothing can be written, as in a read-only checkout, no reader sees half a write.
        let assumed = match recovery::recover(layout) {
            Ok(()) => HashMap::default(),
            Err(_) => recovery::preview(layout)?,
        };
        let mut read = Reading::new(layout, assumed);
        let mut add = |map_files: Vec<MapFile>| {
            map_files.into_iter().try_for_each(|it| read.add(it.clone(), self.parsed.digest(&it)))
        };
        add(vec![MapFile::Bundle])?;
        if parts.journal {
            add(layout.journal_files()?)?;
        }
        if parts.has_quality() {
            read.quality_error = layout.quality_files().and_then(add).err();
        }
        Ok(read)
    }

    /// Tells the caller what it can't know about the checkout that a write went to.
    fn add_checkout_notes(&mut self, layout: &MapLayout, receipt: &mut Receipt) {
        let Some(checkout) = Checkout::around(layout.home()) else { return };
        if checkout.has_several_worktrees() {
            receipt.bundle = Some(self.paths.bundle.display().to_string());
        }
        if !std::mem::replace(&mut self.has_written, true) && driver::is_lacking(&checkout) {
            receipt.note = Some(
                "This clone lacks the current merge driver, so git would merge the map as text. Run `arkaik-mcp doctor --fix` once.".to_owned(),
            );
        }
    }
}

/// Unix locks the bundle's folder. Unlike the bundle it survives a rename, and unlike a lock file it
/// leaves nothing behind and works in a read-only checkout. Windows can't lock a folder, so there a
/// file stands for it, where every user of the repository finds it and git doesn't show it.
fn lock_path(folder: &Path) -> PathBuf {
    if cfg!(unix) {
        return folder.to_owned();
    }
    let git = Checkout::around(folder).and_then(|checkout| checkout.common_folder());
    git.as_deref().unwrap_or(folder).join("arkaik-mcp.lock")
}

/// Runs two steps side by side. One thread starts in 0.1 ms. Rayon's pool took 1.5 ms at 16 threads,
/// which every hook and every command would pay.
fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let other = scope.spawn(there);
        (here(), other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

impl Store for RepoStore {
    fn codebase(&self) -> Codebase {
        Codebase::of(self.paths.clone())
    }

    fn load(&mut self, parts: Parts) -> Result<State> {
        let (layout, lock) = match self.lock() {
            Ok((layout, lock)) => (layout, Some(lock)),
            // In a read-only checkout, Windows' lock file can't be made, and so no writer has it.
            Err(error) if cfg!(windows) && error.kind() == ErrorKind::Io => (self.layout()?, None),
            Err(error) => return Err(error),
        };
        let mut read = self.read(&layout, parts)?;
        drop(lock);
        self.parsed.state(&mut read, parts)
    }

    fn transact(&mut self, parts: Parts, actor: &str, edit: Edit) -> Result<Receipt> {
        // The gate always reads the journal.
        let parts = Parts { journal: true, ..parts };
        let (layout, lock) = self.lock()?;
        for _ in 0..ATTEMPTS {
            let mut read = self.read(&layout, parts)?;
            let write = self.parsed.state(&mut read, parts)?.edited(actor, edit)?;
            if write.is_empty() && write.quality_files.is_empty() {
                return Ok(Receipt::default());
            }
            require_no_conflict(write.base.journal())?;
            let (next, mut receipt) = write.outcome();
            let (changes, tidied) = changes::of_write(&mut read, &write, &next, &receipt.events)?;
            receipt.repaired.extend(tidied);
            if write.dry_run || changes.is_empty() {
                return write.gate(&next, receipt);
            }
            // A new intent must never take the place of one that is still needed.
            recovery::recover(&layout)?;
            // Staging touches no file of the map, so it needn't wait for the gate. With these and
            // staging's own two steps in turn, a write to 456 nodes takes 5.0 ms instead of 3.3, and
            // one to 4,560 takes 32 instead of 27. Staging gets this thread, so that on a shared core
            // the gate runs while staging waits for the disk.
            let (staged, passed) = side_by_side(
                || staging::stage(&read, &changes),
                || write.gate(&next, receipt.clone()),
            );
            if let (Ok(commit), Err(_)) = (&staged, &passed) {
                commit.discard(&layout);
            }
            let mut receipt = passed?;
            if staged?.run(&mut read)? == Outcome::FilesChanged {
                continue;
            }
            drop(lock);
            // Where lines have moved, the next call has to read their new numbers.
            if write.repair.is_none() && !changes.replaces(&MapFile::Journal) {
                self.parsed.remember(&read, next);
            }
            self.add_checkout_notes(&layout, &mut receipt);
            return Ok(receipt);
        }
        refuse!(
            Contention,
            "Nothing was written: another program keeps changing the files in {}. Call again when it has finished.",
            layout.home().display()
        )
    }
}
