//! How a command or a hook asks or changes the map: by an admitted call, with a typed result.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::handlers::Changes;
use super::{Settings, Tool, Toolbox};
use crate::code::Workspace;
use crate::error::{Result, refuse};
use crate::model::args::Fix;
use crate::mutation::{Draft, Receipt};
use crate::quality::Quality;
use crate::store::choice::Choice;
use crate::store::{State, Store, discovery};

/// The arguments of an entry that reads.
pub(crate) trait Reads: Serialize {
    type Result;
    const TOOL: &Tool;
    fn run(state: &State, code: &dyn Workspace, given: Value, limit: usize)
    -> Result<Self::Result>;
}

/// The arguments of an entry that writes.
pub(crate) trait Writes: Serialize {
    type Result;
    const TOOL: &Tool;
    fn run(
        draft: &mut Draft,
        quality: &mut Quality,
        changes: &dyn Changes,
        given: Value,
    ) -> Result<Self::Result>;
}

/// A map that has been found, and the settings under which calls to it are admitted.
pub(crate) struct Client {
    store: Box<dyn Store>,
    settings: Settings,
}

impl Client {
    pub fn open(choice: &Choice, settings: Settings) -> Result<Self> {
        Ok(Self { store: discovery::open(choice)?, settings })
    }

    /// The repository's root.
    pub fn root(&self) -> Result<PathBuf> {
        self.store.codebase().root()
    }

    /// The bundle's path from the repository's root, if there is a bundle and it lies inside.
    pub fn bundle_in_repository(&self) -> Option<String> {
        self.store.codebase().bundle()
    }

    /// A result whose long lists are cut only by the tool's `default_limit`.
    pub fn ask<A: Reads>(&mut self, arguments: A) -> Result<A::Result> {
        self.ask_with::<A>(json!(arguments))
    }

    /// The same for arguments as a user typed them, which may include `limit`.
    pub fn ask_with<A: Reads>(&mut self, arguments: Value) -> Result<A::Result> {
        let call = self.settings.admit_entry(self.store.backend(), A::TOOL, arguments)?;
        if call.writes() {
            refuse!(Internal, "{} was asked a question that would write.", A::TOOL.name);
        }
        let state = call.load(&mut *self.store)?;
        A::run(&state, &self.store.codebase(), call.arguments_in(state.map.graph()), call.limit())
    }

    /// The same for a question about revisions alone, to which today's map may be absent or in conflict.
    pub fn ask_without_map<A: Reads>(&mut self, arguments: A) -> Result<A::Result> {
        let call = self.settings.admit_entry(self.store.backend(), A::TOOL, json!(arguments))?;
        let state = State { map: crate::model::ProductMap::empty(), quality: Quality::default() };
        A::run(&state, &self.store.codebase(), call.arguments_in(state.map.graph()), call.limit())
    }

    pub fn write<A: Writes>(&mut self, arguments: A) -> Result<(A::Result, Receipt)> {
        self.write_with::<A>(json!(arguments))
    }

    /// Makes the changes in one write.
    pub fn apply(&mut self, fixes: &[Fix]) -> Result<Receipt> {
        let call = self.settings.admit(
            self.store.backend(),
            "apply_changes",
            json!({"changes": fixes}),
        )?;
        Ok(call.transact(&mut *self.store, |draft, quality| call.apply(draft, quality))?.1)
    }

    fn write_with<A: Writes>(&mut self, arguments: Value) -> Result<(A::Result, Receipt)> {
        let call = self.settings.admit_entry(self.store.backend(), A::TOOL, arguments)?;
        call.transact(&mut *self.store, |draft, quality| {
            A::run(draft, quality, &call, call.arguments_on(draft))
        })
    }

    /// Any offered tool's result or refusal, as compact JSON.
    pub fn text(&mut self, name: &str, arguments: Value) -> Result<String, String> {
        Toolbox { store: &mut *self.store, settings: &self.settings }.text(name, arguments)
    }
}
