//! Weighs solutions against a model, for the groups whose points are for efficiency.
//!
//! Instructions are counted where both programs allow it, and CPU time is taken where they do not.
//! `line` then says whether that decides the mark.

mod line;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use self::line::Spent;
use super::count;
use super::deadline::Deadline;
use super::sampler::Sampler;
use crate::judge::matrix::JudgedCase;
use crate::judge::{BuiltProblem, Judge, SolutionId, Task, inputs, milliseconds};
use crate::problem::{Group, Verdict, Within};
use crate::process::{Counter, pool};
use crate::results::findings::{Remark, Unweighed};
use crate::results::records::GroupCost;
use crate::workspace::cases::Case;

/// A time is the least of this many, since load only ever adds to it.
const TIMINGS: usize = 5;
/// A count that is within this factor of the line is taken again, to see whether it varies.
const NEAR: f64 = 3.0;
/// Outside its call, a function may spend this many times what the model's process does.
const ALLOWED_OVERHEADS: f64 = 3.0;
/// In another language than the model's, it may spend this much: more than any runtime needs to start.
const ALLOWED_MS: f64 = 1000.0;
const ALLOWED_INSTRUCTIONS: f64 = 5e8;

/// A program's cost on each of a group's cases.
type Costs = Vec<Spent>;

/// A model that has passed a group's cases.
struct Model {
    id: SolutionId,
    times: Costs,
    /// Taken twice, unless they cannot be.
    counts: Option<[Costs; 2]>,
}

/// One group's cases, and what its solutions are weighed against.
struct Scales<'a> {
    built: &'a BuiltProblem<'a>,
    within: &'a Within,
    tasks: Vec<Task>,
    models: Vec<Result<Model, Unweighed>>,
    model_ids: Vec<SolutionId>,
}

/// How one solution compares with its model.
struct Weight {
    model: SolutionId,
    is_counted: bool,
    ratio: f64,
    is_within: Option<bool>,
}

/// `judged` has the verdicts on the `cases`. A solution whose verdicts earn it nothing in a group is not weighed there.
pub fn weigh(
    built: &BuiltProblem,
    cases: &[Case],
    judged: &[JudgedCase],
) -> Result<Vec<GroupCost>> {
    let mut weights = Vec::new();
    for group in built
        .problem
        .scoring
        .iter()
        .flat_map(|scoring| scoring.root.all())
    {
        let names: HashSet<&Arc<str>> = group.own_cases().collect();
        let (cases, judged): (Vec<&Case>, Vec<&JudgedCase>) = cases
            .iter()
            .zip(judged)
            .filter(|(case, _)| names.contains(&case.name))
            .unzip();
        let entrants = entrants(built, group, &judged);
        let Some(within) = group
            .within
            .as_ref()
            .filter(|_| cases.len() == names.len() && !entrants.is_empty())
        else {
            continue;
        };
        let progress = built.harness.progress;
        progress.begin(&format!("weighing {}", group.name), entrants.len() as u64);
        let scales = Scales::new(built, within, &cases)?;
        let jobs = built.harness.jobs;
        weights.extend(pool::map(
            jobs,
            entrants.len(),
            || Judge::new(built, jobs),
            |judge, at| {
                let (id, passed) = &entrants[at];
                let weight = scales.weigh(judge, *id, passed)?;
                progress.advance(1);
                Ok(row(built, *id, group, weight))
            },
        )?);
    }
    Ok(weights)
}

/// A mark that is left blank gets a finding too.
fn row(
    built: &BuiltProblem,
    id: SolutionId,
    group: &Group,
    weight: Result<Weight, Unweighed>,
) -> GroupCost {
    let unweighed = match &weight {
        Ok(Weight {
            is_within: Some(_), ..
        }) => None,
        Ok(Weight { is_counted, .. }) => Some(Unweighed::NearTheLine {
            is_counted: *is_counted,
        }),
        Err(why) => Some(why.clone()),
    };
    if let Some(why) = unweighed.clone() {
        built.note_of(
            id,
            Remark::NotMarked {
                group: group.name.clone(),
                why,
            },
        );
    }
    let weight = weight.ok();
    GroupCost {
        solution: built[id].name.clone(),
        group: group.name.clone(),
        of: weight
            .as_ref()
            .map(|weight| built[weight.model].name.clone()),
        unit: weight.as_ref().map(|weight| {
            if weight.is_counted {
                "instructions"
            } else {
                "ms"
            }
            .into()
        }),
        ratio: weight.as_ref().map(|weight| weight.ratio),
        within: weight.and_then(|weight| weight.is_within),
        unweighed,
    }
}

/// Each solution that may earn something, with the places of the cases that it passed.
fn entrants(
    built: &BuiltProblem,
    group: &Group,
    judged: &[&JudgedCase],
) -> Vec<(SolutionId, Vec<usize>)> {
    let least = if group.is_all_or_nothing() {
        judged.len().max(1)
    } else {
        1
    };
    let chosen = built.runnable().filter(|id| built[*id].is_chosen);
    let passed = |id: SolutionId| {
        Vec::from_iter((0..judged.len()).filter(|at| judged[*at].rows[id.0].verdict == Verdict::Ac))
    };
    chosen
        .map(|id| (id, passed(id)))
        .filter(|(_, passed)| passed.len() >= least)
        .collect()
}

impl<'a> Scales<'a> {
    fn new(built: &'a BuiltProblem<'a>, within: &'a Within, cases: &[&Case]) -> Result<Scales<'a>> {
        let mut judge = Judge::new(built, 1);
        let tasks = cases
            .iter()
            .map(|case| inputs::load_case(&mut judge, case, &[]));
        let models = built
            .problem
            .models
            .iter()
            .filter(|model| within.of.contains(&model.name));
        let mut scales = Scales {
            built,
            within,
            tasks: tasks.collect::<Result<_>>()?,
            models: Vec::new(),
            model_ids: models.filter_map(|model| built.id_of(model)).collect(),
        };
        let jobs = built.harness.jobs;
        scales.models = pool::map(
            jobs,
            scales.model_ids.len(),
            || Judge::new(built, jobs),
            |judge, at| scales.measure_model(judge, scales.model_ids[at]),
        )?;
        Ok(scales)
    }

    fn measure_model(&self, judge: &mut Judge, id: SolutionId) -> Result<Result<Model, Unweighed>> {
        let all = Vec::from_iter(0..self.tasks.len());
        let Some(times) = self.least_times(judge, id, &all, TIMINGS)? else {
            return Ok(Err(Unweighed::ModelFails {
                model: self.built[id].name.clone(),
            }));
        };
        let counts = self
            .counts(judge, id, &all)?
            .zip(self.counts(judge, id, &all)?);
        Ok(Ok(Model {
            id,
            times,
            counts: counts.map(<[Costs; 2]>::from),
        }))
    }

    fn language_of(&self, id: SolutionId) -> Option<&str> {
        let languages = &self.built.harness.builder.languages;
        Some(&languages.of_source(&self.built[id].source)?.name)
    }

    fn weigh(
        &self,
        judge: &mut Judge,
        id: SolutionId,
        passed: &[usize],
    ) -> Result<Result<Weight, Unweighed>> {
        let is_in_language = |model: &SolutionId| self.language_of(*model) == self.language_of(id);
        let only = (self.model_ids.len() == 1).then_some(0);
        let model = match self
            .model_ids
            .iter()
            .position(is_in_language)
            .or(only)
            .map(|at| &self.models[at])
        {
            Some(Ok(model)) => model,
            Some(Err(why)) => return Ok(Err(why.clone())),
            None => {
                return Ok(Err(Unweighed::NoModel {
                    language: self.language_of(id).unwrap_or_default().into(),
                }));
            }
        };
        let times = self.within.times;
        let weight = |is_counted, ratio, is_within| {
            Ok(Ok(Weight {
                model: model.id,
                is_counted,
                ratio,
                is_within,
            }))
        };
        if model.id == id {
            return weight(model.counts.is_some(), 1.0, Some(times >= 1.0));
        }
        // The solution's cost and the model's, on the cases that the solution passed.
        let totals = |own: &Costs, models: &Costs, otherwise_allowed: f64| {
            let pairs = own.iter().zip(passed.iter().map(|at| models[*at]));
            pairs.fold((0.0, 0.0), |sums, (own, models)| {
                let overhead = ALLOWED_OVERHEADS * (models.whole - models.call);
                let allowance = if is_in_language(&model.id) {
                    overhead
                } else {
                    otherwise_allowed
                };
                (sums.0 + own.charged(allowance), sums.1 + models.call)
            })
        };
        let is_countable = model.counts.is_some() && self.counter_for(id).is_some();
        let Some(own_times) =
            self.least_times(judge, id, passed, if is_countable { 1 } else { TIMINGS })?
        else {
            return Ok(Err(Unweighed::Unrepeatable));
        };
        let (own_ms, model_ms) = totals(&own_times, &model.times, ALLOWED_MS);
        if let Some([models, models_again]) = model
            .counts
            .as_ref()
            .filter(|_| !line::is_hopeless(own_ms, model_ms, times))
            && let Some(counts) = self.counts(judge, id, passed)?
        {
            let (own, model_count) = totals(&counts, models, ALLOWED_INSTRUCTIONS);
            let ratio = own / model_count;
            let again = match (times / NEAR..times * NEAR).contains(&ratio) {
                true => self.counts(judge, id, passed)?,
                false => None,
            };
            let (own_again, model_again) = totals(
                again.as_ref().unwrap_or(&counts),
                models_again,
                ALLOWED_INSTRUCTIONS,
            );
            let apart = |first: f64, second: f64| (first / second).max(second / first);
            let spread = apart(own, own_again) * apart(model_count, model_again);
            return weight(true, ratio, line::by_counts(ratio, spread, times));
        }
        weight(
            false,
            own_ms / model_ms,
            line::by_times(own_ms, model_ms, times),
        )
    }

    /// `None` if the solution does not give a right answer every time.
    fn least_times(
        &self,
        judge: &mut Judge,
        id: SolutionId,
        places: &[usize],
        runs: usize,
    ) -> Result<Option<Costs>> {
        let mut costs = Vec::new();
        for task in places.iter().map(|at| &self.tasks[*at]) {
            let mut least = Spent {
                call: f64::MAX,
                whole: f64::MAX,
            };
            let Some(mut sampler) = self.sampler(id, task) else {
                return Ok(None);
            };
            for _ in 0..runs {
                let Some(log) = sampler.cold_run(judge, task)? else {
                    return Ok(None);
                };
                least.call = least.call.min(milliseconds(log.time));
                least.whole = least.whole.min(milliseconds(log.cpu));
            }
            costs.push(least);
        }
        Ok(Some(costs))
    }

    fn counter_for(&self, id: SolutionId) -> Option<&'static Counter> {
        let is_countable = count::obstacle(self.built, self.built[id].program()?).is_none();
        Counter::find().ok().filter(|_| is_countable)
    }

    fn counts(&self, judge: &mut Judge, id: SolutionId, places: &[usize]) -> Result<Option<Costs>> {
        let mut costs = Vec::new();
        for task in places.iter().map(|at| &self.tasks[*at]) {
            let Some((mut sampler, counter)) = self.sampler(id, task).zip(self.counter_for(id))
            else {
                return Ok(None);
            };
            let Some(log) = sampler.counted_run(judge, &[task], counter, &Deadline::after(None))?
            else {
                return Ok(None);
            };
            costs.push(Spent {
                call: log.instructions.iter().sum::<u64>() as f64,
                whole: log.all_instructions as f64,
            });
        }
        Ok(Some(costs))
    }

    /// A cost counts only with the right answer.
    fn sampler(&self, id: SolutionId, task: &Task) -> Option<Sampler> {
        let mut sampler = Sampler::new(self.built[id].name.clone(), self.built[id].program()?);
        sampler.answer.clone_from(&task.expected);
        Some(sampler)
    }
}
