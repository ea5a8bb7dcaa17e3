//! Which map a command means. This reads no map, so a server starts even if the map is broken.

use std::env;
use std::path::{Path, PathBuf};

use super::Store;
#[cfg(feature = "hosted")]
use super::hosted::{HostedStore, Remote};
use super::past::PastStore;
use super::repo::RepoStore;
use crate::checkout::Checkout;
use crate::error::{Result, error, refuse};

pub const MAP_FOLDER: &str = "docs/arkaik";
const QUALITY_ROOT: &str = "ARKAIK_QUALITY_ROOT";

/// The name of the link file, which lies in the map folder.
pub const LINK_FILE: &str = "arkaik.json";

/// What the command line says about which map is meant.
#[derive(Clone, Default)]
pub struct Choice {
    pub bundle: Option<PathBuf>,
    /// The folder from which the map is looked for, in place of the working directory.
    pub folder: Option<PathBuf>,
    pub remote: bool,
    pub project: Option<String>,
    /// The revision to read, in place of the working tree.
    pub at: Option<String>,
    /// Whether a hosted project is kept on disk between processes, as it is for the hooks.
    pub keeps_copy: bool,
}

pub(crate) fn open(choice: &Choice) -> Result<Box<dyn Store>> {
    let store = open_current(choice)?;
    let Some(revision) = &choice.at else { return Ok(store) };
    Ok(Box::new(PastStore::new(store.codebase(), revision)?))
}

fn open_current(choice: &Choice) -> Result<Box<dyn Store>> {
    #[cfg(feature = "hosted")]
    if let Some(remote) = hosted(choice)? {
        return Ok(Box::new(HostedStore::new(remote)));
    }
    require_repo(choice)?;
    Ok(Box::new(repo(choice)?))
}

/// The hosted project, if one is meant.
#[cfg(feature = "hosted")]
pub fn hosted(choice: &Choice) -> Result<Option<Remote>> {
    if !is_hosted(choice)? {
        return Ok(None);
    }
    Remote::selected(choice, &link_file(choice)?).map(Some)
}

/// Whether anything asks for a hosted project. `--bundle` always wins over it.
pub fn is_hosted(choice: &Choice) -> Result<bool> {
    if choice.bundle.as_deref().is_some_and(|path| !is_blank(path)) {
        return Ok(false);
    }
    let is_named = choice.project.as_deref().is_some_and(|project| !project.trim().is_empty());
    Ok(choice.remote
        || is_named
        || is_set("ARKAIK_PROJECT")
        || link_file(choice)?.symlink_metadata().is_ok())
}

/// A build without the hosted client must not serve a stale file in a hosted project's place.
pub(crate) fn require_repo(choice: &Choice) -> Result<()> {
    if !cfg!(feature = "hosted") && is_hosted(choice)? {
        refuse!(
            Unsupported,
            "The map is a hosted project, and this build lacks the feature `hosted`. Install one that has it, or pass --bundle."
        );
    }
    Ok(())
}

pub fn link_file(choice: &Choice) -> Result<PathBuf> {
    Ok(map_folder(choice)?.join(LINK_FILE))
}

/// The repo bundle: `--bundle`, else `$ARKAIK_BUNDLE`, else the one in the map folder.
pub fn repo(choice: &Choice) -> Result<RepoStore> {
    let given = choice.bundle.as_deref().filter(|path| !is_blank(path));
    let bundle = match given {
        Some(path) => expanded("--bundle", path)?,
        None => match path_variable("ARKAIK_BUNDLE")? {
            Some(path) => path,
            None => map_folder(choice)?.join("bundle.json"),
        },
    };
    // A relative path starts where the search does.
    let start = choice.folder.clone().unwrap_or_default();
    let quality_root = path_variable(QUALITY_ROOT)?.map(|root| start.join(root));
    Ok(RepoStore::new(&start.join(bundle), quality_root))
}

/// The map with this bundle. Its quality files are where `$ARKAIK_QUALITY_ROOT` says, or beside it.
pub(crate) fn repo_at(bundle: &Path) -> Result<RepoStore> {
    Ok(RepoStore::new(bundle, path_variable(QUALITY_ROOT)?))
}

/// Why `repo` chose the bundle that it did, to follow its path in a sentence.
pub fn bundle_reason(choice: &Choice) -> &'static str {
    let is_nearby = || {
        let (here, folder) = (start(choice).ok()?, map_folder(choice).ok()?);
        Some(here.ancestors().any(|above| above.join(MAP_FOLDER) == folder))
    };
    match choice.bundle.as_deref() {
        Some(path) if !is_blank(path) => "named by --bundle",
        _ if is_set("ARKAIK_BUNDLE") => "named by ARKAIK_BUNDLE",
        _ if is_nearby() == Some(true) => "the nearest map from the working directory upwards",
        _ => "found in CLAUDE_PROJECT_DIR",
    }
}

/// Why `hosted` chose the project that it did, to follow its id in a sentence.
pub fn project_reason(choice: &Choice) -> &'static str {
    match choice.project.as_deref() {
        Some(project) if !project.trim().is_empty() => "named by --project",
        _ if is_set("ARKAIK_PROJECT") => "named by ARKAIK_PROJECT",
        _ => "named by the link file docs/arkaik/arkaik.json",
    }
}

fn is_set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !is_blank(Path::new(&value)))
}

/// Hosts often start a server away from the project's root. So the folder is looked for here, then
/// in each parent up to the root of the repository, or of its superproject, and then in
/// `$CLAUDE_PROJECT_DIR`.
pub fn map_folder(choice: &Choice) -> Result<PathBuf> {
    let here = start(choice)?;
    let mut outermost = None;
    for folder in here.ancestors() {
        if folder.join(MAP_FOLDER).is_dir() {
            return Ok(folder.join(MAP_FOLDER));
        }
        if folder.join(".git").exists() {
            outermost = Checkout::around(folder);
            if outermost.as_ref().and_then(Checkout::superproject).is_none() {
                break;
            }
        }
    }
    // Another worktree's map is another branch's, and a write must never go there.
    let is_other_worktree = |project: &PathBuf| {
        let theirs = Checkout::around(project);
        outermost.as_ref().zip(theirs).is_some_and(|(ours, theirs)| ours.is_sibling_of(&theirs))
    };
    // Where a host has left the variable unfilled, its roots lead to the map.
    let project = path_variable("CLAUDE_PROJECT_DIR").unwrap_or_default();
    let project = project.filter(|project| !is_other_worktree(project));
    Ok(project.unwrap_or(here).join(MAP_FOLDER))
}

/// The folder from which the map is looked for.
pub(super) fn start(choice: &Choice) -> Result<PathBuf> {
    choice.folder.clone().map_or_else(env::current_dir, Ok).map_err(|error| {
        error!(Configuration, "Can't tell the working directory: {error}. Pass --bundle.")
    })
}

fn path_variable(name: &str) -> Result<Option<PathBuf>> {
    let path = env::var_os(name).map(PathBuf::from).filter(|path| !is_blank(path));
    path.map(|path| expanded(name, &path)).transpose()
}

fn is_blank(path: &Path) -> bool {
    path.to_string_lossy().trim().is_empty()
}

fn expanded(source: &str, path: &Path) -> Result<PathBuf> {
    require_substituted(source, &path.to_string_lossy())?;
    Ok(match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    })
}

/// Hosts pass on a variable that isn't set as the literal text `${NAME}`.
pub(super) fn require_substituted(source: &str, value: &str) -> Result<()> {
    if let Some((name, _)) = value.split_once("${").and_then(|(_, rest)| rest.split_once('}')) {
        refuse!(
            Configuration,
            "{source} still holds ${{{name}}}, which the host did not fill in. Set {name}, or give the value itself."
        );
    }
    Ok(())
}
