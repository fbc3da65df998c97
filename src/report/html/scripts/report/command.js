// Texts that the reader will want elsewhere, each with a button that copies it.

/** @import { Command } from "../data.js" */
import { button, html } from "../dom.js";

/**
 * @param {Command} command
 * @param {{ word: string }} testCase
 */
export const forCase = ([before, after], { word }) => before + word + after;

/**
 * @param {string} caption
 * @param {string} text
 */
export function copyable(caption, text) {
  const shown = html("pre", {}, text);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      trigger.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(shown);
      trigger.textContent = "Selected: now copy it";
    }
  };
  const trigger = button("Copy", copy, { "aria-label": `Copy: ${caption}` });
  return html("figure", { class: "copyable" }, html("figcaption", {}, caption), html("div", {}, shown, trigger));
}
