//! `next` in the overview.

use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, assert_has, each};

/// Each step's id or, if it stands for several things, its reason.
fn steps(next: &Value) -> Vec<&str> {
    items(next).iter().map(|it| it["id"].as_str().or(it["reason"].as_str()).unwrap()).collect()
}

#[test]
fn the_urgent_comes_first_and_every_call_opens_its_thing() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let overview = server.call("get_overview", json!({}));
    let reasons = each(&overview["next"], "reason");
    let first = |part: &str| reasons.iter().position(|it| it.contains(part)).unwrap();
    assert!(["P0", "blocked", "live elsewhere", "in development"].map(first).is_sorted());
    assert_eq!((first("P0"), reasons.len() <= 10), (0, true));

    for step in items(&overview["next"]) {
        let call = &step["call"];
        let opened = server.call(call["tool"].as_str().unwrap(), call["arguments"].clone());
        match step["id"].as_str() {
            Some(id) => assert_has(&opened.to_string(), id),
            None => assert_has(
                step["reason"].as_str().unwrap(),
                &format!(": {} in all", opened["total"]),
            ),
        }
    }
}

#[test]
fn a_long_list_leaves_a_place_for_each_other_reason_and_is_counted() {
    let blocked = |n| node(&format!("V-{n}"), json!({"metadata": {"blocked_by": "Legal"}}));
    let others = [
        node("AC-lags", json!({"metadata": {"platformStatuses": {"ios": "backlog"}}})),
        node("V-begun", json!({"status": "development"})),
        node("V-gone", json!({"status": "archived", "metadata": {"blocked_by": "Legal"}})),
    ];
    let repo = Repo::holding(&bundle((10..40).map(blocked).chain(others), &[]));

    let next = &repo.serve().call("get_overview", json!({}))["next"];

    assert_eq!(steps(next)[..2], ["V-10", "V-11"]);
    assert_eq!(next[0]["reason"], "It is blocked by: Legal");
    assert_eq!(
        steps(next)[7..],
        [
            "Blocked nodes: 30 in all.",
            "Acceptances that are live elsewhere, but not on ios: 1 in all.",
            "V-begun"
        ]
    );
}

#[test]
fn work_under_way_starts_with_the_latest_and_a_finished_map_has_nothing_next() {
    let repo = Repo::holding(&bundle((1..=6).map(|n| node(&format!("V-{n}"), json!({}))), &[]));
    let mut server = repo.serve();
    assert_eq!(server.call("get_overview", json!({}))["next"], json!([]));

    for n in [1, 6, 2, 5, 3] {
        server.call(
            "update_node",
            json!({"node_id": format!("V-{n}"), "patch": {"status": "development"}}),
        );
    }
    let overview = server.call("get_overview", json!({}));
    assert_eq!(
        steps(&overview["next"]),
        ["V-3", "V-5", "V-2", "Nodes that are in development: 5 in all."]
    );
}

#[test]
fn a_product_has_only_its_own_nodes_next() {
    let repo = Repo::example();
    let next = repo.serve().call("get_overview", json!({"product": "ops"}))["next"].to_string();
    assert!(next.contains("V-rebalancing-planner") && !next.contains("V-wallet"), "{next}");
}

#[test]
fn an_acceptance_whose_test_failed_comes_before_what_is_blocked() {
    let repo = super::tested();
    repo.edit(|map| map["nodes"][0]["metadata"] = json!({"blocked_by": "Legal"}));
    let case = r#"<testcase classname="cart.test.ts" name="AC-adds-up sums"><failure/></testcase>"#;
    repo.write("junit.xml", format!("<testsuite name=\"cart.test.ts\">{case}</testsuite>"));

    let next = &repo.serve().call("get_overview", json!({"results": ["junit.xml"]}))["next"];

    assert_eq!(steps(next), ["AC-adds-up", "V-cart"]);
    assert_eq!(next[0]["reason"], "A test of it failed on web.");
}
