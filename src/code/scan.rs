//! The first mapping: which built-in rules suit a repository, and the nodes that its code lacks.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::built_in::{self, BUILT_INS, BuiltIn};
use super::drift::{self, Progress};
use super::link::Links;
use super::remedy::{Proposal, Proposer};
use super::{Index, Workspace, check};
use crate::error::Result;
use crate::model::code_link::{CodeRule, CountedRule};
use crate::model::results::ScanCode;
use crate::model::{Graph, pattern};

/// The map's own rules take part too, and one of them takes the place of a built-in rule with its id.
pub(crate) fn scan(graph: &Graph, workspace: &dyn Workspace) -> Result<ScanCode<'static>> {
    let stored = graph.project().code_rules();
    let index = suited(&stored, workspace)?;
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

    let mut counts = vec![0; index.rules.len()];
    for item in index.items.all.iter().filter(|item| !item.is_ignored) {
        counts[item.rule] += 1;
    }
    let fruitful = || index.rules.iter().zip(&counts).filter(|(_, count)| **count > 0);
    let is_new = |id: &String| stored.iter().all(|own| own.id != *id);
    let new_rules: Vec<String> =
        fruitful().map(|(rule, _)| rule.id.clone()).filter(is_new).collect();
    let next_step = if fruitful().next().is_none() {
        "No built-in rule finds anything here. Write `code_rules` of your own with update_project, or give nodes `code_paths`."
    } else if !new_rules.is_empty() {
        "Nothing was stored. Run `arkaik-mcp scan --apply`, or pass the rules to update_project as `code_rules`. Then pass the items' changes to apply_changes."
    } else if proposals.is_empty() {
        "The rules are stored, and every item has its node."
    } else {
        "The rules are stored. Pass the items' changes to apply_changes."
    };
    Ok(ScanCode {
        rules: fruitful()
            .map(|(rule, count)| CountedRule { rule: rule.clone(), count: *count })
            .collect(),
        items: proposals.iter().map(|proposal| proposal.listed(&links)).collect(),
        stacks: fruitful()
            .filter_map(|(rule, _)| {
                Some((rule.id.clone(), built_in::find(&rule.id)?.stack.clone()))
            })
            .collect(),
        new_rules,
        warning: check::not_checked_note(&drift::not_checked(&links)),
        note: next_step.to_owned(),
    })
}

/// The index of the stored rules and of the built-in ones that suit the code.
fn suited(stored: &[CodeRule], workspace: &dyn Workspace) -> Result<Index> {
    let mut candidates = placed(workspace)?;
    candidates.retain(|(_, rule)| stored.iter().all(|own| own.id != rule.id));
    let mut rules: Vec<CodeRule> =
        stored.iter().chain(candidates.iter().map(|it| &it.1)).cloned().collect();

    // A `retired` pattern runs as a rule of its own, so that each file is still read once.
    let (mut all, mut retirers) = (rules.clone(), Vec::new());
    for (position, (built_in, rule)) in (stored.len()..).zip(&candidates) {
        if built_in.retired.is_some() {
            retirers.push((position, all.len()));
            all.push(CodeRule { pattern: built_in.retired.clone(), ..rule.clone() });
        }
    }
    let index = workspace.index(all)?;
    stored.iter().try_for_each(|rule| rule.compile().map(drop))?;
    for (rule, retirer) in retirers {
        rules[rule].ignore = retired(&index, rule, retirer);
    }

    let mut kept: HashSet<usize> =
        index.facts().map(|it| it.1.rule).filter(|it| *it < rules.len()).collect();
    for (position, (built_in, _)) in (stored.len()..).zip(&candidates) {
        if kept.iter().any(|other| built_in.unless.contains(&rules[*other].id)) {
            kept.remove(&position);
        }
    }
    rules.extend_from_slice(&index.rules[rules.len()..]);
    Ok(index.narrowed(rules, |rule| kept.contains(&rule)))
}

/// Each built-in rule whose stack is here, with its globs leading from the repository's root.
fn placed(workspace: &dyn Workspace) -> Result<Vec<(&'static BuiltIn, CodeRule)>> {
    let marked: Vec<&BuiltIn> = BUILT_INS.rules.iter().filter(|it| it.when.is_some()).collect();
    let marker_rule = |built_in: &&BuiltIn| {
        let marker = built_in.when.as_ref()?;
        Some(CodeRule {
            paths: marker.files.iter().map(|name| format!("**/{name}")).collect(),
            exclude: BUILT_INS.exclude.clone(),
            pattern: marker.pattern.clone(),
            ..built_in.rule.clone()
        })
    };
    let markers = workspace.index(marked.iter().filter_map(marker_rule).collect())?;
    let mut folders: HashMap<&str, BTreeSet<&str>> = HashMap::default();
    for (file, fact) in markers.facts() {
        let path = markers.path(file);
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        folders.entry(&marked[fact.rule].rule.id).or_default().insert(folder);
    }

    let mut placed = Vec::new();
    for built_in in &BUILT_INS.rules {
        let root = BTreeSet::from([""]);
        let folders = if built_in.when.is_some() {
            folders.get(built_in.rule.id.as_str())
        } else {
            Some(&root)
        };
        let Some(folders) = folders else { continue };
        let folders: Vec<String> = folders.iter().map(|folder| as_glob(folder)).collect();
        let below = |globs: &[String]| -> Vec<String> {
            folders
                .iter()
                .flat_map(|it| globs.iter().map(move |glob| format!("{it}{glob}")))
                .collect()
        };
        let (paths, mut exclude) = (below(&built_in.rule.paths), below(&built_in.rule.exclude));
        exclude.extend(BUILT_INS.exclude.clone());
        placed.push((built_in, CodeRule { paths, exclude, ..built_in.rule.clone() }));
    }
    Ok(placed)
}

/// A folder that exists is taken literally, but a rule is refused if a name such as `[web-app]` makes
/// its glob a bad one.
fn as_glob(folder: &str) -> String {
    if pattern::glob_fault(folder).is_some() { globset::escape(folder) } else { folder.to_owned() }
}

/// The names whose last mention is a removal. Migrations run in the order of their numbers.
fn retired(index: &Index, rule: usize, retirer: usize) -> Vec<String> {
    let mut mentions: Vec<_> =
        index.facts().filter(|it| [rule, retirer].contains(&it.1.rule)).collect();
    mentions.sort_by(|a, b| natord::compare(index.path(a.0), index.path(b.0)));
    let mut is_retired: IndexMap<&str, (&str, bool)> = IndexMap::new();
    for (_, mention) in mentions {
        if mention.rule == rule {
            is_retired.insert(&mention.key, (&mention.name, false));
        } else if let Some((_, is_retired)) = is_retired.get_mut(&*mention.key) {
            *is_retired = true;
        }
    }
    is_retired.into_values().filter(|(_, it)| *it).map(|(name, _)| name.to_owned()).collect()
}
