//! Makes sure of the solutions on whose word another is blamed.

use anyhow::Result;

use super::runs::Runs;
use super::solution_ruling::Ruling;
use crate::judge::built_problem::{BuiltProblem, SolutionId};
use crate::judge::task::Task;
use crate::judge::thread::Judge;
use crate::judge::{sanitizer, stability};
use crate::problem::GENERATOR_SIZE;
use crate::results::findings::{InputDoubt, SetAside};

/// Finds somebody whose accusers all misbehave under the sanitizers. Gives the first of those.
pub fn at_fault(
    judge: &mut Judge,
    task: &Task,
    rulings: &[Ruling],
) -> Result<Option<(SolutionId, SetAside)>> {
    let built = judge.built;
    let mut groups: Vec<&[SolutionId]> = rulings
        .iter()
        .map(|ruling| ruling.accusers(built))
        .collect();
    groups.retain(|accusers| accusers.iter().all(|id| sanitizer::applies_to(built, *id)));
    groups.dedup();
    for accusers in groups {
        let mut faults = Vec::new();
        for id in accusers {
            match sanitizer::first_fault(judge, *id, task, false)? {
                Some(fault) => faults.push(fault),
                None => break,
            }
        }
        if let Some(&first) = accusers.first().filter(|_| faults.len() == accusers.len()) {
            let doubt = InputDoubt::WitnessHasFault {
                witness: built[first].name.clone(),
                fault: faults.swap_remove(0),
                size: (built.reference() == Some(first)).then(|| main_size(built).into()),
            };
            return Ok(Some((first, SetAside::InDoubt(doubt))));
        }
    }
    Ok(None)
}

fn main_size<'a>(built: &'a BuiltProblem) -> &'a str {
    match built.problem.interface.schema() {
        Some(schema) => schema
            .main_size()
            .map_or("NAME", |size| &schema.sizes[size].name),
        None => GENERATOR_SIZE,
    }
}

/// Asks a witness again if somebody is blamed on its word alone, in case it answers at random.
pub fn random(
    judge: &mut Judge,
    task: &Task,
    rulings: &[Ruling],
    runs: &Runs,
) -> Result<Option<SetAside>> {
    let built = judge.built;
    let Some(witness) = rulings.iter().find_map(|ruling| ruling.sole_accuser(built)) else {
        return Ok(None);
    };
    let Some(gave) = runs.ending_of(witness)? else {
        return Ok(None);
    };
    let other = stability::other_ending(judge, task, witness, &gave)?;
    Ok(other.map(|other| {
        SetAside::InDoubt(InputDoubt::WitnessIsRandom {
            witness: built[witness].name.clone(),
            endings: stability::two_endings(&gave, &other),
        })
    }))
}
