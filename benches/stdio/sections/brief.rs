//! Whether the brief for a real commit's subject names the nodes that the commit touched.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Result;
use crate::program::{Program, output};
use crate::report;
use crate::server::Server;
use crate::workspace::Workspace;

const NEWEST_COMMITS: usize = 500;
/// Every other one is for tuning.
const SAMPLES: usize = 20;

struct Trial {
    subject: String,
    touched: usize,
    /// How many of those the brief names.
    named: usize,
    /// How many nodes it names in all, and how many the map has.
    shown: usize,
    nodes: usize,
}

/// Only the halves whose names have `filter` are run.
pub(crate) fn run(ours: &Program, repository: &Path, filter: &str) -> Result<()> {
    let copy = Workspace::clone_of(repository)?;
    let commits = candidates(ours, &copy)?;
    for (first, half) in ["tuning", "held-out"].into_iter().enumerate() {
        if !half.contains(filter) {
            continue;
        }
        let note =
            "The map is drawn at each commit's parent. Only a node's own lines make it touched.";
        let columns = ["Subject", "Touched", "Named", "Nodes in the brief", "Nodes in the map"];
        report::table(&format!("Briefs for the {half} commits"), note, &columns);
        let mut trials = Vec::new();
        for step in (first..SAMPLES).step_by(2) {
            // A commit that changes a node's file may leave all of its lines alone.
            for commit in
                &commits[step * commits.len() / SAMPLES..(step + 1) * commits.len() / SAMPLES]
            {
                if let Some(it) = trial(ours, &copy, commit)? {
                    let cells = [it.touched, it.named, it.shown, it.nodes].map(|n| n.to_string());
                    report::row(&it.subject.replace('|', "\\|"), &cells);
                    trials.push(it);
                    break;
                }
            }
        }
        let count = |holds: fn(&&Trial) -> bool| trials.iter().filter(holds).count();
        println!(
            "\nOf {} briefs, {} name all of the touched nodes, {} at least half, and {} at least one.",
            trials.len(),
            count(|it| it.named == it.touched),
            count(|it| 2 * it.named >= it.touched),
            count(|it| it.named > 0),
        );
    }
    Ok(())
}

/// The commits, newest first, that change a file which the newest commit's map links.
fn candidates(ours: &Program, copy: &Workspace) -> Result<Vec<String>> {
    let map = drawn(ours, copy, "HEAD")?;
    let linked = items(&map["nodes"]).iter().flat_map(|it| items(&it["metadata"]["code_paths"]));
    let linked: BTreeSet<&str> = linked.filter_map(Value::as_str).collect();
    let log = ["log", "--min-parents=1", "--max-parents=1", "--name-only", "--format=%x00%H"];
    let log = output(copy.git().args(log).arg(format!("--max-count={NEWEST_COMMITS}")))?;
    let commits = log.split('\0').filter(|it| it.lines().any(|path| linked.contains(path)));
    Ok(commits.filter_map(|it| it.lines().next()).map(str::to_owned).collect())
}

/// `None` if the commit touches no node.
fn trial(ours: &Program, copy: &Workspace, commit: &str) -> Result<Option<Trial>> {
    let subject = output(copy.git().args(["log", "-1", "--format=%s", commit]))?.trim().to_owned();
    let map = drawn(ours, copy, &format!("{commit}^"))?;
    let mut server = Server::start(ours, copy)?;
    let brief = server.call("get_brief", json!({"query": subject}))?.result;
    let is_named = |id: &&Value| {
        let span = format!("`{}`", id.as_str().unwrap_or_default());
        brief["markdown"].as_str().is_some_and(|markdown| markdown.contains(&span))
    };

    output(copy.git().args(["checkout", "--quiet", "--force", commit]))?;
    let mut check = ours.command(copy);
    check.args(["--max-result-bytes", "0", "call", "check_map", "--base", "HEAD^"]);
    let check: Value = output(&mut check)?.parse()?;
    let touched = items(&check["touched"]).iter().filter(|it| it["indirect"] != true);
    let touched: Vec<&Value> = touched.map(|it| &it["node_id"]).collect();
    if touched.is_empty() {
        return Ok(None);
    }
    Ok(Some(Trial {
        subject,
        touched: touched.len(),
        named: touched.into_iter().filter(is_named).count(),
        shown: items(&map["nodes"]).iter().map(|node| &node["id"]).filter(is_named).count(),
        nodes: items(&map["nodes"]).len(),
    }))
}

/// A new map of the code at a revision.
fn drawn(ours: &Program, copy: &Workspace, revision: &str) -> Result<Value> {
    output(copy.git().args(["checkout", "--quiet", "--force", revision]))?;
    output(copy.git().args(["clean", "--quiet", "--force", "-dx"]))?;
    output(ours.command(copy).args(["init", "--scan"]))?;
    Ok(serde_json::from_slice(&fs::read(copy.bundle())?)?)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
