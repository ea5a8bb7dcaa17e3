//! The tool that draws the map from the code, in one write.

use foldhash::HashMap;
use indexmap::IndexSet;
use serde_json::json;

use super::Changes;
use crate::code::scan::{Scan, scan};
use crate::code::{Workspace, check};
use crate::error::Result;
use crate::model::args::{self, Fix};
use crate::model::results::SyncMap;
use crate::model::{Edge, ids};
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
    let map = draft.base().clone();
    let (graph, Scan { result: found, mut edges }) = (map.graph(), scan(map.graph(), workspace)?);
    let drift = check::check(graph, workspace, None)?;
    let mut fixes = drift.moves();
    let followed = fixes.len();
    // An item that is, or may be, an old node's under a new name gets no node of its own.
    let renamed = drift.unmapped.iter().filter(|it| it.renamed || it.if_renamed.is_some());
    let renamed: HashMap<_, _> = renamed.map(|it| ((it.name, it.path), it.renamed)).collect();
    let mut unmapped = 0;
    for item in found.items.iter() {
        match renamed.get(&(item.name, item.path)) {
            Some(true) => {}
            None if args.create => fixes.push(item.change),
            _ => unmapped += 1,
        }
    }
    let mut new_ids = IndexSet::new();
    for fix in &mut fixes {
        if let Fix::CreateNode(node) = fix {
            node.status = args.status.or(node.status);
            new_ids.extend(node.id.clone());
        }
    }
    // A map that was never drawn gets its first edges only when asked.
    let draws_edges = args.create || graph.edges().iter().any(Edge::is_from_code);
    let has_node = |id: &String| graph.node(id).is_some() || new_ids.contains(id);
    let removed = draft.edges_removed_by_hand();
    edges.added.retain(|(source, target, _)| {
        draws_edges
            && has_node(source)
            && has_node(target)
            && !removed.contains(&ids::edge(source, target))
    });
    let result = SyncMap {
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
    };
    draft.set_dry_run(args.dry_run);

    let mut room = draft.most_changes.unwrap_or(usize::MAX);
    if !found.code_stacks.is_empty() {
        let code_stacks = found.code_stacks.iter().filter_map(|it| json!(it).as_object().cloned());
        update_project(
            draft,
            args::UpdateProject {
                code_stacks: Some(code_stacks.collect()),
                ..args::UpdateProject::new()
            },
        )?;
        if draft.most_changes.is_some() {
            room = 0;
        }
    }
    let (stale, added) = (edges.stale.len(), edges.added.len());
    draft.has_more = fixes.len() + stale + added > room && !args.dry_run;
    for fix in fixes.iter().take(room) {
        let mut change = json!(fix);
        let arguments = change["arguments"].take();
        changes.apply(draft, quality, change["tool"].as_str().unwrap_or_default(), arguments)?;
    }
    let room = room.saturating_sub(fixes.len());
    edges.stale.iter().take(room).for_each(|id| draft.erase_edge(id));
    for (source, target, edge_type) in edges.added.iter().take(room.saturating_sub(stale)) {
        draft.draw_edge(source, target, *edge_type);
    }
    Ok(result)
}
