//! Counts the values that a `Frequency` is about, in one pass.

use std::collections::HashMap;

use super::view::{IndexCursor, View};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::saturate;
use crate::input::schema::frequency::{Frequency, FrequencyKeys, Series};
use crate::input::schema::value::Value;

pub struct Census {
    pub items: Vec<Value>,
    counts: HashMap<Value, i64>,
    /// Of a range, only enough keys to show that the list is too short for all of them.
    pub keys: Vec<Value>,
    pub least: i64,
    pub most: i64,
    skips_own_row: bool,
}

impl Census {
    /// `None` if a bound names an item that is not there, so that the rule asks nothing.
    pub fn of(view: View, rule: &Frequency) -> Option<Census> {
        let number = |bound: &Expression| view.number(bound).ok().map(saturate);
        let (least, most) = (number(&rule.times[0])?, number(&rule.times[1])?);
        let items = values_of(view, &rule.counted);
        let keys = match &rule.keys {
            FrequencyKeys::Occurring => items.clone(),
            FrequencyKeys::Of(series) => values_of(view, series),
            FrequencyKeys::Between([low, high]) => {
                let range = number(low)?..=number(high)?;
                let is_key = |item: &&Value| item.as_int().is_some_and(|own| range.contains(&own));
                match least > 0 {
                    true => range.take(items.len() + 1).map(Value::Int).collect(),
                    false => items.iter().filter(is_key).cloned().collect(),
                }
            }
        };
        let mut counts = HashMap::with_capacity(items.len());
        for item in &items {
            *counts.entry(item.clone()).or_default() += 1;
        }
        Some(Census {
            items,
            counts,
            keys,
            least,
            most,
            skips_own_row: rule.skips_own_row,
        })
    }

    pub fn count(&self, value: &Value) -> i64 {
        self.counts.get(value).copied().unwrap_or(0)
    }

    pub fn allows(&self, count: i64) -> bool {
        (self.least..=self.most).contains(&count)
    }

    /// The positions of the keys that occur too often, or too seldom.
    pub fn broken_keys(&self) -> impl Iterator<Item = usize> {
        (0..self.keys.len()).filter(|at| {
            let key = &self.keys[*at];
            let is_own = self.skips_own_row && self.items.get(*at) == Some(key);
            !self.allows(self.count(key) - i64::from(is_own))
        })
    }
}

fn values_of(view: View, series: &Series) -> Vec<Value> {
    let mut values = Vec::new();
    each_value(view, series, |value| values.push(value));
    values
}

/// While `visit` has a value, the view's indexes are those at which it stands.
pub fn each_value(view: View, series: &Series, mut visit: impl FnMut(Value)) {
    let value = |term: &Expression| Some(view.whole_value(term).ok()?.into_owned());
    let mut cursor = IndexCursor::new(&series.each, 0);
    while cursor.advance(view) {
        let whole = match &series.terms[..] {
            [only] => value(only),
            terms => terms
                .iter()
                .map(value)
                .collect::<Option<_>>()
                .map(Value::List),
        };
        whole.into_iter().for_each(&mut visit);
    }
}
