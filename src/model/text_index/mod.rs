//! What a search needs to know about a map, derived in one pass over its texts.

pub(crate) mod fields;
pub(crate) mod lexicon;
pub(crate) mod tokens;

use std::{array, fmt};

use self::fields::TextField;
use self::lexicon::{Lexicon, Postings, WordNumber};
use self::tokens::Token;
use crate::model::ids;

/// BM25's `b`: how much less a word counts in a text that is longer than others of its kind.
const LENGTH_EFFECT: f32 = 0.6;

pub(crate) struct TextIndex {
    pub lexicon: Lexicon,
    /// In the order of their places.
    pub passages: Vec<Passage>,
    /// The parts of every `FoldedTexts`, end to end, and the bytes at which they start and end.
    parts: String,
    bounds: Vec<usize>,
}

/// What is compared with a query as it was typed, and not word by word.
pub(crate) struct FoldedTexts<'a> {
    /// The folded id and title, a line each.
    pub names: &'a str,
    /// The folded description.
    pub description: &'a str,
    /// The id's words and the title's words, each run together, to tell an exact hit.
    pub keys: [&'a str; 2],
}

const PARTS: usize = 4;

/// One text of a document.
pub(crate) struct Passage {
    pub document: u32,
    /// Which of the document's texts it is.
    pub text: u32,
    pub field: TextField,
    /// The place of its first word.
    pub start: WordNumber,
    length: u32,
    /// What one occurrence of a word in it counts.
    pub weight: f32,
}

impl fmt::Debug for TextIndex {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("TextIndex").finish_non_exhaustive()
    }
}

impl TextIndex {
    pub fn new<'a>(documents: impl Iterator<Item = Vec<(TextField, &'a str)>>) -> Self {
        let (mut places, mut passages) = (Postings::default(), Vec::new());
        let (mut parts, mut bounds) = (String::new(), vec![0]);
        let (mut start, mut words, mut own_parts) = (0, Vec::new(), Default::default());
        for (document, texts) in (0..).zip(documents) {
            for (text, (field, written)) in (0..).zip(texts) {
                words.clear();
                words.extend(tokens::split(written));
                add_parts(&mut own_parts, field, written, &words);
                add_places(&mut places, &words, start);
                let length = words.len() as u32;
                passages.push(Passage { document, text, field, start, length, weight: 0.0 });
                // One place stays empty, so that words of two passages are never neighbours.
                start += length + 1;
            }
            for part in &mut own_parts {
                parts.push_str(part);
                bounds.push(parts.len());
                part.clear();
            }
        }
        weigh(&mut passages);
        Self { lexicon: Lexicon::new(places), passages, parts, bounds }
    }

    pub fn documents(&self) -> impl ExactSizeIterator<Item = FoldedTexts<'_>> {
        (0..self.bounds.len() / PARTS).map(|position| self.document(position))
    }

    pub fn document(&self, position: usize) -> FoldedTexts<'_> {
        let bounds = &self.bounds[position * PARTS..];
        let [names, description, id, title] =
            array::from_fn(|part| &self.parts[bounds[part]..bounds[part + 1]]);
        FoldedTexts { names, description, keys: [id, title] }
    }

    /// Finds the passage of each place, if the places come in ascending order.
    pub fn locator<'a>(&'a self) -> impl FnMut(WordNumber) -> &'a Passage {
        let mut rest = self.passages.as_slice();
        move |place| {
            while rest.get(1).is_some_and(|next| next.start <= place) {
                rest = &rest[1..];
            }
            &rest[0]
        }
    }
}

fn add_parts(parts: &mut [String; PARTS], field: TextField, written: &str, words: &[Token]) {
    let [names, description, id, title] = parts;
    let folded = match field {
        TextField::Id | TextField::Title => {
            let key = if field == TextField::Id { id } else { title };
            key.extend(words.iter().map(|word| word.text.as_str()));
            names
        }
        TextField::Description => description,
        _ => return,
    };
    if !folded.is_empty() {
        folded.push('\n');
    }
    folded.push_str(&ids::fold(written));
}

fn add_places(places: &mut Postings, words: &[Token], start: WordNumber) {
    let mut place = start;
    for run in words.chunk_by(Token::touches) {
        // `TypeScript` is one word as much as it is two, and can be mistyped as one.
        if run.len() > 1 && !run[0].is_unspaced {
            let whole = run.iter().map(|word| word.text.as_str()).collect();
            places.entry(whole).or_default().push(place);
        }
        for word in run {
            match places.get_mut(word.text.as_str()) {
                Some(known) => known.push(place),
                None => places.extend([(word.text.clone(), vec![place])]),
            }
            place += 1;
        }
    }
}

/// Ids, titles and prose are each measured against the average length of their own kind.
fn weigh(passages: &mut [Passage]) {
    let kind = |passage: &Passage| match passage.field {
        TextField::Id => 0,
        TextField::Title => 1,
        _ => 2,
    };
    let (mut words, mut counts) = ([0_usize; 3], [0_usize; 3]);
    for passage in passages.iter() {
        words[kind(passage)] += passage.length as usize;
        counts[kind(passage)] += 1;
    }
    for passage in passages {
        let average = words[kind(passage)].max(1) as f32 / counts[kind(passage)] as f32;
        // Without a floor, a word in a short label would count as much as one in a title.
        let shortest = if passage.field.is_name() { 0.0 } else { 0.5 };
        let relative = (passage.length as f32 / average).clamp(shortest, 4.0);
        passage.weight = passage.field.weight() / (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * relative);
    }
}
