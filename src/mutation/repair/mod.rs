//! What can be mended in a map without judgement, because there is one safe reading.
//!
//! `doctor --fix` and `apply_changes` with `repair` both start here. The journal's gaps need no
//! repair, since every write closes them. The repo store tidies the files themselves.

mod entities;
mod links;
mod project;
mod renames;

use super::Draft;
use crate::error::Result;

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

    fn repair_log(&mut self) -> &mut Repair {
        self.write.repair.get_or_insert_default()
    }

    fn tell(&mut self, sentence: String) {
        self.repair_log().done.push(sentence);
    }
}
