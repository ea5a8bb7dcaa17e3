//! The first mapping.

use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, assert_has, each};

const NEXT: &str = r#"{"dependencies": {"next": "15"}}"#;

fn app(files: &[(&str, &str)]) -> Repo {
    let repo = Repo::holding(&bundle([], &[]));
    for (name, text) in files {
        repo.write(name, text);
    }
    repo
}

fn next_app() -> Repo {
    app(&[
        ("package.json", NEXT),
        ("app/page.tsx", ""),
        ("app/(shop)/orders/[id]/page.tsx", ""),
        ("app/api/orders/[id]/route.ts", "export function GET() {}\nexport function DELETE() {}\n"),
        ("prisma/schema.prisma", "model GiftCard {\n}\n"),
        ("node_modules/kit/schema.prisma", "model Vendored {\n}\n"),
        ("tests/schema.prisma", "model Fixture {\n}\n"),
    ])
}

fn titles(repo: &Repo) -> Vec<String> {
    each(&repo.bundle()["nodes"], "title").into_iter().map(str::to_owned).collect()
}

#[test]
fn a_scan_writes_nothing_and_the_command_finds_what_the_tool_does() {
    let repo = next_app();
    let before = repo.files();
    let scan = repo.serve().call("scan_code", json!({}));
    let counts: Vec<_> =
        items(&scan["found"]).iter().map(|it| format!("{} {}", it["id"], it["count"])).collect();
    assert_eq!(counts, [r#""next" 2"#, r#""next" 2"#, r#""prisma" 1"#]);
    assert_eq!(
        repo.printed(0, &["scan", "--json"]).parse::<Value>().unwrap()["items"],
        scan["items"]
    );
    assert_has(
        &repo.printed(0, &["scan"]),
        "Found 5 items and 0 edges to map, and stored nothing.",
    );
    assert_eq!(repo.files(), before);
}

#[test]
fn an_agent_can_pass_a_scans_stacks_and_changes_on_as_they_are() {
    let repo = next_app();
    let mut server = repo.serve();
    let scan = server.call("scan_code", json!({}));
    server.call(
        "update_project",
        json!({"code_rules": scan["rules"], "code_stacks": scan["code_stacks"]}),
    );
    let changes: Vec<_> = items(&scan["items"]).iter().map(|item| &item["change"]).collect();
    server.call("apply_changes", json!({"changes": changes}));
    server.assert_quiet("");
    assert_eq!(server.call("scan_code", json!({}))["items"], json!([]));
    assert_eq!(
        each(&repo.bundle()["project"]["metadata"]["code_stacks"], "id"),
        ["next", "prisma"]
    );
}

#[test]
fn apply_stores_the_stacks_create_adds_readable_nodes_and_a_second_run_changes_nothing() {
    let repo = next_app();
    assert_has(&repo.printed(0, &["scan", "--apply"]), "Stored 2 new stacks");
    assert_eq!(repo.bundle()["nodes"], json!([]));
    assert_has(&repo.printed(1, &["check"]), "5 unmapped");

    assert_has(&repo.printed(0, &["scan", "--apply", "--create"]), "created 5 nodes");
    let expected =
        ["DELETE /api/orders/{id}", "GET /api/orders/{id}", "Gift card", "Home", "Order detail"];
    assert_eq!(titles(&repo), expected);
    assert_eq!(each(&repo.bundle()["nodes"], "status"), ["development"; 5]);
    repo.printed(0, &["check"]);

    let before = repo.files();
    assert_has(&repo.printed(0, &["scan", "--apply", "--create"]), "every item has its node");
    assert_eq!(repo.files(), before);
}

#[test]
fn a_node_that_exists_is_linked_and_keeps_its_status() {
    let repo = next_app();
    repo.add_nodes([node("V-start", json!({"title": "Home screen"}))]);
    assert_has(&repo.printed(0, &["scan", "--apply", "--create"]), "created 4 nodes, linked 1");
    let home = repo.stored_node("V-start");
    assert_eq!(
        (&home["status"], &home["metadata"]["code_paths"]),
        (&json!("live"), &json!(["app/page.tsx"]))
    );
}

#[test]
fn a_status_that_is_given_goes_to_the_new_nodes_only() {
    let repo = next_app();
    repo.add_nodes([node("V-start", json!({"title": "Home screen", "status": "development"}))]);
    repo.printed(0, &["scan", "--apply", "--create", "--status", "live"]);
    let statuses = ["live", "live", "live", "live", "development"];
    assert_eq!(each(&repo.bundle()["nodes"], "status"), statuses);
}

#[test]
fn in_a_monorepo_a_stack_routes_only_the_files_of_an_app_that_names_it() {
    let repo = app(&[
        ("apps/web/package.json", NEXT),
        ("apps/web/app/about/page.tsx", ""),
        ("apps/[web-admin]/package.json", NEXT),
        ("apps/[web-admin]/app/about/page.tsx", ""),
        ("apps/docs/package.json", "{}"),
        ("apps/docs/app/guide/page.tsx", ""),
        ("apps/mobile/package.json", r#"{"dependencies": {"expo-router": "4"}}"#),
        ("apps/mobile/app/(tabs)/profile.tsx", "export default function Profile() {}"),
    ]);
    repo.printed(0, &["scan", "--apply", "--create"]);
    assert_eq!(
        each(&repo.bundle()["nodes"], "id"),
        ["V-about-web", "V-about-web-admin", "V-profile"]
    );
    assert_eq!(repo.stored_node("V-profile")["platforms"], json!(["ios", "android"]));
    repo.printed(0, &["check"]);
}

#[test]
fn a_table_that_a_later_migration_drops_or_renames_needs_no_node() {
    let repo = app(&[
        (
            "db/migrations/V9__a.sql",
            "create table drafts (id int);\ncreate table baskets (id int);\ncreate table tags (id int);\n",
        ),
        (
            "db/migrations/V10__b.sql",
            "drop table drafts;\nalter table baskets rename to carts;\ndrop table tags;\n",
        ),
        ("db/migrations/V11__c.sql", "create table tags (id int);\n"),
    ]);
    repo.printed(0, &["scan", "--apply", "--create"]);
    assert_eq!(titles(&repo), ["Carts", "Tags"]);
    repo.printed(0, &["check"]);
}

#[test]
fn a_model_and_the_table_of_its_migration_are_one_item() {
    let repo = app(&[
        ("prisma/schema.prisma", "model Order {\n  @@map(\"shop_orders\")\n}\n"),
        ("prisma/migrations/1/migration.sql", "create table shop_orders (id int);\n"),
    ]);
    assert_eq!(each(&repo.serve().call("scan_code", json!({}))["items"], "name"), ["shop_orders"]);
}

#[test]
fn more_items_than_one_batch_holds_all_get_their_nodes() {
    let models: String = (0..520).map(|n| format!("model M{n} {{\n}}\n")).collect();
    let repo = app(&[("schema.prisma", &models)]);
    repo.printed(0, &["scan", "--apply", "--create"]);
    assert_eq!(titles(&repo).len(), 520);
}

#[test]
fn an_unknown_stack_is_told_to_write_its_own_rules() {
    let repo = app(&[("main.c", "int main() {}")]);
    let before = repo.files();
    assert_has(&repo.printed(0, &["scan", "--apply", "--create"]), "No stack finds anything");
    assert_eq!(repo.files(), before);
}
