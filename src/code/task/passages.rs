//! How well passages of code fit a task's words. Only those words are counted, so the code needs no index.

use compact_str::CompactString;
use itertools::Itertools;
use regex::{Regex, RegexBuilder};

use crate::code::{Content, Tree, matches};
use crate::error::Result;
use crate::model::text_index::tokens;
use crate::projection::search::task::subjects;

/// A larger file is data, or was generated.
const MOST_BYTES: usize = 1 << 20;
/// BM25's `k1` and `b`, as in the search.
const SATURATION: f32 = 1.6;
const LENGTH_EFFECT: f32 = 0.6;
/// A word in a name is no accident, as one in a line of code may be.
const IN_NAME: u32 = 3;

pub(super) struct Terms {
    stems: Vec<CompactString>,
    /// It matches every line that may have one of them. The others are never cut into words.
    starts: Regex,
}

/// How often a passage has each term.
pub(super) struct Counts {
    by_term: Vec<u32>,
    length: usize,
}

/// A file's number of lines and, by term, the line of each occurrence.
type Occurrences = (usize, Vec<Vec<usize>>);

impl Terms {
    /// `None` if the words have none that code could have.
    pub fn of(words: &str) -> Option<Self> {
        let stems = subjects(words).iter().map(|word| tokens::stem(word)).unique().collect_vec();
        // A stem's last letter may not be the word's, as with `stori` and `story`.
        let start = |stem: &CompactString| regex::escape(stem.trim_end_matches(['e', 'i']));
        let pattern = stems.iter().map(start).join("|");
        let starts = RegexBuilder::new(&pattern).case_insensitive(true).build().ok()?;
        if stems.is_empty() { None } else { Some(Self { stems, starts }) }
    }

    /// The position of the term of each word of a text that is one.
    fn among<'a>(&'a self, text: &'a str) -> impl Iterator<Item = usize> {
        let text = if self.starts.is_match(text) { text } else { "" };
        let stems = tokens::split(text).filter(|word| self.starts.is_match(&word.text));
        let stems = stems.map(|word| tokens::stem(&word.text));
        stems.filter_map(|stem| self.stems.iter().position(|it| *it == stem))
    }

    pub fn in_names<'a>(&self, names: impl Iterator<Item = &'a str>) -> Counts {
        let mut counts = Counts { by_term: vec![0; self.stems.len()], length: 0 };
        for name in names {
            self.among(name).for_each(|term| counts.by_term[term] += IN_NAME);
            counts.length += name.len();
        }
        counts
    }

    /// Each passage is a path, with a first and a last line unless it is the whole file.
    pub fn in_passages(
        &self,
        tree: &dyn Tree,
        passages: &[(&str, Option<(usize, usize)>)],
    ) -> Result<Vec<Counts>> {
        let files = passages.iter().filter_map(|(path, _)| tree.files().position(path));
        let by_file = tree.each(&files.sorted_unstable().dedup().collect_vec(), |_, content| {
            let text = match content {
                Content::Whole(bytes) if bytes.len() <= MOST_BYTES => matches::text(bytes)?,
                _ => return None,
            };
            Some(self.occurrences(&String::from_utf8_lossy(&text)))
        })?;
        let read = |path: &str| by_file.get(&tree.files().position(path)?)?.as_ref();
        let unread = (0, vec![Vec::new(); self.stems.len()]);
        let counts = |(path, range): &(&str, Option<(usize, usize)>)| {
            let (length, by_term) = read(path).unwrap_or(&unread);
            let (first, last) = range.unwrap_or((1, *length));
            let within = |lines: &Vec<usize>| {
                let rest = &lines[lines.partition_point(|it| *it < first)..];
                rest.partition_point(|it| *it <= last) as u32
            };
            Counts {
                by_term: by_term.iter().map(within).collect(),
                length: (last + 1).saturating_sub(first),
            }
        };
        Ok(passages.iter().map(counts).collect())
    }

    fn occurrences(&self, text: &str) -> Occurrences {
        let (mut length, mut by_term) = (0, vec![Vec::new(); self.stems.len()]);
        for line in text.lines() {
            length += 1;
            self.among(line).for_each(|term| by_term[term].push(length));
        }
        (length, by_term)
    }
}

/// Each passage's BM25 score among these.
pub(super) fn relevance(passages: &[Counts]) -> Vec<f32> {
    let all = passages.len() as f32;
    let average = passages.iter().map(|it| it.length).sum::<usize>().max(1) as f32 / all;
    let rarity = |term: usize| {
        let having = passages.iter().filter(|it| it.by_term[term] > 0).count() as f32;
        (1.0 + (all - having + 0.5) / (having + 0.5)).ln()
    };
    let rarities = (0..passages.first().map_or(0, |it| it.by_term.len())).map(rarity).collect_vec();
    let score = |passage: &Counts| {
        let length = (passage.length as f32 / average).clamp(0.5, 4.0);
        let saturation = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length);
        let terms = passage.by_term.iter().map(|&count| count as f32).zip(&rarities);
        terms.map(|(count, rarity)| rarity * count / (count + saturation)).sum()
    };
    passages.iter().map(score).collect()
}
