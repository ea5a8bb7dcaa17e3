// The views that were written whole from templates, and the few parts of them that come from the data.

import { data } from "./data.mjs";
import { h, inBatches, within } from "./dom.mjs";
import { drawingFigure } from "./drawing.mjs";
import { eventList } from "./events.mjs";
import { counted } from "./parts.mjs";

/** @import { Address } from "./address.mjs" */

/**
 * The numbers of runs such as `0-5 9-9`.
 * @param {string} runs
 */
function numbersIn(runs) {
  return runs.split(" ").flatMap((run) => {
    const [first, last] = run.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

/**
 * Keeps the findings of one cell of the heat map, or of one priority.
 * @param {HTMLElement} view
 * @param {Address} address
 */
function narrowFindings(view, { settings }) {
  const [section] = within(view, "[data-findings]");
  const keys = ["domain", "surface", "priority"].filter((key) => settings.has(key));
  if (!section || keys.length === 0) return;
  for (const item of within(section, "li")) {
    if (!keys.every((key) => item.dataset[key] === settings.get(key))) item.remove();
  }
  const cell = within(view, "[data-cell]").find((it) => keys.every((key) => new URLSearchParams(it.getAttribute("href")?.split("?")[1]).get(key) === settings.get(key)));
  cell?.setAttribute("aria-current", "true");
  const count = within(section, "li").length;
  const heading = `${count === 0 ? "No open finding" : counted(count, "open finding")}${cell ? ` about ${cell.dataset.cell}` : " of this priority"}`;
  section.firstElementChild?.replaceChildren(h("span", {}, heading), h("a", { href: "#/quality?at=findings" }, "All findings"));
  within(section, "details").at(0)?.setAttribute("open", "");
  section.dataset.start = "";
}

/**
 * @param {Address} address
 * @returns {HTMLElement | undefined}
 */
export function writtenView(address) {
  const markup = document.getElementById(`view:${address.path}`)?.textContent;
  if (!markup) return undefined;
  const view = h("div.view");
  // The templates have escaped all of the map's text in it.
  view.innerHTML = markup;
  for (const slot of within(view, "[data-events]")) slot.append(...eventList(numbersIn(slot.dataset.events ?? ""), 30));
  for (const list of within(view, "[data-long]")) {
    const items = within(list, ":scope > li");
    list.replaceChildren();
    list.after(inBatches(list, items, (item) => item, 20)[1]);
  }
  const picture = data("picture");
  if (picture) within(view, "[data-picture]").at(0)?.append(drawingFigure(picture, "the change"));
  narrowFindings(view, address);
  return view;
}
