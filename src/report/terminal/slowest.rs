//! What `stress --slowest` found.

use super::page::{BAD, BOLD, DIM, NOTABLE, PLAIN, Page};
use crate::report::units;
use crate::results::records::{ProblemRecord, Report, Slowest, rows};
use crate::text::counted;

/// A judge's machine may well be this much slower.
const SLOWER_MACHINE: f64 = 2.0;

pub fn slowest(page: &mut Page, report: &Report, problem: &ProblemRecord) {
    let limit = units::time(problem.time_limit_ms);
    let seed = report.seed.unwrap_or_default();
    super::page::heading(
        page,
        "slowest",
        problem,
        &format!("the worst inputs found, against a limit of {limit} (seed {seed})"),
    );
    for row in rows(&report.slowest)
        .iter()
        .filter(|row| row.problem == problem.problem)
    {
        page.end_line();
        one_solution(page, report, problem, row);
    }
}

fn one_solution(page: &mut Page, report: &Report, problem: &ProblemRecord, row: &Slowest) {
    let mut failures = rows(&report.failures).iter();
    let failure = failures.find(|one| one.problem == row.problem && one.solution == row.solution);
    let own = problem
        .solutions
        .iter()
        .find(|one| one.solution == row.solution);
    let own_limit = own.and_then(|one| one.time_limit_ms);
    let share = row.cpu_ms / own_limit.unwrap_or(problem.time_limit_ms);
    let limit = own_limit.map_or("the limit".into(), |own| {
        format!("its language's {}", units::time(own))
    });
    let time = format!(
        "{}, {:.0}% of {limit}",
        units::time(row.cpu_ms),
        (100.0 * share).ceil()
    );
    page.put(BOLD, &format!("{}  ", row.solution));
    match (row.past_limit, failure) {
        (Some(verdict), Some(failure)) => {
            let (style, remark) = if failure.foreseen {
                (NOTABLE, " (as expected)")
            } else {
                (BAD, "")
            };
            let why = failure.detail.message.lines().next().unwrap_or_default();
            page.put(style, verdict.name())
                .put(PLAIN, &format!(": {why}"))
                .line(DIM, remark);
        }
        (None, Some(_)) => page.line(NOTABLE, &format!("{time}, where it does not crash")),
        _ if share * SLOWER_MACHINE > 1.0 => page.line(
            NOTABLE,
            &format!("{time}, so it may time out on a slower judge"),
        ),
        _ => page.line(PLAIN, &time),
    }
    page.paragraph(PLAIN, 2, &row.description);
    let saved = row.saved.as_ref().map(|path| format!("; saved in {path}"));
    let size = counted(row.input.bytes, "byte");
    page.line(
        DIM,
        &format!(
            "  {size}, the slowest of {}{}",
            counted(row.trials, "trial"),
            saved.unwrap_or_default()
        ),
    );
}
