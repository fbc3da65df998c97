//! Rids a design problem of the calls that break a precondition: by drawing others, or else by
//! deleting them.

use std::collections::BTreeSet;

use super::deletion::delete_items;
use super::state::Repair;
use crate::input::rules::calls::{History, illegal_calls};
use crate::input::schema::rule_set::Precondition;
use crate::input::schema::value::Value;

const MOST_DRAWS: usize = 30;

impl Repair<'_> {
    /// A `pop` goes with the `push` that it needed. Gives `None` if no call went.
    pub(super) fn delete_illegal_calls(&mut self) -> Option<()> {
        let illegal: BTreeSet<usize> = illegal_calls(self.view())
            .map(|(position, _)| position)
            .collect();
        if illegal.is_empty() {
            return None;
        }
        let param = self.schema.params.len() - 1;
        delete_items(
            self.schema,
            self.test,
            &self.schema.params[param].ty,
            &[param],
            &illegal,
        )
    }

    pub(super) fn replace_illegal_calls(&mut self) -> Option<()> {
        let schema = self.schema;
        if schema.rules.preconditions.is_empty() || !self.chooser.may_add() {
            return None;
        }
        let param = schema.params.len() - 1;
        let call_type = schema.params[param].ty.item(0)?;
        let mut history = History::new(&schema.rules.preconditions);
        for position in 0..self.test.args[param].items().len() {
            let mut draws = 0;
            while let Some(broken) = history.broken_by(self.view(), position) {
                let calls = &self.test.args[param].items()[..=position];
                let earlier = self.chooser.index(position);
                let call = match with_earlier_keys(broken, calls, earlier) {
                    _ if draws == MOST_DRAWS => return None,
                    Some(call) if draws % 3 < 2 => call,
                    _ => self.chooser.fresh(call_type)?,
                };
                self.set(&[param, position], call)?;
                self.has_changed = true;
                draws += 1;
            }
            history.add(&self.test.args[param].items()[position]);
        }
        Some(())
    }
}

/// The last of the calls, with the arguments of the first call from `start` on that its rule counts.
/// A key that must have been added is seldom drawn by chance.
fn with_earlier_keys(broken: &Precondition, calls: &[Value], start: usize) -> Option<Value> {
    const MOST_SCANNED: usize = 50;
    let counter = broken.counters.iter().find(|one| !one.keys.is_empty())?;
    let (last, earlier) = calls.split_last()?;
    let mut scanned = earlier.iter().cycle().skip(start).take(MOST_SCANNED);
    let source = scanned.find(|call| call.items()[0] == counter.method)?;
    let mut call = last.items().to_vec();
    for &(from, to) in &counter.keys {
        call[to] = source.items()[from].clone();
    }
    Some(Value::List(call))
}
