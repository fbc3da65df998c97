//! Words how far a stress run went, for the terminal and the pages alike.

use crate::results::records::{Reached, Report, SolutionTotals, StressTotals, rows};
use crate::text::{counted, grouped, grouped_signed};

pub fn rows_of<'a>(report: &'a Report, problem: &str) -> Vec<&'a Reached> {
    rows(&report.reached)
        .iter()
        .filter(|row| &*row.problem == problem)
        .collect()
}

/// Why a run had fewer inputs than it was allowed.
pub fn variety(totals: &StressTotals) -> Option<String> {
    if totals.is_whole_space {
        return Some("tried every input that the constraints allow".into());
    }
    (totals.repeats > 0).then(|| {
        format!(
            "left out {} that had been tried already",
            counted(totals.repeats, "input")
        )
    })
}

/// Such as "n 1..200,000".
pub fn span(row: &Reached) -> String {
    if row.least == row.most {
        return format!("{} {}", row.name, grouped_signed(row.most));
    }
    format!(
        "{} {}..{}",
        row.name,
        grouped_signed(row.least),
        grouped_signed(row.most)
    )
}

/// The ends that no input had, such as "n above 300 (of 200,000)".
pub fn not_reached(totals: &StressTotals, reached: &[&Reached]) -> Vec<String> {
    let mut gaps = Vec::new();
    // An end that no input of all has is one that the rules forbid.
    if totals.is_whole_space {
        return gaps;
    }
    for row in reached {
        if let Some(allowed) = row.allowed_least.filter(|allowed| *allowed < row.least) {
            gaps.push(format!(
                "{} below {} (from {})",
                row.name,
                grouped_signed(row.least),
                grouped_signed(allowed)
            ));
        }
        match (row.allowed_least, row.allowed_most) {
            (_, Some(allowed)) if allowed > row.most => {
                gaps.push(format!(
                    "{} above {} (of {})",
                    row.name,
                    grouped_signed(row.most),
                    grouped_signed(allowed)
                ));
            }
            (Some(_), None) => gaps.push(format!(
                "{} above {} (no bound is stated)",
                row.name,
                grouped_signed(row.most)
            )),
            _ => {}
        }
    }
    gaps
}

/// The sizes at which solutions ran but no answer was checked, such as "n above 8".
pub fn not_checked(reached: &[&Reached]) -> Vec<String> {
    let gap = |row: &&Reached| {
        let checked = row.most_checked.filter(|checked| *checked < row.most)?;
        Some(format!("{} above {}", row.name, grouped_signed(checked)))
    };
    reached.iter().filter_map(gap).collect()
}

/// Such as "312 inputs, with n up to 300". Only sizes that others went beyond are named.
pub fn of_solution(totals: &SolutionTotals, reached: &[&Reached]) -> String {
    let short_of = |row: &&Reached| {
        let most = totals
            .most
            .get(&row.name)
            .filter(|most| **most < row.most)?;
        Some(format!("{} up to {}", row.name, grouped_signed(*most)))
    };
    let mut inputs = counted(totals.inputs, "input");
    if totals.passed < totals.inputs {
        inputs += &format!(", {} of them checked", grouped(totals.passed));
    }
    match &Vec::from_iter(reached.iter().filter_map(short_of))[..] {
        [] => inputs,
        sizes => format!("{inputs}, with {}", sizes.join(", ")),
    }
}
