//! The faults that parsing can't see: contradictions, and schemas that some host would reject.

use std::collections::HashSet;

use serde_json::Value;

use super::manifest::{Backend, Effect, Keys, Manifest, Part, Schema, Tool};
use super::notation::{self, Key, Type};
use super::{hosts, names, publish};

const MAX_TOOLS: usize = 40;
const MAX_TEXT_BYTES: usize = 2_000;
const MAX_QUALIFIED_NAME: usize = 60;
const MAX_CATALOG_BYTES: usize = 27_000;
const MAX_TOOLSET_BYTES: usize = 19_500;
const TYPES: [&str; 5] = ["string", "integer", "boolean", "array", "object"];

/// The faults so far, each as `path.to.key: what is wrong`.
#[derive(Default)]
pub struct Checklist(Vec<String>);

pub fn manifest(manifest: &Manifest) -> Result<(), String> {
    let mut check = Checklist::default();
    check.text("server.instructions", &manifest.server.instructions);
    for (name, vocabulary) in &manifest.vocabularies {
        let (at, words) = (format!("vocabularies.{name}"), &vocabulary.words);
        check.words(&at, words);
        let known = vocabulary.renamed.values().all(|word| words.contains(word));
        check.that(known, &at, "renamed", "a new name is not one of the words");
    }
    check.format(manifest);
    for (name, shape) in &manifest.shapes {
        check.keys(manifest, &format!("shapes.{name}"), &shape.keys);
    }
    for (name, tool) in &manifest.tools {
        check.entry(manifest, &format!("tools.{name}"), tool);
        check.offer(manifest, &format!("tools.{name}"), tool);
    }
    for (name, command) in &manifest.commands {
        check.entry(manifest, &format!("commands.{name}"), command);
    }
    check.catalog(manifest);
    hosts::check(&manifest.hosts, &mut check);
    check.finish("tools.yaml: ")
}

impl Checklist {
    /// `key` continues the path `at`, and may be empty.
    pub fn that(&mut self, holds: bool, at: &str, key: &str, fault: &str) {
        if !holds {
            let dot = if key.is_empty() { "" } else { "." };
            self.0.push(format!("{at}{dot}{key}: {fault}"));
        }
    }

    /// The faults, if there are any, each on a line that starts with `opening`.
    pub fn finish(self, opening: &str) -> Result<(), String> {
        let lines: Vec<String> = self.0.iter().map(|fault| format!("{opening}{fault}")).collect();
        if lines.is_empty() { Ok(()) } else { Err(lines.join("\n")) }
    }

    fn keys(&mut self, manifest: &Manifest, at: &str, declared: &Keys) {
        for Key { name: key, kind, .. } in notation::keys(declared) {
            for name in kind.names() {
                let is_known = notation::plain(name).is_some()
                    || manifest.vocabularies.contains_key(name)
                    || manifest.shapes.contains_key(name);
                self.that(is_known, at, key, &format!("`{name}` is no type, vocabulary or shape"));
            }
        }
    }

    fn text(&mut self, at: &str, text: &str) {
        self.that(text.len() <= MAX_TEXT_BYTES, at, "", "hosts cut a text of over 2 KB");
        let whole = text.trim_end().ends_with(['.', '?']);
        self.that(whole, at, "", "must end as a sentence does (an unquoted ` #` starts a comment)");
    }

    fn words(&mut self, at: &str, words: &[String]) {
        let distinct: HashSet<String> = words.iter().map(|word| names::type_name(word)).collect();
        self.that(!words.is_empty(), at, "", "needs at least one word");
        self.that(distinct.len() == words.len(), at, "", "has the same word twice");
        let named = distinct.iter().all(|name| name.starts_with(char::is_alphabetic));
        self.that(named, at, "", "each word must start with a letter");
    }

    fn catalog(&mut self, manifest: &Manifest) {
        let tools = &manifest.tools;
        let count = format!("some hosts take no more than {MAX_TOOLS} tools");
        self.that(tools.len() <= MAX_TOOLS, "tools", "", &count);
        let size = |toolset: Option<&String>| -> usize {
            let kept =
                tools.iter().filter(|(_, it)| toolset.is_none() || it.toolset.as_ref() == toolset);
            kept.map(|(_, it)| publish::listing(manifest, it, it.effect).len() + 1).sum()
        };
        let mut sizes = vec![("tools/list".to_owned(), size(None), MAX_CATALOG_BYTES)];
        for toolset in manifest.toolsets.keys() {
            sizes.push((format!("the toolset {toolset}"), size(Some(toolset)), MAX_TOOLSET_BYTES));
        }
        for (what, bytes, most) in sizes {
            let fault = format!("{what} is {bytes} bytes, over {most}: shorten a text");
            self.that(bytes <= most, "tools", "", &fault);
        }
    }

    fn format(&mut self, manifest: &Manifest) {
        let Manifest { species, edge_types, vocabularies, .. } = manifest;
        let pictures = vocabularies.get("Picture").map(|it| it.words.clone()).unwrap_or_default();
        for (name, facts) in species {
            let at = &format!("species.{name}");
            self.that(pictures.contains(&facts.picture), at, "picture", "is not a `Picture`");
            let sharing = species.values().filter(|other| other.prefix.starts_with(&facts.prefix));
            let is_distinct = sharing.count() == 1 && facts.prefix.ends_with('-');
            self.that(is_distinct, at, "prefix", "must end in `-`, and start no other prefix");
        }
        for (name, pairs) in edge_types {
            for end in pairs.iter().flat_map(|ends| ends.from.iter().chain(&ends.to)) {
                let fault = format!("`{end}` is not one of `species`");
                self.that(species.contains_key(end), "edge_types", name, &fault);
            }
        }
    }

    /// What a tool needs, and a command doesn't.
    fn offer(&mut self, manifest: &Manifest, at: &str, tool @ Tool { name, .. }: &Tool) {
        let server = &manifest.server.name;
        let qualified = format!("mcp__plugin_{server}_{server}__{name}");
        let too_long = format!("{qualified} is longer than {MAX_QUALIFIED_NAME} characters");
        self.that(qualified.len() <= MAX_QUALIFIED_NAME, at, "", &too_long);
        self.that(!tool.title.trim().is_empty(), at, "title", "is blank");
        let toolset = tool.toolset.as_ref().is_some_and(|it| manifest.toolsets.contains_key(it));
        self.that(toolset, at, "toolset", "must be one of `toolsets`");
        self.that(tool.example.is_object(), at, "example", "must be an object of arguments");
    }

    fn entry(&mut self, manifest: &Manifest, at: &str, tool @ Tool { name, .. }: &Tool) {
        self.that(names::is_snake_case(name), at, "", "the name must be snake_case");
        let is_free = !manifest.shapes.contains_key(&names::type_name(name));
        self.that(is_free, at, "", "its result would have the name of one of `shapes`");
        self.text(&format!("{at}.description"), &tool.description);

        let hosted = tool.backends.contains(&Backend::Hosted);
        self.that(tool.backends.contains(&Backend::Repo), at, "backends", "must include repo");
        let explained = hosted != tool.hosted_refusal.is_some();
        self.that(explained, at, "hosted_refusal", "is due exactly when `backends` lacks hosted");
        if let Some(refusal) = &tool.hosted_refusal {
            self.text(&format!("{at}.hosted_refusal"), refusal);
        }

        let writes = tool.effect != Effect::Read;
        let plain = writes && !tool.reads.contains(&Part::Quality);
        let fault = "is for writes that need no more of the quality files than `findings`";
        self.that(!tool.batch || plain, at, "batch", fault);
        let switch = tool.input.fields().any(|(_, field)| field.writes);
        self.that(writes || !switch, at, "effect", "is read, but an argument says `writes`");
        let sees_code = tool.reads.contains(&Part::Workspace);
        self.that(
            !tool.batch || !sees_code,
            at,
            "reads",
            "has workspace, which a change in a batch can't",
        );
        let paged = !tool.pages.is_empty();
        self.that(!paged || tool.can_be_read_only(), at, "pages", "a write can't be asked twice");
        self.that(paged || tool.default_limit.is_none(), at, "default_limit", "needs `pages`");
        let clash = tool.input.fields().any(|(name, _)| name == "offset" || name == "limit");
        self.that(!clash, at, "input", "`offset` and `limit` come from `pages`");

        let root = tool.input.type_name() == "object" && tool.input.properties.is_some();
        self.that(root, at, "input.properties", "hosts need `type: object` and `properties`");
        self.schema(manifest, &format!("{at}.input"), &tool.input, 0);

        let (at, keys) = (&format!("{at}.returns"), notation::keys(&tool.returns));
        self.keys(manifest, at, &tool.returns);
        for name in &tool.pages {
            let is_list = keys.iter().any(|it| it.name == name && matches!(it.kind, Type::List(_)));
            self.that(is_list, at, "", &format!("`{name}` is paged, but not declared as a list"));
        }
        for name in tool.too_large.keys() {
            let is_declared = keys.iter().any(|key| key.name == name);
            self.that(is_declared, at, "", &format!("`{name}` is limited, but not declared"));
        }
    }

    fn schema(&mut self, manifest: &Manifest, at: &str, schema: &Schema, depth: usize) {
        let kind = schema.type_name();
        let one_type = format!("must be one of {}; hosts reject a list", TYPES.join(", "));
        self.that(TYPES.contains(&kind), at, "type", &one_type);
        let (has_items, has_properties) = (schema.items.is_some(), schema.properties.is_some());
        self.that((kind == "array") == has_items, at, "items", "goes with `type: array`");
        self.that(kind == "object" || !has_properties, at, "properties", "needs an object");
        let is_bounded = kind != "integer" || schema.minimum.is_some();
        self.that(is_bounded, at, "minimum", "an integer needs one");
        if let Some(name) = &schema.vocabulary {
            let known = manifest.vocabularies.contains_key(name);
            self.that(known, at, "vocabulary", "is not one of `vocabularies`");
        }
        if let Some(choices) = &schema.choices {
            let strings = kind == "string" && choices.iter().all(Value::is_string);
            self.that(strings, at, "enum", "hosts accept only an enum of strings");
            self.words(&format!("{at}.enum"), &manifest.words(schema).unwrap_or_default());
        }
        if let Some(default) = &schema.default {
            self.that(fits(manifest, schema, default), at, "default", "doesn't fit the schema");
        }
        let texts = [
            ("description", &schema.description),
            ("doc", &schema.doc),
            ("hosted_refusal", &schema.hosted_refusal),
        ];
        for (key, text) in texts {
            text.iter().for_each(|text| self.text(&format!("{at}.{key}"), text));
        }
        let guarded = schema.writes || schema.hosted_refusal.is_some();
        self.that(!guarded || depth == 1, at, "", "only a top-level argument can be refused");
        self.that(!schema.writes || kind == "boolean", at, "writes", "needs a boolean");

        for name in &schema.required {
            let declared = schema.fields().any(|(field, _)| field == name);
            self.that(declared, at, "required", &format!("`{name}` is not in `properties`"));
        }
        for (name, field) in schema.fields() {
            let at = &format!("{at}.properties.{name}");
            self.that(names::is_snake_case(name), at, "", "the name must be snake_case");
            self.that(field.help().is_some(), at, "", "needs a `description` or a `doc`");
            self.schema(manifest, at, field, depth + 1);
        }
        if let Some(items) = &schema.items {
            self.schema(manifest, &format!("{at}.items"), items, depth + 1);
        }
    }
}

fn fits(manifest: &Manifest, schema: &Schema, value: &Value) -> bool {
    match (schema.type_name(), value) {
        ("boolean", Value::Bool(_)) => true,
        ("integer", _) => value.as_u64().is_some_and(|number| {
            (schema.minimum.unwrap_or(0)..=schema.maximum.unwrap_or(u64::MAX)).contains(&number)
        }),
        ("string", Value::String(word)) => {
            manifest.words(schema).is_none_or(|words| words.contains(word))
        }
        _ => false,
    }
}
