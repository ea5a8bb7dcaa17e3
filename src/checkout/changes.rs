//! Which files changed between two states, and which of them git takes for renames.

use std::fs::{self, File};
use std::path::Path;

use foldhash::HashMap;

use super::Checkout;
use super::tree::load;
use crate::code::moves::{Departures, Move, keeps_lines};
use crate::code::{Content, Files, FormerFiles};
use crate::error::Result;

/// Git compares every new file with every removed one.
const MOST_UNTRACKED: usize = 5_000;

#[derive(Default)]
pub(crate) struct ChangedFiles {
    /// Both ends of a rename are among them. Untracked files need not be.
    pub paths: Vec<String>,
    pub departures: Departures,
}

impl Checkout {
    /// From one commit to another or, without that, to the working tree.
    pub(crate) fn changes(&self, from: &str, to: Option<&str>) -> Result<ChangedFiles> {
        let changes = self.diff(from, to, None)?;
        if to.is_none() && changes.departures.values().any(Option::is_none) {
            return Ok(self.changes_with_untracked(from).unwrap_or(changes));
        }
        Ok(changes)
    }

    /// The changes of the last commit, up to `head`, that touched a path.
    pub(crate) fn last_changes(&self, head: &str, path: &str) -> Result<ChangedFiles> {
        let commit = self.git(&["--literal-pathspecs", "rev-list", "-1", head, "--", path])?;
        if commit.is_empty() {
            return Ok(ChangedFiles::default());
        }
        self.diff(&format!("{commit}^"), Some(&commit), None)
    }

    /// The last commit up to `head` that touched a path, or else `head`, if this clone has all its files.
    pub(crate) fn last_commit_at_hand(&self, head: &str, path: Option<&str>) -> Option<String> {
        let last =
            |path| self.git(&["--literal-pathspecs", "rev-list", "-1", head, "--", path]).ok();
        let commit = path.and_then(last).filter(|it| !it.is_empty()).unwrap_or(head.to_owned());
        if self.lacking_blobs(&commit).is_empty() { Some(commit) } else { None }
    }

    /// The files that any commit up to `head` has had at or below these paths.
    pub(crate) fn former_files(&self, head: &str, paths: &[String]) -> Result<FormerFiles> {
        let log = "--literal-pathspecs log -z --format= --name-only --no-renames --no-show-signature \
                   --full-history --root --stdin";
        let paths = paths.iter().map(|path| if path.is_empty() { "." } else { path });
        let input: Vec<&str> = [head, "--"].into_iter().chain(paths).collect();
        let names =
            self.git_bytes(&log.split(' ').collect::<Vec<_>>(), input.join("\n").as_bytes(), None)?;
        let names =
            String::from_utf8_lossy(&names).split_terminator('\0').map(str::to_owned).collect();
        Ok(FormerFiles { files: Files::new(names), is_shallow: self.is_shallow() })
    }

    /// A file that was moved without `git mv` is untracked, and git would not see the rename. So the
    /// untracked files are announced in a copy of the index.
    fn changes_with_untracked(&self, from: &str) -> Option<ChangedFiles> {
        let mut untracked =
            self.git_fields(&["ls-files", "-z", "--others", "--exclude-standard"], None).ok()?;
        untracked.retain(|path| !path.ends_with('/'));
        if untracked.is_empty() || untracked.len() > MOST_UNTRACKED {
            return None;
        }
        let index = self.root.join(self.git(&["rev-parse", "--git-path", "index"]).ok()?);
        let scratch = tempfile::tempdir().ok()?;
        let copy = scratch.path().join("index");
        fs::copy(&index, &copy).ok()?;
        // Git rereads the files that are as young as the index, and must do so for the copy too.
        let written = fs::metadata(&index).ok()?.modified().ok()?;
        File::options().write(true).open(&copy).ok()?.set_modified(written).ok()?;
        let add =
            "--literal-pathspecs add --intent-to-add --pathspec-from-file=- --pathspec-file-nul";
        let add: Vec<&str> = add.split(' ').collect();
        self.git_bytes(&add, untracked.join("\0").as_bytes(), Some(&copy)).ok()?;
        self.diff(from, None, Some(&copy)).ok()
    }

    fn diff(&self, from: &str, to: Option<&str>, index: Option<&Path>) -> Result<ChangedFiles> {
        let diff = "diff -z --raw --no-abbrev --find-renames --ignore-submodules".split(' ');
        let arguments: Vec<&str> = diff.chain([from]).chain(to).chain(["--"]).collect();
        let fields = self.git_fields(&arguments, index)?;
        let (mut fields, mut changes, mut edited) =
            (fields.iter(), ChangedFiles::default(), Vec::new());
        while let Some((facts, path)) = fields.next().zip(fields.next()) {
            let [_, _, old, new, status] = facts.split(' ').collect::<Vec<_>>()[..] else {
                continue;
            };
            changes.paths.push(path.clone());
            if status == "D" {
                changes.departures.insert(path.clone(), None);
            } else if status.starts_with('R')
                && let Some(to) = fields.next()
            {
                changes.paths.push(to.clone());
                let is_certain = status == "R100";
                changes.departures.insert(path.clone(), Some(Move { to: to.clone(), is_certain }));
                if !is_certain {
                    edited.push((path, old, new));
                }
            }
        }
        // Git pairs only plain files by likeness, so none of these is a symlink.
        let mut blobs: Vec<&str> = edited.iter().map(|(_, old, _)| *old).collect();
        if to.is_some() {
            blobs.extend(edited.iter().map(|(_, _, new)| *new));
        }
        let mut contents = HashMap::default();
        self.read_blobs(&blobs, |at, bytes| drop(contents.insert(blobs[at], bytes.to_vec())))?;
        for (path, old, new) in edited {
            let Some(Some(moved)) = changes.departures.get_mut(path) else { continue };
            let on_disk = &mut Vec::new();
            let new = match contents.get(new) {
                Some(stored) => Ok(Content::Whole(stored)),
                None => load(&self.root.join(&moved.to), on_disk),
            };
            if let (Some(old), Ok(Content::Whole(new))) = (contents.get(old), new) {
                moved.is_certain = keeps_lines(old, new);
            }
        }
        Ok(changes)
    }
}
