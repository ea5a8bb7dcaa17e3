//! Writes two versions of a file as one, with git's conflict markers where they differ.

use foldhash::HashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How the line with a node's or an edge's id starts, in canonical form.
const ID_LINE: &[u8] = b"      \"id\": ";
/// A line diff takes quadratic time, so a stretch with more lines than this is one conflict.
const MOST_LINES: usize = 1_000;

type Lines<'a> = [&'a [u8]];

/// Taking one side of every conflict gives that version back.
pub(super) fn around(ours: &[u8], theirs: &[u8]) -> Vec<u8> {
    let [ours, theirs] =
        [ours, theirs].map(|text| Vec::from_iter(text.split_inclusive(|byte| *byte == b'\n')));
    let mut marked = Marked::default();
    // Both list their entities in one order, so they can be compared entity by entity.
    let starts: HashMap<&[u8], usize> = entity_starts(&theirs).collect();
    let (mut our_start, mut their_start) = (0, 0);
    for (id, our_end) in entity_starts(&ours) {
        if let Some(&their_end) = starts.get(id).filter(|end| **end >= their_start) {
            marked.compare(&ours[our_start..our_end], &theirs[their_start..their_end]);
            (our_start, their_start) = (our_end, their_end);
        }
    }
    marked.compare(&ours[our_start..], &theirs[their_start..]);
    marked.close_conflict();
    marked.out
}

/// Each id line, with the position of the opening brace above it.
fn entity_starts<'a>(lines: &Lines<'a>) -> impl Iterator<Item = (&'a [u8], usize)> {
    lines.iter().copied().skip(1).zip(0..).filter(|(line, _)| line.starts_with(ID_LINE))
}

#[derive(Default)]
struct Marked<'a> {
    out: Vec<u8>,
    /// The lines of the conflict that is still open.
    ours: Vec<&'a [u8]>,
    theirs: Vec<&'a [u8]>,
}

impl<'a> Marked<'a> {
    fn compare(&mut self, ours: &Lines<'a>, theirs: &Lines<'a>) {
        let head = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        self.agree(&ours[..head]);
        let (ours, theirs) = (&ours[head..], &theirs[head..]);
        let tail = ours.iter().rev().zip(theirs.iter().rev()).take_while(|(a, b)| a == b).count();
        let ((ours, end), theirs) =
            (ours.split_at(ours.len() - tail), &theirs[..theirs.len() - tail]);
        if ours.len() + theirs.len() > MOST_LINES {
            self.differ(ours, theirs);
        } else {
            for step in capture_diff_slices(Algorithm::Myers, ours, theirs) {
                match step.tag() {
                    DiffTag::Equal => self.agree(&ours[step.old_range()]),
                    DiffTag::Delete => self.differ(&ours[step.old_range()], &[]),
                    DiffTag::Insert => self.differ(&[], &theirs[step.new_range()]),
                    DiffTag::Replace => {
                        self.differ(&ours[step.old_range()], &theirs[step.new_range()]);
                    }
                }
            }
        }
        self.agree(end);
    }

    fn agree(&mut self, lines: &Lines) {
        for line in lines {
            self.close_conflict();
            self.out.extend_from_slice(line);
        }
    }

    fn differ(&mut self, ours: &Lines<'a>, theirs: &Lines<'a>) {
        self.ours.extend(ours);
        self.theirs.extend(theirs);
    }

    fn close_conflict(&mut self) {
        if self.ours.is_empty() && self.theirs.is_empty() {
            return;
        }
        for (marker, lines) in [("<<<<<<< ours\n", &mut self.ours), ("=======\n", &mut self.theirs)]
        {
            self.out.extend(marker.bytes());
            self.out.extend(lines.drain(..).flatten());
            if !self.out.ends_with(b"\n") {
                self.out.push(b'\n');
            }
        }
        self.out.extend(b">>>>>>> theirs\n");
    }
}
