//! `get_brief`: what the map, the code and the audits know about a task.

use itertools::Itertools;

use crate::code::proof::Proof;
use crate::code::{Workspace, lookup, task};
use crate::error::{Result, refuse};
use crate::model::{ProductMap, Species, args, results};
use crate::projection::brief::{Task, brief};
use crate::quality::{Quality, findings};
use crate::render::brief::{Facts, MOST_ENTRIES, markdown};
use crate::validate::require_shape;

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
    let of_files = if paths.is_empty() {
        Vec::new()
    } else {
        lookup::nodes_of(graph, workspace, &paths)?.into_iter().sorted_unstable().collect()
    };
    let mut notes = Vec::from_iter(findings::unknown_note(quality));
    if !paths.is_empty() && !lookup::is_linked(graph) {
        notes.push(lookup::NOT_LINKED.to_owned());
    }

    // The map alone still makes a brief.
    let (code, mut fault) = match task::of_words(graph, workspace, words) {
        Ok(code) => (code, None),
        Err(error) => (task::CodeMatch::default(), Some(error)),
    };
    let brief = brief(map, Task { words, named, of_files, code_scores: code.scores });
    let shown = &brief.meant[..brief.meant.len().min(MOST_ENTRIES)];
    let places = lookup::places_of(graph, workspace, shown).map_err(|error| fault = Some(error));
    notes.extend(fault.map(|error| format!("The code is unknown. {error}")));

    let is_acceptance = |&node: &usize| graph.nodes()[node].is(Species::Acceptance);
    let (proof, proof_note) = if brief.meant.iter().chain(&brief.acceptances).any(is_acceptance) {
        Proof::with_note(graph, workspace, None)?
    } else {
        (Proof::unknown(graph), None)
    };
    notes.extend(proof_note);

    let affected = [&brief.meant[..], &brief.acceptances, &brief.used].concat();
    let findings = findings::open_about_any(quality, graph, &affected);
    let facts = Facts {
        graph,
        brief,
        places: places.unwrap_or_default(),
        proof,
        files: code.files,
        findings,
        notes,
    };
    Ok(results::GetBrief { markdown: markdown(&facts), note: None })
}
