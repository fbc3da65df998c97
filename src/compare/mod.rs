//! Times solutions against each other, against their own past, and across sizes.

mod fit;
mod race;
mod scale;
mod statistics;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

pub use self::race::Effort;
use self::race::{Contender, Samples, race};
pub use self::scale::{Sweep, scale};
use self::statistics::Ratio;
use crate::judge::{BuiltProblem, Judged, Process, Runner, Task, milliseconds};
use crate::language::{Built, Program, Target};
use crate::model::records::{BaselineChange, CaseResult, Timing};
use crate::model::verdict::Verdict;
use crate::workspace::baseline::Baseline;
use crate::workspace::cases::Case;

/// A change in a call this short can come from where the linker put the code.
const SMALLEST_CHANGE_MS: f64 = 20e-6;

pub struct ComparePlan<'a> {
    pub effort: Effort,
    /// If there are more cases, this many are timed, from the smallest input to the largest.
    pub most_cases: usize,
    pub baseline: Option<(&'a str, &'a Baseline)>,
    /// The slowdown, as a fraction, beyond which a solution has regressed.
    pub threshold: f64,
}

#[derive(Default)]
pub struct Compared {
    pub timings: Vec<Timing>,
    pub changes: Vec<BaselineChange>,
}

/// `judged` has the verdicts on `cases`. A solution that failed is not timed, except that one which
/// was merely too slow or too large is timed on the cases that it passed.
pub fn compare(
    built_problem: &BuiltProblem,
    cases: &[Case],
    judged: &Judged,
    plan: &ComparePlan,
) -> Result<Compared> {
    let width = built_problem.problem.solutions.len();
    let rows = |case: usize| &judged.results[case * width..][..width];
    let has_passed = |row: &CaseResult| {
        matches!(row.verdict, Verdict::Ac | Verdict::Unchecked) && row.as_expected
    };
    let is_sound = |at: usize| {
        let is_excused = |row: &CaseResult| {
            matches!(row.verdict, Verdict::Tle | Verdict::Mle | Verdict::Skipped)
        };
        let expectation = &built_problem.entrants[at].solution.expectation;
        !expectation.required.contains(&Verdict::Wa)
            && (0..cases.len())
                .map(|case| &rows(case)[at])
                .all(|row| has_passed(row) || is_excused(row))
    };
    let sound: Vec<usize> = (0..width).filter(|at| is_sound(*at)).collect();
    let old = old_programs(built_problem, &sound, plan)?;
    let showcase = cases
        .iter()
        .position(|case| built_problem.problem.showcase.as_deref() == Some(&case.name));
    let timed = spread_of_sizes(&judged.bytes, plan.most_cases, showcase);
    built_problem.harness.progress.begin(
        &format!("timing {}", built_problem.problem.name),
        timed.len() as u64,
    );
    let (mut compared, mut startups) = (Compared::default(), HashMap::new());
    for case in timed {
        let ranked: Vec<usize> = sound
            .iter()
            .copied()
            .filter(|at| has_passed(&rows(case)[*at]))
            .collect();
        if !ranked.is_empty() {
            let mut timer = Timer {
                runner: Runner::new(built_problem),
                plan,
                rows: rows(case),
                startups: &mut startups,
            };
            timer.time(&cases[case], &ranked, &old, &mut compared)?;
        }
        built_problem.harness.progress.advance(1);
    }
    Ok(compared)
}

/// The positions of up to `most` inputs whose sizes are spread geometrically, in their own order.
/// The `favourite` is taken before others of about its size.
fn spread_of_sizes(bytes: &[usize], most: usize, favourite: Option<usize>) -> Vec<usize> {
    let mut left: Vec<usize> = (0..bytes.len()).collect();
    if left.len() <= most {
        return left;
    }
    let magnitude = |at: &usize| (bytes[*at] as f64 + 1.0).ln();
    let (low, high) = left
        .iter()
        .map(magnitude)
        .fold((f64::MAX, 0f64), |(low, high), one| {
            (low.min(one), high.max(one))
        });
    let mut chosen = Vec::new();
    for step in 0..most {
        let target = high - (high - low) * step as f64 / (most as f64 - 0.9);
        let distance =
            |at: &usize| (magnitude(at) - target).abs() - f64::from(Some(*at) == favourite);
        left.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        chosen.extend(left.pop());
    }
    chosen.sort_unstable();
    chosen
}

/// The baseline's version of each entrant that it has.
fn old_programs(
    built_problem: &BuiltProblem,
    entrants: &[usize],
    plan: &ComparePlan,
) -> Result<HashMap<usize, Arc<Program>>> {
    let mut programs = HashMap::new();
    for (&at, (name, baseline)) in entrants.iter().zip(plan.baseline.into_iter().cycle()) {
        let solution = &built_problem.entrants[at].solution.name;
        let built = baseline.solutions.get(&**solution).map(|source| {
            built_problem
                .harness
                .build_solution(source, &built_problem.problem, false)
        });
        match built.transpose()? {
            Some(Ok(program)) => drop(programs.insert(at, program)),
            Some(Err((_, why))) => built_problem.warn(
                Some(solution),
                "baseline",
                format!("its version in {name} cannot run: {why}"),
            ),
            None => built_problem.warn(
                Some(solution),
                "baseline",
                format!("it is not in the baseline {name}"),
            ),
        }
    }
    Ok(programs)
}

/// Times one case.
struct Timer<'a> {
    runner: Runner<'a>,
    plan: &'a ComparePlan<'a>,
    rows: &'a [CaseResult],
    /// By language.
    startups: &'a mut HashMap<String, Option<f64>>,
}

impl Timer<'_> {
    fn time(
        &mut self,
        case: &Case,
        ranked: &[usize],
        old: &HashMap<usize, Arc<Program>>,
        compared: &mut Compared,
    ) -> Result<()> {
        let built_problem = self.runner.built_problem;
        let (task, _) = self.runner.load(case, &[])?;
        let mut contenders: Vec<Contender> = ranked
            .iter()
            .filter_map(|at| Contender::of(&built_problem.entrants[*at]))
            .collect();
        let mut rematches = Vec::new();
        for (place, program) in ranked
            .iter()
            .enumerate()
            .filter_map(|(place, at)| Some((place, old.get(at)?)))
        {
            let name = format!("{} in the baseline", contenders[place].name).into();
            rematches.push((place, contenders.len()));
            contenders.push(Contender {
                name,
                program: program.clone(),
                rival: Some(place),
            });
        }
        let laps = race(&mut self.runner, &task, &contenders, self.plan.effort)?;
        if let Some(fastest) = race::fastest(&laps[..ranked.len()]) {
            for (place, own) in laps[..ranked.len()]
                .iter()
                .enumerate()
                .filter(|(_, own)| own.has_finished())
            {
                let ratio = if place == fastest {
                    Ratio::SAME
                } else {
                    own.against(&laps[fastest]).at_least_one()
                };
                let row = &self.rows[ranked[place]];
                compared.timings.push(Timing {
                    problem: row.problem.clone(),
                    case: row.case.clone(),
                    solution: row.solution.clone(),
                    median_ms: own.median_ms(),
                    ratio: ratio.centre,
                    ratio_low: ratio.low,
                    ratio_high: ratio.high,
                    slower: ratio.is_slower(),
                    memory_kib: row.memory_kib,
                    startup_ms: self.startup(&contenders[place].program.language)?,
                    processes: own.processes(),
                });
            }
        }
        for (new, old) in rematches
            .into_iter()
            .filter(|(new, old)| laps[*new].has_finished() && laps[*old].has_finished())
        {
            compared
                .changes
                .extend(self.change(ranked[new], &laps[old], &laps[new]));
        }
        Ok(())
    }

    fn change(&self, entrant: usize, old: &Samples, new: &Samples) -> Option<BaselineChange> {
        let ((name, baseline), row) = (self.plan.baseline?, &self.rows[entrant]);
        let (before, now) = (
            baseline.solutions.get(&*row.solution)?,
            &self.runner.built_problem.entrants[entrant].source,
        );
        let is_edited = before.text != now.text || before.companions != now.companions;
        let is_real = is_edited && (new.median_ms() - old.median_ms()).abs() > SMALLEST_CHANGE_MS;
        let (ratio, bar) = (new.against(old), 1.0 + self.plan.threshold);
        Some(BaselineChange {
            problem: row.problem.clone(),
            case: row.case.clone(),
            solution: row.solution.clone(),
            baseline: name.into(),
            old_ms: old.median_ms(),
            new_ms: new.median_ms(),
            ratio: ratio.centre,
            ratio_low: ratio.low,
            ratio_high: ratio.high,
            regressed: is_real && ratio.is_slower() && ratio.centre > bar,
            improved: is_real && old.against(new).is_slower() && ratio.centre < 1.0 / bar,
        })
    }

    /// What an empty program takes. A function's time has no start-up in it.
    fn startup(&mut self, language: &str) -> Result<Option<f64>> {
        const RUNS: usize = 7;
        let built_problem = self.runner.built_problem;
        if built_problem.problem.interface.signature().is_none()
            && !self.startups.contains_key(language)
        {
            let builder = &built_problem.harness.builder;
            let built = builder.languages.empty_program(language).map(|source| {
                builder.build(
                    &source,
                    Target {
                        is_solution: true,
                        ..Target::default()
                    },
                )
            });
            let mut times = Vec::new();
            if let Some(Built::Ready(program)) = built.transpose()? {
                for _ in 0..RUNS {
                    times.push(milliseconds(
                        self.runner
                            .run(&program, b"", &built_problem.problem.limits, Process::Fresh)?
                            .time,
                    ));
                }
            }
            self.startups.insert(
                language.into(),
                (!times.is_empty()).then(|| statistics::median(&times)),
            );
        }
        Ok(self.startups.get(language).copied().flatten())
    }
}

/// The median time of each of `entrants` on one task, unless it fails.
pub fn median_times(
    runner: &mut Runner,
    task: &Task,
    entrants: &[usize],
) -> Result<Vec<Option<f64>>> {
    let contenders: Vec<Contender> = entrants
        .iter()
        .filter_map(|at| Contender::of(&runner.built_problem.entrants[*at]))
        .collect();
    let laps = race(
        runner,
        task,
        &contenders,
        Effort {
            time: Duration::from_secs(2),
            ..Effort::QUICK
        },
    )?;
    Ok(laps
        .iter()
        .map(|own| own.has_finished().then(|| own.median_ms()))
        .collect())
}
