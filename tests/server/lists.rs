//! `add` and `remove` of `update_node`, and the values that other Arkaik tools could not load.

use std::thread;

use serde_json::{Value, json};

use crate::graph_writes::recorded;
use crate::support::maps::{items, node, playing};
use crate::support::{Repo, assert_has, assert_says, each};

fn reference(id: &str) -> Value {
    json!({"id": id, "type": "url", "url": format!("https://example.com/{id}")})
}

#[test]
fn two_agents_that_add_to_one_list_both_keep_their_work() {
    let repo = recorded([node("V-a", json!({}))], &[]);
    thread::scope(|scope| {
        for agent in ["a", "b"] {
            let mut server = repo.serve();
            scope.spawn(move || {
                for n in 0..10 {
                    let refs = [reference(&format!("{agent}{n}"))];
                    server.call("update_node", json!({"node_id": "V-a", "add": {"refs": refs}}));
                }
            });
        }
    });
    assert_eq!(items(&repo.stored_node("V-a")["metadata"]["refs"]).len(), 20);
}

#[test]
fn adding_what_is_there_or_removing_what_is_not_changes_nothing() {
    let repo = recorded([node("AC-a", json!({"platforms": ["web"]}))], &[]);
    let mut server = repo.serve();
    let lists = json!({"platforms": ["ios"], "values": ["informs"], "refs": [reference("r")], "code_paths": ["a"], "code_names": ["b"]});
    let absent =
        json!({"platforms": ["android"], "refs": ["x"], "steps": ["V-x"], "code_paths": ["x"]});

    let first = server.call("update_node", json!({"node_id": "AC-a", "add": lists}));
    let again =
        server.call("update_node", json!({"node_id": "AC-a", "add": lists, "remove": absent}));

    assert_eq!(first["node"]["platforms"], json!(["web", "ios"]));
    assert_eq!(each(&first["events"], "type"), ["ref.added", "node.updated"]);
    assert_eq!((&again["node"], &again["events"]), (&first["node"], &json!([])));
    let all = json!({"platforms": ["ios"], "values": ["informs"], "refs": ["r"], "code_paths": ["a"], "code_names": ["b"]});
    let emptied =
        server.call("update_node", json!({"node_id": "AC-a", "remove": all}))["node"].take();
    assert_eq!(
        emptied["metadata"],
        json!({"values": [], "refs": [], "code_paths": [], "code_names": []})
    );
    assert_says(
        &server.refusal("update_node", json!({"node_id": "AC-a"})),
        &["`patch`, `add` or `remove`"],
    );
}

#[test]
fn another_ref_under_a_taken_id_is_refused_unless_the_call_replaces_it() {
    let repo = recorded([node("V-a", json!({"metadata": {"refs": [reference("r")]}}))], &[]);
    let mut server = repo.serve();
    let other = json!({"refs": [{"id": "r", "type": "url", "url": "https://example.com/other"}]});

    assert_says(
        &server.refusal("update_node", json!({"node_id": "V-a", "add": other})),
        &["`r`", "remove.refs"],
    );
    server.call("update_node", json!({"node_id": "V-a", "add": other, "remove": {"refs": ["r"]}}));

    assert_eq!(repo.stored_node("V-a")["metadata"], other);
}

#[test]
fn a_step_is_always_appended_with_its_edge_and_is_removed_by_its_node() {
    let flow = node("F-a", json!({"metadata": playing(&["V-a"])}));
    let repo =
        recorded([flow, node("V-a", json!({})), node("V-b", json!({}))], &["F-a composes V-a"]);
    let mut server = repo.serve();
    let steps = playing(&["V-b", "V-a"])["playlist"]["entries"].take();

    let added = server.call("update_node", json!({"node_id": "F-a", "add": {"steps": steps}}));
    let removed =
        server.call("update_node", json!({"node_id": "F-a", "remove": {"steps": ["V-a"]}}));

    assert_eq!(added["node"]["metadata"], playing(&["V-a", "V-b", "V-a"]));
    assert_eq!(each(&added["edges"], "id"), ["e-F-a-V-b"]);
    assert_eq!(removed["node"]["metadata"], playing(&["V-b"]));
    assert_says(
        &server.refusal("update_node", json!({"node_id": "V-a", "add": {"steps": steps}})),
        &["Only a flow"],
    );
}

#[test]
fn a_batch_detaches_many_nodes_with_one_event_for_each_flow() {
    let views = ["V-a", "V-b", "V-c"];
    let nodes = views.map(|id| node(id, json!({}))).into_iter();
    let flow = node("F-a", json!({"metadata": playing(&views)}));
    let repo = recorded(
        nodes.chain([flow]),
        &["F-a composes V-a", "F-a composes V-b", "F-a composes V-c"],
    );
    let delete = |id| json!({"tool": "delete_node", "arguments": {"node_id": id, "detach": true}});
    let again = json!({"tool": "create_node", "arguments": {"species": "view", "title": "A", "platforms": ["web"]}});
    let steps = playing(&["V-a"])["playlist"]["entries"].take();
    let replay =
        json!({"tool": "update_node", "arguments": {"node_id": "F-a", "add": {"steps": steps}}});

    let result = repo
        .serve()
        .call("apply_changes", json!({"changes": [delete("V-a"), delete("V-b"), again, replay]}));

    assert_eq!(repo.stored_node("F-a")["metadata"], playing(&["V-c", "V-a"]));
    assert_eq!(
        each(&result["events"], "type")[..3],
        ["node.updated", "node.deleted", "node.deleted"]
    );
    assert_eq!(result["results"][1]["node_ids"], json!(["F-a", "V-b"]));
}

#[test]
fn values_that_the_app_would_not_import_are_refused_and_a_null_is_left_out() {
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), repo.serve());
    let with = |key: &str, value: Value| {
        let mut reference = reference("r");
        reference[key] = value;
        json!({"refs": [reference]})
    };
    for (metadata, key) in [
        (with("title", json!(5)), "title"),
        (with("external_status", json!(true)), "external_status"),
        (with("synced_at", json!({})), "synced_at"),
        (json!({"platformScreenshots": {"web": {"url": "a.png"}}}), "platformScreenshots"),
    ] {
        assert_says(
            &server.refusal(
                "update_node",
                json!({"node_id": "V-home", "patch": {"metadata": metadata}}),
            ),
            &[key],
        );
        let new =
            json!({"species": "view", "title": "V", "platforms": ["web"], "metadata": metadata});
        assert_says(&server.refusal("create_node", new), &[key]);
    }
    for (holder, key, value) in [
        ("layout", "direction", json!(1)),
        ("display", "images", json!("yes")),
        ("display", "minimap_color", json!(null)),
    ] {
        let map = json!({"id": "m", "title": "M", "kind": "system", holder: {key: value}});
        assert_says(
            &server.refusal("update_project", json!({"maps": [map]})),
            &[&format!("maps[0].{holder}.{key}")],
        );
    }
    assert!(repo.files() == before);

    let saved = server
        .call("update_node", json!({"node_id": "V-sign-in", "add": with("title", Value::Null)}));
    assert_eq!(items(&saved["node"]["metadata"]["refs"]).last(), Some(&reference("r")));
}

#[test]
fn an_idea_or_a_finding_that_only_shares_a_title_is_stored_and_the_note_names_the_earlier_one() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let first = server.call("propose_idea", json!({"title": "Tandem bikes"}));
    let second = server.call("file_request", json!({"title": "tandem  bikes"}));
    assert_eq!((&first["note"], items(&second["events"]).len()), (&Value::Null, 1));
    assert_has(second["note"].as_str().unwrap(), first["events"][0]["id"].as_str().unwrap());

    let mut finding = json!({"criterion_id": "SEC-01", "surface": "web", "title": "Weak", "evidence": "a.ts",
        "impact": 1, "likelihood": 1, "cost": "S"});
    let first = server.call("kritik_open_finding", finding.clone());
    finding["evidence"] = "b.ts".into();
    let second = server.call("kritik_open_finding", finding);
    assert_ne!(first["finding"]["id"], second["finding"]["id"]);
    assert_has(second["note"].as_str().unwrap(), first["finding"]["id"].as_str().unwrap());
}
