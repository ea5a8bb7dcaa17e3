//! A map kept as files in a repository, with a database's promises. `docs/reliability.md` has the
//! protocol.

mod commit;
mod disk;
mod files;
mod intent;
mod journal_file;
mod layout;
mod lock;
mod mend;
mod parallel;
mod parsed;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::commit::{Commit, Committed};
use self::files::{Files, Reading};
use self::layout::{Layout, Place};
use self::lock::Lock;
use self::parallel::both;
use self::parsed::Parsed;
use super::{Backend, Parts, State, Store, Write};
use crate::error::{Result, refuse};
use crate::model::canonical;
use crate::mutation::{Outcome, Receipt, require_no_conflict};

/// How often a write starts over because git or an editor changed a file under it.
const ATTEMPTS: usize = 5;

pub(crate) struct RepoStore {
    bundle: PathBuf,
    quality_root: Option<PathBuf>,
    files: Files,
    parsed: Parsed,
}

impl RepoStore {
    pub fn new(bundle: &Path, quality_root: Option<PathBuf>) -> Self {
        let bundle = std::path::absolute(bundle).unwrap_or_else(|_| bundle.to_owned());
        Self { bundle, quality_root, files: Files::default(), parsed: Parsed::default() }
    }

    pub fn bundle_path(&self) -> &Path {
        &self.bundle
    }

    /// Where a new map's journal goes.
    pub fn journal_path(&self) -> PathBuf {
        self.bundle.with_file_name(layout::JOURNAL)
    }

    /// Where the quality files are, or would be.
    pub fn quality_folder(&self) -> PathBuf {
        layout::quality_folder(&self.bundle, self.quality_root.as_deref())
    }

    /// Refuses, as any call would, if there is no bundle.
    pub fn require_bundle(&self) -> Result<()> {
        Layout::resolve(&self.bundle).map(drop)
    }

    fn lock(&self) -> Result<(Layout, Lock)> {
        let real_bundle = Layout::resolve(&self.bundle)?;
        let lock = Lock::acquire(layout::parent(&real_bundle))?;
        Ok((Layout::new(&self.bundle, real_bundle, self.quality_folder()), lock))
    }

    /// Locks, reads, prepares and commits, and starts over if the files changed in between.
    fn write<T>(
        &mut self,
        parts: Parts,
        mut prepare: impl FnMut(&Layout, &mut Reading, &State) -> Result<(Commit, T)>,
    ) -> Result<(Reading, T)> {
        let (layout, _lock) = self.lock()?;
        for _ in 0..ATTEMPTS {
            let imagined = recovery::recover_or_imagine(&layout)?;
            let mut read = self.files.read(&layout, parts, imagined)?;
            let state = self.parsed.state(&layout, &read, parts)?;
            let (commit, result) = prepare(&layout, &mut read, &state)?;
            if commit.is_empty() {
                return Ok((read, result));
            }
            // A new intent must never take the place of one that is still needed.
            recovery::recover(&layout)?;
            if commit.run(&layout, &read)? == Committed::Yes {
                return Ok((self.files.remember(read, &commit), result));
            }
        }
        refuse!(
            "Nothing was written: another program keeps changing the files in {}. Call again when it has finished.",
            layout.home().display()
        )
    }

    /// The files that take a map from what was read to the outcome.
    fn changes(layout: &Layout, read: &Reading, outcome: &Outcome) -> Result<Commit> {
        let (mut commit, bundle) = (Commit::default(), outcome.map.graph().bundle());
        if bundle.journal.is_none() {
            journal_file::append(layout, read, &outcome.events, &mut commit)?;
        }
        if outcome.rewrites_bundle {
            let size = read.get(&Place::Bundle).map_or(0, <[u8]>::len);
            let mut bytes = Vec::with_capacity(size + (16 << 10));
            canonical::write(bundle, bundle.journal.as_deref(), &mut bytes);
            commit.replace(read, Place::Bundle, bytes);
        }
        commit.witness = outcome.events.first().map(|event| event.id().to_owned());
        Ok(commit)
    }
}

impl Store for RepoStore {
    fn backend(&self) -> Backend {
        Backend::Repo
    }

    fn load(&mut self, parts: Parts) -> Result<State> {
        let (layout, lock) = self.lock()?;
        let unwritable = recovery::recover_or_imagine(&layout)?;
        let read = self.files.read(&layout, parts, unwritable)?;
        drop(lock);
        self.parsed.state(&layout, &read, parts)
    }

    fn transact(
        &mut self,
        parts: Parts,
        plan: &mut dyn FnMut(&State) -> Result<Write>,
    ) -> Result<Receipt> {
        // The gate always reads the journal.
        let parts = Parts { journal: true, ..parts };
        let (written, (outcome, receipt)) = self.write(parts, |layout, read, state| {
            let Write { plan, files } = plan(state)?;
            if !files.is_empty() {
                require_no_conflict(state.map.journal())?;
            }
            let outcome = (!plan.is_empty()).then(|| plan.outcome());
            let to_write = outcome.as_ref().filter(|_| !plan.dry_run);
            // Nothing reaches the disk before the gate has passed, but the bytes can be ready.
            let (receipt, changes) = both(
                || outcome.as_ref().map(|outcome| plan.gate(outcome)),
                || to_write.map(|outcome| Self::changes(layout, read, outcome)),
            );
            let receipt = receipt.transpose()?;
            if plan.dry_run {
                return Ok((Commit::default(), (None, receipt)));
            }
            let mut commit = changes.transpose()?.unwrap_or_default();
            for (name, bytes) in files {
                commit.replace(read, Place::Quality(name), bytes);
            }
            Ok((commit, (outcome, receipt)))
        })?;
        outcome.into_iter().for_each(|outcome| self.parsed.remember(&written, outcome.map));
        Ok(receipt.unwrap_or_default())
    }
}

/// A file's contents, shared between the cache and what was parsed from them.
type Bytes = Arc<Vec<u8>>;
