//! Ideas and requests, which are only ever events.

use serde_json::json;

use super::Draft;
use crate::error::{Error, Result, quoted, refuse};
use crate::model::event::{BACKLOG_RESOLVED, IDEA_PROPOSED, REQUEST_FILED};
use crate::model::results::{FileRequest, ProposeIdea, ResolveBacklog};
use crate::model::{Event, args, ids};

pub(crate) fn propose_idea(draft: &mut Draft, idea: args::ProposeIdea) -> Result<ProposeIdea> {
    add(draft, Event::draft(IDEA_PROPOSED, json!(idea)))
}

pub(crate) fn file_request(draft: &mut Draft, request: args::FileRequest) -> Result<FileRequest> {
    let ProposeIdea { entry_id, note } = add(draft, Event::draft(REQUEST_FILED, json!(request)))?;
    Ok(FileRequest { entry_id, note })
}

fn add(draft: &mut Draft, entry: Event) -> Result<ProposeIdea> {
    let Some(title) = entry.filled("title") else {
        refuse!(InvalidArguments, "`title` is blank. Say in a line what is wanted.");
    };
    let is_alike = |it: &&Event| it.text("title").is_some_and(|it| ids::is_same_title(it, title));
    let open = draft.base().open_backlog();
    let done = draft.base().journal().of_kind(entry.kind()).filter(|it| it.node_id().is_some());
    // A caller that got no reply repeats its call, although the first one was stored.
    let is_same = |it: &&Event| {
        it.kind() == entry.kind()
            && it.text("title") == Some(title)
            && it.payload() == entry.payload()
    };
    if let Some(earlier) = open.iter().copied().chain(done).find(is_same) {
        let id = earlier.id().to_owned();
        let note = format!("It was filed already, as {}, so nothing was written.", quoted(&id));
        return Ok(ProposeIdea { entry_id: Some(id), note: Some(note) });
    }
    let note = if entry.node_id().is_some_and(|id| draft.node(id).is_some()) {
        Some("With `node_id`, it counts as done: it is in that node's timeline, and not in the backlog.".to_owned())
    } else {
        open.into_iter().find(is_alike).map(|earlier| {
            let (kind, id, ts) = (earlier.kind(), quoted(earlier.id()), quoted(earlier.ts()));
            format!(
                "It was stored, but the backlog had this title already: the {kind} {id} of {ts}."
            )
        })
    };
    if let Some(id) = entry.node_id() {
        draft.touch(id);
    }
    draft.record(entry);
    Ok(ProposeIdea { entry_id: None, note })
}

/// Resolving an entry again corrects its outcome.
pub(crate) fn resolve_backlog(
    draft: &mut Draft,
    given: args::ResolveBacklog,
) -> Result<ResolveBacklog> {
    let (journal, entry_id) = (draft.base().journal(), given.entry_id.as_str());
    let entries = || journal.of_kind(IDEA_PROPOSED).chain(journal.of_kind(REQUEST_FILED));
    if entries().all(|entry| entry.id() != entry_id) {
        let error = Error::unknown("backlog entry", entry_id, entries().map(Event::id));
        return Err(error.and("An entry's id is the `id` that get_backlog gives."));
    }
    if let Some(id) = &given.node_id {
        draft.find_node(id)?;
    }
    let (event, mut note) = (Event::draft(BACKLOG_RESOLVED, json!(given)), None);
    let earlier = draft.events(BACKLOG_RESOLVED).filter(|it| it.text("entry_id") == Some(entry_id));
    if let Some(last) = earlier.last() {
        if ["outcome", "reason", "node_id"].iter().all(|key| last.text(key) == event.text(key)) {
            let note = "It was resolved like this already, so nothing was written.";
            return Ok(ResolveBacklog { note: Some(note.to_owned()) });
        }
        let outcome = quoted(last.text("outcome").unwrap_or_default());
        note = Some(format!("This replaces its earlier outcome, {outcome}."));
    }
    draft.record(event);
    Ok(ResolveBacklog { note })
}
