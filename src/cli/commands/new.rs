//! `ladder new`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::new_from_statement;
use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::import::competitive_companion::{LARGEST_JSON, ParsedProblem};
use crate::import::from_judge::{self, Imported};
use crate::import::scaffold;
use crate::input::{Function, Interface, parse_signature};
use crate::language::starter;
use crate::report::console::Console;
use crate::report::terminal::PLAIN;
use crate::results::conclusion::Conclusion;
use crate::text;
use crate::workspace::Workspace;
use crate::workspace::cases::CaseInput;
use crate::workspace::store::atomic::NewFolder;
use crate::workspace::store::baseline;

pub const NO_TEMPLATE: &str = "To start each problem from a file of your own, put `template: FILE` \
    in ~/.config/ladder/ladder.yaml, or in a ladder.yaml here.";

#[derive(clap::Args)]
pub struct NewArgs {
    /// The problem's name, such as two-sum
    #[arg(value_parser = baseline::check_name)]
    name: String,
    /// Such as 'twoSum(nums: int[], target: int) -> int[]' [default: a stdin/stdout problem]
    #[arg(long, value_parser = parse_signature)]
    signature: Option<Function>,
    /// The starter solution's language
    #[arg(long, default_value = "rust", value_parser = starter::Starter::named)]
    language: starter::Starter,
    /// Make the folder NAME from a contest's statement, a folder of samples or Competitive Companion's JSON; or, with --starter, a problem from a LeetCode statement
    #[arg(long, value_name = "PATH", conflicts_with_all = ["signature", "language"])]
    from: Option<PathBuf>,
    /// The starter code or a finished solution, which gives the signature for a statement and is not copied
    #[arg(long, value_name = "FILE", requires = "from")]
    starter: Option<PathBuf>,
}

pub fn run(args: &NewArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let workspace = Workspace::find()?;
    if let Some((statement, starter)) = args.from.as_ref().zip(args.starter.as_ref()) {
        return new_from_statement::run(&args.name, statement, starter, &workspace, console);
    }
    match &args.from {
        Some(path)
            if path.is_dir()
                || path
                    .extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case("zip")) =>
        {
            return from_samples(path, &args.name, options, console);
        }
        Some(file) => return from_file(file, &args.name, &workspace, options, console),
        None => {}
    }
    let root = workspace.root.as_ref().unwrap_or(&workspace.here);
    let cases = root.join("cases").join(&args.name);
    let solutions = root.join("solutions").join(&args.name);
    let ([problem, case], solution) = match &args.signature {
        Some(function) => (
            scaffold::function(function)?,
            args.language.function(function)?,
        ),
        None => (scaffold::stdin(), args.language.program.into()),
    };
    let solution_file = format!("solution.{}", args.language.extension);
    let (new_cases, new_solutions) = (NewFolder::at(&cases)?, NewFolder::at(&solutions)?);
    new_cases.add("problem.yaml", &problem)?;
    new_cases.add("basic.yaml", &case)?;
    new_solutions.add(&solution_file, &solution)?;
    new_cases.finish()?;
    new_solutions.finish()?;
    for path in [
        cases.join("problem.yaml"),
        cases.join("basic.yaml"),
        solutions.join(solution_file),
    ] {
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
    if !json.trim_start().starts_with('{') {
        return new_from_statement::of_contest(name, file, workspace, options, console);
    }
    let problem = ParsedProblem::from_json(json.as_bytes()).with_context(|| text::shown(file))?;
    let templates = workspace.settings()?.templates;
    let imported = from_judge::into(&workspace.here.join(name), &problem, None, &templates)?;
    announce("", &problem, &imported, options, console);
    if templates.is_empty() {
        console.show(|page| page.paragraph(PLAIN, 0, NO_TEMPLATE));
    }
    Ok(Conclusion::AsExpected)
}

fn from_samples(
    path: &Path,
    name: &str,
    options: &Options,
    console: &Console,
) -> Result<Conclusion> {
    // A bare name could be taken for one of the workspace's problems.
    let written = Path::new(".").join(path).to_string_lossy().into_owned();
    let mut session = Session::open(options, console, &[])?;
    let loaded = session.one_problem(&[written])?;
    let mut samples = Vec::new();
    for case in &loaded.cases {
        match (case.load(&loaded.problem, &[])?, &loaded.problem.interface) {
            ((CaseInput::Ready(input), answer), Interface::Stdio(_)) => {
                let answer = answer.map(|answer| answer.text().into_owned());
                samples.push((loaded.problem.interface.input_text(&input), answer));
            }
            _ => bail!("{} is not a program's input, stored as text", case.name),
        }
    }
    if samples.is_empty() {
        bail!(
            "{} has no samples, such as 1.in and 1.out",
            text::shown(path)
        );
    }
    for passed_over in session.passed_over(&loaded) {
        ensure!(!passed_over.is_error(), passed_over.message);
        console.complain("warning", &passed_over.message);
    }
    let workspace = Workspace::find()?;
    let imported = from_judge::samples(
        &workspace.here.join(name),
        &samples,
        &workspace.settings()?.templates,
    )?;
    let news = format!(
        "wrote {}/ with {}",
        text::shown(&imported.folder),
        text::counted(samples.len(), "sample")
    );
    console.show(|page| page.line(PLAIN, &news));
    suggest_next(&imported, options, console);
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
    if !problem.is_interactive() {
        suggest_next(imported, options, console);
    }
}

fn suggest_next(imported: &Imported, options: &Options, console: &Console) {
    let folder = text::shown(&imported.folder);
    let of_format = match imported.guess {
        Ok(()) => format!(
            "  to stress it, check the guessed format in {folder}/problem.yaml and fill in each ?"
        ),
        Err(why) => format!(
            "  cannot guess its format, since {why}; to stress it, describe it in {folder}/problem.yaml"
        ),
    };
    if !imported.existed {
        console.show(|page| page.line(PLAIN, &of_format));
    }
    let (first_step, source) = match imported.solutions.first() {
        Some(solution) => ("", text::shown(solution)),
        None => (
            "write a solution there, then ",
            format!("{folder}/main.cpp"),
        ),
    };
    let command = options.repeat().command("judge", &source, &[]);
    console.show(|page| page.line(PLAIN, &format!("  next: {first_step}{command}")));
}
