// The official TypeScript clients, each starting the server with exactly the plugin's command.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/stdio.js";

import { example } from "./support.mjs";

/** @type {{command: string, args: string[]}} */
const launch = JSON.parse(fs.readFileSync("plugin/.mcp.json", "utf8")).mcpServers.arkaik;
const identity = { name: "checks", version: "1" };

/** @typedef {{node?: {title: string}, events?: unknown[], findings?: {rule: string}[]}} Body */

/**
 * A read, a write and a refusal.
 * @param {Client | ClientV1} client
 * @param {string} repo
 * @returns {Promise<void>}
 */
async function converse(client, repo) {
  /** @type {(name: string, args: Record<string, unknown>, refused: boolean) => Promise<Body>} */
  const call = async (name, args, refused) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    assert.equal(isError ?? false, refused, JSON.stringify(content));
    return JSON.parse(/** @type {[{text: string}]} */ (content)[0].text);
  };
  /** @type {(name: string) => string} */
  const stored = (name) => fs.readFileSync(path.join(repo, "docs/arkaik", name), "utf8");

  const { tools } = await client.listTools();
  assert.equal(tools.find((tool) => tool.name === "get_node")?.annotations?.readOnlyHint, true);

  const read = await call("get_node", { node_id: "V-wallet" }, false);
  assert.equal(read.node?.title, "Wallet");

  const written = await call("update_node", { node_id: "V-wallet", patch: { title: "Purse" } }, false);
  const [bundle, journal] = [stored("bundle.json"), stored("journal.jsonl")];
  assert.ok(bundle.includes('"title": "Purse"'));
  assert.ok(journal.endsWith(`${JSON.stringify(written.events?.[0])}\n`));

  const link = { source_id: "V-wallet", target_id: "DM-ghost", edge_type: "displays" };
  const refusal = await call("add_edge", link, true);
  assert.equal(refusal.findings?.[0]?.rule, "dangling-edge");
  assert.deepEqual([stored("bundle.json"), stored("journal.jsonl")], [bundle, journal]);
}

for (const [mode, version] of /** @type {const} */ ([
  ["legacy", "2025-11-25"],
  [{ pin: "2026-07-28" }, "2026-07-28"],
])) {
  test(`@modelcontextprotocol/client reads, writes and is refused in ${version}`, async (t) => {
    const cwd = example(t);
    const client = new Client(identity, { versionNegotiation: { mode } });
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ ...launch, cwd }));
    assert.equal(client.getNegotiatedProtocolVersion(), version);
    await converse(client, cwd);
  });
}

test("@modelcontextprotocol/sdk reads, writes and is refused after a handshake", async (t) => {
  const cwd = example(t);
  const client = new ClientV1(identity);
  t.after(() => client.close());
  await client.connect(new TransportV1({ ...launch, cwd }));
  await converse(client, cwd);
});
