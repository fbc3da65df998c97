//! Profiles each submission, and traces it beside the model. No secret case is used.

use anyhow::Result;

use super::{Topic, explain};
use crate::compare::{Deadline, Inquiry, Workload};
use crate::judge::{BuiltProblem, Judge, SolutionId, inputs};
use crate::problem::Verdict;
use crate::results::records::{CaseResult, Feedback, Profile};
use crate::workspace::cases::{Case, CaseAnswer};

/// A profiler can make a run a hundred times as long.
const LONGEST_PROFILED_MS: f64 = 300.0;

/// `rows` has each chosen solution's results on the `cases`, and so has the list that is given back.
pub fn feedback(
    built: &BuiltProblem,
    cases: &[Case],
    rows: &[Vec<&CaseResult>],
) -> Result<Vec<Feedback>> {
    let mut all = Vec::from_iter(rows.iter().map(|_| Feedback::default()));
    let is_public = |case: &&Case| !built.problem.is_secret(&case.name);
    for (at, case) in cases.iter().enumerate().filter(|(_, case)| is_public(case)) {
        let mut solutions =
            Vec::from_iter((0..rows.len()).map(|own| (SolutionId(own), rows[own][at].cpu_ms)));
        solutions.retain(|(id, _)| case_to_profile(built, &rows[id.0]) == Some(at));
        for profile in profiles(built, case, solutions)? {
            let own = rows
                .iter()
                .position(|own| own[0].solution == profile.solution);
            own.into_iter()
                .for_each(|own| all[own].profile = Some(profile.clone()));
        }
    }
    let showcase = built.problem.showcase.as_deref();
    let answered = cases
        .iter()
        .filter(is_public)
        .filter(|case| case.answer != CaseAnswer::Missing);
    let case = answered.min_by_key(|case| (Some(&*case.name) != showcase, case.is_from_audit()));
    for (id, feedback) in built.ids().zip(&mut all) {
        let may_be_traced = built[id]
            .source
            .texts()
            .any(|text| text.to_lowercase().contains("trace"));
        if let Some(case) = case.filter(|_| {
            may_be_traced && built[id].program().is_some() && built.problem.interactor.is_none()
        }) {
            let shown = [id].into_iter().chain(model_for(built, id)).collect();
            let topic = Topic {
                shown,
                is_timed: false,
                case: None,
                ..Topic::of_case(built, case, &[])?
            };
            let mut lesson = explain(built, &topic, cases)?;
            lesson
                .work
                .sort_by_key(|row| row.solution != built[id].name);
            let is_traced = lesson
                .work
                .iter()
                .any(|row| row.solution == built[id].name && (row.traced || row.untrue_trace));
            feedback.race = is_traced.then_some((lesson.explained, lesson.work));
        }
    }
    // The verdicts are settled, and a page says for itself what it lacks.
    built.take_notes();
    Ok(all)
}

/// The place of the case that it passed and worked longest on, of those that can be profiled.
fn case_to_profile(built: &BuiltProblem, rows: &[&CaseResult]) -> Option<usize> {
    let suits = |row: &CaseResult| {
        row.verdict == Verdict::Ac
            && row.cpu_ms < LONGEST_PROFILED_MS
            && !built.problem.is_secret(&row.case)
    };
    (0..rows.len())
        .filter(|at| suits(rows[*at]))
        .max_by(|a, b| rows[*a].cpu_ms.total_cmp(&rows[*b].cpu_ms))
}

fn profiles(
    built: &BuiltProblem,
    case: &Case,
    solutions: Vec<(SolutionId, f64)>,
) -> Result<Vec<Profile>> {
    if solutions.is_empty() {
        return Ok(Vec::new());
    }
    let workload = &Workload::of(inputs::load_case(&mut Judge::new(built, 1), case, &[])?);
    let inquiry = Inquiry {
        case: &case.name,
        workload,
        solutions,
        pairs: Vec::new(),
    };
    Ok(inquiry.hold(built, &Deadline::after(None))?.0)
}

/// A model of `within`, in the solution's language if there is one; or else the reference.
fn model_for(built: &BuiltProblem, id: SolutionId) -> Option<SolutionId> {
    let language = |id: SolutionId| built[id].program().map(|one| &one.program.language);
    let models = built
        .problem
        .models
        .iter()
        .filter_map(|model| built.id_of(model));
    let candidates = models
        .chain(built.built_reference())
        .filter(|model| *model != id && language(*model).is_some());
    candidates.min_by_key(|model| language(*model) != language(id))
}
