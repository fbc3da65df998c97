// The live lesson and a student's feedback page, by mouse, touch and keyboard.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { assertFitsItsWidth, assertShows, Folder, MARKUP, PHONE, touch, visit } from "./support.js";

const bundled = new Folder();
bundled.run(0, "init");
const WORDS = ["both-ends", "--case", "example"];
const MAZE = ["maze", "-s", "bfs.rs", "-s", "a_star.rs"];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const waitFor = (page, text) => page.getByText(text).first().waitFor();
const settle = (page) => page.locator("main[aria-busy=false]").waitFor();
const rowsOf = async (page) => (await page.locator("textarea").inputValue()).trim().split("\n");
const walls = async (page) => (await rowsOf(page)).join("").split("#").length - 1;

async function typeLadder(page, begin, end, words) {
  await page.getByLabel("beginWord").fill(begin);
  await page.getByLabel("endWord").fill(end);
  await page.getByLabel("wordList").fill(words);
}

test("typed words are searched, an illegal one keeps the picture, and the input can be undone and kept", () =>
  bundled.serve(WORDS, async (page) => {
    await page.getByRole("slider").press("End");
    await typeLadder(page, "cold", "card", "cord card");
    await waitFor(page, "cold → cord → card");

    await page.getByLabel("endWord").fill("cArd");
    await page.locator("[aria-invalid=true]").waitFor();
    await assertShows(page.locator(".field", { has: page.getByLabel("endWord") }), "a-z");
    await assertShows(page.locator(".lane").first(), "cold → cord → card");

    await button(page, "Undo").press("Enter");
    await settle(page);
    assert.equal(await page.getByLabel("endWord").inputValue(), "card");
    await button(page, "Keep as a case").click();
    await waitFor(page, "Kept in cases/both-ends/regressions");
  }));

test("the saved page works offline, and says how to get the live one", () =>
  bundled.serve(WORDS, async (page) => {
    await typeLadder(page, "cold", "card", "cord card");
    // A driven Firefox reports no download, so the file is taken as the page makes it.
    await page.evaluate(() => (URL.createObjectURL = (blob) => void (globalThis.saved = blob.text())));
    await page.evaluate(() => (HTMLAnchorElement.prototype.click = () => {}));
    await button(page, "Save this page").click();
    await waitFor(page, "Saved as lesson.html");
    bundled.write("saved.html", await page.evaluate(() => globalThis.saved));
    await visit({ file: path.join(bundled.path, "saved.html") }, async (offline) => {
      await offline.getByRole("slider").press("End");
      await assertShows(offline.locator("body"), "cold → cord → card", "--serve");
    });
  }));

test("a saved solver is drawn again, and its compile error is shown", () => {
  const starter = fs.readFileSync(path.join(bundled.path, "solutions/both-ends/starter.py"), "utf8");
  bundled.write("mine.py", starter);
  return bundled.serve([...WORDS, "-s", "mine.py"], async (page) => {
    await page.getByRole("slider").press("End");
    bundled.write("mine.py", `${starter}\ndef (`);
    await waitFor(page, "SyntaxError");
    await assertShows(page.locator(".lane").first(), "Answer 5");
    bundled.write("mine.py", starter.replace("return length + 1", "return 77"));
    await waitFor(page, "Answer 77");
    assert.equal(await page.getByText("SyntaxError").count(), 0);
  });
});

test("the mouse draws and erases walls, and the keyboard moves the start", () =>
  bundled.serve(MAZE, async (page) => {
    const brush = page.locator(".brush").first();
    const before = await rowsOf(page);
    const box = await brush.boundingBox();
    await page.mouse.move(box.x + box.width * 0.3, box.y + box.height * 0.5);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * 0.45, box.y + box.height * 0.5);
    await page.mouse.up();
    await settle(page);
    const changed = (await rowsOf(page)).flatMap((row, at) => [...row].filter((cell, column) => cell !== before[at][column]));
    assert.ok(changed.length > 1 && new Set(changed).size === 1, changed.join());
    await button(page, "Undo").click();
    await settle(page);
    assert.deepEqual(await rowsOf(page), before);

    await page.locator("summary", { hasText: "The maze as text" }).click();
    await page.locator("textarea").fill("S#.E\n....\n");
    await waitFor(page, "Answer 5");
    await brush.focus();
    const toCorner = ["ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft"];
    for (const key of [...toCorner, "Space", "ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await waitFor(page, "Answer 1");
    assert.deepEqual(await rowsOf(page), [".#SE", "...."]);
    assert.ok(await brush.evaluate((one) => one === document.activeElement));
  }));

test("on a phone, a touch draws one wall", () =>
  bundled.serve(
    MAZE,
    async (page) => {
      const before = await walls(page);
      await touch(page.locator(".brush").first());
      await settle(page);
      assert.equal(Math.abs((await walls(page)) - before), 1);
      await assertFitsItsWidth(page);
    },
    { ...PHONE, viewport: { width: 360, height: 700 } },
  ));

test("a student's page has their marks, their failure as text, and their search beside the model's", async () => {
  const starter = fs.readFileSync(path.join(bundled.path, "solutions/both-ends/starter.py"), "utf8");
  const failing = starter.replace("return 0", `raise ValueError(${JSON.stringify(MARKUP)})`);
  bundled.write("class/student.py", failing);
  bundled.run(1, "judge", "both-ends", "--submissions", "class", "--case", "basic/*", "--feedback", "pages");
  const file = path.join(bundled.path, "pages/student.py.html");
  const look = async (page) => {
    await assertShows(page.locator("main"), "Marks", "RE", MARKUP, "Where the time went", "Your search beside the model's");
    await touch(button(page, "Back"));
    await button(page, "Back").press("Enter");
    assert.equal(await page.locator(".counters .expanded dd").first().innerText(), "614");
    await assertFitsItsWidth(page);
  };
  await visit({ file }, look, PHONE);
});
