//! Corrects a call's arguments, validates them, and names every fault by its path.

use itertools::Itertools;
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Violation;
use serde_json::Value;

use super::Tool;
use super::hosts::HOSTS;
use super::shape::{Field, Kind};
use super::slips;
use crate::error::{Result, error, lookalike, shortened};
use crate::model::Object;
use crate::model::json::shown;
use crate::model::results::Fault;

const MOST_FAULTS_NAMED: usize = 50;

pub(super) fn corrected(tool: &Tool, arguments: Value) -> Value {
    let mut arguments = if arguments.is_null() { Object::new().into() } else { arguments };
    if let Some(given) = arguments.as_object_mut() {
        given.retain(|key, _| {
            HOSTS.iter().all(|host| !host.added_arguments.contains(&key.as_str()))
        });
    }
    slips::correct(Kind::Object(tool.fields), &mut arguments);
    arguments
}

pub(super) fn validate(tool: &Tool, arguments: &Value) -> Result<()> {
    let violations = (tool.violations)(arguments);
    if violations.is_empty() {
        return Ok(());
    }
    let faults = violations.iter().flat_map(|violation| explain(tool, arguments, violation));
    // A word of the wrong type breaks two keywords, but is one fault.
    let faults = faults.unique_by(|fault| fault.path.clone()).take(MOST_FAULTS_NAMED).collect_vec();
    let sentences = faults.iter().map(|it| format!("`{}` {}", it.path, it.message)).join(" ");
    let error = error!(InvalidArguments, "Invalid arguments for {}. {sentences}", tool.name);
    Err(error.with("faults", faults))
}

fn explain(tool: &Tool, arguments: &Value, violation: &ValidationError) -> Vec<Fault> {
    let pointer = violation.instance_path().as_str();
    let (mut path, mut kind) = (String::new(), Kind::Object(tool.fields));
    for step in pointer.split('/').skip(1) {
        path = match kind {
            Kind::List(_) => format!("{path}[{step}]"),
            _ => joined(&path, step),
        };
        kind = kind.step(step).unwrap_or(Kind::FreeForm);
    }
    let value = arguments.pointer(pointer);
    let given = shown(value);
    let message = match (violation.kind(), kind) {
        (Violation::Required { property }, _) => {
            let path = joined(&path, property.as_str().unwrap_or_default());
            return vec![Fault { path, message: "is required.".to_owned() }];
        }
        (Violation::AdditionalProperties { .. } | Violation::FalseSchema, Kind::Object(fields)) => {
            let keys = value.and_then(Value::as_object).into_iter().flat_map(Object::keys);
            let unknown = keys.filter(|key| kind.step(key).is_none()).take(MOST_FAULTS_NAMED);
            return unknown.map(|key| unknown_key(&path, key, fields)).collect();
        }
        (_, Kind::Word(vocabulary)) => {
            let word = value.and_then(Value::as_str).unwrap_or_default();
            format!("is {given}. {}", vocabulary.advice(word))
        }
        (Violation::Type { .. }, _) => format!("is {given}, and must be {}.", kind.name()),
        (Violation::Minimum { limit }, _) => {
            format!("is {given}, and must be at least {limit}.")
        }
        (Violation::Maximum { limit }, _) => {
            format!("is {given}, and must be at most {limit}.")
        }
        (Violation::MinItems { limit }, _) => format!("needs at least {limit} item(s)."),
        (Violation::MaxItems { limit }, _) => {
            format!("is past the limit of {limit} items. Split it.")
        }
        _ => format!("is not allowed: {}.", shortened(&violation.to_string(), 200)),
    };
    vec![Fault { path: if path.is_empty() { "arguments".to_owned() } else { path }, message }]
}

fn unknown_key(path: &str, key: &str, fields: &[Field]) -> Fault {
    let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
    // A key that belongs one level down, such as `status` beside `patch`, is the commonest slip.
    let holder =
        fields.iter().find(|f| matches!(f.kind, Kind::Object(_)) && f.kind.step(key).is_some());
    let meant = holder.map(|holder| joined(holder.name, key));
    let keys = names.join(", ");
    let message = match meant.or_else(|| lookalike(key, names.iter().copied())) {
        _ if names.is_empty() => "is unknown: this tool takes no arguments.".to_owned(),
        Some(meant) => {
            format!("is unknown. Did you mean `{meant}`? The keys are: {keys}.")
        }
        None => format!("is unknown. The keys are: {keys}."),
    };
    Fault { path: joined(path, &shortened(key, 60)), message }
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// Puts the ids of nodes as they are stored. `meant` gives that form for one that isn't in it.
pub(super) fn with_stored_ids(
    tool: &Tool,
    mut arguments: Value,
    meant: impl Fn(&str) -> Option<String>,
) -> Value {
    for field in tool.fields.iter().filter(|field| field.names_node) {
        let ids = match arguments.get_mut(field.name) {
            Some(Value::Array(ids)) => ids.as_mut_slice(),
            Some(id) => std::slice::from_mut(id),
            None => continue,
        };
        for id in ids {
            if let Some(stored) = id.as_str().and_then(&meant) {
                *id = stored.into();
            }
        }
    }
    arguments
}
