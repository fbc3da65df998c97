//! `ladder new NAME --from STATEMENT --starter FILE`.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::language::Languages;
use crate::model::conclusion::Conclusion;
use crate::model::limits::MIB;
use crate::model::text::{self, counted};
use crate::paste;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::workspace::{Workspace, atomic};

const LARGEST_STATEMENT: u64 = 2 * MIB;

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
    if cases.exists() {
        bail!("{} exists already", text::shown(&cases));
    }
    let declared = Languages::new(&workspace.settings()?.languages).declared_in(starter)?;
    let page = text::read(statement, LARGEST_STATEMENT)?;
    let pasted = paste::read(&page, &declared).with_context(|| text::shown(statement))?;
    let problem = cases.join("problem.yaml");
    let examples = cases.join("examples.yaml");
    atomic::create(&problem, pasted.problem.as_bytes())?;
    atomic::create(&examples, pasted.cases.as_bytes())?;
    std::fs::create_dir_all(&solutions)
        .with_context(|| format!("cannot make {}", text::shown(&solutions)))?;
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
