//! What `list` and `doctor` print.

use std::sync::Arc;

use serde::Serialize;

use super::page::{BAD, BOLD, DIM, GOOD, NOTABLE, PLAIN, Page};
use crate::build::ToolchainHealth;
use crate::process::NoCounter;
use crate::results::records::Warning;
use crate::text::counted;

/// What `list` says of one problem, in the terminal and in the JSON.
#[derive(Serialize)]
pub struct ProblemListing {
    pub problem: Arc<str>,
    pub title: Option<String>,
    /// The function's signature, or "stdin/stdout".
    pub interface: String,
    pub reference: Option<Arc<str>>,
    pub solutions: Vec<Arc<str>>,
    /// For each solution.
    pub expected: Vec<String>,
    pub generators: Vec<String>,
    pub cases: Vec<Arc<str>>,
}

pub fn list(page: &mut Page, listing: &ProblemListing, names_cases: bool) {
    page.put(BOLD, &listing.problem).line(
        PLAIN,
        &listing
            .title
            .as_ref()
            .map(|title| format!(": {title}"))
            .unwrap_or_default(),
    );
    page.paragraph(DIM, 2, &listing.interface);
    let solution = |(name, expected): (&Arc<str>, &String)| {
        let role = if listing.reference.as_ref() == Some(name) {
            "reference"
        } else {
            ""
        };
        vec![
            (PLAIN, name.to_string()),
            (DIM, expected.clone()),
            (DIM, role.into()),
        ]
    };
    page.table(
        "<<<",
        &listing
            .solutions
            .iter()
            .zip(&listing.expected)
            .map(solution)
            .collect::<Vec<_>>(),
    );
    if !listing.generators.is_empty() {
        page.paragraph(
            PLAIN,
            2,
            &format!("generators: {}", listing.generators.join(", ")),
        );
    }
    page.line(
        PLAIN,
        &format!("  {}", counted(listing.cases.len(), "case")),
    );
    if names_cases {
        for case in listing.cases.iter() {
            page.line(PLAIN, &format!("    {case}"));
        }
    }
    page.end_line();
}

/// A language's compiler or interpreter, as `doctor` found it.
pub struct ToolchainRow {
    pub language: String,
    pub path: Option<String>,
    pub version: Option<String>,
    pub health: ToolchainHealth,
}

/// A protection is what it prevents, and what the kernel lacks for it, if anything.
pub fn doctor(
    page: &mut Page,
    toolchains: &[ToolchainRow],
    protections: &[(&str, Option<&str>)],
    low_limits: &[String],
    counter: Result<&str, &NoCounter>,
    cache: &str,
) {
    page.line(BOLD, "toolchains");
    for row in toolchains {
        let language = &row.language;
        let mut found = row.path.clone().unwrap_or_default();
        found.extend(row.version.iter().map(|version| format!(" ({version})")));
        let (style, mark, words) = match &row.health {
            ToolchainHealth::Works => (GOOD, "✓", found),
            ToolchainHealth::Untried => (NOTABLE, "?", found + "; no program was tried"),
            ToolchainHealth::Missing(advice) if row.path.is_none() => {
                (NOTABLE, "-", advice.clone())
            }
            ToolchainHealth::Missing(advice) => (BAD, "✗", advice.clone()),
            ToolchainHealth::Broken(_) => (BAD, "✗", found),
        };
        page.put(style, &format!("  {mark} "))
            .line(PLAIN, &format!("{language:11} {words}"));
        if let ToolchainHealth::Broken(why) = &row.health {
            page.block("", why, 8);
        }
    }
    page.line(BOLD, "the sandbox");
    for (against, lacking) in protections {
        match lacking {
            None => page
                .put(GOOD, "  ✓ ")
                .line(PLAIN, &format!("enforced: no {against}")),
            Some(needs) => page.put(BAD, "  ✗ ").line(
                PLAIN,
                &format!("not enforced: no {against} (needs {needs})"),
            ),
        }
    }
    page.line(BOLD, "this shell's limits");
    if low_limits.is_empty() {
        page.put(GOOD, "  ✓ ")
            .line(PLAIN, "none is lower than a problem's usual limits");
    }
    for limit in low_limits {
        page.put(BAD, "  ✗ ").line(PLAIN, limit);
    }
    page.line(BOLD, "counting instructions, for --count");
    match counter {
        Ok(name) => page
            .put(GOOD, "  ✓ ")
            .line(PLAIN, &format!("by the {name} counter")),
        Err(why) => page.put(NOTABLE, "  - ").line(PLAIN, &why.to_string()),
    }
    page.line(BOLD, "build cache");
    page.line(PLAIN, &format!("  {cache}"));
}

/// Every source that is not judged, a line each. The findings about them name only the first few.
pub fn unclaimed(page: &mut Page, findings: &[Warning]) {
    let mut sources = findings
        .iter()
        .filter(|one| !one.is_error())
        .flat_map(|one| &one.files)
        .peekable();
    if sources.peek().is_some() {
        page.line(BOLD, "sources that no problem claims");
    }
    sources.for_each(|source| page.line(PLAIN, &format!("  {source}")));
}
