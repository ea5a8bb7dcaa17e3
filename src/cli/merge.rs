//! `merge`: the git merge driver. It reads only the three files that it is given.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use tempfile::NamedTempFile;

use super::exit_code;
use super::terminal::{complain, one_line};
use crate::error::{Error, Result, refuse};
use crate::merge::merge;
use crate::store::text;

#[derive(Args)]
pub(super) struct Merge {
    /// The bundle that both sides started from, or an empty file (git's %O)
    base: PathBuf,

    /// Our version, which the result replaces (git's %A)
    ours: PathBuf,

    /// Their version (git's %B)
    theirs: PathBuf,
}

impl Merge {
    pub fn run(&self) -> Result<ExitCode> {
        let merged = merge(&read(&self.base)?, &read(&self.ours)?, &read(&self.theirs)?);
        text::require_size(&self.ours, merged.content.len() as u64)?;
        replace(&self.ours, &merged.content).map_err(|error| {
            Error::new(format!("Can't write {}: {error}. Nothing was merged.", self.ours.display()))
        })?;
        merged.problems.iter().for_each(|problem| complain(&one_line(problem)));
        if !merged.problems.is_empty() {
            complain(match merged.is_marked {
                true => {
                    "Both sides are in the bundle, between conflict markers. Choose at each, then run `arkaik-mcp doctor --fix`."
                }
                false => {
                    "The bundle is merged, but needs mending. Start with `arkaik-mcp doctor --fix`."
                }
            });
        }
        Ok(exit_code(merged.problems.is_empty()))
    }
}

/// The file as UTF-8. One that can't be decoded is passed on as it is, to be kept between markers.
fn read(path: &Path) -> Result<Vec<u8>> {
    let Some(bytes) = text::read(path)? else {
        refuse!("There is no file {}. Nothing was merged.", path.display());
    };
    let decoded = text::decode(path, &bytes).map(|text| text.into_owned().into_bytes());
    Ok(decoded.unwrap_or(bytes))
}

/// By a rename, so that a full disk can't cost us our side.
fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let mut staged = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    staged.write_all(content)?;
    staged.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    staged.as_file().sync_all()?;
    staged.persist(path).map(drop).map_err(|failure| failure.error)
}
