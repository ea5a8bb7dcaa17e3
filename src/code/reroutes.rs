//! The routes whose paths changed while their code stayed. Each looks like a removal and an addition.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;

use super::drift::Drift;
use super::history::History;
use super::items::{Item, Origin};
use super::link::{Links, NodeCode};
use super::texts::Texts;
use super::{Index, names};
use crate::model::Species;

/// This many routes that differ in the same prefix are no coincidence.
pub(super) const LEAST_OF_A_PREFIX: usize = 3;

/// A name that a node has lost, and the item that it has become.
#[derive(Clone, Copy)]
pub(super) struct Reroute<'a> {
    pub node: usize,
    pub name: &'a str,
    pub item: usize,
}

/// A node, with one of its names that is not found.
type Lost<'a> = (usize, &'a str);

/// The segments that a path started with, and those that it starts with now.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Prefixes<'a> {
    pub species: Species,
    pub from: Vec<&'a str>,
    pub to: Vec<&'a str>,
}

pub(super) fn find<'a>(
    now: &Links<'a>,
    drift: &[Drift<'a>],
    history: &History,
) -> Vec<Reroute<'a>> {
    let is_routed = |it: Species| matches!(it, Species::View | Species::ApiEndpoint);
    let (mut lost, mut new) = (Vec::<Lost>::new(), Vec::new());
    for drift in drift {
        match *drift {
            Drift::Unmapped { item } if now.item(item).is_of_stack() => new.push(item),
            Drift::NameMissing { node, name } | Drift::ItemMissing { node, name } => {
                lost.push((node, name))
            }
            Drift::Broken { node, .. } => lost.extend(now.lost_names(node).map(|it| (node, it))),
            _ => {}
        }
    }
    let species: HashSet<_> = new.iter().map(|&it| now.item(it).species).collect();
    lost.retain(|it| {
        now.node(it.0).species().is_some_and(|it| is_routed(it) && species.contains(&it))
    });
    if lost.is_empty() {
        return Vec::new();
    }
    let lost: Vec<Lost> = lost.into_iter().unique().collect();
    let mut reroutes = by_code(now, &lost, &new, history).unwrap_or_default();
    by_prefix(now, &lost, &new, &mut reroutes);
    reroutes.extend(from_a_merge(now, &lost, &reroutes, history));
    reroutes
}

/// Where two branches have changed one route, its node has a name from each. The one that the earlier
/// map didn't have goes the way of the one that it had.
fn from_a_merge<'a>(
    now: &Links<'a>,
    lost: &[Lost<'a>],
    reroutes: &[Reroute<'a>],
    history: &History,
) -> Vec<Reroute<'a>> {
    let by_node = reroutes.iter().into_group_map_by(|it| it.node);
    let reroute = |&(node, name): &Lost<'a>| {
        let [own] = by_node.get(&node)?[..] else { return None };
        let old = history.earlier()?.base.map.as_ref()?.graph().node(now.node(node).id())?;
        let has = |name: &str| old.code_names().any(|it| it == name);
        let is_alike = parts(name).0 == parts(own.name).0 && name.contains('/');
        if is_alike && has(own.name) && !has(name) { Some(Reroute { name, ..*own }) } else { None }
    };
    lost.iter().filter_map(reroute).collect()
}

/// What tells the code of a route from any other's.
#[derive(PartialEq, Eq, Hash)]
enum Code<'a> {
    /// Its file and its name.
    Symbol(&'a str, &'a str),
    Text(String),
}

/// The new items whose handler or component was that of a lost name, and of nothing else.
fn by_code<'a>(
    now: &Links<'a>,
    lost: &[Lost<'a>],
    new: &[usize],
    history: &History,
) -> Option<Vec<Reroute<'a>>> {
    let earlier = history.earlier()?;
    let old = &earlier.index;
    let old_item = |&(node, name): &Lost| {
        let key = names::key(now.node(node).species()?, name);
        let items = NodeCode::of(now.node(node), old).named.into_iter();
        let mut items = items.filter(|&it| old.items.all[it].is_of_stack());
        items.find(|&it| old.items.all[it].key.as_ref() == Some(&key))
    };
    let lost: Vec<(Lost, usize)> =
        lost.iter().filter_map(|it| Some((*it, old_item(it)?))).collect();
    let old_paths = lost.iter().map(|it| own_path(old, &old.items.all[it.1]));
    let old_texts = Texts::read(&*earlier.base.tree, old_paths).ok()?;
    let paths = new.iter().map(|&it| own_path(now.index, now.item(it)));
    let texts = Texts::read(&*history.workspace.files().ok()?, paths).ok()?;

    let old_codes = old.items.all.iter().flat_map(|it| codes(old, it, &old_texts)).counts();
    let new_codes = new
        .iter()
        .flat_map(|&item| codes(now.index, now.item(item), &texts).map(move |it| (it, item)));
    let new_codes = new_codes.into_group_map();
    let reroute = |&((node, name), item): &(Lost<'a>, usize)| {
        let mut own = codes(old, &old.items.all[item], &old_texts).filter(|it| old_codes[it] == 1);
        own.find_map(|code| match new_codes.get(&code)?[..] {
            [item] => Some(Reroute { node, name, item }),
            _ => None,
        })
    };
    Some(lost.iter().filter_map(reroute).unique_by(|it| it.item).collect())
}

fn own_path<'a>(index: &'a Index, item: &Item) -> &'a str {
    index.path(item.places[0].file)
}

/// Each with the item's species and method.
fn codes<'a>(
    index: &'a Index,
    item: &'a Item,
    texts: &Texts,
) -> impl Iterator<Item = (Species, &'a str, Code<'a>)> + use<'a> {
    let (path, mut codes) = (own_path(index, item), Vec::new());
    if let Origin::Stack(at) = item.origin {
        let symbol = &index.reading.reach.items[at].symbol;
        if !symbol.is_empty() {
            codes.push(Code::Symbol(path, symbol));
        }
        codes.extend(
            texts.of(path, item.places[0].range).map(|it| Code::Text(unnamed(it, &item.name))),
        );
    }
    codes.into_iter().map(|code| (item.species, parts(&item.name).0, code))
}

/// An item's code without its name, which is a route's first text or the name of a function.
fn unnamed(text: String, name: &str) -> String {
    if !name.contains('/') {
        return text.replacen(name.rsplit('.').next().unwrap_or(name), "", 1);
    }
    let own = names::words(name);
    match text.splitn(3, '"').collect_array() {
        Some([start, route, end])
            if route.starts_with('/') || names::words(route).iter().all(|it| own.contains(it)) =>
        {
            format!("{start}{end}")
        }
        _ => text,
    }
}

/// A name's method, which may be empty, and the segments of its path.
fn parts(name: &str) -> (&str, Vec<&str>) {
    let (method, path) = name.split_once(' ').unwrap_or(("", name));
    (method, path.split('/').filter(|it| !it.is_empty()).collect())
}

fn key(species: Species, method: &str, segments: &[&str]) -> String {
    names::key(species, &format!("{method} /{}", segments.join("/")))
}

impl<'a> Prefixes<'a> {
    pub fn of(links: &Links<'a>, reroute: &Reroute<'a>) -> Self {
        let item = links.item(reroute.item);
        let (species, mut from, mut to) =
            (item.species, parts(reroute.name).1, parts(&item.name).1);
        while let (Some(one), Some(other)) = (from.last(), to.last())
            && names::key(species, one) == names::key(species, other)
        {
            from.pop();
            to.pop();
        }
        Self { species, from, to }
    }

    /// The key that a route has after this change, if it has the old prefix.
    pub fn applied(&self, species: Species, name: &str) -> Option<String> {
        let (method, segments) = parts(name);
        let (start, rest) = segments.split_at_checked(self.from.len())?;
        if species != self.species
            || !name.contains('/')
            || key(species, "", start) != key(species, "", &self.from)
        {
            return None;
        }
        Some(key(species, method, &[&self.to, rest].concat()))
    }
}

/// Adds the routes of each prefix that several routes have changed in the same way.
fn by_prefix<'a>(
    now: &Links<'a>,
    lost: &[Lost<'a>],
    new: &[usize],
    reroutes: &mut Vec<Reroute<'a>>,
) {
    let paired: HashSet<Lost> = reroutes.iter().map(|it| (it.node, it.name)).collect();
    let mut taken: HashSet<usize> = reroutes.iter().map(|it| it.item).collect();
    let lost: Vec<Lost> =
        lost.iter().filter(|it| !paired.contains(it) && it.1.contains('/')).copied().collect();
    let (mut by_ending, mut by_key) =
        (HashMap::<_, Vec<usize>>::default(), HashMap::<_, Vec<usize>>::default());
    for &position in new.iter().filter(|it| !taken.contains(it)) {
        let item = now.item(position);
        let (method, segments) = parts(&item.name);
        by_key.entry(key(item.species, method, &segments)).or_default().push(position);
        for start in 0..segments.len() {
            let ending = key(item.species, method, &segments[start..]);
            by_ending.entry((item.places[0].file, ending)).or_default().push(position);
        }
    }
    let likeliest = |&(node, name): &Lost<'a>| {
        let (species, (method, segments)) = (now.node(node).species()?, parts(name));
        let endings = (0..segments.len()).map(|start| key(species, method, &segments[start..]));
        let file = now.code[node].files().next()?;
        match endings
            .filter(|it| names::is_distinctive(it))
            .find_map(|it| by_ending.get(&(file, it)))?[..]
        {
            [item] if now.item(item).species == species => Some(Reroute { node, name, item }),
            _ => None,
        }
    };
    let mut votes: IndexMap<Prefixes, usize> = IndexMap::new();
    for reroute in reroutes.iter().copied().chain(lost.iter().filter_map(likeliest)) {
        *votes.entry(Prefixes::of(now, &reroute)).or_default() += 1;
    }
    votes.retain(|_, count| *count >= LEAST_OF_A_PREFIX);
    votes.sort_by(|_, one, _, other| other.cmp(one));
    for (node, name) in lost {
        let (code, Some(species)) = (&now.code[node], now.node(node).species()) else { continue };
        let is_near = |item: &&usize| {
            code.files().next().is_none()
                || now.item(**item).places.iter().any(|it| code.covers(it.file))
        };
        let keys = votes.keys().filter_map(|it| it.applied(species, name));
        if let Ok(&item) =
            keys.filter_map(|it| by_key.get(&it)).flatten().filter(is_near).unique().exactly_one()
            && now.item(item).species == species
            && taken.insert(item)
        {
            reroutes.push(Reroute { node, name, item });
        }
    }
}
