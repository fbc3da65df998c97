//! `ladder new`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::options::Options;
use crate::language::starter;
use crate::model::conclusion::Conclusion;
use crate::model::schema::Param;
use crate::model::signature::parse_signature;
use crate::model::text;
use crate::model::types::Type;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::workspace::competitive_companion::{LARGEST_JSON, ParsedProblem};
use crate::workspace::import::{self, Imported};
use crate::workspace::{Workspace, atomic, baseline, scaffold};

pub const NO_TEMPLATE: &str = "To start each problem from a file of your own, put `template: FILE` \
    in ~/.config/ladder/ladder.yaml, or in a ladder.yaml here.";

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, such as two-sum
    #[arg(value_parser = baseline::check_name)]
    name: String,
    /// Such as 'twoSum(nums: int[], target: int) -> int[]' [default: a stdin/stdout problem]
    #[arg(long, value_parser = parse_signature)]
    signature: Option<(String, Vec<Param>, Type)>,
    /// The starter solution's language
    #[arg(long, default_value = "rust", value_parser = starter::Starter::named)]
    language: starter::Starter,
    /// Make the folder NAME from the JSON that Competitive Companion sends
    #[arg(long, value_name = "FILE", conflicts_with_all = ["signature", "language"])]
    from: Option<PathBuf>,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let workspace = Workspace::find()?;
    if let Some(file) = &args.from {
        return from_file(file, &args.name, &workspace, options, console);
    }
    let root = workspace.root.as_ref().unwrap_or(&workspace.here);
    let cases = root.join("cases").join(&args.name);
    let solutions = root.join("solutions").join(&args.name);
    if let Some(taken) = [&cases, &solutions]
        .into_iter()
        .find(|folder| folder.exists())
    {
        bail!("{} exists already", text::shown(taken));
    }
    let ([problem, case], solution) = match &args.signature {
        Some((name, params, returns)) => (
            scaffold::function(name, params, returns),
            args.language.function(name, params, returns)?,
        ),
        None => (scaffold::stdin(), args.language.program.into()),
    };
    let solution_file = solutions.join(format!("solution.{}", args.language.extension));
    for (path, text) in [
        (cases.join("problem.yaml"), problem),
        (cases.join("basic.yaml"), case),
        (solution_file, solution),
    ] {
        atomic::create(&path, text.as_bytes())?;
        console.show(|page| page.line(PLAIN, &format!("wrote {}", text::shown(&path))));
    }
    console.show(|page| {
        page.line(
            PLAIN,
            &format!("next: edit them, then `ladder judge {0}`; with a second solution, `ladder stress {0}`", args.name),
        )
    });
    Ok(Conclusion::AsExpected)
}

fn from_file(
    file: &Path,
    name: &str,
    workspace: &Workspace,
    options: &Options,
    console: &Console,
) -> Result<Conclusion> {
    let json = text::read(file, LARGEST_JSON)?;
    let problem = ParsedProblem::from_json(json.as_bytes()).with_context(|| text::shown(file))?;
    let templates = workspace.settings()?.templates;
    let imported = import::into(&workspace.here.join(name), &problem, &templates)?;
    announce("", &problem, &imported, options, console);
    if templates.is_empty() {
        console.show(|page| page.paragraph(PLAIN, 0, NO_TEMPLATE));
    }
    Ok(Conclusion::AsExpected)
}

/// Says what was made of a problem, and what to run next. `place` is its place in a contest.
pub fn announce(
    place: &str,
    problem: &ParsedProblem,
    imported: &Imported,
    options: &Options,
    console: &Console,
) {
    let folder = text::shown(&imported.folder);
    let title = problem.title();
    let news = match imported.existed {
        true => format!("{place}{title}: it is in {folder}/ already, and nothing was overwritten"),
        false => format!(
            "{place}{title}: wrote {folder}/ with {}",
            text::counted(problem.tests.len(), "sample")
        ),
    };
    console.show(|page| page.line(PLAIN, &news));
    for caution in &imported.cautions {
        console.complain("warning", &format!("{folder}: {caution}"));
    }
    if problem.is_interactive() {
        return;
    }
    let (first_step, source) = match imported.solutions.first() {
        Some(solution) => ("", text::shown(solution)),
        None => (
            "write a solution there, then ",
            format!("{folder}/main.cpp"),
        ),
    };
    let command = options.repeat(&[]).command("judge", &source, &[]);
    console.show(|page| page.line(PLAIN, &format!("  next: {first_step}{command}")));
}
