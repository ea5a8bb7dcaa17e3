//! The checks of everything around the map: where it is, whether it can be written, and git.

use std::path::Path;

use super::RUN_FIX;
use super::report::{Check, Level, Report};
use crate::checkout::{Checkout, OLDEST_GIT, prettier};
use crate::cli::merge_setup;
use crate::cli::terminal::shown_path;
use crate::store::choice::Choice;
use crate::store::discovery;
use crate::store::repo::RepoStore;

pub(super) fn repo_location(bundle: &Path, choice: &Choice) -> Check {
    let message = format!("{}, {}.", shown_path(bundle), discovery::bundle_reason(choice));
    Check::new("location", Level::Ok, message)
}

pub(super) fn check_unused_link(bundle: &Path, report: &mut Report) {
    let link = bundle.with_file_name(discovery::LINK_FILE);
    if link.exists() {
        let message = format!(
            "{} links a hosted project, which is not in use here, so this file may be stale.",
            shown_path(&link)
        );
        let fix = "To check the hosted project, run `arkaik-mcp doctor` in that repository without --bundle.";
        report.add(Check::new("link", Level::Warning, message).fix(fix));
    }
}

pub(super) fn check_writes(store: &RepoStore, report: &mut Report) {
    let message = |was_interrupted| {
        if was_interrupted {
            "A write had been interrupted. It is now wholly in the map, or wholly out of it."
        } else {
            "The lock is free, and no write was left half done."
        }
    };
    report.add(match store.recover() {
        Ok(was_interrupted) => Check::new("writes", Level::Ok, message(was_interrupted)),
        Err(error) => Check::failed("writes", &error),
    });
}

pub(super) fn check_git(store: &RepoStore, fix: bool, report: &mut Report) {
    if let Some(version) = Checkout::around(store.bundle_path()).and_then(|it| it.outdated_git()) {
        let message = format!("This is git {version}, and arkaik-mcp needs {OLDEST_GIT} or later.");
        report.add(Check::new("git-version", Level::Warning, message).fix("Upgrade git."));
    }
    let mut is_set_up = true;
    for setting in merge_setup::missing(store) {
        if !fix && let Ok(setting) = &setting {
            let (name, message) = setting.complaint();
            report.add(Check::new(name, Level::Warning, message).fix(RUN_FIX));
            is_set_up = false;
            continue;
        }
        match setting.and_then(|setting| setting.apply()) {
            Ok(done) => report.changes.push(format!("{done}.")),
            // The later settings build on this one: an outdated driver can't merge a journal.
            Err(error) => return report.add(Check::failed("git", &error)),
        }
    }
    if is_set_up {
        report.add(Check::new("git", Level::Ok, "No merge setting is missing."));
    }
}

pub(super) fn check_prettier(bundle: &Path, report: &mut Report) {
    let Some(checkout) = Checkout::around(bundle) else { return };
    let Some(file) = prettier::missing_ignore(&checkout, bundle) else { return };
    let message = "This repository uses Prettier. It would reformat the bundle, and the next write would change it back.";
    let folder = file.parent().unwrap_or(&file);
    let line = bundle.strip_prefix(folder).unwrap_or(bundle).display();
    let fix = format!("Add the line `{line}` to {}.", shown_path(&file));
    report.add(Check::new("prettier", Level::Warning, message).fix(fix));
}
