//! The lines that tell git how to merge each of a map's files.
//!
//! The committed `.gitattributes` gives the journal git's union merge, which also works for
//! teammates who lack our program. The clone's own `info/attributes` outranks it, and sends the
//! journal and the quality files to our driver.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Checkout, driver};
use crate::error::Result;
use crate::file;

/// Where a map's files really are. Git merges the target of a symlink, and not the link.
pub struct MapFiles {
    pub bundle: PathBuf,
    pub journal: PathBuf,
    /// The folder of the journal's archives.
    pub archives: PathBuf,
    /// The folder that has a folder for each audit.
    pub audits: PathBuf,
}

/// Lines that an attribute file lacks.
pub struct Missing {
    pub file: PathBuf,
    pub lines: Vec<String>,
}

const ARCHIVE: &str = "archive-*.jsonl";

/// What the committed files lack, beside the bundle and beside the journal.
pub fn missing_committed(files: &MapFiles) -> Vec<Missing> {
    let wanted = [
        (&files.bundle, "", driver::NAME),
        (&files.journal, "", "union"),
        (&files.archives, ARCHIVE, "union"),
    ];
    let mut missing: Vec<Missing> = Vec::new();
    for (path, below, driver) in wanted {
        let (folder, name) = (file::parent(path), path.file_name().unwrap_or_default());
        let file = folder.join(".gitattributes");
        let line = format!("{} merge={driver}", pattern(name.as_ref(), below));
        if has_line(&file, &line) || is_set_above(folder, &path.join(below), driver) {
            continue;
        }
        match missing.iter_mut().find(|other| other.file == file) {
            Some(other) => other.lines.push(line),
            None => missing.push(Missing { file, lines: vec![line] }),
        }
    }
    missing
}

/// What this clone's own attribute file lacks. It names the bundle too, for the branches that are
/// older than the committed file.
pub fn missing_local(checkout: &Checkout, files: &MapFiles) -> Result<Option<Missing>> {
    let file =
        checkout.root().join(checkout.git(&["rev-parse", "--git-path", "info/attributes"])?);
    let wanted = [
        (&files.bundle, ""),
        (&files.journal, ""),
        (&files.archives, ARCHIVE),
        (&files.audits, "*/scores.json"),
        (&files.audits, "*/findings.json"),
    ];
    let lines = wanted.into_iter().filter_map(|(path, below)| {
        let inside = path.strip_prefix(checkout.root()).ok()?;
        Some(format!("/{} merge={}", pattern(inside, below), driver::NAME))
    });
    let lines: Vec<String> = lines.filter(|line| !has_line(&file, line)).collect();
    Ok(if lines.is_empty() { None } else { Some(Missing { file, lines }) })
}

impl Missing {
    pub fn add(&self) -> Result<()> {
        let mut bytes = file::read(&self.file)?.unwrap_or_default();
        if bytes.last().is_some_and(|last| *last != b'\n') {
            bytes.push(b'\n');
        }
        bytes.extend(format!("{}\n", self.lines.join("\n")).bytes());
        file::replace(&self.file, &bytes)
    }
}

/// A pattern for exactly this path, followed by the glob `below` if there is one.
fn pattern(path: &Path, below: &str) -> String {
    let escaped = |c: char| match c {
        _ if c.is_whitespace() => "[[:space:]]".to_owned(),
        '*' | '?' | '[' | '\\' | '#' | '!' | '"' => format!("\\{c}"),
        _ => c.to_string(),
    };
    let parts = path.iter().map(|part| part.to_string_lossy().chars().map(escaped).collect());
    let mut parts: Vec<String> = parts.collect();
    if !below.is_empty() {
        parts.push(below.to_owned());
    }
    parts.join("/")
}

fn has_line(file: &Path, line: &str) -> bool {
    text_of(file).lines().any(|it| it.trim() == line)
}

/// A file that can't be read sets nothing, for git too.
pub(super) fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&file::read(path).ok().flatten().unwrap_or_default()).into_owned()
}

/// Whether a committed attribute file higher up gives a path this driver. Git can't be asked,
/// because its answer would include the clone's own file.
fn is_set_above(folder: &Path, path: &Path, driver: &str) -> bool {
    let Some(checkout) = Checkout::around(folder) else { return false };
    let setting = format!("merge={driver}");
    let path: PathBuf = path.components().collect();
    folder.ancestors().take_while(|above| above.starts_with(checkout.root())).any(|above| {
        let text = text_of(&above.join(".gitattributes"));
        let lines = text.lines().filter(|line| line.split_whitespace().any(|word| word == setting));
        let patterns = lines.filter_map(|line| line.split_whitespace().next());
        matcher(above, patterns).matched(&path, false).is_ignore()
    })
}

/// Patterns in git's syntax, as a file in `folder` has them. One that can't be read matches nothing.
pub(super) fn matcher<'a>(folder: &Path, patterns: impl Iterator<Item = &'a str>) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    patterns.for_each(|pattern| drop(builder.add_line(None, pattern)));
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
