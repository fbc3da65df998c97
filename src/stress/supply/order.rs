//! Fills the order for one input: at a corner of the sizes, or in the ordinary way.

use anyhow::Result;

use crate::input::{
    Blueprint, Ceiling, Drawing, Rng, Scale, Schema, is_a_count, known_blueprints, named_blueprint,
};
use crate::judge::inputs::{self, InputRequest, Made};
use crate::judge::{Judge, Process};
use crate::problem::{GeneratorCall, InputSource};
use crate::stress::schedule;

/// A schema, and what is worked out once about the inputs that are made from it.
pub struct InputSpace {
    pub schema: Schema,
    /// The hard shapes that inputs take now and then.
    shapes: Vec<Blueprint>,
    main_only_bounds_numbers: bool,
}

impl InputSpace {
    pub fn new(schema: Schema, source: &InputSource) -> InputSpace {
        InputSpace {
            shapes: shapes_of(source, &schema),
            main_only_bounds_numbers: schema
                .main_size()
                .is_some_and(|main| !is_a_count(&schema, main)),
            schema,
        }
    }
}

/// The hard shapes that the source can make.
pub fn shapes_of(source: &InputSource, schema: &Schema) -> Vec<Blueprint> {
    match source {
        InputSource::Auto => known_blueprints(schema),
        InputSource::Adversary(name) => Vec::from_iter(named_blueprint(schema, name, None)),
        InputSource::Program(_) => Vec::new(),
    }
}

/// What one input is to be like, as far as that has been settled.
pub struct SourceOrder<'a> {
    pub index: u64,
    pub rng: Rng,
    pub size: u64,
    pub largest: u64,
    pub description: Option<&'a InputSpace>,
    pub generator_call: Option<GeneratorCall>,
}

impl SourceOrder<'_> {
    /// A rule or the validator may refuse the corner's shape, and then even its sizes.
    pub fn fill_at_corner(
        &mut self,
        judge: &mut Judge,
        blueprint: &Blueprint,
        most: u64,
    ) -> Result<Made> {
        let ceiling = Ceiling::at(most.try_into().unwrap_or(i64::MAX));
        let mut blueprints = vec![blueprint.clone(), blueprint.without_habits()];
        blueprints.dedup();
        for blueprint in &blueprints {
            if let Some(InputSpace { schema, .. }) = self.description {
                let request = InputRequest::Blueprint(schema, &mut self.rng, blueprint, ceiling);
                if let made @ Made::Task(..) = inputs::make(judge, request)? {
                    return Ok(made);
                }
            }
        }
        self.fill(judge, &InputSource::Auto)
    }

    pub fn fill(&mut self, judge: &mut Judge, source: &InputSource) -> Result<Made> {
        let rng = &mut self.rng;
        if let InputSource::Program(generator) = source {
            let call = self.generator_call.insert(GeneratorCall {
                generator: generator.clone(),
                seed: rng.below(SEEDS),
                size: Some(inputs::generator_size(
                    &judge.built.problem.interface,
                    self.size,
                )),
            });
            return inputs::make(
                judge,
                InputRequest::Program(call, Process::Reused, Drawing::Unrecorded),
            );
        }
        let Some(description) = self.description else {
            return Ok(Made::Impossible(format!(
                "{} needs a description in problem.yaml",
                source.name()
            )));
        };
        let InputSpace { schema, shapes, .. } = description;
        let level = self.size as i64;
        let is_adversary = matches!(source, InputSource::Adversary(_));
        if !shapes.is_empty() && (is_adversary || schedule::is_shaped(self.index)) {
            let shape = &shapes[rng.index(shapes.len())];
            let made = inputs::make(
                judge,
                InputRequest::Blueprint(schema, rng, shape, Ceiling::light(level)),
            )?;
            if is_adversary || matches!(made, Made::Task(..)) {
                return Ok(made);
            }
        }
        let mut scale = Scale::UpTo(level);
        if description.main_only_bounds_numbers
            && let Some(main) = schedule::magnitude(self.index, self.largest, rng)
        {
            scale = Scale::Reaching {
                level,
                main: main as i64,
            };
            self.size = self.size.max(main);
        }
        inputs::make(judge, InputRequest::Auto(schema, rng, scale))
    }
}

/// Seeds stay below this, so that `atoi` can read them.
pub const SEEDS: u64 = 1 << 31;
