//! A drawing's boxes and lines, and where they go. The layers and their order come from `dugong`, a port of
//! the layout that Mermaid uses; this file turns its points into curves.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use minijinja::{Value, context};
use serde::Serialize;

use super::templates::{Templates, shown};
use crate::error::{Result, error};

/// The size of a node's card, which the stylesheet fills with two lines of title.
pub(super) const CARD: Pair = [196, 58];
const MARGIN: f64 = 20.0;
const ARROWHEAD: i32 = 6;
/// With more lines than this, the best layering takes longer than the rest of the report.
const MOST_LINES_LAYERED_BEST: usize = 120;

/// A width and a height, or an x and a y, in CSS pixels.
pub(super) type Pair = [i32; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Down,
    /// With this much room between the layers.
    Right(i32),
}

/// What one box of a drawing holds.
#[derive(Default, Serialize)]
pub(super) struct BoxContent<'a> {
    /// The box's class in the stylesheet.
    pub kind: &'static str,
    pub node_id: Option<&'a str>,
    /// The text of a box that is no node, or else what the badge means.
    pub text: String,
    pub badge: Option<String>,
    /// How far it is indented where a playlist is shown as a list.
    pub nesting: usize,
}

/// What to lay out. Two drawings with equal sketches have the same layout.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Sketch {
    pub sizes: Vec<Pair>,
    pub lines: Vec<Connector>,
}

/// From one box to another, by their positions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Connector {
    pub from: usize,
    pub to: usize,
    pub kind: ConnectorKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ConnectorKind {
    Arrow,
    /// An arrow that passes over at least one layer.
    LongArrow,
    /// It has no head, and is kept short: it ties a branch's name to its diamond.
    Stem,
}

pub(super) struct Layout {
    pub width: i32,
    /// What the template knows as `layout`.
    pub shown: Value,
}

#[derive(Serialize)]
struct Frame {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
}

impl Templates {
    /// `kind` is the drawing's class in the stylesheet.
    pub fn draw(
        &self,
        kind: &str,
        title: &str,
        boxes: &[BoxContent],
        layout: Value,
    ) -> Result<Value> {
        self.piece("drawing", context! { kind, title, layout, boxes => shown(&boxes) })
    }
}

impl Sketch {
    pub fn layout(&self, direction: Direction) -> Result<Layout> {
        let mut graph = self.graph(direction);
        dugong::layout(&mut graph)
            .map_err(|cause| error!(Internal, "A drawing could not be laid out: {cause}"))?;
        let frame = |(position, &[width, height]): (usize, &Pair)| {
            let node = graph.node(&position.to_string());
            let [x, y] = [node.and_then(|it| it.x), node.and_then(|it| it.y)]
                .map(|centre| centre.unwrap_or_default().round() as i32);
            Frame { left: x - width / 2, top: y - height / 2, width, height }
        };
        let boxes: Vec<Frame> = self.sizes.iter().enumerate().map(frame).collect();
        let curve = |&line: &Connector| {
            let edge = graph.edge(&line.from.to_string(), &line.to.to_string(), None);
            let points = edge.iter().flat_map(|edge| &edge.points);
            let points: Vec<Pair> =
                points.map(|it| [it.x, it.y].map(|n| n.round() as i32)).collect();
            context! { from => line.from, to => line.to, path => path(direction, line, &boxes, &points) }
        };
        let lines: Value = self.lines.iter().map(curve).collect();
        let [width, height] = [graph.graph().width, graph.graph().height].map(|n| n.ceil() as i32);
        Ok(Layout { width, shown: context! { width, height, lines, boxes => shown(&boxes) } })
    }

    fn graph(&self, direction: Direction) -> Graph<NodeLabel, EdgeLabel, GraphLabel> {
        let (rankdir, nodesep, edgesep, ranksep) = match direction {
            Direction::Down => (RankDir::TB, 20.0, 16.0, 36.0),
            Direction::Right(gap) => (RankDir::LR, 12.0, 3.0, f64::from(gap)),
        };
        let is_large = self.lines.len() > MOST_LINES_LAYERED_BEST;
        let mut graph =
            Graph::new(GraphOptions { directed: true, multigraph: true, compound: false });
        graph.set_graph(GraphLabel {
            rankdir,
            nodesep,
            edgesep,
            ranksep,
            marginx: MARGIN,
            marginy: MARGIN,
            ranker: Some(if is_large { "tight-tree" } else { "network-simplex" }.to_owned()),
            ..GraphLabel::default()
        });
        for (position, size) in self.sizes.iter().enumerate() {
            let [width, height] = size.map(f64::from);
            let label = NodeLabel { width, height, ..NodeLabel::default() };
            graph.set_node(position.to_string(), label);
        }
        for Connector { from, to, kind } in &self.lines {
            let (minlen, weight) = match kind {
                ConnectorKind::Arrow => (1, 1.0),
                ConnectorKind::LongArrow => (2, 1.0),
                ConnectorKind::Stem => (1, 2.0),
            };
            let label = EdgeLabel { minlen, weight, ..EdgeLabel::default() };
            graph.set_edge_with_label(from.to_string(), to.to_string(), label);
        }
        graph
    }
}

/// A line leaves and arrives square to the sides that face each other. It bends only between
/// layers, and crosses a layer in the lane that the layout kept free, so it never cuts a box.
fn path(direction: Direction, line: Connector, boxes: &[Frame], points: &[Pair]) -> String {
    // Turned so that the layers always follow one another along the first coordinate.
    let turned = |[x, y]: Pair| if direction == Direction::Down { [y, x] } else { [x, y] };
    let centre = |it: &Frame| turned([it.left + it.width / 2, it.top + it.height / 2]);
    let half = |it: &Frame| turned([it.width, it.height])[0] / 2;
    let layer_half = |along: i32| {
        let layer = boxes.iter().filter(|it| (centre(it)[0] - along).abs() <= 1);
        layer.map(half).max().unwrap_or(0)
    };
    let (from, to) = (&boxes[line.from], &boxes[line.to]);
    let forward = (centre(to)[0] - centre(from)[0]).signum();
    let at = |along: i32, across: i32| {
        let [x, y] = turned([along, across]);
        format!("{x} {y}")
    };

    let [along, mut lane] = centre(from);
    let mut left_at = along + forward * layer_half(along);
    let mut path = format!("M{}L{}", at(along + forward * half(from), lane), at(left_at, lane));
    // The layout gives a point on each box, in each gap and in each layer that is crossed.
    let crossings = points.iter().skip(2).step_by(2).take(points.len().saturating_sub(3) / 2);
    let tip = centre(to)[0] - forward * half(to);
    let mut stops: Vec<[i32; 3]> = Vec::new();
    for [along, across] in crossings.copied().map(turned) {
        let reach = forward * layer_half(along);
        stops.push([along - reach, along + reach, across]);
    }
    let [along, across] = centre(to);
    let run_in = if line.kind != ConnectorKind::Stem { ARROWHEAD } else { 0 };
    stops.push([along - forward * (layer_half(along) + run_in), tip, across]);
    for [enters, leaves, across] in stops {
        let middle = (left_at + enters) / 2;
        if across != lane {
            path += &format!("C{} {} {}", at(middle, lane), at(middle, across), at(enters, across));
        }
        path += &format!("L{}", at(leaves, across));
        (left_at, lane) = (leaves, across);
    }
    if line.kind != ConnectorKind::Stem {
        let back = tip - forward * ARROWHEAD;
        path += &format!("M{}L{} {}", at(back, lane - 4), at(tip, lane), at(back, lane + 4));
    }
    path
}
