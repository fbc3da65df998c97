// The live lesson: sends each edit to `ladder`, and draws the race that comes back.

/** @import { Field, Lesson, LivePage, Reply } from "../data.js" */
import { button, html } from "../dom.js";
import { noticeList, pageHeader, readData } from "../frame.js";
import { readAddress } from "../lesson/address.js";
import { lessonView } from "../lesson/view.js";
import { Brush } from "./brush.js";
import { InputForm } from "./form.js";
import { EditableGrid } from "./grid.js";

const BETWEEN_LOOKS_MS = 300;
const STOPPED = "ladder does not answer. If it was stopped, start it again and open the address that it prints.";

/**
 * @param {string} path
 * @param {{ fields: Field[], timed?: boolean }} body
 * @returns {Promise<Reply>}
 */
async function ask(path, body) {
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(path, request);
    return response.ok ? await response.json() : { fault: { message: await response.text() } };
  } catch {
    return { fault: { message: STOPPED } };
  }
}

class LiveLesson {
  /** @type {ReturnType<typeof lessonView> | undefined} */
  #view;
  #header = html("header");
  #status = html("span", { class: "note", role: "status" });
  #errors = html("div", { role: "alert" });
  #brush = new Brush(
    () => this.#paint(),
    (words) => (this.#status.textContent = words),
  );
  /** Requests go one at a time. */
  #queue = Promise.resolve();
  /** The number of the newest request to run. An older one's answer is of no use. */
  #newest = 0;
  /** Whether a solver did not build, so that the racers on show may not be the chosen ones. */
  #isBroken = false;

  /** @param {LivePage} page */
  constructor({ lesson, fields, version }) {
    this.version = version;
    this.form = new InputForm(fields, () => this.#edit());
    /** The inputs so far, the present one last. */
    this.history = [fields];
    this.place = readAddress();
    const actions = html(
      "div",
      { class: "row" },
      button("Undo", () => this.#undo()),
      button("Measure times", () => this.#run(true)),
      button("Keep as a case", () => this.#send("keep")),
      button("Save this page", () => this.#send("save")),
      this.#status,
    );
    const summary = html("summary", {}, lesson.grid ? "The maze as text" : "The input, to change");
    this.texts = html("details", { open: !lesson.grid }, summary, this.form.element);
    this.main = html("main", {}, html("section", { class: "editor", "aria-label": "Your input" }, actions, this.texts, this.#errors));
    document.body.append(this.#header, this.main);
    this.#show(lesson, fields, false);
    if (this.#brush.grid) this.#status.textContent = "Drag on the maze to draw or erase walls, or to move S and G.";
    else this.texts.open = true;
    addEventListener("hashchange", () => this.#view?.open(readAddress()));
    void this.#watch();
  }

  #paint() {
    this.form.fields = this.#brush.grid?.fields() ?? this.form.fields;
    this.#edit();
  }

  #edit() {
    const { fields } = this.form;
    if (JSON.stringify(fields) !== JSON.stringify(this.history.at(-1))) this.history.push(fields);
    this.#run(false);
  }

  #undo() {
    if (this.history.length > 1) this.history.pop();
    this.form.fields = this.history[this.history.length - 1];
    this.#run(false);
  }

  /** @param {boolean} timed */
  #run(timed) {
    const turn = ++this.#newest;
    this.main.ariaBusy = "true";
    this.#queue = this.#queue.then(async () => {
      if (turn !== this.#newest) return;
      const { fields } = this.form;
      if (timed) this.#status.textContent = "Measuring…";
      const { lesson, fault } = await ask("run", { fields, timed });
      if (timed) this.#status.textContent = "";
      // A stroke that is under way ends in a request of its own.
      if (turn !== this.#newest || this.#brush.isBusy) return;
      this.#showFault(fault);
      if (lesson) this.#show(lesson, fields, timed || lesson.grid !== null);
      this.main.ariaBusy = "false";
    });
  }

  /** @param {"keep" | "save"} path */
  #send(path) {
    this.#status.textContent = path === "keep" ? "Keeping…" : "Measuring, and saving…";
    this.#queue = this.#queue.then(async () => {
      const { kept, page, fault } = await ask(path, { fields: this.form.fields });
      this.#showFault(fault);
      this.#status.textContent = kept ? `Kept in ${kept}` : page ? "Saved as lesson.html" : "";
      if (!page) return;
      const address = URL.createObjectURL(new Blob([page], { type: "text/html" }));
      html("a", { href: address, download: "lesson.html" }).click();
    });
  }

  /** @param {Reply["fault"]} fault */
  #showFault(fault) {
    this.form.showFault(fault);
    if (fault) this.texts.open = true;
  }

  /**
   * @param {Lesson} lesson
   * @param {Field[]} fields
   * @param {boolean} showsEnd
   */
  #show(lesson, fields, showsEnd) {
    const old = this.#view;
    const errors = lesson.frame.notices.filter(({ isError }) => isError);
    this.#errors.replaceChildren(noticeList(errors) || "");
    const others = lesson.frame.notices.filter(({ isError }) => !isError);
    const view = lessonView({ ...lesson, frame: { ...lesson.frame, notices: others } });
    // With no solver left to draw, the last good picture stays.
    if (!view.race && old?.race && errors.length > 0) return;
    if (old?.race && !this.#isBroken) this.place = { ...old.race.place(), at: "" };
    this.#isBroken = lesson.frame.notices.some(({ label }) => label === "CE");
    const focused = document.activeElement;
    const hadFocus = old?.content.contains(focused);
    const focusedSurface = this.#brush.surfaces.findIndex((surface) => surface === focused);
    const isOver = showsEnd || old?.race?.timeline.isOver;

    const header = pageHeader(lesson.frame, view.title, lesson.case);
    this.#header.replaceWith(header);
    this.#header = header;
    old?.race?.dispose();
    if (old) old.content.replaceWith(view.content);
    else this.main.append(view.content);
    this.#view = view;
    view.open(isOver ? { ...this.place, at: "Infinity" } : this.place);
    const pictures = view.race?.lanes.map(({ picture }) => picture) ?? [];
    this.#brush.attach(EditableGrid.of(lesson.grid, fields, this.#brush.grid), pictures);
    if (hadFocus) (this.#brush.surfaces[focusedSurface] ?? view.race?.playButton)?.focus({ preventScroll: true });
  }

  /** Runs the input again whenever a file has been saved. */
  async #watch() {
    for (;;) {
      await new Promise((done) => setTimeout(done, BETWEEN_LOOKS_MS));
      const response = await fetch("version").catch(() => undefined);
      if (!response || response.status === 403) return this.#showFault({ message: STOPPED });
      const version = response.ok ? Number(await response.text()) : this.version;
      if (version !== this.version) this.#run(false);
      this.version = version;
    }
  }
}

new LiveLesson(/** @type {LivePage} */ (readData()));
