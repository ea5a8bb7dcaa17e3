//! `get_brief`: what the map, the code and the audits know about a task.

use itertools::Itertools;

use crate::code::proof::Proof;
use crate::code::task::TaskCode;
use crate::code::{Workspace, lookup};
use crate::error::{Result, refuse};
use crate::model::{ProductMap, Species, args, results};
use crate::projection::brief::{Task, brief};
use crate::quality::{Quality, findings};
use crate::render::brief::{Facts, markdown};
use crate::validate::require_shape;

const NO_NODE: &str = "No node is known to have or to use code in these paths.";

pub(crate) fn get_brief(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    args: args::GetBrief,
) -> Result<results::GetBrief> {
    let (graph, words) = (map.graph(), args.query.as_deref().unwrap_or_default().trim());
    let (ids, paths) = (args.node_ids.unwrap_or_default(), args.paths.unwrap_or_default());
    if words.is_empty() && ids.is_empty() && paths.is_empty() {
        refuse!(
            InvalidArguments,
            "Say what the task is about, with `query`, `node_ids` or `paths`. To find a task, read `next` in get_overview."
        );
    }
    require_shape(graph)?;
    let named = ids.iter().map(|id| graph.find(id)).try_collect()?;
    let paths: Vec<String> = paths.iter().map(|path| workspace.inside(path)).try_collect()?;
    let mut notes = Vec::from_iter(findings::unknown_note(quality));
    let read_tests = || Proof::with_note(graph, workspace, None);
    let of_paths = if paths.is_empty() { None } else { Some(read_tests()?) };
    let tested = of_paths.as_ref().map(|(proof, _)| proof.tested_in(&paths)).unwrap_or_default();
    let code = TaskCode::of(graph, workspace, words, &paths);
    match &code {
        // The map alone still makes a brief.
        Err(error) => notes.push(format!("The code is unknown. {error}")),
        Ok(_) if paths.is_empty() || !tested.is_empty() => {}
        Ok(_) if !lookup::is_linked(graph) => notes.push(lookup::NOT_LINKED.to_owned()),
        Ok(code) if code.of_files.iter().all(Vec::is_empty) => notes.push(NO_NODE.to_owned()),
        Ok(_) => {}
    }
    let mut code = code.unwrap_or_default();
    // A task that has only tests is about their acceptances. Any other must keep those true.
    if code.of_files.iter().all(Vec::is_empty) {
        code.of_files[0].clone_from(&tested);
    }
    let mut brief =
        brief(map, Task { words, named, of_files: &code.of_files, code_scores: &code.scores });
    let all = brief.meant.iter().chain(&tested).chain(&brief.acceptances).copied().unique();
    brief.acceptances = all.skip(brief.meant.len()).collect();

    let is_acceptance = |&node: &usize| graph.nodes()[node].is(Species::Acceptance);
    let (proof, proof_note) = match of_paths {
        Some(read) => read,
        None if brief.meant.iter().chain(&brief.acceptances).any(is_acceptance) => read_tests()?,
        None => (Proof::unknown(graph), None),
    };
    notes.extend(proof_note);

    let affected = [&brief.meant[..], &brief.acceptances, &brief.used].concat();
    let findings = findings::open_about_any(quality, graph, &affected);
    let facts = Facts { graph, brief, code, proof, findings, notes, has_paths: !paths.is_empty() };
    Ok(results::GetBrief { markdown: markdown(&facts), note: None })
}
