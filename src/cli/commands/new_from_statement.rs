//! `ladder new NAME --from STATEMENT`, with `--starter FILE` for LeetCode.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::cli::options::Options;
use crate::import::from_judge;
use crate::import::statement::contest::{self, NoContestStatement};
use crate::import::statement::{self, leetcode};
use crate::language::Languages;
use crate::report::console::Console;
use crate::report::terminal::{PLAIN, Page};
use crate::results::conclusion::Conclusion;
use crate::text::{self, counted};
use crate::workspace::Workspace;
use crate::workspace::store::atomic::NewFolder;

pub fn run(
    name: &str,
    file: &Path,
    starter: &Path,
    workspace: &Workspace,
    console: &Console,
) -> Result<Conclusion> {
    let root = workspace.root.as_ref().unwrap_or(&workspace.here);
    let cases = root.join("cases").join(name);
    let solutions = root.join("solutions").join(name);
    let declared = Languages::new(&workspace.settings()?.languages).declared_in(starter)?;
    let page = text::read(file, statement::LARGEST_STATEMENT)?;
    let pasted = leetcode::read(&page, &declared).with_context(|| text::shown(file))?;
    let problem = cases.join("problem.yaml");
    let examples = cases.join("examples.yaml");
    let new_cases = NewFolder::at(&cases)?;
    new_cases.add("problem.yaml", &pasted.problem)?;
    new_cases.add("examples.yaml", &pasted.cases)?;
    std::fs::create_dir_all(&solutions)
        .with_context(|| format!("cannot make {}", text::shown(&solutions)))?;
    new_cases.finish()?;
    console.show(|page| {
        page.line(PLAIN, &format!("wrote {}", text::shown(&problem)));
        page.line(PLAIN, &format!("wrote {}, with {}", text::shown(&examples), counted(pasted.examples, "example")));
        show_doubts(page, &pasted.notes, &pasted.unread);
        let folder = text::shown(&solutions);
        page.line(PLAIN, &format!("next: put your solutions in {folder}/, then `ladder judge {name}` and `ladder stress {name}`"));
    });
    Ok(Conclusion::AsExpected)
}

fn show_doubts(page: &mut Page, notes: &[String], unread: &[String]) {
    for note in notes {
        page.paragraph(PLAIN, 0, &format!("check: {note}"));
    }
    if !unread.is_empty() {
        page.paragraph(PLAIN, 0, "Nothing enforces these, which are under `unread`, so `stress` may fail a right solution:");
    }
    for line in unread {
        page.paragraph(PLAIN, 2, &format!("- {line}"));
    }
}

pub fn of_contest(
    name: &str,
    file: &Path,
    workspace: &Workspace,
    options: &Options,
    console: &Console,
) -> Result<Conclusion> {
    let page = text::read(file, statement::LARGEST_STATEMENT)?;
    let read = contest::read(&page).map_err(|error| {
        match error.is::<NoContestStatement>() && page.contains("Output") {
            true => {
                anyhow!("{error}; for LeetCode's, give the starter code too, with --starter FILE")
            }
            false => error,
        }
    });
    let problem = read.with_context(|| text::shown(file))?;
    let folder = workspace.here.join(name);
    let shown = text::shown(&folder);
    let (news, solution) = if folder.join("problem.yaml").exists() {
        from_judge::complete(&folder, &problem.parsed, &problem.description)?;
        (format!("completed {shown}/problem.yaml"), None)
    } else {
        let templates = workspace.settings()?.templates;
        let imported = from_judge::into(
            &folder,
            &problem.parsed,
            Some(&problem.description),
            &templates,
        )?;
        for caution in &imported.cautions {
            console.complain("warning", &format!("{shown}: {caution}"));
        }
        let news = format!(
            "wrote {shown}/ with {}",
            counted(problem.parsed.tests.len(), "sample")
        );
        (
            news,
            imported.solutions.first().map(|path| text::shown(path)),
        )
    };
    console.show(|page| {
        page.line(PLAIN, &news);
        if problem.has_format {
            show_doubts(page, &problem.notes, &problem.unread);
        } else if !problem.parsed.is_interactive() {
            let advice = format!(
                "No format that it could read fits the samples. Describe the input in {shown}/problem.yaml, \
                 which has the statement's words under `unread`. If this was copied text, try the saved page."
            );
            page.paragraph(PLAIN, 0, &advice);
        }
        let source = solution.unwrap_or(format!("{shown}/main.cpp"));
        page.line(PLAIN, &format!("next: write your solution, then {}", options.repeat().command("judge", &source, &[])));
    });
    Ok(Conclusion::AsExpected)
}
