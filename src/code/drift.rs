//! From the links, now and at a base, to the ways in which the map and the code disagree.

use foldhash::{HashMap, HashSet};

use super::files::{GLOB_SYNTAX, tidied};
use super::link::Links;
use super::moves::{Departures, Move};
use super::{Files, Index, names};
use crate::model::{Graph, Node, Species, Status, Word};

/// Nodes, items and files are named by their positions.
pub(super) enum Drift<'a> {
    /// An item has no node.
    Unmapped { item: usize },
    /// An entry of a built node covers no file.
    Broken { node: usize, entry: &'a str, moved: Option<Move> },
    /// No rule finds one of a built node's `code_names`.
    NameMissing { node: usize, name: &'a str },
    /// A built node had an item of this name at the base, and has none now.
    ItemMissing { node: usize, name: &'a str },
    /// A node has code although its status says that it has none.
    Ahead { node: usize, file: usize },
}

/// How far a node has come, on the platform where it has come furthest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Progress {
    Unbuilt,
    Built,
    Shipped,
}

pub(super) fn progress(node: &Node) -> Progress {
    let platforms = node.platform_statuses().filter_map(|(_, status)| Status::parse(status));
    let furthest = platforms.chain(node.status()).filter(|it| *it != Status::Archived).max();
    match furthest {
        _ if node.status() == Some(Status::Archived) => Progress::Unbuilt,
        Some(Status::Releasing | Status::Live) => Progress::Shipped,
        Some(Status::Development) => Progress::Built,
        _ => Progress::Unbuilt,
    }
}

/// All the drift of one state. Code that could not be read is never taken to be gone.
pub(super) fn find<'a>(links: &Links<'a>) -> Vec<Drift<'a>> {
    let index = links.index;
    let mut drift: Vec<_> = links.unmapped().map(|item| Drift::Unmapped { item }).collect();
    let with_patterns = index.finders.rules.iter().filter(|rule| rule.pattern.is_some());
    let searched = with_patterns.map(|rule| rule.species).chain(index.species_of_stacks());
    let searched = &searched.collect::<HashSet<_>>() - &in_doubt(index);
    for (node, code) in links.code.iter().enumerate() {
        let stored = links.node(node);
        if progress(stored) == Progress::Unbuilt {
            drift.extend(code_ahead(links, node).map(|file| Drift::Ahead { node, file }));
        } else if code.dead_entries().next().is_some() {
            // A broken link already stands for the names in its file.
            let entries = code.dead_entries().filter(|entry| absent_folder(index, entry).is_none());
            drift.extend(entries.map(|entry| Drift::Broken { node, entry, moved: None }));
        } else if let Some(species) = stored.species().filter(|it| searched.contains(it))
            && !has_unread_file(links, node)
        {
            let found: HashSet<_> = code.named.iter().flat_map(|&it| &links.item(it).key).collect();
            let lost =
                stored.code_names().filter(|name| !found.contains(&names::key(species, name)));
            drift.extend(lost.map(|name| Drift::NameMissing { node, name }));
        }
    }
    drift
}

/// A syntax error may hide the items of its own file.
fn has_unread_file(links: &Links, node: usize) -> bool {
    let (index, unread) = (links.index, &links.index.reading.unread);
    let is_unread =
        |file: usize| unread.binary_search_by(|it| it.as_str().cmp(index.path(file))).is_ok();
    !unread.is_empty() && links.code[node].files().any(is_unread)
}

/// The submodule that an entry leads into, if its files are not at hand.
fn absent_folder<'a>(index: &'a Index, entry: &str) -> Option<&'a str> {
    let entry = tidied(entry) + "/";
    index.absent_folders.iter().map(String::as_str).find(|it| entry.starts_with(&format!("{it}/")))
}

/// Each file or submodule that a rule could not search, with the rule's species.
fn unsearched(index: &Index) -> impl Iterator<Item = (&str, Species)> {
    let folders = index.finders.rules.iter().flat_map(move |rule| {
        rule.paths
            .iter()
            .filter_map(move |entry| Some((absent_folder(index, entry)?, rule.species)))
    });
    index.unread().map(|(path, rule)| (path, rule.species)).chain(folders)
}

/// The species of which some items may have gone unseen, in an unread file, or by a rule or a
/// stack that can't be used.
fn in_doubt(index: &Index) -> HashSet<Species> {
    let unusable =
        index.finders.rules.iter().filter(|rule| rule.compile().is_err()).map(|rule| rule.species);
    let hidden =
        index.reading.blind_spots.iter().flat_map(|it| &it.hides).map(|it| Species::from(*it));
    let lacks_stack = index.finders.stacks.iter().any(|it| index.reading.stack(&it.id).is_none());
    let lacks_files = index
        .finders
        .stacks
        .iter()
        .flat_map(|it| &it.apps)
        .any(|app| absent_folder(index, app).is_some());
    let all = if lacks_stack || lacks_files { &super::SPECIES[..] } else { &[] };
    unsearched(index)
        .map(|(_, species)| species)
        .chain(unusable)
        .chain(hidden)
        .chain(all.iter().copied())
        .collect()
}

/// The files and submodules that a rule or a link needs, and that could not be read whole.
pub(super) fn not_checked(links: &Links) -> Files {
    let entries = links.code.iter().flat_map(|code| code.dead_entries());
    let linked = entries.filter_map(|entry| absent_folder(links.index, entry));
    Files::new(
        unsearched(links.index).map(|(path, _)| path).chain(linked).map(str::to_owned).collect(),
    )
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
    Status(&'a str, &'a str),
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
            Self::NameMissing { node, name } | Self::ItemMissing { node, name } => {
                (Identity::Name(id(node), name), node)
            }
            Self::Ahead { node, .. } => {
                (Identity::Status(id(node), links.node(node).status_name()), node)
            }
        };
        (identity, progress(links.node(node)))
    }

    /// The node whose code is gone.
    pub fn failing_node(&self) -> Option<usize> {
        match *self {
            Self::Broken { node, .. }
            | Self::NameMissing { node, .. }
            | Self::ItemMissing { node, .. } => Some(node),
            Self::Unmapped { .. } | Self::Ahead { .. } => None,
        }
    }
}

/// The drift that is new. `then` lays the base's map against the base's code, and `before` lays
/// today's map against it.
pub(super) fn since<'a>(
    now: &Links<'a>,
    then: &Links<'a>,
    before: &Links<'a>,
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
    let listed: HashSet<usize> = drift.iter().filter_map(Drift::failing_node).collect();
    let in_doubt = in_doubt(now.index);
    for node in (0..now.code.len()).filter(|node| !listed.contains(node)) {
        if let Some(item) = before.code[node].items().next().map(|item| before.item(item))
            && !in_doubt.contains(&item.species)
            && !has_unread_file(now, node)
            && has_lost_its_items(now, node, then.graph)
        {
            drift.push(Drift::ItemMissing { node, name: &item.name });
        }
    }
    drift
}

/// A dead entry is listed as broken instead, and a new one is the author's answer.
fn has_lost_its_items(now: &Links, node: usize, old_graph: &Graph) -> bool {
    let (code, node) = (&now.code[node], now.node(node));
    let old = old_graph.node(node.id());
    let is_old = |entry: &str| old.is_some_and(|old| old.code_paths().any(|it| it == entry));
    progress(node) != Progress::Unbuilt
        && !code.has_items()
        && code.entries.iter().all(|(entry, covered)| !covered.is_empty() && is_old(entry))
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
