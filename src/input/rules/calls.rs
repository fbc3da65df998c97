//! The preconditions of a design problem's methods.

use std::collections::HashMap;

use super::view::View;
use crate::input::schema::rule_set::Precondition;
use crate::input::schema::value::Value;

/// The calls so far, as the preconditions count them.
pub struct History<'a> {
    preconditions: &'a [Precondition],
    /// The key is a precondition's position, its counter's position, and the values of the counter's keys.
    counts: HashMap<(usize, usize, Vec<Value>), i64>,
}

impl<'a> History<'a> {
    pub fn new(preconditions: &'a [Precondition]) -> History<'a> {
        History {
            preconditions,
            counts: HashMap::new(),
        }
    }

    /// The first precondition that the call at this position would break, if it came next.
    pub fn broken_by(&self, view: View, position: usize) -> Option<&'a Precondition> {
        let call = view.test.args.last()?.items()[position].items();
        view.indexes[0].set(position as i64);
        let is_broken = |(at, precondition): &(usize, &Precondition)| {
            for (number, counter) in precondition.counters.iter().enumerate() {
                let key = counter.keys.iter().map(|(_, own)| call[*own].clone());
                let count = self.counts.get(&(*at, number, key.collect()));
                view.indexes[number + 1].set(count.copied().unwrap_or(0));
            }
            !view.holds(&precondition.condition)
        };
        let all = self.preconditions.iter().enumerate();
        let mut own = all.filter(|(_, precondition)| precondition.method == call[0]);
        Some(own.find(is_broken)?.1)
    }

    pub fn add(&mut self, call: &Value) {
        let call = call.items();
        for (at, precondition) in self.preconditions.iter().enumerate() {
            let counters = precondition.counters.iter().enumerate();
            for (number, counter) in counters.filter(|(_, counter)| counter.method == call[0]) {
                let key = counter.keys.iter().map(|(own, _)| call[*own].clone());
                *self.counts.entry((at, number, key.collect())).or_default() += 1;
            }
        }
    }
}

/// The calls that may not be made, each with the rule that it breaks. They count for nothing after.
pub fn illegal_calls(view: View<'_>) -> impl Iterator<Item = (usize, &Precondition)> {
    let preconditions = &view.schema.rules.preconditions;
    let calls = match view.test.args.last() {
        Some(calls) if !preconditions.is_empty() => calls.items(),
        _ => &[],
    };
    let mut history = History::new(preconditions);
    calls
        .iter()
        .enumerate()
        .filter_map(move |(position, call)| {
            let broken = history.broken_by(view, position);
            if broken.is_none() {
                history.add(call);
            }
            Some((position, broken?))
        })
}
