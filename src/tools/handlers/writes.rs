//! The graph tools that write.

use crate::error::Result;
use crate::model::{args, results};
use crate::mutation::{self, Draft};
pub(crate) use crate::mutation::{
    add_edge, create_node, file_request, propose_idea, record_shipment, remove_edge,
    resolve_backlog, update_node, update_project,
};
use crate::projection::releases::Releases;
use crate::quality::{Quality, findings};
use crate::render::release_notes;

pub(crate) fn delete_node(
    draft: &mut Draft,
    quality: &Quality,
    args: args::DeleteNode,
) -> Result<results::DeleteNode> {
    let mut deleted = mutation::delete_node(draft, &args.node_id, args.detach)?;
    deleted.open_findings = findings::open_about(quality, draft.base().graph(), &deleted.removed)
        .filter(|open| !open.is_empty());
    Ok(deleted)
}

pub(crate) fn rename_node(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::RenameNode,
) -> Result<results::RenameNode> {
    let node = mutation::rename_node(draft, &args)?;
    let ids = findings::follow_node(quality, &args.node_id, &args.new_id)?;
    let finding_ids = if ids.is_empty() { None } else { Some(ids) };
    Ok(results::RenameNode { node, finding_ids, note: None })
}

pub(crate) fn tag_release(
    draft: &mut Draft,
    args: args::TagRelease,
) -> Result<results::TagRelease> {
    mutation::tag_release(draft, &args)?;
    if args.dry_run {
        draft.make_dry_run();
    }
    let (map, receipt) = draft.clone().finish().outcome();
    let all = Releases::of(&map);
    let is_new = |id| receipt.events.iter().any(|event| event.id() == id);
    let index = all.tags.iter().rposition(|tag| is_new(tag.event.id()));
    let markdown = release_notes::markdown(index.map(|index| all.contents(index)).as_slice());
    Ok(results::TagRelease { markdown, note: None })
}
