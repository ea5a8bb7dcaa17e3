//! The folder in which a write prepares its files, and which git ignores.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::file::{self, parent};

const IGNORE: &str = ".gitignore";

/// Creates `path`, in a folder that git ignores, with the mode and the owner of `like`. A clone may
/// have brought symlinks under these names, and none is followed. The caller fills and syncs the file.
pub(super) fn create_file(path: &Path, like: &Path) -> io::Result<File> {
    let folder = parent(path);
    if !is_folder(folder) {
        ignoring_absence(fs::remove_file(folder))?;
        fs::create_dir_all(folder)?;
    }
    match File::create_new(folder.join(IGNORE)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        created => created?.write_all(b"*\n")?,
    }
    ignoring_absence(fs::remove_file(path))?;
    let file = File::create_new(path)?;
    file::copy_permissions(like, &file)?;
    Ok(file)
}

/// Whether `create_file` could have made this: a plain file in a plain folder.
pub(super) fn is_staged(path: &Path) -> bool {
    is_folder(parent(path)) && fs::symlink_metadata(path).is_ok_and(|about| about.is_file())
}

/// Removes a staging folder, starting with the file `first`. Its `.gitignore` goes last, so that
/// git never shows a staged file.
pub(super) fn remove(first: &Path) -> io::Result<()> {
    let folder = parent(first);
    if !is_folder(folder) {
        return ignoring_absence(fs::remove_file(folder));
    }
    if is_staged(first) {
        fs::remove_file(first)?;
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name() != IGNORE && entry.file_type()?.is_file() {
            fs::remove_file(entry.path())?;
        }
    }
    fs::remove_dir_all(folder)
}

fn is_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|about| about.is_dir())
}

fn ignoring_absence(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
