//! Makes the input with a given index.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::plan::StressPlan;
use super::schedule;
use super::tally::Tally;
use crate::generate::{Rng, Scale, is_a_count};
use crate::judge::inputs::{self, InputRequest, Made, generator_size};
use crate::judge::{Judge, Process, Task};
use crate::model::interface::Interface;
use crate::model::problem::InputSource;
use crate::workspace::GeneratorCall;

/// Nothing says what sizes a plain-text problem allows.
const LARGEST_TEXT_SIZE: u64 = 1000;
const LARGEST_UNDECLARED_SIZE: u64 = 1_000_000;
/// Seeds stay below this, so that `atoi` can read them.
const SEEDS: u64 = 1 << 31;

/// Deals a plan's sources their turns. An input depends only on its index and on the bound on sizes.
pub struct Supply<'a> {
    plan: &'a StressPlan,
    is_broken: Vec<AtomicBool>,
    largest_allowed: u64,
    main_only_bounds_numbers: bool,
}

/// A task of the search, and how it was made.
pub struct Supplied<'a> {
    pub index: u64,
    pub source: &'a InputSource,
    pub size: u64,
    pub generator_call: Option<GeneratorCall>,
    pub task: Task,
}

impl<'a> Supply<'a> {
    pub fn new(interface: &Interface, plan: &'a StressPlan) -> Supply<'a> {
        let main = interface
            .schema()
            .and_then(|schema| Some((schema, schema.main_size()?)));
        Supply {
            plan,
            is_broken: plan.sources.iter().map(|_| false.into()).collect(),
            largest_allowed: match interface.schema() {
                Some(_) if main.is_some() => generator_size(interface, u64::MAX),
                Some(_) => LARGEST_UNDECLARED_SIZE,
                None => LARGEST_TEXT_SIZE,
            },
            main_only_bounds_numbers: main.is_some_and(|(schema, main)| !is_a_count(schema, main)),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_broken
            .iter()
            .all(|is_broken| is_broken.load(Relaxed))
    }

    /// Gives `None` if the validator refuses the input, or its source has broken.
    pub fn make(
        &self,
        judge: &mut Judge,
        index: u64,
        largest: u64,
        tally: &mut Tally,
    ) -> Result<Option<Supplied<'a>>> {
        let sources = &self.plan.sources;
        let mut rng = Rng::new(self.plan.seed, index);
        let has_auto = matches!(sources[0], InputSource::Auto);
        let turn = schedule::generator(index, sources.len(), has_auto, &mut rng);
        if self.is_broken[turn].load(Relaxed) {
            return Ok(None);
        }
        let largest = largest.min(self.largest_allowed);
        let mut size = schedule::size(index, &mut rng).min(largest);
        let mut generator_call = None;
        let request = match &sources[turn] {
            InputSource::Program(generator) => InputRequest::Program(
                generator_call.insert(GeneratorCall {
                    generator: generator.clone(),
                    seed: rng.below(SEEDS),
                    size: Some(generator_size(&judge.built.problem.interface, size)),
                }),
                Process::Reused,
            ),
            InputSource::Auto => {
                let level = size as i64;
                let mut scale = Scale::UpTo(level);
                if self.main_only_bounds_numbers
                    && let Some(main) = schedule::magnitude(index, largest, &mut rng)
                {
                    scale = Scale::Reaching {
                        level,
                        main: main as i64,
                    };
                    size = size.max(main);
                }
                InputRequest::Auto(&mut rng, scale)
            }
        };
        let counts = &mut tally.sources[turn];
        match inputs::make(judge, request) {
            Ok(Made::Task {
                task,
                refused,
                dropped_for,
            }) => {
                dropped_for
                    .into_iter()
                    .for_each(|rule| *counts.dropped.entry(rule).or_default() += 1);
                counts.refused += refused;
                counts.add(&task, generator_call.as_ref());
                let source = &sources[turn];
                return Ok(Some(Supplied {
                    index,
                    source,
                    size,
                    generator_call,
                    task,
                }));
            }
            Ok(Made::Refused { refused, .. }) => counts.refused += refused,
            Ok(Made::Impossible(why)) => {
                counts.given_up += 1;
                counts.impossible = Some(why);
            }
            Err(error) => {
                self.is_broken[turn].store(true, Relaxed);
                inputs::warn_of_source(judge.built, &sources[turn], error)?;
            }
        }
        Ok(None)
    }
}
