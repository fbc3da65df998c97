//! Ranks the solutions that were judged right, case by case.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::baseline::{BaselinePlan, OldVersions};
use super::race::{Effort, Race};
use super::sampler::Sampler;
use super::statistics::{Ratio, median};
use crate::judge::matrix::JudgedCase;
use crate::judge::{
    Build, BuildFor, BuiltProblem, Calling, Judge, Runnable, SolutionId, Task, inputs,
};
use crate::model::records::{BaselineChange, CaseResult, Timing};
use crate::model::schema::Input;
use crate::model::verdict::Verdict;
use crate::workspace::cases::Case;

const STARTUP_RUNS: usize = 7;

/// What `compare` is asked to time.
pub struct ComparePlan<'a> {
    pub effort: Effort,
    /// If there are more cases, this many are timed, from the smallest input to the largest.
    pub most_cases: usize,
    pub baseline: Option<BaselinePlan<'a>>,
    /// Something other than the cases has shown these solutions to be wrong.
    pub known_wrong: Vec<Arc<str>>,
}

/// The rows that one problem adds to the report.
#[derive(Default)]
pub struct Compared {
    pub timings: Vec<Timing>,
    pub changes: Vec<BaselineChange>,
}

/// `judged` has the verdicts on `cases`. A solution that failed is not timed, except that one which
/// was merely too slow or too large is timed on the cases that it passed.
pub fn compare(
    built: &BuiltProblem,
    cases: &[Case],
    judged: &[JudgedCase],
    plan: &ComparePlan,
) -> Result<Compared> {
    let right: Vec<SolutionId> = built
        .runnable()
        .filter(|id| may_be_ranked(built, *id, judged, plan))
        .collect();
    let old_versions = plan
        .baseline
        .map(|baseline| OldVersions::build(built, &right, baseline))
        .transpose()?;
    let usable: Vec<(&Case, &JudgedCase)> = cases
        .iter()
        .zip(judged)
        .filter(|(_, judged)| !judged.is_set_aside)
        .collect();
    let bytes: Vec<usize> = usable
        .iter()
        .map(|(_, judged)| judged.input_bytes)
        .collect();
    let showcase = usable
        .iter()
        .position(|(case, _)| built.problem.showcase.as_deref() == Some(&case.name));
    let timed = spread_of_sizes(&bytes, plan.most_cases, showcase);
    let progress = built.harness.progress;
    progress.begin(
        &format!("timing {}", built.problem.name),
        timed.len() as u64,
    );
    let mut compared = Compared::default();
    let mut startups = Startups::default();
    for (case, judged) in timed.into_iter().map(|at| usable[at]) {
        let ranked: Vec<SolutionId> = right
            .iter()
            .copied()
            .filter(|id| has_passed(&judged.rows[id.0]))
            .collect();
        if !ranked.is_empty() {
            let mut judge = Judge::new(built, 1);
            let task = inputs::load_case(&mut judge, case, &[])?;
            let mut race = Race::of(built, &ranked);
            if let Some(old_versions) = &old_versions {
                old_versions.enter(&mut race, &ranked);
            }
            race.run(&mut judge, &task, plan.effort)?;
            let rows: Vec<&CaseResult> = ranked.iter().map(|id| &judged.rows[id.0]).collect();
            compared
                .timings
                .extend(timings(&mut judge, &race, &rows, &mut startups)?);
            if let Some(old_versions) = &old_versions {
                compared
                    .changes
                    .extend(old_versions.changes(&mut judge, &task, &case.name, &race, &ranked)?);
            }
        }
        progress.advance(1);
    }
    if let Some(old_versions) = old_versions.filter(|_| compared.changes.is_empty()) {
        old_versions.warn_of_no_comparison(built);
    }
    Ok(compared)
}

fn has_passed(row: &CaseResult) -> bool {
    matches!(row.verdict, Verdict::Ac | Verdict::Unchecked) && row.as_expected
}

fn may_be_ranked(
    built: &BuiltProblem,
    id: SolutionId,
    judged: &[JudgedCase],
    plan: &ComparePlan,
) -> bool {
    let solution = &built[id];
    solution.is_chosen
        && !solution
            .solution
            .expectation
            .required
            .contains(&Verdict::Wa)
        && !plan.known_wrong.contains(&solution.name)
        && judged.iter().map(|case| &case.rows[id.0]).all(|row| {
            has_passed(row) || row.verdict.is_over_limit() || row.verdict == Verdict::Skipped
        })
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

/// `rows` has the verdict of each of today's solutions in the race.
fn timings(
    judge: &mut Judge,
    race: &Race,
    rows: &[&CaseResult],
    startups: &mut Startups,
) -> Result<Vec<Timing>> {
    let mut timings = Vec::new();
    let Some(fastest) = race.fastest() else {
        return Ok(timings);
    };
    for (place, (own, row)) in race.current().iter().zip(rows).enumerate() {
        if !own.has_finished() {
            continue;
        }
        let ratio = if place == fastest {
            Ratio::SAME
        } else {
            own.against(&race.samplers[fastest]).at_least_one()
        };
        timings.push(Timing {
            problem: row.problem.clone(),
            case: row.case.clone(),
            solution: row.solution.clone(),
            median_ms: own.median_ms(),
            ratio: ratio.centre,
            ratio_low: ratio.low,
            ratio_high: ratio.high,
            slower: ratio.is_slower(),
            memory_kib: row.memory_kib,
            startup_ms: startups.of(judge, &own.program)?,
            processes: own.processes(),
        });
    }
    Ok(timings)
}

/// What an empty program takes in each language, measured when it is first needed.
#[derive(Default)]
struct Startups(HashMap<String, Option<f64>>);

impl Startups {
    fn of(&mut self, judge: &mut Judge, like: &Runnable) -> Result<Option<f64>> {
        let language = &like.program.language;
        match (&like.calling, self.0.get(language)) {
            // A function's time has no start-up in it.
            (Calling::Function(_), _) => return Ok(None),
            // An interactor would refuse an empty program.
            _ if judge.built.problem.interactor.is_some() => return Ok(None),
            (Calling::Stdio | Calling::Files(_), Some(known)) => return Ok(*known),
            (Calling::Stdio | Calling::Files(_), None) => {}
        }
        let BuiltProblem {
            harness, problem, ..
        } = judge.built;
        let mut times = Vec::new();
        if let Some(source) = harness.builder.languages.empty_program(language)
            && let Build::Ready(program) = Build::of(harness, problem, &source, BuildFor::Answers)?
        {
            let task = Task::new(problem, Input::Text(Default::default()));
            let mut sampler = Sampler::new(language.as_str().into(), &program);
            for _ in 0..STARTUP_RUNS {
                times.extend(sampler.sample(judge, &task)?);
            }
        }
        let startup_ms = (!times.is_empty()).then(|| median(&times));
        self.0.insert(language.clone(), startup_ms);
        Ok(startup_ms)
    }
}
