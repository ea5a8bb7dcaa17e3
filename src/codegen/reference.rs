//! Lowers the manifest for people: the rows of the tool reference.

use std::collections::HashSet;

use minijinja::{Value, context};

use super::manifest::{Keys, Manifest, Schema};
use super::notation::{self, Key, Type, keys, plain};

/// The shapes that callers of tools meet, without those that only commands use.
pub fn shapes(manifest: &Manifest) -> Vec<Value> {
    let mut met: HashSet<&str> = HashSet::new();
    let mut ahead = vec!["Result", "Page", "Receipt", "Refusal"];
    ahead.extend(manifest.tools.values().flat_map(|tool| notation::names(&tool.returns)));
    while let Some(name) = ahead.pop() {
        if let Some(shape) = manifest.shapes.get(name)
            && met.insert(name)
        {
            ahead.extend(notation::names(&shape.keys));
        }
    }
    let mut shapes = Vec::new();
    for (name, shape) in manifest.shapes.iter().filter(|(name, _)| met.contains(name.as_str())) {
        let keys = rows(manifest, &shape.keys);
        shapes.push(context! { name, doc => &shape.doc, stored => shape.stored, keys });
    }
    shapes
}

pub fn arguments(manifest: &Manifest, prefix: &str, object: &Schema) -> Vec<Value> {
    let mut rows = Vec::new();
    for (name, schema) in object.fields() {
        let path = format!("{prefix}{name}");
        let mut kind = kind(manifest, schema);
        if object.required.contains(name) {
            kind += "; required";
        }
        if let Some(default) = schema.default.as_ref().filter(|default| *default != false) {
            kind += &format!("; default `{}`", default.to_string().trim_matches('"'));
        }
        let nested = match &schema.items {
            Some(items) => arguments(manifest, &format!("{path}[]."), items),
            None => arguments(manifest, &format!("{path}."), schema),
        };
        let help = schema.help().unwrap_or_default().replace('|', r"\|");
        rows.push(context! { path, kind, help, hosted_refusal => schema.hosted_refusal.clone() });
        rows.extend(nested);
    }
    rows
}

fn kind(manifest: &Manifest, schema: &Schema) -> String {
    if let Some(words) = manifest.words(schema) {
        return format!("`{}`", words.join("`, `"));
    }
    match (&schema.items, schema.max_items, schema.minimum, schema.maximum) {
        (Some(items), Some(most), ..) => format!("list, at most {most}: {}", kind(manifest, items)),
        (Some(items), ..) => format!("list: {}", kind(manifest, items)),
        (_, _, Some(low), Some(high)) => format!("integer {low} to {high}"),
        (_, _, Some(low), None) => format!("integer from {low}"),
        _ => schema.type_name().to_owned(),
    }
}

pub fn rows(manifest: &Manifest, declared: &Keys) -> Vec<Value> {
    let row = |Key { name, may_be_absent, kind, help }| {
        context! { name, optional => may_be_absent, shown => shown(manifest, &kind), help }
    };
    keys(declared).into_iter().map(row).collect()
}

/// The type as Markdown, with links to the shapes.
fn shown(manifest: &Manifest, kind: &Type) -> String {
    let of = |inner| shown(manifest, inner);
    match kind {
        Type::Named(name) if manifest.shapes.contains_key(*name) => {
            format!("[{name}](#{})", name.to_lowercase())
        }
        Type::Named(name) => plain(name).map_or("string", |(_, json)| json).to_owned(),
        Type::Nullable(present) => format!("{} or null", of(present)),
        Type::List(item) => format!("list of {}", of(item)),
        Type::Table(_, value) => format!("table of {}", of(value)),
        Type::Either(first, second) => format!("{} or {}", of(first), of(second)),
    }
}
