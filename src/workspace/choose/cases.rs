//! Applies `--case`.

use anyhow::Result;

use super::by_name;
use crate::workspace::LoadedProblem;
use crate::workspace::cases::Case;
use crate::workspace::cases::matching::matching_cases;

/// Applies `--case`, giving each problem's cases. Problems that it leaves empty are dropped.
pub fn cases(
    problems: Vec<LoadedProblem>,
    patterns: &[String],
) -> Result<Vec<(LoadedProblem, Vec<Case>)>> {
    for pattern in patterns.iter().filter(|_| !problems.is_empty()) {
        let alone = std::slice::from_ref(pattern);
        if problems
            .iter()
            .all(|loaded| matching_cases(&loaded.cases, alone).is_empty())
        {
            let all: Vec<Case> = problems
                .iter()
                .flat_map(|loaded| loaded.cases.clone())
                .collect();
            // With no match this fails, and suggests what was meant.
            by_name::one_case(&all, pattern)?;
        }
    }
    let with_cases = problems.into_iter().map(|loaded| {
        let cases = matching_cases(&loaded.cases, patterns);
        (loaded, cases)
    });
    Ok(with_cases
        .filter(|(_, cases)| patterns.is_empty() || !cases.is_empty())
        .collect())
}
