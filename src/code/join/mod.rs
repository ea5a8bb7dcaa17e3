//! Which node each item without one is, on a map that people wrote in their own words.
//!
//! `likeness` scores a node against an item. The `joiner` links the pairs that stand clear of all
//! their rivals, in rounds, since each link is evidence about its neighbours. What is left is undecided.

mod items;
mod joiner;
mod likeness;
mod mentions;
mod words;

use foldhash::HashMap;
use itertools::Itertools;

pub(super) use self::joiner::product_of_app;
use self::joiner::{Joiner, Pair};
use super::Workspace;
use super::link::Links;

/// A node's best item is undecided from this score on, and those close behind it from the next.
const DOUBT: f32 = 0.15;
const DOUBT_IF_BEHIND: f32 = 0.25;
const CLOSE: f32 = 0.35;
const MOST_UNDECIDED: usize = 5;
const MOST_CANDIDATES: usize = 3;
const MOST_ROUNDS: usize = 60;

/// Each is by item.
#[derive(Default)]
pub(super) struct Joins {
    pub sure: HashMap<usize, usize>,
    /// The nodes that it may be, best first. Until someone says, it must get no node of its own.
    pub undecided: HashMap<usize, Vec<usize>>,
    /// The nodes that are most like it, including those that have lost their code.
    pub nearest: HashMap<usize, Vec<usize>>,
}

impl Joins {
    /// `siblings` has, by each screen that has any, the first of them.
    pub fn new(links: &Links, siblings: &HashMap<usize, usize>, workspace: &dyn Workspace) -> Self {
        let unmapped = links.unmapped().into_group_map_by(|&it| links.item(it).species);
        let mut joiner = Joiner::new(links, siblings);
        for (species, items) in unmapped.into_iter().sorted() {
            joiner.add_seekers(species, &items, workspace);
        }
        let (mut pairs, mut joins) = (joiner.pairs(), Self::default());
        for pair in best_first(&pairs) {
            add_candidate(joins.nearest.entry(pair.item).or_default(), pair.node);
        }
        for _ in 0..MOST_ROUNDS {
            if !joiner.link_the_surest(&pairs) {
                break;
            }
            pairs = joiner.pairs();
        }
        for own in pairs.chunk_by(|a, b| a.node == b.node) {
            let (best, is_lost) = (own[0].score, joiner.is_lost(own[0].node));
            for (rank, pair) in own.iter().enumerate().take(MOST_UNDECIDED) {
                let least = if rank == 0 { DOUBT } else { DOUBT_IF_BEHIND.max(best - CLOSE) };
                if pair.score >= least && !is_lost {
                    joins.undecided.entry(pair.item).or_default();
                }
            }
        }
        for pair in best_first(&pairs).filter(|it| !joiner.is_lost(it.node)) {
            joins.undecided.entry(pair.item).and_modify(|it| add_candidate(it, pair.node));
        }
        Self { sure: joiner.sure, ..joins }
    }
}

fn best_first(pairs: &[Pair]) -> impl Iterator<Item = &Pair> {
    pairs.iter().filter(|it| it.score >= DOUBT).sorted_by(|a, b| b.score.total_cmp(&a.score))
}

fn add_candidate(candidates: &mut Vec<usize>, node: usize) {
    if candidates.len() < MOST_CANDIDATES {
        candidates.push(node);
    }
}
