// Replays one solver's trace: what its search had done at any moment.

/** @import { Solver, Trace } from "../data.js" */

export const [START, EXPAND, DISCOVER, FOUND] = [0, 1, 2, 3];
export const [UNSEEN, WAITING, EXPANDED] = [0, 1, 2];

/** @typedef {"candidates" | "expanded"} Clock What the race counts as time. */
/** @typedef {Solver & { trace: Trace }} Traced */
/** @typedef {{ kind: number, node: number, from: number } & Record<Clock, number>} Step The counts include the step. */
/** @typedef {ReturnType<Search["at"]>} Moment */

export class Search {
  /**
   * @param {Traced} solver
   * @param {number} nodeCount
   * @param {number} origin Side 0 grows from this node, and side 1 from any other start.
   */
  constructor(solver, nodeCount, origin) {
    this.solver = solver;
    this.trace = solver.trace;
    /** @type {Step[]} */
    this.steps = [];
    this.side = new Uint8Array(nodeCount);
    /** Steps from a node's own start, or -1 if the search never reaches it. */
    this.level = new Int32Array(nodeCount).fill(-1);
    const { events } = this.trace;
    for (let [at, candidates, expanded] = [0, 0, 0]; at < events.length; at += 4) {
      const [kind, node, from, tested] = events.slice(at, at + 4);
      candidates += tested;
      expanded += Number(kind === EXPAND);
      this.steps.push({ kind, node, from, candidates, expanded });
      if (kind === FOUND || this.level[node] >= 0) continue;
      this.level[node] = kind === DISCOVER ? Math.max(0, this.level[from]) + 1 : 0;
      this.side[node] = kind === START ? Number(node !== origin) : this.side[from];
    }
  }

  /**
   * When a step shows. An expansion waits for its first candidate, so that it shows with what it finds.
   * @param {Step} step
   * @param {Clock} clock
   */
  static timeOf(step, clock) {
    return step[clock] + Number(clock === "candidates" && step.kind === EXPAND);
  }

  /**
   * The times at which the work on a node is complete.
   * @param {Clock} clock
   */
  pauses(clock) {
    return [...this.steps.filter(({ kind }) => kind === EXPAND).map((step) => step[clock]), this.trace[clock]];
  }

  /**
   * Replays from the beginning: at 40,000 steps that is still far less than a frame.
   * @param {Clock} clock
   * @param {number} time
   */
  at(clock, time) {
    const isOver = time >= this.trace[clock];
    const states = new Uint8Array(this.level.length);
    /** @type {Step[]} */
    const discoveries = [];
    /** @type {{ current?: Step, meeting?: Step, next?: Step }} */
    const marks = {};
    let frontier = 0;
    for (const step of this.steps) {
      if (!isOver && Search.timeOf(step, clock) > time) {
        marks.next = step;
        break;
      }
      if (step.kind === FOUND) {
        marks.meeting = step;
        continue;
      }
      const state = step.kind === EXPAND ? EXPANDED : WAITING;
      frontier += Number(state === WAITING) - Number(states[step.node] === WAITING);
      states[step.node] = state;
      if (step.kind === EXPAND) marks.current = step;
      if (step.kind === DISCOVER) discoveries.push(step);
    }
    const isPastTrace = this.trace.isCutShort && !marks.next;
    /** @type {Record<Clock, number>} */
    const work = {
      expanded: isOver ? this.trace.expanded : (marks.current?.expanded ?? 0),
      candidates: isOver ? this.trace.candidates : ((marks.next ?? this.steps.at(-1))?.candidates ?? 0),
    };
    work[clock] = Math.min(time, this.trace[clock]);
    return { ...marks, isOver, isPastTrace, states, discoveries, frontier, work };
  }
}
