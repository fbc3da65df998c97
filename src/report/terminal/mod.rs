//! Text for a terminal.

mod audit;
mod failures;
mod growth;
mod inventory;
pub mod many;
mod matrix;
pub mod overview;
mod page;
mod profiles;
mod scores;
pub mod slowest;
pub mod stress;
mod timings;
mod work;

use std::collections::BTreeMap;

pub use self::audit::audit;
pub use self::growth::scale;
pub use self::inventory::{ProblemListing, ToolchainRow, doctor, list, unclaimed};
pub use self::matrix::{class, judge};
use self::page::{BAD, BOLD, DIM, GOOD, NOTABLE};
pub use self::page::{PLAIN, Page};
pub use self::slowest::slowest;
pub use self::stress::stress;
pub use self::timings::compare;
pub use self::work::explain;

use super::summary::{Summary, Tone};
use crate::problem::Verdict;
use crate::results::records::{ProblemRecord, Report, Warning};
use crate::text::{counted, listed};

/// The solutions that could not run, and why. Those that were skipped for one reason share a line.
pub fn unbuilt(page: &mut Page, problem: &ProblemRecord) {
    let mut skipped: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for solution in &problem.solutions {
        match &solution.unbuilt {
            Some((Verdict::Ce, message)) if !solution.expect.permits(Verdict::Ce) => {
                page.put(BAD, "CE ").line(BOLD, &solution.solution);
                page.block("", message, 24);
                page.end_line();
            }
            Some((Verdict::Skipped, why)) => {
                skipped.entry(why).or_default().push(&solution.solution)
            }
            _ => {}
        }
    }
    for (why, solutions) in skipped {
        page.complaint("skipped", &format!("{}: {why}", listed(&solutions)));
    }
}

/// Many cases can share one cause, so only the first few findings of a kind are printed in full.
pub fn warnings(page: &mut Page, warnings: &[Warning]) {
    const MOST_OF_A_KIND: usize = 5;
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for warning in warnings {
        let is_error = warning.is_error();
        let count = counts
            .entry((&warning.problem, &warning.solution, &warning.kind, is_error))
            .or_default();
        *count += 1;
        if *count > MOST_OF_A_KIND {
            continue;
        }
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
    for ((_, _, kind, _), count) in counts
        .into_iter()
        .filter(|(_, count)| *count > MOST_OF_A_KIND)
    {
        let more = counted(count - MOST_OF_A_KIND, "more finding");
        page.line(
            DIM,
            &format!("… {more} of the kind `{kind}`; --json has them all"),
        );
    }
}

/// The last lines of a command. The very last is not wrapped, so that `tail -n 1` gives all of it.
pub fn conclusion(page: &mut Page, report: &Report) {
    many::roll_call(page, report);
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
pub use self::profiles::why;
