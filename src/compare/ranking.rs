//! Ranks the solutions that were judged right, case by case.

use std::sync::Arc;

use anyhow::Result;

use super::baseline::{BaselinePlan, OldVersions};
use super::contest::Contest;
use super::count;
use super::deadline::Deadline;
use super::own_inputs::{InputSearch, OwnInputs};
use super::race::Race;
use super::schedule::Effort;
use super::startup::Startups;
use super::statistics::Ratio;
use super::stored_cases::{fall_far_short, spread_of_sizes};
use super::why::Inquiry;
use super::workload::Workload;
use crate::judge::inputs::{self, Ruler};
use crate::judge::matrix::JudgedCase;
use crate::judge::{BuiltProblem, Judge, SolutionId};
use crate::problem::{InputSource, Verdict};
use crate::process::Counter;
use crate::results::findings::{Doubt, Finding, Remark};
use crate::results::records::{
    BaselineChange, CaseResult, Cause, LeftOut, Profile, RunCounts, Timing,
};
use crate::workspace::cases::Case;
use std::time::Duration;

/// What `compare` is asked to time.
pub struct ComparePlan<'a> {
    pub effort: Effort,
    pub cases: StoredCases,
    pub own_inputs: OwnInputs,
    /// Whether the solutions are profiled too.
    pub asks_why: bool,
    /// The whole comparison takes about this long at most.
    pub time: Option<Duration>,
    pub baseline: Option<BaselinePlan<'a>>,
    /// Something other than the cases has shown these solutions to be wrong.
    pub known_wrong: Vec<Arc<str>>,
    pub counter: Option<&'static Counter>,
}

/// Which of the stored cases are timed.
#[derive(Clone, Copy, PartialEq)]
pub enum StoredCases {
    /// The user has chosen them, and no input is made.
    All,
    /// The user has asked for generated inputs.
    None,
    /// This many, from the smallest to the largest. If they fall far short of the problem's sizes, inputs are made.
    Spread(usize),
}

/// The rows that one problem adds to the report.
#[derive(Default)]
pub struct Compared {
    pub timings: Vec<Timing>,
    pub left_out: Vec<LeftOut>,
    pub changes: Vec<BaselineChange>,
    pub profiles: Vec<Profile>,
    pub causes: Vec<Cause>,
    /// Those on generated inputs.
    pub runs: RunCounts,
}

/// What is carried from one case to the next.
struct RaceRanking<'a> {
    built: &'a BuiltProblem<'a>,
    plan: &'a ComparePlan<'a>,
    /// The solutions that are timed wherever they have passed.
    entrants: Vec<SolutionId>,
    old_versions: Option<OldVersions<'a>>,
    startups: Startups,
    deadline: Deadline,
    /// Each contest that was profiled has its winner here, and its longest time.
    profiled: Vec<(SolutionId, f64)>,
    compared: Compared,
}

/// `judged` has the verdicts on `cases`, and then those on the problem's other cases. A solution that failed is not timed, except that one which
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
        deadline: Deadline::after(plan.time),
        profiled: Vec::new(),
        compared: Compared::default(),
    };
    ranking.choose_entrants(judged);
    if let Some(baseline) = plan.baseline {
        ranking.old_versions = Some(OldVersions::build(built, &ranking.entrants, baseline)?);
    }
    let mut usable: Vec<(&Case, &JudgedCase)> = cases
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
    // An audit's cases are extremes, and say little of a solution's usual speed.
    if matches!(plan.cases, StoredCases::Spread(_))
        && !usable.iter().all(|(case, _)| case.is_from_audit())
    {
        usable.retain(|(case, _)| !case.is_from_audit());
    }
    let mut judge = Judge::new(built, 1);
    let makes_inputs = match plan.cases {
        StoredCases::All => false,
        StoredCases::None => true,
        StoredCases::Spread(_) => fall_far_short(&mut judge, &usable)?,
    };
    let generated = if makes_inputs {
        ranking.own_contests(&mut judge)?
    } else {
        Vec::new()
    };
    let most_cases = match (plan.cases, plan.baseline) {
        (StoredCases::All, _) => usize::MAX,
        (StoredCases::None, _) => 0,
        (StoredCases::Spread(most), _) if generated.is_empty() => most,
        // One case shows what small inputs are like, but a table that is built once must not fail a build.
        (StoredCases::Spread(_), None) => 1,
        (StoredCases::Spread(_), Some(baseline)) if baseline.is_revision => 0,
        (StoredCases::Spread(most), Some(_)) => most,
    };
    let bytes = Vec::from_iter(usable.iter().map(|(_, judged)| judged.input_bytes));
    let showcase = usable
        .iter()
        .position(|(case, _)| built.problem.showcase.as_deref() == Some(&case.name));
    let mut timed = spread_of_sizes(&bytes, most_cases, showcase);
    if plan.asks_why {
        // The first contest is the one that is always profiled.
        timed.sort_by_key(|at| std::cmp::Reverse(bytes[*at]));
    }
    let mut contests_left = generated.len() + timed.len();
    let activity = if plan.counter.is_some() {
        "counting"
    } else {
        "timing"
    };
    let mut generated = generated.into_iter();
    let progress = built.harness.progress;
    progress.begin(
        &format!("{activity} {}", built.problem.name),
        contests_left as u64,
    );
    while contests_left > 0 {
        let contest = match generated.next() {
            Some(contest) => contest,
            None => {
                ranking.stored_contest(&mut judge, usable[timed[timed.len() - contests_left]])?
            }
        };
        ranking.rank(&mut judge, &contest, contests_left as u32)?;
        contests_left -= 1;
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

    fn leave_out(&mut self, solution: &Arc<str>, case: Option<&Contest>, why: String) {
        self.compared.left_out.push(LeftOut {
            problem: self.built.problem.name.clone(),
            case: case.map(|case| case.name.clone()),
            solution: solution.clone(),
            why,
        });
    }

    fn own_contests(&mut self, judge: &mut Judge) -> Result<Vec<Contest>> {
        let built = self.built;
        built
            .harness
            .progress
            .begin(&format!("sizing {}", built.problem.name), 0);
        let has_rivals = self.entrants.len() > 1;
        let mut plan = self.plan.own_inputs.clone();
        if !has_rivals && self.plan.baseline.is_none() {
            plan.shapes = 0;
        }
        let mut search = InputSearch {
            judge,
            plan: &plan,
            // The races need most of the time.
            deadline: &Deadline::after(self.plan.time.map(|time| time / 3)),
            old_versions: self.old_versions.as_ref(),
            solutions: self.entrants.clone(),
            wrong: Vec::new(),
            runs: RunCounts::default(),
        };
        let contests = search.contests()?;
        if contests.is_empty() && !search.solutions.is_empty() && search.runs.unchecked == 0 {
            built.note(
                None,
                Remark::NoInputToTime {
                    source: plan.source.name().into(),
                },
            );
        }
        let InputSearch {
            solutions,
            wrong,
            runs,
            ..
        } = search;
        self.entrants = solutions;
        // A solution that is timed alone wins nothing by its answers.
        if has_rivals {
            self.compared.runs = runs;
        }
        for (id, why) in wrong {
            self.leave_out(&built[id].name, None, why);
        }
        Ok(contests)
    }

    fn stored_contest(
        &self,
        judge: &mut Judge,
        (case, judged): (&Case, &JudgedCase),
    ) -> Result<Contest> {
        let mut workload = Workload::of(inputs::load_case(judge, case, &[])?);
        workload.add_warming(judge, &InputSource::Auto)?;
        let rows = self.entrants.iter().map(|id| (*id, &judged.rows[id.0]));
        let (passed, failed): (Vec<_>, Vec<_>) = rows.partition(|(_, row)| has_passed(row));
        Ok(Contest {
            name: case.name.clone(),
            generator: None,
            workload,
            entrants: passed
                .iter()
                .map(|(id, row)| (*id, row.memory_kib))
                .collect(),
            left_out: failed
                .iter()
                .map(|(id, row)| (*id, row.verdict.to_string()))
                .collect(),
        })
    }

    /// The time that is left is shared among `contests_left`, this one included.
    fn rank(&mut self, judge: &mut Judge, contest: &Contest, contests_left: u32) -> Result<()> {
        let built = self.built;
        let mut ranked = Vec::from_iter(contest.entrants.iter().map(|(id, _)| *id));
        let mut left_out = contest.left_out.clone();
        if self.deadline.left().is_zero() {
            built.note(None, Remark::OutOfTime);
            left_out.extend(ranked.drain(..).map(|id| (id, "no time was left".into())));
        }
        for (id, why) in left_out {
            self.leave_out(&built[id].name, Some(contest), why);
        }
        if ranked.is_empty() {
            return Ok(());
        }
        let mut race = Race {
            counter: self.plan.counter,
            ..Race::of(built, &ranked)
        };
        if let Some(old_versions) = &self.old_versions {
            old_versions.enter(&mut race, &ranked);
        }
        let effort = self
            .plan
            .effort
            .within(self.deadline.left() / contests_left);
        race.run(judge, &contest.workload, effort, &self.deadline)?;
        let mut timings = Vec::new();
        for (place, id) in ranked.iter().enumerate() {
            match &race.samplers[place].failure {
                Some(failure) => {
                    self.leave_out(&built[*id].name, Some(contest), why_stopped(failure))
                }
                None => timings.push((*id, self.timing(judge, &race, place, contest)?)),
            }
        }
        if let Some(old_versions) = &self.old_versions {
            let changes = old_versions.changes(
                judge,
                contest.workload.task(),
                &contest.name,
                &race,
                &ranked,
            )?;
            self.compared.changes.extend(changes);
        }
        if self.plan.asks_why {
            timings.sort_by(|a, b| a.1.ratio.total_cmp(&b.1.ratio));
            self.ask_why(contest, &timings)?;
        }
        self.compared
            .timings
            .extend(timings.into_iter().map(|(_, row)| row));
        Ok(())
    }

    /// Profiles the first contest, those that the user chose, and any other of some weight that has another winner.
    fn ask_why(&mut self, contest: &Contest, timings: &[(SolutionId, Timing)]) -> Result<()> {
        let (Some((winner, _)), Some((_, slowest))) = (timings.first(), timings.last()) else {
            return Ok(());
        };
        let is_slower = |id: &SolutionId| timings.iter().any(|(own, row)| own == id && row.slower);
        let is_news = |(old_winner, old_ms): &(SolutionId, f64)| {
            is_slower(old_winner) && 100.0 * slowest.median_ms > *old_ms
        };
        if self.plan.cases != StoredCases::All && !self.profiled.iter().all(is_news) {
            return Ok(());
        }
        self.profiled.push((*winner, slowest.median_ms));
        let is_behind =
            |at: &usize| timings[*at].1.slower && timings[*at].1.median_ms > timings[0].1.median_ms;
        let inquiry = Inquiry {
            case: &contest.name,
            workload: &contest.workload,
            solutions: timings
                .iter()
                .map(|(id, row)| (*id, row.median_ms))
                .collect(),
            pairs: (1..timings.len())
                .filter(is_behind)
                .map(|at| (at, 0))
                .collect(),
        };
        let (profiles, causes) = inquiry.hold(self.built, &self.deadline)?;
        self.compared.profiles.extend(profiles);
        self.compared.causes.extend(causes);
        Ok(())
    }

    fn timing(
        &mut self,
        judge: &mut Judge,
        race: &Race,
        place: usize,
        contest: &Contest,
    ) -> Result<Timing> {
        let own = &race.samplers[place];
        let fastest = race.fastest().unwrap_or(place);
        let rival = race.samplers[fastest].costs();
        let ratio = if place == fastest {
            Ratio::SAME
        } else {
            own.costs().against(rival)
        };
        let startup = self.startups.of(judge, &own.program, race.counter)?;
        let ruler = Ruler::new(&self.built.problem);
        Ok(Timing {
            problem: self.built.problem.name.clone(),
            case: contest.name.clone(),
            solution: own.name.clone(),
            generator: contest.generator.clone(),
            sizes: ruler.most(&ruler.measure_stored(contest.workload.task())),
            median_ms: own.times.median(),
            instructions: own.instructions(),
            ratio: ratio.centre,
            ratio_low: ratio.low,
            ratio_high: ratio.high,
            slower: own.costs().exceeds(rival),
            memory_kib: contest.entrants[place].1,
            startup_ms: startup.ms,
            startup_instructions: startup.instructions,
            processes: own.processes,
            first_calls: own.takes_first_calls,
        })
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

/// The gist of a finding that stopped a sampler. The finding itself is shown too.
fn why_stopped(failure: &Finding) -> String {
    match failure {
        Finding::Remark(Remark::Uncountable { .. }) => "could not be counted".into(),
        Finding::Remark(Remark::Untimed(verdict)) => format!("it got {verdict}"),
        Finding::Fault(_) => "its answer changed".into(),
        Finding::Doubt(_) | Finding::Remark(_) => "its answer could not be checked".into(),
    }
}
