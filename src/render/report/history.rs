//! The History view, and the parts of the journal that the other views show.

use foldhash::HashMap;
use itertools::Itertools;
use minijinja::{Value, context};

use super::templates::{Templates, shown};
use crate::error::Result;
use crate::model::{Event, Graph, ProductMap};
use crate::projection::changelog::{deliverable, joined, summary};
use crate::projection::releases::{ReleaseContents, Releases};
use crate::render::events::sentence;

pub(super) struct History<'a> {
    pub view: Value,
    /// By its position in the ordered journal, each event as a list item. It shows in its release
    /// and at each of its nodes, and is rendered once.
    pub lines: Vec<Value>,
    /// The deliverables that name each node, newest first.
    pub shipments: HashMap<&'a str, Vec<Value>>,
}

impl<'a> History<'a> {
    pub fn of(templates: &Templates, map: &'a ProductMap) -> Result<Self> {
        let (events, all) = (map.journal().ordered(), Releases::of(map));
        let lines = lines(templates, map.graph(), events)?;
        let next = all.next(None, None);
        let releases = Vec::from_iter((0..all.tags.len()).map(|index| all.contents(index)));
        let mut shipments = HashMap::<_, Vec<_>>::default();
        let shipped = releases.iter().chain([&next]).flat_map(|release| &release.shipments);
        for shipment in shipped.rev().unique_by(|shipment| shipment.id) {
            let (shown, event) = (shown(&deliverable(shipment)), &shipment.event);
            for node in event.node_ids().filter_map(|id| all.lineage().node(id, event)) {
                shipments.entry(node.id()).or_default().push(shown.clone());
            }
        }
        let contents = |mut release: ReleaseContents| {
            let positions = release.events.drain(..).filter_map(|it| events.element_offset(it));
            let events: Value = positions.rev().map(|at| lines[at].clone()).collect();
            context! { events, log => shown(&joined(vec![release])) }
        };
        let release = |(at, it)| context! { summary => shown(&summary(&all, at)), ..contents(it) };
        let about = context! {
            has_journal => !events.is_empty(),
            unreleased => contents(next),
            releases => Value::from_iter(releases.into_iter().enumerate().rev().map(release)),
            backlog => shown(&map.open_backlog()),
        };
        Ok(Self { view: templates.piece("history", about)?, lines, shipments })
    }
}

/// Each event as a list item.
pub(super) fn lines(templates: &Templates, graph: &Graph, events: &[Event]) -> Result<Vec<Value>> {
    let line = |event: &Event| {
        let mut named = event.node_id().into_iter().chain(event.ends());
        let about = context! {
            ts => event.ts(),
            actor => event.actor(),
            sentence => sentence(event, graph),
            node_id => named.find(|id| graph.node(id).is_some()),
        };
        templates.piece("event", about)
    };
    events.iter().map(line).collect()
}
