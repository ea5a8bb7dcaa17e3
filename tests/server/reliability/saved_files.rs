//! Files as people save them: the bundle, the journal, an archive and the quality files.

use serde_json::{Value, json};

use super::{ARCHIVE, FINDINGS, append, archived, finding, utf16, view};
use crate::support::{Repo, assert_says};

const DOCUMENTS: [&str; 4] = [
    Repo::BUNDLE,
    FINDINGS,
    "docs/quality/profile.json",
    "docs/quality/audits/2026-06/scores.json",
];
const JOURNALS: [&str; 2] = [Repo::JOURNAL, ARCHIVE];

/// Answers that between them depend on every file.
fn answers(repo: &Repo) -> [Value; 5] {
    let mut server = repo.serve();
    [
        server.call("validate_bundle", json!({})),
        server.call("get_node", json!({"node_id": "V-home"})),
        server.call("get_history", json!({})),
        server.call("kritik_matrix", json!({})),
        server.call("kritik_findings", json!({})),
    ]
}

fn with_third_line(repo: &Repo, name: &str, line: &[u8]) {
    let text = repo.read(name);
    let (start, end) = text.split_at(text.match_indices('\n').nth(1).unwrap().0 + 1);
    repo.write(name, [start.as_bytes(), line, end.as_bytes()].concat());
}

/// Each write that depends on the file is refused in these words, and no file changes.
#[track_caller]
fn assert_refused(repo: &Repo, name: &str, words: &[&str]) {
    let (before, mut server) = (repo.files(), repo.serve());
    let score = json!({"criterion_id": "SEC-08", "surface": "api", "level": 2, "evidence": "x"});
    let mut writes = vec![("kritik_open_finding", finding("Fresh")), ("kritik_score", score)];
    if !name.contains("quality") {
        writes.extend([("create_node", view("Fresh")), ("propose_idea", json!({"title": "I"}))]);
    }
    for (tool, arguments) in writes {
        let refusal = server.refusal(tool, arguments);
        assert_says(&refusal, &[name.rsplit('/').next().unwrap()]);
        assert_says(&refusal, words);
    }
    assert!(repo.files() == before, "{name}");
}

#[test]
fn boms_utf16_crlf_blank_lines_and_no_final_newline_read_like_the_clean_file() {
    let forms: [fn(&str) -> Vec<u8>; 7] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\n{}", text.replace('\n', "\n \t\n\n")).into(),
        |text| text.trim_end().into(),
        |text| utf16(text.replace('\n', "\r\n").trim_end(), u16::to_le_bytes),
    ];
    let clean = answers(&archived());
    for (index, form) in forms.into_iter().enumerate() {
        let repo = archived();
        for name in DOCUMENTS.into_iter().chain(JOURNALS) {
            repo.write(name, form(&repo.read(name)));
        }
        assert!(answers(&repo) == clean, "form {index}");

        let mut server = repo.serve();
        server.call("create_node", view("Café 🚲"));
        server.call("kritik_open_finding", finding("Café 🚲"));
        let [verdict, _, history, _, findings] = answers(&repo);
        assert_eq!(verdict["valid"], true, "form {index}");
        assert_eq!(history["total"], clean[2]["total"].as_u64().unwrap() + 2, "form {index}");
        assert!(findings.to_string().contains("Café 🚲"), "form {index}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_refused_with_file_and_line_and_never_rewritten() {
    for name in DOCUMENTS.into_iter().chain(JOURNALS) {
        let repo = archived();
        with_third_line(&repo, name, b"\"caf\xe9\"\n");
        assert_refused(&repo, name, &["line 3", "not UTF-8"]);
    }
}

#[test]
fn a_last_line_cut_off_inside_a_character_is_named_as_that() {
    let repo = Repo::example();
    let line = format!("line {}", repo.journal().len() + 1);
    append(&repo, Repo::JOURNAL, b"{\"title\":\"caf\xc3");
    assert_refused(&repo, Repo::JOURNAL, &[&line, "cut off"]);
}

#[test]
fn conflict_markers_are_named_with_file_and_line_and_stop_writes() {
    for name in DOCUMENTS.into_iter().chain(JOURNALS) {
        let repo = archived();
        with_third_line(&repo, name, b"<<<<<<< HEAD\n=======\n>>>>>>> theirs\n");
        assert_refused(&repo, name, &["line 3", "merge conflict"]);
    }
}

#[test]
fn one_unreadable_line_is_a_finding_and_is_kept_while_writes_go_on() {
    let total = |repo: &Repo| answers(repo)[2]["total"].as_u64().unwrap();
    let events = total(&archived());
    for (name, list) in JOURNALS.into_iter().zip(["sidecarFindings", "archiveFindings"]) {
        for (line, rule) in [("{oops\n", "journal-line-parse"), ("[1]\n", "journal-line-shape")] {
            let repo = archived();
            with_third_line(&repo, name, line.as_bytes());
            let before = repo.read(name);
            repo.serve().call("create_node", view("Fresh"));

            let verdict = &answers(&repo)[0];
            assert_eq!((&verdict["valid"], &verdict["errors"]), (&json!(false), &json!([])));
            assert_eq!(
                (&verdict[list][0]["line"], &verdict[list][0]["rule"]),
                (&json!(3), &json!(rule))
            );
            assert!(repo.read(name).starts_with(&before));
            assert_eq!(total(&repo), events + 1);
        }
    }
}

#[test]
fn an_append_after_a_torn_last_line_starts_a_line_of_its_own() {
    let repo = Repo::example();
    append(&repo, Repo::JOURNAL, r#"{"id":"01K","ts":"#);
    let before = repo.read(Repo::JOURNAL);
    let result = repo.serve().call("create_node", view("Fresh"));
    assert!(repo.read(Repo::JOURNAL) == format!("{before}\n{}\n", result["events"][0]));
}

#[test]
fn malformed_json_is_refused_with_file_line_column_and_cause() {
    let cases = [
        ("{\n  \"a\" 1\n}", ["line 2, column 7", "expected `:`"]),
        ("{\n  // note\n}", ["line 2, column 3", "comments"]),
        ("{\n  \"a\": 1,\n}", ["line 3, column 1", "trailing comma"]),
        ("{\n  \"a\": [", ["line 2, column 8", "ends too early"]),
        ("", ["line 1, column 1", "empty"]),
    ];
    for name in DOCUMENTS {
        let repo = Repo::example();
        for (text, words) in cases {
            repo.write(name, text);
            assert_refused(&repo, name, &words);
        }
    }
}

#[test]
fn without_a_bundle_the_error_names_the_path_and_init_and_nothing_is_created() {
    let repo = Repo::blank();
    assert_refused(&repo, Repo::BUNDLE, &["arkaik-mcp init"]);
    assert!(!repo.path("docs").exists());
}
