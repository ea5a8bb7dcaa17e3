//! `doctor`, and what `--fix` does and leaves alone.

use std::fs;

use serde_json::{Value, json};

use crate::reliability::{ARCHIVE, append, archived, embedded, utf16, view};
use crate::support::{Repo, assert_says, each};

const SET_ASIDE: &str = "docs/arkaik/journal/unreadable.txt";

fn doctor(repo: &Repo, flags: &[&str]) -> Value {
    let (code, said, _) = repo.run(&[&["doctor", "--json"], flags].concat());
    let report: Value = said.parse().unwrap();
    assert_eq!(code, i32::from(report["healthy"] != true));
    report
}

/// Runs `--fix`, and again to see that nothing is left to do.
fn fix(repo: &Repo) -> Value {
    let report = doctor(repo, &["--fix"]);
    let mended = repo.files();
    assert_eq!(doctor(repo, &["--fix"])["changes"], json!([]));
    assert!(repo.files() == mended);
    report
}

#[track_caller]
fn check<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut checks = report["checks"].as_array().unwrap().iter();
    checks.find(|check| check["name"] == name).unwrap_or_else(|| panic!("no {name} in {report:#}"))
}

fn errors(report: &Value) -> Vec<&str> {
    let checks = each(&report["checks"], "name").into_iter().zip(each(&report["checks"], "status"));
    checks.filter(|(_, status)| *status == "error").map(|(name, _)| name).collect()
}

fn list<'a>(bundle: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    bundle[key].as_array_mut().unwrap()
}

fn node<'a>(bundle: &'a mut Value, id: &str) -> &'a mut Value {
    list(bundle, "nodes").iter_mut().find(|node| node["id"] == id).unwrap()
}

/// One of each thing that hand edits leave behind.
fn edit_by_hand(bundle: &mut Value) {
    let project = bundle["project"]["id"].clone();
    node(bundle, "F-end-a-ride")["status"] = json!("archived");
    list(bundle, "edges").retain(|edge| edge["id"] != "e-F-end-a-ride-V-active-ride");
    list(bundle, "edges").push(json!({"id": "e-V-home-DM-gone", "project_id": project,
        "source_id": "V-home", "target_id": "DM-gone", "edge_type": "displays"}));
    list(bundle, "nodes").push(json!({"id": "V-by-hand", "project_id": project, "species": "view",
        "title": "By hand", "status": "idea", "platforms": ["web"], "x": [1]}));
}

#[test]
fn a_new_map_is_healthy_and_doctor_says_how_it_was_found() {
    let repo = Repo::blank();
    repo.run(&["init", "--example"]);
    let report = fix(&repo);
    assert_eq!((errors(&report), &report["changes"]), (vec![], &json!([])));
    assert_says(check(&report, "location"), &["bundle.json", "working directory"]);
    assert_says(check(&doctor(&repo, &["--bundle", Repo::BUNDLE]), "location"), &["--bundle"]);

    let elsewhere = Repo::blank();
    for (variable, path) in [("ARKAIK_BUNDLE", Repo::BUNDLE), ("CLAUDE_PROJECT_DIR", "")] {
        let output =
            elsewhere.command(&["doctor"]).env(variable, repo.path(path)).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(variable));
    }
}

#[test]
fn without_a_map_doctor_points_to_init_and_creates_nothing() {
    let repo = Repo::blank();
    assert_says(check(&fix(&repo), "location"), &["arkaik-mcp init"]);
    assert!(repo.files().is_empty());
}

#[test]
fn hand_edits_are_explained_without_a_write_and_mended_with_one() {
    for repo in [Repo::example(), embedded()] {
        repo.edit(edit_by_hand);
        let (before, edited) = (repo.files(), repo.bundle());
        let refusal = repo.serve().refusal("create_node", view("Fresh"));
        assert!(refusal["findings"].as_array().unwrap().iter().all(|it| it["preexisting"] == true));

        let report = doctor(&repo, &[]);
        let repairs = check(&report, "repairs");
        assert_eq!(errors(&report), ["repairs"]);
        assert_says(repairs, &["5 changes would mend 4 errors"]);
        assert!(repo.run(&["doctor"]).1.contains("Run `arkaik-mcp doctor --fix`"));
        assert_eq!(repo.run(&["doctor", "--fix", "--read-only"]).0, 1);
        assert!(repo.files() == before);

        let fixed = fix(&repo);
        assert_eq!(errors(&fixed), [""; 0]);
        assert!(
            fixed["changes"].as_array().unwrap().ends_with(repairs["details"].as_array().unwrap())
        );
        let mut bundle = repo.bundle();
        assert!(
            edited["nodes"]
                .as_array()
                .unwrap()
                .iter()
                .all(|it| list(&mut bundle, "nodes").contains(it))
        );
        let events = bundle["journal"].as_array().cloned().unwrap_or_else(|| repo.journal());
        let new = json!(events[Repo::example().journal().len()..]);
        assert_eq!(
            each(&new, "type"),
            ["journal.baseline", "edge.added", "node.status_changed", "edge.removed", "edge.added"]
        );
        assert_eq!((&new[2]["from"], &new[2]["to"]), (&json!("live"), &json!("archived")));
        repo.serve().call("create_node", view("Fresh"));
    }
}

#[test]
fn unreadable_lines_are_set_aside_byte_for_byte_and_earlier_ones_stay() {
    let repo = archived();
    let clean = (repo.read(Repo::JOURNAL), repo.read(ARCHIVE));
    repo.write(SET_ASIDE, "earlier\n");
    repo.write(ARCHIVE, format!("  {{café \r\n{}", clean.1));
    append(&repo, Repo::JOURNAL, "[1]\n{\"id\":\"torn");

    let report = fix(&repo);

    assert_eq!(errors(&report), [""; 0]);
    assert!(report["changes"].to_string().contains("journal/archive-1.0.jsonl, line 1 "));
    assert_eq!(repo.read(SET_ASIDE), "earlier\n  {café \r\n[1]\n{\"id\":\"torn\n");
    assert!((repo.read(Repo::JOURNAL), repo.read(ARCHIVE)) == clean);
}

#[test]
fn a_torn_creation_is_set_aside_and_its_node_gets_a_baseline() {
    let repo = Repo::example();
    repo.serve().call("create_node", view("Fresh"));
    let journal = repo.read(Repo::JOURNAL);
    repo.write(Repo::JOURNAL, &journal[..journal.len() - 9]);
    assert_eq!(errors(&fix(&repo)), [""; 0]);
    assert_eq!(repo.journal().last().unwrap()["node_ids"], json!(["V-fresh"]));
}

#[test]
fn canonical_form_and_plain_utf8_are_restored_without_an_event() {
    let repo = archived();
    fix(&repo);
    let clean = repo.files();
    repo.write(Repo::BUNDLE, format!("\u{feff}{}", repo.bundle()));
    repo.write(Repo::JOURNAL, utf16(&repo.read(Repo::JOURNAL), u16::to_be_bytes));
    repo.write(ARCHIVE, format!("\u{feff}{}", repo.read(ARCHIVE)));

    assert_eq!(check(&doctor(&repo, &[]), "repairs")["status"], "warning");
    assert_eq!(fix(&repo)["changes"].as_array().unwrap().len(), 3);
    assert!(repo.files() == clean);
}

#[test]
fn a_map_without_a_journal_gets_a_warning_and_is_not_given_one() {
    let repo = Repo::example();
    fs::remove_file(repo.path(Repo::JOURNAL)).unwrap();
    repo.write(Repo::BUNDLE, repo.bundle().to_string());
    let report = fix(&repo);
    assert_eq!(errors(&report), [""; 0]);
    assert_eq!(check(&report, "journal")["status"], "warning");
    assert!(!repo.path(Repo::JOURNAL).exists());
}

#[test]
fn an_unreadable_bundle_is_one_error_with_or_without_fix() {
    let repo = Repo::example();
    repo.write(Repo::BUNDLE, "{\"nodes\": [");
    for report in [doctor(&repo, &[]), fix(&repo)] {
        let [name] = errors(&report)[..] else { panic!("{report:#}") };
        assert_says(check(&report, name), &["bundle.json", "line 1"]);
    }
}

#[test]
fn what_needs_judgement_is_left_as_it_is_while_the_rest_is_mended() {
    let repo = Repo::example();
    repo.edit(|bundle| {
        edit_by_hand(bundle);
        node(bundle, "V-wallet")["status"] = json!("done-ish");
        list(bundle, "nodes").retain(|node| node["id"] != "V-ride-summary");
    });
    let told = doctor(&repo, &[]);

    let report = fix(&repo);

    assert_eq!(errors(&report), errors(&told)[1..]);
    assert_says(check(&report, "valid-status"), &["can't mend"]);
    assert!(
        check(&report, "playlist-ref-exists")["details"].to_string().contains("V-ride-summary")
    );
    let bundle = repo.read(Repo::BUNDLE);
    assert!(bundle.contains("e-F-end-a-ride-V-ride-summary") && !bundle.contains("DM-gone"));
    assert!(!repo.read(Repo::JOURNAL).contains("done-ish"));
}

#[test]
fn conflict_markers_and_foreign_bytes_are_only_explained() {
    let faults: [(&[u8], &str); 2] = [(b"<<<<<<< HEAD\n", "merge conflict"), (b"\xe9\n", "UTF-8")];
    for name in [Repo::BUNDLE, Repo::JOURNAL, ARCHIVE] {
        for (bytes, words) in faults {
            let repo = archived();
            fix(&repo);
            repo.edit(edit_by_hand);
            append(&repo, name, bytes);
            let before = repo.files();
            for report in [doctor(&repo, &[]), fix(&repo)] {
                assert!(
                    report["healthy"] == false && report.to_string().contains(words),
                    "{report}"
                );
            }
            assert!(repo.files() == before, "{name}");
        }
    }
}

#[test]
fn a_broken_quality_file_and_an_unused_link_are_reported() {
    let repo = Repo::example();
    repo.write("docs/quality/profile.json", "{");
    repo.write("docs/arkaik/arkaik.json", r#"{"project_id": "p", "remote": "http://127.0.0.1:9"}"#);
    let report = doctor(&repo, &["--bundle", Repo::BUNDLE]);
    assert_eq!(errors(&report), ["quality"]);
    assert_says(check(&report, "quality"), &["profile.json"]);
    assert_says(check(&report, "link"), &["arkaik.json", "not in use"]);
}

#[test]
fn fix_registers_the_merge_driver_and_the_attributes() {
    let repo = Repo::example();
    repo.git(&["init"]);
    let report = doctor(&repo, &[]);
    for name in ["git-attributes", "git-driver"] {
        assert_eq!(check(&report, name)["status"], "warning");
    }
    assert_eq!(check(&fix(&repo), "git")["status"], "ok");
    assert!(repo.git(&["config", "merge.arkaik.driver"]).contains("merge %O %A %B"));
    assert!(repo.git(&["check-attr", "merge", Repo::BUNDLE]).ends_with("arkaik"));
}
