// The verdict matrix: a row for each solution, and a button for each run.

/** @import { Cell, Findings, Problem, Solution, Tone } from "../data.js" */
import { badge, button, chooser, code, disclosure, html, note } from "../dom.js";
import { section } from "../frame.js";
import { counted, duration, grouped, largest, memory } from "../units.js";
import { runView, toneOf, verdictBadge } from "./failure.js";

/** A browser takes seconds to lay out 50,000 buttons, and nobody can read them at once. */
const CASES_A_PAGE = 40;
const FAILURES_OPENED = 3;
/** @type {Tone[]} */
const WORST_FIRST = ["bad", "notable", "plain", "good"];
/** @type {Record<string, string | undefined>} */
const VERDICT_MARKS = { AC: "·", IE: "!", skipped: "–", unchecked: "?" };
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** @type {[string, (cell: Cell) => boolean][]} */
const CASE_FILTERS = [
  ["All cases", () => true],
  ["Cases that are not all AC", ([verdict]) => verdict !== "AC"],
  ["Cases that are not as expected", ([, isAsExpected]) => !isAsExpected],
];

/** @param {string} verdict */
const markOf = (verdict) => VERDICT_MARKS[verdict] ?? verdict[0];

/** @param {Solution} solution */
const runsOf = (solution) => solution.cells.filter((cell) => cell !== null);

/**
 * @param {Findings} findings
 * @param {Problem} problem
 */
export function verdictSection(findings, problem) {
  const solutions = problem.solutions.filter((solution) => solution.cells.some(Boolean));
  if (solutions.length === 0) return null;
  const sheet = html("div", { class: "scrolls" });
  const pager = html("span");
  const filter = (/** @type {number} */ choice) => {
    const isWanted = (/** @type {Cell | null} */ cell) => cell && CASE_FILTERS[choice][1](cell);
    const wanted = [...problem.cases.keys()].filter((at) => solutions.some(({ cells }) => isWanted(cells[at])));
    const firsts = [...wanted.keys()].filter((at) => at % CASES_A_PAGE === 0);
    const turnTo = (/** @type {number} */ page) => {
      const shown = wanted.slice(firsts[page], firsts[page] + CASES_A_PAGE);
      sheet.replaceChildren(wanted.length > 0 ? matrix(findings, problem, solutions, shown) : note("There are none."));
    };
    const pages = firsts.map(
      (first) =>
        `${grouped(first + 1)}–${grouped(Math.min(first + CASES_A_PAGE, wanted.length))} of ${grouped(wanted.length)}`,
    );
    pager.replaceChildren(pages.length > 1 ? chooser("Page of cases", pages, turnTo) : "");
    turnTo(0);
  };
  filter(0);
  const limits = `${problem.timeLimitMs / 1000} s and ${memory(problem.memoryLimitKib)}`;
  const filters = chooser(
    "Cases to show",
    CASE_FILTERS.map(([label]) => label),
    filter,
  );
  return section(
    "Verdicts",
    note(
      `${counted(solutions.length, "solution")} on ${counted(problem.cases.length, "case")}, within ${limits}. ✓ means as expected. Open a cell to see its run.`,
    ),
    html("div", { class: "card" }, html("div", { class: "row" }, filters, pager, verdictLegend(solutions)), sheet),
    firstSurprises(findings, problem),
  );
}

/** @param {Solution[]} solutions */
function verdictLegend(solutions) {
  /** @type {Map<string, Cell>} */
  const kinds = new Map();
  for (const cell of solutions.flatMap(runsOf)) kinds.set(cell[1] ? cell[0] : `${cell[0]}, not as expected`, cell);
  const keys = [...kinds].map(([label, cell]) =>
    html("span", {}, html("span", { class: `cell ${toneOf(cell)}` }, markOf(cell[0])), label),
  );
  return html("div", { class: "legend" }, keys);
}

/**
 * @param {Findings} findings
 * @param {Problem} problem
 * @param {Solution[]} solutions
 * @param {number[]} shown Positions of cases.
 */
function matrix(findings, problem, solutions, shown) {
  const cellButton = (/** @type {Solution} */ solution, /** @type {number} */ at) => {
    const [cell, testCase] = [solution.cells[at], problem.cases[at]];
    if (!cell) return null;
    const title = `${solution.name} on ${testCase.name}`;
    const label = `${cell[0]}${cell[1] ? "" : ", not as expected"}: ${title}`;
    const open = () => showDialog([verdictBadge(cell), ` ${title}`], runView(findings, testCase, cell));
    return button(markOf(cell[0]), open, {
      class: `cell ${toneOf(cell)}`,
      tabindex: -1,
      title: label,
      "aria-label": label,
    });
  };
  const buttons = solutions.map((solution) => shown.map((at) => cellButton(solution, at)));
  const titles = ["Solution", "Overall", "Peak time", "Memory"].map((title) => html("th", { scope: "col" }, title));
  const names = shown.map((at) => problem.cases[at].name);
  const heads = names.map((name) => html("th", { scope: "col", class: "case", title: name }, html("span", {}, name)));
  const rows = solutions.map((solution, at) =>
    html(
      "tr",
      {},
      overview(solution),
      buttons[at].map((one) => html("td", { class: "run" }, one)),
    ),
  );
  moveByArrows(buttons);
  return html("table", { class: "matrix" }, html("thead", {}, html("tr", {}, titles, heads)), html("tbody", {}, rows));
}

/** @param {Solution} solution */
function overview(solution) {
  const runs = runsOf(solution);
  const rank = (/** @type {Cell} */ cell) => WORST_FIRST.indexOf(toneOf(cell));
  const worst = runs.reduce((first, second) => (rank(second) < rank(first) ? second : first));
  const tone = solution.isUnmet ? "bad" : toneOf(worst);
  const sign = { bad: "✗ ", notable: "✓ ", good: "✓ ", plain: "" }[tone];
  const peakKib = largest(runs.map((cell) => cell[3]));
  return [
    html("th", { scope: "row", title: solution.name }, code(solution.name)),
    html("td", { title: `Expected: ${solution.expect}` }, badge(tone, sign + worst[0])),
    html("td", { class: "amount" }, peakKib > 0 && duration(largest(runs.map((cell) => cell[2])))),
    html("td", { class: "amount" }, peakKib > 0 && memory(peakKib)),
  ];
}

/**
 * Makes the matrix one stop for the Tab key.
 * @param {(HTMLButtonElement | null)[][]} buttons
 */
function moveByArrows(buttons) {
  let stop = buttons.flat().find(Boolean);
  stop?.setAttribute("tabindex", "0");
  buttons.forEach((row, top) =>
    row.forEach((one, left) => {
      one?.addEventListener("focus", () => {
        stop?.setAttribute("tabindex", "-1");
        one.tabIndex = 0;
        stop = one;
      });
      one?.addEventListener("keydown", (event) => {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        buttons[top + arrow[0]]?.[left + arrow[1]]?.focus();
      });
    }),
  );
}

/**
 * @param {import("../dom.js").Child[]} title
 * @param {import("../dom.js").Child[]} content
 */
function showDialog(title, content) {
  const heading = html(
    "header",
    { class: "top" },
    html("h3", { id: "run" }, title),
    button("Close", () => dialog.close()),
  );
  const dialog = html("dialog", { "aria-labelledby": "run", closedby: "any" }, heading, content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Each solution's first unexpected verdict. The notices have a compiler's message already.
 * @param {Findings} findings
 * @param {Problem} problem
 */
function firstSurprises(findings, problem) {
  const isSurprise = (/** @type {Cell | null} */ cell) => cell && !cell[1] && cell[0] !== "CE";
  const surprising = problem.solutions.filter(({ cells }) => cells.some(isSurprise));
  return surprising.map(({ name, cells }, place) => {
    const at = cells.findIndex(isSurprise);
    const [cell, testCase] = [/** @type {Cell} */ (cells[at]), problem.cases[at]];
    const others = cells.filter(isSurprise).length - 1;
    const more = others > 0 && `, and ${counted(others, "other case")}`;
    const summary = [verdictBadge(cell), " ", code(name), ` on ${testCase.name}`, more];
    return disclosure(summary, () => runView(findings, testCase, cell), place < FAILURES_OPENED);
  });
}
