//! The repository that a map describes, as the `code` layer gets to see it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::discovery::{self, Choice, MAP_FOLDER};
use super::repo::MapPaths;
use super::{Parts, State};
use crate::checkout::tree::FileTree;
use crate::checkout::{self, Checkout, relative};
use crate::code::commits::Log;
use crate::code::moves::Departures;
use crate::code::proof::inventory::{Inventory, Wanted};
use crate::code::proof::junit::ResultsFile;
use crate::code::reading::Reading;
use crate::code::{Base, Files, Finders, FormerFiles, Index, Tree, Workspace};
use crate::error::{Result, error, quoted, refuse};
use crate::file::canonical;
use crate::model::{Event, ProductMap};

/// The last few indexes, oldest first, from which the next call starts. A scan makes one of its own.
static RECENT_INDEXES: Mutex<Vec<(PathBuf, Arc<Index>)>> = Mutex::new(Vec::new());
const MOST_INDEXES: usize = 3;

#[derive(Clone)]
pub struct Codebase {
    /// `None` for a hosted project.
    map: Option<MapPaths>,
    /// How a hosted project was chosen, which tells where its repository is.
    choice: Choice,
    /// The commit that stands in for the working tree.
    commit: Option<String>,
}

impl Codebase {
    pub(super) fn of(map: MapPaths) -> Self {
        Self { map: Some(map), choice: Choice::default(), commit: None }
    }

    /// The repository from which a hosted project was chosen.
    pub(super) fn around(choice: Choice) -> Self {
        Self { map: None, choice, commit: None }
    }

    pub(super) fn at(self, revision: &str) -> Result<Self> {
        self.map_paths()?;
        Ok(Self { commit: Some(self.checkout()?.commit(revision)?), ..self })
    }

    pub(super) fn head(&self) -> &str {
        self.commit.as_deref().unwrap_or("HEAD")
    }

    /// `None` if the commit has no map.
    pub(super) fn state_at(&self, commit: &str, parts: Parts) -> Result<Option<State>> {
        self.map_paths()?.state_at(&self.checkout()?, commit, parts)
    }

    /// The root of the repository around the map. Without git, it is the folder that holds `docs`.
    pub fn root(&self) -> Result<PathBuf> {
        let folder = match (&self.map, discovery::start(&self.choice)) {
            (Some(map), _) => map.bundle.with_file_name(""),
            (None, Ok(here)) if Checkout::around(&here).is_some() => here,
            (None, _) => discovery::map_folder(&self.choice)?,
        };
        // The folder may be a symlink to another repository's, and still be this one's map.
        let holds_git = Checkout::around(&folder).is_some_and(|it| it.root() == folder);
        let levels = if folder.ends_with(MAP_FOLDER) && !holds_git { 2 } else { 0 };
        let folder = canonical(folder.ancestors().nth(levels).unwrap_or(&folder));
        Ok(Checkout::around(&folder).map_or(folder, |checkout| checkout.root().to_owned()))
    }

    /// The bundle's path from the root, if there is a bundle and it lies inside.
    pub fn bundle(&self) -> Option<String> {
        let [bundle, ..] = self.map.as_ref()?.below(&self.root().ok()?);
        bundle
    }

    fn checkout(&self) -> Result<Checkout> {
        let root = self.root()?;
        Checkout::around(&root).ok_or_else(|| {
            error!(Git, "{} is not in a git repository, so it has no revisions.", root.display())
        })
    }

    fn map_paths(&self) -> Result<&MapPaths> {
        let Some(map) = &self.map else {
            refuse!(
                Unsupported,
                "A hosted project has no revisions. get_history tells what changed in it."
            );
        };
        Ok(map)
    }

    /// The map's own files are no part of the code.
    pub fn own_files(&self, root: &Path) -> Vec<String> {
        self.map.iter().flat_map(|map| map.below(root)).flatten().collect()
    }

    fn tree(&self) -> Result<FileTree> {
        let root = self.root()?;
        match &self.commit {
            Some(commit) => self.commit_tree(commit),
            None => Ok(FileTree::working(&root, &self.own_files(&root))),
        }
    }

    fn commit_tree(&self, commit: &str) -> Result<FileTree> {
        let checkout = self.checkout()?;
        FileTree::of_commit(&checkout, commit, &[], &self.own_files(checkout.root()))
    }
}

/// A map without stacks has no file parsed.
fn reading_for(finders: &Finders, tree: &FileTree) -> Result<Arc<Reading>> {
    if finders.stacks.is_empty() { Ok(Arc::default()) } else { checkout::read(tree) }
}

impl Workspace for Codebase {
    fn reading(&self) -> Result<Arc<Reading>> {
        checkout::read(&self.tree()?)
    }

    fn index(&self, finders: Finders) -> Result<Arc<Index>> {
        let root = self.root()?;
        let recent = || RECENT_INDEXES.lock().unwrap_or_else(PoisonError::into_inner);
        let is_alike = |it: &mut (PathBuf, Arc<Index>)| it.0 == root && it.1.finders == finders;
        let earlier = recent().extract_if(.., is_alike).next().map(|(_, index)| index);
        // Compiling the patterns takes about as long as listing the files, and is kept for the index.
        let uncompiled = if earlier.is_none() { &finders.rules[..] } else { &[] };
        let (tree, ()) = rayon::join(
            || self.tree(),
            || uncompiled.par_iter().for_each(|rule| drop(rule.compile())),
        );
        let tree = tree?;
        let reading = reading_for(&finders, &tree)?;
        let index = Index::new(finders, &tree, reading, earlier)?;
        let mut recent = recent();
        recent.push((root, index.clone()));
        if recent.len() > MOST_INDEXES {
            recent.remove(0);
        }
        Ok(index)
    }

    fn files(&self) -> Result<Box<dyn Tree>> {
        Ok(Box::new(self.tree()?))
    }

    fn index_of_file(&self, finders: Finders, path: &str) -> Result<Arc<Index>> {
        let root = self.root()?;
        let reading = if finders.stacks.is_empty() { None } else { checkout::last_read(&root) };
        let reading = reading.unwrap_or_default();
        let places = reading.items.iter().flat_map(|it| &it.places).map(|it| it.path.as_str());
        let tree = FileTree::of_file(&root, path, places);
        Index::new(finders, &tree, reading, None)
    }

    fn tests(&self, commit: Option<&str>, wanted: &Wanted) -> Result<Inventory> {
        checkout::tests(&commit.map_or_else(|| self.tree(), |it| self.commit_tree(it))?, wanted)
    }

    fn each_results_file(
        &self,
        path: &str,
        visit: &mut dyn FnMut(ResultsFile) -> Result<()>,
    ) -> Result<()> {
        checkout::each_results_file(&self.root()?, path, visit)
    }

    fn is_repository(&self) -> bool {
        self.root()
            .is_ok_and(|root| Checkout::around(&root).is_some() || root.join(MAP_FOLDER).is_dir())
    }

    fn fork(&self, revision: &str) -> Result<(String, Option<ProductMap>)> {
        let commit = self.checkout()?.merge_base(revision, self.head())?;
        // A base whose map can't be read must not block the very change that mends it.
        let state = self.state_at(&commit, Parts::default()).ok();
        Ok((commit, state.map(|state| state.map_or_else(ProductMap::empty, |state| state.map))))
    }

    fn inside(&self, path: &str) -> Result<String> {
        let (root, shown) = (self.root()?, quoted(path));
        let given = Path::new(path.trim());
        if path.trim().is_empty() || given.iter().any(|segment| segment == "..") {
            refuse!(
                InvalidArguments,
                "{shown} is blank or has `..`. Give a path from the repository's root, or an absolute one inside it."
            );
        }
        match relative(&root, &canonical(&root.join(given))) {
            Some(inside) if inside.is_empty() => Ok(".".to_owned()),
            Some(inside) => Ok(inside),
            None => refuse!(
                InvalidArguments,
                "{shown} leads out of the repository, {}. Give a path inside it.",
                root.display()
            ),
        }
    }

    fn base(&self, revision: &str, index: &Index) -> Result<Base> {
        let now = &*index.files;
        let checkout = self.checkout()?;
        let (commit, map) = self.fork(revision)?;
        let tree = self.commit_tree(&commit)?;
        let mut changes = checkout.changes(&commit, self.commit.as_deref())?;
        for (these, those) in [(now, &**tree.files()), (tree.files(), now)] {
            changes.paths.extend(these.paths().iter().filter(|path| !those.has(path)).cloned());
        }
        Ok(Base {
            reading: reading_for(&index.finders, &tree)?,
            tree: Box::new(tree),
            map,
            changed: Files::new(changes.paths),
            departures: changes.departures,
        })
    }

    fn last_commit_of_map(&self) -> Option<String> {
        self.checkout().ok()?.last_commit_at_hand(self.head(), self.bundle().as_deref())
    }

    fn departures(&self, path: Option<&str>) -> Departures {
        let changes = self.checkout().and_then(|checkout| match path {
            Some(path) => checkout.last_changes(self.head(), path),
            None => checkout.changes(self.head(), self.commit.as_deref()),
        });
        changes.map(|changes| changes.departures).unwrap_or_default()
    }

    fn former_files(&self, paths: &[String]) -> Option<FormerFiles> {
        self.checkout().ok()?.former_files(self.head(), paths).ok()
    }

    fn has_history(&self) -> bool {
        self.bundle().is_some() && self.checkout().is_ok()
    }

    fn commits_after(&self, after: &Event, wanted: &dyn Fn(&str) -> bool) -> Result<Log> {
        let checkout = self.checkout()?;
        let Some(head) = checkout.lookup(self.head())? else { return Ok(Log::default()) };
        let start = (after.id(), after.instant().unwrap_or_default());
        let before = checkout.before_event(&head, start, &self.own_files(checkout.root()))?;
        checkout.log([&before, &head], &self.tree()?, wanted)
    }

    fn merge_base(&self, one: &str, other: &str) -> Result<String> {
        self.map_paths()?;
        self.checkout()?.merge_base(one, other)
    }

    fn map_at(&self, revision: &str) -> Result<ProductMap> {
        self.map_paths()?;
        let parts = Parts { journal: true, ..Parts::default() };
        let state = self.state_at(&self.checkout()?.commit(revision)?, parts)?;
        Ok(state.map_or_else(ProductMap::empty, |state| state.map))
    }
}
