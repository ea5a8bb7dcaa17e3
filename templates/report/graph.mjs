// The edges, and the walk along them that `trace_node` makes. An edge is named by its position.

import { data, once } from "./data.mjs";

/**
 * @typedef {"dependents" | "dependencies"} Direction
 * @typedef {Map<number, number>} Trace For each node that is reached, nearest first, the edge that led to it.
 */

/** @param {number} edge */
export const sourceOf = (edge) => data("edges").ends[edge * 3];
/** @param {number} edge */
export const targetOf = (edge) => data("edges").ends[edge * 3 + 1];
/** @param {number} edge */
export const kindOf = (edge) => data("edges").kinds[data("edges").ends[edge * 3 + 2]];

/** By direction and node, the edges that lead that way. */
export const edgesFrom = once(() => {
  const empty = () => data("nodes").map(() => /** @type {number[]} */ ([]));
  const all = { dependents: empty(), dependencies: empty() };
  for (let edge = 0; edge * 3 < data("edges").ends.length; edge += 1) {
    all.dependents[targetOf(edge)].push(edge);
    all.dependencies[sourceOf(edge)].push(edge);
  }
  return all;
});

/**
 * @param {number} edge
 * @param {number} node
 */
export function otherEnd(edge, node) {
  return sourceOf(edge) === node ? targetOf(edge) : sourceOf(edge);
}

/**
 * @param {number} start
 * @param {Direction} direction
 * @returns {Trace}
 */
export function trace(start, direction) {
  /** @type {Trace} */
  const reached = new Map([[start, -1]]);
  for (const node of reached.keys()) {
    for (const edge of edgesFrom()[direction][node]) {
      const next = otherEnd(edge, node);
      if (kindOf(edge).is_dependency && !reached.has(next)) reached.set(next, edge);
    }
  }
  reached.delete(start);
  return reached;
}

/**
 * The edges between a trace's start and one of its nodes, from the one that depends to the one that is depended on.
 * @param {Trace} reached
 * @param {number} end
 * @param {Direction} direction
 */
export function wayTo(reached, end, direction) {
  const way = [];
  for (let [node, edge] = [end, reached.get(end)]; edge !== undefined; edge = reached.get(node)) {
    way.push(edge);
    node = otherEnd(edge, node);
  }
  return direction === "dependents" ? way : way.toReversed();
}
