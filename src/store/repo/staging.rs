//! The first step of a commit: the intent and the files' next contents go to staging folders, and are
//! synced. None of the map's own files is touched, so this may run while the gate still judges.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde_json::json;

use super::changes::{FileChanges, NextContents};
use super::commit::{Commit, failed, nothing_written};
use super::digest::{Digest, Digesting};
use super::intent::{Append, Intent, Replacement};
use super::layout::{MapFile, MapLayout};
use super::reading::Reading;
use super::{side_by_side, staging_folder};
use crate::error::{ErrorKind, Result, refuse};
use crate::file;
use crate::model::{Bundle, canonical};
use crate::store::faults;

/// The caller holds the lock, and `read` is what the changes were worked out from. After a failure,
/// nothing is left staged.
pub(super) fn stage(read: &Reading, changes: &FileChanges) -> Result<Commit> {
    require_no_dangling_link(read, changes)?;
    let mut commit = Commit::default();
    match stage_into(&mut commit, read, changes) {
        Ok(()) => Ok(commit),
        Err(error) => {
            commit.discard(read.layout);
            Err(if error.kind() == ErrorKind::Io { nothing_written(&error) } else { error })
        }
    }
}

/// Everything is written before anything is synced, which lets the disk do it in one go.
fn stage_into(commit: &mut Commit, read: &Reading, changes: &FileChanges) -> Result<()> {
    let layout = read.layout;
    if let Some(text) = changes.append.clone() {
        let offset = read.digest(&MapFile::Journal).map(Digest::length);
        let size = offset.unwrap_or(0) + text.len();
        file::require_size(&layout.path(&MapFile::Journal), size as u64)?;
        commit.intent.append = Some(Append { offset, text });
    }
    commit.intent.event_id.clone_from(&changes.event_id);

    // The bundle is staged before the intent, which needs its digest. The other files come after
    // it, since they may be in other staging folders, which only the intent names.
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for (map_file, contents) in &changes.replacements {
        let after = match contents {
            NextContents::Bytes(bytes) => {
                others.push((map_file, bytes));
                Digest::of(bytes)
            }
            NextContents::Bundle(bundle) => {
                let (file, digest) = stage_file(layout, map_file, |file| print(bundle, file))?;
                files.push(file);
                digest
            }
        };
        let path = layout.path(map_file);
        file::require_size(&path, after.length() as u64)?;
        // Recovery tells whether a file was replaced by its digest, so the two must differ.
        if read.digest(map_file) != Some(&after) {
            commit.intent.replacements.push(Replacement {
                map_file: map_file.clone(),
                before: read.digest(map_file).map(Digest::to_string),
                after: after.to_string(),
                new_folders: path.ancestors().skip(1).take_while(|it| !it.exists()).count(),
            });
            commit.replaced.push((map_file.clone(), after));
        }
    }
    let intent = stage_intent(layout, &commit.intent).map_err(failed(layout.home()))?;
    for (map_file, bytes) in others {
        files.push(stage_file(layout, map_file, |mut file| file.write_all(bytes))?.0);
    }
    sync(layout, &commit.intent, &intent, &files).map_err(failed(layout.home()))
}

fn require_no_dangling_link(read: &Reading, changes: &FileChanges) -> Result<()> {
    let appended = changes.append.iter().map(|_| &MapFile::Journal);
    for map_file in appended.chain(changes.replacements.iter().map(|(map_file, _)| map_file)) {
        let path = read.layout.path(map_file);
        if read.digest(map_file).is_none() && path.is_symlink() && !path.exists() {
            refuse!(
                Io,
                "Nothing was written: {} is a symlink to a file that doesn't exist. Restore that file, or remove the link.",
                path.display()
            );
        }
    }
    Ok(())
}

fn stage_intent(layout: &MapLayout, intent: &Intent) -> io::Result<File> {
    faults::step("intent")?;
    // It quotes events, so it is as private as the bundle.
    let mut file =
        staging_folder::create_file(&Intent::path(layout), &layout.path(&MapFile::Bundle))?;
    file.write_all(json!(intent).to_string().as_bytes())?;
    Ok(file)
}

fn stage_file<T>(
    layout: &MapLayout,
    map_file: &MapFile,
    fill: impl FnOnce(&File) -> io::Result<T>,
) -> Result<(File, T)> {
    let target = layout.target(map_file);
    let file = faults::step("stage")
        .and_then(|()| file::require_writable(&target))
        .and_then(|()| staging_folder::create_file(&layout.staged(map_file), &target))
        .map_err(failed(&target))?;
    let filled = fill(&file).map_err(failed(&target))?;
    Ok((file, filled))
}

fn print(bundle: &Bundle, file: &File) -> io::Result<Digest> {
    let digesting = Digesting { out: file, digest: Digest::default() };
    let mut out = BufWriter::with_capacity(file::CHUNK_BYTES, digesting);
    canonical::write(bundle, &mut out)?;
    Ok(out.into_inner()?.digest)
}

fn sync(layout: &MapLayout, intent: &Intent, intent_file: &File, files: &[File]) -> io::Result<()> {
    let above = |path: PathBuf, count: usize| -> Vec<PathBuf> {
        path.ancestors().skip(1).take(count).map(Path::to_owned).collect()
    };
    let mut folders = IndexSet::<PathBuf>::from_iter(above(Intent::path(layout), 2));
    for one in &intent.replacements {
        folders.extend(above(layout.staged(&one.map_file), 2 + one.new_folders));
    }
    faults::step("sync")?;
    let (staged, named) = side_by_side(
        || files.iter().try_for_each(File::sync_all),
        || {
            intent_file.sync_all()?;
            folders.iter().try_for_each(|folder| file::sync_folder(folder))
        },
    );
    staged.and(named)
}
