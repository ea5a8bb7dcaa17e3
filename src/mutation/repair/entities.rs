//! Makes each node, edge and event one object with an id of its own, so that a change can name it.

use std::sync::Arc;

use foldhash::HashSet;
use serde_json::Value;

use crate::error::{Result, quoted};
use crate::model::json::shown;
use crate::model::{Bundle, Edge, Node, Occurrence, Species, ids, occurrences};
use crate::mutation::nodes::created;
use crate::mutation::{Draft, edges};

impl Draft {
    pub(super) fn set_misshapen_aside(&mut self, bundle: &mut Bundle) {
        let mut misshapen: Vec<(&str, Value)> = Vec::new();
        let nodes = bundle.nodes.extract_if(.., |node| !node.is_object());
        misshapen.extend(nodes.map(|node| ("nodes", node.to_value())));
        let edges = bundle.edges.extract_if(.., |edge| !edge.is_object());
        misshapen.extend(edges.map(|edge| ("edges", edge.to_value())));
        if let Some(journal) = &mut bundle.journal {
            let events = journal.extract_if(.., |event| !event.has_envelope());
            misshapen.extend(events.map(|event| ("journal", event.to_value())));
        }
        if bundle.has_misshapen_journal() {
            let journal = Arc::make_mut(&mut bundle.rest).shift_remove("journal");
            misshapen.extend(journal.map(|journal| ("journal", journal)));
        }
        for (key, value) in misshapen {
            self.tell(format!("Set {} aside, which has no place in `{key}`.", shown(Some(&value))));
            self.repair_log().set_aside.push(value.to_string());
        }
    }

    /// The edges stay with the first of the nodes that share an id. A node without an id gets one.
    pub(super) fn separate_nodes(&mut self, bundle: &mut Bundle) {
        let stored = std::mem::take(&mut bundle.nodes);
        let mut taken = stored.iter().map(|node| node.id().to_owned()).collect();
        for (node, occurrence) in stored.iter().cloned().zip(occurrences(&stored)) {
            let (title, old) = (quoted(node.title()), quoted(node.id()));
            let id = match (occurrence, node.id(), node.species()) {
                (Occurrence::Copy, id, _) => {
                    self.touch(id);
                    self.tell(format!("Removed a second copy of the node {old}."));
                    continue;
                }
                (_, "", Some(species)) => {
                    take_free(&mut taken, &ids::node(species, node.title(), |_| false))
                }
                (Occurrence::SameId, id, _) if !id.is_empty() => take_free(&mut taken, id),
                _ => {
                    bundle.nodes.push(node);
                    continue;
                }
            };
            let new = quoted(&id);
            self.tell(match node.id() {
                "" => format!("Gave the node titled {title}, which had no id, the id {new}."),
                _ => format!("Gave the second node {old}, titled {title}, the id {new}. The edges stay with the first."),
            });
            self.touch(node.id());
            self.touch(&id);
            let renamed = Node(node.with("id", id));
            self.record(created(&renamed));
            bundle.nodes.push(renamed);
        }
    }

    pub(super) fn separate_edges(&mut self, bundle: &mut Bundle) {
        let stored = std::mem::take(&mut bundle.edges);
        let mut taken = stored.iter().map(|edge| edge.id().to_owned()).collect();
        for (edge, occurrence) in stored.iter().cloned().zip(occurrences(&stored)) {
            let old = quoted(edge.id());
            match occurrence {
                Occurrence::First => bundle.edges.push(edge),
                Occurrence::Copy => self.tell(format!("Removed a second copy of the edge {old}.")),
                Occurrence::SameId => {
                    let id = take_free(&mut taken, &ids::edge(edge.source(), edge.target()));
                    self.tell(format!("Gave the second edge {old} the id {}.", quoted(&id)));
                    let renamed = Edge(edge.with("id", id));
                    self.record(edges::added(&renamed));
                    bundle.edges.push(renamed);
                }
            }
        }
    }

    /// An id with another species' prefix is left alone, since either of the two may be wrong.
    pub(super) fn add_prefixes(&mut self) -> Result<()> {
        for node in self.whole_graph().nodes() {
            let (Some(species), None) = (node.species(), Species::of_id(node.id())) else {
                continue;
            };
            let prefix = species.prefix();
            let rest = match node.id().split_at_checked(prefix.len()) {
                Some((start, rest)) if start.eq_ignore_ascii_case(prefix) => rest,
                _ => node.id(),
            };
            let id = ids::free(&format!("{prefix}{rest}"), |id| self.node(id).is_some());
            // The old id was a mistake, so it doesn't go into `previous_ids`.
            let moved = Node(self.find_node(node.id())?.with("id", id.as_str()));
            self.move_node(node.id(), moved);
            self.tell(format!("Renamed the {species} {} to {}.", quoted(node.id()), quoted(&id)));
        }
        Ok(())
    }
}

/// An id that is not `taken`, and is from now on.
pub(super) fn take_free(taken: &mut HashSet<String>, wanted: &str) -> String {
    let id = ids::free(wanted, |id| taken.contains(id));
    taken.insert(id.clone());
    id
}
