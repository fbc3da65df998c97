//! What `compare` found.

use super::page::{BAD, BOLD, Cell, DIM, GOOD, PLAIN, Page};
use crate::model::records::{BaselineChange, ProblemRecord, Report, Timing, rows};
use crate::report::units;

pub fn compare(page: &mut Page, report: &Report, problem: &ProblemRecord) {
    let timings: Vec<&Timing> = rows(&report.timings)
        .iter()
        .filter(|row| row.problem == problem.problem)
        .collect();
    let measure = if problem.is_function {
        "the call alone"
    } else {
        "the process's CPU time"
    };
    super::heading(
        page,
        "compare",
        problem,
        &format!("median of {measure}; 99% intervals"),
    );
    let cases: Vec<&[&Timing]> = timings.chunk_by(|a, b| a.case == b.case).collect();
    for case in &cases {
        let mut ranked = case.to_vec();
        ranked.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        let tied = ranked.iter().filter(|row| !row.slower).count();
        let outcome = match (tied, ranked.len()) {
            (_, 1) => String::new(),
            (1, _) => format!(": {} is the fastest", ranked[0].solution),
            _ => format!(": no winner; {tied} are within noise of each other"),
        };
        page.put(BOLD, &format!("  {}", ranked[0].case))
            .line(PLAIN, &outcome);
        page.table(
            "<><><",
            &ranked
                .iter()
                .map(|row| timing_row(row, tied))
                .collect::<Vec<_>>(),
        );
    }
    let was_timed = |name| timings.iter().any(|row| &row.solution == name);
    let left_out: Vec<&str> = problem
        .solutions
        .iter()
        .filter(|one| !was_timed(&one.solution))
        .map(|one| &*one.solution)
        .collect();
    if !left_out.is_empty() {
        page.paragraph(
            DIM,
            2,
            &format!(
                "not ranked, since they failed or could not run: {}",
                left_out.join(", ")
            ),
        );
    }
    if cases
        .iter()
        .any(|case| case.len() + left_out.len() < problem.solutions.len())
    {
        page.paragraph(
            DIM,
            2,
            "A solution is missing from a case on which it passed a limit.",
        );
    }
    if !cases.is_empty() && cases.len() < problem.cases.len() {
        page.paragraph(
            DIM,
            2,
            &format!(
                "{} of {} cases were timed; `compare --case` chooses others.",
                cases.len(),
                problem.cases.len()
            ),
        );
    }
    page.end_line();
    let changes: Vec<&BaselineChange> = rows(&report.baseline)
        .iter()
        .filter(|row| row.problem == problem.problem)
        .collect();
    if let Some(first) = changes.first() {
        page.line(
            BOLD,
            &format!(
                "against the baseline {}, raced again in this run",
                first.baseline
            ),
        );
        for case in changes.chunk_by(|a, b| a.case == b.case) {
            page.line(BOLD, &format!("  {}", case[0].case));
            page.table(
                "<><<",
                &case
                    .iter()
                    .map(|change| change_row(change))
                    .collect::<Vec<_>>(),
            );
        }
        page.end_line();
    }
}

fn timing_row(row: &Timing, tied: usize) -> Vec<Cell> {
    let no_gap = if row.is_unclear() { " unclear" } else { " tie" };
    let ratio = match (row.ratio_low == row.ratio_high, row.slower) {
        (true, _) if tied == 1 => (GOOD, "1.00×".into()),
        (true, _) => (PLAIN, "1.00×".into()),
        (false, slower) => (
            PLAIN,
            units::ratio(row.ratio, row.ratio_low, row.ratio_high)
                + if slower { "" } else { no_gap },
        ),
    };
    let startup = row
        .startup_ms
        .map(|ms| format!("start-up {}", units::time(ms)))
        .unwrap_or_default();
    vec![
        (PLAIN, format!("  {}", row.solution)),
        (PLAIN, units::time(row.median_ms)),
        ratio,
        (DIM, units::memory(row.memory_kib)),
        (DIM, startup),
    ]
}

fn change_row(change: &BaselineChange) -> Vec<Cell> {
    let (style, word) = if change.regressed {
        (BAD, "regressed")
    } else if change.improved {
        (GOOD, "improved")
    } else {
        (DIM, "ok")
    };
    vec![
        (PLAIN, format!("  {}", change.solution)),
        (
            PLAIN,
            format!(
                "{} → {}",
                units::time(change.old_ms),
                units::time(change.new_ms)
            ),
        ),
        (
            PLAIN,
            units::ratio(change.ratio, change.ratio_low, change.ratio_high),
        ),
        (style, word.into()),
    ]
}
