//! Gives new events their ids, times and actor.

use std::sync::{Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use foldhash::HashMap;
use itertools::Itertools;
use jiff::Timestamp;

use super::Write;
use crate::model::event::DELIVERABLE_SHIPPED;
use crate::model::{Event, time};
use crate::validate::status_history::StatusHistory;

const DAY: i64 = 86_400;

/// Gives each event its id, time and actor. A status event always sorts after the earlier ones for
/// the same node and platform, because the last of them is taken for the current status. So
/// does the edit of a shipment, which reads as its last event does.
pub(super) fn stamp<'a>(
    write: &Write,
    drafts: &'a [Event],
    history: &StatusHistory<'a>,
) -> Vec<Event> {
    let mut latest = HashMap::default();
    let now = time::format(write.now);
    let stamped = drafts.iter().map(|draft| {
        let id = next_id(write.now);
        let mut event = draft.stamped(&id, &now, &write.actor);
        let own: Option<&Event> = draft.track().and_then(|track| latest.get(&track));
        let stored = || history.before(draft).or_else(|| last_of_shipment(write, draft));
        if let Some(last) = own.map(|own| [own; 2]).or_else(stored) {
            event = following(event, last, own.is_some());
        }
        latest.extend(draft.track().map(|track| (track, event.clone())));
        event
    });
    stamped.collect()
}

/// The stored event that a shipment's edit must follow, in each of the two orders.
fn last_of_shipment<'a>(write: &'a Write, edit: &Event) -> Option<[&'a Event; 2]> {
    let id = edit.deliverable_id()?;
    let shipped = write.base.journal().of_kind(DELIVERABLE_SHIPPED);
    let earlier: Vec<&Event> = shipped.filter(|it| it.deliverable_id() == Some(id)).collect();
    Some([earlier.last()?, earlier.iter().max_by_key(|it| it.text_order())?])
}

/// Dates an event so that it sorts after the last one that it overrides. We order events by their
/// instant and other Arkaik tools by the text of `ts`, so there can be two last ones. An event that
/// doesn't follow both is moved to a later whole second at which it does.
fn following(event: Event, [by_instant, by_text]: [&Event; 2], in_same_write: bool) -> Event {
    let follows_instant = event.order() > by_instant.order();
    if follows_instant && event.text_order() > by_text.text_order() {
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
    let seconds = anchors.flat_map(|at| steps.map(|step| at.as_second() + step)).sorted();
    let later: Vec<String> = seconds
        .filter_map(|second| Timestamp::from_second(second).ok())
        .filter(|at| Some(*at) > by_instant.instant() && Some(*at) >= event.instant())
        .map(time::format)
        .collect();
    match (later.iter().find(|ts| ts.as_str() > by_text.ts()), later.first()) {
        (Some(ts), _) => Event(event.with("ts", ts.as_str())),
        // A `ts` that is no date may sort after every real one. Then our own order has to do.
        (None, Some(ts)) if !follows_instant => Event(event.with("ts", ts.as_str())),
        _ => event,
    }
}

/// A ULID that is greater than every earlier one of this process.
fn next_id(now: Timestamp) -> String {
    static IDS: Mutex<ulid::Generator> = Mutex::new(ulid::Generator::new());
    let mut ids = IDS.lock().unwrap_or_else(PoisonError::into_inner);
    let id = ids.generate_from_datetime(SystemTime::try_from(now).unwrap_or(UNIX_EPOCH));
    id.unwrap_or_else(|overflow| overflow.commit_overflow_increment()).to_string()
}
