//! Works out what the templates can't: the Rust types of the arguments, and what each handler takes.

use indexmap::IndexMap;
use minijinja::context;
use minijinja::value::{Serde, Value};
use serde_json::Value as Json;

use super::manifest::{Effect, Manifest, Part, Schema, Tool, Vocabulary};
use super::names::{field_name, literal, type_name};
use super::{hosts, publish, reference, results};

/// All that the templates can name.
pub fn lower(manifest: &Manifest) -> Value {
    let vocabularies = manifest.vocabularies.clone();
    let mut types = ArgumentTypes { manifest, vocabularies, structs: Vec::new() };
    let mut entries = Vec::new();
    for tool in manifest.entries() {
        let input = manifest.full_input(tool);
        types.structure(&type_name(&tool.name), &input, &tool.input);
        let listing = |effect| publish::listing(manifest, tool, effect);
        entries.push(context! {
            is_offered => manifest.tools.contains_key(&tool.name),
            schema => publish::schema(manifest, &input, publish::Reader::Validator).to_string(),
            example_text => tool.example.to_string(),
            listing => listing(tool.effect),
            read_only_listing => tool.can_be_read_only().then(|| listing(Effect::Read)),
            // What the handler is called with when it reads, and when it writes.
            read => tool.can_be_read_only().then(|| parameters(tool, Effect::Read)),
            write => (tool.effect != Effect::Read).then(|| parameters(tool, tool.effect)),
            argument_rows => reference::arguments(manifest, "", &input),
            result_rows => reference::rows(manifest, &tool.returns),
            ..Serde(tool)
        });
    }
    context! {
        manifest => Serde(manifest),
        server => Serde(&manifest.server),
        hosts => hosts::lower(&manifest.hosts, &manifest.server),
        vocabularies => Serde(types.vocabularies),
        arguments => types.structs,
        results => results::structs(manifest),
        entries,
        shapes => reference::shapes(manifest),
        result_schemas => results::schemas(manifest).to_string(),
    }
}

/// A handler is handed just what its entry declares, so one that wants more fails to compile.
fn parameters(tool: &Tool, effect: Effect) -> String {
    let reads = |part| tool.reads.contains(&part);
    let map = match (effect, tool.switch()) {
        (Effect::Read, Some(_)) => "None".to_owned(),
        (Effect::Read, _) if reads(Part::Journal) || reads(Part::Verdict) => {
            "&state.map".to_owned()
        }
        (Effect::Read, _) if reads(Part::Quality) && !reads(Part::Graph) => String::new(),
        (Effect::Read, _) => "state.map.graph()".to_owned(),
        (_, Some(switch)) => {
            format!("if arguments.{} {{ Some(draft) }} else {{ None }}", field_name(switch))
        }
        (_, None) => "draft".to_owned(),
    };
    let quality = if effect == Effect::Read { "&state.quality" } else { "quality" };
    let parameters = [
        (map.as_str(), !map.is_empty()),
        (quality, reads(Part::Quality) || reads(Part::Findings)),
        (
            if effect == Effect::Read { "workspace" } else { "changes.workspace()?" },
            reads(Part::Workspace),
        ),
        ("changes", tool.runs_changes),
        ("arguments", tool.input.fields().next().is_some()),
    ];
    let given = parameters.iter().filter(|(_, is_given)| *is_given);
    given.map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

/// The Rust types that the arguments need, as far as they have been met.
struct ArgumentTypes<'a> {
    manifest: &'a Manifest,
    /// The manifest's vocabularies, and one for each argument that has an `enum` of its own.
    vocabularies: IndexMap<String, Vocabulary>,
    /// Each entry's arguments, and the objects nested in them.
    structs: Vec<Value>,
}

impl ArgumentTypes<'_> {
    /// `full` is `own` with any paging arguments.
    fn structure(&mut self, name: &str, full: &Schema, own: &Schema) {
        let mut fields = Vec::new();
        for (key, schema) in full.fields() {
            let (mut rust_type, kind) = self.typed(&format!("{name}{}", type_name(key)), schema);
            let required = full.required.contains(key);
            // The function that says when the key is left out, and its value in the struct's `new`.
            let (absent_if, initial) = match &schema.default {
                _ if required => (None, format!("{}.into()", field_name(key))),
                None => {
                    rust_type = format!("Option<{rust_type}>");
                    (Some("Option::is_none"), "None".to_owned())
                }
                Some(Json::Bool(false)) => (Some("std::ops::Not::not"), "false".to_owned()),
                Some(Json::String(word)) if rust_type != "String" => {
                    (None, format!("{rust_type}::{}", type_name(word)))
                }
                Some(Json::String(text)) => (None, format!("{}.to_owned()", literal(text))),
                Some(other) => (None, other.to_string()),
            };
            fields.push(context! {
                key, rust_type, kind, required, absent_if, initial,
                schema => Serde(schema),
                // As JSON text, since a template can't print a JSON number.
                default => schema.default.as_ref().map(Json::to_string),
                // Paging arguments are the dispatcher's, and never reach a handler.
                paging => own.fields().all(|(own_key, _)| own_key != key),
            });
        }
        self.structs.push(context! { name, fields });
    }

    /// A schema's Rust type and its `Kind`. Any type that has to be declared is called `name`.
    fn typed(&mut self, name: &str, schema: &Schema) -> (String, String) {
        if let Some(words) = self.manifest.words(schema) {
            let name = schema.vocabulary.as_deref().unwrap_or(name);
            let own = Vocabulary { words, ..Vocabulary::default() };
            self.vocabularies.entry(name.to_owned()).or_insert(own);
            return (format!("words::{name}"), format!("Kind::Word(&words::{name}::VOCABULARY)"));
        }
        if let Some(items) = &schema.items {
            let (rust_type, kind) = self.typed(&format!("{name}Item"), items);
            return (format!("Vec<{rust_type}>"), format!("Kind::List(&{kind})"));
        }
        if schema.properties.is_some() {
            self.structure(name, schema, schema);
            return (name.to_owned(), format!("Kind::Object(<args::{name} as Shape>::FIELDS)"));
        }
        let (rust_type, kind) = match schema.type_name() {
            "integer" => ("u64", "Kind::Integer"),
            "boolean" => ("bool", "Kind::Boolean"),
            "object" => ("Object", "Kind::FreeForm"),
            _ => ("String", "Kind::Text"),
        };
        (rust_type.to_owned(), kind.to_owned())
    }
}
