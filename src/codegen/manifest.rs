//! What `tools.yaml` may say. An unknown key is an error, reported with its path.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub server: Server,
    /// The families of tools that `--toolsets` chooses among.
    pub toolsets: IndexMap<String, String>,
    pub species: IndexMap<String, Species>,
    pub edge_types: IndexMap<String, Vec<Ends>>,
    /// Enums. `Species`, `EdgeType`, `Toolset` and `BatchTool` are derived.
    pub vocabularies: IndexMap<String, Vocabulary>,
    /// The arguments that every tool with `pages` gains.
    pub paging: Paging,
    pub hosts: super::hosts::Hosts,
    /// The objects that results are made of, by name.
    pub shapes: IndexMap<String, ResultShape>,
    /// Entries that only the command line and the hooks can call. They need no `title`, `toolset` or
    /// `example`, and cost the catalog nothing.
    pub commands: IndexMap<String, Tool>,
    pub tools: IndexMap<String, Tool>,
}

/// The species and the edge types.
#[derive(Deserialize)]
struct GraphFormat {
    species: IndexMap<String, Species>,
    edge_types: IndexMap<String, Vec<Ends>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    /// Its name as a heading, for people.
    pub label: String,
    /// What a node of this species stands for, in a few words.
    pub what: String,
    pub prefix: String,
    pub platforms: Platforms,
    /// A word of the vocabulary `Picture`.
    pub picture: String,
    /// Such a node belongs to no product, and counts in no delivery or health figure.
    #[serde(default)]
    pub planning: bool,
    /// Older validators reject the species, so we never add the first such node to a map.
    #[serde(default)]
    pub newer: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Platforms {
    Required,
    Optional,
}

/// An edge may lead from any of these species to any of those.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Ends {
    pub from: Vec<String>,
    pub to: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    /// The name of the plugin, and of the server in a host's configuration.
    pub name: String,
    pub author: String,
    pub command: String,
    pub args: Vec<String>,
    pub instructions: String,
    /// For a host that repeats the instructions in every tool's description.
    pub short_instructions: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Paging {
    pub offset: Schema,
    pub limit: Schema,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    pub words: Vec<String>,
    /// More words, under the names of their groups. Parsing adds them to `words`.
    pub groups: IndexMap<String, Vec<String>>,
    /// Old word → the word that argument repair puts in its place.
    pub renamed: IndexMap<String, String>,
    /// Word → the advice that its refusal gives.
    pub refused: IndexMap<String, String>,
}

/// A tool or a command.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    /// Its key in the manifest.
    #[serde(skip_deserializing)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    pub description: String,
    pub toolset: Option<String>,
    /// With `idempotent` it gives the annotations, and it decides what `--read-only` leaves.
    pub effect: Effect,
    #[serde(default)]
    pub idempotent: bool,
    /// Asks a host that defers tools to load this one at once, since every task needs it.
    #[serde(default)]
    pub always_load: bool,
    /// What the handler needs besides the graph.
    #[serde(default)]
    pub reads: Vec<Part>,
    pub backends: Vec<Backend>,
    /// What a hosted project answers if it is not among the `backends`.
    pub hosted_refusal: Option<String>,
    /// Whether the tool can be one of a batch's changes.
    #[serde(default)]
    pub batch: bool,
    /// Whether the handler runs other tools as the changes of a batch.
    #[serde(default)]
    pub runs_changes: bool,
    /// The result's long lists, in the order in which they are paged.
    #[serde(default)]
    pub pages: Vec<String>,
    /// The most entries in a page, if the call gives no `limit`.
    pub default_limit: Option<u64>,
    /// A result field that is useless when cut → the advice to give when it is too large.
    #[serde(default)]
    pub too_large: IndexMap<String, String>,
    pub input: Schema,
    /// The keys of the result, apart from those of paging and of a write's receipt.
    pub returns: Keys,
    /// Arguments that work on the example map. The reference shows them, and a test runs them.
    #[serde(default)]
    pub example: Value,
}

/// Each key, with `?` if it may be absent, and then its type and a description. `notation.rs` reads them.
pub type Keys = IndexMap<String, String>;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ResultShape {
    pub doc: String,
    /// A stored object, which may have any other keys too and, in a damaged map, lack its own.
    #[serde(default)]
    pub stored: bool,
    /// The type that stands for it in `model::results`, if no struct is to be generated.
    pub rust: Option<String>,
    pub keys: Keys,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Read,
    Append,
    Overwrite,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Journal,
    /// The journal, and from the same moment as the graph, so that the two can be compared.
    Verdict,
    /// The quality files. The handler then gets the graph only if it says `graph` or `journal` too.
    Quality,
    Graph,
    /// The quality files if they can be read. A broken one doesn't fail the call.
    Findings,
    /// The repository around the map: its files, and the map at its revisions.
    Workspace,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    Repo,
    Hosted,
}

/// The part of JSON Schema that every host accepts, and the keys of our own that are not published.
/// The catalog leaves out `additionalProperties` and a lone `minimum`, which admission still enforces.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Schema {
    #[serde(rename = "type")]
    pub kind: Value,
    pub description: Option<String>,
    #[serde(rename = "enum")]
    pub choices: Option<Vec<Value>>,
    pub default: Option<Value>,
    pub minimum: Option<u64>,
    pub maximum: Option<u64>,
    pub items: Option<Box<Schema>>,
    #[serde(rename = "minItems")]
    pub min_items: Option<u64>,
    #[serde(rename = "maxItems")]
    pub max_items: Option<u64>,
    /// An object without `properties` is free-form.
    pub properties: Option<IndexMap<String, Schema>>,
    pub required: Vec<String>,

    /// Stands for `type: string` with that vocabulary as its `enum`.
    pub vocabulary: Option<String>,
    /// A description for people only, which costs a model no context.
    pub doc: Option<String>,
    /// An empty text or list is stored as it is, or clears what was. In any other optional argument it means "not given".
    pub clears: bool,
    /// It holds the id of a node, or a list of them, which may be sent in another letter case.
    pub node: bool,
    /// The tool writes only when this argument is true.
    pub writes: bool,
    pub hosted_refusal: Option<String>,
}

pub fn parse_yaml<T: DeserializeOwned>(yaml: &str) -> Result<T, serde_yaml::Error> {
    // Only the untyped parser notices a key that is given twice.
    serde_yaml::from_str::<serde_yaml::Value>(yaml)?;
    serde_yaml::from_str(yaml)
}

impl GraphFormat {
    /// The manifest's text with each `$NAME` replaced by its phrase.
    fn fill(&self, yaml: &str) -> String {
        let (mut prefixes, mut without_platforms, mut edge_rules) = (vec![], vec![], vec![]);
        for (name, facts) in &self.species {
            prefixes.push(format!("{} {name}", facts.prefix));
            if facts.platforms == Platforms::Optional {
                without_platforms.push(name.as_str());
            }
        }
        for (name, pairs) in &self.edge_types {
            for Ends { from, to } in pairs {
                edge_rules.push(format!("{} {name} {}", from.join("/"), to.join("/")));
            }
        }
        yaml.replace("$PREFIXES", &prefixes.join(", "))
            .replace("$EDGE_RULES", &edge_rules.join("; "))
            .replace("$WITHOUT_PLATFORMS", &without_platforms.join(", "))
    }
}

pub fn parse(yaml: &str) -> Result<Manifest, serde_yaml::Error> {
    let format: GraphFormat = parse_yaml(yaml)?;
    let mut manifest: Manifest = serde_yaml::from_str(&format.fill(yaml))?;
    for vocabulary in manifest.vocabularies.values_mut() {
        vocabulary.words.extend(vocabulary.groups.values().flatten().cloned());
    }
    for (name, tool) in manifest.tools.iter_mut().chain(&mut manifest.commands) {
        tool.name.clone_from(name);
    }
    let batched = manifest.tools.iter().filter(|(_, tool)| tool.batch);
    let derived = [
        ("Species", manifest.species.keys().cloned().collect()),
        ("EdgeType", manifest.edge_types.keys().cloned().collect()),
        ("Toolset", manifest.toolsets.keys().cloned().collect()),
        ("BatchTool", batched.map(|(name, _)| name.clone()).collect()),
    ];
    for (name, words) in derived {
        let derived = Vocabulary { words, ..Vocabulary::default() };
        manifest.vocabularies.insert(name.to_owned(), derived);
    }
    Ok(manifest)
}

impl Manifest {
    pub fn entries(&self) -> impl Iterator<Item = &Tool> {
        self.tools.values().chain(self.commands.values())
    }

    /// A tool's input with its paging arguments.
    pub fn full_input(&self, tool: &Tool) -> Schema {
        let mut input = tool.input.clone();
        if !tool.pages.is_empty() {
            let mut limit = self.paging.limit.clone();
            limit.default = tool.default_limit.map(Value::from);
            let properties = input.properties.get_or_insert_default();
            properties.insert("offset".to_owned(), self.paging.offset.clone());
            properties.insert("limit".to_owned(), limit);
        }
        input
    }

    /// The words that a schema allows, if it restricts them.
    pub fn words(&self, schema: &Schema) -> Option<Vec<String>> {
        match &schema.vocabulary {
            Some(name) => self.vocabularies.get(name).map(|it| it.words.clone()),
            None => {
                let choices = schema.choices.as_ref()?.iter();
                Some(choices.filter_map(Value::as_str).map(str::to_owned).collect())
            }
        }
    }
}

impl Tool {
    /// Whether some form of the tool is left when writing is forbidden.
    pub fn can_be_read_only(&self) -> bool {
        self.effect == Effect::Read || self.switch().is_some()
    }

    /// The argument without which the tool only reads.
    pub fn switch(&self) -> Option<&str> {
        self.input.fields().find(|(_, field)| field.writes).map(|(name, _)| name.as_str())
    }
}

impl Schema {
    pub fn type_name(&self) -> &str {
        match self.vocabulary {
            Some(_) => "string",
            None => self.kind.as_str().unwrap_or_default(),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = (&String, &Schema)> {
        self.properties.iter().flatten()
    }

    pub fn help(&self) -> Option<&str> {
        self.description.as_deref().or(self.doc.as_deref())
    }
}
