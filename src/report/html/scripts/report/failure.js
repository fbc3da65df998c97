// One run in full: its message, its input, the difference, and what it printed.

/** @import { Basis, Cell, Detail, Findings, Problem, Tone } from "../data.js" */
import { badge, html, note } from "../dom.js";
import { diffListing } from "../listing.js";
import { duration, memory } from "../units.js";
import { copyable, forCase } from "./command.js";

export const LEFT_OUT = -1;

/** @type {Record<Basis, string>} */
export const BASES = {
  expected: "Compared with the case's own answer",
  checker: "Decided by the checker or interactor",
  reference: "Compared with the reference's answer",
  agreement: "Compared with the other solutions' answers",
  none: "No answer was compared",
};

/**
 * @param {Cell} cell
 * @returns {Tone}
 */
export function toneOf([verdict, isAsExpected]) {
  if (!isAsExpected) return "bad";
  if (verdict === "AC") return "good";
  return verdict === "skipped" || verdict === "unchecked" ? "plain" : "notable";
}

/** @param {Cell} cell */
export const verdictBadge = (cell) => badge(toneOf(cell), cell[0]);

/**
 * @param {string} caption
 * @param {string | Node | undefined} content
 */
export function captioned(caption, content) {
  const body = typeof content === "string" ? html("pre", {}, content) : content;
  return content ? html("figure", {}, html("figcaption", {}, caption), body) : null;
}

/** @param {Detail} detail */
export function outputViews({ diff, got, transcript, drawing, sanitizer, stdout, stderr }) {
  return [
    captioned("What the sanitizers find", sanitizer),
    captioned("Difference: − expected, + got", diff && html("div", { class: "answers" }, diffListing(diff))),
    captioned("Answer", got),
    captioned("Conversation: < to the solution, > from it", transcript),
    captioned("Trees", drawing),
    captioned("stdout", stdout),
    captioned("stderr", stderr),
  ];
}

/**
 * @param {Findings} findings
 * @param {Problem} problem
 * @param {Problem["cases"][number]} testCase
 * @param {Cell} cell
 */
export function runView({ texts, commands }, { inputCommand }, testCase, cell) {
  const [, isAsExpected, cpuMs, memoryKib, basis, command, position] = cell;
  const detail = /** @type {Detail} */ (texts[position ?? LEFT_OUT] ?? {});
  const input = /** @type {string | undefined} */ (texts[testCase.input ?? LEFT_OUT]);
  const isPartial = position === LEFT_OUT || testCase.input === LEFT_OUT;
  const cost = memoryKib > 0 ? ` · ${duration(cpuMs)} · ${memory(memoryKib)}` : "";
  return [
    detail.message && html("p", { class: "message" }, detail.message),
    note(isAsExpected ? "As expected" : "Not as expected", basis && ` · ${BASES[basis]}`, cost),
    captioned("Input", input),
    ...outputViews(detail),
    isPartial && note("Some details were left out to keep this page small. Repeat the run to see them."),
    copyable("Repeat this run", forCase(commands[command], testCase)),
    copyable("Print the whole input", forCase(inputCommand, testCase)),
  ];
}
