//! Rules and columns whose names are bound, before the types are finished.

use super::fields::FieldTable;
use crate::input::parse::error::Place;
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::Access;
use crate::input::schema::types::Type;

/// A rule, before it is known whether the types can hold it.
#[derive(Clone)]
pub struct DraftRule {
    pub place: Place,
    pub condition: Condition,
    pub each: Option<Access>,
    pub role: RuleRole,
}

impl DraftRule {
    /// A rule that follows from a line, about every value of `field` or every length of it.
    pub fn about(
        fields: &FieldTable,
        place: Place,
        field: usize,
        condition: Condition,
    ) -> DraftRule {
        let each = Some(fields.every(field)).filter(|each| each.indexes().next().is_some());
        DraftRule {
            place,
            condition,
            each,
            role: RuleRole::Stated,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum RuleRole {
    Stated,
    /// The format gives this field's length by it.
    LengthOf(usize),
    /// A comparison of two terms of a chain that have others between them.
    Implied,
}

/// Fields of a row that have a shape when they are read down the rows.
#[derive(Clone)]
pub struct DraftColumn {
    pub place: Place,
    pub fields: Vec<usize>,
    /// Other methods have its only field here.
    pub elsewhere: Vec<usize>,
    /// Only its shapes are set so far.
    pub list: Type,
}
