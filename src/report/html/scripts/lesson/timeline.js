// Where a race stands. Its clock counts work and not seconds.

/** @import { Clock, Search } from "./search.js" */

/** The winner gets at least this much of the slider, or a lopsided race would be won in one frame. */
const WINNER_SHARE = 0.45;

export class Timeline {
  time = 0;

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
   * The first racer that is still running keeps its node. The other gets as much work by the new clock.
   * @param {Clock} clock
   */
  changeClock(clock) {
    const running = this.searches.find((search) => this.time < search.finish[this.clock]);
    const moment = running?.at(this.clock, this.time);
    const share = running ? this.time / running.finish[this.clock] : 1;
    const wasAtStart = this.time === 0;
    this.clock = clock;
    if (!running || !moment) this.progress = 1;
    // Past the end of the trace, nothing says how one clock stood to the other.
    else if (moment.isPastTrace) this.time = Math.round(share * running.finish[clock]);
    else if (!wasAtStart) this.time = running.pauses(clock)[moment.work.expanded];
  }

  /** The winner's time, the loser's, and the winner's share of the slider. */
  #finishes() {
    const finishes = this.searches.map((search) => search.finish[this.clock]);
    const [first, last] = [Math.min(...finishes), Math.max(...finishes)];
    return { first, last, share: Math.max(WINNER_SHARE, first / last) };
  }
}
