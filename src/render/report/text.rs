//! Text on its way into the page: the map's own, which must stay text, and the format's words.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use minijinja::Value;
use minijinja::value::ValueKind;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::{EdgeType, Species, Word};
use crate::render::escape::is_harmful;
use crate::render::events;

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
            _ if c == '\r' || !is_harmful(&text[..position], c) => continue,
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

/// An image that the map itself holds. Showing any other would take a request.
pub(super) fn is_picture(url: &str) -> bool {
    ["png", "jpeg", "gif", "webp", "avif"]
        .iter()
        .any(|format| starts_with(url, &format!("data:image/{format};base64,")))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|actual| actual.eq_ignore_ascii_case(start))
}

/// A species, a platform, or one of the lists of `get_overview` and `check_map`, as a product
/// manager would say it. An unknown word is shown as it is.
pub(super) fn name(word: &str) -> &str {
    match word {
        "web" => "Web",
        "ios" => "iOS",
        "android" => "Android",
        "api" => "API",
        "blocked" => "Blocked",
        "parity_gap" => "Parity gaps",
        "unreachable" => "Not reached from the start",
        "without_edges" => "Connected to nothing",
        "without_description" => "Without a description",
        "without_screenshot" => "Views without a screenshot",
        "covering_nothing" => "Acceptances that cover nothing",
        "unmapped" => "Code without a node",
        "broken" => "Nodes whose files are gone",
        "missing" => "Nodes not found in the code",
        "ahead" => "Code ahead of its node’s status",
        "touched" => "Nodes whose code changed",
        other => Species::parse(other).map_or(other, |species| species.facts().label),
    }
}

/// The heading over the neighbours that edges of one type lead `in` from, or `out` to.
pub(super) fn relation(edge_type: &str, direction: &str) -> String {
    let is_outgoing = direction == "out";
    match EdgeType::parse(edge_type) {
        Some(EdgeType::Composes) if is_outgoing => "Leads to".to_owned(),
        Some(EdgeType::Composes) => "Reached from".to_owned(),
        Some(_) => events::relation(edge_type, is_outgoing),
        None => edge_type.to_owned(),
    }
}
