//! `--at`: the map as it was.

use serde_json::{Value, json};

use super::{CART, TABLES, drift, shop};
use crate::support::maps::node;
use crate::support::{Repo, Server, assert_has, assert_says, each};

#[test]
fn each_command_that_reads_answers_from_the_revision() {
    let repo = Repo::tracked();
    let commands: [&[&str]; 5] =
        [&["status"], &["validate"], &["diagram", "system"], &["call", "get_history"], &["matrix"]];
    let then = commands.map(|command| repo.printed(0, command));
    repo.git(&["tag", "v1"]);
    std::fs::remove_dir_all(repo.path("docs/quality")).unwrap();
    repo.write(Repo::BUNDLE, "{");
    repo.remove(Repo::JOURNAL);
    repo.commit();
    for (command, then) in commands.iter().zip(then) {
        assert_eq!(repo.printed(0, &[command, &["--at", "v1"][..]].concat()), then, "{command:?}");
    }
    repo.assert_refuses(&["status", "--at", "HEAD"], "In commit");
}

#[test]
fn the_code_is_the_revisions_too() {
    let repo = shop();
    repo.append(TABLES, "create table fresh;");
    repo.commit();
    repo.remove(CART);
    repo.printed(0, &["check", "--at", "HEAD~1"]);
    let check = repo.printed(1, &["check", "--at", "HEAD", "--base", "HEAD~1", "--format", "json"]);
    let check: Value = check.parse().unwrap();
    assert_eq!(drift(&check), ["unmapped fresh"]);
    assert_eq!(each(&check["touched"], "node_id"), ["DM-orders"]);
    assert_has(
        &repo.printed(0, &["call", "get_node", "--node-id", "V-cart", "--at", "HEAD"]),
        r#""code_total":1"#,
    );
}

#[test]
fn a_server_at_a_revision_only_reads_and_stays_there_when_the_branch_moves() {
    let repo = shop();
    let mut server = Server::start(&mut repo.command(&["--at", "main"]));
    repo.add_nodes([node("V-later", json!({}))]);
    repo.commit();
    assert_eq!(server.call("list_nodes", json!({}))["total"], 4);
    let listed = server.request("tools/list", json!({}));
    let tools = each(&listed["result"]["tools"], "name");
    assert!(tools.contains(&"check_map") && !tools.contains(&"create_node"), "{tools:?}");
    let before = repo.files();
    let call = json!({"name": "delete_node", "arguments": {"node_id": "V-cart"}});
    assert_says(&server.request("tools/call", call)["error"], &["--at"]);
    assert_eq!(repo.files(), before);
}

#[test]
fn what_writes_is_refused_at_a_revision_and_under_read_only() {
    let repo = shop();
    repo.rename(CART, "app/bag/page.tsx");
    let before = repo.files();
    for command in [&["check", "--fix"][..], &["scan", "--apply"], &["doctor", "--fix"], &["init"]]
    {
        repo.assert_refuses(&[command, &["--at", "HEAD"]].concat(), "Leave --at out");
        repo.assert_refuses(&[command, &["--read-only"]].concat(), "--read-only");
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn a_revision_from_before_the_map_says_so() {
    let repo = shop();
    repo.git(&["rm", "--cached", Repo::BUNDLE]);
    repo.git(&["commit", "-m", "Take the map out"]);
    repo.assert_refuses(&["status", "--at", "HEAD"], "There was no map at `HEAD`");
}
