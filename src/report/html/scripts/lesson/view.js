// One lesson, from its heading to its steps.

/** @import { Lesson } from "../data.js" */
/** @import { Place } from "./address.js" */
/** @import { Search } from "./search.js" */
import { code, disclosure, html } from "../dom.js";
import { noticeList } from "../frame.js";
import { isTraced, isWrong } from "./comparison.js";
import { Race } from "./race.js";
import { overviewSection, stepsSection } from "./steps.js";

/** A search of up to this many nodes can be followed a step at a time. */
const MOST_NODES_STEPPED = 40;

/**
 * A small input opens on the first plain search, beside its source. A large one opens on the first
 * solver that expands about the fewest nodes, against the fastest plain search that expands far more:
 * the pair whose pictures differ most, without a straw man.
 * @param {Search[]} all
 * @param {Lesson} lesson
 */
function openingPlace(all, { labels, grid }) {
  const searches = all.every(({ solver }) => isWrong(solver)) ? all : all.filter(({ solver }) => !isWrong(solver));
  if (labels.length <= MOST_NODES_STEPPED || all.length === 1) {
    return { left: (searches.find((search) => !search.isTwoSided) ?? searches[0]).solver.name };
  }
  const entrants = searches.length > 1 ? searches : all;
  const fewest = Math.min(...entrants.map(({ trace }) => trace.expanded));
  const thrifty = entrants.find(({ trace }) => trace.expanded <= 1.25 * fewest) ?? entrants[0];
  const others = entrants.filter((search) => search !== thrifty);
  const wasteful = others.filter(({ trace, isTwoSided }) => trace.expanded > 2 * fewest && !isTwoSided);
  const [rival = others[0]] = wasteful.sort(
    (a, b) => (a.solver.medianMs ?? Infinity) - (b.solver.medianMs ?? Infinity),
  );
  // On a grid every node has the same few candidates, so counting those would add nothing.
  return { left: rival.solver.name, right: thrifty.solver.name, clock: grid ? "expanded" : "candidates" };
}

/** @param {Lesson} lesson */
export function lessonView(lesson) {
  const content = html("div", { class: "lesson" });
  const reveal = () => content.classList.add("revealed");
  const traced = lesson.solvers.filter(isTraced);
  const race = traced.length > 0 && lesson.labels.length > 0 ? new Race(lesson, traced, reveal) : null;
  const raceStep = (/** @type {string[]} */ [left, right]) => {
    race?.open({ left, right, clock: race.timeline.clock });
    race?.element.scrollIntoView();
    race?.playButton.focus();
  };
  const [origin, goal] = [race?.graph.origin, race?.graph.goal].map((node) => lesson.labels[node ?? -1]);
  const title = `${lesson.title ?? lesson.problem}${goal === undefined ? "" : `: from ${origin} to ${goal}`}`;
  const parts = [
    race?.element ??
      html("p", {}, "There is no race to show, since no solution names a node in a ", code("trace"), " call."),
    noticeList(lesson.frame.notices),
    disclosure("The input", () => html("pre", {}, lesson.input)),
    ...(lesson.solvers.length > 0 ? [overviewSection(lesson, reveal), stepsSection(lesson, raceStep)] : []),
  ];
  content.append(...parts.filter((part) => part !== false));
    if (!race) reveal();
  /** @param {Partial<Place>} place With no racers, the lesson chooses them. */
  const open = (place) => race?.open(place.left ? place : { ...openingPlace(race.searches, lesson), ...place });
  return { title, content, race, open };
}
