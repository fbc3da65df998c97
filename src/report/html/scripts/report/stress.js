// What stress and shrink found: counterexamples before and after shrinking, and disagreements.

/** @import { Counterexample, Disagreement, Findings, Problem, Shared } from "../data.js" */
import { badge, code, disclosure, html, note, table } from "../dom.js";
import { section } from "../frame.js";
import { counted, duration } from "../units.js";
import { copyable } from "./command.js";
import { BASES, captioned, LEFT_OUT, messageView, outputViews } from "./failure.js";

/**
 * @param {Findings} findings
 * @param {Problem} problem
 */
export function stressSection({ seed, inputs }, { stress, reach, counterexamples, disagreements }) {
  const isEmpty = counterexamples.length + disagreements.length === 0;
  if (!stress && isEmpty) return null;
  const ranked = [...counterexamples].sort((a, b) => Number(a.isForeseen) - Number(b.isForeseen));
  return section(
    "Counterexamples",
    stress &&
      note(
        `${counted(stress.inputs, "input")} in ${duration(stress.seconds * 1000)} with seed ${seed}, `,
        `from ${stress.generators.join(", ")}; judged ${standardOf(stress)}.`,
      ),
    stress && reachView(reach),
    isEmpty && html("p", {}, stress?.checked ? "No failure was found." : "No answer could be checked."),
    stress &&
      stress.unchecked_solutions.length > 0 &&
      html("p", {}, `Nothing confirms the answers of ${stress.unchecked_solutions.join(", ")}.`),
    disagreements.map((one) => disagreementView(one, inputs)),
    ranked.map((one, place) => counterexampleView(one, inputs, place === 0 || !one.isForeseen)),
  );
}

/** @param {Problem["reach"]} reach */
function reachView({ variety, reached, notReached, notChecked, solutions }) {
  const counts = solutions.map(([name, count]) => [code(name), count]);
  return [
    variety && html("p", {}, `It ${variety}.`),
    reached.length > 0 && note(`Reached ${reached.join(", ")}.`),
    notReached.length > 0 && html("p", {}, `Did not reach ${notReached.join(", ")}.`),
    notChecked.length > 0 && html("p", {}, `Checked no answer with ${notChecked.join(", ")}.`),
    disclosure(["How far each solution came"], () => [table("camps", ["Solution", "Run on"], counts)], false),
  ];
}

/** @param {Problem} problem */
export function slowestSection({ slowest, timeLimitMs }) {
  if (slowest.length === 0) return null;
  const rows = slowest.map((row) => [
    code(row.solution),
    row.past_limit ?? duration(row.cpu_ms),
    [row.description, disclosure(counted(row.input.bytes, "byte"), () => html("pre", {}, row.input.text))],
    row.saved ? code(row.saved) : "",
  ]);
  return section(
    "Slowest inputs",
    note(`The worst that were found, against a limit of ${duration(timeLimitMs)}. No answer was checked.`),
    html("div", { class: "card" }, table("camps stacks", ["Solution", "CPU time", "Input", "Saved in"], rows)),
  );
}

/**
 * @param {Shared} whole
 * @param {string[]} inputs
 */
function wholeInputView(whole, inputs) {
  if (whole === null) return null;
  if (whole === LEFT_OUT) return note("The whole input is too large for this page. ", code("--json"), " has it.");
  return disclosure("The whole input", () => copyable("The input as a case file has it", inputs[whole]));
}

/**
 * @param {Counterexample} failure
 * @param {string[]} inputs
 * @param {boolean} isOpen
 */
function counterexampleView(failure, inputs, isOpen) {
  const { before, after, detail, isForeseen } = failure;
  const isInDoubt = failure.verdict === "unchecked";
  const standing = isForeseen ? "as expected" : "not as expected";
  const gist = [detail.message?.split("\n")[0], isInDoubt ? "the input is in doubt" : standing];
  const summary = [
    badge(isForeseen || isInDoubt ? "notable" : "bad", failure.verdict),
    " ",
    code(failure.solution),
    html("span", { class: "note" }, ` ${gist.filter(Boolean).join(" · ")}`),
  ];
  const content = () => [
    html(
      "div",
      { class: "pair" },
      captioned(`Before shrinking: ${counted(before.bytes, "byte")}`, before.text),
      captioned(`After: ${counted(after.bytes, "byte")}, ${failure.isMinimal ? "minimal" : "not minimal"}`, after.text),
    ),
    wholeInputView(failure.whole, inputs),
    detail.message?.includes("\n") && messageView(detail.message),
    ...outputViews(detail),
    note(
      `Found as ${failure.origin}.`,
      failure.basis && ` ${BASES[failure.basis]}.`,
      failure.answeredBy && ` The expected answer is that of ${failure.answeredBy}.`,
      failure.saved && [" Saved in ", code(failure.saved), "."],
    ),
    failure.repeat && copyable("Repeat this failure", failure.repeat),
  ];
  return disclosure(summary, content, isOpen);
}

/**
 * @param {Disagreement} disagreement
 * @param {string[]} inputs
 */
function disagreementView({ input, whole, camps, why, sanitizer }, inputs) {
  const answers = camps.map(({ answer, solutions }) => [code(answer), solutions.join(", ")]);
  const content = () => [
    captioned("Input", input),
    wholeInputView(whole, inputs),
    table("camps", ["Answer", "From"], answers),
    captioned("What the sanitizers find", sanitizer.join("\n")),
    note("No reference answered this input. Name one that can with ", code("--reference"), "."),
  ];
  return disclosure([badge("bad", "disagreement"), ` ${why}`], content, true);
}

/** @param {NonNullable<Problem["stress"]>} stress */
function standardOf({ is_by_interactor, reference }) {
  if (is_by_interactor) return "by the interactor";
  return reference ? `against ${reference}` : "by majority";
}
