//! Finds a function whose state leaks from one call into the next.
//!
//! Each case gets a fresh process, so that its time and memory are its own. LeetCode makes all its
//! calls in one. So the small cases that a function has passed are called again in one process.

use std::collections::HashMap;

use anyhow::Result;

use super::pass::JudgedCase;
use crate::judge::built_problem::{BuiltProblem, SolutionId};
use crate::judge::check::{Comparison, excerpt};
use crate::judge::inputs;
use crate::judge::runnable::Process;
use crate::judge::stability::KEEPS_STATE;
use crate::judge::task::Task;
use crate::judge::thread::Judge;
use crate::model::interface::Interface;
use crate::model::records::Detail;
use crate::model::verdict::Verdict;
use crate::process::pool;
use crate::workspace::cases::Case;

const MOST_CASES: usize = 100;
/// A leak shows on quick cases as well as on slow ones.
const LONGEST_RUN_MS: f64 = 500.0;
/// The second round lets the first case follow the others, and a lone case follow itself.
const ROUNDS: usize = 2;

/// A case that a function fails only after other calls.
struct Leak {
    /// The case's position among those that were judged.
    at: usize,
    verdict: Verdict,
    detail: Detail,
    input: String,
}

/// Each of `judged` has a row for each of the `solutions`. The first leak of each replaces an AC.
pub fn find(
    built: &BuiltProblem,
    cases: &[Case],
    solutions: &[SolutionId],
    judged: &mut [JudgedCase],
) -> Result<()> {
    if !matches!(built.problem.interface, Interface::Function(..)) {
        return Ok(());
    }
    let small = cases.iter().filter(|case| case.is_small());
    let small: HashMap<&str, &Case> = small.map(|case| (&*case.name, case)).collect();
    let mut judge = Judge::new(built, 1);
    let mut tasks = Vec::new();
    for (at, one) in judged.iter().enumerate() {
        if let Some(case) = small.get(&*one.record.case)
            && tasks.len() < MOST_CASES
            && one.rows.iter().any(|row| row.verdict == Verdict::Ac)
        {
            tasks.push((at, inputs::load_case(&mut judge, case, &[])?));
        }
    }
    let jobs = built.harness.jobs;
    let leaks = pool::map(
        jobs,
        solutions.len(),
        || Judge::new(built, jobs),
        |judge, column| {
            let passed = tasks.iter().filter(|(at, _)| {
                let row = &judged[*at].rows[column];
                row.verdict == Verdict::Ac && row.cpu_ms <= LONGEST_RUN_MS
            });
            first_leak(judge, solutions[column], &Vec::from_iter(passed))
        },
    )?;
    for (column, leak) in leaks.into_iter().enumerate() {
        if let Some(leak) = leak {
            judged[leak.at].record.input = leak.input;
            let row = &mut judged[leak.at].rows[column];
            row.verdict = leak.verdict;
            row.detail = Some(leak.detail.into());
        }
    }
    Ok(())
}

fn first_leak(
    judge: &mut Judge,
    id: SolutionId,
    passed: &[&(usize, Task)],
) -> Result<Option<Leak>> {
    let built = judge.built;
    let Some(program) = built[id]
        .program()
        .filter(|one| !one.program.is_stateless())
    else {
        return Ok(None);
    };
    let options = judge.options(id, Process::Reused);
    let mut first_answers = HashMap::new();
    for (at, task) in passed.iter().copied().cycle().take(ROUNDS * passed.len()) {
        let run = judge.run(id, task, &options)?;
        let (verdict, mut detail) = match run.answer {
            Ok(got) => {
                let first = first_answers.entry(at).or_insert_with(|| got.clone());
                match judge.compare(task, task.expected.as_ref().unwrap_or(first), &got)? {
                    Comparison::Wrong(detail) => (Verdict::Wa, *detail),
                    _ => continue,
                }
            }
            Err(Verdict::Re) => (Verdict::Re, run.log.detail()),
            // A worker's age can use up a limit, which says nothing of the function.
            Err(_) => continue,
        };
        detail.message = format!("{}\n{}", detail.message, KEEPS_STATE);
        judge.runner.restart(program)?;
        return Ok(Some(Leak {
            at: *at,
            verdict,
            detail,
            input: excerpt::of_input(&built.problem.interface, &task.input).text,
        }));
    }
    judge.runner.restart(program)?;
    Ok(None)
}
