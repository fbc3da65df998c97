// A grid that is being edited, together with the text of the field that holds it.

/** @import { Field, Grid } from "../data.js" */

/** @typedef {{ row: number, column: number }} Cell */

/** A grid with more kinds of cell than this holds heights or costs, and has no walls to draw. */
const MOST_SYMBOLS = 5;

/**
 * Finds the rows as lines of a text, with or without spaces between their cells.
 * @param {string} text
 * @param {string[][]} rows
 * @returns {((rows: string[][]) => string) | undefined} It gives the text with other rows in their place.
 */
function asLines(text, rows) {
  const lines = text.split("\n");
  for (const gap of ["", " "]) {
    const isRow = (/** @type {string[]} */ row, /** @type {string | undefined} */ line) =>
      line?.trim().split(/\s+/).join(" ") === row.join(gap);
    const first = lines.findIndex((_, at) => rows.every((row, below) => isRow(row, lines[at + below])));
    if (first >= 0) return (now) => lines.toSpliced(first, now.length, ...now.map((row) => row.join(gap))).join("\n");
  }
  return undefined;
}

/**
 * The same for a list of lists in JSON.
 * @param {string} text
 * @param {string[][]} rows
 */
function asJson(text, rows) {
  const withQuotes = (/** @type {string[][]} */ now) => JSON.stringify(now);
  const asNumbers = (/** @type {string[][]} */ now) => withQuotes(now).replaceAll('"', "");
  return [withQuotes, asNumbers].find((write) => write(rows) === text.replace(/\s/g, ""));
}

export class EditableGrid {
  /** @type {string} */
  wall;
  /** @type {string} */
  floor;

  /**
   * Gives nothing if no field holds the grid, or it is no maze.
   * @param {Grid | null} grid
   * @param {Field[]} fields
   * @param {EditableGrid | undefined} earlier It knows the wall's symbol, even if every wall has been erased since.
   */
  static of(grid, fields, earlier) {
    if (!grid || new Set(grid.rows.flat()).size > MOST_SYMBOLS) return undefined;
    const writers = fields.map(({ text }) => asLines(text, grid.rows) ?? asJson(text, grid.rows));
    const holder = writers.findIndex(Boolean);
    const write = writers[holder];
    if (!write) return undefined;
    const fieldsOf = (/** @type {string[][]} */ rows) => fields.with(holder, { ...fields[holder], text: write(rows) });
    return new EditableGrid(grid, fieldsOf, earlier);
  }

  /**
   * @param {Grid} grid
   * @param {(rows: string[][]) => Field[]} fieldsOf
   * @param {EditableGrid | undefined} earlier
   */
  constructor(grid, fieldsOf, earlier) {
    this.rows = grid.rows.map((row) => [...row]);
    this.first = grid.first;
    this.fields = () => fieldsOf(this.rows);
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const symbol of grid.rows.flat()) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
    this.wall = earlier?.wall ?? grid.wall ?? (counts.has("0") ? "1" : "#");
    const [commonest] = [...counts].filter(([symbol]) => symbol !== this.wall).sort((a, b) => b[1] - a[1]);
    this.floor = earlier?.floor ?? (counts.has(".") || !commonest ? "." : commonest[0]);
  }

  /**
   * Whether it holds something that is moved and not painted over, such as the start or the goal.
   * @param {Cell} cell
   */
  isMark({ row, column }) {
    return ![this.wall, this.floor].includes(this.rows[row][column]);
  }

  /** @param {Cell} cell */
  isWall({ row, column }) {
    return this.rows[row][column] === this.wall;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isWall
   */
  paint(cell, isWall) {
    if (!this.isMark(cell)) this.rows[cell.row][cell.column] = isWall ? this.wall : this.floor;
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   */
  move(from, to) {
    if (this.isMark(to)) return;
    this.rows[to.row][to.column] = this.rows[from.row][from.column];
    this.rows[from.row][from.column] = this.floor;
  }

  /** @param {Cell} cell */
  describe(cell) {
    const what = this.isMark(cell) ? this.rows[cell.row][cell.column] : this.isWall(cell) ? "wall" : "floor";
    return `Row ${cell.row + this.first}, column ${cell.column + this.first}: ${what}`;
  }
}
