//! Faults that parsing can't see: contradictions, and schemas that some host would reject.

use std::collections::HashSet;

use serde_json::Value;

use super::manifest::{Backend, Effect, Entry, Manifest, Part, Schema};
use super::{names, publish, results};

const MAX_TOOLS: usize = 40;
const MAX_TEXT_BYTES: usize = 2_000;
const MAX_QUALIFIED_NAME: usize = 60;
const MAX_CATALOG_BYTES: usize = 27_000;
const MAX_TOOLSET_BYTES: usize = 19_500;
const TYPES: [&str; 5] = ["string", "integer", "boolean", "array", "object"];

/// Each fault as `path.to.key: what is wrong`.
pub fn faults(manifest: &Manifest) -> Vec<String> {
    let mut check = Check { manifest, faults: Vec::new() };
    check.text("server.instructions", &manifest.server.instructions);
    for (name, vocabulary) in &manifest.vocabularies {
        let (at, words) = (format!("vocabularies.{name}"), &vocabulary.words);
        check.words(&at, words);
        let known = vocabulary.renamed.values().all(|word| words.contains(word));
        check.that(known, &at, "renamed", "a new name is not one of the words");
    }
    check.format();
    for entry in manifest.entries() {
        check.entry(&entry);
        if entry.is_offered {
            check.offer(&entry);
        }
    }
    check.catalog();
    check.faults.extend(super::hosts::faults(&manifest.hosts));
    check.faults.extend(results::faults(manifest));
    check.faults
}

struct Check<'a> {
    manifest: &'a Manifest,
    faults: Vec<String>,
}

impl Check<'_> {
    fn that(&mut self, holds: bool, at: &str, key: &str, fault: &str) {
        if !holds {
            let dot = if key.is_empty() { "" } else { "." };
            self.faults.push(format!("{at}{dot}{key}: {fault}"));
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

    fn catalog(&mut self) {
        let tools = &self.manifest.tools;
        let count = format!("some hosts take no more than {MAX_TOOLS} tools");
        self.that(tools.len() <= MAX_TOOLS, "tools", "", &count);
        let size = |toolset: Option<&String>| -> usize {
            let kept =
                tools.iter().filter(|(_, it)| toolset.is_none() || it.toolset.as_ref() == toolset);
            kept.map(|(name, it)| publish::listing(self.manifest, name, it).len() + 1).sum()
        };
        let mut sizes = vec![("tools/list".to_owned(), size(None), MAX_CATALOG_BYTES)];
        for toolset in self.manifest.toolsets.keys() {
            sizes.push((format!("the toolset {toolset}"), size(Some(toolset)), MAX_TOOLSET_BYTES));
        }
        for (what, bytes, most) in sizes {
            let fault = format!("{what} is {bytes} bytes, over {most}: shorten a text");
            self.that(bytes <= most, "tools", "", &fault);
        }
    }

    fn format(&mut self) {
        let Manifest { species, edge_types, vocabularies, .. } = self.manifest;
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
    fn offer(&mut self, Entry { path: at, name, tool, .. }: &Entry) {
        let server = &self.manifest.server.name;
        let qualified = format!("mcp__plugin_{server}_{server}__{name}");
        let too_long = format!("{qualified} is longer than {MAX_QUALIFIED_NAME} characters");
        self.that(qualified.len() <= MAX_QUALIFIED_NAME, at, "", &too_long);
        self.that(!tool.title.trim().is_empty(), at, "title", "is blank");
        let toolset =
            tool.toolset.as_ref().is_some_and(|it| self.manifest.toolsets.contains_key(it));
        self.that(toolset, at, "toolset", "must be one of `toolsets`");
        self.that(tool.example.is_object(), at, "example", "must be an object of arguments");
    }

    fn entry(&mut self, Entry { path: at, name, tool, .. }: &Entry) {
        self.that(names::is_snake_case(name), at, "", "the name must be snake_case");
        let is_free = !self.manifest.shapes.contains_key(&names::type_name(name));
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
        self.that(
            !tool.batch || plain,
            at,
            "batch",
            "is for writes that need no more of the quality files than `findings`",
        );
        let switch = tool.input.fields().any(|(_, field)| field.writes);
        self.that(writes || !switch, at, "effect", "is read, but an argument says `writes`");
        let sees_code = tool.reads.contains(&Part::Workspace);
        self.that(!writes || !sees_code, at, "reads", "has workspace, which only a read can");
        let paged = !tool.pages.is_empty();
        self.that(!paged || tool.can_be_read_only(), at, "pages", "a write can't be asked twice");
        self.that(paged || tool.default_limit.is_none(), at, "default_limit", "needs `pages`");
        let clash = tool.input.fields().any(|(name, _)| name == "offset" || name == "limit");
        self.that(!clash, at, "input", "`offset` and `limit` come from `pages`");

        let root = tool.input.type_name() == "object" && tool.input.properties.is_some();
        self.that(root, at, "input.properties", "hosts need `type: object` and `properties`");
        self.schema(&format!("{at}.input"), &tool.input, 0);
    }

    fn schema(&mut self, at: &str, schema: &Schema, depth: usize) {
        let kind = schema.type_name();
        let one_type = format!("must be one of {}; hosts reject a list", TYPES.join(", "));
        self.that(TYPES.contains(&kind), at, "type", &one_type);
        self.that(
            (kind == "array") == schema.items.is_some(),
            at,
            "items",
            "goes with `type: array`",
        );
        self.that(
            kind == "object" || schema.properties.is_none(),
            at,
            "properties",
            "needs an object",
        );
        self.that(
            kind != "integer" || schema.minimum.is_some(),
            at,
            "minimum",
            "an integer needs one",
        );
        if let Some(name) = &schema.vocabulary {
            let known = self.manifest.vocabularies.contains_key(name);
            self.that(known, at, "vocabulary", "is not one of `vocabularies`");
        }
        if let Some(choices) = &schema.choices {
            let strings = kind == "string" && choices.iter().all(Value::is_string);
            self.that(strings, at, "enum", "hosts accept only an enum of strings");
            self.words(&format!("{at}.enum"), &self.manifest.words(schema).unwrap_or_default());
        }
        if let Some(default) = &schema.default {
            self.that(self.fits(schema, default), at, "default", "doesn't fit the schema");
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
            self.schema(at, field, depth + 1);
        }
        if let Some(items) = &schema.items {
            self.schema(&format!("{at}.items"), items, depth + 1);
        }
    }

    fn fits(&self, schema: &Schema, value: &Value) -> bool {
        match (schema.type_name(), value) {
            ("boolean", Value::Bool(_)) => true,
            ("integer", _) => value.as_u64().is_some_and(|number| {
                (schema.minimum.unwrap_or(0)..=schema.maximum.unwrap_or(u64::MAX)).contains(&number)
            }),
            ("string", Value::String(word)) => {
                self.manifest.words(schema).is_none_or(|words| words.contains(word))
            }
            _ => false,
        }
    }
}
