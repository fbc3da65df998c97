//! `ladder audit`.

use std::time::Duration;

use anyhow::Result;

use crate::audit::{self, AuditPlan};
use crate::cli::many::Work;
use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::report::console::Console;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::findings::Doubt;
use crate::results::records::{Report, append};
use crate::text::parse_duration;
use crate::workspace::LoadedProblem;
use crate::workspace::choose;
use crate::workspace::choose::input_sources;

#[derive(clap::Args)]
pub struct AuditArgs {
    /// Sources, problems' names, folders, zips of cases or globs [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Add the cases that close the holes, under audit/
    #[arg(long)]
    save: bool,
    /// Spend about this long on each problem, once its cases are judged
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, default_value = "60s")]
    time: Duration,
    /// The seed of the inputs, and of the order of the slips
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The solution whose answers are right
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    reference: Option<String>,
    /// Keep the reference to inputs with at most this size, as in n=8; may be repeated
    #[arg(long, value_name = "NAME=N")]
    max: Vec<String>,
}

pub fn run(args: &AuditArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, &args.problems)?;
    let problems = session.problems(&args.problems)?;
    let mut report = Report {
        seed: Some(args.seed),
        holes: Some(Vec::new()),
        ..session.report("audit")
    };
    let problems = choose::references(problems, args.reference.as_deref(), &args.max)?;
    session.work_through(
        &mut report,
        &problems,
        Work::Measuring,
        |session, report, at| audit_one(args, session, report, &problems[at]),
    )?;
    session.finish(&report)
}

fn audit_one(
    args: &AuditArgs,
    session: &Session,
    report: &mut Report,
    loaded: &LoadedProblem,
) -> Result<()> {
    let problem = &loaded.problem;
    if problem.interface.schema().is_none() {
        let advice = problem.how_to_describe().into();
        session.note(report, loaded, Doubt::AuditNeedsDescription { advice });
        return Ok(());
    }
    if !session.is_ready(report, loaded, false) {
        return Ok(());
    }
    // `-s` chooses whose slips are tried. No answer may be saved that another solution would dispute.
    let built = session.prepare(report, &loaded.clone().with_trusted_solutions(), &[])?;
    session.show(report, &built, |page, _, problem| {
        terminal::unbuilt(page, problem)
    });
    let plan = AuditPlan {
        seed: args.seed,
        time: args.time,
        chosen: problem
            .solutions
            .iter()
            .map(|one| one.name.clone())
            .collect(),
        sources: input_sources(problem, None)?,
    };
    let keep = args.save.then(|| loaded.regressions.for_audit());
    let audited = audit::audit(&built, &loaded.cases, &plan, keep.as_ref())?;
    append(&mut report.holes, audited.holes);
    append(&mut report.disagreements, audited.disagreements);
    if let Some(problem) = report.problems.last_mut() {
        problem.audit = Some(audited.totals);
    }
    session.show(report, &built, |page, report, problem| {
        terminal::audit(page, report, problem, args.save, session.options.verbose)
    });
    Ok(())
}
