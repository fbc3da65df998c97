//! Deletes positions along a size, and renumbers the indexes or vertices that it bounds.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::places::{self, is_integer};
use super::plain::item_type;
use crate::input::repair::deletion::{
    delete, delete_along, has_fixed_shape, has_length, lower_size,
};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::shapes::graph;
use crate::input::schema::span::Bound;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// What becomes of the numbers that point at a deleted position. Those above it always
/// move down.
#[derive(Clone, Copy, PartialEq)]
pub enum IndexFate {
    /// The items that hold them are deleted too.
    Dropped,
    /// Each points at a vertex that an edge joined it to, so a graph stays connected.
    Contracted,
    /// All point at this position.
    MergedInto(usize),
}

/// Whether a number of this type can point at a position along `size`.
pub fn is_index(ty: &Type, size: usize) -> bool {
    is_integer(ty) && ty.range.is_some_and(|span| span.high.size() == Some(size))
}

/// The number that points at the first position: 1 under `1..N`, and 0 under `0..N-1`.
fn first_index(ty: &Type, size: usize) -> Option<i64> {
    let own = match ty.range.map(|span| (span.low, span.high)) {
        // A parent under `1 <= p[i] < i` never points at the last position.
        Some((Bound::Number(1), Bound::Size { offset: -1, .. })) if is_index(ty, size) => Some(1),
        Some((_, Bound::Size { offset, .. })) if is_index(ty, size) => offset.checked_add(1),
        _ => None,
    };
    let parts = ty.parts().iter().map(|part| first_index(part, size));
    parts.fold(own, Option::max)
}

pub fn delete_and_renumber(
    schema: &Schema,
    test: &mut Instance,
    size: usize,
    run: Range<usize>,
    fate: IndexFate,
) -> Option<()> {
    let mut renumbering = Renumbering {
        size,
        run: run.start as i64..run.end as i64,
        fate,
        first: 0,
        heirs: BTreeMap::new(),
        orphans: BTreeMap::new(),
    };
    if fate == IndexFate::Contracted {
        renumbering.find_heirs(schema, test)?;
    }
    lower_size(schema, test, size, run.len())?;
    for (param, arg) in schema.params.iter().zip(&mut test.args) {
        renumbering.first = first_index(&param.ty, size).unwrap_or(0);
        renumbering.apply(&param.ty, arg);
    }
    let mut orphans = renumbering.orphans.iter();
    orphans.try_for_each(|(size, positions)| delete_along(schema, test, *size, positions))
}

struct Renumbering {
    size: usize,
    run: Range<i64>,
    fate: IndexFate,
    /// The first index, in the parameter being renumbered.
    first: i64,
    /// For a deleted vertex, the one that takes over its edges.
    heirs: BTreeMap<i64, i64>,
    /// For each other size, the positions of the items that lost their meaning.
    orphans: BTreeMap<usize, BTreeSet<usize>>,
}

impl Renumbering {
    fn holds_edges(&self, list: &Type) -> bool {
        let is_end = |at| {
            list.item(0)?
                .item(at)
                .filter(|end| is_index(end, self.size))
        };
        !has_fixed_shape(list) && is_end(0).and(is_end(1)).is_some()
    }

    /// Spreads out from the vertices that stay. Gives `None` if there are no edges to go by.
    fn find_heirs(&mut self, schema: &Schema, test: &Instance) -> Option<()> {
        let list = places::find(schema, test, |ty, _| self.holds_edges(ty))
            .into_iter()
            .next()?;
        let first = first_index(&schema.params[list.path[0]].ty, self.size)?;
        let mut doomed_neighbours: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
        for (a, b) in list.get(test)?.items().iter().filter_map(graph::ends) {
            let a = a.checked_sub(first)?;
            let b = b.checked_sub(first)?;
            for (from, to) in [(a, b), (b, a)] {
                if self.run.contains(&to) {
                    doomed_neighbours.entry(from).or_default().push(to);
                }
            }
        }
        let staying = doomed_neighbours
            .keys()
            .filter(|vertex| !self.run.contains(vertex));
        let mut frontier: Vec<(i64, i64)> = staying.map(|vertex| (*vertex, *vertex)).collect();
        while let Some((vertex, heir)) = frontier.pop() {
            for neighbour in doomed_neighbours.remove(&vertex).unwrap_or_default() {
                frontier.push((neighbour, *self.heirs.entry(neighbour).or_insert(heir)));
            }
        }
        Some(())
    }

    fn moved(&self, position: i64) -> i64 {
        let heir = match self.fate {
            _ if !self.run.contains(&position) => position,
            IndexFate::MergedInto(heir) => heir as i64,
            _ => self.heirs.get(&position).copied().unwrap_or(self.run.end),
        };
        match heir >= self.run.end {
            true => heir - (self.run.end - self.run.start),
            false => heir,
        }
    }

    /// Says whether the item that holds this value has to go.
    fn apply(&mut self, ty: &Type, value: &mut Value) -> bool {
        let ty = ty.chosen(value);
        match value {
            Value::Int(number) if is_index(ty, self.size) => {
                let position = number.saturating_sub(self.first);
                *number = self.moved(position).saturating_add(self.first);
                self.fate == IndexFate::Dropped && self.run.contains(&position)
            }
            Value::List(items) => self.apply_to_items(ty, items),
            _ => false,
        }
    }

    fn apply_to_items(&mut self, ty: &Type, items: &mut Vec<Value>) -> bool {
        let holds_edges = self.holds_edges(ty);
        let is_loop = |edge: &Value| holds_edges && graph::ends(edge).is_some_and(|(a, b)| a == b);
        let mut doomed = BTreeSet::new();
        for (at, item) in items.iter_mut().enumerate() {
            let was_loop = is_loop(item);
            if self.apply(item_type(ty, at), item) || (is_loop(item) && !was_loop) {
                doomed.insert(at);
            }
        }
        let count = (self.run.end - self.run.start) as usize;
        match ty.exact_length() {
            _ if has_fixed_shape(ty) => return !doomed.is_empty(),
            // A tree's edges and a permutation's values go by what they point at; all else by position.
            Some((_, offset)) if has_length(ty, self.size) && doomed.len() != count => {
                // A list that is one short, as of parents, has no item for the first position.
                let start = self.run.start.saturating_add(offset.min(0)).max(0) as usize;
                delete(items, count, |at| (start..start + count).contains(&at));
            }
            Some((other, _)) if other != self.size => {
                self.orphans.entry(other).or_default().append(&mut doomed);
            }
            _ => delete(items, doomed.len(), |at| doomed.contains(&at)),
        }
        false
    }
}
