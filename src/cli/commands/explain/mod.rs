//! `ladder explain`.

mod live;

use anyhow::{Result, bail};

use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::explain::{self, Lesson, Topic};
use crate::judge::matrix::{self, Qualify};
use crate::process;
use crate::report::console::Console;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::records::Report;
use crate::workspace::cases::Case;
use crate::workspace::{LoadedProblem, choose};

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
    /// Serve the lesson on this machine, where its input can be edited and the solvers run again
    #[arg(long, conflicts_with_all = ["json", "junit", "html"])]
    serve: bool,
    /// The port to serve on [default: 0, which takes any that is free]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
}

pub fn run(args: &ExplainArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    if args.serve {
        return live::serve(args, options, console);
    }
    let (session, loaded) = load(args, options, console)?;
    let mut report = blank_report(&session);
    session.work_on(&mut report, &loaded, |report| {
        if !session.is_ready(report, &loaded, true) {
            return Ok(());
        }
        let case = chosen_case(args, &loaded)?;
        let built = session.prepare(report, &loaded, &[])?;
        let topic = Topic::of_case(&built, &case, &args.changes)?;
        if topic.task.expected.is_none() {
            matrix::qualify(&built, &loaded.cases, Qualify::Reference)?;
        }
        record(report, explain::explain(&built, &topic, &loaded.cases)?);
        session.show(report, &built, |page, report, problem| {
            terminal::unbuilt(page, problem);
            terminal::explain(page, report, problem);
            terminal::why(page, report, problem);
        });
        Ok(())
    })?;
    session.finish(&report)
}

fn load<'a>(
    args: &ExplainArgs,
    options: &'a Options,
    console: &'a Console,
) -> Result<(Session<'a>, LoadedProblem)> {
    let named = std::slice::from_ref(&args.problem);
    let mut session = Session::open(options, console, named)?;
    let mut loaded = session.one_problem(named)?;
    if loaded.problem.interactor.is_some() {
        bail!(
            "explain cannot trace {}, which is interactive",
            loaded.problem.name
        );
    }
    if options.solutions.is_empty() && loaded.source.is_none() {
        loaded = loaded.with_only(|solution| !solution.expectation.may_be_wrong());
    }
    Ok((session, loaded))
}

fn chosen_case(args: &ExplainArgs, loaded: &LoadedProblem) -> Result<Case> {
    let first = loaded.cases.iter().min_by_key(|case| case.is_from_audit());
    let name = args.case.as_deref().or(loaded.problem.showcase.as_deref());
    match name.or(first.map(|case| &*case.name)) {
        Some(name) => choose::one_case(&loaded.cases, name),
        None => bail!("{} has no case to start from", loaded.problem.name),
    }
}

fn blank_report(session: &Session) -> Report {
    Report {
        machine: Some(process::machine()),
        work: Some(Vec::new()),
        ..session.report("explain")
    }
}

fn record(report: &mut Report, lesson: Lesson) {
    report.explained = Some(lesson.explained);
    report.work = Some(lesson.work);
    report.profile = Some(lesson.profiles);
    report.causes = Some(lesson.causes);
    report.problems[0].runs = Some(lesson.runs);
}
