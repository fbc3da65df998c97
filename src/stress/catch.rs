//! What an input shows against a solution, which shrinking must keep true.

use std::borrow::Cow;

use anyhow::Result;

use crate::input::Answer;
use crate::judge::{
    BuiltProblem, Ending, Judgement, Process, Ruling, SolutionId, Standard, Task, excerpt,
    stability,
};
use crate::problem::{Basis, GeneratorCall, Verdict};
use crate::results::records::{Detail, Origin};

/// Evidence that held in fresh processes, and where it was found.
pub struct Catch {
    pub evidence: Evidence,
    pub task: Task,
    pub origin: Origin,
    /// How a generator program was run, so that it can be asked for a smaller input.
    pub generator_call: Option<GeneratorCall>,
    /// The solutions that all judge the shrunk task again.
    pub solutions: Vec<SolutionId>,
    /// The solutions are run in this kind of process while the task is shrunk.
    pub process: Process,
}

/// The things that a search can find.
#[derive(Clone)]
pub enum Evidence {
    Failure(Failure),
    /// The solution did different things in two runs on one input, so there is nothing to shrink.
    Unstable(Failure),
    /// No answer has a majority. The largest groups come first.
    Tie(Vec<(Vec<SolutionId>, Answer)>),
}

/// A ruling against a solution, with the answers that it is about.
#[derive(Clone)]
pub struct Failure {
    pub ruling: Ruling,
    pub got: Option<Answer>,
    pub expected: Option<Answer>,
    /// Where the expected answer came from. A crash's own ruling does not rest on that.
    pub expected_basis: Basis,
    /// The solution ended in two ways in new processes, so its word is worth nothing.
    pub is_random: bool,
}

impl Failure {
    /// The failure of a solution that ended in two different ways. `ruling` is on the `first`.
    pub fn of_unstable(ruling: Ruling, first: Ending, second: Ending) -> Failure {
        let cause = "Is it random, or is its behaviour undefined?";
        Failure {
            is_random: true,
            ..Failure::of_two_endings(ruling, first, second, cause)
        }
    }

    /// The failure of a witness that `gave` one thing, and an `other` when it was asked again.
    pub fn of_witness(witness: SolutionId, gave: Ending, other: Ending) -> Failure {
        Failure::of_unstable(Ruling::new(witness, Verdict::Wa), gave, other)
    }

    /// The same for a function whose `first` ending came after other calls.
    pub fn of_leak(ruling: Ruling, first: Ending, second: Ending) -> Failure {
        Failure::of_two_endings(ruling, first, second, stability::KEEPS_STATE)
    }

    fn of_two_endings(mut ruling: Ruling, first: Ending, second: Ending, cause: &str) -> Failure {
        let mut detail = match (&first, &second) {
            (Ok(first), Ok(second)) => excerpt::of_answers(second, first),
            _ => ruling
                .detail
                .as_deref()
                .cloned()
                .unwrap_or_else(Detail::default),
        };
        let endings = stability::two_endings(&first, &second);
        detail.message = format!(
            "on this input it gave {} once and {} when it was run again\n{cause}",
            endings.first, endings.second
        );
        if !ruling.verdict.is_failure() {
            let verdict = second.as_ref().err().copied().unwrap_or(Verdict::Wa);
            ruling = Ruling::new(ruling.solution, verdict);
        }
        ruling.detail = Some(detail.into());
        Failure {
            ruling,
            got: first.ok(),
            expected: second.ok(),
            expected_basis: Basis::None,
            is_random: false,
        }
    }

    pub fn of(judgement: &Judgement, task: &Task, ruling: &Ruling) -> Result<Failure> {
        let mut failure = Failure {
            ruling: ruling.clone(),
            got: judgement
                .runs
                .answer_of(ruling.solution)?
                .map(Cow::into_owned),
            expected: None,
            expected_basis: Basis::None,
            is_random: false,
        };
        if let Standard::Given(basis, _) = judgement.standard {
            failure.expected = judgement.right_answer(task)?.map(Cow::into_owned);
            failure.expected_basis = basis;
        }
        Ok(failure)
    }
}

impl Evidence {
    pub fn of_tie(judgement: &Judgement) -> Result<Option<Evidence>> {
        let Standard::Tie(groups) = &judgement.standard else {
            return Ok(None);
        };
        let mut sides = Vec::new();
        for group in groups {
            let answer = judgement.runs.answer(group.answer)?.into_owned();
            sides.push((group.solutions.to_vec(), answer));
        }
        Ok(Some(Evidence::Tie(sides)))
    }

    /// The same evidence in another task's judgement, if it is there.
    pub fn again_in(&self, judgement: &Judgement, task: &Task) -> Result<Option<Evidence>> {
        let (Evidence::Failure(old) | Evidence::Unstable(old)) = self else {
            // Once the input is small enough, the reference can settle a tie, and so can a majority
            // that was not believed for fear of an overflow.
            let mut rulings = judgement.rulings.iter();
            return match rulings.find(|one| {
                one.verdict == Verdict::Wa
                    && (one.basis == Basis::Reference || self.is_in_minority(one.solution))
            }) {
                Some(ruling) => Ok(Some(Evidence::Failure(Failure::of(
                    judgement, task, ruling,
                )?))),
                None => Evidence::of_tie(judgement),
            };
        };
        let ruling = judgement.ruling(old.ruling.solution);
        let Some(ruling) = ruling.filter(|new| new.verdict == old.ruling.verdict) else {
            return Ok(None);
        };
        let new = Failure::of(judgement, task, ruling)?;
        // Whoever answered the first input must answer this one too, or it may not be a legal one.
        let is_vouched_for = old.expected.is_none() || new.expected_basis == old.expected_basis;
        Ok(is_vouched_for.then_some(Evidence::Failure(new)))
    }

    fn is_in_minority(&self, id: SolutionId) -> bool {
        let Evidence::Tie(sides) = self else {
            return false;
        };
        let largest = sides[0].0.len();
        sides
            .iter()
            .any(|(side, _)| side.len() < largest && side.contains(&id))
    }

    /// The solution that this shows to answer at random.
    pub fn random_solution(&self) -> Option<SolutionId> {
        match self {
            Evidence::Unstable(failure) if failure.is_random => Some(failure.ruling.solution),
            _ => None,
        }
    }

    pub fn ruling(&self) -> Option<&Ruling> {
        match self {
            Evidence::Failure(failure) | Evidence::Unstable(failure) => Some(&failure.ruling),
            Evidence::Tie(_) => None,
        }
    }

    /// The fewest solutions that can show it.
    pub fn involved(&self) -> Vec<SolutionId> {
        let mut involved = match self {
            Evidence::Failure(failure) | Evidence::Unstable(failure) => {
                [&failure.ruling.witnesses[..], &[failure.ruling.solution]].concat()
            }
            Evidence::Tie(sides) => sides[..2]
                .iter()
                .map(|(solutions, _)| solutions[0])
                .collect(),
        };
        involved.sort();
        involved
    }
}

impl Catch {
    pub fn ruling(&self) -> Option<&Ruling> {
        self.evidence.ruling()
    }

    pub fn suspect(&self) -> Option<SolutionId> {
        self.ruling().map(|ruling| ruling.solution)
    }

    /// Whether it blames a solution on nobody's word but that of `random` ones.
    pub fn rests_on(&self, random: &[SolutionId], built: &BuiltProblem) -> bool {
        let Evidence::Failure(failure) = &self.evidence else {
            return false;
        };
        let accusers = failure.ruling.accusers(built);
        !accusers.is_empty() && accusers.iter().all(|id| random.contains(id))
    }

    /// Whether it blames a solution for something that `expect` does not foresee.
    pub fn is_surprise(&self, built: &BuiltProblem) -> bool {
        self.ruling().is_some_and(|ruling| {
            !built[ruling.solution]
                .solution
                .expectation
                .permits(ruling.verdict)
        })
    }
}
