//! Turns a shrunk finding into a row of the report, and keeps it as a case where that is safe.

use std::path::PathBuf;

use anyhow::Result;

use super::finding::{Evidence, Failure, Finding};
use super::minimize::Shrunk;
use crate::judge::{BuiltProblem, Judge, SolutionId, Task, excerpt, sanitizer};
use crate::model::answer::Answer;
use crate::model::records::{AnswerGroup, Counterexample, Detail, Disagreement, WarningKind};
use crate::model::text;
use crate::model::verdict::{Basis, Verdict};
use crate::workspace::regressions::{KeptFor, Regression, Regressions};

/// A finding as the report has it.
pub enum Reported {
    Failure(Box<Counterexample>),
    Disagreement(Disagreement),
}

/// What the sanitizers find in the solution that is blamed, or in those that disagree.
pub fn sanitizer_findings(judge: &mut Judge, shrunk: &Shrunk) -> Result<Vec<String>> {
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
    let findings = suspects
        .into_iter()
        .map(|id| sanitizer::finding(judge, id, &shrunk.task, has_passed_limit));
    findings.filter_map(Result::transpose).collect()
}

pub fn report(
    built: &BuiltProblem,
    finding: &Finding,
    shrunk: Shrunk,
    sanitizer: Vec<String>,
    keep: Option<&Regressions>,
) -> Reported {
    let problem = &built.problem;
    let input = problem.interface.input_json(&shrunk.task.input);
    let after = excerpt::of_input(&problem.interface, &shrunk.task.input);
    let (failure, saved) = match shrunk.evidence {
        Evidence::Failure(mut failure) if !problem.unread.is_empty() => {
            let rules = problem.unread.join("\n  ");
            let detail = failure.ruling.detail.get_or_insert_default();
            detail.message += &format!(
                "\nIt is not saved, since it may break a rule that nothing enforces:\n  {rules}"
            );
            (failure, None)
        }
        // Only a reference can vouch for an input once the description is known to allow illegal ones.
        Evidence::Failure(mut failure)
            if failure.expected_basis != Basis::Reference
                && built.has_warned(WarningKind::Guarantee) =>
        {
            let detail = failure.ruling.detail.get_or_insert_default();
            detail.message += "\nOther inputs of this run break a guarantee. This one may too, so it is not saved.";
            (failure, None)
        }
        Evidence::Failure(failure) => {
            let saved =
                keep.and_then(|regressions| save(built, regressions, &shrunk.task, &failure));
            (failure, saved)
        }
        // A case that fails only now and then would make `judge` itself flaky.
        Evidence::Unstable(failure) => (failure, None),
        Evidence::Tie(sides) => {
            let answers = sides.iter().map(|(solutions, answer)| AnswerGroup {
                solutions: built.names(solutions),
                answer: answer.to_json(),
            });
            return Reported::Disagreement(Disagreement {
                problem: problem.name.clone(),
                input,
                after,
                answers: answers.collect(),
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
        foreseen: solution.solution.expectation.permits(ruling.verdict),
        minimal: shrunk.is_minimal,
        shrunk_by: shrunk.by,
        origin: finding.origin.clone(),
        before: excerpt::of_input(&problem.interface, &finding.task.input),
        after,
        detail: Detail {
            sanitizer: sanitizer.concat(),
            ..ruling.detail.map(|detail| *detail).unwrap_or_default()
        },
    }))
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
        ruling.verdict == Verdict::Ie || built.built_reference() == Some(ruling.solution);
    if is_in_doubt || solution.solution.expectation.permits(ruling.verdict) {
        return None;
    }
    // A crash needs no answer to show it, so one solution's unconfirmed word is not saved with it.
    let has_answer = failure.expected_basis == Basis::Reference
        || ruling.basis == Basis::Agreement
        || ruling.witnesses.len() > 1;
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

/// A file that cannot be written is a warning, since the report has the input too.
pub fn keep(
    built: &BuiltProblem,
    regressions: &Regressions,
    regression: &Regression,
) -> Option<PathBuf> {
    let saved = regressions.save(&built.problem, regression);
    if let Err(error) = &saved {
        let message = match regression.reason {
            KeptFor::Failure(_) => format!("its counterexample was not saved: {error:#}"),
            KeptFor::Slowness(_) => format!("its slowest input was not saved: {error:#}"),
        };
        built.warn(Some(regression.solution), WarningKind::Unsaved, message);
    }
    saved.ok()
}
