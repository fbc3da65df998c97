//! The timings as Markdown or CSV.

use std::io::{self, Write};

use crate::report::{costs, inert_name, units};
use crate::results::records::{Report, rows};

pub fn write_markdown(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let cost = if report.counter.is_some() {
        "Instructions"
    } else {
        "Median"
    };
    writeln!(
        out,
        "| Problem | Case | Solution | {cost} | Ratio (99% interval) | Slower | Memory |"
    )?;
    writeln!(out, "|---|---|---|--:|--:|---|--:|")?;
    let rankings = report
        .problems
        .iter()
        .flat_map(|problem| costs::rankings(report, problem));
    for ranking in rankings {
        for (place, row) in ranking.rows.iter().enumerate() {
            let [problem, case, solution] =
                [&row.problem, &row.case, &row.solution].map(|name| markdown_text(name));
            writeln!(
                out,
                "| {problem} | {case} | {solution} | {} | {} | {} | {} |",
                costs::cost(row.median_ms, row.instructions),
                ranking.ratio(place),
                if row.slower { "yes" } else { "no" },
                units::memory(row.memory_kib)
            )?;
        }
    }
    Ok(())
}

pub fn write_csv(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "problem",
        "case",
        "solution",
        "median_ms",
        "ratio",
        "ratio_low",
        "ratio_high",
        "slower",
        "memory_kib",
        "startup_ms",
        "instructions",
    ])?;
    for row in rows(&report.timings) {
        let [problem, case, solution] =
            [&row.problem, &row.case, &row.solution].map(|name| without_formula(name));
        csv.serialize((
            problem,
            case,
            solution,
            row.median_ms,
            row.ratio,
            row.ratio_low,
            row.ratio_high,
            row.slower,
            row.memory_kib,
            row.startup_ms,
            row.instructions,
        ))?;
    }
    csv.flush()
}

/// An underscore between two letters has no meaning in Markdown, and most names have one.
pub(super) fn markdown_text(name: &str) -> String {
    let letters: Vec<char> = inert_name(name).chars().collect();
    let is_letter = |at: usize| {
        letters
            .get(at)
            .is_some_and(|letter| letter.is_alphanumeric())
    };
    let escape = |(at, letter): (usize, &char)| match letter {
        '_' if is_letter(at.wrapping_sub(1)) && is_letter(at + 1) => letter.to_string(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | ':' | '@' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    letters.iter().enumerate().map(escape).collect()
}

/// A leading apostrophe stops a spreadsheet from reading a formula.
fn without_formula(name: &str) -> String {
    let name = inert_name(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{name}")
    } else {
        name
    }
}

/// A name as text that a spreadsheet makes no formula, number or date of, as it would of a student's
/// number that starts with 0.
pub fn spreadsheet_text(name: &str) -> String {
    const MOST_EXACT_DIGITS: usize = 15;
    let name = without_formula(name);
    let is_plain_number = name.len() <= MOST_EXACT_DIGITS
        && name
            .parse::<u64>()
            .is_ok_and(|number| number.to_string() == name);
    let is_numeric = name.starts_with(|first: char| first.is_ascii_digit())
        && name
            .chars()
            .all(|letter| letter.is_ascii_digit() || ".,-/:eE%".contains(letter));
    if is_numeric && !is_plain_number {
        format!("'{name}")
    } else {
        name
    }
}
