use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{defect, open, put, stored, unaudited, with};
use crate::support::{Repo, assert_says, each};

#[test]
fn an_opened_finding_is_announced_with_a_severity_that_is_never_stored() {
    let repo = Repo::example();
    let mut server = repo.serve();

    let opened = open(
        &mut server,
        json!({"surface": "api", "impact": 4, "cost": "S", "node_ids": ["V-wallet"]}),
    );

    let finding = &stored(&repo, "audits/2026-06/findings.json")["findings"][3];
    assert_eq!(&opened["finding"], finding);
    assert_eq!(
        (&finding["id"], &finding["detail"]),
        (&json!("F-2026-06-SEC-api-02"), &json!("A defect"))
    );
    assert_eq!((finding.get("severity"), finding.get("priority")), (None, None));
    let event = repo.journal().pop().unwrap();
    assert_eq!(
        json!([event["type"], event["severity"], event["priority"], event["node_ids"]]),
        json!(["quality.finding.opened", "high", "P0", ["V-wallet"]])
    );
    server.assert_valid();
}

#[test]
fn severity_and_priority_change_at_each_bound_and_a_cheap_fix_moves_up_a_lane() {
    let repo = unaudited();
    let mut server = repo.serve();
    for (impact, likelihood, severity, dear, cheap) in [
        (5, 4, "critical", "P0", "P0"),
        (4, 4, "high", "P1", "P0"),
        (4, 3, "high", "P1", "P0"),
        (5, 2, "medium", "P2", "P1"),
        (3, 2, "medium", "P2", "P1"),
        (5, 1, "low", "P3", "P2"),
        (2, 1, "low", "P3", "P2"),
        (1, 1, "info", "P3", "P3"),
    ] {
        for (cost, priority) in [("XL", dear), ("S", cheap)] {
            let opened = open(
                &mut server,
                json!({"impact": impact, "likelihood": likelihood, "cost": cost}),
            );
            assert_eq!(
                json!([opened["severity"], opened["priority"]]),
                json!([severity, priority])
            );
        }
    }
}

#[test]
fn a_refuted_finding_is_stored_without_an_event() {
    let repo = unaudited();
    let opened =
        open(&mut repo.serve(), json!({"audit_id": "a", "verification": {"verdict": "REFUTED"}}));
    assert_eq!(stored(&repo, "audits/a/findings.json")["findings"][0]["status"], "refuted");
    assert_eq!((&opened["events"], repo.journal().len()), (&json!([]), 0));
}

#[test]
fn a_taken_id_an_unknown_node_or_a_blank_title_is_refused() {
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), repo.serve());
    for (change, says) in [
        (json!({"finding_id": "F-2026-06-SEC-api-01"}), "already has"),
        (json!({"finding_id": "x".repeat(201)}), "at most 200"),
        (json!({"node_ids": ["V-walet"]}), "Nearest: V-wallet"),
        (json!({"title": ""}), "`title` is blank"),
        (json!({"surface": "android"}), "no profile surface"),
    ] {
        assert_says(&server.refusal("kritik_open_finding", defect(change)), &[says]);
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn ten_findings_opened_in_parallel_from_two_processes_get_ten_ids() {
    let repo = unaudited();
    let mut servers = [repo.serve(), repo.serve()];
    for turn in 0..10 {
        let arguments = defect(json!({"audit_id": "a", "evidence": format!("a.rs:{turn}")}));
        servers[turn % 2]
            .send("tools/call", json!({"name": "kritik_open_finding", "arguments": arguments}));
    }
    let answered = (0..10).map(|turn| {
        let reply = servers[turn % 2].receive().unwrap();
        let result: Value =
            reply["result"]["content"][0]["text"].as_str().unwrap().parse().unwrap();
        result["finding"]["id"].as_str().unwrap().to_owned()
    });

    let ids = Vec::from_iter(answered.collect::<BTreeSet<_>>());
    assert_eq!(ids, Vec::from_iter((1..=10).map(|number| format!("F-a-SEC-web-{number:02}"))));
    assert_eq!(each(&stored(&repo, "audits/a/findings.json")["findings"], "id"), ids);
    assert_eq!(each(&repo.journal().into(), "finding_id"), ids);
}

#[test]
fn a_transition_changes_the_finding_in_its_own_audit_and_repeating_it_writes_nothing() {
    for (tool, more, status, kind) in [
        (
            "kritik_resolve_finding",
            json!({"resolved_by": "#9"}),
            "resolved",
            "quality.finding.resolved",
        ),
        (
            "kritik_accept_finding",
            json!({"note": "Rare"}),
            "accepted-risk",
            "quality.finding.accepted",
        ),
    ] {
        let repo = Repo::example();
        let mut server = repo.serve();
        let was = stored(&repo, "audits/2026-03/findings.json")["findings"][1].take();
        let arguments = with(json!({"finding_id": was["id"]}), more);

        let closed = server.call(tool, arguments.clone());

        let change = match status {
            "resolved" => json!({"status": status, "resolved_by": "#9"}),
            _ => {
                json!({"status": status, "detail": format!("{}\n\nAccepted risk: Rare", was["detail"].as_str().unwrap())})
            }
        };
        assert_eq!(closed["finding"], with(was, change));
        assert_eq!(stored(&repo, "audits/2026-03/findings.json")["findings"][1], closed["finding"]);
        let event = repo.journal().pop().unwrap();
        assert_eq!(json!([event["type"], event["node_ids"]]), json!([kind, ["API-get-stations"]]));
        let before = repo.files();
        let again = server.call(tool, arguments);
        assert!(again["note"].as_str().unwrap().contains("already"));
        assert_eq!((&again["events"], repo.files()), (&json!([]), before));
    }
}

#[test]
fn only_a_known_open_finding_can_be_accepted() {
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), repo.serve());
    for (id, note, says) in [
        ("F-2026-03-REL-api-01", "Fine", "only an open one"),
        ("F-2026-06-SEC-api-1", "Fine", "Nearest: F-2026-06-SEC-api-01"),
        ("F-2026-06-SEC-api-01", "", "`note` is blank"),
    ] {
        assert_says(
            &server.refusal("kritik_accept_finding", json!({"finding_id": id, "note": note})),
            &[says],
        );
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn filters_combine_across_audits_and_a_mistyped_one_is_refused() {
    let repo = Repo::example();
    let mut server = repo.serve();
    for (filter, ids) in [
        (json!({"status": "open", "surface": "ios"}), &["F-2026-03-TST-ios-01"][..]),
        (json!({"priority": "P0"}), &["F-2026-03-REL-api-01", "F-2026-06-SEC-api-01"]),
        (json!({"priority": "P0", "audit_id": "2026-06"}), &["F-2026-06-SEC-api-01"]),
        (json!({"node_id": "V-ride-summary"}), &["F-2026-03-PRV-ios-01", "F-2026-06-REL-web-01"]),
        (json!({"criterion_id": "REL-02"}), &["F-2026-06-REL-api-01"]),
        (json!({"finding_id": "F-2026-03-PRV-api-01"}), &["F-2026-03-PRV-api-01"]),
        (json!({"criterion_id": "AGT-01"}), &[]),
    ] {
        assert_eq!(each(&server.call("kritik_findings", filter)["findings"], "id"), ids);
    }
    for key in ["surface", "criterion_id", "finding_id", "audit_id"] {
        assert_says(
            &server.refusal("kritik_findings", json!({key: "typo"})),
            &["`typo`", "Nearest"],
        );
    }
}

#[test]
fn five_thousand_findings_are_graded_and_paged_whole() {
    let repo = unaudited();
    let row = |n| {
        defect(
            json!({"id": format!("F-a-SEC-web-{n:02}"), "impact": 5, "likelihood": 5, "essay": "long"}),
        )
    };
    put(&repo, "audits/a/findings.json", json!({"findings": Vec::from_iter((1..=5000).map(row))}));
    let mut server = repo.serve();

    let (mut offset, mut ids) = (json!(0), BTreeSet::new());
    while !offset.is_null() {
        let page = server.call("kritik_findings", json!({"brief": true, "offset": offset}));
        assert!(page.to_string().len() <= 48_000);
        assert_eq!(
            (page["findings"][0].get("evidence"), page["findings"][0].get("essay")),
            (None, None)
        );
        ids.extend(each(&page["findings"], "id").into_iter().map(str::to_owned));
        offset = page["next_offset"].clone();
    }

    assert_eq!(ids.len(), 5000);
    let matrix = server.call("kritik_matrix", json!({}));
    assert_eq!((&matrix["lanes"]["P0"], &matrix["totals"]["p0"]), (&json!(5000), &json!(5000)));
    assert_eq!(open(&mut server, json!({}))["finding"]["id"], "F-a-SEC-web-5001");
}
