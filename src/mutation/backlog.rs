//! Ideas and requests, which are only ever events.

use serde::Serialize;
use serde_json::json;

use super::Draft;
use crate::error::{Result, refuse};
use crate::model::{Event, Json};

#[derive(Serialize)]
pub(crate) struct Filed {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

impl Draft {
    /// `entry` is the event's payload.
    pub fn add_to_backlog(&mut self, kind: &str, entry: &impl Serialize) -> Result<Filed> {
        let mut entry = json!(entry);
        if entry.filled("title").is_none() {
            refuse!("`title` is blank. Say in a line what is wanted.");
        }
        if let Some(fields) = entry.as_object_mut() {
            fields.retain(|key, value| key != "node_id" || value != "");
        }
        entry.text("node_id").into_iter().for_each(|id| self.touch(id));
        let is_realized = entry.text("node_id").is_some_and(|id| self.node(id).is_some());
        let note = "With `node_id`, it counts as done: it is in that node's timeline, and not in the backlog.";
        self.record(Event::draft(kind, entry));
        Ok(Filed { note: is_realized.then_some(note) })
    }
}
