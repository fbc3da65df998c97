//! The table of a problem's scores, in words, for the terminal and the report alike.

use serde::Serialize;

use super::findings::no_mark;
use crate::problem::{Group, Objective, Verdict, Within};
use crate::results::records::{CaseResult, GroupCost, ProblemRecord, Report};
use crate::text::decimal;

const UNKNOWN: &str = "?";

/// A row for each solution. The parts are the groups, or in an optimisation problem the cases.
#[derive(Serialize)]
pub struct ScoreTable {
    pub caption: String,
    pub headings: Vec<String>,
    pub parts: Vec<String>,
    pub rows: Vec<ScoreRow>,
}

#[derive(Serialize)]
pub struct ScoreRow {
    pub solution: String,
    pub totals: Vec<ScoreCell>,
    pub parts: Vec<ScoreCell>,
}

/// The flag says that no solution could have done better, or that none did.
#[derive(Serialize)]
pub struct ScoreCell(pub String, pub bool);

/// The groups that have cases of their own, and that are worth something.
pub fn shown_groups(problem: &ProblemRecord) -> Vec<&Group> {
    let mut groups = problem
        .scoring
        .as_ref()
        .map(|scoring| scoring.root.all())
        .unwrap_or_default();
    let ignores_sample = groups.first().is_some_and(|root| root.counts_last_only);
    groups.retain(|group| {
        let is_ignored = ignores_sample && group.name.split('/').next() == Some("sample");
        !group.name.is_empty()
            && !is_ignored
            && group.max_score != Some(0.0)
            && group.own_cases().next().is_some()
    });
    groups
}

pub fn table(report: &Report, problem: &ProblemRecord) -> Option<ScoreTable> {
    let scoring = problem.scoring.as_ref()?;
    let groups = shown_groups(problem);
    let titled = |name: &str, most: Option<f64>| match most {
        Some(most) => format!("{name} ({})", decimal(most)),
        None => name.into(),
    };
    let mut table = ScoreTable {
        caption: match scoring.objective {
            None => "points, with the full score in brackets".into(),
            Some(Objective::Maximize) => {
                "more is better; under each case is the share of the best score on it".into()
            }
            Some(Objective::Minimize) => {
                "less is better; under each case is the best score as a share of this one".into()
            }
        },
        headings: vec![titled("total", scoring.root.max_score)],
        parts: groups
            .iter()
            .map(|group| titled(group.name.trim_start_matches("secret/"), group.max_score))
            .collect(),
        rows: Vec::new(),
    };
    if scoring.objective.is_some() {
        table.headings.push("mean share".into());
        table.parts = problem
            .cases
            .iter()
            .map(|case| case.case.to_string())
            .collect();
    }
    for rows in report.rows_by_solution(problem) {
        let score = report.score_of(&problem.problem, &rows[0].solution)?;
        let mut row = ScoreRow {
            solution: score.solution.to_string(),
            totals: vec![points(score.score, score.max_score)],
            parts: groups
                .iter()
                .map(|group| points(score.of_group(&group.name), group.max_score))
                .collect(),
        };
        let costs = problem.costs_of(&score.solution);
        for (cell, group) in row.parts.iter_mut().zip(&groups) {
            if let Some(ratio) = costs
                .iter()
                .find(|cost| cost.group == group.name)
                .and_then(|cost| cost.ratio)
            {
                cell.0 = format!("({ratio:.1}×) {}", cell.0);
            }
        }
        if scoring.objective.is_some() {
            row.totals.push(share(score.share));
            row.parts = rows.iter().map(|row| share_on_case(row)).collect();
        }
        table.rows.push(row);
    }
    for group in &groups {
        if let Some(Within { times, of, .. }) = &group.within {
            table.caption += &format!(
                "; {} needs a cost of at most {}× that of {}",
                group.name,
                decimal(*times),
                of.join(" or ")
            );
        }
    }
    let mut cells = table
        .rows
        .iter()
        .flat_map(|row| row.totals.iter().chain(&row.parts));
    if cells.any(|cell| cell.0 == UNKNOWN) {
        table.caption += match scoring.objective {
            Some(Objective::Minimize) => "; ? means that a case failed or was not judged",
            None if !problem.costs.is_empty() => {
                "; ? means that a case was not judged, or that a cost does not decide"
            }
            Some(Objective::Maximize) | None => "; ? means that a case was not judged",
        };
    }
    (!table.rows.is_empty()).then_some(table)
}

/// Such as "14.2 times the instructions of model.py, and at most 10 earn the points".
pub fn cost_in_words(cost: &GroupCost, group: &Group) -> String {
    let times = group
        .within
        .as_ref()
        .map(|within| decimal(within.times))
        .unwrap_or_default();
    let measure = if cost.unit.as_deref() == Some("instructions") {
        "instructions"
    } else {
        "time"
    };
    let measured = cost.ratio.zip(cost.of.as_ref()).map(|(ratio, model)| {
        format!("{ratio:.2} times the {measure} of {model}, and at most {times} earn the points")
    });
    let blank = cost.unweighed.as_ref().map(|why| no_mark(&cost.group, why));
    Vec::from_iter(measured.into_iter().chain(blank)).join("; ")
}

fn points(score: Option<f64>, most: Option<f64>) -> ScoreCell {
    let text = score.map_or(UNKNOWN.into(), decimal);
    let is_full = most.is_some_and(|most| decimal(most) == text);
    ScoreCell(text, is_full)
}

/// A share is rounded down, so that only the best shows 100%.
fn share(share: Option<f64>) -> ScoreCell {
    let percent = |share: f64| format!("{}%", decimal((share * 1000.0 + 1e-9).floor() / 10.0));
    ScoreCell(share.map_or(UNKNOWN.into(), percent), share == Some(1.0))
}

fn share_on_case(row: &CaseResult) -> ScoreCell {
    match (row.verdict, row.share) {
        (Verdict::Ac, Some(_)) => share(row.share),
        (verdict, _) => ScoreCell(verdict.to_string(), false),
    }
}
