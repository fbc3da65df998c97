// The chart of a search's frontier: a bar for each level, filled as its nodes are expanded.

/** @import { Moment, Search } from "./search.js" */
import { html, sized } from "../dom.js";
import { grouped, largest } from "../units.js";
import { EXPANDED, UNSEEN } from "./search.js";

const MOST_BARS_A_SIDE = 10;

export class LevelChart {
  /** @param {Search} search */
  constructor(search) {
    const depths = [0, 1].map((side) => largest(search.level.map((level, node) => (search.side[node] === side ? level + 1 : 0))));
    const span = Math.ceil(largest(depths) / (depths[1] > 0 ? MOST_BARS_A_SIDE * 0.6 : MOST_BARS_A_SIDE)) || 1;
    const [near, far] = depths.map((depth, side) =>
      Array.from({ length: Math.ceil(depth / span) }, (_, at) => {
        const [count, column] = [html("b"), html("i")];
        const name = span > 1 ? `${grouped(at * span)}+` : String(at);
        const element = html("div", { class: side === 0 ? "level near" : "level far" }, count, column, html("span", {}, name));
        return { element, count, column, size: 0, reached: 0, expanded: 0 };
      }),
    );
    this.barOf = Array.from(search.level, (level, node) => (level < 0 ? null : [near, far][search.side[node]][Math.floor(level / span)]));
    for (const bar of this.barOf) if (bar) bar.size++;
    // The far side's levels run from the right, as they do in the picture.
    this.bars = [...near, ...[...far].reverse()];
    this.tallest = largest(this.bars.map(({ size }) => size));
    this.element = html("div", { class: "levels" }, this.bars.map(({ element }) => element));
  }

  /**
   * @param {Moment} moment
   * @param {number} tallest Of both racers, so that their charts have one scale.
   */
  show({ states }, tallest) {
    for (const bar of this.bars) bar.reached = bar.expanded = 0;
    this.barOf.forEach((bar, node) => {
      if (!bar) return;
      bar.reached += Number(states[node] !== UNSEEN);
      bar.expanded += Number(states[node] === EXPANDED);
    });
    for (const { count, column, reached, expanded } of this.bars) {
      count.textContent = reached > 0 ? grouped(reached) : "";
      column.hidden = reached === 0;
      sized(column, { height: reached / tallest, filled: expanded / (reached || 1) });
    }
  }
}
