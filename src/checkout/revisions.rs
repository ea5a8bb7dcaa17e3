//! From what a caller calls a revision to a commit's id. Only ids are handed to other git commands.

use super::Checkout;
use crate::error::{Error, Result, error, quoted, refuse};

const FETCH: &str = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'";
const MAX_REVISION_BYTES: usize = 1_000;

impl Checkout {
    pub fn commit(&self, revision: &str) -> Result<String> {
        let (revision, shown) = (revision.trim(), quoted(revision));
        if revision.is_empty()
            || revision.starts_with(['-', '^'])
            || revision.contains(char::is_control)
            || revision.len() > MAX_REVISION_BYTES
        {
            refuse!(
                InvalidArguments,
                "{shown} is not a revision. Name a branch, a tag or a commit, such as origin/main."
            );
        }
        if let Some(commit) = self.lookup(revision)? {
            return Ok(commit);
        }
        if self.lookup("HEAD")?.is_none() {
            refuse!(
                NotFound,
                "This repository has no commit yet, so there is no revision {shown}. Commit first."
            );
        }
        let advice = "Name a branch, a tag or a commit that this clone has; `git branch --all` lists its branches.";
        Err(self.not_in_clone(format!("There is no revision {shown} here."), advice))
    }

    /// The commit at which two revisions parted.
    pub fn merge_base(&self, one: &str, other: &str) -> Result<String> {
        let base = self.git_lookup(&["merge-base", &self.commit(one)?, &self.commit(other)?])?;
        base.ok_or_else(|| {
            let fact =
                format!("{} and {} have no commit in common here.", quoted(one), quoted(other));
            self.not_in_clone(fact, "Name the branch that this one started from.")
        })
    }

    pub(crate) fn lookup(&self, revision: &str) -> Result<Option<String>> {
        self.git_lookup(&["rev-parse", "--verify", "--quiet", &format!("{revision}^{{commit}}")])
    }

    pub(super) fn is_shallow(&self) -> bool {
        self.git(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == "true")
    }

    fn not_in_clone(&self, fact: String, advice: &str) -> Error {
        if self.is_shallow() {
            return error!(
                NotFound,
                "{fact} This clone is shallow, so fetch its history first: {FETCH}"
            );
        }
        error!(NotFound, "{fact} {advice}")
    }
}
