//! Runs some solutions on some cases, on all threads, holding only a few inputs at a time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use parking_lot::Mutex;

use super::rows::{self, JudgedCase};
use super::stopping::Stopper;
use super::timeouts;
use crate::judge::check::excerpt;
use crate::judge::confirm::rule_and_confirm;
use crate::judge::inputs::{self, samples};
use crate::judge::prepared::{BuiltProblem, Judge, SolutionId};
use crate::judge::ruling::{Ruling, Runs, Standard};
use crate::judge::running::{Build, Process, RunLog};
use crate::judge::task::Task;
use crate::language::MissingToolchain;
use crate::problem::Verdict;
use crate::process::pool;
use crate::results::findings::{Doubt, Remark, SetAside};
use crate::results::records::{CaseResult, Detail};
use crate::text::{MIB, clip};
use crate::workspace::cases::{Case, CaseAnswer};

/// Cases larger than this are judged one run at a time, so that only one is in memory.
const LARGE_BYTES: u64 = 32 * MIB;

/// A hurried solution gets the time limit divided by this. A brute force is slow on many cases.
const HURRY: u32 = 10;

/// Why the solutions are being run.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Verdicts {
        stopper: &'a Stopper,
        remembers_timeouts: bool,
    },
    /// Only wrong answers matter. A solution stops at its first, and is hurried once it has been too slow.
    Votes,
    /// Like `Votes`, but every solution is hurried from the start.
    HurriedVotes,
}

enum LoadedCase {
    Task(Task),
    /// Making the input needs a toolchain that is missing.
    Skipped(String),
}

/// What the threads that work on one case share.
#[derive(Default)]
struct CaseProgress {
    loaded: Option<Arc<LoadedCase>>,
    /// The runs that wait for the others, since the case has no answer that can be taken on trust.
    waiting: Runs,
    rows: Vec<(SolutionId, CaseResult)>,
    turns_taken: usize,
    judged: JudgedCase,
}

struct Pass<'a> {
    built: &'a BuiltProblem<'a>,
    purpose: Purpose<'a>,
    /// A run that is accepted keeps its transcript only if it is the only case.
    is_one_case: bool,
    is_asked: Vec<bool>,
    is_hurried: Vec<AtomicBool>,
}

/// Solutions besides those `asked` are run only where a case needs their answers.
pub fn run(
    built: &BuiltProblem,
    cases: &[&Case],
    asked: &[SolutionId],
    purpose: Purpose,
) -> Result<Vec<JudgedCase>> {
    let pass = Pass {
        built,
        purpose,
        is_one_case: cases.len() == 1,
        is_asked: built
            .ids()
            .map(|id| asked.binary_search(&id).is_ok())
            .collect(),
        is_hurried: built
            .ids()
            .map(|_| matches!(purpose, Purpose::HurriedVotes).into())
            .collect(),
    };
    let harness = built.harness;
    let width = built.ids().len();
    harness.progress.begin(
        &format!("judging {}", built.problem.name),
        (cases.len() * width) as u64,
    );
    let mut judged = Vec::with_capacity(cases.len());
    for cases in cases.chunk_by(|a, b| is_large(a) == is_large(b)) {
        let turns = cases.len() * width;
        let jobs = if is_large(cases[0]) {
            1
        } else {
            harness.jobs.min(turns)
        };
        let progress: Vec<Mutex<CaseProgress>> = cases.iter().map(|_| Mutex::default()).collect();
        pool::map(
            jobs,
            turns,
            || Judge::new(built, jobs),
            |judge, turn| {
                let at = turn / width;
                pass.take_turn(judge, cases[at], &progress[at], SolutionId(turn % width))?;
                harness.progress.advance(1);
                Ok(())
            },
        )?;
        judged.extend(
            progress
                .iter()
                .map(|case| std::mem::take(&mut case.lock().judged)),
        );
    }
    Ok(judged)
}

fn is_large(case: &Case) -> bool {
    case.bytes.is_some_and(|bytes| bytes > LARGE_BYTES)
}

impl Pass<'_> {
    /// Only a pass that is for verdicts has one.
    fn stopper(&self) -> Option<&Stopper> {
        match self.purpose {
            Purpose::Verdicts { stopper, .. } => Some(stopper),
            Purpose::Votes | Purpose::HurriedVotes => None,
        }
    }

    /// The first to reach a case loads it, and the last to finish settles it and lets it go.
    fn take_turn(
        &self,
        judge: &mut Judge,
        case: &Case,
        progress: &Mutex<CaseProgress>,
        id: SolutionId,
    ) -> Result<()> {
        let is_needed = match case.answer_in(&self.built.problem) {
            CaseAnswer::Given => false,
            CaseAnswer::Saved => self.built.built_reference() == Some(id),
            CaseAnswer::Missing => true,
        };
        let has_stopped =
            self.stopper().is_none() && self.built.case_evidence.wrong_on(id).is_some();
        if is_needed || self.is_asked[id.0] && !has_stopped {
            self.run_one(judge, case, progress, id)?;
        }
        let mut progress = progress.lock();
        progress.turns_taken += 1;
        if progress.turns_taken < self.is_asked.len() {
            return Ok(());
        }
        let mut finished = std::mem::take(&mut *progress);
        let judged = &mut progress.judged;
        if let Some(LoadedCase::Task(task)) = finished.loaded.as_deref() {
            if !finished.waiting.all.is_empty() {
                judged.set_aside =
                    self.rule(judge, case, task, finished.waiting, &mut finished.rows)?;
            }
            judged.input_bytes = task.payload.len();
            if finished.rows.iter().any(|(_, row)| {
                row.verdict.is_failure() || row.verdict == Verdict::Ie || !row.as_expected
            }) {
                judged.record.input =
                    excerpt::of_input(&self.built.problem.interface, &task.input).text;
            }
        }
        finished.rows.sort_by_key(|(id, _)| *id);
        judged.rows = finished.rows.into_iter().map(|(_, row)| row).collect();
        judged.rows.shrink_to_fit();
        judged.record.case = case.name.clone();
        Ok(())
    }

    fn run_one(
        &self,
        judge: &mut Judge,
        case: &Case,
        progress: &Mutex<CaseProgress>,
        id: SolutionId,
    ) -> Result<()> {
        let loaded = self.load(judge, case, &mut progress.lock())?;
        let is_given = case.answer_in(&self.built.problem) == CaseAnswer::Given;
        let is_stopped = self
            .stopper()
            .is_some_and(|stopper| stopper.spares(id, &case.name))
            && (is_given || self.built.built_reference() != Some(id));
        let mut rows = Vec::new();
        let mut add_unrun_row = |verdict: Verdict, why: &str| {
            let ruling = Ruling {
                detail: Some(Box::new(Detail::saying(clip(why, 200)))),
                ..Ruling::new(id, verdict)
            };
            self.add_row(&mut rows, case, ruling, &RunLog::default());
        };
        match (&self.built[id].build, &*loaded) {
            (Build::Unbuilt(verdict, why), _) => add_unrun_row(*verdict, why),
            // The reason is put in once the first failure is known for certain.
            _ if is_stopped => add_unrun_row(Verdict::Skipped, ""),
            (_, LoadedCase::Skipped(why)) => add_unrun_row(Verdict::Skipped, why),
            (_, LoadedCase::Task(task)) if self.built.is_spared(id, task) => add_unrun_row(
                Verdict::Skipped,
                "this input is beyond the reference's `max`",
            ),
            (Build::Ready(_), LoadedCase::Task(task)) => {
                let run = match self.purpose {
                    Purpose::Verdicts {
                        remembers_timeouts: true,
                        ..
                    } => timeouts::run(judge, id, task)?,
                    Purpose::Verdicts { .. } => judge.run_fairly(id, task)?,
                    Purpose::Votes | Purpose::HurriedVotes => {
                        let mut options = judge.options(id, Process::Fresh);
                        if self.is_hurried[id.0].load(Relaxed) {
                            options.limits.time /= HURRY;
                        }
                        judge.run(id, task, &options)?
                    }
                };
                if !is_given {
                    return progress.lock().waiting.add(id, run);
                }
                let mut alone = Runs::default();
                alone.add(id, run)?;
                self.rule(judge, case, task, alone, &mut rows)?;
            }
        }
        progress.lock().rows.extend(rows);
        Ok(())
    }

    fn load(
        &self,
        judge: &mut Judge,
        case: &Case,
        progress: &mut CaseProgress,
    ) -> Result<Arc<LoadedCase>> {
        if let Some(loaded) = &progress.loaded {
            return Ok(loaded.clone());
        }
        let loaded = match inputs::load_case(judge, case, &[]) {
            Ok(task) => LoadedCase::Task(task),
            Err(error) => {
                let MissingToolchain(why) = error.downcast()?;
                self.built
                    .note(None, Remark::ToolchainMissing { why: why.clone() });
                LoadedCase::Skipped(why)
            }
        };

        Ok(progress.loaded.insert(Arc::new(loaded)).clone())
    }

    /// Adds the rulings to `rows` and to the solutions' records. Says why, if the case is set aside.
    fn rule(
        &self,
        judge: &mut Judge,
        case: &Case,
        task: &Task,
        runs: Runs,
        rows: &mut Vec<(SolutionId, CaseResult)>,
    ) -> Result<Option<SetAside>> {
        let evidence = &self.built.case_evidence;
        evidence.add_case(task);
        let judgement = rule_and_confirm(judge, task, runs)?;
        if task.expected.is_none() {
            judgement.note_if_reference_failed(self.built, &case.name);
        }

        judgement.note_if_set_aside(self.built, task, &case.place());
        for (mut ruling, run) in judgement.rulings.into_iter().zip(&judgement.runs.all) {
            self.excuse(&mut ruling, case, task);
            evidence.add_verdict(ruling.solution, &case.name, task, ruling.verdict);
            if ruling.verdict == Verdict::Tle && task.expected.is_some() {
                self.is_hurried[ruling.solution.0].store(true, Relaxed);
            }
            self.add_row(rows, case, ruling, &run.log);
        }
        Ok(match judgement.standard {
            Standard::SetAside(cause) => Some(cause),
            _ => None,
        })
    }

    /// Takes back a failure that something besides the solution may have caused.
    fn excuse(&self, ruling: &mut Ruling, case: &Case, task: &Task) {
        let built = self.built;
        let verdict = ruling.verdict;
        let matters = verdict == Verdict::Wa || self.stopper().is_some();
        if !matters
            || !verdict.is_failure()
            || built[ruling.solution].solution.expectation.permits(verdict)
        {
            return;
        }
        if verdict == Verdict::Tle
            && built.problem.submission_rules.prefers_faster_runtime
            && built
                .harness
                .builder
                .lacks_faster_runtime(&built[ruling.solution].source)
        {
            built.note_of(ruling.solution, Doubt::NeedsPypy);
        } else if let Some(flaw) = samples::flaw(built, case, task, verdict) {
            built.note(None, Doubt::FlawedCase(flaw));
        } else {
            return;
        }
        ruling.withdraw();
    }

    fn add_row(
        &self,
        rows: &mut Vec<(SolutionId, CaseResult)>,
        case: &Case,
        ruling: Ruling,
        log: &RunLog,
    ) {
        let (Some(stopper), true) = (self.stopper(), self.built[ruling.solution].is_chosen) else {
            return;
        };
        stopper.note(ruling.solution, &case.name, ruling.verdict);
        let id = ruling.solution;
        rows.push((
            id,
            rows::of_ruling(self.built, case, ruling, log, self.is_one_case),
        ));
    }
}
