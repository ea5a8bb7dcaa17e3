// Ranks the nodes for a query as `src/projection/search/` does, over the index that it built.
// `docs/search.md` has the rules.

import { data, grouped, once } from "./data.mjs";
import { WORTH, following, lexicon, occurrences, summed } from "./lexicon.mjs";
import { ROLE, fold, parseQuery } from "./query.mjs";

/** @import { Occurrence } from "./lexicon.mjs" */
/** @import { Query } from "./query.mjs" */
/** @typedef {{value: Float32Array, matched: Uint16Array, named: Uint16Array}} Scores */

const SATURATION = 1.6;
const WEIGHT = { filler: 0.15, phrase: 0.3, archived: 0.7, namedSpecies: 1.25 };
/** Partial matches are given only when there are fewer complete ones than this. */
const FEW = 5;
const MOST_PARTIAL = 10;
const TIER = { exactId: 0, exactName: 1, named: 5, complete: 6, partial: 7 };

/** Rust reckons in 32 bits, and two nodes that tie there have to tie here. */
const f32 = Math.fround;

const searchTexts = once(() => {
  const { texts, starts, weights } = data("search");
  return {
    starts: summed(starts),
    weights: Float32Array.from(weights),
    nodeOf: texts.flatMap((count, node) => Array(count).fill(node)),
    firstOf: summed([0, ...texts]),
    names: data("nodes").map(({ id, title }) => fold(`${id}\n${title}`)),
    descriptions: data("nodes").map(({ description }) => fold(description ?? "")),
  };
});

/** Does now what the first search would have to. */
export function prepareSearch() {
  lexicon();
  searchTexts();
}

/**
 * Adds one term's BM25F scores.
 * @param {Scores} scores
 * @param {Occurrence[]} found
 * @param {number} weight
 * @param {boolean} isRequired
 */
function addScores(scores, found, weight, isRequired) {
  const { starts, weights, nodeOf, firstOf } = searchTexts();
  let text = 0;
  const located = found.map(([place, worth]) => {
    while (starts[text + 1] <= place) text += 1;
    return { text, worth };
  });
  const byNode = grouped(located, (it) => nodeOf[it.text]);
  const rarity = f32(Math.log(f32(1 + f32((scores.value.length - byNode.size + 0.5) / (byNode.size + 0.5)))));
  for (const [node, own] of byNode) {
    const frequency = own.reduce((sum, it) => f32(sum + f32(f32(it.worth) * weights[it.text])), 0);
    const best = own.reduce((most, it) => Math.max(most, it.worth), 0);
    const strength = f32(f32(f32(f32(weight) * rarity) * f32(best)) * frequency);
    scores.value[node] += f32(strength / f32(frequency + f32(SATURATION)));
    if (!isRequired) continue;
    scores.matched[node] += 1;
    if (own.some((it) => it.text < firstOf[node] + 2 && it.worth > WORTH.prefix)) scores.named[node] += 1;
  }
}

/**
 * @param {Query} query
 * @returns {Scores}
 */
function scoresFor({ terms }) {
  const count = data("nodes").length;
  const scores = { value: new Float32Array(count), matched: new Uint16Array(count), named: new Uint16Array(count) };
  /** @type {number[]} */
  let before = [];
  for (const [at, term] of terms.entries()) {
    const found = occurrences(terms, at);
    addScores(scores, found, term.role === ROLE.filler ? WEIGHT.filler : 1, term.isRequired);
    const whole = found.filter(([, worth]) => worth > WORTH.prefix).map(([place]) => place);
    addScores(scores, following(before, whole).map((place) => [place, WORTH.exact]), WEIGHT.phrase, false);
    before = whole;
  }
  return scores;
}

/**
 * @param {number} node
 * @param {Query} query
 * @param {Scores} scores
 * @param {boolean} isComplete
 */
function rankOf(node, query, scores, isComplete) {
  const { id, title, species, archived } = data("nodes")[node];
  const plain = (/** @type {string} */ text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const isTitle = title.trim().length === query.typed.length && plain(title.trim()) === plain(query.typed);
  let tier = TIER.complete;
  if (!isComplete) tier = TIER.partial;
  else if (id === query.typed) tier = TIER.exactId;
  else if (isTitle || (query.key && data("search").keys[node].includes(query.key))) tier = TIER.exactName + (archived ? 2 : 0) + (isTitle ? 0 : 1);
  else if (query.required > 0 && scores.named[node] === query.required) tier = TIER.named;

  let value = scores.value[node];
  // What is only found as typed, such as `/` or two letters of a word, has no score yet.
  if (scores.matched[node] === 0) value = f32(query.literals.every((it) => searchTexts().names[node].includes(it)) ? 2e-6 : 1e-6);
  if (archived) value = f32(value * f32(WEIGHT.archived));
  if (query.species.includes(species)) value = f32(value * WEIGHT.namedSpecies);
  return { node, tier, value };
}

/**
 * Those of the nodes that a query finds, best first. A blank query finds them all, in the order given.
 * @param {string} typed
 * @param {number[]} nodes
 * @returns {{hits: number[], complete: number}} The first `complete` hits have every word.
 */
export function search(typed, nodes) {
  const query = parseQuery(typed);
  if (!query) return { hits: nodes, complete: nodes.length };
  const [scores, { names, descriptions }] = [scoresFor(query), searchTexts()];
  const isComplete = (/** @type {number} */ node) => {
    const hasTerms = query.required > 0 && scores.matched[node] === query.required;
    return hasTerms || query.literals.every((it) => names[node].includes(it) || descriptions[node].includes(it));
  };
  const complete = new Set(nodes.filter(isComplete));
  // Someone who gives a whole id has no use for nodes that share a part of it.
  const isEnough = complete.size >= FEW || data("nodes").some((node) => node.id === query.typed);
  const found = isEnough ? [...complete] : nodes.filter((node) => complete.has(node) || scores.matched[node] > 0);
  const ranks = found.map((node) => rankOf(node, query, scores, complete.has(node)));
  ranks.sort((one, other) => one.tier - other.tier || other.value - one.value || one.node - other.node);
  return { hits: ranks.slice(0, complete.size + MOST_PARTIAL).map((rank) => rank.node), complete: complete.size };
}
