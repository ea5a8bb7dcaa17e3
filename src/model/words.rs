//! The vocabularies of `tools.yaml` as enums, and what the format says about their words.
//!
//! They are open: a stored word that we don't know parses to `None`, and stays in the JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

include!(concat!(env!("OUT_DIR"), "/generated/words.rs"));

/// The surface of a quality finding that belongs to no single one.
pub(crate) const CROSS_SURFACE: &str = "cross-surface";

pub trait Word: Copy + 'static {
    const ALL: &[Self];
    const GROUPS: &[(&str, &[Self])];
    const VOCABULARY: Vocabulary;

    fn parse(word: &str) -> Option<Self>;
    fn as_str(self) -> &'static str;

    /// The word as a person may have typed it: in any letter case, and with spaces around it.
    fn parse_loosely(typed: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.as_str().eq_ignore_ascii_case(typed.trim()))
    }
}

pub struct Vocabulary {
    pub words: &'static [&'static str],
    /// (old word, its successor)
    pub renamed: &'static [(&'static str, &'static str)],
    /// (word, the advice that its refusal gives)
    pub refused: &'static [(&'static str, &'static str)],
}

impl Vocabulary {
    /// What to tell someone who gave `word`, which is not one of ours.
    pub fn advice(&self, word: &str) -> String {
        let allowed = format!("Use one of: {}.", self.words.join(", "));
        match self.refused.iter().find(|(refused, _)| refused.eq_ignore_ascii_case(word)) {
            Some((_, advice)) => format!("{advice} {allowed}"),
            None => allowed,
        }
    }
}

/// What `tools.yaml` declares about a species.
pub struct SpeciesFacts {
    pub prefix: &'static str,
    pub needs_platforms: bool,
    pub picture: Picture,
    pub label: &'static str,
    /// Such a node belongs to no product, and counts in no delivery or health figure.
    pub is_planning: bool,
    /// Older validators reject the species.
    pub is_newer: bool,
}

impl Species {
    pub fn prefix(self) -> &'static str {
        self.facts().prefix
    }

    /// The species whose prefix an id has.
    pub fn of_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|species| id.starts_with(species.prefix()))
    }

    /// Flows and views: what a user walks through, and what an acceptance covers.
    pub fn is_surface(self) -> bool {
        matches!(self, Self::Flow | Self::View)
    }
}

impl EdgeType {
    pub fn allows(self, source: Species, target: Species) -> bool {
        self.ends().contains(&[source, target])
    }

    /// The first type that may lead from one species to the other.
    pub fn between(source: Species, target: Species) -> Option<Self> {
        Self::ALL.iter().copied().find(|edge_type| edge_type.allows(source, target))
    }

    /// Whether it is allowed only at species that older validators reject.
    pub fn is_newer(self) -> bool {
        self.ends().iter().all(|ends| ends.iter().any(|species| species.facts().is_newer))
    }
}

impl Platform {
    /// The platform and the path of an argument such as `ios=results.xml`.
    pub fn before_path(given: &str) -> (Option<Self>, &str) {
        let stated = given.split_once('=').and_then(|(it, path)| Some((Self::parse(it)?, path)));
        stated.map_or((None, given), |(platform, path)| (Some(platform), path))
    }
}

impl DecisionStatus {
    pub fn implied_status(self) -> Status {
        match self {
            Self::Proposed => Status::Discovery,
            Self::Approved => Status::Backlog,
            Self::Enacted => Status::Live,
            Self::Rejected | Self::Deprecated | Self::Superseded => Status::Archived,
        }
    }
}

impl Status {
    /// Today's name for a status that an older bundle or event may hold.
    pub fn modern_name(stored: &str) -> &str {
        let renamed = Self::VOCABULARY.renamed.iter().find(|(old, _)| *old == stored);
        match (renamed, stored) {
            (Some((_, new)), _) => new,
            (None, "blocked") => Self::Development.as_str(),
            (None, _) => stored,
        }
    }
}
