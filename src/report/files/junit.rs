//! JUnit XML: a suite for each solution. Some test fails whenever the exit code is not 0.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::problem::Verdict;
use crate::report::summary::Summary;
use crate::report::{answers, costs, culprits, holes, inert, inert_name};
use crate::results::conclusion::Conclusion;
use crate::results::records::{Detail, Report, rows};
use crate::text::clip;

const LONGEST_MESSAGE: usize = 4000;

#[derive(Default)]
struct Suites(BTreeMap<String, Vec<TestCase>>);

impl Suites {
    fn add(
        &mut self,
        problem: &str,
        solution: &str,
        test: &str,
        status: TestCaseStatus,
    ) -> &mut TestCase {
        let suite = inert_name(&format!("{problem}/{solution}"));
        let mut case = TestCase::new(inert_name(test), status);
        case.set_classname(suite.clone());
        self.0.entry(suite).or_default().push_mut(case)
    }
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut suites = Suites::default();
    add_cases(&mut suites, report);
    add_stress(&mut suites, report);
    for hole in rows(&report.holes).iter().filter(|hole| hole.is_open()) {
        let body = [
            vec![hole.description.clone()],
            holes::diff(hole),
            vec![format!("input:\n{}", hole.excerpt.text)],
        ]
        .concat();
        let name = format!("{}: {}", holes::title(hole), hole.description);
        suites.add(
            &hole.problem,
            "audit",
            &name,
            failure("hole", &hole.description, &body.join("\n")),
        );
    }
    for row in rows(&report.timings) {
        let test = suites.add(
            &row.problem,
            &row.solution,
            &format!("timing of {}", row.case),
            TestCaseStatus::success(),
        );
        test.set_time(duration(row.median_ms));
    }
    for change in rows(&report.baseline) {
        let message = format!(
            "against the baseline: {}, {}",
            costs::old_and_new(change),
            costs::change_ratio(change)
        );
        let status = if change.regressed {
            failure("regression", &message, &message)
        } else {
            TestCaseStatus::success()
        };
        suites.add(
            &change.problem,
            &change.solution,
            &format!("baseline on {}", change.case),
            status,
        );
    }
    for warning in report.warnings.iter().filter(|warning| warning.is_error()) {
        let about = warning.solution.as_deref().unwrap_or_default();
        suites.add(
            &warning.problem,
            about,
            &report.command,
            failure(&warning.kind, &warning.message, &warning.message),
        );
    }
    // A run can fail with no row to show for it, as when nothing was checked.
    if report.conclusion() == Conclusion::Inconclusive {
        let line = Summary::of(report).line();
        let status = failure("unchecked", &line, &line);
        suites.add("ladder", &report.command, "coverage", status);
    }
    let mut junit = quick_junit::Report::new("ladder");
    for (name, tests) in suites.0 {
        let mut suite = TestSuite::new(name);
        suite.add_test_cases(tests);
        junit.add_test_suite(suite);
    }
    // Jenkins's schema has no `skipped` on the outermost element, and the first is that one's.
    let xml = junit.to_string().map_err(io::Error::other)?;
    out.write_all(
        xml.replacen(&format!(r#" skipped="{}""#, junit.skipped), "", 1)
            .as_bytes(),
    )
}

fn add_cases(suites: &mut Suites, report: &Report) {
    for problem in &report.problems {
        let inputs: BTreeMap<&str, &str> = problem
            .cases
            .iter()
            .map(|case| (&*case.case, case.input.as_str()))
            .collect();
        for row in report.results_of(&problem.problem) {
            let mut detail = row.detail.as_deref().cloned().unwrap_or_default();
            // A row has only the start of a compiler's message.
            let own = problem
                .solutions
                .iter()
                .find(|one| one.solution == row.solution);
            if let Some((_, why)) = own.and_then(|one| one.unbuilt.as_ref()) {
                detail.message = clip(why, LONGEST_MESSAGE);
            }
            let input = inputs.get(&*row.case).copied().unwrap_or_default();
            let test = suites.add(
                &row.problem,
                &row.solution,
                &row.case,
                status(row.verdict, row.as_expected, input, &detail),
            );
            test.set_time(duration(row.cpu_ms));
            test.system_out =
                Some(inert(&detail.stdout).into()).filter(|_| !detail.stdout.is_empty());
            test.system_err =
                Some(inert(&detail.stderr).into()).filter(|_| !detail.stderr.is_empty());
        }
        for solution in report.unmet(problem) {
            let message = format!("it is expected to {}", solution.what);
            suites.add(
                &problem.problem,
                &solution.solution,
                "expect",
                failure("expect", &message, &message),
            );
        }
        for solution in problem
            .solutions
            .iter()
            .filter(|_| report.results.is_none())
        {
            if let Some((verdict, why)) = &solution.unbuilt {
                let status = status(
                    *verdict,
                    solution.expect.permits(*verdict),
                    "",
                    &Detail::saying(why),
                );
                suites.add(&problem.problem, &solution.solution, "build", status);
            }
        }
    }
}

fn add_stress(suites: &mut Suites, report: &Report) {
    let failures = rows(&report.failures);
    for row in failures {
        suites.add(
            &row.problem,
            &row.solution,
            "stress",
            status(
                row.verdict,
                row.foreseen || row.verdict == Verdict::Unchecked,
                &row.after.text,
                &row.detail,
            ),
        );
    }
    for row in rows(&report.disagreements) {
        suites.add(
            &row.problem,
            row.solution.as_deref().unwrap_or_default(),
            "stress",
            failure(
                "disagreement",
                answers::why_undecided(row),
                &answers::both_sides(row),
            ),
        );
    }
    for row in rows(&report.slowest)
        .iter()
        .filter(|row| row.past_limit.is_none())
    {
        let test = suites.add(
            &row.problem,
            &row.solution,
            "slowest input",
            TestCaseStatus::success(),
        );
        test.set_time(duration(row.cpu_ms));
    }
    for problem in &report.problems {
        let Some(totals) = &problem.stress else {
            continue;
        };
        for one in problem.solutions.iter().filter(|one| one.unbuilt.is_none()) {
            let failed = failures
                .iter()
                .map(|row| (&row.problem, Some(&row.solution)));
            let differing = rows(&report.disagreements)
                .iter()
                .map(|row| (&row.problem, row.solution.as_ref()));
            if totals.has_searched(&one.solution)
                && !failed
                    .chain(differing)
                    .any(|row| row == (&problem.problem, Some(&one.solution)))
            {
                let is_checked =
                    totals.checked > 0 && !totals.unchecked_solutions.contains(&one.solution);
                let verdict = if is_checked {
                    Verdict::Ac
                } else {
                    Verdict::Unchecked
                };
                suites.add(
                    &problem.problem,
                    &one.solution,
                    "stress",
                    status(verdict, true, "", &Detail::default()),
                );
            }
        }
    }
}

fn status(verdict: Verdict, as_expected: bool, input: &str, detail: &Detail) -> TestCaseStatus {
    match verdict {
        _ if !as_expected => failure(
            verdict.name(),
            &detail.message,
            &culprits::evidence(input, detail),
        ),
        Verdict::Skipped | Verdict::Unchecked => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(inert(format!("{verdict} {}", detail.message).trim_end()));
            status
        }
        _ => TestCaseStatus::success(),
    }
}

/// GitLab shows only the `body`, which starts with the message.
fn failure(kind: &str, message: &str, body: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(if kind == Verdict::Ie.name() {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    });
    status
        .set_type(kind)
        .set_message(inert(&format!("{kind}: {message}")))
        .set_description(inert(&format!("{kind}: {body}")));
    status
}

fn duration(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}
