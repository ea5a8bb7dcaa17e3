//! Which nodes' code a task is about, by its files and by its words.

mod passages;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use self::passages::{Terms, relevance};
use super::items::Lines;
use super::link::{Links, NodeCode};
use super::touched::found;
use super::{Finders, Index, Workspace, lookup};
use crate::error::Result;
use crate::model::Graph;
use crate::model::results::Location;

/// What the names of a node's files and handlers count, and a function that it uses, against its own lines.
const NAMES: f32 = 0.5;
const USED: f32 = 0.5;
/// A function is named in a brief if it has this share of the best score of any code.
const FUNCTION_SHARE: f32 = 0.6;
const MOST_FUNCTIONS: usize = 5;

/// It is all empty for a map that says nothing about the code.
#[derive(Default)]
pub(crate) struct TaskCode {
    index: Option<Arc<Index>>,
    /// The nodes that have code in the task's files, and then those that use a function there.
    pub of_files: [Vec<usize>; 2],
    /// By node, how well the words fit its code, on the scale of a search.
    pub scores: Vec<f32>,
    /// The names and places of the functions that fit the words best, outside any node's own lines.
    pub functions: Vec<(String, Location)>,
}

impl TaskCode {
    /// `paths` are from the repository's root.
    pub fn of(
        graph: &Graph,
        workspace: &dyn Workspace,
        words: &str,
        paths: &[String],
    ) -> Result<Self> {
        if !lookup::is_linked(graph) {
            return Ok(Self::default());
        }
        let index = workspace.index(Finders::of(graph))?;
        index.require_usable()?;
        let (links, mut code) = (Links::new(graph, &index), Self::default());
        if !paths.is_empty() {
            code.of_files = [lookup::nodes_in(&links, paths), users(&links, paths)];
        }
        if let Some(terms) = Terms::of(words) {
            code.score(&links, workspace, &terms)?;
        }
        drop(links);
        Ok(Self { index: Some(index), ..code })
    }

    /// A node's first places, and the number of all.
    pub fn places(&self, graph: &Graph, node: usize) -> (Vec<Location>, usize) {
        let of_node =
            |index| lookup::first_places(&NodeCode::of(&graph.nodes()[node], index), index);
        self.index.as_deref().map(of_node).unwrap_or_default()
    }

    fn score(&mut self, links: &Links, workspace: &dyn Workspace, terms: &Terms) -> Result<()> {
        let (index, reach) = (links.index, &links.index.reading.reach);
        let ranges = |code: &NodeCode| -> Vec<Lines> {
            let items = code.named.iter().map(|&it| links.item(it)).filter(|it| it.is_of_stack());
            items.flat_map(|it| &it.places).copied().collect()
        };
        // Of a file with a range of the node's, the other lines may be other nodes'.
        let whole = |code: &'_ NodeCode<'_>, entry: usize| {
            let covered = &code.entries[entry].1;
            covered.len() != 1 || ranges(code).iter().all(|it| it.file != covered[0])
        };
        let mut linked = HashMap::default();
        for code in &links.code {
            let entries = code.entries.iter().enumerate().filter(|(at, _)| whole(code, *at));
            linked.extend(entries.map(|(_, (entry, covered))| (*entry, covered)));
        }
        let files = linked.values().flat_map(|it| it.iter()).map(|&file| (file, None));
        let own = links.code.iter().flat_map(&ranges).map(|it| (it.file, it.range)).chain(files);
        let own = own.sorted_unstable().dedup().collect_vec();
        let passages = own.iter().map(|&(file, range)| (index.path(file), range));
        let passages = passages.chain(reach.ranges().map(|(path, range)| (path, Some(range))));
        let mut counts = terms.in_passages(&*workspace.files()?, &passages.collect_vec())?;
        let of_functions = relevance(&counts.split_off(own.len()));
        let of_own: HashMap<_, f32> = own.into_iter().zip(relevance(&counts)).collect();
        // Words say less about a node the more files it links, or the more nodes share their code.
        let spread = |score: f32, count: usize| score / (count.max(1) as f32).sqrt().sqrt();
        let of_entry = |(entry, covered): (_, &Arc<[usize]>)| {
            (entry, spread(best(covered.iter().map(|&file| of_own[&(file, None)])), covered.len()))
        };
        let of_entries: HashMap<&str, f32> = linked.into_iter().map(of_entry).collect();

        let functions = |code| found(index, code).flat_map(|it| &reach.items[it].functions);
        let mut users = vec![0; reach.functions.len()];
        links.code.iter().flat_map(functions).for_each(|&it| users[it as usize] += 1);
        let names = links.code.iter().map(|code| {
            let paths = ranges(code).into_iter().map(|it| index.path(it.file));
            let paths = paths.chain(code.entries.iter().map(|it| it.0));
            let symbols = found(index, code).map(|it| &*reach.items[it].symbol);
            terms.in_names(paths.chain(symbols).unique())
        });
        let of_names = relevance(&names.collect_vec());

        for (code, names) in links.code.iter().zip(of_names) {
            let entries = (0..code.entries.len()).filter(|&at| whole(code, at));
            let own = ranges(code).into_iter().map(|it| of_own[&(it.file, it.range)]);
            let own = best(own.chain(entries.map(|at| of_entries[code.entries[at].0])));
            let used =
                functions(code).map(|&it| spread(of_functions[it as usize], users[it as usize]));
            self.scores.push(own + NAMES * names + USED * best(used));
        }

        let least = FUNCTION_SHARE * best(of_own.values().chain(&of_functions).copied());
        let fitting = reach.ranges().zip(&reach.functions).zip(of_functions);
        let fitting =
            fitting.filter(|(_, score)| *score > least).sorted_by(|a, b| b.1.total_cmp(&a.1));
        let fitting = fitting.map(|it| it.0).unique_by(|(_, it)| (it.file, &it.name));
        for ((path, (first, last)), function) in fitting.take(MOST_FUNCTIONS) {
            let last_line = if last > first { Some(last) } else { None };
            let place = Location { path: path.to_owned(), line: Some(first), last_line };
            self.functions.push((function.name.clone(), place));
        }
        Ok(())
    }
}

fn best(scores: impl Iterator<Item = f32>) -> f32 {
    scores.fold(0.0, f32::max)
}

/// The nodes that use a function in one of these files or folders.
fn users(links: &Links, paths: &[String]) -> Vec<usize> {
    let (index, reach) = (links.index, &links.index.reading.reach);
    let files = paths.iter().flat_map(|path| index.files.covered(path).to_vec());
    let files: HashSet<&str> = files.map(|file| index.path(file)).collect();
    let is_there = reach.functions_where(|path, _| files.contains(path));
    let uses = |item: usize| reach.paths_among(item, &is_there).next().is_some();
    links.code.iter().positions(|code| found(index, code).any(uses)).collect()
}
