//! What `explain` counted.

use super::page::{Cell, DIM, PLAIN, Page, cut};
use crate::model::records::{ProblemRecord, Report, Work, rows};
use crate::model::text::grouped;
use crate::report::units;

const LONGEST_PATH: usize = 40;

pub fn explain(page: &mut Page, report: &Report, problem: &ProblemRecord) {
    let Some(explained) = &report.explained else {
        return;
    };
    super::heading(page, "explain", problem, &explained.case);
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
    let mut paths: Vec<(&[String], Vec<&str>)> = Vec::new();
    for row in work.iter().filter(|row| !row.path.is_empty()) {
        match paths.iter_mut().find(|(path, _)| *path == row.path) {
            Some((_, finders)) => finders.push(&row.solution),
            None => paths.push((&row.path, vec![&row.solution])),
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
    vec![
        (PLAIN, row.solution.to_string()),
        (PLAIN, cut(&row.answer.to_string(), 12)),
        if row.traced {
            count(row.expanded)
        } else {
            (DIM, "untraced".into())
        },
        count(row.candidates),
        count(row.peak_frontier),
        (PLAIN, row.median_ms.map(units::time).unwrap_or_default()),
    ]
}
