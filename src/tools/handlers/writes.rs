//! The graph tools that write.

use crate::error::Result;
use crate::model::event::{IDEA_PROPOSED, REQUEST_FILED};
use crate::model::{args, results};
use crate::mutation::Draft;
use crate::projection::releases::Releases;
use crate::quality::{Quality, findings};
use crate::render::release_notes;

pub(crate) fn create_node(
    draft: &mut Draft,
    args: args::CreateNode,
) -> Result<results::CreateNode> {
    draft.create_node(args)
}

pub(crate) fn update_node(
    draft: &mut Draft,
    args: args::UpdateNode,
) -> Result<results::UpdateNode> {
    draft.update_node(args)
}

pub(crate) fn delete_node(
    draft: &mut Draft,
    quality: &Quality,
    args: args::DeleteNode,
) -> Result<results::DeleteNode> {
    let mut deleted = draft.delete_node(&args.node_id, args.detach)?;
    deleted.open_findings = findings::open_about(quality, draft.base().graph(), &deleted.removed)
        .filter(|open| !open.is_empty());
    Ok(deleted)
}

pub(crate) fn rename_node(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::RenameNode,
) -> Result<results::RenameNode> {
    let node = draft.rename_node(&args)?;
    let ids = findings::follow_node(quality, &args.node_id, &args.new_id)?;
    let finding_ids = if ids.is_empty() { None } else { Some(ids) };
    Ok(results::RenameNode { node, finding_ids, note: None })
}

pub(crate) fn add_edge(draft: &mut Draft, args: args::AddEdge) -> Result<results::AddEdge> {
    Ok(results::AddEdge { edge: draft.add_edge(&args)?, note: None })
}

pub(crate) fn remove_edge(
    draft: &mut Draft,
    args: args::RemoveEdge,
) -> Result<results::RemoveEdge> {
    Ok(results::RemoveEdge { removed: draft.remove_edge(&args.edge_id)?, note: None })
}

pub(crate) fn update_project(
    draft: &mut Draft,
    args: args::UpdateProject,
) -> Result<results::UpdateProject> {
    draft.update_project(args)
}

pub(crate) fn propose_idea(
    draft: &mut Draft,
    args: args::ProposeIdea,
) -> Result<results::ProposeIdea> {
    draft.add_to_backlog(IDEA_PROPOSED, &args)
}

pub(crate) fn file_request(
    draft: &mut Draft,
    args: args::FileRequest,
) -> Result<results::FileRequest> {
    let results::ProposeIdea { entry_id, note } = draft.add_to_backlog(REQUEST_FILED, &args)?;
    Ok(results::FileRequest { entry_id, note })
}

pub(crate) fn resolve_backlog(
    draft: &mut Draft,
    args: args::ResolveBacklog,
) -> Result<results::ResolveBacklog> {
    draft.resolve_backlog(&args)
}

pub(crate) fn record_shipment(
    draft: &mut Draft,
    args: args::RecordShipment,
) -> Result<results::RecordShipment> {
    draft.record_shipment(args)
}

pub(crate) fn tag_release(
    draft: &mut Draft,
    args: args::TagRelease,
) -> Result<results::TagRelease> {
    draft.tag_release(&args)?;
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
