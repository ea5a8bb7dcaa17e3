//! A write's steps as the service's operations.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::model::{Edge, EdgeType, Node, Object};
use crate::mutation::{Step, Write};

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum Op<'a> {
    CreateNode { node: &'a Node },
    // `metadata` in a patch replaces the whole of it.
    UpdateNode { node_id: &'a str, patch: Object },
    DeleteNode { node_id: &'a str },
    CreateEdge { edge: &'a Edge },
    DeleteEdge { edge_id: &'a str },
}

pub(super) fn of(write: &Write) -> Vec<Op<'_>> {
    let mut ops = Vec::new();
    let mut edited: HashMap<&str, Option<&Node>> = HashMap::default();
    // The service adds the edges of a saved flow's playlist itself, and would refuse them from us.
    let mut composed: HashSet<(&str, &str)> = HashSet::default();
    for step in &write.steps {
        match step {
            Step::SetNode(node_id, node) => {
                let old = edited.insert(node_id, node.as_ref());
                let old = old.unwrap_or_else(|| write.base.graph().node(node_id));
                let played = node.iter().flat_map(Node::playlist_references);
                composed = played.map(|target| (node_id.as_str(), target.id)).collect();
                ops.push(match (old, node) {
                    (_, None) => Op::DeleteNode { node_id },
                    (None, Some(node)) => Op::CreateNode { node },
                    (Some(old), Some(new)) => {
                        let mut patch = new.to_object();
                        patch.retain(|key, value| old.field(key).as_deref() != Some(value));
                        Op::UpdateNode { node_id, patch }
                    }
                });
            }
            Step::AddEdge(edge) => {
                let ends = (edge.source(), edge.target());
                if !(edge.is(EdgeType::Composes) && composed.contains(&ends)) {
                    ops.push(Op::CreateEdge { edge });
                }
            }
            Step::RemoveEdge(edge) => {
                composed.remove(&(edge.source(), edge.target()));
                ops.push(Op::DeleteEdge { edge_id: edge.id() });
            }
        }
    }
    ops
}
