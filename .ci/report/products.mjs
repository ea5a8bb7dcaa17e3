// The products whose reports the tests open, and the tools' own answers about them.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { example, scratch, write } from "../support.mjs";

/** @import { TestContext } from "node:test" */
/**
 * @typedef {{id: string, species: string, title: string, status: string, platforms: string[], description?: string, metadata?: Record<string, unknown>}} MapNode
 * @typedef {{project: {id: string, title: string, metadata?: object}, nodes: MapNode[], edges: object[]}} Bundle
 */

export const BUNDLE = "docs/arkaik/bundle.json";
export const AWKWARD = [
  "</script><img src=x onerror=alert(1)>",
  'Say "hi" [a] (b) {c} | d; end',
  "`code` *a* _b_ %% #35; $$x$$ fa:fa-user",
  "1. direction LR",
  "Unbroken".repeat(20),
  "扫描二维码解锁自行车并开始骑行然后在任意站点归还",
  "افتح قفل الدراجة وابدأ الرحلة الآن",
  "🚲 Ride 👩‍👩‍👧 together",
];
export const WORDS = `account address basket booking category checkout coupon courier delivery discount gift helmet invoice message note
  notification order organization passport payment profile rating receipt refund reserving review shipping station subscription
  universal voucher wallet sendGift HTTPServer URLs day_pass Łódź Москва café straße 给朋友发送礼物 v2 not`.split(/\s+/);

/**
 * @param {string} folder
 * @param {string[]} command
 */
export function run(folder, ...[program, ...args]) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync(program, args, { cwd: folder, encoding: "utf8", env });
}

/**
 * What one server answers to these calls of a tool.
 * @template [Result={nodes: {id: string}[]}]
 * @param {string} folder
 * @param {string} name
 * @param {object[]} calls
 * @returns {Result[]}
 */
export function ask(folder, name, calls) {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const requests = [{ method: "initialize", params: hello }, ...calls.map((it) => ({ method: "tools/call", params: { name, arguments: it } }))];
  const input = requests.map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`).join("");
  const replies = execFileSync("arkaik-mcp", { cwd: folder, encoding: "utf8", input, maxBuffer: 2 ** 28 }).trim().split("\n");
  return replies.slice(1).map((line) => JSON.parse(JSON.parse(line).result.content[0].text));
}

/**
 * @param {string} folder
 * @param {(bundle: Bundle) => void} change
 */
export function edit(folder, change) {
  const bundle = JSON.parse(fs.readFileSync(path.join(folder, BUNDLE), "utf8"));
  change(bundle);
  fs.writeFileSync(path.join(folder, BUNDLE), JSON.stringify(bundle));
}

/** @param {string} folder */
export function commit(folder) {
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", "--all");
  run(folder, "git", "-c", "user.name=ci", "-c", "user.email=ci@example.invalid", "commit", "--quiet", "-m", "Start");
}

/**
 * Chooses among items, the same way on every run.
 * @param {number} seed
 * @returns {<T>(items: T[]) => T}
 */
export function chooser(seed) {
  let state = seed;
  return (items) => items[(state = (state * 48_271) % 2_147_483_647) % items.length];
}

/**
 * A product of screens, endpoints, tables and acceptances, with titles from `WORDS` and edges of all kinds among them.
 * @param {TestContext} t
 * @param {number} size
 */
export function generated(t, size) {
  const choose = chooser(size);
  const words = (/** @type {number} */ count) => Array.from({ length: count }, () => choose(WORDS)).join(" ");
  const kinds = [["view", "V"], ["api-endpoint", "API"], ["api-endpoint", "API"], ["data-model", "DM"], ["acceptance", "AC"]];
  /** @type {MapNode[]} */
  const nodes = Array.from({ length: size }, (_, n) => {
    const [species, prefix] = kinds[n % kinds.length];
    const title = prefix === "API" ? `${choose(["GET", "POST"])} /api/${choose(WORDS)}s/{id}/${choose(WORDS)}` : words(choose([1, 2, 3]));
    const status = choose(["live", "live", "live", "development", "backlog", "archived"]);
    const metadata = { gherkin: words(choose([0, 4])), platformStatuses: choose([{}, { ios: "idea" }]) };
    const description = `The ${words(choose([2, 5, 12]))}.`;
    return { id: `${prefix}-${choose(WORDS.slice(0, 30))}-${n}`, species, title, description, status, platforms: ["web", "ios"], metadata };
  });
  const rules = [["V", "calls", "API"], ["API", "queries", "DM"], ["API", "queries", "DM"], ["V", "displays", "DM"], ["V", "composes", "V"], ["AC", "covers", "V"], ["API", "calls", "API"]];
  const ids = new Map(kinds.map(([species, prefix]) => [prefix, nodes.filter((node) => node.species === species).map((node) => node.id)]));
  const edges = Array.from({ length: size * 1.6 }, () => {
    const [from, edge_type, to] = choose(rules);
    const [source_id, target_id] = [from, to].map((prefix) => choose(ids.get(prefix) ?? []));
    return { id: `e-${source_id}-${target_id}`, project_id: "shop", source_id, target_id, edge_type };
  });
  const folder = scratch(t);
  const distinct = [...new Map(edges.filter((it) => it.source_id !== it.target_id).map((it) => [it.id, it])).values()];
  const bundle = { schema_version: 3, project: { id: "shop", title: "Shop" }, nodes: nodes.map((node) => ({ ...node, project_id: "shop" })), edges: distinct };
  write(path.join(folder, BUNDLE), JSON.stringify(bundle));
  return { folder, nodes };
}

/**
 * The example, with a view for each awkward title, and a flow that branches to them all.
 * @param {TestContext} t
 */
export function awkward(t) {
  const folder = example(t);
  edit(folder, ({ project, nodes, edges }) => {
    const common = { project_id: project.id, status: "live", platforms: ["web"] };
    const refs = [{ id: "a", type: "url", url: "javascript:alert(1)", title: AWKWARD[0] }];
    const metadata = { refs, blocked_by: AWKWARD[4], platformScreenshots: { web: "https://example.invalid/a.png" } };
    const cases = AWKWARD.map((title, n) => {
      const id = `V-odd/${n}?#%`;
      nodes.push({ ...common, id, species: "view", title, description: title, metadata });
      edges.push({ id: `e-F-odd-${id}`, project_id: project.id, source_id: "F-odd", target_id: id, edge_type: "composes" });
      return { label: title, entries: [{ type: "condition", label: title, if_true: [{ type: "view", view_id: id }], if_false: [] }] };
    });
    const flow = (/** @type {string} */ id) => ({ type: "flow", flow_id: id });
    const entries = [{ type: "junction", label: AWKWARD[1], cases }, flow("F-outer"), flow("F-gone"), 5];
    nodes.push({ ...common, id: "F-odd", species: "flow", title: `All of ${AWKWARD[1]}`, metadata: { playlist: { entries } } });
    nodes.push({ ...common, id: "F-outer", species: "flow", title: "end", metadata: { playlist: { entries: [flow("F-odd")] } } });
    project.title = AWKWARD[0];
  });
  return folder;
}

/**
 * The example app in git, with the map that is drawn from its code.
 * @param {TestContext} t
 */
export function drawn(t) {
  const folder = scratch(t);
  fs.cpSync("examples/lender", folder, { recursive: true });
  commit(folder);
  run(folder, "git", "remote", "add", "origin", "https://github.com/example/lender.git");
  run(folder, "arkaik-mcp", "init", "--scan");
  return folder;
}

/**
 * The example in git, with work that is not committed yet: a table without a node, an edited flow, an
 * edit at the end of a long text, and a rename.
 * @param {TestContext} t
 */
export function changed(t) {
  const folder = example(t);
  const long = "Shows the rider's credit and past payments. ".repeat(12);
  const update = (/** @type {string} */ node_id, /** @type {object} */ patch) => ask(folder, "update_node", [{ node_id, patch }]);
  const playing = (/** @type {string[]} */ ids) => ({ metadata: { playlist: { entries: ids.map((view_id) => ({ type: "view", view_id })) } } });
  ask(folder, "update_project", [{ code_rules: [{ id: "tables", species: "data-model", paths: ["*.sql"], pattern: "create table (\\w+)" }] }]);
  update("V-wallet", { description: `${long}It tops up by card.` });
  ask(folder, "create_node", [{ id: "F-tour", species: "flow", title: "Tour", platforms: ["web"], ...playing(["V-home", "V-sign-in", "V-wallet", "V-station-map", "V-add-a-card"]) }]);
  write(path.join(folder, "schema.sql"), "create table payment;\n");
  commit(folder);

  fs.appendFileSync(path.join(folder, "schema.sql"), "create table coupons;\n");
  update("V-wallet", { description: `${long}It tops up by voucher.` });
  update("F-tour", playing(["V-sign-in", "V-wallet", "V-station-map", "V-home", "V-ride-summary"]));
  ask(folder, "rename_node", [{ node_id: "V-sign-in", new_id: "V-log-in" }]);
  update("V-log-in", { title: "Log in" });
  return folder;
}
