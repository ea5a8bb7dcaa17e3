// What holds for every view: it fits, it is accessible, its links lead somewhere, and the map's text stays text.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { example, scratch } from "../support.mjs";
import { barriers, go, linkedIds, misfits, open, openWritten, shown, text } from "./browser.mjs";
import { IS_FIREFOX } from "./launch.mjs";
import { AWKWARD, BUNDLE, awkward, changed, edit, generated } from "./products.mjs";

const VIEWS = [
  "", "system", "system?pick=DM-payment", "nodes?status=not-live", "node/V-wallet", "flows", "flows/F-unlock-a-bike", "maps",
  "maps/journey", "history", "history/1.1.0", "quality", "code", "changes", "problems",
];

// Firefox can't be told to switch to dark once it runs, and the colours are the same in both browsers.
for (const [width, scheme] of /** @type {const} */ ([[390, "light"], [1440, IS_FIREFOX ? "light" : "dark"]])) {
  test(`every view fits ${width} pixels and is accessible in ${scheme}`, async (t) => {
    const page = await open(t, changed(t), { width, flags: ["--base", "HEAD"] });
    if (!IS_FIREFOX) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    for (const route of VIEWS) {
      await go(page, route);
      assert.doesNotMatch(await text(page, "h1"), /Nothing is at/, route);
      assert.deepEqual(await misfits(page), [], route);
      assert.deepEqual(await barriers(page), [], route);
    }
    const areas = await open(t, generated(t, 150).folder, { width, route: "system?open=0" });
    assert.deepEqual([...(await misfits(areas)), ...(await barriers(areas))], []);
  });

  test(`awkward text stays text and fits ${width} pixels`, async (t) => {
    const page = await open(t, awkward(t), { width });
    for (const route of [...VIEWS, "flows/F-odd", "node/F-odd", "system?pick=F-odd"]) {
      await go(page, route);
      assert.deepEqual(await misfits(page), [], route);
    }
    for (const [n, title] of AWKWARD.entries()) {
      await go(page, `nodes?${new URLSearchParams({ q: title })}`);
      await page.focus("#search");
      await page.keyboard.press("Enter");
      await shown(page, `node/${encodeURIComponent(`V-odd/${n}?#%`)}`);
      assert.equal(await page.$eval("h1", (it) => it.textContent), title);
      assert.deepEqual(await misfits(page), [], title);
      assert.equal(await page.$("img, a[href^=javascript]"), null);
    }
  });
}

test("every link within the page leads to a view, and no sentence there has a tool's or a field's name", async (t) => {
  const page = await open(t, changed(t), { flags: ["--base", "HEAD"] });
  const { count, faults } = await page.evaluate(() => {
    const [addresses, found] = [new Set(["#/"]), /** @type {string[]} */ ([])];
    for (const address of addresses) {
      // Browsers limit how often a page may change its address, and the views of nodes are much alike.
      if (/^#\/(node\/|system\?pick=)/.test(address) && !/wallet|payment|DEC-|F-unlock|AC-a-ride/.test(address)) continue;
      if (address.startsWith("#/nodes?")) continue;
      history.replaceState(null, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
      for (const link of document.querySelectorAll("a[href^='#']")) addresses.add(link.getAttribute("href") ?? "");
      const place = new URLSearchParams(address.split("?")[1]).get("at");
      if (document.title.startsWith("Nothing is at") || (place && document.activeElement?.getAttribute("data-at") !== place)) found.push(address);
      for (const code of document.querySelectorAll("main code")) code.remove();
      const jargon = address !== "#/problems" && /\b[a-z]+_[a-z_]+\b|\b(V|F|DM|API|AC|DEC)-[a-z]\S*|\bnodes?\b|\bedges?\b/.exec(document.querySelector("main")?.innerText ?? "");
      if (jargon) found.push(`${address}: ${jargon[0]}`);
    }
    return { count: addresses.size, faults: found };
  });
  assert.ok(count > 100);
  assert.deepEqual(faults, []);
});

test("each figure of the overview leads to a list of that length, and so does its opposite", async (t) => {
  const page = await open(t, example(t));
  const figures = await page.$$eval("main a[href^='#/nodes?']", (links) => {
    return links.map((link) => [link.getAttribute("href") ?? "", link.textContent?.match(/\d+/)?.[0] ?? ""]);
  });
  assert.ok(figures.length > 20 && figures.some(([address]) => address.includes("not-live")));
  for (const [address, count] of figures) {
    await go(page, address.slice(2));
    assert.equal((await linkedIds(page, ".results a")).length, Number(count), address);
  }
});

test("a deep link opens its view, and a dead one says so", async (t) => {
  const page = await open(t, example(t), { route: "node/V-wallet" });
  assert.equal(await page.title(), "Wallet · Spoke");
  for (const route of ["node/%E0%A4%A", "system?pick=V-gone", "maps/gone", "history/9.9"]) {
    await go(page, route);
    assert.equal(await text(page, "h1"), "Nothing is at this address", route);
  }
});

test("an empty map and a damaged one give every view", async (t) => {
  const junk = { id: "F-junk", species: "flow", platforms: 5, title: [1], metadata: { refs: [5, { url: 5 }], values: 5, playlist: 5 } };
  const twin = { id: "V-a", species: "view", title: "A", status: "constructor", platforms: ["__proto__"] };
  const edges = [{ source_id: "V-a", target_id: "API-gone", edge_type: "calls" }, { source_id: "V-a", target_id: "V-a", edge_type: "odd" }];
  for (const contents of [{ nodes: [], edges: [] }, { nodes: [twin, twin, junk, 5, {}], edges }]) {
    const folder = example(t);
    edit(folder, (bundle) => Object.assign(bundle, contents));
    const page = await open(t, folder);
    const own = contents.nodes.length > 0 ? ["node/V-a", "node/F-junk", "flows/F-junk", "system?pick=V-a"] : [];
    for (const route of ["system", "nodes", "nodes?q=a", "flows", "maps", "maps/journey", "history", "quality", "code", "problems", ...own]) {
      await go(page, route);
      assert.doesNotMatch(await text(page), /Nothing is at|undefined|\[object/, route);
    }
  }
});

test("a hosted project gives the same views", async (t) => {
  const source = example(t);
  const bundle = JSON.parse(fs.readFileSync(path.join(source, BUNDLE), "utf8"));
  const journal = fs.readFileSync(path.join(source, "docs/arkaik/journal.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const service = http.createServer((request, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(request.url?.endsWith("/journal") ? { journal } : { bundle, version: "1" }));
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  t.after(() => service.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (service.address());
  const folder = scratch(t);
  const env = { PATH: process.env.PATH, HOME: folder, ARKAIK_URL: `http://127.0.0.1:${port}`, ARKAIK_TOKEN: "test", ARKAIK_PROJECT: "spoke" };
  await promisify(execFile)("arkaik-mcp", ["report", "-o", "report.html"], { cwd: folder, env });

  const [local, hosted] = [await open(t, source), await openWritten(t, folder)];
  for (const route of ["system?pick=DM-payment", "nodes?q=walet", "node/V-wallet", "flows/F-unlock-a-bike", "history/1.1.0"]) {
    const seen = [];
    for (const page of [local, hosted]) {
      await page.bringToFront();
      await go(page, route);
      // Without a repository, nothing is known of the tests.
      seen.push((await text(page, ".view > :not(.filters)")).replaceAll(" No test", ""));
    }
    assert.equal(seen[1], seen[0], route);
  }
  await go(hosted, "");
  assert.deepEqual(await barriers(hosted), []);
});
