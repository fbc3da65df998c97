//! The data of the heat views, in the report and in the lesson alike.

use serde_json::{Value, json};

use crate::report::profiles::{functions, percent, place, sentence, totals};
use crate::results::records::{Cause, Profile, Report, rows};

/// One view for each cause, and one for each profile that is in no cause.
pub fn views(report: &Report, problem: &str) -> Vec<Value> {
    let profiles = Vec::from_iter(
        rows(&report.profile)
            .iter()
            .filter(|row| &*row.problem == problem),
    );
    let causes = Vec::from_iter(
        rows(&report.causes)
            .iter()
            .filter(|row| &*row.problem == problem),
    );
    let is_in = |cause: &Cause, row: &Profile| {
        row.case == cause.case && [&cause.solution, &cause.against].contains(&&row.solution)
    };
    let paired = causes.iter().map(|cause| {
        let mut pair = Vec::from_iter(profiles.iter().filter(|row| is_in(cause, row)));
        pair.sort_by_key(|row| row.solution != cause.solution);
        let sides = pair.iter().map(|row| side(row, Some(cause)));
        json!({ "case": cause.case, "sentence": sentence(report, cause), "sides": Value::from_iter(sides) })
    });
    let alone = profiles
        .iter()
        .filter(|row| !causes.iter().any(|cause| is_in(cause, row)));
    paired.chain(alone.map(|row| view_of(row))).collect()
}

pub fn view_of(profile: &Profile) -> Value {
    json!({ "case": profile.case, "sentence": null, "sides": [side(profile, None)] })
}

fn side(profile: &Profile, cause: Option<&Cause>) -> Value {
    let name = &*profile.solution;
    let (own, included): (Vec<_>, Vec<_>) =
        profile.lines.iter().partition(|line| line.file == name);
    let elsewhere = included.iter().take(3).map(|line| {
        format!(
            "{} at {}: {}",
            percent(line.share),
            place(name, line),
            line.text
        )
    });
    let notes = [totals(profile)]
        .into_iter()
        .chain(functions(profile))
        .chain(elsewhere);
    let named = cause
        .and_then(|cause| cause.line.as_ref())
        .filter(|line| line.file == name);
    json!({
        "name": name,
        "notes": Value::from_iter(notes),
        "shares": Vec::from_iter(own.iter().map(|line| (line.line, line.share))),
        "namedLine": named.map(|line| line.line),
    })
}
