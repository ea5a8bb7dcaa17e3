//! A map's diff for a reviewer: a summary line, short tables, and a picture.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::markdown::{self, code, counted, table, text};
use super::{events, mermaid, wiring};
use crate::model::results::{DiffLine, FieldChange, Summary};
use crate::model::{Edge, Graph, Node};
use crate::projection::diff::{Diff, Triple};

const TITLE: usize = 80;
const VALUE: usize = 120;
const MOST_SENTENCES: usize = 20;
/// A larger picture is a tangle, and tells a reviewer nothing.
const MOST_DRAWN: usize = 30;
const MOST_EDGES_DRAWN: usize = 80;

/// As in "2 nodes added, 1 edge removed."
pub(crate) fn summary(diff: &Diff) -> String {
    let counts = [
        (diff.added.len(), "node", "added"),
        (diff.removed.len(), "node", "removed"),
        (diff.changed.len(), "node", "changed"),
        (diff.edges_added.len(), "edge", "added"),
        (diff.edges_removed.len(), "edge", "removed"),
        (diff.project.len(), "project field", "changed"),
        (diff.events.len(), "event", "recorded"),
    ];
    let parts = counts.into_iter().filter(|(count, ..)| *count > 0);
    let parts: Vec<_> =
        parts.map(|(count, noun, verb)| format!("{} {verb}", counted(count, noun))).collect();
    if parts.is_empty() { "No change.".to_owned() } else { parts.join(", ") + "." }
}

/// A node's title, with a remark if the node only takes the place of a removed one.
fn title(node: &Summary, old: &Graph, new: &Graph) -> String {
    let mut former = new.node(&node.id).into_iter().flat_map(Node::previous_ids);
    match former.find(|id| old.node(id).is_some() && new.node(id).is_none()) {
        Some(former) => format!("{}, renamed from {former}", node.title),
        None => node.title.clone(),
    }
}

/// The diff for a terminal, with one line for each change.
pub(crate) fn lines(diff: &Diff, old: &Graph, new: &Graph) -> Vec<DiffLine> {
    let line = |sign: &str, text: String| DiffLine { sign: sign.to_owned(), text };
    let field = |FieldChange { field, from, to }: &FieldChange| {
        line("  ·", format!("{field}: {} → {}", shown(from.as_ref()), shown(to.as_ref())))
    };
    let mut lines = Vec::new();
    for (sign, nodes) in [("+", &diff.added), ("-", &diff.removed)] {
        let text =
            |node: &Summary| format!("{}  {} ({})", node.id, title(node, old, new), node.status);
        lines.extend(nodes.iter().map(|node| line(sign, text(node))));
    }
    for node in &diff.changed {
        lines.push(line("~", format!("{}  {}", node.id, node.title)));
        lines.extend(node.changes.iter().map(field));
    }
    for (sign, edges) in [("+", &diff.edges_added), ("-", &diff.edges_removed)] {
        lines.extend(edges.iter().map(|edge| line(sign, edge.join(" "))));
    }
    if !diff.project.is_empty() {
        lines.push(line("~", "The project".to_owned()));
        lines.extend(diff.project.iter().map(field));
    }
    lines.extend(diff.events.iter().map(|event| line("*", events::sentence(event, new))));
    lines
}

/// A changed value as plain text.
fn shown(value: Option<&Value>) -> String {
    match value {
        None => "(none)".to_owned(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

pub(crate) fn markdown(diff: &Diff, old: &Graph, new: &Graph) -> String {
    let node_row = |node: &Summary| {
        let title = text(&title(node, old, new), 2 * TITLE);
        [title, code(&node.id), text(&node.species, TITLE), text(&node.status, TITLE)]
    };
    let edge_row =
        |[source, kind, target]: &Triple| [code(source), text(kind, TITLE), code(target)];
    let change_row = |(of, id, change): &(&str, &str, &FieldChange)| {
        let [from, to] = [&change.from, &change.to].map(|it| text(&shown(it.as_ref()), VALUE));
        [text(of, TITLE), code(id), code(&change.field), from, to]
    };
    let of_nodes = diff
        .changed
        .iter()
        .flat_map(|node| node.changes.iter().map(|it| (&*node.title, &*node.id, it)));
    let changes: Vec<_> =
        of_nodes.chain(diff.project.iter().map(|it| ("The project", "", it))).collect();
    let event_row = |event| [text(&events::sentence(event, new), 2 * VALUE)];
    markdown::comment(|most| {
        let (nodes, edges) = (["Node", "Id", "Species", "Status"], ["From", "Edge", "To"]);
        let fields = ["Node", "Id", "Field", "From", "To"];
        [
            format!("**Product map:** {}\n", summary(diff)),
            wiring::markdown(diff, old, new, most.min(MOST_SENTENCES)),
            table("Added", nodes, diff.added.iter().map(node_row), most),
            table("Removed", nodes, diff.removed.iter().map(node_row), most),
            table("Changed", fields, changes.iter().map(change_row), most),
            table("Edges added", edges, diff.edges_added.iter().map(edge_row), most),
            table("Edges removed", edges, diff.edges_removed.iter().map(edge_row), most),
            table("Recorded", ["Event"], diff.events.iter().map(event_row), most),
            picture(diff, old, new, most.min(MOST_DRAWN)).unwrap_or_default(),
        ]
        .concat()
    })
}

const ADDED: &str = "stroke:#15803d,stroke-width:4px";
const CHANGED: &str = "stroke:#b45309,stroke-width:4px";
const REMOVED: &str = "stroke:#b91c1c,stroke-width:3px,stroke-dasharray:6 4";

/// The nodes that changed and then their neighbours, as far as there is room for them.
fn picture(diff: &Diff, old: &Graph, new: &Graph, most: usize) -> Option<String> {
    let mut marks: IndexMap<&str, &str> = IndexMap::new();
    marks.extend(diff.added.iter().map(|node| (node.id.as_str(), ADDED)));
    marks.extend(diff.removed.iter().map(|node| (node.id.as_str(), REMOVED)));
    marks.extend(diff.changed.iter().map(|node| (node.id.as_str(), CHANGED)));
    let moved = diff.edges_added.iter().chain(&diff.edges_removed);
    let mut ids: IndexSet<&str> = marks.keys().copied().collect();
    ids.extend(moved.flat_map(|[source, _, target]| [source.as_str(), target.as_str()]));
    for position in marks.keys().take(most).filter_map(|id| new.position(id)) {
        ids.extend(new.links(position).filter_map(|link| Some(new.nodes()[link.other?].id())));
    }
    let is_whole = ids.len() <= most;
    ids.truncate(most);
    let nodes: Vec<&Node> =
        ids.iter().filter_map(|id| new.node(id).or_else(|| old.node(id))).collect();
    if nodes.is_empty() {
        return None;
    }

    let is_drawn = |edge: &&Edge| {
        [edge.source(), edge.target()].iter().all(|end| nodes.iter().any(|it| it.id() == *end))
    };
    let is_in = |list: &[Triple], edge: &Edge| {
        list.iter().any(|it| *it == [edge.source(), edge.type_name(), edge.target()])
    };
    let gone = old.edges().iter().filter(is_drawn).filter(|edge| is_in(&diff.edges_removed, edge));
    let mut edges: Vec<(&Edge, Option<&str>)> = gone.map(|edge| (edge, Some(REMOVED))).collect();
    for edge in new.edges().iter().filter(is_drawn) {
        edges.push((edge, if is_in(&diff.edges_added, edge) { Some(ADDED) } else { None }));
    }
    edges.sort_by_key(|(_, mark)| mark.is_none());
    edges.truncate(MOST_EDGES_DRAWN);

    let (edges, edge_marks): (Vec<_>, Vec<_>) = edges.into_iter().unzip();
    let mut chart = mermaid::draw(&nodes, &edges);
    for (number, node) in nodes.iter().enumerate() {
        chart.extend(marks.get(node.id()).map(|mark| format!("  style n{number} {mark}\n")));
    }
    for (number, mark) in edge_marks.into_iter().enumerate() {
        chart.extend(mark.map(|mark| format!("  linkStyle {number} {mark}\n")));
    }
    let part = if is_whole { String::new() } else { format!(" Only {most} nodes are drawn.") };
    let legend =
        "A thick green outline is new, an amber one changed, and a dashed red one removed.";
    Some(format!("\n{}\n{legend}{part}\n", markdown::mermaid_block(&chart)))
}
