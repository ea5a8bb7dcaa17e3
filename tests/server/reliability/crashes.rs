//! A kill or a full disk at each step of a commit, and again during its recovery.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use super::faults::{FAULTS, call_with};
use super::{ARCHIVE, STAGING, append, archived, commit_all, embedded, finding, utf16, view};
use crate::support::{Repo, assert_says};

const REPLACE: &str = "intent stage sync compare rename sync-folder clear";
const REPLACE_TWO: &str = "intent stage sync compare rename rename-next sync-folder clear";
const APPEND: &str = "intent sync append append-rest sync-journal clear";
const BOTH: &str =
    "intent stage sync append append-rest sync-journal compare rename sync-folder clear";

/// Every file, with what differs between two runs of one write taken out.
fn timeless(repo: &Repo) -> BTreeMap<String, Vec<Value>> {
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(fields) => {
                if fields.shift_remove("ts").is_some() {
                    fields.shift_remove("id");
                }
                fields.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    let parse = |bytes: &[u8]| {
        let values = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>();
        let values = values.collect::<Result<Vec<_>, _>>();
        let mut values = values.unwrap_or_else(|_| vec![json!(String::from_utf8_lossy(bytes))]);
        values.iter_mut().for_each(strip);
        values
    };
    repo.files().into_iter().map(|(name, bytes)| (name, parse(&bytes))).collect()
}

fn audits(repo: &Repo) -> usize {
    fs::read_dir(repo.path("docs/quality/audits")).unwrap().count()
}

/// `steps` are the ones that this kind of write passes.
fn survives_every_fault(make: fn() -> Repo, tool: &str, arguments: Value, steps: &str) {
    let reference = make();
    let before = (reference.files(), audits(&reference));
    reference.serve().call(tool, arguments.clone());
    let after = timeless(&reference);
    let read = |repo: &Repo, faults: &str| {
        let verdict = call_with(repo, faults, "validate_bundle", json!({}));
        verdict.inspect(|verdict| assert_eq!(verdict.as_ref().unwrap()["valid"], true, "{faults}"));
    };
    let is_after = |repo: &Repo, fault: &str| {
        read(repo, "");
        assert!(!repo.path(STAGING).exists(), "{fault}");
        let is_after = (repo.files(), audits(repo)) != before;
        assert!(!is_after || timeless(repo) == after, "{fault} left neither before nor after");
        is_after
    };
    let mut has_committed = false;
    for step in steps.split(' ') {
        let (kill, fail) = (format!("{step}=abort"), format!("{step}=fail"));
        let killed = || {
            let repo = make();
            assert!(call_with(&repo, &kill, tool, arguments.clone()).is_none(), "no {step} step");
            repo
        };
        let went_in = is_after(&killed(), &kill);
        assert!(went_in || !has_committed, "{kill} lost a write that an earlier kill kept");
        has_committed = went_in;

        let repo = killed();
        for again in ["repair=abort", "repair=fail", "repaired=abort", "repaired=fail"] {
            read(&repo, again);
        }
        assert_eq!(is_after(&repo, &kill), went_in, "faults in recovery changed the result");

        // The reply to a failure tells the truth.
        let repo = make();
        let reply = call_with(&repo, &fail, tool, arguments.clone()).unwrap();
        assert_eq!(is_after(&repo, &fail), reply.is_ok(), "{fail}: {reply:?}");
        if let Err(refusal) = reply {
            assert_says(&refusal, &["Can't write", "Nothing was written"]);
        }

        let (repo, twice) = (make(), format!("{fail},repair=fail,repaired=fail"));
        let reply = call_with(&repo, &twice, tool, arguments.clone()).unwrap();
        match (reply, is_after(&repo, &twice)) {
            // A write that was only staged needs no recovery.
            (Err(refusal), false) if ["intent", "stage", "sync"].contains(&step) => {
                assert_says(&refusal, &["Nothing was written"]);
            }
            (Err(refusal), _) => assert_says(&refusal, &["read the map before you repeat"]),
            (Ok(_), is_after) => assert!(is_after, "{twice} lost an acknowledged write"),
        }
    }
    assert!(has_committed);
}

#[test]
fn a_write_with_a_sidecar_is_all_or_nothing() {
    survives_every_fault(Repo::example, "create_node", view("Café"), BOTH);
}

#[test]
fn a_write_with_an_embedded_journal_is_all_or_nothing() {
    survives_every_fault(embedded, "create_node", view("Café"), REPLACE);
}

#[test]
fn a_write_to_the_journal_alone_is_all_or_nothing() {
    survives_every_fault(Repo::example, "propose_idea", json!({"title": "Café"}), APPEND);
}

#[test]
fn a_write_that_starts_the_journal_is_all_or_nothing() {
    let make = || {
        let repo = Repo::example();
        fs::remove_file(repo.path(Repo::JOURNAL)).unwrap();
        repo
    };
    survives_every_fault(make, "create_node", view("Café"), BOTH);
    survives_every_fault(make, "propose_idea", json!({"title": "Café"}), APPEND);
}

#[test]
fn a_write_after_an_unfinished_last_line_is_all_or_nothing() {
    let make = || {
        let repo = Repo::example();
        repo.write(Repo::JOURNAL, repo.read(Repo::JOURNAL).trim_end());
        repo
    };
    survives_every_fault(make, "create_node", view("Café"), BOTH);
}

#[test]
fn a_write_that_converts_a_utf16_journal_is_all_or_nothing() {
    let make = || {
        let repo = Repo::example();
        repo.write(Repo::JOURNAL, utf16(&repo.read(Repo::JOURNAL), u16::to_le_bytes));
        repo
    };
    survives_every_fault(make, "create_node", view("Café"), REPLACE_TWO);
}

#[test]
fn a_finding_and_its_event_are_all_or_nothing() {
    survives_every_fault(Repo::example, "kritik_open_finding", finding("Leak"), BOTH);
}

#[test]
fn a_finding_in_a_new_audit_and_its_embedded_event_are_all_or_nothing() {
    let mut finding = finding("Leak");
    finding["audit_id"] = json!("2027-01");
    survives_every_fault(embedded, "kritik_open_finding", finding, REPLACE_TWO);
}

#[test]
fn a_score_in_a_new_audit_is_all_or_nothing() {
    let score = json!({"criterion_id": "SEC-08", "surface": "api", "level": 2, "evidence": "x",
        "audit_id": "2027-01"});
    survives_every_fault(Repo::example, "kritik_score", score, REPLACE);
}

#[test]
fn a_repair_of_four_files_is_all_or_nothing() {
    let make = || {
        let repo = archived();
        append(&repo, ARCHIVE, "old noise\n");
        append(&repo, Repo::JOURNAL, "new noise\n");
        repo.write(Repo::BUNDLE, repo.bundle().to_string());
        repo.write("docs/arkaik/.gitattributes", ATTRIBUTES);
        repo
    };
    const ATTRIBUTES: &str = "bundle.json merge=arkaik\njournal.jsonl merge=union\njournal/archive-*.jsonl merge=union\n";
    let reference = make();
    let before = reference.files();
    assert_eq!(reference.run(&["doctor", "--fix"]).0, 0);
    for step in REPLACE_TWO.split(' ') {
        let repo = make();
        let killed =
            repo.command(&["doctor", "--fix"]).env(FAULTS, format!("{step}=abort")).output();
        assert_eq!(killed.unwrap().status.code(), Some(137));
        repo.run(&["validate"]);
        assert!([&before, &reference.files()].contains(&&repo.files()), "{step}");
    }
}

#[test]
fn zeros_that_a_power_cut_left_in_place_of_the_lines_are_taken_back() {
    let repo = Repo::example();
    let (before, length) = (repo.files(), repo.read(Repo::JOURNAL).len());
    call_with(&repo, "sync-journal=abort", "create_node", view("New"));
    let mut journal = repo.read(Repo::JOURNAL).into_bytes();
    journal[length + 5..].fill(0);
    repo.write(Repo::JOURNAL, journal);

    repo.serve().assert_valid();
    assert!(repo.files() == before);
}

#[test]
fn a_killed_write_leaves_nothing_of_its_own_in_git_status() {
    for step in BOTH.split(' ') {
        let repo = Repo::example();
        commit_all(&repo);
        call_with(&repo, &format!("{step}=abort"), "kritik_open_finding", finding("Leak"));
        let status = repo.git(&["status", "--porcelain", "-uall"]);
        assert!(status.lines().all(|line| line.starts_with(" M docs/")), "{step}: {status}");
    }
}

#[test]
fn doctor_tells_of_an_interrupted_write() {
    let repo = Repo::example();
    call_with(&repo, "rename=abort", "create_node", view("New"));
    let (code, said, _) = repo.run(&["doctor"]);
    assert!(code == 0 && said.contains("A write had been interrupted"), "{said}");
}
