// The lines of the explorer. Each stands for all the edges between two boxes, and a box is a node or a closed group.

import { data } from "./data.mjs";
import { svg } from "./dom.mjs";
import { sourceOf, targetOf } from "./graph.mjs";

/**
 * @typedef {{element: HTMLElement, column: number, nodes: number[], isInFocus: boolean}} Box
 * @typedef {{from: Box, to: Box, count: number}} Wire
 */

const MOST_DIRECT = 12;

/**
 * @param {Box[]} boxes
 * @param {number[]} edges
 * @returns {Wire[]}
 */
function wiresAmong(boxes, edges) {
  const boxOf = new Int32Array(data("nodes").length).fill(-1);
  for (const [at, box] of boxes.entries()) for (const node of box.nodes) boxOf[node] = at;
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const edge of edges) {
    const from = boxOf[sourceOf(edge)];
    const to = boxOf[targetOf(edge)];
    const pair = from * boxes.length + to;
    if (from >= 0 && to >= 0 && from !== to) counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return [...counts].map(([pair, count]) => ({ from: boxes[Math.floor(pair / boxes.length)], to: boxes[pair % boxes.length], count }));
}

/**
 * From the side of one frame to the facing side of another. Within a column, it bows out to the left.
 * @param {DOMRect} one
 * @param {DOMRect} other
 * @param {boolean} isOneColumn
 */
function curveBetween(one, other, isOneColumn) {
  const [left, right] = one.left <= other.left ? [one, other] : [other, one];
  const [y1, y2] = [left, right].map((frame) => frame.top + frame.height / 2);
  if (isOneColumn) return `M${left.left} ${y1}C${left.left - 44} ${y1} ${left.left - 44} ${y2} ${right.left} ${y2}`;
  const middle = (left.right + right.left) / 2;
  return `M${left.right} ${y1}C${middle} ${y1} ${middle} ${y2} ${right.left} ${y2}`;
}

/**
 * Draws the edges behind the boxes, and lights a box's own when it is pointed at or has the focus.
 * @param {HTMLElement} sheet
 * @param {Box[]} boxes
 * @param {number[]} edges
 * @returns {() => void} What ends this, before the sheet is dropped.
 */
export function wire(sheet, boxes, edges) {
  const wires = wiresAmong(boxes, edges);
  const isDirect = (/** @type {Wire} */ it) => Math.abs(it.from.column - it.to.column) > 1;
  const isInFocus = (/** @type {Wire} */ it) => it.from.isInFocus || it.to.isInFocus;
  // A line from a screen to a table passes behind the endpoints, so where there are many they wait to be lit.
  const hasFewDirect = wires.filter((it) => isDirect(it) && isInFocus(it)).length <= MOST_DIRECT;
  const isShown = (/** @type {Wire} */ it) => isInFocus(it) && (hasFewDirect || !isDirect(it));
  const shown = wires.filter(isShown);
  const most = [0, 1, 2].map((column) => shown.reduce((count, it) => (it.from.column === column ? Math.max(count, it.count) : count), 2));
  // The more lines there are, the fainter the slight ones, so that the main ones stand out.
  const faintest = Math.min(0.75, Math.max(0.1, 20 / shown.filter((it) => it.from.isInFocus && it.to.isInFocus).length));
  const paths = wires.map((it) => {
    const weight = Math.min(1, (it.count - 1) / (most[it.from.column] - 1)) ** 0.7;
    // A line that leaves an open area stays behind those within it.
    const level = (faintest + weight * (0.75 - faintest)) * (it.from.isInFocus && it.to.isInFocus ? 1 : 0.3);
    const style = `--width:${(1 + weight * Math.min(4, most[it.from.column] / 2)).toFixed(1)};--ink-level:${isShown(it) ? level.toFixed(2) : 0}`;
    return svg("path", { style, class: isDirect(it) ? "direct" : undefined });
  });
  sheet.prepend(svg("svg", { class: "wires", "aria-hidden": "true" }, paths));

  const observer = new ResizeObserver(() => {
    const origin = sheet.getBoundingClientRect();
    const frames = new Map(boxes.map((box) => {
      const { x, y, width, height } = box.element.getBoundingClientRect();
      return [box, new DOMRect(Math.round(x - origin.x), Math.round(y - origin.y), Math.round(width), Math.round(height))];
    }));
    for (const [at, { from, to }] of wires.entries()) {
      paths[at].setAttribute("d", curveBetween(frames.get(from) ?? origin, frames.get(to) ?? origin, from.column === to.column));
    }
  });
  for (const part of [sheet, ...sheet.querySelectorAll(".cell")]) observer.observe(part);

  const light = (/** @type {EventTarget?} */ target) => {
    const box = boxes.find(({ element }) => target instanceof Node && element.contains(target));
    const lit = new Set(box && [box]);
    for (const [at, { from, to }] of wires.entries()) {
      if (paths[at].classList.toggle("lit", from === box || to === box)) lit.add(from).add(to);
    }
    for (const it of boxes) it.element.classList.toggle("lit", lit.has(it));
    sheet.classList.toggle("lighting", box !== undefined);
  };
  for (const type of ["pointerover", "focusin"]) sheet.addEventListener(type, (event) => light(event.target));
  for (const type of ["pointerleave", "focusout"]) sheet.addEventListener(type, () => light(null));
  return () => observer.disconnect();
}
