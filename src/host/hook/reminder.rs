//! The reminder before stopping: what the agent's work left out of step, and the one call that mends it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::text::{DATA_NOTE, inert, quote};
use super::{Input, Session};
use crate::checkout::Checkout;
use crate::checkout::arrivals::Mark;
use crate::error::Result;
use crate::model::Word;
use crate::model::args;
use crate::model::results::{CheckMap, GetBriefing};
use crate::tools::Client;

const START: &str = "start.json";
const MOST_FACTS: usize = 5;
const UNMAPPED: &str = "unmapped";
const UNSERVED: &str = "unserved";

/// One thing that fails a check, or a request that no endpoint serves.
struct Reminder {
    /// What tells it from any other. It has no line number, which an edit would change.
    key: String,
    sentence: String,
}

/// How things stood when the conversation began.
#[derive(Deserialize, Serialize)]
struct Start {
    /// `None` without git, or before the first commit.
    mark: Option<Mark>,
    drift: BTreeSet<String>,
}

pub(super) fn reminder(
    map: &mut Client,
    session: &Session,
    input: &Input,
) -> Result<Option<String>> {
    if !input.may_be_reminded() {
        return Ok(None);
    }
    let facts = map.ask(args::GetBriefing::new())?;
    if !facts.linked {
        return Ok(None);
    }
    // The agent may have entered this worktree after the start, and committed there.
    let from_history = || {
        let earlier = |time| checkout(map)?.mark_at(time).ok()?;
        let mark = session.start_time().and_then(earlier).or_else(|| now(map))?;
        Some(Start { mark: Some(mark), drift: BTreeSet::new() })
    };
    let Some(start) = session.recall(START).or_else(from_history) else { return Ok(None) };
    let drift = own_drift(map, &start)?;
    let mut news = keys(&drift);
    news.extend(facts.rule_faults.iter().filter(|it| !start.drift.contains(*it)).cloned());
    // Gemini CLI doesn't set `stop_hook_active` after a reminder, so only this lets its agent stop.
    if news.is_empty() || !session.claim(&format!("{news:?}")) {
        return Ok(None);
    }

    let mut lines: Vec<String> =
        drift.iter().take(MOST_FACTS).map(|it| format!("- {}", it.sentence)).collect();
    if lines.len() < drift.len() {
        lines.push(format!("- And {} more.", drift.len() - lines.len()));
    }
    lines.extend(facts.rule_faults.first().map(|fault| format!("- {}", rule_fault(fault))));
    // Only a change of the code mends a request.
    let needs_sync = drift.iter().any(|it| !it.key.starts_with(UNSERVED));
    if needs_sync {
        lines.push(format!(
            "Call sync_map with {}, and settle what it lists.",
            inert(&sync_arguments(&start, &facts))
        ));
    }
    let (outcome, subject) = if needs_sync || !facts.rule_faults.is_empty() {
        ("the Arkaik product map out of step with the code", "the map")
    } else {
        ("requests that fit no endpoint on the Arkaik product map", "the code")
    };
    Ok(Some(format!(
        "Your work left {outcome}. {DATA_NOTE}\n{}\nIf {subject} should stay as it is, say why and stop.",
        lines.join("\n"),
    )))
}

/// The base keeps the call to the agent's own work. But the first stacks of a map that was in step
/// find old items too, and the map stays in step only if those get their nodes.
fn sync_arguments(start: &Start, facts: &GetBriefing) -> Value {
    let was_in_step = !start.drift.iter().any(|key| key.starts_with(UNMAPPED));
    match &start.mark {
        Some(mark) if facts.has_stacks || !was_in_step => {
            json!({"create": true, "base": mark.commit})
        }
        _ => json!({"create": true}),
    }
}

pub(super) fn rule_fault(fault: &str) -> String {
    format!("A code rule checks nothing until update_project mends it: {}.", quote(fault, 200))
}

/// Remembers what is not the agent's. `whole` is a check without a base.
pub(super) fn note_start(
    map: &mut Client,
    session: &Session,
    facts: &GetBriefing,
    whole: &CheckMap,
) -> Result<()> {
    let mark = now(map);
    let mut drift = keys(&entries(whole));
    drift.extend(facts.rule_faults.iter().cloned());
    // Only a check with a base lists a node whose code was removed and is not committed yet.
    if facts.linked
        && let Some(mark) = &mark
    {
        drift.extend(keys(&drift_since(map, Some(&mark.commit))?));
    }
    session.remember(START, &Start { mark, drift });
    Ok(())
}

fn checkout(map: &Client) -> Option<Checkout> {
    Checkout::around(&map.codebase().root().ok()?)
}

/// Where git's history stands, if there is one.
fn now(map: &Client) -> Option<Mark> {
    checkout(map)?.mark().ok()?
}

/// The drift that is new since the start, and that no commit from elsewhere brought along.
fn own_drift(map: &mut Client, start: &Start) -> Result<Vec<Reminder>> {
    let mut own = drift_since(map, start.mark.as_ref().map(|mark| &mark.commit))?;
    own.retain(|drift| !start.drift.contains(&drift.key));
    let (Some(checkout), Some(mark)) = (checkout(map), &start.mark) else {
        return Ok(own);
    };
    for arrival in &checkout.arrivals_since(mark)? {
        if own.is_empty() {
            break;
        }
        let newer = keys(&drift_since(map, Some(arrival))?);
        own.retain(|drift| newer.contains(&drift.key));
    }
    Ok(own)
}

fn drift_since(map: &mut Client, base: Option<&String>) -> Result<Vec<Reminder>> {
    Ok(entries(&map.ask(args::CheckMap { base: base.cloned(), ..args::CheckMap::new() })?))
}

fn keys(drift: &[Reminder]) -> BTreeSet<String> {
    drift.iter().map(|it| it.key.clone()).collect()
}

fn entries(check: &CheckMap) -> Vec<Reminder> {
    let quote = |text: &str| quote(text, 120);
    let mut all = Vec::new();
    let mut add = |list: &str, about: [&str; 3], sentence: String| {
        all.push(Reminder { key: format!("{list} {about:?}"), sentence });
    };
    for it in check.unserved.iter() {
        let (request, path) = (quote(&it.request), quote(&it.path));
        add(
            UNSERVED,
            [&it.request, "", ""],
            format!("No endpoint serves {request}, which {path} requests."),
        );
    }
    for it in check.unmapped.iter() {
        let (species, name, path) = (it.species.as_str(), quote(&it.name), quote(&it.path));
        add(
            UNMAPPED,
            [species, &it.name, &it.path],
            format!("The {species} {name} in {path} has no node."),
        );
    }
    for it in check.rerouted.iter() {
        add(
            "rerouted",
            [&it.from, &it.to, ""],
            format!("{} is now {}.", quote(&it.from), quote(&it.to)),
        );
    }
    for it in check.broken.iter() {
        let (node, path) = (quote(&it.node_id), quote(&it.path));
        add(
            "broken",
            [&it.node_id, &it.path, ""],
            format!("{node} points at {path}, which covers no file."),
        );
    }
    for it in check.missing.iter() {
        let (node, name) = (quote(&it.node_id), quote(&it.name));
        add(
            "missing",
            [&it.node_id, &it.name, ""],
            format!("{node} stands for {name}, which is no longer in the code."),
        );
    }
    for it in check.unwired.iter() {
        let (source, target) = (quote(&it.source_id), quote(&it.target_id));
        add(
            "unwired",
            [&it.source_id, &it.target_id, ""],
            format!("{source} now {} {target}.", it.edge_type),
        );
    }
    for it in check.stale.iter() {
        let (source, target) = (quote(&it.source_id), quote(&it.target_id));
        add(
            "stale",
            [&it.source_id, &it.target_id, ""],
            format!("{source} no longer {} {target}.", it.edge_type),
        );
    }
    all
}
