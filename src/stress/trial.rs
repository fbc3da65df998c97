//! Tries one solution on one input, against a panel of others that give the answer.

use anyhow::Result;

use crate::judge::{Process, Ruling, Runner, Task};
use crate::model::limits::Limits;
use crate::model::problem::Answer;
use crate::model::records::Detail;
use crate::model::verdict::Verdict;

/// More of a majority would only slow the shrinker down.
const LARGEST_PANEL: usize = 3;

/// What an input shows. Shrinking keeps it true.
pub enum Claim {
    /// With an empty `panel`, only a crash, an exceeded limit or an unsound answer can be shown.
    Fails {
        suspect: usize,
        verdict: Verdict,
        panel: Vec<usize>,
    },
    /// Entrants, grouped by their answers.
    Disagree(Vec<Vec<usize>>),
}

#[derive(Clone)]
pub struct Failure {
    pub suspect: usize,
    pub verdict: Verdict,
    pub expected: Option<Answer>,
    pub answered_by: Option<usize>,
    pub got: Option<Answer>,
    pub detail: Detail,
}

/// The entrant's answer, unless it fails.
pub fn answer(
    runner: &mut Runner,
    entrant: usize,
    task: &Task,
    process: Process,
) -> Result<Option<Answer>> {
    let built_problem = runner.built_problem;
    let Ok(program) = &built_problem.entrants[entrant].program else {
        return Ok(None);
    };
    let answer = runner
        .run(
            program,
            &task.payload,
            &built_problem.problem.limits,
            process,
        )?
        .answer
        .ok();
    Ok(answer.filter(|answer| !matches!(answer, Answer::Malformed(_))))
}

/// How the suspect fails under `limits`, if it does and the whole panel agrees on the answer.
pub fn failure(
    runner: &mut Runner,
    suspect: usize,
    panel: &[usize],
    task: &Task,
    limits: &Limits,
    process: Process,
) -> Result<Option<Failure>> {
    let built_problem = runner.built_problem;
    let Ok(program) = &built_problem.entrants[suspect].program else {
        return Ok(None);
    };
    let mut expected: Option<(usize, Answer)> = None;
    for &member in panel.iter().take(LARGEST_PANEL) {
        match (answer(runner, member, task, process)?, &expected) {
            (Some(given), None) => expected = Some((member, given)),
            (Some(given), Some((_, first))) if runner.agree(task, first, &given)? => {}
            _ => return Ok(None),
        }
    }
    let run = runner.run(program, &task.payload, limits, process)?;
    let printed = run.detail.map(|detail| *detail).unwrap_or_default();
    let (verdict, why) = match (&run.answer, &expected) {
        (Err(verdict), _) => (*verdict, Detail::saying(printed.message)),
        (Ok(got), expected) => {
            let expected = expected.as_ref().map(|(_, answer)| answer);
            match runner.check(&built_problem.problem.check, task, expected, got)? {
                Ruling::Right => return Ok(None),
                Ruling::Wrong(detail) => (Verdict::Wa, detail),
                Ruling::Broken(why) => (Verdict::Ie, Detail::saying(why)),
            }
        }
    };
    if let Some((_, expected)) = &expected
        && !runner.is_sound(task, expected)?
    {
        return Ok(None);
    }
    let (answered_by, expected) = expected.unzip();
    let detail = Detail {
        stdout: printed.stdout,
        stderr: printed.stderr,
        ..why
    };
    Ok(Some(Failure {
        suspect,
        verdict,
        expected,
        answered_by,
        got: run.answer.ok(),
        detail,
    }))
}

impl Claim {
    /// `None` if the claim is false of the task. A disagreement that holds has no failure.
    pub fn test(
        &self,
        runner: &mut Runner,
        task: &Task,
        limits: &Limits,
        process: Process,
    ) -> Result<Option<Option<Failure>>> {
        match self {
            Claim::Fails {
                suspect,
                verdict,
                panel,
            } => Ok(failure(runner, *suspect, panel, task, limits, process)?
                .filter(|found| found.verdict == *verdict)
                .map(Some)),
            Claim::Disagree(camps) => {
                let answers = (
                    answer(runner, camps[0][0], task, process)?,
                    answer(runner, camps[1][0], task, process)?,
                );
                let (Some(first), Some(second)) = answers else {
                    return Ok(None);
                };
                let holds = !runner.agree(task, &first, &second)?
                    && runner.is_sound(task, &first)?
                    && runner.is_sound(task, &second)?;
                Ok(holds.then_some(None))
            }
        }
    }
}
