// Names some of a picture's nodes, with no two names on top of each other.

/** @import { Layout } from "./layout.js" */
/** @import { Colours } from "./picture.js" */

const LABEL_HEIGHT = 22;
const LONGEST_LABEL = 18;
/** The middle of a label stays this far from the nodes that are named. */
const CLEARANCE = 22;
const NEAR_OFFSETS = [-25, 25, -49, 49, -73, 73];
/** In a crowded picture a name stands further off, so that it hides less. */
const FAR_OFFSETS = [-62, 62, -88, 88, -36, 36];

/**
 * Each label takes the nearest free place above or below its node, or is left out.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {Colours} colours
 * @param {{ node: number, text: string, isBoxed: boolean }[]} wanted The first have the best places.
 */
export function drawLabels(pen, { x, y, pitch, kind }, { ink, paper, muted }, wanted) {
  const [right, bottom] = [pen.canvas.width / devicePixelRatio, pen.canvas.height / devicePixelRatio];
  const offsets = kind !== "clusters" || pitch > 20 ? NEAR_OFFSETS : FAR_OFFSETS;
  /** @type {{ node: number, text: string, isBoxed: boolean, left: number, top: number, width: number }[]} */
  const boxes = [];
  Object.assign(pen, { font: "600 14px ui-monospace, monospace", textBaseline: "middle", lineWidth: 1 });
  for (const { node, text: whole, isBoxed } of wanted) {
    const text = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole;
    const width = pen.measureText(text).width + 10;
    const left = Math.max(1, Math.min(x[node] - width / 2, right - width - 1));
    const isFree = (/** @type {number} */ top) =>
      top > 0 &&
      top + LABEL_HEIGHT < bottom &&
      !wanted.some(
        (one) =>
          Math.abs(y[one.node] - top - LABEL_HEIGHT / 2) < CLEARANCE && Math.abs(x[one.node] - x[node]) < width / 2,
      ) &&
      boxes.every(
        (box) =>
          Math.abs(box.top - top) > LABEL_HEIGHT || box.left > left + width + 2 || left > box.left + box.width + 2,
      );
    const top = offsets.map((offset) => y[node] + offset - LABEL_HEIGHT / 2).find(isFree);
    if (top !== undefined) boxes.push({ node, text, isBoxed, left, top, width });
  }
  pen.beginPath();
  for (const { node, top } of boxes) {
    const middle = top + LABEL_HEIGHT / 2;
    pen.moveTo(x[node], y[node] + Math.sign(middle - y[node]) * Math.min(11, pitch * 0.4));
    pen.lineTo(x[node], middle);
  }
  Object.assign(pen, { strokeStyle: muted }).stroke();
  for (const { text, isBoxed, left, top, width } of boxes) {
    pen.beginPath();
    pen.roundRect(left, top, width, LABEL_HEIGHT, 5);
    Object.assign(pen, { fillStyle: paper }).fill();
    if (isBoxed) Object.assign(pen, { strokeStyle: ink }).stroke();
    Object.assign(pen, { fillStyle: ink }).fillText(text, left + 5, top + LABEL_HEIGHT / 2 + 1);
  }
  return boxes.map((box) => ({ ...box, height: LABEL_HEIGHT }));
}
