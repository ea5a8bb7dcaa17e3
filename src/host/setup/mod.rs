//! Connecting a project to hosts, and disconnecting it. Files are edited in place, and whatever
//! someone wrote by hand is left as it is.

mod json;
mod part;
mod record;
mod skill;
mod toml;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use self::part::{Found, SetupPart};
pub(crate) use self::record::UndoRecord;
use super::SETUPS;
use super::table::Setup;
use crate::error::{Error, Result, error};
use crate::file;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) struct ProjectFolder {
    /// The folder that holds `docs/arkaik`.
    pub root: PathBuf,
    pub is_hosted: bool,
    pub record: UndoRecord,
}

#[derive(Default)]
pub(crate) struct FileEdits {
    pub edits: Vec<FileEdit>,
    /// What is kept because someone wrote it by hand, a sentence each.
    pub kept: Vec<String>,
    /// The files that can't be edited, and why.
    pub failures: Vec<Error>,
}

/// One file's change. A text is `None` where there is no file.
pub(crate) struct FileEdit {
    /// The file's path in the project.
    pub name: String,
    path: PathBuf,
    pub parts: Vec<&'static str>,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// How far a host is set up.
pub(crate) enum Connection {
    None,
    Whole,
    /// The files that `setup` would still change.
    Partial(Vec<String>),
}

/// One file, with the parts that belong in it.
struct SettingsFile {
    name: String,
    path: PathBuf,
    parts: Vec<SetupPart>,
}

impl ProjectFolder {
    pub fn shows_signs_of(&self, host: &Setup) -> bool {
        host.signs.iter().chain([&host.server.file]).any(|sign| self.root.join(sign).exists())
    }

    /// A host counts as connected by its server entry, since several hosts share a skill.
    pub fn connection(&self, host: &'static Setup) -> Connection {
        let mut lacking = Vec::new();
        for (name, part) in part::of(host, self.is_hosted) {
            let text = read(&self.root.join(&name));
            let found = text.and_then(|text| part.find(without_mark(&text.unwrap_or_default())));
            match (part, found) {
                (_, Ok(Found::Current | Found::Adapted)) => {}
                (SetupPart::Server(_), Ok(Found::Nothing) | Err(_)) => return Connection::None,
                _ if lacking.contains(&name) => {}
                _ => lacking.push(name),
            }
        }
        if lacking.is_empty() { Connection::Whole } else { Connection::Partial(lacking) }
    }

    /// The connected hosts, apart from these and any that read the same files.
    pub fn connected_besides(&self, hosts: &[&Setup]) -> Vec<&'static Setup> {
        let others = SETUPS
            .iter()
            .filter(|other| hosts.iter().all(|host| host.server.file != other.server.file));
        others.filter(|other| !matches!(self.connection(other), Connection::None)).collect()
    }

    pub fn plan_adding(&mut self, hosts: &[&'static Setup]) -> FileEdits {
        let mut plan = FileEdits::default();
        for target in self.targets(hosts, &mut plan) {
            let Some(edit) = plan.edit(&target, SetupPart::added_to) else { continue };
            self.record.note_empty_folder_above(&target.path);
            // A file that had some of our entries already is not one to go back to.
            let without_ours = |text: &Option<String>| {
                let edited =
                    target.edited(text.as_deref().unwrap_or_default(), SetupPart::removed_from);
                edited.ok()
            };
            if let (Some((_, parts)), Some((left, _))) =
                (without_ours(&edit.before), without_ours(&edit.after))
                && parts.is_empty()
            {
                self.record.note_original(&target.path, edit.before.as_deref(), &left);
            }
            plan.edits.push(edit);
        }
        plan
    }

    pub fn plan_removing(&mut self, hosts: &[&'static Setup]) -> FileEdits {
        let mut plan = FileEdits::default();
        let staying = self.targets(&self.connected_besides(hosts), &mut FileEdits::default());
        for target in self.targets(hosts, &mut plan) {
            if staying.iter().any(|other| other.path == target.path) {
                continue;
            }
            if let Some(mut edit) = plan.edit(&target, SetupPart::removed_from) {
                edit.after = self.record.restored(&target.path, edit.after.unwrap_or_default());
                plan.edits.push(edit);
            }
        }
        plan
    }

    pub fn apply(&mut self, edit: &FileEdit) -> Result<()> {
        write(&edit.path, edit.after.as_deref()).map_err(|it| left_alone(&edit.name, it))?;
        if edit.after.is_none() {
            self.record.remove_folders_above(&edit.path, &self.root);
        }
        Ok(())
    }

    fn targets(&self, hosts: &[&'static Setup], plan: &mut FileEdits) -> Vec<SettingsFile> {
        let mut targets: IndexMap<PathBuf, SettingsFile> = IndexMap::new();
        for (name, part) in hosts.iter().flat_map(|host| part::of(host, self.is_hosted)) {
            match file::resolve(&self.root.join(&name)) {
                Ok(path) => {
                    let target = SettingsFile { name, path: path.clone(), parts: Vec::new() };
                    targets.entry(path).or_insert(target).parts.push(part);
                }
                Err(error) => plan.fail(&name, error),
            }
        }
        targets.into_values().collect()
    }
}

type Change = fn(&SetupPart, &str) -> Result<String>;

impl SettingsFile {
    /// The text with each part changed, and the names of the parts for which that did something.
    fn edited(&self, text: &str, change: Change) -> Result<(String, Vec<&'static str>)> {
        let mark = &text[..text.len() - without_mark(text).len()];
        let (mut text, mut changed) = (without_mark(text).to_owned(), Vec::new());
        for part in &self.parts {
            let next = change(part, &text)?;
            if next != text {
                changed.push(part.name());
            }
            text = next;
        }
        Ok((format!("{mark}{text}"), changed))
    }
}

impl FileEdits {
    /// The edit of one file, if it needs one and can take it.
    fn edit(&mut self, target: &SettingsFile, change: Change) -> Option<FileEdit> {
        let edited = read(&target.path).and_then(|before| {
            Ok((target.edited(before.as_deref().unwrap_or_default(), change)?, before))
        });
        let ((after, parts), before) = edited.map_err(|it| self.fail(&target.name, it)).ok()?;
        for part in &target.parts {
            let kept = format!("Kept your own version of {} in {}", part.name(), target.name);
            let found = part.find(without_mark(&after));
            if matches!(found, Ok(Found::Adapted)) && !self.kept.contains(&kept) {
                self.kept.push(kept);
            }
        }
        if parts.is_empty() {
            return None;
        }
        let (name, path) = (target.name.clone(), target.path.clone());
        Some(FileEdit { name, path, parts, before, after: Some(after) })
    }

    fn fail(&mut self, name: &str, error: Error) {
        let failure = left_alone(name, error);
        if self.failures.iter().all(|told| told.message() != failure.message()) {
            self.failures.push(failure);
        }
    }
}

fn left_alone(name: &str, error: Error) -> Error {
    error.at(format!("{name} was left alone")).and("Mend that, and run this again.")
}

/// A file's text, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<String>> {
    let text = file::read(path)?.map(String::from_utf8).transpose();
    text.map_err(|_| error!(MalformedFile, "It is not UTF-8."))
}

/// Writes a file, or removes it if there is no text.
fn write(path: &Path, text: Option<&str>) -> Result<()> {
    match text {
        Some(text) => file::replace(path, text.as_bytes()),
        None => file::remove(path),
    }
}

/// No parser expects a byte order mark.
fn without_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}
