//! A file for each command: read the flags, call down, and choose the exit code.

mod compare;
mod doctor;
mod explain;
mod generate;
mod init;
mod judge;
mod list;
mod merge;
mod new;
mod options;
mod outputs;
mod run;
mod scale;
mod session;
mod shrink;
mod stress;
mod watch;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use self::options::Options;
use crate::model::error::HarnessFault;
use crate::model::records::Conclusion;
use crate::process::{self, interrupt, launcher};
use crate::report::console::Console;

const EXIT_CODES: &str = "Exit codes: 0 all as expected; 1 a solution is not as expected, or has regressed; \
    2 a wrong call, a bad file, or nothing was checked; 3 an internal error; 130 interrupted.";

/// A local judge for competitive programming: judge, stress-test and time interchangeable solutions.
#[derive(Parser)]
#[command(name = "ladder", version, after_help = EXIT_CODES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// The whole job: judge, a short stress, a short compare, and the HTML report
    Run(run::Args),
    /// Run solutions on the cases, and give verdicts
    Judge(judge::Args),
    /// Look for a failing input, shrink it, and save it as a case
    Stress(stress::Args),
    /// Shrink a case that a solution fails
    Shrink(shrink::Args),
    /// Time solutions against each other, or against a baseline
    Compare(compare::Args),
    /// Measure how time and memory grow with the input's size
    Scale(scale::Args),
    /// Count and draw the work of graph searches
    Explain(explain::Args),
    /// Write the bundled problems into a folder, overwriting nothing
    Init(init::Args),
    /// Start a new problem, with a case and a starter solution
    New(Box<new::Args>),
    /// List problems with their solutions, generators and cases
    List(list::Args),
    /// Print one input
    Gen(generate::Args),
    /// Join the JSON results of a sharded run
    Merge(merge::Args),
    /// Show the toolchains found, and what the sandbox enforces
    Doctor,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    if args.next().is_some_and(|first| first == launcher::MARKER) {
        return u8::from(launcher::serve(args).is_err()).into();
    }
    let cli = Cli::parse();
    let console = Console::new(cli.options.fills_stdout() || cli.command.fills_stdout());
    let concluded = run(&cli, &console);
    console.end_progress();
    ExitCode::from(match concluded {
        _ if interrupt::check().is_err() => interrupt::EXIT_CODE,
        Ok(Conclusion::AsExpected) => 0,
        Ok(Conclusion::Unexpected) => 1,
        Ok(Conclusion::Inconclusive) => 2,
        Ok(Conclusion::InternalError) => 3,
        Err(error) => {
            console.complain("error", &format!("{error:#}"));
            if error.is::<HarnessFault>() { 3 } else { 2 }
        }
    })
}

fn run(cli: &Cli, console: &Console) -> Result<Conclusion> {
    let options = &cli.options;
    interrupt::listen()?;
    process::raise_descriptor_limit();
    if let Some(folder) = &options.directory {
        std::env::set_current_dir(folder)
            .with_context(|| format!("cannot enter {}", folder.display()))?;
    }
    match &cli.command {
        Command::Run(args) => run::run(args, options, console),
        Command::Judge(args) => judge::run(args, options, console),
        Command::Stress(args) => stress::run(args, options, console),
        Command::Shrink(args) => shrink::run(args, options, console),
        Command::Compare(args) => compare::run(args, options, console),
        Command::Scale(args) => scale::run(args, options, console),
        Command::Explain(args) => explain::run(args, options, console),
        Command::Init(args) => init::run(args, console),
        Command::New(args) => new::run(args, console),
        Command::List(args) => list::run(args, options, console),
        Command::Gen(args) => generate::run(args, options, console),
        Command::Merge(args) => merge::run(args, options, console),
        Command::Doctor => doctor::run(options, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "ladder", &mut script);
            outputs::write("-".as_ref(), |out| out.write_all(&script))
                .map(|()| Conclusion::AsExpected)
        }
    }
}

impl Command {
    fn fills_stdout(&self) -> bool {
        matches!(self, Command::Compare(args) if args.fills_stdout())
    }
}
