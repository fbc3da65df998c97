// The report page.

/** @import { Findings, Problem } from "../data.js" */
import { code, disclosure, html, note } from "../dom.js";
import { noticeList, pageHeader, readData, section } from "../frame.js";
import { sourceListing } from "../listing.js";
import { counted } from "../units.js";
import { auditSection } from "./audit.js";
import { LEFT_OUT } from "./failure.js";
import { growthSection } from "./growth.js";
import { verdictSection } from "./matrix.js";
import { problemList, rollCall } from "./problems.js";
import { scoreSection } from "./scores.js";
import { slowestSection, stressSection } from "./stress.js";
import { baselineSection, timingSection, whySection } from "./timings.js";

/** @param {Problem} problem */
const titleOf = ({ title, name }) => title ?? (name === "." ? "Report" : name);

/**
 * @param {Findings} findings
 * @param {Problem} problem
 */
function sourceSection({ sources }, { solutions }) {
  const listing = (/** @type {number} */ source) =>
    source === LEFT_OUT ? note("Left out to keep this page small.") : sourceListing(sources[source]);
  const views = solutions.flatMap(({ name, source, mainFile, otherFiles }) => {
    if (source === null) return [];
    return disclosure(code(name), () => [
      mainFile && note("It starts from ", code(mainFile), "."),
      listing(source),
      ...otherFiles.map(([path, other]) => disclosure(code(path), () => listing(other))),
    ]);
  });
  return views.length > 0 && section("Source", html("div", { class: "sources" }, views));
}

/**
 * @param {Findings} findings
 * @param {Problem} problem
 */
const sectionsOf = (findings, problem) => [
  noticeList(findings.frame.notices.filter((notice) => notice.problem === problem.name)),
  scoreSection(problem),
  verdictSection(findings, problem),
  slowestSection(problem),
  stressSection(findings, problem),
  auditSection(findings, problem),
  timingSection(problem),
  whySection(findings, problem),
  baselineSection(findings, problem),
  growthSection(problem),
  sourceSection(findings, problem),
];

/** @param {Findings} findings */
function showReport(findings) {
  const { frame, problems, leftOut } = findings;
  const isAlone = problems.length === 1;
const strays = frame.notices.filter((notice) => !problems.some(({ name }) => name === notice.problem));
  const content = html(
    "main",
    {},
    rollCall(findings),
    noticeList(strays.map((notice) => ({ ...notice, about: notice.about ?? notice.problem }))),
    leftOut > 0 &&
      note(
        `The details of ${counted(leftOut, "run")} were left out to keep this page small. Every verdict is here, and `,
        code("--json"),
        " has the rest.",
      ),
    isAlone
      ? html("article", { id: "problem-0" }, sectionsOf(findings, problems[0]))
      : problemList(findings, titleOf, (problem) => sectionsOf(findings, problem)),
  );
  const header = isAlone
    ? pageHeader(frame, titleOf(problems[0]), problems[0].title ? problems[0].name : "")
    : pageHeader(frame, counted(problems.length, "problem"), "");
  document.body.append(header, content);
}

showReport(/** @type {Findings} */ (readData()));
