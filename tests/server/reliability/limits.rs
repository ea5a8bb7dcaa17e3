//! Past a limit, the refusal names it and the server goes on.

use std::fs::File;

use serde_json::{Value, json};

use super::{ARCHIVE, FINDINGS, append, archived, view};
use crate::support::{Repo, assert_says};

fn nested(levels: usize) -> String {
    format!("{}{}", "[".repeat(levels), "]".repeat(levels))
}

#[test]
fn a_request_line_may_have_16_mib_and_no_more() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let ping = r#"{"jsonrpc":"2.0","id":7,"method":"ping","params":{}}"#;
    let mut reply = |length: usize| {
        server.send_line(ping.to_owned() + &" ".repeat(length - ping.len()));
        server.receive().unwrap()
    };
    let refused = reply((16 << 20) + 1);
    assert_says(&refused["error"], &["16 MiB"]);
    assert_eq!(refused["id"], 7);
    assert_eq!(reply(16 << 20)["result"], json!({}));
}

#[test]
fn a_file_past_512_mib_is_refused_unread() {
    for name in [Repo::BUNDLE, Repo::JOURNAL, ARCHIVE, FINDINGS] {
        let repo = archived();
        let (text, mut server) = (repo.read(name), repo.serve());
        File::create(repo.path(name)).unwrap().set_len((512 << 20) + 1).unwrap();
        let refusal = server.refusal("kritik_open_finding", super::finding("Fresh"));
        assert_says(&refusal, &[name.rsplit('/').next().unwrap(), "512 MiB"]);
        repo.write(name, text);
        server.call("kritik_open_finding", super::finding("Fresh"));
    }
}

#[test]
fn a_file_may_nest_128_deep_and_no_deeper() {
    for name in [Repo::BUNDLE, FINDINGS] {
        let repo = Repo::example();
        let (text, mut server) = (repo.read(name), repo.serve());
        let nest =
            |levels: usize| text.replacen('{', &format!(r#"{{"x":{},"#, nested(levels - 1)), 1);
        for levels in [129, 1_000_000] {
            repo.write(name, nest(levels));
            assert_says(&server.refusal("kritik_findings", json!({})), &["limit of 128"]);
        }
        repo.write(name, nest(128));
        server.call("create_node", view("Fresh"));
        server.call("kritik_open_finding", super::finding("Fresh"));
        repo.serve().call("kritik_findings", json!({}));
        assert!(repo.read(name).replace([' ', '\n'], "").contains(&nested(127)));
    }
}

#[test]
fn a_journal_line_that_nests_too_deep_is_a_finding() {
    let repo = Repo::example();
    let event = format!(r#"{{"id":"a","ts":"2026-07-01","type":"x","x":{}}}"#, nested(128));
    append(&repo, Repo::JOURNAL, event);
    let verdict = repo.serve().call("validate_bundle", json!({}));
    assert_says(&verdict["sidecarFindings"][0], &["limit of 128"]);
}

#[test]
fn a_request_that_nests_too_deep_is_refused() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let params = nested(100_000);
    server.send_line(format!(r#"{{"jsonrpc":"2.0","id":7,"method":"ping","params":{params}}}"#));
    assert_says(&server.receive().unwrap()["error"], &["limit of 128"]);
    server.assert_valid();
}

#[test]
fn no_write_leaves_a_bundle_too_deep_to_load() {
    let repo = super::embedded();
    let (mut server, mut accepted) = (repo.serve(), 0);
    for levels in 119..=126 {
        let metadata = format!(r#"{{"x{levels}":{}}}"#, nested(levels));
        let arguments = format!(r#"{{"node_id":"V-home","patch":{{"metadata":{metadata}}}}}"#);
        let params = format!(r#"{{"name":"update_node","arguments":{arguments}}}"#);
        server.send_line(format!(
            r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{params}}}"#
        ));
        let reply = server.receive().unwrap().to_string();
        accepted += usize::from(!reply.contains("limit of 128"));
        assert_eq!(repo.run(&["validate"]).0, 0, "{levels} levels");
    }
    assert!((1..8).contains(&accepted));
}

#[test]
fn a_batch_may_have_500_changes_and_no_more() {
    let batch = |size: usize| {
        let change = |n| json!({"tool": "create_node", "arguments": view(&format!("View {n}"))});
        json!({"changes": (0..size).map(change).collect::<Value>()})
    };
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), repo.serve());
    assert_says(&server.refusal("apply_changes", batch(501)), &["500"]);
    assert!(repo.files() == before);
    server.call("apply_changes", batch(500));
    assert!(repo.read(Repo::BUNDLE).contains("V-view-499"));
}
