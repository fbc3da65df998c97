//! `ladder new NAME --from STATEMENT --starter FILE`.

use std::path::Path;

use anyhow::{Context, Result};

use crate::import::leetcode;
use crate::language::Languages;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::results::conclusion::Conclusion;
use crate::text::{self, counted};
use crate::workspace::Workspace;
use crate::workspace::store::atomic::NewFolder;

pub fn run(
    name: &str,
    statement: &Path,
    starter: &Path,
    workspace: &Workspace,
    console: &Console,
) -> Result<Conclusion> {
    let root = workspace.root.as_ref().unwrap_or(&workspace.here);
    let cases = root.join("cases").join(name);
    let solutions = root.join("solutions").join(name);
    let declared = Languages::new(&workspace.settings()?.languages).declared_in(starter)?;
    let page = text::read(statement, leetcode::LARGEST_STATEMENT)?;
    let pasted = leetcode::read(&page, &declared).with_context(|| text::shown(statement))?;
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
        for note in &pasted.notes {
            page.paragraph(PLAIN, 0, &format!("check: {note}"));
        }
        if !pasted.unread.is_empty() {
            page.paragraph(PLAIN, 0, "Nothing enforces these, which are under `unread`, so `stress` may fail a right solution:");
        }
        for line in &pasted.unread {
            page.paragraph(PLAIN, 2, &format!("- {line}"));
        }
        let folder = text::shown(&solutions);
        page.line(PLAIN, &format!("next: put your solutions in {folder}/, then `ladder judge {name}` and `ladder stress {name}`"));
    });
    Ok(Conclusion::AsExpected)
}
