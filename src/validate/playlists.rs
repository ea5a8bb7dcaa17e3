//! A flow's playlist: its shape, what it names, and its `composes` edges.

use std::fmt;

use foldhash::HashSet;
use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use serde_json::Value;

use super::{Findings, Subject};
use crate::error::quoted;
use crate::model::json::shown;
use crate::model::metadata::PLAYLIST;
use crate::model::playlist::{BRANCHES, Entry};
use crate::model::{EdgeType, Graph, Json, Node, Species, ids};

const PATH: &str = ".metadata.playlist";
pub(super) const MAX_NESTING: usize = 50;

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    let composes = graph.edges().iter().filter(|edge| edge.is(EdgeType::Composes));
    let composes: HashSet<(&str, &str)> =
        composes.map(|edge| (edge.source(), edge.target())).collect();
    let mut sub_flows = DiGraphMap::<usize, ()>::new();

    for (index, flow) in graph.nodes().iter().enumerate().filter(|(_, node)| node.is(Species::Flow))
    {
        let it = Subject::Node(index, flow);
        check_outline(it, flow, found);
        let mut seen = HashSet::default();
        for reference in flow.playlist_references() {
            let (id, position) = (reference.id, graph.position(reference.id));
            if reference.is_flow {
                sub_flows.extend(position.map(|sub_flow| (index, sub_flow)));
            }
            if !seen.insert((id, reference.is_flow)) {
                continue;
            }
            if position.is_none() {
                let message = format!(
                    "its playlist names {}, which is no node. Correct the entry or, to delete a node that playlists use, pass `detach: true`.",
                    quoted(id)
                );
                found.error("playlist-ref-exists", it, PATH, message).also_about(id);
            }
            if reference.is_flow && id == flow.id() {
                found.error("playlist-self-cycle", it, PATH, "its playlist names the flow itself.");
            }
            if !composes.contains(&(flow.id(), id)) {
                let named = quoted(id);
                let message =
                    format!("its playlist names {named}, so it needs a composes edge to it.");
                let finding = found.error("playlist-composes-coherence", it, PATH, message);
                finding.also_about(id);
                finding.also_about(&ids::edge(flow.id(), id));
            }
        }
    }
    // Unlike Tarjan's, this search doesn't recurse, so a chain of any length is safe.
    let mut loops = kosaraju_scc(&sub_flows);
    loops.retain(|flows| flows.len() > 1 || sub_flows.contains_edge(flows[0], flows[0]));
    for index in loops.into_iter().flatten().sorted() {
        let message =
            "its playlist leads back to it through sub-flows. Remove an entry of the loop.";
        found.error("flow-cycle", Subject::Node(index, &graph.nodes()[index]), PATH, message);
    }
}

fn check_outline(it: Subject, flow: &Node, found: &mut Findings) {
    let playlist = flow.meta(PLAYLIST);
    let Some(holder) = playlist.filter(|p| p.field("entries").is_some_and(|e| !e.is_null())) else {
        let message = r#"a flow needs metadata.playlist, such as {"entries":[{"type":"view","view_id":"V-home"}]}."#;
        found.error("flow-playlist-required", it, PATH, message);
        return;
    };
    if holder.field("entries").and_then(Value::as_array).is_some_and(Vec::is_empty) {
        found.warning("flow-playlist-empty", it, PATH, "its playlist has no entries yet.");
    }
    let mut walk = Walk { it, found, deepest: 0 };
    walk.entries(holder, "entries", format_args!("{PATH}"), 0);
    if walk.deepest > MAX_NESTING {
        let message =
            format!("its playlist nests over {MAX_NESTING} deep. Move a branch into a sub-flow.");
        found.error("playlist-depth", it, PATH, message);
    }
}

/// Checks each entry's shape. A path is spelled out only if there is a fault at it.
struct Walk<'a> {
    it: Subject<'a>,
    found: &'a mut Findings,
    deepest: usize,
}

impl Walk<'_> {
    fn entries(&mut self, holder: &Value, key: &str, at: fmt::Arguments, depth: usize) {
        self.deepest = self.deepest.max(depth);
        for (index, entry) in self.array(holder, key, at).iter().enumerate() {
            let at = format_args!("{at}.{key}[{index}]");
            if self.is_object(entry, at) {
                self.entry(entry, at, depth);
            }
        }
    }

    fn entry(&mut self, entry: &Value, at: fmt::Arguments, depth: usize) {
        match Entry::of(entry) {
            Entry::Names(key) => self.string(entry, key, at),
            Entry::Condition => {
                self.string(entry, "label", at);
                BRANCHES.iter().for_each(|key| self.entries(entry, key, at, depth + 1));
            }
            Entry::Junction(_) => {
                self.string(entry, "label", at);
                for (index, case) in self.array(entry, "cases", at).iter().enumerate() {
                    let at = format_args!("{at}.cases[{index}]");
                    if self.is_object(case, at) {
                        self.string(case, "label", at);
                        self.entries(case, "entries", at, depth + 1);
                    }
                }
            }
            Entry::Unknown => self.fault(entry, "type", at, "view, flow, condition or junction"),
        }
    }

    fn is_object(&mut self, value: &Value, at: fmt::Arguments) -> bool {
        if !value.is_object() {
            let message =
                format!("its playlist has {} where an object is due.", shown(Some(value)));
            self.found.error("playlist-entry-shape", self.it, at, message);
        }
        value.is_object()
    }

    fn string(&mut self, holder: &Value, key: &str, at: fmt::Arguments) {
        if holder.text(key).is_none() {
            self.fault(holder, key, at, "a string");
        }
    }

    fn array<'v>(&mut self, holder: &'v Value, key: &str, at: fmt::Arguments) -> &'v [Value] {
        if !holder.field(key).is_some_and(Value::is_array) {
            self.fault(holder, key, at, "an array");
        }
        holder.list(key)
    }

    fn fault(&mut self, holder: &Value, key: &str, at: fmt::Arguments, due: &str) {
        let message =
            format!("in its playlist, `{key}` is {}, and must be {due}.", shown(holder.field(key)));
        self.found.error("playlist-entry-shape", self.it, format_args!("{at}.{key}"), message);
    }
}
