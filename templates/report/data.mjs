// The blocks of data in the page, with their types. `src/render/report/` writes them.
// A node is named by its position in the block `nodes`.

/**
 * @typedef {Record<string, string>} Labels
 * @typedef {object} Row A node in brief.
 * @property {string} id
 * @property {string} title
 * @property {string} species
 * @property {string} status One word that no platform contradicts.
 * @property {Labels} on The status on each platform.
 * @property {string} [description]
 * @property {Labels} [proof] The state of an acceptance's tests on each platform.
 * @property {boolean} [blocked]
 * @property {boolean} [archived]
 * @property {number} [group] Its innermost group in the explorer.
 */

/**
 * @typedef {{path: string, line?: number, last_line?: number}} Place
 * @typedef {{path: string, line: number, name: string, platforms: string[], state: string}} ProvingTest
 * @typedef {object} Details
 * @property {string} [why]
 * @property {number | string} [blocked_by]
 * @property {string[]} [tags]
 * @property {[heading: string, text: string][]} [prose]
 * @property {[heading: string, text: string][]} [facts]
 * @property {[platform: string, text: string][]} [notes]
 * @property {[platform: string, source: string][]} [screenshots]
 * @property {[title: string, url: string, remark: string][]} [refs]
 * @property {number[]} [acceptances]
 * @property {number[]} [flows]
 * @property {ProvingTest[]} [tests]
 * @property {Place[]} [code]
 * @property {number} [code_total]
 * @property {string[]} [dangling]
 * @property {number[]} [timeline]
 * @property {number[]} [shipments]
 * @property {number[]} [findings]
 */

/**
 * @typedef {{key: string, label: string, nodes: number[]}} NamedList
 * @typedef {{type: string, verb: string, inward: string, is_dependency: boolean}} EdgeKind
 * @typedef {{question: string, branches: [label: string, steps: Step[]][]}} Choice
 * @typedef {number | string | Choice} Step
 * @typedef {{node: number | string, mark?: string, holds?: number[], x: number, y: number, height: number}} DrawnCard
 * @typedef {{width: number, height: number, cards: DrawnCard[], lines: {ends: number[], mark?: string, path: string}[]}} Drawing
 * @typedef {{id: string, title: string, description: string?, nodes: number[], around: number?, edge_types: string[], layers: number[][]?, drawing: Drawing?}} SavedMap
 */

/**
 * @typedef {object} SearchIndex
 * @property {string[]} words
 * @property {string[]} stems
 * @property {number[][]} places
 * @property {number[]} texts
 * @property {number[]} starts
 * @property {number[]} weights
 * @property {string[][]} keys
 * @property {string} filler
 * @property {[noun: string, species: string][]} nouns
 * @property {[prefix: string, species: string][]} prefixes
 * @property {Labels} letters
 */

/**
 * @typedef {object} Blocks
 * @property {{species: Labels, statuses: Labels, platforms: Labels, proof: Labels}} words
 * @property {{root: string, before_line: string}?} online
 * @property {Row[]} nodes
 * @property {{order: number[], only: NamedList[], product: NamedList[], formerly: [string, number][]}} lists
 * @property {{name: string, parent?: number}[]} groups
 * @property {{kinds: EdgeKind[], ends: number[]}} edges
 * @property {{paths: string[], hops: [path: number, line: number, symbol: string][], chains: number[][]}} evidence
 * @property {Details[]} details
 * @property {[flow: number, steps: Step[]][]} flows
 * @property {[title: string, version: string | null, address: string][]} shipments
 * @property {[id: string, title: string, priority: string][]} findings
 * @property {Drawing?} picture
 * @property {SavedMap[]} maps
 * @property {SearchIndex} search
 * @property {{stamps: [day: string, actor: string][], wordings: string[][], rows: number[][]}} events
 */

/** @type {Partial<Blocks>} */
const parsedBlocks = {};

/**
 * A block, which is parsed when it is first needed.
 * @template {keyof Blocks} Name
 * @param {Name} name
 * @returns {Blocks[Name]}
 */
export function data(name) {
  parsedBlocks[name] ??= JSON.parse(document.getElementById(`data:${name}`)?.textContent ?? "null");
  return /** @type {Blocks[Name]} */ (parsedBlocks[name]);
}

/**
 * A function that makes its value once, when it is first called.
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
export function once(make) {
  /** @type {T | undefined} */
  let value;
  return () => (value ??= make());
}

/**
 * The node that has this id, or had it before.
 * @param {string} id
 * @returns {number | undefined}
 */
export function nodeWithId(id) {
  const position = data("nodes").findIndex((node) => node.id === id);
  return position >= 0 ? position : data("lists").formerly.find(([former]) => former === id)?.[1];
}

/**
 * The items by their keys, in the order in which each key first occurs.
 * @template T, Key
 * @param {Iterable<T>} items
 * @param {(item: T) => Key} keyOf
 * @returns {Map<Key, T[]>}
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
