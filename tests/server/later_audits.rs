//! Kritik from the second audit on, and findings on the map's nodes.

use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, Server, assert_has, assert_says, each};

const URGENT: &str = "F-2026-01-SEC-web-01";

fn score(server: &mut Server, audit: &str, criterion: &str, level: u64) {
    server.call("kritik_score", json!({"audit_id": audit, "criterion_id": criterion, "surface": "web", "level": level, "evidence": audit}));
}

/// A first audit with an open P0 about `V-a`, and a second that scores only one criterion again.
fn audited_twice() -> (Repo, Server) {
    let repo = Repo::holding(&bundle([node("V-a", json!({}))], &[]));
    assert_eq!(repo.run(&["profile", "--surface", "web"]).0, 0);
    let mut server = repo.serve();
    score(&mut server, "2026-01", "SEC-01", 1);
    score(&mut server, "2026-01", "SEC-04", 2);
    let finding = json!({"criterion_id": "SEC-01", "surface": "web", "title": "Open door", "evidence": "a.ts", "impact": 5, "likelihood": 5, "cost": "S", "node_ids": ["V-a"]});
    server.call("kritik_open_finding", finding);
    server.call("kritik_matrix", json!({"record": true}));
    score(&mut server, "2026-02", "SEC-04", 4);
    (repo, server)
}

#[test]
fn a_partial_audit_hides_neither_old_scores_nor_an_open_p0() {
    let (repo, mut server) = audited_twice();
    let alone = server.call("kritik_matrix", json!({"record": true}));
    assert_has(alone["note"].as_str().unwrap(), "scores (1) and open P0 findings (1)");
    assert_eq!(alone["events"][0]["counts"]["critical"], 1);
    let current = server.call("kritik_matrix", json!({}));
    assert_eq!(current, server.call("kritik_matrix", json!({"current": true})));
    assert_eq!(current["audit_id"], "2026-02");
    for one_audit in [json!({"current": false}), json!({"audit_id": "2026-02"})] {
        assert_eq!(server.call("kritik_matrix", one_audit)["note"], alone["note"]);
    }
    assert_eq!(server.call("kritik_trend", json!({}))["lanes"]["P0"], 1);
    assert_eq!(
        (&current["assessment_count"], each(&current["p0"], "id")),
        (&json!(2), vec![URGENT])
    );
    assert_eq!(current["matrix"]["SEC"]["web"]["capped"], true);
    assert_says(
        &server.refusal("kritik_matrix", json!({"current": true, "record": true})),
        &["neither"],
    );
    let (_, shown, _) = repo.run(&["matrix"]);
    assert!(shown.contains(URGENT) && shown.contains("The oldest score is from"), "{shown}");

    let criteria = server.call("get_criteria", json!({"surface": "web", "domain": "SEC"}));
    let levels: Vec<Value> = items(&criteria["criteria"])[..2]
        .iter()
        .map(|it| json!([it["level"], it["audit_id"]]))
        .collect();
    assert_eq!(levels, [json!([1, "2026-01"]), json!([4, "2026-02"])]);
    let rows = server.call("kritik_trend", json!({}))["rows"].take();
    assert!(
        rows[0].get("note").is_none()
            && rows[1]["note"].as_str().unwrap().contains("other criteria")
    );
}

#[test]
fn a_row_of_the_trend_counts_every_finding_that_was_open_when_it_was_recorded() {
    let (_repo, mut server) = audited_twice();
    server.call("kritik_matrix", json!({"record": true, "audit_id": "2026-02"}));
    server.call("kritik_resolve_finding", json!({"finding_id": URGENT}));
    score(&mut server, "2026-03", "SEC-04", 4);
    server.call("kritik_matrix", json!({"record": true, "audit_id": "2026-03"}));
    let later = json!({"criterion_id": "SEC-04", "surface": "web", "title": "Open window", "evidence": "b.ts", "impact": 5, "likelihood": 5, "cost": "S"});
    server.call("kritik_open_finding", later);
    let rows = server.call("kritik_trend", json!({}))["rows"].take();
    let critical: Vec<_> = items(&rows).iter().map(|it| &it["open_findings"]["critical"]).collect();
    assert_eq!(critical, [1, 1, 0]);
}

#[test]
fn audits_sort_by_the_value_of_their_numbers() {
    let (repo, mut server) = audited_twice();
    for (audit, level) in [("2026-10", 1), ("2026-8", 4), ("2026-09", 3)] {
        score(&mut server, audit, "SEC-04", level);
    }
    let criterion = json!({"criterion_id": "SEC-04", "surface": "web"});
    assert_eq!(server.call("get_criteria", criterion)["assessment"]["audit_id"], "2026-10");
    let compared = server.call("kritik_regressions", json!({}));
    assert_eq!(json!([compared["from"], compared["to"]]), json!(["2026-09", "2026-10"]));
    let packed: Value = repo.run(&["pack"]).1.parse().unwrap();
    assert_eq!(each(&packed["quality"]["assessments"], "audit_id"), ["2026-01", "2026-10"]);
}

#[test]
fn a_level_that_fell_is_a_regression_although_the_audit_between_left_it_unscored() {
    let (_repo, mut server) = audited_twice();
    score(&mut server, "2026-03", "SEC-01", 0);
    let found = server.call("kritik_regressions", json!({}));
    let signal = "The level fell from 1 to 0 between the audits 2026-01 and 2026-03.";
    assert_eq!(each(&found["regressions"], "signal"), [signal]);
    assert_eq!(server.call("kritik_regressions", json!({"from": "2026-02"}))["total"], 0);
}

#[test]
fn a_finding_with_an_unknown_status_is_open_everywhere() {
    let (repo, mut server) = audited_twice();
    let file = "docs/quality/audits/2026-01/findings.json";
    repo.write(file, repo.read(file).replace(r#""open""#, r#""in-progress""#));
    assert_eq!(each(&server.call("kritik_matrix", json!({}))["p0"], "id"), [URGENT]);
    assert_eq!(server.call("kritik_findings", json!({"status": "open"}))["total"], 1);
    let (_, page, _) = repo.run(&["report", "-o", "-"]);
    assert!(page.contains("quality finding is urgent") && !page.contains("closed finding"));
}

#[test]
fn a_finding_that_is_sent_again_is_stored_once() {
    let (repo, mut server) = audited_twice();
    let mut finding = json!({"criterion_id": "SEC-01", "surface": "web", "title": "Open door", "evidence": "a.ts", "impact": 5, "likelihood": 5, "cost": "S", "node_ids": ["V-a"]});
    let before = repo.files();
    let again = server.call("kritik_open_finding", finding.clone());
    assert_eq!((&again["finding"]["id"], repo.files()), (&json!(URGENT), before));

    finding["evidence"] = "b.ts".into();
    let other = server.call("kritik_open_finding", finding.clone());
    assert_has(other["note"].as_str().unwrap(), "It was stored, but");
    server.call("kritik_resolve_finding", json!({"finding_id": other["finding"]["id"]}));
    assert_eq!(server.call("kritik_open_finding", finding)["finding_count"], 2);
}

#[test]
fn a_finding_that_names_a_previous_id_is_about_the_renamed_node() {
    let (repo, mut server) = audited_twice();
    let file = "docs/quality/audits/2026-01/findings.json";
    let of_another_branch = repo.read(file);
    server.call("rename_node", json!({"node_id": "V-a", "new_id": "V-b"}));
    repo.write(file, of_another_branch);
    assert_has(&repo.run(&["show", "V-b"]).1, URGENT);
    let page = repo.run(&["report", "-o", "-"]).1;
    assert_eq!(crate::support::page::details(&page, "V-b")["findings"], json!([0]));
    for (tool, key) in [
        ("get_node", "open_findings"),
        ("kritik_findings", "findings"),
        ("delete_node", "open_findings"),
    ] {
        assert_eq!(each(&server.call(tool, json!({"node_id": "V-b"}))[key], "id"), [URGENT]);
    }
}

#[test]
fn a_finding_can_be_corrected_and_reopened() {
    let (_repo, mut server) = audited_twice();
    server.call("kritik_resolve_finding", json!({"finding_id": URGENT, "resolved_by": "abc"}));
    let change = json!({"finding_id": URGENT, "likelihood": 1, "reopen": true});
    let updated = server.call("update_finding", change.clone());
    assert_eq!(updated["events"][0]["fields"], json!(["likelihood", "status"]));
    assert_eq!(
        (&updated["finding"]["status"], updated["finding"].get("resolved_by")),
        (&json!("open"), None)
    );
    assert!(items(&server.call("update_finding", change)["events"]).is_empty());
    assert_eq!(server.call("validate_bundle", json!({}))["warnings"], json!([]));
}

#[test]
fn what_contradicts_a_finding_or_names_nothing_is_refused() {
    let (_repo, mut server) = audited_twice();
    assert_has(
        server.call("kritik_issue", json!({"finding_id": URGENT}))["body"].as_str().unwrap(),
        "Open door",
    );
    for (tool, arguments, said) in [
        (
            "kritik_issue",
            json!({"finding_id": URGENT, "criterion_id": "SEC-04"}),
            "the finding's is `SEC-01`",
        ),
        ("kritik_issue", json!({"criterion_id": "SEC-04"}), "`surface` is required"),
        (
            "kritik_trip_signal",
            json!({"criterion_id": "SEC-01", "surface": "web", "signal": "99"}),
            "index 99",
        ),
        ("kritik_findings", json!({"node_id": "V-b"}), "no node `V-b`"),
        ("update_finding", json!({"finding_id": URGENT}), "nothing to change"),
    ] {
        assert_says(&server.refusal(tool, arguments), &[said]);
    }
}

#[test]
fn a_node_shows_its_open_findings_and_a_broken_quality_file_fails_no_graph_read() {
    let (repo, mut server) = audited_twice();
    assert_eq!(
        each(&server.call("get_node", json!({"node_id": "V-a"}))["open_findings"], "id"),
        [URGENT]
    );
    assert_eq!(server.call("get_overview", json!({}))["quality"]["P0"], 1);
    assert_has(&repo.run(&["status"]).1, "open findings     1  1 P0");
    assert_eq!(
        server.call("rename_node", json!({"node_id": "V-a", "new_id": "V-b"}))["finding_ids"],
        json!([URGENT])
    );

    let file = "docs/quality/audits/2026-01/findings.json";
    let sound = repo.read(file);
    repo.write(file, "{");
    assert_eq!(server.call("get_node", json!({"node_id": "V-b"})).get("open_findings"), None);
    assert_eq!(server.call("get_overview", json!({})).get("quality"), None);
    for command in [&["status"][..], &["show", "V-b"], &["call", "get_overview"]] {
        assert_has(&repo.run(command).1, "The open findings are unknown");
    }
    assert_says(
        &server.refusal("rename_node", json!({"node_id": "V-b", "new_id": "V-c"})),
        &["findings.json"],
    );

    repo.write(file, sound);
    assert_eq!(
        each(&server.call("delete_node", json!({"node_id": "V-b"}))["open_findings"], "id"),
        [URGENT]
    );
    assert_eq!(server.call("kritik_findings", json!({"node_id": "V-b"}))["total"], 1);
}
