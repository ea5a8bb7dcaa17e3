use serde_json::{Value, json};

use super::{defect, level, put, score, stored, unaudited};
use crate::support::{Repo, Server, assert_says};

fn trip() -> Value {
    json!({"criterion_id": "SEC-01", "surface": "web", "signal": "0"})
}

#[test]
fn a_refused_gate_leaves_no_quality_file_changed() {
    let repo = Repo::example();
    repo.edit(|bundle| bundle["edges"][0]["target_id"] = json!("V-ghost"));
    let (before, mut server) = (repo.files(), repo.serve());
    for (tool, arguments) in [
        ("kritik_open_finding", defect(json!({}))),
        ("kritik_open_finding", defect(json!({"audit_id": "2026-09"}))),
        ("kritik_resolve_finding", json!({"finding_id": "F-2026-06-SEC-api-01"})),
        ("kritik_accept_finding", json!({"finding_id": "F-2026-06-SEC-api-01", "note": "Known"})),
        ("kritik_matrix", json!({"record": true})),
        ("kritik_regressions", json!({"record": true})),
        ("kritik_trip_signal", trip()),
    ] {
        assert_eq!(server.refusal(tool, arguments)["findings"][0]["preexisting"], true, "{tool}");
    }
    assert_eq!(repo.files(), before);
    assert!(!repo.path("docs/quality/audits/2026-09").exists());
    assert_eq!(server.call("kritik_matrix", json!({}))["audit_id"], "2026-06");
}

#[test]
fn an_audit_id_that_is_not_one_plain_folder_name_is_refused() {
    let repo = unaudited();
    let mut server = repo.serve();
    score(&mut server, json!({"audit_id": "spring"}));
    let (before, absolute, long) = (repo.files(), repo.path("elsewhere"), "a".repeat(5000));
    let paths = ["../up", "..", ".", "a/b", "a\\b", "spring/", "C:x", absolute.to_str().unwrap()];
    for id in paths.into_iter().chain([" ", " ", ".hidden", "a\0", "a\nb", &long]) {
        let at = json!({"audit_id": id});
        assert_says(&server.refusal("kritik_score", level(at.clone())), &["one plain folder name"]);
        assert_says(
            &server.refusal("kritik_open_finding", defect(at.clone())),
            &["one plain folder name"],
        );
        assert_says(&server.refusal("kritik_matrix", at), &["no audit"]);
    }
    assert_says(
        &server.refusal("kritik_score", level(json!({"audit_id": "Spring"}))),
        &["letter case"],
    );
    assert_eq!(repo.files(), before);
}

#[test]
fn a_huge_id_does_not_flood_a_refusal() {
    let repo = Repo::example();
    let (mut server, huge) = (repo.serve(), "x".repeat(100_000));
    let issue = json!({"criterion_id": "SEC-01", "surface": "web"});
    for (tool, usual, keys) in [
        ("kritik_score", level(json!({})), &["criterion_id", "surface", "audit_id"][..]),
        ("kritik_open_finding", defect(json!({})), &["criterion_id", "surface", "finding_id"]),
        ("kritik_trip_signal", trip(), &["criterion_id", "surface"]),
        ("kritik_issue", issue, &["criterion_id", "surface", "finding_id"]),
        ("kritik_findings", json!({}), &["criterion_id", "surface", "finding_id", "audit_id"]),
        ("kritik_signals", json!({}), &["criterion_id", "surface", "domain"]),
        ("get_criteria", json!({}), &["criterion_id", "surface", "domain"]),
        ("kritik_trend", json!({}), &["surface", "domain"]),
        ("kritik_regressions", json!({}), &["from", "to"]),
    ] {
        for key in keys {
            let mut arguments = usual.clone();
            arguments[key] = json!(huge);
            assert!(server.refusal(tool, arguments).to_string().len() < 600, "{tool} {key}");
        }
    }
}

#[test]
fn a_malformed_quality_file_is_named_and_left_as_it_is() {
    let (scores, findings) = ("audits/2026-06/scores.json", "audits/2026-03/findings.json");
    for (name, text, says) in [
        ("profile.json", "{\"surfaces\": [", "line 1"),
        ("profile.json", r#"{"surfaces": ["web"]}"#, "surfaces[0] must be an object"),
        (
            "profile.json",
            r#"{"surfaces": [], "domain_weights": {"SEC": "2"}}"#,
            "domain_weights.SEC",
        ),
        ("library.json", r#"{"version": "1"}"#, "criteria must be a list, but is missing"),
        (
            "criteria.custom.json",
            r#"{"scales": {"caps": {"high_open": "F"}}}"#,
            "scales.caps.high_open",
        ),
        (scores, "[]", "must be an object"),
        (
            scores,
            r#"{"assessments": [{"criterion_id": "A", "surface": "b", "level": 7}]}"#,
            "assessments[0].level",
        ),
        (findings, r#"{"findings": [{"title": "x"}]}"#, "findings[0].id"),
        (findings, "", "empty"),
    ] {
        let repo = Repo::example();
        repo.write(&format!("docs/quality/{name}"), text);
        let (before, mut server) = (repo.files(), repo.serve());
        for (tool, arguments) in
            [("kritik_findings", json!({})), ("kritik_score", level(json!({})))]
        {
            let refusal = server.refusal(tool, arguments);
            assert_says(&refusal, &[&name.split('/').collect::<Vec<_>>()[..], &[says]].concat());
        }
        assert_eq!(repo.files(), before);
        server.assert_valid();
    }
}

#[test]
fn a_missing_profile_is_refused_with_the_command_that_makes_one() {
    let repo = Repo::example();
    std::fs::remove_file(repo.path("docs/quality/profile.json")).unwrap();
    let mut server = repo.serve();
    for (tool, arguments) in [
        ("kritik_matrix", json!({})),
        ("kritik_regressions", json!({})),
        ("kritik_signals", json!({})),
        ("kritik_score", level(json!({}))),
        ("kritik_open_finding", defect(json!({}))),
        ("kritik_trip_signal", trip()),
    ] {
        assert_says(&server.refusal(tool, arguments), &["arkaik-mcp profile --surface"]);
    }
    assert_eq!(server.call("kritik_findings", json!({}))["total"], 7);
    assert_eq!(server.call("kritik_trend", json!({}))["total"], 2);
}

#[test]
fn a_write_keeps_unknown_keys_and_their_order_and_a_read_overrides_a_stale_severity() {
    let repo = unaudited();
    let huge: Value = "123456789012345678901234567890".parse().unwrap();
    let finding = defect(json!({"severity": "info", "id": "F", "ticket": huge}));
    let mut findings =
        json!({"z": 1, "framework_version": "0.0.1", "findings": [finding], "audit_id": "a"});
    put(&repo, "audits/a/findings.json", findings.clone());
    put(
        &repo,
        "audits/a/scores.json",
        json!({"assessments": [level(json!({"auditor": "bot"})), level(json!({}))]}),
    );
    let mut server = repo.serve();

    assert_eq!(
        server.call("kritik_findings", json!({"status": "open"}))["findings"][0]["severity"],
        "medium"
    );
    assert_eq!(
        server.call("kritik_resolve_finding", json!({"finding_id": "F"}))["finding"]["severity"],
        "medium"
    );
    assert_eq!(score(&mut server, json!({"level": 1}))["assessment_count"], 1);

    findings["findings"][0]["status"] = json!("resolved");
    assert_eq!(repo.read("docs/quality/audits/a/findings.json"), format!("{findings:#}\n"));
    assert_eq!(stored(&repo, "audits/a/scores.json")["assessments"][0]["auditor"], "bot");
}

#[test]
fn the_quality_root_can_be_elsewhere() {
    let (map, audited) = (Repo::example(), unaudited());
    let before = map.files();
    let mut server = Server::start(map.command(&[]).env("ARKAIK_QUALITY_ROOT", audited.path("")));
    score(&mut server, json!({"audit_id": "a"}));
    assert_eq!(stored(&audited, "audits/a/scores.json")["assessments"][0]["level"], 4);
    assert_eq!(map.files(), before);
}
