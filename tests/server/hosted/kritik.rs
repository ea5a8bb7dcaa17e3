//! The quality tools on a project's folded `quality` section.

use serde_json::{Value, json};

use super::Hosted;
use super::stub::{Fault, list};
use crate::support::{Repo, assert_says, each};

const TRANSITION: &str = "POST /quality/events";
const OPEN: &str = "F-2026-06-SEC-api-01";

/// The example, with these of its audits uploaded.
fn audited(audits: &[&str]) -> Hosted {
    let (hosted, repo) = (Hosted::example(), Repo::example());
    let file =
        |name: &str| repo.read(&format!("docs/quality/{name}.json")).parse::<Value>().unwrap();
    let rows = |name, key| {
        let of_audit = |audit| list(&file(&format!("audits/{audit}/{name}"))[key]).to_vec();
        audits.iter().flat_map(of_audit).collect::<Vec<_>>()
    };
    hosted.stub.state().service.bundle["quality"] = json!({
        "framework_version": "0.1.0", "profile": file("profile"),
        "assessments": rows("scores", "assessments"), "findings": rows("findings", "findings"),
    });
    hosted
}

#[test]
fn with_the_same_criteria_the_reads_answer_as_in_the_repository() {
    let (hosted, repo) = (audited(&["2026-03", "2026-06"]), Repo::example());
    let (mut server, mut local) = (hosted.serve(), repo.serve());
    let section = hosted.stub.state().service.bundle["quality"].clone();
    let mut ids =
        [each(&section["assessments"], "criterion_id"), each(&section["findings"], "criterion_id")]
            .concat();
    ids.sort();
    ids.dedup();
    let mut criterion =
        |id| local.call("get_criteria", json!({"criterion_id": id}))["criterion"].take();
    let criteria: Vec<_> = ids.iter().map(&mut criterion).collect();
    let mut codes =
        each(&json!(criteria), "domain").into_iter().map(str::to_owned).collect::<Vec<_>>();
    codes.dedup();
    let domains: Vec<_> = codes.iter().map(|code| json!({"code": code, "name": code})).collect();
    let library = json!({"version": "0.1.0", "domains": domains, "criteria": criteria});
    repo.write("docs/quality/library.json", library.to_string());
    hosted.stub.state().service.bundle["quality"]["library"] = library;

    for (tool, arguments, keys) in [
        ("kritik_matrix", json!({}), &["matrix", "overall", "finding_counts", "lanes", "p0"][..]),
        ("kritik_trend", json!({}), &["total", "rows", "snapshots"]),
        (
            "kritik_issue",
            json!({"criterion_id": "SEC-08", "surface": "api", "finding_id": OPEN}),
            &["title", "labels", "body"],
        ),
        ("get_criteria", json!({"surface": "api"}), &["criteria"]),
    ] {
        let (mut there, mut here) =
            (server.call(tool, arguments.clone()), local.call(tool, arguments));
        // Only a repository has each audit's own rows, from which a trend's notes are exact.
        for rows in [&mut there, &mut here].into_iter().filter_map(|it| it["rows"].as_array_mut()) {
            rows.iter_mut().for_each(|row| row["note"] = Value::Null);
        }
        for key in keys {
            assert!(!here[key].is_null(), "{tool} has no {key}");
            assert_eq!(there[key], here[key], "{key} of {tool}");
        }
    }
}

#[test]
fn findings_are_one_pool_and_regressions_are_level_drops() {
    let hosted = audited(&["2026-03", "2026-06"]);
    let mut server = hosted.serve();
    let findings = server.call("kritik_findings", json!({"brief": true}));
    assert_eq!(findings["total"], 7);
    assert!(list(&findings["findings"]).iter().all(|finding| finding.get("audit_id").is_none()));
    assert_eq!(server.call("kritik_matrix", json!({}))["open_findings"], 5);

    let local = Repo::example().serve().call("kritik_regressions", json!({}));
    let drops: Vec<_> =
        list(&local["regressions"]).iter().filter(|row| row["kind"] == "level-drop").collect();
    assert!(!drops.is_empty());
    assert_eq!(server.call("kritik_regressions", json!({}))["regressions"], json!(drops));
    assert_eq!(hosted.stub.routes(), ["GET"; 3]);
}

#[test]
fn a_transition_posts_only_the_whitelisted_fields_and_only_once() {
    for (tool, arguments, event, status) in [
        (
            "kritik_resolve_finding",
            json!({"finding_id": OPEN, "resolved_by": "a1b2c3d"}),
            json!({"type": "quality.finding.resolved", "finding_id": OPEN, "resolved_by": "a1b2c3d"}),
            "resolved",
        ),
        (
            "kritik_accept_finding",
            json!({"finding_id": OPEN, "note": "Only staff can reach it."}),
            json!({"type": "quality.finding.accepted", "finding_id": OPEN, "reason": "Only staff can reach it."}),
            "accepted-risk",
        ),
    ] {
        let hosted = audited(&["2026-06"]);
        hosted.stub.state().service.bundle["quality"]["findings"][0]["node_ids"] =
            json!(["V-home"]);
        let mut server = hosted.serve();
        let result = server.call(tool, arguments.clone());
        assert_eq!(result["finding"]["status"], status);
        assert_eq!(result["events"], json!([hosted.stub.state().service.journal.last()]));
        let posted = hosted.stub.requests().pop().unwrap();
        assert_eq!(
            (posted.route(), posted.json()),
            (TRANSITION.into(), json!({"events": [event]}))
        );

        assert_eq!(
            server.call("kritik_findings", json!({"finding_id": OPEN}))["findings"][0]["status"],
            status
        );
        assert_eq!(server.call(tool, arguments)["events"], json!([]));
        assert_eq!(hosted.stub.routes(), ["GET"; 2]);
        assert!(hosted.folder.files().is_empty());
    }
}

#[test]
fn a_transition_that_the_service_cannot_take_says_why() {
    let hosted = audited(&["2026-06"]);
    let mut server = hosted.serve();
    let mut resolve = || server.refusal("kritik_resolve_finding", json!({"finding_id": OPEN}));
    hosted.stub.state().service.is_older = true;
    assert_says(&resolve(), &["too old", "Nothing was stored"]);
    hosted.stub.state().service.is_older = false;
    let refute = Fault::Before(|service| {
        service.bundle["quality"]["findings"][0]["status"] = "refuted".into()
    });
    hosted.stub.fail(TRANSITION, 1, refute);
    assert_says(&resolve(), &["not_open", OPEN, "Nothing was stored"]);
}

#[test]
fn auditing_is_refused_before_any_request_each_time_with_its_own_reason() {
    let hosted = audited(&["2026-06"]);
    let mut server = hosted.serve();
    let refused = [
        ("kritik_score", json!({})),
        ("kritik_open_finding", json!({})),
        ("kritik_signals", json!({})),
        ("kritik_trip_signal", json!({})),
        ("kritik_matrix", json!({"record": true})),
        ("kritik_matrix", json!({"audit_id": "2026-06"})),
        ("kritik_findings", json!({"audit_id": "2026-06"})),
        ("kritik_regressions", json!({"record": true})),
    ];
    let mut reasons = std::collections::HashSet::new();
    for (tool, arguments) in refused {
        let refusal = server.refusal(tool, arguments);
        assert_says(&refusal, &["hosted"]);
        assert!(reasons.insert(refusal.to_string()), "{refusal}");
    }
    assert!(hosted.stub.routes().is_empty());
}

#[test]
fn without_a_quality_section_the_tools_say_that_no_audit_was_uploaded() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    for (tool, arguments) in [
        ("kritik_matrix", json!({})),
        ("kritik_findings", json!({})),
        ("kritik_regressions", json!({})),
        ("kritik_issue", json!({"criterion_id": "SEC-08", "surface": "api"})),
        ("kritik_resolve_finding", json!({"finding_id": OPEN})),
        ("kritik_accept_finding", json!({"finding_id": OPEN, "note": "Rare."})),
    ] {
        assert_says(&server.refusal(tool, arguments), &["No audit was uploaded"]);
    }
    assert_eq!(server.call("kritik_trend", json!({}))["total"], 2);
}

#[test]
fn a_transition_with_u0000_is_refused_before_it_is_sent() {
    let hosted = audited(&["2026-06"]);
    let accept = json!({"finding_id": OPEN, "note": "Fine\0"});
    let refusal = hosted.serve().refusal("kritik_accept_finding", accept);
    assert_says(&refusal, &["events[0].reason", "U+0000"]);
    assert!(!hosted.stub.routes().contains(&TRANSITION.to_owned()));
}
