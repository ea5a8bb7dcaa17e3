//! A map being edited. Edits lie over the loaded map, which is shared and never copied for one.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use super::edge_edits::EdgeEdits;
use super::{Op, Plan};
use crate::error::{Error, Result, refuse};
use crate::model::json::{self, MAX_DEPTH};
use crate::model::{Bundle, Edge, Event, Node, Object, ProductMap, Project};

#[derive(Clone)]
pub(crate) struct Draft {
    plan: Plan,
    /// By id, what replaces or joins the loaded nodes; `None` removes one.
    nodes: IndexMap<String, Option<Node>>,
    edges: EdgeEdits,
    project: Option<Project>,
    /// In a batch, the current change's index and what it has touched so far.
    change: Option<(usize, Touched)>,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Touched {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    node_ids: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edge_ids: Vec<String>,
}

impl Draft {
    pub fn new(base: ProductMap, actor: &str, now: Timestamp) -> Self {
        let plan = Plan {
            base,
            next: None,
            ops: Vec::new(),
            project_patch: None,
            events: Vec::new(),
            touched: HashMap::default(),
            dry_run: false,
            actor: actor.to_owned(),
            now,
        };
        let (nodes, edges) = Default::default();
        Self { plan, nodes, edges, project: None, change: None }
    }

    /// The map as it was loaded.
    pub fn base(&self) -> &ProductMap {
        &self.plan.base
    }

    pub fn now(&self) -> Timestamp {
        self.plan.now
    }

    /// Adds an event, made with `Event::draft`.
    pub fn record(&mut self, event: Event) {
        self.plan.events.push(event);
    }

    /// What follows is this change of a batch, which a refusal will point to.
    pub fn begin_change(&mut self, index: usize) {
        self.change = Some((index, Touched::default()));
    }

    pub fn end_change(&mut self) -> Touched {
        self.change.take().unwrap_or_default().1
    }

    pub fn make_dry_run(&mut self) {
        self.plan.dry_run = true;
    }

    pub fn finish(self) -> Plan {
        let mut plan = self.plan;
        if !self.nodes.is_empty() || !self.edges.is_empty() || self.project.is_some() {
            let loaded = plan.base.graph().bundle();
            plan.next = Some(Bundle {
                project: self.project.unwrap_or_else(|| loaded.project.clone()),
                nodes: overlaid(&loaded.nodes, &self.nodes),
                edges: self.edges.all(plan.base.graph()).cloned().collect(),
                journal: loaded.journal.clone(),
                rest: loaded.rest.clone(),
                misshapen: loaded.misshapen.clone(),
            });
        }
        plan
    }

    pub(super) fn project(&self) -> &Project {
        self.project.as_ref().unwrap_or(self.base().graph().project())
    }

    pub fn node(&self, id: &str) -> Option<&Node> {
        self.nodes.get(id).map_or_else(|| self.base().graph().node(id), Option::as_ref)
    }

    /// A node that a caller named.
    pub fn find_node(&self, id: &str) -> Result<Node> {
        let loaded = self.base().graph().nodes().iter().map(Node::id);
        let known = loaded
            .chain(self.nodes.keys().map(String::as_str))
            .filter(|id| self.node(id).is_some());
        self.node(id).cloned().ok_or_else(|| Error::unknown("node", id, known))
    }

    pub(super) fn edge(&self, id: &str) -> Option<&Edge> {
        self.edges.get(self.base().graph(), id)
    }

    pub(super) fn find_edge(&self, id: &str) -> Result<Edge> {
        let known = self.edges.all(self.base().graph()).map(Edge::id);
        self.edge(id).cloned().ok_or_else(|| Error::unknown("edge", id, known))
    }

    pub(super) fn edges_at<'a>(&'a self, node_id: &'a str) -> impl Iterator<Item = &'a Edge> {
        self.edges.at(self.base().graph(), node_id)
    }

    /// The flows whose playlists name a node.
    pub(super) fn flows_naming(&self, id: &str) -> Vec<Node> {
        let graph = self.base().graph();
        let loaded = graph.playlists_naming(id).iter().map(|&flow| graph.nodes()[flow].id());
        let candidates: IndexSet<&str> =
            loaded.chain(self.nodes.keys().map(String::as_str)).collect();
        let names_it = |flow: &&Node| flow.playlist_references().iter().any(|named| named.id == id);
        candidates
            .into_iter()
            .filter_map(|flow| self.node(flow))
            .filter(names_it)
            .cloned()
            .collect()
    }

    pub(super) fn set_node(&mut self, id: &str, node: Option<Node>) {
        self.touch(id);
        self.change.iter_mut().for_each(|(_, touched)| touched.node_ids.push(id.to_owned()));
        self.nodes.insert(id.to_owned(), node);
    }

    pub(super) fn put_edge(&mut self, edge: &Edge) {
        self.touch_edge(edge);
        self.edges.add(edge);
    }

    pub(super) fn drop_edge(&mut self, edge: &Edge) {
        self.touch_edge(edge);
        self.edges.remove(self.plan.base.graph(), edge);
    }

    /// Removes a node's edges, and gives them.
    pub(super) fn drop_edges_at(&mut self, node_id: &str) -> Vec<Edge> {
        let edges: Vec<Edge> = self.edges_at(node_id).cloned().collect();
        edges.iter().for_each(|edge| self.touch_edge(edge));
        self.edges.remove_at(self.plan.base.graph(), node_id);
        edges
    }

    fn touch_edge(&mut self, edge: &Edge) {
        self.touch(edge.id());
        self.change.iter_mut().for_each(|(_, touched)| touched.edge_ids.push(edge.id().to_owned()));
    }

    pub(super) fn set_project(&mut self, project: Project, patch: Object) {
        self.project = Some(project);
        self.plan.project_patch.get_or_insert_default().extend(patch);
    }

    pub(super) fn send(&mut self, op: Op) {
        self.plan.ops.push(op);
    }

    pub(super) fn touch(&mut self, id: &str) {
        self.plan.touched.insert(id.to_owned(), self.change.as_ref().map(|(index, _)| *index));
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

/// Refuses free-form JSON that could not be loaded again from `levels` down in a bundle.
pub(super) fn require_loadable(value: &Value, levels: usize) -> Result<()> {
    if levels + json::depth(value) > MAX_DEPTH {
        refuse!(
            "The bundle would nest deeper than the limit of {MAX_DEPTH} levels. Flatten the metadata."
        );
    }
    if json::has_reserved_key(value) {
        refuse!("A key that starts with `$serde_json::` can't be stored. Rename it.");
    }
    Ok(())
}
