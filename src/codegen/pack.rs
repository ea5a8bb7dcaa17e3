//! Checks the built-in criteria pack, and joins its YAML files into the JSON that the server embeds.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::check::Checklist;
use super::manifest::parse_yaml;

const INDEX: &str = "pack.yaml";
const LEVELS: [&str; 5] = ["l0", "l1", "l2", "l3", "l4"];
const SURFACES: [&str; 5] = ["web", "ios", "android", "admin", "supabase"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackIndex {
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
    let index: PackIndex = read(folder, INDEX)?;
    let mut check = Checklist::default();
    let mut domains = Vec::new();
    for code in &index.domains {
        let mut domain: Domain = read(folder, &file_of(code))?;
        check.that(domain.code == *code, &file_of(code), "", &format!("`code` must be {code}"));
        domain.criteria.iter_mut().for_each(|criterion| criterion.domain.clone_from(code));
        domains.push(domain);
    }
    for entry in fs::read_dir(folder).map_err(|fault| fault.to_string())?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let listed = name == INDEX || index.domains.iter().any(|code| file_of(code) == name);
        let is_stray = !listed && name.ends_with(".yaml");
        check.that(!is_stray, &name, "", "pack.yaml doesn't list this domain");
    }
    let criteria: Vec<&Criterion> = domains.iter().flat_map(|domain| &domain.criteria).collect();
    // Every id and sentence so far.
    let mut seen = HashSet::new();
    criteria.iter().for_each(|criterion| criterion.check(&criteria, &mut seen, &mut check));
    check.finish("")?;
    let PackIndex { version, issue, .. } = index;
    Ok(json!({"version": version, "domains": domains, "criteria": criteria, "issue": issue})
        .to_string())
}

fn file_of(code: &str) -> String {
    format!("{}.yaml", code.to_lowercase())
}

fn read<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, String> {
    let yaml = fs::read_to_string(folder.join(name)).map_err(|fault| format!("{name}: {fault}"))?;
    parse_yaml(&yaml).map_err(|fault| format!("{name}: {fault}"))
}

impl Criterion {
    fn check<'a>(&'a self, all: &[&Self], seen: &mut HashSet<&'a str>, check: &mut Checklist) {
        let at = format!("{}: {}", file_of(&self.domain), self.id);
        let mut require = |holds, fault: &str| check.that(holds, &at, "", fault);
        let number = self.id.strip_prefix(&format!("{}-", self.domain));
        let numbered = number.is_some_and(|n| n.len() == 2 && n.parse::<u8>().is_ok());
        require(numbered, "the id must be the domain's code, a hyphen and two digits");
        require(seen.insert(&self.id), "the id is taken");
        require(!self.name.trim().is_empty(), "`name` is blank");
        require((1..=3).contains(&self.weight), "`weight` must be from 1 to 3");
        require((1..=5).contains(&self.default_impact), "`default_impact` must be from 1 to 5");
        // A misspelt surface would silently take the criterion away from the real one.
        let known = self.applies_to.iter().all(|surface| SURFACES.contains(&surface.as_str()));
        let surfaces = format!("`applies_to` must be some of {}", SURFACES.join(", "));
        require(known && !self.applies_to.is_empty(), &surfaces);
        require(self.level_anchors.keys().eq(LEVELS), "`level_anchors` must be l0 to l4");
        require(self.signals.len() >= 2, "needs at least two `signals`");
        let successor = |id: &String| *id != self.id && all.iter().any(|other| other.id == *id);
        let succeeded = self.superseded_by.as_ref().is_none_or(successor);
        require(succeeded, "`superseded_by` must be another criterion's id");

        let texts = self.level_anchors.values().chain(&self.signals);
        for text in texts.chain([&self.question, &self.remediation]) {
            let quoted = Value::from(text.as_str());
            let cut = format!("{quoted} must end as a sentence does (` #` starts a comment)");
            require(text.ends_with(['.', '?']), &cut);
            require(
                seen.insert(text),
                &format!("{quoted} is used twice; say what is specific here"),
            );
        }
    }
}
