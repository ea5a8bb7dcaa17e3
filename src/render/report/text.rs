//! Text on its way into the page: the map's own, which must stay text.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use minijinja::Value;
use minijinja::value::ValueKind;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::words::spaced;
use crate::render::escape::{is_harmful, is_ordinary};

/// With `arbitrary_precision`, a stored number serializes as an object with this one key.
const NUMBER: &str = "$serde_json::private::Number";

/// Safe between tags and in a quoted attribute.
pub(super) fn write_escaped(output: &mut impl fmt::Write, text: &str) -> fmt::Result {
    let mut written = 0;
    for (position, c) in text.char_indices() {
        let escape = match c {
            '&' => "&amp;",
            '<' => "&lt;",
            '>' => "&gt;",
            '"' => "&quot;",
            '\'' => "&#39;",
            _ if is_ordinary(c) || c == '\r' || !is_harmful(&text[..position], c) => continue,
            ':' => "&#58;",
            '[' => "&#91;",
            '\u{2028}' | '\u{2029}' => "\n",
            // A browser would act on the code of any other, as on the character itself.
            _ => "\u{fffd}",
        };
        output.write_str(&text[written..position])?;
        output.write_str(escape)?;
        written = position + c.len_utf8();
    }
    output.write_str(&text[written..])
}

/// Any value as a person would write it. A stored field may hold anything where text is due.
pub(super) fn plain(value: &Value) -> Cow<'_, str> {
    if let Some(text) = value.as_str() {
        return text.into();
    }
    let items = || value.try_iter().into_iter().flatten();
    let field = |key: &Value| plain(&value.get_item(key).unwrap_or_default()).into_owned();
    match value.kind() {
        ValueKind::Undefined | ValueKind::None => "".into(),
        ValueKind::Bool => value.is_true().to_string().into(),
        ValueKind::Seq => {
            format!("[{}]", items().map(|it| plain(&it).into_owned()).join(", ")).into()
        }
        ValueKind::Map if items().any(|key| key.as_str() == Some(NUMBER)) => {
            field(&NUMBER.into()).into()
        }
        ValueKind::Map => {
            let fields = items().map(|key| format!("{key}: {}", field(&key))).join(", ");
            format!("{{{fields}}}").into()
        }
        _ => value.to_string().into(),
    }
}

/// One part of an address. It leaves alone what a browser's `encodeURIComponent` does.
pub(super) fn encoded(part: &str) -> String {
    const PUNCTUATION: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    const RESERVED: &AsciiSet = &PUNCTUATION.remove(b'!').remove(b'~').remove(b'*');
    const ESCAPED: &AsciiSet = &RESERVED.remove(b'\'').remove(b'(').remove(b')');
    utf8_percent_encode(part, ESCAPED).to_string()
}

/// The date of a timestamp.
pub(super) fn day(ts: &str) -> &str {
    ts.get(.."2026-01-31".len()).unwrap_or(ts)
}

pub(super) fn is_linkable(url: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| starts_with(url, scheme))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|actual| actual.eq_ignore_ascii_case(start))
}

/// A stored value of any shape, without the punctuation of JSON.
pub(super) fn of_json(value: &serde_json::Value) -> String {
    use serde_json::Value::{Array, Null, Object, String};
    match value {
        Null => "".into(),
        String(text) => text.clone(),
        Array(items) => items.iter().map(of_json).join(", "),
        Object(fields) => fields
            .iter()
            .map(|(key, value)| format!("{}: {}", spaced(key), of_json(value)))
            .join("; "),
        other => other.to_string(),
    }
}
