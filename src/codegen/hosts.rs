//! The `hosts:` table: what it may say, its faults, and what the templates print of it.

#[path = "../host/table.rs"]
mod table;

use std::collections::HashSet;
use std::path::{Component, Path};

use indexmap::IndexMap;
use minijinja::{context, value::Serde};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use self::table::{Hooks, ServerEntry, Setup};
use super::check::Checklist;
use super::manifest::Server;
use super::names::{self, literal};

/// The entry for every client that no other entry names.
const OTHER: &str = "other";
/// A smaller cap would leave no room for a page beside a result's other fields.
const MIN_RESULT_BYTES: usize = 4_000;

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

pub fn check(hosts: &Hosts, check: &mut Checklist) {
    let fault = format!("needs the entry `{OTHER}`, for the clients that none names");
    check.that(hosts.contains_key(OTHER), "hosts", "", &fault);
    let shipped = hosts.values().filter_map(Host::hooks).filter(|hooks| hooks.plugin).count();
    check.that(shipped == 1, "hosts", "", "exactly one host's hooks must have `plugin: true`");
    let mut clients = HashSet::new();
    for (name, host) in hosts {
        let at = &format!("hosts.{name}");
        check.that(names::is_snake_case(name), at, "", "the name must be in snake_case");
        let fault = "every host but `other` needs this, and `other` can't have it";
        check.that(host.clients.is_empty() == (name == OTHER), at, "clients", fault);
        let has_room = host.max_result_bytes >= MIN_RESULT_BYTES;
        check.that(has_room, at, "max_result_bytes", "is too small for a page");
        for client in &host.clients {
            check.that(clients.insert(client), at, "clients", "another host has this name too");
        }
        if let Some(setup) = &host.setup {
            setup.check(|holds, key, fault| check.that(holds, at, key, fault));
        }
    }
}

impl Host {
    fn hooks(&self) -> Option<&Hooks> {
        self.setup.as_ref()?.hooks.as_ref()
    }
}

impl Setup {
    fn check(&self, mut require: impl FnMut(bool, &str, &str)) {
        let outside = "must be a path inside the project";
        require(self.signs.iter().all(|sign| is_inside(sign)), "setup.signs", outside);
        require(is_inside(&self.skills), "setup.skills", outside);
        let ServerEntry { file, entry, hosted_entry, .. } = &self.server;
        require(is_inside(file), "setup.server.file", outside);
        let is_editable = file.ends_with(".json") || file.ends_with(".toml");
        require(is_editable, "setup.server.file", "must be a .json or a .toml file");
        for entry in [entry].into_iter().chain(hosted_entry) {
            require(mentions(entry, "$COMMAND"), "setup.server.entry", "must start $COMMAND");
        }
        let Some(hooks) = &self.hooks else { return };
        require(is_inside(&hooks.file), "setup.hooks.file", outside);
        require(hooks.file.ends_with(".json"), "setup.hooks.file", "must be a .json file");
        require(!hooks.edit_tools.is_empty(), "setup.hooks.edit_tools", "needs at least one tool");
        let runs_hook = mentions(&hooks.entry.clone().into(), "$COMMAND hook");
        require(runs_hook, "setup.hooks.entry", "must run `$COMMAND hook`");
        require(mentions(&hooks.context, "$TEXT"), "setup.hooks.context", "must hold $TEXT");
        require(mentions(&hooks.reminder, "$TEXT"), "setup.hooks.reminder", "must hold $TEXT");
    }
}

fn is_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|it| matches!(it, Component::Normal(_)))
}

fn mentions(value: &Value, text: &str) -> bool {
    value.to_string().contains(text)
}

pub fn lower(hosts: &Hosts, server: &Server) -> Vec<minijinja::Value> {
    let filled = |json: String| {
        let json = json.replace(r#""$ARGS""#, &json!(server.args).to_string());
        json.replace("$COMMAND", &server.command)
    };
    let mut lowered = Vec::new();
    for (name, host) in hosts {
        let setup = host.setup.as_ref().map(|setup| {
            let mut setup = json!(setup);
            (setup["name"], setup["title"]) = (json!(name), json!(host.title));
            filled(setup.to_string())
        });
        // The host's whole file of hooks, if it is the one that the plugin ships.
        let plugin_hooks = host.hooks().filter(|hooks| hooks.plugin).map(|hooks| {
            let lists =
                hooks.entries().map(|(event, entries)| (event.to_owned(), json!([entries[0]])));
            filled(format!("{:#}", json!({"hooks": Map::from_iter(lists)})))
        });
        let (clients, added_arguments) = (literal(&host.clients), literal(&host.added_arguments));
        let declared = Serde(host);
        lowered.push(context! { name, declared, clients, added_arguments, setup, plugin_hooks });
    }
    lowered
}
