//! Which of the drift between the map and the code is the agent's own.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Context;
use super::text::quote;
use crate::checkout::arrivals::Mark;
use crate::code::check::{Check, check};
use crate::error::Result;
use crate::model::args::Fix;
use crate::model::{Graph, Word};
use crate::render::check::changed_node;

const START: &str = "start.json";

/// One thing that is unmapped, broken or missing.
pub(super) struct Drift {
    /// What tells it from any other. It has no line number, which an edit would change.
    pub key: String,
    pub sentence: String,
    pub fix: Fix,
}

/// How things stood when the conversation began.
#[derive(Deserialize, Serialize)]
struct Start {
    /// `None` without git, or before the first commit.
    mark: Option<Mark>,
    drift: BTreeSet<String>,
}

/// Remembers what is not the agent's. `whole` is a check without a base.
pub(super) fn note_start(context: &Context, graph: &Graph, whole: &Check) -> Result<()> {
    let mark = context.mark();
    let mut drift = keys(&entries(whole));
    // Only a check with a base lists a node whose code was removed and is not committed yet.
    if let Some(mark) = mark.as_ref().filter(|_| !whole.coverage.is_empty()) {
        drift.extend(keys(&entries(&check(graph, &context.workspace, Some(&mark.commit))?)));
    }
    context.session.remember(START, &Start { mark, drift });
    Ok(())
}

/// The drift that is new since the start, or since `HEAD` if none was seen, and that no commit from
/// elsewhere brought along.
pub(super) fn own(context: &Context, graph: &Graph) -> Result<Vec<Drift>> {
    let since_head = || Some(Start { mark: Some(context.mark()?), drift: BTreeSet::new() });
    let Some(start) = context.session.recall(START).or_else(since_head) else {
        return Ok(Vec::new());
    };
    let since = |base| check(graph, &context.workspace, base).map(|check| entries(&check));
    let mut own = since(start.mark.as_ref().map(|mark| mark.commit.as_str()))?;
    own.retain(|drift| !start.drift.contains(&drift.key));
    let Some((checkout, mark)) = context.checkout().zip(start.mark.as_ref()) else {
        return Ok(own);
    };
    for arrival in &checkout.arrivals_since(mark)? {
        if own.is_empty() {
            break;
        }
        let newer = keys(&entries(&check(graph, &context.workspace, Some(arrival))?));
        own.retain(|drift| newer.contains(&drift.key));
    }
    Ok(own)
}

pub(super) fn keys(drift: &[Drift]) -> BTreeSet<String> {
    drift.iter().map(|it| it.key.clone()).collect()
}

fn entries(check: &Check) -> Vec<Drift> {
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
    all.map(|(key, fact, advice, fix)| Drift {
        key: key.to_string(),
        sentence: format!("{fact} {advice}"),
        fix,
    })
    .collect()
}
