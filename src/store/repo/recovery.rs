//! Undoes an interrupted write, or finishes it if it had committed. Recovery touches only what it
//! can prove is the write's own, so whatever git or an editor did in the meantime stays. It can
//! itself be interrupted and repeated.

use std::fs::{self, File};
use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::digest::Digest;
use super::intent::{Append, Intent, Replacement};
use super::layout::{Layout, Place};
use super::{ATTEMPTS, disk};
use crate::error::{Error, ErrorKind, Result};
use crate::file::{self, parent};
use crate::store::faults;

/// What recovery has to do to one file.
struct Remedy {
    place: Place,
    action: Action,
    /// The file's contents when the remedy was worked out. `left` is what it holds afterwards.
    found: Option<Vec<u8>>,
    left: Vec<u8>,
}

#[derive(PartialEq)]
enum Action {
    /// Delete the journal, because the write created it.
    Remove,
    /// Cut the write's lines off the journal's end. This needs no free space.
    Truncate,
    /// Write the journal anew without the write's lines, because other lines have followed them.
    Rewrite,
    /// Rename a staged file into place.
    Finish,
}

pub(super) fn recover(layout: &Layout) -> Result<()> {
    let Some(intent) = Intent::find(layout)? else { return Ok(()) };
    settle(layout, &intent, remedies)
}

/// Takes back a write that this process knows has not committed.
pub(super) fn undo(layout: &Layout, intent: &Intent) -> Result<()> {
    settle(layout, intent, undoing)
}

/// Recovers if it can. Where it can't write, as in a read-only checkout, it gives the contents that
/// it would have left, so that a reader still never sees half a write.
pub(super) fn recover_or_imagine(layout: &Layout) -> Result<HashMap<Place, Vec<u8>>> {
    if recover(layout).is_ok() {
        return Ok(HashMap::default());
    }
    let remedies = remedies(layout, &Intent::find(layout)?.unwrap_or_default())?;
    Ok(remedies.into_iter().map(|remedy| (remedy.place, remedy.left)).collect())
}

fn settle(
    layout: &Layout,
    intent: &Intent,
    plan: fn(&Layout, &Intent) -> Result<Vec<Remedy>>,
) -> Result<()> {
    let mut result = Ok(());
    for _ in 0..ATTEMPTS {
        result = apply(layout, intent, &plan(layout, intent)?);
        if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
            break;
        }
    }
    result.map_err(|error| {
        let folder = layout.home().display();
        Error::new(ErrorKind::Io, format!("Can't clear up an interrupted write in {folder}: {error}. Check the free space and the permissions."))
    })
}

/// Tells from the files how far the write got, and gives what it takes to undo or finish it.
fn remedies(layout: &Layout, intent: &Intent) -> Result<Vec<Remedy>> {
    let read = |place: &Place| file::read(&layout.path(place));
    let Some(first) = intent.replacements.first() else {
        // A write that only appends is in as soon as all of its lines are.
        let Some(append) = &intent.append else { return Ok(Vec::new()) };
        let journal = read(&Place::Journal)?.unwrap_or_default();
        let present: HashSet<&[u8]> = lines(&journal).map(<[u8]>::trim_ascii_end).collect();
        let is_whole = own_lines(append).all(|line| present.contains(line));
        return if is_whole { Ok(Vec::new()) } else { undoing(layout, intent) };
    };
    let is_staged = |one: &Replacement| disk::is_staged(&layout.staged(&one.place));
    let current = |one: &Replacement| Ok(read(&one.place)?.map(|bytes| digest(&bytes)));
    let finishing = || {
        let all = intent.replacements.iter();
        all.filter_map(|one| unfinished(layout, one).transpose()).collect()
    };
    // After a power cut, a later rename may have lasted where the first did not.
    for one in intent.replacements.iter().filter(|one| !is_staged(one)) {
        if current(one)?.as_ref() == Some(&one.after) {
            return finishing();
        }
    }
    if is_staged(first) || current(first)? == first.before {
        return undoing(layout, intent);
    }
    // The first file was renamed, and has changed since. If the write's event is still there,
    // someone edited the file, and the write is finished. If not, git checked out another version,
    // on which the rest of the write doesn't belong.
    let Some(witness) = &intent.witness else { return Ok(Vec::new()) };
    for place in [&first.place, &Place::Journal] {
        if memchr::memmem::find(&read(place)?.unwrap_or_default(), witness.as_bytes()).is_some() {
            return finishing();
        }
    }
    Ok(Vec::new())
}

fn unfinished(layout: &Layout, replacement: &Replacement) -> Result<Option<Remedy>> {
    let Replacement { place, before, after, .. } = replacement;
    let (staged, found) = (layout.staged(place), file::read(&layout.path(place))?);
    if !disk::is_staged(&staged) || found.as_deref().map(digest) != *before {
        return Ok(None);
    }
    let left = file::read(&staged)?.filter(|bytes| digest(bytes) == *after);
    Ok(left.map(|left| Remedy { place: place.clone(), action: Action::Finish, found, left }))
}

/// What it takes to undo a write. Before its first rename, it has touched only the journal.
fn undoing(layout: &Layout, intent: &Intent) -> Result<Vec<Remedy>> {
    let Some(append) = &intent.append else { return Ok(Vec::new()) };
    let Some(journal) = file::read(&layout.path(&Place::Journal))? else { return Ok(Vec::new()) };
    let (offset, ours) = (append.offset.unwrap_or(0), append.text.as_bytes());
    // A power cut can leave zeros where the length reached the disk and the bytes did not.
    let is_ours = |tail: &[u8]| {
        tail.len() <= ours.len() && tail.iter().zip(ours).all(|(is, was)| is == was || *is == 0)
    };
    let (action, left) = match journal.get(offset..).is_some_and(is_ours) {
        true if append.offset.is_none() => (Action::Remove, Vec::new()),
        true => (Action::Truncate, journal[..offset].to_vec()),
        false => (Action::Rewrite, without(append, &journal)),
    };
    let is_needed = action == Action::Remove || left != journal;
    let remedy = Remedy { place: Place::Journal, action, found: Some(journal), left };
    Ok(if is_needed { vec![remedy] } else { Vec::new() })
}

/// The journal without the write's lines. Each starts with a fresh id, by which it is known even if
/// it is torn.
fn without(append: &Append, journal: &[u8]) -> Vec<u8> {
    const THROUGH_ID: usize = r#"{"id":""#.len() + ulid::ULID_LEN;
    let ours = own_lines(append).filter_map(|line| Some((line.get(..THROUGH_ID)?, line)));
    let ours: HashMap<&[u8], &[u8]> = ours.collect();
    let kept = lines(journal).map(|line| {
        let Some(our) = line.get(..THROUGH_ID).and_then(|id| ours.get(id)) else { return line };
        let shared = line.iter().zip(*our).take_while(|(is, was)| is == was).count();
        match &line[shared..] {
            rest if rest.trim_ascii().is_empty() => &[],
            // Another program appended its event to our torn line.
            rest if rest.starts_with(b"{\"") => rest,
            _ => line,
        }
    });
    kept.collect::<Vec<_>>().concat()
}

fn digest(bytes: &[u8]) -> String {
    Digest::of(bytes).to_string()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n')
}

fn own_lines(append: &Append) -> impl Iterator<Item = &[u8]> {
    append.text.lines().filter(|line| !line.is_empty()).map(str::as_bytes)
}

/// Carries out the remedies and clears the intent. It fails as `Interrupted` if a file is no longer
/// as it was found.
fn apply(layout: &Layout, intent: &Intent, remedies: &[Remedy]) -> io::Result<()> {
    for Remedy { place, action, found, left } in remedies {
        let (staged, target) = (layout.staged(place), layout.target(place));
        if *action == Action::Rewrite {
            let mut file = disk::stage(&staged, &target)?;
            file.write_all(left)?;
            file.sync_all()?;
        }
        faults::step("repair")?;
        if file::read(&target).map_err(io::Error::other)? != *found {
            return Err(io::Error::new(io::ErrorKind::Interrupted, "its files keep changing"));
        }
        match action {
            Action::Remove => fs::remove_file(&target)?,
            Action::Truncate => {
                let file = File::options().write(true).open(&target)?;
                file.set_len(left.len() as u64)?;
                file.sync_data()?;
            }
            Action::Rewrite | Action::Finish => file::rename(&staged, &target)?,
        }
    }
    // The write's own renames may not have been synced either, and the intent must outlast them.
    let replaced = intent.replacements.iter().map(|one| &one.place);
    for place in replaced.chain(remedies.iter().map(|remedy| &remedy.place)) {
        let target = layout.target(place);
        if parent(&target).is_dir() {
            file::sync_folder(parent(&target))?;
        }
    }
    faults::step("repaired")?;
    intent.clear(layout)
}
