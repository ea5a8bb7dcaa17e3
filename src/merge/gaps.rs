//! The events that a merged journal needs to agree with the merged map.
//!
//! Two sound histories can add up to one that the validator rejects. A revert may take out the
//! creation of a node that a later event names, and the last of both sides' status events may not be
//! the change that won. Git shows a driver one file at a time, so this is told from the events alone.

use std::cmp::{max_by_key, min_by_key};

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use twox_hash::XxHash3_128;

use super::Three;
use crate::model::edge::FROM_CODE;
use crate::model::event::{ACTOR, BASELINE, EDGE_ADDED, EDGE_REMOVED, RELEASE_TAGGED};
use crate::model::{Event, Status, time};
use crate::validate::journal::{unknown_edges, unknown_nodes};

pub(super) fn closing(versions: Three<&[Event]>, merged: &[Event]) -> Vec<Event> {
    if merged.is_empty() || versions[1..].iter().any(|side| is_archiving(versions[0], side)) {
        return Vec::new();
    }
    let mut drafts = edges(versions, merged);
    drafts.extend(statuses(versions, merged));
    if let Some(baseline) = baseline(versions, merged, &drafts) {
        drafts.insert(0, baseline);
    }
    stamped(&drafts, merged)
}

/// Arkaik's `release` moves the oldest events to an archive, where they still count. A side that
/// lacks the base's first event and has tagged a release has done that, and left no gap.
fn is_archiving(base: &[Event], side: &[Event]) -> bool {
    base.first().is_some_and(|first| side.iter().all(|event| event.id() != first.id()))
        && side.iter().any(|event| event.kind() == RELEASE_TAGGED)
}

/// A `journal.baseline` for the nodes whose creation the merge took out of the journal. It lists a
/// node if an event still names it, or if a baseline that was taken out had listed it.
fn baseline(versions: Three<&[Event]>, merged: &[Event], drafts: &[Event]) -> Option<Event> {
    let kept: HashSet<&str> = merged.iter().flat_map(Event::introduced_nodes).collect();
    let named = unknown_nodes(merged.iter().chain(drafts));
    let mut lost = IndexSet::new();
    for event in versions.into_iter().flatten() {
        let is_needed =
            |id: &&str| !kept.contains(id) && (event.kind() == BASELINE || named.contains(id));
        lost.extend(event.introduced_nodes().filter(is_needed));
    }
    lost.sort_unstable();
    if lost.is_empty() { None } else { Some(Event::draft(BASELINE, json!({"node_ids": lost}))) }
}

/// For each `edge.removed` whose `edge.added` the merge took out, gives that addition again, marked
/// as a baseline, and then the removal again.
fn edges(versions: Three<&[Event]>, merged: &[Event]) -> Vec<Event> {
    let mut drafts = Vec::new();
    for id in unknown_edges(merged.iter(), &[]) {
        let is_addition =
            |event: &&Event| event.kind() == EDGE_ADDED && event.edge_id() == Some(id);
        if let Some(addition) = versions.into_iter().flatten().find(is_addition) {
            let mut fields = addition.with("baseline", true).to_object();
            fields.retain(|key, _| !["id", "ts", "actor"].contains(&key.as_str()));
            drafts.push(Event(fields.into()));
            let is_removal = |it: &&Event| it.kind() == EDGE_REMOVED && it.edge_id() == Some(id);
            let mut removal = json!({"edge_id": id});
            // Without its mark, a removal by the code would pass for one by hand.
            if merged.iter().rfind(is_removal).is_some_and(|it| it.field(FROM_CODE).is_some()) {
                removal[FROM_CODE] = true.into();
            }
            drafts.push(Event::draft(EDGE_REMOVED, removal));
        }
    }
    drafts
}

/// Merges each node's status as the bundle's merge does, and corrects the journal where it ends elsewhere.
fn statuses(versions: Three<&[Event]>, merged: &[Event]) -> Vec<Event> {
    let [base, ours, theirs] = versions.map(tracks);
    let mut drafts = Vec::new();
    for (track @ (kind, node_id), [_, last]) in tracks(merged) {
        // In a version that has no status event for the node, the status is the one from which the
        // earliest such event of any version starts.
        let all = [&base, &ours, &theirs].map(|version| version.get(&track));
        let first = all.iter().flatten().map(|[first, _]| first).min_by_key(|event| event.order());
        let start = first.and_then(|event| event.text("from"));
        let [base, ours, theirs] = all.map(|ends| {
            ends.map(|[_, last]| last.destination()).or(start).map(Status::modern_name)
        });
        // If both sides changed it, each in its own way, the bundle has a conflict for a person.
        if ours != base && theirs != base && ours != theirs {
            continue;
        }
        let winner = if ours == base { theirs } else { ours };
        let from = last.destination();
        if let Some(to) = winner.filter(|to| *to != Status::modern_name(from)) {
            drafts.push(Event::draft(kind, json!({"node_id": node_id, "from": from, "to": to})));
        }
    }
    drafts.sort_by(|a, b| (a.node_id(), a.kind()).cmp(&(b.node_id(), b.kind())));
    drafts
}

/// By event type and node, the first and the last status event that is not for one platform.
fn tracks(events: &[Event]) -> IndexMap<(&str, &str), [&Event; 2]> {
    let mut tracks = IndexMap::new();
    for event in events {
        let Some((kind, node_id, None)) = event.track() else { continue };
        let [first, last] = tracks.entry((kind, node_id)).or_insert([event; 2]);
        *first = min_by_key(*first, event, |it| it.order());
        *last = max_by_key(event, *last, |it| it.order());
    }
    tracks
}

/// The events follow the journal's last one, and their ids come from their content. So everyone who
/// makes this merge gets the same lines, and no clock is read.
fn stamped(drafts: &[Event], merged: &[Event]) -> Vec<Event> {
    if drafts.is_empty() {
        return Vec::new();
    }
    let last = merged.iter().filter_map(Event::instant).max().unwrap_or(Timestamp::UNIX_EPOCH);
    let stamp = |(draft, place): (&Event, i64)| {
        let at = last.checked_add(SignedDuration::from_millis(place)).unwrap_or(last);
        let digest = XxHash3_128::oneshot(json!(draft).to_string().as_bytes());
        let id = ulid::Ulid::from_parts(at.as_millisecond().unsigned_abs(), digest);
        draft.stamped(&id.to_string(), &time::format(at), ACTOR)
    };
    drafts.iter().zip(1..).map(stamp).collect()
}
