//! JSON-RPC and MCP in both eras, and which tools a server offers.

use serde_json::{Value, json};

use crate::support::maps::items;
use crate::support::{Repo, Server, assert_says, each};

const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const PING: &str = r#"{"jsonrpc":"2.0","id":"p","method":"ping"}"#;
const NOTIFICATION: &str = r#"{"jsonrpc":"2.0","method":"notifications/cancelled"}"#;

fn catalog(flags: &[&str]) -> Value {
    let repo = Repo::blank();
    Server::spawn(&mut repo.command(flags)).request("tools/list", json!({}))["result"]["tools"]
        .take()
}

#[test]
fn the_handshake_agrees_on_a_known_version_or_offers_the_newest_and_needs_no_map() {
    let repo = Repo::blank();
    let mut server = Server::spawn(&mut repo.command(&[]));
    let known =
        ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"].map(|version| (version, version));
    for (asked, agreed) in
        known.into_iter().chain([("2026-07-28", "2025-11-25"), ("1.0", "2025-11-25")])
    {
        let result = &server.request("initialize", json!({"protocolVersion": asked}))["result"];
        assert_eq!(result["protocolVersion"], agreed);
        assert_eq!(result["capabilities"], json!({"tools": {}}));
        assert_eq!(result["serverInfo"]["name"], "arkaik-mcp");
        assert!((1..2_000).contains(&result["instructions"].as_str().unwrap().len()));
    }
    assert!(repo.files().is_empty());
}

#[test]
fn without_meta_results_are_plain_even_before_a_handshake() {
    let repo = Repo::example();
    let mut server = Server::spawn(&mut repo.command(&[]));
    for (method, result) in [
        ("ping", json!({})),
        ("resources/list", json!({"resources": []})),
        ("resources/templates/list", json!({"resourceTemplates": []})),
        ("prompts/list", json!({"prompts": []})),
    ] {
        assert_eq!(server.request(method, json!({}))["result"], result);
    }
    let reply =
        server.request("tools/call", json!({"name": "list_nodes", "arguments": {"query": "zzz"}}));
    assert_eq!(
        reply["result"],
        json!({"content": [{"type": "text", "text": r#"{"total":0,"nodes":[]}"#}]})
    );
}

#[test]
fn stateless_results_are_complete_name_the_server_and_say_how_long_lists_keep() {
    let repo = Repo::example();
    let mut server = Server::spawn(&mut repo.command(&[]));
    let meta = json!({VERSION: "2026-07-28", CAPABILITIES: {}});
    for (method, key, is_cached) in [
        ("server/discover", "supportedVersions", true),
        ("tools/list", "tools", true),
        ("prompts/list", "prompts", true),
        ("tools/call", "content", false),
    ] {
        let result = &server.request(method, json!({"_meta": meta, "name": "list_maps"}))["result"];
        assert!(result[key].is_array(), "{result}");
        assert_eq!(result["resultType"], "complete");
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "arkaik-mcp");
        assert_eq!([result["ttlMs"].is_u64(), result["cacheScope"].is_string()], [is_cached; 2]);
    }
    for half in [json!({VERSION: "2026-07-28"}), json!({CAPABILITIES: {}})] {
        assert_eq!(server.request("tools/list", json!({"_meta": half}))["error"]["code"], -32602);
    }
    let supported =
        &server.request("server/discover", json!({"_meta": meta}))["result"]["supportedVersions"];
    assert_eq!(supported[0], "2026-07-28");
    let error = &server
        .request("ping", json!({"_meta": {VERSION: "2099-01-01", CAPABILITIES: {}}}))["error"];
    assert_eq!(error["code"], -32022);
    assert_eq!(error["data"], json!({"supported": supported, "requested": "2099-01-01"}));
}

#[test]
fn a_bad_line_gets_its_error_with_its_id_and_the_server_goes_on() {
    let repo = Repo::example();
    let mut server = repo.serve();
    #[rustfmt::skip]
    let cases: [(&[u8], Value, i32); 12] = [
        (b"{", json!(null), -32700),
        (b"\xff\xfe", json!(null), -32700),
        (br#"{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":"\ud800"}}"#, json!(1), -32700),
        (b"42", json!(null), -32600),
        (b"[]", json!(null), -32600),
        (br#"{"jsonrpc":"2.0","id":2}"#, json!(2), -32600),
        (br#"{"id":3,"method":"ping"}"#, json!(3), -32600),
        (br#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#, json!(null), -32600),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, json!(null), -32600),
        (br#"{"jsonrpc":"2.0","id":18446744073709551617,"method":"nope"}"#, "18446744073709551617".parse().unwrap(), -32601),
        (br#"{"jsonrpc":"2.0","id":"","method":"tools/call","params":{"name":"nope"}}"#, json!(""), -32602),
        (br#"{"jsonrpc":"2.0","id":0,"method":"tools/call","params":7}"#, json!(0), -32602),
    ];
    for (line, id, code) in cases {
        server.send_line(line);
        let reply = server.receive().unwrap();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{reply}");
    }
    server.assert_valid();
}

#[test]
fn only_requests_are_answered_and_a_batch_gets_one_reply_in_order() {
    let repo = Repo::example();
    let mut server = repo.serve();
    for silent in [
        "",
        " \r",
        NOTIFICATION,
        &format!("[{NOTIFICATION}]"),
        r#"{"jsonrpc":"2.0","id":1,"result":{}}"#,
    ] {
        server.send_line(silent);
    }
    server.send_line(format!("[{PING},{NOTIFICATION},1]\r"));

    let replies = server.receive().unwrap();
    let [pong, fault] = items(&replies) else { panic!("{replies}") };
    assert_eq!(*pong, json!({"jsonrpc": "2.0", "id": "p", "result": {}}));
    assert_eq!(fault["error"]["code"], -32600);
}

#[test]
fn at_the_end_of_input_every_request_is_served_in_order_and_the_exit_code_is_zero() {
    let repo = Repo::example();
    let mut server = Server::spawn(&mut repo.command(&[]));
    for title in ["1", "2", "3"] {
        server.send("tools/call", json!({"name": "propose_idea", "arguments": {"title": title}}));
    }
    // The last line has no line end.
    std::io::Write::write_all(&mut server.process.stdin.take().unwrap(), PING.as_bytes()).unwrap();

    let ids: Value =
        std::iter::from_fn(|| server.receive()).map(|reply| reply["id"].clone()).collect();
    assert_eq!(ids, json!([1, 2, 3, "p"]));
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
    assert_eq!(repo.journal().last().unwrap()["title"], "3");
}

#[test]
fn the_catalog_is_under_27_kb_and_every_tool_is_titled_and_annotated() {
    let tools = catalog(&[]);
    assert!(tools.to_string().len() < 27_000, "{}", tools.to_string().len());
    for tool in items(&tools) {
        assert!(tool["title"].is_string() && tool.get("outputSchema").is_none(), "{tool}");
    }
    // A hint that equals the protocol's default is left out.
    for (name, hints) in [
        ("get_node", json!({"readOnlyHint": true, "openWorldHint": false})),
        (
            "add_edge",
            json!({"destructiveHint": false, "idempotentHint": true, "openWorldHint": false}),
        ),
        ("update_node", json!({"openWorldHint": false})),
    ] {
        let tool = items(&tools).iter().find(|tool| tool["name"] == name).unwrap();
        assert_eq!(tool["annotations"], hints);
    }
}

/// The names of some of the manifest's tools.
fn declared(is_wanted: fn(&Value) -> bool) -> Vec<String> {
    let manifest: Value = serde_yaml::from_str(include_str!("../../tools.yaml")).unwrap();
    let tools = manifest["tools"].as_object().unwrap().iter().filter(|(_, tool)| is_wanted(tool));
    let names: Vec<String> = tools.map(|(name, _)| name.clone()).collect();
    assert!(names.len() > 10, "{names:?}");
    names
}

#[test]
fn toolsets_select_families() {
    let graph = catalog(&["--toolsets", "graph"]);
    let kritik = catalog(&["--toolsets", "kritik"]);
    assert_eq!(each(&graph, "name"), declared(|tool| tool["toolset"] == "graph"));
    assert_eq!(each(&kritik, "name"), declared(|tool| tool["toolset"] == "kritik"));
    assert_eq!(json!([items(&graph), items(&kritik)].concat()), catalog(&[]));
    assert_eq!(catalog(&["--toolsets", "kritik,graph"]), catalog(&[]));
    assert_ne!(Repo::example().run(&["--toolsets", "kritik", "call", "list_maps"]).0, 0);
    assert_ne!(Repo::blank().run(&["--toolsets", "grph"]).0, 0);
}

#[test]
fn read_only_lists_and_allows_only_what_cannot_write() {
    let offered = catalog(&["--read-only", "--toolsets", "graph"]);
    let reads = declared(|tool| tool["toolset"] == "graph" && tool["effect"] == "read");
    assert_eq!(each(&offered, "name"), reads);
    assert!(
        items(&catalog(&["--read-only"]))
            .iter()
            .all(|tool| tool["annotations"]["readOnlyHint"] == true)
    );

    let repo = Repo::example();
    let (before, mut server) = (repo.files(), Server::start(&mut repo.command(&["--read-only"])));
    let reply =
        server.request("tools/call", json!({"name": "propose_idea", "arguments": {"title": "I"}}));
    assert!(reply["error"]["message"].as_str().unwrap().contains("--read-only"));
    assert_ne!(repo.run(&["--read-only", "call", "propose_idea", "--title", "I"]).0, 0);
    let listed = catalog(&["--read-only"]);
    for name in ["kritik_matrix", "kritik_regressions"] {
        let tool = items(&listed).iter().find(|tool| tool["name"] == name).unwrap();
        assert_eq!(tool["inputSchema"]["properties"].get("record"), None);
        assert_says(&server.refusal(name, json!({"record": "true"})), &["--read-only"]);
        server.call(name, json!({}));
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn a_panic_in_a_call_fails_only_that_call() {
    let repo = Repo::example();
    let before = repo.files();
    let mut command = repo.command(&[]);
    command.env("ARKAIK_TEST_FAULTS", "rename=panic").stderr(std::process::Stdio::null());
    let mut server = Server::start(&mut command);
    let rename = json!({"node_id": "V-home", "patch": {"title": "Start"}});

    server.send("tools/call", json!({"name": "update_node", "arguments": rename}));
    let result = server.receive_unchecked().unwrap()["result"].take();
    assert!(result["isError"] == true && result.to_string().contains("a fault in arkaik-mcp"));
    server.assert_valid();
    assert_eq!(repo.files(), before);
    assert_eq!(server.call("update_node", rename)["node"]["title"], "Start");
}
