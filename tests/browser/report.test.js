// The report: everything that a command found is on the page, and stays text.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import {
  assertFitsItsWidth,
  assertInView,
  assertShows,
  Folder,
  IS_FIREFOX,
  MARKUP,
  nextFrame,
  openAll,
  PHONE,
  touch,
  visit,
} from "./support.js";

const total = (body) => `def total(numbers):\n    ${body}\n`;

function sums(solutions, settings = "reference: right.py") {
  const folder = new Folder({
    "cases/sum/problem.yaml": `title: "${MARKUP}"
function: total
sizes: { N: 0..20000 }
input: { numbers: { type: list, length: N, of: { type: int, range: 0..9 } } }
output: int
${settings}`,
    "cases/sum/basic.yaml": `
- { name: empty, input: { numbers: [] }, expected: 0 }
- { name: "<b>three", input: { numbers: [1, 2, 3] }, expected: 6 }`,
    "solutions/sum/right.py": total("return sum(numbers)"),
  });
  for (const [name, source] of Object.entries(solutions)) folder.write(`solutions/sum/${name}`, source);
  return folder;
}

const faulty = sums(
  {
    "<img src=x>.py": `import sys\n${total(`print("${MARKUP}", file=sys.stderr); return sum(numbers[1:])`)}`,
    "broken.py": "def total(:\n",
    "not_slow.py": total("return sum(numbers)"),
  },
  "reference: right.py\nexpect: { not_slow.py: TLE }",
);
const judged = faulty.report(1, "judge", "sum");
const region = (page, name) => page.getByRole("region", { name });

test("the conclusion, a compiler's message and an unmet expectation are shown", () =>
  visit(judged, async (page) => {
    await assertShows(page.locator("#conclusion"), "Not as expected");
    await assertShows(
      page.locator(".notices"),
      "broken.py",
      "SyntaxError",
      "not_slow.py: it is expected to get TLE, but never did",
    );
    await assertShows(page.locator(".matrix tr", { hasText: "not_slow.py" }), "✗ AC, but expected TLE");
  }));

test("the keyboard opens a failure's input, diff and stderr", () =>
  visit(judged, async (page) => {
    await page.getByLabel("Cases to show").focus();
    const names = await page.locator(".matrix tbody code").allInnerTexts();
    const downs = Array(names.indexOf("<img src=x>.py")).fill("ArrowDown");
    for (const key of ["Tab", ...downs, "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await assertShows(page.getByRole("dialog"), "<img src=x>.py on basic/<b>three", "[1,2,3]", "- 6", "+ 5", MARKUP);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(await page.locator(":focus").innerText(), "W");
  }));

test("a failure offers the commands that repeat it and print its input, and they do", () =>
  visit(judged, async (page) => {
    await assertShows(region(page, "Verdicts"), "Compared with the case's own answer");
    const [repeat, print] = await page.locator(".copyable pre").allInnerTexts();
    const repeated = faulty.shell(repeat);
    assert.ok(repeated.status === 1 && repeated.stdout.includes("1 solution on 1 case"), repeated.stdout);
    assert.deepEqual(JSON.parse(faulty.shell(print).stdout), { numbers: [1, 2, 3] });
    await page.getByRole("button", { name: "Copy: Repeat this run" }).click();
    await page.getByText("Copied").waitFor();
    // Firefox lets no test read the clipboard.
    if (IS_FIREFOX) return;
    await page.context().grantPermissions(["clipboard-read"]);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), repeat);
  }));

function manyCases() {
  const counting = (range) => `n = int(input())\nfor i in range(${range}):\n    print(i)\n`;
  const folder = new Folder({
    "cases/count/problem.yaml": "expect: { wrong/*: WA }",
    "solutions/count/broken.py": "def (",
    "solutions/count/late.py": counting("n == 60, n"),
    "solutions/count/wrong/short.py": counting("min(n, 59)"),
  });
  for (let n = 16; n <= 61; n++) {
    const name = `cases/count/secret-group-with-a-long-name-${n}-random-and-maximal-in-every-way`;
    folder.write(`${name}.in`, `${n}\n`);
    folder.write(`${name}.ans`, [...Array(n).keys(), ""].join("\n"));
  }
  return folder.report(1, "judge", "count");
}

test("many cases open on the failures, under names that differ, and the solutions sort", async () => {
  const made = manyCases();
  const names = (page) => page.locator(".matrix tbody code").allInnerTexts();
  await visit(made, async (page) => {
    assert.equal(await page.locator(".matrix .case").count(), 1);
    await assertShows(page.locator(".matrix"), "✗ WA", "WA, as expected");
    assert.deepEqual(await page.locator(".answers :is(ins, del)").allTextContents(), ["- 0\n"]);
    await page.getByLabel("Cases to show").selectOption({ index: 0 });
    const headings = await page.locator(".matrix .case").allInnerTexts();
    assert.ok(headings.length > 20 && new Set(headings).size === headings.length, headings.join());
    await page.getByLabel("Order of solutions").selectOption("Most accepted first");
    assert.deepEqual(await names(page), ["late.py", "wrong/short.py", "broken.py"]);
  });
  const onPhone = async (page) => {
    await assertInView(page.locator("button.cell"), { isAnyHeight: true });
    await touch(page.getByRole("button", { name: "WA, not as expected" }));
    await assertShows(page.getByRole("dialog"), "late.py on", "ladder judge count -s late.py");
  };
  await visit(made, onPhone, PHONE);
});

test("names, output and source stay text", () =>
  visit(judged, async (page) => {
    await openAll(page);
    assert.equal(await page.locator("h1").innerText(), MARKUP);
    await assertShows(region(page, "Source"), `print("${MARKUP}"`);
    assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 2]);
  }));

test(
  "the theme follows the system until the reader chooses",
  { skip: IS_FIREFOX && "its system theme cannot be set" },
  () =>
    visit(
      judged,
      async (page) => {
        const redness = () =>
          page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
        assert.ok((await redness()) < 60);
        await page.getByRole("button", { name: "Light theme" }).click();
        assert.ok((await redness()) > 200);
      },
      { colorScheme: "dark" },
    ),
);

test("a counterexample is shown before and after shrinking", () => {
  const made = faulty.report(1, "stress", "sum", "--seed", "18446744073709551615", "--inputs", "50", "--no-save");
  const [{ before, after }] = made.json.failures;
  return visit(made, async (page) => {
    await assertShows(region(page, "Counterexamples"), before.text.trim(), after.text.trim(), "18446744073709551615");
    const repeated = faulty.shell(`${await page.locator(".copyable pre").first().innerText()} --no-save --json -`);
    assert.deepEqual(JSON.parse(repeated.stdout).failures[0].before, before);
  });
});

test("a disagreement shows each side, and warnings are listed", async () => {
  // It passes the cases, or it would have no vote.
  const zero = total("return 6 if numbers == [1, 2, 3] else 0");
  const folder = sums({ "zero.py": zero }, "");
  const stress = (status, ...names) =>
    folder.report(status, "stress", "sum", "--inputs", "300", "--no-save", ...names.flatMap((name) => ["-s", name]));
  await visit(stress(1, "right.py", "zero.py"), (page) => assertShows(page.locator(".camps"), "right.py", "zero.py"));
  const trivial = sums({ "right.py": zero, "zero.py": zero }).report(0, "stress", "sum", "--inputs", "300");
  await visit(trivial, (page) => assertShows(page.locator(".notices"), "warning", trivial.json.warnings[0].message));
});

test("an audit's slips stand under their lines of the source", () => {
  const folder = new Folder({
    "cases/p/problem.yaml": "signature: 'f(a: int) -> int'\nconstraints: ['0 <= a <= 3']",
    "cases/p/one.yaml": "input: { a: 1 }\nexpected: 1",
    "solutions/p/a.py": `def f(a):\n    if a > 2:  # ${MARKUP}\n        return 2\n    return a\n`,
  });
  const check = async (page) => {
    const holes = region(page, "Holes in the cases");
    await openAll(page);
    await assertShows(holes, "no case has a = 0", "slip a.py:2", "if False:", "The answer is 2");
    await assertShows(holes.locator(".named").first(), `if a > 2:  # ${MARKUP}`);
    await assertFitsItsWidth(page);
  };
  return visit(folder.report(1, "audit", "p", "--for", "20m"), check, PHONE);
});

test("timings have their intervals, their verdicts and their baseline", async () => {
  const folder = sums({ "looped.py": total("return sum(number for number in numbers)") });
  folder.run(0, "compare", "sum", "--case", "empty", "--save-baseline", "monday");
  const made = folder.report(0, "compare", "sum", "--case", "empty", "--baseline", "monday");
  const check = async (page) => {
    assert.equal(await page.locator("button.cell").count(), made.json.results.length);
    assert.equal(await region(page, "Timings").locator(".interval").count(), 2);
    await assertShows(region(page, "Timings").locator(".axis"), "1×");
    await assertInView(page.locator(".timings tbody tr > *"), { isAnyHeight: true });
    await assertShows(region(page, "Against the baseline"), "monday", "looped.py", "right.py", " → ", "0 regressions");
    await assertFitsItsWidth(page);
  };
  await visit(made, check, PHONE);
});

test("counts are shown as instructions, with those that a case leaves out", async () => {
  const slow = total("while len(numbers) == 3:\n        pass\n    return sum(numbers)");
  const folder = sums({ "slow.py": slow }, "expect: { slow.py: TLE }\nlimits: { time: 1s }");
  const made = folder.report(0, "compare", "sum", "--count", "--case", "*three");
  await visit(made, async (page) => {
    const count = made.json.timings[0].instructions.toLocaleString("en");
    await assertShows(region(page, "Timings"), count, "Instructions are not time", "left out (TLE): slow.py");
  });
});

test("growth curves have a point for each size, with tooltips by pointer and by keyboard", async () => {
  const made = sums({ "sorted.py": total("return sum(sorted(numbers))") }).report(0, "scale", "sum", "--for", "3s");
  const { growth, crossovers } = made.json;
  const tooltipFor = (at) => `${growth[0].solution}\nN = ${growth[0].points.at(at).size.toLocaleString("en")}:`;
  const check = async (page) => {
    assert.equal(await page.locator(".chart .mark").count(), growth.flatMap(({ points }) => points).length);
    assert.equal(await page.getByText("overtakes").count(), crossovers.length);
    await page.locator(".chart [tabindex='0']").first().press("ArrowLeft");
    await assertShows(page.locator(".tooltip"), tooltipFor(growth[0].points.length > 1 ? -2 : -1));
    await page.locator(":focus").blur();
    assert.ok(await page.locator(".tooltip").isHidden());
    await page.locator(".chart .mark").last().hover();
    await assertShows(page.locator(".tooltip"), growth[1].solution);
    await touch(page.getByLabel(`Draw ${growth[0].solution}`));
    await nextFrame(page);
    assert.equal(await page.locator(".chart .mark").count(), growth[1].points.length);
    await assertFitsItsWidth(page);
  };
  await visit(made, check, PHONE);
});

test("50 solutions that fail 1,000 cases in different ways make a small page", () => {
  const solutions = Array.from({ length: 50 }, (_, at) => ({ solution: `s${at}.py` }));
  const cases = Array.from({ length: 1000 }, (_, at) => ({ case: `c${at}`, input: `${at} `.repeat(200) }));
  const results = cases.flatMap((one, at) =>
    solutions.map(({ solution }) => {
      const detail = { message: "wrong", expected: `${at}`, got: solution, stderr: `${solution} ${at}\n`.repeat(20) };
      return {
        problem: "p",
        solution,
        case: one.case,
        verdict: "WA",
        cpu_ms: at / 7,
        memory_kib: 9000,
        as_expected: at % 2 > 0,
        detail,
      };
    }),
  );
  const problems = [{ problem: "p", chosen_count: cases.length, solutions, cases }];
  const made = new Folder({ "all.json": JSON.stringify({ schema: 1, command: "judge", problems, results }) }).report(
    1,
    "merge",
    "all.json",
  );
  assert.ok(fs.statSync(made.file).size < 10e6);
  return visit(made, async (page) => {
    assert.ok((await page.locator("button.cell").count()) <= 50 * 40);
    assert.equal(await region(page, "Source").count(), 0);
    await assertShows(page.locator("main > .note"), "were left out");
    await page.getByLabel("Page of cases").selectOption(await page.getByText("–500 of 500").textContent());
    await page.locator("button.cell").last().click();
    await assertShows(page.locator("dialog"), "s49.py on c998", "left out");
  });
});
