//! Takes an interrupted write back to before, or on to after. It touches only what it can prove is
//! the write's own, so whatever git or an editor did in the meantime stays. It can itself be
//! interrupted and repeated.

use std::fs::{self, File};
use std::io;

use foldhash::HashMap;

use super::disk;
use super::intent::{Append, Intent, Replacement, digest};
use super::layout::{Layout, Place};
use crate::error::{Error, Result};
use crate::store::{faults, text};

enum Repair {
    /// The journal without the write's lines, which were the last ones.
    Truncate { kept: Vec<u8>, is_new: bool },
    /// The journal without the write's lines, which others' lines had followed.
    Rewrite(Vec<u8>),
    /// A staged file that is still to be renamed.
    Finish(Place, Vec<u8>),
}

pub(super) fn recover(layout: &Layout) -> Result<()> {
    let Some(intent) = Intent::find(layout)? else { return Ok(()) };
    apply(layout, &intent, &repairs(layout, &intent)?).map_err(|error| {
        let folder = layout.home().display();
        Error::new(format!("Can't clear up an interrupted write in {folder}: {error}. Check the free space and the permissions."))
    })
}

/// Where recovery can't write, as in a read-only checkout, gives the contents that it would have
/// left, so that a reader still never sees half a write.
pub(super) fn recover_or_imagine(layout: &Layout) -> Result<HashMap<Place, Vec<u8>>> {
    if recover(layout).is_ok() {
        return Ok(HashMap::default());
    }
    let repairs = repairs(layout, &Intent::find(layout)?.unwrap_or_default())?;
    let contents = repairs.into_iter().map(|repair| match repair {
        Repair::Truncate { kept, .. } | Repair::Rewrite(kept) => (Place::Journal, kept),
        Repair::Finish(place, bytes) => (place, bytes),
    });
    Ok(contents.collect())
}

fn repairs(layout: &Layout, intent: &Intent) -> Result<Vec<Repair>> {
    let read = |place: &Place| text::read(&layout.path(place));
    let undo = |unless_whole: bool| {
        let Some(append) = &intent.append else { return Ok(Vec::new()) };
        let journal = read(&Place::Journal)?;
        Ok(Vec::from_iter(journal.and_then(|journal| without(append, journal, unless_whole))))
    };
    // A write that only appends is in as soon as all of its lines are.
    let Some((first, rest)) = intent.replacements.split_first() else { return undo(true) };

    let current = read(&first.place)?.unwrap_or_default();
    let has_witness = intent.witness.as_ref().is_some_and(|id| contains(&current, id));
    if digest(&current) == first.after || has_witness {
        return rest.iter().filter_map(|one| unfinished(layout, one).transpose()).collect();
    }
    // Without its staged file, the write either never got going, or went in and was edited since.
    if layout.staged(&first.place).exists() { undo(false) } else { Ok(Vec::new()) }
}

fn unfinished(layout: &Layout, replacement: &Replacement) -> Result<Option<Repair>> {
    let Replacement { place, before, after, .. } = replacement;
    let is_untouched = text::read(&layout.path(place))?.map(|bytes| digest(&bytes)) == *before;
    let staged =
        text::read(&layout.staged(place))?.filter(|bytes| is_untouched && digest(bytes) == *after);
    Ok(staged.map(|bytes| Repair::Finish(place.clone(), bytes)))
}

/// Our lines hold fresh ids, so no other line can be equal to one of them.
fn without(append: &Append, mut journal: Vec<u8>, unless_whole: bool) -> Option<Repair> {
    let ours = || append.text.lines().filter(|line| !line.is_empty());
    if unless_whole && ours().all(|line| contains(&journal, line)) {
        return None;
    }
    let offset = append.offset.unwrap_or(0);
    if journal.get(offset..).is_some_and(|tail| append.text.as_bytes().starts_with(tail)) {
        let is_new = append.offset.is_none();
        let has_grown = journal.len() > offset;
        journal.truncate(offset);
        return (has_grown || is_new).then_some(Repair::Truncate { kept: journal, is_new });
    }
    // A torn line counts as ours only if it is long enough to hold the whole id.
    const THROUGH_ID: usize = r#"{"id":""#.len() + ulid::ULID_LEN;
    let is_ours = |line: &[u8]| {
        line.len() >= THROUGH_ID && ours().any(|our| our.as_bytes().starts_with(line))
    };
    let lines = journal.split_inclusive(|byte| *byte == b'\n');
    let kept = lines.filter(|line| !is_ours(line.trim_ascii_end())).collect::<Vec<_>>().concat();
    (kept != journal).then_some(Repair::Rewrite(kept))
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

fn apply(layout: &Layout, intent: &Intent, repairs: &[Repair]) -> io::Result<()> {
    let journal = layout.target(&Place::Journal);
    for repair in repairs {
        faults::step("repair")?;
        match repair {
            Repair::Truncate { is_new: true, .. } => fs::remove_file(&journal)?,
            Repair::Truncate { kept, .. } => {
                let file = File::options().write(true).open(&journal)?;
                file.set_len(kept.len() as u64)?;
                file.sync_data()?;
            }
            Repair::Rewrite(kept) => {
                let staged = layout.staged(&Place::Journal);
                disk::stage(&staged, kept, Some(&journal))?.sync_all()?;
                disk::replace(&staged, &journal)?;
            }
            Repair::Finish(place, _) => {
                disk::replace(&layout.staged(place), &layout.target(place))?
            }
        }
    }
    faults::step("repaired")?;
    intent.clear(layout)
}
