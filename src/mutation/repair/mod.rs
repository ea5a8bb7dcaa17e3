//! What can be mended in a map without judgement, because there is one safe reading.
//!
//! `doctor --fix` and `apply_changes` with `repair` both start here. The journal's gaps need no
//! repair, since every write closes them. The repo store tidies the files themselves.

mod entities;
mod project;
mod renames;

use foldhash::HashSet;

use super::Draft;
use crate::error::{Result, quoted};
use crate::model::{Edge, EdgeType, ids};
use crate::validate::advice::{can_drop, can_play};

/// What a repair has done so far.
#[derive(Clone, Default)]
pub(crate) struct Repair {
    /// A sentence for each change.
    pub done: Vec<String>,
    /// JSON that had no place in the bundle. The store keeps it in a file beside the map.
    pub set_aside: Vec<String>,
    /// Whether the write may leave the errors that need judgement, as `doctor --fix` does.
    pub is_partial: bool,
}

impl Draft {
    pub fn repair(&mut self) -> Result<()> {
        let mut bundle = self.whole_graph().bundle().clone();
        let before = self.repair_log().done.len();
        self.set_misshapen_aside(&mut bundle);
        self.mend_project(&mut bundle);
        self.separate_nodes(&mut bundle);
        self.separate_edges(&mut bundle);
        if self.repair_log().done.len() > before {
            self.start_over_from(bundle);
        }
        // Ids are mended before edges, since a dangling edge may name a node's new id.
        self.add_prefixes()?;
        self.follow_renames()?;
        self.remove_dangling_edges()?;
        self.add_composes_edges();
        Ok(())
    }

    /// A repair that goes in even if the map keeps errors that need judgement.
    pub fn repair_in_part(&mut self) -> Result<()> {
        self.repair_log().is_partial = true;
        self.repair()
    }

    fn remove_dangling_edges(&mut self) -> Result<()> {
        let graph = self.whole_graph();
        for edge in graph.dangling_edges().filter(|edge| can_drop(&graph, edge)) {
            self.delete_edge(edge.id())?;
            let has_source = graph.node(edge.source()).is_some();
            let end = quoted(if has_source { edge.target() } else { edge.source() });
            self.tell(format!("Removed the edge {}, since {end} is no node.", quoted(edge.id())));
        }
        Ok(())
    }

    /// Where an edge of another type is in the way, its own finding says how to change that.
    fn add_composes_edges(&mut self) {
        let graph = self.whole_graph();
        let mut linked: HashSet<_> =
            graph.edges().iter().map(|it| (it.source(), it.target())).collect();
        for flow in graph.nodes() {
            for target in flow.playlist_references().iter().map(|reference| reference.id) {
                if can_play(&graph, flow, target) && linked.insert((flow.id(), target)) {
                    let edge =
                        Edge::new(graph.project().id(), flow.id(), target, EdgeType::Composes);
                    let id = ids::free(edge.id(), |id| self.edge(id).is_some());
                    self.insert_edge(&Edge(edge.with("id", id.as_str())));
                    let (id, flow) = (quoted(&id), quoted(flow.id()));
                    self.tell(format!("Added the edge {id}, which the playlist of {flow} needs."));
                }
            }
        }
    }

    fn repair_log(&mut self) -> &mut Repair {
        self.write.repair.get_or_insert_default()
    }

    fn tell(&mut self, sentence: String) {
        self.repair_log().done.push(sentence);
    }
}
