// What compare found: each ratio as a dot on its interval.

/** @import { Change, Findings, Problem, Ratio, Timing } from "../data.js" */
import { badge, code, disclosure, html, note, sized, table } from "../dom.js";
import { section } from "../frame.js";
import { counted, duration, logScale, memory, significant } from "../units.js";

const CASES_OPENED = 4;

/** @param {Ratio} ratio */
const ratioText = ([centre, low, high]) =>
  `${significant(centre)}×${low === high ? "" : ` (${significant(low)}–${significant(high)})`}`;

/**
 * @param {0 | 1} isUnclear
 * @param {number} tied
 */
const placeBadge = (isUnclear, tied) =>
  isUnclear ? badge("plain", "unclear") : badge("good", tied > 1 ? "tie" : "fastest");

/**
 * Draws ratios on one logarithmic axis, with a line at 1×.
 * @param {Ratio[]} ratios
 */
function intervalPlotter(ratios) {
  const centres = ratios.map(([centre]) => centre);
  // The axis follows the centres, so that one wild interval does not squeeze all the rest.
  const scale = logScale(Math.min(1, ...centres) / 1.3, Math.max(1.5, ...centres) * 1.3);
  return (/** @type {Ratio} */ ratio) => {
    const [centre, low, high] = ratio.map((value) => Math.min(1, Math.max(0, scale(value))));
    const parts = ["one", "range", "centre"].map((part) => html("i", { class: part }));
    return sized(html("div", { class: "interval", "aria-hidden": "true" }, parts), {
      centre,
      low,
      high,
      one: scale(1),
    });
  };
}

/** @param {Problem} problem */
export function timingSection({ timings, solutions, isFunction, cases }) {
  if (timings.length === 0) return null;
  const timed = new Set(timings.flatMap(({ rows }) => rows.map(([solution]) => solution)));
  const unranked = solutions.filter((_, at) => !timed.has(at)).map(({ name }) => name);
  const caseView = (/** @type {Problem["timings"][number]} */ { case: name, rows }, /** @type {number} */ place) => {
    const ranked = [...rows].sort((a, b) => a[2][0] - b[2][0]);
    const tied = ranked.filter(([, , , isSlower]) => !isSlower).length;
    const outcome =
      tied > 1 ? `no winner; ${tied} are within noise of each other` : `${solutions[ranked[0][0]].name} is the fastest`;
    const content = () => {
      const plot = intervalPlotter(ranked.map(([, , ratio]) => ratio));
      const row = (/** @type {Timing} */ [solution, medianMs, ratio, isSlower, memoryKib, startupMs, isUnclear]) => [
        [
          code(solutions[solution].name),
          " ",
          !isSlower && rows.length > 1 && placeBadge(isUnclear, tied),
        ],
        duration(medianMs),
        plot(ratio),
        ratioText(ratio),
        [memory(memoryKib), startupMs !== null && ` · start-up ${duration(startupMs)}`],
      ];
      return table("timings", ["Solution", "Median", "Log scale, from 1×", "Ratio", "Memory"], ranked.map(row));
    };
    return disclosure([html("b", {}, name), rows.length > 1 && `: ${outcome}`], content, place < CASES_OPENED);
  };
  return section(
    "Timings",
    note(
      `Medians of ${isFunction ? "the call alone" : "the process's CPU time"}, on ${timings.length} of ${counted(cases.length, "case")}. `,
      "Ratios are to the fastest, with 99% intervals. A solution is missing from a case on which it passed a limit.",
    ),
    timings.map(caseView),
    unranked.length > 0 && note(`Not ranked, since they failed or could not run: ${unranked.join(", ")}.`),
  );
}

/**
 * @param {Findings} findings
 * @param {Problem} problem
 */
export function baselineSection({ baseline }, { changes, solutions }) {
  if (changes.length === 0) return null;
  const regressions = (/** @type {Change[]} */ rows) => rows.filter(([, , , direction]) => direction > 0).length;
  const ranked = [...changes].sort((a, b) => regressions(b.rows) - regressions(a.rows));
  const views = ranked.map(({ case: name, rows }, place) => {
    const content = () => {
      const plot = intervalPlotter(rows.map(([, , ratio]) => ratio));
      const row = (/** @type {Change} */ [solution, newMs, ratio, direction, oldMs]) => [
        code(solutions[solution].name),
        `${duration(oldMs)} → ${duration(newMs)}`,
        plot(ratio),
        ratioText(ratio),
        direction === 0 ? "ok" : direction > 0 ? badge("bad", "regressed") : badge("good", "improved"),
      ];
      return table("timings", ["Solution", "Old → new", "Log scale; the line is 1×", "Ratio", "Change"], rows.map(row));
    };
    return disclosure(
      [html("b", {}, name), `: ${counted(regressions(rows), "regression")}`],
      content,
      place < CASES_OPENED,
    );
  });
  return section(
    "Against the baseline",
    note("The sources in ", code(baseline ?? ""), " were raced again in this run."),
    views,
  );
}
