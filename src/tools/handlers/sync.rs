//! The tool that draws the map from the code, in one write.

use foldhash::HashSet;
use indexmap::IndexSet;
use serde_json::json;

use super::Changes;
use super::mend::{make_edges, make_fixes};
use crate::code::scan::scan;
use crate::code::{Workspace, check, wiring};
use crate::error::Result;
use crate::model::ProductMap;
use crate::model::args::{self, Fix};
use crate::model::results::SyncMap;
use crate::mutation::{Draft, update_project};
use crate::quality::Quality;

const SAMPLE: usize = 10;

pub(crate) fn sync_map(
    draft: &mut Draft,
    quality: &mut Quality,
    workspace: &dyn Workspace,
    changes: &dyn Changes,
    args: args::SyncMap,
) -> Result<SyncMap> {
    let found = scan(draft.base().graph(), workspace)?;
    draft.set_dry_run(args.dry_run);
    if !found.code_stacks.is_empty() {
        let code_stacks = found.code_stacks.iter().filter_map(|it| json!(it).as_object().cloned());
        let code_stacks = Some(code_stacks.collect());
        update_project(draft, args::UpdateProject { code_stacks, ..args::UpdateProject::new() })?;
    }
    // The whole work is done on a copy, since the store may take only a part of it.
    let mut whole = draft.clone();
    whole.most_changes = None;
    let mut fixes = check::mends(&whole.whole_graph(), workspace, None)?;
    let followed = fixes.len();
    make_fixes(&mut whole, quality, changes, &fixes)?;

    // An item that may be an old node's under a new name gets no node of its own.
    let mut map = ProductMap::clone(draft.base());
    map.graph = whole.whole_graph();
    let drift = check::check(&map, workspace, &args::CheckMap::new())?;
    let renamed = drift.unmapped.iter().filter(|it| it.if_renamed.is_some());
    let renamed: HashSet<_> = renamed.map(|it| (it.name, it.path)).collect();
    let (mut unmapped, mut new_ids) = (0, IndexSet::new());
    for item in scan(map.graph(), workspace)?.items.iter() {
        if !args.create || renamed.contains(&(item.name, item.path)) {
            unmapped += 1;
            continue;
        }
        let mut fix = item.change;
        if let Fix::CreateNode(node) = &mut fix {
            node.status = args.status.or(node.status);
            new_ids.extend(node.id.clone());
        }
        fixes.push(fix);
    }
    make_fixes(&mut whole, quality, changes, &fixes[followed..])?;
    let edges = wiring::redraw(&whole.whole_graph(), map.journal(), workspace, None)?;

    // A store with a limit takes a change to the project only by itself.
    let has_work = !fixes.is_empty() || !edges.added.is_empty() || !edges.stale.is_empty();
    draft.has_more = has_work && draft.most_changes.is_some() && !found.code_stacks.is_empty();
    make_fixes(draft, quality, changes, &fixes)?;
    make_edges(draft, &edges);
    draft.has_more &= !args.dry_run;
    Ok(SyncMap {
        found: found.found,
        stored_stacks: found.new_rules,
        created: new_ids.len(),
        linked: fixes.len() - followed - new_ids.len(),
        followed,
        edges_added: edges.added.len(),
        edges_removed: edges.stale.len(),
        unmapped,
        sample: new_ids.iter().step_by(new_ids.len().div_ceil(SAMPLE).max(1)).cloned().collect(),
        blind_spots: found.blind_spots,
        dry_run: args.dry_run,
        note: found.warning,
    })
}
