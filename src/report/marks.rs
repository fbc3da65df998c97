//! One submission's marks and failures, with all that is secret left out. Whatever is given to a student is made from this.

use serde::Serialize;

use super::culprits::labelled_parts;
use super::files::sheet::reason_in;
use super::findings::no_mark;
use super::scores::{cost_in_words, shown_groups};
use crate::problem::Verdict;
use crate::results::records::{CaseResult, Detail, ProblemRecord, Report};
use crate::text::{clip, listed};

const LONGEST_MESSAGE: usize = 4000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Marks<'a> {
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// Why it was not built, or has no score.
    pub reason: String,
    /// The problem's groups, or else its cases.
    pub parts: Vec<MarkedPart<'a>>,
    /// The first of each verdict.
    pub failures: Vec<ShownFailure<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MarkedPart<'a> {
    pub name: &'a str,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// How many of its cases passed, and what they cost.
    pub note: String,
    #[serde(skip)]
    pub first_failure: Option<ShownFailure<'a>>,
}

#[derive(Serialize)]
pub struct ShownFailure<'a> {
    pub verdict: Verdict,
    pub case: &'a str,
    pub message: String,
    /// The input, the answers and what it printed, each under its label.
    pub texts: Vec<(&'static str, String)>,
}

impl<'a> Marks<'a> {
    /// `rows` are one solution's, case by case.
    pub fn of(report: &Report, problem: &'a ProblemRecord, rows: &[&'a CaseResult]) -> Marks<'a> {
        let name = &rows[0].solution;
        let score = report.score_of(&problem.problem, name);
        let costs = problem.costs_of(name);
        let mut parts = Vec::new();
        for group in shown_groups(problem) {
            let mut own = rows.to_vec();
            own.retain(|row| group.own_cases().any(|case| *case == row.case));
            let passed = own.iter().filter(|row| row.verdict == Verdict::Ac).count();
            let cost = costs.iter().find(|cost| cost.group == group.name);
            let cost = cost.map(|cost| format!("; {}", cost_in_words(cost, group)));
            let needs = match group.needs.is_empty() {
                true => String::new(),
                false => format!("; it scores only if {} passes whole", listed(&group.needs)),
            };
            parts.push(MarkedPart {
                name: &group.name,
                score: score.and_then(|score| score.of_group(&group.name)),
                max_score: group.max_score,
                note: format!(
                    "{passed} of {} cases passed{}{needs}",
                    own.len(),
                    cost.unwrap_or_default()
                ),
                first_failure: first_failure(problem, &own, Verdict::is_failure),
            });
        }
        if parts.is_empty() {
            parts.extend(rows.iter().map(|row| {
                MarkedPart {
                    name: &row.case,
                    score: row.score.or(row.verdict.is_failure().then_some(0.0)),
                    max_score: problem
                        .scoring
                        .as_ref()
                        .and_then(|scoring| scoring.root.worth.of_accepted(None).ok()?),
                    note: row.verdict.to_string(),
                    first_failure: first_failure(problem, &[row], Verdict::is_failure),
                }
            }));
        }
        let mut verdicts = Vec::from_iter(
            rows.iter()
                .map(|row| row.verdict)
                .filter(|verdict| verdict.is_failure()),
        );
        verdicts.sort();
        verdicts.dedup();
        let score_and_max = score.map_or((None, None), |score| (score.score, score.max_score));
        let own = problem.solutions.iter().find(|one| one.solution == *name);
        let reason = match own.and_then(|one| one.unbuilt.as_ref()) {
            Some((_, why)) => clip(why, LONGEST_MESSAGE),
            None if score_and_max.0.is_none() => why_blank(problem, rows, false),
            None => String::new(),
        };
        Marks {
            score: score_and_max.0,
            max_score: score_and_max.1,
            reason,
            parts,
            failures: verdicts
                .into_iter()
                .filter_map(|verdict| first_failure(problem, rows, |own| own == verdict))
                .collect(),
        }
    }
}

/// One that may be shown comes before a secret one. A failed build is no case's.
fn first_failure<'a>(
    problem: &'a ProblemRecord,
    rows: &[&'a CaseResult],
    is_wanted: impl Fn(Verdict) -> bool,
) -> Option<ShownFailure<'a>> {
    let failed = rows
        .iter()
        .filter(|row| is_wanted(row.verdict) && row.verdict != Verdict::Ce);
    let with_cases = failed.filter_map(|row| {
        Some((
            row,
            problem.cases.iter().find(|case| case.case == row.case)?,
        ))
    });
    let (row, case) = with_cases.min_by_key(|(_, case)| case.secret)?;
    let detail = row.detail.as_deref().cloned().unwrap_or_default();
    let (message, texts) = match (case.secret, detail.follows_other_calls) {
        (true, _) => ("This case is secret.".into(), Vec::new()),
        // What it printed may come from a secret case that it was called on before.
        (_, true) => (
            detail.message.lines().last().unwrap_or_default().into(),
            labelled_parts(&case.input, &Detail::default()),
        ),
        _ => (detail.message.clone(), labelled_parts(&case.input, &detail)),
    };
    Some(ShownFailure {
        verdict: row.verdict,
        case: &row.case,
        message,
        texts,
    })
}

/// Why a solution that was run has no points. Only a teacher is told what a run said.
pub fn why_blank(problem: &ProblemRecord, rows: &[&CaseResult], is_for_teacher: bool) -> String {
    let costs = problem.costs_of(&rows[0].solution);
    let unweighed = costs
        .iter()
        .find_map(|cost| Some(no_mark(&cost.group, cost.unweighed.as_ref()?)));
    let unjudged = rows
        .iter()
        .find(|row| row.verdict != Verdict::Ac && !row.verdict.is_failure());
    let row = match (unjudged, unweighed) {
        (None, Some(why)) => return why,
        _ => unjudged.or(rows.iter().find(|row| row.verdict.is_failure())),
    };
    let Some(row) = row else {
        return "not every case was chosen".into();
    };
    let why = row
        .detail
        .as_ref()
        .filter(|_| is_for_teacher)
        .map(|detail| reason_in(&detail.message));
    format!(
        "{} on {}: {}",
        row.verdict,
        row.case,
        why.unwrap_or_default()
    )
    .trim_end_matches([' ', ':'])
    .into()
}
