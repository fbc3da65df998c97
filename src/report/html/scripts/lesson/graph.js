// Joins every solver's discoveries into one graph, and sorts its nodes into columns.

/** @import { Search } from "./search.js" */
import { largest } from "../units.js";
import { isDiscovery } from "./search.js";

/** @typedef {ReturnType<typeof joinSearches>} Graph */

/**
 * Each node's distance from a start of one side, over the edges that any search found on that side.
 * The nodes come breadth first, so the children of a node are together.
 * @param {Search[]} searches
 * @param {number} side
 */
function distances(searches, side) {
  /** @type {Map<number, number[]>} */
  const children = new Map();
  /** @type {Map<number, number>} */
  const reached = new Map();
  for (const search of searches) {
    for (const step of search.steps) {
      const { node, from } = step;
      if (search.side[node] !== side) continue;
      if (search.level[node] === 0) reached.set(node, 0);
      if (isDiscovery(step) && !children.get(from)?.push(node)) children.set(from, [node]);
    }
  }
  // A map's iterator also visits what is added on the way, so the map is the queue.
  for (const [node, distance] of reached) {
    for (const child of children.get(node) ?? []) {
      if (!reached.has(child)) reached.set(child, distance + 1);
    }
  }
  return reached;
}

/**
 * A column is a distance from the origin. A node that was only reached from the far end has no
 * known distance, so it takes the least that it could have.
 * @param {Search[]} searches
 * @param {number} nodeCount
 * @param {number} origin
 */
export function joinSearches(searches, nodeCount, origin) {
  const [forward, backward] = [0, 1].map((side) => distances(searches, side));
  const paths = searches
    .map(({ trace: { path } }) => (path.at(-1) === origin ? [...path].reverse() : path))
    .filter((path) => path.length > 0)
    .sort((a, b) => a.length - b.length);
  const goal = paths[0]?.at(-1) ?? [...backward.keys()].at(0);
  const deepest = largest(forward.values());
  const goalColumn = paths.length > 0 ? paths[0].length - 1 : deepest + largest(backward.values()) + 1;

  const columnOf = new Map(forward);
  for (const [node, distance] of backward) {
    if (!forward.has(node)) columnOf.set(node, Math.max(goalColumn - distance, Math.min(deepest, goalColumn)));
  }
  // A trace that was cut short has the rest of its path, though not the steps that found it.
  for (const path of paths) path.forEach((node, at) => columnOf.set(node, columnOf.get(node) ?? at));
  for (let node = 0; node < nodeCount; node++) columnOf.set(node, columnOf.get(node) ?? 0);

  /** @type {number[][]} */
  const columns = Array.from({ length: largest(columnOf.values()) + 1 }, () => []);
  for (const [node, column] of columnOf) columns[column].push(node);
  const onPath = new Set(paths.flat());
  // Paths take the centre of a column, and the far side grows outwards around them.
  const ringOf = (/** @type {number} */ node) => (onPath.has(node) ? -1 : (backward.get(node) ?? nodeCount));
  return { origin, goal, nodeCount, ringOf, columns: columns.filter((column) => column.length > 0) };
}
