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
    /// By today's path, each first and last line, counted from 1. Where lines were only taken out,
    /// the first is the one below the gap and the last the one above, so only a range with both overlaps.
    pub lines: Vec<(String, Vec<(usize, usize)>)>,
}

/// A file's lines without the layout that a formatter changes.
#[derive(Default)]
pub(crate) struct Comparable {
    text: String,
    /// How far each line was indented. A blank one has none, and one that closes a block the most.
    depths: Vec<Option<usize>>,
}

pub(crate) fn comparable(bytes: &[u8]) -> Comparable {
    let text = matches::text(bytes).unwrap_or(bytes.into());
    let text = String::from_utf8_lossy(&text);
    let depth = |line: &str| match line.trim() {
        "" => None,
        code if code == "end" || code.starts_with(['}', ')', ']']) || code.starts_with("</") => {
            Some(usize::MAX)
        }
        _ => Some(line.len() - line.trim_start().len()),
    };
    Comparable {
        text: text.lines().map(|line| bare(line) + "\n").collect(),
        depths: text.lines().map(depth).collect(),
    }
}

impl Comparable {
    /// Whether these lines end a block that nothing closes, as in Python.
    fn ends_block(&self, lines: Span) -> bool {
        let (above, rest) = self.depths.split_at(lines.first - 1);
        let (own, below) = rest.split_at(lines.end - lines.first);
        let first = |depths: &[Option<usize>]| depths.iter().find_map(|it| *it).unwrap_or(0);
        first(own) > first(below)
            && above.last().copied().flatten().is_some_and(|it| it <= first(own))
    }
}

/// Where the change from `before` to `new` lies in a later text. Lines that were taken out count as
/// the gap that they left or, at the end of a block, as the line above. Lines that were rewritten
/// since count as what took their place.
pub(crate) fn lines_today(
    before: &Comparable,
    new: &Comparable,
    today: &Comparable,
) -> Vec<(usize, usize)> {
    let [old, new, today] = [before, new, today].map(|it| it.text.as_str());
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
    let place = |[removed, mut changed]: [Span; 2]| {
        if changed.first == changed.end {
            if changed.first == 1 || !before.ends_block(removed) {
                return Some((moved(changed.first).0, moved(changed.first - 1).1 - 1));
            }
            changed.first -= 1;
        }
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
    let text =
        |letters: &str| comparable(&Vec::from_iter(letters.bytes().flat_map(|it| [it, b'\n'])));
    for (old, new, today, lines) in [
        ("abc", "aXc", "aXc", &[(2, 2)][..]),
        ("abc", "aXc", "12aXc3", &[(4, 4)]),
        ("abcd", "abcXY", "cXY", &[(2, 3)]),
        ("abc", "aXc", "a12c", &[(2, 3)]),
        ("abc", "aXbc", "abc", &[]),
        ("abc", "ac", "1ac", &[(3, 2)]),
        ("abc", "bc", "bc", &[(1, 0)]),
        ("", "ab", "a1b", &[(1, 3)]),
        ("abc", "XbY", "Xb1Y", &[(1, 1), (4, 4)]),
    ] {
        assert_eq!(lines_today(&text(old), &text(new), &text(today)), lines, "{old} {new} {today}");
    }
}
