//! Judges every solution on every case, holding only a few cases' inputs at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

use super::vote::Truth;
use super::{BuiltProblem, Harness, Process, Ruling, Run, Runner, Task, excerpt, milliseconds};
use crate::model::error::MissingToolchain;
use crate::model::limits::Limits;
use crate::model::problem::{Answer, Problem};
use crate::model::records::{CaseRecord, CaseResult, Detail};
use crate::model::text::clip;
use crate::model::verdict::Verdict;
use crate::process::pool;
use crate::workspace::cases::Case;

/// Beside other jobs a run may go this far past the limit, to show whether it was merely near it.
const GRACE: f64 = 1.3;

#[derive(Clone, Default)]
pub struct Judged {
    /// Case by case, a row for each chosen solution.
    pub results: Vec<CaseResult>,
    pub cases: Vec<CaseRecord>,
    /// The size of each case's input.
    pub bytes: Vec<usize>,
}

/// A case's input and expected answer, or the toolchain that making it lacks.
type Loaded = Result<(Task, Option<Answer>), String>;

#[derive(Default)]
struct Table {
    loaded: Option<Arc<Loaded>>,
    /// Runs that wait for the others, since the case has no expected answer.
    waiting: Vec<(usize, Run)>,
    rows: Vec<(usize, CaseResult)>,
    finished: usize,
    record: CaseRecord,
    bytes: usize,
}

struct Judging<'a> {
    built_problem: &'a BuiltProblem<'a>,
    cases: &'a [Case],
    tables: Vec<Mutex<Table>>,
    /// For each entrant: whether it has been seen to run out of time with the machine to itself.
    is_known_slow: Vec<AtomicBool>,
}

pub fn judge(built_problem: &BuiltProblem, cases: &[Case]) -> Result<Judged> {
    let (harness, entrants) = (built_problem.harness, built_problem.entrants.len());
    let judging = Judging {
        built_problem,
        cases,
        tables: cases.iter().map(|_| Mutex::default()).collect(),
        is_known_slow: built_problem
            .entrants
            .iter()
            .map(|entrant| entrant.solution.expectation.permits(Verdict::Tle).into())
            .collect(),
    };
    harness.progress.begin(
        &format!("judging {}", built_problem.problem.name),
        (cases.len() * entrants) as u64,
    );
    pool::map(
        harness.jobs,
        cases.len() * entrants,
        || Runner::new(built_problem),
        |runner, at| {
            judging.take_turn(runner, at / entrants, at % entrants)?;
            harness.progress.advance(1);
            Ok(())
        },
    )?;
    let mut judged = Judged::default();
    judged
        .results
        .reserve_exact(cases.len() * built_problem.problem.solutions.len());
    for table in judging.tables {
        let mut table = table.into_inner().unwrap_or_else(PoisonError::into_inner);
        table.rows.sort_by_key(|(entrant, _)| *entrant);
        let chosen = table
            .rows
            .into_iter()
            .filter(|(entrant, _)| built_problem.entrants[*entrant].is_chosen);
        judged.results.extend(chosen.map(|(_, row)| row));
        judged.cases.push(table.record);
        judged.bytes.push(table.bytes);
    }
    Ok(judged)
}

/// Sets the time limit of a package that states none, as its format says: a multiple of the
/// slowest accepted submission's time, rounded up to a whole second.
pub fn calibrate(harness: &Harness, problem: &mut Problem, cases: &[Case]) -> Result<()> {
    let Some(calibration) = problem.calibration.take() else {
        return Ok(());
    };
    let trial = Problem {
        solutions: calibration.accepted,
        reference: None,
        ..problem.clone()
    };
    let results = judge(&BuiltProblem::prepare(harness, trial, &[])?, cases)?.results;
    let finished = results.iter().filter(|row| {
        [Verdict::Ac, Verdict::Wa, Verdict::Ie, Verdict::Unchecked].contains(&row.verdict)
    });
    let Some(slowest) = finished.map(|row| row.cpu_ms).reduce(f64::max) else {
        bail!(
            "{} states no time limit, and no accepted submission ran to set one; give --time-limit",
            problem.name
        );
    };
    problem.limits.time = Duration::from_secs(
        (slowest * calibration.multiplier / 1000.0)
            .ceil()
            .clamp(1.0, 3600.0) as u64,
    );
    Ok(())
}

impl Judging<'_> {
    fn table(&self, case: usize) -> MutexGuard<'_, Table> {
        self.tables[case]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The first to reach a case loads it, and the last to finish settles it and lets it go.
    fn take_turn(&self, runner: &mut Runner, case: usize, entrant: usize) -> Result<()> {
        let loaded = self.load(runner, case)?;
        let (mut row, mut waiting) = (None, None);
        let unrun = |verdict, why: &str| {
            Some(self.row(
                case,
                entrant,
                None,
                verdict,
                Some(Detail::saying(clip(why, 200))),
            ))
        };
        match (&self.built_problem.entrants[entrant].program, &*loaded) {
            (Err((verdict, why)), _) => row = unrun(*verdict, why),
            (_, Err(why)) => row = unrun(Verdict::Skipped, why),
            (Ok(_), Ok((_, Some(_)))) if !self.built_problem.entrants[entrant].is_chosen => {}
            (Ok(program), Ok((task, expected))) => {
                let run = self.run(runner, entrant, program, task)?;
                match expected {
                    Some(expected) => {
                        row = Some(self.rule(runner, case, entrant, task, Some(expected), &run)?)
                    }
                    None => waiting = Some(run),
                }
            }
        }
        let mut table = self.table(case);
        table.rows.extend(row.map(|row| (entrant, row)));
        table.waiting.extend(waiting.map(|run| (entrant, run)));
        table.finished += 1;
        if table.finished == self.built_problem.entrants.len() {
            table.loaded = None;
            table.record.case = self.cases[case].name.clone();
            if let Ok((task, _)) = &*loaded {
                let runs = std::mem::take(&mut table.waiting);
                table.rows.extend(self.settle(runner, case, task, &runs)?);
                table.bytes = task.payload.len();
                if table
                    .rows
                    .iter()
                    .any(|(_, row)| row.verdict.is_failure() || !row.as_expected)
                {
                    table.record.input =
                        excerpt::of_input(&self.built_problem.problem.interface, &task.input).text;
                }
            }
        }
        Ok(())
    }

    fn load(&self, runner: &mut Runner, case: usize) -> Result<Arc<Loaded>> {
        let mut table = self.table(case);
        if let Some(loaded) = &table.loaded {
            return Ok(loaded.clone());
        }
        table.rows.reserve_exact(self.built_problem.entrants.len());
        let loaded = match runner.load(&self.cases[case], &[]) {
            Ok(loaded) => Ok(loaded),
            Err(error) => Err(self.missing(error)?),
        };
        Ok(table.loaded.insert(Arc::new(loaded)).clone())
    }

    /// Warns of a missing toolchain, and passes any other error on.
    fn missing(&self, error: anyhow::Error) -> Result<String> {
        let MissingToolchain(why) = error.downcast()?;
        self.built_problem.warn(None, "toolchain", why.clone());
        Ok(why)
    }

    /// A run that other jobs may have pushed over the time limit is tried again alone.
    fn run(
        &self,
        runner: &mut Runner,
        entrant: usize,
        program: &Arc<crate::language::Program>,
        task: &Task,
    ) -> Result<Run> {
        let limits = &self.built_problem.problem.limits;
        let is_alone = self
            .built_problem
            .harness
            .jobs
            .min(self.cases.len() * self.built_problem.entrants.len())
            == 1;
        if is_alone
            || self.built_problem.entrants[entrant]
                .solution
                .expectation
                .permits(Verdict::Tle)
        {
            return runner.run(program, &task.payload, limits, Process::Fresh);
        }
        let lenient = Limits {
            time: limits.time.mul_f64(GRACE),
            ..*limits
        };
        let mut run = runner.run(program, &task.payload, &lenient, Process::Fresh)?;
        let was_stopped = run.answer == Err(Verdict::Tle);
        if was_stopped && self.is_known_slow[entrant].load(Ordering::Relaxed) {
            if let Some(detail) = &mut run.detail {
                detail.message = detail.message.replace(
                    &format!("{:?}", lenient.time),
                    &format!("{:?}", limits.time),
                );
            }
        } else if was_stopped || run.cpu > limits.time {
            run = runner.run(program, &task.payload, limits, Process::Alone)?;
            self.is_known_slow[entrant]
                .fetch_or(run.answer == Err(Verdict::Tle), Ordering::Relaxed);
        }
        Ok(run)
    }

    fn rule(
        &self,
        runner: &mut Runner,
        case: usize,
        entrant: usize,
        task: &Task,
        expected: Option<&Answer>,
        run: &Run,
    ) -> Result<CaseResult> {
        let check = self.cases[case]
            .check
            .as_deref()
            .unwrap_or(&self.built_problem.problem.check);
        let ruling = run
            .answer
            .as_ref()
            .map(|got| runner.check(check, task, expected, got));
        let (verdict, why) = match ruling {
            Err(verdict) => (*verdict, None),
            Ok(Ok(Ruling::Right)) => (Verdict::Ac, None),
            Ok(Ok(Ruling::Wrong(detail))) => (Verdict::Wa, Some(detail)),
            Ok(Ok(Ruling::Broken(why))) => (Verdict::Ie, Some(Detail::saying(why))),
            Ok(Err(error)) => (Verdict::Skipped, Some(Detail::saying(self.missing(error)?))),
        };
        Ok(self.row(case, entrant, Some(run), verdict, why))
    }

    /// Rules on a case with no expected answer, once all its runs are in.
    fn settle(
        &self,
        runner: &mut Runner,
        case: usize,
        task: &Task,
        runs: &[(usize, Run)],
    ) -> Result<Vec<(usize, CaseResult)>> {
        let mut answers = vec![None; self.built_problem.entrants.len()];
        runs.iter()
            .for_each(|(entrant, run)| answers[*entrant] = run.answer.as_ref().ok());
        let truth = runner
            .truth(task, &answers)
            .or_else(|error| self.missing(error).map(|_| Truth::Unknown))?;
        let name = |entrant: usize| &*self.built_problem.entrants[entrant].solution.name;
        let givers = match &truth {
            Truth::Given(givers) => givers.as_slice(),
            _ => &[],
        };
        let source = givers.first().copied();
        let mut rows = Vec::new();
        for (entrant, run) in runs {
            let unchecked =
                |why: Detail| self.row(case, *entrant, Some(run), Verdict::Unchecked, Some(why));
            let expected = source.and_then(|source| answers[source]);
            let ruled = self.rule(runner, case, *entrant, task, expected, run)?;
            let mut row = match (&run.answer, &truth, ruled.verdict) {
                (Ok(got), Truth::Tied(camps), Verdict::Ac) => {
                    let rival = camps
                        .iter()
                        .find(|camp| !camp.contains(entrant))
                        .map_or(*entrant, |camp| camp[0]);
                    let message = format!(
                        "no answer has a majority; {} gives the one shown as expected",
                        name(rival)
                    );
                    let row = unchecked(Detail {
                        message,
                        witnesses: vec![name(rival).into()],
                        ..excerpt::of_answers(answers[rival].unwrap_or(got), got)
                    });
                    CaseResult {
                        as_expected: false,
                        ..row
                    }
                }
                (Ok(got), Truth::Unknown, Verdict::Ac) => unchecked(Detail {
                    expected: String::new(),
                    ..excerpt::of_answers(got, got)
                }),
                _ => ruled,
            };
            if let (Some(detail), Some(source), Verdict::Wa) =
                (&mut row.detail, source, row.verdict)
            {
                detail.message += &format!(" (the expected answer is {}'s)", name(source));
                if self.built_problem.reference != Some(source) {
                    detail.witnesses = givers.iter().take(2).map(|at| name(*at).into()).collect();
                }
            }
            rows.push((*entrant, row));
        }
        // The answer that the others were held to is itself right only if one of them confirms it.
        let is_confirmed = rows
            .iter()
            .any(|(entrant, row)| Some(*entrant) != source && row.verdict == Verdict::Ac);
        for (_, row) in rows
            .iter_mut()
            .filter(|(_, row)| row.verdict == Verdict::Ac && !is_confirmed)
        {
            row.verdict = Verdict::Unchecked;
        }
        Ok(rows)
    }

    fn row(
        &self,
        case: usize,
        entrant: usize,
        run: Option<&Run>,
        verdict: Verdict,
        why: Option<Detail>,
    ) -> CaseResult {
        let solution = &self.built_problem.entrants[entrant].solution;
        let detail = match (why, run.and_then(|run| run.detail.clone())) {
            (Some(why), Some(printed)) => Some(Box::new(Detail {
                stdout: printed.stdout,
                stderr: printed.stderr,
                ..why
            })),
            (why, printed) => why.map(Box::new).or(printed),
        };
        CaseResult {
            problem: self.built_problem.problem.name.clone(),
            solution: solution.name.clone(),
            case: self.cases[case].name.clone(),
            verdict,
            cpu_ms: run.map_or(0.0, |run| milliseconds(run.cpu)),
            memory_kib: run.map_or(0, |run| run.memory / 1024),
            as_expected: solution.expectation.permits(verdict),
            detail,
        }
    }
}
