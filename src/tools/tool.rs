//! One entry of the registry, and what the generated code needs to call a handler.

use jsonschema::ValidationError;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Call;
use super::handlers::Changes;
use super::paging::Answer;
use super::shape::Field;
use crate::code::Workspace;
use crate::error::{Result, refuse};
use crate::model::words::Toolset;
use crate::mutation::Draft;
use crate::quality::Quality;
use crate::store::{Parts, State};

pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// `None` for an entry that the server doesn't offer.
    pub toolset: Option<Toolset>,
    /// What it reads besides the graph.
    pub(crate) parts: Parts,
    /// It is a write that reads the code, and may change much of the map.
    pub(super) draws_map: bool,
    pub hosted_refusal: Option<&'static str>,
    pub fields: &'static [Field],
    pub(super) violations: for<'a> fn(&'a Value) -> Vec<ValidationError<'a>>,
    /// Its entry in `tools/list`, as JSON text.
    pub listing: &'static str,
    /// The same when writing is forbidden; `None` if nothing of the tool is left then.
    pub read_only_listing: Option<&'static str>,
    pub(super) pages: &'static [&'static str],
    /// Each result field that can't be cut, with the advice for when it is too large.
    pub(super) too_large: &'static [(&'static str, &'static str)],
    /// A tool that writes only on request has both handlers.
    pub(super) read: Option<ReadHandler>,
    pub(super) write: Option<WriteHandler<Value>>,
}

/// It gets the loaded state and no store, so it can't write.
type ReadHandler = for<'a> fn(&'a State, &dyn Workspace, Value) -> Result<Answer<'a>>;

/// It only edits a copy, which the store then gates and commits.
type WriteHandler<T> = fn(&mut Draft, &mut Quality, &dyn Changes, Value) -> Result<T>;

/// An entry's read, with its result typed and its long lists cut to a limit.
pub struct Reader<T> {
    pub(super) tool: &'static Tool,
    pub(super) handler: fn(&State, &dyn Workspace, Value, usize) -> Result<T>,
}

impl<T> Reader<T> {
    pub(super) fn run(&self, call: &Call, state: &State, workspace: &dyn Workspace) -> Result<T> {
        (self.handler)(state, workspace, call.arguments_in(state.map.graph()), call.limit())
    }
}

/// An entry's write, with its result typed.
pub struct Writer<T> {
    pub(super) tool: &'static Tool,
    pub(super) handler: WriteHandler<T>,
}

pub(super) fn typed<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    match serde_json::from_value(arguments) {
        Ok(typed) => Ok(typed),
        Err(error) => refuse!(InvalidArguments, "Invalid arguments: {error}."),
    }
}
