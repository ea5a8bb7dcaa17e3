//! Git and editors take no lock. What they write under a commit, or before its recovery, stays.

use serde_json::json;

use super::faults::{Paused, call_with};
use super::{FINDINGS, append, commit_all, embedded, finding, view};
use crate::support::{Repo, Server, assert_says};

const THEIRS: &str = "{\"id\":\"theirs\",\"ts\":\"2026-07-01T00:00:00Z\",\"type\":\"idea.proposed\",\"title\":\"T\"}\n";

fn rename_project(repo: &Repo) {
    repo.edit(|bundle| bundle["project"]["title"] = json!("Wheel"));
}

fn mentions(repo: &Repo, name: &str, text: &str) -> usize {
    repo.read(name).matches(text).count()
}

#[test]
fn a_bundle_edited_under_a_commit_keeps_the_edit_and_gets_the_write_once() {
    for step in ["stage", "sync", "append", "sync-journal", "compare"] {
        let repo = Repo::example();
        let paused = Paused::at(&repo, step, "create_node", view("Fresh"));
        rename_project(&repo);
        paused.resume().unwrap();

        assert_eq!(repo.bundle()["project"]["title"], "Wheel", "{step}");
        assert_eq!(mentions(&repo, Repo::BUNDLE, "V-fresh"), 1, "{step}");
        assert_eq!(mentions(&repo, Repo::JOURNAL, "V-fresh"), 1, "{step}");
        repo.serve().assert_valid();
    }
}

#[test]
fn a_journal_appended_to_or_replaced_under_a_commit_keeps_both_sides() {
    for step in ["sync", "append", "compare"] {
        for replaces in [false, true] {
            let repo = Repo::example();
            let journal = repo.read(Repo::JOURNAL);
            let paused = Paused::at(&repo, step, "create_node", view("Fresh"));
            if replaces {
                repo.write(Repo::JOURNAL, &journal);
            }
            append(&repo, Repo::JOURNAL, THEIRS);
            let event = &paused.resume().unwrap()["events"][0];

            assert!(repo.read(Repo::JOURNAL) == format!("{journal}{THEIRS}{event}\n"), "{step}");
        }
    }
}

#[test]
fn a_quality_file_edited_under_a_commit_keeps_the_edit() {
    let repo = Repo::example();
    let paused = Paused::at(&repo, "compare", "kritik_open_finding", finding("Leak"));
    repo.write(FINDINGS, repo.read(FINDINGS).replace("unsigned requests", "anything"));
    paused.resume().unwrap();

    assert_eq!(mentions(&repo, FINDINGS, "accepts anything"), 1);
    assert_eq!(mentions(&repo, FINDINGS, r#""title": "Leak""#), 1);
    assert_eq!(mentions(&repo, Repo::JOURNAL, "Leak"), 1);
}

#[test]
fn recovery_takes_back_only_its_own_lines_whole_or_torn() {
    for step in ["append-rest", "rename"] {
        let repo = Repo::example();
        let journal = repo.read(Repo::JOURNAL);
        call_with(&repo, &format!("{step}=abort"), "create_node", view("Fresh"));
        rename_project(&repo);
        append(&repo, Repo::JOURNAL, THEIRS);

        repo.serve().assert_valid();
        assert!(repo.read(Repo::JOURNAL) == journal + THEIRS, "{step}");
        assert_eq!(repo.bundle()["project"]["title"], "Wheel");
    }
}

#[test]
fn a_line_appended_during_recovery_stays() {
    let repo = Repo::example();
    let journal = repo.read(Repo::JOURNAL);
    call_with(&repo, "rename=abort", "create_node", view("Fresh"));
    let paused = Paused::at(&repo, "repair", "validate_bundle", json!({}));
    append(&repo, Repo::JOURNAL, THEIRS);

    assert_eq!(paused.resume().unwrap()["valid"], true);
    assert!(repo.read(Repo::JOURNAL) == journal + THEIRS);
}

#[test]
fn a_write_that_went_in_keeps_its_events_though_the_bundle_was_edited_since() {
    let repo = Repo::example();
    call_with(&repo, "sync-folder=abort", "create_node", view("Fresh"));
    rename_project(&repo);

    repo.serve().assert_valid();
    assert_eq!(mentions(&repo, Repo::JOURNAL, "V-fresh"), 1);
    assert_eq!(repo.bundle()["project"]["title"], "Wheel");
}

#[test]
fn recovery_finishes_a_write_after_an_edit_but_never_over_one() {
    let killed = || {
        let repo = embedded();
        call_with(&repo, "rename-next=abort", "kritik_open_finding", finding("Leak"));
        repo
    };
    let repo = killed();
    rename_project(&repo);
    repo.serve().assert_valid();
    assert_eq!(mentions(&repo, FINDINGS, r#""title": "Leak""#), 1);

    let repo = killed();
    let edited = repo.read(FINDINGS).replace("unsigned requests", "anything");
    repo.write(FINDINGS, &edited);
    repo.serve().assert_valid();
    assert_eq!(repo.read(FINDINGS), edited);
}

#[test]
fn a_git_checkout_after_a_kill_is_left_as_git_made_it() {
    let example: fn() -> Repo = Repo::example;
    let cases = [(example, "rename"), (example, "clear"), (embedded, "rename-next")];
    for (make, step) in cases {
        for branch in ["same", "other"] {
            let repo = make();
            commit_all(&repo);
            repo.git(&["branch", "same"]);
            repo.git(&["checkout", "-b", "other"]);
            repo.serve().call("create_node", view("Other"));
            repo.git(&["commit", "-am", "Add a view"]);
            repo.git(&["checkout", "same"]);
            call_with(&repo, &format!("{step}=abort"), "kritik_open_finding", finding("Leak"));
            repo.git(&["checkout", "-f", branch]);

            repo.serve().assert_valid();
            let status = repo.git(&["status", "--porcelain", "--ignored"]);
            assert_eq!(status, "", "{step}, {branch}");
        }
    }
}

#[test]
fn waiting_for_the_lock_ends_in_an_error_and_the_next_call_works() {
    let repo = Repo::example();
    let holder = Paused::at(&repo, "rename", "create_node", view("First"));
    let mut waiter = Server::start(repo.command(&[]).env("ARKAIK_TEST_PATIENCE_MS", "50"));

    for (tool, arguments) in [("create_node", view("Second")), ("list_nodes", json!({}))] {
        let refusal = waiter.refusal(tool, arguments);
        assert_says(&refusal, &["held the lock", "arkaik", "nothing was read or written"]);
    }
    holder.resume().unwrap();
    // The waits that were given up must not keep the lock when it comes to them.
    repo.serve().call("create_node", view("Third"));
    assert!((0..200).any(|_| waiter.attempt("create_node", view("Second")).is_ok()));
    assert_eq!(mentions(&repo, Repo::BUNDLE, "V-second"), 1);
}

#[test]
fn the_lock_dies_with_its_holder_and_the_next_in_line_clears_up() {
    let repo = Repo::example();
    let mut holder = Paused::at(&repo, "rename", "create_node", view("First"));
    let mut waiter = repo.serve();
    waiter.send("tools/call", json!({"name": "create_node", "arguments": view("Second")}));
    holder.server.process.kill().unwrap();

    assert_ne!(waiter.receive().unwrap()["result"]["isError"], true);
    waiter.assert_valid();
    assert_eq!(mentions(&repo, Repo::JOURNAL, "V-first"), 0);
    assert_eq!(mentions(&repo, Repo::BUNDLE, "V-second"), 1);
}
