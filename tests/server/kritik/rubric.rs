use serde_json::json;

use super::{open, put, score, unaudited};
use crate::support::{Repo, each};

#[test]
fn the_rubric_shows_what_is_left_to_score_on_a_surface() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let all = server.call("get_criteria", json!({}));
    assert_eq!((&all["total"], &all["surfaces"]), (&json!(88), &json!(["web", "ios", "api"])));
    let codes = Vec::from_iter(all["domains"].as_object().unwrap().keys().cloned());
    assert_eq!(codes.join(" "), "SEC PRV GDP SAF ARC TST PLT A11Y PRF REL AGT");

    let web = server.call("get_criteria", json!({"surface": "web", "domain": "SEC"}));

    assert!(!each(&web["criteria"], "id").contains(&"SEC-02"));
    assert_eq!((&web["audit_id"], &web["criteria"][0]["level"]), (&json!("2026-06"), &json!(3)));
    assert_eq!(web["criteria"][1].get("level"), Some(&json!(null)));
    assert_eq!(web["unscored"], web["total"].as_u64().unwrap() - 2);
    let one = server.call("get_criteria", json!({"criterion_id": "SEC-01", "surface": "web"}));
    assert_eq!((&one["criterion"]["weight"], &one["assessment"]["level"]), (&json!(3), &json!(3)));
}

#[test]
fn a_surface_that_the_pack_does_not_name_takes_its_platforms_criteria_or_all() {
    let repo = unaudited();
    let surfaces = json!([{"id": "ios"}, {"id": "tablet", "platform": "ios"}, {"id": "api"}]);
    put(&repo, "profile.json", json!({"surfaces": surfaces}));
    put(
        &repo,
        "criteria.custom.json",
        json!({"criteria": [{"id": "OWN-01", "applies_to": ["api"]}]}),
    );
    let mut server = repo.serve();
    let mut criteria =
        |surface| server.call("get_criteria", json!({"surface": surface}))["criteria"].take();
    assert_eq!(criteria("tablet"), criteria("ios"));
    assert!(!each(&criteria("ios"), "id").contains(&"OWN-01"));
    assert_eq!(each(&criteria("api"), "id").len(), 89);
}

#[test]
fn signals_run_by_criterion_surface_and_index_under_the_overlay_and_skip_the_retired() {
    let repo = unaudited();
    let pack = ["X-1", "X-2", "X-3"].map(|id| json!({"id": id, "signals": ["old"]}));
    put(&repo, "library.json", json!({"version": "7", "criteria": pack}));
    let overlay = json!([{"id": "Y-1", "signals": ["d"], "applies_to": ["api"]}, {"id": "Y-2", "applies_to": ["web"]},
                         {"id": "X-2", "signals": ["gone"], "superseded_by": "X-1"}, {"id": "X-1", "signals": ["a", "b"]}]);
    put(&repo, "criteria.custom.json", json!({"criteria": overlay}));
    let mut server = repo.serve();

    let listed = server.call("kritik_signals", json!({}));

    assert_eq!(each(&listed["signals"], "signal"), ["a", "b", "a", "b", "old", "old", "d"]);
    assert_eq!(
        each(&listed["signals"], "surface"),
        ["web", "web", "api", "api", "web", "api", "api"]
    );
    assert_eq!(listed["library_version"], "7");
    assert_eq!(server.call("kritik_signals", json!({"domain": "Y"}))["total"], 1);
}

#[test]
fn the_built_in_issue_is_filled_from_the_score_and_ends_with_the_findings_evidence() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let id = "F-2026-06-SEC-api-01";
    let finding = server.call("kritik_findings", json!({"finding_id": id}))["findings"][0].take();
    let criterion =
        server.call("get_criteria", json!({"criterion_id": "SEC-08"}))["criterion"].take();

    let issue = server.call(
        "kritik_issue",
        json!({"criterion_id": "SEC-08", "surface": "api", "finding_id": id}),
    );

    let body = issue["body"].as_str().unwrap();
    let anchor = criterion["level_anchors"]["l3"].as_str().unwrap();
    for part in ["Now: level 2", anchor, id, "Impact 5 × likelihood 4: critical, P0"] {
        assert!(body.contains(part), "{part} is not in {body}");
    }
    assert!(
        body.trim_end().ends_with(finding["evidence"].as_str().unwrap()) && !body.contains('{')
    );
    assert_eq!(issue["labels"], json!(["quality", "api"]));
}

#[test]
fn a_criterions_own_template_has_each_known_placeholder_filled_once() {
    let repo = unaudited();
    let body = "{observed_level}>{target_level} {{surface}} {impact} {risk_narrative} {other} {";
    let issue =
        json!({"title_template": "On {surface}", "labels": ["web", "sec"], "body_skeleton": body});
    put(
        &repo,
        "criteria.custom.json",
        json!({"criteria": [{"id": "SEC-01", "default_impact": 2, "issue": issue}]}),
    );
    let mut server = repo.serve();
    let mut ask = json!({"criterion_id": "SEC-01", "surface": "web"});

    let bare = server.call("kritik_issue", ask.clone());
    let body = "{observed_level}>{target_level} {web} 2 {risk_narrative} {other} {";
    assert_eq!(bare, json!({"title": "On web", "labels": ["web", "sec"], "body": body}));

    score(&mut server, json!({"level": 4}));
    ask["finding_id"] = open(&mut server, json!({"detail": "{surface}"}))["finding"]["id"].take();
    let full = server.call("kritik_issue", ask);
    assert!(
        full["body"].as_str().unwrap().starts_with("4>4 {web} 3 {surface} {other} {\n"),
        "{full}"
    );
}
