// One node's view.

import { addressOf } from "./address.mjs";
import { data, grouped } from "./data.mjs";
import { button, h, inBatches } from "./dom.mjs";
import { eventList } from "./events.mjs";
import { evidenceOf } from "./evidence.mjs";
import { playlist } from "./flows.mjs";
import { edgesFrom, kindOf, otherEnd, sourceOf, trace, wayTo } from "./graph.mjs";
import { bySpecies, capitalized, census, codeLink, isLinkable, listed, nodeAddress, nodeLink, outwardLink, panel, proofChip, said, standing, statusChip, titleOf, unfinished } from "./parts.mjs";

/** @import { Details, ProvingTest } from "./data.mjs" */
/** @import { Child } from "./dom.mjs" */
/** @import { Direction } from "./graph.mjs" */

const FIRST_ROWS = 8;
/** @type {Record<string, string>} */
const TEST_STATES = { passed: "passes", failed: "fails", skipped: "skipped" };
/** @type {Direction[]} Of a table or an endpoint, people first ask who uses it. Of the others, they ask what they use. */
const DIRECTIONS = ["dependents", "dependencies"];
/** An image that the map itself holds. Showing any other would take a request. */
const HELD_IMAGE = /^data:image\/(png|jpeg|gif|webp|avif);base64,/i;

/**
 * A button that shows, at the end of its list item, how a way runs and what proves it.
 * @param {number} node The node at the way's far end.
 * @param {() => number[]} way
 */
export function howButton(node, way) {
  /** @type {HTMLElement | undefined} */
  let shown;
  const toggle = button("button.how", { "aria-expanded": "false", "aria-label": `How ${titleOf(node)} is linked` }, () => {
    shown ??= evidenceOf(way());
    const isOpen = !shown.isConnected;
    if (isOpen) toggle.closest("li")?.append(shown);
    else shown.remove();
    toggle.setAttribute("aria-expanded", String(isOpen));
  }, "How");
  return toggle;
}

/**
 * What a trace reaches, as lists by species. What is linked directly comes first.
 * @param {number} node
 * @param {Direction} direction
 */
function tracePanel(node, direction) {
  const reached = trace(node, direction);
  const isDependents = direction === "dependents";
  const heading = isDependents ? "What depends on it" : "What it depends on";
  const via = (/** @type {number} */ other) => otherEnd(reached.get(other) ?? 0, other);
  const row = (/** @type {number} */ other) => {
    const kind = kindOf(reached.get(other) ?? 0);
    const direct = isDependents ? `${kind.verb} it` : `it ${kind.verb} this`;
    const sharers = isDependents || via(other) !== node ? [] : edgesFrom().dependents[other].filter((edge) => kindOf(edge) === kind).map(sourceOf);
    const shared = sharers.length > 1 && `, shared with ${census(sharers.filter((it) => it !== node))}`;
    const { status } = data("nodes")[other];
    const remark = h("small", {}, via(other) === node ? direct : `through ${titleOf(via(other))}`, shared);
    return h("li", {}, h("span", {}, nodeLink(other), " ", status !== "live" && statusChip(status), remark), howButton(other, () => wayTo(reached, other, direction)));
  };
  const lists = [...bySpecies(reached.keys())].map(([species, own]) => {
    const nearestFirst = own.toSorted((one, other) => Number(via(one) !== node) - Number(via(other) !== node));
    const title = h("h3", {}, `${capitalized(said("species", species))}s `, h("span.count", {}, own.length));
    return h("div", {}, title, inBatches(h("ul.rows.traced"), nearestFirst, row, FIRST_ROWS));
  });
  const answer = h("small", {}, reached.size > 0 ? census(reached.keys()) : "Nothing that the map knows of");
  const mayShare = isDependents && reached.size === 0 && edgesFrom().dependencies[node].some((edge) => kindOf(edge).is_dependency);
  const remark = isDependents ? mayShare && "A change to what it uses may still reach others. Open one of those to see who else depends on it." : unfinished(node, [...reached.keys()], "things that it depends on");
  return h("section.panel", { "data-trace": direction }, h("h2", {}, heading, " ", answer), remark && h("p.quiet", {}, remark), reached.size > 0 && h("div.kinds", {}, lists));
}

/** @param {ProvingTest[]} tests */
function testList(tests) {
  const row = (/** @type {ProvingTest} */ { name, path, line, platforms, state }) => {
    const where = platforms.length > 0 && ` on ${listed(platforms.map((it) => said("platforms", it)))}`;
    return h("li", {}, h("span", {}, name, h("small", {}, where), " ", state !== "linked" && proofChip(state, "", TEST_STATES[state])), codeLink(path, line));
  };
  return inBatches(h("ul.tests"), tests, row, 3);
}

/**
 * The status on each platform, and why they differ.
 * @param {number} node
 * @param {Details} details
 */
function statusPanel(node, { why, notes = [] }) {
  const { on, proof = {} } = data("nodes")[node];
  const row = (/** @type {string} */ platform) => {
    const note = notes.find(([it]) => it === platform)?.[1];
    const chips = h("span.standing", {}, Object.hasOwn(on, platform) && statusChip(on[platform]), Object.hasOwn(proof, platform) && proofChip(proof[platform]));
    return h("li", {}, h("b", {}, said("platforms", platform)), chips, note && h("p.quiet.prose", {}, note));
  };
  const platforms = new Set([...Object.keys(on), ...notes.map(([platform]) => platform)]);
  // With one platform and nothing to explain, the heading has said it all.
  return (platforms.size > 1 || notes.length > 0 || why) && h("section.story", { "aria-label": "Status" }, h("ul", {}, [...platforms].map(row)), why && h("p", {}, why));
}

/**
 * @param {string} heading
 * @param {Child[]} items
 */
function asideList(heading, items) {
  return items.length > 0 && h("section", {}, h("h2", {}, heading), inBatches(h("ul"), items, (item) => h("li", {}, item), 5));
}

/**
 * A screen's links to other screens, which are no dependencies.
 * @param {number} node
 * @param {Direction} direction
 */
function navigation(node, direction) {
  const edges = edgesFrom()[direction][node].filter((edge) => !kindOf(edge).is_dependency);
  const byKind = grouped(edges, (edge) => (direction === "dependents" ? kindOf(edge).inward : capitalized(kindOf(edge).verb)));
  return [...byKind].map(([heading, own]) => asideList(heading, own.map((edge) => nodeLink(otherEnd(edge, node)))));
}

/**
 * @param {number} node
 * @param {Details} details
 */
function asideOf(node, { flows = [], code = [], code_total, refs = [], screenshots = [], shipments = [], facts = [], dangling = [] }) {
  const screenshot = (/** @type {[string, string]} */ [platform, source]) => {
    const name = said("platforms", platform);
    if (HELD_IMAGE.test(source)) return [h("img", { src: source, alt: `The screen on ${name}` }), h("small", {}, name)];
    return [outwardLink(source, name), !isLinkable(source) && h("small", {}, ` ${source.slice(0, 120)}`)];
  };
  const reference = (/** @type {[string, string, string]} */ [title, url, remark]) => {
    return [outwardLink(url, title), h("small", {}, ` ${remark}`, url !== title && !isLinkable(url) && ` ${url}`)];
  };
  const shipment = (/** @type {number} */ at) => {
    const [title, version, address] = data("shipments")[at];
    return [h("a", { href: `#/${address}` }, title), h("small", {}, ` ${version ?? "in no numbered release yet"}`)];
  };
  return h("div.aside", {},
    asideList("Screenshots", screenshots.map(screenshot)),
    asideList("In these flows", flows.map((flow) => h("a", { href: nodeAddress(flow, "flows") }, titleOf(flow)))),
    navigation(node, "dependents"),
    navigation(node, "dependencies"),
    asideList("Shipped in", shipments.map(shipment)),
    asideList("References", refs.map(reference)),
    asideList(code_total ? `Code, ${code.length} of ${code_total} places` : "Code", code.map(({ path, line }) => codeLink(path, line))),
    facts.map(([heading, text]) => asideList(capitalized(heading), [text])),
    asideList("Linked, but not in the map", dangling),
    asideList("Id", [h("code", {}, data("nodes")[node].id)]),
  );
}

/** @param {number} node */
export function nodeView(node) {
  const { id, species, status, on, description } = data("nodes")[node];
  const platforms = Object.keys(on);
  const details = data("details")[node];
  const { blocked_by: blocker, tags = [], prose = [], acceptances = [], tests = [], findings = [], timeline = [] } = details;
  const acceptance = (/** @type {number} */ one) => {
    const own = data("details")[one].tests;
    return h("li", {}, nodeLink(one), standing(one), own && testList(own));
  };
  const finding = (/** @type {number} */ at) => {
    const [findingId, title, priority] = data("findings")[at];
    return h("li", {}, h("a", { href: addressOf("quality", { at: `finding-${findingId}` }) }, title), priority === "P0" && h("em", {}, "Urgent"));
  };
  const head = h("header.head", {},
    h("p.crumbs", {}, h("a", { href: addressOf("nodes", { species }) }, `${capitalized(said("species", species))}s`)),
    h("h1", {}, titleOf(node)),
    h("p.tags", {}, platforms.length === 1 ? standing(node, platforms) : statusChip(status), tags.map((tag) => h("span.tag", {}, tag)), h("a.action", { href: addressOf("system", { pick: id }) }, "See it in the system")),
    description && h("p.lead.prose", {}, description),
  );
  const body = h("div.stack", {},
    blocker !== undefined && h("p.callout", {}, h("b", {}, "Blocked by: "), typeof blocker === "number" ? nodeLink(blocker) : blocker),
    statusPanel(node, details),
    acceptances.length > 0 && panel("Acceptances", inBatches(h("ul.rows.promises"), acceptances, acceptance, FIRST_ROWS)),
    findings.length > 0 && panel("Open findings", inBatches(h("ul.rows"), findings, finding, FIRST_ROWS)),
    prose.map(([heading, text]) => panel(capitalized(heading), h("p.prose", {}, text))),
    tests.length > 0 && panel("Tests", testList(tests)),
    species === "flow" && panel("Steps", playlist(node)),
    (species === "data-model" || species === "api-endpoint" ? DIRECTIONS : DIRECTIONS.toReversed()).map((it) => tracePanel(node, it)),
    timeline.length > 0 && panel("History", eventList(timeline, 6, node)),
  );
  return h("div.view", {}, head, h("div.split.with-aside", {}, body, asideOf(node, details)));
}
