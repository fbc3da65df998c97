//! `ladder scale`.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::options::Options;
use super::session::Session;
use crate::compare::{self, Sweep};
use crate::model::limits::parse_duration;
use crate::model::problem::Problem;
use crate::model::records::{Conclusion, Report, Warning, append};
use crate::process;
use crate::report::console::Console;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or a folder [default: all problems]
    problem: Option<String>,
    /// Use only this generator: auto, a name under generators/, or a file
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    generator: Option<String>,
    /// The size to sweep [default: the one with the largest range]
    #[arg(long, value_name = "NAME")]
    size: Option<String>,
    /// The seed that every input is made with
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Roughly how long to spend on each problem
    #[arg(long = "for", value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    time: Duration,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open(options, console)?;
    let mut report = Report {
        machine: Some(process::machine()),
        growth: Some(Vec::new()),
        ..Report::of("scale")
    };
    for loaded in session.problems(args.problem.as_deref())? {
        let sweep = sweep(args, &loaded.problem)?;
        if sweep.generators.is_empty() {
            let message = "nothing can make inputs of a chosen size; describe `sizes` in problem.yaml, or give --generator".into();
            session.warn(
                &mut report,
                vec![Warning::new(
                    &loaded.problem.name,
                    None,
                    "no-generator",
                    message,
                )],
            );
        } else if session.is_ready(&mut report, &loaded, false) {
            let built_problem = session.prepare(&mut report, &loaded, &[])?;
            let (growth, crossovers) = compare::scale(&built_problem, &sweep)?;
            append(&mut report.growth, growth);
            append(&mut report.crossovers, crossovers);
            session.show(&mut report, &built_problem, |page, report, problem| {
                terminal::unbuilt(page, problem);
                terminal::scale(page, report, problem);
            });
        }
    }
    session.finish(&report)
}

fn sweep(args: &Args, problem: &Problem) -> Result<Sweep> {
    let schema = problem.interface.schema();
    let main_size = schema.and_then(|schema| schema.main_size());
    let named = |name: &String| {
        schema
            .and_then(|schema| schema.size_named(name))
            .with_context(|| format!("{} has no size named {name}", problem.name))
    };
    let size = args.size.as_ref().map(named).transpose()?.or(main_size);
    let mut generators = super::stress::generators(problem, args.generator.as_deref())?;
    // A program takes only the main size, and `auto` needs some size to set.
    generators.retain(|generator| {
        if generator.is_some() {
            size == main_size
        } else {
            size.is_some()
        }
    });
    if generators.is_empty() && size != main_size {
        bail!("a generator program takes only the main size; sweep another with --generator auto");
    }
    Ok(Sweep {
        generators,
        size,
        seed: args.seed,
        time: args.time,
    })
}
