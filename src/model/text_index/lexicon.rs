//! The distinct words of a map, and the ways in which a query's word can lead to them.

use compact_str::CompactString;
use foldhash::HashMap;
use indexmap::IndexMap;

use super::tokens;

/// A word's number when all the words of a map are counted in order. Neighbours differ by one.
pub(crate) type WordNumber = u32;

/// Each distinct word with its places, in ascending order.
pub(crate) type Postings = IndexMap<CompactString, Vec<WordNumber>, foldhash::fast::RandomState>;

/// Longer words are hashes and the like, which nobody mistypes or writes apart.
const LONGEST_WORD: usize = 40;
const MOST_PARTS: usize = 4;

pub(crate) struct Lexicon {
    places: Postings,
    /// For each word of `places`, its stem and the set of its letters.
    shapes: Vec<(CompactString, u32)>,
    /// For each stem, the words of `places` that have it.
    forms: HashMap<CompactString, Vec<usize>>,
}

impl Lexicon {
    pub fn new(places: Postings) -> Self {
        let shapes: Vec<_> =
            places.keys().map(|word| (tokens::stem(word), letters(word))).collect();
        let mut forms = HashMap::<CompactString, Vec<usize>>::default();
        for (word, (stem, _)) in shapes.iter().enumerate() {
            forms.entry(stem.clone()).or_default().push(word);
        }
        Self { places, shapes, forms }
    }

    /// Each word with its stem and its places.
    #[cfg(feature = "cli")]
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str, &[WordNumber])> {
        let entries = self.places.iter().zip(&self.shapes);
        entries.map(|((word, places), (stem, _))| (word.as_str(), stem.as_str(), places.as_slice()))
    }

    pub fn exactly(&self, word: &str) -> &[WordNumber] {
        self.places.get(word).map_or(&[], Vec::as_slice)
    }

    /// Where the word stands with any ending, in ascending order.
    pub fn with_any_ending(&self, word: &str) -> Vec<WordNumber> {
        self.places_of(self.forms.get(&tokens::stem(word)).into_iter().flatten())
    }

    fn places_of<'a>(&self, words: impl Iterator<Item = &'a usize>) -> Vec<WordNumber> {
        let mut places: Vec<_> = words.flat_map(|&word| &self.places[word]).copied().collect();
        places.sort();
        places
    }

    /// The longer words that have this one inside them.
    pub fn containing(&self, fragment: &str) -> impl Iterator<Item = (&str, &[WordNumber])> {
        let wanted = letters(fragment);
        let words = self.places.iter().zip(&self.shapes);
        words
            .filter(move |(_, (_, letters))| letters & wanted == wanted)
            .map(|((word, places), _)| (word.as_str(), places.as_slice()))
            .filter(move |(word, _)| word.len() > fragment.len() && word.contains(fragment))
    }

    /// Where the word is written in parts, as `sendgift` is in `send_gift`.
    pub fn written_apart(&self, word: &str) -> Vec<WordNumber> {
        let mut found = Vec::new();
        if word.is_ascii() && word.len() <= LONGEST_WORD {
            for cut in 1..word.len() {
                self.follow(self.exactly(&word[..cut]), &word[cut..], 1, &mut found);
            }
        }
        found
    }

    /// `ends` are the places at which the first `parts` parts end, and `rest` has to follow them.
    fn follow(&self, ends: &[WordNumber], rest: &str, parts: usize, found: &mut Vec<WordNumber>) {
        if ends.is_empty() || parts == MOST_PARTS {
            return;
        }
        found.extend(following(ends, &self.with_any_ending(rest)));
        for cut in 1..rest.len() {
            let ends = following(ends, self.exactly(&rest[..cut]));
            self.follow(&ends, &rest[cut..], parts + 1, found);
        }
    }

    /// Where the words stand that this one is the likeliest typo of, in ascending order.
    pub fn corrected(&self, typed: &str) -> Vec<WordNumber> {
        // A wrong digit makes another number, not a typo.
        if !typed.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Vec::new();
        }
        let most_edits = match typed.len() {
            4..8 => 1,
            8..=LONGEST_WORD => 2,
            _ => return Vec::new(),
        };
        let (typed_stem, typed_letters) = (tokens::stem(typed), letters(typed));
        let stem_letters = letters(&typed_stem);
        let mut near = Vec::new();
        for (word, (stem, letters)) in self.places.keys().zip(&self.shapes) {
            // An edit takes away at most one letter, so most words are ruled out without counting.
            let lacks = |wanted: u32| (wanted & !letters).count_ones() as usize;
            if lacks(typed_letters) <= most_edits
                && let Some(edits) = edits(typed, word, most_edits)
            {
                near.push((edits, stem));
            } else if lacks(stem_letters) <= 1
                && typed_stem.len() >= 5
                && edits(&typed_stem, stem, 1).is_some()
            {
                // The typo comes with another ending, which counts as a second edit.
                near.push((2, stem));
            }
        }
        let fewest = near.iter().map(|(edits, _)| *edits).min();
        let nearest = near.iter().filter(|(edits, _)| Some(*edits) == fewest);
        let mut places = self.places_of(nearest.flat_map(|(_, stem)| &self.forms[*stem]));
        places.dedup();
        places
    }
}

/// The places of `second` that come right after one of `first`. Both are in ascending order.
pub(crate) fn following(first: &[WordNumber], second: &[WordNumber]) -> Vec<WordNumber> {
    let mut first = first.iter().peekable();
    let mut found = Vec::new();
    for &place in second {
        while first.next_if(|&&before| before + 1 < place).is_some() {}
        if first.peek().is_some_and(|&&before| before + 1 == place) {
            found.push(place);
        }
    }
    found
}

/// How many letters were added, dropped, changed or swapped, if that can pass for a typo.
fn edits(typed: &str, word: &str, most: usize) -> Option<usize> {
    if typed.len().abs_diff(word.len()) > most || word.len() < 4 {
        return None;
    }
    // Changing one letter of four mostly gives another real word, as with `cart` and `card`.
    if typed.len() == 4 && word.len() == 4 && letters(typed) != letters(word) {
        return None;
    }
    let edits = strsim::osa_distance(typed, word);
    if edits <= most { Some(edits) } else { None }
}

/// A set of bits, one for each letter of the word. Other bytes share those bits.
fn letters(word: &str) -> u32 {
    word.bytes().fold(0, |set, byte| set | 1 << (byte % 32))
}
