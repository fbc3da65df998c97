//! Makes the input with a given index.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};

use super::tally::Tally;
use super::{Plan, schedule};
use crate::generate::{Rng, Scale, generate};
use crate::judge::{Contest, Runner, Task, generator_size};
use crate::model::error::{HarnessFault, Interrupted, MissingToolchain};
use crate::model::records::Warning;
use crate::model::schema::Input;
use crate::workspace::Recipe;

/// How often `auto` draws for one input before it gives that input up.
const MOST_DRAWS: u64 = 30;
/// Nothing says what sizes a plain-text problem allows.
const LARGEST_TEXT_SIZE: u64 = 1000;
/// So that `atoi` can read it.
const SEEDS: u64 = 1 << 31;

pub struct Supply<'a> {
    contest: &'a Contest<'a>,
    plan: &'a Plan,
    is_broken: Vec<AtomicBool>,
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

/// A valid input from `auto`, if the validator takes one, and how many were drawn.
pub fn draw_auto(runner: &mut Runner, rng: &mut Rng, scale: Scale) -> Result<(Option<Input>, u64)> {
    let Some(schema) = runner.contest.problem.shape.schema() else {
        return Ok((None, 0));
    };
    for draws in 1..=MOST_DRAWS {
        let tests = generate(schema, rng, scale)
            .map_err(|why| anyhow!("auto cannot make an input: {why}"))?;
        let input = Input::Typed(tests);
        if runner.refusal(&input)?.is_none() {
            return Ok((Some(input), draws));
        }
        // Large inputs are too dear to draw over and over.
        if draws * input.weight() as u64 > 200_000 {
            return Ok((None, draws));
        }
    }
    Ok((None, MOST_DRAWS))
}

impl<'a> Supply<'a> {
    pub fn new(contest: &'a Contest<'a>, plan: &'a Plan, largest: u64) -> Supply<'a> {
        let shape = &contest.problem.shape;
        let has_main_size = shape
            .schema()
            .is_some_and(|schema| schema.main_size().is_some());
        let allowed = match shape.schema() {
            Some(_) if has_main_size => generator_size(shape, u64::MAX),
            Some(_) => 1_000_000,
            None => LARGEST_TEXT_SIZE,
        };
        let is_broken = plan.generators.iter().map(|_| false.into()).collect();
        Supply {
            contest,
            plan,
            is_broken,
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
        let (generators, shape) = (&self.plan.generators, &self.contest.problem.shape);
        let mut rng = Rng::new(self.plan.seed, index);
        let generator =
            schedule::generator(index, generators.len(), generators[0].is_none(), &mut rng);
        let size = schedule::size(index, &mut rng).min(self.largest.load(Relaxed));
        if self.is_broken[generator].load(Relaxed) {
            return Ok(None);
        }
        let recipe = generators[generator].clone().map(|generator| Recipe {
            generator,
            seed: rng.below(SEEDS),
            size: Some(generator_size(shape, size)),
        });
        let drawn = match &recipe {
            None => draw_auto(runner, &mut rng, Scale::UpTo(size as i64)),
            Some(recipe) => runner
                .generate(recipe, true)
                .and_then(|input| Ok((runner.refusal(&input)?.is_none().then_some(input), 1))),
        };
        let (input, draws) = match drawn {
            Ok(drawn) => drawn,
            Err(error) => return self.give_up(generator, index, error, tally).map(|()| None),
        };
        let made = input.map(|input| Made {
            index,
            generator,
            size,
            recipe,
            task: Task::new(shape, input),
        });
        tally.count_draws(generator, draws, made.as_ref());
        Ok(made)
    }

    fn give_up(
        &self,
        generator: usize,
        index: u64,
        error: anyhow::Error,
        tally: &Tally,
    ) -> Result<()> {
        const AUTO_TRIES: u64 = 500;
        if error.is::<Interrupted>() || error.is::<HarnessFault>() {
            return Err(error);
        }
        // Constraints that cannot be met at one size may be at another.
        let is_unlucky = error.to_string().starts_with("auto cannot")
            && (tally.has_made(generator)
                || index < AUTO_TRIES && self.plan.inputs != Some(index + 1));
        if !is_unlucky {
            self.is_broken[generator].store(true, Relaxed);
            let kind = if error.is::<MissingToolchain>() {
                "toolchain"
            } else {
                Warning::GENERATOR
            };
            self.contest
                .warn(Some(self.name(generator)), kind, format!("{error:#}"));
        }
        Ok(())
    }
}
