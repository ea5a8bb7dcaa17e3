// A drawing that was laid out in layers, in a frame that pans and zooms. It never shrinks past legibility.

import { data } from "./data.mjs";
import { button, h, svg } from "./dom.mjs";
import { card, census, nodeAddress, nodeLink, statusChip, titleOf } from "./parts.mjs";

/** @import { Drawing, DrawnCard } from "./data.mjs" */

/** A card's smallest text has 13 pixels, and none may have fewer than 11. */
const ZOOM = { least: 0.85, most: 2, step: 1.2 };
/** In pixels: what fits a printed page in either orientation, and how far a press moves before it is a drag. */
const PRINTABLE = { width: 680, height: 620 };
const DRAG_FROM = 5;

/** @param {DrawnCard} drawn */
function cardFor({ node, mark, holds }) {
  if (typeof node === "string") return h("p.card", { title: node }, h("b", {}, node), h("small", {}, mark ?? "not in the map"));
  if (!holds) return card(node, nodeAddress(node), mark);
  const summary = h("summary", {}, h("b", {}, census(holds)), h("small", {}, holds.slice(0, 4).map(titleOf).join(", ")));
  const row = (/** @type {number} */ one) => h("li", {}, nodeLink(one), statusChip(data("nodes")[one].status));
  return h("details.card", { name: "group" }, summary, h("ul", {}, holds.map(row)));
}

/** @param {DrawnCard} drawn */
function placedCard(drawn) {
  const [{ mark, x, y, height }, element] = [drawn, cardFor(drawn)];
  element.style.cssText = `left:${x}px;top:${y - height / 2}px;height:${height}px`;
  if (mark) element.dataset.mark = mark;
  return element;
}

/**
 * Lets a mouse drag the frame's content. A finger, a wheel and the arrow keys scroll it anyway.
 * @param {HTMLElement} frame
 */
function letDrag(frame) {
  /** @type {{x: number, y: number, left: number, top: number} | undefined} */
  let start;
  frame.addEventListener("pointerdown", ({ pointerType, button: pressed, x, y }) => {
    start = pointerType === "mouse" && pressed === 0 ? { x, y, left: frame.scrollLeft, top: frame.scrollTop } : undefined;
  });
  frame.addEventListener("pointermove", ({ x, y, buttons, pointerId }) => {
    if (!start || buttons !== 1 || Math.hypot(x - start.x, y - start.y) < DRAG_FROM) return;
    // With the pointer captured, the click that ends a drag reaches no card.
    frame.setPointerCapture(pointerId);
    frame.scrollTo(start.left + start.x - x, start.top + start.y - y);
  });
  frame.addEventListener("dragstart", (event) => event.preventDefault());
}

/**
 * @param {Drawing} drawing
 * @param {string} title
 */
export function drawingFigure({ width, height, cards, lines }, title) {
  const elements = cards.map(placedCard);
  const paths = lines.map(({ path, mark }) => svg("path", { d: path, "data-mark": mark }));
  const sheet = h("div.layered", {}, svg("svg", { width, height, "aria-hidden": "true" }, paths), elements);
  const frame = h("div.viewport", { tabindex: 0, role: "group", "aria-label": `Drawing of ${title}` }, h("div.extent", {}, sheet));
  const isPrintable = width * ZOOM.least <= PRINTABLE.width && height * ZOOM.least <= PRINTABLE.height;
  const figure = h(isPrintable ? "figure.drawing.printable" : "figure.drawing", { style: `--w:${width}px;--h:${height}px` });

  let zoom = 1;
  const zoomTo = (/** @type {number} */ wanted) => {
    const [x, y] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const next = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
    const [left, top] = [((frame.scrollLeft + x) * next) / zoom - x, ((frame.scrollTop + y) * next) / zoom - y];
    zoom = next;
    figure.style.setProperty("--zoom", String(zoom));
    frame.scrollTo(left, top);
  };
  const fit = () => zoomTo(Math.min(1, frame.clientWidth / width, frame.clientHeight / height));
  const actions = new Map([["-", () => zoomTo(zoom / ZOOM.step)], ["+", () => zoomTo(zoom * ZOOM.step)], ["0", fit]]);
  const tool = (/** @type {string[]} */ [key, label, sign]) => button("button", { "aria-label": label }, () => actions.get(key)?.(), sign);
  const tools = [["-", "Zoom out", "−"], ["+", "Zoom in", "+"], ["0", "Fit", "Fit"]].map(tool);
  figure.append(h("div.tools", {}, tools), frame);
  frame.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || actions.get(event.key === "=" ? "+" : event.key)?.());
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(zoom * ZOOM.step ** (-event.deltaY / 100));
  }, { passive: false });
  letDrag(frame);

  const light = (/** @type {EventTarget?} */ target) => {
    const at = elements.findIndex((element) => target instanceof Node && element.contains(target));
    for (const [line, { ends }] of lines.entries()) paths[line].classList.toggle("lit", ends.includes(at));
  };
  for (const type of ["pointerover", "focusin"]) frame.addEventListener(type, (event) => light(event.target));

  // It opens fitted and on its first card, as soon as the frame has a size.
  const opening = new ResizeObserver(() => {
    opening.disconnect();
    fit();
    frame.scrollTo(cards[0].x * zoom - frame.clientWidth / 2, cards[0].y * zoom - frame.clientHeight / 2);
  });
  opening.observe(figure);
  return figure;
}
