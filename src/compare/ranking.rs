//! Ranks the solutions that were judged right, case by case.

use std::sync::Arc;

use anyhow::Result;

use super::baseline::{BaselinePlan, OldVersions};
use super::count;
use super::race::Race;
use super::remembering::Remembering;
use super::schedule::Effort;
use super::startup::Startups;
use super::statistics::Ratio;
use crate::judge::matrix::JudgedCase;
use crate::judge::{BuiltProblem, Judge, SolutionId, inputs};
use crate::problem::Verdict;
use crate::process::Counter;
use crate::results::findings::{Doubt, Finding, Remark};
use crate::results::records::{BaselineChange, CaseResult, LeftOut, Timing};
use crate::workspace::cases::Case;

/// What `compare` is asked to time.
pub struct ComparePlan<'a> {
    pub effort: Effort,
    /// If there are more cases, this many are timed, from the smallest input to the largest.
    pub most_cases: usize,
    pub baseline: Option<BaselinePlan<'a>>,
    /// Something other than the cases has shown these solutions to be wrong.
    pub known_wrong: Vec<Arc<str>>,
    pub counter: Option<&'static Counter>,
}

/// The rows that one problem adds to the report.
#[derive(Default)]
pub struct Compared {
    pub timings: Vec<Timing>,
    pub left_out: Vec<LeftOut>,
    pub changes: Vec<BaselineChange>,
}

/// What is carried from one case to the next.
struct RaceRanking<'a> {
    built: &'a BuiltProblem<'a>,
    plan: &'a ComparePlan<'a>,
    /// The solutions that are timed wherever they have passed.
    entrants: Vec<SolutionId>,
    old_versions: Option<OldVersions<'a>>,
    startups: Startups,
    remembering: Remembering,
    compared: Compared,
}

/// `judged` has the verdicts on `cases`. A solution that failed is not timed, except that one which
/// was merely too slow or too large is timed on the cases that it passed.
pub fn compare(
    built: &BuiltProblem,
    cases: &[Case],
    judged: &[JudgedCase],
    plan: &ComparePlan,
) -> Result<Compared> {
    let mut ranking = RaceRanking {
        built,
        plan,
        entrants: Vec::new(),
        old_versions: None,
        startups: Startups::default(),
        remembering: Remembering::default(),
        compared: Compared::default(),
    };
    ranking.choose_entrants(judged);
    if let Some(baseline) = plan.baseline {
        ranking.old_versions = Some(OldVersions::build(built, &ranking.entrants, baseline)?);
    }
    let usable: Vec<(&Case, &JudgedCase)> = cases
        .iter()
        .zip(judged)
        .filter(|(_, judged)| judged.set_aside.is_none())
        .collect();
    if let Some(old_versions) = &ranking.old_versions {
        for (case, judged) in &usable {
            for &id in &ranking.entrants {
                let verdict = judged.rows[id.0].verdict;
                if verdict.is_over_limit() {
                    old_versions.hold_to_limits(built, case, id, verdict)?;
                }
            }
        }
    }
    let bytes: Vec<usize> = usable
        .iter()
        .map(|(_, judged)| judged.input_bytes)
        .collect();
    let showcase = usable
        .iter()
        .position(|(case, _)| built.problem.showcase.as_deref() == Some(&case.name));
    let timed = spread_of_sizes(&bytes, plan.most_cases, showcase);
    let progress = built.harness.progress;
    let activity = if plan.counter.is_some() {
        "counting"
    } else {
        "timing"
    };
    progress.begin(
        &format!("{activity} {}", built.problem.name),
        timed.len() as u64,
    );
    for (case, judged) in timed.into_iter().map(|at| usable[at]) {
        ranking.rank(case, judged)?;
        progress.advance(1);
    }
    let compared = ranking.compared;
    if compared.changes.is_empty()
        && let Some(old_versions) = ranking.old_versions
    {
        old_versions.note_no_comparison(built);
    } else if plan.counter.is_some() && compared.timings.is_empty() {
        built.note(None, Doubt::NothingCounted);
    }
    Ok(compared)
}

impl RaceRanking<'_> {
    fn choose_entrants(&mut self, judged: &[JudgedCase]) {
        let built = self.built;
        for id in built.ids().filter(|id| built[*id].is_chosen) {
            let name = &built[id].name;
            if let Some(why) = why_unranked(built, id, judged, self.plan) {
                self.leave_out(name, None, why);
            } else if self.plan.counter.is_some() && !count::admits(built, id) {
                self.leave_out(name, None, "cannot be counted".into());
                if self.plan.baseline.is_some() {
                    built.note_of(id, Doubt::NotCountedForBaseline);
                }
            } else {
                self.entrants.push(id);
            }
        }
    }

    fn leave_out(&mut self, solution: &Arc<str>, case: Option<&Case>, why: String) {
        self.compared.left_out.push(LeftOut {
            problem: self.built.problem.name.clone(),
            case: case.map(|case| case.name.clone()),
            solution: solution.clone(),
            why,
        });
    }

    fn rank(&mut self, case: &Case, judged: &JudgedCase) -> Result<()> {
        let built = self.built;
        let (ranked, failed): (Vec<SolutionId>, Vec<_>) = self
            .entrants
            .iter()
            .partition(|id| has_passed(&judged.rows[id.0]));
        for id in failed {
            self.leave_out(
                &built[id].name,
                Some(case),
                judged.rows[id.0].verdict.to_string(),
            );
        }
        if ranked.is_empty() {
            return Ok(());
        }
        let mut judge = Judge::new(built, 1);
        let task = inputs::load_case(&mut judge, case, &[])?;
        let mut race = Race {
            counter: self.plan.counter,
            ..Race::of(built, &ranked)
        };
        if let Some(old_versions) = &self.old_versions {
            old_versions.enter(&mut race, &ranked);
        }
        race.run(&mut judge, &task, self.plan.effort, &mut self.remembering)?;
        for (place, id) in ranked.iter().enumerate() {
            match &race.samplers[place].failure {
                Some(failure) => self.leave_out(&built[*id].name, Some(case), why_stopped(failure)),
                None => self.add_timing(&mut judge, &race, place, &judged.rows[id.0])?,
            }
        }
        if let Some(old_versions) = &self.old_versions {
            let changes = old_versions.changes(&mut judge, &task, &case.name, &race, &ranked)?;
            self.compared.changes.extend(changes);
        }
        Ok(())
    }

    fn add_timing(
        &mut self,
        judge: &mut Judge,
        race: &Race,
        place: usize,
        row: &CaseResult,
    ) -> Result<()> {
        let own = &race.samplers[place];
        let fastest = race.fastest().unwrap_or(place);
        let rival = race.samplers[fastest].costs();
        let ratio = if place == fastest {
            Ratio::SAME
        } else {
            own.costs().against(rival)
        };
        let startup = self.startups.of(judge, &own.program, race.counter)?;
        self.compared.timings.push(Timing {
            problem: row.problem.clone(),
            case: row.case.clone(),
            solution: row.solution.clone(),
            median_ms: own.times.median(),
            instructions: own.instructions(),
            ratio: ratio.centre,
            ratio_low: ratio.low,
            ratio_high: ratio.high,
            slower: own.costs().exceeds(rival),
            memory_kib: row.memory_kib,
            startup_ms: startup.ms,
            startup_instructions: startup.instructions,
            processes: own.processes(),
            first_calls: own.takes_first_calls,
        });
        Ok(())
    }
}

fn has_passed(row: &CaseResult) -> bool {
    matches!(row.verdict, Verdict::Ac | Verdict::Unchecked) && row.as_expected
}

fn why_unranked(
    built: &BuiltProblem,
    id: SolutionId,
    judged: &[JudgedCase],
    plan: &ComparePlan,
) -> Option<String> {
    let solution = &built[id];
    let mut rows = judged.iter().map(|case| &case.rows[id.0]);
    let failure = rows.find(|row| {
        !has_passed(row) && !row.verdict.is_over_limit() && row.verdict != Verdict::Skipped
    });
    if solution.program().is_none() {
        Some("not built".into())
    } else if solution
        .solution
        .expectation
        .required
        .contains(&Verdict::Wa)
    {
        Some("expected to be wrong".into())
    } else if let Some(row) = failure {
        Some(format!("{} on {}", row.verdict, row.case))
    } else {
        plan.known_wrong
            .contains(&solution.name)
            .then(|| "wrong in the stress test".into())
    }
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

/// The gist of a finding that stopped a sampler. The finding itself is shown too.
fn why_stopped(failure: &Finding) -> String {
    match failure {
        Finding::Remark(Remark::Uncountable { .. }) => "could not be counted".into(),
        Finding::Remark(Remark::Untimed(verdict)) => format!("it got {verdict}"),
        Finding::Fault(_) => "its answer changed".into(),
        Finding::Doubt(_) | Finding::Remark(_) => "its answer could not be checked".into(),
    }
}
