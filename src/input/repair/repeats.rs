//! Rids a list of the items that repeat but may not: by drawing others, or else by deleting them.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;

use super::deletion::{delete_items, has_fixed_shape};
use super::state::Repair;
use crate::input::schema::shapes::graph;
use crate::input::schema::types::{GraphRule, Type};
use crate::input::schema::value::Value;

const MOST_DRAWS: usize = 200;

impl Repair<'_> {
    pub(super) fn replace_repeats(&mut self, item_type: &Type, items: &mut [Value]) {
        let mut seen = HashSet::with_capacity(items.len());
        for at in repeats(items.iter().cloned(), &mut seen) {
            let mut draws = (0..MOST_DRAWS).map_while(|_| self.chooser.fresh(item_type));
            let Some(fresh) = draws.find(|fresh| !seen.contains(fresh)) else {
                return;
            };
            seen.insert(fresh.clone());
            items[at] = fresh;
        }
    }

    /// Deletes the items that the first list with any may not hold. Gives `None` if none went.
    pub(super) fn delete_repeats(&mut self) -> Option<()> {
        let mut params = self.schema.params.iter().zip(&self.test.args).enumerate();
        let found =
            params.find_map(|(at, (param, arg))| Some(first_surplus(&param.ty, arg)?.below(at)))?;
        delete_items(
            self.schema,
            self.test,
            found.list,
            &found.path,
            &found.positions,
        )
    }
}

/// The items that one list may not hold.
struct Surplus<'a> {
    list: &'a Type,
    path: Vec<usize>,
    positions: BTreeSet<usize>,
}

impl Surplus<'_> {
    fn below(mut self, position: usize) -> Self {
        self.path.insert(0, position);
        self
    }
}

/// A list comes before those inside it.
fn first_surplus<'a>(ty: &'a Type, value: &Value) -> Option<Surplus<'a>> {
    let ty = ty.chosen(value);
    let positions = surplus_positions(ty, value);
    if !positions.is_empty() {
        return Some(Surplus {
            list: ty,
            path: Vec::new(),
            positions,
        });
    }
    let bans_repeats = |ty: &Type| ty.distinct || !ty.graph.is_empty();
    if !ty.parts().iter().any(|part| part.any(&bans_repeats)) {
        return None;
    }
    let mut items = value.items().iter().enumerate();
    items.find_map(|(at, item)| Some(first_surplus(ty.item(at)?, item)?.below(at)))
}

fn surplus_positions(ty: &Type, value: &Value) -> BTreeSet<usize> {
    let is_simple = ty.graph.contains(&GraphRule::Simple);
    let bans_loops = is_simple || ty.graph.contains(&GraphRule::Acyclic);
    if has_fixed_shape(ty) || !ty.one_of.is_empty() || !(bans_loops || ty.distinct) {
        return BTreeSet::new();
    }
    if let Value::Str(text) = value {
        return repeats(text.chars(), &mut HashSet::new());
    }
    let items = value.items();
    let mut seen = HashSet::new();
    let mut joined = HashSet::new();
    let is_surplus = |at: &usize| match graph::ends(&items[*at]) {
        Some((from, to)) if from == to && bans_loops => true,
        Some((from, to)) if is_simple => !joined.insert(graph::edge_key(ty, from, to)),
        _ => ty.distinct && !seen.insert(&items[*at]),
    };
    (0..items.len()).filter(is_surplus).collect()
}

/// The positions of the items that equal an earlier one.
fn repeats<T: Eq + Hash>(items: impl Iterator<Item = T>, seen: &mut HashSet<T>) -> BTreeSet<usize> {
    let repeated = items
        .enumerate()
        .filter_map(|(at, item)| (!seen.insert(item)).then_some(at));
    repeated.collect()
}
