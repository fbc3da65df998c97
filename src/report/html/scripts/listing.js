// Source code and differences, a line an element.

import { html } from "./dom.js";

/** @type {Record<string, "del" | "ins" | undefined>} */
const CHANGE_TAGS = { "-": "del", "+": "ins" };

/** @param {string} text */
const linesOf = (text) => text.replace(/\n$/, "").split("\n");

/** @param {string} source */
export function sourceListing(source) {
  return html(
    "pre",
    { class: "listing numbered" },
    linesOf(source).map((line) => html("span", {}, line)),
  );
}

/** @param {string} diff */
export function diffListing(diff) {
  const lines = linesOf(diff).map((line) =>
    line === "@"
      ? html("span", { class: "gap" }, "⋯\n")
      : html(CHANGE_TAGS[line[0]] ?? "span", {}, `${line[0]} ${line.slice(1)}\n`),
  );
  return html("pre", { class: "listing" }, lines);
}

/** @param {string} diff */
export function diffSize(diff) {
  const signs = linesOf(diff).map((line) => line[0]);
  const [added, removed] = ["+", "-"].map((wanted) => signs.filter((sign) => sign === wanted).length);
  return `+${added} −${removed} lines`;
}
