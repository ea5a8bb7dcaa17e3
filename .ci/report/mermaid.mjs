// Our charts in the real Mermaid.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { example } from "../support.mjs";
import { browser, require } from "./browser.mjs";
import { IS_FIREFOX } from "./launch.mjs";
import { AWKWARD, BUNDLE, awkward, commit, edit, run } from "./products.mjs";

test("the real Mermaid draws our charts, with every title as its text", { skip: IS_FIREFOX && "one browser is enough" }, async (t) => {
  const [odd, changed] = [awkward(t), example(t)];
  commit(changed);
  fs.copyFileSync(path.join(odd, BUNDLE), path.join(changed, BUNDLE));
  edit(changed, (bundle) => {
    bundle.nodes = bundle.nodes.filter((node) => node.id !== "V-wallet");
    bundle.edges = bundle.edges.filter((edge) => !Object.values(edge).includes("V-wallet"));
    Object.assign(bundle.nodes[0], { title: "Renamed" });
  });
  const diagram = (/** @type {string[]} */ ...args) => run(odd, "arkaik-mcp", "diagram", "--bare", ...args);
  /** @type {[string, string[]][]} */
  const charts = [
    [diagram("system"), ["Wallet"]],
    [diagram("journey"), AWKWARD],
    [diagram("F-odd", "--trace"), AWKWARD],
    [diagram("F-odd"), [...AWKWARD, "yes", "no", "F-gone (not in the map)"]],
    [diagram("F-outer", "--depth", "3"), [...AWKWARD, "Back to end"]],
    [run(changed, "arkaik-mcp", "diff", "--format", "markdown").split(/```(?:mermaid)?\n/)[1], [...AWKWARD, "Wallet", "Renamed"]],
  ];

  const page = await browser.newPage();
  t.after(() => page.close());
  await page.setOfflineMode(true);
  await page.addScriptTag({ path: require.resolve("mermaid/dist/mermaid.min.js") });
  // Mermaid wraps a long label into lines.
  const unspaced = (/** @type {string} */ words) => words.replace(/\s/g, "");
  for (const [n, [chart, titles]] of charts.entries()) {
    await page.evaluate(`mermaid.render("chart${n}", ${JSON.stringify(chart)}).then(({svg}) => { document.body.innerHTML = svg; })`);
    const drawn = unspaced(await page.$eval("body", (body) => body.textContent ?? ""));
    assert.deepEqual(titles.filter((title) => !drawn.includes(unspaced(title))), [], chart);
    assert.equal(await page.$("img, image"), null);
  }
});
