//! `check --base`: only what is new.

use serde_json::json;

use super::{CART, ORDERS, TABLES, committed, drift, linked, loose_shop, rules, shop};
use crate::support::maps::node;
use crate::support::{Repo, assert_has, each};

#[test]
fn old_drift_of_every_kind_is_left_out_and_new_drift_is_listed() {
    let repo = loose_shop();
    let drift_of = |age: &str| {
        repo.write(
            &format!("db/{age}.sql"),
            format!("create table {age}_table; create table {age}_idea;"),
        );
        repo.add_nodes([
            linked(&format!("V-{age}"), &["gone"]),
            node(
                &format!("DM-{age}"),
                json!({"title": "Lost", "metadata": {"code_names": ["gone"]}}),
            ),
            node(&format!("DM-{age}-idea"), json!({"status": "idea"})),
        ]);
    };
    drift_of("old");
    repo.git(&["init", "-b", "main"]);
    repo.commit();
    let mut server = repo.serve();
    assert_eq!(drift(&server.check("")).len(), 4);
    assert_has(
        &repo.printed(0, &["check", "--base", "main"]),
        "Nothing has drifted since the base.",
    );

    drift_of("new");
    server.assert_mends(
        "HEAD",
        &["unmapped new_table", "broken V-new", "missing DM-new", "ahead DM-new-idea"],
    );
}

#[test]
fn the_change_that_brings_the_rules_or_the_map_pays_no_old_debt() {
    let repo = loose_shop();
    repo.append(TABLES, "create table forgotten;");
    repo.set_rules(json!([]));
    let map = repo.read(Repo::BUNDLE);
    repo.remove(Repo::BUNDLE);
    let repo = committed(repo);
    repo.write(Repo::BUNDLE, map);
    repo.commit();
    repo.set_rules(rules());
    repo.append(TABLES, "create table fresh;");
    let mut server = repo.serve();
    for base in ["HEAD", "HEAD~1"] {
        assert_eq!(drift(&server.check(base)), ["unmapped fresh"]);
    }
}

#[test]
fn the_comparison_starts_where_the_branches_parted() {
    let repo = shop();
    repo.diverge(
        |ours| ours.write("db/2.sql", "create table ours;"),
        |theirs| {
            theirs.write("db/3.sql", "create table ours; create table theirs;");
            theirs.append(CART, "// An edit\n");
        },
    );
    let check = repo.serve().check("side");
    assert_eq!(drift(&check), ["unmapped ours"]);
    assert_eq!(check["touched"], json!([]));
}

#[test]
fn an_old_debt_stays_old_when_its_file_moves() {
    let repo = loose_shop();
    repo.write("app/help/page.tsx", "export default function Help() {}\n");
    let repo = committed(repo);
    repo.rename("app/help", "app/support");
    repo.serve().assert_quiet("HEAD");
}

#[test]
fn removing_a_shipped_nodes_last_item_fails_a_map_without_stacks() {
    let repo = shop();
    repo.write(ORDERS, "// Orders\n");
    let mut server = repo.serve();
    assert_eq!(drift(&server.check("")), ["missing API-order"]);
    let check = server.assert_mends("HEAD", &["missing API-order"]);
    assert_eq!(check["missing"][0]["name"], "GET /orders/{order_id}");
    assert_eq!(repo.stored_node("API-order")["status"], "archived");
}

#[test]
fn a_node_whose_item_was_renamed_is_linked_again_and_stays_live() {
    let repo = shop();
    repo.edit_node("DM-orders", |node| node["title"] = "Orders".into());
    repo.write(TABLES, "create table order (id int);");
    repo.serve().assert_mends("HEAD", &["unmapped order", "missing DM-orders"]);
    assert_eq!(repo.stored_node("DM-orders")["status"], "live");
}

#[test]
fn deleting_a_node_whose_code_remains_is_new_drift() {
    let repo = shop();
    let mut server = repo.serve();
    server.call("delete_node", json!({"node_id": "DM-orders"}));
    assert_eq!(drift(&server.check("HEAD")), ["unmapped orders"]);
}

#[test]
fn an_edited_file_is_a_hint_with_the_acceptances_to_reread() {
    let repo = shop();
    repo.append(CART, "// An edit\n");
    repo.append(TABLES, "-- An edit\n");
    let mut server = repo.serve();
    assert_eq!(
        server.assert_quiet("HEAD")["touched"],
        json!([
            {"node_id": "V-cart", "paths": [CART], "updated": false, "covered_by": ["AC-checkout"]},
            {"node_id": "DM-orders", "paths": [TABLES], "updated": false, "covered_by": []},
        ])
    );
    assert_has(
        &repo.printed(0, &["check", "--base", "HEAD"]),
        "touched V-cart; reread AC-checkout",
    );

    server.call(
        "add_edge",
        json!({"source_id": "API-order", "target_id": "DM-orders", "edge_type": "queries"}),
    );
    let touched = &server.check("HEAD")["touched"];
    assert_eq!(each(touched, "node_id"), ["DM-orders", "V-cart"]);
    assert_eq!([&touched[0]["updated"], &touched[1]["updated"]], [true, false]);
}

#[test]
fn a_base_whose_map_is_unreadable_does_not_block_the_change_that_mends_it() {
    let repo = loose_shop();
    let map = repo.read(Repo::BUNDLE);
    repo.write(Repo::BUNDLE, "{");
    let repo = committed(repo);
    repo.write(Repo::BUNDLE, map);
    repo.serve().assert_quiet("HEAD");
}
