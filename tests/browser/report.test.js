// The report: everything that a command found is on the page, and stays text.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { assertFitsItsWidth, assertShows, Folder, MARKUP, openAll, PHONE, visit } from "./support.js";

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
      "not_slow.py it is expected to get TLE, but never did",
    );
    await assertShows(page.locator(".matrix tr", { hasText: "not_slow.py" }), "✗ AC");
  }));

test("the keyboard opens a failure's input, diff and stderr", () =>
  visit(judged, async (page) => {
    await page.getByLabel("Cases to show").focus();
    const wrong = judged.json.results.find(({ verdict }) => verdict === "WA");
    const [{ solutions, cases }] = judged.json.problems;
    const downs = Array(solutions.findIndex(({ solution }) => solution === wrong.solution)).fill("ArrowDown");
    const rights = Array(cases.findIndex((one) => one.case === wrong.case)).fill("ArrowRight");
    for (const key of ["Tab", ...downs, ...rights, "Enter"]) await page.keyboard.press(key);
    await assertShows(page.getByRole("dialog"), "<img src=x>.py on basic/<b>three", "[1,2,3]", "- 6", "+ 5", MARKUP);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(await page.locator(":focus").innerText(), "W");
  }));

test("names, output and source stay text", () =>
  visit(judged, async (page) => {
    await openAll(page);
    assert.equal(await page.locator("h1").innerText(), MARKUP);
    await assertShows(region(page, "Source"), `print("${MARKUP}"`);
    assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 2]);
  }));

test("the theme follows the system until the reader chooses", () =>
  visit(
    judged,
    async (page) => {
      const redness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
      assert.ok((await redness()) < 60);
      await page.getByRole("button", { name: "Light theme" }).click();
      assert.ok((await redness()) > 200);
    },
    { colorScheme: "dark" },
  ));

test("a counterexample is shown before and after shrinking", () => {
  const made = faulty.report(1, "stress", "sum", "--seed", "18446744073709551615", "--inputs", "50", "--no-save");
  const [{ before, after }] = made.json.failures;
  return visit(made, (page) =>
    assertShows(region(page, "Counterexamples"), before.text.trim(), after.text.trim(), "18446744073709551615"),
  );
});

test("a disagreement shows each side, and warnings are listed", async () => {
  // It passes the cases, or it would have no vote.
  const zero = total("return 6 if numbers == [1, 2, 3] else 0");
  const folder = sums({ "zero.py": zero }, "");
  const stress = (status, ...names) =>
    folder.report(status, "stress", "sum", "--inputs", "300", "--no-save", ...names.flatMap((name) => ["-s", name]));
  await visit(stress(1, "right.py", "zero.py"), (page) => assertShows(page.locator(".camps"), "right.py", "zero.py"));
  const trivial = sums({ "right.py": zero, "zero.py": zero }).report(
    0,
    "stress",
    "sum",
    "--inputs",
    "300",
  );
  await visit(trivial, (page) => assertShows(page.locator(".notices"), "warning", trivial.json.warnings[0].message));
});

test("timings have their intervals, their verdicts and their baseline", async () => {
  const folder = sums({ "looped.py": total("return sum(number for number in numbers)") });
  folder.run(0, "compare", "sum", "--case", "empty", "--save-baseline", "monday");
  const made = folder.report(0, "compare", "sum", "--case", "empty", "--baseline", "monday");
  const check = async (page) => {
    assert.equal(await page.locator("button.cell").count(), made.json.results.length);
    assert.equal(await region(page, "Timings").locator(".interval").count(), 2);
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
    assert.equal(await page.locator("button.cell").count(), 50 * 40);
    assert.equal(await region(page, "Source").count(), 0);
    await assertShows(page.locator("main > .note"), "were left out");
    await page.getByLabel("Cases to show").selectOption("Cases that are not as expected");
    await page.getByLabel("Page of cases").selectOption("481–500 of 500");
    await page.locator("button.cell").last().click();
    await assertShows(page.locator("dialog"), "s49.py on c998", "left out");
  });
});
