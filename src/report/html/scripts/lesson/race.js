// The race: two searches under one clock, which counts work and not seconds.

/** @import { Lesson } from "../data.js" */
/** @import { Clock, Traced } from "./search.js" */
import { button, chooser, html, note } from "../dom.js";
import { grouped, largest } from "../units.js";
import { whyItWins } from "./comparison.js";
import { joinSearches } from "./graph.js";
import { Lane } from "./lane.js";
import { layOut } from "./layout.js";
import { Search } from "./search.js";

const SLIDER_STEPS = 1000;
const LONGEST_PLAY_MS = 14_000;
const SLOWEST_EXPANSION_MS = 700;
/** The winner gets at least this much of the slider, or a lopsided race would be won in one frame. */
const WINNER_SHARE = 0.45;
/** @type {[Clock, string][]} */
const CLOCKS = [
  ["candidates", "candidates tested"],
  ["expanded", "nodes expanded"],
];

export class Race {
  /** @type {Clock} */
  #clock = "candidates";
  #time = 0;
  /** The pending animation frame, while it plays. */
  #frame = 0;

  /**
   * @param {Lesson} lesson
   * @param {Traced[]} solvers
   */
  constructor({ labels }, solvers) {
    const origin = solvers.find(({ trace }) => trace.events.length > 0)?.trace.events[1] ?? 0;
    this.searches = solvers.map((solver) => new Search(solver, labels.length, origin));
    this.graph = joinSearches(this.searches, labels.length, origin);
    const names = solvers.map(({ name }) => name);
    this.lanes = ["Left solver", "Right solver"].map((label) => {
      const choose = () => this.match(this.lanes.map((lane) => names[lane.chooser.selectedIndex]));
      return new Lane(chooser(label, names, choose), this.searches[0], this.graph, labels);
    });
    this.playButton = button("Play", () => (this.#frame ? this.#pause() : this.play()), { class: "primary" });
    this.slider = html("input", { type: "range", max: SLIDER_STEPS, "aria-label": "Progress of the race" });
    this.slider.addEventListener("input", () => this.#slideTo(this.slider.valueAsNumber / SLIDER_STEPS));
    this.reading = html("output", { "aria-live": "off" });
    this.reason = html("p", { class: "reason" });
    this.clockChooser = chooser(
      "What the clock counts",
      CLOCKS.map(([, label]) => label),
      () => this.#restart(),
    );
    const controls = html(
      "div",
      { class: "controls row" },
      this.playButton,
      button("Back", () => this.#step(-1)),
      button("Step", () => this.#step(1)),
      this.slider,
      html("span", { class: "row" }, this.reading, this.clockChooser),
    );
    const lanes = html(
      "div",
      { class: "lanes" },
      this.lanes.map(({ element }) => element),
    );
    const [legend, caption] = this.#legend(labels);
    this.element = html(
      "section",
      { id: "race", "aria-label": "The race" },
      controls,
      lanes,
      legend,
      this.reason,
      caption,
    );
    new ResizeObserver(() => this.#repaint()).observe(this.lanes[0].picture.element);
    addEventListener("themechange", () => this.#repaint());
  }

  /**
   * Enters two solvers, and shows how their race ends.
   * @param {string[]} names
   */
  match(names) {
    this.lanes.forEach((lane, at) => {
      lane.chooser.selectedIndex = this.searches.findIndex(({ solver }) => solver.name === names[at]);
      lane.enter(this.searches[lane.chooser.selectedIndex]);
    });
    this.reason.replaceChildren(...whyItWins(this.lanes.map(({ search }) => search.solver)));
    if (this.lanes.some(({ search }) => search.trace.candidates === 0)) this.clockChooser.selectedIndex = 1;
    this.#restart();
  }

  play() {
    this.#pause();
    const from = this.#time >= this.#finishes()[1] ? 0 : this.#progress();
    const expansions = largest(this.lanes.map(({ search }) => search.trace.expanded));
    const length = Math.min(LONGEST_PLAY_MS, (expansions + 1) * SLOWEST_EXPANSION_MS);
    const began = performance.now();
    const advance = () => {
      const progress = Math.min(1, from + (performance.now() - began) / length);
      this.#show(this.#timeAt(progress), progress);
      if (progress < 1) this.#frame = requestAnimationFrame(advance);
      else this.#pause();
    };
    this.playButton.textContent = "Pause";
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.playButton.textContent = "Play";
  }

  #restart() {
    this.#clock = CLOCKS[this.clockChooser.selectedIndex][0];
    this.#slideTo(1);
  }

  /** @param {number} progress */
  #slideTo(progress) {
    this.#pause();
    this.#show(this.#timeAt(progress), progress);
  }

  /**
   * Goes to when either racer next finishes with a node.
   * @param {1 | -1} direction
   */
  #step(direction) {
    this.#pause();
    const pauses = [0, ...this.lanes.flatMap(({ search }) => search.pauses(this.#clock))];
    const ahead = pauses.filter((time) => direction * (time - this.#time) > 0).sort((a, b) => direction * (a - b));
    this.#time = ahead[0] ?? 0;
    this.#show(this.#time, this.#progress());
  }

  /** The winner's time, the loser's, and the winner's share of the slider. */
  #finishes() {
    const [first, last] = this.lanes.map(({ search }) => Math.max(1, search.trace[this.#clock])).sort((a, b) => a - b);
    return [first, last, Math.max(WINNER_SHARE, first / last)];
  }

  /** @param {number} progress */
  #timeAt(progress) {
    const [first, last, share] = this.#finishes();
    return Math.round(
      progress <= share ? (first * progress) / share : first + ((last - first) * (progress - share)) / (1 - share),
    );
  }

  #progress() {
    const [first, last, share] = this.#finishes();
    return this.#time <= first
      ? (share * this.#time) / first
      : share + ((1 - share) * (this.#time - first)) / (last - first);
  }

  /**
   * @param {number} time
   * @param {number} progress
   */
  #show(time, progress) {
    this.#time = time;
    this.slider.valueAsNumber = progress * SLIDER_STEPS;
    this.reading.textContent = grouped(time);
    this.slider.ariaValueText = `${grouped(time)} ${CLOCKS[this.clockChooser.selectedIndex][1]}`;
    this.lanes.forEach((lane, at) => lane.show(this.#clock, time, this.lanes[1 - at]));
  }

  #repaint() {
    const { clientWidth, clientHeight } = this.lanes[0].picture.element;
    if (clientWidth === 0) return;
    const layout = layOut(this.graph, clientWidth, clientHeight);
    for (const { picture } of this.lanes) picture.reset(layout);
    this.#show(this.#time, this.#progress());
  }

  /** @param {string[]} labels */
  #legend(labels) {
    const { origin, goal, nodeCount } = this.graph;
    const far = goal !== undefined && this.searches.some(({ side }) => side.includes(1)) && labels[goal];
    const keys = [
      ["near expanded", `expanded from ${labels[origin]}`],
      far && ["far expanded", `expanded from ${far}`],
      ["near", "in the frontier"],
      ["unseen", "not reached"],
      ["meeting", "the meeting point"],
    ];
    const items = keys.map((key) => key && html("span", {}, html("i", { class: `dot ${key[0]}` }), key[1]));
    return [
      html("div", { class: "legend" }, items),
      note(
        `Both pictures hold the ${grouped(nodeCount)} nodes that any solver reached, in clusters by their known distance from ${labels[origin]}. `,
        "Lines are the newest discoveries. The clock gives both racers the same amount of work, and speeds up once one has finished.",
      ),
    ];
  }
}
