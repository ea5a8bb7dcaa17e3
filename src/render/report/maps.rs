//! The journey and the saved maps. One of screens, endpoints and tables opens in the explorer. Any
//! other is listed whole, layer by layer, and drawn as far as a drawing can be read.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::areas::COLUMNS;
use super::data::Named;
use super::drawing::{Card, Drawing, Line};
use crate::error::Result;
use crate::model::{Edge, Graph, Json, Species, Word};
use crate::projection::maps;
use crate::projection::subgraph::Subgraph;

/// A map with more nodes has its dead ends folded into groups.
const MOST_UNFOLDED: usize = 24;
const FEWEST_FOLDED: usize = 2;
const MOST_CARDS: usize = 60;
/// The time that a layout takes grows with the lines.
const MOST_LINES: usize = 90;

#[derive(Serialize)]
pub(super) struct Map {
    id: String,
    title: String,
    description: Option<String>,
    nodes: Vec<usize>,
    /// The root of a map that has no depth, and so holds all that is connected to it.
    around: Option<usize>,
    edge_types: Vec<String>,
    /// Each node that has an edge, by how far it is from a start. A map for the explorer has none.
    layers: Option<Vec<Vec<usize>>>,
    drawing: Option<Drawing<'static>>,
}

pub(super) fn all(graph: &Graph) -> Result<Vec<Map>> {
    // Of two saved maps with one id, `get_map` only ever finds the first.
    let ids: Vec<String> = graph.project().maps().map(|map| map.id().to_owned()).unique().collect();
    ids.par_iter().map(|id| one(graph, id)).collect()
}

fn one(graph: &Graph, id: &str) -> Result<Map> {
    let (definition, Subgraph { nodes, edges }) = maps::select(graph, id)?;
    let stored = serde_json::json!(definition);
    let species: Vec<Species> =
        definition.species().into_iter().filter_map(Species::parse).collect();
    let is_system = species.iter().all(|it| COLUMNS.contains(it)) && species != [Species::View];
    let root = definition.root_node_id().and_then(|id| graph.position(id));
    let mut map = Map {
        id: id.to_owned(),
        title: stored.filled("title").unwrap_or(id).to_owned(),
        description: stored.filled("description").map(str::to_owned),
        nodes: nodes.iter().filter_map(|node| graph.position(node.id())).unique().collect(),
        edge_types: definition.edge_types().into_iter().map(str::to_owned).collect(),
        around: if definition.depth().is_none() { root } else { None },
        layers: None,
        drawing: None,
    };
    if is_system {
        return Ok(map);
    }
    let ends =
        |edge: &&Edge| Some([graph.position(edge.source())?, graph.position(edge.target())?]);
    let ends: Vec<[usize; 2]> =
        edges.iter().filter_map(ends).filter(|[from, to]| from != to).collect();
    let start = root.or_else(|| graph.position(graph.project().root_node_id()?));
    let reached = reach(&ends, start);
    let mut layers =
        vec![Vec::new(); reached.iter().map(|(_, depth)| depth + 1).max().unwrap_or(0)];
    reached.iter().for_each(|&(node, depth)| layers[depth].push(node));
    map.layers = Some(layers);
    if !reached.is_empty() {
        map.drawing = Some(drawing(graph, &reached, &ends)?);
    }
    Ok(map)
}

/// The ends of the edges, each with its depth, in an order of which every beginning hangs together.
/// It follows the edges from the start, and then from each node that is left, sources first.
fn reach(ends: &[[usize; 2]], start: Option<usize>) -> Vec<(usize, usize)> {
    let next = ends.iter().map(|&[from, to]| (from, to)).into_group_map();
    let targets: HashSet<usize> = ends.iter().map(|&[_, to]| to).collect();
    let seeds = next.keys().copied().sorted_by_key(|&node| {
        (Some(node) != start, targets.contains(&node), Reverse(next[&node].len()), node)
    });
    let (mut reached, mut seen) = (Vec::new(), HashSet::default());
    for seed in seeds {
        let mut at = reached.len();
        if seen.insert(seed) {
            reached.push((seed, 0));
        }
        while let Some(&(node, depth)) = reached.get(at) {
            let new = next.get(&node).into_iter().flatten().filter(|to| seen.insert(**to));
            reached.extend(new.map(|&to| (to, depth + 1)));
            at += 1;
        }
    }
    reached
}

/// By a node, the dead ends that only it leads to, if they are enough to be worth a group.
fn folded(ends: &[[usize; 2]]) -> HashMap<usize, Vec<usize>> {
    let degrees = ends.iter().flatten().counts();
    if degrees.len() <= MOST_UNFOLDED {
        return HashMap::default();
    }
    let leaves = ends.iter().filter(|[_, to]| degrees[to] == 1).map(|&[from, to]| (from, to));
    leaves
        .into_group_map()
        .into_iter()
        .filter(|(_, leaves)| leaves.len() >= FEWEST_FOLDED)
        .collect()
}

/// The first cards, as many as fit with all the lines among them.
fn drawing(
    graph: &Graph,
    reached: &[(usize, usize)],
    ends: &[[usize; 2]],
) -> Result<Drawing<'static>> {
    let mut groups = folded(ends);
    let (mut cards, mut card_of) = (Vec::new(), HashMap::default());
    for &(node, _) in reached {
        if card_of.contains_key(&node) {
            continue;
        }
        card_of.insert(node, cards.len());
        cards.push(Card::new(Named::Node(node), graph.nodes()[node].title(), None));
        if let Some(leaves) = groups.remove(&node) {
            card_of.extend(leaves.iter().map(|&leaf| (leaf, cards.len())));
            cards.push(Card::group(node, leaves));
        }
    }
    let last = |&[from, to]: &[usize; 2]| from.max(to);
    let ends = ends
        .iter()
        .map(|it| it.map(|node| card_of[&node]))
        .unique()
        .sorted_by_key(last)
        .collect_vec();
    cards.truncate(ends.get(MOST_LINES).map_or(MOST_CARDS, last).min(MOST_CARDS));
    let lines = ends
        .iter()
        .take_while(|it| last(it) < cards.len())
        .map(|&ends| Line::new(ends, None))
        .collect();
    Drawing::of(cards, lines)
}
