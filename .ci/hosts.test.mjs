// The real hosts, each connected by `setup` alone and driven by a scripted model. Every assertion is
// about what the model received, or about what is stored afterwards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { claude } from "./hosts/claude.mjs";
import { codex } from "./hosts/codex.mjs";
import { copilot } from "./hosts/copilot.mjs";
import { gemini } from "./hosts/gemini.mjs";
import { converse } from "./hosts/model.mjs";
import { example, scratch, write } from "./support.mjs";

/** Their summaries are more than twice the size at which any of the hosts cuts a result. */
const LONG_LIST = Array.from({ length: 400 }, (_, at) => `DM-table-${at}`);
const RULE = { id: "routes", species: "api-endpoint", paths: ["server/*.js"], pattern: 'app\\.(get|post)\\("([^"]+)"' };

/** @typedef {(program: string, ...args: string[]) => string} Runner Runs a program in a repository. */

/** @type {(repo: string, home: string) => Runner} */
const runner = (repo, home) => (program, ...args) =>
  execFileSync(program, args, { cwd: repo, env: { PATH: process.env.PATH, HOME: home }, encoding: "utf8" });

/**
 * The example with a long list, a rule that finds endpoints and a linked file, committed and set up.
 * @param {string} repo
 * @param {string} home
 * @param {...string} hosts
 * @returns {Runner}
 */
function prepare(repo, home, ...hosts) {
  const run = runner(repo, home);
  /** @type {(tool: string, args: object) => string} */
  const call = (tool, args) => run("arkaik-mcp", "call", tool, JSON.stringify(args));

  for (let at = 0; at < LONG_LIST.length; at += 100) {
    const nodes = LONG_LIST.slice(at, at + 100).map((id) => {
      return { id, species: "data-model", title: `${id} ${"with a long name ".repeat(11)}`, platforms: ["web"] };
    });
    call("apply_changes", { changes: nodes.map((node) => ({ tool: "create_node", arguments: node })) });
  }
  call("update_project", { code_rules: [RULE] });
  fs.mkdirSync(path.join(repo, "server"));
  write(path.join(repo, "app/wallet/page.js"), "export const Wallet = () => null;\n");
  call("update_node", { node_id: "V-wallet", patch: { metadata: { code_paths: ["app/wallet"] } } });
  setUp(run, hosts);
  return run;
}

/**
 * Makes a folder a repository, connects the hosts to it, and commits it.
 * @param {Runner} run
 * @param {string[]} hosts
 */
function setUp(run, hosts) {
  run("git", "init", "--quiet");
  // Git would else go on working in the background, in a folder that is about to be removed.
  run("git", "config", "maintenance.auto", "false");
  run("arkaik-mcp", "setup", ...hosts);
  run("git", "add", "--all");
  run("git", "-c", "user.name=ci", "-c", "user.email=ci@example.invalid", "commit", "--quiet", "-m", "Start");
}

/**
 * The tools that the server itself lists.
 * @returns {{name: string}[]}
 */
function offered() {
  const input = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
  return JSON.parse(execFileSync("arkaik-mcp", { input, encoding: "utf8" })).result.tools;
}

/**
 * The JSON in a result, which some hosts wrap in lines of their own. It fails on one that was cut.
 * @param {import("./hosts/model.mjs").Turn} turn
 * @returns {{nodes?: {id: string}[], next_offset?: number, sample?: string[]}}
 */
function parsed({ result }) {
  try {
    return JSON.parse(result.slice(result.indexOf("{"), result.lastIndexOf("}") + 1));
  } catch {
    return assert.fail(`The model got ${result.length} characters that are not whole JSON: ${result.slice(0, 600)}`);
  }
}

for (const host of [claude, codex, copilot, gemini]) {
  test(`${host.name}, after setup alone`, { timeout: 300_000 }, async (t) => {
    const [repo, home] = [fs.realpathSync(example(t)), fs.realpathSync(scratch(t))];
    const run = prepare(repo, home, host.name);
    const conversation = await converse(t, host, home, repo);
    const { first, play, finish } = conversation;

    // The model has the tools and the skill, and is briefed.
    const tools = await host.findTools(conversation);
    const missing = offered().filter(({ name }) => !tools.some((tool) => tool.name.endsWith(`_${name}`) || tool.name.endsWith(`-${name}`)));
    assert.deepEqual(missing, []);
    assert.match(first.all, /^- arkaik: |<name>arkaik<\/name>/m, "the skill is not offered");
    assert.match(first.all, /Under way: [^\n]*V-wallet/, "there is no briefing");
    const catalog = JSON.stringify(tools).length;
    t.diagnostic(`${tools.length} tools in ${catalog} characters`);
    if (host === codex) assert.ok(catalog < 40_000, `the catalog has ${catalog} characters`);

    // It reads a long list whole.
    /** @type {string[]} */
    const seen = [];
    let pages = 0;
    for (let offset = /** @type {number | undefined} */ (0); offset !== undefined; pages++) {
      const page = parsed(await play(host.call("list_nodes", { species: "data-model", limit: 1000, offset })));
      seen.push(...(page.nodes ?? assert.fail(JSON.stringify(page))).map(({ id }) => id));
      offset = page.next_offset;
    }
    assert.deepEqual(seen.filter((id) => id.startsWith("DM-table-")).sort(), LONG_LIST.toSorted());
    assert.ok(pages > 2, "the list is too short to test the cap");

    // It edits a view's code, and learns what that implements.
    const hinted = await play(host.write(path.join(repo, "app/wallet/balance.js"), "export const balance = 0;\n"));
    assert.match(hinted.news, /implements[^\n]*V-wallet/);

    // It adds an endpoint and tries to stop, is reminded, maps the endpoint, and may then stop.
    await play(host.write(path.join(repo, "server/refunds.js"), 'app.post("/refunds", refund);\n'));
    const reminded = await play({ say: "The endpoint is there." });
    assert.match(reminded.news, /post \/refunds[^]*server\/refunds\.js[^]*sync_map/i);
    assert.deepEqual(parsed(await play(host.call("sync_map", { create: true }))).sample, ["API-post-refunds"]);
    await finish("It is on the map too.");

    assert.equal(JSON.parse(run("arkaik-mcp", "call", "check_map")).in_step, true);
    assert.match(run("git", "diff", "docs/arkaik/journal.jsonl"), /^\+.*API-post-refunds/m);
  });
}

test("claude adds a screen, an endpoint and a table, and maps them with one call", { timeout: 300_000 }, async (t) => {
  const [repo, home] = [fs.realpathSync(scratch(t)), fs.realpathSync(scratch(t))];
  fs.cpSync("examples/toolshed", repo, { recursive: true });
  const run = runner(repo, home);
  run("arkaik-mcp", "init", "--scan");
  setUp(run, [claude.name]);
  const conversation = await converse(t, claude, home, repo);
  const { play, finish } = conversation;
  await claude.findTools(conversation);

  for (const file of ["app/tools/page.tsx", "app/api/tools/route.ts", "migrations/001_tools.sql"]) {
    const text = fs.readFileSync(path.join(repo, file), "utf8").replaceAll("tool", "loan").replaceAll("Tool", "Loan");
    await play(claude.write(path.join(repo, file.replace("001", "002").replace("tools", "loans")), text));
  }
  const reminded = await play({ say: "Loans are there." });
  const call = reminded.news.match(/Call sync_map with (\{.*\})/) ?? assert.fail(reminded.news);
  await play(claude.call("sync_map", JSON.parse(call[1] ?? "")));
  await finish("They are on the map too.");

  /** @type {{nodes: {id: string}[], edges: {id: string}[]}} */
  const map = JSON.parse(fs.readFileSync(path.join(repo, "docs/arkaik/bundle.json"), "utf8"));
  assert.deepEqual(
    [...map.nodes, ...map.edges].map(({ id }) => id).filter((id) => id.includes("loans")),
    ["API-get-api-loans", "DM-loans", "V-loans", "e-API-get-api-loans-DM-loans", "e-V-loans-API-get-api-loans"],
  );
  run("arkaik-mcp", "check");
});

/**
 * The same host, started with more arguments or variables.
 * @param {import("./hosts/model.mjs").Host} host
 * @param {string[]} moreArgs
 * @param {Record<string, string>} moreEnv
 * @returns {import("./hosts/model.mjs").Host}
 */
function started(host, moreArgs, moreEnv = {}) {
  return {
    ...host,
    prepare(home, repo, origin) {
      const { args, env } = host.prepare(home, repo, origin);
      return { args: [...args, ...moreArgs], env: { ...env, ...moreEnv } };
    },
  };
}

for (const host of [claude, copilot]) {
  test(`${host.name} gets each message once, although the plugin and two files hold the hooks`, { timeout: 300_000 }, async (t) => {
    const [repo, home] = [fs.realpathSync(example(t)), fs.realpathSync(scratch(t))];
    prepare(repo, home, host.name, "vscode");
    const { first, play, finish } = await converse(t, started(host, [`--plugin-dir=${path.resolve("plugin")}`]), home, repo);

    assert.equal(first.all.match(/Under way: /g)?.length, 1);
    const hinted = await play(host.write(path.join(repo, "app/wallet/balance.js"), "export const balance = 0;\n"));
    assert.equal(hinted.news.match(/implements/g)?.length, 1);
    await play(host.write(path.join(repo, "server/refunds.js"), 'app.post("/refunds", refund);\n'));
    assert.match((await play({ say: "The endpoint is there." })).news, /out of step/);
    await finish("The map should stay as it is.");
  });
}

for (const negotiation of ["legacy", "auto"]) {
  test(`claude takes the server into a worktree and out again, negotiating by ${negotiation}`, { timeout: 300_000 }, async (t) => {
    const [repo, home] = [fs.realpathSync(example(t)), fs.realpathSync(scratch(t))];
    const run = prepare(repo, home, claude.name);
    const { play, finish } = await converse(t, started(claude, [], { MCP_PROTOCOL_NEGOTIATION: negotiation }), home, repo);
    /** @type {(title: string) => Promise<unknown>} */
    const propose = (title) => play(claude.call("propose_idea", { title }));
    /** @type {(folder: string) => string[] | undefined} */
    const proposed = (folder) => run("git", "-C", folder, "diff").match(/Idea \d/g)?.slice();

    await propose("Idea 1");
    await play({ use: "EnterWorktree", input: { name: "side" } });
    await propose("Idea 2");
    await play({ use: "ExitWorktree", input: { action: "keep" } });
    await propose("Idea 3");
    await finish("All are filed.");

    assert.deepEqual([proposed("."), proposed(".claude/worktrees/side")], [["Idea 1", "Idea 3"], ["Idea 2"]]);
  });
}
