//! The merge of the journal, as a set of events.

use serde_json::{Value, json};

use crate::reliability::view;
use crate::support::maps::event;
use crate::support::{Repo, assert_has};

fn set_status(repo: &Repo, status: &str) -> String {
    repo.serve().call("update_node", json!({"node_id": "V-wallet", "patch": {"status": status}}));
    repo.commit()
}

fn last_event(repo: &Repo) -> Value {
    repo.journal().pop().unwrap()
}

#[test]
fn a_revert_takes_back_its_own_events_and_no_others() {
    let repo = Repo::tracked();
    let mut expected = repo.journal();
    let live = set_status(&repo, "live");
    repo.serve().call("create_node", view("Fresh"));
    expected.push(last_event(&repo));
    repo.commit();

    repo.git(&["revert", &live]);

    assert_eq!(repo.journal(), expected);
    repo.serve().assert_valid();
}

#[test]
fn a_picked_commit_brings_only_its_own_events() {
    let repo = Repo::tracked();
    let mut expected = repo.journal();
    repo.git(&["switch", "-c", "side"]);
    set_status(&repo, "live");
    repo.serve().call("create_node", view("Fresh"));
    expected.push(last_event(&repo));
    let picked = repo.commit();
    repo.git(&["switch", "main"]);

    repo.git(&["cherry-pick", &picked]);

    assert_eq!(repo.journal(), expected);
    repo.serve().assert_valid();
}

#[test]
fn a_status_that_wins_over_later_events_gets_a_corrective_one() {
    let repo = Repo::tracked();
    let there_and_back = |repo: &Repo| drop(["idea", "development"].map(|it| set_status(repo, it)));
    repo.diverge(there_and_back, |repo| drop(set_status(repo, "live")));

    let (is_clean, said) = repo.try_git(&["merge", "side"]);

    assert!(is_clean, "{said}");
    assert_has(&said, "Added a node.status_changed");
    assert_eq!([&last_event(&repo)["to"], &repo.stored_node("V-wallet")["status"]], ["live"; 2]);
    repo.serve().assert_valid();
}

#[test]
fn reverting_a_creation_that_a_later_event_names_leaves_a_baseline() {
    let repo = Repo::tracked();
    repo.serve().call("create_node", view("Fresh"));
    let created = repo.commit();
    repo.serve().call("file_request", json!({"title": "More", "node_id": "V-fresh"}));
    repo.commit();

    repo.git(&["revert", &created]);

    assert_eq!(last_event(&repo)["node_ids"], json!(["V-fresh"]));
    repo.serve().assert_valid();
}

#[test]
fn lines_keep_their_bytes_and_order_and_unreadable_ones_are_kept() {
    let line = |id: &str| format!("{}\n", event(id, "1", "x", json!({}))).replace(',', " , ");
    let [a, b, c, d] = ["a", "b", "c", "d"].map(line).map(String::into_bytes);
    let repo = Repo::blank();
    repo.write("base", [&b[..], &a, b"torn\n"].concat());
    repo.write("ours", [&b[..], &a, b"torn\n", b"caf\xe9\n", &d].concat());
    repo.write("theirs", [&a[..], b"torn\n", b"{ also\n", &c[..c.len() - 1]].concat());

    let (code, ..) =
        repo.run(&["merge", "base", "ours", "theirs", "docs/arkaik/journal/archive-1.jsonl"]);

    let expected = [&a[..], b"torn\n", b"caf\xe9\n", &d, b"{ also\n", &c].concat();
    assert_eq!((code, &repo.files()["ours"]), (0, &expected));
}
