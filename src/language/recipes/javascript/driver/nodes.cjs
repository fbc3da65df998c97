// Builds trees, linked lists and graphs from their rows, and turns them into rows again.
"use strict";

/** @typedef {{ links: string[], hasList: boolean }} NodeClass */
/** @typedef {{ class: string, depth: number } | null} Shape */

/**
 * The class as LeetCode defines it. It is made from text, so that it is as quick as a written one.
 * @param {string} name
 * @param {NodeClass} kind
 */
function suppliedClass(name, { links, hasList }) {
  const fields = links.map((link) => `this.${link} = ${link} ?? ${hasList ? "[]" : "null"};`).join(" ");
  return new Function(`return function ${name}(val, ${links}) { this.val = val === undefined ? 0 : val; ${fields} }`)();
}

/** The nodes of one call's input, each at its number. */
class Nodes {
  /**
   * @param {{ classes: Record<string, NodeClass>, mostNewNodes: number }} call
   * @param {(name: string) => any} classNamed
   */
  constructor(call, classNamed) {
    this.call = call;
    this.classNamed = classNamed;
    /** @type {any[]} */
    this.given = [];
  }

  /**
   * @param {any} value
   * @param {Shape} shape
   * @returns {any}
   */
  build(value, shape) {
    if (!shape) return value;
    /** @type {any[]} */
    const items = value;
    if (shape.depth > 0) return items.map((item) => this.build(item, { ...shape, depth: shape.depth - 1 }));
    const [[root], ...rows] = items;
    const { links, hasList } = this.call.classes[shape.class];
    const NodeClass = this.classNamed(shape.class);
    const node = (/** @type {number} */ number) => (number < 0 ? null : this.given[number]);
    for (const row of rows) this.given.push(new NodeClass(row[1]));
    for (const row of rows) {
      if (hasList) node(row[0])[links[0]] = row.slice(2).map(node);
      else links.forEach((link, at) => (node(row[0])[link] = node(row[at + 2])));
    }
    return node(root);
  }

  /**
   * @param {any} value
   * @param {Shape} shape
   * @returns {any}
   */
  rows(value, shape) {
    if (!shape || value === null || value === undefined) return value;
    if (shape.depth > 0 && Array.isArray(value)) {
      return value.map((item) => this.rows(item, { ...shape, depth: shape.depth - 1 }));
    }
    if (shape.depth > 0 || value.val === undefined) return Array.isArray(value) ? "an array" : String(value);
    const { links, hasList } = this.call.classes[shape.class];
    const numbers = new Map(this.given.map((node, number) => [node, number]));
    // A set is walked in the order of its items, those that are added on the way included.
    const queue = new Set();
    const visit = (/** @type {any} */ node) => {
      if (node === null || node === undefined) return -1;
      if (!numbers.has(node)) numbers.set(node, numbers.size);
      queue.add(node);
      return numbers.get(node);
    };
    const rows = [[visit(value), this.given.length]];
    for (const node of queue) {
      if (rows.length > this.given.length + this.call.mostNewNodes) break;
      const targets = hasList ? Array.from(node[links[0]] ?? []) : links.map((link) => node[link]);
      rows.push([numbers.get(node), node.val].concat(targets.map(visit)));
    }
    return rows;
  }
}

module.exports = { Nodes, suppliedClass };
