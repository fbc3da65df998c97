//! `ladder explain`.

use anyhow::{Result, bail};

use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::explain;
use crate::process;
use crate::report::console::Console;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::records::Report;
use crate::workspace::choose;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// A problem or a source whose solutions make trace calls
    problem: String,
    /// The case to explain [default: the one that `explain` names in problem.yaml, or the first]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    /// Change one value of the case; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    changes: Vec<String>,
}

pub fn run(args: &ExplainArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, std::slice::from_ref(&args.problem))?;
    let mut loaded = session.one_problem(std::slice::from_ref(&args.problem))?;
    let problem = &loaded.problem;
    if problem.interactor.is_some() {
        bail!(
            "explain cannot trace {}, which is interactive",
            problem.name
        );
    }
    if options.solutions.is_empty() && loaded.source.is_none() {
        loaded = loaded.with_only(|solution| !solution.expectation.may_be_wrong());
    }
    let mut report = Report {
        machine: Some(process::machine()),
        work: Some(Vec::new()),
        ..session.report("explain")
    };
    session.work_on(&mut report, &loaded, |report| {
        if !session.is_ready(report, &loaded, true) {
            return Ok(());
        }
        let name = args.case.as_ref().or(loaded.problem.showcase.as_ref());
        let written = loaded.cases.iter().find(|case| !case.is_from_audit());
        let first = written.unwrap_or(&loaded.cases[0]);
        let case = choose::one_case(&loaded.cases, name.map_or(&*first.name, String::as_str))?;
        let built = session.prepare(report, &loaded, &[])?;
        let lesson = explain::explain(&built, &case, &loaded.cases, &args.changes)?;
        report.explained = Some(lesson.explained);
        report.work = Some(lesson.work);
        report.profile = Some(lesson.profiles);
        report.causes = Some(lesson.causes);
        report.problems[0].runs = Some(lesson.runs);
        session.show(report, &built, |page, report, problem| {
            terminal::unbuilt(page, problem);
            terminal::explain(page, report, problem);
            terminal::why(page, report, problem);
        });
        Ok(())
    })?;
    session.finish(&report)
}
