// The lesson: its controls change what is shown, and its numbers are those of the run.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import {
  assertFitsItsWidth,
  assertInView,
  assertShows,
  Folder,
  MARKUP,
  nextFrame,
  openAll,
  PHONE,
  touch,
  visit,
} from "./support.js";

const bundled = new Folder();
bundled.run(0, "init");
const lesson = bundled.report(0, "explain", "word-ladder");
const tiny = bundled.report(0, "explain", "word-ladder", "--case", "basic/example");
const workOf = (name) => lesson.json.work.find(({ solution }) => solution === name);

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const counts = async (page, name) =>
  (await page.locator(`.counters .${name} dd`).allInnerTexts()).map((text) => Number(text.replaceAll(",", "")));
const pictures = (page) =>
  page
    .locator(".picture")
    .evaluateAll((all) => all.map((one) => [...one.children].map((canvas) => canvas.toDataURL()).join()));

const finish = (page) => page.getByRole("slider").press("End");
const narration = (page) => page.locator(".narration").allInnerTexts();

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
        await finish(page);
        assert.equal((await counts(page, "expanded"))[0], work.expanded);
        assert.equal((await counts(page, "candidates"))[0], work.candidates);
        await assertShows(page.locator(".lane").first(), work.path.join(" → "), `Answer ${work.answer}`);
      }
    }
  }));

test("both racers have one picture, and the slider changes it", () =>
  visit(lesson, async (page) => {
    await enter(page, "set_pruning.rs", "set_pruning.rs");
    await finish(page);
    const [left, right] = await pictures(page);
    assert.ok(left === right);
    await enter(page, "set_pruning.rs", "bidirectional.rs");
    await finish(page);
    const atEnd = await pictures(page);
    assert.ok(atEnd[0] !== atEnd[1]);
    await assertShows(page.locator(".lane").last(), "The two sides meet at");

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
    const levels = await page.locator(".levels").first().locator(".level b").allInnerTexts();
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
    await press(page, "Show them now");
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
  }));

test("a small input opens on a plain search, and each step names one node, its queue and its line", () =>
  visit(tiny, async (page) => {
    const told = await narration(page);
    for (let step = 1; step <= 5; step++) {
      await press(page, "Step");
      told.push(...(await narration(page)));
      assert.deepEqual(await counts(page, "expanded"), [step]);
      if (step !== 3) continue;
      await assertShows(page.locator(".source [aria-current]"), "trace::discover!");
      assert.equal(await page.locator(".source [aria-current]").getAttribute("data-nodes"), "dog");
      await assertInView(page.locator(".source [data-nodes]").locator("xpath=.."));
    }
    assert.deepEqual(told, [
      "Ready. Queue: hit",
      "Expanding hit. Queue: hot",
      "Expanding hot. Queue: dot, lot",
      "Expanding dot. Queue: lot, dog",
      "Expanding lot. Queue: dog, log",
      "Expanding dog. Found cog.",
    ]);
  }));

test("under either clock, no step moves a racer by more than one node", () =>
  visit(tiny, async (page) => {
    await enter(page, "adjacency_list.rs", "packed.rs");
    for (const clock of ["nodes expanded", "candidates tested"]) {
      await page.getByLabel("What the clock counts").selectOption(clock);
      await page.getByRole("slider").press("Home");
      let before = [0, 0];
      for (let steps = 0; (await page.locator(".status:not(:empty)").count()) < 2; steps++) {
        await press(page, "Step");
        const after = await counts(page, "expanded");
        assert.ok(
          steps < 30 && after.every((count, at) => [0, 1].includes(count - before[at])),
          `${before} to ${after}`,
        );
        before = after;
      }
    }
  }));

test("the outcome is hidden until the race is run, and then it is in view", () =>
  visit(lesson, async (page) => {
    assert.deepEqual(await counts(page, "expanded"), [0, 0]);
    assert.doesNotMatch(await page.locator("main").innerText(), /Answer \d|Pays|× faster|616/);
    await finish(page);
    await assertShows(page.locator("main"), "Answer 6", "Pays", "616");
    await assertInView(page.locator("#race > .legend, .reason"));
  }));

test("changing the clock keeps the place, and so does the address", () =>
  visit(lesson, async (page) => {
    await enter(page, "level_counter.rs", "wildcard_buckets.rs");
    await page.getByRole("slider").fill("400");
    const [expanded] = await counts(page, "expanded");
    for (const clock of ["nodes expanded", "candidates tested"]) {
      await page.getByLabel("What the clock counts").selectOption(clock);
      assert.equal((await counts(page, "expanded"))[0], expanded);
    }
    await page.getByLabel("Find a node").fill("teal");
    await page.waitForFunction(() => location.hash.includes("find=teal"));
    const words = await page.locator(".lane .words, .finding, .counters").allInnerTexts();
    await page.reload();
    await nextFrame(page);
    assert.deepEqual(await page.locator(".lane .words, .finding, .counters").allInnerTexts(), words);
    assert.deepEqual(await page.locator(".lane option:checked").allInnerTexts(), [
      "level_counter.rs",
      "wildcard_buckets.rs",
    ]);
  }));

test("a typed word is found in each lane", () =>
  visit(tiny, async (page) => {
    await enter(page, "set_pruning.rs", "bidirectional.rs");
    await page.getByLabel("Find a node").fill(" DOT ");
    await assertShows(page.locator(".finding").first(), "dot is not reached yet");
    await finish(page);
    for (const lane of await page.locator(".finding").all())
      await assertShows(lane, "dot is reached at step", "hit → hot → dot");
    await assertShows(page.locator(".finding").first(), "at step 2 ", "expanded at step 3");
    await page.getByLabel("Find a node").fill("cat");
    await assertShows(page.locator(".finding").first(), "Nothing in the picture is called cat");
  }));

test("a maze is a grid, and a click or a touch picks its cell", async () => {
  const maze = bundled.report(0, "explain", "maze");
  const check = (how) => async (page) => {
    await assertShows(page.locator("#race > .legend"), "wall");
    await how(page.locator(".picture").first());
    // The axes push the grid's middle a little off the picture's.
    const cell = await page.getByLabel("Find a node").inputValue();
    assert.match(cell, /^\(10, (18|19|20)\)$/);
    await finish(page);
    await assertShows(page.locator(".finding").first(), `${cell} is reached`, "by (11, 15) → ");
  };
  await visit(
    maze,
    check((picture) => picture.click()),
  );
  await visit(maze, check(touch), PHONE);
});

test("a wrong solver is marked wherever it appears, and never praised", () => {
  const source = fs.readFileSync(`${bundled.path}/solutions/word-ladder/set_pruning.rs`, "utf8");
  bundled.write(
    "solutions/word-ladder/stack.rs",
    source.replace("pop_front", "pop_back").replace("list_lookup", "set_pruning"),
  );
  const made = bundled.report(1, "explain", "word-ladder", "-s", "set_pruning.rs", "-s", "stack.rs");
  fs.rmSync(`${bundled.path}/solutions/word-ladder/stack.rs`);
  return visit(made, async (page) => {
    await enter(page, "set_pruning.rs", "stack.rs (wrong)");
    await finish(page);
    for (const place of [".status", ".reason", ".overview tbody tr", ".step h3", ".judgement"]) {
      await assertShows(page.locator(place).last(), "wrong");
    }
    assert.doesNotMatch(await page.locator("main").innerText(), /Pays|× faster|▼/);
    assert.equal(await page.locator(".overview tbody tr").last().locator("b").count(), 0);
  });
});

test("the theme reaches the picture", () =>
  visit(lesson, async (page) => {
    const [light] = await pictures(page);
    await press(page, "Dark theme");
    await nextFrame(page);
    assert.ok((await pictures(page))[0] !== light);
  }));

test("on a phone, touch steps through it, queued words keep their labels, and the table is in view", async () => {
  const check = async (page) => {
    for (const name of ["Step", "Step", "Step"]) await touch(page.getByRole("button", { name, exact: true }));
    assert.match(await page.locator(".picture").getAttribute("aria-label"), /Labelled: .*\blot\b/);
    assert.match(await page.locator(".picture").getAttribute("aria-label"), /Labelled: .*\bdog\b/);
    await touch(page.getByRole("button", { name: "Show them now" }));
    await assertInView(page.locator(".overview tbody tr > *"), { isAnyHeight: true });
    await assertFitsItsWidth(page);
  };
  await visit(tiny, check, PHONE);
  await visit(lesson, assertFitsItsWidth, PHONE);
});

test("words with no ladder between them, and equal words, still make a lesson", async () => {
  for (const [name, text] of [
    ["english/ugly-to-cute", "The queue is empty"],
    ["basic/equal-words", "It answered without expanding a node"],
  ]) {
    const made = bundled.report(0, "explain", "word-ladder", "--case", name, "-s", "bidirectional.rs");
    await visit(made, async (page) => {
      await finish(page);
      await assertShows(page.locator(".lane").first(), `Answer ${made.json.work[0].answer}`, text);
    });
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
    await finish(page);
    assert.equal((await counts(page, "expanded"))[0], made.json.work[0].expanded);
    await assertShows(
      page.locator(".lane").first(),
      "Only the start of this search is drawn",
      "(0, 0) → ",
      "→ (159, 159)",
    );
  });
});

test("a long chain is a line with its distances", () => {
  const folder = new Folder({
    "test/1.in": "1000\n",
    "test/1.ans": "1000\n",
    "line.py": `from ladder import trace
last = int(input())
trace.start(0)
for at in range(last):
    trace.expand(at)
    trace.discover(at + 1, at)
trace.found(last, last)
print(last)
`,
  });
  return visit(folder.report(0, "explain", "line.py"), async (page) => {
    await assertShows(page.locator("#race"), "the line winds through them");
    const before = await pictures(page);
    await page.getByRole("slider").fill("500");
    assert.notDeepEqual(await pictures(page), before);
    assert.deepEqual(await narration(page), ["Expanding 499. Queue: 500"]);
  });
});

/** A lesson from a program that makes these trace calls, such as "start a; expand a". */
function scripted(calls) {
  const lines = calls
    .split("; ")
    .map((call) => call.replace(/(\w+) (.*)/, (_, name, nodes) => `trace.${name}(*"${nodes}".split())`));
  const source = ["from ladder import trace", ...lines, "print(1)"].join("\n");
  return new Folder({ "test/1.in": "", "test/1.ans": "1", "a.py": source }).report(0, "explain", "a.py");
}

test("the queue line is true of a stack, of several sources, and of a node that is queued twice", async () => {
  for (const [calls, told] of [
    ["start a; expand a; discover b a; discover c a; discover d a; expand d", "Queue: d, in some order b, c"],
    ["start a; start b; start c; expand a; discover d a; expand b", "Queue: b, c, d"],
    ["start a; expand a; discover a a; discover b a; expand b", "Queue: b"],
  ]) {
    await visit(scripted(calls), async (page) => {
      await press(page, "Step");
      assert.deepEqual(await narration(page), [`Expanding a. ${told}`]);
    });
  }
});

test("a node that is relaxed is found by its better chain, at the step that gave it", () =>
  visit(scripted("start s; expand s; relax a s; relax b s; expand b; relax a b; expand a"), async (page) => {
    await page.getByLabel("Find a node").fill("a");
    await finish(page);
    await assertShows(page.locator(".finding"), "at step 1 ", "then at step 2 more cheaply by s → b → a");
  }));

test("labels, headers and source stay text, and an untraced solver is listed", async () => {
  const formula = `# ${MARKUP}\ndef steps(side):\n`;
  const untraced = { "formula.py": `${formula}    return 2\n` };
  const traced = {
    "traced.py": `${formula}    trace.start("${MARKUP}")\n    trace.expand("${MARKUP}")\n    trace.found("${MARKUP}", "b")\n    return 2\n`,
  };
  await visit(grid(2, { ...untraced, ...traced }), async (page) => {
    await openAll(page);
    await assertShows(page.locator("h1"), MARKUP);
    await assertShows(page.locator(".step").first(), MARKUP, "untraced");
    assert.equal(await page.locator("img").count(), 0);
  });
  await visit(grid(2, untraced), (page) => assertShows(page.locator("main"), "no race", "untraced"));
});

test("arrow keys move the slider by a node, and each step is announced", () =>
  visit(tiny, async (page) => {
    for (const expanded of [1, 2]) {
      await page.getByRole("slider").press("ArrowRight");
      assert.equal((await counts(page, "expanded"))[0], expanded);
    }
    assert.ok((await page.locator("[role=status], [aria-live]").allTextContents()).join().includes("Expanding hot"));
  }));

test("A*'s step has its estimate, and a trace that cannot be true is not ranked", async () => {
  await visit(bundled.report(0, "explain", "maze", "-s", "a_star.rs"), async (page) => {
    await press(page, "Step");
    assert.match((await narration(page))[0], /estimate/);
  });
  const starter = fs.readFileSync(`${bundled.path}/solutions/both-ends/starter.py`, "utf8");
  bundled.write("idle.py", starter.replace("trace.expand(word)", "pass"));
  const page = bundled.report(0, "explain", "both-ends", "-s", "idle.py", "-s", "model.py");
  await visit(page, async (shown) => {
    await assertShows(shown.locator("body"), "cannot be true");
    assert.ok(!(await shown.getByLabel("Left solver").innerText()).includes("idle.py"));
  });
});
