//! Turns a shrunk catch into a row of the report, and keeps it as a case where that is safe.

use std::path::PathBuf;

use anyhow::Result;

use super::catch::{Catch, Evidence, Failure};
use super::minimize::Shrunk;
use crate::input::Answer;
use crate::judge::{BuiltProblem, Judge, SolutionId, Task, excerpt, sanitizer};
use crate::problem::{Basis, Verdict};
use crate::results::findings::{Doubt, Remark};
use crate::results::records::{AnswerGroup, Counterexample, Detail, Disagreement};
use crate::text;
use crate::workspace::store::regressions::{KeptFor, Regression, Regressions};

/// A catch as the report has it.
pub enum Reported {
    Failure(Box<Counterexample>),
    Disagreement(Disagreement),
}

/// What the sanitizers find in the solution that is blamed, or in those that disagree.
pub fn sanitizer_faults(judge: &mut Judge, shrunk: &Shrunk) -> Result<Vec<String>> {
    const MOST_ON_A_SIDE: usize = 3;
    let suspects: Vec<SolutionId> = match &shrunk.evidence {
        Evidence::Failure(failure) if failure.ruling.verdict == Verdict::Ie => Vec::new(),
        Evidence::Failure(failure) | Evidence::Unstable(failure) => vec![failure.ruling.solution],
        Evidence::Tie(sides) => {
            let sides = sides
                .iter()
                .map(|(solutions, _)| solutions.iter().take(MOST_ON_A_SIDE));
            sides.flatten().copied().collect()
        }
    };
    let ruling = shrunk.evidence.ruling();
    let has_passed_limit = ruling.is_some_and(|ruling| ruling.verdict.is_over_limit());
    let faults = suspects
        .into_iter()
        .map(|id| sanitizer::first_fault(judge, id, &shrunk.task, has_passed_limit));
    faults.filter_map(Result::transpose).collect()
}

/// What decides whether a catch is believed and kept.
pub struct Reporter<'a> {
    pub built: &'a BuiltProblem<'a>,
    pub keep: Option<&'a Regressions>,
    pub has_met_illegal_inputs: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(built: &'a BuiltProblem, keep: Option<&'a Regressions>) -> Reporter<'a> {
        Reporter {
            built,
            keep,
            has_met_illegal_inputs: false,
        }
    }

    /// Why a generated input may be illegal. `basis` is where its right answer came from.
    pub fn doubt(&self, basis: Basis) -> Option<Doubt> {
        // Only a reference can vouch for an input once the description is known to allow illegal ones.
        let is_among_illegal = self.has_met_illegal_inputs && basis != Basis::Reference;
        let doubt = self.built.doubt_of_generated();
        doubt.or(is_among_illegal.then_some(Doubt::AmongIllegalInputs))
    }

    pub fn report(&self, catch: &Catch, shrunk: Shrunk, sanitizer: Vec<String>) -> Reported {
        let built = self.built;
        let problem = &built.problem;
        let input = problem.interface.input_json(&shrunk.task.input);
        let after = excerpt::of_input(&problem.interface, &shrunk.task.input);
        let foreseen = shrunk.evidence.ruling().is_some_and(|ruling| {
            built[ruling.solution]
                .solution
                .expectation
                .permits(ruling.verdict)
        });
        let (failure, saved) = match as_difference(built, shrunk.evidence) {
            Evidence::Failure(mut failure) => {
                let ruling = &mut failure.ruling;
                let doubt = self.doubt(failure.expected_basis);
                if !foreseen
                    && ruling.verdict.is_failure()
                    && let Some(doubt) = doubt
                {
                    built.note_of(ruling.solution, doubt);
                    ruling.withdraw();
                }
                let saved = self
                    .keep
                    .and_then(|regressions| save(built, regressions, &shrunk.task, &failure));
                (failure, saved)
            }
            // A case that fails only now and then would make `judge` itself flaky.
            Evidence::Unstable(failure) => (failure, None),
            Evidence::Tie(sides) => {
                let answers = sides.iter().map(|(solutions, answer)| AnswerGroup {
                    solutions: built.names(solutions),
                    answer: answer.to_json(),
                });
                let doubt = self.doubt(Basis::None);
                let in_doubt = doubt.is_some();
                doubt.into_iter().for_each(|doubt| built.note(None, doubt));
                return Reported::Disagreement(Disagreement {
                    in_doubt,
                    problem: problem.name.clone(),
                    input,
                    after,
                    answers: answers.collect(),
                    solution: built.old_self().map(|_| built[sides[0].0[0]].name.clone()),
                    sanitizer,
                });
            }
        };
        let Failure {
            ruling,
            got,
            expected,
            ..
        } = failure;
        let solution = &built[ruling.solution];
        Reported::Failure(Box::new(Counterexample {
            problem: problem.name.clone(),
            solution: solution.name.clone(),
            verdict: ruling.verdict,
            basis: Some(ruling.basis),
            input,
            expected: expected.as_ref().map(Answer::to_json).unwrap_or_default(),
            got: got.as_ref().map(Answer::to_json).unwrap_or_default(),
            saved: saved.as_deref().map(text::shown),
            answered_by: ruling.witnesses.first().map(|id| built[*id].name.clone()),
            foreseen,
            minimal: shrunk.is_minimal,
            shrunk_by: shrunk.by,
            origin: catch.origin.clone(),
            before: excerpt::of_input(&problem.interface, &catch.task.input),
            after,
            detail: Detail {
                sanitizer: sanitizer.concat(),
                ..ruling.detail.map(|detail| *detail).unwrap_or_default()
            },
        }))
    }
}

/// An answer that is not the old self's may be the fix of a bug, so neither is called wrong.
fn as_difference(built: &BuiltProblem, evidence: Evidence) -> Evidence {
    match (built.old_self(), evidence) {
        (
            Some(old),
            Evidence::Failure(Failure {
                ruling,
                got: Some(got),
                expected: Some(expected),
                ..
            }),
        ) if ruling.verdict == Verdict::Wa && ruling.basis == Basis::Reference => {
            Evidence::Tie(vec![(vec![ruling.solution], got), (vec![old], expected)])
        }
        (_, evidence) => evidence,
    }
}

fn save(
    built: &BuiltProblem,
    regressions: &Regressions,
    task: &Task,
    failure: &Failure,
) -> Option<PathBuf> {
    let ruling = &failure.ruling;
    let solution = &built[ruling.solution];
    // When the reference or the checker fails, the input itself may be one that should not exist.
    let is_in_doubt =
        !ruling.verdict.is_failure() || built.built_reference() == Some(ruling.solution);
    if is_in_doubt || solution.solution.expectation.permits(ruling.verdict) {
        return None;
    }
    // A vote is evidence and not proof, and so is an old self's word. The input is then saved alone.
    let has_answer = failure.expected_basis == Basis::Reference && built.old_self().is_none();
    let witnesses = ruling.witnesses.iter().filter(|_| has_answer);
    let regression = Regression {
        solution: &solution.name,
        reason: KeptFor::Failure(ruling.verdict),
        input: &task.input,
        expected: failure.expected.as_ref().filter(|_| has_answer),
        answered_by: witnesses.map(|id| &*built[*id].name).collect(),
    };
    keep(built, regressions, &regression)
}

/// A file that cannot be written is only a remark, since the report has the input too.
pub fn keep(
    built: &BuiltProblem,
    regressions: &Regressions,
    regression: &Regression,
) -> Option<PathBuf> {
    let saved = regressions.save(&built.problem, regression);
    if let Err(error) = &saved {
        let remark = Remark::Unsaved {
            is_slowest: matches!(regression.reason, KeptFor::Slowness(_)),
            why: format!("{error:#}"),
        };
        built.note(Some(regression.solution), remark);
    }
    saved.ok()
}
