// A solver's source, with the trace calls of the current step marked.

/** @import { Moment } from "./search.js" */
import { html } from "../dom.js";
import { sourceListing } from "../listing.js";

const NODES_NOTED = 4;

export class SourceView {
  element = html("div", { class: "source" });
  /** @type {Element[]} */
  #marked = [];

  /** @param {string} source */
  open(source) {
    const listing = source ? sourceListing(source) : html("p", { class: "note" }, "Its source is not shown.");
    listing.tabIndex = 0;
    this.element.replaceChildren(listing);
  }

  /**
   * Each call made for the current node is noted with the nodes that it named. The last is current.
   * @param {Moment} moment
   * @param {string[]} labels
   */
  show({ turn, isPastTrace }, labels) {
    const listing = /** @type {HTMLElement} */ (this.element.firstElementChild);
    for (const line of this.#marked) ["data-nodes", "aria-current"].forEach((name) => line.removeAttribute(name));
    const calls = isPastTrace ? [] : turn.filter(({ line }) => listing.children[line - 1]);
    this.#marked = [...new Set(calls.map(({ line }) => line))].map((number) => {
      const names = calls.filter(({ line }) => line === number).map(({ node }) => labels[node]);
      const line = listing.children[number - 1];
      line.setAttribute(
        "data-nodes",
        names.slice(0, NODES_NOTED).join(", ") + (names.length > NODES_NOTED ? ", …" : ""),
      );
      return line;
    });
    const last = calls.at(-1);
    if (!last) return;
    const current = /** @type {HTMLElement} */ (listing.children[last.line - 1]);
    current.setAttribute("aria-current", "step");
    // Only the listing scrolls, and only when it must, so that the eye keeps its place.
    const first = /** @type {HTMLElement} */ (this.#marked[0]);
    const isInView = (/** @type {HTMLElement} */ { offsetTop, offsetHeight }) =>
      offsetTop >= listing.scrollTop && offsetTop + offsetHeight <= listing.scrollTop + listing.clientHeight;
    if (!isInView(first)) listing.scrollTop = first.offsetTop - 3 * first.offsetHeight;
    if (!isInView(current)) listing.scrollTop = current.offsetTop + 2 * current.offsetHeight - listing.clientHeight;
  }
}
