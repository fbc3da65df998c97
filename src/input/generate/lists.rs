//! Draws lists: their items fresh, as near copies of each other, or all different.

use std::collections::HashSet;

use super::generator::{ValueGenerator, patience};
use super::style::{arrange, put_in_order};
use crate::input::repair::shapes::rank_as_permutation;
use crate::input::repair::sizes::room;
use crate::input::schema::nodes::shape;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

const MANY_ROWS: usize = 20_000;

impl ValueGenerator<'_> {
    pub fn list(&mut self, ty: &Type, item: &Type, budget: i64) -> Vec<Value> {
        let length = self.length(ty, budget);
        let is_row = !std::mem::replace(&mut self.is_parameter, false);
        if length == 0 {
            return Vec::new();
        }
        let share = budget / length as i64;
        let looks_like_graph = || room::vertex_size(ty).is_some() && !ty.distinct;
        let is_graph = !ty.graph.is_empty() || (looks_like_graph() && self.style.chooses(self.rng));
        let mut items = match is_graph.then(|| self.edges(ty, length, share)).flatten() {
            Some(edges) => edges,
            None if ty.permutation_from.is_some() => {
                let mut numbers: Vec<Value> = (0..length as i64).map(Value::Int).collect();
                self.rng.shuffle(&mut numbers);
                numbers
            }
            None if ty.distinct => self.distinct_items(item, length, share),
            // Validators often ask for what `distinct` could have said.
            None if !is_row
                && !self.is_uniform()
                && self.rng.one_in(8)
                && self.has_room(ty, length) =>
            {
                self.distinct_items(item, length, share)
            }
            None => Vec::with_capacity(length),
        };
        while items.len() < length && !ty.distinct && ty.graph.is_empty() {
            items.push(self.item(item, &items, share));
        }
        let is_pair = is_row && length <= 3;
        if let Some(first) = ty.permutation_from {
            rank_as_permutation(&mut items, first);
        }
        if let Some(order) = ty.order {
            put_in_order(self.rng, order, &mut items);
        } else if matches!(item.kind, Kind::Choice(_))
            && !ty.distinct
            && !self.is_uniform()
            && self.rng.one_in(8)
        {
            self.one_kind_then_another(item, &mut items, share);
        } else if is_pair && self.style.orders_pairs {
            items[..length.min(2)].sort();
        } else if self.style.is_even {
            // Numbers that were drawn evenly are in no order already, and many rows are read far
            // quicker while they lie in memory as they were made.
            let has_order = is_graph || ty.distinct || ty.any(&|part| part.kind == Kind::String);
            if has_order || length < MANY_ROWS {
                self.rng.shuffle(&mut items);
            }
        } else if !is_pair && self.wanted == 0 {
            arrange(self.rng, &mut items, !ty.distinct && !is_graph);
        }
        items
    }

    /// Only updates and then one query, or the other way round, lets state build up unseen.
    fn one_kind_then_another(&mut self, choice: &Type, rows: &mut [Value], budget: i64) {
        let kinds = choice.parts();
        let first = self.rng.index(kinds.len());
        let second = (first + 1 + self.rng.index(kinds.len() - 1)) % kinds.len();
        let last = rows.len() - 1;
        for (at, row) in rows.iter_mut().enumerate() {
            let kind = &kinds[if at < last { first } else { second }];
            if !kind.is_taken_by(row) && room::has_a_value(kind, &self.test.sizes) {
                *row = self.value(kind, budget);
            }
        }
    }

    fn has_room(&self, list: &Type, length: usize) -> bool {
        let is_flat = list.parts().iter().all(|item| item.parts().is_empty());
        is_flat && room::count_items(list, &self.test.sizes) >= length as i64
    }

    fn item(&mut self, ty: &Type, earlier: &[Value], budget: i64) -> Value {
        let is_copy =
            !ty.parts().is_empty() && self.wanted == 0 && self.rng.percent(self.style.echo);
        let source = is_copy.then(|| self.style.source(self.rng, earlier.len()));
        let copy = source
            .flatten()
            .and_then(|at| self.near_copy(ty, earlier[at].clone()));
        copy.unwrap_or_else(|| self.value(ty, budget))
    }

    /// A list or tuple, unchanged or with one item changed, if that meets the constraints.
    pub fn near_copy(&mut self, ty: &Type, mut copy: Value) -> Option<Value> {
        self.is_parameter = false;
        let ty = ty.chosen(&copy);
        // A changed count would no longer match the lists that it counts.
        let has_counts = ty.any(&|part| part.count_field.is_some() || part.local_length.is_some());
        if has_counts {
            return None;
        }
        if let Value::List(items) = &mut copy
            && !items.is_empty()
            && !self.rng.percent(self.style.exact)
        {
            let at = self.rng.index(items.len());
            let other = self.rng.index(items.len());
            match self.rng.below(4) {
                0 => items.swap(at, other),
                _ => items[at] = self.value(ty.item(at)?, items[at].weight() as i64),
            }
            let is_pair = items.len() <= 3 && self.style.orders_pairs;
            if let Some(order) = ty.order {
                put_in_order(self.rng, order, items);
            } else if is_pair && items.get(1).is_some_and(|second| items[0] > *second) {
                items.swap(0, 1);
            }
            shape::settle(ty, items);
        }
        self.fits(ty, &copy).then_some(copy)
    }

    /// Draws in style while that finds new values, and uniformly when it does not.
    fn distinct_items(&mut self, ty: &Type, length: usize, budget: i64) -> Vec<Value> {
        const STYLED_DRAWS: usize = 5;
        /// Up to here a scan is quicker than hashing.
        const SCANNED: usize = 32;
        if matches!(ty.kind, Kind::Int | Kind::Long) && ty.one_of.is_empty() {
            let (low, high) = room::quotients(ty, ty.int_range(&self.test.sizes));
            if room::width((low, high)) <= 2 * length as i64 {
                let mut all: Vec<Value> = (low..=high)
                    .map(|own| Value::Int(room::dividend(ty, own)))
                    .collect();
                self.rng.shuffle(&mut all);
                all.truncate(length);
                return all;
            }
        }
        let mut items = Vec::with_capacity(length);
        let mut seen = HashSet::with_capacity(if length > SCANNED { length } else { 0 });
        let mut misses = 0;
        for _ in 0..patience(length) {
            let remembered = (self.numbers.len(), self.strings.len());
            let item = match misses < STYLED_DRAWS {
                true => self.item(ty, &items, budget),
                false => self.uniformly((length + misses / 64) as i64, |generator| {
                    generator.value(ty, budget)
                }),
            };
            let is_new = match length > SCANNED {
                true => seen.insert(item.clone()),
                false => !items.contains(&item),
            };
            if is_new {
                items.push(item);
                misses = 0;
            } else {
                self.numbers.truncate(remembered.0);
                self.strings.truncate(remembered.1);
                misses += 1;
            }
            if items.len() == length {
                break;
            }
        }
        items
    }
}
