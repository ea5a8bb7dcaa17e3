//! Ranked search over the prose of a map. `docs/search.md` has its rules.
//!
//! `templates/report/search.mjs` ranks alike, and a browser test holds the two equal.

mod excerpt;
mod occurrences;
mod query;
mod score;
pub(crate) mod task;

use std::iter;

use excerpt::ExcerptStart;
pub(crate) use excerpt::excerpt;
use query::Query;
#[cfg(feature = "cli")]
pub(crate) use query::{FILLER, SPECIES_NOUNS};
use score::Score;

use crate::model::text_index::fields::TextField;
use crate::model::text_index::{FoldedTexts, TextIndex};
use crate::model::{Graph, Node};

/// Partial matches are given only when there are fewer complete ones than this.
const FEW: usize = 5;
const MOST_PARTIAL: usize = 10;

/// What a score is multiplied by for a node that is archived, or of a species that the query names.
const ARCHIVED: f32 = 0.7;
const NAMED_SPECIES: f32 = 1.25;

pub(crate) struct Hit {
    /// Where the node is in the graph.
    pub position: usize,
    pub is_partial: bool,
    pub excerpt: Option<ExcerptStart>,
}

/// Those of the nodes at `positions` that the query finds, best first. A blank query finds them
/// all, in the order given, and builds no index.
pub(crate) fn find(graph: &Graph, positions: impl Iterator<Item = usize>, query: &str) -> Vec<Hit> {
    let Some(query) = Query::parse(query) else {
        let plain = |position| Hit { position, is_partial: false, excerpt: None };
        return positions.map(plain).collect();
    };
    let index = graph.text_index();
    let scores = score::scores(index, &query);

    let mut found: Vec<usize> =
        positions.filter(|&at| scores[at].is_complete || scores[at].matched > 0).collect();
    let complete = found.iter().filter(|&&at| scores[at].is_complete).count();
    // Someone who gives a whole id has no use for nodes that share a part of it.
    if complete >= FEW || graph.position(query.typed).is_some() {
        found.retain(|&at| scores[at].is_complete);
    }
    let rank = |at: usize| Rank::of(&graph.nodes()[at], &index.document(at), &scores[at], &query);
    let mut ranked: Vec<(Rank, usize)> = found.into_iter().map(|at| (rank(at), at)).collect();
    ranked.sort_by(|(one, _), (other, _)| {
        one.tier.cmp(&other.tier).then(other.value.total_cmp(&one.value))
    });
    ranked.truncate(complete + MOST_PARTIAL);

    let hit = |(rank, position): (Rank, usize)| {
        let excerpt = excerpt_start(index, position, &scores[position], &query);
        Hit { position, is_partial: rank.tier == Tier::Partial, excerpt }
    };
    ranked.into_iter().map(hit).collect()
}

/// Whether the texts, taken together, match every word of the query as a node's would have to.
/// A blank query matches anything.
pub(crate) fn matches(query: &str, texts: &[&str]) -> bool {
    let Some(query) = Query::parse(query) else { return true };
    let texts = texts.iter().map(|text| (TextField::Description, *text)).collect();
    score::scores(&TextIndex::new(iter::once(texts)), &query)[0].is_complete
}

/// The groups in which results come, from first to last. Scores only order a group.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    ExactId,
    /// The id or the title has the query's words and no others.
    ExactName {
        is_archived: bool,
        is_spelt_otherwise: bool,
    },
    /// Every word is in the id or the title.
    Named,
    Complete,
    Partial,
}

struct Rank {
    tier: Tier,
    value: f32,
}

impl Rank {
    fn of(node: &Node, document: &FoldedTexts, score: &Score, query: &Query) -> Self {
        let is_archived = node.is_archived();
        let is_title = node.title().trim().eq_ignore_ascii_case(query.typed);
        let tier = if !score.is_complete {
            Tier::Partial
        } else if node.id() == query.typed {
            Tier::ExactId
        } else if is_title || (!query.key.is_empty() && document.keys.contains(&&*query.key)) {
            Tier::ExactName { is_archived, is_spelt_otherwise: !is_title }
        } else if score.named > 0 && score.named == query.required() {
            Tier::Named
        } else {
            Tier::Complete
        };

        let mut value = score.value;
        // What is only found as typed, such as `/` or two letters of a word, has no score yet.
        if score.matched == 0 {
            let names = document.names.as_bytes();
            let is_named = query.literals.iter().all(|literal| literal.find(names).is_some());
            value = if is_named { 2e-6 } else { 1e-6 };
        }
        if is_archived {
            value *= ARCHIVED;
        }
        if query.species.iter().any(|species| node.is(*species)) {
            value *= NAMED_SPECIES;
        }
        Self { tier, value }
    }
}

/// Where a node has a word of the query that its id and title lack.
fn excerpt_start(
    index: &TextIndex,
    position: usize,
    score: &Score,
    query: &Query,
) -> Option<ExcerptStart> {
    if let Some((start, _)) = score.evidence {
        return Some(start);
    }
    // Otherwise there is only something to show for a node that was found by the words as typed.
    if score.matched > 0 && (!score.is_complete || score.matched == query.required()) {
        return None;
    }
    let FoldedTexts { names, description, .. } = index.document(position);
    let unnamed = query.literals.iter().find(|literal| literal.find(names.as_bytes()).is_none())?;
    unnamed.find(description.as_bytes()).map(|byte| ExcerptStart::Folded(byte as u32))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn texts_match_a_query_when_together_they_have_every_word() {
        let texts = ["Reserve a bike", "Riders in Łódź asked for it."];
        for query in ["", "how do I reserve bikes", "lodz resreve"] {
            assert!(matches(query, &texts), "{query}");
        }
        for query in ["reserve helmet", "?!"] {
            assert!(!matches(query, &texts), "{query}");
        }
    }
}
