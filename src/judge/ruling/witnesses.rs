//! Makes sure of the solutions on whose word another is blamed.

use anyhow::Result;

use super::doubt::Doubt;
use super::runs::Runs;
use super::solution_ruling::Ruling;
use crate::judge::built_problem::{BuiltProblem, SolutionId};
use crate::judge::task::Task;
use crate::judge::thread::Judge;
use crate::judge::{sanitizer, stability};
use crate::model::maximum::GENERATOR_SIZE;
use crate::model::records::WarningKind;

/// Finds somebody whose accusers all misbehave under the sanitizers. Gives the first of those.
pub fn at_fault(
    judge: &mut Judge,
    task: &Task,
    rulings: &[Ruling],
) -> Result<Option<(SolutionId, Doubt)>> {
    let built = judge.built;
    let mut groups: Vec<&[SolutionId]> = rulings
        .iter()
        .map(|ruling| ruling.accusers(built))
        .collect();
    groups.retain(|accusers| accusers.iter().all(|id| sanitizer::applies_to(built, *id)));
    groups.dedup();
    for accusers in groups {
        let mut findings = Vec::new();
        for id in accusers {
            match sanitizer::finding(judge, *id, task, false)? {
                Some(finding) => findings.push(finding),
                None => break,
            }
        }
        if let Some(&first) = accusers
            .first()
            .filter(|_| findings.len() == accusers.len())
        {
            let doubt = Doubt {
                kind: WarningKind::Sanitizer,
                why: format!(
                    "{} is not believed, since the sanitizers find a fault in it\n  {}\n  {}",
                    built[first].name,
                    findings[0],
                    advice(built, first)
                ),
            };
            return Ok(Some((first, doubt)));
        }
    }
    Ok(None)
}

fn advice(built: &BuiltProblem, witness: SolutionId) -> String {
    if built.reference() != Some(witness) {
        return "mend it, or name a sound solution as the reference".into();
    }
    let size = match built.problem.interface.schema() {
        Some(schema) => schema
            .main_size()
            .map_or("NAME", |size| &schema.sizes[size].name),
        None => GENERATOR_SIZE,
    };
    format!("mend it, or keep it to small inputs with --max, as in `ladder stress --max {size}=8`")
}

/// Asks a witness again if somebody is blamed on its word alone, in case it answers at random.
pub fn random(
    judge: &mut Judge,
    task: &Task,
    rulings: &[Ruling],
    runs: &Runs,
) -> Result<Option<Doubt>> {
    let built = judge.built;
    let Some(witness) = rulings.iter().find_map(|ruling| ruling.sole_accuser(built)) else {
        return Ok(None);
    };
    let Some(gave) = runs.ending_of(witness)? else {
        return Ok(None);
    };
    let other = stability::other_ending(judge, task, witness, &gave)?;
    Ok(other.map(|other| Doubt {
        kind: WarningKind::Contradicted,
        why: format!(
            "nothing is held to {} here, since {}",
            built[witness].name,
            stability::contrast(&gave, &other)
        ),
    }))
}
