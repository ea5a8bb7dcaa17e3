// Moving about: Back, the keyboard, and a drawing's pan and zoom.

import assert from "node:assert/strict";
import { test } from "node:test";

import { example } from "../support.mjs";
import { back, go, linkedIds, misfits, open, painted, shown, text } from "./browser.mjs";
import { generated } from "./products.mjs";

/** @import { Page } from "puppeteer-core" */

/**
 * All that Back has to restore.
 * @param {Page} page
 */
function place(page) {
  return page.evaluate(() => ({
    scroll: scrollY,
    focus: document.activeElement?.getAttribute("href"),
    query: document.querySelector("input")?.value,
    pan: Array.from(document.querySelectorAll(".viewport"), (frame) => [frame.scrollLeft, frame.scrollTop, frame.scrollWidth]),
    links: document.querySelectorAll("main a").length,
  }));
}

/**
 * Opens the link that has the focus, and comes back.
 * @param {Page} page
 */
async function thereAndBack(page) {
  await painted(page);
  const [before, route] = [await place(page), await page.evaluate(() => location.hash.slice(2))];
  await page.keyboard.press("Enter");
  await shown(page, before.focus?.slice(2) ?? "");
  await back(page, route);
  assert.deepEqual(await place(page), before);
  return before;
}

test("Back restores the search, the longer list, the open area, the scroll and the keyboard's place", async (t) => {
  const page = await open(t, generated(t, 300).folder, { route: "nodes?q=the&platform=ios" });
  await page.click(".more");
  await page.focus(".results li:nth-child(70) a");
  assert.ok((await thereAndBack(page)).scroll > 1000);

  await go(page, "system");
  await page.click(".band:last-child .group");
  await page.focus(".band.open li:last-child > .box > a");
  assert.ok((await thereAndBack(page)).scroll > 0);
});

test("a map zooms and pans, stays legible when fitted, and Back finds it as it was", async (t) => {
  const page = await open(t, generated(t, 300).folder, { route: "maps/journey" });
  const opened = await place(page);
  for (let times = 0; times < 3; times += 1) await page.click("[aria-label='Zoom in']");
  const zoomed = await place(page);
  assert.ok(zoomed.pan[0][2] > opened.pan[0][2]);

  await page.mouse.move(700, 600);
  await page.mouse.down();
  await page.mouse.move(600, 400, { steps: 4 });
  await page.mouse.up();
  assert.notDeepEqual((await place(page)).pan, zoomed.pan);
  await page.focus(".layered a.card:last-of-type");
  assert.ok((await page.$$("path.lit")).length > 0);
  await thereAndBack(page);

  await page.click("[aria-label=Fit]");
  await page.mouse.move(0, 0);
  assert.deepEqual(await misfits(page), []);
  assert.equal(new Set(await linkedIds(page, ".panels b > a")).size, 60, "the lists have every screen");
});

test("on a phone, the card that has the focus is in sight", async (t) => {
  const page = await open(t, example(t), { route: "maps/journey", width: 390 });
  await page.focus(".viewport");
  for (let presses = 0; presses < 12; presses += 1) {
    await page.keyboard.press("Tab");
    const isInSight = await page.$eval(".card:focus", (card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return [left + 8, right - 8].every((x) => card.contains(document.elementFromPoint(x, (top + bottom) / 2)));
    });
    assert.ok(isInSight, `after ${presses + 1} presses`);
  }
});

test("the keyboard alone leads from a search to a screen's endpoint, and to what proves the link", async (t) => {
  const page = await open(t, example(t));
  await page.keyboard.press("/");
  await page.keyboard.type("wallet");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shown(page, "node/V-wallet");
  for (let presses = 0; !(await place(page)).focus?.startsWith("#/node/API-"); presses += 1) {
    assert.ok(presses < 40, "Tab never reaches an endpoint");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal(await text(page, ".way"), "Wallet calls POST /top-ups");
});
