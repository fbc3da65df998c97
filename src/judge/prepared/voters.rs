//! Whose word counts, and which inputs can be believed, going by what the stored cases have shown.

use super::built_problem::BuiltProblem;
use super::built_solution::SolutionId;
use crate::judge::policy::{self, Arithmetic, Credentials, Say};
use crate::judge::task::Task;
use crate::results::findings::Doubt;

impl BuiltProblem<'_> {
    /// The reference, if it was built, whatever has been learnt of it since.
    pub fn built_reference(&self) -> Option<SolutionId> {
        self.named_reference
            .filter(|id| self[*id].program().is_some())
    }

    /// The reference, if others may be held to its answers.
    pub fn reference(&self) -> Option<SolutionId> {
        self.built_reference()
            .filter(|id| policy::say(self.credentials(*id)) == Say::Reference)
    }

    /// The reference, if it is only an earlier version of the solution that is judged.
    pub fn old_self(&self) -> Option<SolutionId> {
        let reference = self.problem.reference.as_ref();
        self.named_reference
            .filter(|_| reference.is_some_and(|one| one.is_old_self))
    }

    pub fn is_old_self(&self, id: SolutionId) -> bool {
        self.old_self() == Some(id)
    }

    /// Whether the solution is the reference, and the task is too large for it.
    pub fn is_spared(&self, id: SolutionId, task: &Task) -> bool {
        task.is_beyond_reference && self.named_reference == Some(id)
    }

    /// Whether the problem names a reference that cannot run or cannot be believed.
    pub fn lacks_reference(&self) -> bool {
        self.names_its_reference() && self.reference().is_none()
    }

    pub fn has_vote(&self, id: SolutionId) -> bool {
        self.say(id) == Say::Vote
    }

    pub(in crate::judge) fn say(&self, id: SolutionId) -> Say {
        policy::say(Credentials {
            lacks_reference: self.lacks_reference(),
            ..self.credentials(id)
        })
    }

    fn credentials(&self, id: SolutionId) -> Credentials {
        Credentials {
            is_reference: self.named_reference == Some(id),
            is_expected_wrong: self[id].solution.expectation.may_be_wrong(),
            was_wrong: self.case_evidence.wrong_on(id).is_some(),
            is_second_name: self[id].file != id,
            is_handed_in: self[id].solution.handed_in().is_some(),
            lacks_reference: false,
        }
    }

    /// Why an input that was generated for the problem may be illegal.
    pub fn doubt_of_generated(&self) -> Option<Doubt> {
        if !self.problem.unread.is_empty() {
            return Some(Doubt::UnreadRules {
                rules: self.problem.unread.clone(),
            });
        }
        let case = self.case_evidence.misfit_case()?.clone();
        Some(Doubt::FormatContradicted { case })
    }

    /// The soundest arithmetic among these solutions.
    pub(in crate::judge) fn arithmetic(
        &self,
        ids: impl IntoIterator<Item = SolutionId>,
    ) -> Arithmetic {
        let kinds = ids.into_iter().map(|id| match self[id].program() {
            Some(runnable) if runnable.program.has_big_integers => Arithmetic::Exact,
            _ if self.has_sanitizers(id) => Arithmetic::Sanitized,
            _ => Arithmetic::Unguarded,
        });
        kinds.max().unwrap_or(Arithmetic::Unguarded)
    }
}
