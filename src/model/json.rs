//! Parsing within the nesting limit, and reading JSON that may have any shape.

use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::{quoted, shortened};

pub(crate) type Object = Map<String, Value>;

pub(crate) const MAX_DEPTH: usize = 128;

/// Forgiving reads: what is absent or of another type reads as nothing.
pub(crate) trait Json {
    fn field(&self, key: &str) -> Option<&Value>;

    fn text(&self, key: &str) -> Option<&str> {
        self.field(key)?.as_str()
    }

    /// A text that is not blank.
    fn filled(&self, key: &str) -> Option<&str> {
        self.text(key).filter(|text| !text.trim().is_empty())
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.field(key)?.as_f64()
    }

    fn object(&self, key: &str) -> Option<&Object> {
        self.field(key)?.as_object()
    }

    fn list(&self, key: &str) -> &[Value] {
        self.field(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.list(key).iter().filter_map(Value::as_str)
    }
}

impl Json for Value {
    fn field(&self, key: &str) -> Option<&Value> {
        self.as_object()?.field(key)
    }
}

impl Json for Object {
    fn field(&self, key: &str) -> Option<&Value> {
        // Most objects have a handful of keys, and comparing those beats hashing one.
        match self.len() {
            0..=8 => self.iter().find(|(name, _)| *name == key).map(|(_, value)| value),
            _ => self.get(key),
        }
    }
}

impl<T: Json> Json for Option<&T> {
    fn field(&self, key: &str) -> Option<&Value> {
        (*self)?.field(key)
    }
}

/// A value for use in a message.
pub(crate) fn shown(value: Option<&Value>) -> String {
    match value {
        None => "missing".to_owned(),
        Some(Value::String(text)) => quoted(text),
        Some(other) => shortened(&other.to_string(), 60),
    }
}

/// How many arrays and objects lie around the value's deepest part.
pub(crate) fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Whether a key is one that our JSON parser keeps for itself, and would misread on the next load.
pub(crate) fn has_reserved_key(value: &Value) -> bool {
    let reserved =
        |(key, value): (&String, _)| key.starts_with("$serde_json::") || has_reserved_key(value);
    match value {
        Value::Array(items) => items.iter().any(has_reserved_key),
        Value::Object(fields) => fields.iter().any(reserved),
        _ => false,
    }
}

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, SyntaxError> {
    let parsed = serde_json::from_str(text).or_else(|error| {
        // The parser's own limit is one level short of ours.
        if !is_too_deep(&error) || nests_past_limit(text) {
            return Err(error);
        }
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.disable_recursion_limit();
        T::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value))
    });
    parsed.map_err(|error| explain(text, &error))
}

fn is_too_deep(error: &serde_json::Error) -> bool {
    error.to_string().starts_with("recursion limit")
}

fn nests_past_limit(text: &str) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    text.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

fn explain(text: &str, error: &serde_json::Error) -> SyntaxError {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let offending = line.as_bytes().get(error.column().saturating_sub(1)..).unwrap_or_default();
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause) {
        _ if text.trim().is_empty() => "it is empty".to_owned(),
        _ if is_too_deep(error) => format!("it nests deeper than the limit of {MAX_DEPTH} levels"),
        _ if offending.starts_with(b"//") || offending.starts_with(b"/*") => {
            "JSON has no comments".to_owned()
        }
        cause if error.is_eof() => format!("it ends too early ({cause})"),
        cause if cause.contains("hex escape") => {
            "a \\u escape is half of a surrogate pair".to_owned()
        }
        cause => shortened(cause, 200),
    };
    SyntaxError { line: error.line().max(1), column: error.column().max(1), cause }
}
