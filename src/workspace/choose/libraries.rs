//! Tells the files that solutions include from the solutions.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::build::{OffLimits, Trust};
use crate::language::Languages;
use crate::problem::Solution;
use crate::workspace::LoadedProblem;

/// A file that a solution includes, and that could not run by itself, is no solution.
pub fn leave_out_libraries(loaded: &mut LoadedProblem, languages: &Languages) {
    let problem = &loaded.problem;
    let all = problem.solutions.iter().chain(&problem.unchosen);
    if all.clone().count() < 2 {
        return;
    }
    let off_limits = OffLimits::new(problem, languages);
    let (programs, mut libraries): (Vec<&Solution>, Vec<&Solution>) = all.partition(|solution| {
        solution.handed_in().is_some() || off_limits.is_whole_program(&solution.path)
    });
    // One that was asked for alone is judged, and its CE says what it lacks.
    libraries.retain(|library| problem.solutions != [(*library).clone()]);
    if libraries.is_empty() {
        return;
    }
    // A source that cannot be read includes nothing, and is reported when it is built.
    let included: HashSet<PathBuf> = (programs.iter().chain(&libraries))
        .filter(|solution| solution.handed_in().is_none())
        .flat_map(|solution| languages.load(&solution.path, Trust::Problem))
        .flat_map(|source| source.looked_for)
        .flat_map(|file| file.canonicalize())
        .collect();
    libraries.retain(|library| {
        let real = library.path.canonicalize();
        real.is_ok_and(|real| included.contains(&real)) && loaded.source.as_ref() != Some(library)
    });
    let libraries: Vec<Solution> = libraries.into_iter().cloned().collect();
    let problem = loaded.problem_mut();
    for solutions in [&mut problem.solutions, &mut problem.unchosen] {
        solutions.retain(|solution| !libraries.contains(solution));
    }
}
