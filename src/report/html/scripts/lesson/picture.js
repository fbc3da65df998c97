// Draws a moment of a search. Sides differ in shape and states in fill, so colour only helps.

/** @import { Graph } from "./graph.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Moment, Search } from "./search.js" */
import { html } from "../dom.js";
import { UNSEEN, WAITING } from "./search.js";

/** More edges than these hide the nodes. */
const EDGES_DRAWN = 220;
const LABEL_HEIGHT = 22;
const LONGEST_LABEL = 18;
const MOST_LABELS = 24;
/** With this much room between nodes, every one has its label. */
const ROOMY_PITCH = 44;
const NEVER_PAINTED = 255;

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Three layers: the newest edges, the nodes, and the path with its labels. */
export class Picture {
  /**
   * @param {Graph} graph
   * @param {string[]} labels
   */
  constructor(graph, labels) {
    this.graph = graph;
    this.labels = labels;
    this.layers = [html("canvas"), html("canvas"), html("canvas")];
    this.element = html("div", { class: "picture", role: "img" }, this.layers);
    /** @type {Layout | undefined} */
    this.layout = undefined;
    /** The look of each node on its layer, so that a frame paints only those that changed. */
    this.painted = new Uint8Array(graph.nodeCount);
    /** @type {Search | undefined} The search whose end is on show. */
    this.finished = undefined;
    this.colours = { sides: ["", ""], unseen: "", ink: "", paper: "" };
    this.element.addEventListener("pointermove", (event) => this.#nameNodeAt(event.offsetX, event.offsetY));
  }

  /**
   * Starts afresh, after a change of size or theme.
   * @param {Layout} layout
   */
  reset(layout) {
    this.layout = layout;
    this.painted.fill(NEVER_PAINTED);
    for (const canvas of this.layers) {
      canvas.width = this.element.clientWidth * devicePixelRatio;
      canvas.height = this.element.clientHeight * devicePixelRatio;
      penOf(canvas).scale(devicePixelRatio, devicePixelRatio);
    }
    const style = getComputedStyle(this.element);
    const [near, far, unseen, ink, paper] = ["near", "far", "unseen", "ink", "card"].map((name) =>
      style.getPropertyValue(`--${name}`),
    );
    this.colours = { sides: [near, far], unseen, ink, paper };
  }

  /**
   * @param {Search} search
   * @param {Moment} moment
   */
  draw(search, moment) {
    if (!this.layout) return;
    const [edges, nodes, overlay] = this.layers.map(penOf);
    // Erasing a node nicks its neighbours, so the picture that stays on show is painted afresh.
    const hasJustFinished = moment.isOver && this.finished !== search;
    this.finished = moment.isOver ? search : undefined;
    if (hasJustFinished) this.painted.fill(NEVER_PAINTED);
    for (const pen of hasJustFinished ? [edges, nodes, overlay] : [edges, overlay]) {
      pen.clearRect(0, 0, pen.canvas.width / devicePixelRatio, pen.canvas.height / devicePixelRatio);
    }
    this.#drawEdges(edges, this.layout, search, moment);
    this.#drawNodes(nodes, this.layout, search, moment);
    this.#drawOverlay(overlay, this.layout, search, moment);
  }

  /** @typedef {(pen: CanvasRenderingContext2D, layout: Layout, search: Search, moment: Moment) => void} Layer */

  /** @type {Layer} */
  #drawEdges = (pen, { x, y, pitch }, search, { discoveries }) => {
    const newest = discoveries.slice(-EDGES_DRAWN);
    pen.globalAlpha = pitch > 12 ? 0.6 : 0.28;
    for (const { node, from } of newest) {
      pen.strokeStyle = this.colours.sides[search.side[node]];
      pen.beginPath();
      pen.moveTo(x[from], y[from]);
      pen.lineTo(x[node], y[node]);
      pen.stroke();
    }
  };

  /** @type {Layer} */
  #drawNodes = (pen, { x, y, pitch }, search, { states }) => {
    const outline = Math.min(2, pitch * 0.19);
    const radius = Math.min(11, pitch * 0.42) - outline / 2;
    pen.lineWidth = outline;
    states.forEach((state, node) => {
      const side = state === UNSEEN ? 0 : search.side[node];
      if (this.painted[node] === 2 * state + side) return;
      const fillShape = (/** @type {number} */ size, /** @type {string} */ colour, isSquare = false) => {
        pen.fillStyle = colour;
        pen.beginPath();
        if (isSquare) pen.rect(x[node] - size * 0.85, y[node] - size * 0.85, size * 1.7, size * 1.7);
        else pen.arc(x[node], y[node], size, 0, 2 * Math.PI);
        pen.fill();
      };
      if (this.painted[node] !== NEVER_PAINTED) {
        pen.globalCompositeOperation = "destination-out";
        fillShape(pitch * 0.56, this.colours.ink);
        pen.globalCompositeOperation = "source-over";
      }
      this.painted[node] = 2 * state + side;
      if (state === UNSEEN) return fillShape(Math.max(0.8, radius * 0.42), this.colours.unseen);
      pen.strokeStyle = this.colours.sides[side];
      fillShape(radius, state === WAITING ? this.colours.paper : pen.strokeStyle, side === 1);
      pen.stroke();
    });
  };

  /** @type {Layer} */
  #drawOverlay = (pen, layout, search, { isOver, isPastTrace, current, meeting }) => {
    const { x, y, pitch } = layout;
    const { ink, paper } = this.colours;
    const path = isOver ? search.trace.path : [];
    const isLong = path.length > MOST_LABELS;
    const rungs = isLong ? [] : path;
    const strokeWithHalo = (/** @type {number} */ width) => {
      Object.assign(pen, { strokeStyle: paper, lineWidth: width + (isLong ? 0.1 : 3), lineJoin: "round" }).stroke();
      Object.assign(pen, { strokeStyle: ink, lineWidth: width }).stroke();
    };
    const ring = (/** @type {number} */ node, /** @type {number} */ radius) => {
      pen.beginPath();
      pen.arc(x[node], y[node], radius, 0, 2 * Math.PI);
      strokeWithHalo(2);
    };
    pen.beginPath();
    for (const node of path) pen.lineTo(x[node], y[node]);
    strokeWithHalo(isLong ? 1 : 2.5);
    const { origin, goal } = this.graph;
    for (const node of [origin, goal ?? origin, ...rungs]) {
      ring(node, 3.5);
      Object.assign(pen, { fillStyle: ink }).fill();
    }
    const expanding = isOver || isPastTrace ? undefined : current?.node;
    if (expanding !== undefined) ring(expanding, Math.min(14, pitch / 2 + 3));
    if (meeting) {
      const [left, top] = [x[meeting.node], y[meeting.node]];
      pen.beginPath();
      for (const [across, down] of [
        [0, -11],
        [11, 0],
        [0, 11],
        [-11, 0],
      ])
        pen.lineTo(left + across, top + down);
      pen.closePath();
      strokeWithHalo(2.5);
    }
    const chief = new Set([origin, goal, expanding, ...rungs].filter((node) => node !== undefined));
    this.#drawLabels(pen, layout, chief, pitch >= ROOMY_PITCH ? [...this.labels.keys()] : []);
  };

  /**
   * Each label takes the nearest free place above or below its node, or is left out.
   * @param {CanvasRenderingContext2D} pen
   * @param {Layout} layout
   * @param {Set<number>} chief Those that get a box.
   * @param {number[]} others
   */
  #drawLabels(pen, { x, y }, chief, others) {
    const { ink, paper } = this.colours;
    const [right, bottom] = [pen.canvas.width / devicePixelRatio, pen.canvas.height / devicePixelRatio];
    /** @type {{ node: number, text: string, left: number, top: number, width: number }[]} */
    const boxes = [];
    Object.assign(pen, {
      font: "600 14px ui-monospace, monospace",
      textBaseline: "middle",
      lineWidth: 1,
      strokeStyle: ink,
    });
    for (const node of new Set([...chief, ...others])) {
      const whole = this.labels[node];
      const text = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole;
      const width = pen.measureText(text).width + 10;
      const left = Math.max(1, Math.min(x[node] - width / 2, right - width - 1));
      const isFree = (/** @type {number} */ top) =>
        top > 0 &&
        top + LABEL_HEIGHT < bottom &&
        boxes.every(
          (box) =>
            Math.abs(box.top - top) > LABEL_HEIGHT || box.left > left + width + 2 || left > box.left + box.width + 2,
        );
      const offsets = others.length > 0 ? [-27, 27] : [-62, 62, -88, 88, -36, 36];
      const top = offsets.map((offset) => y[node] + offset - LABEL_HEIGHT / 2).find(isFree);
      if (top !== undefined) boxes.push({ node, text, left, top, width });
    }
    pen.beginPath();
    for (const { node, top } of boxes.filter((box) => chief.has(box.node))) {
      pen.moveTo(x[node], y[node]);
      pen.lineTo(x[node], top + LABEL_HEIGHT / 2);
    }
    pen.stroke();
    for (const { node, text, left, top, width } of boxes) {
      if (chief.has(node)) {
        pen.beginPath();
        pen.roundRect(left, top, width, LABEL_HEIGHT, 5);
        Object.assign(pen, { fillStyle: paper }).fill();
        pen.stroke();
      }
      Object.assign(pen, { fillStyle: ink }).fillText(text, left + 5, top + LABEL_HEIGHT / 2 + 1);
    }
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #nameNodeAt(left, top) {
    if (!this.layout) return;
    const { x, y, pitch } = this.layout;
    this.element.title = this.labels.find((_, node) => Math.hypot(x[node] - left, y[node] - top) < pitch * 0.58) ?? "";
  }
}
