// A report of several problems: the failures by name, and then each problem under its heading.

/** @import { Findings, Problem } from "../data.js" */
/** @import { Child } from "../dom.js" */
import { badge, code, disclosure, html } from "../dom.js";
import { section } from "../frame.js";

/** No more problems than this are open at first, and among more only those that failed. */
const MOST_OPENED = 5;

/** @param {Findings} findings */
export function rollCall({ tally, culprits, problems }) {
  const places = new Map(problems.map(({ name }, at) => [name, at]));
  const items = culprits.map(({ problem, title, isAtFault, what }) => {
    const id = `problem-${places.get(problem)}`;
    const link = html("a", { href: `#${id}` }, code(title));
    link.addEventListener("click", () => document.querySelector(`#${id} > details`)?.setAttribute("open", ""));
    const mark = isAtFault ? badge("bad", "failed") : badge("notable", "in doubt");
    return html("li", {}, mark, " ", places.has(problem) ? link : code(title), `: ${what}`);
  });
  return tally !== null && section(tally, html("ul", { class: "notices" }, items));
}

/**
 * Those that failed come first.
 * @param {Findings} findings
 * @param {(problem: Problem) => string} titleOf
 * @param {(problem: Problem) => Child[]} sectionsOf
 */
export function problemList({ problems, culprits }, titleOf, sectionsOf) {
  const named = new Set(culprits.map(({ problem }) => problem));
  const entries = [...problems.entries()];
  entries.sort(([, a], [, b]) => Number(named.has(b.name)) - Number(named.has(a.name)));
  return entries.map(([at, problem], place) => {
    const isOpen = place < MOST_OPENED && (problems.length <= MOST_OPENED || named.has(problem.name));
    const heading = html("h2", { class: "problem" }, titleOf(problem));
    return html("article", { id: `problem-${at}` }, disclosure(heading, () => sectionsOf(problem), isOpen));
  });
}
