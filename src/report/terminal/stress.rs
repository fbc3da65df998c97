//! What `stress` and `shrink` found.

use super::failures::{self, Repeat};
use super::page::{BAD, BOLD, DIM, NOTABLE, PLAIN, Page, cut};
use crate::model::records::{Counterexample, Origin, ProblemRecord, Report, StressTotals, rows};
use crate::model::text::{counted, grouped};
use crate::report::units;

pub fn stress(
    page: &mut Page,
    report: &Report,
    problem: &ProblemRecord,
    repeat: &Repeat,
    is_verbose: bool,
) {
    if let Some(totals) = &problem.stress {
        summary(page, report, problem, totals);
    }
    let failures: Vec<&Counterexample> = rows(&report.failures)
        .iter()
        .filter(|row| row.problem == problem.problem)
        .collect();
    let (brief, full): (Vec<&Counterexample>, Vec<_>) = failures
        .iter()
        .partition(|row| row.foreseen && !is_verbose && failures.len() > 2);
    for failure in &brief {
        page.put(NOTABLE, &format!("  {:3} ", failure.verdict))
            .put(PLAIN, &failure.solution)
            .line(DIM, " (as expected)");
        let input = failure
            .after
            .text
            .trim_end()
            .replace(" = ", "=")
            .replace('\n', if problem.is_function { " " } else { " ⏎ " });
        page.line(PLAIN, &cut(&format!("      {input}"), page.width));
        page.line(
            DIM,
            &cut(
                &format!(
                    "      {}",
                    failure.detail.message.lines().next().unwrap_or_default()
                ),
                page.width,
            ),
        );
    }
    let disagreements = rows(&report.disagreements)
        .iter()
        .filter(|row| row.problem == problem.problem);
    if let Some(totals) = &problem.stress
        && disagreements.clone().next().is_none()
    {
        survivors(page, problem, totals, &failures);
    }
    page.end_line();
    full.iter()
        .for_each(|failure| in_full(page, report, problem, failure, repeat));
    for disagreement in disagreements {
        page.put(BAD, "disagreement")
            .line(PLAIN, ": no answer has a majority, so nobody is blamed");
        failures::show_input(page, &disagreement.after.text);
        for camp in &disagreement.answers {
            page.labelled(
                "answer",
                PLAIN,
                &format!(
                    "{} from {}",
                    cut(&camp.answer.to_string(), 40),
                    camp.solutions.join(", ")
                ),
            );
        }
        page.paragraph(DIM, 2, "Name the one that you trust with --reference.");
        page.end_line();
    }
}

/// The chosen solutions that did not fail. One that nothing confirmed is not said to have passed.
fn survivors(
    page: &mut Page,
    problem: &ProblemRecord,
    totals: &StressTotals,
    failures: &[&Counterexample],
) {
    let built = problem.solutions.iter().filter(|one| one.unbuilt.is_none());
    let standing = built.map(|one| &one.solution).filter(|name| {
        totals.reference.as_ref() != Some(name)
            && !failures.iter().any(|failure| failure.solution == **name)
    });
    let (unchecked, passed): (Vec<_>, Vec<_>) = standing
        .cloned()
        .partition(|name| totals.unchecked_solutions.contains(name));
    if !passed.is_empty() && totals.checked > 0 {
        page.paragraph(
            PLAIN,
            2,
            &format!("no failure found in {}", passed.join(", ")),
        );
    }
    if !unchecked.is_empty() {
        page.paragraph(
            NOTABLE,
            2,
            &format!("nothing confirms the answers of {}", unchecked.join(", ")),
        );
    }
}

fn summary(page: &mut Page, report: &Report, problem: &ProblemRecord, totals: &StressTotals) {
    let shard = report
        .shard
        .map(|shard| format!(", shard {shard}"))
        .unwrap_or_default();
    let time = units::time(totals.seconds * 1000.0);
    let seed = report.seed.unwrap_or_default();
    super::heading(
        page,
        "stress",
        problem,
        &format!(
            "{} in {time} (seed {seed}{shard})",
            counted(totals.inputs, "input")
        ),
    );
    let judge = totals
        .reference
        .as_ref()
        .map_or("by majority".into(), |name| format!("against {name}"));
    page.paragraph(
        DIM,
        2,
        &format!("from {}; judged {judge}", totals.generators.join(", ")),
    );
}

fn in_full(
    page: &mut Page,
    report: &Report,
    problem: &ProblemRecord,
    failure: &Counterexample,
    repeat: &Repeat,
) {
    let is_reference = problem
        .stress
        .as_ref()
        .is_some_and(|totals| totals.reference.as_ref() == Some(&failure.solution));
    page.put(
        if failure.foreseen { NOTABLE } else { BAD },
        failure.verdict.name(),
    )
    .put(BOLD, &format!(" {}", failure.solution));
    page.line(
        DIM,
        if failure.foreseen {
            " (as expected)"
        } else if is_reference {
            " (the reference)"
        } else {
            ""
        },
    );
    failures::describe(page, &failure.after.text, &failure.detail);
    let origin = match &failure.origin {
        Origin::Generated { generator, index } => {
            format!("input {} from {generator}", grouped(index + 1))
        }
        Origin::Case(case) => format!("case {case}"),
    };
    let before = grouped(failure.before.bytes as u64);
    let after = counted(failure.after.bytes, "byte");
    let shrinking = match (failure.minimal, failure.before.bytes == failure.after.bytes) {
        (true, true) => "minimal".into(),
        (true, false) => format!("shrunk from {before} to {after}"),
        (false, true) => "not minimal".into(),
        (false, false) => format!("cut from {before} to {after}, but not minimal"),
    };
    page.labelled("found", PLAIN, &format!("{origin}; {shrinking}"));
    if let Some(name) = &failure.answered_by {
        page.labelled("against", PLAIN, name);
    }
    if let Some(path) = &failure.saved {
        page.put(DIM, "  saved    ").line(PLAIN, path);
    }
    if let Origin::Generated { index, .. } = failure.origin {
        let seed = report.seed.unwrap_or_default().to_string();
        let inputs = (index + 1).to_string();
        let mut arguments = vec!["--seed", &seed, "--inputs", &inputs];
        // A majority needs its voters.
        let is_by_majority = problem
            .stress
            .as_ref()
            .is_none_or(|totals| totals.reference.is_none());
        for solution in problem
            .solutions
            .iter()
            .filter(|one| is_by_majority || one.solution == failure.solution)
        {
            arguments.extend(["-s", &solution.solution]);
        }
        page.put(DIM, "  repeat   ").line(
            PLAIN,
            &repeat.command("stress", &problem.problem, &arguments),
        );
    }
    page.end_line();
}
