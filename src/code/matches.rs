//! What a team's own rules match in one file.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::names;
use crate::error::shortened;
use crate::model::Species;
use crate::model::pattern::Pattern;

/// A careless pattern may capture half a minified file.
const MAX_NAME_CHARACTERS: usize = 300;

/// One place in a file at which a rule found something.
pub(super) struct Match {
    /// The rule's position.
    pub rule: usize,
    /// For a rule without a pattern, the path.
    pub name: String,
    pub key: String,
    pub offset: usize,
    pub line: Option<usize>,
}

/// A rule that is ready to run.
pub(super) struct CompiledRule<'a> {
    pub position: usize,
    pub species: Species,
    pub pattern: Option<&'a Pattern>,
}

/// What the rules find in a file, in the order of its text.
pub(super) fn matches(rules: &[CompiledRule], path: &str, bytes: &[u8]) -> Vec<Match> {
    let Some(text) = text(bytes) else { return Vec::new() };
    let mut matches = Vec::new();
    for rule in rules {
        let mut add = |name: String, offset, line| {
            let key = names::key(rule.species, &name);
            matches.push(Match { rule: rule.position, name, key, offset, line });
        };
        let Some(pattern) = rule.pattern else {
            add(path.to_owned(), 0, None);
            continue;
        };
        let (mut line, mut counted) = (1, 0);
        for (mut name, offset) in pattern.names(&text) {
            line += memchr::memchr_iter(b'\n', &text[counted..offset]).count();
            counted = offset;
            // A group that spans `"billing"."users"` has the inner quotes in it.
            if rule.species == Species::DataModel && name.contains('.') {
                name = name.replace(['"', '`', '[', ']'], "");
            }
            add(shortened(&name, MAX_NAME_CHARACTERS), offset, Some(line));
        }
    }
    matches.sort_by_key(|it| it.offset);
    matches
}

/// Git's own test, which is a NUL among the first bytes, except that UTF-16 is text.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    utf_16(bytes).is_none() && memchr::memchr(0, &bytes[..bytes.len().min(8_000)]).is_some()
}

/// UTF-16 starts with a byte-order mark, or with a NUL beside each ASCII character.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return if marked == UTF_8 { None } else { Some(marked) };
    }
    let (start, _) = bytes.get(..8)?.as_chunks::<2>();
    let is_ascii = |unit: u16| matches!(unit, 0x09..=0x0d | 0x20..=0x7e);
    if start.iter().all(|unit| is_ascii(u16::from_le_bytes(*unit))) {
        Some(UTF_16LE)
    } else if start.iter().all(|unit| is_ascii(u16::from_be_bytes(*unit))) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// A file's text without a byte-order mark and carriage returns, so that `^`, `$` and `\n` in a
/// pattern work on a file from any system. A binary file has none.
pub(crate) fn text(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    if let Some(encoding) = utf_16(bytes) {
        return Some(encoding.decode(bytes).0.replace('\r', "").into_bytes().into());
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match memchr::memchr(b'\r', bytes) {
        _ if is_binary(bytes) => None,
        Some(_) => Some(bytes.iter().copied().filter(|byte| *byte != b'\r').collect()),
        None => Some(bytes.into()),
    }
}
