//! What `explain` counted.

use super::page::{BAD, Cell, DIM, PLAIN, Page, cut};
use crate::problem::Verdict;
use crate::report::{answers, units};
use crate::results::records::{ProblemRecord, Report, Work, rows};
use crate::text::grouped;

const LONGEST_PATH: usize = 40;

pub fn explain(page: &mut Page, report: &Report, problem: &ProblemRecord) {
    let Some(explained) = &report.explained else {
        return;
    };
    super::page::heading(page, "explain", problem, &explained.case);
    super::failures::show_input(page, &explained.input);
    page.end_line();
    let work = rows(&report.work);
    let titles = [
        "solution",
        "answer",
        "expanded",
        "candidates",
        "peak frontier",
        "time",
    ]
    .map(|title| (DIM, title.to_string()));
    page.table(
        "<>>>>>",
        &[titles.to_vec()]
            .into_iter()
            .chain(work.iter().map(counts))
            .collect::<Vec<_>>(),
    );
    let mut paths: Vec<(&[String], Vec<String>)> = Vec::new();
    for row in work.iter().filter(|row| !row.path.is_empty()) {
        let finder = match row.verdict.is_some_and(Verdict::is_failure) {
            true => format!("{} (wrong)", row.solution),
            false => row.solution.to_string(),
        };
        match paths.iter_mut().find(|(path, _)| *path == row.path) {
            Some((_, finders)) => finders.push(finder),
            None => paths.push((&row.path, vec![finder])),
        }
    }
    for (path, finders) in paths {
        page.end_line();
        let rest = if path.len() > LONGEST_PATH {
            format!(" → … → {}", path[path.len() - 1])
        } else {
            String::new()
        };
        page.paragraph(
            PLAIN,
            2,
            &(path[..path.len().min(LONGEST_PATH)].join(" → ") + &rest),
        );
        page.paragraph(DIM, 4, &format!("found by {}", finders.join(", ")));
    }
    page.end_line();
}

fn counts(row: &Work) -> Vec<Cell> {
    let count = |count: Option<u64>| (PLAIN, count.map(grouped).unwrap_or_default());
    let answer = cut(&answers::whole(&row.answer), 12);
    vec![
        (PLAIN, row.solution.to_string()),
        match row.verdict {
            Some(Verdict::Ac) | None => (PLAIN, answer),
            Some(verdict) if verdict.is_failure() => (BAD, format!("{answer} (wrong)")),
            Some(_) => (DIM, format!("{answer} (unchecked)")),
        },
        if row.traced {
            count(row.expanded)
        } else {
            (
                DIM,
                if row.untrue_trace {
                    "untrue trace"
                } else {
                    "untraced"
                }
                .into(),
            )
        },
        count(row.candidates),
        count(row.peak_frontier),
        (PLAIN, row.median_ms.map(units::time).unwrap_or_default()),
    ]
}
