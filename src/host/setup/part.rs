//! The three things that a host is given: a server entry, hooks and the skill. Each is an edit of one
//! file's text, in which no text stands for no file.

use std::path::Path;

use serde_json::Value;

use super::{json, skill, toml};
use crate::error::{Result, quoted, refuse};
use crate::host::table::{Hooks, ServerEntry, Setup};
use crate::host::{COMMAND, SERVER_NAME};

pub(super) enum SetupPart {
    Server(WantedServer),
    Hooks(&'static Hooks),
    Skill,
}

pub(super) struct WantedServer {
    pub key: &'static str,
    pub entry: Value,
    /// The other entries that are ours, such as the one for a map that is kept another way.
    replaces: Vec<Value>,
    is_toml: bool,
}

/// What a file has of a part, the least first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Found {
    Nothing,
    /// It is ours, but no longer right.
    Outdated,
    /// Someone wrote or changed it by hand, so it is theirs.
    Adapted,
    Current,
}

/// A host's parts, each with the path of its file in the project.
pub(super) fn of(host: &'static Setup, is_hosted: bool) -> Vec<(String, SetupPart)> {
    let ServerEntry { file, key, entry, hosted_entry, replaces } = &host.server;
    let hosted_entry = hosted_entry.as_ref().unwrap_or(entry);
    let replaces = [entry, hosted_entry].into_iter().chain(replaces).cloned().collect();
    let entry = if is_hosted { hosted_entry } else { entry }.clone();
    let server = WantedServer { key, entry, replaces, is_toml: file.ends_with(".toml") };
    let mut parts = vec![(file.clone(), SetupPart::Server(server))];
    if let Some(hooks) = &host.hooks {
        parts.push((hooks.file.clone(), SetupPart::Hooks(hooks)));
    }
    parts.push((format!("{}/{SERVER_NAME}/SKILL.md", host.skills), SetupPart::Skill));
    parts
}

impl SetupPart {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Server(_) => "the server entry",
            Self::Hooks(_) => "the hooks",
            Self::Skill => "the skill",
        }
    }

    /// Fails on a text that the part can't be added to.
    pub fn find(&self, text: &str) -> Result<Found> {
        match self {
            Self::Server(server) if server.is_toml => toml::find_server(text, server),
            Self::Server(server) => json::find_server(text, server),
            Self::Hooks(hooks) => json::find_hooks(text, hooks),
            Self::Skill => Ok(skill::find(text)),
        }
    }

    pub fn added_to(&self, text: &str) -> Result<String> {
        if matches!(self.find(text)?, Found::Current | Found::Adapted) {
            return Ok(text.to_owned());
        }
        match self {
            Self::Server(server) if server.is_toml => toml::add_server(text, server),
            Self::Server(server) => json::add_server(text, server),
            Self::Hooks(hooks) => json::add_hooks(text, hooks),
            Self::Skill => Ok(skill::text()),
        }
    }

    pub fn removed_from(&self, text: &str) -> Result<String> {
        match (self, self.find(text)?) {
            // One event's hook may be adapted while the others are still ours.
            (Self::Hooks(hooks), _) => json::remove_hooks(text, hooks),
            (_, Found::Nothing | Found::Adapted) => Ok(text.to_owned()),
            (Self::Server(server), _) if server.is_toml => toml::remove_server(text, server),
            (Self::Server(server), _) => json::remove_server(text, server),
            (Self::Skill, _) => Ok(String::new()),
        }
    }
}

impl WantedServer {
    /// Judges the entry that a file has under our name. Fails if that starts another program.
    pub fn judge(&self, present: Option<Value>) -> Result<Found> {
        let Some(present) = present else { return Ok(Found::Nothing) };
        if present == self.entry {
            return Ok(Found::Current);
        }
        if self.replaces.contains(&present) {
            return Ok(Found::Outdated);
        }
        let command = present["command"].as_str().unwrap_or_default();
        if Path::new(command).file_stem().is_some_and(|name| name == COMMAND) {
            return Ok(Found::Adapted);
        }
        let starts = if command.is_empty() { "no command".to_owned() } else { quoted(command) };
        refuse!(
            Configuration,
            "The name `{SERVER_NAME}` is taken by a server that starts {starts} and not `{COMMAND}`, so that entry has to go or get another name."
        );
    }
}
