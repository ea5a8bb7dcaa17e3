//! A write as the one request that carries it. A dry run builds the same request, so it is refused
//! for the same reasons as the real write.

use serde_json::{Value, json};

use super::failure::NOT_STORED;
use super::ops;
use crate::error::{Error, ErrorKind, Result, quoted, refuse};
use crate::model::event::{FINDING_ACCEPTED, FINDING_RESOLVED};
use crate::model::{Event, Json, Object};
use crate::mutation::Write;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Mutations,
    Project,
    QualityEvents,
}

pub(super) struct Request {
    pub route: Route,
    pub body: Vec<u8>,
}

impl Request {
    /// `None` if the write changes nothing.
    pub fn of(write: &Write) -> Result<Option<Self>> {
        let (ops, fields) = (ops::of(write), project_fields(write));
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
            refuse!(
                Unsupported,
                "The service has no way to record {} by itself. {NOT_STORED}",
                quoted(other)
            )
        }
    };
    let mut fields = event.to_object();
    fields.retain(|key, _| ["type", "finding_id", own].contains(&key.as_str()));
    Ok(fields)
}

/// The service can't store U+0000. It answers 500, which would leave the write's outcome unknown.
fn require_no_null_character(body: &Value) -> Result<()> {
    let Some(path) = path_to_first(body) else { return Ok(()) };
    let path = path.trim_start_matches('.').replace('\0', "\\u0000");
    let mut place = quoted(&path);
    // The caller never sees the ops, so the position of one would not be enough to find it.
    if let Some(op) = body.list("ops").iter().find(|op| path_to_first(op).is_some())
        && let Some(id) = op.text("node_id").or_else(|| op.field("node")?.text("id"))
    {
        place += &format!(", for the node {},", quoted(id));
    }
    let message = format!(
        "{place} has the character U+0000, which the service can't store. {NOT_STORED} Remove the \
         character and call again."
    );
    Err(Error::new(ErrorKind::InvalidArguments, message).with("path", path))
}

fn path_to_first(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if text.contains('\0') => Some(String::new()),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .find_map(|(index, item)| Some(format!("[{index}]{}", path_to_first(item)?))),
        Value::Object(fields) => fields.iter().find_map(|(key, field)| {
            let rest = if key.contains('\0') { String::new() } else { path_to_first(field)? };
            Some(format!(".{key}{rest}"))
        }),
        _ => None,
    }
}
