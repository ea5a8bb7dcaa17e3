//! The map against the code, as a pipeline in which each stage is a function of the one before.
//! There is no IO here: the files come through a [`Workspace`].
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `extract` | One file's bytes | Its facts |
//! | `resolve` | All facts | Items, such as screens and tables |
//! | `link` | The items and the map | Which node has which code |
//! | `drift` | That, now and at a base | How the map and the code disagree |
//! | `remedy` | The drift | The changes that mend it |
//!
//! An [`Index`] holds the first two stages. `lookup`, `check` and `scan` answer from it.

mod built_in;
pub(crate) mod check;
mod drift;
pub(crate) mod extract;
mod files;
mod index;
mod link;
pub(crate) mod lookup;
pub(crate) mod moves;
mod names;
#[cfg(test)]
mod properties;
mod remedy;
mod resolve;
pub(crate) mod scan;

use std::sync::Arc;

pub(crate) use self::files::Files;
pub(crate) use self::index::{Content, Index, Tree};
use self::moves::Departures;
use crate::error::Result;
use crate::model::ProductMap;
use crate::model::code_link::CodeRule;

/// The repository that a map describes. Nothing is read until it is asked for.
pub(crate) trait Workspace {
    /// What these rules find in the files as they are now.
    fn index(&self, rules: Vec<CodeRule>) -> Result<Arc<Index>>;

    /// The same for one file of the working tree, without a walk and without git.
    fn index_of_file(&self, rules: Vec<CodeRule>, path: &str) -> Result<Arc<Index>>;

    /// A caller's path, from the repository's root. One that leads outside is refused.
    fn inside(&self, path: &str) -> Result<String>;

    /// Where the work parted from a revision. `now` are the files of the index.
    fn base(&self, revision: &str, now: &Files) -> Result<Base>;

    /// The removals and moves that are not committed yet or, with a path, those of the last commit
    /// that touched it. There are none where git can't tell.
    fn departures(&self, path: Option<&str>) -> Departures;

    /// The files that have ever been at or below these paths, or `None` where git can't tell.
    fn former_files(&self, paths: &[String]) -> Option<FormerFiles>;

    /// The commit at which two revisions parted.
    fn merge_base(&self, one: &str, other: &str) -> Result<String>;

    /// The map as it was at a revision, which is empty if it had none.
    fn map_at(&self, revision: &str) -> Result<ProductMap>;
}

/// The commit that a change is measured from.
pub(crate) struct Base {
    pub tree: Box<dyn Tree>,
    /// `None` for a hosted project, which has no revisions.
    pub map: Option<ProductMap>,
    /// Every file that was added, edited or removed since.
    pub changed: Files,
    pub departures: Departures,
}

pub(crate) struct FormerFiles {
    pub files: Files,
    /// A shallow clone knows only the recent ones.
    pub is_shallow: bool,
}
