//! One entry of the registry, and what the generated code needs to call a handler.

use jiff::Timestamp;
use jsonschema::ValidationError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::paging::Answer;
use super::shape::Field;
use super::{TOOLS, arguments};
use crate::error::{Error, Result, refuse};
use crate::model::Object;
use crate::model::words::Toolset;
use crate::mutation::Draft;
use crate::quality::Quality;
use crate::store::{Parts, State, Write};

pub(crate) struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub toolset: Toolset,
    pub parts: Parts,
    pub hosted_refusal: Option<&'static str>,
    pub fields: &'static [Field],
    pub(super) violations: for<'a> fn(&'a Value) -> Vec<ValidationError<'a>>,
    /// Its entry in `tools/list`, as JSON text.
    pub listing: &'static str,
    /// The same when writing is forbidden; `None` if nothing of the tool is left then.
    pub read_only_listing: Option<&'static str>,
    pub(super) pages: &'static [&'static str],
    /// (a result field that can't be cut, advice for when it is too large)
    pub(super) too_large: &'static [(&'static str, &'static str)],
    pub(super) run: Run,
}

pub(super) enum Run {
    /// It gets the loaded state and no store, so it can't write.
    Read(fn(&State, Value) -> Result<Answer<'_>>),
    /// It only edits a copy, which the store then gates and commits.
    Write(fn(&mut Work, Value) -> Result<Object>),
}

/// What a write's handler edits.
#[derive(Clone)]
pub(crate) struct Work {
    pub draft: Draft,
    pub quality: Quality,
}

impl Work {
    pub fn new(state: &State, actor: &str, now: Timestamp) -> Self {
        let draft = Draft::new(state.map.clone(), actor, now);
        Self { draft, quality: state.quality.clone() }
    }

    /// Checks the arguments and runs a write tool's handler, as one step of a larger write.
    pub fn apply(&mut self, tool: &Tool, arguments: Value) -> Result<Object> {
        match tool.run {
            Run::Write(handler) => handler(self, arguments::checked(tool, arguments)?),
            Run::Read(_) => refuse!("{} only reads, so it can't be part of a write.", tool.name),
        }
    }

    pub fn finish(self) -> Write {
        Write { plan: self.draft.finish(), files: self.quality.changed_files() }
    }
}

impl Tool {
    pub fn named(name: &str) -> Result<&'static Self> {
        let tool = TOOLS.iter().find(|tool| tool.name == name);
        tool.ok_or_else(|| Error::unknown("tool", name, TOOLS.iter().map(|tool| tool.name)))
    }
}

pub(super) fn typed<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    serde_json::from_value(arguments)
        .map_err(|error| Error::new(format!("Invalid arguments: {error}.")))
}

/// A result's fields. A handler with nothing to add to the events may return `()`.
pub(super) fn fields(result: &impl Serialize) -> Result<Object> {
    match serde_json::to_value(result) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Ok(Object::new()),
        Err(error) => refuse!("The result can't be put as JSON: {error}."),
    }
}
