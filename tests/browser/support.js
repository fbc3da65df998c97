// A throw-away workspace to run `ladder` in, and a browser that fails a test on any error or request.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";
import which from "which";

const ROOT = path.resolve(import.meta.dirname, "../..");
const LADDER = path.resolve(ROOT, process.env.LADDER ?? "target/debug/ladder");
const ENV = { ...process.env, LADDER_CACHE: path.join(ROOT, "target/tmp/cache") };
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "ladder-browser-"));
export const IS_FIREFOX = process.env.BROWSER_UNDER_TEST === "firefox";
// This channel drives an ordinary Firefox, where Playwright would otherwise want a build of its own.
// Playwright 1.65 and later send it a command that Firefox ESR 153 lacks, so package.json stays below that.
const browser = await (IS_FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: which.sync("firefox") })
  : chromium.launch({ executablePath: which.sync("chromium") }));

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** Ends a script element, opens a comment, and would run if it were read as markup. */
export const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>&amp;";

export class Folder {
  /** @param {Record<string, string>} files By path. */
  constructor(files = {}) {
    this.path = fs.mkdtempSync(path.join(scratch, "folder-"));
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.path, name)), { recursive: true });
    fs.writeFileSync(path.join(this.path, name), text);
  }

  run(status, ...args) {
    const ran = spawnSync(LADDER, args, { cwd: this.path, env: ENV, encoding: "utf8", maxBuffer: Infinity });
    assert.equal(ran.status, status, ran.error ?? ran.stdout + ran.stderr);
  }

  /** Opens the page of `explain --serve` for `use`, and then stops the server. */
  async serve(args, use, options) {
    const server = spawn(LADDER, ["explain", "--serve", ...args], { cwd: this.path, env: ENV, stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(server, "exit");
    try {
      const [printed] = await Promise.race([once(server.stdout, "data"), ended]);
      await visit({ served: String(printed).match(/http:\S+/)[0] }, use, options);
    } finally {
      server.kill("SIGINT");
      await ended;
    }
  }

  /** Runs a command that a page offers, as a shell would. */
  shell(command) {
    const script = `ladder() { "$LADDER" "$@"; }; ${command}`;
    return spawnSync("bash", ["-c", script], { cwd: this.path, env: { ...ENV, LADDER }, encoding: "utf8" });
  }

  /** Runs a command, and returns the page that it wrote and the same results as JSON. */
  report(status, ...args) {
    const stem = path.join(fs.mkdtempSync(path.join(this.path, "out-")), "report");
    this.run(status, ...args, "--html", `${stem}.html`, "--json", `${stem}.json`);
    return { file: `${stem}.html`, json: JSON.parse(fs.readFileSync(`${stem}.json`, "utf8")) };
  }
}

/** Opens a page for `use`, and then checks that it raised no error and asked for nothing else. */
export async function visit({ file, served }, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const url = served ?? pathToFileURL(file).href;
  const isOwn = (asked) => (served ? asked.startsWith(served) || asked.startsWith("blob:") : asked.split("#")[0] === url);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => !isOwn(request.url()) && faults.push(`a request for ${request.url()}`));
  try {
    await page.goto(url);
    await nextFrame(page);
    assert.deepEqual(faults, []);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** Resize observers run after the first frame's callbacks, so it takes two. */
export const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Opens every disclosure. */
export async function openAll(page) {
  await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await page.waitForFunction(() =>
    [...document.querySelectorAll("details")].every((details) => details.children.length > 1),
  );
}

export async function assertShows(locator, ...texts) {
  const shown = await locator.innerText();
  for (const text of texts) assert.ok(shown.includes(text), `${JSON.stringify(text)} is not in:\n${shown}`);
}

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

/** A driven Firefox makes no click of a tap, so there the mouse stands in for a finger. */
export const touch = (locator) => (IS_FIREFOX ? locator.click() : locator.tap());

/** Checks that the elements lie within the window's width, and within its height too unless told not to. */
export async function assertInView(locator, { isAnyHeight = false } = {}) {
  const boxes = await locator.evaluateAll((all) =>
    all.map((one) => ({ ...one.getBoundingClientRect().toJSON(), innerWidth, innerHeight, text: one.textContent })),
  );
  assert.ok(boxes.length > 0);
  for (const box of boxes) {
    const isInWidth = box.width > 0 && box.left >= 0 && box.right <= box.innerWidth;
    assert.ok(isInWidth && (isAnyHeight || box.bottom <= box.innerHeight), JSON.stringify(box));
  }
}

export async function assertFitsItsWidth(page) {
  await openAll(page);
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth), 0);
}
