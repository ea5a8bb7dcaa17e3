//! The official Rust SDK as the client. It is a target of its own so that no other test links tokio.

#[allow(dead_code, unused_imports, reason = "this target needs only part of it")]
#[path = "server/support/mod.rs"]
mod support;

use rmcp::RoleClient;
use rmcp::model::{CallToolRequestParams, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, Peer};
use rmcp::transport::TokioChildProcess;
use serde_json::{Value, json};
use support::{Repo, each};

#[tokio::test]
async fn the_sdk_reads_writes_and_is_refused_after_a_handshake() {
    converse(ClientLifecycleMode::Initialize, ProtocolVersion::V_2025_11_25).await;
}

#[tokio::test]
async fn the_sdk_reads_writes_and_is_refused_statelessly() {
    let version = ProtocolVersion::V_2026_07_28;
    let preferred_versions = vec![version.clone()];
    converse(ClientLifecycleMode::Discover { preferred_versions }, version).await;
}

async fn converse(lifecycle: ClientLifecycleMode, version: ProtocolVersion) {
    let repo = Repo::example();
    let process = TokioChildProcess::new(tokio::process::Command::from(repo.command(&[]))).unwrap();
    let client = ().serve_with_lifecycle(process, lifecycle).await.unwrap();
    let server = client.peer_info().unwrap();
    assert_eq!(server.protocol_version, version);
    assert!(server.instructions.as_ref().unwrap().contains("get_overview"));

    let tools = client.list_all_tools().await.unwrap();
    let get_node = tools.iter().find(|tool| tool.name == "get_node").unwrap();
    assert_eq!(get_node.annotations.as_ref().unwrap().read_only_hint, Some(true));

    let read = call(&client, "get_node", json!({"node_id": "V-wallet"})).await.unwrap();
    assert_eq!(read["node"]["title"], "Wallet");

    let rename = json!({"node_id": "V-wallet", "patch": {"title": "Purse"}});
    let written = call(&client, "update_node", rename).await.unwrap();
    assert_eq!(written["node"]["title"], "Purse");
    assert_eq!(repo.journal().last(), Some(&written["events"][0]));

    let before = repo.files();
    let link = json!({"source_id": "V-wallet", "target_id": "DM-ghost", "edge_type": "displays"});
    let refusal = call(&client, "add_edge", link).await.unwrap_err();
    assert!(each(&refusal["findings"], "rule").contains(&"dangling-edge"));
    assert_eq!(repo.files(), before);

    client.cancel().await.unwrap();
}

/// A tool's result, or its refusal.
async fn call(
    client: &Peer<RoleClient>,
    tool: &'static str,
    arguments: Value,
) -> Result<Value, Value> {
    let request =
        CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone());
    let result = client.call_tool(request).await.unwrap();
    let body = result.content[0].as_text().unwrap().text.parse().unwrap();
    if result.is_error == Some(true) { Err(body) } else { Ok(body) }
}
