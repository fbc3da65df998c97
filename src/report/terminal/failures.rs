//! One failure in full: its input, the difference, what it printed, and how to repeat it.

use std::collections::HashMap;
use std::time::Duration;

use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

use super::page::{BAD, BOLD, DIM, GOOD, NOTABLE, PLAIN, Page, cut};
use crate::model::records::{CaseResult, Detail, ProblemRecord};
use crate::model::text::counted;
use crate::model::verdict::Verdict;
use crate::report::inert;

const FAILURES_SHOWN: usize = 3;
const INPUT_LINES: usize = 12;
const PRINTED_LINES: usize = 16;

/// Writes the commands that repeat a failure.
#[derive(Default)]
pub struct Repeat {
    /// Those of this run that bear on a verdict, such as `--time-limit`.
    pub flags: Vec<String>,
}

impl Repeat {
    /// `arguments` are flags, each followed by its value.
    pub fn command(&self, command: &str, problem: &str, arguments: &[&str]) -> String {
        let flags = self.flags.iter().map(String::as_str);
        let (first, last) = match problem {
            "." if command == "stress" => (vec![], vec![]),
            _ if problem.starts_with('-') => (vec![], vec!["--", problem]),
            _ => (vec![problem], vec![]),
        };
        // A source that stands for the problem is chosen already.
        let arguments = arguments
            .chunks(2)
            .filter(|flag| *flag != ["-s", problem] || !problem.contains('.'));
        let words = ["ladder", command]
            .into_iter()
            .chain(first)
            .chain(arguments.flatten().copied())
            .chain(flags)
            .chain(last);
        shlex::Quoter::new()
            .allow_nul(true)
            .join(words)
            .unwrap_or_default()
    }
}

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
                let witnesses = row.detail.iter().flat_map(|detail| &detail.witnesses);
                let chosen = [&row.solution].into_iter().chain(witnesses);
                let mut arguments: Vec<&str> = chosen.flat_map(|name| ["-s", name]).collect();
                arguments.extend(["--case", &row.case]);
                let command = repeat.command("judge", &problem.problem, &arguments);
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
    if detail.expected.is_empty() && !detail.got.is_empty() {
        page.block("got", &detail.got, PRINTED_LINES);
    } else if detail.expected != detail.got {
        let diff = TextDiff::configure()
            .timeout(Duration::from_millis(200))
            .diff_lines(&detail.expected, &detail.got);
        page.labelled("diff", DIM, "- expected  + got");
        for change in diff.iter_all_changes() {
            let (sign, style) = match change.tag() {
                ChangeTag::Delete => ('-', AnsiColor::Green.on_default()),
                ChangeTag::Insert => ('+', AnsiColor::Red.on_default()),
                ChangeTag::Equal => (' ', PLAIN),
            };
            page.labelled(
                "",
                style,
                &format!("{sign} {}", change.value().trim_end_matches('\n')),
            );
        }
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
