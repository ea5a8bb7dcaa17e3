//! Everyday questions and changes, each in one call. The expected answers come from the example's
//! files, by other means than the server's.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::maps::{items, playing};
use crate::support::{Repo, Server, each};

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

fn ids(bundle: &Value, keep: impl Fn(&Value) -> bool) -> Vec<&str> {
    items(&bundle["nodes"]).iter().filter(|node| keep(node)).map(|node| text(node, "id")).collect()
}

/// How many edges lie between `start` and each node, by relaxing every edge until nothing changes.
fn distances<'a>(bundle: &'a Value, start: &'a str, ways: &[[&str; 2]]) -> BTreeMap<&'a str, u64> {
    let mut known = BTreeMap::from([(start, 0)]);
    for _ in items(&bundle["nodes"]) {
        for edge in items(&bundle["edges"]) {
            for [from, to] in ways {
                if let Some(further) = known.get(text(edge, from)).map(|distance| distance + 1) {
                    let best = known.entry(text(edge, to)).or_insert(further);
                    *best = further.min(*best);
                }
            }
        }
    }
    known
}

const AGAINST: [&str; 2] = ["target_id", "source_id"];
const ALONG: [&str; 2] = ["source_id", "target_id"];

#[test]
fn what_is_blocked_on_ios() {
    let repo = Repo::example();
    let answer = repo.serve().call("list_nodes", json!({"blocked": true, "platform": "ios"}));

    assert_eq!(each(&answer["nodes"], "id"), ["AC-a-top-up-shows-at-once", "V-wallet"]);
    for summary in items(&answer["nodes"]) {
        assert_eq!(
            summary["blocked_by"],
            repo.stored_node(text(summary, "id"))["metadata"]["blocked_by"]
        );
    }
}

#[test]
fn what_breaks_if_a_data_model_changes() {
    let repo = Repo::example();
    let (bundle, mut server) = (repo.bundle(), repo.serve());
    for model in ids(&bundle, |node| node["species"] == "data-model") {
        let answer = server.call("trace_node", json!({"node_id": model, "skip_navigation": false}));

        let reached = items(&answer["nodes"])
            .iter()
            .map(|node| (text(node, "id"), node["depth"].as_u64().unwrap()));
        assert!(reached.clone().is_sorted_by_key(|(_, depth)| depth));
        assert_eq!(
            BTreeMap::from_iter(reached.chain([(model, 0)])),
            distances(&bundle, model, &[AGAINST])
        );
    }
}

#[test]
fn how_two_nodes_are_connected() {
    let repo = Repo::example();
    let (bundle, mut server) = (repo.bundle(), repo.serve());
    for (goal, distance) in distances(&bundle, "V-sign-in", &[AGAINST, ALONG]) {
        let answer = server.call("trace_node", json!({"node_id": "V-sign-in", "to": goal}));

        let path = each(&answer["path"], "id");
        assert_eq!((path[0], path[distance as usize..].to_vec()), ("V-sign-in", vec![goal]));
        assert_eq!(items(&answer["edges"]).len() as u64, distance);
        for (step, edge) in path.windows(2).zip(items(&answer["edges"])) {
            assert!(items(&bundle["edges"]).contains(edge));
            assert!([AGAINST, ALONG].iter().any(|way| way.map(|end| text(edge, end)) == step));
        }
    }
}

#[test]
fn where_the_product_stands() {
    let repo = Repo::example();
    let answer = repo.serve().call("get_overview", json!({}));

    let (mut inventory, mut acceptances) = (json!({}), json!({}));
    let count = |cell: &mut Value| *cell = json!(cell.as_u64().unwrap_or(0) + 1);
    for node in items(&repo.bundle()["nodes"]) {
        count(&mut inventory[text(node, "species")][text(node, "status")]);
        for platform in items(&node["platforms"]).iter().filter(|_| node["species"] == "acceptance")
        {
            let platform = platform.as_str().unwrap();
            let there = node["metadata"]["platformStatuses"][platform].as_str();
            count(&mut acceptances[platform][there.unwrap_or(text(node, "status"))]);
        }
    }
    assert_eq!(
        (&answer["inventory"], &answer["delivery"]["acceptances"]),
        (&inventory, &acceptances)
    );
    // Of ten Android views, the wallet waits, and acceptances hold back the summary and the map.
    assert_eq!(
        answer["delivery"]["views"]["android"],
        json!({"backlog": 1, "development": 2, "live": 7})
    );
    assert_eq!(
        answer["blocked"]["ids"],
        json!(["AC-a-top-up-shows-at-once", "V-rebalancing-planner", "V-wallet"])
    );
    assert_eq!(answer["parity_gaps"]["count"], 3);
    assert_eq!(answer["values"]["emotional"], json!({"reduces-anxiety": 3, "provides-access": 1}));
    assert_eq!(each(&answer["project"]["products"], "id"), ["rider", "ops"]);
    assert_eq!(each(&answer["releases"], "version"), ["1.1.1", "1.1.0", "1.0.0"]);
    assert_eq!(
        json!([answer["unreleased_events"], answer["backlog"], answer["valid"]]),
        json!([4, {"ideas": 2, "requests": 2}, true])
    );
    assert!(answer.to_string().len() < 8_000);
}

#[test]
fn the_log_of_decisions() {
    let repo = Repo::example();
    let answer = repo.serve().call("list_nodes", json!({"species": "decision"}));

    assert_eq!(
        each(&answer["nodes"], "id"),
        ids(&repo.bundle(), |node| node["species"] == "decision")
    );
    assert_eq!(each(&answer["nodes"], "decision_status"), ["enacted", "superseded", "enacted"]);
    assert_eq!(each(&answer["nodes"], "decided_at"), ["2026-01-16", "2026-01-16", "2026-02-03"]);
}

#[test]
fn what_is_unreleased_or_new_since_a_date() {
    let repo = Repo::example();
    let (journal, mut server) = (repo.journal(), repo.serve());
    let newest = || journal.iter().rev();

    let unreleased = Vec::from_iter(newest().take_while(|event| event["type"] != "release.tagged"));
    assert_eq!(
        server.call("get_history", json!({"unreleased": true})),
        json!({"total": 4, "events": unreleased})
    );
    let new = Vec::from_iter(newest().filter(|event| text(event, "ts") >= "2026-06-12"));
    assert_eq!(server.call("get_history", json!({"since": "2026-06-12"}))["events"], json!(new));
}

#[test]
fn adding_a_feature() {
    let repo = Repo::example();
    let (before, mut server) = (repo.bundle(), repo.serve());
    let create = |species, title, metadata| json!({"tool": "create_node", "arguments": {"species": species, "title": title, "platforms": ["ios"], "metadata": metadata}});
    let link = |source, edge_type, target| json!({"tool": "add_edge", "arguments": {"source_id": source, "target_id": target, "edge_type": edge_type}});
    let changes = [
        create("view", "Pick", json!({})),
        create("view", "Held", json!({})),
        create("flow", "Reserve", playing(&["V-pick", "V-held"])),
        create("api-endpoint", "Hold", json!({})),
        create("data-model", "Hold", json!({})),
        create("acceptance", "Expires", json!({})),
        link("V-pick", "calls", "API-hold"),
        link("API-hold", "queries", "DM-hold"),
        link("AC-expires", "covers", "F-reserve"),
    ];

    server.call("apply_changes", json!({"changes": changes}));

    let after = repo.bundle();
    let new = |key: &str| {
        let new = items(&after[key]).iter().filter(|one| !items(&before[key]).contains(one));
        Vec::from_iter(new.map(|one| text(one, "id"))).join(" ")
    };
    assert_eq!(new("nodes"), "AC-expires API-hold DM-hold F-reserve V-held V-pick");
    assert_eq!(
        new("edges"),
        "e-AC-expires-F-reserve e-API-hold-DM-hold e-F-reserve-V-held e-F-reserve-V-pick e-V-pick-API-hold"
    );
    server.assert_valid();
}

#[test]
fn deleting_a_view_that_playlists_use() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let flows = || ["F-end-a-ride", "F-unlock-a-bike"].map(|id| repo.stored_node(id).to_string());
    let before = flows();

    server.call("delete_node", json!({"node_id": "V-station-map", "detach": true}));

    // One playlist names it at the top, the other inside a junction.
    assert_eq!(
        flows(),
        before.map(|flow| flow.replace(r#"{"type":"view","view_id":"V-station-map"},"#, ""))
    );
    assert!(!repo.read(Repo::BUNDLE).contains("V-station-map"));
    server.assert_valid();
}

#[test]
fn the_system_map_in_pages_within_the_limit() {
    let repo = Repo::example();
    let mut server = Server::start(&mut repo.command(&["--max-result-bytes", "4000"]));
    let (mut entities, mut offset) = (Vec::new(), json!(0));
    while !offset.is_null() {
        let page = server.call("get_map", json!({"map_id": "system", "offset": offset}));
        assert!(page.to_string().len() <= 4000);
        entities.extend([items(&page["nodes"]), items(&page["edges"])].concat());
        offset = page["next_offset"].clone();
    }

    let bundle = repo.bundle();
    let is_inside = |id: &str| ["V-", "API-", "DM-"].iter().any(|prefix| id.starts_with(prefix));
    let nodes = items(&bundle["nodes"]).iter().filter(|node| is_inside(text(node, "id")));
    let edges = items(&bundle["edges"])
        .iter()
        .filter(|edge| edge["edge_type"] != "composes" && is_inside(text(edge, "source_id")));
    assert_eq!(entities, Vec::from_iter(nodes.chain(edges).cloned()));
}

#[test]
fn saving_a_map_of_one_area() {
    let repo = Repo::example();
    let area = json!({"id": "wallet", "title": "Wallet", "kind": "system", "root_node_id": "V-wallet", "depth": 1});

    repo.serve().call("update_project", json!({"maps": [area]}));

    let map = repo.serve().call("get_map", json!({"map_id": "wallet"}));
    assert_eq!(
        each(&map["nodes"], "id"),
        ["API-post-top-ups", "DM-account", "DM-payment", "V-wallet"]
    );
    assert_eq!(repo.bundle()["project"]["metadata"]["maps"][1], area);
}
