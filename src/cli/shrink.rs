//! `ladder shrink`.

use anyhow::{Result, bail};

use super::options::Options;
use super::session::Session;
use crate::model::records::{Conclusion, Report};
use crate::report::console::Console;
use crate::report::terminal;
use crate::stress;
use crate::workspace::{cases, select};

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name, or a folder that has a problem.yaml
    problem: String,
    /// The case that the solution fails
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: String,
    /// The solution whose answers are right
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    reference: Option<String>,
    /// Report the result without saving it
    #[arg(long)]
    no_save: bool,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    if options.solutions.is_empty() {
        bail!("name the solution that fails with -s");
    }
    let session = Session::open(options, console)?;
    let mut loaded = session.one_problem(Some(&args.problem))?;
    let case = cases::choose_one(&loaded.cases, &args.case)?;
    if let Some(written) = &args.reference {
        loaded.problem.reference = Some(select::reference(&loaded.problem.unchosen, written)?);
    }
    let problem = &loaded.problem;
    let witnesses = problem
        .unchosen
        .iter()
        .filter(|other| problem.reference.is_none() && other.expectation.has_a_vote());
    let mut report = Report {
        seed: Some(0),
        inputs: Some(1),
        ..Report::of("shrink")
    };
    let built_problem = session.prepare(
        &mut report,
        &loaded,
        &witnesses.cloned().collect::<Vec<_>>(),
    )?;
    report.failures = Some(stress::shrink_case(
        &built_problem,
        &case,
        (!args.no_save).then_some(&loaded.regressions),
    )?);
    session.show(&mut report, &built_problem, |page, report, problem| {
        terminal::unbuilt(page, problem);
        terminal::stress(page, report, problem, &options.repeat(&[]), true);
    });
    session.finish(&report)
}
