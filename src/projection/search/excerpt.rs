//! Shows why a node was found, when its id and title don't.

use crate::model::results::Match;
use crate::model::text_index::fields::{self, TextField};
use crate::model::text_index::tokens;
use crate::model::{Node, ids};

/// How many characters an excerpt has at most, and how many of those come before the hit.
const LENGTH: usize = 100;
const LEAD: usize = 35;

#[derive(Clone, Copy)]
pub(crate) enum ExcerptStart {
    /// Which of the node's texts it is in, and which of that text's words it is.
    Token { text: u32, word: u32 },
    /// A byte of the folded description.
    Folded(u32),
}

pub(crate) fn excerpt(node: &Node, start: ExcerptStart) -> Match {
    let (field, text, at) = match start {
        ExcerptStart::Token { text, word } => {
            let (field, text) = fields::texts(node)[text as usize];
            (field, text, tokens::split(text).nth(word as usize).map_or(0, |word| word.start))
        }
        ExcerptStart::Folded(byte) => {
            let text = node.description().unwrap_or_default();
            (TextField::Description, text, before_folding(text, byte as usize))
        }
    };
    Match { field: field.key().to_owned(), text: around(text, at) }
}

/// Where the character starts that folding turns into this byte.
fn before_folding(text: &str, byte: usize) -> usize {
    let mut folded = 0;
    for (at, c) in text.char_indices() {
        folded += if c.is_ascii() { 1 } else { ids::fold(c.encode_utf8(&mut [0; 4])).len() };
        if folded > byte {
            return at;
        }
    }
    0
}

/// One line of the text around a byte. It is cut between words where there are any.
fn around(text: &str, at: usize) -> String {
    let (mut start, mut end) = (0, text.len());
    if text.chars().nth(LENGTH).is_some()
        && let Some((cut, _)) = text[..at].char_indices().nth_back(LEAD)
    {
        start = cut + text[cut..at].find(char::is_whitespace).unwrap_or(0);
    }
    if let Some((length, _)) = text[start..].char_indices().nth(LENGTH) {
        let cut = start + length;
        end = text[at..cut].rfind(char::is_whitespace).map_or(cut, |space| at + space);
    }
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    let line = [mark(start > 0), text[start..end].trim(), mark(end < text.len())].concat();
    // Most excerpts are one line already, and splitting them would be most of their cost.
    if line.bytes().any(|byte| byte.is_ascii_control()) {
        return line.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    line
}
