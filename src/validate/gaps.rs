//! What a journal speaks of without ever having introduced it.

use foldhash::HashSet;
use indexmap::IndexSet;

use crate::model::event::{EDGE_ADDED, EDGE_REMOVED};
use crate::model::{Edge, Event};

/// The nodes that the events name, but that neither a creation nor a baseline puts on record.
pub(crate) fn nodes<'a>(events: impl Iterator<Item = &'a Event> + Clone) -> IndexSet<&'a str> {
    let introduced: HashSet<&str> = events.clone().flat_map(Event::introduced_nodes).collect();
    events.flat_map(Event::named_nodes).filter(|id| !introduced.contains(id)).collect()
}

/// The edges that the events remove, but that were never added and are not among `existing`.
pub(crate) fn edges<'a>(
    events: impl Iterator<Item = &'a Event> + Clone,
    existing: &[Edge],
) -> IndexSet<&'a str> {
    let of_kind =
        |kind| events.clone().filter(move |event| event.kind() == kind).filter_map(Event::edge_id);
    let mut removed: IndexSet<&str> = of_kind(EDGE_REMOVED).collect();
    if !removed.is_empty() {
        let mut known: HashSet<&str> = of_kind(EDGE_ADDED).collect();
        known.extend(existing.iter().map(Edge::id));
        removed.retain(|id| !known.contains(id));
    }
    removed
}
