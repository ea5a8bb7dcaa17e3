//! The vocabularies of `tools.yaml` as enums, and what the format says about their words.
//!
//! They are open: a stored word that we don't know parses to `None`, and stays in the JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

include!(concat!(env!("OUT_DIR"), "/generated/words.rs"));

/// The surface of a quality finding that belongs to no single one.
pub(crate) const CROSS_SURFACE: &str = "cross-surface";

pub(crate) trait Word: Copy + 'static {
    const ALL: &[Self];
    const GROUPS: &[(&str, &[Self])];
    const VOCABULARY: Vocabulary;

    fn parse(word: &str) -> Option<Self>;
    fn as_str(self) -> &'static str;
}

pub(crate) struct Vocabulary {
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

impl Species {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Flow => "F-",
            Self::View => "V-",
            Self::DataModel => "DM-",
            Self::ApiEndpoint => "API-",
            Self::Acceptance => "AC-",
            Self::Decision => "DEC-",
        }
    }

    /// Flows and views: what a user walks through, and what an acceptance covers.
    pub fn is_surface(self) -> bool {
        matches!(self, Self::Flow | Self::View)
    }
}

impl EdgeType {
    pub fn allows(self, source: Species, target: Species) -> bool {
        use Species::{Acceptance, ApiEndpoint, DataModel, Decision, Flow, View};
        matches!(
            (source, self, target),
            (Flow | View, Self::Composes, Flow | View)
                | (View | Flow | ApiEndpoint, Self::Calls, ApiEndpoint)
                | (ApiEndpoint, Self::Calls, View)
                | (View, Self::Displays, DataModel)
                | (ApiEndpoint, Self::Queries, DataModel)
                | (Acceptance, Self::Covers, View | Flow)
                | (Decision, Self::Supersedes, Decision)
                | (Decision, Self::Generates, Acceptance)
                | (Decision, Self::Impacts, Flow | View | DataModel | ApiEndpoint)
        )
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
