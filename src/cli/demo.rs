//! `demo`: starts the real server on copies of the examples, and prints conversations with it.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, ExitCode, Stdio};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::init;
use super::terminal::{Style, paint, say};
use crate::error::{Result, error};
use crate::file;
use crate::model::{Json, new_bundle};
use crate::store::repo::RepoStore;

macro_rules! lender {
    ($($path:literal),*) => {
        [$(($path, include_str!(concat!("../../examples/lender/", $path)))),*]
    };
}

const LENDER: [(&str, &str); 6] = lender![
    "package.json",
    "schema.sql",
    "server/app.ts",
    "server/store.ts",
    "web/api.ts",
    "web/App.tsx"
];
const BUNDLE: &str = "docs/arkaik/bundle.json";

pub(super) fn run() -> Result<ExitCode> {
    let failed = |error: io::Error| error!(Io, "The demo failed: {error}.");
    let folder = tempfile::tempdir().map_err(failed)?;
    let (lender, spoke) = (folder.path().join("lender"), folder.path().join("spoke"));
    for (path, text) in LENDER {
        file::create(&lender.join(path), text.as_bytes())?;
    }
    file::create(&lender.join(BUNDLE), &new_bundle("Lender", Timestamp::now()))?;
    for (path, bytes) in init::example_files(&RepoStore::new(&spoke.join(BUNDLE), None)) {
        file::create(&path, &bytes)?;
    }
    converse(&lender, draw).and_then(|()| converse(&spoke, maintain)).map_err(failed)?;
    say!(
        "\nThose were temporary copies. For a map of your own, run `arkaik-mcp init --scan` in a repository."
    );
    Ok(ExitCode::SUCCESS)
}

fn converse(root: &Path, talk: fn(&mut DemoClient) -> io::Result<()>) -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("--bundle").arg(root.join(BUNDLE)).env_remove("ARKAIK_QUALITY_ROOT");
    // The cache goes with the copy.
    command.env("XDG_CACHE_HOME", root.join(".cache"));
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (Some(input), Some(output)) = (server.stdin.take(), server.stdout.take()) else {
        return Err(io::Error::other("the server has no pipes"));
    };
    let mut client = DemoClient { input, output: BufReader::new(output), sent: 0 };
    let about = json!({"name": "demo", "version": env!("CARGO_PKG_VERSION")});
    client.request(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": about}),
    )?;
    writeln!(client.input, "{}", json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
    talk(&mut client)?;
    drop(client);
    server.wait().map(drop)
}

fn draw(client: &mut DemoClient) -> io::Result<()> {
    say!("Started the server on an empty map, beside the code of Lender, an example app.");
    client.show(
        "Draw the map from the code.",
        "sync_map",
        json!({"create": true, "status": "live"}),
    )?;
    client.show(
        "What depends on the table of loans?",
        "trace_node",
        json!({"node_id": "DM-loans"}),
    )?;
    let proof = json!({"node_id": "API-post-api-tools-id-loans", "evidence": true});
    client.show("Which lines prove it?", "get_node", proof)
}

fn maintain(client: &mut DemoClient) -> io::Result<()> {
    let tools = client.request("tools/list", json!({}))?.list("tools").len();
    say!(
        "\nStarted the server on Spoke, an example bike-sharing product. It offers {tools} tools."
    );
    client.show(
        "What is blocked on iOS?",
        "list_nodes",
        json!({"blocked": true, "platform": "ios"}),
    )?;
    let shipped = json!({"metadata": {"blocked_by": null, "platformStatuses": {"ios": "live"}}});
    client.show(
        "The wallet is unblocked, and live on iOS.",
        "update_node",
        json!({"node_id": "V-wallet", "patch": shipped}),
    )?;
    let link =
        json!({"source_id": "V-wallet", "target_id": "API-get-receipts", "edge_type": "calls"});
    client.show("Link the wallet to an endpoint that doesn't exist.", "add_edge", link)
}

struct DemoClient {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    sent: u64,
}

impl DemoClient {
    fn request(&mut self, method: &str, params: Value) -> io::Result<Value> {
        self.sent += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.sent, "method": method, "params": params});
        writeln!(self.input, "{request}")?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        let reply: Value = serde_json::from_str(&line)?;
        reply.field("result").cloned().ok_or_else(|| io::Error::other(line))
    }

    fn show(&mut self, wish: &str, tool: &str, arguments: Value) -> io::Result<()> {
        paint(Style::Bold, &format!("\n{wish}\n"));
        paint(Style::Dim, &format!("→ {tool} {arguments}\n"));
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}))?;
        let result: Value =
            serde_json::from_str(reply.list("content").first().text("text").unwrap_or_default())?;
        if let Some(message) = result.text("message") {
            paint(Style::Red, &format!("← {message}\n"));
        }
        if let (Some(nodes), Some(edges)) = (result.field("created"), result.field("edges_added")) {
            say!("← {nodes} nodes and {edges} edges");
            return Ok(());
        }
        for edge in result.list("edges").iter().filter(|edge| edge.field("via").is_some()) {
            let chain = edge
                .list("via")
                .iter()
                .map(|hop| format!("{}:{}", hop.text("path").unwrap_or_default(), hop["line"]));
            say!(
                "← {}  ({})",
                edge.text("id").unwrap_or_default(),
                chain.collect::<Vec<_>>().join(" → ")
            );
        }
        let rows: [(&str, &[&str]); 3] = [
            ("nodes", &["id", "status", "blocked_by", "edge_type", "via"]),
            ("events", &["type", "node_id", "platform", "from", "to", "fields"]),
            ("findings", &["rule", "path", "message"]),
        ];
        for (list, keys) in rows {
            result.list(list).iter().for_each(|item| say!("← {}", brief(item, keys)));
        }
        Ok(())
    }
}

/// The first key's value, then the other keys with theirs.
fn brief(item: &Value, keys: &[&str]) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut present = keys.iter().filter_map(|key| Some((key, text(item.field(key)?))));
    let first = present.next().map(|(_, value)| value).unwrap_or_default();
    let rest: Vec<String> = present.map(|(key, value)| format!("{key}: {value}")).collect();
    format!("{first}  ({})", rest.join(", "))
}
