//! Sorts a problem's solutions into those that a case stops, those that only `stress` breaks, and the right ones.

use std::collections::BTreeMap;

use anyhow::Result;

use super::proofs::{Gap, Proof};
use crate::judge::matrix::{self, Shortcuts};
use crate::judge::{BuiltProblem, SolutionId};
use crate::problem::Verdict;
use crate::results::records::Disagreement;
use crate::stress::{self, StressPlan, Stressed};
use crate::workspace::cases::Case;
use std::collections::HashSet;
use std::sync::Arc;

const MOST_INPUTS: u64 = 20_000;

#[derive(Default)]
pub struct Standing {
    pub caught: Vec<SolutionId>,
    /// The solutions that nothing has stopped yet, each with its time on the cases in milliseconds.
    passing: BTreeMap<SolutionId, f64>,
    /// The cases on which an answer was confirmed, by their own or by other solutions.
    pub checked_cases: HashSet<Arc<str>>,
    pub broken: Vec<Proof>,
    pub disagreements: Vec<Disagreement>,
}

impl Standing {
    pub fn of_cases(built: &BuiltProblem, cases: &[Case]) -> Result<Standing> {
        let shortcuts = Shortcuts {
            remembers_timeouts: true,
            ..Shortcuts::default()
        };
        let judged = matrix::judge(built, cases, cases, shortcuts)?;
        let mut standing = Standing::default();
        for id in built.runnable() {
            let rows = judged
                .iter()
                .flat_map(|case| &case.rows)
                .filter(|row| row.solution == built[id].name);
            if rows.clone().any(|row| {
                row.verdict.is_failure() || row.verdict == Verdict::Ie || !row.as_expected
            }) {
                standing.caught.push(id);
            } else {
                standing
                    .passing
                    .insert(id, rows.map(|row| row.cpu_ms).sum());
            }
        }
        let checked = judged
            .iter()
            .filter(|case| case.rows.iter().any(|row| row.verdict == Verdict::Ac));
        standing.checked_cases = checked.map(|case| case.record.case.clone()).collect();
        Ok(standing)
    }

    pub fn stress(&mut self, built: &BuiltProblem, cases: &[Case], plan: StressPlan) -> Result<()> {
        if self.passing.len() < 2 {
            return Ok(());
        }
        let mut left_out = self.caught.clone();
        left_out.retain(|id| built.reference() != Some(*id));
        let plan = StressPlan {
            inputs: Some(MOST_INPUTS),
            left_out,
            blames_foreseen_slowness: true,
            ..plan
        };
        match stress::stress(built, cases, &plan, None)? {
            Some(stressed) => self.take_failures(built, stressed),
            None => self.passing.clear(),
        }
        Ok(())
    }

    pub fn take_failures(&mut self, built: &BuiltProblem, stressed: Stressed) {
        for (failure, task) in stressed.failures.into_iter().zip(stressed.failing_tasks) {
            let id = built.ids().find(|id| built[*id].name == failure.solution);
            if let Some(solution) = id.filter(|id| self.passing.remove(id).is_some()) {
                let message = failure.detail.message;
                self.broken.push(Proof {
                    task,
                    gaps: vec![Gap::Solution {
                        solution,
                        verdict: failure.verdict,
                        message,
                    }],
                });
            }
        }
        self.disagreements.extend(stressed.disagreements);
    }

    /// The solutions whose answers are taken, the quickest first.
    pub fn right(&self, built: &BuiltProblem) -> Vec<SolutionId> {
        if built.lacks_reference() || !self.disagreements.is_empty() {
            return Vec::new();
        }
        let mut right = Vec::from_iter(
            self.passing
                .keys()
                .copied()
                .filter(|id| built[*id].solution.is_meant_to_be_right()),
        );
        right.sort_by(|a, b| self.passing[a].total_cmp(&self.passing[b]));
        // A brute force is quick on the cases only because it is spared the large ones.
        right.sort_by_key(|id| is_brute_force(built, *id));
        right
    }

    /// A slip in a brute force is not one that the cases are meant to catch, unless there is no other solution.
    pub fn editable(&self, built: &BuiltProblem, chosen: &[Arc<str>]) -> Vec<SolutionId> {
        let mut editable = self.right(built);
        if editable.iter().any(|id| chosen.contains(&built[*id].name)) {
            editable.retain(|id| chosen.contains(&built[*id].name));
        }
        if editable.iter().any(|id| !is_brute_force(built, *id)) {
            editable.retain(|id| !is_brute_force(built, *id));
        }
        editable.sort();
        editable
    }

    /// How many times as long as the quickest it takes on the cases.
    pub fn slowness(&self, id: SolutionId) -> f64 {
        let quickest = self.passing.values().copied().fold(f64::INFINITY, f64::min);
        (self.passing[&id] + 1.0) / (quickest + 1.0)
    }
}

fn is_brute_force(built: &BuiltProblem, id: SolutionId) -> bool {
    let has_max = built
        .problem
        .reference
        .as_ref()
        .is_some_and(|one| !one.max.is_empty());
    built[id].solution.expectation.is_slow() || has_max && built.reference() == Some(id)
}
