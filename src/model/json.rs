//! Reading JSON that may have any shape.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::error::{quoted, shortened};

pub(crate) use super::parse::{MAX_DEPTH, parse_stored};
pub use super::parse::{SyntaxError, parse};

pub type Object = Map<String, Value>;

/// Forgiving reads: what is absent or of another type reads as nothing.
pub trait Json {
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

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark. The error is the number of the
/// first line that is neither.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, usize> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let lines = text.split('\n').take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
    if is_malformed { Err(lines.count() + 1) } else { Ok(text) }
}

/// A value for use in a message.
pub fn shown(value: Option<&Value>) -> String {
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

/// The first text or key that is wanted, at any depth, with its path, such as `.ops[0].title`.
pub(crate) fn find_text(value: &Value, is_wanted: fn(&str) -> bool) -> Option<(String, &str)> {
    match value {
        Value::String(text) if is_wanted(text) => Some((String::new(), text)),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
            find_text(item, is_wanted).map(|(rest, text)| (format!("[{index}]{rest}"), text))
        }),
        Value::Object(fields) => fields.iter().find_map(|(key, field)| {
            let found =
                if is_wanted(key) { (String::new(), &**key) } else { find_text(field, is_wanted)? };
            Some((format!(".{key}{}", found.0), found.1))
        }),
        _ => None,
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
