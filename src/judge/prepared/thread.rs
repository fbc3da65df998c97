//! What one thread judges with.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use smallvec::SmallVec;

use super::built_problem::BuiltProblem;
use super::built_solution::SolutionId;
use super::interaction;
use crate::input::Answer;
use crate::judge::check::{self, Comparison};
use crate::judge::policy::{self, Pace};
use crate::judge::running::{Process, Run, RunOptions, Runnable, Runner};
use crate::judge::task::Task;
use crate::language::recipes::customs;
use crate::problem::Verdict;
use crate::results::findings::Remark;

/// A built problem, and one thread's own processes to run its programs in.
pub struct Judge<'a> {
    pub built: &'a BuiltProblem<'a>,
    pub runner: Runner<'a>,
    has_company: bool,
}

impl<'a> Judge<'a> {
    /// `threads` is how many are at work on the problem at once, this one included.
    pub fn new(built: &'a BuiltProblem<'a>, threads: usize) -> Judge<'a> {
        Judge {
            built,
            runner: Runner::new(built.harness),
            has_company: threads > 1 || built.harness.has_company,
        }
    }

    /// The options of an ordinary run, under the solution's limits.
    pub fn options(&self, id: SolutionId, process: Process) -> RunOptions<'static> {
        RunOptions::new(self.built.limits(id), process)
    }

    pub fn run(&mut self, id: SolutionId, task: &Task, options: &RunOptions) -> Result<Run> {
        let program = self.built[id]
            .program()
            .context("a solution was run unbuilt")?;
        let mut run = self.run_program(program, task, options)?;
        if run.answer == Err(Verdict::Re)
            && run.log.exit_code.is_some()
            && let Some(hint) =
                customs().find_map(|customs| (customs.stray_exit_code)(&self.built[id].source))
        {
            run.log.detail.get_or_insert_default().message += &format!("\n{hint}");
        }
        if options.process == Process::Alone && run.answer == Err(Verdict::Tle) {
            self.built[id].is_known_slow.store(true, Relaxed);
        }
        Ok(run)
    }

    /// Runs a solution's program as its problem says, whichever build of it that is.
    pub fn run_program(
        &mut self,
        program: &Arc<Runnable>,
        task: &Task,
        options: &RunOptions,
    ) -> Result<Run> {
        Ok(self.run_many(program, &[task], options)?.remove(0))
    }

    /// Runs it on the first task. A kept process goes on to the others, which have the same setup.
    pub fn run_many(
        &mut self,
        program: &Arc<Runnable>,
        tasks: &[&Task],
        options: &RunOptions,
    ) -> Result<Vec<Run>> {
        let setup = &tasks[0].setup;
        let options = RunOptions {
            arguments: &setup.arguments,
            files: setup.files.as_deref(),
            ..*options
        };
        let mut runs = if let Some(interactor) = &self.built.problem.interactor {
            vec![interaction::run(
                self.built,
                &mut self.runner,
                interactor,
                program,
                tasks[0],
                &options,
            )?]
        } else {
            let payloads: SmallVec<[&[u8]; 1]> =
                tasks.iter().map(|task| &task.payload[..]).collect();
            self.runner.run_many(program, &payloads, &options)?
        };
        if let Some(last) = runs.last_mut() {
            self.excuse(program, last)?;
        }
        Ok(runs)
    }

    /// A run that failed for what its toolchain lacks is skipped.
    fn excuse(&self, program: &Arc<Runnable>, run: &mut Run) -> Result<()> {
        let stderr = match run.answer {
            Err(Verdict::Re) => run.log.stderr(),
            Err(Verdict::Mle | Verdict::Tle) => "",
            _ => return Ok(()),
        };
        let built = self.built;
        if let Some(why) = built.harness.excuse(&program.program, stderr)? {
            *run = Run::never_started(Verdict::Skipped, &why);
            let is_it = |id: &SolutionId| {
                built[*id]
                    .program()
                    .is_some_and(|own| Arc::ptr_eq(own, program))
            };
            let name = built.ids().find(is_it).map(|id| &*built[id].name);
            built.note(name, Remark::ToolchainMissing { why });
        }
        Ok(())
    }

    /// Runs a solution in a fresh process, and again alone if other jobs may have made it too slow.
    pub fn run_fairly(&mut self, id: SolutionId, task: &Task) -> Result<Run> {
        let solution = &self.built[id];
        let mut pace = Pace {
            has_company: self.has_company,
            is_expected_slow: solution.solution.expectation.permits(Verdict::Tle),
            is_known_slow: false,
        };
        let options = RunOptions {
            grace: policy::grace(pace),
            ..self.options(id, Process::Fresh)
        };
        let run = self.run(id, task, &options)?;
        pace.is_known_slow = solution.is_known_slow.load(Relaxed);
        let was_stopped = run.answer == Err(Verdict::Tle);
        if policy::retries_alone(pace, was_stopped, run.log.cpu, options.limits.time) {
            return self.run(id, task, &self.options(id, Process::Alone));
        }
        Ok(run)
    }

    /// Whether `got` is right if `expected` is. Only `ruling` may make a verdict of that.
    pub fn compare(&mut self, task: &Task, expected: &Answer, got: &Answer) -> Result<Comparison> {
        let built = self.built;
        let interface = &built.problem.interface;
        let comparison = check::compare(
            &built.helpers,
            &mut self.runner,
            interface,
            task,
            expected,
            got,
        )?;
        if let Comparison::Unavailable(why) = &comparison {
            built.note(None, Remark::ToolchainMissing { why: why.clone() });
        }
        let mut ask = |decoy: &Answer| {
            check::compare(
                &built.helpers,
                &mut self.runner,
                interface,
                task,
                expected,
                decoy,
            )
        };
        (built.checker_trials).follow(interface, task, [expected, got], &comparison, &mut ask)?;
        Ok(comparison)
    }

    /// Compares both ways, since a checker may accept an answer that is better than the expected one.
    pub fn compare_both_ways(
        &mut self,
        task: &Task,
        first: &Answer,
        second: &Answer,
    ) -> Result<Comparison> {
        match (first, second) {
            _ if first == second => Ok(Comparison::Accepted(None)),
            (Answer::Malformed(_), _) => self.compare(task, second, first),
            _ => match self.compare(task, first, second)? {
                Comparison::Accepted(_) => self.compare(task, second, first),
                other => Ok(other),
            },
        }
    }
}
