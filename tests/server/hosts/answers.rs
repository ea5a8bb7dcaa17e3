//! What a host is sent arrives whole, and what it withdraws doesn't happen.

use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, Server, assert_has, assert_says, each};

fn connect(repo: &Repo, client: &str, flags: &[&str]) -> (Server, Value) {
    let mut server = Server::spawn(&mut repo.command(flags));
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": client, "version": "1"}});
    let reply = server.request("initialize", hello);
    (server, reply["result"].clone())
}

fn many_views() -> Repo {
    let view = |number| node(&format!("V-{number:03}"), json!({"title": "long ".repeat(60)}));
    Repo::holding(&bundle((0..200).map(view), &[]))
}

#[test]
fn a_page_fits_the_cap_of_the_host_that_asks() {
    let repo = many_views();
    for (client, flags, cap) in [
        ("codex-mcp-client", &[][..], 32_000),
        ("gemini-cli-mcp-client", &[], 32_000),
        ("claude-code", &[], 48_000),
        ("unheard-of", &[], 32_000),
        ("claude-code", &["--host", "codex"], 32_000),
        ("claude-code", &["--host", "other"], 32_000),
        ("codex-mcp-client", &["--max-result-bytes", "60000"], 60_000),
    ] {
        let page = connect(&repo, client, flags).0.call("list_nodes", json!({"limit": 200}));
        let size = page.to_string().len();
        assert!((cap - 1_000..=cap).contains(&size), "{client} {flags:?}: {size}");
    }
}

#[test]
fn a_large_batch_is_stored_whole_and_reported_within_the_cap() {
    let create = |number| {
        let arguments = json!({"species": "view", "title": format!("A view with a long name, number {number}"), "platforms": ["web"]});
        json!({"tool": "create_node", "arguments": arguments})
    };
    let batch = json!({"changes": (0..500).map(create).collect::<Vec<_>>()});
    let repo = Repo::holding(&bundle([], &[]));
    let result = connect(&repo, "unheard-of", &[]).0.call("apply_changes", batch.clone());
    assert!(result.to_string().len() <= 32_000);
    assert_eq!((&result["event_count"], &result["result_count"]), (&json!(500), &json!(500)));
    assert_eq!(items(&repo.bundle()["nodes"]).len(), 500);

    let repo = Repo::holding(&bundle([], &[]));
    let mut uncapped = Server::start(&mut repo.command(&["--max-result-bytes", "0"]));
    let whole = uncapped.call("apply_changes", batch);
    assert_eq!(items(&whole["events"]).len(), 500);
}

#[test]
fn a_screenshot_becomes_a_placeholder_that_cannot_be_written_back() {
    let picture = format!("data:image/png;base64,{}", "A".repeat(90_000));
    let view = node(
        "V-a",
        json!({"description": "Kept.", "metadata": {"platformScreenshots": {"web": picture}}}),
    );
    let repo = Repo::holding(&bundle([view, node("V-b", json!({}))], &["V-a composes V-b"]));
    let (mut server, _) = connect(&repo, "gemini-cli-mcp-client", &[]);
    let read = server.call("get_node", json!({"node_id": "V-a"}));
    let metadata = &read["node"]["metadata"];
    assert_eq!(metadata["platformScreenshots"]["web"], "<arkaik left out 90022 bytes>");
    assert_eq!((items(&read["edges"]).len(), &read["node"]["description"]), (1, &json!("Kept.")));

    let refusal =
        server.refusal("update_node", json!({"node_id": "V-a", "patch": {"metadata": metadata}}));
    assert_says(&refusal, &["placeholder", "Nothing was written"]);
    let written = server.call("update_node", json!({"node_id": "V-a", "patch": {"title": "A"}}));
    assert!(written.to_string().len() < 32_000 && !items(&written["events"]).is_empty());
    assert_eq!(repo.stored_node("V-a")["metadata"]["platformScreenshots"]["web"], picture);
    let printed: Value =
        repo.run(&["call", "get_node", r#"{"node_id": "V-a"}"#]).1.parse().unwrap();
    assert_eq!(printed["node"], repo.stored_node("V-a"));
}

#[test]
fn a_value_made_of_many_small_ones_is_left_out_too() {
    let repo = Repo::holding(&bundle(
        [node("V-a", json!({"metadata": {"samples": vec![7; 40_000]}}))],
        &[],
    ));
    let read = connect(&repo, "claude-code", &[]).0.call("get_node", json!({"node_id": "V-a"}));
    assert_eq!(read["node"]["metadata"]["samples"], "<arkaik left out 80001 bytes>");
}

#[test]
fn the_catalog_stays_small_where_the_instructions_are_repeated_in_every_tool() {
    let (mut server, hello) = connect(&Repo::example(), "codex-mcp-client", &[]);
    let instructions = hello["instructions"].as_str().unwrap().len();
    let tools = server.request("tools/list", json!({}))["result"]["tools"].clone();
    assert!(
        instructions <= 250
            && tools.to_string().len() + instructions * items(&tools).len() < 40_000
    );
    let eager = items(&tools).iter().filter(|tool| tool["_meta"]["anthropic/alwaysLoad"] == true);
    assert_eq!(eager.count(), 7);
}

#[test]
fn a_page_says_when_its_list_has_changed_since_the_one_before() {
    let repo = many_views();
    let mut server = repo.serve();
    server.call("list_nodes", json!({"limit": 10}));
    assert_eq!(server.call("list_nodes", json!({"limit": 10, "offset": 10})).get("note"), None);
    repo.serve().call("delete_node", json!({"node_id": "V-003"}));
    let third = server.call("list_nodes", json!({"limit": 10, "offset": 20}));
    assert_has(third["note"].as_str().unwrap(), "has changed since the previous page");
}

#[test]
fn a_line_separator_in_a_title_does_not_split_the_reply() {
    let repo = Repo::holding(&bundle([node("V-a", json!({"title": "a\u{2028}b\u{2029}c"}))], &[]));
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_nodes"}});
    repo.write("request", format!("{request}\n"));
    let output =
        repo.command(&[]).stdin(std::fs::File::open(repo.path("request")).unwrap()).output();
    assert_has(&String::from_utf8(output.unwrap().stdout).unwrap(), r"a\u2028b\u2029c");
}

#[cfg(unix)]
#[test]
fn a_ping_is_answered_while_a_write_waits_and_a_cancelled_write_never_lands() {
    let repo = Repo::example();
    let (mut server, before) = (repo.serve(), repo.files());
    let lock = std::fs::File::open(repo.path("docs/arkaik")).unwrap();
    lock.lock().unwrap();
    for id in ["waiting", "queued"] {
        let params = json!({"name": "propose_idea", "arguments": {"title": id}});
        server.send_line(
            json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params})
                .to_string(),
        );
    }
    assert_eq!(server.request("ping", json!({}))["result"], json!({}));
    for id in ["waiting", "queued", "never sent"] {
        server.send_line(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}).to_string());
    }
    server.request("ping", json!({}));
    drop(lock);
    // The next reply is this call's, so the cancelled ones got none.
    server.assert_valid();
    assert_eq!(repo.files(), before);
}

#[test]
fn the_actor_comes_from_the_flag_or_else_the_environment() {
    for (flags, variable, actor) in [
        (&["--actor", "ci"][..], "bot", "ci"),
        (&[], "bot", "bot"),
        (&[], "${ARKAIK_ACTOR}", "arkaik-mcp"),
        (&[], " ", "arkaik-mcp"),
    ] {
        let repo = Repo::example();
        let mut server = Server::start(repo.command(flags).env("ARKAIK_ACTOR", variable));
        assert_eq!(
            each(&server.call("propose_idea", json!({"title": "An idea"}))["events"], "actor"),
            [actor]
        );
    }
}
