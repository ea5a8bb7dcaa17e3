//! Renaming a file over another.

use std::path::Path;
use std::{fs, io};

use tempfile::NamedTempFile;

/// Puts a temporary file in another's place, or deletes it if that fails.
pub(crate) fn persist(staged: NamedTempFile, to: &Path) -> io::Result<()> {
    let (file, from) = staged.keep().map_err(|failure| failure.error)?;
    drop(file);
    crate::file::rename(&from, to).inspect_err(|_| drop(fs::remove_file(&from)))
}
