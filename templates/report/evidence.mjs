// How one node comes to depend on another: each edge as a sentence, with the lines of code that prove it.

import { data } from "./data.mjs";
import { h } from "./dom.mjs";
import { kindOf, sourceOf, targetOf } from "./graph.mjs";
import { codeLink, nodeLink } from "./parts.mjs";

/** The edges that code can have. */
const WIRING = new Set(["calls", "queries", "displays"]);

/** @param {number[]} way */
export function evidenceOf(way) {
  const { paths, hops, chains } = data("evidence");
  const hopLine = (/** @type {number} */ hop) => {
    const [path, line, symbol] = hops[hop];
    return h("li", {}, codeLink(paths[path], line, paths[path].replace(/.*\//, "")), symbol && h("small", {}, ` in ${symbol}`));
  };
  const step = (/** @type {number} */ edge) => {
    const [kind, chain] = [kindOf(edge), chains.at(edge)];
    const sentence = h("p", {}, nodeLink(sourceOf(edge)), ` ${kind.verb} `, nodeLink(targetOf(edge)));
    if (chain?.length) return h("li", {}, sentence, h("ol.hops", {}, chain.map(hopLine)));
    return h("li", {}, sentence, chain && WIRING.has(kind.type) && h("small", {}, "The map says so. It was not found in the code."));
  };
  return h("ol.way", {}, way.map(step));
}
