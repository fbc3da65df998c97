//! What `stress` and `shrink` found.

use super::failures;
use super::page::{BAD, BOLD, DIM, NOTABLE, PLAIN, Page, cut};
use crate::problem::Verdict;
use crate::report::repeat::Repeat;
use crate::report::{answers, reach, units};
use crate::results::records::{
    Counterexample, Origin, ProblemRecord, Report, ShrunkBy, StressTotals, rows,
};
use crate::text::{counted, grouped};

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
        .filter(|row| is_verbose || !is_shown_as_slowest(row))
        .collect();
    let (brief, full): (Vec<&Counterexample>, Vec<_>) = failures
        .iter()
        .partition(|row| row.foreseen && !is_verbose && failures.len() > 2);
    for failure in &brief {
        page.put(NOTABLE, &format!("  {:3} ", failure.verdict))
            .put(PLAIN, &failure.solution)
            .line(DIM, " (as expected)");
        let input = one_line(problem, failure);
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
    let mut ties = rows(&report.disagreements).iter();
    if let Some(totals) = &problem.stress
        && !ties.any(|row| row.problem == problem.problem)
    {
        survivors(page, report, problem, totals, &failures);
    }
    page.end_line();
    full.iter()
        .for_each(|failure| in_full(page, report, problem, failure, repeat));
    disagreements(page, report, problem);
}

pub(super) fn disagreements(page: &mut Page, report: &Report, problem: &ProblemRecord) {
    let all = rows(&report.disagreements).iter();
    for disagreement in all.filter(|row| row.problem == problem.problem) {
        page.put(
            if disagreement.in_doubt { NOTABLE } else { BAD },
            &disagreement
                .solution
                .as_ref()
                .map_or("disagreement".into(), |name| format!("{name} has changed")),
        )
        .line(
            PLAIN,
            &format!(": {}", answers::why_undecided(disagreement)),
        );
        failures::show_input(page, &disagreement.after.text);
        let camps = &disagreement.answers;
        let shown = answers::told_apart(camps.iter().map(|camp| &camp.answer), 40);
        for (camp, answer) in camps.iter().zip(shown) {
            let solutions = camp.solutions.join(", ");
            page.labelled("answer", PLAIN, &format!("{answer} from {solutions}"));
        }
        for finding in &disagreement.sanitizer {
            page.labelled("fault", NOTABLE, finding);
        }
        if disagreement.solution.is_none() {
            let advice = "No reference answered this input. Name one that can with --reference.";
            page.paragraph(DIM, 2, advice);
        }
        page.end_line();
    }
}

pub(super) fn one_line(problem: &ProblemRecord, failure: &Counterexample) -> String {
    let input = failure.after.text.trim_end().replace(" = ", "=");
    input.replace('\n', if problem.is_function { " " } else { " ⏎ " })
}

fn is_shown_as_slowest(failure: &Counterexample) -> bool {
    matches!(failure.origin, Origin::Hunted(_)) && failure.verdict.is_over_limit()
}

/// The chosen solutions that did not fail. One that nothing confirmed is not said to have passed.
pub(super) fn survivors(
    page: &mut Page,
    report: &Report,
    problem: &ProblemRecord,
    totals: &StressTotals,
    failures: &[&Counterexample],
) {
    let reached = &reach::rows_of(report, &problem.problem);
    let built = problem.solutions.iter().filter(|one| one.unbuilt.is_none());
    let standing = built.map(|one| &one.solution).filter(|name| {
        totals.reference.as_ref() != Some(name)
            && totals.has_searched(name)
            && !failures.iter().any(|failure| failure.solution == **name)
    });
    let (unchecked, passed): (Vec<_>, Vec<_>) = standing
        .cloned()
        .partition(|name| totals.unchecked_solutions.contains(name));
    // Solutions that came equally far share a line.
    let mut lines: Vec<(String, Vec<&str>)> = Vec::new();
    if totals.checked > 0 {
        for name in passed.iter() {
            let own = totals.solutions.iter().find(|one| one.solution == *name);
            let count = own
                .map(|own| format!(" ({})", reach::of_solution(own, reached)))
                .unwrap_or_default();
            match lines.iter_mut().find(|(other, _)| *other == count) {
                Some((_, names)) => names.push(name),
                None => lines.push((count, vec![name])),
            }
        }
    }
    for (count, names) in lines {
        page.paragraph(
            PLAIN,
            2,
            &format!("no failure found in {}{count}", names.join(", ")),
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

pub(super) fn summary(
    page: &mut Page,
    report: &Report,
    problem: &ProblemRecord,
    totals: &StressTotals,
) {
    let shard = report
        .shard
        .map(|shard| format!(", shard {shard}"))
        .unwrap_or_default();
    let time = units::time(totals.seconds * 1000.0);
    let seed = report.seed.unwrap_or_default();
    super::page::heading(
        page,
        "stress",
        problem,
        &format!(
            "{} in {time} (seed {seed}{shard})",
            counted(totals.inputs, "input")
        ),
    );
    let judge = match &totals.reference {
        _ if totals.is_by_interactor => "by the interactor".into(),
        Some(name) => format!("against {name}"),
        None => "by majority".into(),
    };
    page.paragraph(
        DIM,
        2,
        &format!("from {}; judged {judge}", totals.generators.join(", ")),
    );
    if let Some(variety) = reach::variety(totals) {
        page.paragraph(PLAIN, 2, &variety);
    }
    let reached = reach::rows_of(report, &problem.problem);
    let spans: Vec<String> = reached.iter().map(|row| reach::span(row)).collect();
    let mut parts = vec![(DIM, "reached", spans)];
    // A search that has found what it sought need not have gone far.
    let has_survivor = totals.solutions.iter().any(|one| {
        totals.reference.as_ref() != Some(&one.solution)
            && !rows(&report.failures)
                .iter()
                .any(|row| row.problem == problem.problem && row.solution == one.solution)
    });
    if has_survivor {
        parts.push((
            NOTABLE,
            "did not reach",
            reach::not_reached(totals, &reached),
        ));
        parts.push((
            NOTABLE,
            "checked no answer with",
            reach::not_checked(&reached),
        ));
    }
    for (style, label, sizes) in parts.into_iter().filter(|(_, _, sizes)| !sizes.is_empty()) {
        page.paragraph(style, 2, &format!("{label} {}", sizes.join(", ")));
    }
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
        if failure.foreseen || failure.verdict == Verdict::Unchecked {
            NOTABLE
        } else {
            BAD
        },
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
    let before = grouped(failure.before.bytes as u64);
    let after = counted(failure.after.bytes, "byte");
    let shrinking = match (failure.minimal, failure.before.bytes == failure.after.bytes) {
        (true, true) => "minimal".into(),
        (true, false) => format!("shrunk from {before} to {after}"),
        (false, true) => "not minimal".into(),
        (false, false) => format!("cut from {before} to {after}, but not minimal"),
    };
    page.labelled("found", PLAIN, &format!("{}; {shrinking}", failure.origin));
    if failure.shrunk_by == Some(ShrunkBy::Search) {
        page.labelled(
            "",
            DIM,
            "only other seeds were tried, since its generator's draws could not be",
        );
        page.labelled(
            "",
            DIM,
            "recorded; those from Python's `random` and C's `rand` can",
        );
    }
    if let Some(name) = &failure.answered_by {
        page.labelled("against", PLAIN, name);
    }
    if let Some(path) = &failure.saved {
        page.put(DIM, "  saved    ").line(PLAIN, path);
    }
    if let Some(command) = repeat.of_counterexample(report, problem, failure) {
        page.put(DIM, "  repeat   ").line(PLAIN, &command);
    }
    page.end_line();
}
