//! The loaded events, and the lines that could not be loaded.

use std::sync::OnceLock;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::event::{EDGE_ADDED, EDGE_REMOVED};
use super::{Event, Occurrence, occurrences};

#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// As stored: the sidecar's or the embedded events, then the archives'.
    events: Vec<Event>,
    /// How many of them, at the end, come from archives.
    archived: usize,
    pub unreadable: Vec<UnreadableLine>,
    /// Whether this is an embedded journal, with a sidecar beside it that has events too.
    pub shadows_sidecar: bool,
    pub form: SidecarForm,
    ordered: OnceLock<Vec<Event>>,
    timelines: OnceLock<HashMap<CompactString, Vec<usize>>>,
}

/// What a write must know of the sidecar's text in order to append to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SidecarForm {
    /// Whether it is in UTF-16, or has its events in another layout than one on each line.
    pub is_reformatted: bool,
    pub is_crlf: bool,
    pub lacks_last_newline: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct UnreadableLine {
    /// The file as people know it, such as `journal/archive-1.0.jsonl`.
    pub file: String,
    pub is_archive: bool,
    pub line: usize,
    pub fault: LineFault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LineFault {
    NotJson(String),
    NotAnEvent,
    RepeatedKey(String),
    ConflictMarker,
}

impl Journal {
    pub fn new(current: Vec<Event>, archived: Vec<Event>) -> Self {
        let (mut events, count) = (current, archived.len());
        events.extend(archived);
        Self { events, archived: count, ..Self::default() }
    }

    /// The journal as it will load once these events are appended.
    pub fn extended(&self, new: &[Event]) -> Self {
        let (current, archived) = self.events.split_at(self.events.len() - self.archived);
        let plain = SidecarForm { is_crlf: self.form.is_crlf, ..SidecarForm::default() };
        Self {
            form: if new.is_empty() { self.form } else { plain },
            events: [current, new, archived].concat(),
            archived: self.archived,
            unreadable: self.unreadable.clone(),
            shadows_sidecar: self.shadows_sidecar,
            ..Self::default()
        }
    }

    /// The journal as a repair leaves it: each event once, and nothing that is not an event.
    pub fn tidied(&self) -> Self {
        let (repeats, current) = (self.repeats(), self.events.len() - self.archived);
        let kept = |positions: std::ops::Range<usize>| {
            let distinct = positions.filter(|position| repeats.binary_search(position).is_err());
            distinct.map(|at| &self.events[at]).filter(|it| it.has_envelope()).cloned().collect()
        };
        let tidied = Self::new(kept(0..current), kept(current..self.events.len()));
        Self { shadows_sidecar: self.shadows_sidecar, ..tidied }
    }

    pub fn stored(&self) -> &[Event] {
        &self.events
    }

    /// The positions of the events that repeat an earlier one, as git's union merge can leave them.
    pub fn repeats(&self) -> Vec<usize> {
        occurrences(&self.events).positions(|it| it == Occurrence::Copy).collect()
    }

    /// Each distinct event once, oldest first.
    pub fn ordered(&self) -> &[Event] {
        self.ordered.get_or_init(|| {
            let repeats = self.repeats();
            let distinct = self.events.iter().enumerate().filter(|(position, event)| {
                event.has_envelope() && repeats.binary_search(position).is_err()
            });
            let mut keyed: Vec<_> = distinct.map(|(_, event)| (event.order(), event)).collect();
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
            keyed.into_iter().map(|(_, event)| event.clone()).collect()
        })
    }

    pub fn of_kind<'a>(&'a self, kind: &str) -> impl DoubleEndedIterator<Item = &'a Event> {
        self.ordered().iter().filter(move |event| event.kind() == kind)
    }

    /// Where in `ordered` the events about a node and its edges are.
    pub fn timeline(&self, node_id: &str) -> &[usize] {
        self.timelines().get(node_id).map_or(&[], Vec::as_slice)
    }

    /// Does now what the first question about the history would have to.
    pub fn build_indexes(&self) {
        self.timelines();
    }

    fn timelines(&self) -> &HashMap<CompactString, Vec<usize>> {
        self.timelines.get_or_init(|| {
            let added =
                self.of_kind(EDGE_ADDED).filter_map(|event| Some((event.edge_id()?, event)));
            let added: HashMap<&str, &Event> = added.collect();
            let mut timelines = HashMap::<CompactString, Vec<usize>>::new();
            for (position, event) in self.ordered().iter().enumerate() {
                let edge = match event.kind() {
                    EDGE_ADDED => Some(event),
                    EDGE_REMOVED => event.edge_id().and_then(|id| added.get(id).copied()),
                    _ => None,
                };
                for id in event.node_id().into_iter().chain(edge.into_iter().flat_map(Event::ends))
                {
                    let timeline = timelines.entry(id.into()).or_default();
                    if timeline.last() != Some(&position) {
                        timeline.push(position);
                    }
                }
            }
            timelines
        })
    }
}
