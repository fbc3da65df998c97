// The chart of a search's frontier: a bar for each level, filled as its nodes are expanded.

/** @import { Moment, Search } from "./search.js" */
import { html, sized } from "../dom.js";
import { grouped, largest } from "../units.js";
import { EXPANDED, UNSEEN } from "./search.js";

/** In a deeper search a bar stands for several levels, and shows the widest of them. */
const MOST_BARS = 11;

export class LevelChart {
  /** @param {Search} search */
  constructor(search) {
    const sides = [0, 1].map((side) => {
      const length = largest(search.level.map((level, node) => (search.side[node] === side ? level + 1 : 0)));
      return Array.from({ length }, () => ({ size: 0, reached: 0, expanded: 0 }));
    });
    this.levels = sides.flat();
    this.levelOf = Array.from(search.level, (level, node) => (level < 0 ? null : sides[search.side[node]][level]));
    for (const level of this.levelOf) if (level) level.size++;
    this.tallest = largest(this.levels.map(({ size }) => size));

    const span = Math.ceil(this.levels.length / MOST_BARS) || 1;
    const [near, far] = sides.map((levels, side) =>
      Array.from({ length: Math.ceil(levels.length / span) }, (_, at) => {
        const [count, column] = [html("b"), html("i")];
        const [first, last] = [at * span, Math.min(levels.length, (at + 1) * span) - 1];
        const lone = at === 0 ? ["0 →", "← 0"][side] : grouped(first);
        const name = html("span", {}, last > first ? `${grouped(first)}–\u200b${grouped(last)}` : lone);
        const element = html("div", { class: side === 0 ? "level near" : "level far" }, count, column, name);
        return { element, count, column, levels: levels.slice(at * span, (at + 1) * span) };
      }),
    );
    // The far side's levels run from the right, as they do in the picture.
    this.bars = [...near, ...[...far].reverse()];
    const elements = this.bars.map(({ element }) => element);
    this.element = html("div", { class: "levels" }, elements);
  }

  /**
   * @param {Moment} moment
   * @param {number} tallest Of both racers, so that their charts have one scale.
   */
  show({ states }, tallest) {
    for (const level of this.levels) level.reached = level.expanded = 0;
    this.levelOf.forEach((level, node) => {
      if (!level) return;
      level.reached += Number(states[node] !== UNSEEN);
      level.expanded += Number(states[node] === EXPANDED);
    });
    for (const { count, column, levels } of this.bars) {
      const { reached, expanded } = levels.reduce((widest, level) => (level.reached > widest.reached ? level : widest));
      count.textContent = reached > 0 ? grouped(reached) : "";
      column.hidden = reached === 0;
      sized(column, { height: reached / tallest, filled: expanded / (reached || 1) });
    }
  }
}
