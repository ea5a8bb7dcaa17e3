//! Reads a query: its words, and which of them a node has to match.

use compact_str::CompactString;
use itertools::Itertools;
use memchr::memmem::Finder;

use crate::model::text_index::tokens::{self, Token};
use crate::model::{Species, Word, ids};

/// A longer query is only looked for as typed, which takes no time however long it is.
const MOST_CHARACTERS: usize = 1000;

/// English function words, and what an apostrophe leaves of their contractions.
pub(crate) const FILLER: &str = "a about am an and any are aren as at be been being but by can cannot could \
    couldn d did didn do does doesn don dont for from had has hasn have haven having he her here \
    his how i if in into is isn it its ll m me might must my not of on or our please re s shall \
    she should shouldn so some t than that the their them then there these they this those to us \
    ve want was wasn we were what when where which while who whom whose why will with would \
    wouldn you your";

/// What people call a node of a species, whatever its title says.
pub(crate) const SPECIES_NOUNS: [(&str, Species); 5] = [
    ("screen", Species::View),
    ("page", Species::View),
    ("view", Species::View),
    ("flow", Species::Flow),
    ("endpoint", Species::ApiEndpoint),
];

/// How much a word says about which node is meant, from least to most.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Role {
    Filler,
    Species,
    Subject,
}

pub(super) struct Term {
    pub word: Token,
    pub role: Role,
    /// Only the terms with the highest role in the query have to match. The rest add to the score.
    pub is_required: bool,
    /// The term run together with its neighbours, since a node may write `check out` as one word.
    pub compounds: Vec<CompactString>,
}

pub(super) struct Query<'a> {
    pub typed: &'a str,
    pub terms: Vec<Term>,
    /// The species that the query names, which are preferred.
    pub species: Vec<Species>,
    /// The terms run together, to tell an exact id or title.
    pub key: CompactString,
    /// What stands between the spaces, folded but with its punctuation.
    pub literals: Vec<Finder<'static>>,
}

impl<'a> Query<'a> {
    /// `None` if the query is blank, and so asks for everything.
    pub fn parse(typed: &'a str) -> Option<Self> {
        let folded = ids::fold(typed);
        let literals = folded.split_whitespace().sorted_unstable().dedup();
        let literals: Vec<_> = literals.map(|literal| Finder::new(literal).into_owned()).collect();
        if literals.is_empty() {
            return None;
        }

        let (mut terms, mut species) = (Vec::new(), Vec::new());
        if typed.chars().nth(MOST_CHARACTERS).is_none() {
            for word in tokens::split(typed) {
                let named = named_species(typed, &word);
                species.extend(named);
                let role = if named.is_some() {
                    Role::Species
                } else if FILLER.split(' ').any(|filler| word.text == filler) {
                    Role::Filler
                } else {
                    Role::Subject
                };
                terms.push(Term { word, role, is_required: false, compounds: Vec::new() });
            }
        }
        let highest = terms.iter().map(|term| term.role).max();
        for term in &mut terms {
            term.is_required = Some(term.role) == highest;
        }
        add_compounds(typed, &mut terms);
        Some(Self { typed: typed.trim(), key: run_together(&terms), terms, species, literals })
    }

    /// Makes filler of more words, unless the query has no others.
    pub fn demote(&mut self, words: &str) {
        let is_listed = |term: &Term| words.split(' ').any(|word| term.word.text == word);
        if self.terms.iter().any(|term| term.is_required && !is_listed(term)) {
            for term in self.terms.iter_mut().filter(|term| is_listed(term)) {
                (term.role, term.is_required) = (Role::Filler, false);
            }
        }
    }

    /// How many terms a node has to match.
    pub fn required(&self) -> u32 {
        self.terms.iter().map(|term| u32::from(term.is_required)).sum()
    }
}

/// The species that a word names, as a noun or as the prefix of an id.
fn named_species(typed: &str, word: &Token) -> Option<Species> {
    let starts_id = !typed[..word.start].ends_with('-') && typed[word.end..].starts_with('-');
    if starts_id {
        let has_prefix = |species: &Species| {
            species.prefix().trim_end_matches('-').eq_ignore_ascii_case(&word.text)
        };
        if let Some(species) = Species::ALL.iter().copied().find(has_prefix) {
            return Some(species);
        }
    }
    let singular = word.text.strip_suffix('s').unwrap_or(&word.text);
    SPECIES_NOUNS.iter().find(|(noun, _)| *noun == singular).map(|(_, species)| *species)
}

fn add_compounds(typed: &str, terms: &mut [Term]) {
    let add = |parts: &mut [Term]| {
        let compound = run_together(parts);
        for part in parts {
            part.compounds.push(compound.clone());
        }
    };
    for second in 1..terms.len() {
        add(&mut terms[second - 1..=second]);
    }
    let is_one_identifier = |one: &Term, next: &Term| {
        !one.word.is_unspaced && !typed[one.word.end..next.word.start].contains(char::is_whitespace)
    };
    for identifier in terms.chunk_by_mut(is_one_identifier) {
        if identifier.len() > 2 {
            add(identifier);
        }
    }
}

fn run_together(terms: &[Term]) -> CompactString {
    terms.iter().map(|term| term.word.text.as_str()).collect()
}
