// Edits a maze on its own picture: by mouse or finger, or by the arrow keys and Space.

/** @import { Picture } from "../lesson/picture.js" */
/** @import { Cell, EditableGrid } from "./grid.js" */
import { html } from "../dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const CURSOR_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A finger that lands this many pixels from the start or the goal means to move it. */
const MARK_REACH = 14;

/** One brush outlives the pictures, which are made anew after each edit. */
export class Brush {
  /** @type {EditableGrid | undefined} */
  grid;
  /** @type {HTMLCanvasElement[]} One lies over each picture. */
  surfaces = [];
  /** @type {Cell} */
  #cursor = { row: 0, column: 0 };
  /** @type {Cell | undefined} The mark that is being moved. */
  #held;
  /** @type {{ isWall: boolean } | undefined} What the pointer paints, while it is down. */
  #stroke;

  /**
   * @param {() => void} onEdit
   * @param {(words: string) => void} say
   */
  constructor(onEdit, say) {
    this.onEdit = onEdit;
    this.say = say;
  }

  get isBusy() {
    return this.#stroke !== undefined;
  }

  /**
   * @param {EditableGrid | undefined} grid
   * @param {Picture[]} pictures
   */
  attach(grid, pictures) {
    this.grid = grid;
    this.#held = undefined;
    this.surfaces = grid ? pictures.map((picture) => this.#cover(picture, grid)) : [];
  }

  /**
   * @param {Picture} picture
   * @param {EditableGrid} grid
   */
  #cover(picture, grid) {
    const label = "The maze. Arrow keys move. Space draws or erases a wall, or takes up and puts down the start or the goal.";
    const surface = html("canvas", { class: "brush", tabindex: 0, role: "application", "aria-label": label });
    picture.element.setAttribute("role", "group");
    picture.element.append(surface);
    const draw = () => this.#draw(surface, picture, grid);
    surface.addEventListener("pointerdown", (event) => {
      const cell = this.#cellAt(event, surface, picture, grid);
      if (!cell || event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      const reach = event.pointerType === "touch" ? MARK_REACH / (picture.layout?.pitch ?? 1) : 0;
      this.#held = this.#markNear(cell, reach, grid);
      this.#stroke = { isWall: !grid.isWall(cell) };
      this.#cursor = cell;
      this.#drag(cell, grid);
      draw();
    });
    surface.addEventListener("pointermove", (event) => {
      const cell = this.#stroke && this.#cellAt(event, surface, picture, grid);
      if (!cell) return;
      this.#drag(cell, grid);
      draw();
    });
    surface.addEventListener("lostpointercapture", () => {
      if (!this.#stroke) return;
      this.#stroke = undefined;
      this.#finish(grid);
    });
    // A click here draws, and does not ask where a cell is.
    surface.addEventListener("click", (event) => event.stopPropagation());
    surface.addEventListener("keydown", (event) => {
      if (!this.#press(event.key, grid)) return;
      event.preventDefault();
      draw();
    });
    for (const name of ["focus", "blur"]) surface.addEventListener(name, () => requestAnimationFrame(draw));
    return surface;
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLCanvasElement} surface
   * @param {Picture} picture
   * @param {EditableGrid} grid
   */
  #cellAt({ clientX, clientY }, surface, { layout }, { rows }) {
    if (layout?.kind !== "grid") return undefined;
    const box = surface.getBoundingClientRect();
    const row = Math.floor((clientY - box.top - layout.top) / layout.pitch);
    const column = Math.floor((clientX - box.left - layout.left) / layout.pitch);
    return rows[row]?.[column] === undefined ? undefined : { row, column };
  }

  /**
   * @param {Cell} cell
   * @param {number} reach In cells.
   * @param {EditableGrid} grid
   */
  #markNear(cell, reach, grid) {
    const cells = grid.rows.flatMap((symbols, row) => symbols.map((_, column) => ({ row, column })));
    const distance = (/** @type {Cell} */ { row, column }) => Math.hypot(row - cell.row, column - cell.column);
    const marks = cells.filter((one) => grid.isMark(one) && distance(one) <= reach);
    return marks.sort((a, b) => distance(a) - distance(b)).at(0);
  }

  /**
   * A quick pointer leaps over cells, so the line between two of its places is painted.
   * @param {Cell} to
   * @param {EditableGrid} grid
   */
  #drag(to, grid) {
    const from = this.#cursor;
    const length = Math.max(1, Math.abs(to.row - from.row), Math.abs(to.column - from.column));
    for (let step = 0; step <= length && this.#stroke && !this.#held; step++) {
      const along = (/** @type {keyof Cell} */ axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length);
      grid.paint({ row: along("row"), column: along("column") }, this.#stroke.isWall);
    }
    this.#cursor = to;
  }

  /** @param {EditableGrid} grid */
  #finish(grid) {
    if (this.#held) grid.move(this.#held, this.#cursor);
    this.#held = undefined;
    this.onEdit();
  }

  /**
   * Gives false for a key that means nothing here.
   * @param {string} key
   * @param {EditableGrid} grid
   */
  #press(key, grid) {
    const [down, right] = CURSOR_MOVES[key] ?? [0, 0];
    const cell = {
      row: Math.max(0, Math.min(grid.rows.length - 1, this.#cursor.row + down)),
      column: Math.max(0, Math.min(grid.rows[0].length - 1, this.#cursor.column + right)),
    };
    this.#cursor = cell;
    if (key === "Escape") {
      this.#held = undefined;
    } else if (key !== " " && key !== "Enter") {
      if (!CURSOR_MOVES[key]) return false;
    } else if (!this.#held && grid.isMark(cell)) {
      this.#held = cell;
    } else {
      if (!this.#held) grid.paint(cell, !grid.isWall(cell));
      this.#finish(grid);
    }
    this.say(grid.describe(cell) + (this.#held ? ", carrying a mark" : ""));
    return true;
  }

  /**
   * Shows the cells that differ from the picture below, and the cursor.
   * @param {HTMLCanvasElement} surface
   * @param {Picture} picture
   * @param {EditableGrid} grid
   */
  #draw(surface, { layout, colours }, grid) {
    const pen = surface.getContext("2d");
    if (!pen || layout?.kind !== "grid") return;
    [surface.width, surface.height] = [surface.clientWidth * devicePixelRatio, surface.clientHeight * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { left, top, pitch } = layout;
    grid.rows.forEach((symbols, row) =>
      symbols.forEach((symbol, column) => {
        if (symbol === layout.grid.rows[row][column]) return;
        pen.fillStyle = symbol === grid.wall ? colours.wall : colours.floor;
        pen.fillRect(left + column * pitch, top + row * pitch, pitch, pitch);
      }),
    );
    if (!this.#held && !surface.matches(":focus-visible")) return;
    Object.assign(pen, { strokeStyle: colours.sought, fillStyle: colours.sought, lineWidth: 3 });
    pen.rect(left + this.#cursor.column * pitch, top + this.#cursor.row * pitch, pitch, pitch);
    pen.stroke();
    if (this.#held) pen.fill();
  }
}
