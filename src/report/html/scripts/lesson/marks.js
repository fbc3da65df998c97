// Writes on a grid's cells: which is the start, which is the goal, and what a search thinks is left.

/** @import { Graph } from "./graph.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Colours } from "./picture.js" */
/** @import { Moment, Search } from "./search.js" */
import { WAITING } from "./search.js";

/** A number needs a cell of this many pixels. */
const SMALLEST_NUMBERED_CELL = 11;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {Colours} colours
 * @param {Search} search
 * @param {Moment} moment
 */
export function drawEstimates(pen, { x, y, pitch }, { ink, paper }, { estimates }, { states }) {
  if (pitch < SMALLEST_NUMBERED_CELL) return;
  pen.save();
  const font = `700 ${Math.min(15, pitch * 0.72)}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
  for (const [node, estimate] of estimates) {
    if (states[node] !== WAITING) continue;
    const side = Math.min(22, pitch - 1);
    Object.assign(pen, { fillStyle: paper }).fillRect(x[node] - side / 2, y[node] - side / 2, side, side);
    Object.assign(pen, { fillStyle: ink }).fillText(estimate, x[node], y[node] + 1, side);
  }
  pen.restore();
}

/**
 * The start is a dark disc with an S, and the goal a light one with a G.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {Colours} colours
 * @param {Graph} graph
 */
export function drawEnds(pen, { x, y, pitch }, { ink, paper }, { origin, goal }) {
  const radius = Math.max(7.5, Math.min(12, pitch * 0.45));
  pen.save();
  const font = `700 ${radius * 1.4}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", strokeStyle: ink, lineWidth: 1.5 });
  const ends = [
    { node: goal, letter: "G", ground: paper, figure: ink },
    { node: origin, letter: "S", ground: ink, figure: paper },
  ];
  for (const { node, letter, ground, figure } of ends) {
    if (node === undefined) continue;
    pen.beginPath();
    pen.arc(x[node], y[node], radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: ground }).fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: figure }).fillText(letter, x[node], y[node] + 1);
  }
  pen.restore();
}
