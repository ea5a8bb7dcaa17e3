// The Maps view: the journey and the saved maps.

import { data } from "./data.mjs";
import { h, inBatches } from "./dom.mjs";
import { drawingFigure } from "./drawing.mjs";
import { explorerView } from "./explorer.mjs";
import { edgesFrom, kindOf, targetOf } from "./graph.mjs";
import { census, counted, emptyNote, nodeLink, panel, standing, titleOf } from "./parts.mjs";

/** @import { SavedMap } from "./data.mjs" */

/** @param {SavedMap} map */
function mapPath({ id }) {
  return id === "system" ? id : `maps/${encodeURIComponent(id)}`;
}

export function mapIndex() {
  const row = (/** @type {SavedMap} */ map) => {
    const size = h("small", {}, census(map.nodes) || "Empty");
    return h("li", {}, h("a.entry", { href: `#/${mapPath(map)}` }, h("b", {}, map.title), size, map.description && h("span.gist", {}, map.description)));
  };
  const head = h("header.head", {}, h("h1", {}, "Maps"), h("p.lead", {}, "How a user moves through the product, and the parts of it that the team has saved as pictures."));
  return h("div.view", {}, head, h("div.panel.found", {}, h("ul.rows.results", {}, data("maps").filter((map) => map.id !== "system").map(row))));
}

/**
 * Every node of a map with where it leads, layer by layer. It is what prints, and what a drawing has no room for.
 * @param {SavedMap} map
 * @param {number[][]} layers
 */
function layerLists({ nodes, edge_types }, layers) {
  const [members, linked] = [new Set(nodes), new Set(layers.flat())];
  const row = (/** @type {number} */ node) => {
    const edges = edgesFrom().dependencies[node].filter((edge) => edge_types.includes(kindOf(edge).type) && members.has(targetOf(edge)));
    const onward = edges.map((edge, at) => {
      const { verb } = kindOf(edge);
      return [at > 0 && ", ", (at === 0 || kindOf(edges[at - 1]).verb !== verb) && `${verb} `, nodeLink(targetOf(edge))];
    });
    return h("li", {}, h("b", {}, nodeLink(node)), standing(node), edges.length > 0 && h("p.quiet.onward", {}, onward));
  };
  const list = (/** @type {string} */ heading, /** @type {number[]} */ own) => {
    return own.length > 0 && panel(h("span", {}, `${heading} `, h("span.count", {}, own.length)), inBatches(h("ul.rows"), own, row, 6));
  };
  const lists = layers.map((own, depth) => list(depth === 0 ? "Starting points" : `${counted(depth, "step")} on`, own));
  return h("div.panels", {}, lists, list(layers.length > 0 ? "Not linked to the others here" : "On this map", nodes.filter((node) => !linked.has(node))));
}

/** @param {string} id */
export function mapView(id) {
  const map = data("maps").find((it) => it.id === id);
  if (!map?.layers) return map && explorerView(mapPath(map), map);
  const { title, description, nodes, layers, drawing } = map;
  const drawn = drawing?.cards.reduce((sum, { holds }) => sum + (holds?.length ?? 1), 0) ?? 0;
  const extent = drawn > 0 && drawn < nodes.length && h("span.pictured", {}, ` The drawing has ${drawn} of them, and the lists below it have all.`);
  const scope = map.around === null ? "" : `It holds everything that is connected to ${titleOf(map.around)}, however far: `;
  const lead = h("p.lead", {}, description && `${description} `, nodes.length > 0 && `${scope}${census(nodes)}.`, extent);
  const head = h("header.head", {}, h("p.crumbs", {}, h("a", { href: "#/maps" }, "Maps")), h("h1", {}, title), lead);
  const unlinked = emptyNote("There is nothing to draw yet", ["The map doesn’t say how these lead to one another. A coding agent can add that, and ", h("a", { href: "#/system" }, "the system"), " shows what each one uses."]);
  if (nodes.length === 0) return h("div.view", {}, head, emptyNote("This map is empty", "It fills as things of its kinds are added."));
  return h("div.view", {}, head, drawing ? drawingFigure(drawing, title) : unlinked, layerLists(map, layers));
}
