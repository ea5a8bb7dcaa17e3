// The Flows view. A playlist is a nested list that the stylesheet draws, so its text keeps its size at any
// length, and it prints across pages.

import { data } from "./data.mjs";
import { h, inBatches } from "./dom.mjs";
import { card, counted, emptyNote, nodeAddress, standing, titleOf, unfinished } from "./parts.mjs";

/** @import { Step } from "./data.mjs" */

/** In pixels: the room that a branch needs beside another, and how far one below another is indented. */
const BRANCH_WIDTH = 215;
const BRANCH_INDENT = 36;

/**
 * How many branches the steps have side by side, at their widest.
 * @param {Step[]} steps
 * @returns {number}
 */
function breadthOf(steps) {
  const own = (/** @type {Step} */ step) => (typeof step === "object" ? step.branches.reduce((sum, [, inner]) => sum + breadthOf(inner), 0) : 1);
  return steps.reduce((/** @type {number} */ most, step) => Math.max(most, own(step)), 1);
}

/**
 * The screens and sub-flows of all branches.
 * @param {Step[]} steps
 * @returns {number[]}
 */
function nodesIn(steps) {
  const inBranches = steps.filter((step) => typeof step === "object").flatMap((choice) => choice.branches);
  return [...steps.filter((step) => typeof step === "number"), ...inBranches.flatMap(([, inner]) => nodesIn(inner))];
}

/** @param {number} flow */
export function playlist(flow) {
  const steps = data("flows").find(([node]) => node === flow)?.[1] ?? [];
  if (steps.length === 0) return h("p.quiet", {}, "This flow has no steps yet.");
  /** @type {[branches: HTMLElement, width: number][]} */
  const choices = [];
  /** @type {(step: Step, depth: number) => HTMLElement} */
  const stepItem = (step, depth) => {
    if (typeof step === "string") return h("li", {}, h("p.remark", {}, step));
    if (typeof step === "number") {
      const { species, description } = data("nodes")[step];
      return h("li", {}, card(step, nodeAddress(step, species === "flow" ? "flows" : "node")), depth === 0 && description && h("p.gist", {}, description));
    }
    const branches = h("ul.branches", {}, step.branches.map(([label, inner]) => {
      const items = inner.map((it) => stepItem(it, depth + 1));
      return h("li", { style: `--breadth:${breadthOf(inner)}` }, h("p.answer-of", {}, label), items.length > 0 && h("ol", {}, items));
    }));
    choices.push([branches, breadthOf([step]) * BRANCH_WIDTH + depth * BRANCH_INDENT]);
    return h("li", {}, h("p.question", {}, step.question), branches);
  };
  const terminal = (/** @type {string} */ word) => h("li", {}, h("p.terminal", {}, word));
  const drawn = h("ol.playlist", {}, terminal("Start"), steps.map((step) => stepItem(step, 0)), terminal("End"));
  // A ruler without height, since the drawing's own height follows from what is decided here.
  const ruler = h("div");
  new ResizeObserver(() => {
    if (!ruler.isConnected) return;
    const room = ruler.clientWidth;
    for (const [branches, width] of choices) branches.classList.toggle("beside", width <= room);
  }).observe(ruler);
  const conflict = unfinished(flow, nodesIn(steps), "steps");
  return h("div.steps", {}, conflict && h("p.callout", {}, conflict), ruler, drawn);
}

export function flowIndex() {
  const flows = data("flows");
  const row = (/** @type {[number, Step[]]} */ [flow, steps]) => {
    const { description } = data("nodes")[flow];
    const name = h("span", {}, h("b", {}, titleOf(flow)), " ", h("small", {}, counted(nodesIn(steps).length, "step")));
    return h("li", {}, h("a.entry", { href: nodeAddress(flow, "flows") }, name, standing(flow), description && h("span.gist", {}, description)));
  };
  const head = h("header.head", {}, h("h1", {}, "Flows"), h("p.lead", {}, "The steps that a user takes toward one goal."));
  if (flows.length > 0) return h("div.view", {}, head, h("div.panel.found", {}, inBatches(h("ul.rows.results"), flows, row, 100)));
  return h("div.view", {}, head, emptyNote("The map has no flows yet", "Flows can’t be read from the code. A coding agent can add the main journeys."));
}

/** @param {number} flow */
export function flowView(flow) {
  const { description } = data("nodes")[flow];
  const tags = h("p.tags", {}, standing(flow), h("a", { href: nodeAddress(flow) }, "Acceptances, dependencies and history"));
  const crumbs = h("p.crumbs", {}, h("a", { href: "#/flows" }, "Flows"));
  const head = h("header.head", {}, crumbs, h("h1", {}, titleOf(flow)), tags, description && h("p.lead.prose", {}, description));
  return h("div.view", {}, head, h("div.panel", {}, playlist(flow)));
}
