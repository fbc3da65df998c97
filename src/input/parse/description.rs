//! What is known of a problem while its description is being read.

use std::collections::BTreeMap;

use super::Place;
use super::fields::Fields;
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{Access, Expression};
use crate::input::schema::definition::Size;
use crate::input::schema::rule_set::{Membership, Precondition};
use crate::input::schema::types::Type;

/// Each stage adds its methods to this, in a file of its own.
#[derive(Default)]
pub struct Description {
    pub lines: Vec<String>,
    pub fields: Fields,
    pub is_function: bool,
    /// This field is the `t` of `t tests:`.
    pub tests: Option<usize>,
    pub answer: usize,
    pub answer_must_exist: bool,
    pub rules: Vec<DraftRule>,
    pub columns: Vec<DraftColumn>,
    pub memberships: Vec<Membership>,
    /// This field is a design problem's `calls`.
    pub calls: Option<usize>,
    pub preconditions: Vec<Precondition>,
    /// These are set last, since they depend on alphabets and bounds from any line.
    pub late_shapes: Vec<(Place, usize, LateShape)>,
    /// Each line that set a shape is here, with the field that it is about.
    pub shaped: Vec<(Place, usize)>,
    pub sizes: Vec<Size>,
    /// By its field, this has the length of each parameter that has one, in terms of the sizes.
    pub lengths: BTreeMap<usize, Expression>,
}

/// A rule, before it is known whether the types can hold it.
#[derive(Clone)]
pub struct DraftRule {
    pub place: Place,
    pub condition: Condition,
    pub each: Option<Access>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Stated,
    /// The format gives this field's length by it.
    LengthOf(usize),
    /// A comparison of two terms of a chain that have others between them.
    Implied,
}

/// Fields of a row that have a shape when they are read down the rows.
pub struct DraftColumn {
    pub place: Place,
    pub fields: Vec<usize>,
    /// Other methods have its only field here.
    pub elsewhere: Vec<usize>,
    /// Only its shapes are set so far.
    pub list: Type,
}

pub enum LateShape {
    Regular(String),
    Brackets,
    Permutation,
}

impl Description {
    pub fn new(lines: &[&str]) -> Description {
        Description {
            lines: lines.iter().map(|line| line.trim().to_string()).collect(),
            ..Description::default()
        }
    }

    /// Adds a rule that follows from a line, about every value of `field` or every length of it.
    pub fn add_rule(&mut self, place: Place, field: usize, condition: Condition) {
        let each = Some(self.fields.every(field)).filter(|each| each.indexes().next().is_some());
        self.rules.push(DraftRule {
            place,
            condition,
            each,
            role: Role::Stated,
        });
    }

    pub fn is_of_answer(&self, field: usize) -> bool {
        field < self.fields.all.len() && self.fields.line(field)[0] == self.answer
    }

    pub fn speaks_of_answer(&self, rule: &DraftRule) -> bool {
        rule.condition.any(&|part| {
            part.subject()
                .is_some_and(|access| self.is_of_answer(access.field))
        })
    }
}
