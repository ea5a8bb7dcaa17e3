//! Where two texts differ, by lines that are counted from 1.

use diffy::DiffOptions;

/// From a line up to, but not including, another.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub first: usize,
    pub end: usize,
}

/// Each run of lines that differs, in the one text and in the other.
pub(crate) fn hunks(one: &str, other: &str) -> Vec<[Span; 2]> {
    let patch = DiffOptions::new().set_context_len(0).create_patch(one, other);
    let span = |range: diffy::HunkRange| {
        // A diff names an empty range by the line above it.
        let first = range.start() + usize::from(range.is_empty());
        Span { first, end: first + range.len() }
    };
    patch.hunks().iter().map(|hunk| [span(hunk.old_range()), span(hunk.new_range())]).collect()
}
