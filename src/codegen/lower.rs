//! Decides every Rust name, type and expression, so that the templates only loop.

use serde::Serialize;
use serde_json::Value;

use super::format::{Ends, Species};
use super::manifest::{self, Effect, Manifest, Part, Schema, Server, Tool, Vocabulary};
use super::names::{field_name, literal, type_name};
use super::{publish, reference, results};

#[derive(Serialize)]
pub struct Lowered<'a> {
    server: &'a Server,
    hosts: Vec<super::hosts::Lowered<'a>>,
    enums: Vec<Enum>,
    species: Vec<SpeciesFacts<'a>>,
    edge_types: Vec<EdgeFacts>,
    /// Each tool's typed arguments, and the objects nested in them.
    structs: Vec<Struct>,
    results: Vec<results::Struct>,
    entries: Vec<Entry>,
    reference: Vec<reference::Toolset<'a>>,
    shapes: Vec<reference::Shape<'a>>,
    /// JSON Schemas of the results, which the tests hold every reply to.
    result_schemas: String,
}

#[derive(Serialize)]
struct SpeciesFacts<'a> {
    word: &'a str,
    variant: String,
    picture_variant: String,
    #[serde(flatten)]
    declared: &'a Species,
    /// Each edge type that may start here, with the species at which it may end.
    outgoing: Vec<(&'a str, Vec<&'a str>)>,
}

#[derive(Serialize)]
struct EdgeFacts {
    variant: String,
    /// The variants of each allowed source and target.
    pairs: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct Enum {
    name: String,
    variants: Vec<Variant>,
    groups: Vec<Group>,
    renamed: String,
    refused: String,
}

#[derive(Serialize)]
struct Variant {
    name: String,
    word: String,
}

#[derive(Serialize)]
struct Group {
    name: String,
    variants: Vec<String>,
}

#[derive(Serialize)]
struct Struct {
    name: String,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    key: String,
    name: String,
    rust_type: String,
    /// A `tools::shape::Kind` expression.
    kind: String,
    help: String,
    required: bool,
    /// The function that says when the key is left out.
    absent_if: Option<&'static str>,
    /// Its value in the struct's `new`.
    initial: String,
    /// Paging arguments are the dispatcher's, and never reach a handler.
    paging: bool,
    default: String,
    clears: bool,
    names_node: bool,
    writes: bool,
    hosted_refusal: String,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    handler: String,
    constant: String,
    is_offered: bool,
    typed: bool,
    batch: bool,
    arguments: String,
    title: String,
    description: String,
    toolset: Option<String>,
    journal: bool,
    verdict: bool,
    quality: bool,
    findings: bool,
    hosted_refusal: String,
    schema: String,
    listing: String,
    read_only_listing: String,
    /// What the handler is called with when it reads, and when it writes.
    read: Option<Vec<String>>,
    write: Option<Vec<String>>,
    pages: Vec<Page>,
    too_large: String,
}

#[derive(Serialize)]
struct Page {
    key: String,
    field: String,
}

pub fn lower(manifest: &Manifest) -> Lowered<'_> {
    let vocabularies = manifest.vocabularies.iter();
    let mut lowered = Lowered {
        server: &manifest.server,
        hosts: super::hosts::lower(&manifest.hosts, &manifest.server),
        enums: vocabularies.map(|(name, words)| enumeration(name, words)).collect(),
        species: manifest.species.iter().map(|(word, it)| species(manifest, word, it)).collect(),
        edge_types: manifest.edge_types.iter().map(|(word, it)| edge_type(word, it)).collect(),
        structs: Vec::new(),
        results: results::structs(manifest),
        entries: Vec::new(),
        reference: reference::toolsets(manifest),
        shapes: reference::shapes(manifest),
        result_schemas: results::schemas(manifest).to_string(),
    };
    for declared in manifest.entries() {
        let manifest::Entry { name, tool, .. } = declared;
        lowered.structure(manifest, &type_name(name), &manifest.full_input(tool), &tool.input);
        lowered.entries.push(entry(manifest, &declared));
    }
    lowered
}

fn species<'a>(manifest: &'a Manifest, word: &'a str, declared: &'a Species) -> SpeciesFacts<'a> {
    SpeciesFacts {
        word,
        variant: type_name(word),
        picture_variant: type_name(&declared.picture),
        declared,
        outgoing: manifest.outgoing(word),
    }
}

fn edge_type(word: &str, allowed: &[Ends]) -> EdgeFacts {
    let mut pairs = Vec::new();
    for Ends { from, to } in allowed {
        for source in from {
            pairs.extend(to.iter().map(|target| [type_name(source), type_name(target)]));
        }
    }
    EdgeFacts { variant: type_name(word), pairs }
}

fn enumeration(name: &str, vocabulary: &Vocabulary) -> Enum {
    let variant = |word: &String| Variant { name: type_name(word), word: literal(word) };
    let group = |(name, words): (&String, &Vec<String>)| Group {
        name: literal(name),
        variants: words.iter().map(|word| type_name(word)).collect(),
    };
    Enum {
        name: name.to_owned(),
        variants: vocabulary.all().iter().map(variant).collect(),
        groups: vocabulary.groups.iter().map(group).collect(),
        renamed: literal(vocabulary.renamed.iter().collect::<Vec<_>>()),
        refused: literal(vocabulary.refused.iter().collect::<Vec<_>>()),
    }
}

fn entry(manifest: &Manifest, declared: &manifest::Entry) -> Entry {
    let manifest::Entry { name, tool, is_offered, .. } = *declared;
    let verdict = tool.reads.contains(&Part::Verdict);
    let journal = verdict || tool.reads.contains(&Part::Journal);
    let quality = tool.reads.contains(&Part::Quality);
    let page = |key: &String| Page { key: literal(key), field: field_name(key) };
    Entry {
        name: literal(name),
        handler: field_name(name),
        constant: name.to_uppercase(),
        is_offered,
        typed: !is_offered || std::path::Path::new("src/tools/typed").join(name).exists(),
        batch: tool.batch,
        arguments: type_name(name),
        title: literal(&tool.title),
        description: literal(&tool.description),
        toolset: tool.toolset.as_deref().map(type_name),
        journal,
        verdict,
        quality,
        findings: tool.reads.contains(&Part::Findings),
        hosted_refusal: literal(&tool.hosted_refusal),
        schema: literal(publish::schema(manifest, &manifest.full_input(tool)).to_string()),
        listing: literal(publish::listing(manifest, name, tool)),
        read_only_listing: literal(publish::read_only_listing(manifest, name, tool)),
        read: tool.can_be_read_only().then(|| read_parameters(tool)),
        write: (tool.effect != Effect::Read).then(|| write_parameters(tool)),
        pages: tool.pages.iter().map(page).collect(),
        too_large: literal(tool.too_large.iter().collect::<Vec<_>>()),
    }
}

// A handler is handed just what its entry declares, so one that wants more fails to compile.

fn read_parameters(tool: &Tool) -> Vec<String> {
    let mut parameters = Vec::new();
    if tool.switch().is_some() {
        parameters.push("None");
    } else if tool.reads.contains(&Part::Journal) || tool.reads.contains(&Part::Verdict) {
        parameters.push("&state.map");
    } else if tool.reads.contains(&Part::Graph) || !tool.reads.contains(&Part::Quality) {
        parameters.push("state.map.graph()");
    }
    if tool.reads.contains(&Part::Quality) || tool.reads.contains(&Part::Findings) {
        parameters.push("&state.quality");
    }
    if tool.reads.contains(&Part::Workspace) {
        parameters.push("workspace");
    }
    if tool.input.fields().next().is_some() {
        parameters.push("arguments");
    }
    parameters.into_iter().map(str::to_owned).collect()
}

fn write_parameters(tool: &Tool) -> Vec<String> {
    let mut parameters = vec![match tool.switch() {
        Some(switch) => {
            format!("if arguments.{} {{ Some(draft) }} else {{ None }}", field_name(switch))
        }
        None => "draft".to_owned(),
    }];
    if tool.reads.contains(&Part::Quality) || tool.reads.contains(&Part::Findings) {
        parameters.push("quality".to_owned());
    }
    if tool.runs_changes {
        parameters.push("changes".to_owned());
    }
    if tool.input.fields().next().is_some() {
        parameters.push("arguments".to_owned());
    }
    parameters
}

impl Lowered<'_> {
    /// `full` is `own` with any paging arguments.
    fn structure(&mut self, manifest: &Manifest, name: &str, full: &Schema, own: &Schema) {
        let mut fields = Vec::new();
        for (key, schema) in full.fields() {
            let (rust_type, kind) =
                self.typed(manifest, &format!("{name}{}", type_name(key)), schema);
            let required = full.required.contains(key);
            let optional = !required && schema.default.is_none();
            let (absent_if, initial) = match &schema.default {
                _ if required => (None, format!("{}.into()", field_name(key))),
                None => (Some("Option::is_none"), "None".to_owned()),
                Some(Value::Bool(false)) => (Some("std::ops::Not::not"), "false".to_owned()),
                Some(Value::String(word)) if rust_type != "String" => {
                    (None, format!("{rust_type}::{}", type_name(word)))
                }
                Some(Value::String(text)) => (None, format!("{}.to_owned()", literal(text))),
                Some(other) => (None, other.to_string()),
            };
            fields.push(Field {
                key: literal(key),
                name: field_name(key),
                rust_type: if optional { format!("Option<{rust_type}>") } else { rust_type },
                kind,
                help: literal(schema.help().unwrap_or_default()),
                required,
                absent_if,
                initial,
                paging: own.fields().all(|(own_key, _)| own_key != key),
                default: literal(schema.default.as_ref().map(ToString::to_string)),
                clears: schema.clears,
                names_node: schema.node,
                writes: schema.writes,
                hosted_refusal: literal(&schema.hosted_refusal),
            });
        }
        self.structs.push(Struct { name: name.to_owned(), fields });
    }

    /// A schema's Rust type and its `Kind`. Any type that has to be declared is called `name`.
    fn typed(&mut self, manifest: &Manifest, name: &str, schema: &Schema) -> (String, String) {
        if let Some(words) = manifest.words(schema) {
            let name = schema.vocabulary.as_deref().unwrap_or(name);
            if schema.vocabulary.is_none() {
                self.enums.push(enumeration(name, &Vocabulary { words, ..Vocabulary::default() }));
            }
            return (format!("words::{name}"), format!("Kind::Word(&words::{name}::VOCABULARY)"));
        }
        if let Some(items) = &schema.items {
            let (rust_type, kind) = self.typed(manifest, &format!("{name}Item"), items);
            return (format!("Vec<{rust_type}>"), format!("Kind::List(&{kind})"));
        }
        if schema.properties.is_some() {
            self.structure(manifest, name, schema, schema);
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
