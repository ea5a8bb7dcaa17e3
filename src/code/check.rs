//! Whether the map is in step with the code. It fails only on facts: something in the code is not on
//! the map, or something on the map is gone from the code.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::drift::{self, Drift};
use super::hidden_routes::{self, Hidden};
use super::history::History;
use super::link::Links;
use super::moves::{Move, Moves};
use super::reroutes::{self, Prefixes, Reroute};
use super::{
    Base, Files, Finders, Workspace, blind_spots, lookup, platforms, remedy, touched, unseen,
    wiring,
};
use crate::error::{Result, quoted};
use crate::model::args::{self, Fix};
use crate::model::code_link::CodeRule;
use crate::model::project::{CODE_RULES, CODE_STACKS};
use crate::model::results::{CheckMap, CodeCoverage, Sample, UnservedRequest};
use crate::model::{Graph, Node, ProductMap, Species};

pub(crate) type Check = CheckMap<'static>;

pub(super) const NOTHING_TO_CHECK: &str = "Nothing was checked: the map has no stacks or code rules, and no node has `code_paths`. Start with sync_map, or run `arkaik-mcp scan`.";
const MOST_NAMED: usize = 10;

impl CheckMap<'_> {
    /// The lists that fail a check, each with its number of entries.
    pub fn failures(&self) -> [(&'static str, usize); 7] {
        [
            ("unmapped", self.unmapped.len()),
            ("broken", self.broken.len()),
            ("missing", self.missing.len()),
            ("rerouted", self.rerouted.len()),
            ("unwired", self.unwired.len()),
            ("stale", self.stale.len()),
            ("unproven", self.unproven.len()),
        ]
    }

    /// How many entries fail the check.
    pub fn failure_count(&self) -> usize {
        self.failures().iter().map(|(_, count)| count).sum()
    }
}

/// With a `base` revision, only what is new since then is listed. The map is taken to be valid.
pub(crate) fn check(
    map: &ProductMap,
    workspace: &dyn Workspace,
    asked: &args::CheckMap,
) -> Result<Check> {
    let (graph, base) = (map.graph(), asked.base.as_deref());
    if !lookup::is_linked(graph) && base.is_none() {
        let note = Some(shape_note(graph).join(" "));
        return Ok(CheckMap { in_step: true, valid: true, note, ..CheckMap::default() });
    }
    let index = workspace.index(Finders::of(graph))?;
    let (now, history) = (Links::new(graph, &index), History::new(workspace, &index, base)?);
    let then = history.base_against_its_map(graph);
    let findings = Findings::new(&now, then.as_ref(), &history);
    let (nodes, edges) = (
        findings.remedies(&now, workspace),
        wiring::compare(&now, then.as_ref(), map.journal(), &history),
    );
    let not_checked = unseen::not_checked(&now);
    let mut unserved = blind_spots::unserved(&index, then.as_ref().map(|it| it.index));
    unserved.retain(|it| {
        !findings.hidden.iter().any(|(_, name)| hidden_routes::would_serve(name, &it.request))
    });
    let mut check = CheckMap {
        valid: true,
        fault: index.require_usable().err().map(|error| error.message().to_owned()),
        unwired: edges.unwired,
        stale: edges.stale,
        unconfirmed_count: edges.unconfirmed_count,
        unconfirmed: if asked.unconfirmed { edges.unconfirmed } else { None },
        without_code: findings.without_code(&now, then.as_ref()),
        coverage: coverage(&now),
        blind_spots: blind_spots::of(&index),
        unserved: unserved.into(),
        not_checked: if not_checked.paths().is_empty() {
            None
        } else {
            Some(not_checked.paths().len())
        },
        note: note(&now, &not_checked),
        ..nodes
    };
    if let Some(earlier) = history.base() {
        let before = Links::new(graph, &earlier.index);
        check.touched = Some(touched::since(&now, &before, earlier, workspace)?.into());
    }
    check.in_step = check.fault.is_none() && check.failure_count() == 0;
    Ok(check)
}

/// Those of a check's unserved requests that are new. Without a base, that is since the commit that
/// last changed the map.
pub(crate) fn newly_unserved(
    check: &Check,
    graph: &Graph,
    workspace: &dyn Workspace,
    base: Option<&str>,
) -> Result<Vec<UnservedRequest>> {
    let mut unserved: Vec<UnservedRequest> = check.unserved.iter().collect();
    if base.is_none() && !unserved.is_empty() {
        let index = workspace.index(Finders::of(graph))?;
        let history = History::new(workspace, &index, None)?;
        let old = history.earlier().into_iter().flat_map(|it| &it.index.reading.unserved);
        let old: HashSet<&str> = old.map(|it| it.request.as_str()).collect();
        unserved.retain(|it| !old.contains(&*it.request));
    }
    Ok(unserved)
}

/// The changes of nodes that need no judgement: links follow the files that are certain to have moved,
/// names follow their routes, and a node that has an item by its title alone stores the item's name.
pub(crate) fn mends(
    graph: &Graph,
    workspace: &dyn Workspace,
    base: Option<&str>,
) -> Result<Vec<Fix>> {
    if !lookup::is_linked(graph) {
        return Ok(Vec::new());
    }
    let index = workspace.index(Finders::of(graph))?;
    let (now, history) = (Links::new(graph, &index), History::new(workspace, &index, base)?);
    let findings = Findings::new(&now, history.base_against_its_map(graph).as_ref(), &history);
    let check = findings.remedies(&now, workspace);
    let mut fixes = Vec::new();
    let moved = check.broken.iter().filter(|it| it.moved_to.is_some()).map(|it| it.fix);
    fixes.extend(moved.chain(check.unmapped.iter().filter(|it| it.renamed).map(|it| it.fix)));
    fixes.extend(remedy::follow_routes(&now, &findings.reroutes));
    fixes.extend(remedy::names_to_store(&now));
    Ok(fixes)
}

/// How the nodes disagree with the code, and what git tells of the code that is gone.
struct Findings<'a> {
    drift: Vec<Drift<'a>>,
    reroutes: Vec<Reroute<'a>>,
    hidden: Vec<Hidden<'a>>,
    /// The rules whose files have moved, with their new paths.
    moved_rules: Vec<CodeRule>,
}

impl<'a> Findings<'a> {
    fn new(now: &Links<'a>, then: Option<&Links<'a>>, history: &'a History) -> Self {
        let base = history.base().map(|it| &it.base);
        let mut drift = match then.zip(base) {
            Some((then, base)) => drift::since(now, then, &base.departures),
            None => drift::find(now),
        };
        drift.extend(drift::lost_items(now, &drift, history));
        without_plans(now, &mut drift, history.workspace, base);
        let reroutes = reroutes::find(now, &drift, history);
        without_rerouted(now, then, &mut drift, &reroutes);

        let mut moves =
            Moves::new(history.workspace, &now.index.files, base.map(|it| &it.departures));
        let mut missing = HashSet::default();
        for drift in &mut drift {
            if let Drift::Broken { node, entry, moved } = drift {
                *moved = destination(now, *node, entry, &mut moves);
            } else {
                missing.extend(drift.failing_node().and_then(|node| now.node(node).species()));
            }
        }
        let suspects =
            now.index.finders.rules.iter().filter(|rule| missing.contains(&rule.species));
        let moved_rules = suspects.filter_map(|rule| moves.followed(rule)).collect();
        let rerouted: HashSet<usize> = reroutes.iter().map(|it| it.node).collect();
        platforms::narrow(now, &mut drift, &rerouted, history);
        let hidden = hidden_routes::take(now, &mut drift, history);
        Self { drift, reroutes, hidden, moved_rules }
    }

    fn remedies(&self, now: &Links, workspace: &dyn Workspace) -> Check {
        let rerouted = remedy::rerouted(now, &self.reroutes).into();
        CheckMap { rerouted, ..remedy::remedies(now, &self.drift, &self.moved_rules, workspace) }
    }

    fn without_code(&self, now: &Links, then: Option<&Links>) -> Option<Sample> {
        let failing = self.drift.iter().filter_map(Drift::failing_node);
        let listed = failing.chain(self.reroutes.iter().map(|it| it.node));
        let listed = listed.chain(self.hidden.iter().map(|it| it.0));
        let mut known: HashSet<&str> = listed.map(|it| now.node(it).id()).collect();
        if let Some(then) = then {
            known.extend(drift::without_code(then).into_iter().map(|it| then.node(it).id()));
        }
        let ids = drift::without_code(now).into_iter().map(|it| now.node(it).id());
        let ids: Vec<&str> = ids.filter(|id| !known.contains(id)).collect();
        let first = ids.iter().take(MOST_NAMED).map(|id| id.to_string()).collect();
        if ids.is_empty() { None } else { Some(Sample { count: ids.len(), ids: first }) }
    }
}

/// In development, a link to a file that git has never seen is only a plan.
fn without_plans(
    now: &Links,
    drift: &mut Vec<Drift>,
    workspace: &dyn Workspace,
    base: Option<&Base>,
) {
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
}

/// A reroute stands for the drift at both of its ends. An item that had no node at the base is no news
/// under its new prefix either.
fn without_rerouted(
    now: &Links,
    then: Option<&Links>,
    drift: &mut Vec<Drift>,
    reroutes: &[Reroute],
) {
    let names: HashSet<(usize, &str)> = reroutes.iter().map(|it| (it.node, it.name)).collect();
    let items: HashSet<usize> = reroutes.iter().map(|it| it.item).collect();
    let prefixes: HashSet<Prefixes> = reroutes.iter().map(|it| Prefixes::of(now, it)).collect();
    let old_items = then.into_iter().flat_map(|then| then.unmapped().map(|it| then.item(it)));
    let old_keys = old_items
        .flat_map(|item| prefixes.iter().filter_map(|it| it.applied(item.species, &item.name)));
    let old_keys: HashSet<String> = old_keys.collect();
    let nodes: HashSet<usize> = names.iter().map(|it| it.0).collect();
    drift.retain(|drift| match *drift {
        Drift::Unmapped { item } => {
            !items.contains(&item)
                && now.item(item).key.as_ref().is_none_or(|it| !old_keys.contains(it))
        }
        Drift::NameMissing { node, name } | Drift::ItemMissing { node, name } => {
            !names.contains(&(node, name))
        }
        Drift::Broken { node, .. } => {
            !nodes.contains(&node)
                || now.lost_names(node).any(|name| !names.contains(&(node, name)))
        }
        _ => true,
    });
}

/// Where a dead entry's code went. Git tells of a file, and a stack of a function that left its file.
fn destination(now: &Links, node: usize, entry: &str, moves: &mut Moves) -> Option<Move> {
    let mut moved = moves.destination(entry);
    if let Some(moved) = &mut moved {
        moved.is_certain |= now.would_have_own_item(node, &moved.to);
    }
    if moved.as_ref().is_some_and(|it| it.is_certain) {
        return moved;
    }
    remedy::unlinked_file(now, node)
        .map(|to| Move { to: to.to_owned(), is_certain: true })
        .or(moved)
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
        "Not checked, as past 64 MiB or not in this clone ({count}): {first}. Nothing that they may hold is taken to be missing. Check them out, or put them in their rules' `exclude` and a stack's `ignore`."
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
