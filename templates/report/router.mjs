// Shows the view that the address names. A view that was left is kept as it was, so that Back finds the
// search, the open groups, the scroll, the pan and zoom and the keyboard's place all unchanged.

import { addressOf, amendAddress, currentAddress } from "./address.mjs";
import { browseView } from "./browse.mjs";
import { data, nodeWithId } from "./data.mjs";
import { h, within } from "./dom.mjs";
import { flowIndex, flowView } from "./flows.mjs";
import { mapIndex, mapView } from "./maps.mjs";
import { nodeView } from "./node.mjs";
import { prepareSearch } from "./search.mjs";
import { writtenView } from "./written.mjs";

/** @import { Address } from "./address.mjs" */
/** @typedef {{view: HTMLElement, focus?: HTMLElement, scrolls: [element: Element, left: number, top: number][]}} Visit */

const MOST_VISITS_KEPT = 50;
const [main] = within(document, "main");
const searchField = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const overview = within(main, ".view")[0];
const productTitle = document.title;
/** @type {Map<string, Visit>} By the key in each entry of the browser's history. */
const visits = new Map();
/** @type {Visit | undefined} */
let visit;

/**
 * @param {Address} address
 * @returns {HTMLElement | undefined}
 */
function viewFor(address) {
  const { view, subject } = address;
  if (view === "") return /** @type {HTMLElement} */ (overview.cloneNode(true));
  if (view === "nodes") return browseView();
  if (view === "system") return mapView(view);
  if (view === "maps") return subject ? mapView(subject) : mapIndex();
  if (view === "flows" && !subject) return flowIndex();
  if (view !== "flows" && view !== "node") return writtenView(address);
  const node = nodeWithId(subject);
  if (node === undefined) return undefined;
  return view === "flows" && data("nodes")[node].species === "flow" ? flowView(node) : nodeView(node);
}

function missingView() {
  const advice = h("p.lead", {}, "It may name something that was removed. Try the search, or go to the ", h("a", { href: "#/" }, "overview"), ".");
  return h("div.view", {}, h("h1", {}, "Nothing is at this address"), advice);
}

/**
 * Puts the scroll and the keyboard at the start of a new view, or at the place that its address names.
 * @param {HTMLElement} view
 * @param {Address} address
 */
function enter(view, { settings }) {
  const place = within(view, "[data-at]").find((it) => it.dataset.at === settings.get("at")) ?? within(view, "[data-start], .band.open").at(0);
  scrollTo(0, 0);
  if (!place) return document.activeElement === searchField || main.focus({ preventScroll: true });
  for (const disclosure of [place.closest("details"), place.querySelector(":scope > details.finding")]) disclosure?.setAttribute("open", "");
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
  return place.scrollIntoView({ block: place.matches(".band") ? "nearest" : "start" });
}

function show() {
  if (visit) visit.scrolls = [document.documentElement, ...within(main, ".viewport, .scroll, .filters")].map((it) => [it, it.scrollLeft, it.scrollTop]);
  const address = currentAddress();
  const key = history.state?.visit ?? String(Math.random());
  const known = visits.get(key);
  const next = known ?? { view: viewFor(address) ?? missingView(), scrolls: [] };
  visit = next;
  history.replaceState({ visit: key }, "");
  visits.set(key, next);
  for (const old of [...visits.keys()].slice(0, -MOST_VISITS_KEPT)) visits.delete(old);

  main.replaceChildren(next.view);
  main.dataset.address = location.hash;
  const heading = next.view.querySelector("h1")?.textContent;
  document.title = address.view ? `${heading} · ${productTitle}` : productTitle;
  const section = address.view === "node" ? "nodes" : address.view;
  for (const tab of within(document, ".top nav a")) tab.ariaCurrent = tab.getAttribute("href") === `#/${section}` ? "page" : null;
  searchField.value = address.view === "nodes" ? (address.settings.get("q") ?? "") : "";
  if (known) {
    (known.focus?.isConnected ? known.focus : main).focus({ preventScroll: true });
    for (const [element, left, top] of known.scrolls) element.scrollTo(left, top);
  } else {
    enter(next.view, address);
  }
}

function onSearch() {
  const { view, settings } = currentAddress();
  if (view === "nodes") {
    settings.set("q", searchField.value);
    if (!searchField.value) settings.delete("q");
    amendAddress(settings);
    visit?.view.dispatchEvent(new Event("query"));
    scrollTo(0, 0);
  } else {
    history.pushState(null, "", addressOf("nodes", { q: searchField.value }));
    show();
  }
}

/**
 * The arrows lead from a search field through its results, and Enter opens the first.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const { target, key } = event;
  if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isField = target.matches("input[type=search]");
  const finder = within(main, ".finder").find((it) => it.contains(target));
  const isBrowsing = currentAddress().view === "nodes" && (target === searchField || target.matches(".results a"));
  const stops = finder ? within(finder, "input, a") : isBrowsing ? [searchField, ...within(main, ".results a")] : [];
  const next = stops[stops.indexOf(target) + (key === "ArrowUp" ? -1 : 1)];
  if (key === "/" && !isField) searchField.select();
  else if (key === "Enter" && isField && next) next.click();
  else if ((key === "ArrowDown" || key === "ArrowUp") && next) next.focus();
  else return;
  if (key === "/") searchField.focus();
  event.preventDefault();
}

/** @param {Event} event */
function notePlace({ target, type }) {
  if (!(target instanceof HTMLElement) || !visit) return;
  // Some browsers give a clicked link no focus.
  const place = target.closest("a, button, summary, input, [tabindex]");
  if (place instanceof HTMLElement && place !== main && (main.contains(place) || place === searchField)) visit.focus = place;
  // A browser leaves a card where it is if any corner of it shows.
  if (type === "focusin" && target.matches(".viewport :focus-visible")) {
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

history.scrollRestoration = "manual";
addEventListener("popstate", show);
addEventListener("keydown", onKey);
for (const type of ["focusin", "click"]) addEventListener(type, notePlace);
searchField.addEventListener("input", onSearch);
addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.type === "search" && setTimeout(prepareSearch));
within(document, "[data-skip]")[0].addEventListener("click", () => main.focus());
// Paper has no buttons, so every list is printed whole.
addEventListener("beforeprint", () => {
  for (const finding of within(main, "[data-findings] details")) finding.setAttribute("open", "");
  for (const more of within(main, "button.more")) while (!more.hidden && !more.closest("details:not([open])")) more.click();
});
show();
// The first Tab should reach the header, as on any page that was just opened.
if (document.activeElement === main) main.blur();
