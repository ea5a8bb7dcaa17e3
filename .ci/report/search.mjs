// The search and the filters, held equal to `list_nodes`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { stem } from "../../templates/report/stem.mjs";
import { example } from "../support.mjs";
import { go, linkedIds, open, shown, text, texts } from "./browser.mjs";
import { WORDS, ask, chooser, edit, generated, run } from "./products.mjs";

test("the search ranks as list_nodes does, whatever is typed", async (t) => {
  const { folder, nodes } = generated(t, 300);
  const choose = chooser(7);
  /** @type {((word: string) => string)[]} */
  const slips = [
    (word) => word, (word) => `${word}s`, (word) => `${word}ing`, (word) => word.toUpperCase(), (word) => word.slice(0, 4), (word) => word.slice(2),
    (word) => word.slice(0, 2) + word.slice(3), (word) => word.slice(0, 1) + word.slice(2, 3) + word.slice(1, 2) + word.slice(3),
    (word) => `${word} screen`, (word) => `how do I ${word}`, (word) => word + choose(WORDS), (word) => `${word.slice(0, 3)}x${word.slice(3)}ed`,
  ];
  const phrase = () => Array.from({ length: choose([1, 1, 2, 3]) }, () => choose(slips)(choose(WORDS))).join(choose([" ", " ", "-", ", "]));
  const named = nodes.slice(0, 15).flatMap(({ id, title }) => [id, id.toLowerCase(), title]);
  const queries = ["notes", "lodz", "moskva", "strasse", "礼物", "sendgift", "check out", "/", "{id}", "the", "screens", "zzz", ...named, ...Array.from({ length: 120 }, phrase)];
  const answers = ask(folder, "list_nodes", queries.map((query) => ({ query, limit: 20 })));

  const page = await open(t, folder, { route: "nodes" });
  const found = await page.$eval("#search", (field, all) => all.map((query) => {
    Object.assign(field, { value: query }).dispatchEvent(new Event("input"));
    return Array.from(document.querySelectorAll(".results a"), (link) => link.getAttribute("href")?.split("/")[2]).slice(0, 20);
  }), queries);
  assert.ok(found.filter((ids) => ids.length > 2).length > 120);
  for (const [n, query] of queries.entries()) assert.deepEqual(found[n], answers[n].nodes.map((node) => node.id), query);
});

test("a query's words get the stems that the map's do", (t) => {
  const folder = example(t);
  const manual = fs.readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => fs.readFileSync(path.join("docs", name), "utf8"));
  const rare = "skies dying inning added hopping agreed proceed pasted biologist generously cries ties gas kiwis yearly eyeing ably";
  edit(folder, ({ nodes }) => Object.assign(nodes[0], { description: [...manual, rare].join(" ") }));
  run(folder, "arkaik-mcp", "report", "-o", "report.html");
  /** @type {{words: string[], stems: string[]}} */
  const { words, stems } = JSON.parse(fs.readFileSync(path.join(folder, "report.html"), "utf8").split('id="data:search">')[1].split("</script>")[0]);
  assert.ok(words.length > 2000);
  assert.deepEqual(words.filter((word, n) => stem(word) !== (stems[n] || word)), []);
});

test("a search after scrolling shows its first result", async (t) => {
  const page = await open(t, generated(t, 300).folder, { route: "nodes" });
  await page.evaluate(() => scrollTo(0, 1500));
  await page.keyboard.press("/");
  await page.keyboard.type("order");
  await shown(page, "nodes?q=order");
  const isInSight = (/** @type {Element} */ row) => row.contains(document.elementFromPoint(row.getBoundingClientRect().x + 20, row.getBoundingClientRect().y + 10));
  assert.ok(await page.$eval(".results a", isInSight));
});

test("filters take several values, stay in sight, and each row shows the status that they used", async (t) => {
  const folder = example(t);
  const page = await open(t, folder, { route: "nodes", width: 390 });
  await page.click(".filters summary");
  for (const value of ["view", "android", "backlog", "development"]) await page.click(`.filters [value=${value}]`);
  const answers = ask(folder, "list_nodes", ["backlog", "development"].map((status) => ({ species: "view", platform: "android", status })));
  const expected = answers.flatMap((answer) => answer.nodes.map((node) => node.id));
  assert.ok(answers.every((answer) => answer.nodes.length > 0));
  assert.deepEqual((await linkedIds(page, ".results a")).toSorted(), expected.toSorted());
  assert.deepEqual(new Set(await texts(page, ".results .status")), new Set(["In backlog on Android", "In development on Android"]));

  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  assert.deepEqual(await texts(page, ".chip"), ["Screens", "In backlog", "In development", "Android"]);
  assert.ok(await page.$eval(".chip", (chip) => chip.getBoundingClientRect().top >= 0));

  await go(page, "nodes?platform=ios&status=not-live");
  assert.doesNotMatch(await text(page, ".results .status"), /Live|Archived|Web|Android/);
  await page.type("#search", "home");
  assert.match(await text(page, ".found .callout"), /^The filters hide \d+ results?\./);
  await go(page, "");
  await page.type("#search", "wallet");
  await shown(page, "nodes?q=wallet");
  assert.deepEqual(await texts(page, ".chip"), [], "an earlier filter is still on");
});
