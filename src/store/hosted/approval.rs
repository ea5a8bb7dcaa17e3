//! The origins that a link file may send the token to. That file comes with a cloned repository, so
//! any origin but the default and loopback needs this user's approval, which is kept outside it.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::Origin;
use crate::error::{Result, refuse};
use crate::file;

/// Refuses an origin that the user has not approved. `project` is for the command that approves it.
pub(super) fn require(origin: &Origin, project: &str) -> Result<()> {
    if is_approved(origin)? {
        return Ok(());
    }
    // The id is a stranger's text, and the command will be pasted into a shell.
    let is_plain = project.starts_with(|c: char| c.is_ascii_alphanumeric())
        && project.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    refuse!(
        Configuration,
        "You have not approved {origin}, so ARKAIK_TOKEN was not sent to it. Only if you trust it \
         with the token, run `arkaik-mcp link {} --url {origin}`. Approvals are kept in {}.",
        if is_plain { project } else { "PROJECT" },
        path()?.display()
    )
}

pub(super) fn add(origin: &Origin) -> Result<()> {
    if is_approved(origin)? {
        return Ok(());
    }
    let lines = format!("{}\n{origin}\n", approved()?.trim_end());
    file::replace_private(&path()?, lines.trim_start().as_bytes())
}

fn is_approved(origin: &Origin) -> Result<bool> {
    let is_listed = |line: &str| Origin::parse(line).is_ok_and(|listed| listed == *origin);
    Ok(*origin == Origin::default() || origin.is_loopback() || approved()?.lines().any(is_listed))
}

/// One origin on each line.
fn approved() -> Result<String> {
    Ok(String::from_utf8_lossy(&file::read(&path()?)?.unwrap_or_default()).into_owned())
}

fn path() -> Result<PathBuf> {
    match etcetera::choose_base_strategy().map(|user| user.config_dir()) {
        // A relative folder would lie in the repository, which could then approve itself.
        Ok(folder) if folder.is_absolute() => {
            Ok(folder.join(env!("CARGO_PKG_NAME")).join("approved-origins"))
        }
        _ => refuse!(
            Configuration,
            "There is no home folder to keep approved origins in, so ARKAIK_TOKEN goes to none. \
             Set HOME to an absolute path, or set ARKAIK_URL."
        ),
    }
}
