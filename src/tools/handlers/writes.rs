//! The graph tools that write.

use crate::error::Result;
use crate::model::event::{IDEA_PROPOSED, REQUEST_FILED};
use crate::model::{args, results};
use crate::mutation::{
    AddedEdge, DeletedNode, Draft, Filed, RemovedEdge, SavedNode, Shipped, UpdatedProject,
};
use crate::quality::{Quality, findings};

pub(crate) fn create_node(draft: &mut Draft, args: args::CreateNode) -> Result<SavedNode> {
    draft.create_node(args)
}

pub(crate) fn update_node(draft: &mut Draft, args: args::UpdateNode) -> Result<SavedNode> {
    draft.update_node(args)
}

pub(crate) fn delete_node(
    draft: &mut Draft,
    quality: &Quality,
    args: args::DeleteNode,
) -> Result<DeletedNode> {
    let mut deleted = draft.delete_node(&args.node_id, args.detach)?;
    deleted.open_findings =
        findings::open_about(quality, draft.base().graph(), &deleted.removed).unwrap_or_default();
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

pub(crate) fn add_edge(draft: &mut Draft, args: args::AddEdge) -> Result<AddedEdge> {
    draft.add_edge(&args)
}

pub(crate) fn remove_edge(draft: &mut Draft, args: args::RemoveEdge) -> Result<RemovedEdge> {
    draft.remove_edge(&args.edge_id)
}

pub(crate) fn update_project(
    draft: &mut Draft,
    args: args::UpdateProject,
) -> Result<UpdatedProject> {
    draft.update_project(args)
}

pub(crate) fn propose_idea(draft: &mut Draft, args: args::ProposeIdea) -> Result<Filed> {
    draft.add_to_backlog(IDEA_PROPOSED, &args)
}

pub(crate) fn file_request(draft: &mut Draft, args: args::FileRequest) -> Result<Filed> {
    draft.add_to_backlog(REQUEST_FILED, &args)
}

pub(crate) fn resolve_backlog(draft: &mut Draft, args: args::ResolveBacklog) -> Result<Filed> {
    draft.resolve_backlog(&args)
}

pub(crate) fn record_shipment(draft: &mut Draft, args: args::RecordShipment) -> Result<Shipped> {
    draft.record_shipment(args)
}
