//! Each list of a check, and that an entry's fix clears it. None of this needs git.

use serde_json::json;

use super::{CART, ORDERS, TABLES, drift, linked, loose_shop};
use crate::support::maps::node;
use crate::support::{Repo, assert_has, each};

#[test]
fn a_map_in_step_passes_and_says_how_much_it_covers() {
    let repo = loose_shop();
    let check = repo.serve().assert_quiet("");
    let whole = json!({"items": 1, "mapped": 1, "nodes": 1, "linked": 1});
    assert_eq!(
        check["coverage"],
        json!({"view": whole, "data-model": whole, "api-endpoint": whole})
    );
    assert_eq!((check.get("touched"), check.get("note")), (None, None));
    assert_has(&repo.printed(0, &["check"]), "The map is in step with the code.");
}

#[test]
fn a_check_of_nothing_is_no_clean_bill() {
    let repo = Repo::example();
    let said = repo.printed(0, &["check"]);
    assert_has(&said, "Nothing was checked");
    assert_has(&said, "arkaik-mcp scan");
    assert!(!said.contains("in step"), "{said}");
}

#[test]
fn a_rule_that_finds_nothing_is_named() {
    let repo = loose_shop();
    repo.remove(TABLES);
    assert_has(repo.serve().check("")["note"].as_str().unwrap(), "`tables`");
}

#[test]
fn new_code_is_unmapped_until_its_node_is_created() {
    let repo = loose_shop();
    repo.write("app/help/page.tsx", "");
    repo.append(ORDERS, "route(\n  \"POST /refunds\", refund);\n");
    repo.write("db/2.sql", "create table gift_cards ();\ncreate table GiftCards ();");
    assert_has(&repo.printed(1, &["check"]), "out of step with the code: 3 unmapped.");

    let expected = ["unmapped POST /refunds", "unmapped app/help/page.tsx", "unmapped gift_cards"];
    let check = repo.serve().assert_mends("", &expected);
    let (route, page) = (&check["unmapped"][0], &check["unmapped"][1]);
    assert_eq!(
        [&route["rule"], &route["path"], &route["line"]],
        [&json!("routes"), &json!(ORDERS), &json!(4)]
    );
    assert_eq!(page.get("line"), None);
    assert_eq!(
        repo.stored_node("V-help")["metadata"],
        json!({"code_paths": ["app/help/page.tsx"]})
    );
    assert_eq!(repo.stored_node("DM-gift-cards")["status"], "development");
}

#[test]
fn a_node_answers_to_its_code_names_its_id_its_title_and_an_endpoints_last_word() {
    let repo = loose_shop();
    repo.add_nodes([
        node("DM-person", json!({"metadata": {"code_names": ["auth_users"]}})),
        node("DM-line-items", json!({"title": "What was bought"})),
        node("DM-x", json!({"title": "Gift cards"})),
        node("API-y", json!({"title": "RPC send_gift"})),
        node("V-coupons", json!({})),
    ]);
    let tables = ["AuthUsers", "line_items", "GIFT_CARDS", "cards", "coupons"];
    repo.write("db/2.sql", tables.map(|name| format!("create table {name};")).concat());
    repo.append(TABLES, "create function send_gift();");
    let mut server = repo.serve();
    let rpcs = json!({"id": "rpcs", "species": "api-endpoint", "paths": ["db"], "pattern": r"function (\w+)"});
    server.call("update_project", json!({"code_rules": [rpcs]}));
    assert_eq!(drift(&server.check("")), ["unmapped cards", "unmapped coupons"]);
}

#[test]
fn an_item_that_looks_like_a_node_is_linked_to_it_and_not_created_again() {
    let repo = loose_shop();
    repo.add_nodes([node("DM-category", json!({"title": "Category"}))]);
    repo.append(TABLES, "create table categories;\ncreate table category_images;");
    let check = repo.serve().assert_mends("", &["unmapped categories", "unmapped category_images"]);
    assert_eq!(check["unmapped"][1]["nearest"], json!(["DM-category"]));
    assert_eq!(check["unmapped"][1]["fix"]["tool"], "create_node");
    assert_eq!(repo.stored_node("DM-category")["metadata"], json!({"code_names": ["categories"]}));
}

#[test]
fn a_per_file_rule_wants_a_node_for_each_routers_own_route() {
    let repo = loose_shop();
    repo.edit(|map| map["project"]["metadata"]["code_rules"][1]["per_file"] = true.into());
    repo.write("api/carts.js", "route(\"GET /\")");
    repo.write("api/users.js", "route(\"GET /\")");
    let expected = ["unmapped GET /", "unmapped GET /orders/{order_id}", "unmapped GET /"];
    repo.serve().assert_mends("", &expected);
    assert_eq!(
        repo.stored_node("API-order")["metadata"],
        json!({"code_names": ["GET /orders/{order_id}"], "code_paths": [ORDERS]})
    );
    assert_eq!(repo.stored_node("API-get-users")["title"], "GET / (users)");
}

#[test]
fn the_proposed_node_of_a_flow_an_acceptance_or_a_decision_can_be_created() {
    let repo = loose_shop();
    let all = ["acceptance", "decision", "flow"];
    repo.set_rules(all.map(|it| json!({"id": it, "species": it, "paths": [it]})).to_vec().into());
    for species in all {
        repo.write(&format!("{species}/pay.md"), "");
    }
    let mut server = repo.serve();
    let expected =
        ["unmapped acceptance/pay.md", "unmapped decision/pay.md", "unmapped flow/pay.md"];
    server.assert_mends("", &expected);
    let verdict = server.call("validate_bundle", json!({}));
    assert!(!each(&verdict["warnings"], "rule").contains(&"decision-lifecycle-mismatch"));
}

#[test]
fn a_match_without_a_group_is_no_item_and_excluded_files_are_left_out() {
    let repo = loose_shop();
    let (pattern, exclude) = (r"--.*|table (\w+)", ["db/seeds", "**/*_down.sql"]);
    repo.set_rules(json!([{"id": "t", "species": "data-model", "paths": ["db"], "exclude": exclude, "pattern": pattern}]));
    repo.write("db/2.sql", "-- table commented\ntable real");
    repo.write("db/2_down.sql", "table down");
    repo.write("db/seeds/a.sql", "table seeded");
    assert_eq!(drift(&repo.serve().check("")), ["unmapped real"]);
}

#[test]
fn a_path_that_covers_nothing_is_broken_from_development_on() {
    let repo = loose_shop();
    for status in ["idea", "backlog", "development", "releasing", "live", "archived"] {
        let mut view =
            linked(&format!("V-{status}"), &[CART, "gone/*.tsx"][usize::from(status != "live")..]);
        view["status"] = status.into();
        repo.add_nodes([view]);
    }
    let check = repo
        .serve()
        .assert_mends("", &["broken V-development", "broken V-releasing", "broken V-live"]);
    assert_eq!(each(&check["broken"], "path"), ["gone/*.tsx"; 3]);
    assert_eq!(repo.stored_node("V-live")["metadata"]["code_paths"], json!([CART]));
}

#[test]
fn a_lost_name_is_removed_or_its_node_archived_if_it_was_the_last() {
    let repo = loose_shop();
    let named = |id, names: &[&str]| node(id, json!({"metadata": {"code_names": names}}));
    // No rule names views, so nothing can be said of this one.
    repo.add_nodes([
        named("DM-a", &["orders", "old_orders"]),
        named("DM-b", &["gone"]),
        named("V-c", &["C"]),
    ]);
    let check = repo.serve().assert_mends("", &["missing DM-a", "missing DM-b"]);
    assert_eq!(each(&check["missing"], "name"), ["old_orders", "gone"]);
    assert_eq!(repo.stored_node("DM-a")["metadata"]["code_names"], json!(["orders"]));
    assert_eq!(repo.stored_node("DM-b")["status"], "archived");
}

#[test]
fn a_node_whose_name_in_the_code_was_replaced_is_not_archived() {
    let repo = loose_shop();
    repo.add_nodes([node(
        "DM-coupon",
        json!({"title": "Coupon", "metadata": {"code_names": ["vouchers"]}}),
    )]);
    repo.append(TABLES, "create table coupons;");
    repo.serve().assert_mends("", &["unmapped coupons", "missing DM-coupon"]);
    let coupon = repo.stored_node("DM-coupon");
    assert_eq!(
        (&coupon["status"], &coupon["metadata"]["code_names"]),
        (&json!("live"), &json!(["coupons"]))
    );
}

#[test]
fn code_ahead_of_its_status_is_listed_but_fails_nothing() {
    let repo = loose_shop();
    repo.edit_node("V-cart", |node| node["status"] = "idea".into());
    repo.edit_node("DM-orders", |node| node["status"] = "archived".into());
    assert_has(&repo.printed(0, &["check"]), "V-cart has code, but its status is idea.");
    let check = repo.serve().assert_mends("", &["ahead V-cart", "ahead DM-orders"]);
    assert_eq!(check["in_step"], true);
    assert_eq!(each(&check["ahead"], "path"), [CART, TABLES]);
}

#[test]
fn the_tool_pages_a_long_list_and_the_commands_json_has_it_whole() {
    let repo = loose_shop();
    repo.write("db/2.sql", (0..300).map(|n| format!("create table t{n};\n")).collect::<String>());
    let page = repo.serve().call("check_map", json!({"limit": 2, "offset": 2}));
    assert_eq!(drift(&page), ["unmapped t2", "unmapped t3"]);
    assert_eq!(page["next_offset"], 4);
    assert_eq!(drift(&repo.printed(1, &["check", "--format", "json"]).parse().unwrap()).len(), 300);
    assert_has(&repo.printed(1, &["check"]), "And 250 more");
}

#[test]
fn one_round_of_fixes_clears_a_route_that_left_its_router_or_lost_it() {
    for is_file_gone in [false, true] {
        let repo = loose_shop();
        let rule = json!({"id": "routes", "species": "api-endpoint", "paths": ["api"], "pattern": r#"route\("([^"]*)""#, "per_file": true});
        repo.set_rules(json!([rule]));
        let links = json!({"code_paths": [ORDERS], "code_names": ["GET /orders/:id"]});
        repo.edit_node("API-order", |node| node["metadata"] = links);
        if is_file_gone {
            repo.remove(ORDERS)
        } else {
            repo.write(ORDERS, "// No routes are left.\n")
        }

        let entry = if is_file_gone { "broken API-order" } else { "missing API-order" };
        repo.serve().assert_mends("", &[entry]);
        assert_eq!(repo.stored_node("API-order")["status"], "archived");
    }
}
