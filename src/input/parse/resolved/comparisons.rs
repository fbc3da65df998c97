//! Turns a written comparison into rules: one for each way in which its names can be read.

use std::collections::BTreeMap;

use super::drafts::{DraftRule, RuleRole};
use super::resolver::Resolver;
use super::terms::chains::Test;
use super::terms::indexes;
use super::terms::reader::TermReader;
use crate::input::parse::error::{NotationError, Place};
use crate::input::schema::algebra::condition::Condition;

const MOST_READINGS: usize = 256;
const MOST_RULES: usize = 2000;

/// The condition that one reading gives, and the names of its indexes.
type ReadCondition = (Condition, Vec<String>);

impl Resolver {
    /// Adds a rule for each reading whose fields can stand in one row.
    pub fn add_test(&mut self, test: &Test, role: RuleRole) -> Result<(), NotationError> {
        let place = test.terms()[0].place;
        let mut rules = Vec::new();
        let mut first_fault = None;
        let readings = self.readings(place, test, role)?;
        for reading in readings.clone() {
            match reading.and_then(|read| self.rule_of(place, read, role)) {
                Ok(rule) => rules.push(rule),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        if let Some(fault) = first_fault
            && rules.is_empty()
            && role != RuleRole::Implied
        {
            return match (&readings[..], role) {
                ([Ok((condition, names))], RuleRole::Stated)
                    if indexes::is_of_pairs(condition, names, &self.fields) =>
                {
                    self.add_rule_on_pairs(place, condition.clone(), names)
                }
                _ => Err(fault),
            };
        }
        // `a[i] < b[i]` compares two groups only if no one group has both an `a` and a `b`.
        let fewest = rules.iter().flatten().map(indexes::count_lists).min();
        let rules = rules.into_iter().flatten();
        self.rules
            .extend(rules.filter(|rule| Some(indexes::count_lists(rule)) == fewest));
        if self.rules.len() > MOST_RULES {
            return Err(place.fault(format!(
                "the constraints may make at most {MOST_RULES} comparisons"
            )));
        }
        Ok(())
    }

    /// A name that several fields have stands for each of them in turn.
    fn readings(
        &self,
        place: Place,
        test: &Test,
        role: RuleRole,
    ) -> Result<Vec<Result<ReadCondition, NotationError>>, NotationError> {
        let mut readings = Vec::new();
        let mut choices = BTreeMap::new();
        loop {
            let mut reader = TermReader::new(&self.fields, role, Some(test));
            reader.choices = choices;
            let condition = reader.condition(test);
            readings.push(condition.map(|condition| (condition, reader.indexes)));
            choices = reader.choices;
            // The choices are counted through as the digits of a number are.
            let has_more = choices.values_mut().any(|(taken, count)| {
                *taken = (*taken + 1) % *count;
                *taken > 0
            });
            if !has_more {
                return Ok(readings);
            } else if readings.len() > MOST_READINGS || self.rules.len() > MOST_RULES {
                return Err(place.fault("too many fields share the names in this rule"));
            }
        }
    }

    /// Gives `None` if the condition only states a shape, which is then set.
    fn rule_of(
        &mut self,
        place: Place,
        (mut condition, names): ReadCondition,
        role: RuleRole,
    ) -> Result<Option<DraftRule>, NotationError> {
        self.check_indexes(place, &condition)?;
        if role == RuleRole::Stated && self.read_as_shape(place, &condition, &names)? {
            return Ok(None);
        }
        let each = indexes::number(&mut condition, &names, &self.fields)
            .map_err(|why| place.fault(why))?;
        Ok(Some(DraftRule {
            place,
            condition,
            each,
            role,
        }))
    }
}
