// The lesson page.

/** @import { Lesson, Solver } from "../data.js" */
/** @import { Traced } from "./search.js" */
import { code, disclosure, html } from "../dom.js";
import { noticeList, pageHeader, readData } from "../frame.js";
import { Race } from "./race.js";
import { overviewSection, stepsSection } from "./steps.js";

/**
 * @param {Solver} solver
 * @returns {solver is Traced}
 */
const isTraced = (solver) => solver.trace !== null;

/**
 * The solver that expands the fewest nodes, against the fastest of those that expand far more:
 * the pair whose pictures differ most, without a straw man.
 * @param {Traced[]} solvers
 */
function openingPair(solvers) {
  const ranked = [...solvers].sort((a, b) => a.trace.expanded - b.trace.expanded);
  const [fewest, most] = [ranked[0], ranked[ranked.length - 1]];
  const wasteful = ranked.filter(({ trace }) => trace.expanded > 3 * fewest.trace.expanded);
  const [rival = most] = wasteful.sort((a, b) => (a.medianMs ?? Infinity) - (b.medianMs ?? Infinity));
  return [rival.name, fewest.name];
}

/** @param {Lesson} lesson */
function showLesson(lesson) {
  const traced = lesson.solvers.filter(isTraced);
  const race = traced.length > 0 && lesson.labels.length > 0 ? new Race(lesson, traced) : null;
  race?.match(openingPair(traced));
  const raceStep = (/** @type {string[]} */ names) => {
    race?.match(names);
    race?.playButton.focus();
    race?.element.scrollIntoView();
    race?.play();
  };
  const [origin, goal] = [race?.graph.origin, race?.graph.goal].map((node) => lesson.labels[node ?? -1]);
  const title = `${lesson.title ?? lesson.problem}${goal === undefined ? "" : `: from ${origin} to ${goal}`}`;
  const content = html(
    "main",
    {},
    noticeList(lesson.frame.notices),
    race?.element ??
      html("p", {}, "There is no race to show, since no solution names a node in a ", code("trace"), " call."),
    disclosure("The input", () => html("pre", {}, lesson.input)),
    lesson.solvers.length > 0 && [overviewSection(lesson), stepsSection(lesson, raceStep)],
  );
  document.body.append(pageHeader(lesson.frame, title, lesson.case), content);
}

showLesson(/** @type {Lesson} */ (readData()));
