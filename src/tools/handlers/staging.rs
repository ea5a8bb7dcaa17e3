//! Work on a draft that may be more than its store takes in one write.

use std::sync::Arc;

use serde_json::json;

use super::Changes;
use crate::code::{Workspace, wiring};
use crate::error::Result;
use crate::model::args::Fix;
use crate::model::{EdgeType, Graph, ProductMap};
use crate::mutation::Draft;
use crate::quality::Quality;

enum Stage {
    Change(Box<Fix>),
    DrawEdge(String, String, EdgeType),
    EraseEdge(String),
}

/// All the work is done on the draft, so that the result tells of all of it. For a store with a
/// limit, `finish` then keeps only the first part, and the call is run again for the rest.
pub(super) struct Staging<'a> {
    draft: &'a mut Draft,
    quality: &'a mut Quality,
    changes: &'a dyn Changes,
    start: Draft,
    /// Each with the number of steps that the draft had after it.
    made: Vec<(Stage, usize)>,
}

impl<'a> Staging<'a> {
    pub fn new(draft: &'a mut Draft, quality: &'a mut Quality, changes: &'a dyn Changes) -> Self {
        Self { start: draft.clone(), draft, quality, changes, made: Vec::new() }
    }

    /// The map with all the work so far.
    pub fn map(&mut self) -> ProductMap {
        ProductMap { graph: self.graph(), ..self.draft.base().clone() }
    }

    pub fn graph(&mut self) -> Arc<Graph> {
        self.draft.whole_graph()
    }

    pub fn change(&mut self, fix: impl Into<Fix>) -> Result<()> {
        self.make(Stage::Change(Box::new(fix.into())))
    }

    fn make(&mut self, stage: Stage) -> Result<()> {
        match &stage {
            Stage::Change(fix) => {
                let mut change = json!(fix);
                let arguments = change["arguments"].take();
                let tool = change["tool"].as_str().unwrap_or_default();
                self.changes.apply(self.draft, self.quality, tool, arguments)?;
            }
            Stage::DrawEdge(source, target, edge_type) => {
                self.draft.draw_edge(source, target, *edge_type)
            }
            Stage::EraseEdge(id) => self.draft.erase_edge(id),
        }
        self.made.push((stage, self.draft.step_count()));
        Ok(())
    }

    /// Makes the edges those of the code, and says how many were added and how many removed.
    pub fn redraw(
        &mut self,
        workspace: &dyn Workspace,
        base: Option<&str>,
    ) -> Result<(usize, usize)> {
        let map = self.map();
        let edges = wiring::redraw(map.graph(), map.journal(), workspace, base)?;
        let counts = (edges.added.len(), edges.stale.len());
        let erased = edges.stale.into_iter().map(Stage::EraseEdge);
        let drawn =
            edges.added.into_iter().map(|(source, target, it)| Stage::DrawEdge(source, target, it));
        erased.chain(drawn).try_for_each(|stage| self.make(stage))?;
        Ok(counts)
    }

    pub fn finish(mut self) -> Result<()> {
        let Some(most) = self.draft.most_changes else { return Ok(()) };
        let all = std::mem::take(&mut self.made);
        let fits = |(stage, steps): &&(Stage, usize)| {
            let is_project =
                matches!(stage, Stage::Change(it) if matches!(**it, Fix::UpdateProject(_)));
            *steps <= most && !is_project
        };
        let count = all.iter().take_while(fits).count().max(1);
        if count >= all.len() {
            return Ok(());
        }
        *self.draft = self.start.clone();
        self.draft.has_more = !self.draft.is_dry_run();
        all.into_iter().take(count).try_for_each(|(stage, _)| self.make(stage))
    }
}
