//! Filler with the word lengths of real titles and descriptions.

use std::ops::Range;

use fastrand::Rng;

const NOUNS: [&str; 16] = [
    "order", "basket", "invoice", "refund", "parcel", "review", "account", "voucher", "address",
    "payment", "listing", "message", "history", "search", "stock", "return",
];

/// A few are not ASCII or need escaping, so that neither path of a parser goes unmeasured.
const OTHERS: [&str; 24] = [
    "the", "a", "each", "its", "and", "when", "before", "after", "without", "with", "for", "from",
    "shows", "keeps", "sends", "checks", "opens", "lists", "buyer", "seller", "pending", "saved",
    "café", "\"paid\"",
];

/// `serial` makes it unique.
pub(super) fn title(rng: &mut Rng, serial: usize) -> String {
    let [first, second] = [(); 2].map(|()| NOUNS[rng.usize(..NOUNS.len())]);
    capitalized(format!("{first} {second} {serial}"))
}

/// A sentence of about that many bytes.
pub(super) fn text(rng: &mut Rng, length: Range<usize>) -> String {
    let length = rng.usize(length);
    let mut text = NOUNS[rng.usize(..NOUNS.len())].to_owned();
    while text.len() < length {
        let words: &[&str] = if rng.usize(..4) == 0 { &NOUNS } else { &OTHERS };
        text.extend([" ", words[rng.usize(..words.len())]]);
    }
    capitalized(text + ".")
}

fn capitalized(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}
