//! The files that say what an app is made of, and where its imports lead.

use serde::{Deserialize, Serialize};
use serde_json::Value;

const NAMES: [&str; 17] = [
    "package.json",
    "deno.json",
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "Pipfile",
    "go.mod",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "Gemfile",
    "composer.json",
    "Cargo.toml",
    "Package.swift",
    "project.pbxproj",
    "pubspec.yaml",
    "mix.exs",
];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Manifest {
    /// What other code imports it by.
    pub name: Option<String>,
    /// In lower case. Outside JSON they are all of the file's words, some of which name packages.
    pub dependencies: Vec<String>,
    /// The dependencies are all of its words, so one may be a package of another language by chance.
    pub is_words: bool,
    /// Those that only its development or its users need.
    pub other_dependencies: Vec<String>,
    /// What can be imported from it, as `.` or `./sub/*`, and within it, as `#name`.
    pub entries: Vec<Alias>,
}

/// A `tsconfig.json` or a `jsconfig.json`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aliases {
    /// The files that it extends or refers to.
    pub others: Vec<String>,
    pub base: Option<String>,
    pub aliases: Vec<Alias>,
}

/// A specifier and the paths that it may stand for. Both may have one `*`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Alias {
    pub specifier: String,
    pub paths: Vec<String>,
}

pub(crate) fn is_manifest(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_requirements = name.starts_with("requirements") || folder.ends_with("requirements");
    NAMES.contains(&name)
        || name.ends_with(".csproj")
        || (is_requirements && name.ends_with(".txt"))
}

pub(crate) fn is_aliases(name: &str) -> bool {
    (name.starts_with("tsconfig") || name.starts_with("jsconfig")) && name.ends_with(".json")
}

fn json(text: &str) -> Option<Value> {
    jsonc_parser::parse_to_serde_value(text, &Default::default()).ok()
}

/// Every text in a value, such as each condition's path in an `exports` entry.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(values) => values.iter().flat_map(texts).collect(),
        Value::Object(values) => values.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

fn aliases_in(value: &Value) -> impl Iterator<Item = Alias> {
    let entries = value.as_object().into_iter().flatten();
    entries.map(|(specifier, paths)| Alias { specifier: specifier.clone(), paths: texts(paths) })
}

pub(crate) fn manifest(name: &str, text: &str) -> Option<Manifest> {
    if !name.ends_with(".json") {
        return Some(from_words(name, text));
    }
    let json = json(text)?;
    let keys = |fields: &[&str]| {
        let keys =
            fields.iter().filter_map(|field| json[field].as_object()).flat_map(|it| it.keys());
        keys.map(|key| key.to_lowercase()).collect()
    };
    let mut entries: Vec<Alias> =
        aliases_in(&json["exports"]).chain(aliases_in(&json["imports"])).collect();
    let mains =
        ["exports", "source", "module", "main", "types"].iter().flat_map(|it| match &json[it] {
            Value::Object(map) if map.keys().any(|key| key.starts_with('.')) => Vec::new(),
            value => texts(value),
        });
    entries.push(Alias { specifier: ".".to_owned(), paths: mains.collect() });
    Some(Manifest {
        name: json["name"].as_str().map(str::to_owned),
        dependencies: keys(&["dependencies", "require"]),
        other_dependencies: keys(&["devDependencies", "peerDependencies", "require-dev"]),
        entries,
        is_words: false,
    })
}

fn from_words(file: &str, text: &str) -> Manifest {
    let is_listed =
        |line: &&str| !line.trim_start().starts_with('#') && !line.contains("// indirect");
    let is_separator = |it: char| !it.is_alphanumeric() && !"@./_-".contains(it);
    let uncommented = text.split("<!--").map(|it| it.rsplit("-->").next().unwrap_or(it));
    let words: Vec<&str> = uncommented
        .flat_map(str::lines)
        .filter(is_listed)
        .flat_map(|it| it.split(is_separator))
        .filter(|it| !it.is_empty())
        .collect();
    let key = match file {
        "go.mod" => "module",
        "Cargo.toml" => "name",
        _ => "",
    };
    let name = words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1].to_owned());
    let mut dependencies: Vec<String> = words.iter().map(|it| it.to_lowercase()).collect();
    dependencies.sort_unstable();
    dependencies.dedup();
    Manifest { name, dependencies, is_words: true, ..Manifest::default() }
}

pub(super) fn aliases(text: &str) -> Option<Aliases> {
    let json = json(text)?;
    let options = &json["compilerOptions"];
    Some(Aliases {
        others: [texts(&json["extends"]), texts(&json["references"])].concat(),
        base: options["baseUrl"].as_str().map(str::to_owned),
        aliases: aliases_in(&options["paths"]).collect(),
    })
}
