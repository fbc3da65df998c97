//! Finds the right answer where the case gives none: the reference's, or else the majority's.

use anyhow::Result;

use super::{Runner, Task};
use crate::model::problem::Answer;

pub enum Truth {
    /// The entrants that gave it, the reference first. There may be only the reference.
    Given(Vec<usize>),
    /// Entrants grouped by answer, where no group is the largest.
    Tied(Vec<Vec<usize>>),
    /// There is no reference, and at most one answer or none that is sound.
    Unknown,
}

impl Truth {
    /// The answers that there is nothing to hold to, and that the vote has not found sound.
    pub fn unvouched<'a>(&self, answers: &[Option<&'a Answer>]) -> Vec<(usize, &'a Answer)> {
        let is_vouched = |at: usize| match self {
            Truth::Given(_) => true,
            Truth::Tied(camps) => camps.iter().any(|camp| camp.contains(&at)),
            Truth::Unknown => false,
        };
        let left = (0..answers.len()).filter(|at| !is_vouched(*at));
        left.filter_map(|at| Some((at, answers[at]?))).collect()
    }
}

impl Runner<'_> {
    /// `answers` has one place for each entrant. One that is not sound has no say.
    pub fn truth(&mut self, task: &Task, answers: &[Option<&Answer>]) -> Result<Truth> {
        let built_problem = self.built_problem;
        if let Some(reference) = built_problem.reference
            && let Some(answer) = answers[reference]
            && self.is_sound(task, answer)?
        {
            return Ok(Truth::Given(vec![reference]));
        }
        // With two, one that should be right still shows up one that should be wrong.
        if answers.iter().flatten().count() < 2 {
            return Ok(Truth::Unknown);
        }
        let mut camps: Vec<(&Answer, Vec<usize>)> = Vec::new();
        let voters = (0..answers.len()).filter(|at| {
            built_problem.entrants[*at]
                .solution
                .expectation
                .has_a_vote()
        });
        'voters: for (voter, answer) in voters.filter_map(|at| Some((at, answers[at]?))) {
            for (first, members) in &mut camps {
                if self.agree(task, first, answer)? {
                    members.push(voter);
                    continue 'voters;
                }
            }
            if self.is_sound(task, answer)? {
                camps.push((answer, vec![voter]));
            }
        }
        let mut camps: Vec<Vec<usize>> = camps.into_iter().map(|(_, members)| members).collect();
        camps.sort_by_key(|members| std::cmp::Reverse(members.len()));
        Ok(match camps.as_slice() {
            [] => Truth::Unknown,
            [first, second, ..] if first.len() == second.len() => Truth::Tied(camps),
            [..] => Truth::Given(camps.swap_remove(0)),
        })
    }
}
