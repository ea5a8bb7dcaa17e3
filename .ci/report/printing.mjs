// The page on paper, read back from the browser's PDF by Poppler.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { example } from "../support.mjs";
import { go, open } from "./browser.mjs";
import { edit, generated, run } from "./products.mjs";

/** 11 pixels in points. A word's box is at least as high as its font's size. */
const SMALLEST = 8.25;

/**
 * Each printed word with its height.
 * @param {import("puppeteer-core").Page} page
 * @param {string} folder
 * @param {boolean} landscape
 */
async function printed(page, folder, landscape) {
  await page.pdf({ path: path.join(folder, "page.pdf"), format: "A4", landscape });
  const words = run(folder, "pdftotext", "-bbox", "page.pdf", "-").matchAll(/yMin="([\d.]+)".*?yMax="([\d.]+)">(.*?)</g);
  return Array.from(words, ([, top, bottom, word]) => ({ word, height: Number(bottom) - Number(top) }));
}

test("a long, branching flow prints every step legibly, in either orientation", async (t) => {
  const folder = example(t);
  const titles = Array.from({ length: 150 }, (_, n) => `Step${n}`);
  edit(folder, ({ nodes }) => {
    const common = { status: "live", platforms: ["web"] };
    nodes.push(...titles.map((title) => ({ ...common, id: `V-${title}`, species: "view", title })));
    const steps = titles.map((title) => ({ type: "view", view_id: `V-${title}` }));
    const cases = Array.from({ length: 10 }, (_, n) => ({ label: "Case", entries: steps.slice(n * 10, n * 10 + 10) }));
    const entries = [{ type: "junction", label: "Which?", cases }, ...steps.slice(100)];
    nodes.push({ ...common, id: "F-long", species: "flow", title: "Long", metadata: { playlist: { entries } } });
  });
  const page = await open(t, folder, { route: "flows/F-long" });
  for (const landscape of [false, true]) {
    const steps = (await printed(page, folder, landscape)).filter(({ word }) => word.startsWith("Step"));
    assert.deepEqual(steps.map(({ word }) => word), titles);
    assert.deepEqual(steps.filter(({ height }) => height < SMALLEST), []);
  }
});

test("a map that is too large for a page prints as its lists, whole and without the controls", async (t) => {
  const { folder, nodes } = generated(t, 300);
  edit(folder, (bundle) => bundle.nodes.forEach((node, n) => Object.assign(node, { title: `Title${n}` })));
  const page = await open(t, folder);
  await go(page, "maps/journey");
  const words = (await printed(page, folder, false)).map(({ word }) => word);
  assert.deepEqual(nodes.filter((node, n) => node.species === "view" && !words.includes(`Title${n}`)), []);
  assert.deepEqual(words.filter((word) => ["Fit", "Show", "Browse"].includes(word)), []);
});
