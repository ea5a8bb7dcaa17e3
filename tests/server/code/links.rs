//! Storing rules and links, and the way from a file to its nodes and back.

use serde_json::{Value, json};

use super::{CART, ORDERS, TABLES, drift, linked, loose_shop, rules};
use crate::support::maps::{items, payloads};
use crate::support::{Repo, assert_has, assert_says, each};

#[test]
fn list_nodes_keeps_the_nodes_of_files_folders_and_absolute_paths() {
    let repo = loose_shop();
    repo.add_nodes([linked("V-all", &["app"])]);
    let mut server = repo.serve();
    let mut ids =
        |arguments: Value| each(&server.call("list_nodes", arguments)["nodes"], "id").join(" ");
    assert_eq!(ids(json!({"paths": [CART]})), "V-cart V-all");
    assert_eq!(ids(json!({"paths": ["./db/", repo.path(ORDERS)]})), "API-order DM-orders");
    assert_eq!(ids(json!({"paths": ["."], "species": "data-model"})), "DM-orders");
    assert_eq!(ids(json!({"paths": ["app/not/written/yet.tsx"]})), "V-all");
    assert_eq!(ids(json!({"paths": ["ap", "README.md"]})), "");
}

#[test]
fn get_node_gives_the_first_twenty_places_with_the_items_first() {
    let repo = loose_shop();
    repo.write("db/2.sql", "\n\ncreate table Orders;");
    for n in 0..25 {
        repo.write(&format!("a/{n}.ts"), "");
    }
    repo.edit_node("DM-orders", |node| node["metadata"] = json!({"code_paths": ["a", TABLES]}));
    let mut server = repo.serve();
    let table = server.call("get_node", json!({"node_id": "DM-orders"}));
    assert_eq!((items(&table["code"]).len(), &table["code_total"]), (20, &json!(27)));
    assert_eq!(
        items(&table["code"])[..3],
        [
            json!({"path": TABLES, "line": 1}),
            json!({"path": "db/2.sql", "line": 3}),
            json!({"path": "a/0.ts"})
        ]
    );
    assert_eq!(server.call("get_node", json!({"node_id": "AC-checkout"})).get("code"), None);
}

#[test]
fn a_map_without_links_has_no_code_and_says_how_to_get_some() {
    let repo = Repo::example();
    let mut server = repo.serve();
    assert_eq!(server.call("get_node", json!({"node_id": "V-home"})).get("code"), None);
    let listing = server.call("list_nodes", json!({"paths": ["src"]}));
    assert_eq!(listing["total"], 0);
    assert_has(listing["note"].as_str().unwrap(), "sync_map");
}

#[test]
fn rules_are_added_replaced_and_removed_by_id() {
    let repo = loose_shop();
    repo.edit(|map| map["project"]["metadata"]["code_rules"][0]["theirs"] = 1.into());
    let mut server = repo.serve();
    let mut pages = json!({"id": "pages", "species": "view", "paths": ["app"]});
    let jobs = json!({"id": "jobs", "species": "flow", "paths": ["jobs"]});
    let result = server.call(
        "update_project",
        json!({"code_rules": [jobs, pages], "remove_code_rules": ["routes"]}),
    );
    assert_eq!(items(&payloads(&result)).last().unwrap()["fields"], json!(["metadata.code_rules"]));
    pages["theirs"] = 1.into();
    assert_eq!(
        repo.bundle()["project"]["metadata"]["code_rules"],
        json!([pages, rules()[2], jobs])
    );
    assert_says(
        &server.refusal("update_project", json!({"remove_code_rules": ["table"]})),
        &["code rule", "tables"],
    );
}

#[test]
fn a_link_of_the_wrong_shape_is_stored_with_a_note_and_a_warning() {
    let repo = loose_shop();
    let mut server = repo.serve();
    for (metadata, words) in [
        (json!({"code_names": "orders"}), "not an array of strings"),
        (json!({"code_names": null, "code_paths": ["/etc"]}), "is absolute"),
    ] {
        let result = server
            .call("update_node", json!({"node_id": "DM-orders", "patch": {"metadata": metadata}}));
        assert_has(result["note"].as_str().unwrap(), words);
        assert!(each(&result["warnings"], "rule").contains(&"code-link-shape"), "{result}");
    }
    server.assert_valid();
}

#[test]
fn a_stored_rule_of_the_wrong_shape_is_a_warning_and_the_others_still_run() {
    let repo = loose_shop();
    let outside = json!({"id": "outside", "species": "view", "paths": ["../x"]});
    repo.set_rules(json!([5, {"id": "bare"}, outside, rules()[2]]));
    repo.append(TABLES, "create table fresh;");
    let mut server = repo.serve();
    let verdict = server.call("validate_bundle", json!({}));
    let warnings = each(&verdict["warnings"], "rule");
    assert_eq!(warnings.iter().filter(|rule| **rule == "code-link-shape").count(), 3);
    assert_eq!(verdict["valid"], true);
    let check = server.check("");
    assert_eq!(drift(&check), ["unmapped fresh"]);
    assert_has(check["note"].as_str().unwrap(), "wrong shape");
}
