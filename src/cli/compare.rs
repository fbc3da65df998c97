//! `ladder compare`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::options::{Options, is_stdout};
use super::outputs;
use super::session::Session;
use crate::compare::{self, ComparePlan, Effort};
use crate::judge::{self, BuiltProblem, Judged};
use crate::model::records::{Conclusion, Report, append};
use crate::model::text;
use crate::process;
use crate::report::console::Console;
use crate::report::{tables, terminal};
use crate::workspace::baseline::{self, Baseline};
use crate::workspace::cases::Case;

/// Without `--case`, this many are timed.
const USUAL_CASES: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name, a folder of cases, or an ICPC package [default: all problems]
    problem: Option<String>,
    /// Choose the cases to time [default: five, from the smallest to the largest]
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    /// Keep today's sources under this name
    #[arg(long, value_name = "NAME", value_parser = baseline::check_name)]
    save_baseline: Option<String>,
    /// Race each solution against its source in this baseline, and exit 1 if it has regressed
    #[arg(long, value_name = "NAME", value_parser = baseline::check_name)]
    baseline: Option<String>,
    /// The slowdown that counts as a regression
    #[arg(long, value_name = "PERCENT", default_value = "10%", value_parser = parse_percent)]
    threshold: f64,
    /// Write the table as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Args {
    pub fn fills_stdout(&self) -> bool {
        [&self.markdown, &self.csv]
            .into_iter()
            .flatten()
            .any(|path| is_stdout(path))
    }
}

fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text
        .trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|percent| (0.0..f64::INFINITY).contains(percent));
    percent
        .map(|percent: f64| percent / 100.0)
        .ok_or_else(|| "write it as a percentage, such as 10%".into())
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open(options, console)?;
    let problems = session.choose_cases(session.problems(args.problem.as_deref())?, &args.cases)?;
    let file = |name: &Option<String>, problem: &str| {
        Some(Baseline::file(&session.workspace, name.as_ref()?, problem))
    };
    outputs::check([&args.markdown, &args.csv])?;
    for (loaded, _) in &problems {
        outputs::check([&file(&args.save_baseline, &loaded.problem.name)])?;
        if let Some(missing) =
            file(&args.baseline, &loaded.problem.name).filter(|file| !file.exists())
        {
            let name = args.baseline.as_deref().unwrap_or_default();
            bail!(
                "{} has no baseline {name} ({}); make it with --save-baseline {name}",
                loaded.problem.name,
                text::shown(&missing)
            );
        }
    }
    let mut report = Report {
        timings: Some(Vec::new()),
        ..Report::of("compare")
    };
    for (loaded, cases) in &problems {
        if !session.is_ready(&mut report, loaded, true) {
            continue;
        }
        let baseline = file(&args.baseline, &loaded.problem.name)
            .map(|file| Baseline::read(&file))
            .transpose()?;
        let plan = ComparePlan {
            effort: Effort::FULL,
            most_cases: if args.cases.is_empty() {
                USUAL_CASES
            } else {
                usize::MAX
            },
            baseline: args.baseline.as_deref().zip(baseline.as_ref()),
            threshold: args.threshold,
        };
        let built_problem = session.prepare(&mut report, loaded, &[])?;
        let judged = judge::judge(&built_problem, cases)?;
        super::judge::record(&mut report, judged.clone(), cases.len());
        if judged.results.iter().any(|row| !row.as_expected)
            || report
                .problems
                .last()
                .is_some_and(|problem| !report.unmet(problem).is_empty())
        {
            super::judge::show(&session, &mut report, &built_problem);
        } else {
            session.show(&mut report, &built_problem, |page, _, problem| {
                terminal::unbuilt(page, problem)
            });
        }
        stage(&session, &mut report, &built_problem, cases, &judged, &plan)?;
        if let Some(file) = file(&args.save_baseline, &loaded.problem.name) {
            let built = built_problem
                .entrants
                .iter()
                .filter(|entrant| entrant.is_chosen && entrant.program.is_ok());
            Baseline::save(
                &file,
                built.map(|entrant| (entrant.solution.name.to_string(), entrant.source.clone())),
            )?;
            console.show(|page| {
                page.line(
                    terminal::PLAIN,
                    &format!("baseline: {}", text::shown(&file)),
                )
            });
        }
    }
    if let Some(path) = &args.markdown {
        outputs::write(path, |out| tables::write_markdown(&report, out))?;
    }
    if let Some(path) = &args.csv {
        outputs::write(path, |out| tables::write_csv(&report, out))?;
    }
    session.finish(&report)
}

pub fn stage(
    session: &Session,
    report: &mut Report,
    built_problem: &BuiltProblem,
    cases: &[Case],
    judged: &Judged,
    plan: &ComparePlan,
) -> Result<()> {
    let compared = compare::compare(built_problem, cases, judged, plan)?;
    report.machine = Some(process::machine());
    append(&mut report.timings, compared.timings);
    if plan.baseline.is_some() {
        append(&mut report.baseline, compared.changes);
    }
    session.show(report, built_problem, terminal::compare);
    Ok(())
}
