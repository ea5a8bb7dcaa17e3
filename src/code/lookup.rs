//! From files to their nodes, and from a node to its code.

use foldhash::HashSet;
use itertools::Itertools;

use super::items::Lines;
use super::link::{Links, NodeCode};
use super::touched::NodesByLine;
use super::{Files, Finders, Index, SPECIES, Workspace, wiring};
use crate::error::Result;
use crate::model::{EdgeType, Graph, Link, Node, Species};
use crate::projection::detail::{Code, Evidence, Location};

const MOST_PLACES: usize = 20;
pub(crate) const NOT_LINKED: &str =
    "No node is linked to code yet, so no path has any. Start with sync_map.";

/// Whether the map says anything about the code at all.
pub(crate) fn is_linked(graph: &Graph) -> bool {
    graph.nodes().iter().any(has_paths) || !Finders::of(graph).is_empty()
}

fn has_paths(node: &Node) -> bool {
    node.code_paths().next().is_some()
}

/// `None`, without a look at the files, if no link, stack or rule could give the node any code.
pub(crate) fn code_of(
    graph: &Graph,
    workspace: &dyn Workspace,
    position: usize,
    with_evidence: bool,
) -> Option<Code> {
    let (node, finders) = (&graph.nodes()[position], Finders::of(graph));
    let has_stack = !finders.stacks.is_empty() && SPECIES.iter().any(|it| node.is(*it));
    if !has_paths(node) && !has_stack && !finders.rules.iter().any(|rule| node.is(rule.species)) {
        return None;
    }
    let look = || -> Result<Code> {
        let index = workspace.index(finders)?;
        for rule in index.finders.rules.iter().filter(|rule| node.is(rule.species)) {
            rule.compile()?;
        }
        let evidence = |link: Link| {
            let other = &graph.nodes()[link.other?];
            let (source, target) = if link.is_outgoing { (node, other) } else { (other, node) };
            Some((link.edge.id().to_owned(), wiring::evidence(&index, source, target)?))
        };
        let via = if with_evidence {
            graph.links(position).filter_map(evidence).collect()
        } else {
            Evidence::new()
        };
        Ok(listed(&NodeCode::of(node, &index), &index, via))
    };
    Some(
        look().unwrap_or_else(|error| Code::Unknown {
            note: format!("Its code is unknown. {error}"),
        }),
    )
}

/// By each node's position, with the evidence of the edges that start at it. It is empty for a map
/// that says nothing about the code.
pub(crate) fn code_of_every_node(graph: &Graph, workspace: &dyn Workspace) -> Result<Vec<Code>> {
    if !is_linked(graph) {
        return Ok(Vec::new());
    }
    let index = workspace.index(Finders::of(graph))?;
    let links = Links::new(graph, &index);
    let of_node = |(position, code): (usize, &NodeCode)| {
        let evidence = |link: Link| {
            let via = wiring::evidence_between(&index, code, &links.code[link.other?])?;
            Some((link.edge.id().to_owned(), via))
        };
        listed(
            code,
            &index,
            graph.links(position).filter(|it| it.is_outgoing).filter_map(evidence).collect(),
        )
    };
    Ok(links.code.iter().enumerate().map(of_node).collect())
}

fn listed(code: &NodeCode, index: &Index, via: Evidence) -> Code {
    let (code, code_total) = first_places(code, index);
    Code::Found { code, code_total, via }
}

/// A node's first places, and the number of all.
pub(super) fn first_places(code: &NodeCode, index: &Index) -> (Vec<Location>, usize) {
    let places = code.places(index);
    let location = |it: &Lines| Location {
        path: index.path(it.file).to_owned(),
        line: it.range.map(|(first, _)| first),
        last_line: it.range.filter(|(first, last)| first != last).map(|(_, last)| last),
    };
    (places.iter().take(MOST_PLACES).map(location).collect(), places.len())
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
    let index = workspace.index(Finders::of(graph))?;
    index.require_usable()?;
    Ok(nodes_in(&Links::new(graph, &index), &paths).into_iter().collect())
}

/// The same in order, for one file from the repository's root, and then the other nodes that use a
/// function in it, or call an endpoint that does or is there. It reads no other file, since a hook asks
/// after every edit.
pub(crate) fn nodes_of_file(
    graph: &Graph,
    workspace: &dyn Workspace,
    path: &str,
) -> Result<(Vec<usize>, Vec<usize>)> {
    let index = workspace.index_of_file(Finders::of(graph), path)?;
    let links = Links::new(graph, &index);
    let own = nodes_in(&links, &[path.to_owned()]);
    let reached = NodesByLine::new(&links).at(path, &[(0, usize::MAX)]).into_iter();
    let mut users: Vec<usize> = reached.filter(|it| it.1).map(|it| it.0).collect();
    let callers = own.iter().chain(&users).flat_map(|&it| graph.sources(it, EdgeType::Calls));
    let screens = callers.filter(|&it| graph.nodes()[it].is(Species::View)).collect_vec();
    users = users.into_iter().chain(screens).unique().collect();
    users.retain(|it| own.binary_search(it).is_err() && !graph.nodes()[*it].is_archived());
    Ok((own, users))
}

pub(super) fn nodes_in(links: &Links, paths: &[String]) -> Vec<usize> {
    let (graph, index) = (links.graph, links.index);
    let covered = paths.iter().flat_map(|path| index.files.covered(path).to_vec());
    let wanted = Files::new(covered.map(|file| index.path(file).to_owned()).collect());
    let found = links.among(&wanted, 1);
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
