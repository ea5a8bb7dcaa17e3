//! What commits changed, as lines of today's code.

use super::matches;
use super::texts::bare;
use crate::model::hunks::{Span, hunks};

/// Of more commits, only the newest are looked at.
pub(crate) const MOST_COMMITS: usize = 1_000;
/// Comparing takes time with the square of the lines that differ, so a longer file changes as a whole.
const MOST_LINES: usize = 10_000;

#[derive(Default)]
pub(crate) struct Log {
    /// Newest first.
    pub commits: Vec<Commit>,
    /// There are more than [`MOST_COMMITS`].
    pub is_cut: bool,
    pub is_shallow: bool,
}

pub(crate) struct Commit {
    pub id: String,
    pub subject: String,
    /// By today's path, each first and last line, counted from 1.
    pub lines: Vec<(String, Vec<(usize, usize)>)>,
}

/// A file's lines without the layout that a formatter changes.
pub(crate) fn comparable(bytes: &[u8]) -> String {
    let text = matches::text(bytes).unwrap_or(bytes.into());
    String::from_utf8_lossy(&text).lines().map(|line| bare(line) + "\n").collect()
}

/// Where the change from `old` to `new` lies in a later text. Lines that were taken out count as
/// the line above them, and lines that were rewritten since as what took their place.
pub(crate) fn lines_today(old: &str, new: &str, today: &str) -> Vec<(usize, usize)> {
    let length = |text: &str| text.lines().count();
    if old != new && [old, new, today].iter().any(|text| length(text) > MOST_LINES) {
        return vec![(1, length(today).max(1))];
    }
    let later = hunks(new, today);
    let moved = |line: usize| {
        let before = later.partition_point(|[from, _]| from.first <= line);
        match later[..before].last() {
            Some([from, to]) if line < from.end => (to.first, to.end),
            Some([from, to]) => (line - from.end + to.end, line - from.end + to.end + 1),
            None => (line, line + 1),
        }
    };
    let place = |[_, changed]: [Span; 2]| {
        let changed = if changed.first == changed.end {
            Span { first: (changed.first - 1).max(1), end: changed.first.max(2) }
        } else {
            changed
        };
        let (first, end) = (moved(changed.first).0, moved(changed.end - 1).1);
        if first < end { Some((first, end - 1)) } else { None }
    };
    let texts = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let text = |side: usize, span: Span| texts[side][span.first - 1..span.end - 1].concat();
    // Lines that were only broken elsewhere are no change.
    let edited = hunks(old, new).into_iter().filter(|[from, to]| text(0, *from) != text(1, *to));
    edited.filter_map(place).collect()
}

#[cfg(test)]
#[test]
fn a_change_is_found_where_later_edits_have_left_it() {
    let text = |letters: &str| letters.chars().flat_map(|it| [it, '\n']).collect::<String>();
    for (old, new, today, lines) in [
        ("abc", "aXc", "aXc", &[(2, 2)][..]),
        ("abc", "aXc", "12aXc3", &[(4, 4)]),
        ("abcd", "abcXY", "cXY", &[(2, 3)]),
        ("abc", "aXc", "a12c", &[(2, 3)]),
        ("abc", "aXbc", "abc", &[]),
        ("abc", "ac", "1ac", &[(2, 2)]),
        ("abc", "bc", "bc", &[(1, 1)]),
        ("", "ab", "a1b", &[(1, 3)]),
        ("abc", "XbY", "Xb1Y", &[(1, 1), (4, 4)]),
    ] {
        assert_eq!(lines_today(&text(old), &text(new), &text(today)), lines, "{old} {new} {today}");
    }
}
