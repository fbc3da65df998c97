// Replays one solver's trace: what its search had done at any moment.

/** @import { Solver, Trace } from "../data.js" */

export const [START, EXPAND, DISCOVER, FOUND, RELAX] = [0, 1, 2, 3, 4];
export const [UNSEEN, WAITING, EXPANDED] = [0, 1, 2];
const NUMBERS_AN_EVENT = 5;
/** An expansion takes this much of a candidate's time, so that no two of them happen at once. */
const INSTANT = 2 ** -20;

/** @typedef {"candidates" | "expanded"} Clock What the race counts as time. */
/** @typedef {Solver & { trace: Trace }} Traced */
/** @typedef {{ kind: number, node: number, from: number, line: number } & Record<Clock, number>} Step The clocks say when it shows. */
/** @typedef {ReturnType<Search["at"]>} Moment */

/** @param {Step} step */
export const isDiscovery = ({ kind }) => kind === DISCOVER || kind === RELAX;

export class Search {
  /**
   * @param {Traced} solver
   * @param {number} nodeCount
   * @param {number} origin Side 0 grows from this node, and side 1 from the other of two starts.
   */
  constructor(solver, nodeCount, origin) {
    this.solver = solver;
    this.trace = solver.trace;
    /** @type {Step[]} */
    this.steps = [];
    this.side = new Uint8Array(nodeCount);
    /** Steps from a node's own start, or -1 if the search never queues it. */
    this.level = new Int32Array(nodeCount).fill(-1);
    /** What the search thinks is left from a node to the goal. */
    this.estimates = new Map(this.trace.estimates);
    const { events } = this.trace;
    /** The place among the steps at which each node is last expanded, or -1. */
    this.lastExpansion = new Int32Array(nodeCount).fill(-1);
    // More than two starts are the sources of one search.
    const hasSides = events.filter((kind, at) => at % NUMBERS_AN_EVENT === 0 && kind === START).length === 2;
    let [tested, candidates, expanded] = [0, 0, 0];
    for (let at = 0; at < events.length; at += NUMBERS_AN_EVENT) {
      const [kind, node, from, newlyTested, line] = events.slice(at, at + NUMBERS_AN_EVENT);
      tested += newlyTested;
      candidates = Math.max(candidates, tested) + (kind === EXPAND ? INSTANT : 0);
      expanded += Number(kind === EXPAND);
      const step = { kind, node, from, line, candidates, expanded };
      if (kind === EXPAND) this.lastExpansion[node] = this.steps.length;
      this.steps.push(step);
      if (kind === FOUND || (this.level[node] >= 0 && kind !== RELAX)) continue;
      if (this.level[node] < 0)
        this.side[node] = kind === START ? Number(hasSides && node !== origin) : this.side[from];
      this.level[node] = isDiscovery(step) ? Math.max(0, this.level[from]) + 1 : 0;
    }
    /** @type {Record<Clock, number>} Even a search that does nothing must be run before it is over. */
    this.finish = {
      candidates: Math.max(1, candidates, this.trace.candidates),
      expanded: Math.max(1, this.trace.expanded),
    };
    this.isTwoSided = this.side.includes(1);
    this.farStart = this.steps.find(({ node }) => this.side[node] === 1)?.node ?? -1;
    this.isFirstInFirstOut = [0, 1].every((side) => this.#keepsOrder(side));
  }

  /**
   * Whether one side expands its nodes in the order in which it queued them, as a plain queue does.
   * @param {number} side
   */
  #keepsOrder(side) {
    const own = this.steps.filter(({ node, kind }) => this.side[node] === side && kind !== FOUND);
    const queued = [...new Set(own.map(({ node }) => node))];
    const expanded = own.filter(({ kind }) => kind === EXPAND);
    return own.every(({ kind }) => kind !== RELAX) && expanded.every(({ node }, at) => node === queued[at]);
  }

  /**
   * The times at which the work on a node is complete.
   * @param {Clock} clock
   */
  pauses(clock) {
    const expansions = this.steps.filter(({ kind }) => kind === EXPAND);
    const lead = clock === "expanded" ? 1 : INSTANT;
    return [...expansions.map((step) => step[clock] - lead), this.finish[clock]];
  }

    /**
   * The nodes by which it has reached a node, from the start of that node's side. It is empty if it has not.
   * @param {number} node
   * @param {number} done The number of steps that have been taken.
   */
  chainTo(node, done) {
    /** @type {Map<number, number>} */
    const parents = new Map();
    for (const step of this.steps.slice(0, done)) {
      if (step.kind === RELAX || !parents.has(step.node)) parents.set(step.node, step.from);
    }
    // A set ends the walk at a start, which is its own parent, or at a cycle that a wrong trace has made.
    const chain = new Set(parents.has(node) ? [node] : []);
    for (let at = parents.get(node); at !== undefined && !chain.has(at); at = parents.get(at)) chain.add(at);
    return [...chain].reverse();
  }

/**
   * Replays from the beginning: at 40,000 steps that is still far less than a frame.
   * @param {Clock} clock
   * @param {number} time
   */
  at(clock, time) {
    const isOver = time >= this.finish[clock];
    const states = new Uint8Array(this.level.length);
    /** @type {Step[]} */
    const discoveries = [];
    /** @type {{ current?: Step, meeting?: Step }} */
    const marks = {};
    let [frontier, done, turnStart] = [0, 0, 0];
    for (const step of this.steps) {
      if (!isOver && (step[clock] > time || (time === 0 && step.kind !== START))) break;
      if (step.kind === EXPAND) [marks.current, turnStart] = [step, done];
      done++;
      if (step.kind === FOUND) {
        marks.meeting = step;
        continue;
      }
      // A search that queues a finished node again, only to skip it, has not reopened it.
      if (isDiscovery(step) && states[step.node] === EXPANDED && this.lastExpansion[step.node] < done) continue;
      const state = step.kind === EXPAND ? EXPANDED : WAITING;
      frontier += Number(state === WAITING) - Number(states[step.node] === WAITING);
      states[step.node] = state;
      if (isDiscovery(step)) discoveries.push(step);
    }
    const next = this.steps.at(done);
    const isPastTrace = this.trace.isCutShort && !next;
    const tested = time === 0 ? 0 : ((next ?? this.steps.at(-1))?.candidates ?? 0);
    /** @type {Record<Clock, number>} */
    const work = {
      expanded: isOver ? this.trace.expanded : (marks.current?.expanded ?? 0),
      candidates: isOver ? this.trace.candidates : Math.floor(tested),
    };
    work[clock] = Math.min(Math.floor(time), this.trace[clock]);
    /** These are the calls since the last expansion began. */
    const turn = this.steps.slice(turnStart, done);
    return { ...marks, done, turn, isOver, isPastTrace, states, discoveries, frontier, work };
  }
}
