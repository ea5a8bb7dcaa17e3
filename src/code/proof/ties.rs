//! Which tests prove which acceptance: by their tags, and by the acceptances' `test_names`.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::directory::Subject;
use super::inventory::{BlockId, Inventory};
use super::names::squashed;
use super::tags::{KnownIds, Tag};
use crate::error::quoted;
use crate::model::{Graph, Node, Platform, Species, Status, Word};

#[derive(Default)]
pub(super) struct Ties {
    /// By an acceptance's position, its tests, each with the platforms that it counts for.
    pub tests: HashMap<usize, BTreeMap<BlockId, Vec<Platform>>>,
    /// The acceptances that a whole suite or file is tied to, each with the platforms that its tag names.
    pub suites: HashMap<Subject, Vec<(usize, Vec<Platform>)>>,
    pub strays: Vec<Stray>,
    pub warnings: Vec<String>,
}

/// A tie that names nothing.
pub(super) enum Stray {
    Id { block: BlockId, tag: Tag },
    Platform { block: BlockId, tag: Tag, node: usize, word: String },
    Entry { node: usize, entry: String },
}

/// The file that an entry of `test_names` names, and the name after it.
pub(super) fn split_entry(entry: &str) -> (&str, Option<&str>) {
    let (path, name) = entry.split_once("::").map_or((entry, None), |(path, it)| (path, Some(it)));
    (path.trim().trim_start_matches("./"), name)
}

/// Those that the acceptance lists, but for those on which it is archived.
pub(super) fn platforms_of(node: &Node) -> impl Iterator<Item = Platform> {
    let current =
        node.platform_statuses().filter(|(_, status)| *status != Status::Archived.as_str());
    current.filter_map(|(platform, _)| Platform::parse(platform))
}

/// The platforms that a test counts for: its tag's `own`, or else its app's. An app's are only a
/// guess, which is wrong if the acceptance that the test names is on none of them.
pub(super) fn counted_for(node: &Node, own: &[Platform], app: &[Platform]) -> Vec<Platform> {
    let mut listed = node.platform_statuses().filter_map(|(it, _)| Platform::parse(it));
    if !own.is_empty() {
        own.to_vec()
    } else if listed.any(|it| app.contains(&it)) {
        app.to_vec()
    } else {
        platforms_of(node).collect()
    }
}

impl Ties {
    pub fn new(graph: &Graph, inventory: &Inventory) -> Self {
        let mut ties = Self::default();
        ties.follow_tags(graph, inventory);
        ties.follow_entries(graph, inventory);
        ties
    }

    fn tie(
        &mut self,
        graph: &Graph,
        inventory: &Inventory,
        node: usize,
        test: BlockId,
        own: &[Platform],
    ) {
        let platforms = self.tests.entry(node).or_default().entry(test).or_default();
        let app = &inventory.files[test.file].platforms;
        platforms.extend(counted_for(&graph.nodes()[node], own, app));
        platforms.sort_unstable();
        platforms.dedup();
    }

    fn follow_tags(&mut self, graph: &Graph, inventory: &Inventory) {
        let known = KnownIds::of(graph);
        for (file, it) in inventory.files.iter().enumerate() {
            // By acceptance and test. A tag that names platforms narrows a plain one around it.
            let mut named: BTreeMap<(usize, BlockId), Vec<Platform>> = BTreeMap::new();
            for (at, tag) in it
                .facts
                .blocks
                .iter()
                .enumerate()
                .flat_map(|(at, it)| it.tags.iter().map(move |tag| (at, tag)))
            {
                let block = BlockId { file, block: at };
                let Some(node) = known.meant(tag) else {
                    if known.looks_like_one(tag) {
                        self.strays.push(Stray::Id { block, tag: tag.clone() });
                    }
                    continue;
                };
                if let Some(word) = tag.platforms.iter().find(|it| Platform::parse(it).is_none()) {
                    self.strays.push(Stray::Platform {
                        block,
                        tag: tag.clone(),
                        node,
                        word: word.clone(),
                    });
                    continue;
                }
                let own: Vec<_> =
                    tag.platforms.iter().filter_map(|it| Platform::parse(it)).collect();
                for test in inventory.tests_under(block) {
                    named.entry((node, test)).or_default().extend(&own);
                }
                self.suites.entry(block.into()).or_default().push((node, own));
            }
            for ((node, test), own) in named {
                self.tie(graph, inventory, node, test, &own);
            }
        }
    }

    fn follow_entries(&mut self, graph: &Graph, inventory: &Inventory) {
        let mut names: HashMap<usize, BlockNames> = HashMap::default();
        let is_current = |node: &Node| node.is(Species::Acceptance) && !node.is_archived();
        for (node, it) in graph.nodes().iter().enumerate().filter(|(_, it)| is_current(it)) {
            for entry in it.test_names() {
                let (path, name) = split_entry(entry);
                let subjects: Vec<Subject> = match (inventory.position(path), name) {
                    (None, _) => Vec::new(),
                    (Some(file), None) => vec![Subject { file, block: None }],
                    (Some(file), Some(name)) => {
                        let names =
                            names.entry(file).or_insert_with(|| BlockNames::of(inventory, file));
                        let blocks = names.meant(inventory, name);
                        if blocks.len() > 1 {
                            self.warnings.push(format!(
                                "{} of {} is ambiguous: {} tests have that name, and all of them count. Put its suites before the name, as in {}.",
                                quoted(entry), it.id(), blocks.len(), quoted(&inventory.full_name(blocks[0]))
                            ));
                        }
                        blocks.into_iter().map(Subject::from).collect()
                    }
                };
                let tests: Vec<BlockId> =
                    subjects.iter().flat_map(|it| it.tests(inventory)).collect();
                for subject in subjects {
                    self.suites.entry(subject).or_default().push((node, Vec::new()));
                }
                match inventory.fault(path) {
                    _ if !tests.is_empty() => {}
                    Some(fault) => self.warnings.push(format!(
                        "{} of {} was not checked, because its file {fault}.",
                        quoted(entry),
                        it.id()
                    )),
                    None => self.strays.push(Stray::Entry { node, entry: entry.to_owned() }),
                }
                tests.into_iter().for_each(|test| self.tie(graph, inventory, node, test, &[]));
            }
        }
    }
}

/// One file's tests and suites, by their names with all their suites, and with only some or none.
struct BlockNames {
    whole: HashMap<String, Vec<BlockId>>,
    partial: HashMap<String, Vec<BlockId>>,
}

impl BlockNames {
    fn of(inventory: &Inventory, file: usize) -> Self {
        let mut names = Self { whole: HashMap::default(), partial: HashMap::default() };
        for id in (0..inventory.files[file].facts.blocks.len()).map(|block| BlockId { file, block })
        {
            let chain: Vec<String> =
                inventory.chain(id).iter().map(|it| squashed(&it.name)).collect();
            names.whole.entry(chain.concat()).or_default().push(id);
            for start in (1..chain.len()).filter(|start| !chain[*start].is_empty()) {
                names.partial.entry(chain[start..].concat()).or_default().push(id);
            }
        }
        names
    }

    fn meant(&self, inventory: &Inventory, name: &str) -> Vec<BlockId> {
        let key = squashed(name);
        let mut blocks =
            self.whole.get(&key).or(self.partial.get(&key)).cloned().unwrap_or_default();
        let is_spelt_so = |id: &BlockId| inventory.full_name(*id).ends_with(name.trim());
        if blocks.iter().any(is_spelt_so) {
            blocks.retain(is_spelt_so);
        }
        blocks
    }
}
