//! What is known while a description is being resolved.

use super::drafts::{DraftColumn, DraftRule};
use super::fields::FieldTable;
use crate::input::parse::error::{Place, WrittenLines};
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::Access;
use crate::input::schema::frequency::Frequency;
use crate::input::schema::rule_set::Precondition;

/// A `Resolved` in the making, whose fields have the same meanings. No other stage sees one.
pub struct Resolver {
    pub lines: WrittenLines,
    pub fields: FieldTable,
    pub rules: Vec<DraftRule>,
    pub columns: Vec<DraftColumn>,
    pub frequencies: Vec<Frequency>,
    pub pairs: Vec<(DraftRule, Access)>,
    pub preconditions: Vec<Precondition>,
    pub shaped: Vec<(Place, usize)>,
    pub answer_must_exist: bool,
    pub late_shapes: Vec<(Place, usize, LateShape)>,
}

/// A shape that is set last, since it depends on alphabets and bounds from any line.
pub enum LateShape {
    Regular(String),
    Brackets,
    Permutation,
}

impl Resolver {
    pub fn new(lines: WrittenLines) -> Resolver {
        Resolver {
            lines,
            fields: FieldTable::default(),
            rules: Vec::new(),
            columns: Vec::new(),
            frequencies: Vec::new(),
            pairs: Vec::new(),
            preconditions: Vec::new(),
            shaped: Vec::new(),
            answer_must_exist: false,
            late_shapes: Vec::new(),
        }
    }

    pub fn add_rule(&mut self, place: Place, field: usize, condition: Condition) {
        self.rules
            .push(DraftRule::about(&self.fields, place, field, condition));
    }
}
