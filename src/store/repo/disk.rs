//! The few file operations that a commit and its recovery are made of.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::layout::parent;

/// Writes `path`, in a folder that git ignores, with the mode and the owner of `like`.
/// The caller syncs the file.
pub(super) fn stage(path: &Path, bytes: &[u8], like: Option<&Path>) -> io::Result<File> {
    let ignore = parent(path).join(".gitignore");
    if !ignore.exists() {
        fs::create_dir_all(parent(path))?;
        fs::write(ignore, "*\n")?;
    }
    let mut file = File::create(path)?;
    if let Some(old) = like.and_then(|like| fs::metadata(like).ok()) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else keeps at least the group, if they can.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
        }
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    Ok(file)
}

/// A rename would replace even a file that was made read-only on purpose.
pub(super) fn require_writable(path: &Path) -> io::Result<()> {
    ignoring_absence(File::options().write(true).open(path).map(drop))
}

pub(super) fn replace(staged: &Path, target: &Path) -> io::Result<()> {
    fs::rename(staged, target)?;
    sync_folder(parent(target))
}

/// Makes a folder's new and renamed entries survive a power cut.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    // Windows can't open a folder for this, and some network file systems don't offer it.
    match cfg!(unix).then(|| File::open(folder)?.sync_all()) {
        Some(Err(error)) if !matches!(error.kind(), InvalidInput | Unsupported) => Err(error),
        _ => Ok(()),
    }
}

pub(super) fn ignoring_absence(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
