// Finds where a query's term occurs, as `src/projection/search/occurrences.rs` does. A place is a word's
// number when all the words of the map are counted in order.

import { data, grouped, once } from "./data.mjs";
import { ROLE, touches } from "./query.mjs";
import { stem } from "./stem.mjs";

/** @import { Term } from "./query.mjs" */
/** @typedef {[place: number, worth: number]} Occurrence */

/** What an occurrence counts, by how it differs from the term. */
export const WORTH = { exact: 1, otherForm: 0.85, typo: 0.7, prefix: 0.4, infix: 0.2 };
const LONGEST_WORD = 40;
const MOST_PARTS = 4;

export const lexicon = once(() => {
  const { words, stems } = data("search");
  const stemOf = (/** @type {number} */ word) => stems[word] || words[word];
  return { words, stemOf, numbers: new Map(words.map((word, at) => [word, at])), forms: grouped(words.keys(), stemOf) };
});

/**
 * The running sums of some distances.
 * @param {number[]} distances
 */
export function summed(distances) {
  let sum = 0;
  return distances.map((distance) => (sum += distance));
}

/** @param {number | undefined} word */
function placesOf(word) {
  return word === undefined ? [] : summed(data("search").places[word]);
}

/** @param {string} word */
function exactly(word) {
  return placesOf(lexicon().numbers.get(word));
}

/** @param {string} root */
function withStem(root) {
  return (lexicon().forms.get(root) ?? []).flatMap(placesOf);
}

/**
 * The places of `second` that come right after one of `first`.
 * @param {number[]} first
 * @param {number[]} second
 */
export function following(first, second) {
  const before = new Set(first);
  return second.filter((place) => before.has(place - 1));
}

/**
 * Where the rest of a word is written apart from its first parts, which end at `ends`.
 * @param {number[]} ends
 * @param {string} rest
 * @param {number} parts
 * @returns {number[]}
 */
function writtenApart(ends, rest, parts) {
  if (ends.length === 0 || parts === MOST_PARTS) return [];
  const further = cutsOf(rest).flatMap(([part, left]) => {
    const places = exactly(part);
    return places.length === 0 ? [] : writtenApart(following(ends, places), left, parts + 1);
  });
  return [...following(ends, withStem(stem(rest))), ...further];
}

/** @param {string} word */
function cutsOf(word) {
  return Array.from({ length: word.length - 1 }, (_, at) => [word.slice(0, at + 1), word.slice(at + 1)]);
}

/**
 * How many letters were added, dropped, changed or swapped, if that can pass for a typo.
 * @param {string} typed
 * @param {string} word
 * @param {number} most
 */
function editsBetween(typed, word, most) {
  if (Math.abs(typed.length - word.length) > most || word.length < 4) return undefined;
  const lacking = new Set(Array.from(typed).filter((letter) => !word.includes(letter))).size;
  if (lacking > most) return undefined;
  // Changing one letter of four mostly gives another real word, as with `cart` and `card`.
  if (typed.length === 4 && word.length === 4 && (lacking > 0 || Array.from(word).some((it) => !typed.includes(it)))) return undefined;
  const rows = [Array.from({ length: word.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= typed.length; i += 1) {
    rows[i] = [i];
    for (let j = 1; j <= word.length; j += 1) {
      const isSwap = i > 1 && j > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1];
      const changed = rows[i - 1][j - 1] + (typed[i - 1] === word[j - 1] ? 0 : 1);
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, changed, isSwap ? rows[i - 2][j - 2] + 1 : Infinity);
    }
  }
  const edits = rows[typed.length][word.length];
  return edits <= most ? edits : undefined;
}

/**
 * Where the words stand that this one is the likeliest typo of.
 * @param {string} typed
 */
function corrected(typed) {
  if (!/^[a-z]{4,}$/.test(typed) || typed.length > LONGEST_WORD) return [];
  const { words, stemOf } = lexicon();
  const [most, root] = [typed.length < 8 ? 1 : 2, stem(typed)];
  const near = grouped(words.keys(), (at) => {
    // A typo that comes with another ending counts as two edits.
    return editsBetween(typed, words[at], most) ?? (root.length >= 5 && editsBetween(root, stemOf(at), 1) !== undefined ? 2 : undefined);
  });
  return (near.get(0) ?? near.get(1) ?? near.get(2) ?? []).flatMap((at) => withStem(stemOf(at)));
}

/**
 * @param {Term} term
 * @param {(places: number[], worth: number) => number} add It gives how many places there are so far.
 */
function findWord({ text, role, isRequired, compounds }, add) {
  add(exactly(text), WORTH.exact);
  if (role === ROLE.filler) return;
  const cuts = /^[a-z0-9]+$/.test(text) && text.length <= LONGEST_WORD ? cutsOf(text) : [];
  const apart = cuts.flatMap(([part, rest]) => writtenApart(exactly(part), rest, 1));
  const found = add([...[text, ...compounds].flatMap((word) => withStem(stem(word))), ...apart], WORTH.otherForm);
  if (!isRequired) return;
  // A word that the map uses is taken at its word.
  if (found === 0) add(corrected(text), WORTH.typo);
  if (text.length < 3) return;
  for (const [at, word] of lexicon().words.entries()) {
    if (word.length <= text.length || !word.includes(text)) continue;
    if (word.startsWith(text)) add(placesOf(at), WORTH.prefix);
    else if (text.length >= 4) add(placesOf(at), WORTH.infix);
  }
}

/**
 * A character of unspaced text counts only beside one of the neighbours that it has in the query.
 * @param {Term[]} terms
 * @param {number} at
 */
function findCharacter(terms, at) {
  const [term, places] = [terms[at], exactly(terms[at].text)];
  const hasBefore = at > 0 && touches(terms[at - 1], term);
  const hasAfter = at + 1 < terms.length && touches(term, terms[at + 1]);
  if (!hasBefore && !hasAfter) return places;
  const firsts = hasAfter ? following(places, exactly(terms[at + 1].text)).map((place) => place - 1) : [];
  return [...(hasBefore ? following(exactly(terms[at - 1].text), places) : []), ...firsts];
}

/**
 * Each place of a term once, in ascending order.
 * @param {Term[]} terms
 * @param {number} at
 * @returns {Occurrence[]}
 */
export function occurrences(terms, at) {
  /** @type {Map<number, number>} */
  const found = new Map();
  const add = (/** @type {number[]} */ places, /** @type {number} */ worth) => {
    for (const place of places) found.set(place, Math.max(worth, found.get(place) ?? 0));
    return found.size;
  };
  if (terms[at].isUnspaced) add(findCharacter(terms, at), WORTH.exact);
  else findWord(terms[at], add);
  return [...found].toSorted((one, other) => one[0] - other[0]);
}
