// One student's page: their marks, their failures, where their time went, and their search beside the model's.

/** @import { FeedbackPage, Lesson } from "./data.js" */
import { badge, code, html, note, table } from "./dom.js";
import { readData, section, themeButton } from "./frame.js";
import { heatView } from "./heat.js";
import { isTraced } from "./lesson/comparison.js";
import { Race } from "./lesson/race.js";
import { duration } from "./units.js";

const SLOWEST_SHOWN = 5;

/** @param {{ score: number | null, maxScore: number | null }} mark */
function points({ score, maxScore }) {
  const rounded = (/** @type {number} */ value) => String(Number(value.toFixed(4)));
  return (score === null ? "not marked" : rounded(score)) + (maxScore === null ? "" : ` of ${rounded(maxScore)}`);
}

/** @param {FeedbackPage["marks"]} marks */
function marksSection({ parts, reason }) {
  const rows = parts.map((part) => [code(part.name), points(part), part.note]);
  return section("Marks", reason && html("pre", {}, reason), html("div", { class: "card" }, table("marks", ["Part", "Points", ""], rows)));
}

/** @param {FeedbackPage["marks"]} marks */
function failureSection({ failures }) {
  const cards = failures.map(({ verdict, case: name, message, texts }) =>
    html(
      "div",
      { class: "card" },
      html("p", {}, badge("bad", verdict), " on ", code(name)),
      html("p", { class: "said" }, message),
      texts.flatMap(([label, text]) => [note(label), html("pre", {}, text)]),
    ),
  );
  return cards.length > 0 && section("The first failure of each kind", cards);
}

/** @param {FeedbackPage} page */
function timeSection({ cases, heat, source }) {
  const slowest = cases.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms);
  const rows = slowest.slice(0, SLOWEST_SHOWN).map((one) => [code(one.case), one.verdict, duration(one.ms)]);
  const lines = heat
    ? [note("Each line's share, on ", code(heat.case), ":"), heatView(heat, () => source ?? undefined)]
    : note("Its lines could not be profiled on any open case that it passed.");
  const times = html("div", { class: "card" }, table("", ["Slowest cases", "Verdict", "CPU time"], rows));
  return rows.length > 0 && section("Where the time went", times, lines);
}

/** @param {Lesson} lesson The student's solver is its first. */
function searchSection(lesson) {
  const [own, model] = lesson.solvers;
  if (!isTraced(own) || lesson.labels.length === 0) {
    const why = "Its trace cannot be true: it finds nodes from others that it never expands. Call trace.expand for each.";
    return own.hasUntrueTrace && section("Your search", note(why));
  }
  const race = new Race(lesson, lesson.solvers.filter(isTraced), () => {});
  race.open({ left: own.name, right: model?.name, at: "Infinity" });
  return section(model?.trace ? "Your search beside the model's" : "Your search", note("On ", code(lesson.case), "."), race.element);
}

/** @param {FeedbackPage} page */
function showFeedback(page) {
  const { marks } = page;
  document.title = `${page.name} · ${page.problem}`;
  const tone = marks.score === null ? "notable" : marks.score === marks.maxScore ? "good" : "plain";
  const header = html(
    "header",
    { class: "top" },
    html("div", {}, html("h1", {}, page.name), note(page.problem)),
    html("div", { class: "row" }, html("span", { id: "conclusion" }, badge(tone, points(marks))), themeButton()),
  );
  const parts = [marksSection(marks), failureSection(marks), timeSection(page), page.race && searchSection(page.race)];
  document.body.append(header, html("main", {}, parts));
}

showFeedback(/** @type {FeedbackPage} */ (readData()));
