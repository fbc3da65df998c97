// Where a race stands. Its clock counts work and not seconds.

/** @import { Clock, Search } from "./search.js" */

/** The winner gets at least this much of the slider, or a lopsided race would be won in one frame. */
const WINNER_SHARE = 0.45;

export class Timeline {
  time = 0;
  /** Where the last change of clock came from and led to, so that changing back loses nothing. */
  #lastChange = { from: 0, to: NaN };

  /**
   * @param {Search[]} searches These are the one or two racers.
   * @param {Clock} clock
   */
  constructor(searches, clock) {
    this.searches = searches;
    this.clock = clock;
  }

  get isOver() {
    return this.time >= this.#finishes().last;
  }

  /** From 0 to 1. */
  get progress() {
    const { first, last, share } = this.#finishes();
    if (this.isOver) return 1;
    return this.time <= first
      ? (share * this.time) / first
      : share + ((1 - share) * (this.time - first)) / (last - first);
  }

  set progress(progress) {
    const { first, last, share } = this.#finishes();
    const time =
      progress <= share ? (first * progress) / share : first + ((last - first) * (progress - share)) / (1 - share);
    this.time = progress >= 1 ? last : Math.round(time);
  }

  /**
   * Goes to when either racer next, or last, finishes with a node. So neither moves by more than one.
   * @param {1 | -1} direction
   */
  step(direction) {
    const pauses = [0, ...this.searches.flatMap((search) => search.pauses(this.clock))];
    const ahead = pauses.filter((time) => direction * (time - this.time) > 0).sort((a, b) => direction * (a - b));
    this.time = ahead[0] ?? this.time;
  }

    /**
   * The first racer that is still running keeps its node, and the other gets as much work by the new clock.
   * One that is only preparing has no node to keep, so the other keeps its own, or its finish.
   * @param {Clock} clock
   */
  changeClock(clock) {
    const { time, isOver } = this;
    const racers = this.searches.map((search) => ({ search, moment: search.at(this.clock, time) }));
    const { search, moment } =
      racers.find(({ moment }) => !moment.isOver && moment.work.expanded > 0) ??
      racers.find(({ moment }) => moment.isOver) ??
      racers[0];
    const share = time / search.finish[this.clock];
    this.clock = clock;
    if (time === this.#lastChange.to) this.time = this.#lastChange.from;
    else if (isOver) this.progress = 1;
    // Past the end of the trace, nothing says how one clock stood to the other.
    else if (moment.isPastTrace || moment.isOver) this.time = Math.ceil(Math.min(1, share) * search.finish[clock]);
    else if (time > 0) this.time = search.pauses(clock)[moment.work.expanded];
    this.#lastChange = { from: time, to: this.time };
  }

/** The winner's time, the loser's, and the winner's share of the slider. */
  #finishes() {
    const finishes = this.searches.map((search) => search.finish[this.clock]);
    const [first, last] = [Math.min(...finishes), Math.max(...finishes)];
    return { first, last, share: Math.max(WINNER_SHARE, first / last) };
  }
}
