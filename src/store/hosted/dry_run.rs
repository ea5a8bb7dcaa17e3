//! What the service would say to a request, worked out without sending it. A real write skips
//! these checks and gets the service's own answer, because a deployment may have other limits.

use foldhash::{HashMap, HashSet};

use super::failure::NOT_STORED;
use super::request::{self, Op, Route, WriteRequest};
use crate::error::{Result, error, quoted, refuse};
use crate::model::metadata::PLAYLIST;
use crate::model::playlist::{self, Reference};
use crate::model::{Json, Species};
use crate::mutation::{Receipt, Write};

const MAX_OPS: usize = 500;
const MAX_BODY_BYTES: usize = 5 << 20;

/// For each flow's id, the flows that its playlist names.
type SubFlows<'a> = HashMap<&'a str, Vec<&'a str>>;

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
    let mut sub_flows: SubFlows =
        flows.map(|flow| (flow.id(), flow_ids(flow.playlist_references()))).collect();
    for op in ops {
        let (id, references) = match op {
            Op::CreateNode { node } if node.is(Species::Flow) => {
                (node.id(), node.playlist_references())
            }
            Op::UpdateNode { node_id, patch } if sub_flows.contains_key(node_id) => {
                let Some(metadata) = patch.field("metadata") else { continue };
                let references = metadata.field(PLAYLIST).map(playlist::references);
                (*node_id, references.unwrap_or_default())
            }
            Op::DeleteNode { node_id } => {
                sub_flows.remove(node_id);
                continue;
            }
            _ => continue,
        };
        sub_flows.insert(id, flow_ids(references));
        if reaches_itself(&sub_flows, id) {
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

fn flow_ids(references: Vec<Reference<'_>>) -> Vec<&str> {
    references.into_iter().filter(|named| named.is_flow).map(|named| named.id).collect()
}

fn reaches_itself(sub_flows: &SubFlows, start: &str) -> bool {
    let mut seen = HashSet::default();
    let mut waiting = vec![start];
    while let Some(flow) = waiting.pop() {
        for &next in sub_flows.get(flow).into_iter().flatten() {
            if next == start {
                return true;
            }
            if seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    false
}
