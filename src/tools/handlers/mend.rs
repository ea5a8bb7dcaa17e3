//! The changes that need no judgement, as `check --fix` and sync_map make them.

use serde_json::json;

use super::Changes;
use crate::code::wiring::{self, EdgeChanges};
use crate::code::{Workspace, check};
use crate::error::Result;
use crate::model::args::{self, Fix};
use crate::model::results::MendMap;
use crate::mutation::Draft;
use crate::quality::Quality;

pub(crate) fn mend_map(
    draft: &mut Draft,
    quality: &mut Quality,
    workspace: &dyn Workspace,
    changes: &dyn Changes,
    args: args::MendMap,
) -> Result<MendMap> {
    let base = args.base.as_deref();
    let fixes = check::mends(&draft.whole_graph(), workspace, base)?;
    make_fixes(draft, quality, changes, &fixes)?;
    let edges = wiring::redraw(&draft.whole_graph(), draft.base().journal(), workspace, base)?;
    make_edges(draft, &edges);
    let (edges_added, edges_removed) = (edges.added.len(), edges.stale.len());
    Ok(MendMap { followed: fixes.len(), edges_added, edges_removed, note: None })
}

/// As many as the store takes.
pub(super) fn make_fixes(
    draft: &mut Draft,
    quality: &mut Quality,
    changes: &dyn Changes,
    fixes: &[Fix],
) -> Result<()> {
    for fix in fixes {
        if draft.takes_more() {
            let mut change = json!(fix);
            let arguments = change["arguments"].take();
            changes.apply(
                draft,
                quality,
                change["tool"].as_str().unwrap_or_default(),
                arguments,
            )?;
        }
    }
    Ok(())
}

/// As many as the store takes.
pub(super) fn make_edges(draft: &mut Draft, edges: &EdgeChanges) {
    for id in &edges.stale {
        if draft.takes_more() {
            draft.erase_edge(id);
        }
    }
    for (source, target, edge_type) in &edges.added {
        if draft.takes_more() {
            draft.draw_edge(source, target, *edge_type);
        }
    }
}
