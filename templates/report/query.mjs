// Reads a query as `src/projection/search/query.rs` does: its words, and which of them a node has to match.

import { data } from "./data.mjs";

/**
 * @typedef {{text: string, start: number, end: number, isUnspaced: boolean}} Token
 * @typedef {Token & {role: number, isRequired: boolean, compounds: string[]}} Term
 * @typedef {{typed: string, terms: Term[], species: string[], key: string, literals: string[], required: number}} Query
 */

export const ROLE = { filler: 0, species: 1, subject: 2 };
const LONGEST_QUERY = 1000;
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\uff66-\uff9f\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af\u{20000}-\u{3ffff}]/u;
const LETTER = /[\p{Alphabetic}\p{N}]/u;

/**
 * In lower case and without accents.
 * @param {string} text
 */
export function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("Σ", "σ").toLowerCase();
}

/**
 * Whether two tokens are written as one, as the halves of `sendGift` are.
 * @param {Token} one
 * @param {Token} next
 */
export function touches(one, next) {
  return one.end === next.start && one.isUnspaced === next.isUnspaced;
}

/**
 * @param {string} text
 * @returns {Token[]}
 */
function tokensOf(text) {
  const spans = [];
  let [at, previous] = [0, ""];
  for (const letter of text) {
    const end = at + letter.length;
    const isMark = previous !== "" && /\p{M}/u.test(letter);
    const startsPart = /\p{Uppercase}/u.test(letter) && (!/\p{Uppercase}/u.test(previous) || /^\p{Lowercase}{2}/u.test(text.slice(end)));
    const isApart = previous === "" || UNSPACED.test(previous) || UNSPACED.test(letter) || startsPart;
    if (isMark || (LETTER.test(letter) && !isApart)) spans[spans.length - 1].end = end;
    else if (LETTER.test(letter)) spans.push({ start: at, end, isUnspaced: UNSPACED.test(letter) });
    if (!isMark) previous = LETTER.test(letter) ? letter : "";
    at = end;
  }
  return spans.map(({ start, end, isUnspaced }) => {
    const written = text.slice(start, end);
    const latin = fold(written).replace(/[^a-z0-9]/gu, (letter) => data("search").letters[letter] ?? "");
    return { start, end, isUnspaced, text: isUnspaced ? written.normalize("NFKC") : latin || written };
  });
}

/**
 * The species that a word names, as a noun or as the prefix of an id.
 * @param {string} typed
 * @param {Token} word
 */
function speciesNamed(typed, word) {
  const { prefixes, nouns } = data("search");
  const startsId = typed[word.start - 1] !== "-" && typed[word.end] === "-";
  const byPrefix = prefixes.find(([prefix]) => startsId && prefix.toLowerCase() === `${word.text}-`);
  return (byPrefix ?? nouns.find(([noun]) => noun === word.text.replace(/s$/, "")))?.[1];
}

/**
 * @param {string} typed
 * @returns {Query | undefined} Nothing if the query is blank.
 */
export function parseQuery(typed) {
  const literals = fold(typed).split(/\s+/).filter(Boolean);
  if (literals.length === 0) return undefined;
  const filler = data("search").filler.split(" ");
  const tokens = Array.from(typed).length > LONGEST_QUERY ? [] : tokensOf(typed);
  const named = tokens.map((word) => speciesNamed(typed, word));
  const roles = tokens.map((word, at) => (named[at] ? ROLE.species : filler.includes(word.text) ? ROLE.filler : ROLE.subject));
  const highest = Math.max(...roles);
  /** @type {Term[]} */
  const terms = tokens.map((word, at) => Object.assign(word, { role: roles[at], isRequired: roles[at] === highest, compounds: [] }));

  // A node may write `check out` as one word, and the same goes for all the parts of an identifier.
  const together = (/** @type {Term[]} */ parts) => parts.map((term) => term.text).join("");
  const addCompound = (/** @type {Term[]} */ parts) => parts.forEach((term) => term.compounds.push(together(parts)));
  let start = 0;
  for (const [at, term] of terms.entries()) {
    const next = terms.at(at + 1);
    if (next) addCompound([term, next]);
    if (next && !term.isUnspaced && !/\s/.test(typed.slice(term.end, next.start))) continue;
    if (at - start > 1) addCompound(terms.slice(start, at + 1));
    start = at + 1;
  }
  const species = named.filter((it) => it !== undefined);
  return { typed: typed.trim(), terms, species, key: together(terms), literals, required: terms.filter((term) => term.isRequired).length };
}
