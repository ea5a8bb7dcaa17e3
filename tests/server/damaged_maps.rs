//! Writes to maps that a hand or a merge has left odd lose nothing, and aren't blocked needlessly.

use serde_json::{Value, json};

use crate::support::{Repo, assert_says, each};

fn edges(bundle: &mut Value) -> &mut Vec<Value> {
    bundle["edges"].as_array_mut().unwrap()
}

fn edge(id: &str, source: &str, target: &str) -> Value {
    json!({"id": id, "project_id": "spoke", "source_id": source, "target_id": target, "edge_type": "displays"})
}

#[test]
fn removing_one_of_two_edges_that_share_an_id_keeps_the_other() {
    let spare = json!({"species": "view", "title": "Spare", "platforms": ["web"]});
    for (tool, arguments) in
        [("delete_node", json!({"node_id": "V-spare"})), ("remove_edge", json!({"edge_id": "e1"}))]
    {
        let repo = Repo::example();
        let mut server = repo.serve();
        server.call("create_node", spare.clone());
        let kept = edge("e1", "V-wallet", "DM-station");
        repo.edit(|bundle| edges(bundle).extend([edge("e1", "V-spare", "DM-bike"), kept.clone()]));
        server.call(tool, arguments);
        assert_eq!(
            edges(&mut repo.bundle()).iter().filter(|it| it["id"] == "e1").collect::<Vec<_>>(),
            [&kept]
        );
    }
}

#[test]
fn a_doubled_edge_is_mended_by_removing_and_adding_it() {
    let repo = Repo::example();
    let clean = repo.bundle();
    let first = &clean["edges"][0];
    repo.edit(|bundle| edges(bundle).push(first.clone()));
    let ends = json!({"source_id": first["source_id"], "target_id": first["target_id"], "edge_type": first["edge_type"]});
    let changes = json!([{"tool": "remove_edge", "arguments": {"edge_id": first["id"]}}, {"tool": "add_edge", "arguments": ends}]);
    repo.serve().call("apply_changes", json!({"changes": changes}));
    assert_eq!(repo.bundle(), clean);
}

#[test]
fn a_node_can_go_with_an_edge_whose_only_event_is_its_removal() {
    let repo = Repo::example();
    let removal = json!({"id": "R", "ts": "2026-07-01T00:00:00Z", "type": "edge.removed", "edge_id": "e-V-home-V-sign-in"});
    repo.write(Repo::JOURNAL, format!("{}{removal}\n", repo.read(Repo::JOURNAL)));
    let mut server = repo.serve();
    let result = server.call("delete_node", json!({"node_id": "V-sign-in", "detach": true}));
    assert_eq!(
        (&result["events"][0]["edge_id"], &result["events"][0]["baseline"]),
        (&removal["edge_id"], &json!(true))
    );
    server.assert_valid();
}

#[test]
fn a_status_event_follows_an_oddly_spelt_future_one_as_text_too() {
    for ts in ["2130-01-01t00:00:00z", "21300101T000000Z"] {
        let repo = Repo::example();
        let last = json!({"id": "S", "ts": ts, "type": "node.status_changed", "node_id": "V-wallet", "from": "idea", "to": "development"});
        repo.write(Repo::JOURNAL, format!("{}{last}\n", repo.read(Repo::JOURNAL)));
        let result = repo
            .serve()
            .call("update_node", json!({"node_id": "V-wallet", "patch": {"status": "live"}}));
        assert!(result["events"][0]["ts"].as_str().unwrap() > ts, "{result}");
    }
}

#[test]
fn saving_a_map_never_overwrites_project_metadata_of_another_shape() {
    for metadata in [json!({"maps": {"mine": {"title": "Keep"}}}), json!("notes")] {
        let repo = Repo::example();
        repo.edit(|bundle| bundle["project"]["metadata"] = metadata);
        let before = repo.files();
        let refusal = repo.serve().refusal(
            "update_project",
            json!({"maps": [{"id": "m", "title": "M", "kind": "system"}]}),
        );
        assert_says(&refusal, &["would be overwritten"]);
        assert_eq!(repo.files(), before);
    }
}

#[test]
fn a_new_ref_needs_the_type_that_its_event_names() {
    let patch = json!({"metadata": {"refs": [{"id": "r", "url": "https://example.com"}]}});
    let refusal = Repo::example()
        .serve()
        .refusal("update_node", json!({"node_id": "V-home", "patch": patch}));
    assert_eq!(each(&refusal["findings"], "path"), ["metadata.refs"]);
}

#[test]
fn an_empty_description_is_stored_and_an_empty_audit_id_is_not_given() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let view =
        json!({"species": "view", "title": "Spare", "platforms": ["web"], "description": ""});
    assert_eq!(server.call("create_node", view)["node"]["description"], "");
    assert_eq!(
        server.call("propose_idea", json!({"title": "I", "description": ""}))["events"][0]["description"],
        ""
    );
    assert_eq!(server.call("kritik_matrix", json!({"audit_id": ""}))["audit_id"], "2026-06");
}

#[test]
fn a_later_page_of_a_recording_call_records_nothing() {
    let repo = Repo::example();
    let before = repo.files();
    assert_eq!(
        repo.serve().call("kritik_matrix", json!({"record": true, "offset": 1}))["events"],
        json!([])
    );
    assert_eq!(repo.files(), before);
}
