//! A map as it was at one revision, which can only be read.

use super::{Codebase, Parts, State, Store};
use crate::error::{Result, error, quoted};

pub(super) struct PastStore {
    codebase: Codebase,
    revision: String,
}

impl PastStore {
    /// The commit is settled now, so a branch that moves on changes no answer.
    pub fn new(codebase: Codebase, revision: &str) -> Result<Self> {
        Ok(Self { codebase: codebase.at(revision)?, revision: quoted(revision) })
    }
}

impl Store for PastStore {
    fn codebase(&self) -> Codebase {
        self.codebase.clone()
    }

    fn load(&mut self, parts: Parts) -> Result<State> {
        self.codebase.state_at(self.codebase.head(), parts)?.ok_or_else(|| {
            error!(
                NotFound,
                "There was no map at {}. Name a later revision with --at.", self.revision
            )
        })
    }
}
