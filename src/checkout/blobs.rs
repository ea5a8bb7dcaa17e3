//! The contents of files as git stores them.

use foldhash::HashSet;

use super::Checkout;
use crate::error::{Result, refuse};

/// How many files are in memory at a time.
const BATCH: usize = 500;

impl Checkout {
    /// Hands each blob's position and bytes to `visit`.
    pub(super) fn read_blobs(
        &self,
        blobs: &[&str],
        mut visit: impl FnMut(usize, &[u8]),
    ) -> Result<()> {
        for (round, batch) in blobs.chunks(BATCH).enumerate() {
            let command = ["cat-file", "--batch=%(objectsize)"];
            let output = self.git_bytes(&command, (batch.join("\n") + "\n").as_bytes(), None)?;
            let mut rest = output.as_slice();
            for (at, blob) in batch.iter().enumerate() {
                let Some((bytes, after)) = split_object(rest) else {
                    refuse!(Git, "This clone lacks the object {blob}. Run `git fetch`.");
                };
                visit(round * BATCH + at, bytes);
                rest = after;
            }
        }
        Ok(())
    }

    /// The blobs of a commit that a partial clone has not fetched yet.
    pub(super) fn lacking_blobs(&self, commit: &str) -> HashSet<String> {
        let command =
            ["rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", commit, "--"];
        let listed = self.git(&command).unwrap_or_default();
        listed.lines().filter_map(|line| line.strip_prefix('?')).map(str::to_owned).collect()
    }

    /// Fetches at once what a partial clone lacks of these blobs. Reading them would fetch one at a time.
    pub(super) fn fetch_blobs(&self, commit: &str, blobs: &[&str]) -> Result<()> {
        if blobs.len() < 2 {
            return Ok(());
        }
        let setting =
            self.git_lookup(&["config", "--get-regexp", r"^remote\..*\.promisor$", "true"])?;
        let Some(remote) =
            setting.as_ref().and_then(|it| it.strip_prefix("remote.")?.split_once(".promisor "))
        else {
            return Ok(());
        };
        let lacking = self.lacking_blobs(commit);
        let wanted: String =
            blobs.iter().filter(|it| lacking.contains(**it)).map(|it| format!("{it}\n")).collect();
        if !wanted.is_empty() {
            // These are the options with which git itself fetches a missing object.
            let fetch = "-c fetch.negotiationAlgorithm=noop fetch --no-tags --no-write-fetch-head \
                         --recurse-submodules=no --filter=blob:none --stdin --";
            let command: Vec<&str> = fetch.split(' ').chain([remote.0]).collect();
            self.git_bytes(&command, wanted.as_bytes(), None)?;
        }
        Ok(())
    }
}

/// An object comes as a line with its size, its bytes, and a line end.
fn split_object(output: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = memchr::memchr(b'\n', output)?;
    let size = str::from_utf8(&output[..end]).ok()?.parse().ok()?;
    let (bytes, rest) = output[end + 1..].split_at_checked(size)?;
    Some((bytes, rest.get(1..)?))
}
