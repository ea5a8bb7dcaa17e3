//! The spec's write path: load fresh, apply, gate, append the journal, replace the snapshot.

use serde_json::json;

use crate::support::{Repo, assert_says, each};

#[test]
fn an_update_appends_its_event_and_leaves_a_valid_canonical_snapshot() {
    let repo = Repo::example();
    let (bundle, journal) = (repo.read(Repo::BUNDLE), repo.read(Repo::JOURNAL));
    // Written on one line, so that only a rewrite in canonical form can pass.
    repo.write(Repo::BUNDLE, repo.bundle().to_string());
    let mut server = repo.serve();

    let result =
        server.call("update_node", json!({"node_id": "V-wallet", "patch": {"title": "Purse"}}));

    let event = &result["events"][0];
    assert_eq!(repo.read(Repo::JOURNAL), format!("{journal}{event}\n"));
    assert_eq!((&event["type"], &event["actor"]), (&json!("node.updated"), &json!("arkaik-mcp")));
    assert_eq!((&event["from"], &event["to"]), (&json!("Wallet"), &json!("Purse")));
    assert_eq!(repo.journal().last(), Some(event));
    assert_eq!(
        repo.read(Repo::BUNDLE),
        bundle.replace(r#""title": "Wallet""#, r#""title": "Purse""#)
    );
    server.assert_valid();
}

#[test]
fn a_dangling_edge_is_refused_with_pathed_findings_and_no_file_changes() {
    let repo = Repo::example();
    let (before, edges) = (repo.files(), repo.bundle()["edges"].as_array().unwrap().len());

    let link = json!({"source_id": "V-wallet", "target_id": "DM-ghost", "edge_type": "displays"});
    let refusal = repo.serve().refusal("add_edge", link);

    assert_says(&refusal, &["Nothing was written"]);
    assert_eq!(each(&refusal["findings"], "rule"), ["dangling-edge", "journal-dangling-node-ref"]);
    assert_eq!(refusal["findings"][0]["path"], format!("edges[{edges}].target_id"));
    assert_eq!(repo.files(), before);
    assert_eq!(repo.run(&["validate"]).0, 0);
}

#[test]
fn an_outside_edit_is_seen_by_the_next_call_and_kept_by_the_next_write() {
    let repo = Repo::example();
    let mut server = repo.serve();
    assert_eq!(server.call("get_overview", json!({}))["project"]["title"], "Spoke");

    repo.edit(|bundle| bundle["project"]["title"] = json!("Wheel"));

    assert_eq!(server.call("get_overview", json!({}))["project"]["title"], "Wheel");
    server.call("update_node", json!({"node_id": "V-wallet", "patch": {"title": "Purse"}}));
    assert_eq!(repo.bundle()["project"]["title"], "Wheel");
}
