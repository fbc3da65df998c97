//! Tells when an input, and not a solution, is the likely cause of what the solutions did.

use anyhow::Result;

use super::runs::{Runs, SolutionRun};
use crate::judge::check::Comparison;
use crate::judge::prepared::{BuiltProblem, SolutionId};

use crate::input::check::conform;
use crate::input::rules::broken;
use crate::input::{Answer, Input, Interface, Reading};
use crate::judge::policy::{self, Arithmetic, Endings, Say};
use crate::judge::prepared::Judge;
use crate::judge::task::{Task, read_text};
use crate::results::findings::{BrokenGuarantee, InputDoubt, SetAside};

use crate::problem::{Basis, Verdict};

/// Programs that write their answers to a file all print the same nothing, and must not pass on that.
pub fn answer_is_in_a_file(built: &BuiltProblem, runs: &Runs) -> Option<SetAside> {
    let say = match built.reference() {
        Some(_) => Say::Reference,
        None => Say::Vote,
    };
    let mut givers = runs.all.iter().filter(|run| built.say(run.solution) == say);
    let (giver, stray) =
        givers.find_map(|run| Some((run.solution, run.log.stray_file.as_ref()?)))?;
    Some(SetAside::InDoubt(InputDoubt::AnswerIsInFile {
        giver: built[giver].name.clone(),
        file: stray.to_string(),
    }))
}

/// The reference is believed when its answer breaks a guarantee that the constraints state. Where
/// they say that an answer exists, a reference that crashes has found none, unless another has one.
pub fn reference_breaks_guarantee(
    judge: &mut Judge,
    task: &Task,
    runs: &Runs,
) -> Result<Option<SetAside>> {
    let built = judge.built;
    let guarantees = built
        .problem
        .interface
        .schema()
        .map(|schema| &schema.rules.answer);
    let guarantees = guarantees.filter(|guarantees| guarantees.guarantee_anything());
    let Some((guarantees, run)) = guarantees.zip(built.reference().and_then(|id| runs.of(id)))
    else {
        return Ok(None);
    };
    Ok(match run.answer {
        Ok(id) => broken_guarantee(built, task, &*runs.answer(id)?).map(ruled_out),
        Err(Verdict::Re) if guarantees.must_exist => {
            let doubt = crash_though_answered(judge, task, runs, run)?;
            Some(doubt.unwrap_or(SetAside::RuledOut(BrokenGuarantee::ReferenceCrashes)))
        }
        Err(_) => None,
    })
}

fn ruled_out(rule: String) -> SetAside {
    SetAside::RuledOut(BrokenGuarantee::Rule(rule))
}

/// A crash is as likely a bug as a sign that no answer exists, once a voter gives one that may be right.
fn crash_though_answered(
    judge: &mut Judge,
    task: &Task,
    runs: &Runs,
    crash: &SolutionRun,
) -> Result<Option<SetAside>> {
    let built = judge.built;
    for run in runs.all.iter().filter(|run| built.has_vote(run.solution)) {
        let Some(answer) = runs.answer_of(run.solution)? else {
            continue;
        };
        if !answer.is_empty()
            && broken_guarantee(built, task, &answer).is_none()
            && judge.compare(task, &answer, &answer)?.is_accepted()
        {
            return Ok(Some(SetAside::InDoubt(InputDoubt::CrashThoughAnswered {
                crashed: built[crash.solution].name.clone(),
                complaint: crash.log.complaint(),
                other: built[run.solution].name.clone(),
                answer: answer.brief(),
            })));
        }
    }
    Ok(None)
}

fn broken_guarantee(built: &BuiltProblem, task: &Task, answer: &Answer) -> Option<String> {
    let schema = built.problem.interface.schema()?;
    if !schema.rules.answer.guarantee_anything() {
        return None;
    }
    match (&task.input, read_text(&built.problem, &task.input)) {
        (Input::Typed(tests), _) => broken::guarantee(schema, tests.first()?, answer),
        (_, Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _))) => {
            broken::guarantee(schema, tests.first()?, answer)
        }
        _ => None,
    }
}

pub fn most_fail(judge: &mut Judge, task: &Task, runs: &Runs) -> Result<Option<SetAside>> {
    let built = judge.built;
    let mut endings = Endings::default();
    let mut without_answer = Vec::new();
    for run in &runs.all {
        let solution = &built[run.solution];
        let crashes_anyway = solution.solution.expectation.permits(Verdict::Re)
            || built.case_evidence.has_crashed(run.solution);
        if crashes_anyway || built.say(run.solution) == Say::None {
            continue;
        }
        match run.answer {
            Err(Verdict::Re) => endings.failed += 1,
            Err(_) => continue,
            Ok(id) => match &*runs.answer(id)? {
                answer if answer.is_null() => endings.failed += 1,
                answer if answer.is_empty() && !built.case_evidence.expects_empty_answer() => {
                    endings.empty += 1
                }
                _ => {
                    endings.answered += 1;
                    continue;
                }
            },
        }
        without_answer.push(run);
    }
    if !policy::breaks_a_guarantee(endings) {
        return Ok(None);
    }
    let crash = without_answer.iter().find(|run| run.answer.is_err());
    let schema = built.problem.interface.schema();
    if schema.is_some_and(|schema| schema.rules.answer.must_exist) {
        let doubt = match crash {
            Some(crash) => crash_though_answered(judge, task, runs, crash)?,
            None => None,
        };
        return Ok(Some(
            doubt.unwrap_or(SetAside::RuledOut(BrokenGuarantee::MostFindNoAnswer)),
        ));
    }
    let ids: Vec<SolutionId> = without_answer.iter().map(|run| run.solution).collect();
    Ok(Some(SetAside::InDoubt(InputDoubt::MostFail {
        solutions: built.names(&ids),
        has_empty_answers: endings.empty > 0,
        crash: crash.map(|run| (built[run.solution].name.clone(), run.log.complaint())),
    })))
}

/// The answer that the solutions would be held to, and how theirs compare with it.
pub struct Dispute<'a> {
    pub built: &'a BuiltProblem<'a>,
    pub task: &'a Task,
    pub runs: &'a Runs,
    pub giver: SolutionId,
    pub right: &'a Answer,
    pub basis: Basis,
    pub comparisons: &'a [Comparison],
}

impl Dispute<'_> {
    /// Whether the exact answer may be one that the problem's `output` has no room for.
    pub fn doubt(&self) -> Result<Option<SetAside>> {
        let broken = self.broken_constraint(self.right);
        for run in &self.runs.all {
            let dissent = match run.answer {
                Ok(id) if !self.comparisons[id.0].is_accepted() => Some(self.runs.answer(id)?),
                Err(Verdict::Re) => None,
                Ok(_) | Err(_) => continue,
            };
            let has_say = self.built.say(run.solution) != Say::None;
            let trusted = dissent
                .as_deref()
                .filter(|answer| has_say && !matches!(answer, Answer::Malformed(_)));
            let giver = self.built[self.giver].name.clone();
            let other = self.built[run.solution].name.clone();
            let answer = self.right.brief();
            let doubt = match (self.overflows(self.right), &broken, trusted) {
                // The problem rules this input out, and any solution may overflow on it.
                (true, Some(_), _) => break,
                (true, None, _) => InputDoubt::TooLargeForType { giver, answer },
                (false, Some(broken), Some(sound))
                    if self.broken_constraint(sound).is_none() && !self.right.wraps_to(sound) =>
                {
                    InputDoubt::OnlyOneBreaksGuarantee {
                        giver,
                        answer,
                        broken: broken.clone(),
                        other,
                        other_answer: sound.brief(),
                    }
                }
                (false, None, Some(exact)) if self.may_have_overflowed(exact, run.solution) => {
                    InputDoubt::MayHaveOverflowed {
                        giver,
                        answer,
                        is_reference: self.basis == Basis::Reference,
                        other,
                        other_answer: exact.brief(),
                    }
                }
                (false, ..) => continue,
            };
            return Ok(Some(SetAside::InDoubt(doubt)));
        }
        Ok(broken.map(ruled_out))
    }

    /// Voters may have overflowed on the way, which leaves no trace in their answer. The reference is
    /// believed unless its answer is the other's wrapped around or rounded, or the numbers are large
    /// and only the `other` solution is sure to have held them.
    fn may_have_overflowed(&self, exact: &Answer, other: SolutionId) -> bool {
        if self.basis != Basis::Reference {
            return self.overflows(exact);
        } else if exact.rounds_to(self.right) {
            return true;
        }
        let built = self.built;
        let agreeing = self.runs.all.iter().filter(|run| {
            built.say(run.solution) != Say::None
                && run
                    .answer
                    .is_ok_and(|id| self.comparisons[id.0].is_accepted())
        });
        match built.arithmetic(agreeing.map(|run| run.solution)) {
            Arithmetic::Exact => false,
            Arithmetic::Unguarded if built.arithmetic([other]) == Arithmetic::Exact => {
                let input = built.problem.interface.input_text(&self.task.input);
                [&input[..], &exact.text(), &self.right.text()]
                    .into_iter()
                    .any(policy::has_large_number)
            }
            Arithmetic::Sanitized | Arithmetic::Unguarded => exact.wraps_to(self.right),
        }
    }

    fn overflows(&self, answer: &Answer) -> bool {
        match &self.built.problem.interface {
            Interface::Function(_, signature) => {
                answer.overflows(&signature.answer_type(self.task.args()))
            }
            Interface::Stdio(_) => false,
        }
    }

    /// The constraints under `output`, and the rules on `answer`, are a guarantee about the right answer.
    fn broken_constraint(&self, answer: &Answer) -> Option<String> {
        if let Some(broken) = broken_guarantee(self.built, self.task, answer) {
            return Some(broken);
        }
        let (schema, returns) = match &self.built.problem.interface {
            Interface::Function(schema, signature) => (schema, &signature.answer),
            Interface::Stdio(_) => return None,
        };
        match (&self.task.input, answer) {
            _ if !returns.is_constrained() => None,
            (Input::Typed(tests), Answer::Value(value)) => Some(
                conform::check_answer(schema, &tests[0], returns, value)
                    .err()?
                    .message,
            ),
            _ => Some(format!(
                "the answer is {}, which does not fit in {returns}",
                answer.brief()
            )),
        }
    }
}
