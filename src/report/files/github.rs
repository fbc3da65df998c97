//! What GitHub Actions is told: an annotation for each failure, and the step's summary.

use std::path::Path;

use super::tables::markdown_text;
use crate::report::culprits::{self, Culprit, ProblemTally};
use crate::report::inert;
use crate::report::summary::Summary;
use crate::results::records::Report;
use crate::text::{clip, counted};

/// GitHub shows no more errors than this for a step, and no more of each message.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_MESSAGE: usize = 4000;
/// These keep the summary well below GitHub's 1 MiB, even where every character has to be escaped.
const MOST_ROWS: usize = 200;
const LONGEST_CELL: usize = 200;
const MOST_IN_FULL: usize = 20;

/// The runner's commands, a line each.
pub fn annotations(report: &Report) -> String {
    let culprits = culprits::of(report);
    let summary = Summary::of(report);
    let is_cut = culprits.len() > MOST_ANNOTATIONS;
    let shown = culprits.iter().take(MOST_ANNOTATIONS - usize::from(is_cut));
    let mut lines = String::from_iter(shown.map(annotation));
    if is_cut || culprits.is_empty() && !summary.has_passed {
        lines += &format!("::error title=ladder::{}\n", as_message(&summary.line()));
    }
    lines
}

fn annotation(culprit: &Culprit) -> String {
    let mut properties = String::new();
    if culprit.solution.is_some() {
        let line = line_in(&culprit.evidence, &culprit.place).unwrap_or(1);
        properties = format!(
            "file={},line={line},",
            as_property(&from_checkout(&culprit.place))
        );
    }
    let title = as_property(&clip(
        &format!("{}: {}", culprit.problem, culprit.what),
        LONGEST_CELL,
    ));
    let message = if culprit.evidence.is_empty() {
        &culprit.what
    } else {
        &culprit.evidence
    };
    format!(
        "::error {properties}title={title}::{}\n",
        as_message(&clip(message, LONGEST_MESSAGE))
    )
}

/// GitHub knows a file by its path from the top of the checkout, wherever the step runs.
fn from_checkout(file: &str) -> String {
    let path = std::path::absolute(file).unwrap_or_default();
    let checkout =
        std::env::var_os("GITHUB_WORKSPACE").and_then(|top| Path::new(&top).canonicalize().ok());
    let below = checkout.and_then(|top| Some(path.strip_prefix(top).ok()?.display().to_string()));
    below.unwrap_or(file.into())
}

/// The line of the file that a compiler's message starts with, or that a traceback ends with.
fn line_in(message: &str, file: &str) -> Option<u32> {
    let name = regex::escape(Path::new(file).file_name()?.to_str()?);
    let number = |found: regex::Captures| found[1].parse().ok();
    let in_traceback = regex::Regex::new(&format!(r#"{name}", line (\d+)"#)).ok()?;
    let in_message = regex::Regex::new(&format!(r"{name}[:(](\d+)")).ok()?;
    in_traceback
        .captures_iter(message)
        .last()
        .or_else(|| in_message.captures(message))
        .and_then(number)
}

fn as_message(text: &str) -> String {
    inert(text).replace('%', "%25").replace('\n', "%0A")
}

fn as_property(text: &str) -> String {
    as_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// Spells out what the runner would take for a command in a line that is only meant to be read.
pub fn without_commands(text: &str) -> String {
    let defuse = |line: &str| {
        let plain = anstream::adapter::strip_str(line).to_string();
        match plain.trim_start().starts_with("::") {
            true => line.replacen(':', "\\x3a", 1),
            false => line.into(),
        }
    };
    String::from_iter(text.split_inclusive('\n').map(defuse)).replace("##[", "##\\x5b")
}

/// In Markdown.
pub fn step_summary(report: &Report) -> String {
    let summary = Summary::of(report);
    let culprits = culprits::of(report);
    let mark = if summary.has_passed { "✓" } else { "✗" };
    let mut page = format!(
        "### ladder {}\n\n{mark} {}\n\n",
        report.command,
        summary.line()
    );
    if let Some(tally) = ProblemTally::of(report, &culprits) {
        page += &format!("{}\n\n", tally.line());
    }
    if !culprits.is_empty() {
        page += "| | Where | What |\n|---|---|---|\n";
    }
    let cell = |text: &str| markdown_text(&clip(text, LONGEST_CELL));
    for one in culprits.iter().take(MOST_ROWS) {
        let mark = if one.is_at_fault() { "✗" } else { "?" };
        page += &format!(
            "| {mark} | {} | {} |\n",
            cell(&one.title()),
            cell(&one.what)
        );
    }
    if culprits.len() > MOST_ROWS {
        page += &format!(
            "\nThe log has {}.\n",
            counted(culprits.len() - MOST_ROWS, "more failure")
        );
    }
    for one in culprits
        .iter()
        .filter(|one| !one.evidence.is_empty())
        .take(MOST_IN_FULL)
    {
        page += &format!("\n**{}**\n\n", cell(&one.title()));
        // Unlike a fence, an indented block cannot be closed by what it holds.
        let evidence = inert(&clip(&one.evidence, LONGEST_MESSAGE / 2));
        page.extend(evidence.lines().map(|line| format!("    {line}\n")));
    }
    page + "\n"
}
