// The pieces that several views share: words, statuses and links.

import { data, grouped, once } from "./data.mjs";
import { h } from "./dom.mjs";

/** @import { Labels } from "./data.mjs" */
/** @import { Child } from "./dom.mjs" */

/**
 * One of the format's words as people say it. An unknown word is shown as it is.
 * @param {"species" | "statuses" | "platforms" | "proof"} table
 * @param {string} word
 */
export function said(table, word) {
  const labels = data("words")[table];
  return Object.hasOwn(labels, word) ? labels[word] : word;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * As in "a, b and c".
 * @param {string[]} words
 */
export function listed(words) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");
}

const placesInOrder = once(() => {
  const places = new Int32Array(data("nodes").length);
  for (const [place, node] of data("lists").order.entries()) places[node] = place;
  return places;
});

/**
 * The nodes under their species, both in the order of every list.
 * @param {Iterable<number>} nodes
 */
export function bySpecies(nodes) {
  const sorted = [...new Set(nodes)].toSorted((one, other) => placesInOrder()[one] - placesInOrder()[other]);
  return grouped(sorted, (node) => data("nodes")[node].species);
}

/**
 * As in "2 screens and 1 table".
 * @param {Iterable<number>} nodes
 */
export function census(nodes) {
  return listed([...bySpecies(nodes)].map(([species, own]) => counted(own.length, said("species", species))));
}

/** @param {number} node */
export function titleOf(node) {
  const { title, id } = data("nodes")[node];
  return title.trim() ? title : id;
}

/**
 * A title that may also wrap where a route has its joints.
 * @param {number} node
 */
export function wrappingTitle(node) {
  return titleOf(node).split(/(?<=\w[/.])(?=\S)/).flatMap((part, at) => (at > 0 ? [h("wbr"), part] : [part]));
}

/**
 * @param {number} node
 * @param {string} [view]
 */
export function nodeAddress(node, view = "node") {
  return `#/${view}/${encodeURIComponent(data("nodes")[node].id)}`;
}

/** @param {number} node */
export function nodeLink(node) {
  return h("a", { href: nodeAddress(node) }, wrappingTitle(node));
}

/**
 * @param {string} status
 * @param {string} [where]
 */
export function statusChip(status, where = "") {
  return h("span.status", { "data-s": status }, capitalized(said("statuses", status)), where);
}

/**
 * The platforms that share a word, as " on Web and iOS". Where all do, it names none unless asked to.
 * @param {Labels} on
 * @param {boolean} isAsked
 * @returns {[word: string, where: string][]}
 */
function byWord(on, isAsked) {
  const groups = grouped(Object.keys(on), (platform) => on[platform]);
  const where = (/** @type {string[]} */ own) => ` on ${listed(own.map((platform) => said("platforms", platform)))}`;
  return [...groups].map(([word, own]) => [word, isAsked || groups.size > 1 ? where(own) : ""]);
}

/**
 * A node's status and proof on the platforms given, or else on all of its own.
 * @param {number} node
 * @param {string[]} [platforms]
 */
export function standing(node, platforms = []) {
  const { status, on, proof = {}, blocked } = data("nodes")[node];
  const isAsked = platforms.length > 0;
  const there = (/** @type {Labels} */ all) => Object.fromEntries(Object.entries(all).filter(([it]) => !isAsked || platforms.includes(it)));
  const statuses = byWord(there(on), isAsked).map(([word, where]) => statusChip(word, where));
  const proofs = byWord(there(proof), false).map(([state, where]) => proofChip(state, where));
  return h("span.standing", {}, statuses.length > 0 ? statuses : statusChip(status), proofs, blocked && h("em", {}, "Blocked"));
}

/**
 * @param {string} state
 * @param {string} [where]
 * @param {string} [label]
 */
export function proofChip(state, where = "", label = said("proof", state)) {
  return h("span.proof", { "data-p": state }, capitalized(label), where);
}

/**
 * What to say of a node that is live although some of its parts aren't.
 * @param {number} node
 * @param {number[]} parts
 * @param {string} what
 */
export function unfinished(node, parts, what) {
  const count = parts.filter((part) => data("nodes")[part].status !== "live").length;
  return data("nodes")[node].status === "live" && count > 0 && `It is marked live, but ${count} of the ${what} ${count === 1 ? "is" : "are"} not live everywhere.`;
}

/**
 * A node in a drawing.
 * @param {number} node
 * @param {string} [href]
 * @param {string} [mark] What a change did to it, which is told in place of its status.
 */
export function card(node, href = nodeAddress(node), mark = "") {
  const { species, status, on, blocked } = data("nodes")[node];
  const liveOn = Object.keys(on).filter((platform) => on[platform] === "live").map((platform) => said("platforms", platform));
  const state = mark || `${status === "partly-live" ? `live on ${listed(liveOn)} only` : said("statuses", status)}${blocked ? ", blocked" : ""}`;
  const caption = h("small.status", {}, `${capitalized(said("species", species))}, ${state}`);
  return h("a.card", { href, title: titleOf(node), "data-s": status, "data-kind": species }, h("b", {}, wrappingTitle(node)), caption);
}

/**
 * Only an address of a harmless kind becomes a link.
 * @param {string} url
 * @param {Child} text
 */
export function outwardLink(url, text) {
  if (!isLinkable(url)) return h("span", {}, text);
  return h("a.out", { href: url, target: "_blank", rel: "noreferrer" }, text);
}

/** @param {string} url */
export function isLinkable(url) {
  return /^(https?:\/\/|mailto:)/i.test(url);
}

/**
 * A line of code, as a link if the code can be read on the web.
 * @param {string} path
 * @param {number} [line]
 * @param {string} [shortPath] It stands for the path where the link leads to the file.
 */
export function codeLink(path, line, shortPath = path) {
  const online = data("online");
  const text = h("code", { title: path }, `${online ? shortPath : path}${line ? `:${line}` : ""}`.split(/(?<=\/)/).flatMap((part) => [part, h("wbr")]));
  const file = path.split("/").map(encodeURIComponent).join("/");
  return outwardLink(online ? `${online.root}/${file}${line ? online.before_line + line : ""}` : "", text);
}

/**
 * @param {Child} heading
 * @param {Child[]} content
 */
export function panel(heading, ...content) {
  return h("section.panel", {}, h("h2", {}, heading), ...content);
}

/**
 * @param {string} heading
 * @param {Child} advice
 */
export function emptyNote(heading, advice) {
  return h("section.empty", {}, h("h2", {}, heading), h("p", {}, advice));
}
