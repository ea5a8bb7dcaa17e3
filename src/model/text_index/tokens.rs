//! Cuts a text into words, in the one form in which queries and nodes are compared.

use std::iter;

use compact_str::CompactString;
use frostem::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::ids;

pub(crate) struct Token {
    /// In lower case and, unless it is unspaced, in Latin letters without accents.
    pub text: CompactString,
    /// Where it starts and ends in the text, in bytes.
    pub start: usize,
    pub end: usize,
    /// Whether it is one character of a script that puts no spaces between its words.
    pub is_unspaced: bool,
}

impl Token {
    /// Whether the two are written as one, as the halves of `sendGift` or of `礼物` are.
    pub fn touches(&self, next: &Token) -> bool {
        self.end == next.start && self.is_unspaced == next.is_unspaced
    }
}

pub(crate) fn split(text: &str) -> impl Iterator<Item = Token> {
    let mut end = 0;
    iter::from_fn(move || {
        let (skipped, first) = text[end..].char_indices().find(|(_, c)| c.is_alphanumeric())?;
        let start = end + skipped;
        end = start + length(&text[start..], first);
        let is_unspaced = is_unspaced(first);
        let written = &text[start..end];
        let text = if is_unspaced { written.nfkc().collect() } else { latin(written) };
        Some(Token { text, start, end, is_unspaced })
    })
}

/// The word without its English ending.
pub(crate) fn stem(word: &str) -> CompactString {
    Stemmer::new(Algorithm::English).stem(word).into()
}

/// How many bytes the word at the start of `text` has.
fn length(text: &str, first: char) -> usize {
    // Most words are one letter and then small ones, which can be told from the bytes alone.
    let plain = 1 + text.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
    let ends = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
    if first.is_ascii() && text.as_bytes().get(plain).is_none_or(ends) {
        return plain;
    }
    let mut previous = first;
    for (at, next) in text.char_indices().skip(1) {
        if !next.is_ascii() && is_combining_mark(next) {
            continue;
        }
        let is_apart = !next.is_alphanumeric() || is_unspaced(previous) || is_unspaced(next);
        if is_apart || (next.is_uppercase() && starts_part(previous, &text[at..])) {
            return at;
        }
        previous = next;
    }
    text.len()
}

/// Whether the capital that `rest` starts with begins a part of an identifier. It does in
/// `sendGift` and `HTTPServer`, but not in `URLs`.
fn starts_part(previous: char, rest: &str) -> bool {
    let small_letters = rest.chars().skip(1).take(2).take_while(|c| c.is_lowercase());
    !previous.is_uppercase() || small_letters.count() == 2
}

fn latin(written: &str) -> CompactString {
    if written.is_ascii() {
        let mut word = CompactString::new(written);
        word.make_ascii_lowercase();
        return word;
    }
    // Folding leaves the letters that are not a base with an accent, such as ł, ß and ж.
    let folded = ids::fold(written);
    let spelt = deunicode::deunicode_with_tofu(&folded, "").to_ascii_lowercase();
    let word: CompactString = spelt.chars().filter(char::is_ascii_alphanumeric).collect();
    if word.is_empty() { written.into() } else { word }
}

/// Korean has spaces, but it joins particles to its words, so it is found by its parts too.
fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{0e00}'..='\u{0eff}' // Thai and Lao
        | '\u{1000}'..='\u{109f}' // Myanmar
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{3005}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' // Kana
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' // Han
        | '\u{ac00}'..='\u{d7af}' // Hangul
    )
}
