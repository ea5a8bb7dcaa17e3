//! Each flow's playlist as a tree of steps. It nests, so the stylesheet can lay it out, at any length.

use serde::Serialize;
use serde_json::Value;

use crate::model::playlist::Entry;
use crate::model::{Graph, Json, Node, Species};
use crate::projection::playlist_chart::{StepKind, branches, entries_of};

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Step<'a> {
    /// A screen or a sub-flow, by its position.
    Node(usize),
    /// What stands for an entry that leads nowhere.
    Remark(String),
    Choice {
        question: &'a str,
        branches: Vec<(&'a str, Vec<Step<'a>>)>,
    },
}

/// Each flow's position with its steps, in the order of their titles.
pub(super) fn all(graph: &Graph) -> Vec<(usize, Vec<Step<'_>>)> {
    let nodes = graph.nodes();
    let mut flows: Vec<usize> =
        (0..nodes.len()).filter(|&at| nodes[at].is(Species::Flow)).collect();
    flows.sort_by_cached_key(|&at| nodes[at].title().to_lowercase());
    flows.into_iter().map(|at| (at, of_flow(graph, &nodes[at]))).collect()
}

pub(super) fn of_flow<'a>(graph: &Graph, flow: &'a Node) -> Vec<Step<'a>> {
    steps(graph, entries_of(flow))
}

fn steps<'a>(graph: &Graph, entries: &'a [Value]) -> Vec<Step<'a>> {
    let step = |entry: &'a Value| match Entry::of(entry) {
        Entry::Names(key) if let Some(id) = entry.text(key) => graph
            .position(id)
            .map_or_else(|| Step::Remark(StepKind::Missing(id).caption()), Step::Node),
        Entry::Condition | Entry::Junction(_) => {
            let branch = |(label, entries): (Option<&'a str>, _)| {
                (label.unwrap_or("otherwise"), steps(graph, entries))
            };
            let branches = branches(entry).into_iter().map(branch).collect();
            Step::Choice { question: entry.filled("label").unwrap_or("?"), branches }
        }
        Entry::Names(_) | Entry::Unknown => Step::Remark(StepKind::Unreadable.caption()),
    };
    entries.iter().map(step).collect()
}
