//! `ladder shrink`.

use anyhow::{Result, bail};

use crate::cli::options::{Options, SaveFlags};
use crate::cli::session::Session;
use crate::report::console::Console;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::records::{Report, RunCounts};
use crate::stress;
use crate::workspace::choose;

#[derive(clap::Args)]
pub struct ShrinkArgs {
    /// A source file, a problem's name, or a folder that has a problem.yaml
    problem: String,
    /// The case that the solution fails
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: String,
    /// The solution whose answers are right
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    reference: Option<String>,
    #[command(flatten)]
    saving: SaveFlags,
}

pub fn run(args: &ShrinkArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, std::slice::from_ref(&args.problem))?;
    let loaded = session.one_problem(std::slice::from_ref(&args.problem))?;
    if options.solutions.is_empty() && loaded.source.is_none() {
        bail!("name the solution that fails with -s");
    }
    let case = choose::one_case(&loaded.cases, &args.case)?;
    let loaded = loaded.with_reference(args.reference.as_deref(), &[])?;
    let mut report = Report {
        seed: Some(0),
        inputs: Some(1),
        ..session.report("shrink")
    };
    session.work_on(&mut report, &loaded, |report| {
        let built = session.prepare(report, &loaded, &loaded.problem.witnesses())?;
        let keep = args.saving.place(options, &loaded);
        let shrunk = stress::shrink_case(&built, &case, &loaded.cases, keep);
        // The warnings may be what explains an error.
        let failures = shrunk.inspect_err(|_| session.show(report, &built, |_, _, _| {}))?;
        report.problems[0].runs = Some(RunCounts {
            checked: failures.len() as u64,
            unchecked: 0,
        });
        report.failures = Some(failures);
        session.show(report, &built, |page, report, problem| {
            terminal::unbuilt(page, problem);
            terminal::stress(
                page,
                report,
                problem,
                &args.saving.repeat(options, false),
                true,
            );
        });
        Ok(())
    })?;
    session.finish(&report)
}
