//! Rules about two items of one list, and the ranges of indexes that statements put behind them.

use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::resolved::resolver::Resolver;
use crate::input::parse::resolved::terms::indexes::{accesses, index_of};
use crate::input::schema::algebra::condition::{Condition, Relation, RuleComparison};
use crate::input::schema::algebra::expression::{Access, Expression, Step};
use crate::input::schema::types::Kind;

/// The two sides of a comparison, if they are one field at two places that differ in one index.
struct TwoPlaces<'a> {
    field: usize,
    /// The list in which the two places differ.
    list: usize,
    indexes: [&'a Expression; 2],
}

impl Resolver {
    /// `a[i] != a[j]` says that `a` is distinct, and `a[i] < a[i+1]` that it is increasing.
    pub fn read_as_shape(
        &mut self,
        place: Place,
        condition: &Condition,
        names: &[String],
    ) -> Result<bool, NotationError> {
        let mut comparisons = Vec::new();
        gather(condition, &mut comparisons);
        // What is left of a qualifier such as `(i != j)` is about indexes and sizes alone.
        let qualifiers: Vec<&RuleComparison> = comparisons
            .extract_if(.., |one| is_of_indexes(one))
            .collect();
        let pairs: Option<Vec<TwoPlaces>> =
            comparisons.iter().map(|one| self.two_places(one)).collect();
        let Some(pairs) = pairs.filter(|pairs| !pairs.is_empty() && !names.is_empty()) else {
            return Ok(false);
        };
        let [first, second] = pairs[0].indexes.map(Expression::split_offset);
        let are_any_two = first.0 != second.0 && first.1 == 0 && second.1 == 0;
        // `(i < j)` leaves out `j <= i`, and an order of any two items is one of neighbours.
        let earlier = qualifiers.iter().find(|one| {
            are_any_two
                && one.relation == Relation::AtMost
                && pairs[0].indexes.contains(&&one.left)
                && pairs[0].indexes.contains(&&one.right)
        });
        let is_rising = earlier.map_or(first.1 < second.1, |one| one.right == *first.0);
        let are_neighbours = pairs.len() == 1
            && (earlier.is_some() || first.0 == second.0 && first.1.abs_diff(second.1) == 1);
        let offsets = (first.1.min(second.1), first.1.max(second.1));
        let word = match (comparisons[0].relation, is_rising) {
            _ if !qualifiers
                .iter()
                .all(|one| self.leaves_out_nothing(one, pairs[0].list, offsets)) =>
            {
                return Ok(false);
            }
            _ if are_any_two
                && comparisons
                    .iter()
                    .all(|one| one.relation == Relation::Unequal) =>
            {
                "distinct"
            }
            (Relation::Less, true) if are_neighbours => "increasing",
            (Relation::Less, false) if are_neighbours => "decreasing",
            (Relation::AtMost, true) if are_neighbours => "sorted",
            (Relation::AtMost, false) if are_neighbours => "descending",
            _ => return Ok(false),
        };
        let is_item = pairs.len() == 1 && self.fields[pairs[0].field].parent == Some(pairs[0].list);
        let mut fields: Vec<usize> = pairs.iter().map(|pair| pair.field).collect();
        let is_one_row = fields
            .iter()
            .all(|field| self.fields[*field].parent == self.fields[fields[0]].parent);
        // `s[i] != s[j]` is about the rows, if `s` is a string that is a field of one.
        let text = &self.fields[pairs[0].list];
        let is_field_of_row =
            text.ty.kind == Kind::String && text.name.is_some() && text.parent.is_some();
        if is_item && is_field_of_row && word == "distinct" {
            fields = vec![pairs[0].list];
        }
        let is_column = !is_item && self.fields.lists_around(fields[0]).len() == 1;
        let is_string_item = self.fields[pairs[0].field].ty.kind == Kind::String
            && self.fields[pairs[0].field].name.is_none();
        if is_item
            && (is_string_item || matches!(self.fields[pairs[0].field].ty.kind, Kind::List(_)))
        {
            fields = vec![pairs[0].list];
        } else if !is_one_row
            || !is_item && (!is_column || matches!(self.fields[fields[0]].ty.kind, Kind::List(_)))
        {
            return Ok(false);
        }
        self.set_word(place, &fields, word).map(|()| true)
    }

    /// `excluded` says which indexes a rule is not about, and the rule adds `offsets` to its index.
    pub fn leaves_out_nothing(
        &self,
        excluded: &RuleComparison,
        list: usize,
        (least, most): (i128, i128),
    ) -> bool {
        let strictness = i128::from(excluded.relation == Relation::Less);
        match (&excluded.left, excluded.relation, &excluded.right) {
            (Expression::Index(_), Relation::Equal | Relation::AtMost, Expression::Index(_)) => {
                true
            }
            (_, Relation::Equal | Relation::Unequal, _) => false,
            (Expression::Index(_), _, Expression::Number(first)) => {
                first - strictness + least < self.fields[list].ty.first_index.into()
            }
            (last, _, Expression::Index(_)) => self
                .beyond_last(list, last)
                .is_some_and(|beyond| beyond + strictness + most > 0),
            _ => false,
        }
    }

    /// How far an index lies beyond the list's last, if that is the same in every input.
    pub fn beyond_last(&self, list: usize, index: &Expression) -> Option<i128> {
        let length = Expression::Length(self.fields.every(list));
        let equal = self.rules.iter().filter_map(|rule| match &rule.condition {
            Condition::Compare(one) if one.relation == Relation::Equal && one.left == length => {
                Some(&one.right)
            }
            Condition::Compare(one) if one.relation == Relation::Equal && one.right == length => {
                Some(&one.left)
            }
            _ => None,
        });
        // A field of the same row is spelled with other indexes here than in a finished rule.
        let is_alike = |a: &Expression, b: &Expression| match (a, b) {
            (Expression::Value(a), Expression::Value(b))
            | (Expression::Length(a), Expression::Length(b)) => a.field == b.field,
            _ => a == b,
        };
        let (base, offset) = index.split_offset();
        let (_, own) = equal
            .chain([&length])
            .map(Expression::split_offset)
            .find(|(own, _)| is_alike(own, base))?;
        Some(offset - own - i128::from(self.fields[list].ty.first_index) + 1)
    }

    /// An index that no item has shows that the statement counts from another number than the format.
    pub fn check_indexes(&self, place: Place, condition: &Condition) -> Result<(), NotationError> {
        let accesses: Vec<Access> = condition
            .sides()
            .iter()
            .flat_map(|side| accesses(side, &self.fields))
            .collect();
        let in_lists = |access: &'_ Access| {
            Vec::from_iter(
                self.fields
                    .lists_around(access.field)
                    .into_iter()
                    .zip(access.indexes().cloned()),
            )
        };
        let mut used: Vec<(usize, Expression)> = accesses.iter().flat_map(in_lists).collect();
        let mut excluded = Vec::new();
        gather(condition, &mut excluded);
        excluded.retain(|one| {
            matches!(condition, Condition::Any(_))
                && is_of_indexes(one)
                && one.relation == Relation::Less
        });
        for one in excluded {
            for (index, end) in [(&one.left, &one.right), (&one.right, &one.left)] {
                let lists: Vec<usize> = used
                    .iter()
                    .filter(|(_, own)| own == index)
                    .map(|(list, _)| *list)
                    .collect();
                used.extend(lists.into_iter().map(|list| (list, end.clone())));
            }
        }
        for (list, index) in used {
            let first = self.fields[list].ty.first_index;
            let is_before = matches!(index, Expression::Number(number) if number < first.into());
            if is_before
                || self
                    .beyond_last(list, &index)
                    .is_some_and(|beyond| beyond > 0)
            {
                let advice = if self.fields.is_function {
                    ""
                } else {
                    "; a format gives other indexes as in a[0..n-1]"
                };
                let name = self.fields.spell(list);
                return Err(place.fault(format!("this names an item that {name} does not have, since its indexes count from {first}{advice}")));
            }
        }
        Ok(())
    }

    fn two_places<'a>(&self, comparison: &'a RuleComparison) -> Option<TwoPlaces<'a>> {
        let (Expression::Value(left), Expression::Value(right)) =
            (&comparison.left, &comparison.right)
        else {
            return None;
        };
        let mut indexes = left.indexes().rev().zip(right.indexes().rev());
        let (a, b) = indexes.next()?;
        let are_alike_outside = indexes.all(|(a, b)| a == b && matches!(a, Expression::Index(_)));
        (left.field == right.field && are_alike_outside && index_of(a).and(index_of(b)).is_some())
            .then_some(TwoPlaces {
                field: left.field,
                list: self.fields.lists_around(left.field).pop()?,
                indexes: [a, b],
            })
    }
}

/// The comparisons of which any one is enough. Where all of several are needed, there are none.
pub fn gather<'a>(condition: &'a Condition, found: &mut Vec<&'a RuleComparison>) -> bool {
    match condition {
        Condition::Compare(comparison) => found.push(comparison),
        Condition::Any(any) if any.iter().all(|one| gather(one, found)) => {}
        Condition::Any(_) | Condition::All(_) => {
            found.clear();
            return false;
        }
    }
    true
}

pub fn is_of_indexes(comparison: &RuleComparison) -> bool {
    let leaves = [comparison.left.leaves(), comparison.right.leaves()].concat();
    let is_item = |leaf: &&Expression| matches!(leaf, Expression::Value(access) if matches!(access.steps.last(), Some(Step::Item(_))));
    let has_bare_index = [&comparison.left, &comparison.right]
        .iter()
        .any(|side| index_of(side).is_some());
    has_bare_index && !leaves.iter().any(is_item)
}
