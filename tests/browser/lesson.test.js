// The lesson: its controls change what is shown, and its numbers are those of the run.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { assertFitsItsWidth, assertShows, Folder, MARKUP, nextFrame, openAll, PHONE, visit } from "./support.js";

const bundled = new Folder();
bundled.run(0, "init");
const lesson = bundled.report(0, "explain", "word-ladder");
const workOf = (name) => lesson.json.work.find(({ solution }) => solution === name);

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const counts = async (page, name) =>
  (await page.locator(`.counters .${name} dd`).allInnerTexts()).map((text) => Number(text.replaceAll(",", "")));
const pictures = (page) =>
  page
    .locator(".picture")
    .evaluateAll((all) => all.map((one) => [...one.children].map((canvas) => canvas.toDataURL()).join()));

async function enter(page, left, right) {
  await page.getByLabel("Left solver").selectOption(left);
  await page.getByLabel("Right solver").selectOption(right);
}

test("every solver's race ends on the counts and the path of the run", () =>
  visit(lesson, async (page) => {
    for (const clock of ["nodes expanded", "candidates tested"]) {
      await page.getByLabel("What the clock counts").selectOption(clock);
      for (const work of lesson.json.work) {
        await page.getByLabel("Left solver").selectOption(work.solution);
        assert.equal((await counts(page, "expanded"))[0], work.expanded);
        assert.equal((await counts(page, "candidates"))[0], work.candidates);
        await assertShows(page.locator(".lane").first(), work.path.join(" → "), `Answer ${work.answer}`);
      }
    }
  }));

test("both racers have one picture, and the slider changes it", () =>
  visit(lesson, async (page) => {
    await enter(page, "set_pruning.rs", "set_pruning.rs");
    const [left, right] = await pictures(page);
    assert.ok(left === right);
    await enter(page, "set_pruning.rs", "bidirectional.rs");
    const atEnd = await pictures(page);
    assert.ok(atEnd[0] !== atEnd[1]);
    await assertShows(page.locator(".lane").last(), "met at");

    await page.getByRole("slider").fill("300");
    assert.ok((await pictures(page)).every((picture, at) => picture !== atEnd[at]));
    const [tested, rivalTested] = await counts(page, "candidates");
    assert.ok(tested > 0 && tested === rivalTested && tested < workOf("bidirectional.rs").candidates);
    assert.deepEqual(await page.locator(".path").allInnerTexts(), ["", ""]);
  }));

test("a step expands one node, and the levels add up to what was reached", () =>
  visit(lesson, async (page) => {
    await enter(page, "set_pruning.rs", "level_counter.rs");
    await page.getByRole("slider").press("Home");
    assert.deepEqual(
      [await counts(page, "expanded"), await counts(page, "frontier")],
      [
        [0, 0],
        [1, 1],
      ],
    );
    for (const name of ["Step", "Step", "Step", "Back"]) await press(page, name);
    assert.deepEqual(
      [await counts(page, "expanded"), await counts(page, "candidates")],
      [
        [2, 2],
        [200, 200],
      ],
    );
    const levels = await page.locator(".lane").first().locator(".level b").allInnerTexts();
    assert.equal(
      levels.reduce((sum, text) => sum + Number(text), 0),
      2 + (await counts(page, "frontier"))[0],
    );
  }));

test("a search that builds its graph first is seen to stand still", () =>
  visit(lesson, async (page) => {
    await enter(page, "adjacency_list.rs", "pairwise_diff.rs");
    await page.getByRole("slider").fill("300");
    const [prepared, direct] = await counts(page, "expanded");
    assert.ok(prepared === 0 && direct > 0);
    await assertShows(page.locator(".lane").first(), "Preparing");
  }));

test("it plays, pauses, and plays on to the end", () =>
  visit(lesson, async (page) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await enter(page, "set_pruning.rs", "bidirectional.rs");
    const total = workOf("set_pruning.rs").candidates;
    await press(page, "Play");
    await page.clock.fastForward(2000);
    await press(page, "Pause");
    const [paused] = await counts(page, "candidates");
    assert.ok(paused > 0 && paused < total);
    await page.clock.fastForward(2000);
    assert.equal((await counts(page, "candidates"))[0], paused);
    await press(page, "Play");
    await page.clock.fastForward(60_000);
    assert.equal((await counts(page, "candidates"))[0], total);
    await press(page, "Play");
  }));

test("each step has its idea, its diff, a judgement that fits its times, and its race", () =>
  visit(lesson, async (page) => {
    await openAll(page);
    const { work } = lesson.json;
    assert.deepEqual(
      await page.locator(".step h3 code").allInnerTexts(),
      work.map(({ solution }) => solution),
    );
    for (let at = 1; at < work.length; at++) {
      const pace = work[at].median_ms / work[at - 1].median_ms;
      if (pace > 1.3 || pace < 0.75)
        await assertShows(page.locator(".step").nth(at), pace > 1 ? "Does not pay" : "Pays");
    }
    const step = page.locator(".step", { hasText: "Take each word out of a hash set" });
    await assertShows(step.locator("ins", { hasText: "take" }), "+ ", "unvisited.take");
    await press(step, "Race this step");
    assert.deepEqual(await page.locator(".lane option:checked").allInnerTexts(), ["list_lookup.rs", "set_pruning.rs"]);
    await press(page, "Pause");
  }));

test("the theme reaches the picture", () =>
  visit(lesson, async (page) => {
    const [light] = await pictures(page);
    await press(page, "Dark theme");
    await nextFrame(page);
    assert.ok((await pictures(page))[0] !== light);
  }));

test("the lesson fits a phone", () => visit(lesson, assertFitsItsWidth, PHONE));

test("words with no ladder between them, and equal words, still make a lesson", async () => {
  for (const [name, text] of [
    ["english/ugly-to-cute", "No path was found"],
    ["basic/equal-words", "Answer 1"],
  ]) {
    const made = bundled.report(0, "explain", "word-ladder", "--case", name, "-s", "bidirectional.rs");
    await visit(made, (page) => assertShows(page.locator(".lane").first(), text));
  }
});

function grid(side, solutions) {
  const folder = new Folder({
    "cases/grid/problem.yaml": "function: steps\ninput: { side: int }\noutput: int\nlimits: { time: 20s }\n",
    "cases/grid/square.yaml": `input: { side: ${side} }\nexpected: ${2 * side - 2}\n`,
  });
  for (const [name, source] of Object.entries(solutions)) folder.write(`solutions/grid/${name}`, source);
  return folder.report(0, "explain", "grid");
}

test("a trace that is too long to draw says so, and ends on its whole counts", () => {
  const made = grid(160, { "walk.py": fs.readFileSync(`${import.meta.dirname}/fixtures/walk.py`, "utf8") });
  return visit(made, async (page) => {
    assert.equal((await counts(page, "expanded"))[0], made.json.work[0].expanded);
    await assertShows(page.locator(".lane").first(), "only the start is drawn", "(0, 0) → ", "→ (159, 159)");
  });
});

test("labels, headers and source stay text, and an untraced solver is listed", async () => {
  const formula = `# ${MARKUP}\ndef steps(side):\n`;
  const untraced = { "formula.py": `${formula}    return 2\n` };
  const traced = {
    "traced.py": `${formula}    trace.start("${MARKUP}")\n    trace.found("${MARKUP}", "b")\n    return 2\n`,
  };
  await visit(grid(2, { ...untraced, ...traced }), async (page) => {
    await openAll(page);
    await assertShows(page.locator("h1"), MARKUP);
    await assertShows(page.locator(".step").first(), MARKUP, "untraced");
    assert.equal(await page.locator("img").count(), 0);
  });
  await visit(grid(2, untraced), (page) => assertShows(page.locator("main"), "no race", "untraced"));
});
