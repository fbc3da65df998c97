//! Makes sure of the solutions on whose word another is blamed.

use anyhow::Result;

use super::{sanitizer, stability};
use crate::judge::prepared::{BuiltProblem, Judge, SolutionId};
use crate::judge::ruling::{Judgement, Ruling, Runs, rule};
use crate::judge::running::Ending;
use crate::judge::task::Task;
use crate::problem::GENERATOR_SIZE;
use crate::results::findings::{InputDoubt, SetAside};

/// Whether the word on which solutions are blamed can be taken.
pub enum Confirmation {
    Holds,
    /// All of somebody's accusers misbehave under the sanitizers. `witness` is the first of them.
    WitnessHasFault {
        witness: SolutionId,
        fault: String,
    },
    /// Somebody's only accuser `gave` one thing, and an `other` when it was asked again.
    WitnessIsRandom {
        witness: SolutionId,
        gave: Ending,
        other: Ending,
    },
}

/// Tries the witnesses of each ruling that the caller `will_blame`.
pub fn confirm(
    judge: &mut Judge,
    task: &Task,
    judgement: &Judgement,
    will_blame: impl Fn(&Ruling) -> bool,
) -> Result<Confirmation> {
    let built = judge.built;
    let blamed = judgement.rulings.iter().filter(|ruling| will_blame(ruling));
    let mut groups: Vec<&[SolutionId]> = blamed.map(|ruling| ruling.accusers(built)).collect();
    groups.dedup();
    for accusers in &groups {
        if let Some(fault) = fault_of_all(judge, task, accusers)? {
            let witness = accusers[0];
            return Ok(Confirmation::WitnessHasFault { witness, fault });
        }
    }
    // Two that agree are no accident, but one can agree with itself twice by chance.
    if let Some(&&[witness]) = groups.iter().find(|accusers| accusers.len() == 1)
        && let Some(gave) = judgement.runs.ending_of(witness)?
        && let Some(other) = stability::other_ending(judge, task, witness, &gave)?
    {
        return Ok(Confirmation::WitnessIsRandom {
            witness,
            gave,
            other,
        });
    }
    Ok(Confirmation::Holds)
}

/// Rules, and sets the task aside if a failure on it is not confirmed.
pub fn rule_and_confirm(judge: &mut Judge, task: &Task, runs: Runs) -> Result<Judgement> {
    let judgement = rule(judge, task, runs)?;
    confirm(judge, task, &judgement, |_| true)?.apply(judge.built, task, judgement)
}

impl Confirmation {
    /// The judgement as it stands if the word holds, and else with nobody passed or blamed.
    pub fn apply(
        self,
        built: &BuiltProblem,
        task: &Task,
        judgement: Judgement,
    ) -> Result<Judgement> {
        let doubt = match self {
            Confirmation::Holds => return Ok(judgement),
            Confirmation::WitnessHasFault { witness, fault } => InputDoubt::WitnessHasFault {
                witness: built[witness].name.clone(),
                fault,
                size: (built.reference() == Some(witness)).then(|| size_to_bound(built).into()),
            },
            Confirmation::WitnessIsRandom {
                witness,
                gave,
                other,
            } => InputDoubt::WitnessIsRandom {
                witness: built[witness].name.clone(),
                endings: stability::two_endings(&gave, &other),
            },
        };
        judgement.set_aside(built, task, SetAside::InDoubt(doubt))
    }
}

/// What the sanitizers find in the first of the accusers, if they find something in every one.
fn fault_of_all(judge: &mut Judge, task: &Task, accusers: &[SolutionId]) -> Result<Option<String>> {
    if !accusers.iter().all(|id| judge.built.has_sanitizers(*id)) {
        return Ok(None);
    }
    let mut first = None;
    for id in accusers {
        let Some(fault) = sanitizer::first_fault(judge, *id, task, false)? else {
            return Ok(None);
        };
        first.get_or_insert(fault);
    }
    Ok(first)
}

/// The name to give `--max`, to keep the reference to smaller inputs.
fn size_to_bound<'a>(built: &'a BuiltProblem) -> &'a str {
    match built.problem.interface.schema() {
        Some(schema) => schema
            .main_size()
            .map_or("NAME", |size| &schema.sizes[size].name),
        None => GENERATOR_SIZE,
    }
}
