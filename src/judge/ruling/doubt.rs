//! Tells when an input, and not a solution, is the likely cause of what the solutions did.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::runs::Runs;
use crate::judge::built_problem::{BuiltProblem, SolutionId};
use crate::judge::check::Comparison;
use crate::judge::named_files;
use crate::judge::policy::{self, Endings, Say};
use crate::judge::task::{Task, read_text};
use crate::model::answer::Answer;
use crate::model::conform;
use crate::model::interface::Interface;
use crate::model::records::WarningKind;
use crate::model::rules::broken;
use crate::model::schema::Input;
use crate::model::stdin_reader::Reading;
use crate::model::text::listed;
use crate::model::verdict::{Basis, Verdict};

/// One crash is shown, up to this many lines, since it may turn out to be a bug that they share.
const CRASH_LINES: usize = 10;

/// Why a task counts against nobody.
pub struct Doubt {
    pub kind: WarningKind,
    pub why: String,
}

/// Programs that write their answers to a file all print the same nothing, and must not pass on that.
pub fn answer_is_in_a_file(built: &BuiltProblem, runs: &Runs) -> Option<Doubt> {
    let say = match built.reference() {
        Some(_) => Say::Reference,
        None => Say::Vote,
    };
    let mut givers = runs.all.iter().filter(|run| built.say(run.solution) == say);
    let (giver, stray) =
        givers.find_map(|run| Some((run.solution, run.log.stray_file.as_ref()?)))?;
    Some(Doubt {
        kind: WarningKind::Files,
        why: format!(
            "nothing is held to {}: {}",
            built[giver].name,
            named_files::hint(stray)
        ),
    })
}

/// The reference is believed when its answer breaks a guarantee that the constraints state. Where
/// they say that an answer exists, a reference that crashes has found none.
pub fn reference_breaks_guarantee(
    built: &BuiltProblem,
    task: &Task,
    runs: &Runs,
) -> Result<Option<Doubt>> {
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
    let broken = match run.answer {
        Ok(id) => broken_guarantee(built, task, &*runs.answer(id)?),
        Err(Verdict::Re) if guarantees.must_exist => {
            Some("`answer exists` is taken to be broken, since the reference crashes".into())
        }
        Err(_) => None,
    };
    Ok(broken.map(|broken| Doubt {
        kind: WarningKind::SetAside,
        why: format!("it breaks a guarantee: {broken}"),
    }))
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

pub fn most_fail(built: &BuiltProblem, runs: &Runs) -> Result<Option<Doubt>> {
    let mut endings = Endings::default();
    let mut without_answer = Vec::new();
    for run in &runs.all {
        let solution = &built[run.solution];
        let crashes_anyway = solution.solution.expectation.permits(Verdict::Re)
            || solution.record.has_crashed.load(Relaxed);
        if crashes_anyway || built.say(run.solution) == Say::None {
            continue;
        }
        match run.answer {
            Err(Verdict::Re) => endings.failed += 1,
            Err(_) => continue,
            Ok(id) => match &*runs.answer(id)? {
                answer if answer.is_null() => endings.failed += 1,
                answer if answer.is_empty() && !built.expects_empty_answer.load(Relaxed) => {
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
    let schema = built.problem.interface.schema();
    if schema.is_some_and(|schema| schema.rules.answer.must_exist) {
        return Ok(Some(Doubt {
            kind: WarningKind::SetAside,
            why:
                "it breaks a guarantee: `answer exists`, but most solutions crash or return nothing"
                    .into(),
        }));
    }
    let ids: Vec<SolutionId> = without_answer.iter().map(|run| run.solution).collect();
    let mut why = format!(
        "most solutions crash or return nothing ({}), so the input probably breaks a guarantee; \
         state the guarantee with `answer exists`, tighter constraints or a `validator`",
        listed(&built.names(&ids))
    );
    if endings.empty > 0 {
        why += ", or add a case that expects an empty answer";
    }
    if let Some(crash) = without_answer.iter().find(|run| run.answer.is_err()) {
        why += &format!("\n  {} ended with", built[crash.solution].name);
        for line in crash
            .log
            .complaint()
            .lines()
            .filter(|line| !line.is_empty())
            .take(CRASH_LINES)
        {
            why += &format!("\n    {line}");
        }
    }
    Ok(Some(Doubt {
        kind: WarningKind::Guarantee,
        why,
    }))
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
    pub fn doubt(&self) -> Result<Option<Doubt>> {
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
            let fault = match (self.overflows(self.right), &broken, trusted) {
                // The problem rules this input out, and any solution may overflow on it.
                (true, Some(_), _) => break,
                (true, None, _) => "which is too large for the output's type; widen the type, or state the guarantee with a `range` on it".into(),
                (false, _, None) => continue,
                (false, Some(broken), Some(other)) if self.broken_constraint(other).is_none() && !self.right.wraps_to(other) => {
                    format!("which breaks a guarantee ({broken}), while the {} that {} gives does not", other.brief(), self.built[run.solution].name)
                }
                (false, None, Some(exact)) if self.may_have_overflowed(exact) => format!(
                    "which may be an overflow of the {} that {} gives; mend the one that is wrong{}",
                    exact.brief(),
                    self.built[run.solution].name,
                    if self.basis == Basis::Reference { "" } else { ", or name the right one as the reference" }
                ),
                (false, _, Some(_)) => continue,
            };
            return Ok(Some(Doubt {
                kind: WarningKind::Guarantee,
                why: format!(
                    "solutions differ, and {} gives {}, {fault}",
                    self.built[self.giver].name,
                    self.right.brief()
                ),
            }));
        }
        Ok(broken.map(|broken| Doubt {
            kind: WarningKind::SetAside,
            why: format!("it breaks a guarantee: {broken}"),
        }))
    }

    /// Voters may have overflowed on the way, which leaves no trace in their answer. The reference
    /// is believed unless its answer is plainly the exact one, wrapped around, in a language that can wrap.
    fn may_have_overflowed(&self, exact: &Answer) -> bool {
        let giver = self.built[self.giver].program();
        match self.basis {
            Basis::Reference if giver.is_some_and(|giver| giver.program.has_big_integers) => false,
            Basis::Reference => exact.wraps_to(self.right),
            _ => self.overflows(exact),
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
