//! One submission's `results.json` for Gradescope.

use serde_json::{Value, json};

use crate::report::culprits::as_plain_text;
use crate::report::inert;
use crate::report::marks::{MarkedPart, Marks};
use crate::results::records::Report;

/// Gradescope has no blank mark, so a part that is open counts for nothing, and the first line says so.
pub fn results(report: &Report) -> Option<Value> {
    let problem = report.problems.first()?;
    let marks = Marks::of(report, problem, report.rows_by_solution(problem).first()?);
    let decided: f64 = marks.parts.iter().filter_map(|part| part.score).sum();
    let heading = match marks.score {
        Some(_) => "",
        None => {
            "NOT FULLY MARKED: the score leaves out what could not be decided, and is not final.\n"
        }
    };
    Some(json!({
        "score": marks.score.unwrap_or(decided + 0.0),
        "output": inert(&format!("{heading}{}", marks.reason)),
        "output_format": "text",
        "tests": Value::from_iter(marks.parts.iter().map(test)),
    }))
}

fn test(part: &MarkedPart) -> Value {
    let failure = part.first_failure.as_ref().map(|failure| {
        format!(
            "\n\n{} on {}\n{}",
            failure.verdict,
            failure.case,
            as_plain_text(&failure.message, &failure.texts)
        )
    });
    let is_full = part.score.is_some_and(|score| {
        part.max_score
            .is_none_or(|most| score >= most - crate::problem::ROUNDING)
    });
    let mut test = json!({
        "name": inert(part.name),
        "name_format": "text",
        "score": part.score,
        "max_score": part.max_score,
        "status": if is_full && failure.is_none() { "passed" } else { "failed" },
        "output": inert(&(part.note.clone() + &failure.unwrap_or_default())),
        "output_format": "text",
        "visibility": "visible",
    });
    test.as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null()));
    test
}
