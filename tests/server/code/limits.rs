//! Answers that know their limits.

use serde_json::{Value, json};

use super::drawing::{LEND, drawn_lender, replace};
use crate::support::maps::{bundle, node};
use crate::support::{Repo, assert_has, each};

fn note(repo: &Repo, trace: Value) -> String {
    repo.serve().call("trace_node", trace)["note"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_trace_on_a_map_that_was_never_scanned_says_so() {
    let nodes = ["V-a", "API-b", "API-c", "DM-d", "AC-e"].map(|id| node(id, json!({})));
    let repo = Repo::holding(&bundle(nodes, &["V-a calls API-b"]));
    let of = |id: &str| note(&repo, json!({"node_id": id}));
    assert_has(
        &of("DM-d"),
        "No data-model has an edge that the code would give it, because the code was not scanned.",
    );
    assert_has(&of("API-c"), "Nothing on the map depends on it. The code was not scanned");
    assert_eq!([of("API-b"), of("AC-e")], ["", "Nothing on the map depends on it."]);
}

#[test]
fn a_trace_names_the_blind_spots_on_its_way_and_no_others() {
    let repo = drawn_lender();
    repo.add_nodes([node("API-stripe", json!({}))]);
    assert_has(&note(&repo, json!({"node_id": "API-stripe"})), "No stack finds its code");
    assert_eq!(note(&repo, json!({"node_id": "DM-loans"})), "");

    replace(
        &repo,
        "web/App.tsx",
        "<p key",
        "<p onClick={() => fetch(loan.link, { method: 'POST' })} key",
    );
    let hidden = "Blind spots on the way may hide edges, in web/App.tsx:14.";
    for (id, direction, expected) in [
        ("V-loans", "dependencies", hidden),
        ("V-tools", "dependencies", ""),
        (LEND, "dependents", hidden),
        ("API-get-api-tools", "dependents", ""),
    ] {
        for format in ["list", "mermaid"] {
            assert_eq!(
                note(&repo, json!({"node_id": id, "direction": direction, "format": format})),
                expected,
                "{id}"
            );
        }
    }
}

#[test]
fn unused_endpoints_and_tables_are_counted_and_listed_with_what_is_unknown() {
    let repo = drawn_lender();
    repo.append("schema.sql", "create table fees (id int);");
    repo.serve().call(
        "create_node",
        json!({"species": "api-endpoint", "title": "Planned", "platforms": ["web"]}),
    );
    let mut server = repo.serve();
    server.call("sync_map", json!({"create": true}));
    server.call("update_node", json!({"node_id": "V-loans", "patch": {"status": "archived"}}));
    let overview = server.call("get_overview", json!({}));
    assert_has(overview["unused_note"].as_str().unwrap(), "outside callers");
    assert_has(&repo.printed(0, &["status"]), "no known query    1  DM-fees");
    for (key, id) in [("unused_endpoint", "API-get-api-loans"), ("unused_table", "DM-fees")] {
        assert_eq!(overview["health"][key], json!({"count": 1, "ids": [id]}));
        let listed = server.call("list_nodes", json!({"health": key}));
        assert_eq!(each(&listed["nodes"], "id"), [id]);
        assert_has(listed["note"].as_str().unwrap(), "outside callers");
    }
}

#[test]
fn archiving_or_deleting_what_live_nodes_use_names_them() {
    let repo = drawn_lender();
    let mut server = repo.serve();
    let archive = |id: &str| json!({"node_id": id, "patch": {"status": "archived"}});
    assert_has(
        server.call("update_node", archive(LEND))["note"].as_str().unwrap(),
        "`V-tools` calls it.",
    );
    let deleted = server.call("delete_node", json!({"node_id": "DM-loans"}));
    assert_has(deleted["note"].as_str().unwrap(), "live nodes: `API-get-api-loans` queries it.");
    assert_eq!(server.call("update_node", archive("V-loans")).get("note"), None);
    assert_eq!(server.call("update_node", archive("API-get-api-loans")).get("note"), None);
}
