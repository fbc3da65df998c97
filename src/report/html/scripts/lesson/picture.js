// Draws a moment of a search. Sides differ in shape and states in fill, so colour only helps.

/** @import { Graph } from "./graph.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Moment, Search } from "./search.js" */
import { html } from "../dom.js";
import { drawBackdrop, RIBBON_WIDTH, ribbonColumns } from "./backdrop.js";
import { drawLabels } from "./labels.js";
import { drawEnds, drawEstimates } from "./marks.js";
import { UNSEEN, WAITING } from "./search.js";

/** @typedef {{ sides: string[] } & Record<"unseen" | "ink" | "paper" | "muted" | "wall" | "floor" | "sought", string>} Colours */

/** More edges than these hide the nodes. */
const EDGES_DRAWN = 220;
/** With up to this many nodes, every one has its label. */
const MOST_LABELS = 24;
const MOST_QUEUED_LABELS = 8;
/** A finger needs this much room around a node. */
const TOUCH_REACH = 24;
const NEVER_PAINTED = 255;

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Four layers: the backdrop, the newest edges, the nodes, and the path with its labels. */
export class Picture {
  /**
   * @param {Graph} graph
   * @param {string[]} labels
   * @param {(node: number) => void} onPick
   */
  constructor(graph, labels, onPick) {
    this.graph = graph;
    this.labels = labels;
    this.layers = [html("canvas"), html("canvas"), html("canvas"), html("canvas")];
    this.element = html("div", { class: "picture", role: "img" }, this.layers);
    /** @type {Layout | undefined} */
    this.layout = undefined;
    /** The look of each node on its layer, so that a frame paints only those that changed. */
    this.painted = new Uint8Array(graph.nodeCount);
    /** @type {Search | undefined} The search whose end is on show. */
    this.finished = undefined;
    /** @type {ReturnType<typeof drawLabels>} The labels that are on show. */
    this.boxes = [];
    /** @type {Colours} */
    this.colours = { sides: [], unseen: "", ink: "", paper: "", muted: "", wall: "", floor: "", sought: "" };
    this.element.addEventListener("pointermove", (event) => {
      this.element.title = labels[this.#nodeAt(event) ?? -1] ?? "";
    });
    this.element.addEventListener("click", (event) => {
      const node = this.#nodeAt(event);
      if (node !== undefined) onPick(node);
    });
  }

  /**
   * Starts afresh, after a change of size or theme.
   * @param {Layout} layout
   * @param {number} width
   * @param {number} height
   */
  reset(layout, width, height) {
    this.layout = layout;
    this.painted.fill(NEVER_PAINTED);
    for (const canvas of this.layers) {
      canvas.width = width * devicePixelRatio;
      canvas.height = height * devicePixelRatio;
      penOf(canvas).scale(devicePixelRatio, devicePixelRatio);
    }
    const style = getComputedStyle(document.documentElement);
    const names = ["near", "far", "unseen", "ink", "card", "muted", "wall", "floor", "sought"];
    const [near, far, unseen, ink, paper, muted, wall, floor, sought] = names.map((name) =>
      style.getPropertyValue(`--${name}`),
    );
    this.colours = { sides: [near, far], unseen, ink, paper, muted, wall, floor, sought };
    drawBackdrop(penOf(this.layers[0]), layout, this.graph, this.colours);
  }

  /**
   * @param {Search} search
   * @param {Moment} moment
   * @param {number | undefined} sought The reader has asked where this node is.
   * @returns {string[]} These are the labels that it had room for.
   */
  draw(search, moment, sought) {
    const { layout } = this;
    if (!layout) return [];
    const [, edges, nodes, overlay] = this.layers.map(penOf);
    // Erasing a node nicks its neighbours, so the picture that stays on show is painted afresh.
    const hasJustFinished = moment.isOver && this.finished !== search;
    this.finished = moment.isOver ? search : undefined;
    if (hasJustFinished) this.painted.fill(NEVER_PAINTED);
    const isRibbon = layout.kind === "ribbon";
    for (const pen of hasJustFinished || isRibbon ? [edges, nodes, overlay] : [edges, overlay]) {
      pen.clearRect(0, 0, pen.canvas.width / devicePixelRatio, pen.canvas.height / devicePixelRatio);
    }
    if (isRibbon) {
      this.#colourRibbon(nodes, layout, search, moment);
    } else {
      this.#drawEdges(edges, layout, search, moment);
      this.#drawNodes(nodes, layout, search, moment);
    }
    this.#drawOverlay(overlay, layout, search, moment);
    if (layout.kind === "grid") {
      drawEstimates(overlay, layout, this.colours, search, moment);
      drawEnds(overlay, layout, this.colours, this.graph);
    }
    if (sought !== undefined) this.#drawChain(overlay, layout, search.chainTo(sought, moment.done), sought);
    this.boxes = drawLabels(overlay, layout, this.colours, this.#named(layout, search, moment, sought));
    return this.boxes.map(({ text }) => text);
  }

  /** @typedef {(pen: CanvasRenderingContext2D, layout: Layout, search: Search, moment: Moment) => void} Layer */

  /** @type {Layer} */
  #colourRibbon = (pen, { x, y }, search, { states }) => {
    for (const column of ribbonColumns(this.graph)) {
      const node = column.find((one) => states[one] !== UNSEEN);
      if (node === undefined) continue;
      pen.fillStyle = this.colours.sides[search.side[node]];
      pen.fillRect(x[node] - 2, y[node] - RIBBON_WIDTH / 2, 4, RIBBON_WIDTH);
    }
  };

  /** @type {Layer} */
  #drawEdges = (pen, { x, y, pitch, kind }, search, { discoveries }) => {
    // A grid's edges never cross, so it has room for all of them.
    const newest = kind === "grid" ? discoveries.slice(pitch > 12 ? 0 : Infinity) : discoveries.slice(-EDGES_DRAWN);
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
  #drawNodes = (pen, { x, y, pitch, kind }, search, { states }) => {
    const outline = Math.min(2, pitch * 0.19);
    const radius = Math.min(11, pitch * (kind === "grid" ? 0.36 : 0.42)) - outline / 2;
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
      if (state === UNSEEN && kind === "grid") return;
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
    const isLong = layout.kind !== "grid" && path.length > MOST_LABELS;
    const rungs = isLong || layout.kind === "grid" ? [] : path;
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
  };

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Layout} layout
   * @param {number[]} chain
   * @param {number} sought
   */
  #drawChain(pen, { x, y, pitch }, chain, sought) {
    const radius = Math.max(7, Math.min(16, pitch / 2 + 5));
    pen.beginPath();
    for (const node of chain) pen.lineTo(x[node], y[node]);
    pen.moveTo(x[sought] + radius, y[sought]);
    pen.arc(x[sought], y[sought], radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: this.colours.paper, lineWidth: 5 }).stroke();
    Object.assign(pen, { strokeStyle: this.colours.sought, lineWidth: 3 }).stroke();
  }

  /**
   * The nodes to label, the most needed first. A grid's cells speak for themselves.
   * @param {Layout} layout
   * @param {Search} search
   * @param {Moment} moment
   * @param {number | undefined} sought
   */
  #named({ kind }, search, { isOver, isPastTrace, current, states, frontier, done }, sought) {
    const { origin, goal, nodeCount } = this.graph;
    if (kind === "grid")
      return sought === undefined ? [] : [{ node: sought, text: this.labels[sought], isBoxed: true }];
    const chain = sought === undefined ? (isOver ? search.trace.path : []) : search.chainTo(sought, done);
    const expanding = isOver || isPastTrace ? undefined : current?.node;
    const boxed = [sought, expanding, origin, goal, ...(chain.length > MOST_LABELS ? [] : chain)];
    const everyNode = nodeCount <= MOST_LABELS ? [...states.keys()] : [];
    const isQueueShort = !isOver && !isPastTrace && frontier <= MOST_QUEUED_LABELS;
    const queued = isQueueShort ? [...states.keys()].filter((node) => states[node] === WAITING) : [];
    const nodes = [...new Set([...boxed, ...queued, ...everyNode])].filter((node) => node !== undefined);
    return nodes.map((node) => ({ node, text: this.labels[node], isBoxed: boxed.includes(node) }));
  }

  /** @param {MouseEvent} event */
  #nodeAt({ clientX, clientY }) {
    if (!this.layout) return undefined;
    const { x, y, pitch } = this.layout;
    const { left, top } = this.element.getBoundingClientRect();
    const [across, down] = [clientX - left, clientY - top];
    const label = this.boxes.find(
      (box) => across >= box.left && across <= box.left + box.width && down >= box.top && down <= box.top + box.height,
    );
    if (label) return label.node;
    const distances = x.map((_, node) => Math.hypot(x[node] - across, y[node] - down));
    const least = distances.reduce((a, b) => Math.min(a, b));
    return least < Math.max(TOUCH_REACH, pitch / 2) ? distances.indexOf(least) : undefined;
  }
}
