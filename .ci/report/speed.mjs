// For the benchmark's section `browser`: times what a reader does in each of some reports, and prints
// the milliseconds as JSON. The reports take turns, so that noise hits them all.

import { pathToFileURL } from "node:url";

import { launch } from "./launch.mjs";

const ROUNDS = 9;
const reports = process.argv.slice(2);
const browser = await launch();
/** @type {Map<string, number[][]>} */
const measures = new Map();

/**
 * Runs in the page. Each step counts from its input until the result is laid out and its lines are drawn.
 * @returns {Promise<[name: string, milliseconds: number][]>}
 */
async function useThePage() {
  const frame = () => new Promise((done) => requestAnimationFrame(done));
  const timed = async (/** @type {() => void} */ act) => {
    await frame();
    await frame();
    // The step starts within a frame, so no wait for the next one is counted.
    const start = performance.now();
    act();
    await new Promise((done) => setTimeout(done));
    return performance.now() - start;
  };
  const field = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const type = (/** @type {string} */ value) => () => Object.assign(field, { value }).dispatchEvent(new Event("input"));
  const click = (/** @type {string} */ selector) => () => /** @type {HTMLElement} */ (document.querySelector(selector)).click();
  const [loaded] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return [
    ["Opening", loaded.domContentLoadedEventEnd],
    ["The first search", await timed(type("order"))],
    ["A later search, with a typo", await timed(type("paymnet refund screen"))],
    ["Opening the explorer", await timed(click("a[href='#/system']"))],
    ["Expanding a group", await timed(click(".group"))],
  ];
}

for (let round = 0; round < ROUNDS; round += 1) {
  for (const [n, report] of reports.entries()) {
    const page = await browser.newPage();
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(pathToFileURL(report).href);
    for (const [name, milliseconds] of await page.evaluate(useThePage)) {
      const samples = measures.get(name) ?? reports.map(() => /** @type {number[]} */ ([]));
      samples[n].push(milliseconds);
      measures.set(name, samples);
    }
    await page.close();
  }
}
await browser.close();
console.log(JSON.stringify([...measures]));
