//! The History view, and the parts of the journal that a node's own view shows.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet};
use minijinja::{Value, context};

use super::templates::{Templates, shown};
use crate::error::Result;
use crate::model::{Event, ProductMap};
use crate::projection::changelog::{deliverable, joined, summary};
use crate::projection::releases::{Contents, Releases};
use crate::render::events::sentence;

pub(super) struct Story<'a> {
    map: &'a ProductMap,
    templates: &'a Templates,
    /// An event shows in its release and at each of its nodes, and is rendered once.
    lines: RefCell<HashMap<*const Event, Value>>,
    /// The deliverables that name each node, newest first.
    shipments: HashMap<&'a str, Vec<Value>>,
    releases: Vec<Value>,
    unreleased: Value,
}

impl<'a> Story<'a> {
    pub fn of(templates: &'a Templates, map: &'a ProductMap) -> Result<Self> {
        let mut story = Self {
            map,
            templates,
            lines: RefCell::default(),
            shipments: HashMap::default(),
            releases: Vec::new(),
            unreleased: Value::UNDEFINED,
        };
        let all = Releases::of(map);
        let newest_first = (0..all.tags.len()).rev();
        let releases: Vec<Contents> = newest_first.clone().map(|it| all.contents(it)).collect();
        let next = all.next(None, None);
        let mut seen = HashSet::default();
        let shipments =
            [&next].into_iter().chain(&releases).flat_map(|it| it.shipments.iter().rev());
        for shipment in shipments.filter(|shipment| seen.insert(shipment.id)) {
            let (shown, event) = (shown(&deliverable(shipment)), &shipment.event);
            for node in event.node_ids().filter_map(|id| all.lineage().node(id, event)) {
                story.shipments.entry(node.id()).or_default().push(shown.clone());
            }
        }
        story.unreleased = story.contents(next)?;
        for (index, release) in newest_first.zip(releases) {
            let contents = story.contents(release)?;
            story.releases.push(context! { summary => shown(&summary(&all, index)), ..contents });
        }
        Ok(story)
    }

    fn contents(&self, mut release: Contents) -> Result<Value> {
        let events = self.lines(std::mem::take(&mut release.events))?;
        Ok(context! { events, log => shown(&joined(vec![release])) })
    }

    /// Events that are given oldest first, as list items with the newest first.
    pub fn lines<'e>(&self, events: impl IntoIterator<Item = &'e Event>) -> Result<Vec<Value>> {
        let mut lines: Vec<Value> =
            events.into_iter().map(|it| self.line(it)).collect::<Result<_>>()?;
        lines.reverse();
        Ok(lines)
    }

    fn line(&self, event: &Event) -> Result<Value> {
        if let Some(line) = self.lines.borrow().get(&(event as *const Event)) {
            return Ok(line.clone());
        }
        let graph = self.map.graph();
        let about = context! {
            ts => event.ts(),
            actor => event.actor(),
            sentence => sentence(event, graph),
            node_id => event.node_id().into_iter().chain(event.ends()).find(|id| graph.node(id).is_some()),
        };
        let line = self.templates.piece("event", about)?;
        self.lines.borrow_mut().insert(event, line.clone());
        Ok(line)
    }

    pub fn shipments(&self, node_id: &str) -> Vec<Value> {
        self.shipments.get(node_id).cloned().unwrap_or_default()
    }

    pub fn view(&self, templates: &Templates) -> Result<Vec<Value>> {
        let about = context! {
            has_journal => !self.map.journal().ordered().is_empty(),
            unreleased => self.unreleased.clone(),
            releases => self.releases.clone(),
            backlog => shown(&self.map.open_backlog()),
        };
        Ok(vec![templates.piece("history", about)?])
    }
}
