//! Fits a write's events to the journal that they join, so that the past never blocks an honest
//! write and other Arkaik validators accept the result.

use std::sync::{Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use jiff::Timestamp;
use serde_json::json;

use super::{Plan, edges};
use crate::model::event::{BASELINE, EDGE_ADDED, EDGE_REMOVED, NODE_CREATED, NODE_DELETED};
use crate::model::{Edge, Event, Graph, Node, time};
use crate::validate::status_history::{Standing, StatusHistory};

const DAY: i64 = 86_400;

/// The plan's events, with what the journal lacks for them to make sense, all stamped.
pub(super) fn complete(plan: &Plan, next: &Graph) -> Vec<Event> {
    let stored = plan.base.journal().stored();
    let (mut events, ghosts) = with_edge_baselines(plan, next);
    if let Some(baseline) = baseline(plan.base.graph(), stored, &ghosts) {
        events.insert(0, baseline);
    }
    let concerned: HashSet<&str> = plan.events.iter().filter_map(Event::node_id).collect();
    let past =
        stored.iter().filter(|event| event.node_id().is_some_and(|id| concerned.contains(id)));
    let past: Vec<&Event> = past.collect();
    let mut events = stamp(plan, &events, past.iter().copied());

    // A node that is created anew under an old id inherits that id's history.
    let history: StatusHistory = past.iter().copied().chain(&events).collect();
    let created = plan.events.iter().filter(|event| event.kind() == NODE_CREATED);
    let created: IndexSet<&str> = created.filter_map(Event::node_id).collect();
    let mut catching_up = Vec::new();
    for node in created.into_iter().filter_map(|id| next.node(id)) {
        let behind = history.standings(node).filter(|s| s.journal != [s.snapshot; 2]);
        catching_up.extend(behind.map(|standing| correction(node, &standing)));
    }
    let catching_up = stamp(plan, &catching_up, past.iter().copied().chain(&events));
    events.extend(catching_up);
    events
}

/// The event that takes a node's history to where the snapshot has it.
pub(super) fn correction(node: &Node, standing: &Standing) -> Event {
    let payload =
        json!({"node_id": node.id(), "from": standing.journal[0], "to": standing.snapshot});
    Event::draft(standing.kind, payload)
}

/// One event for the nodes, and the `ghosts`, whose creation the journal doesn't record.
fn baseline(graph: &Graph, stored: &[Event], ghosts: &[&str]) -> Option<Event> {
    let mut known: HashSet<&str> = stored.iter().flat_map(Event::introduced_nodes).collect();
    let ids = graph.nodes().iter().map(Node::id).chain(ghosts.iter().copied());
    let unrecorded: Vec<&str> = ids.filter(|id| !known.contains(id)).collect();
    let unrecorded: Vec<&str> = unrecorded.into_iter().filter(|id| known.insert(id)).collect();
    (!unrecorded.is_empty()).then(|| Event::draft(BASELINE, json!({"node_ids": unrecorded})))
}

/// Starts with an `edge.added` for each removed edge that has none. Also gives those edges'
/// ends that are no nodes, which the event would otherwise name out of nowhere.
fn with_edge_baselines<'p>(plan: &'p Plan, next: &Graph) -> (Vec<Event>, Vec<&'p str>) {
    fn edge_ids<'a>(events: &'a [Event], kind: &'a str) -> impl Iterator<Item = &'a str> {
        events.iter().filter(move |event| event.kind() == kind).filter_map(Event::edge_id)
    }
    let (graph, stored) = (plan.base.graph(), plan.base.journal().stored());
    let mut removed: HashSet<&str> = edge_ids(&plan.events, EDGE_REMOVED).collect();
    // An edge that git brought back has a removal on record already, and may now go with its node.
    if plan.events.iter().any(|event| event.kind() == NODE_DELETED) {
        let mut earlier: HashSet<&str> = edge_ids(stored, EDGE_REMOVED).collect();
        for edge in next.edges() {
            earlier.remove(edge.id());
        }
        removed.extend(earlier);
    }
    if removed.is_empty() {
        return (plan.events.clone(), Vec::new());
    }
    for id in edge_ids(stored, EDGE_ADDED) {
        removed.remove(id);
    }
    let unrecorded: Vec<&Edge> =
        graph.edges().iter().filter(|edge| removed.remove(edge.id())).collect();
    let additions = unrecorded.iter().map(|edge| Event(edges::added(edge).with("baseline", true)));
    let ends = unrecorded.iter().flat_map(|edge| [edge.source(), edge.target()]);
    let ghosts = ends.filter(|id| graph.node(id).is_none()).collect();
    (additions.chain(plan.events.iter().cloned()).collect(), ghosts)
}

/// Gives each event its id, time and actor. A status event always sorts after those of its track.
pub(super) fn stamp<'a>(
    plan: &Plan,
    drafts: &[Event],
    past: impl Iterator<Item = &'a Event>,
) -> Vec<Event> {
    let past: Vec<&Event> = past.collect();
    let history: StatusHistory = past.iter().copied().collect();
    let mut latest = HashMap::default();
    let now = time::format(plan.now);
    let stamped = drafts.iter().map(|draft| {
        let id = next_id(plan.now);
        let mut event = draft.stamped(&id, &now, &plan.actor);
        let own: Option<&Event> = draft.track().and_then(|track| latest.get(&track));
        if let Some(last) = own.map(|own| [own; 2]).or_else(|| history.before(draft)) {
            event = following(event, last, own.is_some());
        }
        latest.extend(draft.track().map(|track| (track, event.clone())));
        event
    });
    stamped.collect()
}

/// The event as it is if it follows both last ones, or else at the first whole second that does.
fn following(event: Event, [by_instant, by_text]: [&Event; 2], in_same_write: bool) -> Event {
    let by_time = |event: &Event| event.order() > by_instant.order();
    let by_both = |event: &Event| by_time(event) && event.text_order() > by_text.text_order();
    if by_both(&event) {
        return event;
    }
    if in_same_write {
        // The later id settles the order, so a batch doesn't drift into the future.
        return Event(event.with("ts", by_instant.ts()));
    }
    // `…00.000Z` sorts before `…00Z`, and a text with an offset sorts by its local time.
    let local = by_text.ts().get(..19).unwrap_or(by_text.ts());
    let anchors =
        [event.instant(), by_instant.instant(), time::as_utc(local)].into_iter().flatten();
    // A date in a rare spelling, such as `20300101T000000Z`, is passed only by a later day or year.
    let steps = [0, 1, DAY, 366 * DAY];
    let mut seconds: Vec<i64> =
        anchors.flat_map(|at| steps.map(|step| at.as_second() + step)).collect();
    seconds.sort_unstable();
    let candidates: Vec<Event> = (seconds.into_iter())
        .filter_map(|second| Timestamp::from_second(second).ok())
        .filter(|at| Some(*at) > by_instant.instant() && Some(*at) >= event.instant())
        .map(|at| Event(event.with("ts", time::format(at))))
        .collect();
    let strictly = |event: &&Event| event.ts() > by_text.ts();
    // A `ts` that is no date may sort after every real one. Then our own order has to do.
    let fitting = candidates.iter().find(strictly).or(Some(&event).filter(|event| by_time(event)));
    fitting.or(candidates.first()).unwrap_or(&event).clone()
}

/// A ULID that is greater than every earlier one of this process.
fn next_id(now: Timestamp) -> String {
    static IDS: Mutex<ulid::Generator> = Mutex::new(ulid::Generator::new());
    let mut ids = IDS.lock().unwrap_or_else(PoisonError::into_inner);
    let id = ids.generate_from_datetime(SystemTime::try_from(now).unwrap_or(UNIX_EPOCH));
    id.unwrap_or_else(|overflow| overflow.commit_overflow_increment()).to_string()
}
