//! Finds where each term of a query occurs, and how faithfully.

use super::query::{Role, Term};
use crate::model::text_index::lexicon::{Lexicon, WordNumber, following};

/// What an occurrence counts, by how it differs from the term.
const EXACT: f32 = 1.0;
const OTHER_FORM: f32 = 0.85;
const TYPO: f32 = 0.7;
const PREFIX: f32 = 0.4;
const INFIX: f32 = 0.2;

/// Shorter fragments occur in too many words to mean anything.
const SHORTEST_PREFIX: usize = 3;
const SHORTEST_INFIX: usize = 4;

/// Whether an occurrence of this worth is a word of its own, and not a fragment of one.
pub(super) fn is_whole(worth: f32) -> bool {
    worth > PREFIX
}

#[derive(Default)]
pub(super) struct Occurrences {
    /// Each place once, in ascending order, with what it counts.
    pub all: Vec<(WordNumber, f32)>,
}

impl Occurrences {
    /// Those of the term at position `at`.
    pub fn of(lexicon: &Lexicon, terms: &[Term], at: usize) -> Self {
        let mut found = Self::default();
        if terms[at].word.is_unspaced {
            found.add_character(lexicon, terms, at);
        } else {
            found.add_word(lexicon, &terms[at]);
        }
        found.all.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        found.all.dedup_by_key(|(place, _)| *place);
        found
    }

    /// Those of a term that come right after the term before it.
    pub fn after(&self, before: &Self) -> Self {
        let mut found = Self::default();
        found.add(&following(&before.whole_words(), &self.whole_words()), EXACT);
        found
    }

    fn whole_words(&self) -> Vec<WordNumber> {
        self.all.iter().filter(|(_, worth)| is_whole(*worth)).map(|(place, _)| *place).collect()
    }

    fn add(&mut self, places: &[WordNumber], worth: f32) {
        self.all.extend(places.iter().map(|place| (*place, worth)));
    }

    fn add_word(&mut self, lexicon: &Lexicon, term: &Term) {
        let word = term.word.text.as_str();
        self.add(lexicon.exactly(word), EXACT);
        if term.role == Role::Filler {
            return;
        }
        self.add(&lexicon.with_any_ending(word), OTHER_FORM);
        self.add(&lexicon.written_apart(word), OTHER_FORM);
        for compound in &term.compounds {
            self.add(&lexicon.with_any_ending(compound), OTHER_FORM);
        }
        if !term.is_required {
            return;
        }
        // A word that the map uses is taken at its word.
        if self.all.is_empty() {
            self.add(&lexicon.corrected(word), TYPO);
        }
        if word.len() >= SHORTEST_PREFIX {
            for (longer, places) in lexicon.containing(word) {
                if longer.starts_with(word) {
                    self.add(places, PREFIX);
                } else if word.len() >= SHORTEST_INFIX {
                    self.add(places, INFIX);
                }
            }
        }
    }

    /// Nothing says where the words of unspaced text end, and one character says little. So a
    /// character counts only beside one of the neighbours that it has in the query.
    fn add_character(&mut self, lexicon: &Lexicon, terms: &[Term], at: usize) {
        let word = &terms[at].word;
        let places = lexicon.exactly(&word.text);
        let before = terms[..at].last().filter(|before| before.word.touches(word));
        let after = terms.get(at + 1).filter(|after| word.touches(&after.word));
        if let Some(before) = before {
            self.add(&following(lexicon.exactly(&before.word.text), places), EXACT);
        }
        if let Some(after) = after {
            let seconds = following(places, lexicon.exactly(&after.word.text));
            self.all.extend(seconds.iter().map(|second| (second - 1, EXACT)));
        }
        if before.is_none() && after.is_none() {
            self.add(places, EXACT);
        }
    }
}
