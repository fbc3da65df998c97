//! What a problem has that new inputs can be made from: its cases, and its solutions' sources.

use anyhow::Result;

use crate::build::OffLimits;
use crate::input::{Hints, Input, Instance, Reading};
use crate::judge::{BuiltProblem, read_text};
use crate::language::{Literals, Source};
use crate::process::fault::is_fatal;
use crate::workspace::cases::found::was_saved_by_ladder;
use crate::workspace::cases::{Case, CaseInput};

/// An edit copies its input, so larger cases would slow the search, and many would fill its memory.
const HEAVIEST_CASE: usize = 2000;
const MOST_CASES: usize = 200;

#[derive(Default)]
pub struct AtHand {
    pub hints: Hints,
    pub cases: Vec<Vec<Instance>>,
}

impl AtHand {
    /// A seed must still give the same inputs once a failure is saved, or one solution is chosen.
    /// So saved cases are left out, and the solutions that were not chosen are read too.
    pub fn of(built: &BuiltProblem, cases: &[Case]) -> Result<AtHand> {
        let problem = &built.problem;
        if problem.interface.schema().is_none() {
            return Ok(AtHand::default());
        }
        let mut inputs = Vec::new();
        let usable =
            |case: &&Case| case.is_small() && !was_saved_by_ladder(&case.name, case.file());
        for case in cases.iter().filter(usable).take(MOST_CASES) {
            if let (CaseInput::Ready(input), _) = case.load(problem, &[])?
                && input.weight() <= HEAVIEST_CASE
            {
                match (read_text(problem, &input), input) {
                    (Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _)), _)
                    | (_, Input::Typed(tests)) => inputs.push(tests),
                    (_, Input::Text(_)) => {}
                }
            }
        }
        let Literals { numbers, words } = literals_of_solutions(built)?;
        Ok(AtHand {
            hints: Hints::new(numbers, words),
            cases: inputs,
        })
    }
}

fn literals_of_solutions(built: &BuiltProblem) -> Result<Literals> {
    let problem = &built.problem;
    let languages = &built.harness.builder.languages;
    let mut literals = Literals::default();
    let mut add = |source: &Source| {
        if let Some(language) = languages.of_source(source) {
            literals.add(&source.text, language.syntax());
        }
    };
    built.ids().for_each(|id| add(&built[id].source));
    let off_limits = OffLimits::new(problem, languages);
    for solution in &problem.unchosen {
        match languages.load_solution(solution, &problem.submission_rules, &off_limits) {
            Ok(source) => add(&source),
            Err(error) if is_fatal(&error) => return Err(error),
            // A source that cannot be read gives nothing when it is chosen either.
            Err(_) => {}
        }
    }
    Ok(literals)
}
