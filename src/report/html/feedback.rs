//! The data of one student's page. Only what is listed here gets onto it.

use serde_json::{Value, json};

use super::{encode, lesson, profiles};
use crate::report::marks::Marks;
use crate::results::records::{
    CaseResult, Explained, Feedback, Header, ProblemRecord, Report, Work,
};

pub fn data(
    report: &Report,
    problem: &ProblemRecord,
    rows: &[&CaseResult],
    feedback: &Feedback,
) -> Value {
    let name = &rows[0].solution;
    let own = ProblemRecord {
        problem: problem.problem.clone(),
        solutions: problem
            .solutions
            .iter()
            .filter(|one| one.solution == *name)
            .cloned()
            .collect(),
        ..ProblemRecord::default()
    };
    let case =
        |row: &&CaseResult| json!({ "case": row.case, "verdict": row.verdict, "ms": row.cpu_ms });
    json!({
        "problem": problem.title.as_deref().unwrap_or(&problem.problem),
        "name": name,
        "marks": Marks::of(report, problem, rows),
        "cases": Value::from_iter(rows.iter().map(case)),
        "source": own.solutions.first().map(|one| encode::source(&one.source)),
        "heat": feedback.profile.as_ref().map(profiles::view_of),
        "race": feedback.race.as_ref().map(|(explained, work)| race(&own, explained, work)),
    })
}

/// `own` has only the student's source. Comments and diffs would show the model's.
fn race(own: &ProblemRecord, explained: &Explained, work: &[Work]) -> Value {
    let bare = work.iter().map(|row| Work {
        header: Header::default(),
        ..row.clone()
    });
    lesson::data(own, explained, &Vec::from_iter(bare))
}
