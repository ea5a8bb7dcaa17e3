//! What the service would say to a request, worked out without sending it. A real write skips
//! these checks and gets the service's own answer, because a deployment may have other limits.

use petgraph::algo::has_path_connecting;
use petgraph::graphmap::DiGraphMap;

use super::failure::NOT_STORED;
use super::request::{self, Op, Route, WriteRequest};
use crate::error::{Result, error, quoted, refuse};
use crate::model::metadata::PLAYLIST;
use crate::model::playlist::{self, Reference};
use crate::model::{Json, Species};
use crate::mutation::{Receipt, Write};

const MAX_OPS: usize = 500;
const MAX_BODY_BYTES: usize = 5 << 20;

pub(super) fn answer(write: &Write, request: &WriteRequest) -> Result<Receipt> {
    if request.body.len() > MAX_BODY_BYTES {
        refuse!(
            TooLarge,
            "The request takes {} bytes, and the service's limit is {MAX_BODY_BYTES}. \
             {NOT_STORED} Split it into smaller changes.",
            request.body.len()
        );
    }
    let ops = request::ops(write);
    if ops.len() > MAX_OPS {
        refuse!(
            TooLarge,
            "The change takes {} operations, and the service's limit is {MAX_OPS}. {NOT_STORED} \
             Split it into smaller batches.",
            ops.len()
        );
    }
    let mut receipt = write.preview()?;
    require_no_cycle_on_the_way(write, &ops)?;
    if request.route == Route::Project {
        // The service records no event for a project edit.
        receipt.events.clear();
    }
    Ok(receipt)
}

/// The service looks for a cycle after each op, so it refuses one that a later op would undo.
fn require_no_cycle_on_the_way(write: &Write, ops: &[Op]) -> Result<()> {
    let flows = write.base.graph().nodes().iter().filter(|node| node.is(Species::Flow));
    let mut sub_flows = DiGraphMap::new();
    flows.for_each(|flow| set_playlist(&mut sub_flows, flow.id(), flow.playlist_references()));
    for op in ops {
        let (id, references) = match op {
            Op::CreateNode { node } if node.is(Species::Flow) => {
                (node.id(), node.playlist_references())
            }
            Op::UpdateNode { node_id, patch } if sub_flows.contains_node(node_id) => {
                let Some(metadata) = patch.field("metadata") else { continue };
                let references = metadata.field(PLAYLIST).map(playlist::references);
                (*node_id, references.unwrap_or_default())
            }
            Op::DeleteNode { node_id } => (*node_id, Vec::new()),
            _ => continue,
        };
        set_playlist(&mut sub_flows, id, references);
        if sub_flows.neighbors(id).any(|next| has_path_connecting(&sub_flows, next, id, None)) {
            let error = error!(
                InvalidArguments,
                "Partway through the batch, the playlist of {} would lead back to it through \
                 sub-flows, and the service refuses a cycle after any single operation. \
                 {NOT_STORED} Put the change that removes an entry of the cycle first.",
                quoted(id)
            );
            return Err(error.with("node_id", id));
        }
    }
    Ok(())
}

/// Makes a flow lead to the sub-flows that its playlist names, and to no others.
fn set_playlist<'a>(
    sub_flows: &mut DiGraphMap<&'a str, ()>,
    id: &'a str,
    named: Vec<Reference<'a>>,
) {
    sub_flows.add_node(id);
    for old in Vec::from_iter(sub_flows.neighbors(id)) {
        sub_flows.remove_edge(id, old);
    }
    sub_flows.extend(named.iter().filter(|it| it.is_flow).map(|it| (id, it.id)));
}
