//! A map being edited. The edits are kept apart from the loaded map, so that making one never
//! copies the map.

use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::json;

use super::edge_edits::EdgeEdits;
use super::playlist_edits::PlaylistEdits;
use super::repair::Repair;
use crate::error::Result;
use crate::model::event::PROJECT_UPDATED;
use crate::model::results::Change;
use crate::model::words::BatchTool;
use crate::model::{Bundle, Edge, Event, Graph, Node, ProductMap, Project, ids, unknown_node};

/// A finished draft: what a write intends, before any store has agreed.
#[derive(Clone)]
pub(crate) struct Write {
    pub base: ProductMap,
    /// The next snapshot, with new entities last; `None` if it doesn't change.
    pub next: Option<Bundle>,
    /// The edits of nodes and edges, in the order in which they were made.
    pub steps: Vec<Step>,
    /// Not yet stamped with an id, a time and an actor.
    pub events: Vec<Event>,
    /// The ids of the touched nodes and edges, each with its last change's index in a batch.
    pub touched: IndexMap<String, Option<usize>>,
    /// Present if the write is also a repair, which tidies the files too.
    pub repair: Option<Repair>,
    /// The quality files that change, by their paths below `docs/quality`.
    pub quality_files: Vec<(String, Vec<u8>)>,
    pub dry_run: bool,
    pub actor: String,
    pub now: Timestamp,
}

#[derive(Clone)]
pub(crate) enum Step {
    /// The node that now has this id. `None` removes it, together with its edges.
    SetNode(String, Option<Node>),
    AddEdge(Edge),
    RemoveEdge(Edge),
}

impl Write {
    /// Whether it leaves the bundle and the journal alone. It may still change quality files.
    pub fn is_empty(&self) -> bool {
        self.next.is_none() && self.events.is_empty() && self.repair.is_none()
    }
}

#[derive(Clone)]
pub(crate) struct Draft {
    pub(super) write: Write,
    /// What the edits lie over: the loaded graph, or what a repair has made of it.
    pub(super) graph: Arc<Graph>,
    /// By id, what replaces or joins the loaded nodes; `None` removes one.
    pub(super) nodes: IndexMap<String, Option<Node>>,
    pub(super) edges: EdgeEdits,
    pub(super) playlists: PlaylistEdits,
    project: Option<Project>,
    /// In a batch, the current change's index and what it has touched so far.
    pub(super) change: Option<(usize, Change)>,
    /// The most changes to the graph that the store takes in one write, if it has a limit. Such a
    /// store takes a change to the project only by itself.
    pub most_changes: Option<usize>,
    /// A handler did only as much as the store takes, and is to be run again.
    pub has_more: bool,
}

impl Draft {
    pub fn new(base: ProductMap, actor: &str, now: Timestamp) -> Self {
        let graph = base.graph.clone();
        let write = Write {
            base,
            next: None,
            steps: Vec::new(),
            events: Vec::new(),
            touched: IndexMap::new(),
            repair: None,
            quality_files: Vec::new(),
            dry_run: false,
            actor: actor.to_owned(),
            now,
        };
        let (nodes, edges, playlists) = Default::default();
        Self {
            write,
            graph,
            nodes,
            edges,
            playlists,
            project: None,
            change: None,
            most_changes: None,
            has_more: false,
        }
    }

    /// The map as it was loaded.
    pub fn base(&self) -> &ProductMap {
        &self.write.base
    }

    pub fn now(&self) -> Timestamp {
        self.write.now
    }

    /// Sets the draft's time, so that the changes of a library `Plan` give the same results when
    /// they are made again at saving.
    pub fn backdate(&mut self, now: Timestamp) {
        self.write.now = now;
    }

    /// How many edits of nodes and edges it has. A change may take several.
    pub fn step_count(&self) -> usize {
        self.write.steps.len()
    }

    /// Adds an event, made with `Event::draft`.
    pub fn record(&mut self, event: Event) {
        self.write.events.push(event);
    }

    /// What follows is this change of a batch, which a refusal will point to.
    pub fn begin_change(&mut self, index: usize, tool: BatchTool) {
        self.change = Some((index, Change { tool, node_ids: None, edge_ids: None, note: None }));
    }

    pub fn end_change(&mut self) -> Option<Change> {
        self.change.take().map(|(_, change)| change)
    }

    pub fn set_dry_run(&mut self, dry_run: bool) {
        self.write.dry_run = dry_run;
    }

    pub fn is_dry_run(&self) -> bool {
        self.write.dry_run
    }

    pub fn finish(mut self) -> Write {
        self.settle_playlists();
        if self.has_edits() || !Arc::ptr_eq(&self.graph, &self.write.base.graph) {
            self.write.next = Some(self.bundle());
        }
        self.write
    }

    fn has_edits(&self) -> bool {
        !self.nodes.is_empty() || !self.edges.is_empty() || self.project.is_some()
    }

    fn bundle(&self) -> Bundle {
        let below = self.graph.bundle();
        Bundle {
            project: self.project().clone(),
            nodes: overlaid(&below.nodes, &self.nodes),
            edges: self.all_edges().cloned().collect(),
            journal: below.journal.clone(),
            rest: below.rest.clone(),
            misshapen: below.misshapen.clone(),
        }
    }

    /// The graph with every edit so far. It is built anew if there are any, so this is for changes
    /// that have to look at the whole map anyway.
    pub fn whole_graph(&mut self) -> Arc<Graph> {
        self.settle_playlists();
        if self.has_edits() {
            self.start_over_from(self.bundle());
        }
        self.graph.clone()
    }

    /// Puts a bundle in the place of the graph and of all the edits so far.
    pub(super) fn start_over_from(&mut self, bundle: Bundle) {
        self.graph = Arc::new(Graph::new(bundle));
        (self.nodes, self.edges, self.playlists, self.project) = Default::default();
    }

    pub(super) fn project(&self) -> &Project {
        self.project.as_ref().unwrap_or(self.graph.project())
    }

    pub fn node(&self, id: &str) -> Option<&Node> {
        self.nodes.get(id).map_or_else(|| self.graph.node(id), Option::as_ref)
    }

    /// A node that a caller named.
    pub fn find_node(&mut self, id: &str) -> Result<Node> {
        self.settle_playlist(id);
        self.node(id).cloned().ok_or_else(|| unknown_node(id, self.all_nodes()))
    }

    /// The stored form of an id that was sent in another letter case, or with spaces around it.
    pub fn meant_id(&self, id: &str) -> Option<String> {
        if self.node(id).is_some() {
            return None;
        }
        ids::meant(id, self.all_nodes().map(Node::id)).map(str::to_owned)
    }

    pub(super) fn all_nodes(&self) -> impl Iterator<Item = &Node> + Clone {
        let loaded = self.graph.nodes().iter().filter(|node| !self.nodes.contains_key(node.id()));
        loaded.chain(self.nodes.values().flatten())
    }

    /// The events of a kind, in the journal and then in this write.
    pub(super) fn events<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Event> {
        let own = self.write.events.iter().filter(move |event| event.kind() == kind);
        self.base().journal().of_kind(kind).chain(own)
    }

    pub(super) fn set_node(&mut self, id: &str, node: Option<Node>) {
        self.touch_node(id);
        self.write.steps.push(Step::SetNode(id.to_owned(), node.clone()));
        self.put_node(id, node);
    }

    /// As `set_node`, for an edit that an earlier change has reported already.
    pub(super) fn put_node(&mut self, id: &str, node: Option<Node>) {
        self.playlists.index(id, node.as_ref());
        self.nodes.insert(id.to_owned(), node);
    }

    pub(super) fn touch_node(&mut self, id: &str) {
        self.touch(id);
        if let Some((_, touched)) = &mut self.change {
            touched.node_ids.get_or_insert_default().push(id.to_owned());
        }
    }

    /// `fields` names what differs, for the journal.
    pub(super) fn set_project(&mut self, project: Project, fields: &[String]) {
        self.project = Some(project);
        self.record(Event::draft(PROJECT_UPDATED, json!({"fields": fields})));
    }

    pub(super) fn touch(&mut self, id: &str) {
        self.write.touched.insert(id.to_owned(), self.change.as_ref().map(|(index, _)| *index));
    }
}

/// An edit takes only the first node with its id, so that a duplicate is never dropped unseen.
fn overlaid(loaded: &[Node], edits: &IndexMap<String, Option<Node>>) -> Vec<Node> {
    if edits.is_empty() {
        return loaded.to_vec();
    }
    let mut placed = HashSet::default();
    let mut next = Vec::with_capacity(loaded.len() + edits.len());
    for node in loaded {
        match edits.get_key_value(node.id()) {
            Some((id, edited)) if placed.insert(id) => next.extend(edited.clone()),
            _ => next.push(node.clone()),
        }
    }
    let new = edits.iter().filter(|(id, _)| !placed.contains(id));
    next.extend(new.filter_map(|(_, node)| node.clone()));
    next
}
