//! One failure in full: its input, the difference, what it printed, and how to repeat it.

use std::collections::HashMap;

use anstyle::AnsiColor;

use super::page::{BAD, BOLD, DIM, GOOD, NOTABLE, PLAIN, Page, cut};
use crate::problem::Verdict;
use crate::report::repeat::Repeat;
use crate::report::{diff, inert};
use crate::results::records::{CaseResult, Detail, ProblemRecord};
use crate::text::counted;

const FAILURES_SHOWN: usize = 3;
const INPUT_LINES: usize = 12;
const PRINTED_LINES: usize = 16;

/// `rows` has each solution's results.
pub fn of_cases(
    page: &mut Page,
    problem: &ProblemRecord,
    rows: &[&[&CaseResult]],
    repeat: &Repeat,
    is_verbose: bool,
) {
    let inputs: HashMap<&str, &str> = problem
        .cases
        .iter()
        .map(|case| (&*case.case, case.input.as_str()))
        .collect();
    let is_verbose = is_verbose || problem.cases.len() == 1;
    let mut has_hidden_prints = false;
    for own in rows {
        let has_news = |row: &&&CaseResult| !row.as_expected || is_verbose && row.detail.is_some();
        let shown: Vec<&&CaseResult> = own
            .iter()
            .filter(|row| ![Verdict::Ce, Verdict::Skipped].contains(&row.verdict))
            .filter(has_news)
            .collect();
        let most = if is_verbose {
            usize::MAX
        } else {
            FAILURES_SHOWN
        };
        for row in shown.iter().take(most) {
            let style = if !row.as_expected {
                BAD
            } else if row.verdict == Verdict::Ac {
                GOOD
            } else {
                NOTABLE
            };
            page.put(style, row.verdict.name())
                .line(BOLD, &format!(" {} on {}", row.solution, row.case));
            describe(
                page,
                inputs.get(&*row.case).copied().unwrap_or_default(),
                row.detail.as_deref().unwrap_or(&Detail::default()),
            );
            if !row.as_expected {
                let command = repeat.of_run(row, &row.case);
                page.put(DIM, "  repeat   ").line(PLAIN, &command);
            }
            page.end_line();
        }
        if let Some(more) = shown.len().checked_sub(most).filter(|more| *more > 0) {
            page.paragraph(
                DIM,
                0,
                &format!(
                    "{} also fails {}; --verbose shows all.",
                    own[0].solution,
                    counted(more, "other case")
                ),
            );
            page.end_line();
        }
        let printed = |detail: &Detail| !detail.stderr.is_empty() || !detail.stdout.is_empty();
        has_hidden_prints |= !is_verbose
            && own.iter().any(|row| {
                row.verdict == Verdict::Ac && row.detail.as_deref().is_some_and(printed)
            });
    }
    if has_hidden_prints {
        page.paragraph(
            DIM,
            0,
            "Some accepted runs printed to stderr or left debug prints; --verbose shows them.",
        );
    }
}

pub fn describe(page: &mut Page, input: &str, detail: &Detail) {
    page.paragraph(PLAIN, 2, &detail.message);
    if !detail.sanitizer.is_empty() {
        page.labelled("fault", NOTABLE, &detail.sanitizer);
    }
    show_input(page, input);
    if detail.has_difference() {
        page.labelled("diff", DIM, "- expected  + got");
        for (sign, line) in diff::of_answers(&detail.expected, &detail.got) {
            let style = match sign {
                '-' => AnsiColor::Green.on_default(),
                '+' => AnsiColor::Red.on_default(),
                _ => PLAIN,
            };
            page.labelled("", style, &format!("{sign} {line}"));
        }
    } else {
        page.block("got", &detail.got, PRINTED_LINES);
    }
    if !detail.transcript.is_empty() {
        page.labelled("talk", DIM, "< to the solution  > from it");
        page.block("", &detail.transcript, 2 * PRINTED_LINES);
    }
    page.block("trees", &detail.drawing, 2 * PRINTED_LINES);
    page.block("stdout", &detail.stdout, PRINTED_LINES);
    page.block("stderr", &detail.stderr, PRINTED_LINES);
}

pub fn show_input(page: &mut Page, input: &str) {
    let width = page.width - 11;
    let clipped: String = input
        .lines()
        .map(|line| cut(&inert(line), width) + "\n")
        .collect();
    page.block("input", &clipped, INPUT_LINES);
}
