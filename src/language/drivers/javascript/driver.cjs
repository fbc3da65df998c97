// Answers calls to a JavaScript function until the harness hangs up: `driver.cjs FUNCTION [CLASS]`.
"use strict";

const fs = require("fs");
const vm = require("vm");

const [REPLIES, GO, DONE] = [4, 5, 6];
const SOURCE = "ladder_solution.cjs";
const source = fs.readFileSync(`${__dirname}/${SOURCE}`, "utf8");

/** @typedef {(...args: unknown[]) => unknown} Callable */

/**
 * Runs the file as a module, and finds the function, or the class that has it.
 * @param {string} name
 * @param {string} owner
 * @returns {{ call: Callable, text: string }}
 */
function load(name, owner) {
  // As globals, so that the solution's own declarations win.
  Object.assign(globalThis, require("./queues.cjs"));
  const wanted = owner || name;
  const body = `${source}\n;return typeof ${wanted} === "function" ? ${wanted} : undefined;`;
  /** @type {{ exports: any }} */
  const module = { exports: {} };
  const parameters = ["require", "module", "exports", "__dirname", "__filename"];
  const run = vm.compileFunction(body, parameters, { filename: SOURCE });
  const declared = run.call(module.exports, require, module, module.exports, __dirname, SOURCE);
  const found = [declared, module.exports[wanted], module.exports].find((one) => typeof one === "function");
  if (!found) throw new Error(`${SOURCE} neither declares nor exports ${wanted}`);
  if (typeof found[name] === "function") return { call: found[name].bind(found), text: `${found[name]}` };
  if (!owner) return { call: found, text: `${found}` };
  return { call: (...args) => new found()[name](...args), text: `${found.prototype[name]}` };
}

/**
 * The positions of the parameters that a JSDoc comment calls a Set.
 * @param {string} text
 */
function setPositions(text) {
  const documented = [...source.matchAll(/@param\s*\{\s*set\b[^}]*\}\s*(\w+)/gi)].map((match) => match[1]);
  const names = (/\(([^)]*)\)/.exec(text)?.[1] ?? "").split(",");
  return names.flatMap((name, at) => (documented.includes(name.trim()) ? [at] : []));
}

/**
 * An integer that a number cannot hold exactly becomes a BigInt.
 * @param {string} json
 * @returns {any[]}
 */
function parse(json) {
  if (!/\d{16}|NaN|Infinity/.test(json)) return JSON.parse(json);
  const boxed = json.replace(/"[^"]*"|[^,[\]"]+/g, (token) => {
    if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))) return `{"big":"${token}"}`;
    return /^(NaN|-?Infinity)$/.test(token) ? `{"real":"${token}"}` : token;
  });
  return JSON.parse(boxed, (_, value) => (value.big ? BigInt(value.big) : value.real ? Number(value.real) : value));
}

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

function serve() {
  const { call, text } = load(process.argv[2], process.argv[3] ?? "");
  const sets = setPositions(text);
  while (fs.readSync(GO, Buffer.alloc(1)) === 1) {
    for (const line of fs.readFileSync("/proc/self/fd/3", "utf8").split("\n").slice(0, -1)) {
      const space = line.indexOf(" ");
      const copies = Array.from({ length: Number(line.slice(0, space)) }, () => parse(line.slice(space + 1)));
      for (const at of sets) for (const copy of copies) copy[at] = new Set(copy[at]);
      const answers = new Array(copies.length);
      const started = process.hrtime.bigint();
      for (let at = 0; at < copies.length; at++) answers[at] = call(...copies[at]);
      const elapsed = process.hrtime.bigint() - started;
      fs.writeSync(REPLIES, `${elapsed} ${write(answers[0])}\n`);
    }
    fs.writeSync(DONE, ".");
  }
}

try {
  serve();
  process.exit(0);
} catch (error) {
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  console.error(lines.filter((line) => !/^\s+at /.test(line) || line.includes(SOURCE)).join("\n"));
  process.exit(1);
}
