// Gives each node a place. A column is an oval of dots, so that its area shows how many it holds.

/** @import { Graph } from "./graph.js" */
import { largest } from "../units.js";

/** @typedef {{ x: Float32Array, y: Float32Array, pitch: number }} Layout The pitch is the distance between dots. */

const EDGE_MARGIN = 22;
const WIDEST_PITCH = 80;
/** With more columns than this, they wind across the picture in rows. */
const MOST_COLUMNS_A_ROW = 24;
const ROW_SPACING = Math.sqrt(3) / 2;

/**
 * The points of a hexagonal grid that fill an upright oval, from the centre outwards.
 * @param {number} count
 * @param {number} stretch The oval's height over its width.
 */
function ovalOfDots(count, stretch) {
  const radius = Math.sqrt(count / Math.PI / stretch) + 1;
  const [lanes, rows] = [Math.ceil(radius / ROW_SPACING), Math.ceil(radius * stretch)];
  const dots = [];
  for (let lane = -lanes; lane <= lanes; lane++) {
    for (let row = -rows; row <= rows; row++) {
      const [x, y] = [lane * ROW_SPACING, row + (lane & 1) / 2];
      dots.push({ x, y, distance: Math.hypot(x * stretch, y) });
    }
  }
  return dots.sort((a, b) => a.distance - b.distance).slice(0, count);
}

/**
 * Within a ring the nodes keep their order from top to bottom, so edges seldom cross.
 * @param {number[]} nodes
 * @param {Graph["ringOf"]} ringOf
 * @param {number} stretch
 */
function arrangeColumn(nodes, ringOf, stretch) {
  const free = ovalOfDots(nodes.length, stretch);
  const rings = [...new Set(nodes.map(ringOf))].sort((a, b) => a - b);
  const dots = rings.flatMap((ring) => {
    const group = nodes.filter((node) => ringOf(node) === ring);
    const places = free.splice(0, group.length).sort((a, b) => a.y - b.y || a.x - b.x);
    return places.map(({ x, y }, at) => ({ node: group[at], x, y }));
  });
  const [width, height] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const [before, after] = [-1, 1].map((sign) => largest(dots.map((dot) => sign * dot[axis])));
    for (const dot of dots) dot[axis] += (before - after) / 2;
    return before + after + 1;
  });
  return { dots, width, height };
}

/**
 * @param {Graph} graph
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut({ columns, ringOf, nodeCount }, width, height) {
  const [innerWidth, innerHeight] = [width - 2 * EDGE_MARGIN, height - EDGE_MARGIN];
  const rowCount =
    columns.length > MOST_COLUMNS_A_ROW ? Math.ceil(Math.sqrt((columns.length * height) / width / 2)) : 1;
  const [perRow, rowHeight] = [Math.ceil(columns.length / rowCount), innerHeight / rowCount];
  const leastGap = Math.min(30, (0.3 * innerWidth) / perRow);

  const attempts = [1, 1.5, 2, 2.5, 3, 4, 5, 7].map((stretch) => {
    const ovals = columns.map((nodes) => arrangeColumn(nodes, ringOf, stretch));
    const rows = Array.from({ length: rowCount }, (_, row) => ovals.slice(row * perRow, (row + 1) * perRow));
    const widths = rows.map((row) => row.reduce((sum, oval) => sum + oval.width, 0));
    const pitch = Math.min(
      WIDEST_PITCH,
      (innerWidth - leastGap * (perRow - 1)) / largest(widths),
      rowHeight / largest(ovals.map((oval) => oval.height)),
    );
    return { rows, widths, pitch };
  });
  const { rows, widths, pitch } = attempts.reduce((best, next) => (next.pitch >= best.pitch ? next : best));

  const layout = { x: new Float32Array(nodeCount), y: new Float32Array(nodeCount), pitch };
  rows.forEach((ovals, row) => {
    const gap = (innerWidth - widths[row] * pitch) / Math.max(1, ovals.length - 1);
    let left = EDGE_MARGIN;
    for (const oval of ovals) {
      const centre = left + (oval.width * pitch) / 2;
      for (const { node, x, y } of oval.dots) {
        layout.x[node] = (row % 2 === 0 ? centre : width - centre) + x * pitch;
        layout.y[node] = EDGE_MARGIN / 2 + (row + 0.5) * rowHeight + y * pitch;
      }
      left += oval.width * pitch + gap;
    }
  });
  return layout;
}
