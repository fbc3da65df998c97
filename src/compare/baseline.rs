//! Races each solution against its own source from a baseline.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::race::Race;
use super::sampler::Sampler;
use super::statistics::Ratio;
use crate::judge::{
    Build, BuildFor, BuiltProblem, Comparison, Judge, Process, RunOptions, Runnable, SolutionId,
    Task, inputs,
};
use crate::problem::Verdict;
use crate::results::findings::{Doubt, Fault, Finding, Remark};
use crate::results::records::BaselineChange;
use crate::workspace::cases::Case;
use crate::workspace::store::baseline::Baseline;

/// A change in a call this short can come from where the linker put the code.
const SMALLEST_CHANGE_MS: f64 = 20e-6;

/// A call this short can double by a harmless edit, such as one more function, and nobody waits for it.
const BRIEF_MS: f64 = 1.0;
/// Under `Bar::Plain`, the ratios that a long and a brief call must be past.
const PLAIN_RATIO: f64 = 1.5;
const PLAIN_RATIO_OF_BRIEF: f64 = 4.0;

/// The baseline to race against.
#[derive(Clone, Copy)]
pub struct BaselinePlan<'a> {
    pub name: &'a str,
    pub sources: &'a Baseline,
    /// The sources are old selves from git. A solution that has none is new, or was not edited.
    pub is_revision: bool,
    pub bar: Bar,
}

/// How much slower a solution must be to have regressed.
#[derive(Clone, Copy)]
pub enum Bar {
    /// By more than this fraction.
    Threshold(f64),
    /// So much that a short race on a busy machine leaves no doubt.
    Plain,
}

impl Bar {
    /// The ratio for a solution that now takes this long.
    fn ratio(self, new_ms: f64) -> f64 {
        match self {
            Bar::Threshold(fraction) => 1.0 + fraction,
            Bar::Plain if new_ms < BRIEF_MS => PLAIN_RATIO_OF_BRIEF,
            Bar::Plain => PLAIN_RATIO,
        }
    }

    /// The figure that must be past the bar.
    fn figure(self, ratio: Ratio) -> f64 {
        match self {
            Bar::Threshold(_) => ratio.centre,
            Bar::Plain => ratio.low,
        }
    }
}

/// The baseline's version of each solution that has one.
pub struct OldVersions<'a> {
    plan: BaselinePlan<'a>,
    programs: BTreeMap<SolutionId, Arc<Runnable>>,
}

impl<'a> OldVersions<'a> {
    pub fn build(
        built: &BuiltProblem,
        solutions: &[SolutionId],
        plan: BaselinePlan<'a>,
    ) -> Result<Self> {
        let mut programs = BTreeMap::new();
        for &id in solutions {
            let source = plan.sources.solutions.get(&*built[id].name);
            let build = source
                .map(|source| Build::of(built.harness, &built.problem, source, BuildFor::Verdicts));
            let baseline = plan.name.to_string();
            match build.transpose()? {
                Some(Build::Ready(program)) => drop(programs.insert(id, program)),
                Some(Build::Unbuilt(_, why)) => {
                    built.note_of(id, Doubt::OldVersionUnbuilt { baseline, why })
                }
                None if plan.is_revision => {}
                None => built.note_of(id, Remark::NotInBaseline { baseline }),
            }
        }
        Ok(OldVersions { plan, programs })
    }

    pub fn program_of(&self, id: SolutionId) -> Option<&Arc<Runnable>> {
        self.programs.get(&id)
    }

    /// `ranked` are the solutions that the race has so far.
    pub fn enter(&self, race: &mut Race, ranked: &[SolutionId]) {
        for (place, id) in ranked.iter().enumerate() {
            if let Some(program) = self.programs.get(id) {
                let name = format!("{} in the baseline", race.samplers[place].name);
                race.rematches.push((place, race.samplers.len()));
                race.samplers.push(Sampler::new(name.into(), program));
            }
        }
    }

    pub fn changes(
        &self,
        judge: &mut Judge,
        task: &Task,
        case: &Arc<str>,
        race: &Race,
        ranked: &[SolutionId],
    ) -> Result<Vec<BaselineChange>> {
        let built = judge.built;
        let mut changes = Vec::new();
        for &(place, old_place) in &race.rematches {
            let new = &race.samplers[place];
            let old = &race.samplers[old_place];
            if new.is_uncountable() || old.is_uncountable() {
                built.note(Some(&new.name), Doubt::NotCountedForBaseline);
            }
            let (Some(new_answer), Some(old_answer), true) = (
                &new.answer,
                &old.answer,
                new.has_finished() && old.has_finished(),
            ) else {
                continue;
            };
            // Two versions that give different answers do different work, whichever is right.
            let right = task.expected.as_ref().unwrap_or(new_answer);
            let is_difference =
                self.plan.is_revision && task.expected.is_none() && built.reference().is_none();
            let obstacle: Option<Finding> = match judge.compare(task, right, old_answer)? {
                Comparison::Accepted(_) => None,
                Comparison::Wrong(_) if is_difference => {
                    let revision = self.plan.name.into();
                    let fault = Fault::DiffersFromOldSelf {
                        case: case.clone(),
                        revision,
                    };
                    built.note(
                        Some(&new.name),
                        built
                            .doubt_of_generated()
                            .map_or(fault.into(), Finding::from),
                    );
                    continue;
                }
                Comparison::Wrong(_) => Some(
                    Remark::OldAnswerDiffers {
                        case: case.clone(),
                        is_wrong: task.expected.is_some(),
                    }
                    .into(),
                ),
                Comparison::Broken(why) => Some(Doubt::CheckerFailed { why }.into()),
                Comparison::Unavailable(why) => Some(Remark::ToolchainMissing { why }.into()),
            };
            if let Some(obstacle) = obstacle {
                built.note(Some(&old.name), obstacle);
                continue;
            }
            let is_measurable = race.counter.is_some()
                || (new.times.median() - old.times.median()).abs() > SMALLEST_CHANGE_MS;
            let is_real = self.is_edited(built, ranked[place]) && is_measurable;
            let ratio = new.costs().against(old.costs());
            let bar = self.plan.bar.ratio(new.times.median());
            let regressed =
                is_real && new.costs().exceeds(old.costs()) && self.plan.bar.figure(ratio) > bar;
            let unclear = is_real && !regressed && ratio.high > bar;
            if unclear {
                built.note(Some(&new.name), Remark::Noisy { case: case.clone() });
            }
            changes.push(BaselineChange {
                problem: built.problem.name.clone(),
                case: case.clone(),
                solution: new.name.clone(),
                baseline: self.plan.name.into(),
                old_ms: old.times.median(),
                new_ms: new.times.median(),
                old_instructions: old.instructions(),
                new_instructions: new.instructions(),
                ratio: ratio.centre,
                ratio_low: ratio.low,
                ratio_high: ratio.high,
                regressed,
                unclear,
                improved: is_real && old.costs().exceeds(new.costs()) && ratio.centre < 1.0 / bar,
            });
        }
        Ok(changes)
    }

    /// The same code cannot have regressed, whatever the noise says.
    fn is_edited(&self, built: &BuiltProblem, id: SolutionId) -> bool {
        !self.plan.sources.solutions[&*built[id].name].has_same_code(&built[id].source)
    }

    /// A solution that passed a limit has no time to compare, even where `expect` permits that. It
    /// has regressed if its old version keeps within the limits, with the threshold to spare.
    pub fn hold_to_limits(
        &self,
        built: &BuiltProblem,
        case: &Case,
        id: SolutionId,
        verdict: Verdict,
    ) -> Result<()> {
        let Some(program) = self.programs.get(&id) else {
            return Ok(());
        };
        if !self.is_edited(built, id) {
            return Ok(());
        }
        let mut judge = Judge::new(built, 1);
        let task = inputs::load_case(&mut judge, case, &[])?;
        let mut limits = built.limits_of(program);
        if verdict == Verdict::Tle {
            limits.time = limits.time.div_f64(self.plan.bar.ratio(f64::MAX));
        }
        let old = judge.run_program(program, &task, &RunOptions::new(limits, Process::Alone))?;
        let (Ok(answer), right) = (&old.answer, task.expected.as_ref()) else {
            return Ok(());
        };
        if judge
            .compare(&task, right.unwrap_or(answer), answer)?
            .is_accepted()
        {
            built.note_of(
                id,
                Fault::RegressedPastLimit {
                    verdict,
                    case: case.name.clone(),
                    baseline: self.plan.name.into(),
                },
            );
        }
        Ok(())
    }

    /// A gate that compared nothing must not pass.
    pub fn note_no_comparison(&self, built: &BuiltProblem) {
        built.note(
            None,
            Doubt::NothingCompared {
                baseline: self.plan.name.into(),
            },
        );
    }
}
