// Says in words why one solver beats another, from their counts and times alone.

/** @import { Solver, Tone } from "../data.js" */
/** @import { Traced } from "./search.js" */
import { badge, code, html } from "../dom.js";
import { counted, significant } from "../units.js";

/** The times come from a short race and have no intervals, so a smaller gap is not called one. */
const CLEAR_GAP = 1.25;

/** @param {number} ratio */
export const times = (ratio) => `${significant(Math.max(ratio, 1 / ratio))}×`;

/**
 * @param {Solver} solver
 * @returns {solver is Traced}
 */
export const isTraced = (solver) => solver.trace !== null;

/** @param {Solver} solver */
export const isRight = ({ verdict }) => verdict === "AC";

/** @param {Solver} solver */
export const isWrong = ({ verdict }) => verdict === "WA";

/**
 * A solver whose answer is not known to be right is marked so wherever it appears.
 * @param {Solver} solver
 */
export const doubtBadge = (solver) =>
  isRight(solver) ? "" : isWrong(solver) ? badge("bad", "wrong") : badge("plain", "unchecked");

/** @param {Solver} solver */
export const answerView = (solver) => [
  solver.answer,
  isRight(solver) ? "" : " ",
  doubtBadge(solver),
  solver.expected === null ? "" : ` (expected ${solver.expected})`,
];

/**
 * Why a solver's speed is not compared, if its answer is not known to be right.
 * @param {Solver[]} solvers
 */
function objection(solvers) {
  const solver = solvers.find(isWrong) ?? solvers.find((one) => !isRight(one));
  if (!solver) return null;
  const why = isWrong(solver) ? " gives a wrong answer" : " gives an answer that nothing confirms";
  return [doubtBadge(solver), " ", code(solver.name), `${why}, so its speed is not compared.`];
}

/**
 * For solvers that have not been timed.
 * @param {Traced[]} pair
 */
function byCounts(pair) {
  const [thrifty, other] = [...pair].sort((a, b) => a.trace.expanded - b.trace.expanded);
  const count = (/** @type {Traced} */ { trace }) => html("b", {}, counted(trace.expanded, "node"));
  return [code(thrifty.name), " expands ", count(thrifty), ", and ", code(other.name), " ", count(other), "."];
}

/**
 * Time is nodes, times candidates for a node, times the time for a candidate: this compares each factor.
 * @param {Traced[]} pair
 */
export function whyItWins(pair) {
  const doubt = objection(pair);
  if (doubt) return doubt;
  if (pair.length === 1) return ["Now choose a rival on the right, and predict which will expand fewer nodes."];
  if (pair.some(({ medianMs }) => medianMs === null)) return byCounts(pair);
  const [winner, loser] = [...pair].sort((a, b) => (a.medianMs ?? 0) - (b.medianMs ?? 0));
  const nodes = winner.trace.expanded / loser.trace.expanded;
  const candidates = winner.trace.candidates / loser.trace.candidates;
  const pace = (winner.medianMs ?? 0) / (loser.medianMs ?? 0);
  if (winner === loser || ![nodes, candidates, pace].every((ratio) => ratio > 0 && ratio < Infinity)) return [];
  const factor = (/** @type {number} */ ratio, /** @type {string} */ less, /** @type {string} */ alike) =>
    Math.max(ratio, 1 / ratio) < CLEAR_GAP
      ? `about as ${alike}`
      : html("b", {}, `${times(ratio)} ${ratio < 1 ? less : "more"}`);
  const outcome =
    pace < 1 / CLEAR_GAP ? [" is ", html("b", {}, `${times(pace)} faster`), " than "] : [" is about as fast as "];
  return [
    [code(winner.name), ...outcome, code(loser.name)],
    [". It expands ", factor(nodes, "fewer", "many"), " nodes"],
    [", tests ", factor(candidates / nodes, "fewer", "many"), " candidates per node"],
    [", and takes ", factor(pace / candidates, "less", "much"), " time per candidate, set-up included."],
  ].flat();
}

/**
 * Whether a step paid, and why if the counts show it.
 * @param {Solver} solver
 * @param {Solver} before
 * @param {Solver[]} solvers
 */
export function judgement(solver, before, solvers) {
  const doubt = objection([solver, before]);
  if (doubt) return html("p", { class: "judgement" }, doubt);
  const ms = solver.medianMs;
  if (!ms || !before.medianMs) return null;
  const pace = ms / before.medianMs;
  const work =
    solver.trace?.candidates && before.trace?.candidates ? solver.trace.candidates / before.trace.candidates : NaN;
  /** @type {[Tone, string, string]} */
  const [tone, label, text] =
    pace < 1 / CLEAR_GAP
      ? ["good", "Pays", `${times(pace)} faster${work >= 1 ? ", since each candidate costs less" : ""}.`]
      : pace > CLEAR_GAP
        ? [
            "notable",
            "Does not pay here",
            `${times(pace)} slower${work <= 1 ? ", since each candidate costs more" : ""}.`,
          ]
        : ["plain", "No clear change", "The times are too close to call."];
  let [earlier, best] = [/** @type {Solver | undefined} */ (before), before];
  while (earlier) {
    if (isRight(earlier) && (earlier.medianMs ?? Infinity) < (best.medianMs ?? Infinity)) best = earlier;
    earlier = solvers.find(({ name }) => name === earlier?.follows);
  }
  const lag = ms / (best.medianMs ?? ms);
  const caveat = tone === "good" && lag > CLEAR_GAP && [" But ", code(best.name), ` is still ${times(lag)} faster.`];
  return html("p", { class: "judgement" }, badge(tone, label), " ", text, caveat);
}
