// One racer's half of the race: its picture, its words, its counters, its levels and its source.

/** @import { Graph } from "./graph.js" */
/** @import { Clock, Moment, Search } from "./search.js" */
import { html, sized } from "../dom.js";
import { counted, duration, grouped } from "../units.js";
import { answerView } from "./comparison.js";
import { LevelChart } from "./levels.js";
import { chainText, narrate, whereabouts } from "./narration.js";
import { Picture } from "./picture.js";
import { SourceView } from "./source.js";

export class Lane {
  status = html("span", { class: "status" });
  narration = html("p", { class: "narration" });
  path = html("p", { class: "path" });
  finding = html("p", { class: "finding", role: "status" });
  counters = { expanded: html("dd"), candidates: html("dd"), frontier: html("dd"), time: html("dd") };
  source = new SourceView();

  /**
   * @param {Search} search
   * @param {Graph} graph
   * @param {string[]} labels
   * @param {(node: number) => void} onPick
   */
  constructor(search, graph, labels, onPick) {
    this.labels = labels;
    this.search = search;
    this.picture = new Picture(graph, labels, onPick);
    this.levels = new LevelChart(search);
    const titles = ["expanded", "candidates", "in the queue", "time"];
    const counters = Object.entries(this.counters).map(([name, value], at) =>
      html("div", { class: name }, html("dt", {}, titles[at]), value),
    );
    this.element = html(
      "div",
      {},
      this.picture.element,
      html("div", { class: "words" }, this.narration, this.path),
      this.finding,
      html("dl", { class: "counters" }, counters),
    );
    const caption = html("figcaption", {}, "Nodes by distance, filled once expanded; a range shows its widest level");
    this.chart = html("figure", {}, caption, this.levels.element);
  }

  /** @param {Search} search */
  enter(search) {
    const levels = new LevelChart(search);
    this.levels.element.replaceWith(levels.element);
    Object.assign(this, { search, levels });
    this.source.open(search.solver.source);
  }

  /**
   * @param {Moment} moment
   * @param {Clock} clock
   * @param {Lane} rival It is this lane itself if there is no other.
   * @param {number | undefined} sought
   */
  show(moment, clock, rival, sought) {
    const { search, labels } = this;
    const named = this.picture.draw(search, moment, sought);
    this.levels.show(moment, Math.max(1, this.levels.tallest, rival.levels.tallest));
    this.source.show(moment, labels);
    this.#count(moment, clock, rival.search);
    this.status.replaceChildren(...(moment.isOver ? ["Answer ", ...answerView(search.solver)] : []));
    this.narration.textContent = narrate(search, moment, labels);
    this.path.textContent = moment.isOver ? chainText(search.trace.path, labels) : "";
    const finding = sought === undefined ? "" : whereabouts(search, moment, sought, labels);
    // A screen reader would say it again at each frame.
    if (this.finding.textContent !== finding) this.finding.textContent = finding;
    const progress = `${search.solver.name}: ${counted(moment.work.expanded, "node")} expanded.`;
    this.picture.element.ariaLabel = named.length > 0 ? `${progress} Labelled: ${named.join(", ")}` : progress;
  }

  /**
   * @param {Moment} moment
   * @param {Clock} clock
   * @param {Search} rival
   */
  #count({ isOver, isPastTrace, work, frontier }, clock, rival) {
    const { search, counters } = this;
    for (const count of /** @type {Clock[]} */ (["expanded", "candidates"])) {
      const isKnown = count === clock || isOver || !isPastTrace;
      counters[count].textContent = grouped(work[count]) + (isKnown ? "" : "+");
      sized(counters[count], { share: work[count] / Math.max(1, search.trace[count], rival.trace[count]) });
    }
    const [ms, rivalMs] = [search, rival].map(({ solver }) => solver.medianMs ?? 0);
    counters.time.textContent = isOver && ms > 0 ? duration(ms) : "–";
    sized(counters.time, { share: isOver && ms > 0 ? ms / Math.max(ms, rivalMs) : 0 });
    counters.frontier.textContent = isPastTrace ? "–" : grouped(frontier);
    sized(counters.frontier, { share: frontier / Math.max(1, search.trace.peakFrontier, rival.trace.peakFrontier) });
  }
}
