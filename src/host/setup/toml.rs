//! Our server's table in a TOML settings file.
//!
//! Printing a whole parsed document would change its line endings. So the table is printed alone and
//! appended, and it is cut out again by its span.

use serde::de::{Deserialize, IntoDeserializer};
use serde_json::Value;
use toml_edit::{Document, DocumentMut, Item, Table};

use super::part::{Found, WantedServer};
use crate::error::{Result, error, refuse};
use crate::host::SERVER_NAME;

pub(super) fn find_server(text: &str, server: &WantedServer) -> Result<Found> {
    let document = parse(text)?;
    let Some(item) = entry(&document, server) else { return Ok(Found::Nothing) };
    let found = server.judge(Some(to_json(item).unwrap_or_default()))?;
    // The same values in another notation are the user's own.
    let is_plain_table = item.as_table().is_some_and(|table| !table.is_dotted());
    Ok(if is_plain_table { found } else { Found::Adapted })
}

pub(super) fn add_server(text: &str, server: &WantedServer) -> Result<String> {
    let text = remove_server(text, server)?;
    let newline = newline(&text);
    let gap = if text.is_empty() {
        String::new()
    } else if text.ends_with('\n') {
        newline.to_owned()
    } else {
        newline.repeat(2)
    };
    let added = format!("{text}{gap}{}", printed(server).replace('\n', newline));
    if parse(&added).is_err() {
        refuse!(MalformedFile, "Its `{}` is not a table that `[{0}.NAME]` can add to.", server.key);
    }
    Ok(added)
}

pub(super) fn remove_server(text: &str, server: &WantedServer) -> Result<String> {
    let document = parse(text)?;
    let table = entry(&document, server).and_then(Item::as_table);
    let Some((table, header)) = table.zip(table.and_then(Table::span)) else {
        return Ok(text.to_owned());
    };
    let ends = table.iter().filter_map(|(_, item)| item.span()).map(|span| span.end);
    let (before, after) = (&text[..header.start], &text[ends.max().unwrap_or(header.end)..]);
    let newline = newline(text);
    let has_gap = before.ends_with(&newline.repeat(2));
    let before = if has_gap { &before[..before.len() - newline.len()] } else { before };
    Ok(format!("{before}{}", after.strip_prefix(newline).unwrap_or(after)))
}

fn parse(text: &str) -> Result<Document<&str>> {
    Document::parse(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.iter().filter(|byte| **byte == b'\n').count() + 1;
        error!(MalformedFile, "It is not valid TOML: {}, on line {line}.", error.message().trim())
    })
}

fn entry<'a>(document: &'a Document<&str>, server: &WantedServer) -> Option<&'a Item> {
    document.get(server.key)?.get(SERVER_NAME)
}

fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

fn printed(server: &WantedServer) -> String {
    let fields = server.entry.as_object().into_iter().flatten();
    let table: Table = fields.map(|(key, value)| (key, to_toml(value))).collect();
    let mut servers = Table::new();
    servers.set_implicit(true);
    servers.insert(SERVER_NAME, table.into());
    let mut document = DocumentMut::new();
    document.insert(server.key, servers.into());
    document.to_string()
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(to_toml).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (key, to_toml(value))).collect(),
        Value::String(text) => text.into(),
        // Both languages spell numbers and booleans alike.
        other => other.to_string().parse().unwrap_or_else(|_| other.to_string().into()),
    }
}

fn to_json(item: &Item) -> Option<Value> {
    Value::deserialize(item.clone().into_value().ok()?.into_deserializer()).ok()
}
