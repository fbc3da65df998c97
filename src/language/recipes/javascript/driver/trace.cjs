// The trace calls. They record nothing outside `ladder explain`.
"use strict";

const fs = require("node:fs");

const EVENTS = 4;
const IS_ON = "LADDER_TRACE" in process.env;

let candidates = 0;
let line = 0;

/**
 * An array is written as (1, 2), as in the other languages.
 * @param {unknown} node
 * @returns {string}
 */
function label(node) {
  if (Array.isArray(node)) return `(${node.map(label).join(", ")})`;
  return node?.constructor === Object ? JSON.stringify(node) : String(node);
}

/**
 * @param {string} kind
 * @param {...unknown} nodes
 */
function record(kind, ...nodes) {
  if (!IS_ON) return;
  const labels = nodes.map((node) => `\t${label(node).replace(/[\t\n]/g, " ")}`);
  fs.writeSync(EVENTS, `!${kind} ${candidates} ${line}${labels.join("")}\n`);
  line = 0;
}

const trace = {
  /** @param {number} sourceLine The next call stands on this line. */
  at(sourceLine) {
    line = sourceLine;
    return trace;
  },
  candidate() {
    if (IS_ON) candidates++;
  },
  /** @type {(node: unknown) => void} */
  start: (node) => record("s", node),
  /** @type {(node: unknown) => void} */
  expand: (node) => record("e", node),
  /** @type {(node: unknown, from: unknown) => void} */
  discover: (node, from) => record("d", node, from),
  /** @type {(node: unknown, from: unknown) => void} */
  relax: (node, from) => record("r", node, from),
  /** @type {(node: unknown, left: unknown) => void} */
  estimate: (node, left) => record("h", node, left),
  /** @type {(from: unknown, node: unknown) => void} */
  found: (from, node) => record("f", from, node),
};

// Reports the candidates that were tested after the last event.
if (IS_ON) process.on("exit", () => record("c"));

exports.trace = trace;
