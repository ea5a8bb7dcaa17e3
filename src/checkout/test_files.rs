//! Reads a tree's tests. Each file's facts are cached by its content, and a file without a tag is
//! parsed only for a caller that needs it.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use super::reader::Cache;
use super::tree::FileTree;
use crate::code::extract::manifest::{self, Manifest};
use crate::code::extract::{Fault, test_file};
use crate::code::proof::inventory::{Inventory, STACKS, TestFacts, Wanted};
use crate::code::proof::stack::holds;
use crate::code::proof::{apps, tags};
use crate::code::{Content, Tree, matches};
use crate::error::Result;

const CACHE_NAME: &str = "tests";

/// What is known of a file whose path may be a test's.
#[derive(Clone, Serialize, Deserialize)]
struct Known {
    version: Option<u128>,
    digest: u128,
    /// `None` if its text shows that it has no tests.
    stack: Option<usize>,
    has_tag: bool,
    /// `None` until it is parsed.
    facts: Option<Arc<TestFacts>>,
}

impl Known {
    fn is_wanted(&self, path: &str, wanted: &Wanted) -> bool {
        self.stack.is_some()
            && (matches!(wanted, Wanted::All(_)) || self.has_tag || wanted.names(path))
    }

    fn suffices(&self, path: &str, wanted: &Wanted) -> bool {
        self.facts.is_some() || !self.is_wanted(path, wanted)
    }
}

pub(crate) fn tests(tree: &FileTree, wanted: &Wanted) -> Result<Inventory> {
    let paths = tree.files().paths();
    let chosen: Vec<usize> =
        (0..paths.len()).filter(|it| apps::stacks_for(&paths[*it]).next().is_some()).collect();
    let cache = Cache::of(tree);
    let stored = if chosen.is_empty() { None } else { cache.load(CACHE_NAME) };
    let earlier: HashMap<String, Known> =
        stored.and_then(|it| postcard::from_bytes(&it).ok()).unwrap_or_default();

    let (mut known, mut stale) = (HashMap::<&str, Known>::default(), Vec::new());
    for file in chosen {
        let (path, version) = (&paths[file], tree.version(file));
        match earlier.get(path) {
            Some(it) if version.is_some() && it.version == version && it.suffices(path, wanted) => {
                known.insert(path, it.clone());
            }
            _ => stale.push(file),
        }
    }
    let fresh = <dyn Tree>::each(tree, &stale, |file, content| {
        let read = read(&paths[file], content, earlier.get(&paths[file]), wanted);
        (paths[file].as_str(), Known { version: tree.version(file), ..read })
    })?;
    known.extend(fresh.into_values());
    let state = |it: &Known| (it.version, it.digest, it.facts.is_some());
    let is_news = |(path, it): (&&str, &Known)| earlier.get(*path).map(state) != Some(state(it));
    // The working tree's facts serve its base too, and must not give way to a commit's.
    if !tree.is_commit() && known.iter().any(is_news) {
        cache.store(CACHE_NAME, &known);
    }

    let mut found: Vec<(&str, Arc<TestFacts>)> = Vec::new();
    for (path, it) in known.into_iter().filter(|(path, it)| it.is_wanted(path, wanted)) {
        // A file without tests matters only if somebody expects some in it.
        let is_expected = it.has_tag || wanted.names(path);
        found.extend(
            it.facts.filter(|it| is_expected || !it.blocks.is_empty()).map(|it| (path, it)),
        );
    }
    found.sort_unstable_by_key(|(path, _)| *path);
    let manifests = manifests(tree, &found)?;
    Ok(Inventory {
        files: found
            .into_iter()
            .map(|(path, facts)| apps::test_file(path, facts, &manifests))
            .collect(),
        absent_folders: tree.absent_folders().to_vec(),
    })
}

fn read(path: &str, content: Content, earlier: Option<&Known>, wanted: &Wanted) -> Known {
    let (Content::Whole(bytes) | Content::Part(bytes)) = content;
    let digest = XxHash3_128::oneshot(bytes) ^ u128::from(matches!(content, Content::Part(_)));
    if let Some(earlier) = earlier.filter(|it| it.digest == digest && it.suffices(path, wanted)) {
        return earlier.clone();
    }
    let text = match content {
        Content::Part([]) => Err(Fault::NotAtHand),
        Content::Part(_) => Err(Fault::TooLarge),
        Content::Whole(bytes) => matches::text(bytes).ok_or(Fault::NotText),
    };
    let mut known = Known {
        version: None,
        digest,
        stack: apps::stacks_for(path).next(),
        has_tag: false,
        facts: None,
    };
    match text {
        Ok(text) => {
            let text = String::from_utf8_lossy(&text);
            known.stack = apps::stacks_for(path).find(|it| holds(&STACKS[*it].text, &text));
            known.has_tag = tags::find(&text, 1).next().is_some();
            if known.is_wanted(path, wanted) {
                known.facts = known.stack.map(|it| Arc::new(test_file::facts(path, it, &text)));
            }
        }
        Err(fault) => {
            known.has_tag = fault == Fault::NotAtHand;
            known.facts = known.stack.map(|it| Arc::new(test_file::unread(it, fault)));
        }
    }
    known
}

/// Those around these test files, by their paths.
fn manifests(
    tree: &dyn Tree,
    tests: &[(&str, Arc<TestFacts>)],
) -> Result<HashMap<String, Manifest>> {
    let by_folder =
        tests.iter().unique_by(|(path, it)| (path.rsplit_once('/').map(|it| it.0), it.stack));
    let around = by_folder.flat_map(|(path, it)| apps::manifests_around(path, it.stack));
    let files: Vec<usize> = around.filter_map(|it| tree.files().position(&it)).unique().collect();
    let manifests = tree.each(&files, |file, content| {
        let (path, Content::Whole(bytes) | Content::Part(bytes)) =
            (&tree.files().paths()[file], content);
        let text = matches::text(bytes).unwrap_or_default();
        let name = path.rsplit('/').next().unwrap_or(path);
        let manifest = manifest::manifest(name, &String::from_utf8_lossy(&text));
        (path.clone(), manifest.unwrap_or_default())
    })?;
    Ok(manifests.into_values().collect())
}
