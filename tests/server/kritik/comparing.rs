use serde_json::json;

use super::{open, put, score, unaudited};
use crate::support::{Repo, assert_says, each};

#[test]
fn regressions_are_level_drops_then_new_severe_then_reopened_findings_each_recorded_once() {
    let repo = unaudited();
    let mut server = repo.serve();
    let severe = |id: &str, criterion: &str| json!({"finding_id": id, "criterion_id": criterion, "impact": 5});
    for criterion in ["SEC-01", "SEC-04"] {
        score(&mut server, json!({"criterion_id": criterion, "audit_id": "a", "level": 3}));
    }
    open(&mut server, severe("old", "SEC-04"));
    open(&mut server, json!({"finding_id": "back"}));
    server.call("kritik_resolve_finding", json!({"finding_id": "back"}));
    for (criterion, level) in [("SEC-01", 1), ("SEC-04", 4), ("SEC-05", 0)] {
        score(&mut server, json!({"criterion_id": criterion, "audit_id": "b", "level": level}));
    }
    open(&mut server, json!({"finding_id": "back"}));
    for (id, criterion) in
        [("one", "SEC-01"), ("two", "SEC-01"), ("had-one", "SEC-04"), ("unscored", "SEC-05")]
    {
        open(&mut server, severe(id, criterion));
    }

    let found = server.call("kritik_regressions", json!({"record": true}));

    let kinds = ["level-drop", "new-severe-finding", "new-severe-finding", "reopened-finding"];
    assert_eq!(each(&found["regressions"], "kind"), kinds);
    assert_eq!(each(&found["events"], "signal"), each(&found["regressions"], "signal"));
    assert_eq!(found["compared"], 2);
    let before = repo.files();
    assert_eq!(server.call("kritik_regressions", json!({"record": true}))["total"], 4);
    assert_eq!(repo.files(), before);
    assert_eq!(
        server.call("kritik_resolve_finding", json!({"finding_id": "back"}))["audit_id"],
        "b"
    );
}

#[test]
fn new_severe_findings_on_one_criterion_and_surface_are_listed_together() {
    let repo = unaudited();
    let mut server = repo.serve();
    for (audit, surface) in [("a", "web"), ("a", "api"), ("b", "web"), ("b", "api")] {
        score(&mut server, json!({"audit_id": audit, "surface": surface}));
    }
    for (surface, cost) in [("api", "M"), ("web", "M"), ("api", "L")] {
        open(&mut server, json!({"surface": surface, "impact": 5, "cost": cost}));
    }
    let found = server.call("kritik_regressions", json!({}));
    assert_eq!(each(&found["regressions"], "surface"), ["api", "api", "web"]);
}

#[test]
fn a_comparison_needs_two_known_audits_in_order() {
    let repo = unaudited();
    let mut server = repo.serve();
    score(&mut server, json!({"audit_id": "b"}));
    assert_says(&server.refusal("kritik_regressions", json!({})), &["two audits"]);
    for audit in ["c", "a"] {
        score(&mut server, json!({"audit_id": audit}));
    }
    for (given, pair) in [
        (json!({}), ["b", "c"]),
        (json!({"to": "b"}), ["a", "b"]),
        (json!({"from": "a"}), ["a", "c"]),
    ] {
        let found = server.call("kritik_regressions", given);
        assert_eq!(json!([found["from"], found["to"]]), json!(pair));
    }
    assert_says(&server.refusal("kritik_regressions", json!({"from": "c", "to": "a"})), &["older"]);
    assert_says(&server.refusal("kritik_regressions", json!({"to": "a"})), &["older"]);
    assert_says(&server.refusal("kritik_regressions", json!({"from": "z"})), &["no audit `z`"]);
}

#[test]
fn the_trend_takes_each_audits_last_record_and_gives_no_delta_across_a_major_version() {
    let repo = unaudited();
    let mut server = repo.serve();
    for (audit, version, level) in
        [("b", "1.1", 0), ("a", "1.0", 1), ("b", "1.1", 3), ("c", "2.0", 4)]
    {
        put(&repo, "library.json", json!({"version": version, "criteria": [{"id": "SEC-01"}]}));
        score(&mut server, json!({"audit_id": audit, "level": level}));
        server.call("kritik_matrix", json!({"audit_id": audit, "record": true}));
    }

    let trend = server.call("kritik_trend", json!({"surface": "web"}));

    assert_eq!(each(&trend["snapshots"], "audit_id"), ["a", "b", "c"]);
    let rows = trend["rows"].as_array().unwrap().iter();
    let rows = rows.map(|row| {
        json!([row["comparable"], row["cells"]["web"]["score"], row["cells"]["web"]["delta"]])
    });
    assert_eq!(
        json!(Vec::from_iter(rows)),
        json!([[true, 25, null], [true, 75, 50], [false, 100, null]])
    );
    assert_eq!(trend["rows"][0]["coverage"]["web"], json!({"scored": 1, "applicable": 1}));
    assert_eq!(trend["surfaces"], json!(["web"]));
}

#[test]
fn the_trend_can_follow_one_domain() {
    let trend = Repo::example().serve().call("kritik_trend", json!({"domain": "TST"}));
    assert_eq!(trend["rows"][1]["cells"]["web"], json!({"score": 75, "delta": 50}));
}

#[test]
fn a_signal_is_tripped_by_index_or_text_and_is_listed_until_the_next_record() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let only = json!({"criterion_id": "SEC-01", "surface": "web"});
    let second = server.call("kritik_signals", only.clone())["signals"][1].take();
    server.call("kritik_matrix", json!({"record": true}));

    for signal in ["1", "A check of our own"] {
        server.call("kritik_trip_signal", super::with(only.clone(), json!({"signal": signal})));
    }

    let tripped = server.call("kritik_signals", only.clone())["tripped_since_last_audit"].take();
    assert_eq!(
        each(&tripped, "signal"),
        [second["signal"].as_str().unwrap(), "A check of our own"]
    );
    server.call("kritik_matrix", json!({"record": true}));
    assert_eq!(server.call("kritik_signals", only)["tripped_since_last_audit"], json!([]));
}
