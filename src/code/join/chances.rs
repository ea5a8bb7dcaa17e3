//! From scores to probabilities, given that a node takes one item at most and an item one node.

use foldhash::HashMap;

const PASSES: usize = 12;
/// Beyond this, odds would swallow their rivals' in a sum.
const HIGHEST_SCORE: f32 = 25.0;

/// One of the ways to pair a taker with an item.
pub(super) struct Bid {
    pub taker: usize,
    pub item: usize,
    pub score: f32,
}

/// By bid. It is a softmax over each taker's items and "none", in which an item counts only as far
/// as the other takers leave it free. That depends on their own choices, so it is repeated until it
/// settles. This is belief propagation for a matching.
pub(super) fn chances(bids: &[Bid]) -> Vec<f32> {
    let takers = numbered(bids.iter().map(|it| it.taker));
    let items = numbered(bids.iter().map(|it| it.item));
    let odds: Vec<f64> =
        bids.iter().map(|it| f64::from(it.score.min(HIGHEST_SCORE)).exp()).collect();
    let mut free = odds.clone();
    for _ in 0..PASSES {
        let wanted = against_rivals(&odds, &free, &takers);
        free = against_rivals(&odds, &wanted, &items);
    }
    let last = against_rivals(&free, &free, &takers);
    last.iter().map(|odds| (odds / (1.0 + odds)) as f32).collect()
}

/// Each bid's odds against "none" and the strengths of the other bids on its side.
fn against_rivals(odds: &[f64], strengths: &[f64], sides: &[usize]) -> Vec<f64> {
    let mut sums = vec![0.0; sides.len()];
    for (&side, strength) in sides.iter().zip(strengths) {
        sums[side] += strength;
    }
    (0..odds.len()).map(|at| odds[at] / (1.0 + sums[sides[at]] - strengths[at])).collect()
}

/// Each key as the position at which it first occurs.
fn numbered(keys: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut firsts = HashMap::default();
    keys.enumerate().map(|(at, key)| *firsts.entry(key).or_insert(at)).collect()
}
