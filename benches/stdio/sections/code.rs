//! `check` on generated codebases, beside `git grep` with the same patterns on the same files.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Result;
use crate::generator::{Map, codebase};
use crate::program::{Program, output};
use crate::report::{self, Figure, NONE, figure, ratio, times, verdict};
use crate::server::Server;
use crate::workspace::{Files, Workspace};

const ROUNDS: usize = 31;
pub(crate) const SMALL: usize = 2_000;
const HUGE: usize = 100_000;
const MOST_OVER_GREP: f64 = 2.0;
const LINEAR: f64 = 12.0;
const MOST_BYTES: u64 = 1_000_000_000;

/// The files that the rules read, in git's words.
const PATHSPECS: [&str; 4] = ["*.ts", "*.tsx", "*.sql", ":!*.test.ts"];

pub(crate) fn run(ours: &Program) -> Result<()> {
    let note = format!(
        "Whole processes, as medians of {ROUNDS} rounds in which the two take turns. The map has a \
         node for every four files."
    );
    let columns = ["Measure", "Time", "Beside", "Time", "Ratio", "Target"];
    report::table("The map against the code", &note, &columns);

    let (small, large) = (mapped(ours, SMALL)?, mapped(ours, 10 * SMALL)?);
    let check = |copy| subcommand(ours, copy, "check");
    let name = format!("`check`, {SMALL} files, stacks");
    pair((&name, check(&small)), ("`git grep`", grep(&small)?), Some(MOST_OVER_GREP))?;
    let (name, beside) = (format!("`check`, {} files", 10 * SMALL), format!("{SMALL} files"));
    pair((&name, check(&large)), (&beside, check(&small)), Some(LINEAR))?;
    let (name, beside) = (format!("A cold scan, {} files", 10 * SMALL), format!("{SMALL} files"));
    let (long, short) =
        (Some(Figure::Time(cold(ours, &large)?.0)), Some(Figure::Time(cold(ours, &small)?.0)));
    let target =
        format!("{LINEAR}×, {}", verdict(ratio(long, short).is_some_and(|it| it <= LINEAR)));
    report::row(&name, &[figure(long), beside, figure(short), times(ratio(long, short)), target]);
    use_rules(ours, &small)?;
    let name = format!("`check`, {SMALL} files, one-line rules");
    pair((&name, check(&small)), ("`git grep`", grep(&small)?), Some(MOST_OVER_GREP))?;

    let huge = mapped(ours, HUGE)?;
    let (taken, peak) = cold(ours, &huge)?;

    for (path, content) in &Map::product(1).files().0 {
        huge.write(path, content)?;
    }
    let name = format!("`check`, {HUGE} files, no links or rules");
    pair((&name, check(&huge)), ("`validate`", subcommand(ours, &huge, "validate")), None)?;

    let note = format!(
        "One first call, without a cache. The target is at most {} MB.",
        MOST_BYTES / 1_000_000
    );
    report::table("A huge codebase", &note, &["Measure", "Time", "Peak memory", "Target"]);
    let cells = [
        figure(Some(Figure::Time(taken))),
        figure(peak.map(Figure::Bytes)),
        peak.map_or(NONE, |peak| verdict(peak <= MOST_BYTES)).into(),
    ];
    report::row(&format!("`check_map`, {HUGE} files"), &cells);
    Ok(())
}

/// The time and the peak memory of a first check without a cache.
fn cold(ours: &Program, copy: &Workspace) -> Result<(Duration, Option<u64>)> {
    fs::remove_dir_all(copy.root().join(".git/arkaik-mcp"))?;
    let mut server = Server::start(ours, copy)?;
    Ok((server.call("check_map", json!({}))?.time, server.peak_memory()))
}

/// A row for two commands that take turns, so that noise hits both.
pub(super) fn pair(
    mut one: (&str, Command),
    mut other: (&str, Command),
    most: Option<f64>,
) -> Result<()> {
    let (mut ones, mut others) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ones.push(time(&mut one.1)?);
        others.push(time(&mut other.1)?);
    }
    let (above, below) = (Figure::median(ones), Figure::median(others));
    let ratio = ratio(above, below);
    let target = |most| format!("{most}×, {}", verdict(ratio.is_some_and(|it| it <= most)));
    let target = most.map_or(NONE.into(), target);
    report::row(one.0, &[figure(above), other.0.into(), figure(below), times(ratio), target]);
    Ok(())
}

pub(super) fn time(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    output(command)?;
    Ok(start.elapsed())
}

pub(super) fn subcommand(ours: &Program, copy: &Workspace, name: &str) -> Command {
    let mut command = ours.command(copy);
    command.arg(name);
    command
}

/// A committed codebase, with the map that `scan` makes of it.
pub(crate) fn mapped(ours: &Program, files: usize) -> Result<Workspace> {
    let copy = Workspace::new(&Files(Default::default()))?;
    codebase::write(copy.root(), files)?;
    copy.commit()?;
    output(ours.command(&copy).arg("init"))?;
    output(ours.command(&copy).args(["scan", "--apply", "--create"]))?;
    let result = output(ours.command(&copy).args(["check", "--format", "json"]))?;
    require_all_mapped(&result.parse()?, files)?;
    Ok(copy)
}

/// A check that overlooked the code would be fast, too.
fn require_all_mapped(result: &Value, files: usize) -> Result<()> {
    let coverage = result["coverage"].as_object().into_iter().flatten();
    let mapped: u64 = coverage.filter_map(|(_, species)| species["mapped"].as_u64()).sum();
    let expected = codebase::items(files);
    if result["in_step"] != true || mapped != expected as u64 {
        return Err(format!("the check maps {mapped} of {expected} items").into());
    }
    Ok(())
}

/// Rules as a team would write its own. They start with plain text, which suits `git grep` best.
pub(super) fn rules() -> [Value; 3] {
    let rule = |id, species, paths: &[&str], pattern| json!({"id": id, "species": species, "paths": paths, "exclude": ["**/*.test.ts"], "pattern": pattern});
    let scripts = ["**/*.ts", "**/*.tsx", "**/*.js"];
    [
        rule("screens", "view", &scripts, r#"<Route path="([^"]+)""#),
        rule("routes", "api-endpoint", &scripts, r#"app\.(get|post|delete)\("([^"]+)""#),
        rule("tables", "data-model", &["**/*.sql"], r"(?i)create table (\w+)"),
    ]
}

fn use_rules(ours: &Program, copy: &Workspace) -> Result<()> {
    let stacks = ["express", "react-router", "sql"];
    let mut server = Server::start(ours, copy)?;
    server.call("update_project", json!({"code_rules": rules(), "remove_code_stacks": stacks}))?;
    require_all_mapped(&server.call("check_map", json!({}))?.result, SMALL)
}

/// It takes the files from git's index, and so is spared the search for untracked ones.
fn grep(copy: &Workspace) -> Result<Command> {
    let mut grep = copy.git();
    grep.args(["grep", "--line-number", "-I", "--perl-regexp"]);
    for rule in rules() {
        grep.arg("-e").arg(rule["pattern"].as_str().ok_or("a rule has no pattern")?);
    }
    grep.arg("--").args(PATHSPECS);
    Ok(grep)
}
