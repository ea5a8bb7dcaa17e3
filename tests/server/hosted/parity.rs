//! One list of calls, put to both stores.

use serde_json::{Value, json};

use super::stub::{Stub, list};
use super::{Hosted, new_view, service_of};
use crate::support::{Repo, Server, each};

struct Both {
    repo: Repo,
    hosted: Hosted,
    servers: [Server; 2],
}

impl Both {
    fn of(repo: Repo) -> Self {
        let hosted = Hosted::of(Stub::start(service_of(&repo))).gated();
        let unpaged = ["--max-result-bytes", "0"];
        let servers =
            [repo.command(&unpaged), hosted.command(&unpaged)].map(|mut c| Server::start(&mut c));
        Self { repo, hosted, servers }
    }

    /// The outcome that both stores agree on.
    #[track_caller]
    fn attempt(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let [local, hosted] = self.servers.each_mut().map(|server| {
            server.attempt(tool, arguments.clone()).map(comparable).map_err(comparable)
        });
        assert_eq!(hosted, local, "{tool} {arguments}");
        hosted
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.attempt(tool, arguments).unwrap()
    }

    #[track_caller]
    fn assert_same_graph(&self) {
        let (local, mut hosted) =
            (self.repo.bundle(), self.hosted.stub.state().service.bundle.clone());
        for kind in ["nodes", "edges"] {
            hosted[kind]
                .as_array_mut()
                .unwrap()
                .sort_by_key(|entity| entity["id"].as_str().unwrap().to_owned());
        }
        assert_eq!(hosted, local);
    }
}

/// Without the stamps that each store puts on new events, and with one write's events in one order.
fn comparable(mut result: Value) -> Value {
    if let Some(Value::Array(events)) = result.get_mut("events") {
        for event in events.iter_mut().filter_map(Value::as_object_mut) {
            event.retain(|key, _| !["id", "ts", "actor"].contains(&key.as_str()));
            event.sort_keys();
        }
        events.sort_by_key(Value::to_string);
    }
    result
}

#[test]
fn every_read_answers_the_same_on_old_and_new_deployments() {
    // The stub's project has no audit uploaded.
    let repo = Repo::example();
    std::fs::remove_dir_all(repo.path("docs/quality")).unwrap();
    let mut both = Both::of(repo);
    // Tests are looked for only in a checkout, so both stores have one.
    for folder in [&both.repo, &both.hosted.folder] {
        folder.git(&["init"]);
    }
    for is_older in [false, true] {
        both.hosted.stub.state().service.is_older = is_older;
        for (tool, arguments) in [
            ("get_overview", json!({})),
            ("list_nodes", json!({})),
            ("list_nodes", json!({"blocked": true, "platform": "ios"})),
            ("get_node", json!({"node_id": "V-wallet"})),
            ("trace_node", json!({"node_id": "DM-ride"})),
            ("get_history", json!({"type": "node", "offset": 5, "limit": 1})),
            ("get_changelog", json!({})),
            ("get_changelog", json!({"version": "1.1.0"})),
            ("get_backlog", json!({})),
            ("list_maps", json!({})),
            ("get_map", json!({"map_id": "unlocking"})),
        ] {
            both.call(tool, arguments);
        }
        assert_eq!(both.call("validate_bundle", json!({}))["valid"], true);
        both.attempt("get_node", json!({"node_id": "V-walet"})).unwrap_err();
    }
}

#[test]
fn every_write_answers_the_same_and_leaves_the_same_graph() {
    let mut both = Both::of(Repo::example());
    let view = |id| json!({"type": "view", "view_id": id});
    let branch = json!({"type": "condition", "label": "Paid?", "if_true": [view("V-home")], "if_false": [view("V-wallet")]});
    let playlist = |entries| json!({"playlist": {"entries": entries}});
    let flow = json!({
        "species": "flow", "title": "Get a receipt", "platforms": ["web"],
        "metadata": playlist(json!([view("V-receipts"), branch])),
    });
    let update = |id, patch| json!({"node_id": id, "patch": patch});
    let reference =
        json!({"id": "design", "type": "url", "url": "https://design.example/receipts"});
    let batch = json!([
        {"tool": "create_node", "arguments": {"species": "data-model", "title": "Receipt", "platforms": ["web"]}},
        {"tool": "add_edge", "arguments": {"source_id": "V-wallet", "target_id": "DM-receipt", "edge_type": "displays"}},
    ]);
    for (tool, arguments) in [
        ("create_node", new_view("Receipts")),
        ("create_node", new_view("Receipts")),
        ("create_node", flow),
        (
            "update_node",
            update(
                "F-get-a-receipt",
                json!({"metadata": playlist(json!([view("V-receipts"), view("V-sign-in")]))}),
            ),
        ),
        ("update_node", update("V-receipts", json!({"title": "Reçus", "status": "development"}))),
        ("update_node", update("V-receipts", json!({"status": "development"}))),
        ("update_node", update("V-receipts", json!({"metadata": {"refs": [reference]}}))),
        (
            "update_node",
            update(
                "V-wallet",
                json!({"metadata": {"blocked_by": null, "platformStatuses": {"ios": "live"}}}),
            ),
        ),
        (
            "update_node",
            update(
                "DEC-charge-by-the-minute",
                json!({"metadata": {"decision_status": "deprecated"}}),
            ),
        ),
        (
            "add_edge",
            json!({"source_id": "V-receipts", "target_id": "DM-ride", "edge_type": "displays"}),
        ),
        ("remove_edge", json!({"edge_id": "e-API-post-rides-DM-ride"})),
        ("apply_changes", json!({"changes": batch, "dry_run": true})),
        ("apply_changes", json!({"changes": batch})),
        ("delete_node", json!({"node_id": "V-receipts", "detach": true})),
        ("delete_node", json!({"node_id": "DM-fault-report"})),
    ] {
        // Paths count from the stored order, which only a repository keeps sorted.
        let [local, hosted] = both.servers.each_mut().map(|server| {
            let mut result = comparable(server.call(tool, arguments.clone()));
            let mut rules: Vec<_> =
                list(&result["warnings"]).iter().map(|w| w["rule"].to_string()).collect();
            rules.sort();
            result["warnings"] = rules.into();
            if let Some(Value::Array(ids)) = result.get_mut("cascadedEdgeIds") {
                ids.sort_by_key(Value::to_string);
            }
            result
        });
        assert_eq!(hosted, local, "{tool} {arguments}");
        both.assert_same_graph();
    }
    both.servers.iter_mut().for_each(Server::assert_valid);
}

#[test]
fn a_project_edit_leaves_the_same_project_but_no_event() {
    let mut both = Both::of(Repo::example());
    let edit =
        json!({"title": "Spokes", "maps": [{"id": "all", "title": "All", "kind": "system"}]});
    let [local, hosted] =
        both.servers.each_mut().map(|server| server.call("update_project", edit.clone()));
    assert_eq!(hosted["project"], local["project"]);
    assert_eq!(hosted["events"], json!([]));
    both.assert_same_graph();
    both.attempt("update_project", json!({"root_node_id": "V-nowhere"})).unwrap_err();
    both.assert_same_graph();
}

#[test]
fn the_gate_refuses_the_same_writes_in_the_same_words() {
    let mut both = Both::of(Repo::example());
    let backwards = json!({"source_id": "DM-ride", "target_id": "V-home", "edge_type": "calls"});
    let batch = json!({"changes": [
        {"tool": "create_node", "arguments": {"species": "data-model", "title": "Receipt", "platforms": ["web"]}},
        {"tool": "add_edge", "arguments": backwards},
    ]});
    assert_eq!(both.attempt("add_edge", backwards).unwrap_err()["finding_count"], 1);
    assert_eq!(both.attempt("apply_changes", batch).unwrap_err()["index"], 1);
    both.attempt("delete_node", json!({"node_id": "V-scan-code"})).unwrap_err();
    both.assert_same_graph();
    assert_eq!(both.hosted.stub.state().service.version, 1);
}

#[test]
fn a_broken_map_gets_the_same_verdict_and_the_same_preexisting_findings() {
    let repo = Repo::example();
    repo.edit(|bundle| {
        bundle["edges"][0]["target_id"] = "V-gone".into();
        bundle["nodes"][8]["status"] = "idea".into();
        bundle["nodes"][9]["platforms"] = json!(["watch"]);
    });
    let mut both = Both::of(repo);
    let verdict = both.call("validate_bundle", json!({}));
    assert_eq!(verdict["valid"], false);
    assert!(
        each(&verdict["errors"], "rule").iter().any(|rule| rule.starts_with("journal")),
        "{verdict}"
    );

    let refusal = both.servers[1].refusal("create_node", new_view("Receipts"));
    let findings = list(&refusal["findings"]);
    assert!(
        findings.len() > 1 && findings.iter().all(|finding| finding["preexisting"] == true),
        "{refusal}"
    );
    let advice = refusal["message"].as_str().unwrap();
    assert!(advice.contains("apply_changes") && !advice.contains("--fix"), "{advice}");
}

#[test]
fn the_catalog_is_the_same() {
    let mut both = Both::of(Repo::example());
    let [local, hosted] =
        both.servers.each_mut().map(|server| server.request("tools/list", json!({})));
    assert!(!list(&hosted["result"]["tools"]).is_empty());
    assert_eq!(hosted, local);
    assert!(both.hosted.stub.routes().is_empty());
}
