//! What the types tell of a `Frequency`, which its repair needs to know.

use super::lowering::Lowering;
use crate::input::parse::error::Place;
use crate::input::parse::resolved::drafts::{DraftRule, RuleRole};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::frequency::{Frequency, FrequencyKeys, Series};

impl Lowering<'_> {
    pub fn finished_frequency(&self, frequency: &Frequency) -> Frequency {
        let mut finished = frequency.clone();
        finished.counted.is_distinct = self.is_distinct(&frequency.counted);
        if let FrequencyKeys::Of(keys) = &mut finished.keys {
            keys.is_distinct = self.is_distinct(keys);
        }
        finished
    }

    fn is_distinct(&self, series: &Series) -> bool {
        let fields = Vec::from_iter(
            series
                .accesses()
                .iter()
                .flatten()
                .map(|access| access.field),
        );
        let is_whole_item = |list: usize| {
            let item = self.fields[list].children[0];
            fields == [item] || !fields.is_empty() && fields == self.fields[item].children
        };
        let lists = series
            .each
            .iter()
            .flat_map(|each| self.fields.lists_around(each.field));
        let is_list = matches!(Vec::from_iter(lists)[..], [list] if self.types[list].distinct && is_whole_item(list));
        is_list
            || self
                .columns
                .iter()
                .any(|column| column.list.distinct && column.fields == fields)
    }

    /// In `2 * x in a`, an item can take the key's value only if that lies in the items' range.
    pub fn bounds_on_keys(&self, frequency: &Frequency) -> Vec<DraftRule> {
        let (FrequencyKeys::Of(keys), Expression::Number(1..)) =
            (&frequency.keys, &frequency.times[0])
        else {
            return Vec::new();
        };
        let mut conditions = Vec::new();
        for (key, item) in keys.terms.iter().zip(&frequency.counted.terms) {
            if let (Expression::Binary(..), Some(span)) = (
                key,
                item.access()
                    .and_then(|access| self.types[access.field].range),
            ) {
                conditions.push(Condition::numbers(
                    span.low.into(),
                    Relation::AtMost,
                    key.clone(),
                ));
                conditions.push(Condition::numbers(
                    key.clone(),
                    Relation::AtMost,
                    span.high.into(),
                ));
            }
        }
        let place = Place {
            line: frequency.written,
            offset: 0,
        };
        let rule = |condition| DraftRule {
            place,
            condition,
            each: keys.each.clone(),
            role: RuleRole::Implied,
        };
        conditions.into_iter().map(rule).collect()
    }
}
