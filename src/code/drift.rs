//! From the links, now and at a base, to the ways in which the map and the code disagree.

use foldhash::{HashMap, HashSet};

use super::files::{GLOB_SYNTAX, tidied};
use super::history::History;
use super::link::{Links, NodeCode};
use super::moves::{Departures, Move};
use super::unseen::{self, absent_folder, has_unread_file, in_doubt};
use super::{Index, platforms};
use crate::model::{Graph, Node, Platform, Species, Status, Word};

/// Nodes, items and files are named by their positions.
pub(super) enum Drift<'a> {
    /// An item has no node.
    Unmapped { item: usize },
    /// An entry of a built node covers no file.
    Broken { node: usize, entry: &'a str, moved: Option<Move> },
    /// No rule finds one of a built node's `code_names`.
    NameMissing { node: usize, name: &'a str },
    /// A built node had an item of this name earlier, and has none now.
    ItemMissing { node: usize, name: &'a str },
    /// A view has lost its last code on one of the platforms that it is built on.
    PlatformMissing { node: usize, platform: Platform, name: &'a str },
    /// A node has code although its status, or that on one platform, says that it has none.
    Ahead { node: usize, file: usize, platform: Option<Platform> },
}

/// How far a node has come, on the platform where it has come furthest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Progress {
    Unbuilt,
    Built,
    Shipped,
}

impl Progress {
    pub fn of(status: Status) -> Self {
        match status {
            Status::Releasing | Status::Live => Self::Shipped,
            Status::Development => Self::Built,
            _ => Self::Unbuilt,
        }
    }
}

pub(super) fn progress(node: &Node) -> Progress {
    let platforms = node.platform_statuses().filter_map(|(_, status)| Status::parse(status));
    let furthest = platforms.chain(node.status()).filter(|it| *it != Status::Archived).max();
    if node.is_archived() {
        Progress::Unbuilt
    } else {
        furthest.map_or(Progress::Unbuilt, Progress::of)
    }
}

/// All the drift of one state. Code that could not be read is never taken to be gone.
pub(super) fn find<'a>(links: &Links<'a>) -> Vec<Drift<'a>> {
    let index = links.index;
    let mut drift: Vec<_> = links.unmapped().map(|item| Drift::Unmapped { item }).collect();
    let (searched, unlisted) =
        (&searched(links) - &in_doubt(index), unseen::unlisted_species(index));
    for (node, code) in links.code.iter().enumerate() {
        let (stored, ahead) = (links.node(node), platforms::ahead(links, node));
        drift.extend(ahead.iter().map(|&(it, file)| Drift::Ahead {
            node,
            file,
            platform: Some(it),
        }));
        if progress(stored) == Progress::Unbuilt {
            if ahead.is_empty() {
                drift.extend(code_ahead(links, node).map(|file| Drift::Ahead {
                    node,
                    file,
                    platform: None,
                }));
            }
        } else if code.dead_entries().next().is_some() {
            // A broken link already stands for the names in its file.
            let entries = code.dead_entries().filter(|entry| absent_folder(index, entry).is_none());
            drift.extend(entries.map(|entry| Drift::Broken { node, entry, moved: None }));
        } else if let Some(species) = stored.species().filter(|it| searched.contains(it))
            && !has_unread_file(links, node)
            && (code.files().next().is_some() || !unlisted.contains(&species))
        {
            drift.extend(links.lost_names(node).map(|name| Drift::NameMissing { node, name }));
        }
    }
    drift
}

/// The species whose names a stack or a rule looks for.
fn searched(links: &Links) -> HashSet<Species> {
    let with_patterns = links.index.finders.rules.iter().filter(|rule| rule.pattern.is_some());
    with_patterns.map(|rule| rule.species).chain(links.index.species_of_stacks()).collect()
}

/// The species of which all items are seen.
fn scanned(index: &Index) -> HashSet<Species> {
    let of_rules = index.finders.rules.iter().map(|rule| rule.species);
    &of_rules.chain(index.species_of_stacks()).collect::<HashSet<_>>() - &in_doubt(index)
}

/// The shipped nodes of a scanned species for which nothing is found. They may never have had code, so
/// they fail nothing. A link to one file that holds only the items of others is no code.
pub(super) fn without_code(links: &Links) -> Vec<usize> {
    let index = links.index;
    let scanned = &scanned(index) - &unseen::unlisted_species(index);
    let places = index
        .items
        .all
        .iter()
        .flat_map(|item| item.places.iter().map(|it| (item.species, it.file)));
    let places: HashSet<(Species, usize)> = places.collect();
    let lacks_code = |&position: &usize| {
        let (node, code) = (links.node(position), &links.code[position]);
        let Some(species) = node.species().filter(|it| scanned.contains(it)) else { return false };
        let is_shared =
            |files: &[usize]| matches!(files, [file] if places.contains(&(species, *file)));
        progress(node) == Progress::Shipped
            && !code.has_items()
            && code.entries.iter().all(|(_, covered)| is_shared(covered))
    };
    (0..links.code.len()).filter(lacks_code).collect()
}

/// A file of a node that should have none. An ignored item, such as a table that a later migration
/// drops, doesn't count. Neither does an archived item's link, because its file may hold others.
fn code_ahead(links: &Links, node: usize) -> Option<usize> {
    let (code, node) = (&links.code[node], links.node(node));
    if node.status().is_none() || node.is_planning() || node.is(Species::Decision) {
        return None;
    }
    if let Some(item) = code.items().map(|item| links.item(item)).find(|item| !item.is_ignored) {
        return Some(item.places[0].file);
    }
    let per_file =
        links.index.finders.rules.iter().filter(|rule| rule.per_file).map(|rule| rule.species);
    let shares_file = per_file.chain(links.index.species_of_stacks()).any(|it| node.is(it));
    if shares_file && node.status() == Some(Status::Archived) { None } else { code.files().next() }
}

/// What tells one drift from any other, in any state of the map and of the code.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Item(Species, Option<&'a str>, Option<&'a str>),
    Entry(&'a str, &'a str),
    Name(&'a str, &'a str),
    Status(&'a str, &'a str, Option<Platform>),
}

impl<'a> Drift<'a> {
    /// With the progress of its node, since shipping a node makes its old drift news again.
    fn identity(&self, links: &Links<'a>) -> (Identity<'a>, Progress) {
        let id = |node: usize| links.node(node).id();
        let (identity, node) = match *self {
            Self::Unmapped { item } => {
                let item = links.item(item);
                let path = item.file.map(|file| links.index.path(file));
                return (
                    Identity::Item(item.species, path, item.key.as_deref()),
                    Progress::Unbuilt,
                );
            }
            Self::Broken { node, entry, .. } => (Identity::Entry(id(node), entry), node),
            Self::NameMissing { node, name }
            | Self::ItemMissing { node, name }
            | Self::PlatformMissing { node, name, .. } => (Identity::Name(id(node), name), node),
            Self::Ahead { node, platform, .. } => {
                (Identity::Status(id(node), status_on(links.node(node), platform), platform), node)
            }
        };
        (identity, progress(links.node(node)))
    }

    /// The node whose code is gone.
    pub fn failing_node(&self) -> Option<usize> {
        match *self {
            Self::Broken { node, .. }
            | Self::NameMissing { node, .. }
            | Self::ItemMissing { node, .. }
            | Self::PlatformMissing { node, .. } => Some(node),
            Self::Unmapped { .. } | Self::Ahead { .. } => None,
        }
    }

    /// Whether a node's code is gone, and has not just moved.
    pub fn is_loss(&self) -> bool {
        let has_moved =
            matches!(self, Self::Broken { moved: Some(Move { is_certain: true, .. }), .. });
        self.failing_node().is_some() && !has_moved
    }
}

/// A node's status on a platform, or its own.
pub(super) fn status_on(node: &Node, platform: Option<Platform>) -> &str {
    platform.and_then(|it| node.status_on(it.as_str())).unwrap_or(node.status_name())
}

/// The drift that is new. `then` lays the base's map against the base's code.
pub(super) fn since<'a>(
    now: &Links<'a>,
    then: &Links<'a>,
    departures: &'a Departures,
) -> Vec<Drift<'a>> {
    let mut old: HashMap<Identity, Progress> = HashMap::default();
    for drift in find(then) {
        let (mut identity, progress) = drift.identity(then);
        // Old drift stays old when its file moves.
        if let Identity::Item(_, Some(path), _) = &mut identity
            && let Some(Some(moved)) = departures.get(*path)
        {
            *path = &moved.to;
        }
        old.insert(identity, progress);
    }
    let mut drift = find(now);
    drift.retain(|drift| {
        let (identity, progress) = drift.identity(now);
        old.get(&identity).is_none_or(|earlier| *earlier < progress)
    });
    drift
}

/// The built nodes that had an item earlier and have none now, apart from those that are listed
/// already. Only this tells of a node that had its item by its title or id.
pub(super) fn lost_items<'a>(
    now: &Links<'a>,
    listed: &[Drift],
    history: &'a History,
) -> Vec<Drift<'a>> {
    let listed: HashSet<usize> = listed.iter().filter_map(Drift::failing_node).collect();
    let scanned = scanned(now.index);
    let is_suspect = |&node: &usize| {
        !listed.contains(&node)
            && !now.code[node].has_items()
            && progress(now.node(node)) != Progress::Unbuilt
            && now.node(node).species().is_some_and(|it| scanned.contains(&it))
            && !has_unread_file(now, node)
    };
    let lost = |node: usize| {
        let earlier = history.earlier()?;
        let old_graph = earlier.base.map.as_ref().map_or(now.graph, |map| map.graph());
        let old_code = NodeCode::of(now.node(node), &earlier.index);
        let mut items = old_code.items().map(|it| &earlier.index.items.all[it]);
        let item = items.find(|it| !platforms::is_given_up(now.node(node), &earlier.index, it))?;
        let is_hidden = item
            .places
            .iter()
            .map(|it| earlier.index.path(it.file))
            .any(|path| now.index.is_unread(path) || absent_folder(now.index, path).is_some());
        if is_hidden || !has_only_old_links(now, node, old_graph) {
            return None;
        }
        Some(Drift::ItemMissing { node, name: &item.name })
    };
    (0..now.code.len()).filter(is_suspect).filter_map(lost).collect()
}

/// A dead entry is listed as broken instead, and a new one is the author's answer.
fn has_only_old_links(now: &Links, node: usize, old_graph: &Graph) -> bool {
    let (code, node) = (&now.code[node], now.node(node));
    let old = old_graph.node(node.id());
    let is_old = |entry: &str| old.is_some_and(|old| old.code_paths().any(|it| it == entry));
    code.entries.iter().all(|(entry, covered)| !covered.is_empty() && is_old(entry))
}

/// The entry of a node in development, which may name a file that is still to be written.
pub(super) fn unshipped_entry<'a>(drift: &Drift<'a>, links: &Links) -> Option<&'a str> {
    match *drift {
        Drift::Broken { node, entry, .. } if progress(links.node(node)) == Progress::Built => {
            Some(entry)
        }
        _ => None,
    }
}

/// The folder that holds all that an entry could cover, which is the root if it is empty.
pub(super) fn enclosing_folder(entry: &str) -> String {
    let entry = tidied(entry);
    let end = entry.find(GLOB_SYNTAX).map_or(entry.len(), |at| entry[..at].rfind('/').unwrap_or(0));
    entry[..end].to_owned()
}
