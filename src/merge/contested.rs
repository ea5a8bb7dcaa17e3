//! Nodes whose very existence is in conflict: one side deleted them while the other changed them or
//! linked to them, or a rename can't be followed. They come whole from the favoured side.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::Value;

use super::values::{child, contrasted};
use super::{Side, Three};
use crate::error::quoted;
use crate::model::canonical::{fingerprint, same};
use crate::model::metadata::PLAYLIST;
use crate::model::project::{MAPS, PRODUCTS};
use crate::model::{Bundle, Edge, Graph, Json, Node, Project, Record, playlist};

const ROOT: &str = "root_node_id";

#[derive(Default)]
pub(super) struct Contested {
    pub ids: HashSet<String>,
    /// A sentence for each of the base's nodes that is the cause of a conflict.
    pub conflicts: BTreeMap<String, String>,
}

impl Contested {
    pub fn add(&mut self, id: &str, conflict: String) {
        self.ids.insert(id.to_owned());
        self.conflicts.entry(id.to_owned()).or_insert(format!("Node {}: {conflict}.", quoted(id)));
    }

    pub fn add_deletions(&mut self, graphs: Three<&Graph>) {
        for keeper in [Side::Ours, Side::Theirs] {
            let deleter = keeper.other();
            for (id, changes) in claims(graphs[0], keeper.of(graphs), deleter.of(graphs)) {
                let changes = changes.iter().join("; ");
                self.add(id, format!("{deleter} deleted it, but {keeper} {changes}"));
            }
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    pub fn touches(&self, edge: &Record) -> bool {
        ["source_id", "target_id"].iter().filter_map(|end| edge.text(end)).any(|id| self.has(id))
    }

    /// Makes the playlists and the root name the contested nodes as the `favoured` side does, and
    /// leaves no link to one that is gone.
    pub fn relink(&self, merged: &mut Bundle, favoured: &Graph) {
        if self.ids.is_empty() {
            return;
        }
        let present: HashSet<String> = merged.nodes.iter().map(|it| it.id().to_owned()).collect();
        let is_gone =
            |id: &str| !present.contains(id) && (self.has(id) || favoured.node(id).is_some());
        merged.edges.retain(|edge| {
            !self.touches(edge) || !is_gone(edge.source()) && !is_gone(edge.target())
        });
        let played = |flow: &Node| -> HashSet<String> {
            let ids = flow.playlist_references().into_iter().map(|reference| reference.id);
            ids.filter(|id| self.has(id)).map(str::to_owned).collect()
        };
        for flow in &mut merged.nodes {
            let source = match favoured.node(flow.id()) {
                Some(own) if !played(own).is_subset(&played(flow)) => own,
                _ if !played(flow).is_empty() => &*flow,
                _ => continue,
            };
            let mut steps = source.meta(PLAYLIST).cloned().unwrap_or_default();
            playlist::detach(&mut steps, is_gone);
            let mut metadata = flow.metadata().cloned().unwrap_or_default();
            metadata.insert(PLAYLIST.to_owned(), steps);
            *flow = Node(flow.with("metadata", metadata));
        }
        if merged.project.root_node_id().is_some_and(|id| self.has(id) && is_gone(id))
            || favoured.project().root_node_id().is_some_and(|id| self.has(id))
        {
            let mut fields = merged.project.to_object();
            fields.shift_remove(ROOT);
            fields.extend(
                favoured.project().field(ROOT).map(|root| (ROOT.into(), root.into_owned())),
            );
            merged.project = Project(fields.into());
        }
    }
}

/// What `keeper` did to the nodes that `deleter` deleted.
fn claims<'a>(
    base: &Graph,
    keeper: &'a Graph,
    deleter: &Graph,
) -> HashMap<&'a str, IndexSet<String>> {
    let is_deleted = |id: &&str| base.node(id).is_some() && deleter.node(id).is_none();
    let deleted: HashSet<&str> = keeper.nodes().iter().map(Node::id).filter(is_deleted).collect();
    let mut claims = HashMap::<&str, IndexSet<String>>::default();
    if deleted.is_empty() {
        return claims;
    }
    let mut claim = |id: &'a str, change: String| {
        if deleted.contains(id) {
            claims.entry(id).or_default().insert(change);
        }
    };
    // What is new is told by content, since the ids of a damaged map can repeat.
    let content = |record: &Record| fingerprint(&record.to_value());
    let is_lost = |node: &&Node| deleted.contains(node.id());
    let old: HashSet<_> = base.nodes().iter().filter(is_lost).map(|n| content(n)).collect();
    for node in keeper.nodes().iter().filter(is_lost).filter(|n| !old.contains(&content(n))) {
        let (before, now) = (base.node(node.id()).map(|node| node.to_value()), node.to_value());
        changes("", before.as_ref(), Some(&now), &mut |change| claim(node.id(), change));
    }
    let is_loose =
        |edge: &&Edge| deleted.contains(edge.source()) || deleted.contains(edge.target());
    let old: HashSet<_> = base.edges().iter().filter(is_loose).map(|e| content(e)).collect();
    for edge in keeper.edges().iter().filter(is_loose).filter(|e| !old.contains(&content(e))) {
        for end in [edge.source(), edge.target()] {
            claim(end, format!("linked it by the edge {}", quoted(edge.id())));
        }
    }
    let old_roots: HashSet<_> = roots(base.project()).collect();
    for (path, id) in roots(keeper.project()).filter(|root| !old_roots.contains(root)) {
        claim(id, format!("made it the {}", quoted(&path)));
    }

    // A flow that may be kept needs what its playlist names, and so on down its sub-flows.
    let playlist = |node: &Node| Some((node.id().to_owned(), fingerprint(node.meta(PLAYLIST)?)));
    let old: HashSet<_> = base.nodes().iter().map(playlist).collect();
    let may_be_kept =
        |node: &&Node| claims.contains_key(node.id()) || !old.contains(&playlist(node));
    let mut flows: Vec<&Node> = keeper.nodes().iter().filter(may_be_kept).collect();
    while let Some(flow) = flows.pop() {
        for id in flow.playlist_references().into_iter().map(|reference| reference.id) {
            if deleted.contains(id) {
                if !claims.contains_key(id) {
                    flows.extend(keeper.node(id));
                }
                let change = format!("has it in the playlist of {}", quoted(flow.id()));
                claims.entry(id).or_default().insert(change);
            }
        }
    }
    claims
}

/// Describes each field that differs.
fn changes(path: &str, before: Option<&Value>, now: Option<&Value>, say: &mut impl FnMut(String)) {
    if let (Some(Value::Object(before)), Some(Value::Object(now))) = (before, now) {
        for key in before.keys().chain(now.keys().filter(|key| !before.contains_key(*key))) {
            changes(&child(path, key), before.get(key), now.get(key), say);
        }
    } else if !same(before, now) {
        let [before, now] = contrasted(before, now);
        say(format!("changed {} from {before} to {now}", quoted(path)));
    }
}

/// The roots of the project, its maps and its products, each with its path.
fn roots(project: &Project) -> impl Iterator<Item = (String, &str)> {
    let declared = [MAPS, PRODUCTS].into_iter().flat_map(|key| {
        project.stored(key).iter().filter_map(move |one| {
            Some((format!("project.metadata.{key}[{}].{ROOT}", one.text("id")?), one.text(ROOT)?))
        })
    });
    project.root_node_id().map(|id| (format!("project.{ROOT}"), id)).into_iter().chain(declared)
}
