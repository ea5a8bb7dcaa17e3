//! The reminder before stopping: what the agent's work left out of step, and the calls that mend it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::text::{DATA_NOTE, inert, quote};
use super::{Input, Session};
use crate::checkout::Checkout;
use crate::checkout::arrivals::Mark;
use crate::error::Result;
use crate::model::Word;
use crate::model::args::{self, Fix};
use crate::model::results::{CheckMap, GetBriefing};
use crate::render::check::changed_node;
use crate::tools::Client;

const START: &str = "start.json";
/// Hosts cut a hook's text near 10,000 characters.
const ROOM: usize = 6_000;

/// One thing that is unmapped, broken or missing.
struct Reminder {
    /// What tells it from any other. It has no line number, which an edit would change.
    key: String,
    sentence: String,
    fix: Fix,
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

    let (mut lines, mut changes, mut used) = (Vec::new(), Vec::new(), 0);
    for entry in &drift {
        used += entry.sentence.len() + inert(&json!(entry.fix)).len();
        if used > ROOM {
            break;
        }
        lines.push(format!("- {}", entry.sentence));
        // One move of a link can mend several entries.
        if !changes.contains(&&entry.fix) {
            changes.push(&entry.fix);
        }
    }
    if lines.len() < drift.len() {
        lines.push(format!("- And {} more, which check_map lists.", drift.len() - lines.len()));
    }
    lines.extend(facts.rule_faults.first().map(|fault| format!("- {}", rule_fault(fault))));
    if !changes.is_empty() {
        lines.push(
            "Correct these changes where they guess wrong, and send them with apply_changes:"
                .to_owned(),
        );
        lines.push(inert(&json!({"changes": changes})));
    }
    Ok(Some(format!(
        "Your work left the Arkaik product map out of step with the code. {DATA_NOTE}\n{}\n\
         If the map should stay as it is, say why and stop.",
        lines.join("\n"),
    )))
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
    let quote = |text: &str| quote(text, 200);
    let unmapped = check.unmapped.iter().map(|item| {
        let species = item.species.as_str();
        let line = item.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let (name, path) = (quote(&item.name), quote(&item.path));
        let mut fact = format!("The {species} {name} ({path}{line}) has no node.");
        if let Some(old) = item.if_renamed.as_ref().and_then(changed_node).map(quote) {
            fact += &format!(" If it is {old} under a new name, use check_map's `if_renamed`.");
        }
        (json!(["unmapped", species, item.name, item.path]), fact, item.advice, item.fix)
    });
    let broken = check.broken.iter().map(|entry| {
        let (node, path) = (quote(&entry.node_id), quote(&entry.path));
        let fact = format!("{node} points at {path}, which covers no file.");
        (json!(["broken", entry.node_id, entry.path]), fact, entry.advice, entry.fix)
    });
    let missing = check.missing.iter().map(|entry| {
        let (node, name) = (quote(&entry.node_id), quote(&entry.name));
        let fact = format!("{node} stands for {name}, which is no longer in the code.");
        (json!(["missing", entry.node_id, entry.name]), fact, entry.advice, entry.fix)
    });
    let all = unmapped.chain(broken).chain(missing);
    all.map(|(key, fact, advice, fix)| Reminder {
        key: key.to_string(),
        sentence: format!("{fact} {advice}"),
        fix,
    })
    .collect()
}
