// What the views say: a node's status and proof, a release, a branch's changes, and the audit.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { example, write } from "../support.mjs";
import { go, open, shown, text, texts } from "./browser.mjs";
import { ask, changed, commit, run } from "./products.mjs";

test("a screen whose acceptances lag tells one story", async (t) => {
  const folder = example(t);
  ask(folder, "update_node", [{ node_id: "V-wallet", patch: { status: "live" } }]);
  const page = await open(t, folder, { route: "node/V-wallet" });
  assert.equal(await text(page, ".head .status"), "In backlog");
  assert.deepEqual(await texts(page, ".story .status"), ["In backlog", "In backlog", "In backlog"]);
  assert.match(await text(page, ".story > p"), /is marked .*live on iOS.*least advanced acceptance/);
  await go(page, "node/AC-a-ride-has-a-receipt");
  assert.equal(await text(page, ".head .status"), "Partly live");
  await go(page, "flows/F-unlock-a-bike");
  assert.equal(await text(page, ".callout"), "It is marked live, but 3 of the steps are not live everywhere.");
});

test("an acceptance shows its proof beside its status, and each test links to its line", async (t) => {
  const folder = example(t);
  write(path.join(folder, "package.json"), '{"devDependencies": {"vitest": "3"}}');
  write(path.join(folder, "receipt.test.ts"), 'import { it } from "vitest";\nit("AC-a-ride-has-a-receipt saves a PDF", () => {});\n');
  const failure = '<testcase classname="receipt.test.ts" name="AC-a-ride-has-a-receipt saves a PDF"><failure/></testcase>';
  write(path.join(folder, "junit.xml"), `<testsuites><testsuite name="receipt.test.ts">${failure}</testsuite></testsuites>`);
  commit(folder);
  run(folder, "git", "remote", "add", "origin", "https://github.com/example/spoke.git");
  const page = await open(t, folder, { flags: ["--results", "junit.xml"] });
  assert.match(await text(page, ".needs"), /1 acceptance has a failing test A ride has a receipt/);
  await go(page, "node/AC-a-ride-has-a-receipt");
  assert.equal((await texts(page, ".story li"))[0], "Web Live A test fails");
  await go(page, "node/V-ride-summary");
  assert.match(await page.$eval(".promises .tests a", (link) => link.href), /\/receipt\.test\.ts#L2$/);
});

test("the history is an index, and each release has every line that changelog prints", async (t) => {
  const folder = example(t);
  ask(folder, "update_node", [{ node_id: "V-repair-queue", patch: { status: "archived" } }]);
  const page = await open(t, folder, { route: "history" });
  const routes = await page.$$eval("main .entry", (links) => links.map((link) => link.getAttribute("href")?.slice(2) ?? ""));
  const printed = run(folder, "arkaik-mcp", "changelog").split(/^## .*\n/m).slice(1);
  assert.equal(routes.length, printed.length);
  assert.match(printed[0], /### Removed/);
  const letters = (/** @type {string} */ line) => line.replace(/\]\(.*?\)/g, "").replace(/\W/g, "").toLowerCase();
  for (const [n, route] of routes.entries()) {
    await go(page, route);
    const seen = await texts(page, ".notes > :is(h2, .prose), .shipped li > :not(.mentions), .announced li");
    assert.equal(letters(seen.join("")), letters(printed[n]), route);
  }
  await page.click(".notes summary");
  assert.match(await text(page, ".events"), /Moved .* from \w+ to live/);
});

test("a branch shows the drift first, and then its steps, its changed words and a rename", async (t) => {
  const page = await open(t, changed(t), { route: "changes", flags: ["--base", "HEAD"] });
  assert.match(await text(page), /^What changed since HEAD This change leaves .* 1 place\..* The table coupons schema\.sql:2 In the map 1 renamed 2 edited/);
  assert.equal(await text(page, ".answer"), "It renames Log in; edits Tour and Wallet; changes the code of Payment.");
  assert.deepEqual(await texts(page, ".edited li"), ["Log in", "Wallet", "Station map", "Add a card removed", "Home moved", "Ride summary added"]);
  assert.deepEqual(await texts(page, ".words :is(del, ins)"), ["card.", "voucher."]);
  assert.ok((await text(page, ".words")).length < 120);
  assert.match(await text(page, "[data-at=changed]"), /The screen Log in Renamed from “Sign in”\./);
  assert.equal(await page.$("[data-at=added], [data-at=removed]"), null);
  assert.deepEqual(await texts(page, "[data-at=wiring] li"), ["Tour now includes Ride summary."]);
  assert.equal((await page.$$(".layered .card[data-mark]")).length, 3);
});

test("the worst finding comes first, a cell leads to its findings, and a broken audit says so", async (t) => {
  const folder = example(t);
  const page = await open(t, folder, { route: "quality" });
  assert.match(await text(page, ".answer"), /The worst: The dock webhook accepts unsigned requests/);
  assert.deepEqual(await texts(page, "[data-findings] .lane"), ["Urgent", "High", "Medium", "Medium", "Medium"]);
  await page.click(".heat a[href$='PRV&surface=api']");
  await shown(page, "quality?domain=PRV&surface=api");
  assert.match(await text(page, "[data-findings] h2"), /^1 open finding about Privacy.* in API/);
  assert.match(await text(page, "[data-findings] li"), /^High Request logs/);

  write(path.join(folder, "docs/quality/audits/2026-06/scores.json"), "{");
  const broken = await open(t, folder);
  assert.match(await text(broken, ".needs"), /The quality audit can’t be read/);
  await go(broken, "quality");
  assert.match(await text(broken), /The audit can’t be read.*scores\.json/);
});
