//! A finished draft: what a write intends, before any store has agreed.

use indexmap::IndexMap;
use jiff::Timestamp;

use super::repair::Repair;
use crate::model::{Bundle, Edge, Event, Node, ProductMap};

#[derive(Clone)]
pub(crate) struct Write {
    pub base: ProductMap,
    /// The next snapshot, with new entities last; `None` if it doesn't change.
    pub next: Option<Bundle>,
    /// The edits of nodes and edges, in the order in which they were made.
    pub steps: Vec<Step>,
    pub edits_project: bool,
    /// Not yet stamped with an id, a time and an actor.
    pub events: Vec<Event>,
    /// The ids of the touched nodes and edges, each with its last change's index in a batch.
    pub touched: IndexMap<String, Option<usize>>,
    /// Present if the write is also a repair, which tidies the files too.
    pub repair: Option<Repair>,
    /// The quality files that change, by their paths below `docs/quality`.
    pub quality_files: Vec<(String, Vec<u8>)>,
    pub dry_run: bool,
    pub actor: String,
    pub now: Timestamp,
}

#[derive(Clone)]
pub(crate) enum Step {
    /// The node that now has this id. `None` removes it, together with its edges.
    SetNode(String, Option<Node>),
    AddEdge(Edge),
    RemoveEdge(Edge),
}

impl Write {
    /// Whether it leaves the bundle and the journal alone. It may still change quality files.
    pub fn is_empty(&self) -> bool {
        self.next.is_none() && self.events.is_empty() && self.repair.is_none()
    }
}
