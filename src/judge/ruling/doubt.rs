//! Tells when an input, and not a solution, is the likely cause of what the solutions did.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::runs::Runs;
use crate::judge::built_problem::{BuiltProblem, SolutionId};
use crate::judge::policy::{self, Endings, Say};
use crate::judge::task::Task;
use crate::model::answer::Answer;
use crate::model::conform;
use crate::model::interface::Interface;
use crate::model::records::WarningKind;
use crate::model::schema::Input;
use crate::model::text::listed;
use crate::model::verdict::Verdict;

/// One crash is shown, up to this many lines, since it may turn out to be a bug that they share.
const CRASH_LINES: usize = 10;

/// Why a task counts against nobody.
pub struct Doubt {
    pub kind: WarningKind,
    pub why: String,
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
    let ids: Vec<SolutionId> = without_answer.iter().map(|run| run.solution).collect();
    let mut why = format!(
        "most solutions crash or return nothing ({}), so the input probably breaks a guarantee; \
         state the guarantee with a `validator` or tighter constraints",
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

/// The constraints under `output` are a guarantee about the right answer, which this one breaks.
pub fn outside_output(interface: &Interface, task: &Task, right: &Answer) -> Option<Doubt> {
    let (schema, returns) = match interface {
        Interface::Function(schema, signature) => (schema, &signature.returns),
        Interface::Stdio(_) => return None,
    };
    let (Input::Typed(tests), true) = (&task.input, returns.is_constrained()) else {
        return None;
    };
    let broken = match right {
        Answer::Value(value) => {
            conform::check_answer(schema, &tests[0], returns, value)
                .err()?
                .message
        }
        _ => format!(
            "the answer is {}, which does not fit in {returns}",
            right.brief()
        ),
    };
    Some(Doubt {
        kind: WarningKind::SetAside,
        why: format!("it breaks what `output` guarantees: {broken}"),
    })
}

/// A solution cannot be blamed for not giving an answer that its return type has no room for.
pub fn overflow(built: &BuiltProblem, giver: SolutionId, exact: &Answer) -> Option<Doubt> {
    let returns = match &built.problem.interface {
        Interface::Function(_, signature) => &signature.returns,
        Interface::Stdio(_) => return None,
    };
    exact.overflows(returns).then(|| Doubt {
        kind: WarningKind::Guarantee,
        why: format!(
            "{} returned {}, which does not fit in {returns}, and another solution differs; \
             widen `output`, or state the guarantee with a `range` on it",
            built[giver].name,
            exact.brief()
        ),
    })
}
