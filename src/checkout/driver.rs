//! The merge driver's command in a clone's configuration. Git doesn't clone that, so each clone has
//! to be told.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use super::Checkout;
use crate::error::Result;

/// The driver's name in attribute files.
pub(crate) const NAME: &str = "arkaik";
/// What `merge --identify` prints. The Node server has our program's name, ignores `merge` and exits
/// with 0, which git would take for a clean merge. So the command asks for this first.
pub const IDENTITY: &str = "arkaik-merge-driver-2";

const KEY: &str = "merge.arkaik.driver";
const PROGRAM: &str = env!("CARGO_PKG_NAME");

#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    Missing,
    /// It is a command of ours, but it isn't today's, or our program is no longer where it looks.
    Broken,
    Working,
    /// Someone else's command, which is taken on trust. It may not know the journal.
    Foreign,
}

/// A quick look, for a write that wants to remind its caller. It runs nothing but git.
pub(crate) fn is_lacking(checkout: &Checkout) -> bool {
    match checkout.git_lookup(&["config", KEY]) {
        Ok(Some(command)) => is_ours(&command) && path_in(&command).is_none(),
        Ok(None) => true,
        Err(_) => false,
    }
}

pub fn find(checkout: &Checkout) -> Result<Driver> {
    // `git config` alone would answer as if there were no repository where git distrusts it.
    checkout.git(&["rev-parse", "--git-dir"])?;
    let Some(command) = checkout.git_lookup(&["config", KEY])? else { return Ok(Driver::Missing) };
    if !is_ours(&command) {
        return Ok(Driver::Foreign);
    }
    let works =
        path_in(&command).is_some_and(|path| [&path, PROGRAM].into_iter().any(identifies_itself));
    Ok(if works { Driver::Working } else { Driver::Broken })
}

/// The program's path in a command, if that is the command which we would register for it.
fn path_in(registered: &str) -> Option<String> {
    let (path, _) = registered.strip_prefix("for p in '")?.split_once(&format!("' {PROGRAM};"))?;
    let path = path.replace("%%", "%").replace(r"'\''", "'");
    if command(path.as_ref()) == registered { Some(path) } else { None }
}

pub fn register(checkout: &Checkout) -> Result<()> {
    let own = env::current_exe().and_then(fs::canonicalize).unwrap_or_else(|_| PROGRAM.into());
    checkout.git(&["config", KEY, &command(&own)]).map(drop)
}

/// A command that someone has put in the place of ours stays.
pub fn unregister(checkout: &Checkout) -> Result<()> {
    if checkout.git_lookup(&["config", "--local", KEY])?.is_some_and(|command| is_ours(&command)) {
        checkout.git(&["config", "--local", "--unset", KEY])?;
    }
    Ok(())
}

/// Whether running this name or path reaches a version of our program that has this driver.
pub fn identifies_itself(program: &str) -> bool {
    let output = Command::new(program).args(["merge", "--identify"]).stdin(Stdio::null()).output();
    output.is_ok_and(|output| output.stdout.trim_ascii() == IDENTITY.as_bytes())
}

fn is_ours(command: &str) -> bool {
    command.contains(PROGRAM) && command.contains("merge %O %A %B")
}

/// It tries the program at its present path, and then by name. If neither is ours, git's own merge
/// takes over: a driver that merely failed would leave one side's file, with no markers to show
/// that the other side is missing.
fn command(own: &Path) -> String {
    let own = own.to_string_lossy();
    let own =
        if cfg!(windows) { own.trim_start_matches(r"\\?\").replace('\\', "/") } else { own.into() };
    let own = own.replace('%', "%%").replace('\'', r"'\''");
    format!(
        "for p in '{own}' {PROGRAM}; do \
         if [ \"$(\"$p\" merge --identify </dev/null 2>/dev/null)\" = {IDENTITY} ]; then \
         exec \"$p\" merge %O %A %B %P --marker-size %L; fi; done; \
         case %P in *.jsonl) how=--union;; *) how=--marker-size=%L;; esac; \
         exec git merge-file \"$how\" -L ours -L base -L theirs %A %O %B"
    )
}
