// Opens a report, and reads what a person would see of it.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { PATIENCE, launch } from "./launch.mjs";
import { run } from "./products.mjs";

/** @import { Page } from "puppeteer-core" */
/** @import { TestContext } from "node:test" */

export const require = createRequire(import.meta.url);
export const browser = await launch();
after(() => browser.close());

/**
 * Writes a folder's report and opens it.
 * @param {TestContext} t
 * @param {string} folder
 * @param {{width?: number, route?: string, flags?: string[]}} [options]
 */
export function open(t, folder, { flags = [], ...options } = {}) {
  run(folder, "arkaik-mcp", "report", "-o", "report.html", ...flags);
  return openWritten(t, folder, options);
}

/**
 * The test fails on any console error, dialog or request.
 * @param {TestContext} t
 * @param {string} folder
 * @param {{width?: number, route?: string}} [options]
 */
export async function openWritten(t, folder, { width = 1440, route = "" } = {}) {
  const url = pathToFileURL(path.join(folder, "report.html")).href;
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => ["error", "warn"].includes(message.type()) && faults.push(message.text()));
  // Closing the page ends the wait for a view that will never come.
  page.on("pageerror", (error) => {
    t.diagnostic(String(error));
    faults.push(String(error));
    void page.close();
  });
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("data:") || faults.push(`request: ${request.url()}`));
  t.after(async () => {
    if (!page.isClosed()) await page.close();
    assert.deepEqual(faults, []);
  });
  await page.setViewport({ width, height: 900 });
  await page.goto(`${url}#/${route}`);
  await shown(page, route);
  return page;
}

/**
 * Waits until the page has drawn the view at this address.
 * @param {Page} page
 * @param {string} route
 */
export async function shown(page, route) {
  await page.waitForFunction((address) => document.querySelector("main")?.dataset.address === address, {}, `#/${route}`);
  await painted(page);
}

/** @param {Page} page */
export function painted(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(undefined)))));
}

/**
 * @param {Page} page
 * @param {string} route
 */
export async function go(page, route) {
  await page.evaluate((address) => void (location.hash = address), `#/${route}`);
  await shown(page, route);
}

/**
 * @param {Page} page
 * @param {string} route Where that leads.
 */
export async function back(page, route) {
  await page.evaluate(() => history.back());
  await shown(page, route);
}

/**
 * The visible text of each element, with single spaces.
 * @param {Page} page
 * @param {string} selector
 */
export function texts(page, selector) {
  return page.$$eval(selector, (all) => all.map((it) => (it instanceof HTMLElement ? it.innerText : "").replace(/\s+/g, " ").trim()));
}

/**
 * @param {Page} page
 * @param {string} [selector]
 */
export async function text(page, selector = "main") {
  return (await texts(page, selector)).join(" ");
}

/**
 * The ids of the nodes that some links lead to, once every list shows whole.
 * @param {Page} page
 * @param {string} selector
 */
export function linkedIds(page, selector) {
  return page.evaluate((links) => {
    for (const more of document.querySelectorAll("button.more")) while (more instanceof HTMLElement && !more.hidden) more.click();
    return Array.from(document.querySelectorAll(links), (link) => {
      const [address, settings] = (link.getAttribute("href") ?? "").split("?");
      return new URLSearchParams(settings).get("pick") ?? decodeURIComponent(address.split("/")[2]);
    });
  }, selector);
}

/**
 * What is wider than the window, the boxes that lie on one another, and any text under 11 pixels.
 * @param {Page} page
 */
export function misfits(page) {
  return page.evaluate(() => {
    const boxes = [...document.querySelectorAll(".box, .card")].filter((box) => box.checkVisibility());
    const frames = boxes.map((box) => box.getBoundingClientRect());
    const overlapping = boxes.filter((_, n) => frames.slice(0, n).some(({ left, right, top, bottom }) => {
      return left < frames[n].right && frames[n].left < right && top < frames[n].bottom && frames[n].top < bottom;
    }));
    const tiny = [...document.querySelectorAll("main *")].filter((it) => {
      const sheet = it.closest(".layered");
      const zoom = sheet instanceof HTMLElement ? sheet.getBoundingClientRect().width / sheet.offsetWidth : 1;
      return it.textContent && it.checkVisibility() && Number.parseFloat(getComputedStyle(it).fontSize) * zoom < 11;
    });
    const { scrollWidth, clientWidth } = document.documentElement;
    return [...[...overlapping, ...tiny].map((it) => it.textContent), ...(scrollWidth > clientWidth ? [`${scrollWidth} pixels wide`] : [])];
  });
}

/**
 * What the accessibility check finds.
 * @param {Page} page
 */
export async function barriers(page) {
  if (!(await page.evaluate("'axe' in window"))) {
    await page.evaluate(`${fs.readFileSync(require.resolve("axe-core/axe.min.js"), "utf8")};0`);
  }
  const found = await page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then((it) => JSON.stringify(it.violations))");
  /** @type {import("axe-core").Result[]} */
  const violations = JSON.parse(String(found));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}
