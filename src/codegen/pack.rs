//! Checks the built-in criteria pack, and joins its YAML files into the JSON that the server embeds.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const INDEX: &str = "pack.yaml";
const LEVELS: [&str; 5] = ["l0", "l1", "l2", "l3", "l4"];
const SURFACES: [&str; 5] = ["web", "ios", "android", "admin", "supabase"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Index {
    version: String,
    domains: Vec<String>,
    issue: Issue,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Issue {
    title_template: String,
    labels: Vec<String>,
    body_skeleton: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Domain {
    code: String,
    name: String,
    description: String,
    #[serde(skip_serializing)]
    criteria: Vec<Criterion>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Criterion {
    id: String,
    #[serde(skip_deserializing)]
    domain: String,
    subcategory: String,
    name: String,
    question: String,
    applies_to: Vec<String>,
    level_anchors: BTreeMap<String, String>,
    default_impact: u8,
    weight: u8,
    signals: Vec<String>,
    remediation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    superseded_by: Option<String>,
}

/// The pack in `folder` as JSON, or its faults, one a line.
pub fn compile(folder: &Path) -> Result<String, String> {
    let index: Index = read(folder, INDEX)?;
    let mut check = Check::default();
    let mut domains = Vec::new();
    for code in &index.domains {
        let mut domain: Domain = read(folder, &file_of(code))?;
        check.that(domain.code == *code, &file_of(code), &format!("`code` must be {code}"));
        domain.criteria.iter_mut().for_each(|criterion| criterion.domain.clone_from(code));
        domains.push(domain);
    }
    for entry in fs::read_dir(folder).map_err(|fault| fault.to_string())?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let listed = name == INDEX || index.domains.iter().any(|code| file_of(code) == name);
        check.that(listed || !name.ends_with(".yaml"), &name, "pack.yaml doesn't list this domain");
    }
    let criteria: Vec<&Criterion> = domains.iter().flat_map(|domain| &domain.criteria).collect();
    criteria.iter().for_each(|criterion| check.criterion(criterion, &criteria));
    if !check.faults.is_empty() {
        return Err(check.faults.join("\n"));
    }
    let Index { version, issue, .. } = index;
    Ok(json!({"version": version, "domains": domains, "criteria": criteria, "issue": issue})
        .to_string())
}

fn file_of(code: &str) -> String {
    format!("{}.yaml", code.to_lowercase())
}

fn read<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, String> {
    let yaml = fs::read_to_string(folder.join(name)).map_err(|fault| format!("{name}: {fault}"))?;
    // Only the untyped parser notices a key that is given twice.
    let parsed = serde_yaml::from_str::<serde_yaml::Value>(&yaml);
    parsed.and_then(|_| serde_yaml::from_str(&yaml)).map_err(|fault| format!("{name}: {fault}"))
}

#[derive(Default)]
struct Check<'a> {
    /// Every id and sentence so far.
    seen: HashSet<&'a str>,
    faults: Vec<String>,
}

impl<'a> Check<'a> {
    fn that(&mut self, holds: bool, at: &str, fault: &str) {
        if !holds {
            self.faults.push(format!("{at}: {fault}"));
        }
    }

    fn criterion(&mut self, it: &'a Criterion, all: &[&Criterion]) {
        let at = &format!("{}: {}", file_of(&it.domain), it.id);
        let number = it.id.strip_prefix(&format!("{}-", it.domain));
        let numbered = number.is_some_and(|n| n.len() == 2 && n.parse::<u8>().is_ok());
        self.that(numbered, at, "the id must be the domain's code, a hyphen and two digits");
        let first = self.seen.insert(&it.id);
        self.that(first, at, "the id is taken");
        self.that(!it.name.trim().is_empty(), at, "`name` is blank");
        self.that((1..=3).contains(&it.weight), at, "`weight` must be from 1 to 3");
        self.that((1..=5).contains(&it.default_impact), at, "`default_impact` must be from 1 to 5");
        // A misspelt surface would silently take the criterion away from the real one.
        let known = it.applies_to.iter().all(|surface| SURFACES.contains(&surface.as_str()));
        let surfaces = format!("`applies_to` must be some of {}", SURFACES.join(", "));
        self.that(known && !it.applies_to.is_empty(), at, &surfaces);
        self.that(it.level_anchors.keys().eq(LEVELS), at, "`level_anchors` must be l0 to l4");
        self.that(it.signals.len() >= 2, at, "needs at least two `signals`");
        let successor = |id: &String| *id != it.id && all.iter().any(|other| other.id == *id);
        let succeeded = it.superseded_by.as_ref().is_none_or(successor);
        self.that(succeeded, at, "`superseded_by` must be another criterion's id");

        let texts = it.level_anchors.values().chain(&it.signals);
        for text in texts.chain([&it.question, &it.remediation]) {
            let quoted = Value::from(text.as_str());
            let cut = format!("{quoted} must end as a sentence does (` #` starts a comment)");
            self.that(text.ends_with(['.', '?']), at, &cut);
            let own = self.seen.insert(text);
            self.that(own, at, &format!("{quoted} is used twice; say what is specific here"));
        }
    }
}
