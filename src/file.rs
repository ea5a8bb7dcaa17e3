//! Reading, replacing and locking files.
//!
//! A cloned repository may be a stranger's, so nothing here follows a symlink out of one.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use backon::{BlockingRetryable, ExponentialBuilder};

use crate::error::{Error, Result, error, quoted, refuse};

pub const MAX_BYTES: u64 = 512 << 20;
/// This is small enough to stay in the processor's cache between the disk and the hash.
pub(crate) const CHUNK_BYTES: usize = 64 << 10;
/// Linux gives up after as many.
const MAX_LINKS: usize = 40;

/// Where a path leads, whether or not a file is there. A symlink in a repository is refused if it
/// leads out of that repository, or into `.git`, whose settings run commands.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    follow(path, &mut 0).map(|target| canonical(&target))
}

fn follow(path: &Path, links_followed: &mut usize) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).map_err(|error| unreadable(path, &error))?;
    if is_plainly_without_links(&absolute) {
        return Ok(absolute.components().collect());
    }
    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        let Ok(text) = fs::read_link(&real) else { continue };
        *links_followed += 1;
        if *links_followed > MAX_LINKS {
            refuse!(Io, "{} is in a loop of symlinks. Remove one of them.", real.display());
        }
        let target = follow(&parent(&real).join(&text), links_followed)?;
        if repository_of(&real).is_some_and(|root| !is_in_working_tree(&target, &root)) {
            refuse!(
                Configuration,
                "{} is a symlink to {}, which is outside its repository's own files, so it was not followed. Put the real file or folder in its place. To use a map that is kept elsewhere, name it with --bundle.",
                real.display(),
                quoted(&text.to_string_lossy())
            );
        }
        real = target;
    }
    Ok(real)
}

/// Linux tells in one call. Asking about each folder of each file made a small read half as slow again.
#[cfg(target_os = "linux")]
fn is_plainly_without_links(path: &Path) -> bool {
    use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};

    let flags = OFlags::PATH | OFlags::CLOEXEC;
    let opened = openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS);
    // After a folder that is absent, `..` could still lead back to a link.
    matches!(opened, Ok(_) | Err(rustix::io::Errno::NOENT))
        && path.components().all(|part| part != Component::ParentDir)
}

#[cfg(not(target_os = "linux"))]
fn is_plainly_without_links(_: &Path) -> bool {
    false
}

/// The repository that brought a link. One that came as an archive has no `.git`, so its map or the
/// working directory marks it. A home folder that is kept in git is the user's own.
fn repository_of(link: &Path) -> Option<PathBuf> {
    let home = env::home_dir().map(|home| canonical(&home)).unwrap_or_default();
    let here = env::current_dir().map(|here| canonical(&here)).unwrap_or_default();
    let folder = canonical(parent(link));
    let not_home = || folder.ancestors().filter(|above| !home.starts_with(above));
    let root = not_home()
        .find(|above| above.join(".git").exists())
        .or_else(|| folder.ancestors().find(|above| above.join("docs/arkaik").exists()))
        .or_else(|| not_home().find(|above| *above == here));
    root.map(Path::to_owned)
}

fn is_in_working_tree(path: &Path, root: &Path) -> bool {
    let is_plain = |inside: &Path| !inside.iter().any(|name| name.eq_ignore_ascii_case(".git"));
    canonical(path).strip_prefix(root).is_ok_and(is_plain)
}

/// The system's own spelling of a path, as far as it exists. This follows any link, so it serves
/// to compare paths and not to open them.
pub fn canonical(path: &Path) -> PathBuf {
    let resolved = |above: &Path| {
        let mut real = fs::canonicalize(above).ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A file's bytes, or `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some((file, length)) = open(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    // Where memory is capped, a large file is an error and not the end of the process.
    let reserved = bytes.try_reserve_exact(length as usize).map_err(io::Error::from);
    reserved
        .and_then(|()| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    require_size(path, bytes.len() as u64)?;
    Ok(Some(bytes))
}

/// Writes a file's bytes to `out` piece by piece, and says whether there is such a file.
pub(crate) fn copy_to(path: &Path, out: &mut impl Write) -> Result<bool> {
    let Some((file, _)) = open(path)? else { return Ok(false) };
    let mut reader = BufReader::with_capacity(CHUNK_BYTES, file.take(MAX_BYTES + 1));
    io::copy(&mut reader, out).map(|_| true).map_err(|error| unreadable(path, &error))
}

fn open(path: &Path) -> Result<Option<(File, u64)>> {
    let target = follow(path, &mut 0)?;
    // Looking first keeps us from waiting for ever on a pipe.
    let opened = fs::metadata(&target).and_then(|about| {
        if !about.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok((File::open(&target)?, about.len()))
    });
    match opened {
        Ok((file, length)) => require_size(path, length).map(|()| Some((file, length))),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// The sorted names in a folder, or none if there is no such folder.
pub fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(follow(folder, &mut 0)?) {
        Ok(entries) => entries,
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        Err(error) => return Err(unreadable(folder, &error)),
    };
    let mut names: Vec<String> =
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub(crate) fn require_size(path: &Path, bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        refuse!(
            TooLarge,
            "{} is past the limit of {} MiB for one file. Archive old events, and link to screenshots instead of embedding them.",
            path.display(),
            MAX_BYTES >> 20
        );
    }
    Ok(())
}

pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    error!(Io, "Can't read {path}: {error}. Check the path and its permissions.")
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    error!(Io, "Can't write {path}: {error}. Check the free space and the permissions.")
}

/// Writes a file and its folders. Even after a power cut, it is either as it was or complete.
/// It keeps its mode, and a symlink to it stays one.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = resolve(path)?;
    let write = || {
        // A rename would put a file in the place of a device or a pipe.
        if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
            return File::options().write(true).open(path)?.write_all(bytes);
        }
        require_writable(&target)?;
        fs::create_dir_all(parent(&target))?;
        let next = tempfile::Builder::new().make_in(parent(&target), |it| File::create_new(it))?;
        copy_permissions(&target, next.as_file())?;
        put_in_place(next, bytes, &target)
    };
    write().map_err(|error| unwritable(path, &error))
}

/// As `replace`, but only the user can read the file.
pub fn replace_private(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = resolve(path)?;
    fs::create_dir_all(parent(&target))
        .and_then(|()| tempfile::NamedTempFile::new_in(parent(&target)))
        .and_then(|next| put_in_place(next, bytes, &target))
        .map_err(|error| unwritable(path, &error))
}

fn put_in_place(mut next: tempfile::NamedTempFile, bytes: &[u8], target: &Path) -> io::Result<()> {
    next.write_all(bytes)?;
    next.as_file().sync_all()?;
    let next = next.into_temp_path().keep()?;
    rename(&next, target).inspect_err(|_| drop(fs::remove_file(&next)))?;
    sync_folder(parent(target))
}

/// Writes a file that must not exist yet, and its folders.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = resolve(path)?;
    let write = || {
        fs::create_dir_all(parent(&target))?;
        let mut file = File::create_new(&target)?;
        file.write_all(bytes).and_then(|()| file.sync_all())?;
        sync_folder(parent(&target))
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Removes the file that a path leads to.
pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(resolve(path)?).map_err(|error| unwritable(path, &error))
}

/// Fails for a read-only file. A rename would replace it, although someone protected it on purpose.
pub(crate) fn require_writable(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Gives `next` the mode and the owner of the file that it will replace, if there is one.
pub(crate) fn copy_permissions(old: &Path, next: &File) -> io::Result<()> {
    let Ok(old) = fs::metadata(old) else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else keeps at least the group, if they can.
        let _ = fchown(next, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(next, None, Some(old.gid())));
    }
    next.set_permissions(old.permissions())
}

/// Windows refuses a rename while any process has either file open, as editors and virus scanners
/// do for a moment after each change. So there it is tried again, for about a second.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held_open = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    let mut first_seen: Option<Vec<u8>> = None;
    let attempt = || {
        // Whoever holds the file may be saving it, and their edit must not be replaced.
        if first_seen.as_ref().is_some_and(|first| fs::read(to).is_ok_and(|now| now != *first)) {
            return Err(io::Error::other("another program is saving it"));
        }
        let renamed = fs::rename(from, to);
        if first_seen.is_none() && renamed.as_ref().is_err_and(is_held_open) {
            first_seen = fs::read(to).ok();
        }
        renamed
    };
    let pauses = ExponentialBuilder::new().with_min_delay(Duration::from_millis(1));
    attempt.retry(pauses.with_max_times(10)).when(is_held_open).call()
}

/// Makes a folder's new and renamed entries survive a power cut.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    // Windows can't open a folder for this, and some network file systems don't offer it.
    match cfg!(unix).then(|| File::open(folder)?.sync_all()) {
        Some(Err(error)) if !matches!(error.kind(), InvalidInput | Unsupported) => Err(error),
        _ => Ok(()),
    }
}

/// Locks a file, which is made if need be, or on Unix a folder. The lock is the operating system's,
/// so it ends with the returned value or with the process. A wait past `patience` is `Contention`.
pub fn lock(path: &Path, patience: Duration) -> Result<File> {
    let shown = path.display();
    match hold(&follow(path, &mut 0)?, Instant::now() + patience) {
        Ok(held) => Ok(held),
        Err(error) if error.kind() == io::ErrorKind::TimedOut => refuse!(
            Contention,
            "Another process has held the lock on {shown} for {patience:?}, so nothing was read or written. Call again, or end that process if it is stuck."
        ),
        Err(error) => refuse!(
            Io,
            "Can't lock {shown}: {error}. It must be readable, and on a file system with file locks."
        ),
    }
}

fn hold(path: &Path, deadline: Instant) -> io::Result<File> {
    loop {
        let file = File::open(path).or_else(|_| {
            fs::create_dir_all(parent(path))?;
            File::options().write(true).create(true).truncate(false).open(path)
        })?;
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => {}
        }
        // The system's wait has no time limit, so a thread does it. If that gets the lock too late,
        // its message has no receiver and the lock is dropped with it.
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(file.lock().map(|()| file)).is_ok())?;
        let waited = receiver.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let file = waited.map_err(|_| io::ErrorKind::TimedOut)??;
        // Git may have removed a folder and made it anew while we waited.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            if file.metadata()?.ino() != path.metadata()?.ino() {
                continue;
            }
        }
        return Ok(file);
    }
}
