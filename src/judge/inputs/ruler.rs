//! Measures how far the sizes of a run's inputs have gone.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::input::{Dimension, Input, Quantity, Reading, dimensions, is_a_count, widen};
use crate::judge::task::{Task, read_text};
use crate::problem::{GENERATOR_SIZE, GeneratorCall, Problem};
use crate::results::records::Reached;

/// Of a text with no description, only these can be known.
const OF_PLAIN_TEXT: [&str; 2] = [GENERATOR_SIZE, "bytes"];

/// For each thing that is measured, this has its least and greatest value, if it has had any.
#[derive(Clone, Default)]
pub struct Spans(SmallVec<[Option<(i64, i64)>; 4]>);

impl Spans {
    pub fn absorb(&mut self, other: &Spans) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), None);
        }
        for (own, theirs) in self.0.iter_mut().zip(&other.0) {
            *own = theirs.map(|theirs| widen(*own, theirs)).or(*own);
        }
    }

    pub fn greatest(&self) -> u64 {
        self.0
            .iter()
            .flatten()
            .map(|(_, most)| most.unsigned_abs())
            .max()
            .unwrap_or(0)
    }

    fn get(&self, at: usize) -> Option<(i64, i64)> {
        *self.0.get(at)?
    }
}

/// Knows what there is to measure in one problem's inputs.
pub struct Ruler<'a> {
    problem: &'a Problem,
    dimensions: Vec<Dimension>,
    /// The positions of all the dimensions but the lesser sizes that only bound numbers.
    sizing: Vec<usize>,
}

impl<'a> Ruler<'a> {
    pub fn new(problem: &'a Problem) -> Ruler<'a> {
        let schema = problem.interface.schema();
        let dimensions = schema.map(dimensions).unwrap_or_default();
        let is_sizing = |at: &usize| match (schema, &dimensions[*at].quantity) {
            (Some(schema), &Quantity::Size(size)) => {
                is_a_count(schema, size) || schema.main_size() == Some(size)
            }
            _ => true,
        };
        Ruler {
            problem,
            sizing: (0..dimensions.len()).filter(is_sizing).collect(),
            dimensions,
        }
    }

    pub fn measure(&self, task: &Task, made_by: Option<&GeneratorCall>) -> Spans {
        Spans(match (&task.input, self.problem.interface.schema()) {
            (Input::Typed(tests), Some(schema)) => self
                .dimensions
                .iter()
                .map(|one| one.quantity.span_in(schema, tests))
                .collect(),
            _ => {
                let size = made_by
                    .filter(|call| call.generator.takes_size())
                    .and_then(|call| call.size);
                let values = [size, Some(task.payload.len() as u64)].into_iter();
                values
                    .map(|value| value.map(|value| (value as i64, value as i64)))
                    .collect()
            }
        })
    }

    /// Reads a text against the description first, as a stored case needs.
    pub fn measure_stored(&self, task: &Task) -> Spans {
        match read_text(self.problem, &task.input) {
            Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _)) => self.measure(
                &Task {
                    input: Input::Typed(tests),
                    ..task.clone()
                },
                None,
            ),
            Some(_) => Spans::default(),
            None => self.measure(task, None),
        }
    }

    /// Whether inputs have lists or texts that can be longer or shorter.
    pub fn has_lengths(&self) -> bool {
        let schema = self.problem.interface.schema();
        self.dimensions.iter().any(|one| match one.quantity {
            Quantity::Size(size) => schema.is_some_and(|schema| is_a_count(schema, size)),
            Quantity::Length(_) => true,
            Quantity::Tests | Quantity::Number(_) => false,
        })
    }

    /// How large an input is to a solution: its longest length, or its main size.
    pub fn size(&self, spans: &Spans) -> u64 {
        let counted = self.sizing.iter().filter_map(|at| spans.get(*at));
        counted
            .map(|(_, most)| most.unsigned_abs())
            .max()
            .unwrap_or(1)
    }

    pub fn highest_allowed(&self) -> Option<i64> {
        self.dimensions.iter().map(|one| one.high).max()
    }

    /// Whether the main size has a stated end, of which these spans reach less than a quarter.
    pub fn falls_far_short(&self, spans: &Spans) -> bool {
        let main = self
            .problem
            .interface
            .schema()
            .and_then(|schema| schema.main_size());
        let stated = self.dimensions.iter().enumerate();
        let stated = stated.filter(|(_, one)| !one.is_open && one.quantity != Quantity::Tests);
        let main = stated.max_by_key(|(_, one)| {
            (
                main.map(Quantity::Size).as_ref() == Some(&one.quantity),
                one.high,
            )
        });
        main.is_some_and(|(at, one)| spans.get(at).map_or(0, |(_, most)| most) < one.high / 4)
    }

    /// The name and the span of each thing that has had a value.
    pub fn named(&self, spans: &Spans) -> Vec<(&str, (i64, i64))> {
        self.names()
            .enumerate()
            .filter_map(|(at, name)| Some((name, spans.get(at)?)))
            .collect()
    }

    pub fn most(&self, spans: &Spans) -> BTreeMap<String, i64> {
        self.named(spans)
            .into_iter()
            .map(|(name, (_, most))| (name.into(), most))
            .collect()
    }

    pub fn rows(&self, tried: &Spans, checked: &Spans) -> Vec<Reached> {
        let row = |(at, name): (usize, &str)| {
            let (least, most) = tried.get(at)?;
            let dimension = self.dimensions.get(at);
            Some(Reached {
                problem: self.problem.name.clone(),
                name: name.into(),
                least,
                most,
                allowed_least: dimension.map(|one| one.low),
                allowed_most: dimension.filter(|one| !one.is_open).map(|one| one.high),
                most_checked: checked.get(at).map(|(_, most)| most),
            })
        };
        self.names().enumerate().filter_map(row).collect()
    }

    /// The things whose range has no stated end.
    pub fn unbounded(&self) -> Vec<&str> {
        self.dimensions
            .iter()
            .filter(|one| one.is_open)
            .map(|one| one.name.as_str())
            .collect()
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let plain = OF_PLAIN_TEXT
            .into_iter()
            .filter(|_| self.problem.interface.schema().is_none());
        self.dimensions
            .iter()
            .map(|one| one.name.as_str())
            .chain(plain)
    }
}
