//! What a map stores about the code: a project's stacks and rules, and the paths in rules and in nodes.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::args::UpdateProjectCodeRulesItem;
use super::pattern::{self, Pattern};
use super::{Json, Object, Species, metadata, shape};
use crate::error::{Result, quoted, refuse};

/// How to recognise the screens, the endpoints or the tables of one codebase.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct CodeRule {
    pub id: String,
    pub species: Species,
    pub paths: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub per_file: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignore: Vec<String>,
}

/// A built-in stack that a project uses. What it looks for is in the program, so an upgrade improves
/// every map.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct CodeStack {
    pub id: String,
    /// The folders of their manifests, with `.` for the repository's root.
    pub apps: Vec<String>,
    /// The names that need no node, and the apps to leave out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignore: Vec<String>,
}

impl CodeStack {
    pub(crate) const KEYS: &[&str] = &["id", "apps", "ignore"];

    /// The error is the end of a sentence.
    pub(crate) fn parse(stored: &Value) -> Result<Self, String> {
        Self::deserialize(stored).map_err(|cause| cause.to_string())
    }
}

/// A rule as a scan lists it, with the number of its items.
#[derive(Clone, Debug, Serialize)]
pub struct CountedRule {
    #[serde(flatten)]
    pub rule: CodeRule,
    pub count: usize,
}

impl From<&CodeRule> for UpdateProjectCodeRulesItem {
    fn from(rule: &CodeRule) -> Self {
        let listed = |texts: &[String]| if texts.is_empty() { None } else { Some(texts.to_vec()) };
        Self {
            exclude: listed(&rule.exclude),
            pattern: rule.pattern.clone(),
            per_file: if rule.per_file { Some(true) } else { None },
            ignore: listed(&rule.ignore),
            ..Self::new(&rule.id, rule.species, &rule.paths[..])
        }
    }
}

impl CodeRule {
    /// A stored rule, in which a null counts as absent. The error is the end of a sentence.
    pub fn parse(stored: &Value) -> Result<Self, String> {
        let mut fields = stored.as_object().cloned().ok_or("it is not an object")?;
        fields.retain(|_, value| !value.is_null());
        let rule: Self = serde_json::from_value(fields.into()).map_err(|it| it.to_string())?;
        match rule.paths.iter().chain(&rule.exclude).find_map(|path| path_fault(path)) {
            Some(fault) => Err(fault),
            None if rule.paths.is_empty() => Err("its `paths` are empty".to_owned()),
            None => Ok(rule),
        }
    }

    /// Refuses a bad glob or pattern, and gives the pattern ready for use.
    pub(crate) fn compile(&self) -> Result<Option<Arc<Pattern>>> {
        let id = quoted(&self.id);
        for path in self.paths.iter().chain(&self.exclude) {
            if let Some(cause) = pattern::glob_fault(path) {
                refuse!(
                    InvalidArguments,
                    "In the code rule {id}, {} is not a glob: {cause}. Correct it with update_project.",
                    quoted(path)
                );
            }
        }
        match self.pattern.as_deref().map(compiled).transpose() {
            Ok(pattern) => Ok(pattern),
            Err(cause) => refuse!(
                InvalidArguments,
                "The code rule {id} has a pattern that can't be used: {cause}. Correct it with update_project."
            ),
        }
    }
}

/// A pattern takes milliseconds to compile, and the validator and the index both need it on every call.
fn compiled(text: &str) -> Result<Arc<Pattern>, String> {
    const MOST_KEPT: usize = 300;
    static KEPT: LazyLock<Mutex<HashMap<String, Arc<Pattern>>>> = LazyLock::new(Mutex::default);
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pattern) = kept().get(text) {
        return Ok(pattern.clone());
    }
    let pattern = Arc::new(Pattern::new(text)?);
    if kept().len() >= MOST_KEPT {
        kept().clear();
    }
    kept().insert(text.to_owned(), pattern.clone());
    Ok(pattern)
}

/// Why a text can't be a path inside the repository, as the end of a sentence.
pub(crate) fn path_fault(path: &str) -> Option<String> {
    let has_drive = matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    let fault = if path.trim().is_empty() {
        "is blank"
    } else if path.starts_with(['/', '\\']) || path.starts_with("~/") || has_drive {
        "is absolute, and must start from the repository's root"
    } else if path.split(['/', '\\']).any(|segment| segment == "..") {
        "has `..`, and must stay inside the repository"
    } else {
        return None;
    };
    Some(format!("{} {fault}", quoted(path)))
}

/// What is wrong with a node's links to the code: each key, with a sentence.
pub(crate) fn link_faults(fields: &Object) -> Vec<(&'static str, String)> {
    let mut faults = Vec::new();
    for key in [metadata::CODE_PATHS, metadata::CODE_NAMES, metadata::TEST_NAMES] {
        if fields
            .field(key)
            .is_some_and(|it| !it.is_null() && shape::check(Some(it), metadata::TEXTS).is_err())
        {
            let fault = "is not an array of strings, as it must be to link anything";
            faults.push((key, format!("metadata.{key} {fault}.")));
        }
    }
    for fault in fields.texts(metadata::CODE_PATHS).filter_map(path_fault) {
        faults.push((metadata::CODE_PATHS, format!("In metadata.code_paths, {fault}.")));
    }
    faults
}
