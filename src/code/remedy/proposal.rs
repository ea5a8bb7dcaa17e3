//! The change that would give an unmapped item its node: a link to one that exists, or a new one.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use serde_json::json;

use super::{fixes, renames, siblings, titles};
use crate::code::drift::{self, Progress};
use crate::code::items::Item;
use crate::code::join::{self, Joins};
use crate::code::link::{Links, NodeCode};
use crate::code::reading::{Found, Kind};
use crate::code::{Workspace, names, platforms, unseen};
use crate::model::args::{CreateNode, Fix, UpdateNode, UpdateNodeAdd, UpdateNodePatch};
use crate::model::metadata::{CODE_NAMES, CODE_PATHS, PLATFORM_STATUSES, PLAYLIST, PRODUCT};
use crate::model::results::{Candidate, ScannedItem, Undecided};
use crate::model::{DecisionStatus, Object, Platform, Species, Status, Word, ids};

pub(crate) struct Proposal<'a> {
    pub(in crate::code) item: usize,
    /// The nodes that are most like it.
    pub(super) nearest: Vec<usize>,
    /// The nodes that it may be. If there are any, nothing but a person or an agent makes its change.
    candidates: Vec<usize>,
    pub(super) target: Target<'a>,
}

pub(super) enum Target<'a> {
    Existing {
        node: usize,
        fix: Box<Fix>,
    },
    New(NewNode<'a>),
    /// The new view of an earlier proposal, which was for the same screen on another platform.
    Sibling {
        id: String,
        fix: Box<Fix>,
    },
}

pub(super) struct NewNode<'a> {
    pub species: Species,
    id: String,
    pub title: String,
    platforms: Vec<Platform>,
    product: Option<&'a str>,
    pub path: Option<&'a str>,
    /// It is stored even where the title spells it. A check can then tell without a base that the
    /// item is gone, and people can change the title.
    pub name: Option<&'a str>,
}

impl Proposal<'_> {
    fn sure(item: usize, node: usize, fix: Fix) -> Self {
        let target = Target::Existing { node, fix: fix.into() };
        Self { item, nearest: vec![node], candidates: Vec::new(), target }
    }

    /// The change that stores the name of an item which a node has by its title or id alone.
    pub(in crate::code) fn naming(links: &Links, item: usize, node: usize) -> Self {
        Self::sure(item, node, fixes::link(links.node(node).id(), &[], &[&links.item(item).name]))
    }

    pub(in crate::code) fn undecided(&self, links: &Links) -> Option<Undecided> {
        if self.candidates.is_empty() {
            return None;
        }
        let candidate = |&node: &usize| Candidate {
            node_id: links.node(node).id().to_owned(),
            title: links.node(node).title().to_owned(),
            change: link(
                links,
                self.item,
                node,
                &titles::title(links.item(self.item), links.index),
            ),
        };
        let ScannedItem { species, name, path, line, change, .. } = self.listed(links);
        let candidates = self.candidates.iter().map(candidate).collect();
        Some(Undecided { species, name, path, line, candidates, if_new: change })
    }

    /// The id that the item's node has, or will have.
    pub(in crate::code) fn node_id<'s>(&'s self, links: &Links<'s>) -> &'s str {
        match &self.target {
            Target::Existing { node, .. } => links.node(*node).id(),
            Target::New(NewNode { id, .. }) | Target::Sibling { id, .. } => id,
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
                Target::Existing { fix, .. } | Target::Sibling { fix, .. } => Fix::clone(fix),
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
        metadata.extend(self.product.map(|product| (PRODUCT.to_owned(), json!(product))));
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

/// The platforms and the product of a new node.
type Home<'a> = (Vec<Platform>, Option<&'a str>);

/// Proposes one item after another, so that all of its changes can be made together.
pub(crate) struct Proposer<'a> {
    links: &'a Links<'a>,
    workspace: &'a dyn Workspace,
    /// By where they have moved to, the nodes with their old entries.
    arrivals: HashMap<&'a str, Vec<(usize, &'a str)>>,
    /// By file, those of the above places that cover it.
    destinations: HashMap<usize, Vec<&'a str>>,
    /// It is made for the first item, since most checks have none.
    survey: Option<Survey>,
    /// By stack or rule, species and app.
    homes: HashMap<(&'a str, Species, &'a str), Home<'a>>,
    /// By the first of some siblings, the id of their new view.
    views: HashMap<usize, String>,
    /// The ids of the nodes that earlier proposals create.
    used: HashSet<String>,
}

struct Survey {
    joins: Joins,
    siblings: HashMap<usize, usize>,
    /// By item.
    titles: Vec<String>,
}

impl<'a> Proposer<'a> {
    pub(in crate::code) fn new(links: &'a Links<'a>, workspace: &'a dyn Workspace) -> Self {
        let (arrivals, destinations, homes, views, used) = Default::default();
        Self { links, workspace, arrivals, destinations, survey: None, homes, views, used }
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
            return Proposal::sure(position, node, fix);
        }
        let Survey { joins, siblings, titles } = self.survey.get_or_insert_with(|| {
            let siblings = siblings::siblings(links.index);
            let titles = titles::titles(links.index, &siblings);
            Survey { joins: Joins::new(links, &siblings, self.workspace), siblings, titles }
        });
        if let Some(&node) = joins.sure.get(&position) {
            return Proposal::sure(position, node, link(links, position, node, &titles[position]));
        }
        let [nearest, candidates] = [&joins.nearest, &joins.undecided]
            .map(|it| it.get(&position).cloned().unwrap_or_default());
        let first = if candidates.is_empty() { siblings.get(&position) } else { None };
        if let Some(id) = first.and_then(|it| self.views.get(it)) {
            let fix = Fix::from(addition(links, item, id, |_| false)).into();
            return Proposal {
                item: position,
                nearest,
                candidates,
                target: Target::Sibling { id: id.clone(), fix },
            };
        }
        let title = titles[position].clone();
        let id = ids::node(item.species, &title, |id| {
            self.used.contains(id) || links.graph.node(id).is_some()
        });
        self.used.insert(id.clone());
        self.views.extend(first.map(|it| (*it, id.clone())));
        let app = links.index.found(item).map_or("", |it| &it.app);
        let home = self.homes.entry((links.index.finder_of(item), item.species, app));
        let (platforms, product) =
            home.or_insert_with(|| (platforms(links, item), product(links, position))).clone();
        let (path, name) = (own_file(links, item), item.key.as_ref().map(|_| &*item.name));
        let new = NewNode { species: item.species, id, title, platforms, product, path, name };
        Proposal { item: position, nearest, candidates, target: Target::New(new) }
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
}

/// What gives a node an item: its name, its file, and those of its platforms that the node lacks.
fn addition(links: &Links, item: &Item, id: &str, has: impl Fn(Platform) -> bool) -> UpdateNode {
    let (path, name) = (own_file(links, item), item.key.as_ref().map(|_| &*item.name));
    let mut add = fixes::added(path.as_slice(), name.as_slice()).unwrap_or_else(UpdateNodeAdd::new);
    let new =
        platforms::of_item(links.index, item).into_iter().filter(|it| !has(*it)).collect_vec();
    if !new.is_empty() {
        add.platforms = Some(new);
    }
    UpdateNode { add: Some(add), ..UpdateNode::new(id) }
}

/// A view that has shipped has not yet shipped on a platform that it gains. `title` is what a new node
/// for the item would be called.
fn link(links: &Links, item: usize, position: usize, title: &str) -> Fix {
    let (node, item) = (links.node(position), links.item(item));
    let mut change = addition(links, item, node.id(), |it| node.is_on(it.as_str()));
    let replaced = replaced_names(links, position, item);
    change.remove = fixes::removed(&[], &replaced);
    change.patch = titles::followed(node, &replaced, item, links.index, title).map(fixes::title);
    if let Some(new) = change.add.as_ref().and_then(|it| it.platforms.as_ref())
        && drift::progress(node) == Progress::Shipped
    {
        let statuses: Object =
            new.iter().map(|it| (it.to_string(), json!(Status::Development))).collect();
        let metadata = Object::from_iter([(PLATFORM_STATUSES.to_owned(), statuses.into())]);
        change.patch = Some(UpdateNodePatch { metadata: Some(metadata), ..UpdateNodePatch::new() });
    }
    change.into()
}

/// The names that a node has lost, and whose place an item takes. One of another method or platform
/// stays, so that its loss is still told.
fn replaced_names<'a>(links: &Links<'a>, node: usize, item: &Item) -> Vec<&'a str> {
    let Some(key) = &item.key else { return Vec::new() };
    if unseen::has_unread_file(links, node) || !platforms::lacks_only(links, node, item) {
        return Vec::new();
    }
    let method = renames::method(Some(&item.name));
    let is_replaced = |name: &&'a str| {
        renames::method(Some(name)) == method && names::key(item.species, name) != *key
    };
    links.lost_names(node).filter(is_replaced).collect()
}

/// The file that an item's node links. A migration is only where a table began, so it is none.
pub(in crate::code) fn own_file<'a>(links: &Links<'a>, item: &Item) -> Option<&'a str> {
    let first = links.index.path(item.places[0].file);
    let is_migration =
        first.ends_with(".sql") || (item.species == Species::DataModel && first.contains("migrat"));
    if item.file.is_some() || (item.is_of_stack() && !is_migration) { Some(first) } else { None }
}

/// That of a new view: the one that its app is named after, or that all the app's views have.
fn product<'a>(links: &Links<'a>, position: usize) -> Option<&'a str> {
    let app = &links.index.found(links.item(position)).filter(|it| it.kind == Kind::Screen)?.app;
    let is_in_app =
        |&item: &usize| links.index.found(links.item(item)).is_some_and(|it| it.app == *app);
    let nodes = links.graph.nodes().iter().zip(&links.code);
    let views =
        nodes.filter(|(node, code)| node.is(Species::View) && code.named.iter().any(is_in_app));
    let shared = views.filter_map(|(node, _)| node.product()).all_equal_value().ok();
    join::product_of_app(links, position).or(shared)
}

/// Those of its stack's screens, of its app's, or of all the screens. A rule's item has those of a
/// node that the rule found, of its language, or else the web.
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
    let is_peer = |code: &NodeCode| {
        item.species != Species::View || code.items().any(|it| links.item(it).origin == item.origin)
    };
    let peers = links
        .graph
        .nodes()
        .iter()
        .zip(&links.code)
        .filter(|(node, code)| node.is(item.species) && is_peer(code));
    let peers = peers.map(|(node, _)| node.platforms().filter_map(Platform::parse).collect_vec());
    let by_language = match links.index.path(item.places[0].file).rsplit('.').next() {
        Some("swift") => vec![Platform::Ios],
        Some("kt") if item.species == Species::View => vec![Platform::Android],
        Some("dart") => vec![Platform::Ios, Platform::Android],
        _ => vec![Platform::Web],
    };
    implied.chain(peers).find(|it| !it.is_empty()).unwrap_or(by_language)
}
