//! Makes a new input by changing a legal one a little, in the ways that find bugs.
//!
//! An edit changes one part of a test: `numbers` sets numbers to notable ones, one at a time or a whole
//! field at once, and `sequences` rearranges lists and strings. Neither knows the constraints. The other
//! lengths are then made to follow, `repair` mends the rules, and an edit that is still illegal is dropped.

mod hints;
mod notable;
mod numbers;
mod sequences;
#[cfg(test)]
mod tests;

pub use self::hints::Hints;
use super::rng::Rng;
use super::sizes::is_a_count;
use crate::input::check::conform::{check_totals, is_valid_test};
use crate::input::repair::chooser::LeastChange;
use crate::input::repair::repair;
use crate::input::repair::sizes::room;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::part::{InputPart, input_parts};
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

/// Each try copies the test, so a large one gets only one.
const MOST_TRIES: usize = 6;
const LARGE_WEIGHT: usize = 5000;
/// Each test is another chance, and up to this many cost little more than the start of a program.
const MOST_TESTS_ADDED: usize = 24;

/// Edits the inputs of one schema.
pub struct Editor<'a> {
    schema: &'a Schema,
    hints: &'a Hints,
    parts: Vec<InputPart<'a>>,
    /// For each size, whether it counts items.
    counts: Vec<bool>,
    main: Option<usize>,
    /// The number that the input's answer starts with, if that is known.
    pub answer: Option<i64>,
}

/// How far an edit may make an input grow.
#[derive(Clone, Copy)]
pub struct EditRoom {
    /// A length may reach this, or double.
    pub length: i64,
    /// A main size that only bounds numbers may reach this.
    pub main: i64,
}

/// One edit in progress.
struct Editing<'a> {
    editor: &'a Editor<'a>,
    rng: &'a mut Rng,
    growth: EditRoom,
    test: Instance,
}

impl<'a> Editor<'a> {
    pub fn new(schema: &'a Schema, hints: &'a Hints) -> Editor<'a> {
        let mut parts = input_parts(schema);
        parts.retain(|part| {
            let is_row = matches!(part.ty.kind, Kind::Tuple(_) | Kind::Choice(_));
            !is_row && part.ty.node_rows().is_none() && part.ty.count_field.is_none()
        });
        Editor {
            schema,
            hints,
            parts,
            counts: (0..schema.sizes.len())
                .map(|size| is_a_count(schema, size))
                .collect(),
            main: schema.main_size(),
            answer: None,
        }
    }

    /// A legal input that is like the legal `input`, unless no edit gave one.
    pub fn edit(
        &self,
        input: &[Instance],
        rng: &mut Rng,
        growth: EditRoom,
    ) -> Option<Vec<Instance>> {
        let mut tests = input.to_vec();
        let is_light = tests.iter().map(weight).sum::<usize>() < LARGE_WEIGHT / MOST_TESTS_ADDED;
        if let Some(bounds) = &self.schema.tests
            && is_light
            && !tests.is_empty()
            && rng.one_in(2)
        {
            let count = (1 + rng.index(MOST_TESTS_ADDED)).clamp(bounds.count.0, bounds.count.1);
            tests = input.iter().cycle().take(count).cloned().collect();
        }
        let mut has_changed = false;
        for test in &mut tests {
            let edits = if weight(test) > LARGE_WEIGHT {
                1
            } else {
                rng.pick(&[1, 1, 1, 2, 2, 3, 4])
            };
            for _ in 0..edits {
                if let Some(edited) = self.edit_test(test, rng, growth) {
                    *test = edited;
                    has_changed = true;
                }
            }
        }
        (has_changed && check_totals(self.schema, &tests).is_ok()).then_some(tests)
    }

    fn edit_test(&self, test: &Instance, rng: &mut Rng, growth: EditRoom) -> Option<Instance> {
        let tries = if weight(test) > LARGE_WEIGHT {
            1
        } else {
            MOST_TRIES
        };
        (0..tries).find_map(|_| {
            let mut editing = Editing {
                editor: self,
                rng,
                growth,
                test: test.clone(),
            };
            editing.change()?;
            editing.fit_lengths(weight(test))?;
            let mut edited = editing.test;
            repair(self.schema, &mut edited, &mut LeastChange);
            (edited != *test && is_valid_test(self.schema, &edited)).then_some(edited)
        })
    }
}

impl Editing<'_> {
    fn change(&mut self) -> Option<()> {
        let parts = &self.editor.parts;
        if self.rng.one_in(6) {
            for part in parts {
                self.take_to_an_end(part);
            }
            return Some(());
        }
        let part = parts.get(self.rng.index(parts.len()))?;
        match part.ty.kind {
            Kind::List(_) | Kind::String if self.rng.one_in(6) => self.copy_from_like(part),
            _ if !part.ty.one_of.is_empty() => self.choose_among(part, &part.ty.one_of),
            Kind::Int | Kind::Long => self.change_numbers(part),
            Kind::String | Kind::List(_) => self.change_sequence(part),
            Kind::Char => self.choose_among(part, &part.ty.letter_values()),
            Kind::Bool => self.choose_among(part, &[Value::Bool(false), Value::Bool(true)]),
            Kind::Float => {
                let span = part.ty.range.filter(|_| part.ty.has_both_bounds())?;
                let (low, high) = span.reals(&self.test.sizes);
                self.choose_among(part, &[low, high, 0.0].map(Value::Float))
            }
            Kind::Tuple(_) | Kind::Choice(_) => None,
        }
    }

    /// Sets one of the part's values, or all of them.
    fn choose_among(&mut self, part: &InputPart, options: &[Value]) -> Option<()> {
        let chosen = options.get(self.rng.index(options.len()))?;
        let mut values = part.values_mut(self.editor.schema, &mut self.test);
        if self.rng.one_in(5) {
            values
                .into_iter()
                .for_each(|value| value.clone_from(chosen));
        } else {
            let at = self.rng.index(values.len());
            values.get_mut(at)?.clone_from(chosen);
        }
        Some(())
    }

    /// Gives each list and string a length that the sizes allow, unless the test would grow too heavy.
    fn fit_lengths(&mut self, old_weight: usize) -> Option<()> {
        const WEIGHT_FOR_EACH_ITEM: i64 = 20;
        let Editor { schema, parts, .. } = self.editor;
        schema.derive_sizes(&mut self.test.sizes);
        let sizes = self.test.sizes.clone();
        let weights = schema
            .params
            .iter()
            .map(|param| room::weight(&param.ty, &sizes, 0));
        let allowed =
            (self.growth.length.saturating_mul(WEIGHT_FOR_EACH_ITEM)).max(4 * old_weight as i64);
        if weights.fold(0, i64::saturating_add) > allowed.min(super::sizes::FULL_WEIGHT) {
            return None;
        }
        for part in parts.iter().filter(|part| part.ty.length.is_some()) {
            let lengths = room::declared_lengths(part.ty, &sizes);
            for value in part.values_mut(schema, &mut self.test) {
                sequences::fit_length(value, lengths);
            }
        }
        Some(())
    }
}

fn weight(test: &Instance) -> usize {
    test.args.iter().map(Value::weight).sum()
}
