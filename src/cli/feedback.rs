//! Writes the pages of `judge --feedback`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::session::Session;
use super::{outputs, overwrite};
use crate::explain;
use crate::judge::BuiltProblem;
use crate::problem::Solution;
use crate::report::html;
use crate::report::terminal::PLAIN;
use crate::results::records::Report;
use crate::text::{self, counted};
use crate::workspace::cases::Case;

/// With its extension, a file's name may have 255 bytes.
const LONGEST_NAME: usize = 250;

fn page_of(folder: &Path, solution: &str) -> PathBuf {
    folder.join(format!("{}.html", solution.replace('/', "_")))
}

/// Fails before the long work, not after it.
pub fn check_places(folder: &Path, solutions: &[Solution], is_forced: bool) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make {}", text::shown(folder)))?;
    let pages = Vec::from_iter(solutions.iter().map(|one| page_of(folder, &one.name)));
    if let Some(long) = solutions.iter().find(|one| one.name.len() > LONGEST_NAME) {
        bail!("{} is too long a name for a page; rename it", long.name);
    }
    overwrite::check(&pages, is_forced)
}

/// `report` has only this problem.
pub fn write_pages(
    session: &Session,
    folder: &Path,
    report: &Report,
    built: &BuiltProblem,
    cases: &[Case],
) -> Result<()> {
    let problem = &report.problems[0];
    let all_rows = report.rows_by_solution(problem);
    for (rows, feedback) in all_rows
        .iter()
        .zip(explain::feedback(built, cases, &all_rows)?)
    {
        let page = page_of(folder, &rows[0].solution);
        outputs::write(&page, |out| {
            html::write_feedback(report, problem, rows, &feedback, out)
        })?;
    }
    let line = format!(
        "feedback: {} in {}",
        counted(all_rows.len(), "page"),
        text::shown(folder)
    );
    session.console.show(|page| page.line(PLAIN, &line));
    Ok(())
}
