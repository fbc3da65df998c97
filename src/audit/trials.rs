//! The cases and the generated inputs, each with its right answer, and how an edited program is tried on them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::solutions::Standing;
use crate::input::Input;
use crate::judge::{
    BuiltProblem, Judge, Process, Run, RunOptions, Runnable, Runs, SolutionId, Task, inputs, rule,
};
use crate::language::MissingToolchain;
use crate::problem::{Problem, Reference, Verdict};
use crate::process::limits::Limits;
use crate::stress::{self, AnsweredTask, StressPlan};
use crate::workspace::cases::Case;

const MOST_INPUTS: u64 = 3000;
/// With fewer, some of the inputs at the ends of the sizes have not come yet.
const ENOUGH_INPUTS: u64 = 1000;
/// An input up to this weight can be read, and costs no more than a program's start.
pub const LIGHT: usize = 300;
/// The only solution of `Trials::answering`.
const ANSWERER: SolutionId = SolutionId(0);

pub struct Trials<'a> {
    /// The problem with only its quickest right solution, which is its reference.
    pub answering: BuiltProblem<'a>,
    /// The quickest first. One that nothing would check has no expected answer.
    pub cases: Vec<AnsweredTask>,
    /// Those that are checked, each twice: with its stored answer, and with the right solution's, which a checker may let differ.
    pub checked_cases: Vec<Task>,
    /// Light and heavy ones are mixed so that, up to any point, the two have taken equally long.
    pub generated: Vec<AnsweredTask>,
    pub are_few: bool,
}

/// An edit of a right solution, built.
#[derive(Clone)]
pub struct Mutant {
    pub program: Arc<Runnable>,
    /// How many times as long as the answering solution its original takes.
    pub slowness: f64,
}

/// The first of some tasks that a program does not pass.
pub struct Stumble {
    pub at: usize,
    pub verdict: Verdict,
    pub got: Option<String>,
}

impl Stumble {
    /// A hang is cut short, so it proves nothing. Neither does a failure of the checker.
    pub fn is_wrong(&self) -> bool {
        matches!(self.verdict, Verdict::Wa | Verdict::Re)
    }
}

impl<'a> Trials<'a> {
    /// Gives `None` if no solution is right. One that crashes on the way is right no longer.
    pub fn make(
        built: &BuiltProblem<'a>,
        cases: &[Case],
        standing: &mut Standing,
        plan: StressPlan,
    ) -> Result<Option<Trials<'a>>> {
        let plan = StressPlan {
            inputs: Some(MOST_INPUTS),
            keeps_inputs: true,
            ..plan
        };
        while let Some(&quickest) = standing.right(built).first() {
            let answering =
                BuiltProblem::prepare(built.harness, answered_by(built, quickest), &[])?;
            let stressed = stress::stress(&answering, cases, &plan, None)?;
            for note in answering.take_notes() {
                built.note(note.about.as_deref(), note.finding);
            }
            let Some(mut stressed) = stressed else {
                break;
            };
            let generated = in_turns(std::mem::take(&mut stressed.kept));
            let totals = &stressed.totals;
            let are_few = totals.inputs + totals.repeats < ENOUGH_INPUTS && !totals.is_whole_space;
            standing.take_failures(built, stressed);
            if standing.right(built).contains(&quickest) {
                let mut trials = Trials {
                    answering,
                    cases: Vec::new(),
                    checked_cases: Vec::new(),
                    generated,
                    are_few,
                };
                let is_named = built.reference() == Some(quickest);
                trials.add_cases(cases, |case| {
                    is_named || standing.checked_cases.contains(&case.name)
                })?;
                return Ok(Some(trials));
            }
        }
        Ok(None)
    }

    /// A case with no answer checks something only if the reference or a vote gives one.
    fn add_cases(&mut self, cases: &[Case], has_witness: impl Fn(&Case) -> bool) -> Result<()> {
        let mut judge = Judge::new(&self.answering, 1);
        for case in cases {
            let mut task = match inputs::load_case(&mut judge, case, &[]) {
                // Judging the cases has said so already.
                Err(error) if error.is::<MissingToolchain>() => continue,
                task => task?,
            };
            task.is_saved = false;
            let (mut time, mut answer) = (self.answering.limits(ANSWERER).time, None);
            if !self.answering.is_spared(ANSWERER, &task) {
                let run = judge.run(ANSWERER, &task, &judge.options(ANSWERER, Process::Reused))?;
                (time, answer) = (run.log.time, run.answer.ok());
            }
            if has_witness(case) && task.expected.is_none() {
                task.expected.clone_from(&answer);
            }
            if task.expected.is_some() {
                self.checked_cases.push(task.clone());
                self.checked_cases.push(Task {
                    expected: answer,
                    ..task.clone()
                });
            }
            self.cases.push(AnsweredTask { task, time });
        }
        self.cases.sort_by_key(|case| case.time);
        Ok(())
    }

    pub fn has_unchecked_cases(&self) -> bool {
        self.cases.iter().any(|case| case.task.expected.is_none())
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.answering, self.answering.harness.jobs)
    }

    /// Gives `None` for an input that is illegal, or that the right solution cannot answer.
    pub fn answer(&self, judge: &mut Judge, input: Input) -> Result<Option<AnsweredTask>> {
        let Some(task) = inputs::if_valid(judge, input)?.filter(|task| !task.is_beyond_reference)
        else {
            return Ok(None);
        };
        let run = judge.run(ANSWERER, &task, &judge.options(ANSWERER, Process::Reused))?;
        let judgement = rule(judge, &task, only(run)?)?;
        AnsweredTask::of(task, &judgement)
    }
}

impl Mutant {
    /// Runs it on the tasks in order, until it does not pass one.
    pub fn try_on(
        &self,
        judge: &mut Judge,
        tasks: &[AnsweredTask],
        process: Process,
    ) -> Result<Option<Stumble>> {
        const BATCH: usize = 32;
        let mut at = 0;
        while let Some(first) = tasks.get(at) {
            let limits = self.limits_on(judge, first);
            let alike = tasks[at..].iter().take(BATCH).take_while(|other| {
                Arc::ptr_eq(&other.task.setup, &first.task.setup)
                    && self.limits_on(judge, other).time == limits.time
            });
            let batch = Vec::from_iter(alike.map(|other| &other.task));
            for run in judge.run_many(&self.program, &batch, &RunOptions::new(limits, process))? {
                if let Some((verdict, got)) = failure(judge, &tasks[at].task, run)? {
                    return Ok(Some(Stumble { at, verdict, got }));
                }
                at += 1;
            }
        }
        Ok(None)
    }

    /// Many edits loop for ever, so each run gets only a few times what the original would take.
    fn limits_on(&self, judge: &Judge, task: &AnsweredTask) -> Limits {
        const PATIENCE: f64 = 5.0;
        let limits = judge.built.limits_of(&self.program);
        let least = Duration::from_millis(if self.program.program.has_jit() {
            1000
        } else {
            200
        });
        let time = task.time.mul_f64(PATIENCE * self.slowness).max(least);
        Limits {
            time: time.min(limits.time),
            ..limits
        }
    }
}

/// The verdict and the start of the answer, unless the run passes.
fn failure(judge: &mut Judge, task: &Task, run: Run) -> Result<Option<(Verdict, Option<String>)>> {
    if task.expected.is_none() {
        return Ok(run.answer.err().map(|verdict| (verdict, None)));
    }
    let judgement = rule(judge, task, only(run)?)?;
    let verdict = judgement.rulings[0].verdict;
    if verdict == Verdict::Ac {
        return Ok(None);
    }
    Ok(Some((
        verdict,
        judgement
            .runs
            .answer_of(ANSWERER)?
            .map(|answer| answer.brief()),
    )))
}

fn only(run: Run) -> Result<Runs> {
    let mut runs = Runs::default();
    runs.add(ANSWERER, run)?;
    Ok(runs)
}

fn answered_by(built: &BuiltProblem, id: SolutionId) -> Problem {
    let problem = &*built.problem;
    let solution = built[id].solution.clone();
    let named = problem
        .reference
        .clone()
        .filter(|_| built.reference() == Some(id));
    Problem {
        // Their sources still give hints, so that the inputs do not depend on who is the quickest.
        unchosen: built
            .ids()
            .map(|id| built[id].solution.clone())
            .chain(problem.unchosen.clone())
            .collect(),
        reference: named.or_else(|| Some(Reference::named(solution.clone()))),
        solutions: vec![solution],
        ..problem.clone()
    }
}

fn in_turns(tasks: Vec<AnsweredTask>) -> Vec<AnsweredTask> {
    let (light, mut heavy): (Vec<_>, Vec<_>) = tasks
        .into_iter()
        .partition(|one| one.task.input.weight() <= LIGHT);
    heavy.sort_by_key(|one| one.task.payload.len());
    let mut timed = Vec::new();
    for tasks in [light, heavy] {
        let mut so_far = Duration::ZERO;
        for one in tasks {
            so_far += cost(&one);
            timed.push((so_far, one));
        }
    }
    timed.sort_by_key(|(so_far, _)| *so_far);
    timed.into_iter().map(|(_, one)| one).collect()
}

/// Roughly what trying a program on it takes. A call's own time leaves out the passing of its arguments.
pub fn cost(one: &AnsweredTask) -> Duration {
    one.time + Duration::from_nanos(20_000 + 10 * one.task.payload.len() as u64)
}
