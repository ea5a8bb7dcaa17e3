//! The tests in one state of the code. It doesn't depend on the map.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::stack::TestStack;
use super::tags::Tag;
use crate::model::Platform;

pub(crate) static STACKS: LazyLock<Vec<TestStack>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/generated/test_stacks.json")))
        .unwrap_or_default()
});

/// Which test files a caller needs, beside those that the map names by these paths.
#[cfg_attr(not(feature = "reader"), allow(dead_code))]
pub(crate) enum Wanted {
    /// Only results and suggestions need the files without a tag, which are most.
    All(HashSet<String>),
    Tagged(HashSet<String>),
}

#[cfg(feature = "reader")]
impl Wanted {
    pub fn names(&self, path: &str) -> bool {
        let (Self::All(named) | Self::Tagged(named)) = self;
        named.contains(path)
    }
}

#[derive(Default)]
pub(crate) struct Inventory {
    /// In the order of their paths.
    pub files: Vec<TestFile>,
    /// The submodules whose files are not at hand.
    pub absent_folders: Vec<String>,
}

pub(crate) struct TestFile {
    pub path: String,
    /// The folder of its nearest manifest, with a final slash unless it is the root.
    pub app: String,
    /// Those of its app. A backend has none, and its tests count for all.
    pub platforms: Vec<Platform>,
    /// What a result that names no file may have before a test's suites.
    pub addresses: Vec<String>,
    pub facts: Arc<TestFacts>,
}

/// What one file's text gives.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TestFacts {
    /// A position in [`STACKS`].
    pub stack: usize,
    pub package: Option<String>,
    /// A position in its stack's `drivers`.
    pub driver: Option<usize>,
    /// In the order of the text, so each comes before those within it.
    pub blocks: Vec<Block>,
    /// Why some or all of its tests may be missing, as the end of a sentence.
    pub fault: Option<String>,
    /// Whether its text has a tag that none of its blocks has.
    pub has_loose_tag: bool,
}

impl TestFacts {
    /// Its fault, if that may hide a tagged test. Most syntax errors cost only a line in some body.
    pub(super) fn serious_fault(&self) -> Option<&str> {
        if self.blocks.is_empty() || self.has_loose_tag { self.fault.as_deref() } else { None }
    }
}

/// A test or a suite. A test may have tests within it, as in Go.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Block {
    pub parent: Option<usize>,
    /// The position after the last block within it.
    pub end: usize,
    pub is_test: bool,
    pub line: usize,
    /// As the source spells it.
    pub name: String,
    /// The names that its results may have, with holes for what only a run tells. There is at least one.
    pub reported: Vec<String>,
    pub tags: Vec<Tag>,
    /// Whether the source says that it, or a suite around it, doesn't run.
    pub is_skipped: bool,
    /// Whether the source says that it passes by failing.
    pub is_expected_to_fail: bool,
    /// The distinct words of a test's code, with spaces between them.
    pub words: String,
    /// The texts in a test's code that look like the path of a route.
    pub routes: Vec<String>,
}

impl Block {
    /// Going by the source alone.
    pub(super) fn proves_nothing(&self) -> bool {
        self.is_skipped || self.is_expected_to_fail
    }
}

/// A block, by the positions of its file and of itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BlockId {
    pub file: usize,
    pub block: usize,
}

impl Inventory {
    pub(super) fn position(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()
    }

    pub(super) fn block(&self, id: BlockId) -> &Block {
        &self.files[id.file].facts.blocks[id.block]
    }

    /// The tests among some blocks of a file.
    pub(super) fn tests_in(
        &self,
        file: usize,
        blocks: Range<usize>,
    ) -> impl Iterator<Item = BlockId> {
        blocks.map(move |block| BlockId { file, block }).filter(|id| self.block(*id).is_test)
    }

    pub(super) fn tests_of(&self, file: usize) -> impl Iterator<Item = BlockId> {
        self.tests_in(file, 0..self.files[file].facts.blocks.len())
    }

    /// The tests within a block, and itself if it is one.
    pub(super) fn tests_under(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        self.tests_in(id.file, id.block..self.block(id).end)
    }

    /// The suites around a block, from the outside, and then itself.
    pub(super) fn chain(&self, id: BlockId) -> Vec<&Block> {
        let blocks = &self.files[id.file].facts.blocks;
        let around = std::iter::successors(Some(&blocks[id.block]), |it| Some(&blocks[it.parent?]));
        let mut chain: Vec<&Block> = around.collect();
        chain.reverse();
        chain
    }

    /// As in `Gifts > sends once`.
    pub(super) fn full_name(&self, id: BlockId) -> String {
        let names = self.chain(id).into_iter().map(|it| it.name.as_str());
        names.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" > ")
    }

    /// Whether a file may still have a tagged test that wasn't found.
    pub(super) fn hides_tests(&self, path: &str) -> bool {
        match self.position(path) {
            Some(file) => self.files[file].facts.serious_fault().is_some(),
            None => self.fault(path).is_some(),
        }
    }

    /// Why a file may have tests that weren't found.
    pub(super) fn fault(&self, path: &str) -> Option<&str> {
        let holds_it =
            |folder: &String| path.strip_prefix(folder).is_some_and(|it| it.starts_with('/'));
        if self.absent_folders.iter().any(holds_it) {
            return Some("is not in this clone");
        }
        self.files[self.position(path)?].facts.fault.as_deref()
    }
}

impl TestFile {
    pub(super) fn stack(&self) -> &'static TestStack {
        &STACKS[self.facts.stack]
    }
}
