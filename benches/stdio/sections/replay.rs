//! Real histories, commit by commit through `check --base` and `sync_map`, beside the judgements in
//! `benches/labels/replay`.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use crate::Result;
use crate::program::{Program, output};
use crate::report;
use crate::server::Server;
use crate::workspace::Workspace;

const COMMITS: usize = 100;
/// A label has this much of a commit's id.
const SHORT_ID: usize = 8;
/// A commit that changes none of these is folded into the next.
const SOURCES: [&str; 8] = ["*.ts", "*.tsx", "*.js", "*.vue", "*.py", "*.rs", "*.sql", "*.prisma"];
const FAILING_LISTS: [&str; 6] = ["unmapped", "broken", "missing", "rerouted", "unwired", "stale"];
const COLUMNS: [&str; 7] = [
    "App",
    "Commits",
    "With an alarm",
    "With a false one",
    "Not judged",
    "Edges that came and went without cause",
    "Changes caught",
];

/// A map's built nodes and the edges between them, by their names in the code.
type Facts = BTreeSet<String>;

/// What one commit did.
struct Step {
    commit: String,
    has_alarm: bool,
    /// Each fact that the map gained or lost, after a `+` or a `-`.
    changes: Vec<String>,
}

/// `apps` holds a clone of each app with its history, named as its label's file is.
pub(crate) fn run(ours: &Program, apps: &Path, filter: &str, is_verbose: bool) -> Result<()> {
    let note = "A commit that is not judged has an alarm, and no label.";
    report::table("Replayed histories", note, &COLUMNS);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/labels/replay");
    let labels: BTreeSet<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    let mut totals = [0; 7];
    for label in labels {
        let name = label.file_stem().unwrap_or_default().to_string_lossy();
        if !name.contains(filter) || !apps.join(&*name).exists() {
            continue;
        }
        let label = fs::read_to_string(&label)?;
        let last = label.split_whitespace().nth(2).ok_or("a label names no commit")?;
        let steps = replay(ours, &Workspace::clone_of(&apps.join(&*name))?, last, is_verbose)?;
        let counts = judged(&label, &steps, is_verbose);
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
        print_row(&name, counts);
    }
    print_row("**All**", totals);
    Ok(())
}

fn print_row(name: &str, [counts @ .., caught, due]: [usize; 7]) {
    let mut cells = Vec::from(counts.map(|count| count.to_string()));
    cells.push(if due == 0 { report::NONE.to_owned() } else { format!("{caught}/{due}") });
    report::row(name, &cells);
}

fn replay(ours: &Program, copy: &Workspace, last: &str, is_verbose: bool) -> Result<Vec<Step>> {
    let git = |arguments: &[&str]| output(copy.git().args(arguments));
    let count = format!("-{}", COMMITS + 1);
    let log =
        git(&[&["rev-list", "--first-parent", "--reverse", &count, last, "--"], &SOURCES[..]]
            .concat())?;
    let mut commits = log.lines();
    let commit_map = || {
        git(&["add", "--force", "docs/arkaik"])?;
        git(&["commit", "--quiet", "--allow-empty", "--message", "Replay"])
    };
    git(&["checkout", "--quiet", "--detach", commits.next().ok_or("no history")?])?;
    output(ours.command(copy).args(["init", "--scan"]))?;
    commit_map()?;

    let (mut server, mut steps, mut before) =
        (Server::start(ours, copy)?, Vec::new(), facts(copy)?);
    for commit in commits {
        git(&["read-tree", "--reset", "-u", commit])?;
        git(&["checkout", "HEAD", "--", "docs/arkaik"])?;
        let alarms = entries(&check(ours, copy, &["--base", "HEAD"])?, &FAILING_LISTS);
        let sync = json!({"create": true, "status": "live"});
        server.call("sync_map", sync.clone())?;
        if !alarms.is_empty() {
            // What needs a decision gets the fix that the check proposes.
            let left = entries(&check(ours, copy, &[])?, &["broken", "missing", "unmapped"]);
            let fixes: Vec<&Value> = left.iter().map(|(_, entry)| &entry["fix"]).collect();
            if !fixes.is_empty() {
                server.call("apply_changes", json!({"changes": fixes}))?;
                server.call("sync_map", sync)?;
            }
        }
        commit_map()?;
        let after = facts(copy)?;
        let gained = after.difference(&before).map(|it| format!("+ {it}"));
        let changes: Vec<_> =
            gained.chain(before.difference(&after).map(|it| format!("- {it}"))).collect();
        if is_verbose {
            alarms.iter().for_each(|(list, entry)| eprintln!("{commit:.8} {list} {entry}"));
            changes.iter().for_each(|change| eprintln!("{commit:.8} {change}"));
        }
        steps.push(Step { commit: commit.to_owned(), has_alarm: !alarms.is_empty(), changes });
        before = after;
    }
    output(ours.command(copy).arg("check"))?;
    Ok(steps)
}

/// The result, whether the check passes or fails.
fn check(ours: &Program, copy: &Workspace, flags: &[&str]) -> Result<Value> {
    let ended = ours.command(copy).args(["check", "--format", "json"]).args(flags).output()?;
    serde_json::from_slice(&ended.stdout)
        .map_err(|_| format!("check failed: {}", String::from_utf8_lossy(&ended.stderr)).into())
}

fn entries(check: &Value, lists: &[&'static str]) -> Vec<(&'static str, Value)> {
    let of_list =
        |&list| check[list].as_array().into_iter().flatten().map(move |it| (list, it.clone()));
    lists.iter().flat_map(of_list).collect()
}

fn facts(copy: &Workspace) -> Result<Facts> {
    let bundle: Value = serde_json::from_slice(&fs::read(copy.bundle())?)?;
    let parameter = Regex::new(r"\{[^/}]*\}")?;
    let mut names: HashMap<&Value, Vec<String>> = HashMap::new();
    for node in
        bundle["nodes"].as_array().into_iter().flatten().filter(|it| it["status"] != "archived")
    {
        let own = node["metadata"]["code_names"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        // A label names a route that takes any method by its path alone.
        let plain =
            |name: &str| parameter.replace_all(name.trim_start_matches("ALL "), "{}").into_owned();
        names.insert(&node["id"], own.map(plain).collect());
    }
    let mut facts: Facts = names.values().flatten().cloned().collect();
    for edge in bundle["edges"].as_array().into_iter().flatten() {
        let [sources, targets] = ["source_id", "target_id"].map(|end| names.get(&edge[end]));
        for source in sources.into_iter().flatten() {
            facts.extend(
                targets.into_iter().flatten().map(|target| format!("{source} -> {target}")),
            );
        }
    }
    Ok(facts)
}

/// The commits, those with an alarm, with a false one and with one that is not judged, the edges
/// that came and went without cause, the labelled changes that were caught, and all labelled changes.
fn judged(label: &str, steps: &[Step], is_verbose: bool) -> [usize; 7] {
    let lines = |kind: &'static str| {
        label
            .lines()
            .filter_map(move |line| line.strip_prefix(kind)?.trim().split_at_checked(SHORT_ID))
    };
    let is_labelled =
        |kind, step: &Step| lines(kind).any(|(commit, _)| step.commit.starts_with(commit));
    let alarmed = || steps.iter().filter(|step| step.has_alarm);
    let is_caught = |(commit, change): &(&str, &str)| {
        alarmed().any(|step| {
            step.commit.starts_with(commit) && step.changes.iter().any(|it| it == change.trim())
        })
    };
    let (caught, missed): (Vec<_>, Vec<_>) = lines("change").partition(is_caught);

    // An edge that changes twice has a cause only if the alarms of both commits were right.
    let mut history: HashMap<&str, Vec<&Step>> = HashMap::new();
    for step in steps {
        let edges = step.changes.iter().filter(|it| it.contains(" -> "));
        edges.for_each(|edge| history.entry(&edge[2..]).or_default().push(step));
    }
    history.retain(|_, steps| steps.len() > 1 && !steps.iter().all(|it| is_labelled("right", it)));
    if is_verbose {
        missed.iter().for_each(|(commit, change)| eprintln!("missed {commit} {change}"));
        history.keys().for_each(|edge| eprintln!("came and went {edge}"));
    }
    [
        steps.len(),
        alarmed().count(),
        alarmed().filter(|it| is_labelled("false", it)).count(),
        alarmed().filter(|it| !is_labelled("false", it) && !is_labelled("right", it)).count(),
        history.len(),
        caught.len(),
        caught.len() + missed.len(),
    ]
}
