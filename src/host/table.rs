//! Where each host keeps its settings and how its hooks speak, generated from `hosts:` in
//! `tools.yaml`. Every path is relative to the project's folder.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) struct Setup {
    pub name: &'static str,
    pub title: &'static str,
    /// Files and folders which show that a project is used with this host.
    pub signs: &'static [&'static str],
    /// The folder that has a folder for each skill.
    pub skills: &'static str,
    /// What is left for the user to do in the host.
    pub then: &'static str,
    pub server: ServerEntry,
    pub hooks: Option<Hooks>,
}

pub(crate) struct ServerEntry {
    pub file: &'static str,
    /// The key of the table of servers in that file.
    pub key: &'static str,
    pub entry: Json,
    pub hosted_entry: Json,
    /// Both of them, and those that they replace.
    pub all_entries: Json,
}

pub(crate) struct Hooks {
    pub file: &'static str,
    /// What a new file needs beside `hooks`.
    pub header: Json,
    entries: Json,
    pub start_event: &'static str,
    pub edit_event: &'static str,
    pub stop_event: &'static str,
    /// The host's tools that change a file.
    pub edit_tools: &'static [&'static str],
    /// A key of its events that tells it from other hosts, or else empty.
    pub known_by: &'static str,
    /// The reply that adds `$TEXT` to the agent's context.
    pub context: Json,
    /// The reply that keeps the agent from stopping, with `$TEXT` as the reason.
    pub reminder: Json,
}

impl Hooks {
    /// Each event's name, with our entry in its list and then the entries which that one replaces.
    pub fn entries(&self) -> IndexMap<String, Vec<Value>> {
        self.entries.value()
    }
}

/// A JSON text that the generator printed.
pub(crate) struct Json(&'static str);

impl Json {
    pub fn value<T: DeserializeOwned>(&self) -> T {
        serde_json::from_str(self.0).expect("the generator prints valid JSON")
    }
}

include!(concat!(env!("OUT_DIR"), "/generated/setups.rs"));
