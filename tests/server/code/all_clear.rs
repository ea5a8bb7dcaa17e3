//! A check that passes must be right to pass, and one that fails must name a fact.

use serde_json::{Value, json};

use super::drawing::{drawn_lender, replace};
use super::{CART, ORDERS, TABLES, committed, drift, linked, loose_shop, shop};
use crate::support::maps::{bundle, edge, node};
use crate::support::{Repo, assert_has, each};

const FEES: &str = "api.get(\"/fees\", () => 0);\n";

fn scanned_app() -> Repo {
    let repo = Repo::holding(&bundle([node("DM-users", json!({"title": "Users"}))], &[]));
    repo.write("package.json", r#"{"dependencies": {"next": "15"}}"#);
    repo.write(CART, "export default function Cart() {}\n");
    repo.write("db/migrations/1.sql", "create table orders ();\ncreate table users ();\n");
    repo.printed(0, &["scan", "--apply", "--create"]);
    repo
}

#[test]
fn code_that_is_deleted_after_a_default_scan_fails_the_check_with_or_without_git() {
    for repo in [scanned_app(), committed(scanned_app())] {
        repo.remove(CART);
        repo.write("db/migrations/1.sql", "");
        repo.printed(1, &["check"]);
        repo.serve().assert_mends("", &["broken V-cart", "missing DM-orders", "missing DM-users"]);
    }
}

#[test]
fn a_link_in_development_to_a_file_that_never_was_is_a_plan_until_the_node_ships() {
    let repo = shop();
    let mut planned = linked("V-help", &["app/help/page.tsx", "app/{faq,help}/*.css"]);
    planned["status"] = "development".into();
    repo.add_nodes([planned]);
    repo.edit_node("V-cart", |node| node["status"] = "development".into());
    repo.commit();
    let mut server = repo.serve();
    server.assert_quiet("");
    repo.remove(CART);
    repo.commit();
    assert_eq!(drift(&server.check("")), ["broken V-cart"]);
    repo.edit_node("V-help", |node| node["status"] = "live".into());
    assert_eq!(drift(&server.check("HEAD")), ["broken V-help"; 2]);
}

#[test]
fn a_node_that_is_live_on_one_platform_only_needs_its_code_and_is_not_ahead() {
    let repo = loose_shop();
    repo.edit_node("DM-orders", |node| {
        (node["status"], node["platforms"]) = ("backlog".into(), json!(["web", "ios"]));
        node["metadata"] = json!({"code_names": ["orders"], "platformStatuses": {"ios": "live"}});
    });
    let mut server = repo.serve();
    server.assert_quiet("");
    repo.write(TABLES, "");
    server.assert_mends("", &["missing DM-orders"]);
}

#[test]
fn routes_compare_by_segment_whatever_the_id_spells() {
    for (id, title, other) in [
        ("API-get-user-settings", "GET /user/settings", "GET /user-settings"),
        ("API-get-user-settings", "GET /user-settings", "GET /user/settings"),
        ("API-get-users-id", "GET /users/:id", "GET /users/id"),
        ("API-get", "GET /", "GET /*"),
    ] {
        let repo = loose_shop();
        repo.add_nodes([node(id, json!({"title": title}))]);
        repo.append(ORDERS, &format!("route(\"{title}/\");\nroute(\"{other}\");\n"));
        repo.serve().assert_mends("", &[&format!("unmapped {other}")]);
    }
}

#[test]
fn a_title_in_plain_words_still_spells_a_route() {
    let repo = loose_shop();
    repo.add_nodes([node("API-x", json!({"title": "Get user settings"}))]);
    repo.append(ORDERS, "route(\"GET /user/settings\");\n");
    repo.serve().assert_quiet("");
}

#[test]
fn tables_compare_with_their_schema_unless_it_is_the_default_one() {
    let repo = scanned_app();
    let tables = "create table public.users ();\ncreate table \"billing\".\"users\" ();\n";
    repo.write("db/migrations/2.sql", tables);
    repo.serve().assert_mends("", &["unmapped billing.users"]);
    repo.write("db/migrations/2.sql", "create table billing_users ();\n");
    assert_eq!(
        drift(&repo.serve().check("")),
        ["unmapped billing_users", "missing DM-billing-users"]
    );
}

/// A page with an import, twelve lines that any page has, and one of its own.
fn page(import: &str, own: &str) -> String {
    let shared: String = (0..12).map(|n| format!("<Section number={{{n}}} />\n")).collect();
    format!("import {{ Section }} from '{import}';\n{shared}{own}\n")
}

#[test]
fn a_file_that_git_pairs_with_another_page_is_offered_and_not_followed() {
    let repo = loose_shop();
    repo.write(CART, page("../ui", "<h1>Billing</h1>"));
    repo.add_nodes([linked("V-folder", &["app/cart"])]);
    let repo = committed(repo);
    repo.remove(CART);
    repo.write("app/careers/page.tsx", page("../ui", "<h1>Careers</h1>"));
    for _ in ["before the commit", "after it"] {
        let before = repo.read(Repo::BUNDLE);
        let check: Value =
            repo.printed(1, &["check", "--fix", "--format", "json"]).parse().unwrap();
        assert_eq!(repo.read(Repo::BUNDLE), before);
        assert_eq!(check["broken"][0].get("moved_to"), None);
        assert_eq!(check["unmapped"][0]["fix"]["tool"], "create_node");
        for list in ["broken", "unmapped"] {
            let offer = &check[list][0]["if_renamed"]["arguments"];
            assert_eq!(offer["node_id"], "V-cart");
            assert_eq!(offer["add"]["code_paths"], json!(["app/careers/page.tsx"]));
        }
        repo.commit();
    }
}

#[test]
fn a_file_is_followed_if_it_keeps_its_lines_but_the_imports_or_has_the_same_item() {
    let repo = loose_shop();
    repo.write(CART, page("../ui", "<h1>Cart</h1>"));
    repo.append(ORDERS, &page("./ui", "old();"));
    repo.edit_node("API-order", |node| node["metadata"] = json!({"code_paths": [ORDERS]}));
    let repo = committed(repo);
    repo.rename(CART, "app/shop/cart/page.tsx");
    repo.write("app/shop/cart/page.tsx", page("../../ui", "<h1>Cart</h1>\n<Total />"));
    repo.rename(ORDERS, "api/shop.js");
    repo.write("api/shop.js", repo.read("api/shop.js").replace("old()", "new()"));
    assert_has(&repo.run(&["check", "--fix"]).2, "Made 2 links follow");
    repo.serve().assert_quiet("");
}

#[test]
fn a_bad_pattern_or_glob_is_a_warning_that_validate_and_doctor_name() {
    for (key, bad) in [("pattern", json!("(")), ("paths", json!(["db/{a"]))] {
        let repo = loose_shop();
        repo.edit(|map| map["project"]["metadata"]["code_rules"][2][key] = bad);
        let verdict = repo.serve().call("validate_bundle", json!({}));
        assert!(each(&verdict["warnings"], "rule").contains(&"code-rule-pattern"), "{verdict}");
        for command in ["validate", "doctor"] {
            assert_has(&repo.printed(0, &[command]), "code rule `tables`");
        }
    }
}

#[test]
fn an_invalid_map_is_not_in_step() {
    let repo = loose_shop();
    repo.edit(|map| map["edges"].as_array_mut().unwrap().push(edge("V-cart calls API-gone")));
    let check = repo.serve().check("");
    assert_eq!([&check["in_step"], &check["valid"]], [false, false]);
    assert_has(check["fault"].as_str().unwrap(), "The map is invalid, with 1 error.");
}

/// Lender, with a route that a node made by hand has only by its title.
fn with_a_route_by_title() -> Repo {
    let repo = drawn_lender();
    repo.append("server/app.ts", FEES);
    let fees = json!({"species": "api-endpoint", "title": "GET /api/fees", "status": "live", "platforms": ["web"]});
    repo.serve().call("create_node", fees);
    repo.commit();
    repo.serve().assert_quiet("");
    repo
}

#[test]
fn a_node_that_had_its_code_by_its_title_alone_is_missed_by_a_plain_check() {
    let repo = with_a_route_by_title();
    replace(&repo, "server/app.ts", FEES, "");
    for _ in ["before the commit", "after it", "and after another"] {
        assert_eq!(drift(&repo.serve().check("")), ["missing API-get-api-fees"]);
        repo.commit();
    }
    // Once the map has changed too, git no longer tells, but the check still names the node.
    repo.edit_node("V-tools", |node| node["description"] = "All the tools.".into());
    repo.commit();
    for format in ["terminal", "markdown", "github"] {
        let said = repo.printed(0, &["check", "--format", format]);
        assert_has(&said, "no code is found: API-get-api-fees.");
        assert_has(&said, "No drift was found, but no code either for 1 shipped node.");
    }
}

#[test]
fn a_sync_or_a_fix_stores_the_name_that_a_node_has_by_its_title() {
    for command in [&["call", "sync_map"][..], &["check", "--fix"]] {
        let repo = with_a_route_by_title();
        repo.printed(0, command);
        replace(&repo, "server/app.ts", FEES, "");
        repo.commit();
        assert_eq!(drift(&repo.serve().check("")), ["missing API-get-api-fees"]);
    }
}

fn add_absent_submodule(repo: &Repo, folder: &str) {
    let entry = format!("160000,{},{folder}", "1".repeat(40));
    std::fs::create_dir_all(repo.path(folder)).unwrap();
    repo.git(&["update-index", "--add", "--cacheinfo", &entry]);
}

#[test]
fn a_submodule_that_is_not_checked_out_is_not_checked_wherever_a_rule_could_look_into_it() {
    let repo = shop();
    add_absent_submodule(&repo, "db/kit");
    for (paths, exclude, is_in_reach) in [
        ("**/*.sql", "none", true),
        ("db", "none", true),
        ("*/k?t/*.sql", "none", true),
        ("{db/kit,x}/*.sql", "none", true),
        ("db/*.sql", "none", false),
        ("db/*", "none", false),
        ("other/**", "none", false),
        ("**/*.sql", "**/kit/**", false),
    ] {
        let rule = json!({"id": "t", "species": "data-model", "paths": [paths], "exclude": [exclude], "pattern": "TABLE (orders)"});
        repo.set_rules(json!([rule]));
        let check = repo.serve().check("");
        assert_eq!(check["not_checked"] == 1, is_in_reach, "{paths} {exclude}: {check}");
    }
}

#[test]
fn a_submodule_that_the_stacks_would_read_is_not_checked_and_hides_no_other_loss() {
    let repo = drawn_lender();
    add_absent_submodule(&repo, "vendor/kit");
    assert_eq!(repo.serve().check("").get("not_checked"), None);
    add_absent_submodule(&repo, "billing");
    let invoices = json!({"species": "data-model", "title": "Invoices", "status": "live", "platforms": ["web"], "metadata": {"code_names": ["invoices"]}});
    repo.serve().call("create_node", invoices);
    repo.commit();
    assert_has(&repo.printed(0, &["check"]), "1 path could not be checked");
    repo.write("migrations/2.sql", "drop table loans;");
    replace(&repo, "web/App.tsx", "getLoans().then", "x.then");
    let lost = ["missing DM-loans", "stale V-loans API-get-api-loans"];
    assert_eq!(drift(&repo.serve().check("")), lost);
}
