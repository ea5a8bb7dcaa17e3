//! The checks of everything around the map: its files, git, Prettier and the hosts.

use std::path::{Path, PathBuf};

use super::RUN_FIX;
use super::report::{Check, Level, Report};
use crate::checkout::{Checkout, OLDEST_GIT, prettier};
use crate::cli::merge_setup;
use crate::cli::setup::{self, MEND_PATH, NOT_ON_PATH};
use crate::cli::terminal::shown_path;
use crate::host::setup::Connection;
use crate::host::{COMMAND, SETUPS};
use crate::store::discovery::{self, Choice};
use crate::store::repo::RepoStore;
use crate::{file, merge};

pub(super) fn check_repo(store: &RepoStore, choice: &Choice, fix: bool, report: &mut Report) {
    let bundle = store.bundle_path();
    report.ok("location", format!("{}, {}.", shown_path(bundle), discovery::bundle_reason(choice)));
    let link = bundle.with_file_name(discovery::LINK_FILE);
    if link.exists() {
        let message = format!(
            "{} links a hosted project, which is not in use here, so this file may be stale.",
            shown_path(&link)
        );
        let fix = "To check the hosted project, run `arkaik-mcp doctor` in that repository without --bundle.";
        report.warn("link", message, fix);
    }
    let settled = "A write had been interrupted. It is now wholly in the map, or wholly out of it.";
    match store.recover() {
        Ok(true) => report.ok("writes", settled),
        Ok(false) => report.ok("writes", "The lock is free, and no write was left half done."),
        Err(error) => report.failed("writes", &error),
    }
    check_git(store, fix, report);
    check_prettier(bundle, report);
    check_hosts(choice, report);
    for path in merged_files(store) {
        check_merge(&path, fix, report);
    }
}

fn check_git(store: &RepoStore, fix: bool, report: &mut Report) {
    if let Some(version) = Checkout::around(store.bundle_path()).and_then(|it| it.outdated_git()) {
        let message = format!("This is git {version}, and arkaik-mcp needs {OLDEST_GIT} or later.");
        report.warn("git-version", message, "Upgrade git.");
    }
    let mut is_set_up = true;
    for setting in merge_setup::missing(store) {
        if !fix && let Ok(setting) = &setting {
            let (name, message) = setting.complaint();
            report.warn(name, message, RUN_FIX);
            is_set_up = false;
            continue;
        }
        match setting.and_then(|setting| setting.apply()) {
            Ok(done) => report.changes.push(format!("{done}.")),
            // The later settings build on this one: an outdated driver can't merge a journal.
            Err(error) => return report.failed("git", &error),
        }
    }
    if is_set_up {
        report.ok("git", "No merge setting is missing.");
    }
}

fn check_prettier(bundle: &Path, report: &mut Report) {
    let Some(checkout) = Checkout::around(bundle) else { return };
    let Some(file) = prettier::missing_ignore(&checkout, bundle) else { return };
    let message = "This repository uses Prettier. It would reformat the bundle, and the next write would change it back.";
    let line = bundle.strip_prefix(file.parent().unwrap_or(&file)).unwrap_or(bundle).display();
    report.warn("prettier", message, format!("Add the line `{line}` to {}.", shown_path(&file)));
}

pub(super) fn check_hosts(choice: &Choice, report: &mut Report) {
    // `setup` can't connect a map that lies elsewhere, so there is nothing to report on one.
    let Ok(project) = setup::project(choice) else { return };
    let (mut whole, mut partial) = (Vec::new(), Vec::new());
    for host in SETUPS.iter() {
        match project.connection(host) {
            Connection::None => {}
            Connection::Whole => whole.push(host.title.as_str()),
            Connection::Partial(files) => partial.push((host, files.join(", "))),
        }
    }
    if whole.is_empty() && partial.is_empty() {
        // That is no fault: a user may have the plugin, or a server entry of their own.
        let message = format!("None is set up in this repository. `{COMMAND} setup` connects one.");
        return report.ok("hosts", message);
    }
    if !whole.is_empty() {
        report.ok("hosts", format!("Set up for {}.", whole.join(", ")));
    }
    for (host, files) in partial {
        let message = format!("{}'s set-up is incomplete or out of date in {files}.", host.title);
        report.warn("hosts", message, format!("Run `{COMMAND} setup {}`.", host.name));
    }
    if !setup::is_on_path() {
        report.warn("hosts", NOT_ON_PATH, MEND_PATH);
    }
}

/// The audits' files and the bundle, in which a conflict may have been resolved badly.
fn merged_files(store: &RepoStore) -> Vec<PathBuf> {
    let Ok(files) = store.merged_files() else { return Vec::new() };
    let audits = file::names_in(&files.audits).unwrap_or_default().into_iter();
    let of_audit = |id| ["scores.json", "findings.json"].map(|it| files.audits.join(&id).join(it));
    audits.flat_map(of_audit).chain([files.bundle.clone()]).collect()
}

/// A file that can't be read at all is left for the checks of the map to report.
fn check_merge(path: &Path, fix: bool, report: &mut Report) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bytes = file::read(path).ok().flatten();
    let Some((text, changes)) = bytes.and_then(|bytes| merge::mend(&name, &bytes)) else { return };
    let changes = changes.iter().map(|it| format!("{}: {it}", shown_path(path))).collect();
    if !fix {
        let message = "A merge conflict was resolved by keeping both sides. --fix would report:";
        report.add(Check::new("merge", Level::Error, message).details(changes).fix(RUN_FIX));
    } else if let Err(error) = file::replace(path, text.as_bytes()) {
        report.failed("merge", &error);
    } else {
        report.changes.extend(changes);
    }
}
