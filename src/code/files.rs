//! A list of files, and which of them a path or a glob covers.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use crate::model::code_link::path_fault;
use crate::model::pattern;

pub(super) const GLOB_SYNTAX: [char; 5] = ['*', '?', '[', '{', '\\'];
/// Up to this many globs, trying each on every file costs less than indexing the paths.
const FEW_GLOBS: usize = 100;

/// Positions in a list of files, in order. All the nodes with one entry share one list.
pub(super) type Covered = Arc<[usize]>;

/// Paths from the repository's root, with `/`. They are sorted, so a folder's files lie together.
#[derive(Default)]
pub(crate) struct Files {
    paths: Vec<String>,
    /// What each folder and glob that was asked for covers.
    answers: Mutex<HashMap<String, Covered>>,
    /// For any three bytes, the files whose paths have them in a row.
    trigrams: OnceLock<HashMap<[u8; 3], Vec<usize>>>,
}

impl Files {
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.sort_unstable();
        paths.dedup();
        Self { paths, ..Self::default() }
    }

    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.paths.binary_search_by(|file| file.as_str().cmp(path)).ok()
    }

    pub fn has(&self, path: &str) -> bool {
        self.position(path).is_some()
    }

    /// The files below a folder, which is the root if it is empty.
    pub fn under(&self, folder: &str) -> Range<usize> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let start = self.paths.partition_point(|file| *file < prefix);
        start..start + self.paths[start..].partition_point(|file| file.starts_with(&prefix))
    }

    /// The files that an entry covers: the file or the folder of that very name, or else those that
    /// it matches as a glob.
    pub(super) fn covered(&self, entry: &str) -> Covered {
        if path_fault(entry).is_some() {
            return Covered::default();
        }
        let entry = tidied(entry);
        if let Some(position) = self.position(&entry) {
            return Arc::new([position]);
        }
        let folder = self.under(&entry);
        if folder.is_empty() && !entry.contains(GLOB_SYNTAX) {
            return Covered::default();
        }
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = answers().get(&entry) {
            return known.clone();
        }
        let asked = answers().len();
        let covered =
            if folder.is_empty() { self.matching(&entry, asked) } else { folder.collect() };
        answers().insert(entry, covered.clone());
        covered
    }

    /// A glob's leading folders are taken literally as far as they exist, so `app/[id]/*.tsx` means
    /// what it seems to. Compiling and matching are slow, so its plain text rules out most files first.
    fn matching(&self, glob: &str, asked: usize) -> Covered {
        let (mut inside, mut start) = (0..self.paths.len(), 0);
        for (slash, _) in glob.match_indices('/') {
            let narrower = self.under(&glob[..slash]);
            if narrower.is_empty() {
                break;
            }
            (inside, start) = (narrower, slash + 1);
        }
        let texts = plain_texts(&glob[start..]);
        let rarest = if asked > FEW_GLOBS { self.with_rarest_trigram(&texts) } else { None };
        let mut files: Vec<usize> = match rarest {
            Some(files) if files.len() < inside.len() => files.to_vec(),
            _ => inside.clone().collect(),
        };
        let has_texts = |file: usize| texts.iter().all(|text| self.paths[file].contains(text));
        files.retain(|file| inside.contains(file) && has_texts(*file));
        if !files.is_empty() {
            let Ok(glob) = pattern::glob(&glob[start..]) else { return Covered::default() };
            files.retain(|&file| glob.is_match(&self.paths[file][start..]));
        }
        files.into()
    }

    /// A short list that includes every file whose path has all these texts.
    fn with_rarest_trigram(&self, texts: &[&str]) -> Option<&[usize]> {
        let trigrams = self.trigrams.get_or_init(|| {
            let mut trigrams: HashMap<[u8; 3], Vec<usize>> = HashMap::default();
            for (file, path) in self.paths.iter().enumerate() {
                for trigram in path.as_bytes().array_windows() {
                    let files = trigrams.entry(*trigram).or_default();
                    if files.last() != Some(&file) {
                        files.push(file);
                    }
                }
            }
            trigrams
        });
        let own = texts.iter().flat_map(|text| text.as_bytes().array_windows::<3>());
        own.map(|it| trigrams.get(it).map_or(&[][..], Vec::as_slice)).min_by_key(|it| it.len())
    }
}

/// Texts that every match of a glob has. Braces, brackets and escapes, and all between them, give
/// none. Neither does the slash of a `**/`, which may stand for nothing.
fn plain_texts(glob: &str) -> Vec<&str> {
    let start = glob.split(['{', '[', '\\']).next().unwrap_or_default();
    let end = glob[start.len()..].rsplit(['}', ']', '\\']).next().unwrap_or_default();
    let texts = [start, end].into_iter().flat_map(|part| part.split(['*', '?']));
    texts.map(|text| text.trim_matches('/')).filter(|text| !text.is_empty()).collect()
}

/// An entry as people type it, without `./` and without doubled or final slashes.
pub(super) fn tidied(entry: &str) -> String {
    let segments = entry.trim().split('/').filter(|segment| !matches!(*segment, "" | "."));
    segments.collect::<Vec<_>>().join("/")
}
