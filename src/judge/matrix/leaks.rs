//! Finds a function whose state leaks from one call into the next.
//!
//! Each case gets a fresh process, so that its time and memory are its own. LeetCode makes all its
//! calls in one. So the small cases that a function has passed are called again in one process.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::rows::JudgedCase;
use crate::input::Interface;
use crate::judge::check::{Comparison, excerpt};
use crate::judge::confirm::stability::KEEPS_STATE;
use crate::judge::inputs;
use crate::judge::prepared::{BuiltProblem, Judge, SolutionId};
use crate::judge::running::{Process, milliseconds};
use crate::judge::task::Task;
use crate::problem::Verdict;
use crate::process::pool;
use crate::results::records::Detail;
use crate::workspace::cases::{Case, CaseInput};

const MOST_CASES: usize = 100;
/// A few cases that the command does not judge go first, so that a shard or one case leaks too.
const MOST_OTHER_CASES: usize = 3;
/// A leak shows on quick cases as well as on those that take this much longer than the quickest.
const SLOW_MS: f64 = 500.0;
const LARGEST_GENERATED_SIZE: u64 = 1000;
/// The second round lets the first case follow the others, and a lone case follow itself.
const ROUNDS: usize = 2;

/// A case that a function has passed in a fresh process.
struct Passed<'a> {
    /// The case's position among those that were judged.
    at: usize,
    task: &'a Task,
    cpu_ms: f64,
}

/// How a function fails a case after other calls.
struct Leak {
    verdict: Verdict,
    detail: Detail,
    input: String,
}

/// Each of `judged` has a row for each of the `solutions`, and a leak replaces its AC.
pub fn find(
    built: &BuiltProblem,
    all: &[Case],
    solutions: &[SolutionId],
    judged: &mut [JudgedCase],
) -> Result<()> {
    let may_leak = |id: &SolutionId| {
        built[*id]
            .program()
            .is_some_and(|one| !one.program.is_stateless())
    };
    if !matches!(built.problem.interface, Interface::Function(..))
        || !solutions.iter().any(may_leak)
    {
        return Ok(());
    }
    let places: HashMap<&str, usize> = judged
        .iter()
        .map(|one| &*one.record.case)
        .zip(0..)
        .collect();
    let mut judge = Judge::new(built, 1);
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for case in all {
        match places.get(&*case.name) {
            Some(&at) if own.len() < MOST_CASES => {
                let has_passed = judged[at].rows.iter().any(|row| row.verdict == Verdict::Ac);
                if has_passed && is_small(built, case)? {
                    own.push((at, inputs::load_case(&mut judge, case, &[])?));
                }
            }
            None if others.len() < MOST_OTHER_CASES && case.is_small() => {
                // A case that cannot be loaded is reported by the command that judges it.
                others.extend(inputs::load_case(&mut judge, case, &[]).ok());
            }
            _ => {}
        }
    }
    let jobs = built.harness.jobs;
    let leaks = pool::map(
        jobs,
        solutions.len(),
        || Judge::new(built, jobs),
        |judge, column| {
            let mut passed = Vec::new();
            if may_leak(&solutions[column]) {
                for (at, task) in own.iter() {
                    let row = &judged[*at].rows[column];
                    passed.extend((row.verdict == Verdict::Ac).then_some(Passed {
                        at: *at,
                        task,
                        cpu_ms: row.cpu_ms,
                    }));
                }
            }
            let quickest = passed.iter().map(|one| one.cpu_ms).fold(f64::MAX, f64::min);
            passed.retain(|one| one.cpu_ms <= quickest + SLOW_MS);
            call_in_one_process(judge, solutions[column], &others, &passed)
        },
    )?;
    for (column, leaks) in leaks.into_iter().enumerate() {
        for (at, leak) in leaks {
            judged[at].record.input = leak.input;
            let row = &mut judged[at].rows[column];
            row.verdict = leak.verdict;
            row.detail = Some(leak.detail.into());
        }
    }
    Ok(())
}

fn is_small(built: &BuiltProblem, case: &Case) -> Result<bool> {
    if case.bytes.is_some() {
        return Ok(case.is_small());
    }
    Ok(match case.load(&built.problem, &[])?.0 {
        CaseInput::Generated(call) => call.size.is_none_or(|size| size <= LARGEST_GENERATED_SIZE),
        CaseInput::Ready(_) => false,
    })
}

/// The leaks, by the positions of their cases. A leak that ends the process ends the search.
fn call_in_one_process(
    judge: &mut Judge,
    id: SolutionId,
    others: &[Task],
    passed: &[Passed],
) -> Result<BTreeMap<usize, Leak>> {
    let built = judge.built;
    let mut leaks = BTreeMap::new();
    let Some(program) = built[id].program().filter(|_| !passed.is_empty()) else {
        return Ok(leaks);
    };
    let options = judge.options(id, Process::Reused);
    for task in others {
        if judge.run(id, task, &options)?.answer.is_err() {
            break;
        }
    }
    let mut first_answers = HashMap::new();
    for Passed { at, task, cpu_ms } in passed.iter().cycle().take(ROUNDS * passed.len()) {
        let run = judge.run(id, task, &options)?;
        let was_quick = *cpu_ms < milliseconds(options.limits.time) / 4.0;
        let (verdict, mut detail) = match run.answer {
            Ok(got) => {
                let first = first_answers.entry(at).or_insert_with(|| got.clone());
                match judge.compare(task, task.expected.as_ref().unwrap_or(first), &got)? {
                    Comparison::Wrong(detail) => (Verdict::Wa, *detail),
                    _ => continue,
                }
            }
            Err(Verdict::Re) => (Verdict::Re, run.log.detail()),
            Err(Verdict::Tle) if was_quick => (Verdict::Tle, run.log.detail()),
            // A worker's age can use up its memory, which says nothing of the function.
            Err(_) => continue,
        };
        detail.message = format!("{}\n{KEEPS_STATE}", detail.message);
        detail.follows_other_calls = true;
        let input = excerpt::of_input(&built.problem.interface, &task.input).text;
        leaks.entry(*at).or_insert(Leak {
            verdict,
            detail,
            input,
        });
        if verdict != Verdict::Wa {
            break;
        }
    }
    judge.runner.restart(program)?;
    Ok(leaks)
}
