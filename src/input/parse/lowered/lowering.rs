//! What changes while a description is being lowered.

use std::collections::BTreeMap;

use crate::input::parse::error::Place;
use crate::input::parse::resolved::Resolved;
use crate::input::parse::resolved::drafts::{DraftColumn, DraftRule};
use crate::input::parse::resolved::fields::FieldTable;
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::{Access, Expression};
use crate::input::schema::definition::Size;
use crate::input::schema::frequency::Frequency;
use crate::input::schema::rule_set::Precondition;
use crate::input::schema::types::Type;

/// A `Lowered` in the making. No other stage sees one.
pub struct Lowering<'a> {
    pub resolved: &'a Resolved,
    pub fields: &'a FieldTable,
    /// Each field's own constraints, which start as the resolved ones and gain the bounds.
    pub types: Vec<Type>,
    /// The resolved rules, with sizes in the place of the numbers and lengths that become sizes.
    pub rules: Vec<DraftRule>,
    pub pairs: Vec<(DraftRule, Access)>,
    pub frequencies: Vec<Frequency>,
    pub preconditions: Vec<Precondition>,
    pub columns: Vec<DraftColumn>,
    pub sizes: Vec<Size>,
    /// The length of each parameter that has one, by its field, in terms of the sizes.
    pub lengths: BTreeMap<usize, Expression>,
}

impl<'a> Lowering<'a> {
    pub fn new(resolved: &'a Resolved) -> Lowering<'a> {
        let fields = &resolved.fields;
        Lowering {
            resolved,
            fields,
            types: fields.all.iter().map(|field| field.ty.clone()).collect(),
            rules: resolved.rules.clone(),
            pairs: resolved.pairs.clone(),
            frequencies: resolved.frequencies.clone(),
            preconditions: resolved.preconditions.clone(),
            columns: resolved.columns.clone(),
            sizes: Vec::new(),
            lengths: BTreeMap::new(),
        }
    }

    pub fn finished_type(&self, field: usize) -> Type {
        self.fields.nested_type(field, &|field| &self.types[field])
    }

    pub fn add_rule(&mut self, place: Place, field: usize, condition: Condition) {
        self.rules
            .push(DraftRule::about(self.fields, place, field, condition));
    }

    pub fn speaks_of_answer(&self, rule: &DraftRule) -> bool {
        rule.condition.any(&|part| {
            part.subject()
                .is_some_and(|access| self.fields.is_of_answer(access.field))
        })
    }

    /// The first line that says anything of a field, for a fault that no one line has.
    pub fn place_of(&self, field: usize) -> Place {
        let shaped = self
            .resolved
            .shaped
            .iter()
            .filter(|(_, own)| *own == field)
            .map(|(place, _)| *place);
        let rules = self.rules.iter().filter(|rule| {
            rule.condition
                .any(&|part| part.subject().is_some_and(|access| access.field == field))
        });
        let mut places = shaped.chain(rules.map(|rule| rule.place));
        places.next().unwrap_or(Place { line: 0, offset: 0 })
    }
}
