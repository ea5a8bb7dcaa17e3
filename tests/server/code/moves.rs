//! Links that follow their files.

use serde_json::{Value, json};

use super::{CART, TABLES, committed, drift, linked, loose_shop, shop};
use crate::support::maps::node;
use crate::support::{Repo, assert_has, each};

const BASKET: &str = "app/basket/page.tsx";

fn paths(repo: &Repo, id: &str) -> Value {
    repo.stored_node(id)["metadata"]["code_paths"].clone()
}

#[track_caller]
fn assert_follows(repo: &Repo) {
    let (code, said, complaint) = repo.run(&["check", "--fix"]);
    assert_eq!(code, 0, "{said}{complaint}");
    assert_has(&complaint, "Made 1 link follow");
    assert_eq!(paths(repo, "V-cart"), json!([BASKET]));
}

#[test]
fn a_link_follows_git_mv() {
    let repo = shop();
    repo.git(&["mv", "app/cart", "app/basket"]);
    assert_follows(&repo);
}

#[test]
fn a_link_follows_a_plain_move_and_gits_index_stays_as_it_was() {
    let repo = shop();
    repo.rename(CART, BASKET);
    assert_follows(&repo);
    assert_eq!(repo.git(&["ls-files", "app"]), CART);
}

#[test]
fn a_link_follows_committed_moves_and_then_an_uncommitted_one() {
    let repo = shop();
    for (from, to) in [("app/cart", "app/bag"), ("app/bag", "app/trolley")] {
        repo.rename(from, to);
        repo.commit();
    }
    repo.rename("app/trolley", "app/basket");
    assert_follows(&repo);
}

#[test]
fn both_entries_of_a_moved_screen_carry_the_same_fix_and_no_second_node_is_proposed() {
    let repo = shop();
    repo.rename(CART, BASKET);
    let check =
        repo.serve().assert_mends("HEAD", &["unmapped app/basket/page.tsx", "broken V-cart"]);
    assert_eq!(check["broken"][0]["moved_to"], BASKET);
    assert_eq!(check["unmapped"][0]["fix"], check["broken"][0]["fix"]);
}

#[test]
fn folders_globs_and_nodes_in_development_follow_a_renamed_folder() {
    let repo = loose_shop();
    repo.write("lib/[id]/a.ts", "export const a = 1;\n");
    repo.write("lib/[id]/deep/b.ts", "export const b = 2;\n");
    repo.add_nodes([
        linked("V-folder", &["./lib/[id]/"]),
        linked("V-glob", &["lib/[id]/**/*.ts"]),
        linked("V-new", &["lib/[id]/a.ts"]),
    ]);
    repo.edit_node("V-new", |node| node["status"] = "development".into());
    let repo = committed(repo);
    repo.rename("lib", "packages/共 享");
    repo.commit();

    let check = repo.serve().check("");
    assert_eq!(
        each(&check["broken"], "moved_to"),
        ["packages/共 享/[id]", "packages/共 享/[id]/**/*.ts", "packages/共 享/[id]/a.ts"]
    );
    repo.printed(0, &["check", "--fix", "--base", "HEAD~1"]);
    assert_eq!(paths(&repo, "V-glob"), json!(["packages/共 享/[id]/**/*.ts"]));
    assert_eq!(paths(&repo, "V-new"), json!(["packages/共 享/[id]/a.ts"]));
}

#[test]
fn fix_mends_nothing_but_moves() {
    let repo = shop();
    repo.remove(CART);
    repo.append(TABLES, "create table fresh;");
    let before = repo.read(Repo::BUNDLE);
    let check: Value = repo.printed(1, &["check", "--fix", "--format", "json"]).parse().unwrap();
    assert_eq!(drift(&check), ["unmapped fresh", "broken V-cart"]);
    assert_eq!(check["broken"][0].get("moved_to"), None);
    assert_eq!(repo.read(Repo::BUNDLE), before);
}

#[test]
fn when_a_rules_folder_is_renamed_the_rule_follows_it_and_its_old_debt_stays_old() {
    let repo = loose_shop();
    repo.append(TABLES, "create table forgotten; create table vouchers;");
    repo.add_nodes([node("DM-coupon", json!({"metadata": {"code_names": ["vouchers"]}}))]);
    let repo = committed(repo);
    repo.rename("db", "server/db");
    let mut server = repo.serve();
    assert_eq!(server.check("")["missing"][0]["fix"]["tool"], "update_project");
    server.assert_mends("HEAD", &["missing DM-coupon", "missing DM-orders"]);
    let map = repo.bundle();
    assert_eq!(map["project"]["metadata"]["code_rules"][2]["paths"], json!(["server/db/*.sql"]));
    assert_eq!(each(&map["nodes"], "status"), ["live"; 5]);
}
