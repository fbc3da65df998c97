// The queue classes that LeetCode puts in scope, with the methods that solutions use.
"use strict";

/** @typedef {(a: any, b: any) => number} Compare */

class Deque {
  /** @param {any[]} items */
  constructor(items = []) {
    /** @type {Map<number, any>} */
    this.items = new Map(items.entries());
    this.head = 0;
  }
  /** @param {any[]} items */
  static fromArray(items) {
    return new this(items);
  }
  size() {
    return this.items.size;
  }
  isEmpty() {
    return this.size() === 0;
  }
  clear() {
    this.items.clear();
  }
  front() {
    return this.items.get(this.head) ?? null;
  }
  back() {
    return this.items.get(this.head + this.size() - 1) ?? null;
  }
  /** @param {any} item */
  pushBack(item) {
    this.items.set(this.head + this.size(), item);
    return this;
  }
  /** @param {any} item */
  pushFront(item) {
    this.items.set(--this.head, item);
    return this;
  }
  popFront() {
    const item = this.front();
    this.items.delete(this.head++);
    return item;
  }
  popBack() {
    const item = this.back();
    this.items.delete(this.head + this.size() - 1);
    return item;
  }
  toArray() {
    return Array.from({ length: this.size() }, (_, at) => this.items.get(this.head + at));
  }
}

class Queue extends Deque {}
Object.assign(Queue.prototype, {
  enqueue: Deque.prototype.pushBack,
  push: Deque.prototype.pushBack,
  dequeue: Deque.prototype.popFront,
  pop: Deque.prototype.popFront,
});

class PriorityQueue {
  /** @param {Compare | { compare: Compare }} order */
  constructor(order) {
    this.compare = typeof order === "function" ? order : order.compare;
    /** @type {any[]} */
    this.heap = [];
  }
  size() {
    return this.heap.length;
  }
  isEmpty() {
    return this.heap.length === 0;
  }
  clear() {
    this.heap = [];
  }
  front() {
    return this.heap[0] ?? null;
  }
  back() {
    return this.toArray().pop() ?? null;
  }
  toArray() {
    return [...this.heap].sort(this.compare);
  }
  /** @param {any} item */
  enqueue(item) {
    let at = this.heap.length;
    for (; at > 0 && this.compare(this.heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      this.heap[at] = this.heap[(at - 1) >> 1];
    }
    this.heap[at] = item;
    return this;
  }
  dequeue() {
    const { heap, compare } = this;
    const [first, last] = [this.front(), heap.pop()];
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && compare(heap[child], heap[child + 1]) > 0) child++;
      if (compare(last, heap[child]) <= 0) break;
      heap[at] = heap[child];
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }
  /** @param {any} item */
  push(item) {
    return this.enqueue(item);
  }
  pop() {
    return this.dequeue();
  }
}

/** @param {1 | -1} sign */
function orderedByKey(sign) {
  return class extends PriorityQueue {
    /** @param {((item: any) => any) | { compare: Compare }} key */
    constructor(key = (item) => item) {
      /** @type {Compare} */
      const compare = (a, b) => sign * (Number(a > b) - Number(a < b));
      super(typeof key === "function" ? (a, b) => compare(key(a), key(b)) : key);
    }
  };
}

const [MinPriorityQueue, MaxPriorityQueue] = [orderedByKey(1), orderedByKey(-1)];

module.exports = { Deque, Queue, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };
