//! Bad input gets a clear error, and changes nothing.

use serde_json::json;

use super::{TABLES, linked, loose_shop, shop};
use crate::support::maps::overlaid;
use crate::support::{Repo, Server, assert_has, assert_says};

#[test]
fn a_rule_with_a_bad_glob_pattern_or_path_is_refused() {
    let repo = loose_shop();
    let (before, mut server) = (repo.read(Repo::BUNDLE), repo.serve());
    for (fields, reason) in [
        (json!({"paths": ["src/{a,b"]}), "is not a glob"),
        (json!({"exclude": ["src/[a"]}), "is not a glob"),
        (json!({"paths": []}), "are empty"),
        (json!({"paths": [" "]}), "is blank"),
        (json!({"paths": ["src/../../x"]}), "has `..`"),
        (json!({"paths": ["/src"]}), "is absolute"),
        (json!({"paths": ["C:\\src"]}), "is absolute"),
        (json!({"pattern": "(a"}), "unclosed group"),
        (json!({"pattern": "a(?=b)"}), "look-around"),
        (json!({"pattern": "(a*)"}), "matches the empty string"),
        (json!({"pattern": "a".repeat(5_000)}), "longer than"),
        (json!({"pattern": "(a{1000}){1000}"}), "too large"),
        (json!({"id": " "}), "blank id"),
    ] {
        let rule = overlaid(json!({"id": "r", "species": "view", "paths": ["src"]}), fields);
        assert_says(
            &server.refusal("update_project", json!({"title": "New", "code_rules": [rule]})),
            &[reason],
        );
    }
    assert_eq!(repo.read(Repo::BUNDLE), before);
}

#[test]
fn a_bad_pattern_from_a_hand_edit_fails_a_check_but_not_the_reading_of_a_node() {
    let repo = loose_shop();
    repo.edit(|map| map["project"]["metadata"]["code_rules"][2]["pattern"] = "(".into());
    assert_has(
        &repo.printed(1, &["check"]),
        "The code rule `tables` has a pattern that can't be used",
    );
    let mut server = repo.serve();
    repo.edit_node("DM-orders", |node| node["metadata"] = json!({"code_names": ["orders"]}));
    repo.write("app/help/page.tsx", "");
    assert_eq!(super::drift(&server.check("")), ["unmapped app/help/page.tsx"]);
    repo.remove("app/help/page.tsx");
    let table = server.call("get_node", json!({"node_id": "DM-orders"}));
    assert_has(table["note"].as_str().unwrap(), "Its code is unknown.");
    server.call("update_project", json!({"remove_code_rules": ["tables"]}));
    server.assert_quiet("");
}

#[test]
fn a_path_out_of_the_repository_is_refused_and_such_a_link_covers_nothing() {
    let (repo, outside) = (loose_shop(), Repo::blank());
    outside.write("a.sql", "");
    let absolute = outside.path("a.sql").display().to_string();
    repo.add_nodes([linked("V-out", &[&absolute, "db/../db/1.sql"])]);
    let mut server = repo.serve();
    for (path, reason) in [("../x", "`..`"), (absolute.as_str(), "leads out of the repository")] {
        assert_says(&server.refusal("list_nodes", json!({"paths": [path]})), &[reason]);
    }
    assert_eq!(server.call("get_node", json!({"node_id": "V-out"}))["code_total"], 0);
    let check = server.assert_mends("", &["broken V-out"; 2]);
    assert_has(check["broken"][0]["advice"].as_str().unwrap(), "is absolute");
}

#[cfg(unix)]
#[test]
fn a_symlink_out_of_the_repository_is_never_read() {
    use std::os::unix::fs::symlink;

    let (repo, outside) = (loose_shop(), Repo::blank());
    outside.write("a.sql", "create table elsewhere;");
    outside.write("page.tsx", "");
    symlink(outside.path("a.sql"), repo.path("db/2.sql")).unwrap();
    symlink(outside.path(""), repo.path("out")).unwrap();
    symlink(repo.path("db"), repo.path("db/loop")).unwrap();
    repo.add_nodes([linked("V-out", &["db/2.sql", "out/page.tsx"])]);
    let mut server = repo.serve();
    assert_says(&server.refusal("list_nodes", json!({"paths": ["out/a.sql"]})), &["leads out"]);
    server.assert_mends("", &["broken V-out"; 2]);
}

#[test]
fn a_revision_that_is_unknown_or_looks_like_an_option_is_refused_everywhere() {
    let repo = shop();
    let (before, mut server) = (repo.files(), repo.serve());
    for (revision, reason) in [
        ("nowhere", "There is no revision `nowhere` here"),
        ("HEAD:db", "There is no revision"),
        ("--output=written", "is not a revision"),
        ("HEAD\nHEAD", "is not a revision"),
    ] {
        for (tool, key) in [("check_map", "base"), ("diff_map", "from"), ("diff_map", "to")] {
            assert_says(&server.refusal(tool, json!({key: revision})), &[reason]);
        }
    }
    for command in [
        &["check", "--base", "--output=written"][..],
        &["check", "--base", ""],
        &["status", "--at", "-p"],
        &["diff", "HEAD...--output=written"],
    ] {
        repo.assert_refuses(command, "is not a revision");
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn without_a_repository_a_commit_or_a_common_one_only_a_revision_is_refused() {
    let repo = loose_shop();
    let mut server = repo.serve();
    assert_says(&server.refusal("diff_map", json!({})), &["is not in a git repository"]);
    repo.git(&["init", "-b", "main"]);
    server.assert_quiet("");
    assert_says(&server.refusal("check_map", json!({"base": "HEAD"})), &["no commit yet"]);
    assert_says(&server.refusal("diff_map", json!({})), &["no commit yet"]);
    repo.commit();
    repo.git(&["checkout", "--orphan", "other"]);
    repo.git(&["commit", "-m", "Start again"]);
    assert_says(&server.refusal("check_map", json!({"base": "main"})), &["no commit in common"]);
}

#[cfg(unix)]
#[test]
fn a_shallow_clone_is_refused_with_a_fetch_command_that_works() {
    let origin = shop();
    origin.git(&["switch", "-c", "side"]);
    origin.append(TABLES, "create table fresh;");
    origin.commit();
    let clone = Repo::blank();
    clone.git(&["clone", "--depth=1", &format!("file://{}", origin.path("").display()), "."]);
    let check = ["check", "--base", "origin/main"];
    let (code, _, complaint) = clone.run(&check);
    assert_eq!(code, 1);
    let (_, fetch) = complaint.split_once("shallow, so fetch its history first: ").unwrap();
    assert!(clone.shell("sh").args(["-c", fetch]).output().unwrap().status.success());
    assert_has(&clone.printed(1, &check), "The data-model fresh has no node.");
}

#[test]
fn without_the_git_program_only_a_revision_is_refused() {
    let repo = shop();
    repo.write(".gitignore", "db/local.sql\n");
    repo.write("db/local.sql", "create table ignored;");
    repo.write("schema.prisma", "model Coupon {\n}\n");
    repo.remove(super::CART);
    let mut server = Server::start(repo.command(&[]).env("PATH", repo.path("nothing")));
    server.assert_mends("", &["broken V-cart"]);
    assert_eq!(server.call("scan_code", json!({}))["items"][0]["name"], "Coupon");
    for (tool, arguments) in [("check_map", json!({"base": "HEAD"})), ("diff_map", json!({}))] {
        assert_says(&server.refusal(tool, arguments), &["`git` program", "PATH"]);
    }
}
