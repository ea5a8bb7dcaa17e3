//! Where the journal leaves each node's status. The validator compares that with the snapshot, and
//! a write uses it to keep the two in step.

use foldhash::HashMap;

use crate::model::event::{DECISION_STATUS_CHANGED, NODE_STATUS_CHANGED};
use crate::model::{Event, Node, Status, Word};

/// The last event of each `Event::track`, by our order and by the order of other Arkaik tools.
#[derive(Default)]
pub(crate) struct StatusHistory<'a>(HashMap<(&'a str, &'a str, Option<&'a str>), [&'a Event; 2]>);

/// A node's status or decision status, and the event type that records it.
pub(crate) struct Standing<'a> {
    pub kind: &'static str,
    pub snapshot: &'a str,
    /// Where the journal ends, in each of the two orders.
    pub journal: [&'a str; 2],
}

impl<'a> StatusHistory<'a> {
    pub fn record(&mut self, event: &'a Event) {
        let Some(track) = event.track() else { return };
        let [by_instant, by_text] = self.0.entry(track).or_insert([event; 2]);
        // Two UTC timestamps of one length compare as their texts do, and need no parsing.
        let (ts, last) = (event.ts(), by_instant.ts());
        let alike = ts.len() == last.len() && ts.ends_with('Z') && last.ends_with('Z');
        let is_later = if alike {
            event.text_order() >= by_instant.text_order()
        } else {
            event.order() >= by_instant.order()
        };
        if is_later {
            *by_instant = event;
        }
        if event.text_order() >= by_text.text_order() {
            *by_text = event;
        }
    }

    /// The last events of the track that `event` would extend.
    pub fn before(&self, event: &'a Event) -> Option<[&'a Event; 2]> {
        self.0.get(&event.track()?).copied()
    }

    pub fn standings(&self, node: &'a Node) -> impl Iterator<Item = Standing<'a>> {
        [NODE_STATUS_CHANGED, DECISION_STATUS_CHANGED].into_iter().filter_map(move |kind| {
            let journal = self.0.get(&(kind, node.id(), None))?.map(Event::destination);
            Some(match kind {
                NODE_STATUS_CHANGED => Standing {
                    kind,
                    snapshot: node.status_name(),
                    journal: journal.map(Status::modern_name),
                },
                _ => Standing { kind, snapshot: node.decision_status().as_str(), journal },
            })
        })
    }

    /// The standings that every validator would reject.
    pub fn mismatches(&self, node: &'a Node) -> impl Iterator<Item = Standing<'a>> {
        self.standings(node).filter(move |standing| {
            // An old `backlog` event may mean what is now called `idea`.
            let was_backlog = |event: &&Event| event.destination() == Status::Backlog.as_str();
            let is_old_idea = standing.snapshot == Status::Idea.as_str()
                && self.0[&(standing.kind, node.id(), None)].iter().any(was_backlog);
            !standing.journal.contains(&standing.snapshot) && !is_old_idea
        })
    }
}

impl<'a> FromIterator<&'a Event> for StatusHistory<'a> {
    fn from_iter<I: IntoIterator<Item = &'a Event>>(events: I) -> Self {
        let mut history = Self::default();
        events.into_iter().for_each(|event| history.record(event));
        history
    }
}
