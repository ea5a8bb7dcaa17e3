//! Scores every document against a query, with BM25F.

use super::excerpt::ExcerptStart;
use super::occurrences::{Occurrences, is_whole};
use super::query::{Query, Role};
use crate::model::text_index::{FoldedTexts, TextIndex};

/// BM25's `k1`: the higher it is, the more a title counts over a description.
const SATURATION: f32 = 1.6;
/// What filler counts, and two terms that stand side by side, against a term of their rarity.
const FILLER_WEIGHT: f32 = 0.15;
const PHRASE_WEIGHT: f32 = 0.3;

#[derive(Clone, Default)]
pub(super) struct Score {
    pub value: f32,
    /// How many of the required terms the document has.
    pub matched: u32,
    /// How many of those are whole words of its id or title.
    pub named: u32,
    /// Whether it has all the required terms, or else all the query's words as they were typed.
    pub is_complete: bool,
    /// Where the most telling term stands of those that the id and title lack, and its score.
    pub evidence: Option<(ExcerptStart, f32)>,
}

/// One score for each document.
pub(super) fn scores(index: &TextIndex, query: &Query) -> Vec<Score> {
    let mut scores = vec![Score::default(); index.documents().len()];
    let mut before = Occurrences::default();
    for (at, term) in query.terms.iter().enumerate() {
        let found = Occurrences::of(&index.lexicon, &query.terms, at);
        let weight = if term.role == Role::Filler { FILLER_WEIGHT } else { 1.0 };
        add(index, &found, weight, term.is_required, &mut scores);
        if !before.all.is_empty() {
            add(index, &found.after(&before), PHRASE_WEIGHT, false, &mut scores);
        }
        before = found;
    }
    let required = query.required();
    for (score, document) in scores.iter_mut().zip(index.documents()) {
        score.is_complete =
            (required > 0 && score.matched == required) || has_literals(&document, query);
    }
    scores
}

fn has_literals(document: &FoldedTexts, query: &Query) -> bool {
    let texts = [document.names.as_bytes(), document.description.as_bytes()];
    query.literals.iter().all(|literal| texts.iter().any(|text| literal.find(text).is_some()))
}

fn add(
    index: &TextIndex,
    found: &Occurrences,
    weight: f32,
    is_required: bool,
    scores: &mut [Score],
) {
    let mut passage_of = index.locator();
    let found: Vec<_> =
        found.all.iter().map(|&(place, worth)| (passage_of(place), place, worth)).collect();
    let groups: Vec<_> = found.chunk_by(|one, next| one.0.document == next.0.document).collect();
    let (all, having) = (scores.len() as f32, groups.len() as f32);
    let rarity = (1.0 + (all - having + 0.5) / (having + 0.5)).ln();

    for group in groups {
        let (mut frequency, mut is_named) = (0.0, false);
        let (mut best, mut best_place, mut best_worth) = group[0];
        for &(passage, place, worth) in group {
            frequency += worth * passage.weight;
            is_named |= passage.field.is_name() && is_whole(worth);
            if worth > best_worth {
                (best, best_place, best_worth) = (passage, place, worth);
            }
        }
        // The worth counts outside the saturation too, so that many fragments stay below a word.
        let value = weight * rarity * best_worth * frequency / (frequency + SATURATION);
        let score = &mut scores[best.document as usize];
        score.value += value;
        if !is_required {
            continue;
        }
        score.matched += 1;
        if is_named {
            score.named += 1;
        } else if !best.field.is_name() && score.evidence.is_none_or(|(_, most)| value > most) {
            let start = ExcerptStart::Token { text: best.text, word: best_place - best.start };
            score.evidence = Some((start, value));
        }
    }
}
