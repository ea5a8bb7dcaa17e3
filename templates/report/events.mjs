// A part of the history, as sentences.

import { data } from "./data.mjs";
import { h, inBatches } from "./dom.mjs";
import { nodeLink, titleOf } from "./parts.mjs";

/**
 * @param {number[]} events Oldest first. They are shown newest first.
 * @param {number} first How many show at once.
 * @param {number} [subject] The node whose view this is, and which needs no link.
 */
export function eventList(events, first, subject) {
  const { stamps, wordings, rows } = data("events");
  const line = (/** @type {number} */ event) => {
    const [stamp, wording, ...nodes] = rows[event];
    const [day, actor] = stamps[stamp];
    const names = nodes.map((node) => (node === subject ? titleOf(node) : nodeLink(node)));
    const sentence = wordings[wording].flatMap((text, at) => [text, names.at(at)]);
    return h("li", {}, h("time", {}, day), h("p", {}, sentence, actor && h("small", {}, ` by ${actor}`)));
  };
  return inBatches(h("ol.events"), events.toReversed(), line, first);
}
