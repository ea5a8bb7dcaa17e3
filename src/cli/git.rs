//! The git settings under which two branches' maps merge by themselves.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::terminal::shown_path;
use crate::error::{Error, Result};

const DRIVER_KEY: &str = "merge.arkaik.driver";

pub(super) enum Setting {
    /// Lines for the `.gitattributes` beside the bundle, which is committed.
    Attributes { file: PathBuf, lines: Vec<String> },
    /// The merge driver's command, which each clone has to be told.
    Driver { folder: PathBuf, command: String },
}

/// What isn't set yet for this bundle. The driver is due only inside a git repository.
pub(super) fn missing_settings(bundle: &Path) -> Vec<Setting> {
    let folder = bundle.parent().unwrap_or(bundle);
    let file = folder.join(".gitattributes");
    let written = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
    let name = bundle.file_name().unwrap_or_default().to_string_lossy();
    let wanted =
        [(&*name, "arkaik"), ("journal.jsonl", "union"), ("journal/archive-*.jsonl", "union")];
    let lines = wanted.into_iter().filter_map(|(pattern, driver)| {
        let line = format!("{} merge={driver}", pattern.replace(' ', "[[:space:]]"));
        // Git also knows what the repository's other attribute files say.
        let known = git(folder, &["check-attr", "merge", "--", pattern]);
        let is_set = known.is_some_and(|answer| answer.ends_with(&format!(": {driver}")));
        (!is_set && !written.lines().any(|existing| existing.trim() == line)).then_some(line)
    });
    let lines: Vec<String> = lines.collect();

    let mut missing =
        Vec::from_iter((!lines.is_empty()).then_some(Setting::Attributes { file, lines }));
    let in_repository = git(folder, &["rev-parse", "--git-dir"]).is_some();
    if in_repository
        && !git(folder, &["config", DRIVER_KEY]).is_some_and(|command| can_run(&command))
    {
        missing.push(Setting::Driver { folder: folder.to_owned(), command: driver_command() });
    }
    missing
}

impl Setting {
    pub fn apply(&self) -> Result<()> {
        match self {
            Self::Attributes { file, lines } => {
                let is_ended = fs::read(file).unwrap_or_default().last().is_none_or(|last| *last == b'\n');
                let text = format!("{}{}\n", if is_ended { "" } else { "\n" }, lines.join("\n"));
                let appended = File::options().append(true).create(true).open(file);
                appended.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
                    Error::new(format!("Can't write {}: {error}.", shown_path(file)))
                })
            }
            Self::Driver { folder, command } => git(folder, &["config", DRIVER_KEY, command]).map(drop).ok_or_else(|| {
                Error::new(format!("Can't set {DRIVER_KEY} in git's configuration. Check that .git/config is writable."))
            }),
        }
    }

    pub fn done(&self) -> String {
        match self {
            Self::Attributes { file, .. } => {
                format!("Set how git merges the map in {}", shown_path(file))
            }
            Self::Driver { .. } => {
                "Registered the merge driver in this clone's git configuration".to_owned()
            }
        }
    }
}

/// If our program is ever gone, git's text merge takes over. A driver that merely failed would
/// leave one side's file, with no markers to show that the other side is missing.
fn driver_command() -> String {
    let name = env!("CARGO_PKG_NAME");
    let own = env::current_exe().and_then(fs::canonicalize).ok();
    let program = match &own {
        Some(path) if on_path(name) != own => {
            path.to_string_lossy().trim_start_matches(r"\\?\").replace('\\', "/")
        }
        _ => name.to_owned(),
    };
    let program = program.replace('%', "%%").replace('\'', r"'\''");
    format!(
        "if command -v '{program}' >/dev/null; then '{program}' merge %O %A %B; else git merge-file %A %O %B; fi"
    )
}

/// A command that someone else wrote is taken on trust.
fn can_run(command: &str) -> bool {
    let program =
        command.strip_prefix("if command -v '").and_then(|rest| rest.split_once("' >/dev/null"));
    let program = program.map(|(program, _)| program.replace("%%", "%").replace(r"'\''", "'"));
    program.is_none_or(|program| {
        Path::new(&program).is_absolute() && Path::new(&program).exists()
            || on_path(&program).is_some()
    })
}

fn on_path(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?)
        .find_map(|folder| fs::canonicalize(folder.join(&file)).ok())
}

/// Git's answer, if there is a git and it succeeds.
fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
