//! The journal against the snapshot, and what it speaks of without ever having introduced it.

use foldhash::HashSet;
use indexmap::IndexSet;

use super::status_history::StatusHistory;
use super::{Findings, Subject};
use crate::error::quoted;
use crate::model::event::*;
use crate::model::{Edge, Event, Graph, Journal};

pub(super) fn check(graph: &Graph, journal: &Journal, found: &mut Findings) {
    if graph.bundle().has_misshapen_journal() {
        let message = "The bundle's `journal` must be an array of events, or absent.";
        found.error("journal-shape", Subject::Bundle, "journal", message);
    }
    if journal.shadows_sidecar {
        let message = "The bundle embeds a journal, so the events in journal.jsonl are not read. Keep them in one place.";
        found.warning("journal-sidecar-shadowed", Subject::Bundle, "journal", message);
    }
    if journal.stored().is_empty() {
        return;
    }
    let events = well_formed(journal, found);
    for position in journal.repeats() {
        let it = Subject::Event(position, &journal.stored()[position]);
        let message = "it repeats an earlier event, and counts once.";
        found.warning("journal-duplicate-event", it, "", message);
    }
    let introduced: HashSet<&str> =
        events.iter().flat_map(|(_, event)| event.introduced_nodes()).collect();
    check_node_references(&events, |id| introduced.contains(id) || graph.node(id).is_some(), found);
    check_removed_edges(graph, &events, found);

    let history: StatusHistory = events.iter().map(|(_, event)| *event).collect();
    for node in graph.nodes().iter().filter(|node| !node.id().is_empty()) {
        let mut report = |rule, problem: &str| {
            let message = format!("Node {}: {problem}", quoted(node.id()));
            found.error(rule, Subject::Bundle, "journal", message).also_about(node.id());
        };
        if !introduced.contains(node.id()) {
            report("journal-missing-node-created", "the journal never says that it was created.");
        }
        for standing in history.mismatches(node) {
            let rule = match standing.kind {
                NODE_STATUS_CHANGED => "journal-status-mismatch",
                _ => "journal-decision-status-mismatch",
            };
            let (now, last) = (quoted(standing.snapshot), quoted(standing.journal[0]));
            report(rule, &format!("it is {now}, but its last {} ends on {last}.", standing.kind));
        }
    }
}

fn well_formed<'a>(journal: &'a Journal, found: &mut Findings) -> Vec<(usize, &'a Event)> {
    let mut events = Vec::with_capacity(journal.stored().len());
    for (position, event) in journal.stored().iter().enumerate() {
        let it = Subject::Event(position, event);
        if event.has_envelope() {
            events.push((position, event));
        } else if event.is_object() {
            let message = "an event needs a string id, ts and type.";
            found.error("journal-event-envelope", it, "", message);
        } else {
            found.error("journal-event-shape", it, "", "an event must be an object.");
        }
    }
    events
}

fn check_node_references(
    events: &[(usize, &Event)],
    existed: impl Fn(&str) -> bool,
    found: &mut Findings,
) {
    for &(position, event) in events {
        let it = Subject::Event(position, event);
        let mut check = |path: std::fmt::Arguments, id: Option<&str>| {
            if let Some(id) = id.filter(|id| !existed(id)) {
                let (kind, named) = (event.kind(), quoted(id));
                let message = format!("this {kind} names {named}, a node that never existed.");
                found.error("journal-dangling-node-ref", it, path, message).also_about(id);
            }
        };
        for key in event.node_keys() {
            if *key == "node_ids" {
                for (index, id) in event.list(key).iter().enumerate() {
                    check(format_args!(".{key}[{index}]"), id.as_str());
                }
            } else {
                check(format_args!(".{key}"), event.text(key));
            }
        }
    }
}

fn check_removed_edges(graph: &Graph, events: &[(usize, &Event)], found: &mut Findings) {
    let unknown = unknown_edges(events.iter().map(|(_, event)| *event), graph.edges());
    for &(position, event) in events.iter().filter(|(_, event)| event.kind() == EDGE_REMOVED) {
        if let Some(id) = event.edge_id().filter(|id| unknown.contains(id)) {
            let message = format!("it removes {}, an edge that never existed.", quoted(id));
            let it = Subject::Event(position, event);
            found.error("journal-dangling-edge-ref", it, ".edge_id", message).also_about(id);
        }
    }
}

/// The nodes that the events name, but that neither a creation nor a baseline puts on record.
pub(crate) fn unknown_nodes<'a>(
    events: impl Iterator<Item = &'a Event> + Clone,
) -> IndexSet<&'a str> {
    let introduced: HashSet<&str> = events.clone().flat_map(Event::introduced_nodes).collect();
    events.flat_map(Event::named_nodes).filter(|id| !introduced.contains(id)).collect()
}

/// The edges that the events remove, but that were never added and are not among `existing`.
pub(crate) fn unknown_edges<'a>(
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
