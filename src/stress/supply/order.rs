//! Fills the order for one input: at a corner of the sizes, or in the ordinary way.

use anyhow::Result;

use super::at_hand::AtHand;
use crate::input::{
    Blueprint, Ceiling, Drawing, EditRoom, Editor, Input, Instance, Rng, Scale, Schema, is_a_count,
    known_blueprints, named_blueprint,
};
use crate::judge::inputs::{self, InputRequest, Made, Making};
use crate::judge::{Judge, Process, Task};
use crate::problem::{GeneratorCall, InputSource};
use crate::stress::schedule::{self, Manner};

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
    pub rng: Rng,
    pub size: u64,
    pub largest: u64,
    pub description: Option<&'a InputSpace>,
    pub at_hand: &'a AtHand,
    /// The input that is to be edited, if the manner calls for one and there is one.
    pub earlier: Option<&'a [Instance]>,
    pub earlier_answer: Option<i64>,
    pub manner: Manner,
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
        if !shapes.is_empty() && (is_adversary || self.manner == Manner::Shaped) {
            let shape = &shapes[rng.index(shapes.len())];
            let made = inputs::make(
                judge,
                InputRequest::Blueprint(schema, rng, shape, Ceiling::light(level)),
            )?;
            if is_adversary || matches!(made, Made::Task(..)) {
                return Ok(made);
            }
        }
        if let Some(earlier) = self.earlier
            && let Some(task) = self.edit(judge, schema, earlier)?
        {
            return Ok(Made::Task(task, Making::default()));
        }
        let mut scale = Scale::UpTo(level);
        if description.main_only_bounds_numbers
            && let Some(main) = schedule::magnitude(self.largest, &mut self.rng)
        {
            scale = Scale::Reaching {
                level,
                main: main as i64,
            };
            self.size = self.size.max(main);
        }
        let mut made = inputs::make(judge, InputRequest::Auto(schema, &mut self.rng, scale))?;
        if let Made::Task(task, _) = &mut made
            && self.manner.edits()
            && let Input::Typed(drawn) = &task.input
            && let Some(edited) = self.edit(judge, schema, drawn)?
        {
            *task = edited;
        }
        Ok(made)
    }

    /// Gives `None` if no edit is legal, or the validator refuses it.
    fn edit(
        &mut self,
        judge: &mut Judge,
        schema: &Schema,
        input: &[Instance],
    ) -> Result<Option<Task>> {
        let room = EditRoom {
            length: self.size.min(LONGEST_GROWN) as i64,
            main: schedule::edited_magnitude(self.size, self.largest, &mut self.rng) as i64,
        };
        let mut editor = Editor::new(schema, &self.at_hand.hints);
        editor.answer = self.earlier_answer;
        match editor.edit(input, &mut self.rng, room) {
            Some(edited) => inputs::if_valid(judge, Input::Typed(edited)),
            None => Ok(None),
        }
    }
}

/// A size that only bounds numbers may be vast, and must not make a list so.
const LONGEST_GROWN: u64 = 10_000;

/// Seeds stay below this, so that `atoi` can read them.
pub const SEEDS: u64 = 1 << 31;
