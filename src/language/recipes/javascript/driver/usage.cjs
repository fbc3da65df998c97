// The ways to use a solution: a function once, a class through many calls, and a codec.
"use strict";

/** @typedef {import("./nodes.cjs").Shape} Shape */
/** @typedef {{ name: string, params: Shape[], result: Shape, resultDepth: number, isVoid: boolean, resultMayChange: boolean }} Signature */
/** @typedef {{ entry: Signature, methods: Signature[], sentBack: number | null }} Call */
/**
 * `prepare` and `reply` are off the clock, and `run` is on it.
 * @typedef {object} Usage
 * @property {(args: any[]) => void} prepare
 * @property {(...args: any[]) => any} run
 * @property {(result: any, args: any[]) => string} reply
 */
/**
 * @typedef {object} Solution
 * @property {(...args: any[]) => any} entry It calls the function, or makes an object of the class.
 * @property {string[]} names These are the methods' names, as the solution spells them.
 * @property {InstanceType<typeof import("./nodes.cjs").Nodes>} nodes
 */

/**
 * @param {any} value
 * @returns {string}
 */
function write(value) {
  if (typeof value === "bigint") return `${value}`;
  // JSON has no NaN or infinity, so they go as words.
  if (typeof value === "number") return Number.isFinite(value) ? `${value}` : `"${value}"`;
  if (typeof value === "object" && value?.[Symbol.iterator]) return `[${Array.from(value, write)}]`;
  return JSON.stringify(value) ?? "null";
}

/**
 * Runs the generators and other iterators in a result, so that their work is on the clock.
 * @param {any} value
 * @param {number} depth
 * @returns {any}
 */
function produced(value, depth) {
  if (depth === 0 || typeof value !== "object" || !value?.[Symbol.iterator]) return value;
  if (depth > 1) return Array.from(value, (item) => produced(item, depth - 1));
  return Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set ? value : Array.from(value);
}

/**
 * @param {Solution["nodes"]} nodes
 * @param {Signature} signature
 * @param {any[]} args
 */
function build(nodes, { params }, args) {
  params.forEach((shape, at) => (args[at] = nodes.build(args[at], shape)));
}

/** @type {(call: Call, solution: Solution) => Usage} */
const once = ({ entry, sentBack }, { entry: run, nodes }) => ({
  prepare: (args) => build(nodes, entry, args),
  run: entry.resultDepth === 0 ? run : (...args) => produced(run(...args), entry.resultDepth),
  reply(result, args) {
    const text = entry.isVoid ? "null" : write(nodes.rows(result, entry.result));
    return sentBack === null ? text : `[${text},${write(nodes.rows(args[sentBack], entry.params[sentBack]))}]`;
  },
});

/** @type {(call: Call, solution: Solution) => Usage} */
const calls = ({ entry, methods }, { entry: construct, names, nodes }) => ({
  prepare(args) {
    build(nodes, entry, args);
    for (const call of args.at(-1)) {
      call.method = call.shift();
      build(nodes, methods[call.method], call);
    }
  },
  run(...args) {
    const object = construct(...args.slice(0, -1));
    return args.at(-1).map((/** @type {any} */ call) => {
      const method = methods[call.method];
      const result = object[names[call.method]](...call);
      return method.resultMayChange ? write(nodes.rows(result, method.result)) : result;
    });
  },
  reply(results, args) {
    const parts = args.at(-1).map((/** @type {any} */ { method }, /** @type {number} */ at) => {
      const { isVoid, resultMayChange } = methods[method];
      return `${method},${isVoid ? "null" : resultMayChange ? results[at] : write(results[at])}`;
    });
    return `[${parts}]`;
  },
});

/** @type {(call: Call, solution: Solution) => Usage} */
const half = (call, { entry: construct, names, nodes }) =>
  once({ ...call, entry: call.methods[0] }, { entry: (argument) => construct()[names[0]](argument), names, nodes });

/** @type {(call: Call, solution: Solution) => Usage} */
const roundTrip = ({ methods }, { entry: construct, names, nodes }) => ({
  prepare: (args) => build(nodes, methods[0], args),
  run(argument) {
    const object = construct();
    const encoded = object[names[0]](argument);
    const decoded = object[names[1]](encoded);
    return [encoded, produced(decoded, methods[1].resultDepth)];
  },
  reply: (results) => `[${methods.map((method, at) => write(nodes.rows(results[at], method.result)))}]`,
});

/** @type {Record<string, typeof once>} */
module.exports = { once, calls, half, "round trip": roundTrip };
