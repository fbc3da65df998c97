//! The data of the report's section on an audit.

use serde_json::{Value, json};

use crate::report::holes;
use crate::results::records::{Hole, ProblemRecord, Report};

/// Null for a problem that was not audited.
pub fn data(report: &Report, problem: &ProblemRecord) -> Value {
    let Some(totals) = &problem.audit else {
        return Value::Null;
    };
    let groups = holes::by_input(report, &problem.problem).into_iter();
    json!({
        "effort": holes::effort(totals),
        "gaps": holes::gaps(totals),
        "holes": Value::from_iter(groups.flatten().map(hole)),
    })
}

fn hole(hole: &Hole) -> Value {
    // A page's diff has no space after its sign.
    let diff = holes::diff(hole)
        .into_iter()
        .map(|line| line.replacen(' ', "", 1));
    json!({
        "title": holes::title(hole),
        "description": hole.description,
        "solution": hole.solution,
        "line": hole.line,
        "diff": Vec::from_iter(diff).join("\n"),
        "input": hole.excerpt,
        "expected": hole.expected,
        "got": hole.got,
        "saved": hole.saved,
        "isOpen": hole.is_open(),
    })
}
