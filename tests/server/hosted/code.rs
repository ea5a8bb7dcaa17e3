//! A hosted map, checked against the checkout that the command runs in.

use serde_json::json;

use super::stub::{Fault, Response};
use super::{Hosted, MUTATE, assert_fails, run};
use crate::support::{Repo, assert_has, assert_says, each};

#[test]
fn a_hosted_map_is_scanned_and_checked_against_the_working_directorys_checkout() {
    let hosted = Hosted::example();
    let folder = &hosted.folder;
    folder.write("db/schema.prisma", "model Bike {\n}\nmodel Helmet {\n}\n");
    folder.git(&["init", "-b", "main"]);
    folder.commit();
    let (succeeded, said) =
        run(hosted.command(&["scan", "--apply", "--create"]).current_dir(folder.path("db")));
    assert!(succeeded, "{said}");
    assert_eq!(hosted.node("DM-helmet")["status"], "development");

    folder.write("db/schema.prisma", "model Helmet {\n}\nmodel Basket {\n}\n");
    let mut server = hosted.serve();
    let check = server.call("check_map", json!({"base": "HEAD"}));
    assert_eq!(each(&check["unmapped"], "name"), ["Basket"]);
    assert_eq!(each(&check["missing"], "node_id"), ["DM-bike"]);
    assert_eq!(
        each(&server.call("list_nodes", json!({"paths": ["db"]}))["nodes"], "id"),
        ["DM-helmet"]
    );

    // There is no bundle to put an annotation on.
    let (succeeded, said) =
        run(&mut hosted.command(&["check", "--base", "HEAD", "--format", "github"]));
    assert!(!succeeded);
    assert_has(&said, "\n::error title=Arkaik missing::DM-bike");

    let changes = [&check["unmapped"][0]["fix"], &check["missing"][0]["fix"]];
    server.call("apply_changes", json!({"changes": changes}));
    assert_eq!(server.call("check_map", json!({"base": "HEAD"}))["in_step"], true);
}

#[test]
fn a_hosted_project_has_no_revisions() {
    let hosted = Hosted::example();
    assert_says(&hosted.serve().refusal("diff_map", json!({})), &["get_history"]);
    for command in [&["diff"][..], &["diff", "main...HEAD"], &["status", "--at", "HEAD"]] {
        assert_fails(&mut hosted.command(command), &["no revisions", "get_history"]);
    }
}

#[test]
fn a_hosted_map_is_drawn_in_as_few_writes_as_the_service_takes() {
    let hosted = Hosted::example();
    let tables: String = (0..300).map(|n| format!("create table t{n} (id int);\n")).collect();
    let routes =
        (0..300).map(|n| format!("app.get('/t{n}', () => db.query('select * from t{n}'));\n"));
    hosted.folder.write("schema.sql", tables);
    hosted.folder.write(
        "app.js",
        format!("const app = require('express')();\n{}", String::from_iter(routes)),
    );
    hosted.folder.git(&["init", "-b", "main"]);
    let mut server = hosted.serve();
    let drawn = server.call("sync_map", json!({"create": true}));
    assert_eq!([&drawn["created"], &drawn["edges_added"], &drawn["event_count"]], [600, 300, 900]);
    let detail = server.call("get_node", json!({"node_id": "DM-t299", "evidence": true}));
    assert_eq!(detail["edges"][0]["via"][0]["line"], 301);
    let again = server.call("sync_map", json!({"create": true}));
    assert_eq!([&again["created"], &again["edges_added"]], [0, 0]);

    // Each of these removals also changes a node, so they take two writes.
    hosted.folder.write("app.js", hosted.folder.read("app.js").replace("* from ", "1 as "));
    assert_eq!(server.call("sync_map", json!({}))["edges_removed"], 300);
    assert_eq!(server.call("sync_map", json!({}))["edges_removed"], 0);
}

#[test]
fn an_edge_that_left_with_the_code_comes_back_with_it_and_one_that_was_removed_by_hand_does_not() {
    let hosted = Hosted::example();
    let write = |query: &str| {
        let route = format!("require('express')().get('/fees', () => db.query('{query}'));");
        hosted.folder.write("app.js", route);
    };
    hosted.folder.write("schema.sql", "create table fees (id int);");
    hosted.folder.git(&["init", "-b", "main"]);
    write("select * from fees");
    let mut server = hosted.serve();
    server.call("sync_map", json!({"create": true}));
    let drawn = hosted.node("API-get-fees");

    write("select 1");
    assert!(
        run(&mut hosted.command(&["check", "--fix"])).1.contains("Drew 0 edges and removed 1.")
    );
    write("select * from fees");
    assert_eq!(server.call("sync_map", json!({}))["edges_added"], 1);
    assert_eq!(hosted.node("API-get-fees"), drawn);
    server.call("remove_edge", json!({"edge_id": "e-API-get-fees-DM-fees"}));
    assert_eq!(server.call("sync_map", json!({}))["edges_added"], 0);
}

#[test]
fn a_hosted_project_is_briefed_as_its_files_would_be_and_with_or_without_a_checkout() {
    let (hosted, files) = (Hosted::example(), Repo::example());
    std::fs::remove_dir_all(files.path("docs/quality")).unwrap();
    let link = json!({"node_id": "V-wallet", "add": {"code_paths": ["web/purse.ts"]}});
    hosted.serve().call("update_node", link.clone());
    files.serve().call("update_node", link);
    let (succeeded, said) = run(&mut hosted.command(&["brief", "wallet"]));
    assert!(succeeded && said.contains("- `V-wallet` Wallet"), "{said}");

    for checkout in [&hosted.folder, &files] {
        checkout.write("web/purse.ts", "");
        checkout.git(&["init", "-b", "main"]);
        checkout.commit();
    }
    let brief = run(&mut hosted.command(&["brief", "purse"])).1;
    assert_has(&brief, "Code: `web/purse.ts`");
    assert_eq!(brief, files.run(&["brief", "purse"]).1);
    let unreleased = hosted.serve().call("get_changelog", json!({"unreleased": true}));
    assert_eq!((unreleased.get("unrecorded"), unreleased.get("note")), (None, None));
}

#[test]
fn a_split_write_that_fails_partway_says_what_was_stored_and_the_next_call_finishes() {
    let hosted = Hosted::example();
    let tables: String = (0..600).map(|n| format!("create table t{n} (id int);\n")).collect();
    hosted.folder.write("schema.sql", tables);
    hosted.folder.git(&["init", "-b", "main"]);
    hosted.stub.fail(MUTATE, 1, Fault::Before(|_| {}));
    hosted.stub.fail(
        MUTATE,
        1,
        Fault::Answer(Response::json(403, json!({"error": "insufficient_scope"}))),
    );
    let mut server = hosted.serve();

    let refusal = server.refusal("sync_map", json!({"create": true}));

    assert_says(&refusal, &["stored 2 writes", "500 node.created", "again finishes the job"]);
    assert!(!refusal.to_string().contains("Nothing was stored"), "{refusal}");
    assert_eq!(server.call("sync_map", json!({"create": true}))["created"], 100);
    assert_eq!(server.call("check_map", json!({}))["in_step"], true);
}
