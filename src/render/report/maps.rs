//! The Maps view. A large map opens on a part that can be read, and the reader asks for more.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use minijinja::{Value, context};

use super::drawing::{CARD, Content, draw};
use super::layout::{Direction, Line, LineKind, Outline};
use super::templates::{Templates, shown};
use crate::error::Result;
use crate::model::results::MapSize;
use crate::model::{Graph, Json, Node, Species};
use crate::projection::maps;
use crate::projection::subgraph::Subgraph;

/// How many nodes each drawing of a map holds, from the one that opens to the largest.
const EXTENTS: [usize; 3] = [20, 60, 180];
/// The most edges in one drawing. The time that a layout takes grows with them.
const MOST_EDGES: usize = 300;

/// Every map, and the drawings to make of them. Several threads may draw at once.
pub(super) struct Atlas<'a> {
    templates: &'a Templates,
    catalog: Vec<MapSize>,
    /// By position in the catalog.
    maps: Vec<Ordered<'a>>,
    /// The largest come first, so that the threads finish together.
    sheets: Vec<Sheet>,
    next_sheet: AtomicUsize,
}

/// One drawing: the first `count` nodes of a map.
struct Sheet {
    map: usize,
    count: usize,
    drawn: OnceLock<Result<Value>>,
}

impl<'a> Atlas<'a> {
    pub fn of(templates: &'a Templates, graph: &'a Graph) -> Result<Self> {
        let mut catalog = maps::sizes(graph);
        // Of two saved maps with one id, `get_map` only ever finds the first.
        let mut seen = HashSet::default();
        catalog.retain(|entry| seen.insert(id_of(entry).to_owned()));
        let (mut maps, mut sheets) = (Vec::new(), Vec::new());
        for (map, entry) in catalog.iter().enumerate() {
            let (definition, subgraph) = maps::select(graph, id_of(entry))?;
            let root = definition.root_node_id();
            let start = root.or(graph.project().root_node_id());
            maps.push(Ordered::of(&subgraph, start, root.is_some()));
            let counts = extents(subgraph.nodes.len()).into_iter();
            sheets.extend(counts.map(|count| Sheet { map, count, drawn: OnceLock::new() }));
        }
        sheets.sort_by_key(|sheet| Reverse(sheet.count));
        Ok(Self { templates, catalog, maps, sheets, next_sheet: AtomicUsize::new(0) })
    }

    /// Makes the drawings that no other thread has begun.
    pub fn draw(&self) {
        while let Some(sheet) = self.sheets.get(self.next_sheet.fetch_add(1, Ordering::Relaxed)) {
            let id = id_of(&self.catalog[sheet.map]);
            sheet
                .drawn
                .get_or_init(|| self.maps[sheet.map].drawing(self.templates, id, sheet.count));
        }
    }

    pub fn views(self) -> Result<Vec<Value>> {
        let mut drawings = vec![Vec::new(); self.maps.len()];
        for sheet in self.sheets.into_iter().rev() {
            drawings[sheet.map].extend(sheet.drawn.into_inner().transpose()?);
        }
        let about = context! { maps => shown(&self.catalog), drawings };
        Ok(vec![self.templates.piece("maps", about)?])
    }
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
        let ends = subgraph
            .edges
            .iter()
            .filter_map(|edge| Some([*ids.get(edge.source())?, *ids.get(edge.target())?]));
        let ends: Vec<[usize; 2]> = ends.collect();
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
                let kind = if passes_endpoints { LineKind::LongArrow } else { LineKind::Arrow };
                lines.push(Line { from, to, kind });
            } else {
                left_out[from] += 1;
                left_out[to] += usize::from(from != to);
            }
        }
        let content = |(&node, &hidden): (&&'a Node, &usize)| {
            let mut content = Content { node_id: Some(node.id()), ..Content::default() };
            if hidden > 0 {
                content.badge = Some(format!("+{hidden}"));
                content.text = format!("Edges not drawn: {hidden}");
            }
            content
        };
        let contents: Vec<Content> =
            self.nodes[..count].iter().zip(&left_out).map(content).collect();
        let edges = lines.len();
        // Where lines are many, they are drawn faint until they are lit.
        let is_dense = edges > EXTENTS[1] && edges > count * 5 / 4;
        let is_system =
            has_endpoints || self.nodes[..count].iter().any(|node| node.is(Species::Acceptance));
        let kind = if is_dense { "map dense" } else { "map" };
        // A journey has many layers. The other maps have few, and so have room for longer titles.
        let (card, gap) = if is_system { ([240, CARD[1]], 160) } else { (CARD, 64) };
        let outline = Outline { sizes: vec![card; count], lines };
        let drawing = draw(
            templates,
            kind,
            title,
            &contents,
            shown(&outline.layout(Direction::Right(gap))?),
        )?;
        Ok(context! { nodes => count, edges, start => self.nodes[0].id(), drawing })
    }
}
