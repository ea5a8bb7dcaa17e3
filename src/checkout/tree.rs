//! The files of a working tree or of a commit, and their bytes. No symlink is followed, so nothing
//! outside the repository is ever read.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use foldhash::{HashMap, HashSet};
use ignore::{DirEntry, WalkBuilder};
use itertools::Itertools;
use rayon::prelude::*;
use twox_hash::XxHash3_128;

use super::{Checkout, is_among, relative};
use crate::code::matches::is_binary;
use crate::code::{Content, Files, Tree};
use crate::error::{Result, error};

/// Of a larger file, only this much is searched.
const MAX_SOURCE_BYTES: u64 = 64 << 20;
const HEAD_BYTES: u64 = 64 << 10;
/// File systems round their times, so a file this young may change again and keep them.
const SETTLING_TIME: Duration = Duration::from_secs(3);
const SUBMODULE: &str = "160000";
const SYMLINK: &str = "120000";

pub(crate) struct FileTree {
    checkout: Checkout,
    /// `None` for the working tree.
    commit: Option<String>,
    files: Arc<Files>,
    /// By file.
    sources: Vec<Source>,
    absent_folders: Vec<String>,
}

/// Where a file's bytes are.
#[derive(Clone)]
enum Source {
    Disk {
        version: Option<u128>,
    },
    /// An object of the repository in `folder`, which is empty unless that is a submodule.
    Blob {
        folder: String,
        id: String,
    },
    /// It is known by its name alone.
    Absent,
    Symlink,
}

impl Source {
    fn blob(folder: &str, id: &str) -> Self {
        Self::Blob { folder: folder.to_owned(), id: id.to_owned() }
    }
}

/// The files that are found so far.
#[derive(Default)]
struct FoundFiles {
    files: Vec<(String, Source)>,
    absent_folders: Vec<String>,
}

impl FileTree {
    /// The files that git tracks or doesn't ignore. `root` has its symlinks resolved. Outside git,
    /// or where git can't run, the folders are walked instead.
    pub fn working(root: &Path, without: &[String]) -> Self {
        let mut listing = FoundFiles::default();
        if Checkout::around(root).is_none() || listing.add_checkout(root, "").is_err() {
            listing = FoundFiles::default();
            listing.add_from_disk(root, walked(root));
        }
        listing.into_tree(root, None, without)
    }

    /// One file of the working tree, which takes neither a walk nor git. The `others` are only named.
    pub fn of_file<'a>(root: &Path, path: &str, others: impl Iterator<Item = &'a str>) -> Self {
        let mut listing = FoundFiles::default();
        listing
            .files
            .extend(others.filter(|it| *it != path).map(|it| (it.to_owned(), Source::Absent)));
        listing.add_from_disk(root, vec![(path.to_owned(), None)]);
        listing.into_tree(root, None, &[])
    }

    /// With `only`, just these files and folders are listed.
    pub fn of_commit(
        checkout: &Checkout,
        commit: &str,
        only: &[String],
        without: &[String],
    ) -> Result<Self> {
        let mut listing = FoundFiles::default();
        listing.add_commit(&checkout.root, "", commit, only)?;
        Ok(listing.into_tree(&checkout.root, Some(commit), without))
    }

    pub(super) fn root(&self) -> &Path {
        &self.checkout.root
    }

    pub(super) fn is_commit(&self) -> bool {
        self.commit.is_some()
    }

    /// Hands each of these files of a commit to `visit`. A partial clone fetches those that it lacks.
    pub fn contents(&self, files: &[usize], mut visit: impl FnMut(usize, &[u8])) -> Result<()> {
        let mut by_folder = HashMap::<&str, (Vec<usize>, Vec<&str>)>::default();
        for &file in files {
            if let Source::Blob { folder, id } = &self.sources[file] {
                by_folder.entry(folder).or_default().extend([(file, id.as_str())]);
            }
        }
        for (folder, (files, blobs)) in by_folder {
            let checkout = Checkout { root: self.checkout.root.join(folder) };
            if let ("", Some(commit)) = (folder, &self.commit) {
                checkout.fetch_blobs(commit, &blobs)?;
            }
            checkout.read_blobs(&blobs, |at, bytes| visit(files[at], bytes))?;
        }
        Ok(())
    }
}

impl Tree for FileTree {
    fn files(&self) -> &Arc<Files> {
        &self.files
    }

    fn absent_folders(&self) -> &[String] {
        &self.absent_folders
    }

    fn version(&self, file: usize) -> Option<u128> {
        match &self.sources[file] {
            Source::Disk { version } => *version,
            Source::Blob { id, .. } => Some(XxHash3_128::oneshot(id.as_bytes())),
            Source::Absent => None,
            Source::Symlink => Some(0),
        }
    }

    fn read(&self, files: &[usize], visit: &(dyn Fn(usize, Content) + Sync)) -> Result<()> {
        self.contents(files, |file, bytes| visit(file, Content::Whole(bytes)))?;
        files.par_iter().try_for_each_init(Vec::new, |bytes, &file| {
            let path = &self.files.paths()[file];
            match self.sources[file] {
                Source::Disk { .. } => match load(&self.checkout.root.join(path), bytes) {
                    Ok(content) => visit(file, content),
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    Err(error) => {
                        let advice = "Make it readable, or add it to its rule's `exclude`.";
                        return Err(error!(Io, "Can't read {path}: {error}. {advice}"));
                    }
                },
                Source::Absent => visit(file, Content::Part(&[])),
                Source::Blob { .. } | Source::Symlink => {}
            }
            Ok(())
        })
    }
}

/// Of a binary file, the start is all that matters.
pub(super) fn load<'a>(path: &Path, bytes: &'a mut Vec<u8>) -> io::Result<Content<'a>> {
    bytes.clear();
    let mut file = File::open(path)?;
    if (&mut file).take(HEAD_BYTES).read_to_end(bytes)? as u64 == HEAD_BYTES && !is_binary(bytes) {
        file.take(MAX_SOURCE_BYTES + 1 - HEAD_BYTES).read_to_end(bytes)?;
    }
    Ok(if bytes.len() as u64 > MAX_SOURCE_BYTES {
        Content::Part(bytes)
    } else {
        Content::Whole(bytes)
    })
}

impl FoundFiles {
    /// Adds the repository in `folder`, which is empty or ends with a slash, and its submodules.
    fn add_checkout(&mut self, root: &Path, folder: &str) -> Result<()> {
        let checkout = Checkout { root: root.join(folder) };
        // Git takes about as long to find the untracked files as we take to look at the tracked ones.
        // It lists those once more, so that a file that is added meanwhile is not missed.
        let command = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let (all, tracked) =
            rayon::join(|| checkout.git_fields(&command, None), || self.add_tracked(root, folder));
        let tracked = tracked?;
        let untracked = all?.into_iter().filter(|path| !tracked.contains(path));
        self.add_from_disk(root, untracked.map(|path| (format!("{folder}{path}"), None)).collect());
        Ok(())
    }

    /// Also gives their paths within `folder`.
    fn add_tracked(&mut self, root: &Path, folder: &str) -> Result<HashSet<String>> {
        let checkout = Checkout { root: root.join(folder) };
        let (mut files, mut tracked, mut lacking) = (Vec::new(), HashSet::default(), None);
        for entry in checkout.git_fields(&["ls-files", "-z", "-t", "--stage"], None)? {
            let Some((facts, path)) = entry.split_once('\t') else { continue };
            let Some(facts) = facts.split(' ').next_array::<3>() else { continue };
            tracked.insert(path.to_owned());
            let path = [folder, path].concat();
            match facts {
                [_, SUBMODULE, ..] if is_checked_out(&root.join(&path)) => {
                    self.add_checkout(root, &(path + "/"))?
                }
                [_, SUBMODULE, ..] => self.absent_folders.push(path),
                // `S` marks what a sparse checkout leaves out. Reading that never goes to the network.
                ["S", SYMLINK, ..] => files.push((path, Some(Source::Symlink))),
                ["S", _, blob] => {
                    let lacking = lacking.get_or_insert_with(|| checkout.lacking_blobs("HEAD"));
                    let is_absent = !folder.is_empty() || lacking.contains(blob);
                    files.push((
                        path,
                        Some(if is_absent { Source::Absent } else { Source::blob(folder, blob) }),
                    ));
                }
                _ => files.push((path, None)),
            }
        }
        self.add_from_disk(root, files);
        Ok(tracked)
    }

    /// Adds a commit of the repository in `folder`, and the commits of its submodules that are at hand.
    fn add_commit(
        &mut self,
        root: &Path,
        folder: &str,
        commit: &str,
        only: &[String],
    ) -> Result<()> {
        let mut arguments = vec!["--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--"];
        arguments.extend(only.iter().map(String::as_str));
        for entry in (Checkout { root: root.join(folder) }).git_fields(&arguments, None)? {
            let Some((facts, path)) = entry.split_once('\t') else { continue };
            let path = format!("{folder}{path}");
            match facts.split(' ').collect::<Vec<_>>()[..] {
                [SUBMODULE, _, commit] => {
                    let is_listed = is_checked_out(&root.join(&path))
                        && self.add_commit(root, &format!("{path}/"), commit, &[]).is_ok();
                    if !is_listed {
                        self.absent_folders.push(path);
                    }
                }
                [SYMLINK, ..] => self.files.push((path, Source::Symlink)),
                [.., blob] => self.files.push((path, Source::blob(folder, blob))),
                [] => {}
            }
        }
        Ok(())
    }

    /// Each path comes with the source that stands in if it is not on the disk.
    fn add_from_disk(&mut self, root: &Path, files: Vec<(String, Option<Source>)>) {
        let settled = SystemTime::now() - SETTLING_TIME;
        let source = |folders: &mut HashMap<String, bool>,
                      (path, stand_in): (String, Option<Source>)| {
            let full = root.join(&path);
            let source = match fs::symlink_metadata(&full) {
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Source::Absent,
                Err(_) => stand_in?,
                Ok(_) if is_behind_symlink(root, &path, folders) => return None,
                Ok(file) if file.is_file() => Source::Disk { version: version(&file, settled) },
                Ok(link) if link.is_symlink() && fs::canonicalize(full).ok()?.starts_with(root) => {
                    Source::Symlink
                }
                Ok(_) => return None,
            };
            Some((path, source))
        };
        self.files.par_extend(
            files
                .into_par_iter()
                .with_min_len(200)
                .map_init(HashMap::default, source)
                .flatten_iter(),
        );
    }

    fn into_tree(mut self, root: &Path, commit: Option<&str>, without: &[String]) -> FileTree {
        self.files.retain(|(path, _)| !is_among(path, without));
        self.files.sort_by(|a, b| a.0.cmp(&b.0));
        self.files.dedup_by(|a, b| a.0 == b.0);
        let (paths, sources) = self.files.into_iter().unzip();
        FileTree {
            checkout: Checkout { root: PathBuf::from(root) },
            commit: commit.map(str::to_owned),
            files: Arc::new(Files::new(paths)),
            sources,
            absent_folders: self.absent_folders,
        }
    }
}

fn is_checked_out(submodule: &Path) -> bool {
    submodule.join(".git").exists() && fs::canonicalize(submodule).is_ok_and(|it| it == submodule)
}

/// Git goes on listing a tracked file after one of its folders has become a symlink.
fn is_behind_symlink(root: &Path, path: &str, folders: &mut HashMap<String, bool>) -> bool {
    let Some((folder, _)) = path.rsplit_once('/') else { return false };
    if !folders.contains_key(folder) {
        let is_behind = root.join(folder).is_symlink() || is_behind_symlink(root, folder, folders);
        folders.insert(folder.to_owned(), is_behind);
    }
    folders[folder]
}

/// Any write moves the time of a file's last change of status, and no program can set that back.
#[cfg(unix)]
fn version(file: &Metadata, settled: SystemTime) -> Option<u128> {
    use std::os::unix::fs::MetadataExt;

    let settled = settled.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs().cast_signed();
    let times =
        [file.ctime(), file.ctime_nsec(), file.mtime(), file.mtime_nsec()].map(i64::to_le_bytes);
    let facts = [times, [file.dev(), file.ino(), file.size(), 0].map(u64::to_le_bytes)];
    let version = XxHash3_128::oneshot(facts.as_flattened().as_flattened());
    if file.ctime().max(file.mtime()) < settled { Some(version) } else { None }
}

/// Elsewhere a program can keep a file's times as they were, so only its bytes tell.
#[cfg(not(unix))]
fn version(_: &Metadata, _: SystemTime) -> Option<u128> {
    None
}

fn walked(root: &Path) -> Vec<(String, Option<Source>)> {
    let mut walk = WalkBuilder::new(root);
    walk.hidden(false).ignore(false).parents(false).require_git(false).filter_entry(is_ours);
    walk.build().flatten().filter_map(|entry| Some((relative(root, entry.path())?, None))).collect()
}

/// Git's own folder is not, and neither is a repository or a worktree that only lies inside this one.
fn is_ours(entry: &DirEntry) -> bool {
    let is_repository =
        entry.file_type().is_some_and(|it| it.is_dir()) && entry.path().join(".git").exists();
    let is_submodule = || Checkout { root: entry.path().to_owned() }.superproject().is_some();
    entry.file_name() != ".git" && (!is_repository || is_submodule())
}
