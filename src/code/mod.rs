//! The map against the code, as a pipeline in which each stage is a function of the one before.
//! There is no IO here: the files come through a [`Workspace`].
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `extract` | One file's text | Its facts |
//! | `resolve` | All facts, and the stacks | A [`Reading`]: screens, endpoints, tables, edges and blind spots |
//! | `items` | That, and the `matches` of a team's own rules | One list of items |
//! | `link` | The items and the map | Which node has which code |
//! | `join` | The items and the nodes that are left | Which are the same, surely or perhaps |
//! | `drift`, `platforms`, `reroutes`, `wiring`, `touched` | That, now and in the `history` | How the map and the code disagree |
//! | `remedy` | The drift | The changes that mend it |
//!
//! An [`Index`] holds the items. `lookup`, `check` and `scan` answer from it.

mod blind_spots;
pub(crate) mod check;
pub(crate) mod commits;
mod constants;
mod drift;
#[cfg(feature = "reader")]
pub(crate) mod extract;
mod files;
mod hidden_routes;
mod history;
mod index;
mod items;
mod join;
pub(crate) mod limits;
mod link;
pub(crate) mod lookup;
pub(crate) mod matches;
pub(crate) mod moves;
mod names;
mod paths;
mod platforms;
#[cfg(feature = "reader")]
mod program;
pub(crate) mod proof;
#[cfg(test)]
mod properties;
mod reach;
pub(crate) mod reading;
mod remedy;
mod reroutes;
#[cfg(feature = "reader")]
pub(crate) mod resolve;
pub(crate) mod scan;
#[cfg(feature = "reader")]
pub(crate) mod stack;
pub(crate) mod task;
mod texts;
mod touched;
pub(crate) mod unrecorded;
mod unseen;
pub(crate) mod upgrade;
pub(crate) mod wiring;

use std::sync::Arc;

pub(crate) use self::files::Files;
pub(crate) use self::index::{Content, Index, Tree};
use self::moves::Departures;
use self::proof::inventory::{Inventory, Wanted};
use self::proof::junit::ResultsFile;
use self::reading::{Found, Kind, Reading};
use crate::error::Result;
use crate::model::code_link::{CodeRule, CodeStack};
use crate::model::{Event, Graph, ProductMap, Species};

/// Those that a stack can find.
const SPECIES: [Species; 3] = [Species::View, Species::ApiEndpoint, Species::DataModel];

impl From<Kind> for Species {
    fn from(kind: Kind) -> Self {
        SPECIES[kind as usize]
    }
}

/// What a map says should be looked for.
#[derive(Clone, PartialEq)]
pub(crate) struct Finders {
    pub stacks: Vec<CodeStack>,
    pub rules: Vec<CodeRule>,
}

impl Finders {
    pub fn of(graph: &Graph) -> Self {
        Self { stacks: graph.project().code_stacks(), rules: graph.project().code_rules() }
    }

    pub fn is_empty(&self) -> bool {
        self.stacks.is_empty() && self.rules.is_empty()
    }

    /// Whether an item's stack is stored, and doesn't leave out its app. The app need not be stored,
    /// or one that was split off or moved would go unchecked.
    fn includes(&self, found: &Found) -> bool {
        let mut own = self.stacks.iter().filter(|it| it.id == found.stack);
        own.any(|stack| stack.ignore.iter().all(|it| it != shown_folder(&found.app)))
    }
}

fn shown_folder(folder: &str) -> &str {
    if folder.is_empty() { "." } else { folder }
}

/// Whether a path is a folder or lies below it. The root is `.`, or empty.
fn lies_in(path: &str, folder: &str) -> bool {
    matches!(folder, "" | ".")
        || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The repository that a map describes. Nothing is read until it is asked for.
pub(crate) trait Workspace {
    /// What all the stacks find in the files as they are now.
    fn reading(&self) -> Result<Arc<Reading>>;

    /// What these find there. Without stacks, no file is parsed.
    fn index(&self, finders: Finders) -> Result<Arc<Index>>;

    /// The files as they are now.
    fn files(&self) -> Result<Box<dyn Tree>>;

    /// What the rules find in one file of the working tree, and what the stacks found when the code
    /// was last read. It takes no walk, no parser and no git.
    fn index_of_file(&self, finders: Finders, path: &str) -> Result<Arc<Index>>;

    /// The tests of a commit, or else of the files as they are now.
    fn tests(&self, commit: Option<&str>, wanted: &Wanted) -> Result<Inventory>;

    /// Hands a results file to `visit`, or each one in a folder. A relative path starts at the root.
    fn each_results_file(
        &self,
        path: &str,
        visit: &mut dyn FnMut(ResultsFile) -> Result<()>,
    ) -> Result<()>;

    /// Whether the map lies in git or in a `docs/arkaik`, so that the files around it are its code.
    fn is_repository(&self) -> bool;

    /// The commit at which the work parted from a revision, and its map as a [`Base`] has it.
    fn fork(&self, revision: &str) -> Result<(String, Option<ProductMap>)>;

    /// A caller's path, from the repository's root. One that leads outside is refused.
    fn inside(&self, path: &str) -> Result<String>;

    /// Where the work parted from a revision.
    fn base(&self, revision: &str, now: &Index) -> Result<Base>;

    /// The last commit that changed the map or, without one, the newest. It is `None` without git,
    /// and where reading that commit would take a fetch.
    fn last_commit_of_map(&self) -> Option<String>;

    /// The removals and moves that are not committed yet or, with a path, those of the last commit
    /// that touched it. There are none where git can't tell.
    fn departures(&self, path: Option<&str>) -> Departures;

    /// The files that have ever been at or below these paths, or `None` where git can't tell.
    fn former_files(&self, paths: &[String]) -> Option<FormerFiles>;

    /// Whether the map lies in git, beside the code's commits.
    fn has_history(&self) -> bool;

    /// The commits that came after an event of the journal, with their lines in the `wanted` files.
    fn commits_after(&self, after: &Event, wanted: &dyn Fn(&str) -> bool) -> Result<commits::Log>;

    /// The commit at which two revisions parted.
    fn merge_base(&self, one: &str, other: &str) -> Result<String>;

    /// The map as it was at a revision, which is empty if it had none.
    fn map_at(&self, revision: &str) -> Result<ProductMap>;
}

/// The commit that a change is measured from.
pub(crate) struct Base {
    pub tree: Box<dyn Tree>,
    pub reading: Arc<Reading>,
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
