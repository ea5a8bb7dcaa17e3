//! The commits since an event of the journal, and the lines of today's code that each one changed.

use foldhash::HashMap;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use rayon::prelude::*;

use super::Checkout;
use crate::code::commits::{self, Commit, Log, MOST_COMMITS};
use crate::code::{Content, Tree};
use crate::error::Result;

/// How far the clocks of an event's writer and of a commit's may be apart.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_hours(24);
/// The commit that brought an event is nearly always among the first that follow it.
const SEARCHED_AT_ONCE: usize = 20;
/// How many edits have their texts in memory at a time.
const EDITS_AT_ONCE: usize = 200;

/// One commit's change of one file.
struct Edit {
    commit: usize,
    /// Among today's files.
    file: usize,
    /// The ids of its contents before and after. A new file has none before.
    old: Option<String>,
    new: String,
}

impl Checkout {
    /// The argument of `git log` that leaves out what came before an event: the commit that brought
    /// it into these files or, if none has yet, its time.
    pub(crate) fn before_event(
        &self,
        head: &str,
        (id, time): (&str, Timestamp),
        files: &[String],
    ) -> Result<String> {
        let since = |seconds: i64| format!("--max-age={}", seconds.max(0));
        let git = |words: &[&str], commits: &[&str]| {
            let files = files.iter().map(String::as_str).collect_vec();
            self.git(&[&["--literal-pathspecs"], words, commits, &["--"], &files].concat())
        };
        let earliest = since(time.as_second() - CLOCK_SKEW.as_secs());
        let later = git(&["rev-list", "--reverse", "--topo-order", &earliest], &[head])?;
        let search = format!("-S{id}");
        for commits in later.lines().collect_vec().chunks(SEARCHED_AT_ONCE) {
            let log = [
                "log",
                "--no-walk=unsorted",
                "--no-show-signature",
                "--no-follow",
                "--root",
                "--format=%H",
                &search,
            ];
            if let Some(commit) = git(&log, commits)?.lines().next() {
                return Ok(format!("^{commit}"));
            }
        }
        Ok(since(time.as_second() + 1))
    }

    /// Only the files of `today` that are `wanted` are compared.
    pub(crate) fn log(
        &self,
        range: [&str; 2],
        today: &dyn Tree,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Log> {
        let (mut commits, mut edits) = self.edits(range, today, wanted)?;
        let is_cut = commits.len() > MOST_COMMITS;
        edits.retain(|edit| edit.commit < MOST_COMMITS);
        edits.sort_by_key(|edit| edit.file);
        for edits in edits.chunks(EDITS_AT_ONCE) {
            let blobs = edits.iter().flat_map(|it| it.old.iter().chain([&it.new]));
            let blobs = blobs.map(String::as_str).unique().collect_vec();
            let mut texts = HashMap::default();
            self.read_blobs(&blobs, |at, bytes| {
                _ = texts.insert(blobs[at], commits::comparable(bytes))
            })?;
            let files = edits.iter().map(|edit| edit.file).dedup().collect_vec();
            let now = today.each(&files, |_, content| {
                let (Content::Whole(bytes) | Content::Part(bytes)) = content;
                commits::comparable(bytes)
            })?;
            let empty = commits::Comparable::default();
            let lines = |edit: &Edit| {
                let old = edit.old.as_ref().map_or(&empty, |old| &texts[old.as_str()]);
                let now = now.get(&edit.file).unwrap_or(&empty);
                commits::lines_today(old, &texts[edit.new.as_str()], now)
            };
            for (edit, lines) in edits.iter().zip(edits.par_iter().map(lines).collect::<Vec<_>>()) {
                let path = today.files().paths()[edit.file].clone();
                commits[edit.commit].lines.push((path, lines));
            }
        }
        commits.truncate(MOST_COMMITS);
        Ok(Log { commits, is_cut, is_shallow: self.is_shallow() })
    }

    /// The commits, newest first and still without their lines, and their edits. A merge brings
    /// nothing of its own, and a commit without a parent is no change.
    fn edits(
        &self,
        range: [&str; 2],
        today: &dyn Tree,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<(Vec<Commit>, Vec<Edit>)> {
        let log = "log -z --raw --no-abbrev --find-renames --ignore-submodules --topo-order \
                   --min-parents=1 --max-parents=1 --no-show-signature --encoding=UTF-8";
        let most = format!("--max-count={}", MOST_COMMITS + 1);
        let command = log.split(' ').chain(["--format=%H %s", &most]).chain(range).chain(["--"]);
        let fields = self.git_fields(&command.collect_vec(), None)?;
        let (mut fields, mut commits, mut edits) = (fields.iter(), Vec::new(), Vec::new());
        // By a file's former path, the one that it has today.
        let mut renamed: HashMap<&str, &str> = HashMap::default();
        while let Some(field) = fields.next() {
            let Some(facts) = field.trim_start().strip_prefix(':') else {
                let (id, subject) = field.trim_start().split_once(' ').unwrap_or((field, ""));
                commits.push(Commit {
                    id: id.to_owned(),
                    subject: subject.to_owned(),
                    lines: Vec::new(),
                });
                continue;
            };
            let [_, _, old, new, status] = facts.split(' ').collect_vec()[..] else { continue };
            let former = if status.starts_with('R') { fields.next() } else { None };
            let Some(path) = fields.next() else { break };
            let path = renamed.get(path.as_str()).copied().unwrap_or(path);
            renamed.extend(former.map(|former| (former.as_str(), path)));
            if let Some(file) = today.files().position(path)
                && status != "D"
                && old != new
                && wanted(path)
            {
                let old = if status == "A" { None } else { Some(old.to_owned()) };
                edits.push(Edit { commit: commits.len() - 1, file, old, new: new.to_owned() });
            }
        }
        Ok((commits, edits))
    }
}
