//! `ladder explain`.

use anyhow::{Result, bail};

use super::options::Options;
use super::session::Session;
use crate::explain;
use crate::model::records::{Conclusion, Report};
use crate::process;
use crate::report::console::Console;
use crate::report::terminal;
use crate::workspace::cases;

#[derive(clap::Args)]
pub struct Args {
    /// A function problem whose solutions make trace calls
    problem: String,
    /// The case to explain [default: the one that `explain` names in problem.yaml, or the first]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    /// Change one value of the case; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    changes: Vec<String>,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open(options, console)?;
    let mut loaded = session.one_problem(Some(&args.problem))?;
    if loaded.problem.interface.signature().is_none() {
        bail!(
            "explain traces functions, and {} is a stdin/stdout problem",
            loaded.problem.name
        );
    }
    if options.solutions.is_empty() {
        loaded
            .problem
            .solutions
            .retain(|solution| solution.expectation.has_a_vote());
    }
    let mut report = Report {
        machine: Some(process::machine()),
        work: Some(Vec::new()),
        ..Report::of("explain")
    };
    if session.is_ready(&mut report, &loaded, true) {
        let name = args
            .case
            .as_deref()
            .or(loaded.problem.showcase.as_deref())
            .unwrap_or(&loaded.cases[0].name);
        let case = cases::choose_one(&loaded.cases, name)?;
        let built_problem = session.prepare(&mut report, &loaded, &[])?;
        let (explained, work) = explain::explain(&built_problem, &case, &args.changes)?;
        (report.explained, report.work) = (Some(explained), Some(work));
        session.show(&mut report, &built_problem, |page, report, problem| {
            terminal::unbuilt(page, problem);
            terminal::explain(page, report, problem);
        });
    }
    session.finish(&report)
}
