//! Fits a write's events to the journal that they join, so that a gap in the stored history never
//! blocks a sound write, and other Arkaik validators accept the result.
//!
//! Where the journal disagrees with the snapshot, the snapshot wins. Events are only ever appended.

use foldhash::HashSet;
use itertools::Itertools;
use serde_json::json;

use super::stamp::stamp;
use super::{Write, edges};
use crate::error::{quoted, shortened};
use crate::model::event::{BASELINE, EDGE_ADDED, EDGE_REMOVED, NODE_CREATED};
use crate::model::{Edge, EdgeType, Event, Graph, Node, Species};
use crate::validate::journal::unknown_edges;
use crate::validate::status_history::{Standing, StatusHistory};

/// The write's events, after those that the journal lacks, all stamped. With them comes a sentence
/// for each fault of the stored journal that they correct.
pub(super) fn complete(write: &Write, next: &Graph) -> (Vec<Event>, Vec<String>) {
    let (graph, stored) = (write.base.graph(), write.base.journal().stored());
    // A map that keeps no journal is valid, and gets one only with its first event.
    if (stored.is_empty() && write.events.is_empty()) || !graph.bundle().misshapen.is_empty() {
        return Default::default();
    }
    let stored: Vec<&Event> = stored.iter().filter(|event| event.has_envelope()).collect();
    let mut history: StatusHistory = stored.iter().copied().collect();
    let (mut drafts, mut corrected) = (Vec::new(), Vec::new());
    for node in graph.nodes() {
        if history.mismatches(node).next().is_some() && is_clear(graph, node) {
            drafts.extend(history.mismatches(node).map(|it| correction(node, &it)));
            corrected.extend(history.mismatches(node).map(|it| described(node, &it)));
        }
    }
    drafts.splice(0..0, edge_additions(write, &stored, next, &mut corrected));
    let unrecorded = unrecorded_nodes(graph, &stored, &drafts, next);
    if !unrecorded.is_empty() {
        let named = shortened(&unrecorded.iter().map(|id| quoted(id)).join(", "), 400);
        drafts.insert(0, Event::draft(BASELINE, json!({"node_ids": unrecorded})));
        if !stored.is_empty() {
            let what = "Recorded a baseline for the nodes that the journal never introduced";
            corrected.insert(0, format!("{what}: {named}."));
        }
    }
    drafts.extend(write.events.iter().cloned());
    let mut events = stamp(write, &drafts, &history);

    // A node that is created under an old id inherits that id's history. So does the node that
    // keeps an id which two nodes shared. More status events bring that history to the node's real
    // status.
    events.iter().for_each(|event| history.record(event));
    let created = write.events.iter().filter(|event| event.kind() == NODE_CREATED);
    let created: HashSet<&str> = created.filter_map(Event::node_id).collect();
    let mut catching_up = Vec::new();
    for node in write.touched.keys().filter_map(|id| next.node(id)).filter(|it| is_clear(next, it))
    {
        if created.contains(node.id()) {
            let behind = history.standings(node).filter(|it| it.journal != [it.snapshot; 2]);
            catching_up.extend(behind.map(|standing| correction(node, &standing)));
        } else {
            catching_up.extend(history.mismatches(node).map(|it| correction(node, &it)));
            corrected.extend(history.mismatches(node).map(|it| described(node, &it)));
        }
    }
    let catching_up = stamp(write, &catching_up, &history);
    events.extend(catching_up);
    (events, corrected)
}

/// Whether the journal can be corrected to match this node. That takes a known status, and an id
/// that no other node has.
fn is_clear(graph: &Graph, node: &Node) -> bool {
    !node.id().is_empty() && node.status().is_some() && !graph.is_repeated(node.id())
}

/// The event that takes a node's history to where the snapshot has it.
fn correction(node: &Node, Standing { kind, snapshot, journal }: &Standing) -> Event {
    Event::draft(kind, json!({"node_id": node.id(), "from": journal[0], "to": snapshot}))
}

fn described(node: &Node, Standing { kind, snapshot, journal }: &Standing) -> String {
    let [id, from, to] = [node.id(), journal[0], snapshot].map(quoted);
    format!("Recorded a {kind} of {id} from {from} to {to}, as the bundle has it.")
}

/// An `edge.added` for each removal that has none, in the journal or in this write. It is marked
/// as a baseline, which is the only form that other validators accept.
fn edge_additions(
    write: &Write,
    stored: &[&Event],
    next: &Graph,
    told: &mut Vec<String>,
) -> Vec<Event> {
    let unknown = unknown_edges(stored.iter().copied().chain(&write.events), next.edges());
    let (mut additions, mut explained) = (Vec::new(), HashSet::default());
    for edge in write.base.graph().edges() {
        if unknown.contains(edge.id()) && explained.insert(edge.id()) {
            additions.push(Event(edges::added(edge).with("baseline", true)));
        }
    }
    for id in unknown.into_iter().filter(|id| !explained.contains(id)) {
        // The edge is not in the snapshot, so its history must end on its removal.
        additions
            .extend([addition_from_id(id), Event::draft(EDGE_REMOVED, json!({"edge_id": id}))]);
        told.push(format!("Recorded that the removed edge {} once existed.", quoted(id)));
    }
    additions
}

/// The nodes whose creation the journal doesn't record: the loaded ones, and those that are gone.
fn unrecorded_nodes(graph: &Graph, stored: &[&Event], new: &[Event], next: &Graph) -> Vec<String> {
    let introduced: HashSet<&str> = stored.iter().flat_map(|it| it.introduced_nodes()).collect();
    let present = graph.nodes().iter().map(Node::id).filter(|id| !id.is_empty());
    let named = stored.iter().copied().chain(new).flat_map(Event::named_nodes);
    let gone = named.filter(|id| !introduced.contains(id) && next.node(id).is_none());
    present.filter(|id| !introduced.contains(id)).chain(gone).unique().map_into().collect()
}

/// The addition of an edge of which only the id is left. An id such as `e-V-home-DM-ride` still
/// tells the ends and the type.
fn addition_from_id(id: &str) -> Event {
    let ends = id.strip_prefix("e-").unwrap_or_default();
    let edge = ends.match_indices('-').find_map(|(at, _)| {
        let (source, target) = (&ends[..at], &ends[at + 1..]);
        let edge_type = EdgeType::between(Species::of_id(source)?, Species::of_id(target)?)?;
        Some(Edge::new("", source, target, edge_type))
    });
    let addition = edge
        .map_or_else(|| Event::draft(EDGE_ADDED, json!({"edge_id": id})), |it| edges::added(&it));
    Event(addition.with("baseline", true))
}
