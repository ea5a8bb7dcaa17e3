//! The proof of acceptances, in the words and tables that the formats of a check share.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::check::location;
use super::markdown::{code, table, text};
use crate::code::proof::Counts;
use crate::model::Platform;
use crate::model::results::{CheckMap, Unproven};
use crate::model::words::ProofState;

/// As in `1 failed, 12 passed, 3 untested`.
fn tally(counts: &BTreeMap<ProofState, usize>) -> String {
    counts.iter().rev().map(|(state, count)| format!("{count} {state}")).join(", ")
}

/// The counts by platform, once any acceptance has a test. Until then they would only be noise.
pub fn tallies(counts: Option<&Counts>) -> Vec<(Platform, String)> {
    let counts = counts.into_iter().flatten();
    if counts.clone().flat_map(|(_, it)| it.keys()).all(|it| *it == ProofState::Untested) {
        return Vec::new();
    }
    counts.map(|(platform, counts)| (*platform, tally(counts))).collect()
}

/// As in `src/gifts.test.ts:12`, or empty.
pub fn place(entry: &Unproven) -> String {
    entry.path.as_ref().map(|path| location(path, entry.line)).unwrap_or_default()
}

/// The tables of a pull request's comment, with at most this many rows each.
pub(super) fn markdown(check: &CheckMap, most: usize) -> String {
    const CELL: usize = 400;
    let row = |it: Unproven| {
        let [what, advice] = [&it.what, &it.advice].map(|it| text(&it.replace('`', "\""), CELL));
        [code(&place(&it)), what, advice]
    };
    let rows: Vec<_> = check.unproven.iter().map(row).collect();
    let unproven = table("Unproven", ["Where", "What", "What to do"], rows.into_iter(), most);
    let rows = tallies(check.proof.as_ref())
        .into_iter()
        .map(|(platform, tally)| [platform.to_string(), tally]);
    unproven + &table("Proof", ["Platform", "Acceptances"], rows, most)
}
