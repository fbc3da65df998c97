// Answers calls to a JavaScript function until the harness hangs up: `driver.cjs FUNCTION [HOLDER...]`.
"use strict";

const fs = require("fs");
const vm = require("vm");
const queues = require("./queues.cjs");

const [REPLIES, GO, DONE] = [4, 5, 6];
const SOURCE = "ladder_solution.cjs";
const source = fs.readFileSync(`${__dirname}/${SOURCE}`, "utf8");

/** @typedef {{ call: (...args: unknown[]) => unknown, text: string }} Entry */

/**
 * Runs the file as a module, and finds the function, or the class or object that has it.
 * @param {string} name
 * @param {string[]} holders The file's top-level names.
 * @returns {Entry}
 */
function load(name, holders) {
  // As globals, so that the solution's own declarations win. Its own tests are left unrun.
  const unrun = () => {};
  Object.assign(globalThis, queues, { describe: unrun, it: unrun, test: unrun });
  /** @type {{ exports: any, peeks: (() => any)[] }} */
  const module = { exports: {}, peeks: [] };
  // Ahead of the file's first line, so that its names can be reached even if its demo throws.
  const strictness = /^\s*["']use strict["']/.test(source) ? '"use strict";' : "";
  const peeking = `${strictness}module.peeks = [${[name, ...holders].map((one) => `() => ${one}`)}];`;
  const parameters = ["require", "module", "exports", "__dirname", "__filename"];
  const run = vm.compileFunction(peeking + source.replace(/^#!.*/, ""), parameters, { filename: SOURCE });
  /** @param {string} id */
  const supply = (id) => (/^@datastructures-js\/(.*queue|deque)$/.test(id) ? queues : require(id));
  const find = () => {
    const [declared, ...held] = module.peeks.map(peek);
    const candidates = [...held, module.exports, ...Object.values(module.exports ?? {})];
    const members = candidates.map((holder) => member(holder, name));
    return free(declared) ?? members.find(Boolean) ?? free(module.exports);
  };
  try {
    run.call(module.exports, supply, module, module.exports, __dirname, SOURCE);
  } catch (error) {
    if (Object(error).code === "MODULE_NOT_FOUND" || !find()) throw error;
    report(error);
  }
  const entry = find();
  if (!entry) throw new Error(`${SOURCE} neither declares nor exports ${name} at its top level`);
  return entry;
}

/**
 * A name's value, if it has one yet.
 * @param {() => any} read
 */
function peek(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * @param {any} value
 * @returns {Entry | undefined}
 */
function free(value) {
  return typeof value === "function" ? { call: value, text: `${value}` } : undefined;
}

/**
 * An object's or a class's own function, or a method to call on a new instance each time.
 * @param {any} holder
 * @param {string} name
 * @returns {Entry | undefined}
 */
function member(holder, name) {
  if (typeof holder !== "function" && holder?.constructor !== Object) return undefined;
  if (typeof holder[name] === "function" && Object.hasOwn(holder, name)) {
    return { call: holder[name].bind(holder), text: `${holder[name]}` };
  }
  const field = typeof holder === "function" && `${holder}`.split(new RegExp(`\\b${name}\\s*=`))[1];
  const method = holder.prototype?.[name] ?? field;
  return method ? { call: (...args) => new holder()[name](...args), text: `${method}` } : undefined;
}

/**
 * The positions of the parameters that the function uses as a Set, or that its JSDoc calls one.
 * @param {string} text
 */
function setPositions(text) {
  const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  /** @param {string} name */
  const isSet = (name) => {
    /** @param {string} use */
    const uses = (use) => new RegExp(`(?<![\\w.])${name}\\s*${use}`).test(code);
    if (uses("(\\[|\\.(length|includes|indexOf|push|splice|map|filter)\\b)")) return false;
    const isDocumented = new RegExp(`@param\\s*\\{\\s*set\\b[^}]*\\}\\s*${name}\\b`, "i").test(source);
    return isDocumented || (uses("\\.(has|add|delete)\\(") && !uses("=[^=]"));
  };
  const names = (/\(([^)]*)\)/.exec(code)?.[1] ?? "").split(",").map((name) => name.trim());
  return names.flatMap((name, at) => (/^\w+$/.test(name) && isSet(name) ? [at] : []));
}

/**
 * Prints the stack without the driver's own frames.
 * @param {unknown} error
 */
function report(error) {
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  const isOwn = (/** @type {string} */ line) => line.includes(SOURCE) || !/^\s+at |^- |^Require/.test(line);
  console.error(lines.filter(isOwn).join("\n"));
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
  return JSON.parse(boxed, (_, value) => {
    if (value.constructor !== Object) return value;
    return value.big ? BigInt(value.big) : Number(value.real);
  });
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

/** How long this thread has waited for a core, where the kernel counts that. */
function nanosecondsWaited() {
  const path = "/proc/thread-self/schedstat";
  return fs.existsSync(path) ? Number(fs.readFileSync(path, "utf8").split(" ")[1]) : 0;
}

function serve() {
  const { call, text } = load(process.argv[2], process.argv.slice(3));
  const sets = setPositions(text);
  while (fs.readSync(GO, Buffer.alloc(1)) === 1) {
    const lines = fs.readFileSync("/proc/self/fd/3", "utf8").split("\n").slice(0, -1);
    const waitedSoFar = lines.length === 1 ? nanosecondsWaited : () => 0;
    for (const line of lines) {
      const space = line.indexOf(" ");
      const copies = [];
      for (let left = Number(line.slice(0, space)); left > 0; left--) {
        const copy = parse(line.slice(space + 1));
        for (const at of sets) if (Array.isArray(copy[at])) copy[at] = new Set(copy[at]);
        copies.push(copy);
      }
      const answers = new Array(copies.length);
      const [outer, waited] = [process.hrtime.bigint(), waitedSoFar()];
      const started = process.hrtime.bigint();
      for (let at = 0; at < copies.length; at++) answers[at] = call(...copies[at]);
      const inner = Number(process.hrtime.bigint() - started);
      const wait = waitedSoFar() - waited;
      const elapsed = Math.max(0, Math.min(inner, Number(process.hrtime.bigint() - outer) - wait));
      fs.writeSync(REPLIES, `${elapsed} ${write(answers[0])}\n`);
    }
    fs.writeSync(DONE, ".");
  }
}

try {
  serve();
  process.exit(0);
} catch (error) {
  report(error);
  process.exit(1);
}
