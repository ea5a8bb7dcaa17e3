//! Merges an embedded journal as a set of events, which never conflicts.

use indexmap::IndexMap;

use super::Three;
use crate::model::{Event, canonical};

/// The base's events that neither side took out (to archive them, say), in their stored order,
/// and then the events that either side added, oldest first.
pub(super) fn merge(journals: Three<&[Event]>) -> Vec<Event> {
    let [base, ours, theirs] = journals.map(by_content);
    let kept = base.iter().filter(|(key, _)| ours.contains_key(*key) && theirs.contains_key(*key));
    let theirs_alone = theirs.iter().filter(|(key, _)| !ours.contains_key(*key));
    let mut added: Vec<_> =
        ours.iter().chain(theirs_alone).filter(|(key, _)| !base.contains_key(*key)).collect();
    added.sort_by_cached_key(|&(key, event)| (event.order(), key));
    kept.chain(added).map(|(_, &event)| event.clone()).collect()
}

/// Not by id: two different events that share one must both survive.
fn by_content(events: &[Event]) -> IndexMap<Vec<u8>, &Event> {
    events.iter().map(|event| (canonical::fingerprint(&event.to_value()), event)).collect()
}
