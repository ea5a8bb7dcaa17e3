//! Mends a file in which someone kept both sides of a conflict, where the map's repair can't: the
//! file is no JSON, or it is an audit's.
//!
//! Two sides can't always be laid out so that each is JSON alone and both are together. Then they
//! meet without a comma, which also tells them from a key that was repeated in another way.

use foldhash::HashSet;
use serde_json::{Deserializer, Value};

use super::audits;
use crate::error::quoted;
use crate::model::Json;
use crate::model::canonical::same;
use crate::model::json::{decode, parse_stored, shown};

/// Goes before the key that follows a missing comma, so that the text parses with both values.
const SECOND: char = '\0';

/// The mended text and a sentence for each change, unless there is nothing that can be mended.
pub fn mend(file_name: &str, bytes: &[u8]) -> Option<(String, Vec<String>)> {
    let (with_commas, mut done) = with_commas(&decode(bytes).ok()?);
    if done.is_empty() && file_name != audits::FINDINGS {
        return None;
    }
    let mut document = parse_stored(&with_commas).ok()?;
    drop_second_values(&mut document, &mut done);
    if file_name == audits::FINDINGS {
        let rows = document.get_mut("findings")?.as_array_mut()?;
        let used: HashSet<String> =
            rows.iter().filter_map(|it| it.text("id")).map(String::from).collect();
        done.extend(audits::renumber(rows, &mut HashSet::default(), used));
    }
    if done.is_empty() { None } else { Some((format!("{document:#}\n"), done)) }
}

fn with_commas(text: &str) -> (String, Vec<String>) {
    let (mut mended, mut done) = (String::new(), Vec::new());
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(it, _)| !it.is_empty()) {
        let follows_value = mended.ends_with(|last| !"{[,:".contains(last));
        if !follows_value || line.starts_with(['}', ']', ',', ':']) {
            mended += line;
            continue;
        }
        done.push(format!("Added the comma that was missing before line {number}."));
        let mut first = Deserializer::from_str(line).into_iter::<String>();
        mended += &match first.next() {
            Some(Ok(_)) if line[first.byte_offset()..].starts_with(':') => {
                format!(",\"\\u{:04x}{}", u32::from(SECOND), &line[1..])
            }
            _ => format!(",{line}"),
        };
    }
    (mended, done)
}

fn drop_second_values(value: &mut Value, done: &mut Vec<String>) {
    if let Value::Object(fields) = value {
        for marked in Vec::from_iter(fields.keys().filter(|key| key.starts_with(SECOND)).cloned()) {
            let (key, second) = (&marked[1..], fields.shift_remove(&marked).unwrap_or_default());
            let first = fields.entry(key).or_insert_with(|| second.clone());
            if !same(Some(first), Some(&second)) {
                let (key, first) = (quoted(key), shown(Some(first)));
                done.push(format!("{key} had two values. Kept {first}, and dropped {second}."));
            }
        }
        fields.values_mut().for_each(|field| drop_second_values(field, done));
    } else if let Value::Array(items) = value {
        items.iter_mut().for_each(|item| drop_second_values(item, done));
    }
}
