// What an audit found: the slips under their lines of the source, and the other holes in a list.

/** @import { Findings, Hole, Problem } from "../data.js" */
import { badge, code, disclosure, html, note } from "../dom.js";
import { section } from "../frame.js";
import { diffListing, sourceListing } from "../listing.js";
import { counted } from "../units.js";
import { captioned } from "./failure.js";

/** @param {string} text */
const asSentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/**
 * @param {Hole} hole
 * @param {boolean} isOpen
 */
function holeView(hole, isOpen) {
  const { input, expected, got, saved } = hole;
  const summary = [badge(hole.isOpen ? "bad" : "notable", hole.title), ` ${hole.description}`, saved && " · closed"];
  const content = () => [
    hole.diff && diffListing(hole.diff),
    captioned(`Input: ${counted(input.bytes, "byte")}`, input.text),
    note(expected && ["The answer is ", code(expected), ". "], got && ["It gives ", code(got), ". "], saved && ["Saved in ", code(saved), "."]),
  ];
  return disclosure(summary, content, isOpen);
}

/**
 * The source in pieces, each ending in a line with holes, and those holes after it.
 * @param {string} source
 * @param {Hole[]} slips
 */
function markedSource(source, slips) {
  const lines = source.split("\n");
  const marked = [...new Set(slips.map(({ line }) => line ?? 1))].sort((a, b) => a - b);
  const pieces = [...marked, lines.length].flatMap((end, at) => {
    const start = marked[at - 1] ?? 0;
    const text = lines.slice(start, end).join("\n");
    if (text.trim() === "") return [];
    const listing = sourceListing(text);
    listing.style.counterReset = `line ${start}`;
    if (at === marked.length) return [listing];
    listing.lastElementChild?.classList.add("named");
    const own = slips.filter(({ line }) => line === end);
    return [listing, ...own.map((hole, place) => holeView(hole, at === 0 && place === 0))];
  });
  return html("div", { class: "marked" }, pieces);
}

/**
 * @param {Findings} findings
 * @param {Problem} problem
 */
export function auditSection({ sources }, { audit, solutions }) {
  if (!audit) return null;
  const bySolution = solutions.flatMap(({ name, source }) => {
    const slips = audit.holes.filter(({ solution, line }) => solution === name && line !== null);
    if (slips.length === 0) return [];
    const text = sources[source ?? -1];
    return [html("p", {}, code(name)), ...(text ? [markedSource(text, slips)] : slips.map((hole) => holeView(hole, false)))];
  });
  return section(
    "Holes in the cases",
    audit.effort.map((text) => note(asSentence(text))),
    audit.gaps.map((text) => html("p", {}, asSentence(text))),
    bySolution,
    audit.holes.filter(({ line }) => line === null).map((hole) => holeView(hole, hole.solution !== null)),
  );
}
