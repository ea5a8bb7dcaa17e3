//! A write as the one request that carries it. A dry run builds the same request, so it is refused
//! for the same reasons as the real write.

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::{Value, json};

use super::failure::NOT_STORED;
use crate::error::{Result, error, quoted, refuse};
use crate::model::event::{FINDING_ACCEPTED, FINDING_RESOLVED};
use crate::model::json::find_text;
use crate::model::{Edge, EdgeType, Event, Json, Node, Object};
use crate::mutation::{Step, Write};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Mutations,
    Project,
    QualityEvents,
}

pub(super) struct WriteRequest {
    pub route: Route,
    pub body: Vec<u8>,
}

impl WriteRequest {
    /// `None` if the write changes nothing.
    pub fn of(write: &Write) -> Result<Option<Self>> {
        let (ops, fields) = (ops(write), project_fields(write));
        let (route, body) = if !ops.is_empty() && !fields.is_empty() {
            refuse!(
                Unsupported,
                "The service can't change the project and its graph in one write. {NOT_STORED} \
                 Call update_project on its own, before or after the other changes. To rename a root \
                 node, point the root at another node first, and back afterwards."
            )
        } else if !ops.is_empty() {
            (Route::Mutations, json!({"ops": ops}))
        } else if !fields.is_empty() {
            (Route::Project, json!({"project": fields}))
        } else if write.next.is_none() && !write.events.is_empty() {
            let events: Vec<_> = write.events.iter().map(transition).collect::<Result<_>>()?;
            (Route::QualityEvents, json!({"events": events}))
        } else {
            return Ok(None);
        };
        require_no_null_character(&body)?;
        Ok(Some(Self { route, body: body.to_string().into_bytes() }))
    }
}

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

/// A write's steps as the service's operations.
pub(super) fn ops(write: &Write) -> Vec<Op<'_>> {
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

/// The project's changed fields. A shallow patch can't remove a key, and other Arkaik tools can't
/// load a `null` in its place, so a removed one is an empty string.
pub(super) fn project_fields(write: &Write) -> Object {
    let Some(next) = &write.next else { return Object::new() };
    let (old, mut fields) = (write.base.graph().project().to_object(), next.project.to_object());
    for key in old.keys() {
        fields.entry(key).or_insert("".into());
    }
    fields.retain(|key, value| old.get(key) != Some(value));
    fields
}

/// The event with only the fields that the service takes.
fn transition(event: &Event) -> Result<Object> {
    let own = match event.kind() {
        FINDING_RESOLVED => "resolved_by",
        FINDING_ACCEPTED => "reason",
        other => {
            let kind = quoted(other);
            refuse!(Unsupported, "The service has no way to record {kind} by itself. {NOT_STORED}")
        }
    };
    let mut fields = event.to_object();
    fields.retain(|key, _| ["type", "finding_id", own].contains(&key.as_str()));
    Ok(fields)
}

/// The service can't store U+0000. It answers 500, which would leave the write's outcome unknown.
fn require_no_null_character(body: &Value) -> Result<()> {
    let find = |value| find_text(value, |text| text.contains('\0'));
    let Some((path, _)) = find(body) else { return Ok(()) };
    let path = path.trim_start_matches('.').replace('\0', "\\u0000");
    let mut place = quoted(&path);
    // The caller never sees the ops, so the position of one would not be enough to find it.
    if let Some(op) = body.list("ops").iter().find(|op| find(op).is_some())
        && let Some(id) = op.text("node_id").or_else(|| op.field("node")?.text("id"))
    {
        place += &format!(", for the node {},", quoted(id));
    }
    let error = error!(
        InvalidArguments,
        "{place} has the character U+0000, which the service can't store. {NOT_STORED} Remove the \
         character and call again."
    );
    Err(error.with("path", path))
}
