//! Finishes a rename that git merged as text, as it does on a hosting site. The other branch's work
//! then still names the old id, and what it deleted is back under the new one.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use crate::error::{Result, quoted};
use crate::model::event::{BASELINE, EDGE_ADDED, EDGE_REMOVED, NODE_DELETED};
use crate::model::{Event, Graph, Renames};
use crate::mutation::Draft;
use crate::mutation::rename::{PREVIOUS_ID, RENAMED_TO};

impl Draft {
    pub(super) fn follow_renames(&mut self) -> Result<()> {
        let (graph, map) = (self.whole_graph(), self.base().clone());
        let mut renames = Renames::default();
        for node in graph.nodes().iter().rev() {
            let unused = node.previous_ids().filter(|old| graph.node(old).is_none());
            renames.0.extend(unused.map(|old| (old, node.id())));
        }
        if renames.0.is_empty() {
            return Ok(());
        }
        self.remove_carried_edges(&graph, map.journal().ordered())?;
        let ends = graph.dangling_edges().flat_map(|edge| [edge.source(), edge.target()]);
        for old in ends.filter(|end| renames.0.contains_key(end)).collect::<IndexSet<_>>() {
            let new = renames.id(old);
            self.redirect_edges(old, new);
            self.tell(format!("Moved the edges of {} to its new id {}.", quoted(old), quoted(new)));
        }
        for changed in self.redirect_references(&renames) {
            self.tell(format!("Made {} name a renamed node by its new id.", quoted(&changed)));
        }
        self.report_lost_conflicts(&renames, map.journal().ordered());
        Ok(())
    }

    /// An edge that a rename carried over was there at the time. So if the journal has a removal
    /// under its old id, another branch made that.
    fn remove_carried_edges(&mut self, graph: &Graph, events: &[Event]) -> Result<()> {
        let (mut new_ids, mut carried) = (HashMap::default(), HashSet::default());
        let mut removed = HashSet::default();
        for (id, event) in events.iter().filter_map(|event| Some((event.edge_id()?, event))) {
            if event.kind() == EDGE_REMOVED {
                removed.extend(std::iter::successors(Some(id), |id| new_ids.remove(id)));
            } else if event.kind() == EDGE_ADDED {
                new_ids.remove(id);
                removed.remove(id);
                carried.remove(id);
                let Some(old) = event.text(PREVIOUS_ID) else { continue };
                new_ids.insert(old, id);
                carried.insert(id);
                if removed.contains(old) {
                    removed.insert(id);
                }
            }
        }
        for id in graph.edges().iter().map(|edge| edge.id()) {
            if carried.contains(id) && removed.contains(id) {
                self.delete_edge(id)?;
                let id = quoted(id);
                self.tell(format!(
                    "Removed the edge {id}, as another branch did under its old id."
                ));
            }
        }
        Ok(())
    }

    /// Only a person can choose between a rename and a deletion, or between two renames. A baseline
    /// for the old id records that they were told.
    fn report_lost_conflicts(&mut self, renames: &Renames, events: &[Event]) {
        let mut new_ids = IndexMap::<&str, IndexSet<Option<&str>>>::new();
        for event in events {
            event.introduced_nodes().for_each(|id| drop(new_ids.swap_remove(id)));
            if let (NODE_DELETED, Some(id)) = (event.kind(), event.node_id()) {
                new_ids.entry(id).or_default().insert(event.text(RENAMED_TO));
            }
        }
        new_ids.retain(|old, all| all.len() > 1 && renames.0.contains_key(old));
        for (old, all) in new_ids {
            let [one, other] = [all[0], all[1]].map(|new| match new {
                Some(new) => format!("renamed it to {}", quoted(new)),
                None => "deleted it".to_owned(),
            });
            self.record(Event::draft(BASELINE, json!({"node_ids": [old]})));
            self.tell(format!(
                "Recorded a conflict over {}: one branch {one}, and another {other}. Delete or fold what should not be on the map.",
                quoted(old)
            ));
        }
    }
}
