//! The declared results, as Rust structs and as JSON Schemas.

use minijinja::context;
use serde_json::{Map, Value, json};

use super::manifest::{Effect, Manifest, Tool};
use super::names::{field_name, literal, type_name};
use super::notation::{Key, Type, keys, plain};

/// A struct for each shape that has no `rust` type, and for each entry's result.
pub fn structs(manifest: &Manifest) -> Vec<minijinja::Value> {
    let mut structs = Vec::new();
    for (name, shape) in manifest.shapes.iter().filter(|(_, shape)| shape.rust.is_none()) {
        // Its keys are part of every result.
        if name != "Result" {
            structs.push(structure(manifest, name, &keys(&shape.keys), &[]));
        }
    }
    for entry in manifest.entries() {
        let keys = with_shapes(manifest, entry, &["Result"]);
        structs.push(structure(manifest, &type_name(&entry.name), &keys, &entry.pages));
    }
    structs
}

fn structure(manifest: &Manifest, name: &str, keys: &[Key], pages: &[String]) -> minijinja::Value {
    let mut fields = Vec::new();
    for key in keys {
        let is_paged = pages.iter().any(|page| page == key.name);
        let present = match &key.kind {
            Type::List(item) if is_paged => format!("List<'a, {}>", rust_type(manifest, item)),
            kind => rust_type(manifest, kind),
        };
        let (rust_type, absent_if) = match key.kind {
            _ if !key.may_be_absent => (present, None),
            Type::Named("boolean") => (present, Some("std::ops::Not::not")),
            _ => (format!("Option<{present}>"), Some("Option::is_none")),
        };
        let (key, name) = (literal(key.name), field_name(key.name));
        fields.push(context! { key, name, rust_type, absent_if, is_paged });
    }
    // A result with pages borrows from the map until its page has been cut.
    let is_paged = !pages.is_empty();
    context! { name, is_paged, has_default => has_default(manifest, keys), fields }
}

fn rust_type(manifest: &Manifest, kind: &Type) -> String {
    let of = |inner| rust_type(manifest, inner);
    match kind {
        Type::Named(name) => match (plain(name), manifest.shapes.get(*name)) {
            (Some((rust, _)), _) => rust.to_owned(),
            (None, Some(shape)) => shape.rust.as_deref().unwrap_or(name).to_owned(),
            (None, None) => format!("words::{name}"),
        },
        Type::Nullable(present) => format!("Option<{}>", of(present)),
        Type::List(item) => format!("Vec<{}>", of(item)),
        Type::Table(None, value) => format!("IndexMap<String, {}>", of(value)),
        Type::Table(Some(key), value) => format!("BTreeMap<words::{key}, {}>", of(value)),
        Type::Either(first, second) => format!("Either<{}, {}>", of(first), of(second)),
    }
}

fn has_default(manifest: &Manifest, declared: &[Key]) -> bool {
    declared.iter().filter(|key| !key.may_be_absent).all(|key| match key.kind {
        Type::Named(name) => match manifest.shapes.get(name) {
            Some(shape) => shape.rust.is_none() && has_default(manifest, &keys(&shape.keys)),
            None => plain(name).is_some(),
        },
        Type::Either(..) => false,
        _ => true,
    })
}

/// An entry's own keys, and then those of these shapes that it doesn't declare itself.
fn with_shapes<'a>(manifest: &'a Manifest, tool: &'a Tool, shapes: &[&str]) -> Vec<Key<'a>> {
    let mut all = keys(&tool.returns);
    for shape in shapes.iter().filter_map(|name| manifest.shapes.get(*name)) {
        for key in keys(&shape.keys) {
            if all.iter().all(|own| own.name != key.name) {
                all.push(key);
            }
        }
    }
    all
}

/// `{"$defs": {…}}`, with a schema for each shape and for each tool's whole reply. The tests hold
/// replies to them, which covers what has a handwritten type, such as a refusal.
pub fn schemas(manifest: &Manifest) -> Value {
    let mut schemas = Map::new();
    for (name, shape) in &manifest.shapes {
        let schema = if shape.stored { json!(true) } else { object(manifest, &keys(&shape.keys)) };
        schemas.insert(name.clone(), schema);
    }
    for (name, tool) in &manifest.tools {
        let mut shapes = vec!["Result"];
        if tool.effect != Effect::Read {
            shapes.push("Receipt");
        }
        if !tool.pages.is_empty() {
            shapes.push("Page");
        }
        schemas.insert(name.clone(), object(manifest, &with_shapes(manifest, tool, &shapes)));
    }
    json!({"$defs": schemas})
}

fn object(manifest: &Manifest, keys: &[Key]) -> Value {
    let properties: Map<_, _> =
        keys.iter().map(|key| (key.name.to_owned(), schema(manifest, &key.kind))).collect();
    let required: Vec<&str> =
        keys.iter().filter(|it| !it.may_be_absent).map(|it| it.name).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn schema(manifest: &Manifest, kind: &Type) -> Value {
    let of = |inner| schema(manifest, inner);
    match kind {
        Type::Named("any") => json!(true),
        Type::Named(name) if manifest.shapes.contains_key(*name) => {
            json!({"$ref": format!("#/$defs/{name}")})
        }
        Type::Named(name) => json!({"type": plain(name).map_or("string", |(_, json)| json)}),
        Type::Nullable(present) => json!({"anyOf": [of(present), {"type": "null"}]}),
        Type::List(item) => json!({"type": "array", "items": of(item)}),
        Type::Table(_, value) => json!({"type": "object", "additionalProperties": of(value)}),
        Type::Either(first, second) => json!({"anyOf": [of(first), of(second)]}),
    }
}
