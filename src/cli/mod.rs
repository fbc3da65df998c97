//! Flags in, an exit code out.
//!
//! [`main`] parses the flags and calls one of the `commands/`. A command opens a `Session`, gets its problems
//! from `loading`, works through them with `many`, and hands the `Report` to `outputs`.

mod check_flags;
mod commands;
mod feedback;
mod http;
mod loading;
mod many;
mod options;
mod outputs;
mod overwrite;
mod passed_over;
mod past;
mod session;
mod shard_digest;
mod stamps;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use self::options::{Options, is_stdout};
use crate::process::fault::HarnessFault;
use crate::process::launch::launcher;
use crate::process::launch::this_binary::MARKER;
use crate::process::{self, interrupt};
use crate::report::console::Console;
use crate::results::conclusion::Conclusion;

const EXIT_CODES: &str = "Exit codes: 0 all as expected; 1 a solution is not as expected, or has regressed; \
    2 a wrong call, a bad file, or a result in doubt; 3 an internal error; 130 interrupted.";

/// A local judge for competitive programming: judge, stress-test and time interchangeable solutions.
#[derive(Parser)]
#[command(name = "ladder", version, after_help = EXIT_CODES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: CliCommand,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum CliCommand {
    /// The whole job: judge, a short stress, a short compare, and the HTML report
    Run(commands::run::RunArgs),
    /// Run solutions on the cases, and give verdicts
    Judge(commands::judge::JudgeArgs),
    /// Run one solution once, with stdin, stdout, stderr and the exit code passed through
    Exec(commands::exec::ExecArgs),
    /// Look for a failing input, shrink it, and save it as a case
    Stress(commands::stress::StressArgs),
    /// Shrink a case that a solution fails
    Shrink(commands::shrink::ShrinkArgs),
    /// Show what the cases would let through, and add the cases that stop it
    Audit(commands::audit::AuditArgs),
    /// Time solutions against each other, or against a baseline
    Compare(commands::compare::CompareArgs),
    /// Measure how time and memory grow with the input's size
    Scale(commands::scale::ScaleArgs),
    /// Count and draw the work of graph searches
    Explain(commands::explain::ExplainArgs),
    /// Write the bundled problems into a folder, overwriting nothing
    Init(commands::init::InitArgs),
    /// Start a new problem, with a case and a starter solution
    New(Box<commands::new::NewArgs>),
    /// Receive problems from the Competitive Companion browser extension, a folder for each
    Listen(commands::listen::ListenArgs),
    /// List problems with their solutions, generators and cases
    List(commands::list::ListArgs),
    /// Print one input
    Gen(commands::generate::GenerateArgs),
    /// Join the JSON results of a sharded run
    Merge(commands::merge::MergeArgs),
    /// Show the toolchains found, and what the sandbox enforces
    Doctor,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    if args.next().is_some_and(|first| first == MARKER) {
        return u8::from(launcher::serve(args).is_err()).into();
    }
    let cli = Cli::parse();
    let console = Console::new(cli.outputs().iter().any(|path| is_stdout(path)));
    let concluded = run(&cli, &console);
    console.end_progress();
    ExitCode::from(match concluded {
        _ if interrupt::check().is_err() => interrupt::EXIT_CODE,
        Ok(exit_code) => exit_code,
        Err(error) => {
            console.complain("error", &format!("{error:#}"));
            if error.is::<HarnessFault>() { 3 } else { 2 }
        }
    })
}

/// Gives the exit code.
fn run(cli: &Cli, console: &Console) -> Result<u8> {
    let options = &cli.options;
    interrupt::listen()?;
    process::raise_descriptor_limit();
    if let Some(folder) = &options.directory {
        std::env::set_current_dir(folder)
            .with_context(|| format!("cannot enter {}", folder.display()))?;
    }
    if let Some(flag) = options.checking.words().first()
        && !cli.command.loads_problems()
    {
        bail!("{flag} is only for the commands that judge; to keep it, put it in problem.yaml");
    }
    if options.since.is_some() && !cli.command.takes_since() {
        bail!(
            "--since is for run, judge, stress, compare, scale, audit and list, and not with --watch"
        );
    }
    overwrite::check(&cli.outputs(), options.force)?;
    let conclusion = match &cli.command {
        CliCommand::Exec(args) => return commands::exec::run(args, options, console),
        CliCommand::Run(args) => commands::run::run(args, options, console),
        CliCommand::Judge(args) if args.watch => commands::watch::run(args, options, console),
        CliCommand::Judge(args) => commands::judge::run(args, options, console),
        CliCommand::Stress(args) => commands::stress::run(args, options, console),
        CliCommand::Shrink(args) => commands::shrink::run(args, options, console),
        CliCommand::Audit(args) => commands::audit::run(args, options, console),
        CliCommand::Compare(args) => commands::compare::run(args, options, console),
        CliCommand::Scale(args) => commands::scale::run(args, options, console),
        CliCommand::Explain(args) => commands::explain::run(args, options, console),
        CliCommand::Init(args) => commands::init::run(args, options, console),
        CliCommand::New(args) => commands::new::run(args, options, console),
        CliCommand::Listen(args) => commands::listen::run(args, options, console),
        CliCommand::List(args) => commands::list::run(args, options, console),
        CliCommand::Gen(args) => commands::generate::run(args, options, console),
        CliCommand::Merge(args) => commands::merge::run(args, options, console),
        CliCommand::Doctor => commands::doctor::run(options, console),
        CliCommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "ladder", &mut script);
            outputs::write("-".as_ref(), |out| out.write_all(&script))
                .map(|()| Conclusion::AsExpected)
        }
    };
    Ok(match conclusion? {
        Conclusion::AsExpected => 0,
        Conclusion::Unexpected => 1,
        Conclusion::Inconclusive | Conclusion::Refused => 2,
        Conclusion::InternalError => 3,
    })
}

impl CliCommand {
    fn takes_since(&self) -> bool {
        match self {
            CliCommand::Judge(args) => !args.watch,
            CliCommand::Run(_)
            | CliCommand::Stress(_)
            | CliCommand::Compare(_)
            | CliCommand::Scale(_)
            | CliCommand::Audit(_)
            | CliCommand::List(_) => true,
            _ => false,
        }
    }

    fn loads_problems(&self) -> bool {
        !matches!(
            self,
            CliCommand::Init(_)
                | CliCommand::New(_)
                | CliCommand::Listen(_)
                | CliCommand::Merge(_)
                | CliCommand::Doctor
                | CliCommand::Completions { .. }
        )
    }
}

impl Cli {
    fn outputs(&self) -> Vec<PathBuf> {
        let mut outputs = self.options.outputs();
        match &self.command {
            CliCommand::Compare(args) => outputs.extend(args.outputs()),
            CliCommand::Judge(args) => outputs.extend(args.outputs()),
            _ => {}
        }
        outputs
    }
}
