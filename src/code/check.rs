//! Whether the map is in step with the code. It fails only on facts: something in the code has no
//! node, or a node's code is gone.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::drift::{self, Drift};
use super::link::Links;
use super::moves::Moves;
use super::{Base, Files, Finders, Workspace, blind_spots, lookup, remedy};
use crate::error::{Result, quoted};
use crate::model::args::Fix;
use crate::model::canonical::same;
use crate::model::code_link::CodeRule;
use crate::model::project::{CODE_RULES, CODE_STACKS};
use crate::model::results::{CheckMap, CodeCoverage, Touched};
use crate::model::{EdgeType, Graph, Node, Species};

pub(crate) type Check = CheckMap<'static>;

const NOTHING_TO_CHECK: &str = "Nothing was checked: the map has no stacks or code rules, and no node has `code_paths`. Start with sync_map, or run `arkaik-mcp scan`.";
const MOST_PATHS: usize = 20;
const MOST_NAMED: usize = 10;

impl Check {
    /// The changes that make links follow the files that are certain to have moved, and names the
    /// routes that moved with them.
    pub fn moves(&self) -> Vec<Fix> {
        let links = self.broken.iter().filter(|it| it.moved_to.is_some()).map(|it| it.fix);
        links.chain(self.unmapped.iter().filter(|it| it.renamed).map(|it| it.fix)).collect()
    }
}

/// With a `base` revision, only what is new since then is listed. The map is taken to be valid.
pub(crate) fn check(graph: &Graph, workspace: &dyn Workspace, base: Option<&str>) -> Result<Check> {
    if !lookup::is_linked(graph) && base.is_none() {
        let note = Some(shape_note(graph).join(" "));
        return Ok(CheckMap { in_step: true, valid: true, note, ..CheckMap::default() });
    }
    let index = workspace.index(Finders::of(graph))?;
    let now = Links::new(graph, &index);
    let Some(revision) = base else {
        return Ok(explained(&now, drift::find(&now), workspace, None));
    };
    let base = workspace.base(revision, &index)?;
    let (old_index, old_graph) =
        (index.at(&base)?, base.map.as_ref().map_or(graph, |map| map.graph()));
    let (then, before) = (Links::new(old_graph, &old_index), Links::new(graph, &old_index));
    let drift = drift::since(&now, &then, &before, &base.departures);
    let touched = Some(touched(&now, &before, old_graph, &base.changed).into());
    Ok(CheckMap { touched, ..explained(&now, drift, workspace, Some(&base)) })
}

/// Asks git what became of the code that is gone, and then gives each drift its remedy.
fn explained<'a>(
    now: &Links<'a>,
    mut drift: Vec<Drift<'a>>,
    workspace: &dyn Workspace,
    base: Option<&Base>,
) -> Check {
    let unshipped = drift.iter().filter_map(|it| drift::unshipped_entry(it, now));
    let folders = Files::new(unshipped.map(drift::enclosing_folder).collect());
    // A shallow clone can't tell that a file never was, but it can that there was none at the base.
    if !folders.paths().is_empty()
        && let Some(former) = workspace.former_files(folders.paths())
        && (!former.is_shallow || base.is_some())
    {
        let is_planned = |entry: &str| former.files.covered(entry).is_empty();
        drift.retain(|it| !drift::unshipped_entry(it, now).is_some_and(is_planned));
    }

    let mut moves = Moves::new(workspace, &now.index.files, base.map(|base| &base.departures));
    let mut missing = HashSet::default();
    for drift in &mut drift {
        if let Drift::Broken { node, entry, moved } = drift {
            *moved = moves.destination(entry);
            if let Some(moved) = moved {
                moved.is_certain |= now.would_have_own_item(*node, &moved.to);
            }
        } else {
            missing.extend(drift.failing_node().and_then(|node| now.node(node).species()));
        }
    }
    let suspects = now.index.finders.rules.iter().filter(|rule| missing.contains(&rule.species));
    let moved_rules: Vec<CodeRule> = suspects.filter_map(|rule| moves.followed(rule)).collect();

    let not_checked = drift::not_checked(now);
    let fault = now.index.require_usable().err().map(|error| error.message().to_owned());
    CheckMap {
        in_step: fault.is_none() && drift.iter().all(|it| matches!(it, Drift::Ahead { .. })),
        valid: true,
        fault,
        coverage: coverage(now),
        blind_spots: blind_spots::of(now.index),
        unserved: blind_spots::unserved(now.index).into(),
        not_checked: if not_checked.paths().is_empty() {
            None
        } else {
            Some(not_checked.paths().len())
        },
        note: note(now, &not_checked),
        ..remedy::remedies(now, &drift, &moved_rules)
    }
}

/// `before` lays today's map against the base's code.
fn touched(now: &Links, before: &Links, old_graph: &Graph, changed: &Files) -> Vec<Touched> {
    let (graph, mut touched) = (now.graph, Vec::new());
    let [today, earlier] = [now, before].map(|links| links.among(changed, MOST_PATHS));
    for (position, node) in graph.nodes().iter().enumerate() {
        let mut paths = [&today[position][..], &earlier[position]].concat();
        if paths.is_empty() {
            continue;
        }
        paths.sort_unstable();
        paths.dedup();
        let is_same = |old: usize| {
            same(Some(&node.to_value()), Some(&old_graph.nodes()[old].to_value()))
                && edges_at(graph, position) == edges_at(old_graph, old)
        };
        let covering = graph.sources(position, EdgeType::Covers);
        touched.push(Touched {
            node_id: node.id().to_owned(),
            paths: paths.into_iter().take(MOST_PATHS).map(str::to_owned).collect(),
            indirect: false,
            updated: !old_graph.position(node.id()).is_some_and(is_same),
            covered_by: covering.map(|it| graph.nodes()[it].id().to_owned()).collect(),
        });
    }
    touched
}

fn edges_at(graph: &Graph, node: usize) -> HashSet<(&str, &str)> {
    graph.links(node).map(|link| (link.edge.id(), link.edge.type_name())).collect()
}

/// For each species that has a stack, a rule or a link.
fn coverage(now: &Links) -> BTreeMap<Species, CodeCoverage> {
    let linked = now.graph.nodes().iter().filter(|node| node.code_paths().next().is_some());
    let shown = now
        .index
        .finders
        .rules
        .iter()
        .map(|rule| rule.species)
        .chain(linked.filter_map(Node::species));
    let shown = shown.chain(now.index.species_of_stacks());
    let mut all: BTreeMap<_, _> = shown.map(|species| (species, CodeCoverage::default())).collect();
    for (item, is_mapped) in now
        .index
        .items
        .all
        .iter()
        .zip(&now.is_mapped)
        .filter(|it| !it.0.is_ignored && it.0.twins.is_empty())
    {
        let counts = all.entry(item.species).or_default();
        counts.items += 1;
        counts.mapped += usize::from(*is_mapped);
    }
    for (node, code) in now.graph.nodes().iter().zip(&now.code) {
        if let Some(counts) = node.species().and_then(|species| all.get_mut(&species)) {
            counts.nodes += 1;
            counts.linked += usize::from(code.exists());
        }
    }
    all
}

/// What keeps a quiet check from being a clean bill.
fn note(now: &Links, not_checked: &Files) -> Option<String> {
    let mut sentences = shape_note(now.graph);
    let fruitful: HashSet<usize> = now.index.matches().map(|(_, it)| it.rule).collect();
    let idle =
        now.index.finders.rules.iter().enumerate().filter(|(rule, _)| !fruitful.contains(rule));
    let idle = named(idle.map(|(_, rule)| &rule.id));
    sentences.extend(
        idle.map(|it| {
            format!("These rules find nothing, so check their paths and patterns: {it}.")
        }),
    );
    sentences.extend(not_checked_note(not_checked));
    if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
}

pub(super) fn not_checked_note(paths: &Files) -> Option<String> {
    let (count, first) = (paths.paths().len(), named(paths.paths().iter())?);
    Some(format!(
        "Not checked, as past 64 MiB or not in this clone ({count}): {first}. Nothing of the kinds that they may hold is taken to be missing. Check them out, or put them in their rules' `exclude`."
    ))
}

fn named<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    let first: Vec<String> = names.take(MOST_NAMED).map(|name| quoted(name)).collect();
    if first.is_empty() { None } else { Some(first.join(", ")) }
}

/// What the map lacks for a full check.
fn shape_note(graph: &Graph) -> Vec<String> {
    let (mut sentences, rules) = (Vec::new(), graph.project().code_rules().len());
    if !lookup::is_linked(graph) {
        sentences.push(NOTHING_TO_CHECK);
    } else if Finders::of(graph).is_empty() {
        sentences.push(
            "The map has no stacks or code rules, so new code goes unnoticed. sync_map stores the stacks.",
        );
    }
    if rules < graph.project().stored(CODE_RULES).len() {
        sentences
            .push("A code rule has the wrong shape and was not used; validate_bundle names it.");
    }
    if graph.project().code_stacks().len() < graph.project().stored(CODE_STACKS).len() {
        sentences.push("A stack has the wrong shape and was not used; validate_bundle names it.");
    }
    sentences.into_iter().map(str::to_owned).collect()
}
