//! `merge`: the git merge driver. It reads only the three files that it is given.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::exit_code;
use super::terminal::{complain, one_line, say};
use crate::checkout::driver;
use crate::error::{Result, refuse};
use crate::file;
use crate::merge::{DEFAULT_MARKER_SIZE, merge};
use crate::model::MAX_TEXT_BYTES;

#[derive(Args)]
pub(super) struct MergeCommand {
    /// The version that both sides started from, or an empty file (git's %O)
    #[arg(required_unless_present = "identify")]
    base: Option<PathBuf>,

    /// Our version, which the result replaces (git's %A)
    #[arg(required_unless_present = "identify")]
    ours: Option<PathBuf>,

    /// Their version (git's %B)
    #[arg(required_unless_present = "identify")]
    theirs: Option<PathBuf>,

    /// The file's path in the repository, which tells what it holds (git's %P) [default: a bundle]
    #[arg(allow_hyphen_values = true)]
    path: Option<PathBuf>,

    /// The length of a conflict marker (git's %L)
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MARKER_SIZE as u16)]
    marker_size: u16,

    /// Only print a word that tells this program from others of its name
    #[arg(long, exclusive = true)]
    identify: bool,
}

impl MergeCommand {
    pub fn run(&self) -> Result<ExitCode> {
        let (Some(base), Some(ours), Some(theirs)) = (&self.base, &self.ours, &self.theirs) else {
            say!("{}", driver::IDENTITY);
            return Ok(ExitCode::SUCCESS);
        };
        let name =
            self.path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let versions = [read(base)?, read(ours)?, read(theirs)?];
        let merged =
            merge(&name, versions.each_ref().map(Vec::as_slice), self.marker_size.max(1).into());
        file::replace(ours, &merged.content)?;
        for line in merged.notes.iter().chain(&merged.problems) {
            complain(&one_line(line));
        }
        if merged.is_marked {
            complain(
                "Both sides are in the file, between conflict markers. Keep one side or both at each, then run `arkaik-mcp doctor --fix`.",
            );
        } else if !merged.problems.is_empty() {
            complain(
                "The file is merged, but needs mending. Start with `arkaik-mcp doctor --fix`.",
            );
        }
        Ok(exit_code(merged.problems.is_empty()))
    }
}

/// The limit on a map's size doesn't apply, since a refusal would leave out their side unmarked.
fn read(path: &Path) -> Result<Vec<u8>> {
    let real = file::resolve(path)?;
    if !fs::metadata(&real).is_ok_and(|it| it.is_file() && it.len() < MAX_TEXT_BYTES as u64 / 2) {
        refuse!(NotFound, "{} is not a file of under 2 GiB. Nothing was merged.", path.display());
    }
    fs::read(real).map_err(|error| file::unreadable(path, &error))
}
