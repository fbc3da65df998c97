//! The commands that repeat a failure, or print its input.

use std::path::Path;

use crate::results::records::{CaseResult, Counterexample, Origin, ProblemRecord, Report};

/// Writes the commands that repeat a failure.
#[derive(Default)]
pub struct Repeat {
    /// The flags of this run that bear on a verdict, such as `--time-limit`.
    pub flags: Vec<String>,
    /// The flags that only `stress` takes, such as `--generator`.
    pub stress_flags: Vec<String>,
    /// A repeat of a run that saved nothing saves nothing either.
    pub no_save: bool,
}

impl Repeat {
    /// `arguments` are flags, each followed by its value.
    pub fn command(&self, command: &str, problem: &str, arguments: &[&str]) -> String {
        let own = self.stress_flags.iter().filter(|_| command == "stress");
        let no_save = self.no_save && ["stress", "shrink"].contains(&command);
        let flags = own.chain(&self.flags).map(String::as_str);
        let flags = no_save.then_some("--no-save").into_iter().chain(flags);
        let (first, last) = match problem {
            "." if command == "stress" => (vec![], vec![]),
            _ if problem.starts_with('-') => (vec![], vec!["--", problem]),
            _ => (vec![problem], vec![]),
        };
        // A source that stands for the problem is chosen already.
        let arguments = arguments
            .chunks(2)
            .filter(|flag| *flag != ["-s", problem] || !problem.contains('.'));
        let words = ["ladder", command]
            .into_iter()
            .chain(first)
            .chain(arguments.flatten().copied())
            .chain(flags)
            .chain(last);
        shlex::Quoter::new()
            .allow_nul(true)
            .join(words)
            .unwrap_or_default()
    }

    /// `case` stands for the row's case.
    pub fn of_run(&self, row: &CaseResult, case: &str) -> String {
        let witnesses = row.detail.iter().flat_map(|detail| &detail.witnesses);
        let chosen = [&row.solution].into_iter().chain(witnesses);
        let mut arguments: Vec<&str> = chosen.flat_map(|name| ["-s", name]).collect();
        arguments.extend(["--case", case]);
        self.command("judge", &row.problem, &arguments)
    }

    pub fn of_input(&self, problem: &str, case: &str) -> String {
        self.command("gen", problem, &["--case", case])
    }

    /// The search for a slowest input goes by the clock, so only one that was saved can be repeated.
    pub fn of_counterexample(
        &self,
        report: &Report,
        problem: &ProblemRecord,
        failure: &Counterexample,
    ) -> Option<String> {
        // A majority needs its voters.
        let is_by_majority = problem
            .stress
            .as_ref()
            .is_none_or(|totals| totals.reference.is_none() && !totals.is_by_interactor);
        let chosen: Vec<&str> = problem
            .solutions
            .iter()
            .filter(|one| is_by_majority || one.solution == failure.solution)
            .flat_map(|one| ["-s", &one.solution])
            .collect();
        let with = |command: &str, own: &[&str]| {
            self.command(command, &problem.problem, &[own, &chosen].concat())
        };
        Some(match &failure.origin {
            Origin::Generated { index, .. } => {
                let seed = report.seed.unwrap_or_default().to_string();
                let inputs = (index + 1).to_string();
                // A shard learns from its own inputs alone.
                let shard = report.shard_of_each().map(|shard| shard.to_string());
                let mut own = vec!["--seed", &seed, "--inputs", &inputs];
                own.extend(shard.iter().flat_map(|shard| ["--shard", shard]));
                with("stress", &own)
            }
            Origin::Case(case) => with("shrink", &["--case", case]),
            Origin::Hunted(_) => {
                // A case is named after its file, whose own name holds a digest of the input.
                let file = Path::new(failure.saved.as_ref()?).file_stem()?;
                with("judge", &["--case", &format!("*{}*", file.display())])
            }
        })
    }
}
