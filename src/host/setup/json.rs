//! Our entries in a JSON settings file, which may have comments.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::part::{Found, WantedServer};
use crate::error::{Result, error, refuse};
use crate::host::table::Hooks;
use crate::host::{COMMAND, SERVER_NAME};

const HOOKS: &str = "hooks";

/// JSON with comments and trailing commas. Anything looser is a mistake that no host would read.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn find_server(text: &str, server: &WantedServer) -> Result<Found> {
    let file = JsonFile::parse(text)?;
    let entry = file.table(server.key)?.and_then(|servers| servers.get(SERVER_NAME));
    server.judge(entry.and_then(|entry| entry.to_serde_value()))
}

pub(super) fn add_server(text: &str, server: &WantedServer) -> Result<String> {
    let file = JsonFile::parse(text)?;
    let servers = file.top.object_value_or_set(server.key);
    match servers.get(SERVER_NAME) {
        Some(outdated) => outdated.set_value(input(&server.entry)),
        None => drop(servers.append(SERVER_NAME, input(&server.entry))),
    }
    Ok(file.root.to_string())
}

pub(super) fn remove_server(text: &str, server: &WantedServer) -> Result<String> {
    let file = JsonFile::parse(text)?;
    if let Some(entry) = file.table(server.key)?.and_then(|servers| servers.get(SERVER_NAME)) {
        entry.remove();
    }
    remove_if_empty(&file.top, server.key);
    Ok(file.unless_only(&Value::Object(Default::default())))
}

pub(super) fn find_hooks(text: &str, hooks: &Hooks) -> Result<Found> {
    let file = JsonFile::parse(text)?;
    let mut found = Vec::new();
    for (event, entries) in hooks.entries() {
        let items = file.items(event)?;
        let has = |entries| items.iter().any(|item| is_among(item, entries));
        found.push(if has(&entries[1..]) {
            Found::Outdated
        } else if has(&entries) {
            Found::Current
        } else if items.iter().any(runs_our_hook) {
            Found::Adapted
        } else {
            Found::Nothing
        });
    }
    // The hooks as a whole are as good as the worst of them.
    Ok(found.into_iter().min().unwrap_or(Found::Nothing))
}

pub(super) fn add_hooks(text: &str, hooks: &Hooks) -> Result<String> {
    let file = JsonFile::parse(text)?;
    if file.top.properties().is_empty() {
        for (key, value) in &hooks.header {
            file.top.append(key, input(value));
        }
    }
    for (event, entries) in hooks.entries() {
        let outdated = file.items(event)?.into_iter().filter(|item| is_among(item, &entries[1..]));
        outdated.for_each(CstNode::remove);
        if !file.items(event)?.iter().any(runs_our_hook) {
            file.top
                .object_value_or_set(HOOKS)
                .array_value_or_set(event)
                .append(input(&entries[0]));
        }
    }
    Ok(file.root.to_string())
}

pub(super) fn remove_hooks(text: &str, hooks: &Hooks) -> Result<String> {
    let file = JsonFile::parse(text)?;
    let Some(events) = file.table(HOOKS)? else { return Ok(text.to_owned()) };
    let mut has_removed = false;
    for (event, entries) in hooks.entries() {
        for item in file.items(event)?.into_iter().filter(|item| is_among(item, &entries)) {
            item.remove();
            remove_if_empty(&events, event);
            has_removed = true;
        }
    }
    if !has_removed {
        return Ok(text.to_owned());
    }
    remove_if_empty(&file.top, HOOKS);
    Ok(file.unless_only(&hooks.header.clone().into()))
}

struct JsonFile {
    root: CstRootNode,
    top: CstObject,
}

impl JsonFile {
    fn parse(text: &str) -> Result<Self> {
        let root = CstRootNode::parse(text, &DIALECT)
            .map_err(|error| error!(MalformedFile, "It is not valid JSON: {error}."))?;
        let Some(top) = root.object_value_or_create() else {
            refuse!(MalformedFile, "It must hold a JSON object.");
        };
        Ok(Self { root, top })
    }

    /// The object under a top-level key.
    fn table(&self, key: &str) -> Result<Option<CstObject>> {
        let Some(value) = only_value(&self.top, key)? else { return Ok(None) };
        match value.as_object() {
            Some(table) => Ok(Some(table)),
            None => refuse!(MalformedFile, "Its `{key}` must be an object."),
        }
    }

    /// The hooks of one event.
    fn items(&self, event: &str) -> Result<Vec<CstNode>> {
        let Some(events) = self.table(HOOKS)? else { return Ok(Vec::new()) };
        let Some(value) = only_value(&events, event)? else { return Ok(Vec::new()) };
        match value.as_array() {
            Some(list) => Ok(list.elements()),
            None => refuse!(MalformedFile, "Its `{HOOKS}.{event}` must be a list."),
        }
    }

    /// The file's text, or none at all if it holds nothing but what we start a new file with.
    fn unless_only(&self, header: &Value) -> String {
        let text = self.root.to_string();
        if serde_json::from_str::<Value>(&text).is_ok_and(|rest| rest == *header) {
            return String::new();
        }
        text
    }
}

/// A host reads the last of two equal keys, so an entry that we added to the first would be lost.
fn only_value(object: &CstObject, key: &str) -> Result<Option<CstNode>> {
    let mut found = object.properties();
    found.retain(|property| property.decoded_name().is_some_and(|name| name == key));
    if found.len() > 1 {
        refuse!(MalformedFile, "It has the key `{key}` twice.");
    }
    Ok(found.first().and_then(|property| property.value()))
}

/// A list or an object that holds a comment is not empty.
fn remove_if_empty(object: &CstObject, key: &str) {
    let Some(property) = object.get(key) else { return };
    let children = property.value().map(|value| value.children()).unwrap_or_default();
    if children.iter().all(|child| child.is_token() || child.is_whitespace() || child.is_newline())
    {
        property.remove();
    }
}

fn is_among(item: &CstNode, entries: &[Value]) -> bool {
    item.to_serde_value().is_some_and(|value| entries.contains(&value))
}

fn runs_our_hook(item: &CstNode) -> bool {
    item.to_serde_value().is_some_and(|it| it.to_string().contains(&format!("{COMMAND} hook")))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}
