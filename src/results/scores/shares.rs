//! Adds the scores to a report, and each result's share of the best.

use std::collections::HashMap;
use std::sync::Arc;

use super::total::share_of_best;
use crate::problem::{Objective, Verdict};
use crate::results::records::{CaseResult, ProblemRecord, Report, SolutionScore, append};

impl Report {
    /// Adds the scores of the problem at this place, whose rows are all there.
    pub fn add_scores(&mut self, at: usize) {
        let problem = &self.problems[at];
        let Some(scoring) = &problem.scoring else {
            return;
        };
        if let Some(objective) = scoring.objective {
            let rows = self.results.iter_mut().flatten();
            add_shares(
                rows.filter(|row| row.problem == problem.problem).collect(),
                objective,
            );
        }
        let mut scores = Vec::new();
        for rows in self.rows_by_solution(problem) {
            let mut groups = scoring.totals(&rows, &problem.costs_of(&rows[0].solution));
            let whole = groups.remove(0);
            scores.push(SolutionScore {
                problem: problem.problem.clone(),
                solution: rows[0].solution.clone(),
                score: whole.score,
                max_score: whole.max_score,
                share: scoring.objective.and_then(|_| mean_share(&rows)),
                groups,
            });
        }
        append(&mut self.scores, scores);
    }

    /// The rows of each of the problem's solutions that has any, in the solutions' order.
    pub fn rows_by_solution(&self, problem: &ProblemRecord) -> Vec<Vec<&CaseResult>> {
        let mut by_name: HashMap<&str, Vec<&CaseResult>> = HashMap::new();
        for row in self.results_of(&problem.problem) {
            by_name.entry(&row.solution).or_default().push(row);
        }
        let solutions = problem.solutions.iter();
        solutions
            .filter_map(|one| by_name.remove(&*one.solution))
            .collect()
    }

    pub fn score_of(&self, problem: &str, solution: &str) -> Option<&SolutionScore> {
        let mut scores = self.scores.iter().flatten();
        scores.find(|row| &*row.solution == solution && &*row.problem == problem)
    }
}

fn add_shares(rows: Vec<&mut CaseResult>, objective: Objective) {
    let mut best: HashMap<Arc<str>, f64> = HashMap::new();
    for row in rows.iter().filter(|row| row.verdict == Verdict::Ac) {
        if let Some(score) = row.score {
            let best = best.entry(row.case.clone()).or_insert(score);
            *best = match objective {
                Objective::Maximize => best.max(score),
                Objective::Minimize => best.min(score),
            };
        }
    }
    for row in rows {
        if let Some(score) = row.score {
            row.share = Some(match row.verdict {
                Verdict::Ac => share_of_best(score, best[&row.case]),
                _ => 0.0,
            });
        }
        // No number stands for a failure where less is better.
        if objective == Objective::Minimize && row.verdict != Verdict::Ac {
            row.score = None;
        }
    }
}

fn mean_share(rows: &[&CaseResult]) -> Option<f64> {
    let is_judged = |row: &&CaseResult| row.verdict == Verdict::Ac || row.verdict.is_failure();
    let shares: Vec<f64> = rows.iter().filter_map(|row| row.share).collect();
    (rows.iter().all(is_judged) && !shares.is_empty())
        .then(|| shares.iter().sum::<f64>() / shares.len() as f64)
}
