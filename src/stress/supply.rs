//! Makes the input with a given index.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::tally::Tally;
use super::{StressPlan, schedule};
use crate::generate::{Rng, Scale, generate, is_a_count};
use crate::judge::{BuiltProblem, Runner, Task, generator_size};
use crate::model::error::{MissingToolchain, is_fatal};
use crate::model::records::Warning;
use crate::model::schema::{Input, Schema};
use crate::workspace::Recipe;

/// How often `auto` draws for one input before it gives that input up.
const MOST_DRAWS: u64 = 30;
/// Large inputs are too dear to draw that often.
const MOST_WEIGHT_DRAWN: usize = 200_000;
/// Nothing says what sizes a plain-text problem allows.
const LARGEST_TEXT_SIZE: u64 = 1000;
/// So that `atoi` can read it.
const SEEDS: u64 = 1 << 31;

pub struct Supply<'a> {
    built_problem: &'a BuiltProblem<'a>,
    plan: &'a StressPlan,
    is_broken: Vec<AtomicBool>,
    main_only_bounds_numbers: bool,
    /// Lowered when the reference cannot keep up.
    pub largest: AtomicU64,
}

pub struct Made {
    pub index: u64,
    pub generator: usize,
    pub size: u64,
    /// How a generator program was run.
    pub recipe: Option<Recipe>,
    pub task: Task,
}

/// What came of trying to make one input.
pub enum Drawn {
    /// With the number that the validator refused before it.
    Valid(Input, u64),
    Refused(u64),
    /// The constraints cannot be met at this size, though they may at another.
    Impossible(String),
}

pub fn draw_auto(
    runner: &mut Runner,
    schema: &Schema,
    rng: &mut Rng,
    scale: Scale,
) -> Result<Drawn> {
    let (mut refused, mut weight) = (0, 0);
    while refused < MOST_DRAWS && weight < MOST_WEIGHT_DRAWN {
        let input = match generate(schema, rng, scale) {
            Ok(tests) => Input::Typed(tests),
            Err(why) => {
                return Ok(Drawn::Impossible(format!(
                    "auto cannot make an input: {why}"
                )));
            }
        };
        if runner.validate(&input)?.is_none() {
            return Ok(Drawn::Valid(input, refused));
        }
        (refused, weight) = (refused + 1, weight + input.weight());
    }
    Ok(Drawn::Refused(refused))
}

impl<'a> Supply<'a> {
    pub fn new(
        built_problem: &'a BuiltProblem<'a>,
        plan: &'a StressPlan,
        largest: u64,
    ) -> Supply<'a> {
        let interface = &built_problem.problem.interface;
        let main = interface
            .schema()
            .and_then(|schema| Some((schema, schema.main_size()?)));
        let allowed = match interface.schema() {
            Some(_) if main.is_some() => generator_size(interface, u64::MAX),
            Some(_) => 1_000_000,
            None => LARGEST_TEXT_SIZE,
        };
        let is_broken = plan.generators.iter().map(|_| false.into()).collect();
        Supply {
            built_problem,
            plan,
            is_broken,
            main_only_bounds_numbers: main.is_some_and(|(schema, main)| !is_a_count(schema, main)),
            largest: largest.min(allowed).into(),
        }
    }

    pub fn name(&self, generator: usize) -> &str {
        self.plan.generators[generator]
            .as_ref()
            .map_or("auto", |program| &program.name)
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_broken
            .iter()
            .all(|is_broken| is_broken.load(Relaxed))
    }

    /// `None` if the validator refuses it, or its generator has broken.
    pub fn make(&self, runner: &mut Runner, index: u64, tally: &mut Tally) -> Result<Option<Made>> {
        let (generators, interface) =
            (&self.plan.generators, &self.built_problem.problem.interface);
        let mut rng = Rng::new(self.plan.seed, index);
        let generator =
            schedule::generator(index, generators.len(), generators[0].is_none(), &mut rng);
        let largest = self.largest.load(Relaxed);
        let mut size = schedule::size(index, &mut rng).min(largest);
        let mut scale = Scale::UpTo(size as i64);
        if self.main_only_bounds_numbers
            && generators[generator].is_none()
            && let Some(main) = schedule::magnitude(index, largest, &mut rng)
        {
            scale = Scale::Reaching {
                level: size as i64,
                main: main as i64,
            };
            size = size.max(main);
        }
        if self.is_broken[generator].load(Relaxed) {
            return Ok(None);
        }
        let recipe = generators[generator].clone().map(|generator| Recipe {
            generator,
            seed: rng.below(SEEDS),
            size: Some(generator_size(interface, size)),
        });
        let drawn = match (&recipe, interface.schema()) {
            (Some(recipe), _) => runner.generate(recipe, true).and_then(|input| {
                Ok(runner
                    .validate(&input)?
                    .map_or(Drawn::Valid(input, 0), |_| Drawn::Refused(1)))
            }),
            (None, Some(schema)) => draw_auto(runner, schema, &mut rng, scale),
            (None, None) => return Ok(None),
        };
        let counts = tally.of_generator(generator);
        match drawn {
            Ok(Drawn::Valid(input, refused)) => {
                let made = Made {
                    index,
                    generator,
                    size,
                    recipe,
                    task: Task::new(interface, input),
                };
                counts.refused += refused;
                counts.add(&made);
                return Ok(Some(made));
            }
            Ok(Drawn::Refused(refused)) => counts.refused += refused,
            Ok(Drawn::Impossible(why)) => counts.impossible = Some(why),
            Err(error) if is_fatal(&error) => return Err(error),
            Err(error) => {
                self.is_broken[generator].store(true, Relaxed);
                let kind = if error.is::<MissingToolchain>() {
                    "toolchain"
                } else {
                    Warning::GENERATOR
                };
                self.built_problem
                    .warn(Some(self.name(generator)), kind, format!("{error:#}"));
            }
        }
        Ok(None)
    }
}
