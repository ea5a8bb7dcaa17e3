// The explorer and a node's dependencies, held equal to `trace_node`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { go, linkedIds, misfits, open, painted, shown, text, texts } from "./browser.mjs";
import { ask, drawn, generated } from "./products.mjs";

/** @param {{species: string}} node */
const isInSystem = (node) => ["view", "api-endpoint", "data-model"].includes(node.species);

test("the system opens on the whole product in one screen, and its groups lead to every node of 5,000", async (t) => {
  const { folder, nodes } = generated(t, 5000);
  const page = await open(t, folder, { route: "system" });
  const expected = nodes.filter(isInSystem).map((node) => node.id);
  const sizes = await texts(page, ".group small b");
  assert.equal(sizes.reduce((sum, size) => sum + Number(size), 0), expected.length);
  assert.ok(await page.$eval(".explorer", (it) => it.getBoundingClientRect().bottom <= innerHeight));
  assert.deepEqual(await misfits(page), []);

  await page.click(".group");
  await shown(page, "system?open=0");
  assert.equal(await page.evaluate(() => document.activeElement?.ariaExpanded), "true");
  assert.ok((await page.$$(".band.open .box")).length <= 3 * 17, "an open area is no longer than a screen");

  const groups = await page.$eval("[id='data:groups']", (it) => JSON.parse(it.textContent ?? "").length);
  await go(page, `system?${Array.from({ length: groups }, (_, group) => `open=${group}`).join("&")}`);
  assert.deepEqual((await linkedIds(page, ".box > a")).toSorted(), expected.toSorted());
});

test("a node's lists and its chains are what trace_node gives", async (t) => {
  const { folder, nodes } = generated(t, 200);
  const page = await open(t, folder);
  const groups = await page.$eval("[id='data:groups']", (it) => JSON.parse(it.textContent ?? "").length);
  const allOpen = Array.from({ length: groups }, (_, group) => `&open=${group}`).join("");
  const sample = nodes.slice(0, 15);
  const [dependents, dependencies] = ["dependents", "dependencies"].map((direction) => {
    const answers = ask(folder, "trace_node", sample.map(({ id }) => ({ node_id: id, direction, limit: 1000 })));
    return answers.map((answer) => answer.nodes.map((node) => node.id).toSorted());
  });
  assert.ok([dependents, dependencies].every((traces) => traces.some((ids) => ids.length > 5)));
  for (const [n, { id }] of sample.entries()) {
    await go(page, `node/${id}`);
    for (const [direction, traces] of Object.entries({ dependents, dependencies })) {
      assert.deepEqual((await linkedIds(page, `[data-trace=${direction}] li > span > a`)).toSorted(), traces[n], `${direction} of ${id}`);
    }
    await go(page, `system?pick=${id}${allOpen}`);
    const chains = await linkedIds(page, ".box:not(.picked) > a, .panels li > a");
    assert.deepEqual(chains.toSorted(), [...new Set([...dependents[n], ...dependencies[n]])].toSorted(), id);
  }
});

test("a table is found, tells the screens that depend on it, and proves each by its lines", async (t) => {
  const page = await open(t, drawn(t), { route: "system" });
  await page.type(".finder input", "loans table");
  await page.click(".suggestions a[href$=DM-loans]");
  await shown(page, "system?pick=DM-loans");
  assert.equal(await text(page, ".answer"), "2 screens and 2 endpoints depend on it.");
  assert.equal((await page.$$(".wires path[d]")).length, 4);

  await page.click(".box:has(a[href$=V-tools]) .how");
  await painted(page);
  assert.deepEqual(await texts(page, ".way p"), ["Tools calls POST /api/tools/{id}/loans", "POST /api/tools/{id}/loans reads or writes Loans"]);
  const lines = await page.$$eval(".hops a", (links) => links.map((link) => link.href.replace(/.*blob\/\w+\//, "")));
  assert.deepEqual(lines, ["web/App.tsx#L8", "web/api.ts#L5", "web/api.ts#L1", "server/app.ts#L6", "server/store.ts#L8"]);
  await page.focus(".box a[href$=V-loans]");
  assert.equal((await page.$$(".wires .lit")).length, 1);
});
