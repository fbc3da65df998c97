// Amounts as people read them, and where they fall on an axis.

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} value */
export const grouped = (value) => GROUPED.format(value);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export const significant = (value) => (value < 99.95 ? value.toFixed(value < 9.995 ? 2 : 1) : grouped(value));

/** @param {number} ms */
export function duration(ms) {
  if (ms < 0.0009995) return `${grouped(ms * 1e6)} ns`;
  if (ms < 0.9995) return `${significant(ms * 1e3)} µs`;
  return ms < 999.5 ? `${significant(ms)} ms` : `${significant(ms / 1e3)} s`;
}

/** @param {number} count */
export const shortCount = (count) => new Intl.NumberFormat("en", { notation: "compact" }).format(count);

/** @param {number} kib */
export const memory = (kib) => `${grouped(Math.max(1, kib / 1024))} MiB`;

/**
 * Unlike `Math.max(...values)`, it takes a list of any length.
 * @param {Iterable<number>} values
 */
export const largest = (values) => [...values].reduce((most, value) => Math.max(most, value), 0);

/**
 * Maps `low` to 0 and `high` to 1.
 * @param {number} low
 * @param {number} high
 * @returns {(value: number) => number}
 */
export const logScale = (low, high) => (value) => Math.log(value / low) / (Math.log(high / low) || 1);

/**
 * The round values on a logarithmic axis: powers of ten, with 2 and 5 times those on a short one.
 * @param {number} low
 * @param {number} high
 */
export function logTicks(low, high) {
  const multiples = high / low < 100 ? [1, 2, 5] : [1];
  const ticks = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    ticks.push(...multiples.map((multiple) => multiple * 10 ** power).filter((tick) => tick >= low && tick <= high));
  }
  return ticks;
}
