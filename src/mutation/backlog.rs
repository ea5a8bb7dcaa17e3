//! Ideas and requests, which are only ever events.

use serde::Serialize;
use serde_json::json;

use super::Draft;
use crate::error::{Error, Result, quoted, refuse};
use crate::model::args::ResolveBacklog;
use crate::model::event::{BACKLOG_RESOLVED, IDEA_PROPOSED, REQUEST_FILED};
use crate::model::results::{self, ProposeIdea};
use crate::model::{Event, Json, ids};

impl Draft {
    /// Records an idea or a request. `kind` is the event's type, and `entry` is its payload.
    pub fn add_to_backlog(&mut self, kind: &str, entry: &impl Serialize) -> Result<ProposeIdea> {
        let entry = json!(entry);
        if entry.filled("title").is_none() {
            refuse!(InvalidArguments, "`title` is blank. Say in a line what is wanted.");
        }
        // A caller that got no reply repeats its call, although the first one was stored.
        let (map, node_id) = (self.base(), entry.text("node_id"));
        let open = map.open_backlog();
        let realized = map.journal().of_kind(kind).filter(|it| it.node_id().is_some());
        let is_same = |earlier: &&Event| {
            earlier.kind() == kind
                && earlier.text("title") == entry.text("title")
                && Some(&earlier.payload()) == entry.as_object()
        };
        if let Some(earlier) = open.iter().copied().chain(realized).find(is_same) {
            let id = earlier.id().to_owned();
            let note = format!("It was filed already, as {}, so nothing was written.", quoted(&id));
            return Ok(ProposeIdea { entry_id: Some(id), note: Some(note) });
        }
        if let Some(id) = node_id {
            self.touch(id);
        }
        let note = if node_id.is_some_and(|id| self.node(id).is_some()) {
            Some("With `node_id`, it counts as done: it is in that node's timeline, and not in the backlog.".to_owned())
        } else {
            self.same_title_note(entry.text("title").unwrap_or_default())
        };
        self.record(Event::draft(kind, entry));
        Ok(ProposeIdea { entry_id: None, note })
    }

    /// Resolving an entry again corrects its outcome.
    pub fn resolve_backlog(&mut self, given: &ResolveBacklog) -> Result<results::ResolveBacklog> {
        let journal = self.base().journal();
        let entries =
            || journal.of_kind(IDEA_PROPOSED).chain(journal.of_kind(REQUEST_FILED)).map(Event::id);
        if entries().all(|id| id != given.entry_id) {
            let error = Error::unknown("backlog entry", &given.entry_id, entries());
            return Err(error.and("An entry's id is the `id` that get_backlog gives."));
        }
        if let Some(id) = &given.node_id {
            self.find_node(id)?;
        }
        let event = Event::draft(BACKLOG_RESOLVED, json!(given));
        let last = self
            .events(BACKLOG_RESOLVED)
            .filter(|it| it.text("entry_id") == Some(&given.entry_id))
            .last();
        if last.is_some_and(|last| {
            ["outcome", "reason", "node_id"].iter().all(|key| last.text(key) == event.text(key))
        }) {
            return Ok(results::ResolveBacklog {
                note: Some("It was resolved like this already, so nothing was written.".to_owned()),
            });
        }
        let note = last.map(|last| {
            format!(
                "This replaces its earlier outcome, {}.",
                quoted(last.text("outcome").unwrap_or_default())
            )
        });
        self.record(event);
        Ok(results::ResolveBacklog { note })
    }

    /// A note if the backlog has this title already.
    fn same_title_note(&self, title: &str) -> Option<String> {
        let is_same =
            |event: &&Event| event.text("title").is_some_and(|it| ids::is_same_title(it, title));
        let earlier = self.base().open_backlog().into_iter().find(is_same)?;
        Some(format!(
            "It was stored, but the backlog had this title already: the {} {} of {}.",
            earlier.kind(),
            quoted(earlier.id()),
            quoted(earlier.ts())
        ))
    }
}
