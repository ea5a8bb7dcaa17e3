//! A drawing's cards and lines, and where they go. The layers and their order come from `dugong`, a
//! port of the layout that Mermaid uses; this file turns its points into curves.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use serde::Serialize;

use super::data::Named;
use crate::error::{Result, error};

/// In CSS pixels. The stylesheet fills a card with its title and one line of status.
const CARD_WIDTH: i32 = 200;
const LINE_HEIGHT: i32 = 17;
const CARD_PADDING: i32 = 14;
const ARROWHEAD: i32 = 6;
/// Counting bytes gives wide scripts, such as Chinese, the room that they need.
const BYTES_IN_A_LINE: usize = 22;
const MOST_LINES: usize = 4;

/// How a change left a card or a line.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mark {
    Added,
    Removed,
    Changed,
    Moved,
}

#[derive(Serialize)]
pub(super) struct Drawing<'a> {
    width: i32,
    height: i32,
    cards: Vec<Card<'a>>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
pub(super) struct Card<'a> {
    node: Named<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
    /// The nodes of a card that stands for several. `node` is then the one that leads to them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holds: Vec<usize>,
    /// Its centre.
    x: i32,
    y: i32,
    height: i32,
}

#[derive(Serialize)]
pub(super) struct Line {
    /// The positions of two cards.
    ends: [usize; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
    path: String,
}

impl<'a> Card<'a> {
    pub fn new(node: Named<'a>, title: &str, mark: Option<Mark>) -> Self {
        let lines = lines_of(title).clamp(1, MOST_LINES) as i32;
        Self {
            node,
            mark,
            holds: Vec::new(),
            x: 0,
            y: 0,
            height: CARD_PADDING + (lines + 1) * LINE_HEIGHT,
        }
    }

    pub fn group(parent: usize, holds: Vec<usize>) -> Self {
        Self { holds, ..Self::new(Named::Node(parent), "", None) }
    }
}

/// A title wraps after a space, and a path after a slash or a dot.
fn lines_of(title: &str) -> usize {
    let (mut lines, mut used) = (1, 0);
    for part in title.split_inclusive([' ', '/', '.']) {
        if used > 0 && used + part.trim_end().len() > BYTES_IN_A_LINE {
            (lines, used) = (lines + 1, 0);
        }
        let broken = part.trim_end().len().saturating_sub(1) / BYTES_IN_A_LINE;
        (lines, used) = (lines + broken, used + part.len() - broken * BYTES_IN_A_LINE);
    }
    lines
}

impl Line {
    pub fn new(ends: [usize; 2], mark: Option<Mark>) -> Self {
        Self { ends, mark, path: String::new() }
    }
}

impl<'a> Drawing<'a> {
    /// Lays the cards out in layers, from left to right.
    pub fn of(mut cards: Vec<Card<'a>>, mut lines: Vec<Line>) -> Result<Self> {
        let mut graph = graph(&cards, &lines);
        dugong::layout(&mut graph)
            .map_err(|cause| error!(Internal, "A drawing could not be laid out: {cause}"))?;
        let whole = |number: f64| number.round() as i32;
        for (position, card) in cards.iter_mut().enumerate() {
            let Some(NodeLabel { x: Some(x), y: Some(y), .. }) = graph.node(&position.to_string())
            else {
                continue;
            };
            (card.x, card.y) = (whole(*x), whole(*y));
        }
        for line in &mut lines {
            let [from, to] = line.ends;
            let edge = graph.edge(&from.to_string(), &to.to_string(), None);
            let points = edge.iter().flat_map(|edge| &edge.points);
            let points: Vec<_> = points.map(|point| [point.x, point.y].map(whole)).collect();
            line.path = path(&cards[from], &cards[to], &points);
        }
        let [width, height] = [graph.graph().width, graph.graph().height].map(whole);
        Ok(Self { width, height, cards, lines })
    }
}

fn graph(cards: &[Card], lines: &[Line]) -> Graph<NodeLabel, EdgeLabel, GraphLabel> {
    let mut graph = Graph::new(GraphOptions { directed: true, multigraph: true, compound: false });
    graph.set_graph(GraphLabel {
        rankdir: RankDir::LR,
        nodesep: 10.0,
        edgesep: 4.0,
        ranksep: 56.0,
        marginx: 20.0,
        marginy: 20.0,
        ..GraphLabel::default()
    });
    for (position, card) in cards.iter().enumerate() {
        let [width, height] = [CARD_WIDTH, card.height].map(f64::from);
        graph.set_node(position.to_string(), NodeLabel { width, height, ..NodeLabel::default() });
    }
    for Line { ends: [from, to], .. } in lines {
        let label = EdgeLabel { minlen: 1, weight: 1.0, ..EdgeLabel::default() };
        graph.set_edge_with_label(from.to_string(), to.to_string(), label);
    }
    graph
}

/// A line leaves and arrives square to the sides that face each other. It bends only between
/// layers, and crosses a layer in the lane that the layout kept free, so it never cuts a card.
fn path(from: &Card, to: &Card, points: &[[i32; 2]]) -> String {
    let forward = (to.x - from.x).signum();
    let half = forward * CARD_WIDTH / 2;
    // The layout gives a point on each card, in each gap and in each layer that is crossed.
    let crossings = points.iter().skip(2).step_by(2).take(points.len().saturating_sub(3) / 2);
    let (tip, back) = (to.x - half, to.x - half - forward * ARROWHEAD);
    let stops = crossings.map(|[x, y]| [x - half, x + half, *y]).chain([[back, tip, to.y]]);
    let (mut left_at, mut lane) = (from.x + half, from.y);
    let mut path = format!("M{left_at} {lane}");
    for [enters, leaves, y] in stops {
        let middle = (left_at + enters) / 2;
        if y != lane {
            path += &format!("C{middle} {lane} {middle} {y} {enters} {y}");
        }
        path += &format!("H{leaves}");
        (left_at, lane) = (leaves, y);
    }
    path + &format!("M{back} {}L{tip} {lane} {back} {}", lane - 4, lane + 4)
}

#[cfg(test)]
#[test]
fn a_card_has_room_for_a_title_as_it_wraps() {
    for (title, lines) in [
        ("Wallet", 1),
        ("DELETE /api/maintenance/subscribers/{type}", 3),
        ("Supercalifragilisticexpialidocious", 2),
    ] {
        assert_eq!(lines_of(title), lines, "{title}");
    }
}
