//! A problem, as the layers above the workspace see it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::check::{Check, Protocol};
use super::generator::Generator;
use super::interactor::Interactor;
use super::named_files::NamedFiles;
use super::package::{CaseSetup, InputValidator, ScoreFileRules, SubmissionRules};
use super::scoring::{CaseWorth, Scoring};
use super::solution::{Calibration, Reference, Solution};
use crate::input::Interface;
use crate::process::limits::Limits;

/// `new` puts this in the line of `unread` for a statement that allows several answers.
pub const NEEDS_CHECKER: &str =
    "Several answers may be right: write a checker, and name it under `check`";

/// All that is known of a problem before anything is built. Its cases are kept apart, since they
/// are loaded one at a time.
#[derive(Clone, Default)]
pub struct Problem {
    pub name: Arc<str>,
    pub title: Option<String>,
    pub interface: Interface,
    /// A draft of a description is not used. This then says where it is, and what to do.
    pub unfinished: Option<String>,
    /// The statement has these rules too, but nothing enforces them.
    pub unread: Vec<String>,
    /// Nobody has edited the description that was read from a statement, of which these sentences were not read.
    pub unconfirmed: Option<Vec<String>>,
    pub check: Arc<Check>,
    pub interactor: Option<Interactor>,
    /// The problem says that it is interactive. This is the error to give if it has no interactor.
    pub needs_interactor: Option<String>,
    pub scoring: Option<Arc<Scoring>>,
    pub score_files: ScoreFileRules,
    pub validator: Option<PathBuf>,
    /// A package has these in place of a `validator`.
    pub input_validators: Vec<InputValidator>,
    /// How a generated input is run. Each stored case has a setup of its own.
    pub setup: Arc<CaseSetup>,
    pub submission_rules: SubmissionRules,
    pub limits: Limits,
    /// A package sets the limits of its own programs.
    pub helper_limits: Option<Limits>,
    /// Each of these languages has a time limit of its own.
    pub language_times: Vec<(String, Duration)>,
    /// A program reads and writes these files, in place of stdin and stdout.
    pub files: NamedFiles,
    /// The cases are stored in these files, which no solution's build may read.
    pub case_files: Arc<[PathBuf]>,
    /// A package that states no time limit has this instead.
    pub calibration: Option<Calibration>,
    /// The solutions that were chosen for this command.
    pub solutions: Vec<Solution>,
    /// `stress` calls the other solutions as witnesses where it has nothing else to compare with.
    pub unchosen: Vec<Solution>,
    pub reference: Option<Reference>,
    /// The solutions that some group's `within` names.
    pub models: Vec<Solution>,
    /// The names of the cases that `secret` matches.
    pub secret_cases: HashSet<Arc<str>>,
    pub generators: Vec<Generator>,
    /// The case that `explain` shows by default.
    pub showcase: Option<String>,
}

impl Problem {
    /// The files of its generators, checkers, interactor and validators.
    pub fn helpers(&self) -> impl Iterator<Item = &PathBuf> {
        let generators = self.generators.iter().map(|generator| &generator.path);
        generators
            .chain(self.check.checkers())
            .chain(self.interactor.iter().map(|one| &one.program))
            .chain(&self.validator)
            .chain(self.input_validators.iter().map(|one| &one.path))
    }

    /// Whether students may not see the case. A package keeps such cases in a folder of that name.
    pub fn is_secret(&self, case: &str) -> bool {
        self.secret_cases.contains(case) || case.starts_with("secret/")
    }

    /// The points that the problem itself gives.
    pub fn own_scoring(&self) -> Option<&Scoring> {
        self.scoring
            .as_deref()
            .filter(|scoring| !scoring.is_implied)
    }

    /// All the words that some solution is expected to bring into `judgemessage.txt`.
    pub fn sought_messages(&self) -> impl Iterator<Item = &String> {
        self.solutions
            .iter()
            .flat_map(|one| one.expectation.sought_messages())
    }

    /// Whether an interactor says who is right, with no right answer to go by.
    pub fn is_decided_by_interactor(&self) -> bool {
        let interactor = self.interactor.as_ref();
        interactor.is_some_and(|one| one.decides_alone(&self.check))
    }

    /// Why the problem cannot have this interactor, in words that follow the interactor's name.
    pub fn refusal_of(&self, interactor: &Interactor) -> Option<&'static str> {
        let has_own_check = *self.check != Check::default()
            && self.check.checkers() != [interactor.program.clone()];
        match self.interface {
            Interface::Function(..) => {
                Some("is for stdin/stdout problems, but this one has a function")
            }
            Interface::Stdio(_) if self.files != NamedFiles::default() => {
                Some("talks over stdin and stdout, so it cannot go with named files")
            }
            Interface::Stdio(_) if interactor.protocol == Protocol::Icpc && has_own_check => {
                Some("decides alone under the icpc protocol, so it cannot go with a check")
            }
            Interface::Stdio(_) if interactor.protocol == Protocol::Cms => {
                Some("has the testlib or the icpc protocol; cms is for checkers")
            }
            Interface::Stdio(_) => None,
        }
    }

    /// What it lacks in order to be judged, once the command line has had its say.
    pub fn lack(&self) -> Option<String> {
        let needs_scores = self
            .scoring
            .as_ref()
            .is_some_and(|one| one.root.worth == CaseWorth::FROM_CHECKER);
        let can_score = matches!(*self.check, Check::Programs { protocol, .. } if protocol != Protocol::Function);
        match &self.interactor {
            Some(_) => None,
            None if needs_scores && !can_score => Some(format!(
                "{}: `score` takes a number from a checker or an interactor that is a program, but it has none",
                self.name
            )),
            None => self.needs_interactor.clone(),
        }
    }

    /// The unread rule that allows several answers, until a checker enforces it.
    pub fn rule_needing_checker(&self) -> Option<&String> {
        let mut rules = self.unread.iter();
        rules.find(|rule| rule.contains(NEEDS_CHECKER) && self.check.checkers().is_empty())
    }

    /// What to do about an input that has no description.
    pub fn how_to_describe(&self) -> &str {
        self.unfinished
            .as_deref()
            .unwrap_or("describe the input with `format` and `constraints` in problem.yaml")
    }

    /// The unchosen solutions that can say what is right, where there is no reference to say it.
    pub fn witnesses(&self) -> Vec<Solution> {
        let mut witnesses = self.unchosen.clone();
        witnesses.retain(|other| self.reference.is_none() && other.is_meant_to_be_right());
        witnesses
    }

    /// The others stay known, so that none may be included.
    pub fn choose_only(&mut self, stays: impl Fn(&Solution) -> bool) {
        let others = self.solutions.extract_if(.., |solution| !stays(solution));
        self.unchosen.extend(others);
    }
}
