//! The index of the code: one state of the files, and the items that a map's stacks and rules find in them.
//! An earlier index saves work, and never changes what the next one holds.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;
use twox_hash::XxHash3_128;

use super::items::{Item, Items, Origin};
use super::matches::{self, CompiledRule, Match};
use super::reading::{Found, Reading};
use super::{Base, Files, Finders};
use crate::error::Result;
use crate::model::Species;
use crate::model::code_link::CodeRule;

/// The files of the working tree or of a commit, apart from the map's own.
pub(crate) trait Tree: Sync {
    fn files(&self) -> &Arc<Files>;

    /// The submodules whose files are not at hand.
    fn absent_folders(&self) -> &[String];

    /// A value that differs whenever a file's content does, if one is known without reading it.
    fn version(&self, file: usize) -> Option<u128>;

    /// Hands each of these files to `visit`, in any order and from any thread. Symlinks are left out.
    fn read(&self, files: &[usize], visit: &(dyn Fn(usize, Content) + Sync)) -> Result<()>;
}

impl dyn Tree + '_ {
    /// By file, what `work` makes of it. A symlink and a file that has just gone have nothing.
    pub fn each<T: Send>(
        &self,
        files: &[usize],
        work: impl Fn(usize, Content) -> T + Sync,
    ) -> Result<HashMap<usize, T>> {
        let made = Mutex::new(HashMap::default());
        self.read(files, &|file, content| {
            let own = work(file, content);
            made.lock().unwrap_or_else(PoisonError::into_inner).insert(file, own);
        })?;
        Ok(made.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Whole(&'a [u8]),
    /// The start of a file that is too large, or nothing of one that this clone lacks.
    Part(&'a [u8]),
}

pub(crate) struct Index {
    pub finders: Finders,
    /// It is empty without stacks.
    pub(super) reading: Arc<Reading>,
    pub files: Arc<Files>,
    pub(super) items: Items,
    pub(super) absent_folders: Vec<String>,
    /// By file.
    searched: Vec<Searched>,
}

/// What the rules found in one file.
#[derive(Clone, Default)]
struct Searched {
    /// The positions of the rules that look into it.
    rules: Vec<usize>,
    version: Option<u128>,
    digest: Option<u128>,
    matches: Arc<[Match]>,
    is_partial: bool,
}

impl Index {
    /// `earlier` must have the same finders. The rules search only the files that have changed since.
    pub fn new(
        finders: Finders,
        tree: &dyn Tree,
        reading: Arc<Reading>,
        earlier: Option<Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let is_unchanged = |file: usize, known: &Searched| {
            known.rules.is_empty() || known.version.is_some_and(|it| Some(it) == tree.version(file))
        };
        let mut files = tree.files().clone();
        if let Some(earlier) = &earlier
            && earlier.files.paths() == files.paths()
            && earlier.absent_folders == tree.absent_folders()
        {
            let is_same = finders.stacks.is_empty() || Arc::ptr_eq(&earlier.reading, &reading);
            if is_same
                && earlier.searched.iter().enumerate().all(|(file, it)| is_unchanged(file, it))
            {
                return Ok(earlier.clone());
            }
            // That list remembers what each glob covers.
            files = earlier.files.clone();
        }
        Self::build(finders, files, tree, reading, earlier.as_deref(), is_unchanged).map(Arc::new)
    }

    /// What today's rules find at a base. They also look where they looked then, if that covers
    /// nothing today: a rule that has followed a renamed folder would otherwise find nothing there,
    /// and all its old drift would be news.
    pub(super) fn at(&self, base: &Base) -> Result<Self> {
        let mut finders = self.finders.clone();
        for old in base.map.iter().flat_map(|map| map.graph().project().code_rules()) {
            // A bad rule at the base must not block the change that mends it.
            if let Some(rule) =
                finders.rules.iter_mut().find(|it| it.id == old.id && old.compile().is_ok())
            {
                rule.paths
                    .extend(old.paths.into_iter().filter(|it| self.files.covered(it).is_empty()));
            }
        }
        let files = base.tree.files();
        let is_unchanged = |file: usize, _: &Searched| !base.changed.has(&files.paths()[file]);
        Self::build(
            finders,
            files.clone(),
            &*base.tree,
            base.reading.clone(),
            Some(self),
            is_unchanged,
        )
    }

    fn build(
        finders: Finders,
        files: Arc<Files>,
        tree: &dyn Tree,
        reading: Arc<Reading>,
        earlier: Option<&Self>,
        is_unchanged: impl Fn(usize, &Searched) -> bool,
    ) -> Result<Self> {
        let rules = &finders.rules;
        let chosen = rules_by_file(rules, &files);
        let known = |file: usize| {
            let known = &earlier?.searched[earlier?.files.position(&files.paths()[file])?];
            if known.rules == chosen[file] { Some(known) } else { None }
        };
        let (mut searched, mut stale) = (vec![Searched::default(); chosen.len()], Vec::new());
        for file in (0..chosen.len()).filter(|&file| !chosen[file].is_empty()) {
            match known(file) {
                Some(known) if is_unchanged(file, known) => searched[file] = known.clone(),
                _ => {
                    searched[file].rules = chosen[file].clone();
                    searched[file].version = tree.version(file);
                    stale.push(file);
                }
            }
        }

        // A rule that can't be compiled finds nothing. `require_usable` is how a caller hears of it.
        let is_needed = |rule: usize| stale.iter().any(|&file| chosen[file].contains(&rule));
        let compile = |rule: usize| if is_needed(rule) { rules[rule].compile().ok() } else { None };
        let patterns: Vec<_> = (0..rules.len()).into_par_iter().map(compile).collect();
        let compiled = |&position: &usize| {
            let pattern = patterns[position].as_ref()?.as_deref();
            Some(CompiledRule { position, species: rules[position].species, pattern })
        };
        let found = tree.each(&stale, |file, content| {
            let (Content::Whole(bytes) | Content::Part(bytes)) = content;
            let digest = Some(XxHash3_128::oneshot(bytes));
            let matches = match known(file) {
                Some(known) if known.digest == digest => known.matches.clone(),
                _ => {
                    let rules: Vec<_> = chosen[file].iter().filter_map(compiled).collect();
                    matches::matches(&rules, &files.paths()[file], bytes).into()
                }
            };
            (digest, matches, matches!(content, Content::Part(_)))
        })?;
        for (file, (digest, matches, is_partial)) in found {
            searched[file] =
                Searched { digest, matches, is_partial, ..std::mem::take(&mut searched[file]) };
        }

        let absent_folders = tree.absent_folders().to_vec();
        let mut index =
            Self { finders, reading, files, items: Items::default(), absent_folders, searched };
        index.items = Items::new(&index.finders, &index.files, &index.reading, index.matches());
        Ok(index)
    }

    pub(super) fn found(&self, item: &Item) -> Option<&Found> {
        if let Origin::Stack(at) = item.origin { self.reading.items.get(at) } else { None }
    }

    /// The id of the stack or the rule that found an item.
    pub(super) fn finder_of(&self, item: &Item) -> &str {
        match item.origin {
            Origin::Rule(rule) => &self.finders.rules[rule].id,
            Origin::Stack(at) => &self.reading.items[at].stack,
        }
    }

    /// The species that the stored stacks look for, some perhaps twice.
    pub(super) fn species_of_stacks(&self) -> impl Iterator<Item = Species> {
        let stacks = self.finders.stacks.iter().filter_map(|it| self.reading.stack(&it.id));
        stacks.flat_map(|stack| &stack.kinds).map(|kind| Species::from(*kind))
    }

    pub(super) fn path(&self, file: usize) -> &str {
        &self.files.paths()[file]
    }

    /// Whether the stacks could not read all of a file.
    pub(super) fn is_unread(&self, path: &str) -> bool {
        self.reading.unread.binary_search_by(|it| it.as_str().cmp(path)).is_ok()
    }

    /// Each match with its file, in the order of the paths and of their text.
    pub(super) fn matches(&self) -> impl Iterator<Item = (usize, &Match)> {
        let by_file = self.searched.iter().enumerate();
        by_file.flat_map(|(file, it)| it.matches.iter().map(move |found| (file, found)))
    }

    /// Each file that was not searched to its end, with a rule whose pattern should have searched it.
    pub(super) fn unread(&self) -> impl Iterator<Item = (&str, &CodeRule)> {
        let partial = self.searched.iter().enumerate().filter(|(_, it)| it.is_partial);
        let pairs = partial.flat_map(move |(file, it)| {
            it.rules.iter().map(move |&rule| (self.path(file), &self.finders.rules[rule]))
        });
        pairs.filter(|(_, rule)| rule.pattern.is_some())
    }

    /// Refuses a rule with a bad glob or pattern.
    pub(super) fn require_usable(&self) -> Result<()> {
        self.finders.rules.iter().try_for_each(|rule| rule.compile().map(drop))
    }
}

/// For each file, the positions of the rules that look into it.
fn rules_by_file(rules: &[CodeRule], files: &Files) -> Vec<Vec<usize>> {
    let mut chosen = vec![Vec::new(); files.paths().len()];
    for (position, rule) in rules.iter().enumerate() {
        let mut own: Vec<usize> =
            rule.paths.iter().flat_map(|it| files.covered(it).to_vec()).collect();
        own.sort_unstable();
        own.dedup();
        for entry in &rule.exclude {
            if !own.is_empty() {
                let excluded = files.covered(entry);
                own.retain(|file| excluded.binary_search(file).is_err());
            }
        }
        own.into_iter().for_each(|file| chosen[file].push(position));
    }
    chosen
}
