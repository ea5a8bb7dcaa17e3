//! The nodes whose code changed: in their own lines, or in a function or a constant that they use.

use foldhash::{HashMap, HashSet};

use super::constants::Readers;
use super::history::Earlier;
use super::items::Origin;
use super::link::{Links, NodeCode};
use super::texts::Texts;
use super::{Files, Index, Workspace};
use crate::error::Result;
use crate::model::canonical::same;
use crate::model::results::Touched;
use crate::model::{EdgeType, Graph};

const MOST_PATHS: usize = 20;

/// `before` lays today's map against the base's code.
pub(super) fn since(
    now: &Links,
    before: &Links,
    earlier: &Earlier,
    workspace: &dyn Workspace,
) -> Result<Vec<Touched>> {
    let (graph, base) = (now.graph, &earlier.base);
    let old_graph = base.map.as_ref().map_or(graph, |map| map.graph());
    let [holders, old_holders] = [now, before].map(|links| holders(links.index));
    let in_reach = [now, before].into_iter().flat_map(|it| &it.index.reading.reach.paths);
    let sources = holders.keys().chain(old_holders.keys()).copied().chain(in_reach.map(|it| &**it));
    let sources: HashSet<&str> = sources.filter(|it| base.changed.has(it)).collect();
    let old_texts = Texts::read(&*base.tree, sources.iter().copied())?;
    let texts = if sources.is_empty() {
        Texts::default()
    } else {
        Texts::read(&*workspace.files()?, sources.iter().copied())?
    };
    let is_reformatted =
        |path: &str| texts.of(path, None).is_some_and(|it| Some(it) == old_texts.of(path, None));
    let changed = base.changed.paths().iter().filter(|it| !is_reformatted(it));
    let changed = Files::new(changed.cloned().collect());

    // A function that only moved has a text that the base had too.
    let (reach, old_reach) = (&now.index.reading.reach, &before.index.reading.reach);
    let old_functions = old_reach.ranges().filter_map(|(path, it)| old_texts.of(path, Some(it)));
    let old_functions: HashSet<String> = old_functions.collect();
    let is_edited = reach.functions_where(|path, range| {
        changed.has(path)
            && texts.of(path, Some(range)).is_some_and(|it| !old_functions.contains(&it))
    });

    let running = holders.keys().copied().chain(reach.paths.iter().map(String::as_str));
    let running: Vec<&str> = running.collect::<HashSet<_>>().into_iter().collect();
    let readers = Readers::find(base, &running, workspace)?;
    let constants: Vec<_> = reach.ranges().map(|(path, it)| readers.source(path, it)).collect();

    let [today, then] = [now, before].map(|links| links.among(&changed, MOST_PATHS));
    let mut touched = Vec::new();
    for (position, node) in graph.nodes().iter().enumerate() {
        let (code, old_code) = (&now.code[position], &before.code[position]);
        let mut paths = [&today[position][..], &then[position]].concat();
        if !paths.is_empty() {
            let (own, old) =
                (own_texts(now.index, code, &texts), own_texts(before.index, old_code, &old_texts));
            let differs = |path: &str, these: &[(&str, String)], those: &[(&str, String)]| {
                these.iter().any(|it| it.0 == path && those.iter().all(|other| other.1 != it.1))
            };
            paths.retain(|path| {
                let is_shared = counts_by_range(now.index, code, &holders, path)
                    || counts_by_range(before.index, old_code, &old_holders, path);
                !is_shared || differs(path, &own, &old) || differs(path, &old, &own)
            });
        }
        let indirect = paths.is_empty();
        if indirect {
            paths.extend(found(now.index, code).flat_map(|it| reach.paths_among(it, &is_edited)));
            let functions = found(now.index, code).flat_map(|it| &reach.items[it].functions);
            paths.extend(functions.filter_map(|&it| constants[it as usize]));
            paths.extend(ranges(now.index, code).filter_map(|(path, it)| readers.source(path, it)));
        }
        if paths.is_empty() {
            continue;
        }
        paths.sort_unstable();
        paths.dedup();
        let is_same = |old: usize| {
            same(Some(&node.to_value()), Some(&old_graph.nodes()[old].to_value()))
                && edges_at(graph, position) == edges_at(old_graph, old)
        };
        let covering = graph.sources(position, EdgeType::Covers);
        touched.push(Touched {
            node_id: node.id().to_owned(),
            paths: paths.into_iter().take(MOST_PATHS).map(str::to_owned).collect(),
            indirect,
            updated: !old_graph.position(node.id()).is_some_and(is_same),
            covered_by: covering.map(|it| graph.nodes()[it].id().to_owned()).collect(),
        });
    }
    touched.sort_by_key(|it| it.indirect);
    Ok(touched)
}

/// Tells which nodes have code in some lines. What all such questions need is worked out once.
pub(super) struct NodesByLine<'a> {
    links: &'a Links<'a>,
    holders: HashMap<&'a str, Vec<usize>>,
}

impl<'a> NodesByLine<'a> {
    pub fn new(links: &'a Links<'a>) -> Self {
        Self { links, holders: holders(links.index) }
    }

    /// Each with whether it only uses a function there. A range is a first line and a last.
    pub fn at(&self, path: &str, lines: &[(usize, usize)]) -> Vec<(usize, bool)> {
        let (index, reach) = (self.links.index, &self.links.index.reading.reach);
        let overlaps = |own: &str, (first, last): (usize, usize)| {
            own == path && lines.iter().any(|it| it.0 <= last && first <= it.1)
        };
        let (file, is_edited) = (index.files.position(path), reach.functions_where(overlaps));
        let has_functions = is_edited.contains(&true);
        let relation = |code: &NodeCode| {
            let is_own = if counts_by_range(index, code, &self.holders, path) {
                ranges(index, code).any(|(own, range)| overlaps(own, range))
            } else {
                let mut places = code.named.iter().flat_map(|&it| &index.items.all[it].places);
                file.is_some_and(|file| code.covers(file) || places.any(|it| it.file == file))
            };
            let uses = |item: usize| reach.paths_among(item, &is_edited).next().is_some();
            if is_own || (has_functions && found(index, code).any(uses)) {
                Some(!is_own)
            } else {
                None
            }
        };
        let nodes = self.links.code.iter().enumerate();
        nodes.filter_map(|(node, code)| Some((node, relation(code)?))).collect()
    }
}

/// The positions among the reading's items of those that a node has.
pub(super) fn found(index: &Index, code: &NodeCode) -> impl Iterator<Item = usize> {
    code.named.iter().filter_map(|&item| match index.items.all[item].origin {
        Origin::Stack(at) => Some(at),
        Origin::Rule(_) => None,
    })
}

/// By path, the stacks' items that have a place there.
fn holders(index: &Index) -> HashMap<&str, Vec<usize>> {
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::default();
    for (position, item) in index.items.all.iter().enumerate().filter(|it| it.1.is_of_stack()) {
        item.places
            .iter()
            .for_each(|it| holders.entry(index.path(it.file)).or_default().push(position));
    }
    holders
}

/// A file is a node's as a whole, unless the node has a range and the file holds another's item, or
/// the node doesn't link the file.
fn counts_by_range(
    index: &Index,
    code: &NodeCode,
    holders: &HashMap<&str, Vec<usize>>,
    path: &str,
) -> bool {
    let (Some(items), Some(file)) = (holders.get(path), index.files.position(path)) else {
        return false;
    };
    found(index, code).next().is_some()
        && (!code.covers(file) || items.iter().any(|it| code.named.binary_search(it).is_err()))
}

fn ranges<'a>(
    index: &'a Index,
    code: &NodeCode,
) -> impl Iterator<Item = (&'a str, (usize, usize))> {
    let places = code.named.iter().flat_map(|&it| &index.items.all[it].places);
    places.filter_map(|it| Some((index.path(it.file), it.range?)))
}

/// The text of each of a node's ranges that lies in a changed file.
fn own_texts<'a>(index: &'a Index, code: &NodeCode, texts: &Texts) -> Vec<(&'a str, String)> {
    ranges(index, code).filter_map(|(path, it)| Some((path, texts.of(path, Some(it))?))).collect()
}

fn edges_at(graph: &Graph, node: usize) -> HashSet<(&str, &str)> {
    graph.links(node).map(|link| (link.edge.id(), link.edge.type_name())).collect()
}
