//! Where a map is kept: in a repository's files, in the hosted service, or in a past commit. A
//! tool's handler never learns which.

mod codebase;
pub mod discovery;
mod faults;
#[cfg(feature = "hosted")]
pub mod hosted;
mod past;
pub mod repo;
pub mod text;

use jiff::Timestamp;

pub use self::codebase::Codebase;
use crate::error::{Result, refuse};
use crate::model::ProductMap;
use crate::mutation::{Draft, Receipt, Write};
use crate::quality::Quality;
use crate::validate::require_shape;

/// How the failure of a write that certainly had no effect says so.
pub(crate) const NOT_STORED: &str = "Nothing was stored.";

pub(crate) trait Store: Send + Sync {
    fn backend(&self) -> Backend {
        Backend::Repo
    }

    /// The repository that the map describes. It costs nothing until it is used.
    fn codebase(&self) -> Codebase;

    /// The state as it is now. It is read afresh on every call.
    fn load(&mut self, parts: Parts) -> Result<State>;

    /// The one write path: lock, load, edit, gate, commit. If another writer gets in between, `edit`
    /// is called again on the newer state. A store that only reads leaves this out.
    fn transact(&mut self, _parts: Parts, _actor: &str, _edit: Edit) -> Result<Receipt> {
        refuse!(Unsupported, "This map can only be read.")
    }
}

/// What a write does to the map and to its quality files.
pub(crate) type Edit<'a> = &'a mut dyn FnMut(&mut Draft, &mut Quality) -> Result<()>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Backend {
    Repo,
    Hosted,
}

/// What a tool reads besides the graph.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Parts {
    pub journal: bool,
    /// The journal must be from the same moment as the graph, for the validator compares them.
    pub verdict: bool,
    pub quality: bool,
    /// The quality files too, but one that can't be read is no reason to fail.
    pub findings: bool,
}

impl Parts {
    /// All that the validator looks at.
    pub const VERDICT: Self =
        Self { journal: true, verdict: true, quality: false, findings: false };

    pub fn has_quality(self) -> bool {
        self.quality || self.findings
    }

    /// What a store makes of the quality files, given these parts.
    fn quality_from(self, read: impl FnOnce() -> Result<Quality>) -> Result<Quality> {
        match (self.quality, self.findings) {
            (true, _) => read(),
            (false, true) => Ok(read().unwrap_or_else(Quality::unreadable)),
            (false, false) => Ok(Quality::default()),
        }
    }
}

/// A part that wasn't asked for is empty.
#[derive(Clone)]
pub(crate) struct State {
    pub map: ProductMap,
    pub quality: Quality,
}

impl State {
    /// Runs `edit` on a draft of this state, and gives the finished write.
    fn edited(self, actor: &str, edit: Edit) -> Result<Write> {
        let Self { map, mut quality } = self;
        require_shape(map.graph())?;
        let mut draft = Draft::new(map, actor, Timestamp::now());
        edit(&mut draft, &mut quality)?;
        Ok(Write { quality_files: quality.changed_files(), ..draft.finish() })
    }
}
