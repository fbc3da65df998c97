//! `ladder list`.

use anyhow::Result;

use super::options::Options;
use super::outputs;
use super::session::Session;
use crate::model::problem::Interface;
use crate::model::records::{Conclusion, SCHEMA};
use crate::report::terminal::{self, Listing};
use crate::report::{self, console::Console};
use crate::workspace::LoadedProblem;

#[derive(clap::Args)]
pub struct Args {
    /// List one problem, with its cases' names
    problem: Option<String>,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open_quietly(options, console)?;
    let listings: Vec<Listing> = session
        .problems(args.problem.as_deref())?
        .iter()
        .map(listing)
        .collect();
    console.show(|page| {
        listings.iter().for_each(|listing| {
            terminal::list(page, listing, listings.len() == 1 || options.verbose)
        })
    });
    if let Some(path) = &options.json {
        outputs::write(path, |out| {
            report::write_json(
                &serde_json::json!({ "schema": SCHEMA, "problems": listings }),
                out,
            )
        })?;
    }
    Ok(Conclusion::AsExpected)
}

fn listing(LoadedProblem { problem, cases, .. }: &LoadedProblem) -> Listing {
    let interface = match &problem.interface {
        Interface::Function(schema, signature) => {
            let params: Vec<String> = schema
                .params
                .iter()
                .map(|param| format!("{}: {}", param.name, param.ty))
                .collect();
            format!(
                "{}({}) -> {}",
                signature.name,
                params.join(", "),
                signature.returns
            )
        }
        _ => "stdin/stdout".into(),
    };
    let auto = problem.interface.schema().map(|_| "auto".to_string());
    Listing {
        problem: problem.name.clone(),
        title: problem.title.clone(),
        interface,
        reference: problem
            .reference
            .as_ref()
            .map(|reference| reference.name.clone()),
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
