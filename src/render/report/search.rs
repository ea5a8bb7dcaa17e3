//! The search's index, as `list_nodes` built it. The page only reads a query and looks it up there.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::model::text_index::lexicon::WordNumber;
use crate::model::text_index::{fields, tokens};
use crate::model::{Graph, Species, Word, ids};
use crate::projection::search::{FILLER, SPECIES_NOUNS};

/// Latin, Greek and Cyrillic letters, which a query may have although the map doesn't.
const COMMON_LETTERS: [RangeInclusive<char>; 2] = ['\u{df}'..='\u{17f}', '\u{3b1}'..='\u{45f}'];

#[derive(Serialize)]
pub(super) struct Index<'a> {
    words: Vec<&'a str>,
    /// By word. It is empty for a word that is its own stem.
    stems: Vec<&'a str>,
    /// By word, the distance from each of its places to the next.
    places: Vec<Vec<WordNumber>>,
    /// By node, how many texts it has. The first two are its id and its title.
    texts: Vec<u32>,
    /// By text, the distance from the start of the one before, and what a word in it counts.
    starts: Vec<WordNumber>,
    weights: Vec<f32>,
    /// By node, the words of its id and of its title, run together.
    keys: Vec<[&'a str; 2]>,
    filler: &'static str,
    nouns: [(&'static str, Species); SPECIES_NOUNS.len()],
    prefixes: Vec<(&'static str, Species)>,
    /// How other letters are spelt in Latin ones.
    letters: BTreeMap<char, String>,
}

impl<'a> Index<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let index = graph.text_index();
        let (words, stems, places) = index
            .lexicon
            .entries()
            .map(|(word, stem, places)| {
                (word, if stem == word { "" } else { stem }, distances(places.iter().copied()))
            })
            .collect();
        let mut texts = vec![0; index.documents().len()];
        index.passages.iter().for_each(|passage| texts[passage.document as usize] += 1);
        Self {
            words,
            stems,
            places,
            texts,
            starts: distances(index.passages.iter().map(|passage| passage.start)),
            weights: index.passages.iter().map(|passage| passage.weight).collect(),
            keys: index.documents().map(|document| document.keys).collect(),
            filler: FILLER,
            nouns: SPECIES_NOUNS,
            prefixes: Species::ALL.iter().map(|species| (species.prefix(), *species)).collect(),
            letters: letters(graph),
        }
    }
}

fn distances(places: impl Iterator<Item = WordNumber>) -> Vec<WordNumber> {
    let mut before = 0;
    places.map(|place| place - std::mem::replace(&mut before, place)).collect()
}

fn letters(graph: &Graph) -> BTreeMap<char, String> {
    let mut used: BTreeSet<char> = COMMON_LETTERS.into_iter().flatten().collect();
    let texts = graph.nodes().iter().flat_map(fields::texts).filter(|(_, text)| !text.is_ascii());
    let written = texts.flat_map(|(_, text)| text.chars()).filter(|letter| !letter.is_ascii());
    let written: String = written.collect::<BTreeSet<char>>().into_iter().collect();
    used.extend(ids::fold(&written).chars().filter(|letter| !letter.is_ascii()));
    let spelt = |letter: char| {
        let written = letter.to_string();
        let token = tokens::split(&written).next()?;
        let is_needed = token.text.is_ascii() && ids::fold(&written) == written;
        if is_needed { Some((letter, token.text.into())) } else { None }
    };
    used.into_iter().filter_map(spelt).collect()
}
