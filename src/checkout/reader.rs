//! Reads a tree's code with the stacks. Each file's facts and the whole reading are cached by what
//! they were made from, so a cache that is missing, stale, damaged or read-only costs only time.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use super::tree::FileTree;
use crate::code::extract::selection::{self, Format};
use crate::code::extract::{self, Facts, Fault};
use crate::code::reading::Reading;
use crate::code::resolve::{self, Source};
use crate::code::stack::Stack;
use crate::code::{Content, Tree, matches};
use crate::error::{Result, error};
use crate::file;

static STACKS: LazyLock<Vec<Stack>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/generated/stacks.json")))
        .unwrap_or_default()
});

/// Another build may read the same code differently, so it is part of every checksum.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(|it| it.metadata());
    format!("{:?}", program.map(|it| (it.len(), it.modified().ok())).ok())
});

/// The last reading of the working tree, and that of a commit.
static RECENT: Mutex<[Option<Kept>; 2]> = Mutex::new([None, None]);

/// A reading, with what it was made from.
#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    /// The positions of the files that were read. The same paths always give the same ones.
    files: Arc<[usize]>,
    /// The digest of all paths and of those files' versions, which is known without opening a file.
    versions: Option<u128>,
    /// The same with their contents, which outlasts a checkout or a `touch`.
    contents: u128,
    reading: Arc<Reading>,
}

impl Kept {
    fn is_current(&self, tree: &FileTree) -> bool {
        self.versions.is_some() && self.versions == digest_of_versions(tree, &self.files)
    }
}

pub(crate) fn read(tree: &FileTree) -> Result<Arc<Reading>> {
    let slot = usize::from(tree.is_commit());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let in_memory = recent()[slot].clone();
    let kept = match in_memory {
        Some(kept) if kept.is_current(tree) => kept,
        _ => renewed(tree, ["reading", "reading-of-commit"][slot], in_memory)?,
    };
    Ok(recent()[slot].insert(kept).reading.clone())
}

/// The reading from the cache's file of that name, or from the code if that has changed.
fn renewed(tree: &FileTree, name: &str, in_memory: Option<Kept>) -> Result<Kept> {
    let (paths, cache) = (tree.files().paths(), Cache::of(tree));
    let on_disk: Option<Kept> =
        cache.load(name).and_then(|bytes| postcard::from_bytes(&bytes).ok());
    if let Some(kept) = on_disk.as_ref().filter(|it| it.is_current(tree)) {
        return Ok(kept.clone());
    }
    let chosen = selection::chosen(paths);
    let digests = each_file(tree, &chosen, |file, content| digest_of_file(&paths[file], content))?;
    let contents = digest_of_state(paths, digests.iter().map(|it| it.unwrap_or(0)));
    let (contents, reading) =
        match in_memory.iter().chain(&on_disk).find(|it| it.contents == contents) {
            Some(kept) => (contents, kept.reading.clone()),
            None => on_large_stacks(|| read_anew(tree, &chosen, digests, &cache))?,
        };
    let files: Arc<[usize]> = chosen.iter().map(|(file, _)| *file).collect();
    let kept = Kept { versions: digest_of_versions(tree, &files), files, contents, reading };
    if on_disk.is_none_or(|it| (it.versions, it.contents) != (kept.versions, contents)) {
        cache.store(name, &kept);
    }
    Ok(kept)
}

/// The working tree as it was when it was last read, however it has changed since.
pub(crate) fn last_read(root: &Path) -> Option<Arc<Reading>> {
    let bytes = Cache(super::state_folder(root).ok()).load("reading")?;
    postcard::from_bytes::<Kept>(&bytes).ok().map(|kept| kept.reading)
}

/// Lowering and evaluating recurse as deeply as the code is nested, up to their limits.
fn on_large_stacks<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads = rayon::ThreadPoolBuilder::new().stack_size(resolve::STACK_BYTES).build();
    threads
        .map_err(|cause| error!(Io, "Can't start the threads that read the code: {cause}."))?
        .install(work)
}

/// Parses the files whose facts aren't cached. Also gives the digest of the contents that it read.
fn read_anew(
    tree: &FileTree,
    chosen: &[(usize, Format)],
    mut digests: Vec<Option<u128>>,
    cache: &Cache,
) -> Result<(u128, Arc<Reading>)> {
    let (paths, stored) = (tree.files().paths(), cache.load("facts").unwrap_or_default());
    let known: HashMap<u128, &[u8]> = postcard::from_bytes(&stored).unwrap_or_default();
    let recalled = |digest: &Option<u128>| postcard::from_bytes(known.get(digest.as_ref()?)?).ok();
    let mut facts: Vec<Option<Facts>> = digests.par_iter().map(recalled).collect();
    drop(known);
    drop(stored);

    let unknown: Vec<usize> = (0..chosen.len()).filter(|&at| facts[at].is_none()).collect();
    let formats: HashMap<usize, Format> = unknown.iter().map(|&at| chosen[at]).collect();
    // A file may have changed since its digest was taken.
    let parse = |file: usize, content: Content| {
        (digest_of_file(&paths[file], content), facts_of(&paths[file], formats[&file], content))
    };
    let parsed = each_file(tree, &unknown.iter().map(|&at| chosen[at]).collect::<Vec<_>>(), parse)?;
    for (&at, parsed) in unknown.iter().zip(parsed) {
        (digests[at], facts[at]) = parsed.unzip();
    }

    let read = chosen.iter().zip(&facts);
    let sources: Vec<Source> = read
        .filter_map(|((file, _), facts)| {
            Some(Source { path: &paths[*file], facts: facts.as_ref()? })
        })
        .collect();
    let store = || {
        // The working tree's facts serve its base too, and must not give way to a commit's.
        if !unknown.is_empty() && !tree.is_commit() {
            let entry = |(digest, facts): (&Option<u128>, &Option<Facts>)| {
                Some(((*digest)?, postcard::to_stdvec(facts.as_ref()?).ok()?))
            };
            cache.store(
                "facts",
                &digests.iter().zip(&facts).filter_map(entry).collect::<HashMap<_, _>>(),
            );
        }
    };
    let (reading, ()) = rayon::join(|| resolve::resolve(&sources, paths, &STACKS), store);
    Ok((digest_of_state(paths, digests.iter().map(|it| it.unwrap_or(0))), Arc::new(reading)))
}

fn facts_of(path: &str, format: Format, content: Content) -> Facts {
    match content {
        Content::Part([]) => Fault::NotAtHand.into(),
        Content::Whole(bytes) if bytes.len() <= extract::MAX_FILE_BYTES => {
            match matches::text(bytes) {
                Some(text) => extract::facts(path, format, &String::from_utf8_lossy(&text)),
                None => Fault::NotText.into(),
            }
        }
        _ => Fault::TooLarge.into(),
    }
}

/// What `work` makes of each file, in their order.
fn each_file<T: Send>(
    tree: &dyn Tree,
    files: &[(usize, Format)],
    work: impl Fn(usize, Content) -> T + Sync,
) -> Result<Vec<Option<T>>> {
    let files: Vec<usize> = files.iter().map(|(file, _)| *file).collect();
    let mut results = tree.each(&files, work)?;
    Ok(files.iter().map(|file| results.remove(file)).collect())
}

fn digest_of_file(path: &str, content: Content) -> u128 {
    match content {
        Content::Whole(bytes) => {
            XxHash3_128::oneshot(bytes) ^ XxHash3_128::oneshot(path.as_bytes()).rotate_left(1)
        }
        Content::Part(bytes) => bytes.len() as u128 + 1,
    }
}

/// `files` may be positions in a tree with other paths, which then has another digest or none.
fn digest_of_versions(tree: &FileTree, files: &[usize]) -> Option<u128> {
    let paths = tree.files().paths();
    let version = |&file: &usize| if file < paths.len() { tree.version(file) } else { None };
    Some(digest_of_state(paths, files.iter().map(version).collect::<Option<Vec<u128>>>()?))
}

fn digest_of_state(paths: &[String], files: impl IntoIterator<Item = u128>) -> u128 {
    let mut bytes = paths.join("\0").into_bytes();
    bytes.extend(files.into_iter().flat_map(u128::to_le_bytes));
    XxHash3_128::oneshot(&bytes)
}

/// Files that end with a checksum of the build and of the rest.
pub(super) struct Cache(Option<PathBuf>);

impl Cache {
    pub(super) fn of(tree: &FileTree) -> Self {
        Self(super::state_folder(tree.root()).ok())
    }

    fn checksum(bytes: &[u8]) -> [u8; 16] {
        (XxHash3_128::oneshot(bytes) ^ XxHash3_128::oneshot(BUILD.as_bytes())).to_le_bytes()
    }

    pub(super) fn load(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = file::read(&self.0.as_ref()?.join(name)).ok()??;
        let checksum = bytes.split_off(bytes.len().checked_sub(16)?);
        if checksum == Self::checksum(&bytes) { Some(bytes) } else { None }
    }

    pub(super) fn store(&self, name: &str, value: &impl Serialize) {
        if let (Some(folder), Ok(mut bytes)) = (&self.0, postcard::to_stdvec(value)) {
            bytes.extend(Self::checksum(&bytes));
            _ = file::replace_private(&folder.join(name), &bytes);
        }
    }
}
