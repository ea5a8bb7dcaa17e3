//! A rename in the code looks like a removal and an addition, and only its author can tell which it
//! was. So a new item is offered a node that has lost its code, beside a node of its own.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;

use super::proposal::{NewNode, Proposal, Target};
use super::{fixes, titles};
use crate::code::drift::Drift;
use crate::code::link::Links;
use crate::code::paths::is_method;
use crate::model::args::{Fix, UpdateNode};

/// The change that gives an item to an old node.
pub(super) struct Offer {
    pub fix: Fix,
    /// The node's file is certain to have become the file of this item, and neither has another like it.
    pub is_certain: bool,
}

/// By item. Each node that has lost its code goes to the one new item that is most like it.
pub(super) fn offers<'a>(
    links: &Links,
    drift: &[Drift],
    proposals: &[Proposal<'a>],
    relinked: &HashMap<usize, Fix>,
) -> HashMap<usize, Offer> {
    let (mut orphans, mut moved) = (HashMap::<_, IndexSet<usize>>::default(), HashMap::default());
    for drift in drift {
        let Some(node) = drift.failing_node() else { continue };
        let is_orphan =
            matches!(drift, Drift::PlatformMissing { .. }) || !links.code[node].has_items();
        if is_orphan && !relinked.contains_key(&node) {
            orphans.entry(links.node(node).species()).or_default().insert(node);
        }
        if let Drift::Broken { moved: Some(file), .. } = drift {
            let stored = links.node(node);
            let key = (file.to.as_str(), stored.species(), method(stored.code_names().next()));
            if !links.code[node].has_items() {
                Vec::push(moved.entry(key).or_default(), (node, file.is_certain));
            }
        }
    }

    let key = |new: &NewNode<'a>| Some((new.path?, Some(new.species), method(new.name)));
    let new_nodes = proposals
        .iter()
        .filter_map(|it| if let Target::New(new) = &it.target { key(new) } else { None });
    let (alike, mut pairs) = (new_nodes.counts(), Vec::new());
    for proposal in proposals {
        let item = links.item(proposal.item);
        let (Target::New(new), Some(orphans)) =
            (&proposal.target, orphans.get(&Some(item.species)))
        else {
            continue;
        };
        let by_git = key(new).and_then(|key| moved.get(&key)).map_or(&[][..], Vec::as_slice);
        let only = if orphans.len() == 1 { orphans.first().copied() } else { None };
        let candidates =
            proposal.nearest.iter().copied().chain(by_git.iter().map(|it| it.0)).chain(only);
        for node in candidates.filter(|node| orphans.contains(node)) {
            // A file with several routes says nothing about which of them became which.
            let is_certain =
                by_git == [(node, true)] && key(new).is_some_and(|key| alike[&key] == 1);
            let is_paired = by_git.iter().any(|it| it.0 == node);
            let likeness = strsim::sorensen_dice(&new.title, links.node(node).title());
            let rank = likeness + f64::from(is_paired) + f64::from(is_certain);
            pairs.push((rank, proposal.item, new, node, is_certain));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut offers, mut taken) = (HashMap::default(), HashSet::default());
    for (_, item, new, node, is_certain) in pairs {
        if !offers.contains_key(&item) && taken.insert(node) {
            offers.insert(item, Offer { fix: relink(links, node, item, new), is_certain });
        }
    }
    offers
}

pub(super) fn method(name: Option<&str>) -> Option<&str> {
    name?.split(' ').next().filter(|word| is_method(word))
}

/// The change that gives a node the links of the one that would be created, in place of its own
/// dead ones. A title that is only the old name follows too.
fn relink(links: &Links, position: usize, item: usize, new: &NewNode) -> Fix {
    let node = links.node(position);
    let old_paths: Vec<&str> = links.code[position].dead_entries().collect();
    let old_names: Vec<&str> =
        links.lost_names(position).filter(|name| Some(*name) != new.name).collect();
    let mut change = UpdateNode::new(node.id());
    change.remove = fixes::removed(&old_paths, &old_names);
    change.add = fixes::added(new.path.as_slice(), new.name.as_slice());
    let names = node.code_names().filter(|it| Some(*it) == new.name || old_names.contains(it));
    let title =
        titles::followed(node, &names.collect_vec(), links.item(item), links.index, &new.title);
    change.patch = title.map(fixes::title);
    change.into()
}
