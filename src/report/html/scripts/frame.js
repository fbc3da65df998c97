// What both pages have: their data, the heading with the conclusion, the theme and the notices.

/** @import { Frame, Notice } from "./data.js" */
import { badge, button, code, disclosure, html } from "./dom.js";

/** @returns {unknown} */
export const readData = () => JSON.parse(document.getElementById("data")?.textContent ?? "");

const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

const THEME_KEY = "ladder-theme";

/**
 * A browser may refuse a page its storage, and the reader's choice then lasts until a reload.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @type {HTMLButtonElement | undefined} A page that draws its heading again keeps its one button. */
let keptThemeButton;

/** Canvases listen for `themechange`, since CSS cannot repaint them. */
export function themeButton() {
  if (keptThemeButton) return keptThemeButton;
  const root = document.documentElement;
  let chosen = withStorage((storage) => storage.getItem(THEME_KEY));
  const apply = () => {
    root.dataset.theme = chosen ?? (PREFERS_DARK.matches ? "dark" : "light");
    toggle.textContent = root.dataset.theme === "dark" ? "Light theme" : "Dark theme";
    dispatchEvent(new Event("themechange"));
  };
  const toggle = button("", () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
    chosen = theme;
    apply();
  });
  PREFERS_DARK.addEventListener("change", apply);
  apply();
  keptThemeButton = toggle;
  return toggle;
}

/**
 * @param {Frame} frame
 * @param {string} title
 * @param {string} subtitle
 */
export function pageHeader(frame, title, subtitle) {
  document.title = `${title} · ladder ${frame.command}`;
  const facts = [`ladder ${frame.command}`, subtitle, frame.shard && `shard ${frame.shard}`, frame.counts, frame.machine];
  const conclusion = badge(frame.tone, `${frame.hasPassed ? "✓" : "✗"} ${frame.conclusion}`);
  return html(
    "header",
    { class: "top" },
    html("div", {}, html("h1", {}, title), html("p", { class: "note" }, facts.filter(Boolean).join(" · "))),
    html("div", { class: "row" }, html("span", { id: "conclusion" }, conclusion), themeButton()),
  );
}

/** @param {Notice[]} notices */
export function noticeList(notices) {
  const item = (/** @type {Notice} */ { about, label, isError, message }) => {
    const heading = [badge(isError ? "bad" : "notable", label), " ", about && code(about), about && ": "];
    const isLong = message.trim().includes("\n");
    return html(
      "li",
      {},
      isLong ? disclosure(heading, () => html("pre", {}, message), isError) : [...heading, message],
    );
  };
  return notices.length > 0 && html("ul", { class: "notices" }, notices.map(item));
}

/**
 * @param {string} title
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
 */
export function section(title, ...content) {
  return html("section", { "aria-label": title }, html("h2", {}, title), ...content);
}
