//! The tool that brings the map up to the code. Each stage works on the map as the one before left it.

use foldhash::HashSet;
use itertools::Itertools;
use serde_json::json;

use super::Changes;
use super::staging::Staging;
use crate::code::check::{self, Check};
use crate::code::scan::{HOW_TO_DECIDE, NOTHING_FOUND, Outlook};
use crate::code::{Workspace, upgrade};
use crate::error::{Result, refuse};
use crate::model::args::{self, Fix, UpdateProject};
use crate::model::code_link::CodeStack;
use crate::model::metadata::PLATFORM_STATUSES;
use crate::model::results::{Candidate, Gone, StoreStacks, SyncMap, Undecided, Unmapped};
use crate::model::{Graph, Status};
use crate::mutation::{Draft, update_project};
use crate::quality::Quality;
use crate::render::check::changed_node;

const SAMPLE: usize = 10;
const MOST_QUESTIONS: usize = 5;
/// A pass can settle what the one before could not, and the last one finds nothing to do.
const MOST_PASSES: usize = 20;

pub(crate) fn store_stacks(draft: &mut Draft, workspace: &dyn Workspace) -> Result<StoreStacks> {
    let outlook = Outlook::new(&draft.whole_graph(), workspace)?;
    update_project(draft, storing(&outlook.new_stacks))?;
    Ok(StoreStacks { stored_stacks: stack_ids(&outlook), note: None })
}

pub(super) fn storing(stacks: &[CodeStack]) -> UpdateProject {
    let stacks = stacks.iter().filter_map(|it| json!(it).as_object().cloned());
    UpdateProject { code_stacks: Some(stacks.collect()), ..UpdateProject::new() }
}

fn stack_ids(outlook: &Outlook) -> Vec<String> {
    outlook.new_stacks.iter().map(|it| it.id.clone()).collect()
}

pub(crate) fn sync_map(
    draft: &mut Draft,
    quality: &mut Quality,
    workspace: &dyn Workspace,
    changes: &dyn Changes,
    args: args::SyncMap,
) -> Result<SyncMap> {
    draft.set_dry_run(args.dry_run);
    let mut staging = Staging::new(draft, quality, changes);
    let outlook = Outlook::new(&staging.graph(), workspace)?;
    let mut result =
        SyncMap { stored_stacks: stack_ids(&outlook), dry_run: args.dry_run, ..SyncMap::default() };
    if !outlook.new_stacks.is_empty() {
        result.found = outlook.found();
        staging.change(storing(&outlook.new_stacks))?;
    }

    let check = settle_nodes(&mut staging, &outlook, workspace, &args, &mut result)?;
    let outdone = upgrade::outdone_rules(&outlook.index);
    if !outdone.is_empty() {
        result.retired_rules = Some(outdone.clone());
        let removal = UpdateProject { remove_code_rules: Some(outdone), ..UpdateProject::new() };
        staging.change(removal)?;
    }

    let graph = staging.graph();
    (result.edges_added, result.edges_removed) = staging.redraw(workspace, args.base.as_deref())?;
    staging.finish()?;

    add_questions(&mut result, &check, &graph);
    let unserved = check::newly_unserved(&check, &graph, workspace, args.base.as_deref())?;
    if !unserved.is_empty() {
        result.unserved = Some(unserved.into_iter().take(MOST_QUESTIONS).collect());
    }
    let steps = [
        (
            result.unserved.is_some(),
            "No endpoint serves the requests in `unserved`, so check their paths.",
        ),
        (result.undecided_count > 0, HOW_TO_DECIDE),
        (
            result.gone_count > 0,
            "Nothing is archived unasked, so read `gone`, and send each `fix` that is right.",
        ),
        (result.unmapped > result.undecided_count, "With `create`, the new items get nodes."),
        (outlook.is_empty(), NOTHING_FOUND),
    ];
    let steps = steps.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| step.to_owned());
    result.note = steps.reduce(|all, next| format!("{all} {next}"));
    result.warning = outlook.warning(&graph);
    result.blind_spots = check.blind_spots;
    Ok(result)
}

/// Makes the nodes follow their code, and gives the items their nodes. It ends with a check of the
/// map as it then is, so a second call has nothing left to do.
fn settle_nodes(
    staging: &mut Staging,
    outlook: &Outlook,
    workspace: &dyn Workspace,
    args: &args::SyncMap,
    result: &mut SyncMap,
) -> Result<Check> {
    let (mut made, mut new_ids) = (HashSet::default(), Vec::new());
    let question = args::CheckMap { base: args.base.clone(), ..args::CheckMap::new() };
    let mut is_new = |fix: &Fix| made.insert(json!(fix).to_string());
    for _ in 0..MOST_PASSES {
        let mut mends = outlook.renamings(&staging.graph());
        mends.retain(&mut is_new);
        if mends.is_empty() {
            mends = check::mends(&staging.graph(), workspace, args.base.as_deref())?;
            mends.retain(&mut is_new);
        }
        if !mends.is_empty() {
            result.followed += mends.len();
            mends.into_iter().try_for_each(|fix| staging.change(fix))?;
            continue;
        }
        let map = staging.map();
        let check = check::check(&map, workspace, &question)?;
        let is_link =
            |fix: &Fix| changed_node(fix).is_some_and(|id| map.graph().node(id).is_some());
        let sure = check.unmapped.iter().filter(|it| !is_undecided(it)).map(|it| it.fix);
        let fixes = sure.filter(|it| args.create || is_link(it)).filter(&mut is_new).collect_vec();
        if fixes.is_empty() {
            result.created = new_ids.len();
            result.sample =
                new_ids.into_iter().step_by(result.created.div_ceil(SAMPLE).max(1)).collect();
            return Ok(check);
        }
        for fix in fixes {
            result.linked += usize::from(is_link(&fix));
            if let Fix::CreateNode(node) = &fix {
                new_ids.extend(node.id.clone());
            }
            staging.change(with_status(fix, args.status))?;
        }
    }
    refuse!(Internal, "sync_map still found changes to make after {MOST_PASSES} passes.")
}

/// An item that may be an old node's under a new name is undecided too.
fn is_undecided(item: &Unmapped) -> bool {
    item.candidates.is_some() || item.if_renamed.is_some()
}

/// Gives the status to a new node, or to a node's new platforms.
fn with_status(mut fix: Fix, status: Option<Status>) -> Fix {
    match (&mut fix, status) {
        (Fix::CreateNode(node), Some(_)) => node.status = status,
        (Fix::UpdateNode(change), Some(status)) => {
            let metadata = change.patch.as_mut().and_then(|it| it.metadata.as_mut());
            let statuses = metadata.and_then(|it| it.get_mut(PLATFORM_STATUSES)?.as_object_mut());
            statuses.into_iter().flatten().for_each(|(_, own)| *own = json!(status));
        }
        _ => {}
    }
    fix
}

/// Adds what is left for a person or an agent to decide.
fn add_questions(result: &mut SyncMap, check: &Check, graph: &Graph) {
    let undecided = |item: Unmapped| {
        let renamed = item.if_renamed.and_then(|change| {
            let node = graph.node(changed_node(&change)?)?;
            Some(Candidate {
                node_id: node.id().to_owned(),
                title: node.title().to_owned(),
                change,
            })
        });
        let Unmapped { species, name, path, line, .. } = item;
        let candidates = renamed.into_iter().chain(item.candidates.into_iter().flatten()).collect();
        Undecided { species, name, path, line, candidates, if_new: item.fix }
    };
    let open = check.unmapped.iter().filter(is_undecided).collect_vec();
    // A node that may only have been renamed is one question, not two.
    let offered: HashSet<&str> =
        open.iter().filter_map(|it| changed_node(it.if_renamed.as_ref()?)).collect();
    let broken = check.broken.iter().map(|it| Gone {
        node_id: it.node_id,
        what: it.path,
        advice: it.advice,
        fix: it.fix,
    });
    let missing = check.missing.iter().map(|it| Gone {
        node_id: it.node_id,
        what: it.name,
        advice: it.advice,
        fix: it.fix,
    });
    let gone = broken.chain(missing).filter(|it| !offered.contains(&*it.node_id)).collect_vec();
    (result.unmapped, result.undecided_count, result.gone_count) =
        (check.unmapped.len(), open.len(), gone.len());
    result.undecided = open.into_iter().take(MOST_QUESTIONS).map(undecided).collect();
    result.gone = gone.into_iter().take(MOST_QUESTIONS).collect();
}
