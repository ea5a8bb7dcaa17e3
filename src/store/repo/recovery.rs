//! Undoes an interrupted write, or finishes it if it had committed. Recovery touches only what it
//! can prove is the write's own, so whatever git or an editor did in the meantime stays. It can
//! itself be interrupted and repeated.

use std::fs::{self, File};
use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::digest::Digest;
use super::intent::{Append, Intent, Replacement};
use super::layout::{MapFile, MapLayout};
use super::{ATTEMPTS, staging_folder};
use crate::error::{Result, error};
use crate::file::{self, parent};
use crate::store::faults;

/// What recovery has to do to one file.
struct FileFix {
    map_file: MapFile,
    action: Action,
    /// The file's contents when the fix was worked out. `wanted` is what it must hold afterwards.
    found: Option<Vec<u8>>,
    wanted: Vec<u8>,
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

pub(super) fn recover(layout: &MapLayout) -> Result<()> {
    let Some(intent) = Intent::find(layout)? else { return Ok(()) };
    carry_out(layout, &intent, fixes)
}

/// Takes back a write that this process knows has not committed.
pub(super) fn undo(layout: &MapLayout, intent: &Intent) -> Result<()> {
    carry_out(layout, intent, fixes_to_undo)
}

/// The contents that recovery would give the files that it changes.
pub(super) fn preview(layout: &MapLayout) -> Result<HashMap<MapFile, Vec<u8>>> {
    let fixes = fixes(layout, &Intent::find(layout)?.unwrap_or_default())?;
    Ok(fixes.into_iter().map(|fix| (fix.map_file, fix.wanted)).collect())
}

fn carry_out(
    layout: &MapLayout,
    intent: &Intent,
    plan: fn(&MapLayout, &Intent) -> Result<Vec<FileFix>>,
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
        error!(Io, "Can't clear up an interrupted write in {folder}: {error}. Check the free space and the permissions.")
    })
}

/// Tells from the files how far the write got, and gives what it takes to undo or finish it.
fn fixes(layout: &MapLayout, intent: &Intent) -> Result<Vec<FileFix>> {
    let read = |map_file: &MapFile| file::read(&layout.path(map_file));
    let Some(first) = intent.replacements.first() else {
        // A write that only appends is in as soon as all of its lines are.
        let Some(append) = &intent.append else { return Ok(Vec::new()) };
        let journal = read(&MapFile::Journal)?.unwrap_or_default();
        let present: HashSet<&[u8]> = lines(&journal).map(<[u8]>::trim_ascii_end).collect();
        let is_whole = own_lines(append).all(|line| present.contains(line));
        return if is_whole { Ok(Vec::new()) } else { fixes_to_undo(layout, intent) };
    };
    let is_staged = |one: &Replacement| staging_folder::is_staged(&layout.staged(&one.map_file));
    let current = |one: &Replacement| read(&one.map_file).map(|it| it.as_deref().map(digest));
    let fixes_to_finish = || {
        let all = intent.replacements.iter();
        all.filter_map(|one| pending_rename(layout, one).transpose()).collect()
    };
    // After a power cut, a later rename may have lasted where the first did not.
    for one in intent.replacements.iter().filter(|one| !is_staged(one)) {
        if current(one)?.as_ref() == Some(&one.after) {
            return fixes_to_finish();
        }
    }
    if is_staged(first) || current(first)? == first.before {
        return fixes_to_undo(layout, intent);
    }
    // The first file was renamed, and has changed since. If the write's event is still there,
    // someone edited the file, and the write is finished. If not, git checked out another version,
    // on which the rest of the write doesn't belong.
    let Some(event_id) = &intent.event_id else { return Ok(Vec::new()) };
    for map_file in [&first.map_file, &MapFile::Journal] {
        if memchr::memmem::find(&read(map_file)?.unwrap_or_default(), event_id.as_bytes()).is_some()
        {
            return fixes_to_finish();
        }
    }
    Ok(Vec::new())
}

fn pending_rename(layout: &MapLayout, replacement: &Replacement) -> Result<Option<FileFix>> {
    let Replacement { map_file, before, after, .. } = replacement;
    let (staged, found) = (layout.staged(map_file), file::read(&layout.path(map_file))?);
    if !staging_folder::is_staged(&staged) || found.as_deref().map(digest) != *before {
        return Ok(None);
    }
    let wanted = file::read(&staged)?.filter(|bytes| digest(bytes) == *after);
    let (map_file, action) = (map_file.clone(), Action::Finish);
    Ok(wanted.map(|wanted| FileFix { map_file, action, found, wanted }))
}

/// What it takes to undo a write. Before its first rename, it has touched only the journal.
fn fixes_to_undo(layout: &MapLayout, intent: &Intent) -> Result<Vec<FileFix>> {
    let Some(append) = &intent.append else { return Ok(Vec::new()) };
    let Some(journal) = file::read(&layout.path(&MapFile::Journal))? else { return Ok(Vec::new()) };
    let (offset, ours) = (append.offset.unwrap_or(0), append.text.as_bytes());
    // A power cut can leave zeros where the length reached the disk and the bytes did not.
    let is_ours = |tail: &[u8]| {
        tail.len() <= ours.len() && tail.iter().zip(ours).all(|(is, was)| is == was || *is == 0)
    };
    let (action, wanted) = if !journal.get(offset..).is_some_and(is_ours) {
        (Action::Rewrite, without_own_lines(append, &journal))
    } else if append.offset.is_none() {
        (Action::Remove, Vec::new())
    } else {
        (Action::Truncate, journal[..offset].to_vec())
    };
    let is_needed = action == Action::Remove || wanted != journal;
    let fix = FileFix { map_file: MapFile::Journal, action, found: Some(journal), wanted };
    Ok(if is_needed { vec![fix] } else { Vec::new() })
}

/// The journal without the write's lines. Each starts with a fresh id, by which it is known even if
/// it is torn.
fn without_own_lines(append: &Append, journal: &[u8]) -> Vec<u8> {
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

/// Carries out the fixes and clears the intent. It fails as `Interrupted` if a file is no longer
/// as it was found.
fn apply(layout: &MapLayout, intent: &Intent, fixes: &[FileFix]) -> io::Result<()> {
    for FileFix { map_file, action, found, wanted } in fixes {
        let (staged, target) = (layout.staged(map_file), layout.target(map_file));
        if *action == Action::Rewrite {
            let mut file = staging_folder::create_file(&staged, &target)?;
            file.write_all(wanted)?;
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
                file.set_len(wanted.len() as u64)?;
                file.sync_data()?;
            }
            Action::Rewrite | Action::Finish => file::rename(&staged, &target)?,
        }
    }
    // The write's own renames may not have been synced either, and the intent must outlast them.
    let replaced = intent.replacements.iter().map(|one| &one.map_file);
    for map_file in replaced.chain(fixes.iter().map(|fix| &fix.map_file)) {
        let target = layout.target(map_file);
        if parent(&target).is_dir() {
            file::sync_folder(parent(&target))?;
        }
    }
    faults::step("repaired")?;
    intent.clear(layout)
}
