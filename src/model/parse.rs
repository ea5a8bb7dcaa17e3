//! From text to JSON, within the nesting limit and without losing a value.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::map::Entry;

use super::{Object, canonical};
use crate::error::{quoted, shortened};

pub(crate) const MAX_DEPTH: usize = 128;

/// serde_json hands over a number that fits no integer as a map with this key and the digits.
const NUMBER_KEY: &str = "$serde_json::private::Number";
/// How the error for a repeated key starts. The key follows, as JSON.
const REPEATED: &str = "repeated key ";

#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// The text is JSON, but one of its objects gives a key two different values.
    pub is_repeated_key: bool,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

/// Parses a request. The last of two equal keys wins, as it does for the client that sent it.
pub fn parse(text: &str) -> Result<Value, SyntaxError> {
    whole(text, ValueReader { levels_left: MAX_DEPTH, allows_repeats: true })
}

/// Parses a file. A key with two values is an error, because saving the file would erase one.
pub(crate) fn parse_stored(text: &str) -> Result<Value, SyntaxError> {
    whole(text, ValueReader::STORED)
}

fn whole(text: &str, reader: ValueReader) -> Result<Value, SyntaxError> {
    let mut parser = serde_json::Deserializer::from_str(text);
    // The parser's own limit is one level short of ours, which `ValueReader` enforces.
    parser.disable_recursion_limit();
    let parsed = reader.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    parsed.map_err(|error| explain(text, &error))
}

/// Builds a `Value` as serde_json does, but counts the levels and looks out for repeated keys.
#[derive(Clone, Copy)]
pub(super) struct ValueReader {
    levels_left: usize,
    allows_repeats: bool,
}

impl ValueReader {
    pub const STORED: Self = Self { levels_left: MAX_DEPTH, allows_repeats: false };

    fn below<E: de::Error>(self) -> Result<Self, E> {
        match self.levels_left.checked_sub(1) {
            Some(levels_left) => Ok(Self { levels_left, ..self }),
            None => Err(E::custom(format!("it nests deeper than the limit of {MAX_DEPTH} levels"))),
        }
    }
}

impl<'de> DeserializeSeed<'de> for ValueReader {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueReader {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let (below, mut list) = (self.below()?, Vec::new());
        while let Some(item) = items.next_element_seed(below)? {
            list.push(item);
        }
        list.shrink_to_fit();
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut next = fields.next_key::<String>()?;
        if next.as_deref() == Some(NUMBER_KEY) {
            let digits: String = fields.next_value()?;
            return digits.parse().map(Value::Number).map_err(de::Error::custom);
        }
        let (below, mut object) = (self.below()?, Object::new());
        while let Some(key) = next {
            let value = fields.next_value_seed(below)?;
            match object.entry(key) {
                Entry::Vacant(free) => drop(free.insert(value)),
                Entry::Occupied(mut taken) => {
                    if !self.allows_repeats && !canonical::same(Some(taken.get()), Some(&value)) {
                        let key = Value::from(taken.key().as_str());
                        return Err(de::Error::custom(format!("{REPEATED}{key}")));
                    }
                    taken.insert(value);
                }
            }
            next = fields.next_key()?;
        }
        Ok(object.into())
    }
}

fn explain(text: &str, error: &serde_json::Error) -> SyntaxError {
    let (line, column) = (error.line().max(1), error.column().max(1));
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let (before, offending) = text.split_at(text.floor_char_boundary(line_start + column - 1));
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    if let Some(key) = cause.strip_prefix(REPEATED) {
        return repeated_key(before, key);
    }
    let cause = if text.trim().is_empty() {
        "it is empty".to_owned()
    } else if offending.starts_with('\0') {
        "it has a NUL byte, as UTF-16 without a byte order mark does; save it as UTF-8".to_owned()
    } else if offending.starts_with("//") || offending.starts_with("/*") {
        "JSON has no comments".to_owned()
    } else if error.is_eof() {
        format!("it ends too early ({cause})")
    } else if cause.contains("hex escape") {
        "a \\u escape is half of a surrogate pair".to_owned()
    } else {
        shortened(cause, 200)
    };
    SyntaxError { line, column, cause, is_repeated_key: false }
}

/// The parser stops behind the key's second value, so the key itself is looked for before that.
fn repeated_key(read: &str, key_as_json: &str) -> SyntaxError {
    let is_key = |(at, key): &(usize, &str)| read[at + key.len()..].trim_start().starts_with(':');
    let start = read.rmatch_indices(key_as_json).find(is_key).map_or(read.len(), |(at, _)| at);
    let before = &read[..start];
    SyntaxError {
        line: before.matches('\n').count() + 1,
        column: start - before.rfind('\n').map_or(0, |at| at + 1) + 1,
        cause: format!(
            "one object has the key {} twice, with different values",
            quoted(key_as_json.trim_matches('"'))
        ),
        is_repeated_key: true,
    }
}
