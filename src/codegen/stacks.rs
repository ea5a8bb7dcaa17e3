//! Checks the stacks' files, and gives them as JSON and as the manual's table.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::stack::{Finding, Stack};

const LANGUAGES: [&str; 11] = [
    "TypeScript",
    "Python",
    "Go",
    "Java",
    "Kotlin",
    "Swift",
    "Ruby",
    "PHP",
    "Rust",
    "SQL",
    "Schema",
];
const TRIGGERS: [&str; 6] = ["call", "annotation", "type", "base", "file", "path"];

/// The JSON and the page, or the first fault. A file may hold several stacks, each with an `id`.
pub fn compile(folder: &Path) -> Result<(String, String), String> {
    let unreadable = |fault: std::io::Error| format!("{}: {fault}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        paths.push(entry.map_err(unreadable)?.path());
    }
    paths.sort();
    let (mut written, mut stacks) = (Vec::new(), Vec::<Stack>::new());
    for path in paths {
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        for document in
            serde_yaml::Deserializer::from_str(&fs::read_to_string(&path).map_err(unreadable)?)
        {
            let (json, stack) =
                checked(&id, document).map_err(|fault| format!("{}: {fault}", path.display()))?;
            if stacks.iter().any(|other| other.id == stack.id) {
                return Err(format!("{}: the id {} is taken", path.display(), stack.id));
            }
            written.push(json);
            stacks.push(stack);
        }
    }
    Ok((Value::from(written).to_string(), page(stacks)))
}

fn checked(id: &str, document: serde_yaml::Deserializer) -> Result<(Value, Stack), String> {
    // Only YAML's own values refuse a key that is given twice.
    let yaml = serde_yaml::Value::deserialize(document).map_err(|fault| fault.to_string())?;
    let Ok(Value::Object(mut json)) = serde_json::to_value(yaml) else {
        return Err("a stack is a mapping with texts as its keys".to_owned());
    };
    json.entry("id").or_insert(id.into());
    let has_examples = json.shift_remove("examples").is_some();
    let json = Value::from(json);
    let stack = Stack::deserialize(&json).map_err(|fault| fault.to_string())?;
    if !stack.rules.is_empty() && !has_examples {
        return Err("a stack with rules needs `examples`".to_owned());
    }
    if !stack.rules.is_empty()
        && let Some(language) = stack.languages.iter().find(|it| !LANGUAGES.contains(&it.as_str()))
    {
        return Err(format!("{language} is none of {}", LANGUAGES.join(", ")));
    }
    let rewrites = regex::Regex::new(r"\{[^{}]*?~(\w+)").map_err(|fault| fault.to_string())?;
    for (position, rule) in json["rules"].as_array().into_iter().flatten().enumerate() {
        if TRIGGERS.iter().all(|key| rule.get(key).is_none()) {
            return Err(format!("rules[{position}] needs one of {}", TRIGGERS.join(", ")));
        }
        for found in rewrites.captures_iter(&rule.to_string()[1..]) {
            if !stack.rewrites.contains_key(&found[1]) {
                return Err(format!(
                    "rules[{position}] uses ~{}, which is not in `rewrites`",
                    &found[1]
                ));
            }
        }
    }
    let of_rules = stack.rules.iter().flat_map(|rule| rule.file.iter().chain(&rule.path));
    let of_rewrites = stack.rewrites.values().flatten().map(|(from, _)| from);
    let others = stack.globals.iter().chain(&stack.transport).chain(&stack.functions);
    for expression in of_rules.chain(of_rewrites).chain(others) {
        regex::Regex::new(&expression.0).map_err(|fault| fault.to_string())?;
    }
    Ok((json, stack))
}

fn page(mut stacks: Vec<Stack>) -> String {
    stacks.sort_by_key(|stack| (stack.languages.first().cloned(), stack.name.to_lowercase()));
    let is_read = |it: &Stack| !it.rules.is_empty() || it.has_named_queries;
    let (read, named): (Vec<_>, Vec<_>) =
        stacks.iter().partition(|it| is_read(it) || it.packages.is_empty());
    let mut page = "<!-- Generated from src/code/stacks. Do not edit. -->\n# Frameworks\n\n\
        [`scan`](code.md) reads these. [Adding a stack](stacks.md) explains how to add one.\n\n\
        | Stack | Id | Languages | Finds |\n|---|---|---|---|\n"
        .to_owned();
    for stack in read {
        let languages: Vec<&str> =
            stack.languages.iter().map(String::as_str).filter(|it| *it != "Schema").collect();
        let word = |finding: &Finding| format!("{finding:?}").to_lowercase();
        let finds: Vec<String> = stack.finds.iter().map(word).collect();
        let finds =
            if finds.is_empty() { "what its calls lead to".to_owned() } else { finds.join(", ") };
        page +=
            &format!("| {} | `{}` | {} | {finds} |\n", stack.name, stack.id, languages.join(", "));
    }
    let names: Vec<&str> = named.iter().map(|stack| stack.name.as_str()).collect();
    page + &format!(
        "\nThese are known only by name. An app that depends on one has a [blind spot](code.md#blind-spots):\n{}.\n",
        names.join(", ")
    )
}
