// The race and its controls: two searches under one clock, or one beside its source.

/** @import { Lesson } from "../data.js" */
/** @import { Place } from "./address.js" */
/** @import { Clock, Traced } from "./search.js" */
import { button, chooser, disclosure, html, note } from "../dom.js";
import { grouped, largest } from "../units.js";
import { writeAddress } from "./address.js";
import { isWrong, whyItWins } from "./comparison.js";
import { joinSearches } from "./graph.js";
import { Lane } from "./lane.js";
import { layOut } from "./layout.js";
import { captionOf, legendKeys } from "./legend.js";
import { Search } from "./search.js";
import { Timeline } from "./timeline.js";

const SLIDER_STEPS = 1000;
const LONGEST_PLAY_MS = 14_000;
const SLOWEST_EXPANSION_MS = 900;
const MOST_SUGGESTIONS = 5000;
/** @type {Map<string, 1 | -1>} */
const ARROWS = new Map([
  ["ArrowRight", 1],
  ["ArrowUp", 1],
  ["ArrowLeft", -1],
  ["ArrowDown", -1],
]);
const NO_RIVAL = "No rival: show the source";
/** @type {[Clock, string][]} */
const CLOCKS = [
  ["expanded", "nodes expanded"],
  ["candidates", "candidates tested"],
];

/**
 * Case, spaces and brackets are forgiven, so that `3,4` finds `(3, 4)`.
 * @param {string} label
 */
const looseName = (label) => label.toLowerCase().replace(/[\s()[\]]/g, "");

export class Race {
  /** The pending animation frame, while it plays. */
  #frame = 0;
  /** @type {number | undefined} */
  #sought;
  #lifetime = new AbortController();
  #resizes = new ResizeObserver(() => this.#repaint());
  /** A screen reader says this after each step. */
  announcement = html("p", { class: "unseen-text", role: "status" });
  playButton = button("Play", () => (this.#frame ? this.#pause() : this.play()), { class: "primary" });
  slider = html("input", { type: "range", max: SLIDER_STEPS, "aria-label": "Progress of the race" });
  reading = html("output", { "aria-live": "off" });
  finder = html("input", { type: "search", list: "nodes", "aria-label": "Find a node", placeholder: "Find…" });
  legend = html("div", { class: "legend" });
  reason = html("p", { class: "reason" });
  caption = note();
  extras = html("div", { class: "lanes extras" });

  /**
   * @param {Lesson} lesson
   * @param {Traced[]} solvers
   * @param {() => void} onFinish
   */
  constructor(lesson, solvers, onFinish) {
    const { labels } = lesson;
    const origin = solvers.find(({ trace }) => trace.events.length > 0)?.trace.events[1] ?? 0;
    this.lesson = lesson;
    this.onFinish = onFinish;
    this.searches = solvers.map((solver) => new Search(solver, labels.length, origin));
    this.graph = joinSearches(this.searches, labels.length, origin);
    this.timeline = new Timeline([this.searches[0]], "expanded");
    this.lanes = [0, 1].map(() => new Lane(this.searches[0], this.graph, labels, (node) => this.#find(labels[node])));

    const names = solvers.map((solver) => (isWrong(solver) ? `${solver.name} (wrong)` : solver.name));
    const rematch = () => this.open({ ...this.place(), at: "" });
    this.choosers = [chooser("Left solver", names, rematch), chooser("Right solver", [...names, NO_RIVAL], rematch)];
    this.cards = this.choosers.map(() => html("div", { class: "lane card" }));
    this.cards.forEach((card, at) =>
      card.append(html("div", { class: "row" }, this.choosers[at], this.lanes[at].status), html("div")),
    );
    this.clockChooser = chooser(
      "What the clock counts",
      CLOCKS.map(([, label]) => label),
      (at) => this.#move(() => this.timeline.changeClock(CLOCKS[at][0])),
    );
    this.slider.addEventListener("input", () =>
      this.#move(() => (this.timeline.progress = this.slider.valueAsNumber / SLIDER_STEPS)),
    );
    // One of the slider's own steps is often less than a node, and would be rounded away.
    this.slider.addEventListener("keydown", (event) => {
      const direction = ARROWS.get(event.key);
      if (!direction) return;
      event.preventDefault();
      this.#move(() => this.timeline.step(direction));
    });
    this.finder.addEventListener("input", () => this.#find(this.finder.value));
    const suggestions = labels.length > MOST_SUGGESTIONS ? [] : labels.map((value) => html("option", { value }));
    const controls = html(
      "div",
      { class: "controls row" },
      this.playButton,
      button("Back", () => this.#move(() => this.timeline.step(-1))),
      button("Step", () => this.#move(() => this.timeline.step(1))),
      this.slider,
      html("span", { class: "row" }, this.reading, this.clockChooser, this.finder),
      html("datalist", { id: "nodes" }, suggestions),
    );
    const parts = [
      controls,
      html("div", { class: "lanes" }, this.cards),
      this.legend,
      this.reason,
      this.extras,
      this.caption,
      this.announcement,
    ];
    this.element = html("section", { id: "race", "aria-label": "The race" }, parts);
    this.#resizes.observe(this.lanes[0].picture.element);
    addEventListener("themechange", () => this.#repaint(), { signal: this.#lifetime.signal });
  }

  /** For a race that another takes the place of. */
  dispose() {
    this.#pause();
    this.#resizes.disconnect();
    this.#lifetime.abort();
  }

  /**
   * Enters the racers, at the start unless the place says otherwise. An address may name a solver
   * that this page lacks: the first then stands on the left, and none on the right.
   * @param {Partial<Place>} place
   */
  open({ left, right, clock, at, find = "" }) {
    const [first = this.searches[0], second] = [left, right].map((name) =>
      this.searches.find(({ solver }) => solver.name === name),
    );
    const racers = second ? [first, second] : [first];
    racers.forEach((search, side) => this.lanes[side].enter(search));
    this.choosers.forEach((one, side) => {
      one.selectedIndex = side < racers.length ? this.searches.indexOf(racers[side]) : this.searches.length;
    });
    const hasCandidates = racers.every(({ trace }) => trace.candidates > 0);
    this.clockChooser.options[1].disabled = !hasCandidates;
    this.clockChooser.selectedIndex = Number(hasCandidates && clock === "candidates");
    this.timeline = new Timeline(racers, CLOCKS[this.clockChooser.selectedIndex][0]);
    this.timeline.time = Math.max(0, Number(at) || 0);
    if (this.timeline.isOver) this.timeline.progress = 1;
    this.#arrange(racers.length === 1);
    this.legend.replaceChildren(...legendKeys(racers, this.graph, this.lesson));
    this.#pause();
    this.#find(find);
  }

  play() {
    this.#pause();
    const from = this.timeline.isOver ? 0 : this.timeline.progress;
    const expansions = largest(this.timeline.searches.map(({ trace }) => trace.expanded));
    const length = Math.min(LONGEST_PLAY_MS, (expansions + 1) * SLOWEST_EXPANSION_MS);
    const began = performance.now();
    const advance = () => {
      this.timeline.progress = Math.min(1, from + (performance.now() - began) / length);
      this.#show();
      if (this.timeline.isOver) this.#move(() => {});
      else this.#frame = requestAnimationFrame(advance);
    };
    this.playButton.textContent = "Pause";
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.playButton.textContent = "Play";
  }

  /** @param {() => void} change */
  #move(change) {
    this.#pause();
    change();
    this.#show();
    this.#announce();
  }

  #announce() {
    const lanes = this.lanes.slice(0, this.timeline.searches.length);
    const said = lanes.map(({ search, narration }) => `${search.solver.name}: ${narration.textContent}`);
    this.announcement.textContent = said.join(" ");
  }

  /** @param {string} text */
  #find(text) {
    const { labels } = this.lesson;
    if (this.finder.value !== text) this.finder.value = text;
    const exact = labels.indexOf(text);
    const node = exact >= 0 ? exact : labels.findIndex((label) => looseName(label) === looseName(text));
    this.#sought = text.trim() && node >= 0 ? node : undefined;
    this.#show();
  }

  /** @returns {Place} */
  place() {
    const [left, right] = this.choosers.map((one) => this.searches[one.selectedIndex]?.solver.name ?? "");
    return { left, right, clock: this.timeline.clock, at: String(this.timeline.time), find: this.finder.value };
  }

  /**
   * A search with no rival has its source in the other half. Otherwise each has its own below it.
   * @param {boolean} isAlone
   */
  #arrange(isAlone) {
    const [left, right] = this.lanes;
    right.status.replaceChildren();
    const bodies = [left.element, isAlone ? left.source.element : right.element];
    this.cards.forEach((card, at) => card.lastChild !== bodies[at] && card.lastChild?.replaceWith(bodies[at]));
    const below = (isAlone ? [left] : this.lanes).map(({ chart, source }) =>
      html(
        "div",
        { class: "card" },
        chart,
        !isAlone && disclosure("The source, at this step", () => source.element, true),
      ),
    );
    this.extras.replaceChildren(...below);
  }

  #show() {
    const { clock, time, progress, isOver, searches } = this.timeline;
    this.slider.valueAsNumber = progress * SLIDER_STEPS;
    this.reading.textContent = grouped(Math.floor(time));
    this.slider.ariaValueText = `${this.reading.textContent} ${this.clockChooser.value}`;
    searches.forEach((search, at) => {
      const lane = this.lanes[at];
      lane.show(search.at(clock, time), clock, this.lanes[searches.length - 1 - at], this.#sought);
      const asked = this.finder.value.trim();
      if (asked && this.#sought === undefined) lane.finding.textContent = `Nothing in the picture is called ${asked}.`;
    });
    const question =
      searches.length > 1
        ? "Which will finish first? Predict, then press Play."
        : "Which node is next? Predict, then press Step.";
    this.reason.classList.toggle("note", !isOver);
    this.reason.replaceChildren(...(isOver ? whyItWins(searches.map(({ solver }) => solver)) : [question]));
    writeAddress(this.place());
    if (isOver) this.onFinish();
  }

  #repaint() {
    const { clientWidth, clientHeight } = this.lanes[0].picture.element;
    if (clientWidth === 0) return;
    const layout = layOut(this.graph, this.lesson, clientWidth, clientHeight);
    for (const { picture } of this.lanes) picture.reset(layout, clientWidth, clientHeight);
    this.caption.textContent = captionOf(layout, this.graph, this.lesson.labels);
    this.#show();
  }
}
