//! Git and the working tree. This is the only place that runs git or walks a repository's files.

pub mod arrivals;
pub mod attributes;
mod blobs;
mod changes;
pub mod driver;
mod forge;
mod git;
mod log;
pub mod prettier;
#[cfg(feature = "reader")]
mod reader;
mod results;
mod revisions;
#[cfg(feature = "reader")]
mod test_files;
pub(crate) mod tree;

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use twox_hash::XxHash3_64;

pub use self::git::OLDEST_GIT;
#[cfg(feature = "reader")]
pub(crate) use self::reader::{last_read, read};
pub(crate) use self::results::each_results_file;
#[cfg(feature = "reader")]
pub(crate) use self::test_files::tests;
use crate::error::{Result, refuse};

/// A build without the parsers has no stacks, so each one that a map stores is a blind spot.
#[cfg(not(feature = "reader"))]
pub(crate) fn last_read(_: &Path) -> Option<std::sync::Arc<crate::code::reading::Reading>> {
    None
}

#[cfg(not(feature = "reader"))]
pub(crate) fn read(_: &tree::FileTree) -> Result<std::sync::Arc<crate::code::reading::Reading>> {
    Ok(std::sync::Arc::default())
}

#[cfg(not(feature = "reader"))]
pub(crate) fn tests(
    _: &tree::FileTree,
    _: &crate::code::proof::inventory::Wanted,
) -> Result<crate::code::proof::inventory::Inventory> {
    refuse!(
        Unsupported,
        "This build has no parsers, so it finds no tests. Build it with the feature `reader`."
    )
}

/// Where the cache, `setup` and the hooks remember things about a project. It lies in git's folder, so
/// that it is never committed and goes when the clone does, and without git among the user's caches.
pub fn state_folder(root: &Path) -> Result<PathBuf> {
    let root = crate::file::canonical(root);
    let git = Checkout::around(&root).and_then(|checkout| checkout.common_folder());
    let Some(base) = git.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir()))
    else {
        refuse!(Configuration, "There is no home folder. Set HOME.");
    };
    Ok(base.join(env!("CARGO_PKG_NAME")).join(file_name(root.as_os_str().as_encoded_bytes())))
}

/// A host's ids and an agent's paths may hold anything, so they never become a name themselves.
pub fn file_name(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", XxHash3_64::oneshot(bytes.as_ref()))
}

/// One working tree of a git repository.
///
/// It is found from the `.git` entry alone, without running git. That costs a starting server
/// nothing, and it still works where git refuses to, so that git's refusal can be reported as one.
#[derive(Clone)]
pub struct Checkout {
    root: PathBuf,
}

impl Checkout {
    /// The innermost working tree that holds a folder.
    pub fn around(folder: &Path) -> Option<Self> {
        let root = folder.ancestors().find(|above| above.join(".git").exists())?;
        Some(Self { root: root.to_owned() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The working tree of which this one is a submodule.
    pub fn superproject(&self) -> Option<Self> {
        let outer = Self::around(self.root.parent()?)?;
        let own = self.root.strip_prefix(&outer.root).ok()?;
        let modules =
            String::from_utf8(crate::file::read(&outer.root.join(".gitmodules")).ok()??).ok()?;
        let settings = modules.lines().filter_map(|line| line.split_once('='));
        let mut paths =
            settings.filter(|(key, _)| key.trim() == "path").map(|(_, path)| path.trim());
        if paths.any(|path| Path::new(path.trim_matches('"')) == own) { Some(outer) } else { None }
    }

    /// Whether the two are different working trees of one repository.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        real(&self.root) != real(&other.root)
            && self.common_folder().is_some_and(|own| Some(own) == other.common_folder())
    }

    pub fn has_several_worktrees(&self) -> bool {
        let linked = self.common_folder().and_then(|it| fs::read_dir(it.join("worktrees")).ok());
        linked.is_some_and(|mut worktrees| worktrees.next().is_some())
    }

    /// The folder that all of a repository's working trees share, as `gitrepository-layout` defines it.
    pub fn common_folder(&self) -> Option<PathBuf> {
        let mut folder = self.root.join(".git");
        if folder.is_file() {
            let pointer = fs::read_to_string(&folder).ok()?;
            folder = self.root.join(pointer.strip_prefix("gitdir:")?.trim());
        }
        if let Ok(common) = fs::read_to_string(folder.join("commondir")) {
            folder = folder.join(common.trim());
        }
        fs::canonicalize(folder).ok()
    }
}

/// Whether a path is one of these, or lies below one.
pub fn is_among(path: &str, others: &[String]) -> bool {
    let rests = others.iter().filter_map(|other| path.strip_prefix(other.as_str()));
    rests.into_iter().any(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A path below `root` as git writes it. A name that isn't Unicode can't be put in a map.
pub fn relative(root: &Path, path: &Path) -> Option<String> {
    Some(path.strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}
