// One racer's half of the race: its picture, its counters and its levels.

/** @import { Graph } from "./graph.js" */
/** @import { Clock, Moment, Search } from "./search.js" */
import { html, sized } from "../dom.js";
import { counted, duration, grouped } from "../units.js";
import { LevelChart } from "./levels.js";
import { Picture } from "./picture.js";

const LONGEST_PATH_SHOWN = 14;

export class Lane {
  /**
   * @param {HTMLSelectElement} chooser
   * @param {Search} search
   * @param {Graph} graph
   * @param {string[]} labels
   */
  constructor(chooser, search, graph, labels) {
    this.chooser = chooser;
    this.labels = labels;
    this.search = search;
    this.picture = new Picture(graph, labels);
    this.levels = new LevelChart(search);
    this.status = html("span", { class: "status" });
    this.path = html("p", { class: "path" });
    this.counters = { expanded: html("dd"), candidates: html("dd"), frontier: html("dd"), time: html("dd") };
    const titles = ["expanded", "candidates", "in the frontier", "measured time"];
    const counters = Object.entries(this.counters).map(([name, value], at) =>
      html("div", { class: name }, html("dt", {}, titles[at]), value),
    );
    this.element = html(
      "div",
      { class: "lane card" },
      html("div", { class: "row" }, chooser, this.status),
      this.picture.element,
      this.path,
      html("dl", { class: "counters" }, counters),
      html("figure", {}, html("figcaption", {}, "The frontier by level; filled once expanded"), this.levels.element),
    );
  }

  /** @param {Search} search */
  enter(search) {
    const levels = new LevelChart(search);
    this.levels.element.replaceWith(levels.element);
    Object.assign(this, { search, levels });
  }

  /**
   * @param {Clock} clock
   * @param {number} time
   * @param {Lane} rival
   */
  show(clock, time, rival) {
    const { search, counters } = this;
    const moment = search.at(clock, time);
    this.picture.draw(search, moment);
    this.levels.show(moment, Math.max(1, this.levels.tallest, rival.levels.tallest));
    for (const count of /** @type {Clock[]} */ (["expanded", "candidates"])) {
      const isKnown = count === clock || moment.isOver || !moment.isPastTrace;
      counters[count].textContent = grouped(moment.work[count]) + (isKnown ? "" : "+");
      sized(counters[count], {
        share: moment.work[count] / Math.max(1, search.trace[count], rival.search.trace[count]),
      });
    }
    const [ms, rivalMs] = [search, rival.search].map(({ solver }) => solver.medianMs ?? 0);
    counters.time.textContent = moment.isOver && ms > 0 ? duration(ms) : "–";
    sized(counters.time, { share: moment.isOver && ms > 0 ? ms / Math.max(ms, rivalMs) : 0 });
    counters.frontier.textContent = moment.isPastTrace ? "–" : grouped(moment.frontier);
    sized(counters.frontier, {
      share: moment.frontier / Math.max(1, search.trace.peakFrontier, rival.search.trace.peakFrontier),
    });
    this.status.textContent = this.#describe(moment);
    this.status.classList.toggle("over", moment.isOver);
    this.path.textContent = moment.isOver ? this.#pathText() : "";
    this.picture.element.ariaLabel = `${search.solver.name}: ${counted(moment.work.expanded, "node")} expanded. ${this.status.textContent}`;
  }

  /** @param {Moment} moment */
  #describe({ isOver, isPastTrace, current, meeting, work }) {
    const { solver, side } = this.search;
    if (isOver) {
      const hasMet = meeting && side[meeting.node] !== side[meeting.from];
      const remark = hasMet ? `, met at ${this.labels[meeting.node]}` : isPastTrace ? "; only the start is drawn" : "";
      return `Answer ${solver.answer}${remark}`;
    }
    if (isPastTrace) return "Still searching; the rest was counted, not drawn";
    if (current) return `Expanding ${this.labels[current.node]}`;
    return work.candidates > 0 ? "Preparing: nothing is expanded yet" : "Ready";
  }

  #pathText() {
    const { path } = this.search.trace;
    if (path.length === 0) return "No path was found";
    const names = path.map((node) => this.labels[node]);
    const hidden = names.length - LONGEST_PATH_SHOWN;
    if (hidden > 1) names.splice(LONGEST_PATH_SHOWN / 2, hidden, `(${grouped(hidden)} more)`);
    return names.join(" → ");
  }
}
