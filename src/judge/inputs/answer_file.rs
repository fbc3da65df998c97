//! Finds out whether an interactor can do without a case's answer file.

use anyhow::Result;

use super::stored::load_case;
use crate::judge::prepared::Judge;
use crate::judge::running::Process;
use crate::judge::task::Task;
use crate::problem::Verdict;
use crate::workspace::cases::{Case, CaseAnswer};

/// Whether the interactor refuses a solution that it had accepted, once it has no answer file.
/// Generated inputs have none, so its word on those would be worthless.
pub fn needs_answer_file(judge: &mut Judge, cases: &[Case]) -> Result<bool> {
    const MOST_CASES: usize = 3;
    let built = judge.built;
    let cases = cases.iter().filter(|case| case.answer == CaseAnswer::Given);
    let mut cases: Vec<&Case> = cases
        .filter(|_| built.problem.interactor.is_some())
        .collect();
    cases.sort_by_key(|case| case.bytes.unwrap_or(u64::MAX));
    for case in cases.into_iter().take(MOST_CASES) {
        let task = load_case(judge, case, &[])?;
        if task
            .answer_file
            .as_ref()
            .is_none_or(|answer| answer.trim_ascii().is_empty())
        {
            continue;
        }
        let without = Task {
            answer_file: None,
            ..task.clone()
        };
        for id in built.built_reference().into_iter().chain(built.runnable()) {
            let options = judge.options(id, Process::Fresh);
            let verdict_with = judge.run(id, &task, &options)?.answer.err();
            let verdict_without = judge.run(id, &without, &options)?.answer.err();
            match (verdict_with, verdict_without) {
                (None, Some(Verdict::Wa | Verdict::Ie))
                | (Some(Verdict::Wa), None | Some(Verdict::Ie)) => {
                    return Ok(true);
                }
                (None, _) => break,
                (Some(_), _) => {}
            }
        }
    }
    Ok(false)
}
