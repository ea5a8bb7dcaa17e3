//! Telling the commits that were made in this working tree from those that arrived from elsewhere,
//! by a pull, a merge or a switch of branch. Git's log of `HEAD` knows which is which.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Checkout;
use crate::error::Result;

/// A moment in a working tree's history.
#[derive(Deserialize, Serialize)]
pub struct Mark {
    pub commit: String,
    /// How often `HEAD` had moved by then.
    moves: usize,
}

impl Checkout {
    /// Now, unless there is no commit yet.
    pub fn mark(&self) -> Result<Option<Mark>> {
        let Some(commit) = self.git_lookup(&["rev-parse", "--quiet", "--verify", "HEAD"])? else {
            return Ok(None);
        };
        Ok(Some(Mark { commit, moves: self.moves("%H")?.lines().count() }))
    }

    /// How things stood at a time, in seconds since 1970, or when this working tree was made.
    pub fn mark_at(&self, time: u64) -> Result<Option<Mark>> {
        let log = self.moves("%H %gd")?;
        let moves: Vec<_> =
            log.lines().filter_map(|line| line.strip_suffix('}')?.split_once(" HEAD@{")).collect();
        let later =
            moves.iter().take_while(|(_, at)| at.parse().is_ok_and(|at: u64| at >= time)).count();
        let position = later.min(moves.len().saturating_sub(1));
        Ok(moves.get(position).map(|(commit, _)| Mark {
            commit: (*commit).to_owned(),
            moves: moves.len() - position,
        }))
    }

    /// The commits that have arrived since a mark, without those that another of them descends from.
    pub fn arrivals_since(&self, mark: &Mark) -> Result<Vec<String>> {
        let moves = self.moves("%H %gs")?;
        let recent = moves.lines().take(moves.lines().count().saturating_sub(mark.moves));
        let recent = recent.filter_map(|line| line.split_once(' '));
        let own: HashSet<&str> =
            recent.filter(|(_, reason)| made_a_commit(reason)).map(|(id, _)| id).collect();

        // Children come first, so a commit is known to be covered by the time that it is reached.
        let since = format!("^{}", mark.commit);
        let history = self.git(&["rev-list", "--topo-order", "--parents", "HEAD", &since, "--"])?;
        let (mut arrivals, mut covered) = (Vec::new(), HashSet::new());
        for line in history.lines() {
            let (commit, parents) = line.split_once(' ').unwrap_or((line, ""));
            let is_covered = covered.contains(commit);
            if is_covered || !own.contains(commit) {
                covered.extend(parents.split(' '));
                if !is_covered {
                    arrivals.push(commit.to_owned());
                }
            }
        }
        Ok(arrivals)
    }

    /// A line for each move of `HEAD`, the newest first.
    fn moves(&self, format: &str) -> Result<String> {
        let format = format!("--format={format}");
        self.git(&["log", "-g", "--no-show-signature", "--date=unix", &format, "HEAD", "--"])
    }
}

/// A reason reads like `commit (amend): …`, `pull --rebase (pick): …` or `pull: Merge made by …`.
fn made_a_commit(reason: &str) -> bool {
    let (action, detail) = reason.split_once(": ").unwrap_or((reason, ""));
    let rebase_steps = ["(pick)", "(continue)", "(reword)", "(edit)", "(squash)", "(fixup)"];
    action.starts_with("commit")
        || action == "revert"
        || rebase_steps.iter().any(|step| action.ends_with(step))
        || detail.starts_with("Merge made by")
}
