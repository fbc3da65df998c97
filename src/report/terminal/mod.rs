//! Text for a terminal.

mod failures;
mod growth;
mod inventory;
mod matrix;
mod page;
mod stress;
mod timings;
mod work;

pub use failures::Repeat;
pub use growth::scale;
pub use inventory::{Listing, doctor, list};
pub use matrix::judge;
use page::{BAD, BOLD, DIM, GOOD, NOTABLE};
pub use page::{PLAIN, Page};
pub use stress::stress;
pub use timings::compare;
pub use work::explain;

use crate::model::records::{Conclusion, ProblemRecord, Report, Warning};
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
        let is_error = Warning::ERRORS.contains(&warning.kind.as_str());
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

pub fn conclusion(page: &mut Page, report: &Report) {
    match report.conclusion() {
        Conclusion::AsExpected => page.line(GOOD, "✓ all as expected"),
        Conclusion::Unexpected => page.line(BAD, "✗ not as expected"),
        Conclusion::InternalError => {
            page.line(BAD, "✗ a checker failed, so some answers were not judged")
        }
        Conclusion::Inconclusive if report.has_checked() => {
            page.line(NOTABLE, "✗ not everything could be checked")
        }
        Conclusion::Inconclusive => {
            page.line(NOTABLE, "✗ nothing was checked");
            page.paragraph(
                DIM,
                2,
                "An answer is checked against `expected`, a reference, or other solutions.",
            );
        }
    }
}
