// A word without its English ending, by the Snowball algorithm that `list_nodes` uses. The map's own
// words come with their stems, so this is only for the words of a query.

const IRREGULAR = new Map([
  ...["andes", "atlas", "bias", "cosmos", "howe", "news", "sky"].map((word) => /** @type {const} */ ([word, word])),
  ...Object.entries({ skis: "ski", skies: "sky", idly: "idl", gently: "gentl", ugly: "ugli", early: "earli", only: "onli", singly: "singl" }),
]);
const DERIVED = {
  tional: "tion", enci: "ence", anci: "ance", abli: "able", entli: "ent", izer: "ize", ization: "ize", ational: "ate",
  ation: "ate", ator: "ate", alism: "al", aliti: "al", alli: "al", fulness: "ful", fulli: "ful", ousli: "ous",
  ousness: "ous", iveness: "ive", iviti: "ive", biliti: "ble", bli: "ble", ogist: "og", ogi: "og", lessli: "less", li: "",
};
const DERIVED_AGAIN = { tional: "tion", ational: "ate", alize: "al", icate: "ic", iciti: "ic", ical: "ic", ful: "", ness: "", ative: "" };
const DROPPED = Object.fromEntries("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion".split(" ").map((it) => [it, ""]));
/** What has to stand before some of those endings. */
const BEFORE = new Map([["ogi", /l$/], ["li", /[cdeghkmnrt]$/], ["ion", /[st]$/]]);
const SHORT_SYLLABLE = /[^aeiouy][aeiouy][^aeiouywxY]$|^[aeiouy][^aeiouy]$|past$/;
const SYLLABLE = /^.*?[aeiouy][^aeiouy]/;

/** @param {string} typed */
export function stem(typed) {
  if (typed.length < 3 || IRREGULAR.has(typed)) return IRREGULAR.get(typed) ?? typed;
  let word = typed.replace(/^y/, "Y").replace(/([aeiouy])y/g, "$1Y");
  // An ending goes only if it lies in the first or the second region, which begin here.
  const first = (/^(arsen|commun|emerg|gener|inter|later|organ|past|univers)/.exec(word) ?? SYLLABLE.exec(word))?.[0].length ?? word.length;
  const second = first + (SYLLABLE.exec(word.slice(first))?.[0].length ?? word.length);

  word = withoutTense(withoutPlural(word), first).replace(/(?<=.[^aeiouy])[yY]$/, "i");
  word = withEnding(word, DERIVED, () => first);
  word = withEnding(word, DERIVED_AGAIN, (ending) => (ending === "ative" ? second : first));
  word = withEnding(word, DROPPED, () => second);
  const rest = word.slice(0, -1);
  const isSilent = word.endsWith("e") && (rest.length >= second || (rest.length >= first && !SHORT_SYLLABLE.test(rest)));
  return (isSilent || (word.endsWith("ll") && rest.length >= second) ? rest : word).replaceAll("Y", "y");
}

/** @param {string} word */
function withoutPlural(word) {
  if (word.endsWith("sses")) return word.slice(0, -2);
  if (/ie[ds]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return /[aeiouy].*[^su]s$/.test(word) ? word.slice(0, -1) : word;
}

/**
 * @param {string} word
 * @param {number} first
 */
function withoutTense(word, first) {
  const [, rest, ending] = /^(.*?)(eedly|eed|edly|ed|ingly|ing)$/.exec(word) ?? [];
  if (!ending) return word;
  if (ending.startsWith("eed")) return rest.length >= first && !/^(succ|proc|exc)$/.test(rest) ? `${rest}ee` : word;
  if (ending === "ing" && /^[^aeiouy]y$/.test(rest)) return `${rest[0]}ie`;
  if ((ending === "ing" && /^(even|cann|inn|earr|herr|out)$/.test(rest)) || !/[aeiouy]/.test(rest)) return word;
  if (/(at|bl|iz)$/.test(rest)) return `${rest}e`;
  if (/([bdfgmnprt])\1$/.test(rest)) return /^[aeo]..$/.test(rest) ? rest : rest.slice(0, -1);
  return rest.length === first && SHORT_SYLLABLE.test(rest) ? `${rest}e` : rest;
}

/**
 * Replaces the longest of these endings, if it lies in its region.
 * @param {string} word
 * @param {Record<string, string>} endings
 * @param {(ending: string) => number} regionOf
 */
function withEnding(word, endings, regionOf) {
  const [ending] = Object.keys(endings).filter((it) => word.endsWith(it)).toSorted((a, b) => b.length - a.length);
  if (!ending) return word;
  const rest = word.slice(0, -ending.length);
  return rest.length >= regionOf(ending) && (BEFORE.get(ending)?.test(rest) ?? true) ? rest + endings[ending] : word;
}
