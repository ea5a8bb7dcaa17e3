//! The lines that read a top-level constant which has changed. It goes by the text alone, since the
//! reading knows which functions run, but not which values they use.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use itertools::Itertools;
use regex::Regex;

use super::texts::{Texts, bare};
use super::{Base, Workspace};
use crate::error::Result;

const MOST_CONSTANTS: usize = 200;
const ENDINGS: [&str; 15] = [
    "cjs", "go", "js", "jsx", "kt", "mjs", "mts", "php", "py", "rb", "rs", "svelte", "swift", "ts",
    "tsx",
];

/// A name that is given a value at the very start of a line.
static DECLARATION: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let keywords = r"(?:export|pub|pub\(crate\)|public|private|internal|const|static|let|var|val)";
    Regex::new(&format!(r"^(?:{keywords} )*([A-Za-z_][A-Za-z0-9_]*) *(?::[^=]*)?=(?:[^=]|$)")).ok()
});

/// By file and line, the file of a changed constant that is named there.
#[derive(Default)]
pub(super) struct Readers<'a>(HashMap<&'a str, BTreeMap<usize, &'a str>>);

impl<'a> Readers<'a> {
    /// Only the files in `wanted` are searched, and only if a constant has changed since the base.
    pub fn find(base: &'a Base, wanted: &[&'a str], workspace: &dyn Workspace) -> Result<Self> {
        let is_code = |path: &&str| path.rsplit_once('.').is_some_and(|it| ENDINGS.contains(&it.1));
        let changed = base.changed.paths().iter().map(String::as_str).filter(is_code).collect_vec();
        let mut readers = Self::default();
        if changed.is_empty() || wanted.is_empty() {
            return Ok(readers);
        }
        let tree = workspace.files()?;
        let old_texts = Texts::read_as(&*base.tree, changed.iter().copied(), str::to_owned)?;
        let texts = Texts::read_as(&*tree, changed.iter().copied(), str::to_owned)?;
        let mut edited = Vec::new();
        for path in changed {
            let old = constants(old_texts.lines(path));
            let own = constants(texts.lines(path)).into_iter();
            let own = own.filter(|(name, text)| old.get(name).is_some_and(|it| it != text));
            edited.extend(own.map(|(name, _)| (path, name)));
        }
        edited.truncate(MOST_CONSTANTS);
        if edited.is_empty() {
            return Ok(readers);
        }
        let sources = Texts::read_as(&*tree, wanted.iter().copied(), str::to_owned)?;
        for (&path, &(home, name)) in wanted.iter().cartesian_product(&edited) {
            let lines = sources.lines(path);
            if path == home || imports(lines, home, name) {
                let naming = lines.iter().positions(|line| has_word(line, name));
                readers.0.entry(path).or_default().extend(naming.map(|at| (at + 1, home)));
            }
        }
        Ok(readers)
    }

    /// The file of a changed constant that is read from a first line to a last.
    pub fn source(&self, path: &str, (first, last): (usize, usize)) -> Option<&'a str> {
        let (line, home) = self.0.get(path)?.range(first..).next()?;
        if *line <= last { Some(home) } else { None }
    }
}

/// By name, the text of each constant that is no function. It ends where the next statement starts.
fn constants(lines: &[String]) -> BTreeMap<&str, String> {
    let (mut constants, mut name, mut is_in_text) = (BTreeMap::<_, String>::new(), None, false);
    for line in lines {
        let is_inner = |first: char| first.is_whitespace() || ")]}".contains(first);
        if !is_in_text && line.starts_with(|it| !is_inner(it)) {
            let declared = DECLARATION.as_ref().and_then(|it| it.captures(line)?.get(1));
            name = declared.map(|it| it.as_str());
        }
        if let Some(name) = name {
            *constants.entry(name).or_default() += &bare(line);
        }
        is_in_text ^= (line.matches('`').count() + line.matches(r#"""""#).count()) % 2 == 1;
    }
    constants.retain(|_, text| !text.contains("=>") && !text.contains("=function"));
    constants
}

/// Whether a file takes a name from another: with its first mention of that file, or as `file.name`.
fn imports(lines: &[String], home: &str, name: &str) -> bool {
    let mut stems = home.rsplit('/').map(|it| it.rsplit_once('.').map_or(it, |it| it.0));
    let Some(stem) = stems.find(|it| !matches!(*it, "index" | "mod" | "__init__")) else {
        return false;
    };
    let Some(first) = lines.iter().position(|line| has_word(line, stem)) else { return false };
    let qualified = format!("{stem}.{name}");
    lines[..=first].iter().any(|line| has_word(line, name))
        || lines.iter().any(|line| has_word(line, &qualified))
}

fn has_word(line: &str, word: &str) -> bool {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    line.match_indices(word).any(|(at, _)| {
        !line[..at].ends_with(is_letter) && !line[at + word.len()..].starts_with(is_letter)
    })
}
