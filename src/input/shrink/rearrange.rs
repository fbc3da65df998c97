//! Moves that reorder values, join lists, and exchange the names of letters or vertices.

use std::collections::{BTreeMap, BTreeSet};

use super::axis::axes;
use super::lower::{ChangeScope, equals};
use super::order::Complexity;
use super::places::{self, ValuePlace, is_list, items_mut};
use super::shrinker::{OrStopped, Shrinker};
use crate::input::repair::deletion::{delete_items, has_fixed_shape};
use crate::input::schema::instance::Instance;
use crate::input::schema::shapes::order::Order;
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

/// Joins each list to its neighbour, or else hands the neighbour its last item.
pub fn join(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let holders = places::find(schema, &shrinker.test(), |ty, value| {
        value.items().iter().all(is_list)
            && ty
                .item(0)
                .is_some_and(|inner| inner.exact_length().is_none() && !has_fixed_shape(inner))
    });
    for holder in holders {
        for at in (1..holder.length(&shrinker.test())).rev() {
            let before = holder.item(at - 1);
            let after = holder.item(at);
            let hand_over = |test: &mut Instance, most: usize| {
                let giver = items_mut(test, &before.path)?;
                let given = giver.split_off(giver.len().saturating_sub(most));
                items_mut(test, &after.path)?.splice(..0, given);
                Some(())
            };
            let is_joined = shrinker.attempt(|test| {
                hand_over(test, usize::MAX)?;
                match has_fixed_shape(holder.ty) {
                    true => Some(()),
                    false => delete_items(
                        schema,
                        test,
                        holder.ty,
                        &holder.path,
                        &BTreeSet::from([at - 1]),
                    ),
                }
            })?;
            if !is_joined {
                shrinker.attempt(|test| hand_over(test, 1))?;
            }
        }
    }
    Ok(())
}

/// Makes two columns of equally long strings into one, with a letter for each pair that occurs.
/// Unlike deleting a column, this keeps different strings different.
pub fn fuse_columns(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let base = shrinker.test();
    let is_text = |list: &ValuePlace| list.ty.kind == Kind::String;
    for axis in axes(schema, &base)
        .iter()
        .filter(|axis| axis.lists.iter().all(is_text))
    {
        let columns: Vec<usize> = (0..axis.length.min(axis.weight)).collect();
        for (&kept, &gone) in places::pairs(&columns) {
            let mut letters = BTreeMap::new();
            if shrinker.attempt(|test| {
                for text in &axis.lists {
                    let pair = (text.item(kept).int(test)?, text.item(gone).int(test)?);
                    let next = letters.len() as i64;
                    text.item(kept)
                        .set(test, Value::Int(*letters.entry(pair).or_insert(next)))?;
                }
                axis.delete(schema, test, gone..gone + 1)
            })? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Puts simpler values first: in parameters, in each list, and in lists that run in parallel.
pub fn reorder(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let params: Vec<_> = schema.params.iter().enumerate().collect();
    for ((a, first), (b, second)) in places::pairs(&params) {
        if first.ty == second.ty {
            shrinker.attempt(|test| swap(test, &[], *a, *b))?;
        }
    }
    let lists = places::find(schema, &shrinker.test(), |ty, value| {
        value.items().len() > 1 && ty.order.is_none_or(|order| order == Order::Rotated)
    });
    for list in lists {
        if !matches!(list.ty.kind, Kind::Tuple(_)) && sort(shrinker, &list)? {
            continue;
        }
        let items: Vec<_> = (0..list.length(&shrinker.test()))
            .map(|at| (at, list.item(at)))
            .collect();
        for ((a, first), (b, second)) in places::pairs(&items) {
            let test = shrinker.test();
            let is_simpler = complexity(second, &test) < complexity(first, &test);
            if is_simpler && first.ty.kind == second.ty.kind {
                shrinker.attempt(|test| swap(test, &list.path, *a, *b))?;
            }
        }
    }
    for axis in axes(schema, &shrinker.test())
        .iter()
        .filter(|axis| axis.lists.len() > 1)
    {
        let positions: Vec<usize> = (0..axis.length.min(axis.weight)).collect();
        for (a, b) in places::pairs(&positions) {
            let mut lists = axis.lists.iter().rev();
            shrinker.attempt(|test| lists.try_for_each(|list| swap(test, &list.path, *a, *b)))?;
        }
    }
    Ok(())
}

fn complexity(place: &ValuePlace, test: &Instance) -> Option<Complexity> {
    Some(Complexity::of_value(
        place.ty,
        place.get(test)?,
        &test.sizes,
    ))
}

fn swap(test: &mut Instance, list: &[usize], a: usize, b: usize) -> Option<()> {
    let [a, b] = items_mut(test, list)?.get_disjoint_mut([a, b]).ok()?;
    std::mem::swap(a, b);
    Some(())
}

fn sort(shrinker: &mut Shrinker, list: &ValuePlace) -> OrStopped<bool> {
    let base = shrinker.test();
    let ty = list.item(0).ty;
    let mut items = list.get(&base).map_or(&[][..], Value::items).to_vec();
    items.sort_by_cached_key(|item| Complexity::of_value(ty, item, &base.sizes));
    let sorted = Value::List(items);
    Ok(list.get(&base) != Some(&sorted) && shrinker.attempt(|test| list.set(test, sorted))?)
}

/// Exchanges two letters or numbers wherever they stand, or in one column only.
pub fn rename(shrinker: &mut Shrinker) -> OrStopped {
    for scope in [ChangeScope::Test, ChangeScope::Column] {
        for groups in equals(shrinker, scope) {
            for (first, second) in places::pairs(&groups) {
                shrinker.attempt(|test| {
                    let a = first[0].get(test)?.clone();
                    let b = second[0].get(test)?.clone();
                    first
                        .iter()
                        .try_for_each(|place| place.set(test, b.clone()))?;
                    second
                        .iter()
                        .try_for_each(|place| place.set(test, a.clone()))
                })?;
            }
        }
    }
    Ok(())
}
