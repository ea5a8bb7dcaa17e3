//! From files to their nodes, and from a node to its code.

use foldhash::HashSet;

use super::link::{Links, NodeCode};
use super::{Files, Index, Workspace};
use crate::error::Result;
use crate::model::{Graph, Node};
use crate::projection::detail::{Code, Location};

const MOST_PLACES: usize = 20;

/// Whether the map says anything about the code at all.
pub(crate) fn is_linked(graph: &Graph) -> bool {
    graph.nodes().iter().any(has_paths) || !graph.project().code_rules().is_empty()
}

fn has_paths(node: &Node) -> bool {
    node.code_paths().next().is_some()
}

/// `None`, without a look at the files, if no link or rule could give the node any code.
pub(crate) fn code_of(graph: &Graph, workspace: &dyn Workspace, node: usize) -> Option<Code> {
    let (node, rules) = (&graph.nodes()[node], graph.project().code_rules());
    if !has_paths(node) && !rules.iter().any(|rule| node.is(rule.species)) {
        return None;
    }
    let look = || -> Result<Code> {
        let index = workspace.index(rules)?;
        for rule in index.rules.iter().filter(|rule| node.is(rule.species)) {
            rule.compile()?;
        }
        Ok(listed(&NodeCode::of(node, &index), &index))
    };
    Some(
        look().unwrap_or_else(|error| Code::Unknown {
            note: format!("Its code is unknown. {error}"),
        }),
    )
}

/// By each node's position. It is empty for a map without links or rules.
pub(crate) fn code_of_every_node(graph: &Graph, workspace: &dyn Workspace) -> Result<Vec<Code>> {
    if !is_linked(graph) {
        return Ok(Vec::new());
    }
    let index = workspace.index(graph.project().code_rules())?;
    Ok(Links::new(graph, &index).code.iter().map(|code| listed(code, &index)).collect())
}

fn listed(code: &NodeCode, index: &Index) -> Code {
    let places = code.places(index);
    let first = places.iter().take(MOST_PLACES);
    let code =
        first.map(|&(file, line)| Location { path: index.path(file).to_owned(), line }).collect();
    Code::Found { code, code_total: places.len() }
}

/// The nodes whose code includes one of these files or folders.
pub(crate) fn nodes_of(
    graph: &Graph,
    workspace: &dyn Workspace,
    paths: &[String],
) -> Result<HashSet<usize>> {
    let paths: Vec<String> = paths.iter().map(|it| workspace.inside(it)).collect::<Result<_>>()?;
    if !is_linked(graph) {
        return Ok(HashSet::default());
    }
    let index = workspace.index(graph.project().code_rules())?;
    index.require_usable()?;
    Ok(nodes_in(graph, &index, &paths).into_iter().collect())
}

/// The same in order, for one file from the repository's root. It reads no other file, since a hook
/// asks after every edit.
pub(crate) fn nodes_of_file(
    graph: &Graph,
    workspace: &dyn Workspace,
    path: &str,
) -> Result<Vec<usize>> {
    let index = workspace.index_of_file(graph.project().code_rules(), path)?;
    Ok(nodes_in(graph, &index, &[path.to_owned()]))
}

fn nodes_in(graph: &Graph, index: &Index, paths: &[String]) -> Vec<usize> {
    let covered = paths.iter().flat_map(|path| index.files.covered(path).to_vec());
    let wanted = Files::new(covered.map(|file| index.path(file).to_owned()).collect());
    let found = Links::new(graph, index).among(&wanted, 1);
    // A file that is about to be written, or was just removed, still lies under its node's links.
    let unwritten = paths.iter().filter(|path| index.files.covered(path).is_empty());
    let unwritten = Files::new(unwritten.cloned().collect());
    let has_code_there = |&node: &usize| {
        let mut entries = graph.nodes()[node].code_paths();
        !found[node].is_empty()
            || (!unwritten.paths().is_empty()
                && entries.any(|it| !unwritten.covered(it).is_empty()))
    };
    (0..found.len()).filter(has_code_there).collect()
}
