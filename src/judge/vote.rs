//! Finds the right answer where the case gives none: the reference's, or else the majority's.

use anyhow::Result;

use super::{Runner, Task};
use crate::model::problem::Answer;

pub enum Truth {
    /// The entrants that gave it, the reference first. There may be only the reference.
    Given(Vec<usize>),
    /// Entrants grouped by answer, where no group is the largest.
    Tied(Vec<Vec<usize>>),
    /// There is at most one answer, and no reference.
    Unknown,
}

impl Runner<'_> {
    /// `answers` has one place for each entrant.
    pub fn truth(&mut self, task: &Task, answers: &[Option<&Answer>]) -> Result<Truth> {
        let contest = self.contest;
        let given =
            |at: usize| answers[at].filter(|answer| !matches!(answer, Answer::Malformed(_)));
        if let Some(reference) = contest.reference.filter(|at| given(*at).is_some()) {
            return Ok(Truth::Given(vec![reference]));
        }
        let mut camps: Vec<(&Answer, Vec<usize>)> = Vec::new();
        let voters =
            (0..answers.len()).filter(|at| contest.entrants[*at].solution.expectation.has_a_vote());
        'voters: for (voter, answer) in voters.filter_map(|at| Some((at, given(at)?))) {
            for (first, members) in &mut camps {
                if self.agree(task, first, answer)? {
                    members.push(voter);
                    continue 'voters;
                }
            }
            camps.push((answer, vec![voter]));
        }
        let mut camps: Vec<Vec<usize>> = camps.into_iter().map(|(_, members)| members).collect();
        camps.sort_by_key(|members| std::cmp::Reverse(members.len()));
        Ok(match camps.as_slice() {
            [] => Truth::Unknown,
            [first, second, ..] if first.len() == second.len() => Truth::Tied(camps),
            // A lone solution that should be right still shows up those that should be wrong.
            [_] if answers.iter().flatten().count() == 1 => Truth::Unknown,
            [..] => Truth::Given(camps.swap_remove(0)),
        })
    }
}
