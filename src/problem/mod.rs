//! A problem, as the layers above the workspace see it.
//!
//! A [`Problem`] has an `Interface` from `input/`, its limits, a [`Check`] for its answers, and its programs:
//! each [`Solution`], perhaps a [`Reference`], an [`Interactor`] and some [`Generator`]s. An [`Expectation`] says
//! which [`Verdict`]s a solution's author foresees, and a [`Scoring`] what each case is worth.

mod check;
mod definition;
mod expectation;
mod generator;
mod interactor;
mod maxima;
mod named_files;
mod package;
mod scoring;
mod solution;
mod verdict;

pub use self::check::{Check, Protocol, Spacing, TextRules, Tolerance};
pub use self::definition::{NEEDS_CHECKER, Problem};
pub use self::expectation::{CaseSet, Demand, Expectation, alternatives};
pub use self::generator::{Generator, GeneratorCall, InputSource};
pub use self::interactor::{Interactor, Turns};
pub use self::maxima::GENERATOR_SIZE;
pub use self::named_files::NamedFiles;
pub use self::package::{
    CaseSetup, Constants, HandedIn, InputValidator, ScoreFileRules, Submission, SubmissionRules,
    ValidatorArguments, is_name_in_package, language_name,
};
pub use self::scoring::{
    Aggregation, CaseWorth, CheckerScore, Group, Member, Objective, Passing, ROUNDING, Scoring,
    Within,
};
pub use self::solution::{Calibration, Reference, Solution};
pub use self::verdict::{Basis, Verdict};
