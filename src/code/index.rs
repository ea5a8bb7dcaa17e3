//! The index of the code: one state of the files, and the items that a set of rules finds in them.
//! An earlier index saves work, and never changes what the next one holds.

use std::sync::Arc;

use rayon::prelude::*;
use twox_hash::XxHash3_128;

use super::extract::{self, CompiledRule, Fact};
use super::resolve::Items;
use super::{Base, Files};
use crate::error::Result;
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

#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Whole(&'a [u8]),
    /// The start of a file that is too large, or nothing of one that this clone lacks.
    Part(&'a [u8]),
}

pub(crate) struct Index {
    pub(super) rules: Vec<CodeRule>,
    pub(super) files: Arc<Files>,
    pub(super) items: Items,
    pub(super) absent_folders: Vec<String>,
    /// By file.
    extracts: Vec<Extract>,
}

/// What is known of one file.
#[derive(Clone, Default)]
struct Extract {
    /// The positions of the rules that look into it.
    rules: Vec<usize>,
    version: Option<u128>,
    digest: Option<u128>,
    facts: Arc<[Fact]>,
    is_partial: bool,
}

impl Index {
    /// `earlier` must have the same rules. Only the files that have changed since are extracted.
    pub fn new(
        rules: Vec<CodeRule>,
        tree: &dyn Tree,
        earlier: Option<Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let is_unchanged = |file: usize, known: &Extract| {
            known.rules.is_empty() || known.version.is_some_and(|it| Some(it) == tree.version(file))
        };
        let mut files = tree.files().clone();
        if let Some(earlier) = &earlier
            && earlier.files.paths() == files.paths()
            && earlier.absent_folders == tree.absent_folders()
        {
            if earlier.extracts.iter().enumerate().all(|(file, it)| is_unchanged(file, it)) {
                return Ok(earlier.clone());
            }
            // That list remembers what each glob covers.
            files = earlier.files.clone();
        }
        Self::build(rules, files, tree, earlier.as_deref(), is_unchanged).map(Arc::new)
    }

    /// What today's rules find at a base. They also look where they looked then, if that covers
    /// nothing today: a rule that has followed a renamed folder would otherwise find nothing there,
    /// and all its old drift would be news.
    pub(super) fn at(&self, base: &Base) -> Result<Self> {
        let mut rules = self.rules.clone();
        for old in base.map.iter().flat_map(|map| map.graph().project().code_rules()) {
            // A bad rule at the base must not block the change that mends it.
            if let Some(rule) = rules.iter_mut().find(|it| it.id == old.id && old.compile().is_ok())
            {
                rule.paths
                    .extend(old.paths.into_iter().filter(|it| self.files.covered(it).is_empty()));
            }
        }
        let files = base.tree.files();
        let is_unchanged = |file: usize, _: &Extract| !base.changed.has(&files.paths()[file]);
        Self::build(rules, files.clone(), &*base.tree, Some(self), is_unchanged)
    }

    fn build(
        rules: Vec<CodeRule>,
        files: Arc<Files>,
        tree: &dyn Tree,
        earlier: Option<&Self>,
        is_unchanged: impl Fn(usize, &Extract) -> bool,
    ) -> Result<Self> {
        let chosen = rules_by_file(&rules, &files);
        let known = |file: usize| {
            let known = &earlier?.extracts[earlier?.files.position(&files.paths()[file])?];
            if known.rules == chosen[file] { Some(known) } else { None }
        };
        let (mut extracts, mut stale) = (vec![Extract::default(); chosen.len()], Vec::new());
        for file in (0..chosen.len()).filter(|&file| !chosen[file].is_empty()) {
            match known(file) {
                Some(known) if is_unchanged(file, known) => extracts[file] = known.clone(),
                _ => {
                    extracts[file].rules = chosen[file].clone();
                    extracts[file].version = tree.version(file);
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
        let (sender, receiver) = std::sync::mpsc::channel();
        tree.read(&stale, &|file, content| {
            let (Content::Whole(bytes) | Content::Part(bytes)) = content;
            let digest = Some(XxHash3_128::oneshot(bytes));
            let facts = match known(file) {
                Some(known) if known.digest == digest => known.facts.clone(),
                _ => {
                    let rules: Vec<_> = chosen[file].iter().filter_map(compiled).collect();
                    extract::facts(&rules, &files.paths()[file], bytes).into()
                }
            };
            let _ = sender.send((file, digest, facts, matches!(content, Content::Part(_))));
        })?;
        for (file, digest, facts, is_partial) in receiver.try_iter() {
            extracts[file] =
                Extract { digest, facts, is_partial, ..std::mem::take(&mut extracts[file]) };
        }

        let absent_folders = tree.absent_folders().to_vec();
        let mut index = Self { rules, files, items: Items::default(), absent_folders, extracts };
        index.items = Items::resolve(&index.rules, index.facts());
        Ok(index)
    }

    /// The same files under edited rules, of which only some count.
    pub(super) fn narrowed(&self, rules: Vec<CodeRule>, counts: impl Fn(usize) -> bool) -> Self {
        let items = Items::resolve(&rules, self.facts().filter(|(_, fact)| counts(fact.rule)));
        let (files, absent_folders) = (self.files.clone(), self.absent_folders.clone());
        Self { rules, files, items, absent_folders, extracts: self.extracts.clone() }
    }

    pub fn rules(&self) -> &[CodeRule] {
        &self.rules
    }

    pub(super) fn path(&self, file: usize) -> &str {
        &self.files.paths()[file]
    }

    /// Each fact with its file, in the order of the paths and of their text.
    pub(super) fn facts(&self) -> impl Iterator<Item = (usize, &Fact)> {
        let by_file = self.extracts.iter().enumerate();
        by_file.flat_map(|(file, extract)| extract.facts.iter().map(move |fact| (file, fact)))
    }

    /// Each file that was not searched to its end, with a rule whose pattern should have searched it.
    pub(super) fn unread(&self) -> impl Iterator<Item = (&str, &CodeRule)> {
        let partial = self.extracts.iter().enumerate().filter(|(_, extract)| extract.is_partial);
        let pairs = partial.flat_map(move |(file, extract)| {
            extract.rules.iter().map(move |&rule| (self.path(file), &self.rules[rule]))
        });
        pairs.filter(|(_, rule)| rule.pattern.is_some())
    }

    /// Refuses a rule with a bad glob or pattern.
    pub(super) fn require_usable(&self) -> Result<()> {
        self.rules.iter().try_for_each(|rule| rule.compile().map(drop))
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
