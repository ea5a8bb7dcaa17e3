//! A rename in the code looks like a removal and an addition, and only its author can tell which it
//! was. So a new item is offered a node that has lost its code, beside a node of its own.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::fixes;
use super::proposal::{NewNode, Proposal, Target};
use crate::code::drift::Drift;
use crate::code::link::Links;
use crate::code::names;
use crate::model::Species;
use crate::model::args::{Fix, UpdateNode, UpdateNodePatch};

/// The change that gives an item to an old node.
pub(super) struct Offer {
    pub fix: Fix,
    /// The node's file is certain to have become the file of this screen, which settles it.
    pub is_certain: bool,
}

/// By item. Each node that has lost its code goes to the one new item that is most like it.
pub(super) fn offers(
    links: &Links,
    drift: &[Drift],
    proposals: &[Proposal],
    relinked: &HashMap<usize, Fix>,
) -> HashMap<usize, Offer> {
    let (mut orphans, mut moved) = (HashMap::<_, IndexSet<usize>>::default(), HashMap::default());
    for drift in drift {
        let Some(node) = drift.failing_node() else { continue };
        if !relinked.contains_key(&node) && !links.code[node].has_items() {
            orphans.entry(links.node(node).species()).or_default().insert(node);
        }
        if let Drift::Broken { moved: Some(file), .. } = drift {
            moved.insert(file.to.as_str(), (node, file.is_certain));
        }
    }

    let mut pairs = Vec::new();
    for proposal in proposals {
        let item = links.item(proposal.item);
        let (Target::New(new), Some(orphans)) =
            (&proposal.target, orphans.get(&Some(item.species)))
        else {
            continue;
        };
        let by_git = new.path.and_then(|path| moved.get(path)).copied();
        let only = if orphans.len() == 1 { orphans.first().copied() } else { None };
        let candidates = proposal.nearest.iter().copied().chain(by_git.map(|it| it.0)).chain(only);
        for node in candidates.filter(|node| orphans.contains(node)) {
            // A router's file says nothing about which of its routes was renamed.
            let is_certain = by_git == Some((node, true))
                && item.species == Species::View
                && item.file.is_none();
            let is_paired = by_git.is_some_and(|it| it.0 == node);
            let likeness = strsim::sorensen_dice(&new.title, links.node(node).title());
            let rank = likeness + f64::from(is_paired) + f64::from(is_certain);
            pairs.push((rank, proposal.item, new, node, is_certain));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut offers, mut taken) = (HashMap::default(), HashSet::default());
    for (_, item, new, node, is_certain) in pairs {
        if !offers.contains_key(&item) && taken.insert(node) {
            offers.insert(item, Offer { fix: relink(links, node, new), is_certain });
        }
    }
    offers
}

/// The change that gives a node the links of the one that would be created, in place of its own
/// dead ones. A title that only spells the old name follows too.
fn relink(links: &Links, position: usize, new: &NewNode) -> Fix {
    let node = links.node(position);
    let old_paths: Vec<&str> = links.code[position].dead_entries().collect();
    let old_names: Vec<&str> = node.code_names().filter(|name| Some(*name) != new.name).collect();
    let spelling = |name: &str| names::letters(&names::key(new.species, name));
    // A route's title may end with its router, as in `GET / (orders)`.
    let title = spelling(node.title().split(" (").next().unwrap_or_default());
    let mut change = UpdateNode::new(node.id());
    change.remove = fixes::removed(&old_paths, &old_names);
    change.add = fixes::added(new.path.as_slice(), new.name.as_slice());
    if node.code_names().any(|name| spelling(name) == title) {
        change.patch =
            Some(UpdateNodePatch { title: Some(new.title.clone()), ..UpdateNodePatch::new() });
    }
    change.into()
}
