//! The one holder of a store. The server, the commands, the hooks and the library all have a
//! [`Client`], and it lets them make admitted calls.

use serde::Serialize;
use serde_json::{Value, json};

use super::admission::MOST_CHANGES;
use super::bookmarks::Bookmarks;
use super::impatient::ImpatientStore;
use super::tool::{Reader, Writer};
use super::{Receipt, Settings};
use crate::error::{Result, refuse};
use crate::model::ProductMap;
use crate::model::args::Fix;
use crate::quality::Quality;
use crate::store::discovery::Choice;
use crate::store::{Codebase, State, Store, discovery};

/// The arguments of an entry that reads.
pub trait Reads: Serialize {
    type Result;
    const READER: Reader<Self::Result>;
}

/// The arguments of an entry that writes.
pub trait Writes: Serialize {
    type Result;
    const WRITER: Writer<Self::Result>;
}

/// A map that has been found, and the settings under which calls to it are admitted.
pub struct Client {
    pub settings: Settings,
    pub(crate) store: Box<dyn Store>,
    pub(super) bookmarks: Bookmarks,
}

impl Client {
    pub(crate) fn new(store: Box<dyn Store>, settings: Settings) -> Self {
        Self { settings, store, bookmarks: Bookmarks::default() }
    }

    pub fn open(choice: &Choice, settings: Settings) -> Result<Self> {
        Ok(Self::new(discovery::open(choice)?, settings))
    }

    /// A client that only reads, and that gives up on a map that is slow to load.
    pub fn for_hook(choice: Choice) -> Result<Self> {
        let store = ImpatientStore::open(Choice { keeps_copy: true, ..choice })?;
        Ok(Self::new(Box::new(store), Settings::default()))
    }

    /// Sends the calls that follow to another map.
    pub fn move_to(&mut self, choice: &Choice) -> Result<()> {
        discovery::open(choice).map(|store| self.store = store)
    }

    /// Where the map and its repository lie.
    pub fn codebase(&self) -> Codebase {
        self.store.codebase()
    }

    /// A result whose long lists are cut only by the entry's `default_limit`.
    pub fn ask<A: Reads>(&mut self, arguments: A) -> Result<A::Result> {
        self.ask_with::<A>(json!(arguments))
    }

    /// The same for arguments as a user typed them, which may include `limit`.
    pub fn ask_with<A: Reads>(&mut self, arguments: Value) -> Result<A::Result> {
        let call = self.settings.admit_entry(self.store.backend(), A::READER.tool, arguments)?;
        if call.writes() {
            refuse!(Internal, "{} was asked a question that would write.", call.tool.name);
        }
        let state = call.load(&mut *self.store)?;
        A::READER.run(&call, &state, &self.store.codebase())
    }

    /// The same for a question about revisions alone, to which today's map may be absent or in conflict.
    pub fn ask_without_map<A: Reads>(&mut self, arguments: A) -> Result<A::Result> {
        let call =
            self.settings.admit_entry(self.store.backend(), A::READER.tool, json!(arguments))?;
        let state = State { map: ProductMap::empty(), quality: Quality::default() };
        A::READER.run(&call, &state, &self.store.codebase())
    }

    pub fn write<A: Writes>(&mut self, arguments: A) -> Result<(A::Result, Receipt)> {
        let call =
            self.settings.admit_entry(self.store.backend(), A::WRITER.tool, json!(arguments))?;
        call.transact(&mut *self.store, |draft, quality| {
            (A::WRITER.handler)(draft, quality, &call, call.arguments_on(draft))
        })
    }

    /// Makes the changes. Each batch of them is a write of its own, so a refusal keeps those before it.
    pub fn apply(&mut self, fixes: &[Fix]) -> Result<()> {
        for batch in fixes.chunks(MOST_CHANGES) {
            let changes = json!({"changes": batch});
            let call = self.settings.admit(self.store.backend(), "apply_changes", changes)?;
            call.transact(&mut *self.store, |draft, quality| call.apply(draft, quality))?;
        }
        Ok(())
    }
}
