//! The checks of the map itself, sorted into what `--fix` can mend and what needs judgement.

use std::collections::HashSet;

use arkaik_mcp::Finding;
use indexmap::IndexMap;

use super::RUN_FIX;
use super::report::{Check, Level, Report};
use crate::cli::terminal::counted;
use crate::model::args::{self, RepairMap};
use crate::model::results::ExamineMap;
use crate::tools::{Client, Receipt};

const JUDGE: &str = "Edit the files, or pass the changes above to `arkaik-mcp call apply_changes --changes`, all in one list.";

pub(super) fn check_repo(client: &mut Client, fix: bool, report: &mut Report) {
    if fix {
        match client.write(RepairMap::new()) {
            Ok((_, receipt)) => report.changes.extend(receipt.repaired),
            Err(error) => report.failed("fix", &error),
        }
    }
    let Some(map) = examine(client, "files", report) else { return };
    // A map without a journal is valid, so nothing else would show that one has gone missing.
    if map.event_count == 0 && map.unreadable_lines.is_empty() && map.node_count > 0 {
        let fix =
            "If it had a journal, restore that from git now. Otherwise the next write starts one.";
        report.warn("journal", "The map has nodes, but no events.", fix);
    }
    let mut errors: Vec<&Finding> = map.errors.iter().collect();
    match client.write(RepairMap { dry_run: true }) {
        Ok((_, Receipt { repaired, remaining, .. })) if !repaired.is_empty() => {
            let mended =
                (errors.len() + map.unreadable_lines.len()).saturating_sub(remaining.len());
            let (level, gain) = match mended {
                0 => (Level::Warning, "tidy the files".to_owned()),
                _ => (Level::Error, format!("mend {}", counted(mended, "error"))),
            };
            let changes = counted(repaired.len(), "change");
            let message = format!("{changes} would {gain}. --fix would report:");
            report.add(Check::new("repairs", level, message).details(repaired).fix(RUN_FIX));
            // The paths must be those of the file as it is, so the findings are today's.
            let stays: HashSet<_> = remaining.iter().map(|it| (it.rule(), it.message())).collect();
            errors.retain(|it| stays.contains(&(it.rule(), it.message())));
        }
        _ => check_lines(&map, report),
    }
    for (rule, details) in by_rule(errors, |error| error.fix()) {
        let message = format!("{} that --fix can't mend.", counted(details.len(), "error"));
        report.add(Check::new(rule, Level::Error, message).details(details).fix(JUDGE));
    }
    check_rest(&map, report);
    if let Some(fault) = map.quality_fault {
        report.add(Check::new("quality", Level::Error, fault));
    } else if map.strays.is_empty() {
        report.ok("quality", "No quality file is unreadable.");
    } else {
        let message =
            format!("The quality files have {}.", counted(map.strays.len(), "unknown word"));
        let fix = "Correct each in its file, or add the surface with `arkaik-mcp profile`.";
        report.add(Check::new("quality", Level::Warning, message).details(map.strays).fix(fix));
    }
}

pub(super) fn examine(client: &mut Client, name: &str, report: &mut Report) -> Option<ExamineMap> {
    let map = client.ask(args::ExamineMap::new()).map_err(|it| report.failed(name, &it)).ok()?;
    let (nodes, edges) = (counted(map.node_count, "node"), counted(map.edge_count, "edge"));
    report.ok(name, format!("Read {nodes}, {edges} and {}.", counted(map.event_count, "event")));
    Some(map)
}

/// For unreadable lines that `--fix` doesn't set aside.
fn check_lines(map: &ExamineMap, report: &mut Report) {
    let lines = map.unreadable_lines.clone();
    if lines.is_empty() {
        return;
    }
    let fix = if map.has_conflict {
        "Resolve the merge conflict first: no write, not even --fix, goes through before."
    } else {
        "Mend each by hand. --fix sets no line aside that holds many events, or while the bundle is misshapen."
    };
    let message = format!("{} can't be read.", counted(lines.len(), "line"));
    report.add(Check::new("journal-lines", Level::Error, message).details(lines).fix(fix));
}

/// A line for each error, under the rule that it breaks.
pub(super) fn by_rule(
    errors: Vec<&Finding>,
    fix: fn(&Finding) -> Option<String>,
) -> IndexMap<&str, Vec<String>> {
    let mut lines = IndexMap::<_, Vec<_>>::new();
    for error in errors {
        let at = if error.path().is_empty() { "bundle" } else { error.path() };
        let fix = fix(error).map(|fix| format!(" {fix}")).unwrap_or_default();
        lines.entry(error.rule()).or_default().push(format!("{at}: {}{fix}", error.message()));
    }
    lines
}

pub(super) fn check_rest(map: &ExamineMap, report: &mut Report) {
    if map.errors.is_empty() && map.unreadable_lines.is_empty() {
        report.ok("validity", "The map is valid.");
    }
    // Unlike the other warnings, these stop every check of the code.
    for bad_rule in map.warnings.iter().filter(|it| it.rule() == "code-rule-pattern") {
        report.add(Check::new(bad_rule.rule(), Level::Warning, bad_rule.message()));
    }
    if !map.warnings.is_empty() {
        let message = format!("The validator has {}.", counted(map.warnings.len(), "warning"));
        report.warn("warnings", message, "They block no write. `arkaik-mcp validate` lists them.");
    }
}
