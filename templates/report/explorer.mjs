// The System explorer: screens, endpoints and tables in three columns. It shows the whole product as
// areas that open in place, or the chains of one node that was picked.

import { addressOf, amendAddress, currentAddress } from "./address.mjs";
import { data, grouped, nodeWithId, once } from "./data.mjs";
import { button, h, inBatches, within } from "./dom.mjs";
import { edgesFrom, kindOf, sourceOf, targetOf, trace, wayTo } from "./graph.mjs";
import { howButton } from "./node.mjs";
import { bySpecies, capitalized, census, counted, emptyNote, nodeAddress, nodeLink, panel, said, standing, statusChip, wrappingTitle } from "./parts.mjs";
import { search } from "./search.mjs";
import { wire } from "./wires.mjs";

/** @import { SavedMap } from "./data.mjs" */
/** @import { Box } from "./wires.mjs" */

/**
 * @typedef {object} Scene What one drawing of the explorer is made from, and its boxes so far.
 * @property {string} path The view's address.
 * @property {Set<number>} open
 * @property {(group: number, key: string) => void} toggle
 * @property {number} mostListed A longer list is shown as its groups.
 * @property {Box[]} boxes
 * @property {number} [picked]
 * @property {(node: number) => number[]} [wayOf] The edges between the picked node and another.
 */

const COLUMNS = ["view", "api-endpoint", "data-model"];
const MOST_LISTED = { whole: 16, chains: 30 };
const MOST_SUGGESTED = 8;

/** By group, the groups that it lies in and then itself. */
const groupPaths = once(() => {
  /** @type {number[][]} */
  const paths = [];
  for (const [at, { parent }] of data("groups").entries()) paths.push([...(parent === undefined ? [] : paths[parent]), at]);
  return paths;
});

/**
 * The nodes by their groups at some depth, in the groups' order. Those that have none come last.
 * @param {number[]} nodes
 * @param {number} depth
 */
function byGroup(nodes, depth) {
  const [rows, paths] = [data("nodes"), groupPaths()];
  return [...grouped(nodes, (node) => paths[rows[node].group ?? 0][depth] ?? Infinity)].toSorted(([one], [other]) => one - other);
}

/** @param {number[]} nodes */
function inColumns(nodes) {
  const rows = data("nodes");
  return COLUMNS.map((species) => nodes.filter((node) => rows[node].species === species));
}

/**
 * @param {Scene} scene
 * @param {number} node
 * @param {number} column
 */
function nodeBox({ path, picked, wayOf, boxes }, node, column) {
  const { id, status, blocked } = data("nodes")[node];
  const isPicked = node === picked;
  const href = isPicked ? nodeAddress(node) : addressOf(path, { pick: id });
  const link = h("a", { href }, h("span", {}, wrappingTitle(node)), status !== "live" && statusChip(status), blocked && h("em", {}, "Blocked"));
  const element = h(isPicked ? "div.box.picked" : "div.box", {}, link, wayOf && !isPicked && howButton(node, () => wayOf(node)));
  boxes.push({ element, column, nodes: [node], isInFocus: true });
  return h("li", {}, element);
}

/**
 * @param {Scene} scene
 * @param {number} group
 * @param {number[]} nodes
 * @param {number} column
 * @param {number} depth
 * @returns {HTMLElement}
 */
function groupBox(scene, group, nodes, column, depth) {
  const [isOpen, key, { name }] = [scene.open.has(group), `${group}/${column}`, data("groups")[group]];
  const noun = said("species", COLUMNS[column]);
  const waiting = nodes.filter((node) => !["live", "archived"].includes(data("nodes")[node].status)).length;
  const size = h("small", {}, h("b", {}, nodes.length), h("span.noun", {}, ` ${noun}${nodes.length === 1 ? "" : "s"}`), waiting > 0 && h("span.noun.waiting", {}, waiting === nodes.length ? ", not live" : `, ${waiting} not live`));
  const element = button("button.box.group", { "aria-expanded": String(isOpen), "data-key": key }, () => scene.toggle(group, key), h("span", {}, name), " ", size);
  if (isOpen) return h("li", {}, element, boxList(scene, nodes, column, depth + 1));
  scene.boxes.push({ element, column, nodes, isInFocus: depth > 0 || scene.picked !== undefined || scene.open.size === 0 });
  return h("li", {}, element);
}

/**
 * A short list as its nodes, and a long one as its groups.
 * @param {Scene} scene
 * @param {number[]} nodes
 * @param {number} column
 * @param {number} depth
 * @returns {HTMLElement}
 */
function boxList(scene, nodes, column, depth) {
  const asNodes = (/** @type {number[]} */ own) => own.map((node) => nodeBox(scene, node, column));
  if (nodes.length <= scene.mostListed) return h("ul", {}, asNodes(nodes));
  const groups = byGroup(nodes, depth);
  if (groups.length === 1 && groups[0][0] !== Infinity) return boxList(scene, nodes, column, depth + 1);
  const isFolded = (/** @type {[number, number[]]} */ [group, own]) => group !== Infinity && own.length > 1;
  const folded = groups.filter(isFolded).map(([group, own]) => groupBox(scene, group, own, column, depth));
  return h("ul", {}, folded, asNodes(groups.filter((it) => !isFolded(it)).flatMap(([, own]) => own)));
}

/** @param {number[][]} columns */
function columnHeads(columns) {
  const head = (/** @type {number[]} */ own, /** @type {number} */ column) => {
    return h("h2", {}, `${capitalized(said("species", COLUMNS[column]))}s `, h("span.count", {}, own.length));
  };
  return columns.map(head);
}

/**
 * Three plain columns, for a small product or for one node's chains.
 * @param {Scene} scene
 * @param {number[][]} columns
 */
function plainSheet(scene, columns) {
  const heads = columnHeads(columns);
  const cells = columns.map((own, column) => {
    const { picked } = scene;
    const first = picked !== undefined && own.includes(picked) && h("ul", {}, nodeBox(scene, picked, column));
    const others = own.filter((node) => node !== picked);
    return h("div.cell", {}, heads[column], first, others.length > 0 && boxList(scene, others, column, 0), own.length === 0 && h("p.quiet", {}, "None"));
  });
  return h("div.sheet", {}, h("div.band.plain", {}, cells));
}

/**
 * One row for each area, so that what belongs together lies side by side.
 * @param {Scene} scene
 * @param {number[]} nodes
 */
function areaSheet(scene, nodes) {
  const band = (/** @type {[number, number[]]} */ [area, own]) => {
    const cells = inColumns(own).map((part, column) => h("div.cell", {}, part.length > 0 && h("ul", {}, groupBox(scene, area, part, column, 0))));
    return h(scene.open.has(area) ? "div.band.open" : "div.band", {}, cells);
  };
  return h("div.sheet", {}, h("div.band.heads", {}, columnHeads(inColumns(nodes))), byGroup(nodes, 0).map(band));
}

/**
 * A field that finds any node, with the best few as links that pick it.
 * @param {string} path
 */
function finder(path) {
  const field = /** @type {HTMLInputElement} */ (h("input", { type: "search", placeholder: "Pick a screen, endpoint or table", "aria-label": "Pick a screen, endpoint or table", autocomplete: "off", spellcheck: "false" }));
  const found = h("ul.suggestions.results");
  field.addEventListener("input", () => {
    const { hits } = search(field.value, field.value.trim() ? data("lists").order : []);
    const row = (/** @type {number} */ node) => {
      const { id, species } = data("nodes")[node];
      return h("li", {}, h("a", { href: addressOf(path, { pick: id }) }, h("span", {}, wrappingTitle(node)), " ", h("small", {}, capitalized(said("species", species)))));
    };
    const rest = hits.length > MOST_SUGGESTED && h("a", { href: addressOf("nodes", { q: field.value }) }, `All ${hits.length} results`);
    const last = hits.length === 0 && field.value.trim() ? h("p.quiet", {}, "Nothing matches.") : rest;
    found.replaceChildren(...hits.slice(0, MOST_SUGGESTED).map(row), ...(last ? [h("li", {}, last)] : []));
  });
  return h("div.finder", { role: "search", "aria-label": "The system" }, field, found);
}

/**
 * Both traces of a node, with the edges that run along them.
 * @param {number} picked
 */
function chainsOf(picked) {
  const [dependents, dependencies] = [trace(picked, "dependents"), trace(picked, "dependencies")];
  const edges = [
    ...[picked, ...dependents.keys()].flatMap((node) => edgesFrom().dependents[node]),
    ...[picked, ...dependencies.keys()].flatMap((node) => edgesFrom().dependencies[node]),
  ];
  const isOnChain = (/** @type {number} */ node) => node === picked || dependents.has(node) || dependencies.has(node);
  return {
    dependents,
    dependencies,
    nodes: data("lists").order.filter(isOnChain),
    edges: edges.filter((edge) => kindOf(edge).is_dependency),
    wayOf: (/** @type {number} */ node) => (dependents.has(node) ? wayTo(dependents, node, "dependents") : wayTo(dependencies, node, "dependencies")),
  };
}

/**
 * @param {string} path
 * @param {number} picked
 * @param {ReturnType<typeof chainsOf>} chains
 */
function chainsHead(path, picked, { dependents, dependencies }) {
  const sentences = [
    dependents.size > 0 && `${census(dependents.keys())} ${dependents.size === 1 ? "depends" : "depend"} on it.`,
    dependencies.size > 0 && `It depends on ${census(dependencies.keys())}.`,
  ];
  const kind = capitalized(said("species", data("nodes")[picked].species));
  return [
    h("p.crumbs", {}, h("a", { href: addressOf(path) }, path === "system" ? "The whole system" : "The whole map")),
    h("h1", {}, wrappingTitle(picked)),
    h("p.tags", {}, h("span.tag", {}, kind), standing(picked), h("a", { href: nodeAddress(picked) }, "All about it")),
    h("p.answer", {}, sentences.filter(Boolean).join(" ") || "The map links it to nothing."),
  ];
}

/**
 * The flows, acceptances and decisions on a node's chains, which have no column.
 * @param {number[]} nodes
 */
function besideChains(nodes) {
  const others = [...bySpecies(nodes)].filter(([species]) => !COLUMNS.includes(species));
  const row = (/** @type {number} */ node) => h("li", {}, nodeLink(node), standing(node));
  const list = (/** @type {[string, number[]]} */ [species, own]) => {
    return panel(`Related ${said("species", species)}s`, inBatches(h("ul.rows"), own, row, 6));
  };
  return others.length > 0 && h("div.panels", {}, others.map(list));
}

/**
 * @param {SavedMap} map
 */
function wholeOf(map) {
  const members = new Set(map.nodes);
  const edges = map.nodes.flatMap((node) => edgesFrom().dependencies[node]).filter((edge) => map.edge_types.includes(kindOf(edge).type));
  const isWiring = (/** @type {number} */ edge) => data("nodes")[sourceOf(edge)].species !== data("nodes")[targetOf(edge)].species;
  const nodes = data("lists").order.filter((node) => members.has(node));
  const isSmall = inColumns(nodes).every((own) => own.length <= MOST_LISTED.whole);
  // Among areas, a line within a column would say little and cross much.
  return { nodes, isSmall, edges: isSmall ? edges : edges.filter(isWiring) };
}

/**
 * @param {string} path
 * @param {SavedMap} map
 */
export function explorerView(path, map) {
  const { settings } = currentAddress();
  const pick = settings.get("pick");
  const picked = pick === null ? undefined : nodeWithId(pick);
  if (pick !== null && picked === undefined) return undefined;
  const chains = picked === undefined ? undefined : chainsOf(picked);
  const { nodes, edges, isSmall } = chains ? { ...chains, isSmall: true } : wholeOf(map);
  if (nodes.length === 0) {
    return h("div.view", {}, h("h1", {}, map.title), emptyNote("There are no screens, endpoints or tables here yet", "They show as soon as the map has some."));
  }

  const frame = h("div.explorer");
  const open = new Set(settings.getAll("open").map(Number).filter((group) => data("groups")[group]));
  let unwire = () => {};
  const draw = () => {
    /** @type {Scene} */
    const scene = { path, open, toggle, picked, wayOf: chains?.wayOf, boxes: [], mostListed: chains ? MOST_LISTED.chains : MOST_LISTED.whole };
    const sheet = isSmall ? plainSheet(scene, inColumns(nodes)) : areaSheet(scene, nodes);
    unwire();
    unwire = wire(sheet, scene.boxes, edges);
    frame.replaceChildren(sheet);
  };
  /** @type {Scene["toggle"]} */
  const toggle = (group, key) => {
    if (open.has(group)) [...open].filter((it) => groupPaths()[it].includes(group)).forEach((it) => open.delete(it));
    else open.add(group);
    settings.delete("open");
    for (const it of open) settings.append("open", String(it));
    amendAddress(settings);
    draw();
    within(frame, `[data-key="${key}"]`)[0].focus();
  };
  draw();

  const hint = isSmall ? "Pick one to see what it uses and what uses it." : "Open an area, or pick one to see what it uses and what uses it.";
  const wholeHead = () => [
    path !== "system" && h("p.crumbs", {}, h("a", { href: "#/maps" }, "Maps")),
    h("h1", {}, map.title),
    h("p.lead", {}, path !== "system" && map.description ? `${map.description} ` : `${census(nodes)}${isSmall ? "" : `, in ${counted(byGroup(nodes, 0).length, "area")}`}. `, hint),
  ];
  const head = h("header.head.beside", {}, h("div.head", {}, picked !== undefined && chains ? chainsHead(path, picked, chains) : wholeHead()), finder(path));
  const key = h("p.quiet.key", {},
    h("span.lines", {}, "Screens call endpoints, which read or write tables. Point at a box to light all its links: a dashed one goes from a screen straight to a table. "),
    !isSmall && "Areas are worked out from names and links.");
  return h("div.view", {}, head, frame, key, chains && besideChains(nodes.filter((node) => node !== picked)));
}
