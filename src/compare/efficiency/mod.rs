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

/// A model that has passed a group's cases.
struct Model {
    id: SolutionId,
    time: Spent,
    /// Taken twice, unless they cannot be.
    counts: Option<[Spent; 2]>,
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
        let entrants = entrants(built, &judged);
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
                let weight = scales.weigh(judge, entrants[at])?;
                progress.advance(1);
                Ok(row(built, entrants[at], group, weight))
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

/// The solutions that passed all the cases.
fn entrants(built: &BuiltProblem, judged: &[&JudgedCase]) -> Vec<SolutionId> {
    let has_passed = |id: &SolutionId| {
        judged
            .iter()
            .all(|case| case.rows[id.0].verdict == Verdict::Ac)
    };
    built
        .runnable()
        .filter(|id| built[*id].is_chosen)
        .filter(has_passed)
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
        let Some(time) = self.least_time(judge, id)? else {
            return Ok(Err(Unweighed::ModelFails {
                model: self.built[id].name.clone(),
            }));
        };
        let counts = self.count(judge, id)?.zip(self.count(judge, id)?);
        Ok(Ok(Model {
            id,
            time,
            counts: counts.map(<[Spent; 2]>::from),
        }))
    }

    fn language_of(&self, id: SolutionId) -> Option<&str> {
        let languages = &self.built.harness.builder.languages;
        Some(&languages.of_source(&self.built[id].source)?.name)
    }

    fn weigh(&self, judge: &mut Judge, id: SolutionId) -> Result<Result<Weight, Unweighed>> {
        let is_in_language = |model: &SolutionId| self.language_of(*model) == self.language_of(id);
        let only = self.within.is_for_all_languages.then_some(0);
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
        let charged = |own: Spent, models: Spent, otherwise_allowed: f64| {
            own.charged(match is_in_language(&model.id) {
                true => ALLOWED_OVERHEADS * (models.whole - models.call),
                false => otherwise_allowed * self.tasks.len() as f64,
            })
        };
        // No time may choose between the two measures, since load would then choose the mark.
        if let Some([models, models_again]) =
            model.counts.filter(|_| self.counter_for(id).is_some())
        {
            let Some(count) = self.count(judge, id)? else {
                return Ok(Err(Unweighed::Unrepeatable));
            };
            let own = charged(count, models, ALLOWED_INSTRUCTIONS);
            let ratio = own / models.call;
            let again = match (times / NEAR..times * NEAR).contains(&ratio) {
                true => self.count(judge, id)?,
                false => None,
            };
            let own_again = charged(again.unwrap_or(count), models_again, ALLOWED_INSTRUCTIONS);
            let apart = |first: f64, second: f64| (first / second).max(second / first);
            let spread = apart(own, own_again) * apart(models.call, models_again.call);
            return weight(true, ratio, line::by_counts(ratio, spread, times));
        }
        let Some(time) = self.least_time(judge, id)? else {
            return Ok(Err(Unweighed::Unrepeatable));
        };
        let (own_ms, model_ms) = (charged(time, model.time, ALLOWED_MS), model.time.call);
        let has_jit = self.built[id]
            .program()
            .is_some_and(|one| one.program.has_jit());
        let unsure_ms = if has_jit {
            line::WARM_UP_MS * self.tasks.len() as f64
        } else {
            0.0
        };
        weight(
            false,
            own_ms / model_ms,
            line::by_times(own_ms, unsure_ms, model_ms, times),
        )
    }

    /// On all the cases together. `None` if the solution does not give a right answer every time.
    fn least_time(&self, judge: &mut Judge, id: SolutionId) -> Result<Option<Spent>> {
        let mut total = Spent::default();
        for task in &self.tasks {
            let (mut call, mut whole) = (f64::MAX, f64::MAX);
            let Some(mut sampler) = self.sampler(id, task) else {
                return Ok(None);
            };
            for _ in 0..TIMINGS {
                let Some(log) = sampler.cold_run(judge, task)? else {
                    return Ok(None);
                };
                call = call.min(milliseconds(log.time));
                whole = whole.min(milliseconds(log.cpu));
            }
            total.call += call;
            total.whole += whole;
        }
        Ok(Some(total))
    }

    fn counter_for(&self, id: SolutionId) -> Option<&'static Counter> {
        let is_countable = count::obstacle(self.built, self.built[id].program()?).is_none();
        Counter::find().ok().filter(|_| is_countable)
    }

    /// The instructions on all the cases together.
    fn count(&self, judge: &mut Judge, id: SolutionId) -> Result<Option<Spent>> {
        let mut total = Spent::default();
        for task in &self.tasks {
            let Some((mut sampler, counter)) = self.sampler(id, task).zip(self.counter_for(id))
            else {
                return Ok(None);
            };
            let Some(log) = sampler.counted_run(judge, &[task], counter, &Deadline::after(None))?
            else {
                return Ok(None);
            };
            total.call += log.instructions.iter().sum::<u64>() as f64;
            total.whole += log.all_instructions as f64;
        }
        Ok(Some(total))
    }

    /// A cost counts only with the right answer.
    fn sampler(&self, id: SolutionId, task: &Task) -> Option<Sampler> {
        let mut sampler = Sampler::new(self.built[id].name.clone(), self.built[id].program()?);
        sampler.answer.clone_from(&task.expected);
        Some(sampler)
    }
}
