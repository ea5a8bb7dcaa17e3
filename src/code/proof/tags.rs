//! An acceptance's id in a test's name, annotation or comment, and which acceptance it means.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::model::{Graph, Species};

/// A longer run of words is no id.
const MAX_TAG_BYTES: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tag {
    /// From `AC` to the end of its run of words. In a function's name, more words may follow the id.
    pub text: String,
    /// The words that follow it, each after an `@`.
    pub platforms: Vec<String>,
    pub line: usize,
}

/// The tags in a text that starts on this line.
#[cfg_attr(not(feature = "reader"), allow(dead_code))]
pub(crate) fn find(text: &str, first_line: usize) -> impl Iterator<Item = Tag> {
    let (mut line, mut counted, mut end) = (first_line, 0, 0);
    memchr::memchr2_iter(b'A', b'a', text.as_bytes()).filter_map(move |start| {
        if start < end || !starts_tag(&text[..start], &text[start..]) {
            return None;
        }
        end = start + run_length(&text[start..]);
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count();
        counted = start;
        let (mut rest, mut platforms) = (&text[end..], Vec::new());
        while let Some(after) =
            rest.strip_prefix('@').filter(|it| it.starts_with(char::is_alphabetic))
        {
            let length = after.find(|it: char| !it.is_alphanumeric()).unwrap_or(after.len());
            // In Gherkin, the next tag may follow without a space.
            if starts_tag("", after) {
                break;
            }
            platforms.push(after[..length].to_lowercase());
            rest = &after[length..];
        }
        let written = text[start..end].trim_end_matches(['-', '_']);
        if written.len() > MAX_TAG_BYTES {
            return None;
        }
        Some(Tag { text: written.to_owned(), platforms, line })
    })
}

/// `AC-gift`, `test_AC_gift`, `TestACGift` and `ac_gift` do, but not `HVAC-unit` or `mac_address`.
fn starts_tag(before: &str, text: &str) -> bool {
    let previous = before.chars().next_back().unwrap_or(' ');
    let is_word = |rest: &str| rest.starts_with(char::is_alphanumeric);
    if let Some(rest) = text.strip_prefix("AC") {
        let is_apart = !previous.is_uppercase() && previous != '-';
        let is_camel = rest.starts_with(|it: char| it.is_uppercase()) && previous.is_lowercase();
        return is_apart && (is_camel || rest.strip_prefix(['-', '_']).is_some_and(is_word));
    }
    !previous.is_alphanumeric() && text.strip_prefix("ac_").is_some_and(is_word)
}

/// A run ends where the next id starts, as in `test_AC_gift_AC_karma`.
fn run_length(text: &str) -> usize {
    let ends = |&(at, it): &(usize, char)| {
        !(it.is_alphanumeric() || it == '-' || it == '_')
            || text[at..].starts_with("--")
            || (it == '_'
                && starts_tag("_", &text[at + 1..])
                && text[at + 1..].starts_with(&text[..2]))
    };
    text.char_indices().skip(2).find(ends).map_or(text.len(), |(at, _)| at)
}

impl Tag {
    /// The ids that it may hold, longest first. One that is written with hyphens is whole, so a
    /// tag that outlives `AC-gift-sent-twice` doesn't pass to `AC-gift-sent`.
    fn readings(&self) -> impl Iterator<Item = &str> {
        let (text, has_hyphens) = (self.text.as_str(), self.text.starts_with("AC-"));
        let may_end = move |&(at, it): &(usize, char)| {
            at > 2 && (it == '_' || (!has_hyphens && (it == '-' || it.is_uppercase())))
        };
        let ends = text.char_indices().rev().filter(may_end).map(|(at, _)| at);
        [text.len()].into_iter().chain(ends).map(|end| &text[..end])
    }

    /// Whether it can be nothing but an id. `ac_power` and `TestACL` may be plain words.
    fn is_explicit(&self) -> bool {
        self.text.starts_with("AC-") || self.text.starts_with("AC_")
    }
}

/// The ids of a map's acceptances, both today's and former ones.
pub(super) struct KnownIds {
    exact: HashMap<String, usize>,
    /// By their letters and digits, which is all that a function's name keeps.
    plain: HashMap<String, usize>,
    has_worded: bool,
    has_numbered: bool,
}

impl KnownIds {
    pub fn of(graph: &Graph) -> Self {
        let acceptances =
            || graph.nodes().iter().enumerate().filter(|it| it.1.is(Species::Acceptance));
        let former =
            acceptances().flat_map(|(at, node)| node.previous_ids().map(move |id| (id, at)));
        // Today's ids come last, so that they replace a former one that was used again.
        let all: Vec<(&str, usize)> =
            former.chain(acceptances().map(|(at, it)| (it.id(), at))).collect();
        Self {
            exact: all.iter().map(|(id, at)| (hyphenated(id), *at)).collect(),
            plain: all.iter().map(|(id, at)| (plain(id), *at)).collect(),
            has_worded: all.iter().any(|(id, _)| is_worded(id)),
            has_numbered: all.iter().any(|(id, _)| !is_worded(id)),
        }
    }

    /// The position of the acceptance with the longest id that the tag holds.
    pub fn meant(&self, tag: &Tag) -> Option<usize> {
        let known =
            |id: &str| self.exact.get(&hyphenated(id)).or_else(|| self.plain.get(&plain(id)));
        tag.readings().find_map(known).copied()
    }

    /// Whether a tag is written as this map's ids are. `AC-1` is not, among ids that are words.
    pub fn looks_like_one(&self, tag: &Tag) -> bool {
        let id = tag.text.split('_').take(if tag.text.starts_with("AC_") { 2 } else { 1 });
        let id = id.collect::<Vec<_>>().join("-");
        tag.is_explicit() && if is_worded(&id) { self.has_worded } else { self.has_numbered }
    }
}

fn hyphenated(id: &str) -> String {
    id.to_lowercase().replace('_', "-")
}

fn plain(id: &str) -> String {
    id.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether an id has a word, unlike `AC-12`, `AC-3a` and `AC-US-4`.
fn is_worded(id: &str) -> bool {
    id.split('-').skip(1).any(|word| word.chars().filter(|it| it.is_lowercase()).count() > 1)
}
