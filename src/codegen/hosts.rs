//! The `hosts:` table: what it may say, its faults, and the literals that the templates print.

use std::collections::HashSet;
use std::path::{Component, Path};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::manifest::Server;
use super::names::{self, literal};

/// The entry for every client that no other entry names.
const OTHER: &str = "other";
/// A smaller cap would leave no room for a page beside a result's other fields.
const MIN_RESULT_BYTES: usize = 4_000;
const EDIT_TOOLS: &str = "$EDIT_TOOLS";

pub type Hosts = IndexMap<String, Host>;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Host {
    title: String,
    /// Its names in `clientInfo`.
    #[serde(default)]
    clients: Vec<String>,
    max_result_bytes: usize,
    /// Keys that it adds to the arguments of a call.
    #[serde(default)]
    added_arguments: Vec<String>,
    #[serde(default)]
    short_instructions: bool,
    setup: Option<Setup>,
}

/// Every path is relative to the project's folder.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    /// Files and folders which show that a project is used with this host.
    signs: Vec<String>,
    skills: String,
    /// What is left for the user to do in the host.
    then: String,
    server: ServerEntry,
    hooks: Option<Hooks>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ServerEntry {
    file: String,
    /// The key of the table of servers in that file.
    key: String,
    entry: Value,
    /// The entry for a hosted project, where that needs another.
    hosted_entry: Option<Value>,
    /// Other entries that count as ours, which `setup` replaces and removes.
    #[serde(default)]
    replaces: Vec<Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Hooks {
    file: String,
    /// Whether the plugin ships these hooks too.
    #[serde(default)]
    plugin: bool,
    /// What a new file needs beside `hooks`.
    #[serde(default)]
    header: Map<String, Value>,
    events: Events,
    edit_tools: Vec<String>,
    entry: Value,
    /// Other entries that count as ours, which `setup` replaces and removes.
    #[serde(default)]
    replaces: Vec<Value>,
    /// A key that only this host's events have, among the hosts that share their names.
    #[serde(default)]
    known_by: String,
    /// The reply that adds a text to the agent's context.
    context: Value,
    /// The reply that keeps the agent from stopping.
    reminder: Value,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Events {
    start: String,
    edit: String,
    stop: String,
}

/// Each fault as `path.to.key: what is wrong`.
pub fn faults(hosts: &Hosts) -> Vec<String> {
    let mut faults = Vec::new();
    if !hosts.contains_key(OTHER) {
        faults.push(format!("hosts: needs the entry `{OTHER}`, for the clients that none names"));
    }
    if hosts.values().filter_map(Host::hooks).filter(|hooks| hooks.plugin).count() != 1 {
        faults.push("hosts: exactly one host's hooks must have `plugin: true`".to_owned());
    }
    let mut clients = HashSet::new();
    for (name, host) in hosts {
        let mut require = |holds: bool, key: &str, fault: &str| {
            if !holds {
                faults.push(format!("hosts.{name}{key}: {fault}"));
            }
        };
        let is_known = name != OTHER;
        require(names::is_snake_case(name), "", "the name must be in snake_case");
        let fault = "every host but `other` needs this, and `other` can't have it";
        require(host.clients.is_empty() != is_known, ".clients", fault);
        let has_room = host.max_result_bytes >= MIN_RESULT_BYTES;
        require(has_room, ".max_result_bytes", "is too small for a page");
        for client in &host.clients {
            require(clients.insert(client), ".clients", "another host has this name too");
        }
        if let Some(setup) = &host.setup {
            setup.check(&mut require);
        }
    }
    faults
}

impl Host {
    fn hooks(&self) -> Option<&Hooks> {
        self.setup.as_ref()?.hooks.as_ref()
    }
}

impl Setup {
    fn check(&self, require: &mut impl FnMut(bool, &str, &str)) {
        let outside = "must be a path inside the project";
        require(self.signs.iter().all(|sign| is_inside(sign)), ".setup.signs", outside);
        require(is_inside(&self.skills), ".setup.skills", outside);
        let ServerEntry { file, entry, hosted_entry, .. } = &self.server;
        require(is_inside(file), ".setup.server.file", outside);
        let is_editable = file.ends_with(".json") || file.ends_with(".toml");
        require(is_editable, ".setup.server.file", "must be a .json or a .toml file");
        for entry in [entry].into_iter().chain(hosted_entry) {
            require(mentions(entry, "$COMMAND"), ".setup.server.entry", "must start $COMMAND");
        }
        let Some(hooks) = &self.hooks else { return };
        require(is_inside(&hooks.file), ".setup.hooks.file", outside);
        require(hooks.file.ends_with(".json"), ".setup.hooks.file", "must be a .json file");
        require(!hooks.edit_tools.is_empty(), ".setup.hooks.edit_tools", "needs at least one tool");
        let runs_hook = mentions(&hooks.entry, "$COMMAND hook");
        require(runs_hook, ".setup.hooks.entry", "must run `$COMMAND hook`");
        require(mentions(&hooks.context, "$TEXT"), ".setup.hooks.context", "must hold $TEXT");
        require(mentions(&hooks.reminder, "$TEXT"), ".setup.hooks.reminder", "must hold $TEXT");
    }
}

fn is_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|it| matches!(it, Component::Normal(_)))
}

fn mentions(value: &Value, text: &str) -> bool {
    value.to_string().contains(text)
}

#[derive(Serialize)]
pub struct Lowered<'a> {
    name: &'a str,
    declared: &'a Host,
    /// The Rust literal of each field that isn't a plain text.
    literals: IndexMap<&'static str, String>,
    /// The host's whole file of hooks, if it is the one that the plugin ships.
    plugin_hooks: Option<String>,
}

pub fn lower<'a>(hosts: &'a Hosts, server: &Server) -> Vec<Lowered<'a>> {
    hosts.iter().map(|(name, host)| lower_host(name, host, server)).collect()
}

fn lower_host<'a>(name: &'a str, host: &'a Host, server: &Server) -> Lowered<'a> {
    let mut literals = IndexMap::from([
        ("clients", literal(&host.clients)),
        ("added_arguments", literal(&host.added_arguments)),
    ]);
    let json_literal = |value: &Value| literal(value.to_string());
    if let Some(Setup {
        signs, server: ServerEntry { entry, hosted_entry, replaces, .. }, ..
    }) = &host.setup
    {
        let hosted_entry = hosted_entry.as_ref().unwrap_or(entry);
        let all = [entry, hosted_entry].into_iter().chain(replaces).cloned().collect();
        literals.extend([
            ("all_entries", json_literal(&filled(&all, server, None))),
            ("signs", literal(signs)),
            ("entry", json_literal(&filled(entry, server, None))),
            ("hosted_entry", json_literal(&filled(hosted_entry, server, None))),
        ]);
    }
    let mut plugin_hooks = None;
    if let Some(hooks) = host.hooks() {
        let Events { start, edit, stop } = &hooks.events;
        let matcher = hooks.edit_tools.join("|");
        let all = |matcher| {
            let entries = [&hooks.entry].into_iter().chain(&hooks.replaces);
            entries.map(|entry| filled(entry, server, matcher)).collect::<Value>()
        };
        let entries = json!({start: all(None), edit: all(Some(&matcher)), stop: all(None)});
        literals.extend([
            ("header", json_literal(&hooks.header.clone().into())),
            ("entries", json_literal(&entries)),
            ("edit_tools", literal(&hooks.edit_tools)),
            ("context", json_literal(&hooks.context)),
            ("reminder", json_literal(&hooks.reminder)),
        ]);
        if hooks.plugin {
            let lists = json!({start: [entries[start][0]], edit: [entries[edit][0]], stop: [entries[stop][0]]});
            plugin_hooks = Some(format!("{:#}", json!({"hooks": lists})));
        }
    }
    Lowered { name, declared: host, literals, plugin_hooks }
}

/// An entry with its placeholders filled in. Without a matcher, the key that would hold one is left
/// out, which every host reads as "always".
fn filled(entry: &Value, server: &Server, matcher: Option<&str>) -> Value {
    match entry {
        Value::String(text) if text == "$ARGS" => server.args.clone().into(),
        Value::String(text) if text == EDIT_TOOLS => matcher.into(),
        Value::String(text) => text.replace("$COMMAND", &server.command).into(),
        Value::Array(items) => items.iter().map(|item| filled(item, server, matcher)).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(_, value)| *value != EDIT_TOOLS || matcher.is_some());
            kept.map(|(key, value)| (key.clone(), filled(value, server, matcher))).collect()
        }
        other => other.clone(),
    }
}
