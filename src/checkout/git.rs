//! Running the `git` program.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;

use super::{Checkout, relative};
use crate::error::{Error, Result, error, shortened};

/// The first with `fetch --stdin` and `--no-write-fetch-head`, the newest options that we use.
pub const OLDEST_GIT: &str = "2.29";

impl Checkout {
    /// The installed version, if it is older than [`OLDEST_GIT`].
    pub fn outdated_git(&self) -> Option<String> {
        let version = self.git(&["--version"]).ok()?.split(' ').nth(2)?.to_owned();
        if natord::compare(&version, OLDEST_GIT).is_lt() { Some(version) } else { None }
    }

    pub fn has_git(&self) -> bool {
        Command::new("git").arg("--version").output().is_ok()
    }

    /// Whether `git add` would pass over a file. It is not so where git can't tell.
    pub fn ignores(&self, file: &Path) -> bool {
        let ask = |path: String| self.git_lookup(&["check-ignore", "--quiet", "--", &path]).ok()?;
        relative(&self.root, file).and_then(ask).is_some()
    }

    /// What git prints. If it fails, the error has git's own words.
    pub(super) fn git(&self, arguments: &[&str]) -> Result<String> {
        self.git_bytes(arguments, &[], None).map(|printed| trimmed(&printed))
    }

    /// As `git`, for a command that exits with 1 to say that there is no answer.
    pub(super) fn git_lookup(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.run(arguments, &[], None).map_err(not_run)?;
        match output.status.code() {
            Some(0) => Ok(Some(trimmed(&output.stdout))),
            Some(1) => Ok(None),
            _ => Err(failure(arguments, &output)),
        }
    }

    /// What git prints, byte for byte, when it is given `input`. `index` stands in for its own.
    pub(super) fn git_bytes(
        &self,
        arguments: &[&str],
        input: &[u8],
        index: Option<&Path>,
    ) -> Result<Vec<u8>> {
        let output = self.run(arguments, input, index).map_err(not_run)?;
        if output.status.success() { Ok(output.stdout) } else { Err(failure(arguments, &output)) }
    }

    /// The fields of a command's `-z` output.
    pub(super) fn git_fields(
        &self,
        arguments: &[&str],
        index: Option<&Path>,
    ) -> Result<Vec<String>> {
        let output = self.git_bytes(arguments, &[], index)?;
        Ok(String::from_utf8_lossy(&output).split_terminator('\0').map(str::to_owned).collect())
    }

    fn run(&self, arguments: &[&str], input: &[u8], index: Option<&Path>) -> io::Result<Output> {
        let mut git = Command::new("git");
        // Without optional locks, a question of ours can't get in the way of the user's own git.
        git.current_dir(&self.root).args(arguments).env("GIT_OPTIONAL_LOCKS", "0");
        // A git hook passes these on, and they would point git away from this working tree.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"] {
            git.env_remove(name);
        }
        git.envs(index.map(|index| ("GIT_INDEX_FILE", index)));
        let mut child =
            git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        thread::scope(|scope| {
            if let Some(mut pipe) = child.stdin.take()
                && !input.is_empty()
            {
                // If git stops reading, its exit code says why.
                scope.spawn(move || pipe.write_all(input));
            }
            child.wait_with_output()
        })
    }
}

fn trimmed(printed: &[u8]) -> String {
    String::from_utf8_lossy(printed).trim_end().to_owned()
}

fn not_run(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::NotFound {
        return error!(Git, "This needs the `git` program, which is not on the PATH. Install it.");
    }
    error!(Git, "Can't run git: {error}.")
}

fn failure(arguments: &[&str], output: &Output) -> Error {
    let words = String::from_utf8_lossy(&output.stderr);
    let command =
        arguments.iter().find(|word| !word.contains('=') && !word.starts_with('-')).unwrap_or(&"");
    error!(Git, "`git {command}` failed, and said: {}", shortened(words.trim(), 1_000))
}
