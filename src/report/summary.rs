//! Words a report's conclusion, for the terminal, the pages and JUnit alike.

use serde::Serialize;

use super::culprits::{self, ProblemTally};
use crate::results::conclusion::{Conclusion, Coverage};
use crate::results::records::{FEW_INPUTS, Hole, Report, rows};
use crate::text::counted;

/// The colour of a conclusion. Green is only for a run that left nothing unchecked.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Notable,
    Bad,
}

/// What a report comes to, in words.
pub struct Summary {
    pub tone: Tone,
    pub has_passed: bool,
    pub headline: &'static str,
    /// What was checked and what was not, such as "6 runs checked, 1 run skipped".
    pub counts: String,
}

impl Summary {
    pub fn of(report: &Report) -> Summary {
        let conclusion = report.conclusion();
        let coverage = report.coverage();
        let holes = rows(&report.holes);
        let (tone, headline) = match conclusion {
            Conclusion::AsExpected if report.is_untouched() => {
                (Tone::Notable, "the change touches no problem")
            }
            Conclusion::Unexpected if holes.iter().any(Hole::is_open) => {
                (Tone::Bad, "the cases have holes")
            }
            Conclusion::AsExpected if report.holes.is_some() => {
                match (holes.is_empty(), coverage.is_complete()) {
                    (true, true) => (Tone::Good, "no hole was found"),
                    (true, false) => (Tone::Notable, "no hole was found in what was tried"),
                    (false, true) => (Tone::Good, "the holes are closed"),
                    (false, false) => (Tone::Notable, "the holes that were found are closed"),
                }
            }
            Conclusion::AsExpected
                if coverage.runs.unchecked > 0
                    && coverage.runs.checked + coverage.inputs_checked == 0 =>
            {
                (Tone::Notable, "measured, but no answer was checked")
            }
            Conclusion::AsExpected if report.slowest.is_some() => (
                Tone::Notable,
                "timed as expected, but no answer was checked",
            ),
            Conclusion::AsExpected if has_few_inputs(report) => {
                (Tone::Notable, "as expected, but on very few inputs")
            }
            Conclusion::AsExpected if coverage.is_complete() && coverage.inputs_set_aside == 0 => {
                (Tone::Good, "all as expected")
            }
            Conclusion::AsExpected => (Tone::Notable, "as expected where checked"),
            Conclusion::Unexpected => (Tone::Bad, "not as expected"),
            Conclusion::InternalError => (
                Tone::Bad,
                "a checker or the machine failed, so some answers were not judged",
            ),
            Conclusion::Inconclusive | Conclusion::Refused if report.has_checked() => {
                (Tone::Notable, "not everything could be checked")
            }
            Conclusion::Inconclusive | Conclusion::Refused => {
                (Tone::Notable, "nothing was checked")
            }
        };
        Summary {
            tone,
            has_passed: conclusion == Conclusion::AsExpected,
            headline,
            counts: counts(report, &coverage),
        }
    }

    pub fn line(&self) -> String {
        match self.counts.as_str() {
            "" => self.headline.into(),
            counts => format!("{}: {counts}", self.headline),
        }
    }
}

/// A search that ends early because it found what `expect` foresees has done its job.
fn has_few_inputs(report: &Report) -> bool {
    let mut searches = report
        .problems
        .iter()
        .filter_map(|problem| problem.stress.as_ref());
    rows(&report.failures).is_empty()
        && searches
            .any(|totals| (1..FEW_INPUTS).contains(&totals.checked) && !totals.is_whole_space)
}

fn counts(report: &Report, coverage: &Coverage) -> String {
    let tally = ProblemTally::of(report, &culprits::of(report));
    let (failed, in_doubt) = tally.map_or((0, 0), |tally| (tally.failed, tally.in_doubt));
    let parts = [
        (failed as u64, "problem", "failed"),
        (
            (in_doubt as u64).saturating_sub(coverage.problems_skipped),
            "problem",
            "in doubt",
        ),
        (coverage.runs.checked, "run", "checked"),
        (coverage.inputs_checked, "input", "checked"),
        (coverage.slips_tried, "slip", "tried"),
        (coverage.slips_untried, "slip", "untried"),
        (coverage.runs.unchecked, "run", "unchecked"),
        (coverage.inputs_unchecked, "input", "unchecked"),
        (coverage.solutions_unchecked, "solution", "unchecked"),
        (coverage.inputs_set_aside, "input", "set aside"),
        (coverage.runs_skipped, "run", "skipped"),
        (coverage.solutions_skipped, "solution", "skipped"),
        (coverage.problems_skipped, "problem", "skipped"),
        (coverage.files_passed_over, "file", "passed over"),
    ];
    let said = parts.into_iter().filter(|(count, ..)| *count > 0);
    let said: Vec<String> = said
        .map(|(count, noun, state)| format!("{} {state}", counted(count, noun)))
        .collect();
    said.join(", ")
}
