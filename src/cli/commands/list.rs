//! `ladder list`.

use anyhow::Result;

use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::input::Interface;
use crate::problem::Turns;
use crate::report::console::Console;
use crate::report::terminal::{self, ProblemListing};
use crate::report::{self};
use crate::results::conclusion::Conclusion;
use crate::results::records::{SCHEMA, Warning};
use crate::workspace::LoadedProblem;

#[derive(clap::Args)]
pub struct ListArgs {
    /// Problems to list; one alone is listed with its cases' names
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn run(args: &ListArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open_quietly(options, console, &args.problems)?;
    let problems = session.problems(&args.problems)?;
    let listings: Vec<ProblemListing> = problems.iter().map(listing).collect();
    let passed_over: Vec<Warning> = problems
        .iter()
        .flat_map(|loaded| session.passed_over(loaded))
        .collect();
    console.show(|page| {
        for listing in &listings {
            terminal::list(page, listing, listings.len() == 1 || options.verbose);
        }
        terminal::warnings(page, &passed_over);
        terminal::unclaimed(page, &session.unloaded);
    });
    if let Some(path) = &options.json {
        let warnings = [&session.unloaded[..], &passed_over].concat();
        let record =
            serde_json::json!({ "schema": SCHEMA, "problems": listings, "warnings": warnings });
        outputs::write(path, |out| report::write_json(&record, out))?;
    }
    Ok(if session.unloaded.iter().any(Warning::is_error) {
        Conclusion::Refused
    } else if (passed_over.iter().chain(&*session.unloaded))
        .any(|one| options.strict || one.is_error())
    {
        Conclusion::Inconclusive
    } else {
        Conclusion::AsExpected
    })
}

fn listing(LoadedProblem { problem, cases, .. }: &LoadedProblem) -> ProblemListing {
    let interface = match &problem.interface {
        Interface::Function(_, signature) if signature.methods().is_empty() => {
            signature.entry.to_string()
        }
        Interface::Function(_, signature) => format!("class {}", signature.entry.head()),
        Interface::Stdio(_) => match problem.interactor.as_ref().map(|one| one.turns) {
            Some(Turns::Live) => "interactive".into(),
            Some(Turns::BetweenPasses) => "multi-pass".into(),
            None => "stdin/stdout".into(),
        },
    };
    let auto = problem.interface.schema().map(|_| "auto".to_string());
    ProblemListing {
        problem: problem.name.clone(),
        title: problem.title.clone(),
        interface,
        reference: problem
            .reference
            .as_ref()
            .map(|reference| reference.solution.name.clone()),
        solutions: problem
            .solutions
            .iter()
            .map(|solution| solution.name.clone())
            .collect(),
        expected: problem
            .solutions
            .iter()
            .map(|solution| solution.expectation.to_string())
            .collect(),
        generators: auto
            .into_iter()
            .chain(
                problem
                    .generators
                    .iter()
                    .map(|generator| generator.name.clone()),
            )
            .collect(),
        cases: cases.iter().map(|case| case.name.clone()).collect(),
    }
}
