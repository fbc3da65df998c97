// Says in words what a search is doing, and how it came to a node.

/** @import { Moment, Search } from "./search.js" */
import { counted, grouped } from "../units.js";
import { EXPAND, FOUND, RELAX, WAITING } from "./search.js";

const QUEUED_NAMED = 6;
/** A chain with more letters than this loses its middle, so that it fits on a line. */
const LONGEST_CHAIN = 64;

/**
 * @param {number[]} nodes
 * @param {string[]} labels
 */
export function chainText(nodes, labels) {
  const names = nodes.map((node) => labels[node]);
  const whole = names.join(" → ");
  if (whole.length <= LONGEST_CHAIN || names.length < 6) return whole;
  const kept = Math.max(2, Math.floor((LONGEST_CHAIN * names.length) / whole.length) - 2);
  return [...names.slice(0, kept), `(${grouped(names.length - kept - 1)} more)`, names.at(-1)].join(" → ");
}

/**
 * The waiting nodes of one side, in the order in which they will be expanded. That is the true
 * order of a stack or a heap too. Those that never are come last, as they were queued.
 * @param {Search} search
 * @param {Moment} moment
 * @param {number} side
 */
function queueOf({ steps, side: sideOf }, { done, states }, side) {
  const coming = steps.slice(done).filter(({ kind }) => kind === EXPAND);
  const nodes = [...coming, ...steps.slice(0, done)].map(({ node }) => node);
  return [...new Set(nodes.filter((node) => states[node] === WAITING && sideOf[node] === side))];
}

/**
 * Only a plain queue tells the order of nodes that are never expanded.
 * @param {Search} search
 * @param {Moment} moment
 * @param {number[]} queue
 * @param {number} most
 * @param {string[]} labels
 */
function queueText({ isFirstInFirstOut, lastExpansion }, { done }, queue, most, labels) {
  const shown = queue.slice(0, most);
  const unordered = isFirstInFirstOut ? [] : shown.filter((node) => lastExpansion[node] < done);
  const names = shown.map((node) => labels[node]);
  if (unordered.length > 1) names.push(`in some order ${names.splice(-unordered.length).join(", ")}`);
  return (names.join(", ") || "empty") + (queue.length > most ? ` and ${grouped(queue.length - most)} more` : "");
}

/**
 * Such as "Expanding dot. Queue: lot, dog".
 * @param {Search} search
 * @param {Moment} moment
 * @param {string[]} labels
 */
export function narrate(search, moment, labels) {
  const { current, meeting, isOver, isPastTrace, work } = moment;
  if (isPastTrace)
    return isOver ? "Only the start of this search is drawn." : "Still searching: the rest was counted, not drawn.";
  if (isOver && !current) return "It answered without expanding a node.";
  const idle = work.candidates > 0 ? "Preparing: nothing is expanded yet." : "Ready.";
  const estimate = current && search.estimates.get(current.node);
  const action = current ? `Expanding ${labels[current.node]}${estimate ? `, estimate ${estimate}` : ""}.` : idle;
  if (meeting && (isOver || moment.turn.includes(meeting))) {
    const hasMet = search.level[meeting.node] > 0 && search.side[meeting.node] !== search.side[meeting.from];
    return `${action} ${hasMet ? "The two sides meet at" : "Found"} ${labels[meeting.node]}.`;
  }
  const queues = (search.isTwoSided ? [0, 1] : [0]).map((side) => queueOf(search, moment, side));
  if (isOver && queues.some((queue) => queue.length === 0)) return `${action} The queue is empty, so the search ends.`;
  const most = QUEUED_NAMED / queues.length;
  const [near, far] = queues.map((queue) => queueText(search, moment, queue, most, labels));
  return far ? `${action} Queue: ${near}. From ${labels[search.farStart]}: ${far}` : `${action} Queue: ${near}`;
}

/**
 * When and by which chain a search has reached a node. What is still to come is not given away.
 * @param {Search} search
 * @param {Moment} moment
 * @param {number} node
 * @param {string[]} labels
 */
export function whereabouts(search, { done, isOver, isPastTrace }, node, labels) {
  const name = labels[node];
  const chain = search.chainTo(node, done);
  const own = search.steps.slice(0, done).filter((step) => step.node === node);
  if (chain.length === 0 && isPastTrace) return `${name} is not reached in the part that is drawn.`;
  if (chain.length === 0) return `${name} is ${isOver ? "never reached" : "not reached yet"}.`;
  const expansion = own.find(({ kind }) => kind === EXPAND);
  const waiting = isOver ? "never expanded" : "not expanded yet";
  const fate = expansion ? `expanded at step ${grouped(expansion.expanded)}` : waiting;
const { expanded, candidates, kind } = own[0];
  const ending = kind === FOUND || (!expansion && isPastTrace) ? "" : `, and ${fate}`;
  if (chain.length === 1) return `${name} is where it starts${ending}.`;
  const when = `at step ${grouped(expanded)} (${counted(Math.floor(candidates), "candidate")})`;
  const improvement = own.slice(1).findLast((step) => step.kind === RELAX);
  const again = improvement ? `, then at step ${grouped(improvement.expanded)} more cheaply` : "";
  return `${name} is reached ${when}${again} by ${chainText(chain, labels)}${ending}.`;
}
