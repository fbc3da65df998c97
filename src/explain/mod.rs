//! Runs solutions with their trace calls on, and counts the work of each search.
//!
//! `replay` turns a trace into the steps that the lesson draws, `grid` finds the maze that a search walks
//! on, and `chain` reads from the sources which solver improves on which. `feedback` measures for students' pages.

mod chain;
mod feedback;
mod grid;
mod replay;
mod unseen;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

pub use self::feedback::feedback;
use crate::compare::{Deadline, Effort, Race, Workload};
use crate::input::Answer;
use crate::judge::{
    Build, BuildFor, BuiltProblem, Judge, Process, Run, RunOptions, Runs, SolutionId, Standard,
    Task, excerpt, inputs, rule_and_confirm,
};
use crate::language::wire;
use crate::problem::{Basis, InputSource, Verdict};
use crate::process::limits::Limits;
use crate::process::pool;
use crate::results::findings::Remark;
use crate::results::records::{Cause, Explained, Profile, RunCounts, Work};
use crate::text::MIB;
use crate::workspace::cases::Case;

/// Tracing slows a search, and its events count as output.
const TIME_FACTOR: u32 = 5;
const TRACE_BYTES: u64 = 64 * MIB;
const TIMING_EFFORT: Effort = Effort {
    time: Duration::from_secs(2),
    ..Effort::QUICK
};

/// What `explain` found on one case.
pub struct Lesson {
    pub explained: Explained,
    /// The rows come in the lesson's order.
    pub work: Vec<Work>,
    pub profiles: Vec<Profile>,
    pub causes: Vec<Cause>,
    pub runs: RunCounts,
    /// The reference gave this answer to an input that has none.
    pub references_answer: Option<Answer>,
}

/// What a lesson is about.
pub struct Topic<'a> {
    pub name: Arc<str>,
    pub task: Task,
    /// The stored case that the input is, or was changed from.
    pub case: Option<&'a Case>,
    /// The solutions that the lesson shows.
    pub shown: Vec<SolutionId>,
    /// Timing takes seconds, where tracing takes milliseconds.
    pub is_timed: bool,
}

impl<'a> Topic<'a> {
    /// The chosen solutions on a case. `changes` are `NAME=VALUE`, for its input.
    pub fn of_case(built: &BuiltProblem, case: &'a Case, changes: &[String]) -> Result<Topic<'a>> {
        let task = inputs::load_case(&mut Judge::new(built, 1), case, changes)?;
        Ok(Topic {
            case: Some(case),
            ..Topic::of_task(built, case.name.clone(), task)
        })
    }

    pub fn of_task(built: &BuiltProblem, name: Arc<str>, task: Task) -> Topic<'a> {
        let shown = built.runnable().filter(|id| built[*id].is_chosen).collect();
        Topic {
            name,
            task,
            case: None,
            shown,
            is_timed: true,
        }
    }
}

/// If the task has no answer, the reference must have been tried on the `cases`.
pub fn explain(built: &BuiltProblem, topic: &Topic, cases: &[Case]) -> Result<Lesson> {
    let Topic { name, task, .. } = topic;
    let mut judge = Judge::new(built, 1);
    let is_needed =
        |id: &SolutionId| topic.shown.contains(id) || built.built_reference() == Some(*id);
    let (runs, counted) = trace_all(built, task, built.runnable().filter(is_needed).collect())?;
    let judgement = rule_and_confirm(&mut judge, task, runs)?;
    judgement.note_if_undecided(
        built,
        task,
        &topic.case.map_or(name.to_string(), Case::place),
    );
    let mut counts = RunCounts::default();
    let mut finished = Vec::new();
    let mut rows = Vec::new();
    for (ruling, work) in judgement.rulings.iter().zip(counted) {
        let solution = &built[ruling.solution];
        if !topic.shown.contains(&ruling.solution) {
            continue;
        }
        counts.add(ruling.verdict);
        let Some(answer) = judgement.runs.answer_of(ruling.solution)? else {
            ruling.note_if_failed(built, name, true);
            continue;
        };
        let expected = judgement.right_answer(task)?;
        let expected = if ruling.verdict == Verdict::Wa {
            expected
        } else {
            None
        };
        ruling.note_if_failed(built, name, false);
        if work.untrue_trace {
            built.note_of(ruling.solution, Remark::UntrueTrace);
        }
        finished.push(ruling.solution);
        rows.push(Work {
            problem: built.problem.name.clone(),
            solution: solution.name.clone(),
            answer: answer.to_json(),
            verdict: Some(ruling.verdict),
            expected: expected.map(|right| right.to_json()),
            header: chain::header(&solution.source.text),
            ..work
        });
    }
    let mut workload = Workload::of(task.clone());
    if topic.is_timed {
        built.harness.progress.begin("timing", 0);
        let mut race = Race::of(built, &finished);
        workload.add_warming(&mut judge, &InputSource::Auto)?;
        race.run(&mut judge, &workload, TIMING_EFFORT, &Deadline::after(None))?;
        for (row, sampler) in rows.iter_mut().zip(&race.samplers) {
            row.median_ms = sampler.has_finished().then(|| sampler.times.median());
        }
    }
    let labels = rows.iter().flat_map(|row| &row.trace.labels);
    let explained = Explained {
        grid: grid::of(&built.problem.interface.input_json(&task.input), labels),
        case: name.clone(),
        input: excerpt::of_input(&built.problem.interface, &task.input).text,
    };
    let work = chain::in_order(rows);
    let (profiles, causes) = match topic.case {
        Some(case) => unseen::profile(&mut judge, &work, (case, workload), cases)?,
        None => Default::default(),
    };
    let is_from_reference = matches!(judgement.standard, Standard::Given(Basis::Reference, _));
    Ok(Lesson {
        explained,
        work,
        profiles,
        causes,
        runs: counts,
        references_answer: judgement
            .right_answer(task)?
            .filter(|_| is_from_reference)
            .map(Cow::into_owned),
    })
}

/// Runs the solutions with tracing on. The counts of its work come in the order of the runs.
fn trace_all(
    built: &BuiltProblem,
    task: &Task,
    solutions: Vec<SolutionId>,
) -> Result<(Runs, Vec<Work>)> {
    let harness = built.harness;
    harness.progress.begin(
        &format!("tracing {}", built.problem.name),
        solutions.len() as u64,
    );
    let traced = pool::map(
        harness.jobs,
        solutions.len(),
        || Judge::new(built, harness.jobs),
        |judge, at| {
            let mut run = trace(judge, solutions[at], task)?;
            let work = replay::count(wire::events(&std::mem::take(&mut run.log.replies)));
            harness.progress.advance(1);
            Ok((run, work))
        },
    )?;
    let mut runs = Runs::default();
    let mut counted = Vec::new();
    for (id, (run, work)) in solutions.into_iter().zip(traced) {
        runs.add(id, run)?;
        counted.push(work);
    }
    Ok((runs, counted))
}

fn trace(judge: &mut Judge, id: SolutionId, task: &Task) -> Result<Run> {
    let BuiltProblem {
        harness, problem, ..
    } = judge.built;
    let limits = Limits {
        time: judge.built.limits(id).time * TIME_FACTOR,
        output: problem.limits.output.max(TRACE_BYTES),
        ..problem.limits
    };
    match Build::of(harness, problem, &judge.built[id].source, BuildFor::Trace)? {
        Build::Ready(program) => judge.runner.run(
            &program,
            &task.payload,
            &RunOptions {
                is_traced: true,
                ..RunOptions::new(limits, Process::Fresh)
            },
        ),
        Build::Unbuilt(verdict, why) => Ok(Run::never_started(verdict, &why)),
    }
}
