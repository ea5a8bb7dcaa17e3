//! What the stacks find in a repository, and the changes that would draw it on the map.

use indexmap::IndexMap;
use itertools::Itertools;

use super::drift::{self, Progress};
use super::items::Origin;
use super::link::Links;
use super::reading::Reading;
use super::remedy::{Proposal, Proposer};
use super::{Finders, Workspace, blind_spots, check, unseen, wiring};
use crate::error::Result;
use crate::model::Graph;
use crate::model::code_link::{CodeStack, CountedRule};
use crate::model::results::{FoundStack, ScanCode};

pub(crate) fn scan(graph: &Graph, workspace: &dyn Workspace) -> Result<ScanCode<'static>> {
    let stored = Finders::of(graph);
    let stacks = with_found(&stored.stacks, &*workspace.reading()?);
    let index = workspace.index(Finders { stacks, rules: stored.rules })?;
    index.require_usable()?;
    let links = Links::new(graph, &index);
    let mut proposer = Proposer::new(&links);
    let mut proposals: Vec<_> = links.unmapped().map(|item| proposer.propose(item)).collect();
    // A check can tell that a node's item is gone only if the node stores its name.
    for (position, node) in graph.nodes().iter().enumerate() {
        if node.code_names().next().is_none() && drift::progress(node) != Progress::Unbuilt {
            let items = links.code[position].named.iter().filter(|&&it| !links.item(it).is_ignored);
            proposals.extend(items.map(|&item| Proposal::naming(&links, item, position)));
        }
    }
    let edges = wiring::unwired(&links, &proposals);

    let (finders, reading) = (&index.finders, &index.reading);
    let counted = index.items.all.iter().filter(|item| !item.is_ignored);
    let by_rule = counted
        .clone()
        .filter_map(|it| if let Origin::Rule(rule) = it.origin { Some(rule) } else { None })
        .counts();
    let counted_rule = |(at, rule): (usize, &_)| {
        Some(CountedRule { rule: Clone::clone(rule), count: *by_rule.get(&at)? })
    };
    let mut found: IndexMap<_, usize> = IndexMap::new();
    for (item, stack) in counted.filter_map(|it| Some((it, index.found(it)?))) {
        *found.entry((item.species, &stack.stack, &stack.app)).or_default() += 1;
    }
    let name = |id: &String| reading.stack(id).map_or(id, |it| &it.name).clone();
    let found_stack = |((species, id, app), count): ((_, &String, &String), usize)| FoundStack {
        id: id.clone(),
        name: name(id),
        app: super::shown_folder(app).to_owned(),
        species,
        count,
    };
    let new_stacks: Vec<CodeStack> =
        finders.stacks.iter().filter(|it| !stored.stacks.contains(it)).cloned().collect();
    let next_step = if index.items.all.is_empty() {
        "No stack finds anything here. Write `code_rules` of your own with update_project, or give nodes `code_paths`."
    } else if new_stacks.is_empty() && proposals.is_empty() && edges.is_empty() {
        "The stacks are stored, and every item has its node."
    } else {
        "Nothing was stored. sync_map with `create` stores the stacks, and makes all the nodes and edges in one write."
    };
    let result = ScanCode {
        found: found.into_iter().map(found_stack).collect(),
        rules: finders.rules.iter().enumerate().filter_map(counted_rule).collect(),
        items: proposals.iter().map(|proposal| proposal.listed(&links)).collect(),
        new_edges: edges.len(),
        stacks: finders.stacks.iter().map(|it| (it.id.clone(), name(&it.id))).collect(),
        new_rules: new_stacks.iter().map(|it| it.id.clone()).collect(),
        code_stacks: new_stacks,
        suggested_tests: None,
        blind_spots: blind_spots::of(&index),
        warning: check::not_checked_note(&unseen::not_checked(&links)),
        note: next_step.to_owned(),
    };
    Ok(result)
}

/// The stored stacks, with each app in which one finds something, and the stacks that are new.
fn with_found(stored: &[CodeStack], reading: &Reading) -> Vec<CodeStack> {
    let mut stacks = stored.to_vec();
    for (id, app) in
        reading.items.iter().map(|it| (&it.stack, super::shown_folder(&it.app))).unique()
    {
        let position = stacks.iter().position(|it| it.id == *id).unwrap_or_else(|| {
            stacks.push(CodeStack { id: id.clone(), apps: Vec::new(), ignore: Vec::new() });
            stacks.len() - 1
        });
        let stack = &mut stacks[position];
        if !stack.apps.iter().chain(&stack.ignore).any(|it| it == app) {
            stack.apps.push(app.to_owned());
        }
    }
    stacks
}
