//! Which of today's nodes an event is about. A rename leaves its old id free, so one id can stand
//! for several nodes in the course of a journal.

use foldhash::{HashMap, HashSet};

use super::event::{NODE_CREATED, NODE_DELETED, NODE_UPDATED};
use super::{Event, Graph, Node, ProductMap};

pub(crate) struct Lineage<'a> {
    graph: &'a Graph,
    /// By an old id, the nodes that list it in `previous_ids`.
    successors: HashMap<&'a str, Vec<&'a Node>>,
    /// By an old id, each deletion that was part of a rename, with the node that lives on.
    renames: HashMap<&'a str, Vec<(&'a Event, &'a Node)>>,
    /// The ids of the events that are the other part of those renames.
    arrivals: HashSet<&'a str>,
}

impl<'a> Lineage<'a> {
    pub fn of(map: &'a ProductMap) -> Self {
        let (successors, renames, arrivals) = Default::default();
        let mut lineage = Self { graph: map.graph(), successors, renames, arrivals };
        for node in map.graph().nodes() {
            for id in node.previous_ids() {
                lineage.successors.entry(id).or_default().push(node);
            }
        }
        let events = map.journal().ordered();
        for (position, event) in events.iter().enumerate() {
            if !lineage.successors.is_empty() && event.kind() == NODE_DELETED {
                lineage.note_rename(event, &events[..position]);
            }
        }
        lineage
    }

    /// A deletion is part of a rename if the same write created or changed a successor of its id.
    fn note_rename(&mut self, deletion: &'a Event, earlier: &'a [Event]) {
        let old = deletion.node_id().unwrap_or_default();
        let Some(successors) = self.successors.get(old) else { return };
        for event in earlier.iter().rev().take_while(|event| event.ts() == deletion.ts()) {
            let id = event.node_id().unwrap_or(old);
            if id == old || !matches!(event.kind(), NODE_CREATED | NODE_UPDATED) {
                continue;
            }
            let had_id = |node: &&&Node| node.id() == id || node.previous_ids().any(|it| it == id);
            if let Some(node) = successors.iter().find(had_id) {
                self.renames.entry(old).or_default().push((deletion, node));
                self.arrivals.insert(event.id());
                return;
            }
        }
    }

    /// The node that `id` stood for in this event, unless it has been deleted.
    pub fn node(&self, id: &str, event: &Event) -> Option<&'a Node> {
        let mut renames = self.renames.get(id).into_iter().flatten();
        match renames.find(|(deletion, _)| event.order() <= deletion.order()) {
            Some((_, node)) => Some(node),
            None => self.graph.node(id).or_else(|| self.successors.get(id)?.last().copied()),
        }
    }

    /// Whether the event made a new node, and not only a new id for an old one.
    pub fn is_creation(&self, event: &Event) -> bool {
        event.kind() == NODE_CREATED && !self.arrivals.contains(event.id())
    }
}
