//! Text for a terminal.

mod failures;
mod growth;
mod inventory;
mod matrix;
pub mod overview;
mod page;
mod scores;
mod slowest;
mod stress;
mod timings;
mod work;

pub use growth::scale;
pub use inventory::{Listing, doctor, list};
pub use matrix::{class, judge};
use page::{BAD, BOLD, DIM, GOOD, NOTABLE};
pub use page::{PLAIN, Page};
pub use slowest::slowest;
pub use stress::stress;
pub use timings::compare;
pub use work::explain;

use super::summary::{Summary, Tone};
use crate::model::records::{ProblemRecord, Report, Warning};
use crate::model::verdict::Verdict;

fn heading(page: &mut Page, command: &str, problem: &ProblemRecord, summary: &str) {
    page.paragraph(
        BOLD,
        0,
        &format!("{command} {}: {summary}", problem.problem),
    );
}

/// The solutions that could not run, and why.
pub fn unbuilt(page: &mut Page, problem: &ProblemRecord) {
    for solution in &problem.solutions {
        match &solution.unbuilt {
            Some((Verdict::Ce, message)) if !solution.expect.permits(Verdict::Ce) => {
                page.put(BAD, "CE ").line(BOLD, &solution.solution);
                page.block("", message, 24);
                page.end_line();
            }
            Some((Verdict::Skipped, why)) => {
                page.complaint("skipped", &format!("{}: {why}", solution.solution))
            }
            _ => {}
        }
    }
}

pub fn warnings(page: &mut Page, warnings: &[Warning]) {
    for warning in warnings {
        let is_error = warning.is_error();
        let about = warning.solution.as_ref().unwrap_or(&warning.problem);
        let about = if &**about == "." {
            String::new()
        } else {
            format!("{about}: ")
        };
        page.complaint(
            if is_error { "error" } else { "warning" },
            &format!("{about}{}", warning.message),
        );
    }
}

/// The last line of a command. It is not wrapped, so that `tail -n 1` gives all of it.
pub fn conclusion(page: &mut Page, report: &Report) {
    let summary = Summary::of(report);
    if !report.has_checked() && !report.warnings.iter().any(Warning::is_error) {
        page.paragraph(
            DIM,
            0,
            "An answer is checked against `expected`, a reference, or other solutions.",
        );
    }
    let style = match summary.tone {
        Tone::Good => GOOD,
        Tone::Notable => NOTABLE,
        Tone::Bad => BAD,
    };
    let mark = if summary.has_passed { "✓" } else { "✗" };
    page.line(style, &format!("{mark} {}", summary.line()));
}
