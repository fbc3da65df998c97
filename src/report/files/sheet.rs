//! The marks of one problem as CSV: a row for each solution, whether or not it could be judged.

use std::io::{self, Write};

use super::tables::spreadsheet_text;
use crate::problem::Verdict;
use crate::report::marks::why_blank;
use crate::report::scores::shown_groups;
use crate::results::records::{CaseResult, Report};
use crate::text::{clip, decimal};

const HEADINGS: [&str; 8] = [
    "submission",
    "points",
    "max_points",
    "verdict",
    "passed",
    "cases",
    "reason",
    "main_file",
];
/// Without this at its start, Excel takes a file for the local code page.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const LONGEST_REASON: usize = 300;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let Some(problem) = report.problems.first() else {
        return Ok(csv.write_record(HEADINGS)?);
    };
    let groups = shown_groups(problem);
    let has_shares = problem
        .scoring
        .as_ref()
        .is_some_and(|one| one.objective.is_some());
    let mut headings = Vec::from(HEADINGS.map(String::from));
    headings.extend(has_shares.then(|| "share".into()));
    headings.extend(
        groups
            .iter()
            .map(|group| format!("group {}", spreadsheet_text(&group.name))),
    );
    headings.extend(
        problem
            .cases
            .iter()
            .map(|case| spreadsheet_text(&case.case)),
    );
    csv.write_record(headings)?;
    let number = |number: Option<f64>| number.map(decimal).unwrap_or_default();
    for rows in report.rows_by_solution(problem) {
        let score = report.score_of(&problem.problem, &rows[0].solution);
        let points = score.and_then(|score| score.score);
        let solution = problem
            .solutions
            .iter()
            .find(|one| one.solution == rows[0].solution);
        let reason = match solution.and_then(|one| one.unbuilt.as_ref()) {
            Some((_, why)) => reason_in(why),
            None if points.is_none() => why_blank(problem, &rows, true),
            None => String::new(),
        };
        let passed = rows.iter().filter(|row| row.verdict == Verdict::Ac);
        let mut cells = vec![
            spreadsheet_text(&rows[0].solution),
            number(points),
            number(score.and_then(|score| score.max_score)),
            overall(&rows).verdict.to_string(),
            passed.count().to_string(),
            rows.len().to_string(),
            spreadsheet_text(&reason),
            spreadsheet_text(
                solution
                    .and_then(|one| one.main_file.as_deref())
                    .unwrap_or_default(),
            ),
        ];
        cells.extend(has_shares.then(|| number(score.and_then(|score| score.share))));
        cells.extend(
            groups
                .iter()
                .map(|group| number(score.and_then(|score| score.of_group(&group.name)))),
        );
        cells.extend(rows.iter().map(|row| row.verdict.to_string()));
        csv.write_record(cells)?;
    }
    csv.flush()
}

/// The first failure, as a contest's judge would give it, or else the first case that was not judged.
fn overall<'a>(rows: &[&'a CaseResult]) -> &'a CaseResult {
    let first = rows
        .iter()
        .min_by_key(|row| (!row.verdict.is_failure(), row.verdict == Verdict::Ac));
    first.expect("a solution with no rows has no line")
}

/// The line of a compiler's message that says the most.
pub fn reason_in(message: &str) -> String {
    let mut lines = message.lines().map(str::trim);
    let first = lines.clone().next().unwrap_or_default();
    let is_refusal = first.starts_with("the sandbox");
    let error = lines.find(|line| {
        !is_refusal
            && ["error", "undefined reference", "multiple definition"]
                .iter()
                .any(|sign| line.to_lowercase().contains(sign))
    });
    clip(error.unwrap_or(first), LONGEST_REASON)
}
