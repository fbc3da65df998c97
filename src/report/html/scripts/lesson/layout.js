// Gives each node a place: in its cell of a grid, along a ribbon, or in a cluster whose area shows how many it holds.

/** @import { Grid } from "../data.js" */
/** @import { Graph } from "./graph.js" */
import { largest } from "../units.js";

/**
 * The pitch is the distance between dots. A grid's first cell has its corner at `left` and `top`.
 * @typedef {{ x: Float32Array, y: Float32Array, pitch: number }} Places
 * @typedef {Places & ({ kind: "clusters" | "ribbon" } | { kind: "grid", grid: Grid, left: number, top: number })} Layout
 */

const EDGE_MARGIN = 22;
const WIDEST_PITCH = 80;
/** With more columns than this, they wind across the picture in rows. */
const MOST_COLUMNS_A_ROW = 24;
/** With more than this, dots would run together, so the columns become one winding line. */
const MOST_COLUMNS = 400;
export const RIBBON_ROWS = 5;
const WIDEST_CELL = 56;
/** The numbers of a grid's rows and columns get this much room. */
const [AXIS_WIDTH, AXIS_HEIGHT] = [22, 14];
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
 * @param {{ grid: Grid | null, labels: string[] }} lesson
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(graph, { grid, labels }, width, height) {
  if (grid) return onGrid(grid, labels, width, height);
  if (graph.columns.length > MOST_COLUMNS) return { kind: "ribbon", ...alongRibbon(graph, width, height) };
  return { kind: "clusters", ...inClusters(graph, width, height) };
}

/**
 * @param {Grid} grid
 * @param {string[]} labels
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
function onGrid(grid, labels, width, height) {
  const [rows, columns] = [grid.rows.length, grid.rows[0].length];
  const pitch = Math.min(WIDEST_CELL, (width - AXIS_WIDTH - 2) / columns, (height - AXIS_HEIGHT - 4) / rows);
  const [left, top] = [(width + AXIS_WIDTH - columns * pitch) / 2, (height + AXIS_HEIGHT - rows * pitch) / 2];
  const cells = labels.map((label) => (label.match(/\d+/g) ?? []).map((number) => Number(number) - grid.first + 0.5));
  if (grid.is_column_first) for (const cell of cells) cell.reverse();
  const x = Float32Array.from(cells, ([, column]) => left + column * pitch);
  const y = Float32Array.from(cells, ([row]) => top + row * pitch);
  return { kind: "grid", grid, left, top, x, y, pitch };
}

/**
 * @param {Graph} graph
 * @param {number} width
 * @param {number} height
 */
function alongRibbon({ columns, nodeCount }, width, height) {
  const places = { x: new Float32Array(nodeCount), y: new Float32Array(nodeCount), pitch: 16 };
  columns.forEach((nodes, column) => {
    const along = (RIBBON_ROWS * column) / columns.length;
    const row = Math.floor(along);
    const across = row % 2 === 0 ? along - row : 1 - (along - row);
    for (const node of nodes) {
      places.x[node] = EDGE_MARGIN + across * (width - 2 * EDGE_MARGIN);
      places.y[node] = ((row + 0.55) * height) / RIBBON_ROWS;
    }
  });
  return places;
}

/**
 * @param {Graph} graph
 * @param {number} width
 * @param {number} height
 */
function inClusters({ columns, ringOf, nodeCount }, width, height) {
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
