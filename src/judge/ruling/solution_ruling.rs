//! What has been ruled about one solution.

use crate::judge::prepared::{BuiltProblem, FewSolutions, SolutionId};
use crate::judge::running::Opinion;
use crate::problem::{Basis, Verdict};
use crate::results::findings::{Doubt, FailedRun, Fault, Remark};
use crate::results::records::Detail;

/// One solution's verdict on one task, and what that rests on.
#[derive(Clone)]
pub struct Ruling {
    pub solution: SolutionId,
    pub verdict: Verdict,
    pub basis: Basis,
    /// The other solutions that gave the answer which this one was held to, or in a tie a rival answer.
    pub witnesses: FewSolutions,
    /// The solution is on one side of a tie, which is never as expected though nobody is blamed.
    pub is_disputed: bool,
    /// A checker or an interactor that accepted the answer said this.
    pub approval: Option<Box<Opinion>>,
    pub detail: Option<Box<Detail>>,
}

impl Ruling {
    /// A ruling that rests on no answer.
    pub fn new(solution: SolutionId, verdict: Verdict) -> Ruling {
        Ruling {
            solution,
            verdict,
            basis: Basis::None,
            witnesses: FewSolutions::new(),
            is_disputed: false,
            approval: None,
            detail: None,
        }
    }

    /// The solutions on whose word this is a wrong answer that `expect` does not foresee.
    pub fn accusers(&self, built: &BuiltProblem) -> &[SolutionId] {
        let is_accused = self.verdict == Verdict::Wa
            && matches!(self.basis, Basis::Reference | Basis::Agreement)
            && !built[self.solution].solution.expectation.may_be_wrong();
        if is_accused { &self.witnesses } else { &[] }
    }

    /// Whether the solution is at fault, or the checker failed on its answer.
    pub fn has_failed(&self) -> bool {
        self.verdict.is_failure() || self.verdict == Verdict::Ie
    }

    /// Makes a failure `unchecked`, and keeps what it showed.
    pub fn withdraw(&mut self) {
        let detail = self.detail.get_or_insert_default();
        detail.message = format!("it would be {}: {}", self.verdict, detail.message);
        self.verdict = Verdict::Unchecked;
        self.basis = Basis::None;
    }

    /// Notes a failure, for a command that keeps no rows of verdicts. `place` names the input.
    pub fn note_if_failed(&self, built: &BuiltProblem, place: &str, is_left_out: bool) {
        let run = FailedRun {
            is_left_out,
            ..self.failed_run(place)
        };
        match self.verdict {
            _ if !self.has_failed() => {}
            Verdict::Ie => built.note_of(self.solution, Doubt::NotJudged(run)),
            verdict if built[self.solution].solution.expectation.permits(verdict) => {
                built.note_of(self.solution, Remark::Foreseen(run));
            }
            _ => built.note_of(self.solution, Fault::Failed(run)),
        }
    }

    pub(super) fn failed_run(&self, place: &str) -> FailedRun {
        FailedRun {
            verdict: self.verdict,
            place: place.into(),
            is_left_out: false,
            complaint: self
                .detail
                .as_deref()
                .map(Detail::complaint)
                .unwrap_or_default(),
        }
    }
}
