// Draws what stays still behind a search: a grid's cells and walls, or a ribbon and its distances.

/** @import { Graph } from "./graph.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Colours } from "./picture.js" */
import { grouped } from "../units.js";
import { RIBBON_ROWS } from "./layout.js";

export const RIBBON_WIDTH = 12;
/** A ribbon is drawn through this many of its columns, which is more than it has pixels. */
const RIBBON_POINTS = 4000;
const SMALLEST_LETTERED_CELL = 18;
const AXIS_SPACING = 22;

/**
 * @param {Graph} graph
 * @returns {number[][]} These are columns at even distances along the ribbon.
 */
export function ribbonColumns({ columns }) {
  const stride = Math.ceil(columns.length / RIBBON_POINTS);
  return columns.filter((_, at) => at % stride === 0);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {Graph} graph
 * @param {Colours} colours
 */
export function drawBackdrop(pen, layout, graph, colours) {
  if (layout.kind === "grid") [drawCells, drawAxes].forEach((draw) => draw(pen, layout, colours));
  if (layout.kind === "ribbon") drawRibbon(pen, layout, graph, colours);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout & { kind: "grid" }} layout
 * @param {Colours} colours
 */
function drawCells(pen, { grid, left, top, pitch }, { wall, floor, muted }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const symbol of grid.rows.flat()) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  const [plain] = [...counts].filter(([symbol]) => symbol !== grid.wall).sort((a, b) => b[1] - a[1])[0] ?? [];
  const gap = pitch > 8 ? 1 : 0;
  Object.assign(pen, {
    font: `${Math.round(pitch * 0.45)}px ui-monospace, monospace`,
    textAlign: "center",
    textBaseline: "middle",
  });
  grid.rows.forEach((symbols, row) =>
    symbols.forEach((symbol, column) => {
      const [x, y] = [left + column * pitch, top + row * pitch];
      const isWall = symbol === grid.wall;
      // Walls overlap a little, or seams would show between them.
      const inset = isWall ? -0.3 : gap / 2;
      pen.fillStyle = isWall ? wall : floor;
      pen.fillRect(x + inset, y + inset, pitch - 2 * inset, pitch - 2 * inset);
      if (isWall || symbol === plain || pitch < SMALLEST_LETTERED_CELL) return;
      pen.fillStyle = muted;
      pen.fillText(symbol, x + pitch / 2, y + pitch / 2, pitch);
    }),
  );
}

/**
 * Numbers the rows and the columns as the search does, leaving out some where the cells are small.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout & { kind: "grid" }} layout
 * @param {Colours} colours
 */
function drawAxes(pen, { grid, left, top, pitch }, { muted }) {
  const stride = [1, 2, 5, 10, 20, 50].find((cells) => cells * pitch >= AXIS_SPACING) ?? 100;
  Object.assign(pen, { font: "11px system-ui, sans-serif", fillStyle: muted, textAlign: "center" });
  grid.rows[0].forEach((_, column) => {
    const number = column + grid.first;
    if (number % stride === 0) pen.fillText(String(number), left + (column + 0.5) * pitch, top - 7);
  });
  pen.textAlign = "right";
  grid.rows.forEach((_, row) => {
    const number = row + grid.first;
    if (number % stride === 0) pen.fillText(String(number), left - 3, top + (row + 0.5) * pitch);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {Graph} graph
 * @param {Colours} colours
 */
function drawRibbon(pen, { x, y }, graph, { floor, muted }) {
  Object.assign(pen, { strokeStyle: floor, lineWidth: RIBBON_WIDTH, lineJoin: "round", lineCap: "round" });
  pen.beginPath();
  for (const [node] of ribbonColumns(graph)) pen.lineTo(x[node], y[node]);
  pen.stroke();
  Object.assign(pen, { fillStyle: muted, font: "13px system-ui, sans-serif", textAlign: "center" });
  for (let row = 0; row < RIBBON_ROWS; row++) {
    const distance = Math.floor(((row + 0.5) * graph.columns.length) / RIBBON_ROWS);
    const [node] = graph.columns[distance];
    pen.fillText(`${grouped(distance)} steps from the start`, x[node], y[node] + RIBBON_WIDTH + 9);
  }
}
