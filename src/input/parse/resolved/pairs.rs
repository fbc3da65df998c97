//! Rules between any item of one list and any item of another, or between any two items of one.
//!
//! Where each side has indexes of its own, one pass will do: `a[i] != b[j]` is a `Frequency`, and
//! `a[i] < b[j]` is `max(a) < min(b)`. Any other rule is tried on every pair.

use super::drafts::{DraftRule, RuleRole};
use super::resolver::Resolver;
use super::shapes::neighbours::{gather, is_of_indexes};
use super::terms::indexes::{self, accesses, index_of};
use crate::input::parse::error::{NotationError, Place};
use crate::input::schema::algebra::condition::{Condition, Relation, RuleComparison};
use crate::input::schema::algebra::expression::{Expression, Total};
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::frequency::{FrequencyKeys, Series};
use crate::input::schema::types::Kind;

impl Resolver {
    pub fn add_rule_on_pairs(
        &mut self,
        place: Place,
        mut condition: Condition,
        names: &[String],
    ) -> Result<(), NotationError> {
        self.check_indexes(place, &condition)?;
        if self
            .add_in_one_pass(place, &condition, names)
            .transpose()?
            .is_some()
        {
            return Ok(());
        }
        let [each, across] = indexes::number_pairs(&mut condition, names, &self.fields)
            .map_err(|why| place.fault(why))?;
        self.shaped
            .extend([(place, each.field), (place, across.field)]);
        self.pairs.push((
            DraftRule {
                place,
                condition,
                each: Some(each),
                role: RuleRole::Stated,
            },
            across,
        ));
        Ok(())
    }

    /// `None` if the rule has to be tried on every pair.
    fn add_in_one_pass(
        &mut self,
        place: Place,
        condition: &Condition,
        names: &[String],
    ) -> Option<Result<(), NotationError>> {
        let mut comparisons = Vec::new();
        gather(condition, &mut comparisons);
        let mut excluded = Vec::from_iter(comparisons.extract_if(.., |one| is_of_indexes(one)));
        let is_of_two =
            |one: &&RuleComparison| index_of(&one.left).and(index_of(&one.right)).is_some();
        let own_row = excluded
            .iter()
            .position(|one| is_of_two(one) && one.relation == Relation::Equal);
        let own_row = own_row.map(|at| excluded.remove(at));
        let is_idle =
            |one: &&RuleComparison| !is_of_two(one) && self.is_whole_range(one, &comparisons);
        if comparisons.is_empty() || !excluded.iter().all(is_idle) {
            return None;
        }
        let lefts = Vec::from_iter(comparisons.iter().map(|one| one.left.clone()));
        let rights = Vec::from_iter(comparisons.iter().map(|one| one.right.clone()));
        let has = |terms: &[Expression], id| {
            terms
                .iter()
                .any(|term| term.any(&|part| *part == Expression::Index(id)))
        };
        if (0..names.len()).any(|id| has(&lefts, id) && has(&rights, id)) {
            return None;
        }
        let (left, right) = (
            self.series(lefts, names).ok()?,
            self.series(rights, names).ok()?,
        );
        let are_unequal = |one: &&RuleComparison| {
            one.relation == Relation::Unequal && self.kind_of(&one.left) == self.kind_of(&one.right)
        };
        let rows_of = |series: &Series| {
            let each = series.each.as_ref().filter(|each| {
                !each.is_in_alternative()
                    && series
                        .accesses()
                        .is_some_and(|all| all.iter().all(|one| one.is_every()))
            })?;
            Some(self.fields.lists_around(each.field)).filter(|lists| lists.len() == 1)
        };
        match (&comparisons[..], own_row) {
            (_, Some(_)) if rows_of(&left)? != rows_of(&right)? || left == right => None,
            (all, _) if all.iter().all(are_unequal) => {
                let never = [0, 0].map(Expression::Number);
                let added = self.add_frequency(place, right, FrequencyKeys::Of(left), never);
                self.frequencies.last_mut()?.skips_own_row = own_row.is_some();
                Some(added)
            }
            ([only], None)
                if only.is_numeric
                    && matches!(only.relation, Relation::Less | Relation::AtMost) =>
            {
                let condition = Condition::numbers(
                    extreme(Operator::Max, left)?,
                    only.relation,
                    extreme(Operator::Min, right)?,
                );
                self.rules.push(DraftRule {
                    place,
                    condition,
                    each: None,
                    role: RuleRole::Stated,
                });
                Some(Ok(()))
            }
            _ => None,
        }
    }

    /// Whether a range such as `(1 <= j <= m)`, of which `excluded` is one end, takes in its whole list.
    fn is_whole_range(&self, excluded: &RuleComparison, comparisons: &[&RuleComparison]) -> bool {
        let sides = comparisons.iter().flat_map(|one| [&one.left, &one.right]);
        let mut lists = sides
            .flat_map(|side| accesses(side, &self.fields))
            .flat_map(|access| {
                let indexed = self
                    .fields
                    .lists_around(access.field)
                    .into_iter()
                    .zip(access.indexes());
                let own =
                    indexed.filter(|(_, index)| [&excluded.left, &excluded.right].contains(index));
                Vec::from_iter(own.map(|(list, _)| list))
            });
        lists
            .next()
            .is_some_and(|list| self.leaves_out_nothing(excluded, list, (0, 0)))
    }

    /// Values of two kinds never count as the same, though a comparison may take them for equal.
    fn kind_of(&self, side: &Expression) -> Kind {
        match side {
            Expression::Value(access) if !self.fields.is_integer(access.field) => {
                self.fields[access.field].ty.kind.clone()
            }
            _ => Kind::Long,
        }
    }
}

fn extreme(operator: Operator, mut series: Series) -> Option<Expression> {
    Some(Expression::Total(Box::new(Total::Fold {
        operator,
        term: series.terms.pop()?,
        each: series.each?,
        first_index: 0,
    })))
}
