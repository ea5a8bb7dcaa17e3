//! The screens that are one view: those of one name, in apps for different platforms.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;
use itertools::Itertools;

use super::titles;
use crate::code::{Index, platforms};
use crate::model::Platform;
use crate::model::text_index::tokens::{split, stem};

/// By each screen that has siblings, the first of them. Where two apps share a platform, as a shop
/// and its back office do, the larger one's screen is the sibling.
pub(super) fn siblings(index: &Index) -> HashMap<usize, usize> {
    let screens = index.items.all.iter().enumerate().filter(|(_, it)| !it.is_ignored);
    let screens = screens
        .filter_map(|(at, it)| Some((at, &index.found(it)?.app, platforms::of_item(index, it))));
    let screens = screens.filter(|it| !it.2.is_empty()).collect_vec();
    let sizes = screens.iter().counts_by(|it| it.1);
    let alike = screens
        .iter()
        .into_group_map_by(|it| subject(&titles::title(&index.items.all[it.0], index)));
    let mut siblings = HashMap::default();
    for group in alike.values() {
        let rivals = group.iter().counts_by(|it| (it.1, &it.2));
        let single = group.iter().filter(|it| rivals[&(it.1, &it.2)] == 1);
        let (mut taken, mut chosen) = (BTreeSet::<Platform>::new(), Vec::new());
        for (item, _, platforms) in single.sorted_by_key(|it| (Reverse(sizes[it.1]), it.0)) {
            if taken.is_disjoint(platforms) {
                taken.extend(platforms);
                chosen.push(*item);
            }
        }
        if let [first, _, ..] = chosen[..] {
            siblings.extend(chosen.iter().map(|&item| (item, first)));
        }
    }
    siblings
}

/// A title's letters without their endings, and whether it is about many things. So "Orders" and
/// "Order list" are alike, as are "Order" and "Order detail".
fn subject(title: &str) -> (String, bool) {
    let mut words = split(title).map(|it| it.text).collect_vec();
    let is_many = match &words[..] {
        [_, .., last] if last == "list" || last.starts_with("detail") => {
            words.pop().is_some_and(|it| it == "list")
        }
        _ => words.last().is_some_and(|it| it.ends_with('s')),
    };
    (words.iter().map(|it| stem(it)).join(""), is_many)
}
