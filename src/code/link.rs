//! From the items and the map to which node has which code.
//!
//! Thousands of nodes may link one folder, so what follows from an entry is worked out once.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::files::Covered;
use super::items::{Item, Lines};
use super::{Files, Index, names, platforms};
use crate::model::{Graph, Node, Species, Word};

/// One state of the code, laid against one state of the map.
pub(super) struct Links<'a> {
    pub graph: &'a Graph,
    pub index: &'a Index,
    /// By node.
    pub code: Vec<NodeCode<'a>>,
    /// By item, whether a node has it.
    pub is_mapped: Vec<bool>,
}

#[derive(Default)]
pub(super) struct NodeCode<'a> {
    /// Each entry of `code_paths`, with the files that it covers.
    pub entries: Vec<(&'a str, Covered)>,
    /// The items that it has by name, in order.
    pub named: Vec<usize>,
    /// For each entry, the items that are files.
    file_items: Vec<Rc<[usize]>>,
}

/// By entry and species, the items that are files.
type FileItems<'a> = HashMap<(&'a str, Species), Rc<[usize]>>;

impl<'a> Links<'a> {
    pub fn new(graph: &'a Graph, index: &'a Index) -> Self {
        let entries: Vec<_> =
            graph.nodes().par_iter().with_min_len(200).map(|node| entries(node, index)).collect();
        let mut file_items = FileItems::default();
        let nodes = graph.nodes().iter().zip(entries);
        let code: Vec<_> =
            nodes.map(|(node, it)| NodeCode::link(node, it, index, &mut file_items)).collect();
        let mut is_mapped = vec![false; index.items.all.len()];
        let named = code.iter().flat_map(|code| &code.named);
        for &item in named.chain(file_items.values().flat_map(|items| items.iter())) {
            is_mapped[item] = true;
        }
        // What a stack finds needs no second node for a rule that finds it too.
        for (item, is_mapped) in index.items.all.iter().zip(&mut is_mapped) {
            *is_mapped |= !item.twins.is_empty();
        }
        Self { graph, index, code, is_mapped }
    }

    pub fn node(&self, position: usize) -> &'a Node {
        &self.graph.nodes()[position]
    }

    pub fn item(&self, position: usize) -> &'a Item {
        &self.index.items.all[position]
    }

    /// The items that need a node and have none.
    pub fn unmapped(&self) -> impl Iterator<Item = usize> {
        (0..self.is_mapped.len())
            .filter(|&item| !self.is_mapped[item] && !self.item(item).is_ignored)
    }

    /// A node's `code_names` that no item has.
    pub fn lost_names(&self, position: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let (node, named) = (self.node(position), &self.code[position].named);
        let found: HashSet<&String> = named.iter().flat_map(|&it| &self.item(it).key).collect();
        let is_found =
            move |name| node.species().is_some_and(|it| found.contains(&names::key(it, name)));
        node.code_names().filter(move |name| !is_found(*name))
    }

    /// Whether a place holds an item that a node answers to, by a name that few others could have.
    pub fn would_have_own_item(&self, node: usize, entry: &str) -> bool {
        let (node, files) = (self.node(node), self.index.files.covered(entry));
        let Some(species) = node.species() else { return false };
        let is_there =
            |item: &Item| item.places.iter().any(|it| files.binary_search(&it.file).is_ok());
        names::of_node(node, species).iter().filter(|it| names::is_distinctive(&it.key)).any(
            |name| {
                let mut items = self
                    .index
                    .items
                    .group(species, Some(&name.key))
                    .iter()
                    .map(|&it| self.item(it));
                items.any(|item| name.fits(item) && is_there(item))
            },
        )
    }

    /// For each node, the first few of these files that are part of its code.
    pub fn among(&self, wanted: &Files, most: usize) -> Vec<Vec<&'a str>> {
        let first = |files: &mut dyn Iterator<Item = usize>| -> Vec<&'a str> {
            files.map(|file| self.index.path(file)).filter(|it| wanted.has(it)).take(most).collect()
        };
        let mut by_entry: HashMap<&str, Vec<&str>> = HashMap::default();
        let of_node = |code: &NodeCode<'a>| {
            let mut paths = Vec::new();
            for &item in &code.named {
                let places = self.item(item).places.chunk_by(|a, b| a.file == b.file);
                paths.extend(first(&mut places.map(|in_one_file| in_one_file[0].file)));
            }
            for (entry, covered) in &code.entries {
                paths.extend(
                    &*by_entry.entry(entry).or_insert_with(|| first(&mut covered.iter().copied())),
                );
            }
            paths.sort_unstable();
            paths.dedup();
            paths.truncate(most);
            paths
        };
        self.code.iter().map(of_node).collect()
    }
}

fn entries<'a>(node: &'a Node, index: &Index) -> Vec<(&'a str, Covered)> {
    node.code_paths().map(|entry| (entry, index.files.covered(entry))).collect()
}

impl<'a> NodeCode<'a> {
    /// The code of one node, for a caller that needs no other's.
    pub fn of(node: &'a Node, index: &Index) -> Self {
        Self::link(node, entries(node, index), index, &mut FileItems::default())
    }

    fn link(
        node: &Node,
        entries: Vec<(&'a str, Covered)>,
        index: &Index,
        shared: &mut FileItems<'a>,
    ) -> Self {
        let (mut code, items) = (Self { entries, ..Self::default() }, &index.items);
        let Some(species) = node.species() else { return code };
        if !items.has(species) {
            return code;
        }
        for (entry, covered) in &code.entries {
            let find = || items.in_files(items.group(species, None), covered).into();
            code.file_items.push(shared.entry((entry, species)).or_insert_with(find).clone());
        }
        for name in names::of_node(node, species) {
            let group = items.group(species, Some(&name.key));
            let linked =
                code.entries.iter().flat_map(|(_, covered)| items.in_files(group, covered));
            let candidates = items.in_file(group, None).iter().copied().chain(linked);
            let mut own: Vec<usize> = candidates.filter(|&it| name.fits(&items.all[it])).collect();
            if own.is_empty() && name.is_stored {
                own.extend(
                    code.within_its_app(group, index).filter(|&it| name.fits(&items.all[it])),
                );
            }
            code.named.extend(own);
        }
        // A title alone doesn't give a view the screen of a platform that it isn't on.
        if node.code_names().next().is_none() {
            code.named.retain(|&item| {
                let own = platforms::of_item(index, &items.all[item]);
                own.is_empty() || own.iter().any(|it| node.is_on(it.as_str()))
            });
        }
        let twins: Vec<usize> =
            code.items().flat_map(|item| &items.all[item].twins).copied().collect();
        code.named.extend(twins);
        code.named.sort_unstable();
        code.named.dedup();
        code
    }

    /// Of the items that several apps have under one name, the one in the app of a linked file. So a
    /// function may move within its app.
    fn within_its_app(&self, group: &[usize], index: &Index) -> impl Iterator<Item = usize> {
        let stored = index.finders.stacks.iter().flat_map(|it| &it.apps);
        let app_of = move |file: usize| {
            let around = stored.clone().filter(|it| super::lies_in(index.path(file), it));
            around.max_by_key(|it| it.trim_start_matches('.').len())
        };
        let is_own = move |&item: &usize| {
            let (item, mut entries) = (&index.items.all[item], self.entries.iter());
            let app = index.found(item).map(|it| super::shown_folder(&it.app));
            app.is_some()
                && entries.any(|(_, it)| it.len() == 1 && app_of(it[0]).map(String::as_str) == app)
        };
        group.iter().copied().filter(is_own)
    }

    /// Its items, some perhaps twice.
    pub fn items(&self) -> impl Iterator<Item = usize> {
        self.named.iter().chain(self.file_items.iter().flat_map(|items| items.iter())).copied()
    }

    pub fn has_items(&self) -> bool {
        self.items().next().is_some()
    }

    /// The files that its entries cover, some perhaps twice.
    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().flat_map(|(_, covered)| covered.iter().copied())
    }

    pub fn covers(&self, file: usize) -> bool {
        self.entries.iter().any(|(_, covered)| covered.binary_search(&file).is_ok())
    }

    pub fn exists(&self) -> bool {
        self.has_items() || self.files().next().is_some()
    }

    /// The entries that cover no file.
    pub fn dead_entries(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().filter(|(_, covered)| covered.is_empty()).map(|(entry, _)| *entry)
    }

    /// The places of its items, and then the other files that its entries cover.
    pub fn places(&self, index: &Index) -> Vec<Lines> {
        let mut items: Vec<usize> = self.items().collect();
        items.sort_unstable();
        items.dedup();
        let items = items.iter().map(|&it| &index.items.all[it]).filter(|it| it.twins.is_empty());
        let mut places: Vec<Lines> = items.flat_map(|it| &it.places).copied().collect();
        let mut seen: HashSet<usize> = places.iter().map(|it| it.file).collect();
        places.extend(
            self.files().filter(|file| seen.insert(*file)).map(|file| Lines { file, range: None }),
        );
        places
    }
}
