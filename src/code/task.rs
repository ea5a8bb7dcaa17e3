//! Which nodes' code a task is about, by its files and by its words.

use foldhash::HashMap;
use itertools::Itertools;

use super::link::Links;
use super::{Finders, Workspace, lookup};
use crate::error::Result;
use crate::model::Graph;
use crate::projection::search::task::{index_of, relevance};

#[derive(Default)]
pub(crate) struct CodeMatch {
    /// By node, how well the words fit its code.
    pub scores: Vec<f32>,
    /// The files that fit them, best first.
    pub files: Vec<String>,
}

pub(crate) fn of_words(graph: &Graph, workspace: &dyn Workspace, words: &str) -> Result<CodeMatch> {
    if words.is_empty() || !lookup::is_linked(graph) {
        return Ok(CodeMatch::default());
    }
    let index = workspace.index(Finders::of(graph))?;
    let links = Links::new(graph, &index);
    let mut nodes: HashMap<&str, Vec<usize>> = HashMap::default();
    for (node, code) in links.code.iter().enumerate() {
        for place in code.places(&index) {
            nodes.entry(index.path(place.file)).or_default().push(node);
        }
    }
    let paths = nodes.keys().copied().sorted_unstable().collect_vec();
    let values = relevance(&index_of(paths.iter().map(|it| ["", it])), words);
    let mut scores = vec![0.0_f32; graph.nodes().len()];
    for (path, value) in paths.iter().zip(values) {
        for &node in &nodes[path] {
            scores[node] = scores[node].max(value);
        }
    }
    Ok(CodeMatch { scores, files: Vec::new() })
}
