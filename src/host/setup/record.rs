//! What `--remove` can't tell from the files alone, such as whether an empty `"hooks": {}` was there
//! before us. It is kept outside the working tree. Without it, as in a teammate's clone, our entries
//! are still removed, with whatever they leave empty.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::{read, write};
use crate::checkout::state_folder;
use crate::checkout::{Checkout, driver};
use crate::error::Result;
use crate::file;

const FILE_NAME: &str = "setup.json";

#[derive(Default, Deserialize, PartialEq, Serialize)]
pub(crate) struct UndoRecord {
    /// The settings files that removing our entries doesn't restore to the byte.
    originals: BTreeMap<PathBuf, Original>,
    /// The folders that were there, and empty, when we first wrote below them.
    empty_folders: BTreeSet<PathBuf>,
    /// The git attribute files that we added lines to.
    attributes: BTreeMap<PathBuf, Original>,
    has_registered_driver: bool,
}

#[derive(Deserialize, PartialEq, Serialize)]
struct Original {
    text: Option<String>,
    /// The checksum of the text that it may replace. Any other text has someone's later edits.
    replaces: u64,
}

impl Original {
    fn new(text: Option<&str>, replaces: &str) -> Self {
        Self { text: text.map(str::to_owned), replaces: XxHash3_64::oneshot(replaces.as_bytes()) }
    }

    fn may_replace(&self, text: &str) -> bool {
        self.replaces == XxHash3_64::oneshot(text.as_bytes())
    }
}

impl UndoRecord {
    pub fn load(root: &Path) -> Self {
        let bytes = state_folder(root).and_then(|folder| file::read(&folder.join(FILE_NAME)));
        serde_json::from_slice(&bytes.ok().flatten().unwrap_or_default()).unwrap_or_default()
    }

    pub fn save(&self, root: &Path) -> Result<()> {
        if *self == Self::load(root) {
            return Ok(());
        }
        let path = state_folder(root)?.join(FILE_NAME);
        if *self == Self::default() {
            return file::remove(&path);
        }
        file::replace_private(&path, &serde_json::to_vec(self).unwrap_or_default())
    }

    /// Notes a file's text before our entries, and what removing them again would leave.
    pub(super) fn note_original(&mut self, path: &Path, text: Option<&str>, left: &str) {
        if text.is_none_or(|text| text == left && !text.is_empty()) {
            self.originals.remove(path);
        } else {
            self.originals.insert(path.to_owned(), Original::new(text, left));
        }
    }

    /// What a file becomes when removing our entries has left this text.
    pub(super) fn restored(&mut self, path: &Path, left: String) -> Option<String> {
        match self.originals.remove(path) {
            Some(original) if original.may_replace(&left) => original.text,
            _ if left.is_empty() => None,
            _ => Some(left),
        }
    }

    pub(super) fn note_empty_folder_above(&mut self, path: &Path) {
        let nearest = path.ancestors().find(|above| above.exists()).unwrap_or(path);
        if fs::read_dir(nearest).is_ok_and(|mut entries| entries.next().is_none()) {
            self.empty_folders.insert(nearest.to_owned());
        }
    }

    /// Removes the folders that a removed file leaves empty, if we made them.
    pub(super) fn remove_folders_above(&mut self, path: &Path, root: &Path) {
        let root = file::canonical(root);
        for folder in path.ancestors().skip(1).take_while(|above| *above != root) {
            if self.empty_folders.contains(folder) || fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }

    /// Runs something that adds lines to a git attribute file, and notes the file's former text.
    pub fn while_adding_attributes<T>(
        &mut self,
        path: &Path,
        add: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let before = read(path);
        let added = add()?;
        if let (Ok(before), Ok(Some(after))) = (before, read(path)) {
            self.attributes.insert(path.to_owned(), Original::new(before.as_deref(), &after));
        }
        Ok(added)
    }

    pub fn note_registered_driver(&mut self) {
        self.has_registered_driver = true;
    }

    /// Whether `setup` made git settings, and they are as it left them. They work only together, so
    /// all of them stay if one was edited.
    pub fn can_undo_git(&self) -> bool {
        let is_untouched = |(path, original): (&PathBuf, &Original)| matches!(read(path), Ok(Some(text)) if original.may_replace(&text));
        (self.has_registered_driver || !self.attributes.is_empty())
            && self.attributes.iter().all(is_untouched)
    }

    pub fn undo_git(&mut self, root: &Path) -> Result<()> {
        for (path, original) in std::mem::take(&mut self.attributes) {
            write(&path, original.text.as_deref())?;
        }
        match Checkout::around(root) {
            Some(checkout) if std::mem::take(&mut self.has_registered_driver) => {
                driver::unregister(&checkout)
            }
            _ => Ok(()),
        }
    }
}
