//! The changes that need no judgement, apart from those that follow git's moves.

use std::cell::LazyCell;

use indexmap::IndexMap;

use super::proposal::own_file;
use super::{fixes, siblings, titles};
use crate::code::drift::{Progress, progress};
use crate::code::link::Links;
use crate::code::reroutes::{LEAST_OF_A_PREFIX, Prefixes, Reroute};
use crate::model::args::{Fix, UpdateNode};
use crate::model::results::Rerouted;

const MOST_NAMED: usize = 10;

/// One entry for each changed prefix, and one for each other route.
pub(in crate::code) fn rerouted(links: &Links, reroutes: &[Reroute]) -> Vec<Rerouted> {
    let mut groups: IndexMap<Prefixes, Vec<&Reroute>> = IndexMap::new();
    for reroute in reroutes {
        groups.entry(Prefixes::of(links, reroute)).or_default().push(reroute);
    }
    let entry = |prefixes: &Prefixes, group: &[&Reroute]| {
        let item = links.item(group[0].item);
        let [from, to] = match group {
            [only] => [only.name.to_owned(), item.name.clone()],
            _ => [&prefixes.from, &prefixes.to].map(|it| format!("/{}", it.join("/"))),
        };
        Rerouted {
            species: item.species,
            from,
            to,
            count: group.len(),
            node_ids: group
                .iter()
                .take(MOST_NAMED)
                .map(|it| links.node(it.node).id().to_owned())
                .collect(),
            path: links.index.path(item.places[0].file).to_owned(),
            line: item.line(),
        }
    };
    let mut entries = Vec::new();
    for (prefixes, group) in &groups {
        let size = if group.len() < LEAST_OF_A_PREFIX { 1 } else { group.len() };
        entries.extend(group.chunks(size).map(|group| entry(prefixes, group)));
    }
    entries
}

/// The changes that give nodes the new names of their routes.
pub(in crate::code) fn follow_routes(links: &Links, reroutes: &[Reroute]) -> Vec<Fix> {
    let titles = LazyCell::new(|| titles::titles(links.index, &siblings::siblings(links.index)));
    reroutes.iter().map(|it| follow_route(links, it, &titles[it.item])).collect()
}

/// `title` is what a new node for the item would be called.
fn follow_route(links: &Links, reroute: &Reroute, title: &str) -> Fix {
    let (node, code, item) =
        (links.node(reroute.node), &links.code[reroute.node], links.item(reroute.item));
    let is_last_loss = links.lost_names(reroute.node).all(|it| it == reroute.name);
    let dead: Vec<&str> = if is_last_loss { code.dead_entries().collect() } else { Vec::new() };
    let is_linked = item.places.iter().any(|it| code.covers(it.file));
    let needs_link = item.file.is_some() || (!is_linked && !code.entries.is_empty());
    let path = if needs_link { own_file(links, item) } else { None };
    let mut change = UpdateNode::new(node.id());
    change.remove = fixes::removed(&dead, &[reroute.name]);
    change.add = fixes::added(path.as_slice(), &[&item.name]);
    change.patch =
        titles::followed(node, &[reroute.name], item, links.index, title).map(fixes::title);
    change.into()
}

/// The file that a node's code has gone to, if it has one dead link and all its names are still found.
pub(in crate::code) fn unlinked_file<'a>(links: &Links<'a>, node: usize) -> Option<&'a str> {
    let code = &links.code[node];
    if code.dead_entries().count() > 1
        || links.node(node).code_names().next().is_none()
        || links.lost_names(node).next().is_some()
    {
        return None;
    }
    let mut items = code.named.iter().map(|&it| links.item(it));
    own_file(links, items.find(|it| it.is_of_stack() && !code.covers(it.places[0].file))?)
}

/// A check can tell that a node's item is gone, however long ago, if the node stores its name. A map
/// without stacks is left as it is.
pub(in crate::code) fn names_to_store(links: &Links) -> Vec<Fix> {
    let mut fixes = Vec::new();
    for (node, code) in links.graph.nodes().iter().zip(&links.code) {
        let items = code.named.iter().map(|&it| links.item(it)).filter(|it| !it.is_ignored);
        let names: Vec<&str> = items.map(|it| it.name.as_str()).collect();
        if !links.index.finders.stacks.is_empty()
            && !names.is_empty()
            && node.code_names().next().is_none()
            && progress(node) != Progress::Unbuilt
        {
            fixes.push(fixes::link(node.id(), &[], &names));
        }
    }
    fixes
}
