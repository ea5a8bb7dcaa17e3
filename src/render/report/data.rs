//! The data that the page's scripts read. `templates/report/data.mjs` has the type of each block.

use std::hash::Hash;

use indexmap::IndexSet;
use minijinja::{Value, context};
use serde::Serialize;

use crate::error::{Result, error};
use crate::model::Graph;
use crate::render::escape::harmless;

/// One block of JSON. Each is parsed only when a view needs it, so a large map opens as a small one does.
pub(super) fn block(name: &str, data: &impl Serialize) -> Result<Value> {
    let json = serde_json::to_string(data)
        .map_err(|cause| error!(Internal, "The report's {name} could not be written: {cause}"))?;
    // Without a `<`, no text can end the element that holds it.
    let json = harmless(&json).replace('<', "\\u003c");
    // The escape of a line break hides that a CI runner's `::` begins a line of the text.
    let json = json.replace("::", ":\\u003a");
    Ok(context! { name, json => Value::from_safe_string(json) })
}

/// A node by its position, or the id of one that the map doesn't have.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Named<'a> {
    Node(usize),
    Text(&'a str),
}

impl<'a> Named<'a> {
    pub fn of(graph: &Graph, id: &'a str) -> Self {
        graph.position(id).map_or(Self::Text(id), Self::Node)
    }
}

/// Values that recur, each held once and named by its position.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Pool<T: Hash + Eq>(IndexSet<T, foldhash::fast::RandomState>);

impl<T: Hash + Eq> Default for Pool<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq> Pool<T> {
    pub fn add(&mut self, value: T) -> usize {
        self.0.insert_full(value).0
    }
}
