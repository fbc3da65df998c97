//! Applies `--reference` and `--max`.

use anyhow::{Result, bail};

use super::by_name::{named, outsider, unknown_solution};
use crate::problem::{Problem, Reference};
use crate::workspace::LoadedProblem;

/// The problems with the `reference` that the command line names, if any, and these bounds on it.
pub fn references(
    problems: Vec<LoadedProblem>,
    reference: Option<&str>,
    max: &[String],
) -> Result<Vec<LoadedProblem>> {
    problems
        .into_iter()
        .map(|loaded| loaded.with_reference(reference, max))
        .collect()
}

impl LoadedProblem {
    pub fn with_reference(
        mut self,
        reference: Option<&str>,
        max: &[String],
    ) -> Result<LoadedProblem> {
        if let Some(written) = reference {
            set_reference(self.problem_mut(), written)?;
        }
        for written in max {
            set_max(self.problem_mut(), written)?;
        }
        Ok(self)
    }

    /// The problem with its reference, and every solution that is meant to be right, chosen too.
    pub fn with_trusted_solutions(mut self) -> LoadedProblem {
        let problem = self.problem_mut();
        let reference = problem.reference.iter().map(|one| one.solution.clone());
        let meant_right = problem
            .unchosen
            .extract_if(.., |one| one.is_meant_to_be_right());
        for solution in meant_right.chain(reference) {
            if !problem
                .solutions
                .iter()
                .any(|chosen| chosen.path == solution.path)
            {
                problem.solutions.push(solution);
            }
        }
        self
    }
}

/// Makes the solution or file that `--reference` names the problem's reference.
fn set_reference(problem: &mut Problem, written: &str) -> Result<()> {
    let solutions = [&problem.solutions[..], &problem.unchosen].concat();
    let solution = match named(&solutions, written).as_slice() {
        [] => outsider(written).ok_or_else(|| unknown_solution(written, &solutions))?,
        [only] => only.clone(),
        many => bail!(
            "--reference {written} matches {} solutions; name one",
            many.len()
        ),
    };
    let mut reference = Reference::named(solution);
    if let Some(old) = problem.reference.take()
        && old.solution.path.canonicalize().ok() == reference.solution.path.canonicalize().ok()
    {
        reference.max = old.max;
    }
    problem.reference = Some(reference);
    Ok(())
}

/// Applies one `--max`, which may hold several bounds with commas between.
fn set_max(problem: &mut Problem, written: &str) -> Result<()> {
    let Some(reference) = &mut problem.reference else {
        bail!(
            "--max bounds the reference's inputs, but {} has no reference; name one with --reference",
            problem.name
        );
    };
    for bound in written.split(',') {
        let Some((name, most)) = bound.split_once('=') else {
            bail!("--max {written}: write a name and its bound, as in --max n=8");
        };
        let set = reference
            .max
            .set(problem.interface.schema(), name.trim_end_matches('<'), most);
        set.map_err(|message| anyhow::anyhow!("--max {written}: {message}"))?;
    }
    Ok(())
}
