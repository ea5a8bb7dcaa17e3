//! Code as it is compared between two states: without the layout that a formatter changes.

use foldhash::HashMap;

use super::{Content, Tree, matches};
use crate::error::Result;

/// The lines of some files, by path.
#[derive(Default)]
pub(super) struct Texts(HashMap<String, Vec<String>>);

impl Texts {
    /// A file that the tree lacks, or that is no text, is left out.
    pub fn read<'a>(tree: &dyn Tree, paths: impl Iterator<Item = &'a str>) -> Result<Self> {
        Self::read_as(tree, paths, bare)
    }

    /// The same, with what `kept` leaves of each line.
    pub fn read_as<'a>(
        tree: &dyn Tree,
        paths: impl Iterator<Item = &'a str>,
        kept: fn(&str) -> String,
    ) -> Result<Self> {
        let mut files: Vec<usize> = paths.filter_map(|it| tree.files().position(it)).collect();
        files.sort_unstable();
        files.dedup();
        let texts = tree.each(&files, |file, content| {
            let Content::Whole(bytes) = content else { return None };
            let lines = String::from_utf8_lossy(&matches::text(bytes)?).lines().map(kept).collect();
            Some((tree.files().paths()[file].clone(), lines))
        })?;
        Ok(Self(texts.into_values().flatten().collect()))
    }

    pub fn lines(&self, path: &str) -> &[String] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }

    /// The text from a first line to a last, or that of the whole file.
    pub fn of(&self, path: &str, range: Option<(usize, usize)>) -> Option<String> {
        let lines = self.0.get(path)?;
        let (first, last) = range.unwrap_or((1, lines.len()));
        let own = lines.iter().take(last).skip(first.saturating_sub(1));
        Some(own.map(String::as_str).collect())
    }
}

/// Formatters move spaces, swap quotes, and add or drop commas, semicolons and parentheses.
pub(super) fn bare(line: &str) -> String {
    let kept = line.chars().filter(|it| !it.is_whitespace() && !",;()".contains(*it));
    kept.map(|it| if "'`".contains(it) { '"' } else { it }).collect()
}
