//! The Maps view. A large map opens on a part that can be read, and the reader asks for more.

use std::cmp::Reverse;
use std::collections::VecDeque;

use foldhash::HashMap;
use indexmap::IndexSet;
use itertools::Itertools;
use minijinja::{Value, context};
use rayon::prelude::*;

use super::drawing::{BoxContent, CARD, Connector, ConnectorKind, Direction, Sketch};
use super::templates::{Templates, shown};
use crate::error::Result;
use crate::model::results::MapSize;
use crate::model::{Edge, Graph, Json, Node, Species};
use crate::projection::maps;
use crate::projection::subgraph::Subgraph;

/// How many nodes each drawing of a map holds, from the one that opens to the largest.
const EXTENTS: [usize; 3] = [20, 60, 180];
/// The most edges in one drawing. The time that a layout takes grows with them.
const MOST_EDGES: usize = 300;

pub(super) fn view(templates: &Templates, graph: &Graph) -> Result<Value> {
    // Of two saved maps with one id, `get_map` only ever finds the first.
    let catalog = maps::sizes(graph);
    let catalog: Vec<&MapSize> = catalog.iter().unique_by(|map| id_of(map)).collect();
    let drawings = catalog.par_iter().map(|map| {
        let (definition, subgraph) = maps::select(graph, id_of(map))?;
        let root = definition.root_node_id();
        let ordered =
            Ordered::of(&subgraph, root.or(graph.project().root_node_id()), root.is_some());
        let counts = extents(subgraph.nodes.len()).into_par_iter();
        counts.map(|count| ordered.drawing(templates, id_of(map), count)).collect()
    });
    let drawings: Vec<Vec<Value>> = drawings.collect::<Result<_>>()?;
    templates.piece("maps", context! { maps => shown(&catalog), drawings })
}

fn id_of(map: &MapSize) -> &str {
    map.definition.text("id").unwrap_or_default()
}

/// The sizes at which a map of `total` nodes is drawn.
fn extents(total: usize) -> Vec<usize> {
    let [opening, middle, largest] = EXTENTS;
    // A part that is most of the whole is not worth a drawing of its own.
    let parts = [(opening, opening * 3 / 2), (middle, middle * 2)].into_iter();
    let mut counts: Vec<usize> =
        parts.filter(|&(_, from)| total > from).map(|(part, _)| part).collect();
    if total > 0 {
        counts.push(total.min(largest));
    }
    counts
}

/// A map's nodes in an order of which every beginning hangs together.
struct Ordered<'a> {
    nodes: Vec<&'a Node>,
    /// By positions in `nodes`. The edges among the first nodes come first.
    edges: Vec<[usize; 2]>,
}

impl<'a> Ordered<'a> {
    /// It follows the edges from the start, nearest first, and then does the same from each node
    /// that is left, beginning with the one that leads to the most. A map that is defined around a
    /// root follows them backwards too, as its definition does.
    fn of(subgraph: &Subgraph<'a>, start: Option<&str>, is_around_start: bool) -> Self {
        // Of the nodes that share an id in an invalid map, edges lead to the first.
        let ids: HashMap<&str, usize> =
            subgraph.nodes.iter().enumerate().rev().map(|(at, node)| (node.id(), at)).collect();
        let count = subgraph.nodes.len();
        let ends = |edge: &&Edge| Some([*ids.get(edge.source())?, *ids.get(edge.target())?]);
        let ends: Vec<[usize; 2]> = subgraph.edges.iter().filter_map(ends).collect();
        let mut next = vec![Vec::new(); count];
        for &[from, to] in &ends {
            next[from].push(to);
        }
        let start = start.and_then(|id| ids.get(id).copied());
        let mut seeds: Vec<usize> = (0..count).collect();
        seeds.sort_by_key(|&node| Reverse(next[node].len()));
        if is_around_start {
            for &[from, to] in &ends {
                next[to].push(from);
            }
        }

        let mut order = IndexSet::new();
        for seed in start.filter(|&node| !next[node].is_empty()).into_iter().chain(seeds) {
            let mut queue = VecDeque::from([seed]);
            while let Some(node) = queue.pop_front() {
                if order.insert(node) {
                    queue.extend(&next[node]);
                }
            }
        }
        let place: HashMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let mut edges: Vec<_> = ends.iter().map(|ends| ends.map(|node| place[&node])).collect();
        edges.sort_by_key(|&[from, to]| from.max(to));
        Self { nodes: order.iter().map(|&node| subgraph.nodes[node]).collect(), edges }
    }

    /// The first `count` nodes. A loop can't be drawn between layers, and is left out.
    fn drawing(&self, templates: &Templates, title: &str, count: usize) -> Result<Value> {
        let has_endpoints = self.nodes[..count].iter().any(|node| node.is(Species::ApiEndpoint));
        let mut lines = Vec::new();
        let mut left_out = vec![0; self.nodes.len()];
        for &[from, to] in &self.edges {
            if from < count && to < count && from != to && lines.len() < MOST_EDGES {
                // Data models get a layer of their own, behind the endpoints.
                let passes_endpoints = has_endpoints
                    && self.nodes[from].is(Species::View)
                    && self.nodes[to].is(Species::DataModel);
                let kind =
                    if passes_endpoints { ConnectorKind::LongArrow } else { ConnectorKind::Arrow };
                lines.push(Connector { from, to, kind });
            } else {
                left_out[from] += 1;
                left_out[to] += usize::from(from != to);
            }
        }
        let content = |(&node, &hidden): (&&'a Node, &usize)| {
            let mut content = BoxContent { node_id: Some(node.id()), ..BoxContent::default() };
            if hidden > 0 {
                content.badge = Some(format!("+{hidden}"));
                content.text = format!("Edges not drawn: {hidden}");
            }
            content
        };
        let contents: Vec<BoxContent> =
            self.nodes[..count].iter().zip(&left_out).map(content).collect();
        let edges = lines.len();
        // Where lines are many, they are drawn faint until they are lit.
        let is_dense = edges > EXTENTS[1] && edges > count * 5 / 4;
        let is_system =
            has_endpoints || self.nodes[..count].iter().any(|node| node.is(Species::Acceptance));
        let kind = if is_dense { "map dense" } else { "map" };
        // A journey has many layers. The other maps have few, and so have room for longer titles.
        let (card, gap) = if is_system { ([240, CARD[1]], 160) } else { (CARD, 64) };
        let layout = Sketch { sizes: vec![card; count], lines }.layout(Direction::Right(gap))?;
        let drawing = templates.draw(kind, title, &contents, layout.shown)?;
        Ok(context! { nodes => count, edges, start => self.nodes[0].id(), drawing })
    }
}
