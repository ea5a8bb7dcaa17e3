//! A graph and its history, as they were at one moment.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::event::{BACKLOG_RESOLVED, IDEA_PROPOSED, NODE_DELETED, REQUEST_FILED};
use super::{Event, Graph, Journal, Json, Lineage, Species};

/// A product map as it was when it was loaded: the snapshot and its journal. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct ProductMap {
    pub(crate) graph: Arc<Graph>,
    pub(crate) journal: Arc<Journal>,
}

impl ProductMap {
    /// What stands for the map at a revision that has none.
    pub(crate) fn empty() -> Self {
        Self { graph: Arc::default(), journal: Arc::default() }
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Where in the ordered journal the events about a node and its edges are, under any of its ids.
    /// What happened to an earlier owner of its id, before that one was renamed, is not among them.
    pub(crate) fn timeline(&self, id: &str) -> Vec<usize> {
        let (events, own) = (self.journal.ordered(), self.journal.timeline(id));
        let Some(node) = self.graph.node(id) else { return own.to_vec() };
        let is_reused = own.iter().any(|&at| events[at].kind() == NODE_DELETED);
        if !is_reused && node.previous_ids().next().is_none() {
            return own.to_vec();
        }
        let (lineage, mut positions) = (Lineage::of(self), Vec::new());
        for named in node.previous_ids().chain([id]) {
            let is_ours =
                |at: &&usize| lineage.node(named, &events[**at]).is_some_and(|it| it.id() == id);
            positions.extend(self.journal.timeline(named).iter().filter(is_ours));
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    /// By the id of a backlog entry, the last event that resolved it.
    pub(crate) fn resolutions(&self) -> HashMap<&str, &Event> {
        let events = self.journal.of_kind(BACKLOG_RESOLVED);
        events.filter_map(|event| Some((event.text("entry_id")?, event))).collect()
    }

    /// The ideas and requests that the map hasn't taken up yet, oldest first. One is taken up when
    /// it names a node or a stake that exists, when a stake cites it as evidence, or when it is resolved.
    pub(crate) fn open_backlog(&self) -> Vec<&Event> {
        let stakes = self.graph.nodes().iter().filter(|node| node.is(Species::Stake));
        let evidence =
            stakes.filter_map(|stake| stake.metadata()).flat_map(|it| it.list("evidence"));
        let cited: HashSet<&str> = evidence.filter_map(|item| item.text("event_id")).collect();
        let resolved = self.resolutions();
        let is_open = |event: &&Event| {
            let mut named = event.node_id().into_iter().chain(event.texts("stake_ids"));
            matches!(event.kind(), IDEA_PROPOSED | REQUEST_FILED)
                && !cited.contains(event.id())
                && !resolved.contains_key(event.id())
                && !named.any(|id| self.graph.current(id).is_some())
        };
        self.journal.ordered().iter().filter(is_open).collect()
    }
}
