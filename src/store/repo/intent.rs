//! What a write is about to do. It is on disk before any of the map's files is touched, so that
//! whoever finds it after a crash can undo or finish the write.

use std::fs;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::layout::{MapFile, MapLayout};
use super::staging_folder;
use crate::error::Result;
use crate::file::{self, parent};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Intent {
    pub append: Option<Append>,
    /// In the order of their renames. The first of those commits the write.
    pub replacements: Vec<Replacement>,
    /// The id of one of the write's events, by which to recognise it in a file that was edited since.
    #[serde(rename = "witness")]
    pub event_id: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Append {
    /// The journal's length before; `None` if it didn't exist.
    pub offset: Option<usize>,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Replacement {
    #[serde(rename = "place")]
    pub map_file: MapFile,
    /// Digests of the contents; `None` if the file didn't exist.
    pub before: Option<String>,
    pub after: String,
    /// How many of the folders above the file the write makes.
    pub new_folders: usize,
}

impl Intent {
    pub fn path(layout: &MapLayout) -> PathBuf {
        layout.staging(layout.home()).join("intent.json")
    }

    /// Whether a write has left anything behind.
    pub fn is_pending(layout: &MapLayout) -> bool {
        fs::symlink_metadata(layout.staging(layout.home())).is_ok()
    }

    /// The intent of an interrupted write, if there was one. A missing or cut-off intent reads as
    /// an empty one, because its write had not touched any file yet.
    pub fn find(layout: &MapLayout) -> Result<Option<Self>> {
        if !Self::is_pending(layout) {
            return Ok(None);
        }
        let path = Self::path(layout);
        let bytes = if staging_folder::is_staged(&path) { file::read(&path)? } else { None };
        let bytes = bytes.unwrap_or_default();
        let intent = serde_json::from_slice::<Self>(&bytes).ok();
        Ok(Some(intent.filter(|intent| intent.stays_in(layout)).unwrap_or_default()))
    }

    /// An intent may have come with a clone, and must not lead recovery to any other file.
    fn stays_in(&self, layout: &MapLayout) -> bool {
        let replaced = self.replacements.iter().map(|one| &one.map_file);
        let mut map_files = replaced.chain([&MapFile::Journal]);
        map_files.all(|map_file| {
            map_file.has_valid_name() && file::resolve(&layout.path(map_file)).is_ok()
        })
    }

    /// Removes every trace of the write that isn't one of the map's files, in an order that is safe
    /// to interrupt. Other staging folders go before the intent, since only it names them. The
    /// files staged beside the intent go after it, since recovery would take their absence for a
    /// rename.
    pub fn clear(&self, layout: &MapLayout) -> io::Result<()> {
        let own = Self::path(layout);
        let journal = self.append.as_ref().map(|_| (&MapFile::Journal, 0));
        let replaced = self.replacements.iter().rev().map(|one| (&one.map_file, one.new_folders));
        for (map_file, new_folders) in journal.into_iter().chain(replaced) {
            let staged = layout.staged(map_file);
            // A journal that doesn't exist has no resolved path, so compare the real folders.
            if fs::canonicalize(parent(parent(&staged))).is_ok_and(|real| real != layout.home()) {
                staging_folder::remove(&staged)?;
            }
            for folder in staged.ancestors().skip(2).take(new_folders) {
                // This fails, as it should, where the write has put a file.
                let _ = fs::remove_dir(folder);
            }
        }
        staging_folder::remove(&own)
    }
}
