//! What somebody must know before changing some nodes: which are meant, and what lies around them.

use indexmap::IndexSet;
use itertools::Itertools;

use super::search::task::{index_of, relevance, with_most};
use super::subgraph::{Visited, walk};
use crate::model::{DecisionStatus, EdgeType, Event, Graph, Link, ProductMap, Species};

/// Of the nodes that the words match, so many are taken to be meant, and so many more are named.
const MOST_MEANT: usize = 5;
const MOST_POSSIBLE: usize = 25;
/// The share of the best score that each of the two needs.
const MEANT_SHARE: f32 = 0.7;
const POSSIBLE_SHARE: f32 = 0.25;
const ARCHIVED: f32 = 0.5;
/// From a screen, that reaches its endpoints and their tables.
const DEPTH_OF_USE: u64 = 2;

/// Nodes by their positions. Each list has the most important first.
#[derive(Default)]
pub(crate) struct Brief<'a> {
    pub meant: Vec<usize>,
    /// Those that the words match less well.
    pub possible: Vec<usize>,
    /// Only the words say which nodes are meant.
    pub is_guess: bool,
    pub acceptances: Vec<usize>,
    pub used: Vec<usize>,
    pub dependents: Vec<usize>,
    pub decisions: Vec<usize>,
    pub backlog: Vec<&'a Event>,
}

/// What is known of a task.
pub(crate) struct Task<'a> {
    pub words: &'a str,
    /// The nodes that it names.
    pub named: Vec<usize>,
    /// The nodes of the files that it names, and those that use the files.
    pub of_files: &'a [Vec<usize>; 2],
    /// By node, how well the words fit its code. It is empty without code.
    pub code_scores: &'a [f32],
}

pub(crate) fn brief<'a>(map: &'a ProductMap, task: Task) -> Brief<'a> {
    let graph = map.graph();
    let Brief { meant, mut possible, is_guess, .. } = chosen(graph, &task);
    let around = |is_outgoing: bool, depth: Option<u64>| -> Vec<Visited> {
        let follow = |link: &Link, node: usize| {
            link.is_outgoing == is_outgoing && passes_change_on(graph, link, node)
        };
        let mut visited = walk(graph, meant.iter().copied(), depth, follow);
        visited.retain(|visit| visit.depth > 0);
        visited
    };
    let (used, dependents) = (around(true, Some(DEPTH_OF_USE)), around(false, None));
    let all = |visited: &[Visited]| visited.iter().map(|visit| visit.node).collect_vec();
    let nearest =
        |visited: &[Visited]| all(&visited[..visited.partition_point(|visit| visit.depth == 1)]);

    let is_meant: IndexSet<usize> = meant.iter().copied().collect();
    let sources = |nodes: &[Vec<usize>], edge_type: EdgeType| {
        let all = nodes.iter().flatten().flat_map(|&node| graph.sources(node, edge_type));
        all.filter(|&it| !is_meant.contains(&it) && !graph.nodes()[it].is_archived()).collect_vec()
    };
    // A flow's promises include its steps', and a table's those of the screens that need it.
    let covered = [meant.clone(), nearest(&used), all(&dependents)];
    let acceptances = sources(&covered, EdgeType::Covers).into_iter().unique().collect_vec();
    let decisions = [
        sources(&[meant.clone(), all(&used), nearest(&dependents)], EdgeType::Impacts),
        sources(&[meant.clone(), acceptances.clone()], EdgeType::Generates),
    ];
    let (used, dependents) = (all(&used), all(&dependents));
    // The start of each list is shown anyway.
    let listed =
        [&acceptances, &used, &dependents].map(|it| &it[..it.len().min(MOST_MEANT)]).concat();
    possible.retain(|node| !listed.contains(node));
    Brief {
        is_guess,
        backlog: backlog(map, task.words, &meant),
        acceptances,
        used,
        dependents,
        decisions: decisions
            .concat()
            .into_iter()
            .unique()
            .filter(|&it| is_in_force(graph, it))
            .collect(),
        meant,
        possible,
    }
}

/// The nodes that are meant, and those that may be. Words decide only where nothing else does.
fn chosen(graph: &Graph, task: &Task) -> Brief<'static> {
    let mut scores = relevance(graph.text_index(), task.words);
    for (node, score) in scores.iter_mut().enumerate() {
        *score += task.code_scores.get(node).unwrap_or(&0.0);
        if graph.nodes()[node].is_archived() {
            *score *= ARCHIVED;
        }
    }
    let best_first = |nodes: &mut dyn Iterator<Item = usize>| {
        nodes.sorted_by(|&one, &other| scores[other].total_cmp(&scores[one])).collect_vec()
    };
    let mut meant: IndexSet<usize> = task.named.iter().copied().collect();
    // An id among the words, or a title that is all of them, is as good as naming the node.
    let ids = task.words.split(|it: char| it.is_whitespace() || ",;:.`'\"()".contains(it));
    meant.extend(ids.filter_map(|id| graph.position(id)));
    let is_title = |at: &usize| graph.nodes()[*at].title().eq_ignore_ascii_case(task.words);
    meant.extend((0..scores.len()).filter(|_| !task.words.is_empty()).filter(is_title));
    for nodes in task.of_files {
        meant.extend(best_first(&mut nodes.iter().copied()));
    }

    let matching = best_first(&mut (0..scores.len()).filter(|&node| scores[node] > 0.0));
    let best = matching.first().map_or(0.0, |&node| scores[node]);
    let above =
        |share: f32| &matching[..matching.partition_point(|&it| scores[it] >= best * share)];
    let is_guess = meant.is_empty();
    if is_guess {
        meant.extend(above(MEANT_SHARE).iter().take(MOST_MEANT));
    }
    let possible = above(POSSIBLE_SHARE).iter().copied().filter(|node| !meant.contains(node));
    let possible = possible.take(MOST_POSSIBLE).collect();
    Brief { meant: meant.into_iter().collect(), possible, is_guess, ..Brief::default() }
}

/// A link to another screen doesn't, and acceptances and decisions have lists of their own.
fn passes_change_on(graph: &Graph, link: &Link, node: usize) -> bool {
    let node = &graph.nodes()[node];
    let is_navigation = link.edge.is(EdgeType::Composes)
        && graph.node(link.edge.source()).is_some_and(|source| source.is(Species::View));
    !is_navigation
        && !node.is_archived()
        && !node.is(Species::Acceptance)
        && !node.is(Species::Decision)
}

fn is_in_force(graph: &Graph, decision: usize) -> bool {
    let is_decided = |at: usize| {
        let status = graph.nodes()[at].decision_status();
        matches!(status, DecisionStatus::Approved | DecisionStatus::Enacted)
    };
    is_decided(decision) && !graph.sources(decision, EdgeType::Supersedes).any(is_decided)
}

/// The open entries that have most of the task's words, or most of those of a meant node's title.
fn backlog<'a>(map: &'a ProductMap, words: &str, meant: &[usize]) -> Vec<&'a Event> {
    let entries = map.open_backlog();
    let texts = entries
        .iter()
        .map(|it| ["title", "description"].map(|key| it.text(key).unwrap_or_default()));
    let index = index_of(texts);
    let titles = meant.iter().take(MOST_MEANT).map(|&node| map.graph().nodes()[node].title());
    let found = [words].into_iter().chain(titles).flat_map(|words| with_most(&index, words));
    found.unique().map(|entry| entries[entry]).collect()
}
