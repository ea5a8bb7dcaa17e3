//! Where a host keeps its settings and how its hooks speak: `setup` in the `hosts:` table of
//! `tools.yaml`. The build reads the manifest into these types, and the program the build's output.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Every path is relative to the project's folder.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The build copies this and the title from the host.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    /// Files and folders which show that a project is used with this host.
    pub signs: Vec<String>,
    /// The folder that has a folder for each skill.
    pub skills: String,
    /// What is left for the user to do in the host.
    pub then: String,
    pub server: ServerEntry,
    pub hooks: Option<Hooks>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ServerEntry {
    pub file: String,
    /// The key of the table of servers in that file.
    pub key: String,
    pub entry: Value,
    /// The entry for a hosted project, where that needs another.
    pub hosted_entry: Option<Value>,
    /// Other entries that count as ours, which `setup` replaces and removes.
    #[serde(default)]
    pub replaces: Vec<Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hooks {
    pub file: String,
    /// Whether the plugin ships these hooks too.
    #[serde(default)]
    pub plugin: bool,
    /// What a new file needs beside `hooks`.
    #[serde(default)]
    pub header: Map<String, Value>,
    pub events: Events,
    /// The host's tools that change a file.
    pub edit_tools: Vec<String>,
    pub entry: Map<String, Value>,
    #[serde(default)]
    pub replaces: Vec<Map<String, Value>>,
    /// A key that only this host's events have, among the hosts that share their names.
    pub known_by: Option<String>,
    /// The reply that adds `$TEXT` to the agent's context.
    pub context: Value,
    /// The reply that keeps the agent from stopping, with `$TEXT` as the reason.
    pub reminder: Value,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Events {
    pub start: String,
    pub edit: String,
    pub stop: String,
}

impl Hooks {
    /// Each event's name, with our entry in its list and then the entries which that one replaces.
    pub(crate) fn entries(&self) -> [(&str, Vec<Value>); 3] {
        [&self.events.start, &self.events.edit, &self.events.stop].map(|event| {
            let entries = [&self.entry].into_iter().chain(&self.replaces).map(|entry| {
                let mut entry = entry.clone();
                // Every host reads an entry without a matcher as "always".
                if *event != self.events.edit {
                    entry.shift_remove("matcher");
                } else if let Some(matcher) = entry.get_mut("matcher") {
                    *matcher = self.edit_tools.join("|").into();
                }
                entry.into()
            });
            (event.as_str(), entries.collect())
        })
    }
}
