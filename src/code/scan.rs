//! What the stacks find in a repository, and the changes that would draw it on the map.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::drift::{self, Progress};
use super::items::Origin;
use super::link::Links;
use super::reading::Reading;
use super::remedy::{Proposal, Proposer};
use super::{Finders, Index, Workspace, blind_spots, check, unseen, upgrade, wiring};
use crate::error::Result;
use crate::model::Graph;
use crate::model::args::Fix;
use crate::model::code_link::{CodeStack, CountedRule};
use crate::model::results::{FoundStack, ScanCode};

pub(crate) const NOTHING_FOUND: &str = "No stack finds anything here. Write `code_rules` of your own with update_project, or give nodes `code_paths`.";
pub(crate) const HOW_TO_DECIDE: &str = "For each of `undecided`, send apply_changes the `change` of the candidate that it is, or else its `if_new`. Then call sync_map for their edges.";

/// The code as a map will see it once it stores every stack that finds something.
pub(crate) struct Outlook {
    pub index: Arc<Index>,
    /// Those that the map doesn't store yet, or stores with less.
    pub new_stacks: Vec<CodeStack>,
}

impl Outlook {
    pub fn new(graph: &Graph, workspace: &dyn Workspace) -> Result<Self> {
        let Finders { stacks: stored, rules } = Finders::of(graph);
        let stacks = with_found(&stored, &*workspace.reading()?);
        let mut index = workspace.index(Finders { stacks, rules: rules.clone() })?;
        index.require_usable()?;
        let stacks = upgrade::with_old_ignores(&index);
        if stacks != index.finders.stacks {
            index = workspace.index(Finders { stacks, rules })?;
        }
        let new_stacks =
            index.finders.stacks.iter().filter(|it| !stored.contains(it)).cloned().collect();
        Ok(Self { index, new_stacks })
    }

    pub fn found(&self) -> Vec<FoundStack> {
        let mut counts: IndexMap<_, usize> = IndexMap::new();
        for item in self.index.items.all.iter().filter(|item| !item.is_ignored) {
            if let Some(found) = self.index.found(item) {
                *counts.entry((item.species, &found.stack, &found.app)).or_default() += 1;
            }
        }
        let found = counts.into_iter().map(|((species, id, app), count)| FoundStack {
            id: id.clone(),
            name: self.stack_name(id),
            app: super::shown_folder(app).to_owned(),
            species,
            count,
        });
        found.collect()
    }

    fn stack_name(&self, id: &str) -> String {
        self.index.reading.stack(id).map_or(id, |it| &it.name).to_owned()
    }

    pub fn is_empty(&self) -> bool {
        self.index.items.all.is_empty()
    }

    /// The changes that replace the names which the scan of version 0.2 stored.
    pub fn renamings(&self, graph: &Graph) -> Vec<Fix> {
        upgrade::renamings(&Links::new(graph, &self.index))
    }

    /// What could not be read.
    pub fn warning(&self, graph: &Graph) -> Option<String> {
        check::not_checked_note(&unseen::not_checked(&Links::new(graph, &self.index)))
    }
}

/// A check can tell that a node's item is gone only if the node stores its name.
fn unnamed<'a>(links: &Links) -> Vec<Proposal<'a>> {
    let mut proposals = Vec::new();
    for (position, node) in links.graph.nodes().iter().enumerate() {
        if node.code_names().next().is_none() && drift::progress(node) != Progress::Unbuilt {
            let items = links.code[position].named.iter().filter(|&&it| !links.item(it).is_ignored);
            proposals.extend(items.map(|&item| Proposal::naming(links, item, position)));
        }
    }
    proposals
}

pub(crate) fn scan(graph: &Graph, workspace: &dyn Workspace) -> Result<ScanCode<'static>> {
    let outlook = Outlook::new(graph, workspace)?;
    let (index, links) = (&outlook.index, Links::new(graph, &outlook.index));
    let mut proposer = Proposer::new(&links, workspace);
    let (mut proposals, mut undecided) = (Vec::new(), Vec::new());
    for proposal in links.unmapped().map(|item| proposer.propose(item)) {
        match proposal.undecided(&links) {
            Some(question) => undecided.push(question),
            None => proposals.push(proposal),
        }
    }
    proposals.extend(unnamed(&links));
    let new_edges = wiring::unwired(&links, &proposals).len();

    let counted = index.items.all.iter().filter(|item| !item.is_ignored);
    let by_rule = counted
        .filter_map(|it| if let Origin::Rule(rule) = it.origin { Some(rule) } else { None })
        .counts();
    let counted_rule = |(at, rule): (usize, &_)| {
        Some(CountedRule { rule: Clone::clone(rule), count: *by_rule.get(&at)? })
    };
    let next_step = if outlook.is_empty() {
        NOTHING_FOUND
    } else if !outlook.new_stacks.is_empty() || !proposals.is_empty() || new_edges > 0 {
        "Nothing was stored. sync_map with `create` stores the stacks, and makes all the nodes and edges in one write."
    } else if !undecided.is_empty() {
        HOW_TO_DECIDE
    } else {
        "The stacks are stored, and every item has its node."
    };
    Ok(ScanCode {
        found: outlook.found(),
        rules: index.finders.rules.iter().enumerate().filter_map(counted_rule).collect(),
        items: proposals.iter().map(|proposal| proposal.listed(&links)).collect(),
        undecided: undecided.into(),
        new_edges,
        stacks: index
            .finders
            .stacks
            .iter()
            .map(|it| (it.id.clone(), outlook.stack_name(&it.id)))
            .collect(),
        new_rules: outlook.new_stacks.iter().map(|it| it.id.clone()).collect(),
        code_stacks: outlook.new_stacks.clone(),
        blind_spots: blind_spots::of(index),
        suggested_tests: None,
        warning: check::not_checked_note(&unseen::not_checked(&links)),
        note: next_step.to_owned(),
    })
}

/// The stored stacks that find something in an app which they don't list, each with those apps.
pub(crate) fn with_new_apps(graph: &Graph, workspace: &dyn Workspace) -> Result<Vec<CodeStack>> {
    let stored = graph.project().code_stacks();
    if stored.is_empty() {
        return Ok(stored);
    }
    let stacks = with_found(&stored, &*workspace.reading()?).into_iter().zip(&stored);
    Ok(stacks.filter(|(new, old)| new != *old).map(|(new, _)| new).collect())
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
