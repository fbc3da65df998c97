// The steps from each solver to the next: the idea, what it saved, and the change to the source.

/** @import { Lesson, Solver } from "../data.js" */
import { badge, button, code, disclosure, html, note, sized, table } from "../dom.js";
import { noticeList, section } from "../frame.js";
import { heatView } from "../heat.js";
import { diffListing, diffSize, sourceListing } from "../listing.js";
import { duration, grouped, largest, logScale } from "../units.js";
import { answerView, doubtBadge, isRight, judgement, times } from "./comparison.js";

const LONGEST_DIFF_OPENED = 45;
const LONGEST_TITLE = 40;

/** @typedef {{ title: string, of: (solver: Solver) => number | undefined, text: (value: number) => string }} Measure */

/** @type {Measure[]} */
const MEASURES = [
  { title: "Nodes expanded", of: ({ trace }) => trace?.expanded, text: grouped },
  { title: "Candidates tested", of: ({ trace }) => trace?.candidates, text: grouped },
  { title: "Measured time", of: ({ medianMs }) => medianMs ?? undefined, text: duration },
];

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 */
const prose = (text) => text.split("`").map((part, at) => (at % 2 === 1 ? code(part) : part));

/** @param {Solver} solver */
const untraced = ({ hasUntrueTrace }) => (hasUntrueTrace ? "untrue trace" : "untraced");

/**
 * A link that leaves the address alone, since that holds the race.
 * @param {Solver} solver
 * @param {number} at
 */
function stepLink(solver, at) {
  const link = html("a", { href: `#step-${at + 1}` }, code(solver.name));
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const step = document.getElementById(`step-${at + 1}`);
    step?.scrollIntoView();
    step?.focus({ preventScroll: true });
  });
  return link;
}

/**
 * @param {Lesson} lesson
 * @param {() => void} onReveal
 */
export function overviewSection({ solvers, isFunction }, onReveal) {
  const columns = MEASURES.map(({ of, text }) => {
    const values = solvers
      .map(of)
      .filter((value) => value !== undefined)
      .filter((value) => value > 0);
    const least = Math.min(...values);
    const best = Math.min(...solvers.filter(isRight).map((solver) => of(solver) || Infinity));
    const scale = logScale(least / 2, largest(values));
    return (/** @type {Solver} */ solver) => {
      const value = of(solver);
      if (value === undefined) return html("span", { class: "note" }, solver.trace ? "not timed" : untraced(solver));
      const amount = html(value === best && isRight(solver) ? "b" : "span", {}, text(value));
      return sized(html("div", { class: "gauge" }, amount, html("i")), { share: value > 0 ? scale(value) : 0 });
    };
  });
  const rows = solvers.map((solver, at) => [
    stepLink(solver, at),
    ...columns.map((column) => column(solver)),
    solver.trace && grouped(solver.trace.peakFrontier),
    answerView(solver),
  ]);
  const outcome = html(
    "div",
    { class: "card outcome", tabindex: -1 },
    table("overview stacks", ["Solver", ...MEASURES.map(({ title }) => title), "Longest queue", "Answer"], rows),
  );
  // The button goes, so the focus moves to what it brings.
  const reveal = () => {
    onReveal();
    outcome.focus();
  };
  return section(
    "What each solver did",
    note(
      "A node is expanded when its neighbours are looked for, and a candidate is one test of a possible neighbour. ",
      "Candidates differ in price, so the fewest is not always the fastest. Bars are logarithmic; times are medians with tracing off.",
      !isFunction && " A program's time includes starting it and reading its input.",
    ),
    html(
      "p",
      { class: "card unrevealed row" },
      "The results are hidden until a race has been run.",
            button("Show them now", reveal),
    ),
    outcome,
);
}

/**
 * @param {Lesson} lesson
 * @param {(names: string[]) => void} onRace
 */
export function stepsSection({ solvers, frame, why }, onRace) {
  const sourceOf = (/** @type {string} */ name) => solvers.find((one) => one.name === name)?.source;
  const cards = solvers.map((solver, at) => {
    const before = solvers.find(({ name }) => name === solver.follows);
    const colon = solver.idea.indexOf(": ");
    const hasTitle = colon > 0 && colon < LONGEST_TITLE;
    const idea = hasTitle
      ? solver.idea.slice(colon + 2).replace(/^\p{Ll}(?=\p{Ll}* )/u, (first) => first.toUpperCase())
      : solver.idea;
    const isInChain = before || solvers.some(({ follows }) => follows === solver.name);
    const { diff } = solver;
    const change = solver.isStepMissing ? solver.change.replace(/`[^`]*`/, "$& (not on this page)") : solver.change;
    const heat = why.find(({ sides }) => sides[0].name === before?.name && sides[1]?.name === solver.name);
    return html(
      "article",
      { class: "step card", id: `step-${at + 1}`, tabindex: -1 },
      html(
        "h3",
        { class: "row" },
        isInChain && html("span", { class: "number" }, String(at + 1)),
        hasTitle && solver.idea.slice(0, colon),
        code(solver.name),
        doubtBadge(solver),
        !solver.trace && badge("plain", untraced(solver)),
        before?.trace && solver.trace && button("Race this step", () => onRace([before.name, solver.name])),
      ),
      html(
        "div",
        { class: "pair" },
        html("div", {}, html("p", { class: "idea" }, prose(idea)), note(prose(change))),
        html("div", { class: "outcome" }, savings(solver, before), before && judgement(solver, before, solvers)),
      ),
      heat && html("div", { class: "outcome" }, note("Where the cost lies, on ", code(heat.case), ":"), heatView(heat, sourceOf)),
      noticeList(frame.notices.filter(({ about }) => about === solver.name)),
      diff &&
        disclosure(
          ["The change from ", code(solver.follows ?? ""), `: ${diffSize(diff)}`],
          () => diffListing(diff),
          diff.split("\n").length <= LONGEST_DIFF_OPENED,
        ),
      disclosure("The source", () => sourceListing(solver.source)),
    );
  });
  return section(
    "Step by step",
    note(
      "Every number is from this run, on this one input. Another input can reverse a result: on a tiny one, setting up costs more than it saves.",
    ),
    cards,
  );
}

/**
 * @param {Solver} solver
 * @param {Solver | undefined} before
 */
function savings(solver, before) {
  const rows = MEASURES.flatMap(({ title, of, text }) => {
    const [now, old] = [of(solver), before && of(before)];
    if (now === undefined) return [];
    if (old === undefined) return [[title, "", html("b", {}, text(now)), ""]];
    const ratio = now / old;
    if (before && !(isRight(solver) && isRight(before))) return [[title, text(old), text(now), ""]];
    const change =
      now === old || Math.abs(ratio - 1) < 0.005
        ? "the same"
        : now * old > 0 && `${ratio < 1 ? "▼" : "▲"} ${times(ratio)}`;
    return [[title, text(old), html("b", {}, text(now)), change]];
  });
  return table("savings", before ? ["", "Before", "Now", "Change"] : [], rows);
}
