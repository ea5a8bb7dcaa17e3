//! `sync_map` as the one call: on a map that version 0.2 scanned, and on two branches.

use serde_json::{Value, json};

use super::committed;
use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, each};

const ITEMS: &str = "from fastapi import APIRouter, FastAPI
router = APIRouter(prefix='/items')
@router.get('/{id}')
def read(id): db.execute('select * from items')
@router.delete('/{id}')
def remove(id): pass
@router.get('/ping')
def ping(): pass
FastAPI().include_router(router, prefix='/api/v1')
";

/// The nodes are as the scan of 0.2 made them, except that a person has retitled one.
fn scanned_by_0_2() -> Repo {
    let route = |id, title, name| {
        node(
            id,
            json!({"title": title, "metadata": {"code_paths": ["items.py"], "code_names": [name]}}),
        )
    };
    let nodes = [
        route("API-delete-id-items", "Throw an item away", "delete /{id}"),
        route("API-get-id-items", "GET /{id} (items)", "get /{id}"),
        node(
            "DM-items",
            json!({"title": "Items", "status": "releasing", "metadata": {"code_names": ["items"]}}),
        ),
    ];
    let mut map = bundle(nodes, &["API-delete-id-items queries DM-items"]);
    map["project"]["metadata"] = json!({"code_rules": [
        {"id": "fastapi-routes", "species": "api-endpoint", "paths": ["*.py"], "per_file": true,
         "pattern": r"@router\.(\w+)\('([^']+)", "ignore": ["get /ping"]},
        {"id": "sql-tables", "species": "data-model", "paths": ["*.sql"], "pattern": r"create table (\w+)", "ignore": ["later"]},
    ]});
    let repo = Repo::holding(&map);
    repo.write("requirements.txt", "fastapi\n");
    repo.write("items.py", ITEMS);
    repo.write("schema.sql", "create table items (id int);");
    repo
}

fn sync(repo: &Repo) -> Value {
    repo.serve().call("sync_map", json!({"create": true}))
}

#[test]
fn a_map_that_0_2_scanned_keeps_its_nodes_under_their_real_names_and_loses_its_rules() {
    let repo = scanned_by_0_2();
    let result = sync(&repo);
    assert_eq!(
        (&result["created"], &result["retired_rules"]),
        (&json!(0), &json!(["fastapi-routes", "sql-tables"]))
    );

    let map = repo.bundle();
    let line = |it: &Value| {
        format!("{} {} {} {}", it["id"], it["title"], it["status"], it["metadata"]["code_names"])
    };
    assert_eq!(
        Vec::from_iter(items(&map["nodes"]).iter().map(line)),
        [
            r#""API-delete-id-items" "Throw an item away" "live" ["DELETE /api/v1/items/{id}"]"#,
            r#""API-get-id-items" "GET /api/v1/items/{id}" "live" ["GET /api/v1/items/{id}"]"#,
            r#""DM-items" "Items" "releasing" ["items"]"#,
        ]
    );
    assert_eq!(each(&map["edges"], "source_id"), ["API-delete-id-items", "API-get-id-items"]);
    let ignored = items(&map["project"]["metadata"]["code_stacks"]).iter().map(|it| &it["ignore"]);
    assert_eq!(json!(Vec::from_iter(ignored)), json!([["GET /api/v1/items/ping"], ["later"]]));
    repo.serve().assert_quiet("");
    sync(&repo);
    assert_eq!(repo.bundle(), map);
}

#[test]
fn a_rule_stays_if_it_is_the_teams_own_or_finds_more_than_the_stacks() {
    let repo = scanned_by_0_2();
    repo.edit(|map| map["project"]["metadata"]["code_rules"][1]["id"] = json!("ours"));
    repo.write("notes.py", "# @router.put('/odd')");
    assert_eq!(sync(&repo).get("retired_rules"), None);
    assert_eq!(repo.stored_node("API-get-id-items")["title"], "GET /api/v1/items/{id}");
    repo.serve().assert_quiet("");
}

/// Adds a page, an endpoint and a table to Toolshed, and syncs.
fn add_feature(repo: &Repo, name: &str) {
    for file in ["app/tools/page.tsx", "app/api/tools/route.ts", "migrations/001_tools.sql"] {
        repo.write(&file.replace("tools", name), repo.read(file).replace("tools", name));
    }
    let result = sync(repo);
    assert_eq!([&result["created"], &result["edges_added"]], [3, 2], "{result}");
    assert!(result.to_string().len() < 1_500, "{result}");
}

fn toolshed() -> Repo {
    let repo = committed(Repo::copy_of("examples/toolshed"));
    repo.printed(0, &["init", "--scan"]);
    repo.commit();
    repo
}

#[track_caller]
fn assert_merges(repo: &Repo) {
    let (merged, said) = repo.try_git(&["merge", "--no-edit", "side"]);
    assert!(merged, "{said}");
    repo.printed(0, &["check"]);
}

#[test]
fn two_branches_that_add_neighbouring_features_and_apps_merge() {
    let repo = toolshed();
    let change = |repo: &Repo, name: &str| {
        add_feature(repo, name);
        repo.write(&format!("{name}/package.json"), repo.read("package.json"));
        repo.write(&format!("{name}/app/{name}-help/page.tsx"), repo.read("app/page.tsx"));
        sync(repo);
    };
    repo.diverge(|it| change(it, "loans"), |it| change(it, "locks"));
    assert_merges(&repo);
    assert_eq!(
        repo.bundle()["project"]["metadata"]["code_stacks"][0]["apps"],
        json!([".", "loans", "locks"])
    );
}

#[test]
fn two_branches_that_each_upgrade_a_map_merge() {
    let repo = committed(scanned_by_0_2());
    repo.printed(0, &["doctor", "--fix"]);
    repo.commit();
    let change = |repo: &Repo, name: &str| {
        repo.write(&format!("migrations/{name}.sql"), format!("create table {name} (id int);"));
        sync(repo);
    };
    repo.diverge(|it| change(it, "loans"), |it| change(it, "locks"));
    assert_merges(&repo);
}

/// Git's own merge of text needs an unchanged node or edge between the two sides' additions.
#[test]
fn without_the_driver_two_branches_merge_if_their_ids_lie_apart() {
    let repo = toolshed();
    repo.git(&["config", "--remove-section", "merge.arkaik"]);
    repo.remove(".git/info/attributes");
    add_feature(&repo, "yards");
    add_feature(&repo, "axes");
    repo.commit();
    repo.diverge(|it| add_feature(it, "loans"), |it| add_feature(it, "vans"));
    assert_merges(&repo);
}
