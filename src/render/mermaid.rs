//! A subgraph or a playlist as a Mermaid flowchart, with a shape per species and a colour per status.

use foldhash::HashMap;
use itertools::Itertools;

use super::escape::is_harmful;
use super::markdown::one_line;
use crate::error::{Result, refuse, shortened};
use crate::model::words::Picture;
use crate::model::{Edge, Graph, Node, Species, Status};
use crate::projection::playlist_chart::{PlaylistChart, StepKind};
use crate::projection::subgraph::Subgraph;

// Mermaid's own defaults. Past them, it draws an error instead of the chart.
const MAX_EDGES: usize = 500;
const MAX_CHARACTERS: usize = 50_000;
/// The most entries and branches drawn. Each brings one arrow, and Mermaid draws 500.
const MOST_STEPS: usize = 400;
/// Within both Mermaid's 50,000 characters and every host's cap on a result.
const MOST_BYTES: usize = 28_000;

pub(crate) struct Flowchart {
    pub mermaid: String,
    pub node_count: usize,
    pub edge_count: usize,
}

pub(crate) fn flowchart(Subgraph { nodes, edges }: &Subgraph) -> Result<Flowchart> {
    let (mermaid, node_count, edge_count) = (draw(nodes, edges), nodes.len(), edges.len());
    if edge_count > MAX_EDGES || mermaid.encode_utf16().count() > MAX_CHARACTERS {
        refuse!(
            TooLarge,
            "A chart of {node_count} nodes and {edge_count} edges is past what Mermaid draws ({MAX_EDGES} edges, {MAX_CHARACTERS} characters). Narrow it to one node's surroundings and a `depth`, or to fewer edge types."
        );
    }
    Ok(Flowchart { mermaid, node_count, edge_count })
}

/// A flow as its playlist with one level of sub-flows open, and any other node among its neighbours.
pub(crate) fn of_node(graph: &Graph, position: usize) -> Result<Flowchart> {
    let node = &graph.nodes()[position];
    if node.is(Species::Flow) {
        return Ok(playlist(graph, node, 1));
    }
    let around: Vec<usize> =
        graph.links(position).filter_map(|link| link.other).chain([position]).collect();
    flowchart(&Subgraph::induced(graph, &around, |_| true))
}

/// Opens sub-flows `depth` levels down. A chart that would be too large is cut, and says so.
pub(crate) fn playlist(graph: &Graph, flow: &Node, depth: u64) -> Flowchart {
    let mut most = MOST_STEPS;
    loop {
        let chart = PlaylistChart::of(graph, flow, depth, most);
        let mermaid = draw_playlist(&chart);
        if mermaid.len() <= MOST_BYTES {
            let (node_count, edge_count) = (chart.steps.len(), chart.arrows.len());
            return Flowchart { mermaid, node_count, edge_count };
        }
        most /= 2;
    }
}

/// Nodes are numbered rather than named, so that no id can be mistaken for syntax.
pub(super) fn draw(nodes: &[&Node], edges: &[&Edge]) -> String {
    let numbers: HashMap<&str, usize> = nodes.iter().map(|node| node.id()).zip(0..).collect();
    let mut lines = vec!["flowchart LR".to_owned()];
    lines.extend(
        nodes.iter().zip(0..).map(|(node, at)| format!("  n{at}{}", shaped(node, node.title()))),
    );
    for edge in edges {
        if let (Some(from), Some(to)) = (numbers.get(edge.source()), numbers.get(edge.target())) {
            lines.push(format!("  n{from} -->|\"{}\"| n{to}", label(edge.type_name())));
        }
    }
    lines.extend(classes(nodes.iter().filter_map(|node| node.status())));
    lines.join("\n") + "\n"
}

fn draw_playlist(chart: &PlaylistChart) -> String {
    let mut lines = vec!["flowchart TD".to_owned()];
    draw_steps(chart, None, "  ", &mut lines);
    for arrow in &chart.arrows {
        let name = arrow.branch.map(|branch| label(chart.branches[branch]));
        let text = name.map(|name| format!("|\"{name}\"|")).unwrap_or_default();
        lines.push(format!("  n{} -->{text} n{}", arrow.from, arrow.to));
    }
    let statuses = chart.steps.iter().filter_map(|step| match step.kind {
        StepKind::Node(node) | StepKind::Cycle(node) => node.status(),
        _ => None,
    });
    lines.extend(classes(statuses));
    lines.join("\n") + "\n"
}

/// The steps that lie directly in one sub-flow, or in none, and then the sub-flows there.
fn draw_steps(chart: &PlaylistChart, inside: Option<usize>, indent: &str, lines: &mut Vec<String>) {
    for (number, step) in chart.steps.iter().enumerate().filter(|(_, it)| it.inside == inside) {
        let text = step.kind.caption();
        let shape = match step.kind {
            StepKind::Start | StepKind::End => format!("((\"{}\"))", label(&text)),
            StepKind::Node(node) | StepKind::Cycle(node) => shaped(node, &text),
            StepKind::Choice(_) => format!("{{\"{}\"}}", label(&text)),
            _ => format!("(\"{}\")", label(&text)),
        };
        lines.push(format!("{indent}n{number}{shape}"));
    }
    for (number, opened) in chart.opened.iter().enumerate().filter(|(_, it)| it.inside == inside) {
        lines.push(format!("{indent}subgraph f{number}[\"{}\"]", label(opened.flow.title())));
        draw_steps(chart, Some(number), &format!("{indent}  "), lines);
        lines.push(format!("{indent}end"));
    }
}

/// Anything that Mermaid, Markdown or HTML could act on becomes a character code.
fn label(text: &str) -> String {
    // Mermaid marks its own codes with this ligature, and finds it even if it is given as a code.
    let line = shortened(&one_line(text).replace('ﬂ', "fl"), 200);
    let is_plain = |at: usize, c: char| match c {
        // `- x`, `1. x` and `1) x` would open a Markdown list.
        '-' | '.' | ')' => !line[..at].bytes().all(|byte| byte.is_ascii_digit()),
        // A line with `direction TB` anywhere in it, even in quotes, sets the chart's direction.
        ' ' => !line[..at].ends_with("direction"),
        ',' | '/' | '?' | '\'' | '(' => true,
        // This is a space to Mermaid.
        '\u{feff}' => false,
        _ => c.is_ascii_alphanumeric() || !(c.is_ascii() || is_harmful("", c)),
    };
    let escaped = line
        .char_indices()
        .map(|(at, c)| if is_plain(at, c) { c.to_string() } else { format!("#{};", u32::from(c)) });
    if line.is_empty() { " ".to_owned() } else { escaped.collect() }
}

/// A text in the shape of the node's species, and in the colour of its status.
fn shaped(node: &Node, text: &str) -> String {
    let (open, close) = match node.species().map(|species| species.facts().picture) {
        Some(Picture::Pill) => ("([", "])"),
        Some(Picture::Box) => ("[", "]"),
        Some(Picture::Cylinder) => ("[(", ")]"),
        Some(Picture::Frame) => ("[[", "]]"),
        Some(Picture::Slant) => ("[/", "/]"),
        Some(Picture::Hexagon) => ("{{", "}}"),
        Some(Picture::Flag) => (">", "]"),
        Some(Picture::Funnel) => ("[\\", "/]"),
        None => ("(", ")"),
    };
    let class = node.status().map(|status| format!(":::{status}")).unwrap_or_default();
    format!("{open}\"{}\"{close}{class}", label(text))
}

/// The lines that give these statuses their colours.
fn classes(statuses: impl Iterator<Item = Status>) -> impl Iterator<Item = String> {
    statuses.sorted().dedup().map(|status| {
        let (fill, stroke) = colours(status);
        format!("  classDef {status} fill:{fill},stroke:{stroke},color:#111827")
    })
}

fn colours(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Idea => ("#ffffff", "#9ca3af"),
        Status::Discovery => ("#ede9fe", "#7c3aed"),
        Status::Backlog => ("#fef9c3", "#ca8a04"),
        Status::Development => ("#dbeafe", "#2563eb"),
        Status::Releasing => ("#ffedd5", "#ea580c"),
        Status::Live => ("#dcfce7", "#16a34a"),
        Status::Archived => ("#d1d5db", "#4b5563"),
    }
}
