//! One branch renames a node, while the other goes on working with its old id.

use serde_json::{Value, json};

use super::{choices, keep_both_and_mend, remove_driver};
use crate::support::maps::{bundle, node, playing};
use crate::support::{Repo, assert_has, each};

type Calls<'a> = &'a [(&'a str, Value)];

fn rename(from: &str, to: &str) -> (&'static str, Value) {
    ("rename_node", json!({"node_id": from, "new_id": to}))
}

fn fold(from: &str, into: &str) -> (&'static str, Value) {
    ("rename_node", json!({"node_id": from, "new_id": into, "merge": true}))
}

fn update(id: &str, patch: Value) -> (&'static str, Value) {
    ("update_node", json!({"node_id": id, "patch": patch}))
}

fn calls_api(id: &str) -> (&'static str, Value) {
    ("add_edge", json!({"source_id": id, "target_id": "API-b", "edge_type": "calls"}))
}

fn run(repo: &Repo, calls: Calls) {
    let mut server = repo.serve();
    calls.iter().for_each(|(tool, arguments)| drop(server.call(tool, arguments.clone())));
}

/// A small map with some calls on `main` and others on `side`.
fn diverged(ours: Calls, theirs: Calls) -> Repo {
    let ids = ["API-a", "API-b", "V-home", "V-m", "V-n", "V-old", "V-p", "V-q"];
    let nodes = ids.map(|id| node(id, json!({}))).into_iter();
    let flow = node("F-go", json!({"metadata": playing(&["V-home"])}));
    let edges = [
        "F-go composes V-home",
        "V-m calls API-a",
        "V-n calls API-a",
        "V-old calls API-a",
        "V-p calls API-a",
    ];
    let repo = Repo::holding(&bundle(nodes.chain([flow]), &edges));
    repo.git(&["init", "-b", "main"]);
    repo.run(&["doctor", "--fix"]);
    repo.run(&["profile", "--surface", "web"]);
    run(&repo, &[("propose_idea", json!({"title": "Start the journal"}))]);
    repo.commit();
    repo.diverge(|repo| run(repo, ours), |repo| run(repo, theirs));
    repo
}

/// The clean merge of the two, which is the same in either direction.
fn merged(one: Calls, other: Calls) -> Repo {
    let repo = diverged(one, other);
    let main = repo.git(&["rev-parse", "main"]);
    repo.git(&["merge", "side"]);
    let bundle = repo.bundle();
    repo.git(&["switch", "side"]);
    repo.git(&["merge", &main]);
    assert_eq!(repo.bundle(), bundle);
    repo.serve().assert_valid();
    repo
}

/// The merge as a hosting site makes it.
fn merged_as_text(ours: Calls, theirs: Calls) -> Repo {
    let repo = diverged(ours, theirs);
    remove_driver(&repo);
    repo.git(&["merge", "side"]);
    repo
}

fn has(repo: &Repo, list: &str, id: &str) -> bool {
    each(&repo.bundle()[list], "id").contains(&id)
}

fn references() -> Vec<(&'static str, Value)> {
    vec![
        update("F-go", json!({"metadata": playing(&["V-home", "V-old"])})),
        update("V-m", json!({"metadata": {"blocked_by": "V-old"}})),
        ("update_project", json!({"root_node_id": "V-old"})),
    ]
}

#[track_caller]
fn assert_references_name(repo: &Repo, id: &str) {
    assert_eq!(repo.stored_node("F-go")["metadata"], playing(&["V-home", id]));
    assert_eq!(repo.stored_node("V-m")["metadata"]["blocked_by"], id);
    assert_eq!(repo.bundle()["project"]["root_node_id"], id);
    assert!(has(repo, "edges", &format!("e-F-go-{id}")) && !has(repo, "nodes", "V-old"));
}

#[test]
fn the_other_sides_work_lands_on_the_new_id() {
    let mut theirs = references();
    theirs.extend([
        update("V-old", json!({"description": "Edited.", "status": "development"})),
        calls_api("V-old"),
        ("remove_edge", json!({"edge_id": "e-V-old-API-a"})),
    ]);
    for (ours, id) in [
        (vec![rename("V-old", "V-new")], "V-new"),
        (vec![rename("V-old", "V-between"), rename("V-between", "V-new")], "V-new"),
        (vec![fold("V-old", "V-q")], "V-q"),
    ] {
        let repo = merged(&ours, &theirs);

        assert_references_name(&repo, id);
        let node = repo.stored_node(id);
        assert_eq!([&node["description"], &node["status"]], ["Edited.", "development"]);
        assert!(has(&repo, "edges", &format!("e-{id}-API-b")));
        assert!(!has(&repo, "edges", &format!("e-{id}-API-a")));
    }
}

#[test]
fn an_edit_follows_the_node_and_not_its_reused_id() {
    let create = json!({"id": "V-old", "species": "view", "title": "Other", "platforms": ["web"]});

    let repo = merged(
        &[rename("V-old", "V-new"), ("create_node", create)],
        &[update("V-old", json!({"description": "Edited."}))],
    );

    let descriptions = ["V-new", "V-old"].map(|id| repo.stored_node(id)["description"].take());
    assert_eq!(descriptions, [json!("Edited."), Value::Null]);
}

#[test]
fn both_ends_of_an_edge_can_be_renamed_on_different_sides() {
    let repo = merged(&[rename("V-old", "V-new")], &[rename("API-a", "API-z")]);

    assert!(has(&repo, "edges", "e-V-new-API-z"));
    assert_eq!(each(&repo.bundle()["edges"], "id").len(), 5);
}

#[test]
fn a_finding_that_names_the_old_id_shows_on_the_node() {
    let finding = json!({"criterion_id": "SEC-01", "surface": "web", "title": "Leak", "evidence": "a.ts:1",
        "impact": 5, "likelihood": 5, "cost": "S", "node_ids": ["V-old"]});

    let repo = merged(&[rename("V-old", "V-new")], &[("kritik_open_finding", finding)]);

    let (mut server, about) = (repo.serve(), json!({"node_id": "V-new"}));
    assert_eq!(each(&server.call("get_node", about.clone())["open_findings"], "priority"), ["P0"]);
    assert_eq!(server.call("kritik_findings", about)["total"], 1);
}

#[test]
fn a_deletion_a_second_rename_or_a_taken_id_is_a_conflict_that_says_so() {
    let create = json!({"id": "V-new", "species": "view", "title": "Other", "platforms": ["web"]});
    for (theirs, objection, left) in [
        (("delete_node", json!({"node_id": "V-old"})), "deleted it", &[][..]),
        (rename("V-old", "V-other"), "renamed it to `V-other`", &["V-other"]),
        (
            ("create_node", create),
            "added, deleted or renamed a node of that id",
            &["V-new", "V-old"],
        ),
    ] {
        let repo = diverged(&[rename("V-old", "V-new")], &[theirs]);

        let (is_clean, said) = repo.try_git(&["merge", "side"]);

        assert!(!is_clean);
        assert_has(&said, &format!("`V-old`: ours renamed it to `V-new`, but theirs {objection}."));
        let marked = repo.read(Repo::BUNDLE);
        for (choice, expected) in choices(&marked).iter().zip([&["V-new"][..], left]) {
            repo.write(Repo::BUNDLE, choice);
            let ids =
                ["V-new", "V-old", "V-other"].into_iter().filter(|id| has(&repo, "nodes", id));
            assert_eq!(Vec::from_iter(ids), expected);
            repo.serve().assert_valid();
        }
        repo.write(Repo::BUNDLE, marked);
        keep_both_and_mend(&repo);
    }
}

#[test]
fn a_revert_takes_later_work_back_to_the_old_id() {
    let repo = diverged(&[rename("V-old", "V-new")], &[]);
    run(
        &repo,
        &[calls_api("V-new"), update("V-new", json!({"metadata": {"blocked_by": "Legal"}}))],
    );
    repo.commit();

    repo.git(&["revert", "HEAD~"]);

    assert_eq!(repo.stored_node("V-old")["metadata"], json!({"blocked_by": "Legal"}));
    assert!(has(&repo, "edges", "e-V-old-API-b") && !has(&repo, "nodes", "V-new"));
    repo.serve().assert_valid();
}

#[test]
fn doctor_finishes_a_rename_that_was_merged_as_text() {
    let mut theirs = references();
    theirs.push(("remove_edge", json!({"edge_id": "e-V-old-API-a"})));
    let repo = merged_as_text(&[rename("V-old", "V-z")], &theirs);

    keep_both_and_mend(&repo);

    assert_references_name(&repo, "V-z");
    assert!(!has(&repo, "edges", "e-V-z-API-a"));
}

#[test]
fn doctor_tells_once_of_a_deletion_that_a_text_merge_undid() {
    let repo =
        merged_as_text(&[rename("V-old", "V-z")], &[("delete_node", json!({"node_id": "V-old"}))]);

    assert_has(
        &keep_both_and_mend(&repo),
        "one branch deleted it, and another renamed it to `V-z`",
    );

    assert!(!repo.run(&["doctor"]).1.contains("V-old"));
}

#[test]
fn doctor_leaves_a_carried_edge_alone_when_its_old_id_is_used_again() {
    let create = json!({"id": "V-old", "species": "view", "title": "Other", "platforms": ["web"]});
    let edge = json!({"source_id": "V-old", "target_id": "API-a", "edge_type": "calls"});
    let remove = ("remove_edge", json!({"edge_id": "e-V-old-API-a"}));
    let calls = [
        rename("V-old", "V-new"),
        rename("V-q", "V-r"),
        ("create_node", create),
        ("add_edge", edge),
        remove,
    ];
    let repo = diverged(&calls, &[]);

    keep_both_and_mend(&repo);

    assert!(has(&repo, "edges", "e-V-new-API-a"));
}
