// The Browse view: the search's results, narrowed by filters.

import { addressOf, amendAddress, currentAddress } from "./address.mjs";
import { data, once } from "./data.mjs";
import { button, h, inBatches, within } from "./dom.mjs";
import { capitalized, counted, emptyNote, nodeAddress, said, standing, wrappingTitle } from "./parts.mjs";
import { search } from "./search.mjs";

/** @import { Labels, NamedList } from "./data.mjs" */

/**
 * @typedef {object} Filter A node passes if it holds for any of the chosen values.
 * @property {string} name
 * @property {string} heading
 * @property {[value: string, label: string][]} choices
 * @property {(node: number, value: string, platforms: string[]) => boolean} holds
 */

const NOT_LIVE = "not-live";
const FIRST_RESULTS = 40;
const CAVEATS = new Map([
  ["unused_endpoint", "Nothing on the map calls these, which doesn’t make them unused. Scripts, other services and customers may call them, and so may code that could not be read."],
  ["unused_table", "Nothing on the map reads or writes these, which doesn’t make them unused. Background jobs, libraries and code that could not be read may."],
]);

/**
 * A node's words on the platforms given, or else on all of its own.
 * @param {Labels} on
 * @param {string[]} platforms
 */
function wordsOn(on, platforms) {
  return platforms.length > 0 ? platforms.filter((platform) => Object.hasOwn(on, platform)).map((platform) => on[platform]) : Object.values(on);
}

const filters = once(() => {
  const nodes = data("nodes");
  /** @type {(node: number, platforms: string[]) => string[]} */
  const statusesOf = (node, platforms) => (Object.keys(nodes[node].on).length > 0 ? wordsOn(nodes[node].on, platforms) : [nodes[node].status]);
  /** @type {(table: "species" | "statuses" | "platforms" | "proof", used: string[], suffix?: string) => [string, string][]} */
  const choicesOf = (table, used, suffix = "") => {
    const words = Object.keys(data("words")[table]).filter((word) => used.includes(word));
    return words.map((word) => [word, table === "platforms" ? said(table, word) : capitalized(said(table, word)) + suffix]);
  };
  /** @type {(name: string, heading: string, lists: NamedList[]) => Filter} */
  const byList = (name, heading, lists) => {
    const members = new Map(lists.map((list) => [list.key, new Set(list.nodes)]));
    const choices = lists.filter((list) => list.nodes.length > 0).map((list) => /** @type {[string, string]} */ ([list.key, list.label]));
    return { name, heading, choices, holds: (node, value) => members.get(value)?.has(node) ?? false };
  };
  /** @type {Filter[]} */
  const all = [
    {
      name: "species", heading: "Kind",
      choices: choicesOf("species", nodes.map((node) => node.species), "s"),
      holds: (node, value) => nodes[node].species === value,
    },
    {
      name: "status", heading: "Status",
      choices: [[NOT_LIVE, "Not yet live"], ...choicesOf("statuses", nodes.flatMap((_, node) => statusesOf(node, [])))],
      holds: (node, value, platforms) => statusesOf(node, platforms).some((it) => (value === NOT_LIVE ? it !== "live" && it !== "archived" : it === value)),
    },
    {
      name: "platform", heading: "Platform",
      choices: choicesOf("platforms", nodes.flatMap((node) => Object.keys(node.on))),
      holds: (node, value) => Object.hasOwn(nodes[node].on, value),
    },
    byList("product", "Product", data("lists").product),
    {
      name: "proof", heading: "Tests",
      choices: choicesOf("proof", nodes.flatMap((node) => Object.values(node.proof ?? {}))),
      holds: (node, value, platforms) => wordsOn(nodes[node].proof ?? {}, platforms).includes(value),
    },
    byList("only", "Needs a look", data("lists").only),
  ];
  return all;
});

/**
 * @param {number} node
 * @param {string[]} platforms
 * @param {boolean} isPartial
 */
function resultRow(node, platforms, isPartial) {
  const { species, description, on } = data("nodes")[node];
  const others = platforms.length > 0 ? Object.keys(on).filter((platform) => !platforms.includes(platform)) : [];
  const elsewhere = others.map((platform) => `${said("platforms", platform)}: ${said("statuses", on[platform])}`).join(" · ");
  const name = h("span", {}, h("b", {}, wrappingTitle(node)), " ", h("small", {}, capitalized(said("species", species)), isPartial && ", with some of the words"));
  return h("li", {}, h("a.entry", { href: nodeAddress(node) }, name, standing(node, platforms), description && h("span.gist", {}, description), elsewhere && h("small.elsewhere", {}, elsewhere)));
}

/** @param {URLSearchParams} settings */
function resultsFor(settings) {
  const [platforms, typed] = [settings.getAll("platform"), settings.get("q") ?? ""];
  let nodes = data("lists").order;
  for (const { name, holds } of filters()) {
    const values = settings.getAll(name);
    if (values.length > 0) nodes = nodes.filter((node) => values.some((value) => holds(node, value, platforms)));
  }
  const { hits, complete } = search(typed, nodes);
  const partial = new Set(hits.slice(complete));
  const render = (/** @type {number} */ node) => resultRow(node, platforms, partial.has(node));
  const notes = settings.getAll("only").filter((key) => CAVEATS.has(key)).map((key) => h("p.callout.note", {}, CAVEATS.get(key)));
  const unfiltered = typed.trim() && nodes.length < data("nodes").length ? search(typed, data("lists").order).complete : 0;
  if (unfiltered > complete) {
    const link = h("a", { href: addressOf("nodes", { q: typed }) }, "Search without the filters");
    notes.push(h("p.callout.note", {}, `The filters hide ${counted(unfiltered - complete, "result")}. `, link));
  }
  const list = hits.length > 0 ? inBatches(h("ul.rows.results"), hits, render, FIRST_RESULTS) : [emptyNote("Nothing matches", "Try other words, or fewer filters.")];
  return { count: hits.length, content: [...notes, ...list] };
}

export function browseView() {
  const [count, chips, results] = [h("p", { role: "status" }), h("p.chips"), h("div.panel.found")];
  const choice = (/** @type {string} */ name, /** @type {[string, string]} */ [value, label]) => {
    return h("label", {}, h("input", { type: "checkbox", name, value }), label);
  };
  // The filter Tests already offers the acceptances without one.
  const fieldsets = filters().filter((filter) => filter.choices.length > 0).map(({ name, heading, choices }) => {
    return h("fieldset", {}, h("legend", {}, heading), choices.filter(([value]) => name !== "only" || value !== "untested").map((it) => choice(name, it)));
  });
  const form = h("details.filters", { open: matchMedia("(width > 800px)").matches }, h("summary", {}, "Filters"), h("div", {}, fieldsets));
  const view = h("div.view.browse", {}, h("h1", {}, "Browse"), form, h("div.chosen", {}, count, chips), results);

  /** @type {(name: string, value: string, isOn: boolean) => void} */
  const choose = (name, value, isOn) => {
    const { settings } = currentAddress();
    settings.delete(name, value);
    if (isOn) settings.append(name, value);
    amendAddress(settings);
    refresh();
    scrollTo(0, 0);
  };
  /** @type {(filter: Filter, value: string) => HTMLElement} */
  const chip = ({ name, choices }, value) => {
    const label = choices.find(([it]) => it === value)?.[1] ?? value;
    const remove = () => {
      choose(name, value, false);
      (within(chips, "button").at(0) ?? within(view, "summary")[0]).focus({ preventScroll: true });
    };
    return button("button.chip", { "aria-label": `Remove the filter ${label}` }, remove, label);
  };
  const refresh = () => {
    const { settings } = currentAddress();
    const [found, typed] = [resultsFor(settings), settings.get("q")?.trim()];
    count.textContent = counted(found.count, "result") + (typed ? ` for “${typed}”` : "");
    chips.replaceChildren(...filters().flatMap((filter) => settings.getAll(filter.name).map((value) => chip(filter, value))));
    results.replaceChildren(...found.content);
    for (const box of form.querySelectorAll("input")) box.checked = settings.has(box.name, box.value);
  };
  form.addEventListener("change", ({ target }) => target instanceof HTMLInputElement && choose(target.name, target.value, target.checked));
  view.addEventListener("query", refresh);
  refresh();
  return view;
}
