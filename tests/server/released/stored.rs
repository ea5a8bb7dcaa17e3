//! A map that a release wrote opens whole, gives the same answers, and loses nothing to a write.

use serde_json::{Value, json};

use super::{VERSIONS, fixture, fixture_lines, map_of};
use crate::support::maps::items;
use crate::support::{Repo, assert_has, each};

const SCORES: &str = "docs/quality/audits/2026-11/scores.json";
const FINDINGS: &str = "docs/quality/audits/2026-11/findings.json";
const PROFILE: &str = "docs/quality/profile.json";
const EARLIER_AUDIT: [&str; 2] =
    ["docs/quality/audits/2026-05/scores.json", "docs/quality/audits/2026-05/findings.json"];

/// A file of the map that version 0.1 wrote.
fn released_text(name: &str) -> String {
    fixture(&format!("0.1/map/{name}"))
}

fn released_json(name: &str) -> Value {
    released_text(name).parse().unwrap()
}

/// Asserts that `now` has all that `then` had. An object may have gained keys, and the wording of a
/// `note` is free to change.
#[track_caller]
fn assert_kept(then: &Value, now: &Value, at: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then {
                let Some(kept) = now.get(key) else { panic!("{at}.{key} is gone") };
                if key != "note" {
                    assert_kept(value, kept, &format!("{at}.{key}"));
                }
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "the length of {at}");
            for (index, (value, kept)) in then.iter().zip(now).enumerate() {
                assert_kept(value, kept, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(then, now, "{at}"),
    }
}

#[test]
fn it_opens_whole_and_reading_changes_no_byte() {
    VERSIONS.map(map_of).iter().for_each(assert_opens_whole);
}

fn assert_opens_whole(repo: &Repo) {
    let (before, bundle, mut server) = (repo.files(), repo.bundle(), repo.serve());

    assert_eq!(repo.run(&["validate"]).1, "The map is valid, with 0 warnings.\n");
    assert_eq!(server.call("list_nodes", json!({}))["total"], items(&bundle["nodes"]).len());
    let mut ends = 0;
    for node in items(&bundle["nodes"]) {
        let detail = server.call("get_node", json!({"node_id": node["id"]}));
        assert_eq!(detail["node"], *node);
        ends += items(&detail["edges"]).len();
    }
    assert_eq!(ends, 2 * items(&bundle["edges"]).len());
    let history = server.call("get_history", json!({"limit": 1000}));
    let oldest_first: Vec<Value> = items(&history["events"]).iter().rev().cloned().collect();
    assert_eq!(oldest_first, repo.journal());
    let profile: Value = repo.read(PROFILE).parse().unwrap();
    assert_eq!(repo.run(&["profile"]).1.parse::<Value>().unwrap(), profile);
    assert_eq!(repo.files(), before);
}

#[test]
fn each_answer_has_all_that_the_release_gave() {
    for version in VERSIONS {
        let repo = map_of(version);
        let mut server = repo.serve();
        for mut answer in fixture_lines(&format!("{version}/answers.jsonl")) {
            let (mut arguments, mut then) = (answer["arguments"].take(), answer["result"].take());
            let tool = answer["tool"].as_str().unwrap();
            // These two defaults gave a false all-clear, so the released one is spelt out.
            match tool {
                "kritik_matrix" => arguments["current"] = false.into(),
                "trace_node" => arguments["skip_navigation"] = false.into(),
                _ => {}
            }
            correct(version, &mut then);
            let now = server.call(tool, arguments.clone());
            assert_kept(&then, &now, &format!("{version}: {tool}({arguments})"));
        }
    }
}

/// Mends the results that a version got wrong.
fn correct(version: &str, result: &mut Value) {
    if let Some(Value::Object(health)) = result.get_mut("health") {
        // Version 0.1 didn't take Gherkin for a description.
        if version == "0.1" {
            health.remove("without_description");
        }
        // Version 0.2 counted its archived node as unhealthy.
        if version == "0.2" {
            for key in ["without_edges", "without_description", "without_screenshot"] {
                health[key]["count"] = (health[key]["count"].as_u64().unwrap() - 1).into();
                health[key]["ids"].as_array_mut().unwrap().retain(|id| id != "V-paper-pass");
            }
        }
    }
    // It also left out the Android shipment that had waited out an iOS release.
    if let Some(count) = result.pointer_mut("/releases/1/eventCount") {
        *count = 6.into();
    }
}

#[test]
#[should_panic(expected = "result.nodes[0].title is gone")]
fn a_key_that_left_an_answer_is_noticed() {
    let then = json!({"nodes": [{"id": "V-a", "title": "A"}]});
    assert_kept(&then, &json!({"nodes": [{"id": "V-a", "name": "A"}]}), "result");
}

#[test]
fn a_repair_finds_nothing_to_mend() {
    for repo in VERSIONS.map(map_of) {
        let before = repo.files();
        let result = repo.serve().call("apply_changes", json!({"repair": true}));
        assert_eq!(result["events"], json!([]));
        assert_eq!(repo.files(), before);
    }
}

#[test]
fn a_write_to_the_graph_changes_only_what_it_names() {
    let repo = map_of("0.1");
    let mut server = repo.serve();

    let patch = json!({"node_id": "V-semis-d-ete", "patch": {"status": "backlog"}});
    let result = server.call("update_node", patch);

    // That node is the bundle's last idea, and has numbers that no float can hold.
    let then = released_text(Repo::BUNDLE);
    let (before, after) = then.rsplit_once(r#""status": "idea""#).unwrap();
    assert_has(after, "123456789012345678901234567890");
    assert_eq!(repo.read(Repo::BUNDLE), format!(r#"{before}"status": "backlog"{after}"#));
    assert_eq!(each(&result["events"], "type"), ["node.status_changed"]);
    let appended = format!("{}{}\n", released_text(Repo::JOURNAL), result["events"][0]);
    assert_eq!(repo.read(Repo::JOURNAL), appended);
    server.assert_valid();
}

#[test]
fn its_audit_goes_on_with_every_earlier_score_and_finding() {
    let repo = map_of("0.1");
    let mut server = repo.serve();
    let stored = |name| repo.read(name).parse::<Value>().unwrap();

    let score = json!({"criterion_id": "TST-01", "surface": "api", "level": 2, "evidence": "ci"});
    let scored = server.call("kritik_score", score);
    let finding = json!({
        "criterion_id": "SEC-01", "surface": "api", "title": "Tokens are logged",
        "evidence": "server/log.ts:3", "impact": 3, "likelihood": 3, "cost": "S",
    });
    let opened = server.call("kritik_open_finding", finding);
    server.call("kritik_resolve_finding", json!({"finding_id": "F-2026-11-SEC-api-01"}));
    assert_eq!(repo.run(&["profile", "--weight", "TST=3"]).0, 0);

    let mut scores = released_json(SCORES);
    scores["assessments"].as_array_mut().unwrap().push(scored["assessment"].clone());
    assert_eq!(stored(SCORES), scores);
    assert_eq!(opened["finding"]["id"], "F-2026-11-SEC-api-02");
    let mut findings = released_json(FINDINGS);
    findings["findings"][0]["status"] = "resolved".into();
    findings["findings"].as_array_mut().unwrap().push(opened["finding"].clone());
    assert_eq!(stored(FINDINGS), findings);
    let mut profile = released_json(PROFILE);
    profile["domain_weights"]["TST"] = 3.into();
    assert_eq!(stored(PROFILE), profile);
    for name in EARLIER_AUDIT.into_iter().chain([Repo::BUNDLE]) {
        assert_eq!(repo.read(name), released_text(name));
    }
    assert!(repo.read(Repo::JOURNAL).starts_with(&released_text(Repo::JOURNAL)));
    server.assert_valid();
}
