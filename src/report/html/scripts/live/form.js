// The fields of the input, each with room for the rule that it breaks.

/** @import { Fault, Field } from "../data.js" */
import { html } from "../dom.js";

/** Typing counts as an edit once it has paused this long. */
const PAUSE_MS = 200;
const LONGEST_LINE = 40;

export class InputForm {
  /** For a fault that is no one field's. */
  #general = html("p", { class: "fault", role: "alert" });
  #pending = 0;

  /**
   * @param {Field[]} fields
   * @param {() => void} onEdit
   */
  constructor(fields, onEdit) {
    this.parts = fields.map(({ name, text }, at) => {
      const isLong = fields.length === 1 || text.includes("\n") || text.length > LONGEST_LINE;
      const attributes = { spellcheck: "false", autocapitalize: "off", "aria-describedby": `fault-${at}` };
      const box = isLong ? html("textarea", { ...attributes, rows: 3, wrap: "off" }) : html("input", attributes);
      box.value = text;
      box.addEventListener("input", () => {
        clearTimeout(this.#pending);
        this.#pending = setTimeout(onEdit, PAUSE_MS);
      });
      const fault = html("p", { class: "fault", id: `fault-${at}`, role: "alert" });
      const element = html("div", { class: isLong ? "field long" : "field" }, html("label", {}, name, box), fault);
      return { name, box, fault, element };
    });
    const elements = this.parts.map(({ element }) => element);
    this.element = html("div", { class: "fields" }, elements, this.#general);
  }

  /** @returns {Field[]} */
  get fields() {
    return this.parts.map(({ name, box }) => ({ name, text: box.value }));
  }

  set fields(fields) {
    this.parts.forEach(({ box }, at) => (box.value = fields[at].text));
  }

  /** @param {Fault | undefined} found */
  showFault(found) {
    const own = this.parts.find(({ name }) => name === found?.field);
    for (const part of this.parts) {
      part.fault.textContent = part === own ? (found?.message ?? "") : "";
      part.box.ariaInvalid = String(part === own);
    }
    this.#general.textContent = own ? "" : (found?.message ?? "");
  }
}
