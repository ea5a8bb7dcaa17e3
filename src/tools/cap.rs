//! Keeps a result under a host's hard cap, where paging can't. What is left out always says so.

use serde_json::Value;

use crate::error::{Result, refuse};
use crate::model::json::find_text;

const OPENING: &str = "<arkaik left out ";
const CLOSING: &str = " bytes>";
/// A shorter text is not worth a placeholder.
const SHORTEST_REPLACED: usize = 1_000;
/// The lists of a write's result that give way first, each with the key that then has its length.
const COUNTED: [(&str, &str); 2] = [("events", "event_count"), ("results", "result_count")];

fn size(value: &Value) -> usize {
    value.to_string().len()
}

/// A write can't be asked for its next page, so past the size of one its warnings give way.
pub(super) fn shorten_warnings(result: &mut Value, max_bytes: usize) {
    let excess = size(result).saturating_sub(max_bytes);
    result.get_mut("warnings").into_iter().for_each(|warnings| drop_items(warnings, excess));
}

/// Past a host's cap, its other lists are cut too.
pub(super) fn shorten_receipt(result: &mut Value, most: usize) {
    if size(result) <= most {
        return;
    }
    // One screenshot must not cost the caller all of the events.
    replace_texts(result, most, most / 2);
    for (list, count) in COUNTED {
        if size(result) > most
            && let Some(length) = result[list].as_array().map(Vec::len)
        {
            result[count] = length.into();
            let excess = size(result) - most;
            drop_items(&mut result[list], excess);
        }
    }
}

/// Puts placeholders for the longest texts and then, if that is not enough, for the largest values.
pub(super) fn fit(result: &mut Value, most: usize) {
    replace_texts(result, most, SHORTEST_REPLACED);
    while size(result) > most && replace_largest(result) {}
}

/// Writing a placeholder back would destroy what it stands for.
pub(super) fn require_no_placeholder(arguments: &Value) -> Result<()> {
    if find_text(arguments, |text| text.contains(OPENING) && text.contains(CLOSING)).is_some() {
        refuse!(
            InvalidArguments,
            "Nothing was written: the arguments hold a placeholder for a value that was too large to show. Leave that key out, and it stays as it is."
        );
    }
    Ok(())
}

fn placeholder(bytes: usize) -> Value {
    format!("{OPENING}{bytes}{CLOSING}").into()
}

fn drop_items(list: &mut Value, mut excess: usize) {
    while excess > 0
        && let Some(dropped) = list.as_array_mut().and_then(Vec::pop)
    {
        excess = excess.saturating_sub(size(&dropped));
    }
}

/// The items of a list, or the values of an object.
fn parts(holder: &mut Value) -> Vec<&mut Value> {
    match holder {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

fn long_texts(value: &mut Value, shortest: usize) -> Vec<&mut Value> {
    if value.as_str().is_some_and(|text| text.len() >= shortest) {
        return vec![value];
    }
    parts(value).into_iter().flat_map(|part| long_texts(part, shortest)).collect()
}

fn replace_texts(result: &mut Value, most: usize, shortest: usize) {
    let (mut total, mut texts) = (size(result), long_texts(result, shortest));
    texts.sort_by_cached_key(|text| size(text));
    while total > most
        && let Some(text) = texts.pop()
    {
        let before = size(text);
        *text = placeholder(text.as_str().map_or(before, str::len));
        total = total + size(text) - before;
    }
}

/// Goes down for as long as one part is most of the whole, and replaces the part that it ends at.
fn replace_largest(holder: &mut Value) -> bool {
    const SMALLEST: usize = 100;
    let Some(part) = parts(holder).into_iter().max_by_key(|part| size(part)) else { return false };
    let bytes = size(part);
    if parts(part).iter().any(|inner| size(inner) * 2 > bytes) && replace_largest(part) {
        return true;
    }
    if bytes > SMALLEST {
        *part = placeholder(bytes);
    }
    bytes > SMALLEST
}
