//! The checks of the map itself, sorted into what `--fix` can mend and what needs judgement.

use indexmap::IndexMap;

use super::RUN_FIX;
use super::report::{Check, Level, Report};
use crate::cli::merge::kept_both_sides;
use crate::cli::terminal::counted;
use crate::error::Result;
use crate::file;
use crate::model::{LineFault, ProductMap};
use crate::mutation::Receipt;
use crate::store::repo::RepoStore;
use crate::store::{Parts, Store};
use crate::validate::{Finding, Known, LineFinding, Verdict, validate};

const JUDGE: &str = "Edit the files, or pass the changes above to `arkaik-mcp call apply_changes --changes`, all in one list.";

pub(super) fn check_repo(store: &mut RepoStore, fix: bool, actor: &str, report: &mut Report) {
    for mended in store.merged_files().iter().flat_map(kept_both_sides) {
        if !fix {
            let message =
                "A merge conflict was resolved by keeping both sides. --fix would report:";
            report.add(
                Check::new("merge", Level::Error, message).details(mended.changes).fix(RUN_FIX),
            );
        } else if let Err(error) = file::replace(&mended.path, mended.text.as_bytes()) {
            report.add(Check::failed("merge", &error));
        } else {
            report.changes.extend(mended.changes);
        }
    }
    if fix {
        match repair(store, actor, false) {
            Ok(receipt) => report.changes.extend(receipt.repaired),
            Err(error) => report.add(Check::failed("fix", &error)),
        }
    }
    let Some(map) = load(store, "files", report) else { return };
    check_history(&map, report);
    let now = validate(&map);
    match repair(store, actor, true) {
        Ok(Receipt { repaired, remaining, .. }) if !repaired.is_empty() => {
            let lines = now.unreadable_lines().count();
            let errors = (now.errors.len() + lines).saturating_sub(remaining.len());
            let status = if errors > 0 { Level::Error } else { Level::Warning };
            let changes = counted(repaired.len(), "change");
            let message = match errors {
                0 => format!("{changes} would tidy the files. --fix would report:"),
                _ => format!(
                    "{changes} would mend {}. --fix would report:",
                    counted(errors, "error")
                ),
            };
            report.add(Check::new("repairs", status, message).details(repaired).fix(RUN_FIX));
            // The paths must be those of the file as it is, so the findings are today's.
            let stays = Known::new(remaining);
            check_errors(now.errors.iter().filter(|it| stays.has(it)), report);
        }
        _ => {
            check_lines(&map, report);
            check_errors(now.errors.iter(), report);
        }
    }
    check_rest(&now, report);
    check_quality(store, report);
}

/// The same write as `apply_changes` with `repair`, except that it may leave errors.
fn repair(store: &mut RepoStore, actor: &str, is_dry_run: bool) -> Result<Receipt> {
    store.transact(Parts::VERDICT, actor, &mut |draft, _| {
        if is_dry_run {
            draft.make_dry_run();
        }
        draft.repair_in_part()
    })
}

fn check_quality(store: &mut RepoStore, report: &mut Report) {
    let strays = store.load(Parts::QUALITY).map(|it| it.quality.strays());
    report.add(match strays {
        Ok(strays) if strays.is_empty() => {
            Check::new("quality", Level::Ok, "No quality file is unreadable.")
        }
        Ok(strays) => {
            let message =
                format!("The quality files have {}.", counted(strays.len(), "unknown word"));
            let fix = "Correct each in its file, or add the surface with `arkaik-mcp profile`.";
            Check::new("quality", Level::Warning, message).details(strays).fix(fix)
        }
        Err(error) => Check::failed("quality", &error),
    });
}

pub(super) fn load(store: &mut dyn Store, name: &str, report: &mut Report) -> Option<ProductMap> {
    let loaded = store.load(Parts::VERDICT).map(|state| state.map);
    report.add(match &loaded {
        Ok(map) => {
            let nodes = counted(map.graph().nodes().len(), "node");
            let edges = counted(map.graph().edges().len(), "edge");
            let events = counted(map.journal().stored().len(), "event");
            Check::new(name, Level::Ok, format!("Read {nodes}, {edges} and {events}."))
        }
        Err(error) => Check::failed(name, error),
    });
    loaded.ok()
}

/// A map without a journal is valid, so nothing else would show that one has gone missing.
fn check_history(map: &ProductMap, report: &mut Report) {
    let journal = map.journal();
    if journal.stored().is_empty()
        && journal.unreadable.is_empty()
        && !map.graph().nodes().is_empty()
    {
        let message = "The map has nodes, but no events.";
        let fix =
            "If it had a journal, restore that from git now. Otherwise the next write starts one.";
        report.add(Check::new("journal", Level::Warning, message).fix(fix));
    }
}

/// For unreadable lines that `--fix` doesn't set aside.
fn check_lines(map: &ProductMap, report: &mut Report) {
    let lines = &map.journal().unreadable;
    if lines.is_empty() {
        return;
    }
    let fix = if lines.iter().any(|line| line.fault == LineFault::ConflictMarker) {
        "Resolve the merge conflict first: no write, not even --fix, goes through before."
    } else {
        "Mend each by hand. --fix sets no line aside that holds many events, or while the bundle is misshapen."
    };
    let message = format!("{} can't be read.", counted(lines.len(), "line"));
    let details = lines.iter().map(|line| LineFinding::from(line).message).collect();
    report.add(Check::new("journal-lines", Level::Error, message).details(details).fix(fix));
}

/// One check for each rule that is broken.
pub(super) fn check_errors<'a>(errors: impl Iterator<Item = &'a Finding>, report: &mut Report) {
    let mut by_rule = IndexMap::<&str, Vec<String>>::new();
    for error in errors {
        let at = if error.path().is_empty() { "bundle" } else { error.path() };
        let fix = error
            .fix
            .as_ref()
            .map(|fix| format!(" {}", serde_json::json!(**fix)))
            .unwrap_or_default();
        by_rule.entry(error.rule()).or_default().push(format!("{at}: {}{fix}", error.message()));
    }
    for (rule, details) in by_rule {
        let message = format!("{} that --fix can't mend.", counted(details.len(), "error"));
        report.add(Check::new(rule, Level::Error, message).details(details).fix(JUDGE));
    }
}

pub(super) fn check_rest(verdict: &Verdict, report: &mut Report) {
    if verdict.valid {
        report.add(Check::new("validity", Level::Ok, "The map is valid."));
    }
    // Unlike the other warnings, these stop every check of the code.
    for bad_rule in verdict.warnings.iter().filter(|it| it.rule() == "code-rule-pattern") {
        report.add(Check::new(bad_rule.rule(), Level::Warning, bad_rule.message()));
    }
    if !verdict.warnings.is_empty() {
        let message = format!("The validator has {}.", counted(verdict.warnings.len(), "warning"));
        let fix = "They block no write. `arkaik-mcp validate` lists them.";
        report.add(Check::new("warnings", Level::Warning, message).fix(fix));
    }
}
