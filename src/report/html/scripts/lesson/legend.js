// Says how to read the pictures.

/** @import { Lesson } from "../data.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Search } from "./search.js" */
import { html } from "../dom.js";
import { counted } from "../units.js";

/**
 * Only the marks that these racers make.
 * @param {Search[]} racers
 * @param {Graph} graph
 * @param {Lesson} lesson
 */
export function legendKeys(racers, { origin }, { labels, grid }) {
  const twoSided = racers.find((search) => search.isTwoSided);
  const keys = [
    ["near expanded", twoSided ? `expanded from ${labels[origin]}` : "expanded"],
    twoSided && ["far expanded", `expanded from ${labels[twoSided.farStart]}`],
    ["near", "in the queue"],
    !grid && ["unseen", "not reached"],
    grid?.wall && ["wall", "wall"],
    ["meeting", twoSided ? "where the search ends" : "the goal, once found"],
  ];
  const letters = [
    grid && ["S", "start"],
    grid && ["G", "goal"],
    grid && racers.some(({ estimates }) => estimates.size > 0) && ["12", "estimate of the steps left"],
  ];
  return [
    ...keys.flatMap((key) => (key ? html("span", {}, html("i", { class: `dot ${key[0]}` }), key[1]) : [])),
    ...letters.flatMap((key) => (key ? html("span", {}, html("b", {}, key[0]), key[1]) : [])),
  ];
}

/**
 * @param {Layout} layout
 * @param {Graph} graph
 * @param {string[]} labels
 */
export function captionOf(layout, { origin, nodeCount }, labels) {
  const nodes = `A picture holds the ${counted(nodeCount, "node")} that any solver reached`;
  const picture = {
    clusters: `${nodes}, in clusters by their known distance from ${labels[origin]}. Lines are the newest discoveries.`,
    ribbon: `${nodes}. They lie too far from ${labels[origin]} for dots, so the line winds through them by distance, and is coloured where the search has been.`,
    grid: `Cells are named by ${layout.kind === "grid" && layout.grid.is_column_first ? "column and row" : "row and column"}, and lines lead back to the cell that each was discovered from.`,
  }[layout.kind];
  return `${picture} A step expands one node, and a queue is listed in the order in which its nodes will leave. The clock gives both racers the same amount of work, and speeds up once one has finished.`;
}
