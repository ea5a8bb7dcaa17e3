//! The change that would give an unmapped item its node: a link to one that exists, or a new one.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde_json::json;

use super::{fixes, titles};
use crate::code::items::Item;
use crate::code::link::Links;
use crate::code::names;
use crate::code::reading::{Found, Kind};
use crate::model::args::{CreateNode, Fix};
use crate::model::metadata::{CODE_NAMES, CODE_PATHS, PLAYLIST};
use crate::model::results::ScannedItem;
use crate::model::{DecisionStatus, Object, Platform, Species, Status, Word, ids};

const MOST_NEAREST: usize = 3;
/// Past this many items, the search for likely nodes would cost more than anyone reads.
const MOST_SEARCHES: usize = 2_000;
/// Words that say what kind of thing it is, and so tell no two apart.
const KIND_WORDS: [&str; 8] = ["screen", "view", "page", "rpc", "api", "v", "dm", "table"];

pub(crate) struct Proposal<'a> {
    pub(in crate::code) item: usize,
    /// The nodes that it may be.
    pub(super) nearest: Vec<usize>,
    pub(super) target: Target<'a>,
}

pub(super) enum Target<'a> {
    Existing { node: usize, fix: Box<Fix> },
    New(NewNode<'a>),
}

pub(super) struct NewNode<'a> {
    pub species: Species,
    id: String,
    pub title: String,
    platforms: Vec<Platform>,
    pub path: Option<&'a str>,
    /// It is stored even where the title spells it. A check can then tell without a base that the
    /// item is gone, and people can change the title.
    pub name: Option<&'a str>,
}

impl Proposal<'_> {
    /// The change that stores the name of an item which a node has by its title or id alone.
    pub(in crate::code) fn naming(links: &Links, item: usize, node: usize) -> Self {
        let fix = fixes::link(links.node(node).id(), &[], &[&links.item(item).name]).into();
        Self { item, nearest: vec![node], target: Target::Existing { node, fix } }
    }

    /// The id that the item's node has, or will have.
    pub(in crate::code) fn node_id<'s>(&'s self, links: &Links<'s>) -> &'s str {
        match &self.target {
            Target::Existing { node, .. } => links.node(*node).id(),
            Target::New(new) => &new.id,
        }
    }

    pub(in crate::code) fn listed(&self, links: &Links) -> ScannedItem {
        let item = links.item(self.item);
        let nearest: Vec<&str> = self.nearest.iter().map(|&node| links.node(node).id()).collect();
        ScannedItem {
            species: item.species,
            name: item.name.clone(),
            rule: links.index.finder_of(item).to_owned(),
            path: links.index.path(item.places[0].file).to_owned(),
            line: item.line(),
            nearest: fixes::listed(&nearest),
            change: match &self.target {
                Target::Existing { fix, .. } => Fix::clone(fix),
                Target::New(new) => new.creation(),
            },
        }
    }
}

impl NewNode<'_> {
    fn creation(&self) -> Fix {
        let (mut metadata, mut status) = (Object::new(), Status::Development);
        metadata.extend(self.path.map(|path| (CODE_PATHS.to_owned(), json!([path]))));
        metadata.extend(self.name.map(|name| (CODE_NAMES.to_owned(), json!([name]))));
        match self.species {
            // A flow without a playlist is refused.
            Species::Flow => drop(metadata.insert(PLAYLIST.to_owned(), json!({"entries": []}))),
            // A decision's status has to be the one that its `decision_status` implies.
            Species::Decision => status = DecisionStatus::Proposed.implied_status(),
            _ => {}
        }
        Fix::CreateNode(CreateNode {
            id: Some(self.id.clone()),
            status: Some(status),
            platforms: Some(self.platforms.clone()),
            metadata: Some(metadata),
            ..CreateNode::new(self.species, &self.title)
        })
    }
}

/// Proposes one item after another, so that all of its changes can be made together.
pub(crate) struct Proposer<'a> {
    links: &'a Links<'a>,
    /// By where they have moved to, the nodes with their old entries.
    arrivals: HashMap<&'a str, Vec<(usize, &'a str)>>,
    /// By file, those of the above places that cover it.
    destinations: HashMap<usize, Vec<&'a str>>,
    /// By word, the nodes without an item that have it, each with its number of words.
    candidates: Option<HashMap<String, Vec<(usize, usize)>>>,
    /// By stack or rule, species and app, those of a new node.
    platforms: HashMap<(&'a str, Species, &'a str), Vec<Platform>>,
    /// By item.
    titles: Option<Vec<String>>,
    /// By file, the screens that link just that file and have no item of a stack.
    screens: Option<HashMap<usize, Vec<usize>>>,
    /// The ids of the nodes that earlier proposals create or link.
    used: HashSet<String>,
    searches: usize,
}

impl<'a> Proposer<'a> {
    pub(in crate::code) fn new(links: &'a Links<'a>) -> Self {
        let (arrivals, destinations, platforms, used) = Default::default();
        Self {
            links,
            arrivals,
            destinations,
            platforms,
            used,
            titles: None,
            screens: None,
            candidates: None,
            searches: 0,
        }
    }

    /// Notes that a node's entry has moved. The node has its items again once it follows.
    pub(super) fn expect(&mut self, node: usize, entry: &'a str, to: &'a str) {
        if !self.arrivals.contains_key(to) {
            for &file in self.links.index.files.covered(to).iter() {
                self.destinations.entry(file).or_default().push(to);
            }
        }
        self.arrivals.entry(to).or_default().push((node, entry));
    }

    pub fn propose(&mut self, position: usize) -> Proposal<'a> {
        let (links, item) = (self.links, self.links.item(position));
        if let Some((node, fix)) = self.arrival(item) {
            return Proposal {
                item: position,
                nearest: vec![node],
                target: Target::Existing { node, fix: fix.into() },
            };
        }
        let title =
            self.titles.get_or_insert_with(|| titles::titles(links.index))[position].clone();
        let (path, name) = (own_file(links, item), item.key.as_ref().map(|_| &*item.name));
        let mut likely = self.likely(item.species, &title);
        if item.is_of_stack()
            && item.species == Species::View
            && let Some([only]) = self
                .screens
                .get_or_insert_with(|| screens(links))
                .get(&item.places[0].file)
                .map(Vec::as_slice)
        {
            likely.retain(|(node, _)| node != only);
            likely.insert(0, (*only, 1.0));
        }
        let is_same = |(node, share): &&(usize, f64)| {
            *share >= 1.0 && !self.used.contains(links.node(*node).id())
        };
        let target = if let Some(&(node, _)) = likely.iter().find(is_same) {
            let id = links.node(node).id();
            self.used.insert(id.to_owned());
            Target::Existing { node, fix: fixes::link(id, path.as_slice(), name.as_slice()).into() }
        } else {
            let id = ids::node(item.species, &title, |id| {
                self.used.contains(id) || links.graph.node(id).is_some()
            });
            self.used.insert(id.clone());
            let app = links.index.found(item).map_or("", |it| &it.app);
            let key = (links.index.finder_of(item), item.species, app);
            let platforms =
                self.platforms.entry(key).or_insert_with(|| platforms(links, item)).clone();
            Target::New(NewNode { species: item.species, id, title, platforms, path, name })
        };
        Proposal {
            item: position,
            nearest: likely.into_iter().map(|(node, _)| node).collect(),
            target,
        }
    }

    /// The node that will have the item again once its link follows the file, and that change.
    fn arrival(&self, item: &Item) -> Option<(usize, Fix)> {
        let file = item.file.or(if item.is_of_stack() { Some(item.places[0].file) } else { None });
        self.destinations.get(&file?)?.iter().find_map(|to| {
            let mut arrived = self.arrivals[to].iter();
            let &(node, entry) =
                arrived.find(|it| names::answers_to(self.links.node(it.0), item))?;
            Some((node, fixes::follow(self.links.node(node).id(), entry, to)))
        })
    }

    /// The nodes without an item whose titles share the most words with this one, best first, each
    /// with the share of their words that they have in common.
    fn likely(&mut self, species: Species, title: &str) -> Vec<(usize, f64)> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            return Vec::new();
        }
        let (links, words) = (self.links, stems(title));
        let candidates = self.candidates.get_or_insert_with(|| candidates(links));
        let mut shared: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for &candidate in words.iter().filter_map(|word| candidates.get(word)).flatten() {
            if links.graph.nodes()[candidate.0].is(species) {
                *shared.entry(candidate).or_default() += 1;
            }
        }
        let share = |((node, own), both): ((usize, usize), usize)| {
            (node, both as f64 / (own + words.len() - both) as f64)
        };
        let mut likely: Vec<_> =
            shared.into_iter().map(share).filter(|(_, it)| *it > 0.3).collect();
        likely.sort_by(|a, b| b.1.total_cmp(&a.1));
        likely.truncate(MOST_NEAREST);
        likely
    }
}

/// The file that an item's node links. A migration is only where a table began, so it is none.
pub(super) fn own_file<'a>(links: &Links<'a>, item: &Item) -> Option<&'a str> {
    let first = links.index.path(item.places[0].file);
    let is_migration =
        first.ends_with(".sql") || (item.species == Species::DataModel && first.contains("migrat"));
    if item.file.is_some() || (item.is_of_stack() && !is_migration) { Some(first) } else { None }
}

fn screens(links: &Links) -> HashMap<usize, Vec<usize>> {
    let mut screens: HashMap<usize, Vec<usize>> = HashMap::default();
    for (position, code) in links.code.iter().enumerate() {
        if links.node(position).is(Species::View)
            && code.items().all(|it| !links.item(it).is_of_stack())
        {
            for (_, covered) in code.entries.iter().filter(|(_, covered)| covered.len() == 1) {
                screens.entry(covered[0]).or_default().push(position);
            }
        }
    }
    screens
}

/// Those of its stack's screens, of its app's, or of all the screens. Otherwise they are those of
/// another node of the species, or else the web.
fn platforms(links: &Links, item: &Item) -> Vec<Platform> {
    let (reading, found) = (&links.index.reading, links.index.found(item));
    let of_screens = |is_near: &dyn Fn(&Found) -> bool| {
        let screens = reading.items.iter().filter(|it| it.kind == Kind::Screen && is_near(it));
        let stacks: HashSet<&str> = screens.map(|it| it.stack.as_str()).collect();
        let named =
            stacks.into_iter().filter_map(|id| reading.stack(id)).flat_map(|it| &it.platforms);
        let named: HashSet<Platform> = named.filter_map(|it| Platform::parse(it)).collect();
        Platform::ALL.iter().copied().filter(|it| named.contains(it)).collect::<Vec<_>>()
    };
    let implied = found.into_iter().flat_map(|own| {
        let is_alike = |it: &Found| own.kind == Kind::Screen && it.stack == own.stack;
        [of_screens(&is_alike), of_screens(&|it| it.app == own.app), of_screens(&|_| true)]
    });
    let others = links.graph.nodes().iter().filter(|node| node.is(item.species));
    let others =
        others.map(|node| node.platforms().filter_map(Platform::parse).collect::<Vec<_>>());
    implied.chain(others).find(|it| !it.is_empty()).unwrap_or(vec![Platform::Web])
}

fn candidates(links: &Links) -> HashMap<String, Vec<(usize, usize)>> {
    let mut candidates: HashMap<String, Vec<_>> = HashMap::default();
    for (position, node) in links.graph.nodes().iter().enumerate() {
        if !links.code[position].has_items() {
            let words = stems(node.title());
            for word in &words {
                candidates.entry(word.clone()).or_default().push((position, words.len()));
            }
        }
    }
    candidates
}

/// A title's telling words, in lower case and in the singular.
fn stems(title: &str) -> HashSet<String> {
    let singular = |word: String| match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s').unwrap_or(&word).to_owned(),
    };
    let words = names::words(title).into_iter().map(ids::fold).map(singular);
    words.filter(|word| !KIND_WORDS.contains(&word.as_str())).collect()
}
