//! The graph tools that write.

use crate::error::Result;
use crate::model::args;
use crate::model::event::{IDEA_PROPOSED, REQUEST_FILED};
use crate::mutation::{
    AddedEdge, DeletedNode, Draft, Filed, RemovedEdge, SavedNode, UpdatedProject,
};

pub(crate) fn create_node(draft: &mut Draft, args: args::CreateNode) -> Result<SavedNode> {
    draft.create_node(args)
}

pub(crate) fn update_node(draft: &mut Draft, args: args::UpdateNode) -> Result<SavedNode> {
    draft.update_node(args)
}

pub(crate) fn delete_node(draft: &mut Draft, args: args::DeleteNode) -> Result<DeletedNode> {
    draft.delete_node(&args.node_id, args.detach)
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
