//! What a report comes to, and how much of it was checked. The exit code is decided here alone.

use super::findings::Effect;
use super::records::{Hole, ProblemRecord, Report, RunCounts, Warning, rows};
use crate::problem::Verdict;

/// What a report comes to. Where several apply, the last one in this order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conclusion {
    AsExpected,
    /// Nothing was checked, or something stood in the way of checking all of it.
    Inconclusive,
    /// A solution is at fault, or solutions disagree.
    Unexpected,
    /// A problem could not be judged as asked, because of a bad file or an unusable reference.
    Refused,
    InternalError,
}

/// What was checked and what was not. The last line of every command says this.
#[derive(Default)]
pub struct Coverage {
    pub runs: RunCounts,
    pub runs_skipped: u64,
    pub inputs_checked: u64,
    pub inputs_unchecked: u64,
    pub inputs_set_aside: u64,
    pub solutions_unchecked: u64,
    pub solutions_skipped: u64,
    pub problems_skipped: u64,
    pub files_passed_over: u64,
    pub slips_tried: u64,
    pub slips_untried: u64,
    /// A remark tells of a gap that is not counted here.
    pub has_caveat: bool,
}

impl Coverage {
    /// An input that was set aside leaves no gap, since it is not one of the problem's.
    pub fn is_complete(&self) -> bool {
        let gaps = [
            self.runs.unchecked,
            self.runs_skipped,
            self.inputs_unchecked,
            self.solutions_unchecked,
            self.solutions_skipped,
            self.problems_skipped,
            self.files_passed_over,
            self.slips_untried,
        ];
        !self.has_caveat && gaps.iter().all(|count| *count == 0)
    }

    fn add_problem(&mut self, problem: &ProblemRecord) {
        if let Some(runs) = problem.runs {
            self.runs.checked += runs.checked;
            self.runs.unchecked += runs.unchecked;
        }
        if let Some(totals) = &problem.stress {
            let accounted_for = totals.checked.saturating_add(totals.set_aside);
            self.inputs_checked = self.inputs_checked.saturating_add(totals.checked);
            self.inputs_set_aside = self.inputs_set_aside.saturating_add(totals.set_aside);
            self.inputs_unchecked =
                (self.inputs_unchecked).saturating_add(totals.inputs.saturating_sub(accounted_for));
            self.solutions_unchecked += totals.unchecked_solutions.len() as u64;
        }
        if let Some(totals) = &problem.audit {
            self.slips_tried += totals.slips.tried();
            self.slips_untried += totals.slips.untried;
            self.has_caveat |= totals.has_gaps();
        }
        // Where cases were judged, a skipped solution is counted by its runs.
        if problem.cases.is_empty() {
            let unbuilt = problem.solutions.iter().flat_map(|one| &one.unbuilt);
            let skipped = unbuilt.filter(|(verdict, _)| *verdict == Verdict::Skipped);
            self.solutions_skipped += skipped.count() as u64;
        }
    }
}

impl Effect {
    /// The best that a report with such a finding can come to.
    fn conclusion(self) -> Conclusion {
        match self {
            Effect::None | Effect::Gap => Conclusion::AsExpected,
            Effect::Doubt => Conclusion::Inconclusive,
            Effect::Fault => Conclusion::Unexpected,
            Effect::Refusal => Conclusion::Refused,
            Effect::Internal => Conclusion::InternalError,
        }
    }
}

impl Report {
    pub fn conclusion(&self) -> Conclusion {
        let of_results = rows(&self.results).iter().map(|row| row.verdict);
        let of_failures = rows(&self.failures).iter().map(|row| row.verdict);
        let of_rows = if of_results.chain(of_failures).any(|one| one == Verdict::Ie) {
            Conclusion::InternalError
        } else if self.has_surprise() {
            Conclusion::Unexpected
        } else if !self.has_checked() || self.strict && !self.coverage().is_complete() {
            Conclusion::Inconclusive
        } else {
            Conclusion::AsExpected
        };
        let of_warnings = self.warnings.iter().map(|row| row.effect.conclusion());
        of_warnings.fold(of_rows, Conclusion::max)
    }

    /// Whether some solution did what `expect` does not foresee.
    fn has_surprise(&self) -> bool {
        let mut solutions = self.problems.iter().flat_map(|problem| &problem.solutions);
        rows(&self.results).iter().any(|row| !row.as_expected)
            || rows(&self.failures)
                .iter()
                .any(|row| !row.foreseen && row.verdict != Verdict::Unchecked)
            || rows(&self.disagreements).iter().any(|row| !row.in_doubt)
            || rows(&self.baseline).iter().any(|change| change.regressed)
            || rows(&self.holes).iter().any(Hole::is_open)
            || self.problems.iter().any(|one| !self.unmet(one).is_empty())
            || solutions.any(|one| {
                let unbuilt = one.unbuilt.as_ref();
                unbuilt.is_some_and(|(verdict, _)| !one.expect.permits(*verdict))
            })
    }

    /// Whether `--since` found nothing to run.
    pub fn is_untouched(&self) -> bool {
        self.since.is_some()
            && self.problems.is_empty()
            && !self.warnings.iter().any(Warning::is_error)
    }

    /// Whether the command has any result to show for itself.
    pub fn has_checked(&self) -> bool {
        let coverage = self.coverage();
        // With more shards than cases some get none, and `merge` speaks for the whole.
        let is_idle_shard = self.shard.is_some()
            && (self.problems.iter()).any(|one| one.cases.is_empty() && one.chosen_count > 0);
        coverage.runs.checked > 0
            || coverage.inputs_checked > 0
            || is_idle_shard
            || self.is_untouched()
            || self
                .problems
                .iter()
                .any(|one| one.audit.as_ref().is_some_and(|totals| totals.inputs > 0))
            || !rows(&self.failures).is_empty()
            || !rows(&self.slowest).is_empty()
            || !rows(&self.timings).is_empty()
            || !rows(&self.growth).is_empty()
            || !rows(&self.work).is_empty()
    }

    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        for row in rows(&self.results) {
            if row.verdict == Verdict::Skipped {
                coverage.runs_skipped += 1;
            } else {
                coverage.runs.add(row.verdict);
            }
        }
        for problem in &self.problems {
            coverage.add_problem(problem);
        }
        for warning in &self.warnings {
            coverage.files_passed_over += warning.files.len() as u64;
            if ["bad-file", "empty", "no-generator"].contains(&&*warning.kind) {
                coverage.problems_skipped += 1;
            }
            coverage.has_caveat |= warning.effect == Effect::Gap;
        }
        coverage
    }
}
