//! JSON-RPC 2.0: requests, notifications, batches and error replies.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::inbox::MAX_LINE_BYTES;
use crate::model::{Json, json};

const UNREADABLE: i32 = -32700;
const NOT_A_REQUEST: i32 = -32600;
pub(super) const UNKNOWN_METHOD: i32 = -32601;
pub(super) const INVALID_PARAMS: i32 = -32602;

#[derive(Serialize)]
pub(super) struct Fault {
    pub code: i32,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

impl Fault {
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }
}

/// Takes a method and its params; gives the result as JSON text, or `None` if the request was cancelled.
type Serve<'a> = dyn FnMut(&str, Value) -> Result<Option<String>, Fault> + 'a;

/// The reply to one line, if it needs one.
pub(super) fn answer(line: &[u8], serve: &mut Serve) -> Option<String> {
    let unreadable = |cause: String| {
        let fault = Fault::new(
            UNREADABLE,
            format!("The line can't be read: {cause}. Send one JSON-RPC message a line."),
        );
        Some(reply(&id_of_sound_envelope(line).unwrap_or_default(), Err(fault)))
    };
    let Ok(text) = str::from_utf8(line) else { return unreadable("it is not UTF-8".to_owned()) };
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return None;
    }
    match json::parse(text) {
        Err(error) => unreadable(format!("{} at column {}", error.cause, error.column)),
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let replies: Vec<String> =
                batch.into_iter().filter_map(|one| answer_one(one, serve)).collect();
            (!replies.is_empty()).then(|| format!("[{}]", replies.join(",")))
        }
        Ok(message) => answer_one(message, serve),
    }
}

fn answer_one(mut message: Value, serve: &mut Serve) -> Option<String> {
    let params = message.get_mut("params").map(Value::take).unwrap_or_default();
    let has = |key| message.field(key).is_some();
    let id = message.field("id").filter(|id| is_id(id));
    match (message.text("method"), id) {
        (Some(method), Some(id)) if message.text("jsonrpc") == Some("2.0") => {
            serve(method, params).transpose().map(|outcome| reply(id, outcome))
        }
        (Some(_), None) if !has("id") => None,
        // The inbox has passed a response on, and answering it could start an endless exchange.
        (None, _) if !has("method") && (has("result") || has("error")) => None,
        _ => {
            let advice = r#"A request is an object with "jsonrpc": "2.0", a string `method`, and a string or number `id`."#;
            Some(reply(id.unwrap_or(&Value::Null), Err(Fault::new(NOT_A_REQUEST, advice))))
        }
    }
}

pub(super) fn refuse_too_long(head: &[u8], tail: &[u8]) -> String {
    let message = format!(
        "The line is past the limit of {} MiB. Send less in one call.",
        MAX_LINE_BYTES >> 20
    );
    reply(
        &id_at_either_end(head, tail).unwrap_or_default(),
        Err(Fault::new(NOT_A_REQUEST, message)),
    )
}

fn reply(id: &Value, outcome: Result<String, Fault>) -> String {
    match outcome {
        Ok(result) => format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#),
        Err(fault) => json!({"jsonrpc": "2.0", "id": id, "error": fault}).to_string(),
    }
}

fn is_id(id: &Value) -> bool {
    id.is_string() || id.is_number()
}

// A client waits for ever on a reply without its id, so it is worth looking for even in a line
// that we refuse.

/// The id of a request whose fault lies deeper: too much nesting, or half a surrogate pair.
fn id_of_sound_envelope(line: &[u8]) -> Option<Value> {
    let text = String::from_utf8_lossy(line);
    let fields: foldhash::HashMap<String, &RawValue> = serde_json::from_str(&text).ok()?;
    fields.get("id")?.get().parse().ok().filter(is_id)
}

/// Clients put the id either before the params or after them.
fn id_at_either_end(head: &[u8], tail: &[u8]) -> Option<Value> {
    let (head, tail) = (String::from_utf8_lossy(head), String::from_utf8_lossy(tail));
    let before = head.split_once(r#""params""#).map(|(start, _)| format!(r#"{start}"params":0}}"#));
    let after = tail.rsplit_once(r#""id""#).map(|(_, end)| format!(r#"{{"id"{end}"#));
    [before, after]
        .into_iter()
        .flatten()
        .find_map(|envelope| id_of_sound_envelope(envelope.as_bytes()))
}
