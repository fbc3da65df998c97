//! What is said of many problems: the failures by name, and a few lines on what was not shown.

use std::collections::BTreeMap;

use super::page::{BAD, BOLD, DIM, NOTABLE, PLAIN, Page, cut};
use crate::problem::Verdict;
use crate::report::culprits::{self, ProblemTally};
use crate::results::conclusion::Conclusion;
use crate::results::records::Report;
use crate::text::counted;

/// With no more problems than this, each is shown in full.
pub const FEW_PROBLEMS: usize = 5;
const MOST_NAMED: usize = 100;
const MOST_REASONS: usize = 8;

/// Whether one problem's report makes the whole command fail.
pub fn needs_showing(part: &Report) -> bool {
    !culprits::of(part).is_empty() || part.strict && part.conclusion() != Conclusion::AsExpected
}

/// What the problems that passed had to say.
#[derive(Default)]
pub struct Unshown {
    /// The number of solutions that were skipped for each reason.
    skipped: BTreeMap<String, usize>,
    /// The number of findings of each kind.
    warnings: BTreeMap<String, usize>,
}

impl Unshown {
    pub fn add(&mut self, part: &Report) {
        for one in part.problems.iter().flat_map(|problem| &problem.solutions) {
            if let Some((Verdict::Skipped, why)) = &one.unbuilt {
                *self.skipped.entry(why.clone()).or_default() += 1;
            }
        }
        for warning in &part.warnings {
            *self.warnings.entry(warning.kind.clone()).or_default() += 1;
        }
    }

    pub fn draw(&self, page: &mut Page) {
        let mut skipped = Vec::from_iter(&self.skipped);
        skipped.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        for (why, count) in skipped.iter().take(MOST_REASONS) {
            page.complaint(
                "skipped",
                &format!("{}: {why}", counted(**count, "solution")),
            );
        }
        let others: usize = skipped
            .iter()
            .skip(MOST_REASONS)
            .map(|(_, count)| **count)
            .sum();
        let mut kinds = Vec::from_iter(
            self.warnings
                .iter()
                .map(|(kind, count)| format!("{count} {kind}")),
        );
        kinds.extend((others > 0).then(|| format!("{others} skipped for other reasons")));
        if !kinds.is_empty() {
            page.paragraph(
                DIM,
                0,
                &format!(
                    "--verbose shows the other problems' warnings: {}",
                    kinds.join(", ")
                ),
            );
        }
    }
}

/// Counts the problems, and names each failure in a line. One problem needs neither.
pub(super) fn roll_call(page: &mut Page, report: &Report) {
    let culprits = culprits::of(report);
    let Some(tally) = ProblemTally::of(report, &culprits) else {
        return;
    };
    page.line(BOLD, &tally.line());
    for one in culprits.iter().take(MOST_NAMED) {
        let (style, mark) = if one.is_at_fault() {
            (BAD, "✗")
        } else {
            (NOTABLE, "?")
        };
        let what = cut(&one.what, page.width);
        page.put(style, &format!("  {mark} "))
            .put(PLAIN, &one.title())
            .line(DIM, &format!(": {what}"));
    }
    if culprits.len() > MOST_NAMED {
        page.line(
            DIM,
            &format!(
                "  … and {} more, which are shown above",
                culprits.len() - MOST_NAMED
            ),
        );
    }
}
