//! What stored JSON must look like. A fault is `path must be this, but is that`.

use serde_json::Value;

use super::json::shown;
use super::words::Grade;
use super::{Json, Object, Word};

type Checked = Result<(), String>;
pub(crate) type ExpectedKeys = &'static [(&'static str, Expected)];

#[derive(Clone, Copy)]
pub(crate) enum Expected {
    Text,
    Name,
    Whole(u8, u8),
    Amount,
    Grade,
    Bounds,
    List(&'static Expected),
    /// An object with any keys.
    Table(&'static Expected),
    Fields(ExpectedKeys),
    Optional(&'static Expected),
}
use Expected::{Amount, Bounds, Fields, List, Name, Optional, Table, Text, Whole};

pub(crate) fn require(document: &Object, expected: ExpectedKeys) -> Checked {
    fields(document, expected).map_err(|fault| fault.trim_start_matches('.').to_owned())
}

fn fields(object: &Object, expected: ExpectedKeys) -> Checked {
    expected.iter().try_for_each(|(key, kind)| {
        check(object.field(key), *kind).map_err(|fault| format!(".{key}{fault}"))
    })
}

/// The path is built on the way back from a fault, so a sound file costs no allocation.
pub(crate) fn check(value: Option<&Value>, kind: Expected) -> Checked {
    let number = value.and_then(Value::as_f64);
    let fits = match (kind, value) {
        (Optional(_), None | Some(Value::Null)) => true,
        (Optional(inner), _) => return check(value, *inner),
        (Fields(expected), Some(Value::Object(object))) => return fields(object, expected),
        (List(item), Some(Value::Array(items))) => {
            return items.iter().enumerate().try_for_each(|(index, one)| {
                check(Some(one), *item).map_err(|fault| format!("[{index}]{fault}"))
            });
        }
        (Table(item), Some(Value::Object(object))) => {
            return object.iter().try_for_each(|(key, one)| {
                let place = || crate::error::shortened(key, 60);
                check(Some(one), *item).map_err(|fault| format!(".{}{fault}", place()))
            });
        }
        (Text, Some(Value::String(_))) => true,
        (Name, Some(Value::String(text))) => !text.trim().is_empty(),
        (Expected::Grade, Some(Value::String(text))) => Grade::parse_loosely(text).is_some(),
        (Bounds, Some(Value::Array(ends))) => ends.len() == 2 && ends.iter().all(Value::is_number),
        (Whole(low, high), _) => (low..=high).any(|whole| number == Some(whole.into())),
        (Amount, _) => number.is_some_and(|amount| amount >= 0.0),
        _ => false,
    };
    if fits {
        return Ok(());
    }
    let expected = match kind {
        Text => "a text".to_owned(),
        Name => "a text that is not blank".to_owned(),
        Whole(low, high) => format!("a whole number from {low} to {high}"),
        Amount => "a number of at least 0".to_owned(),
        Expected::Grade => format!("one of {}", Grade::VOCABULARY.words.join(", ")),
        Bounds => "two numbers, as in [12, 19]".to_owned(),
        List(_) => "a list".to_owned(),
        Table(_) | Fields(_) | Optional(_) => "an object".to_owned(),
    };
    Err(format!(" must be {expected}, but is {}", shown(value)))
}
