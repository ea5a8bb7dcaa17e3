//! A subgraph as a Mermaid flowchart, with a shape per species and a colour per status.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::error::{Result, refuse, shortened};
use crate::model::words::Picture;
use crate::model::{Edge, Node, Species, Status};
use crate::projection::subgraph::Subgraph;

// Mermaid's own defaults. Past them, it draws an error instead of the chart.
const MAX_EDGES: usize = 500;
const MAX_CHARACTERS: usize = 50_000;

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

/// A chart in which some nodes and edges have a style of their own. Every edge has both its ends.
pub(super) fn marked(
    drawn: &Subgraph,
    of_nodes: &[Option<&str>],
    of_edges: &[Option<&str>],
) -> String {
    let mut chart = draw(&drawn.nodes, &drawn.edges);
    for (statement, styles) in [("style n", of_nodes), ("linkStyle ", of_edges)] {
        for (number, style) in styles.iter().enumerate() {
            chart.extend(style.map(|style| format!("  {statement}{number} {style}\n")));
        }
    }
    chart
}

/// Nodes are numbered rather than named, so that no id can be mistaken for syntax.
fn draw(nodes: &[&Node], edges: &[&Edge]) -> String {
    let numbers: HashMap<&str, usize> = nodes.iter().map(|node| node.id()).zip(0..).collect();
    let mut lines = vec!["flowchart LR".to_owned()];
    for (number, node) in nodes.iter().enumerate() {
        let (open, close) = shape(node.species());
        let class = node.status().map(|status| format!(":::{status}")).unwrap_or_default();
        lines.push(format!("  n{number}{open}\"{}\"{close}{class}", label(node.title())));
    }
    for edge in edges {
        if let (Some(from), Some(to)) = (numbers.get(edge.source()), numbers.get(edge.target())) {
            lines.push(format!("  n{from} -->|\"{}\"| n{to}", label(edge.type_name())));
        }
    }
    lines.extend(classes(nodes.iter().filter_map(|node| node.status())));
    lines.join("\n") + "\n"
}

/// Anything that Mermaid, Markdown or HTML could act on becomes a character code.
pub(super) fn label(text: &str) -> String {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    // Mermaid marks its own codes with this ligature, and finds it even if it is given as a code.
    let line = shortened(&words.collect::<Vec<_>>().join(" ").replace('ﬂ', "fl"), 200);
    let is_plain = |at: usize, c: char| match c {
        // `- x`, `1. x` and `1) x` would open a Markdown list.
        '-' | '.' | ')' => !line[..at].bytes().all(|byte| byte.is_ascii_digit()),
        // A line with `direction TB` anywhere in it, even in quotes, sets the chart's direction.
        ' ' => !line[..at].ends_with("direction"),
        ',' | '/' | '?' | '\'' | '(' => true,
        // This is a space to Mermaid.
        '\u{feff}' => false,
        _ => c.is_ascii_alphanumeric() || !(c.is_ascii() || super::escape::is_harmful("", c)),
    };
    let escaped = line
        .char_indices()
        .map(|(at, c)| if is_plain(at, c) { c.to_string() } else { format!("#{};", u32::from(c)) });
    if line.is_empty() { " ".to_owned() } else { escaped.collect() }
}

pub(super) fn shape(species: Option<Species>) -> (&'static str, &'static str) {
    match species.map(|species| species.facts().picture) {
        Some(Picture::Pill) => ("([", "])"),
        Some(Picture::Box) => ("[", "]"),
        Some(Picture::Cylinder) => ("[(", ")]"),
        Some(Picture::Frame) => ("[[", "]]"),
        Some(Picture::Slant) => ("[/", "/]"),
        Some(Picture::Hexagon) => ("{{", "}}"),
        Some(Picture::Flag) => (">", "]"),
        Some(Picture::Funnel) => ("[\\", "/]"),
        None => ("(", ")"),
    }
}

/// The lines that give these statuses their colours.
pub(super) fn classes(statuses: impl Iterator<Item = Status>) -> impl Iterator<Item = String> {
    statuses.collect::<BTreeSet<_>>().into_iter().map(|status| {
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
