//! `ladder merge`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::options::Options;
use crate::cli::outputs;
use crate::report::console::Console;
use crate::report::culprits;
use crate::report::files::merge;
use crate::report::terminal;
use crate::report::terminal::many::FEW_PROBLEMS;
use crate::results::conclusion::Conclusion;
use crate::results::records::Report;
use crate::text::{self, MIB};

#[derive(clap::Args)]
pub struct MergeArgs {
    /// The --json file of each shard
    #[arg(required = true, value_name = "FILES")]
    results: Vec<PathBuf>,
}

pub fn run(args: &MergeArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let read = |path: &PathBuf| {
        let name = text::shown(path);
        let report = serde_json::from_str::<Report>(&text::read(path, 4096 * MIB)?);
        report
            .with_context(|| format!("{name} is not a JSON result of ladder"))
            .map(|report| (name, report))
    };
    let mut report = merge::merge(args.results.iter().map(read).collect::<Result<_>>()?)?;
    report.strict |= options.strict;
    let culprits = culprits::of(&report);
    let shows_all = options.verbose || report.problems.len() <= FEW_PROBLEMS;
    let is_shown = |name: &str| shows_all || culprits.iter().any(|one| *one.problem == *name);
    let repeat = options.repeat();
    console.show(|page| {
        for problem in report.problems.iter().filter(|one| is_shown(&one.problem)) {
            if report.results.is_some() {
                terminal::judge(page, &report, problem, &repeat, options.verbose);
            }
            if report.command == "stress" {
                terminal::stress(page, &report, problem, &repeat, options.verbose);
            }
        }
        terminal::warnings(page, &report.warnings);
    });
    outputs::finish(&report, options, &repeat, console)
}
