//! Checks the built-in code rules against their own examples, and compiles them to JSON.

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::pattern::{self, Pattern};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct RuleFile {
    exclude: Vec<String>,
    rules: Vec<BuiltInRule>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct BuiltInRule {
    id: String,
    stack: String,
    species: String,
    platforms: Option<Vec<String>>,
    when: Option<Marker>,
    paths: Vec<String>,
    exclude: Vec<String>,
    pattern: Option<String>,
    per_file: bool,
    route: Option<String>,
    retired: Option<String>,
    unless: Vec<String>,
    #[serde(skip_serializing)]
    finds: Vec<Example>,
    #[serde(skip_serializing)]
    skips: Vec<Example>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Marker {
    files: Vec<String>,
    pattern: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Example {
    path: String,
    text: String,
    names: Vec<String>,
}

pub fn compile(yaml: &str) -> Result<String, String> {
    let file: RuleFile = serde_yaml::from_str(yaml).map_err(|it| format!("rules.yaml: {it}"))?;
    for (position, rule) in file.rules.iter().enumerate() {
        let checked = rule.check(&file.rules[..position], &file.exclude);
        checked.map_err(|fault| format!("rules.yaml: {}: {fault}", rule.id))?;
    }
    serde_json::to_string(&file).map_err(|error| error.to_string())
}

impl BuiltInRule {
    fn check(&self, earlier: &[BuiltInRule], excluded_everywhere: &[String]) -> Result<(), String> {
        let is_earlier = |id: &String| earlier.iter().any(|rule| rule.id == *id);
        if is_earlier(&self.id) || !self.unless.iter().all(is_earlier) {
            return Err("its id must be new, and `unless` must name earlier rules".to_owned());
        }
        if self.skips.is_empty() || self.finds.iter().all(|example| example.names.is_empty()) {
            return Err("it needs an example that it finds, and one that it skips".to_owned());
        }
        let compiled = |text: Option<&String>| text.map(|text| Pattern::new(text)).transpose();
        compiled(self.when.as_ref().and_then(|marker| marker.pattern.as_ref()))?;
        let route =
            self.route.as_deref().map(Regex::new).transpose().map_err(|it| it.to_string())?;
        let retired = compiled(self.retired.as_ref())?;
        let pattern = compiled(self.pattern.as_ref())?;
        let globs = |texts: &[String]| -> Result<Vec<_>, String> {
            texts.iter().map(|text| pattern::glob(text)).collect()
        };
        let (chosen, excluded) =
            (globs(&self.paths)?, globs(&[&self.exclude, excluded_everywhere].concat())?);

        for Example { path, text, names } in self.finds.iter().chain(&self.skips) {
            let is_read = chosen.iter().any(|it| it.is_match(path))
                && !excluded.iter().any(|it| it.is_match(path));
            let found = match &pattern {
                _ if !is_read => Vec::new(),
                Some(pattern) => surviving(pattern, retired.as_ref(), text.as_bytes()),
                None => vec![path.clone()],
            };
            if found != *names {
                return Err(format!("in {path}, it finds {found:?} and not {names:?}"));
            }
            if !names.is_empty() && route.as_ref().is_some_and(|it| !it.is_match(path)) {
                return Err(format!("its route doesn't match {path}"));
            }
        }
        Ok(())
    }
}

/// The different names in a text that nothing after them removes.
fn surviving(pattern: &Pattern, retired: Option<&Pattern>, text: &[u8]) -> Vec<String> {
    let removals: Vec<_> = retired.into_iter().flat_map(|retired| retired.names(text)).collect();
    let mut names = Vec::new();
    for (name, offset) in pattern.names(text) {
        let is_removed =
            removals.iter().any(|(removed, later)| *removed == name && *later > offset);
        if !is_removed && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
