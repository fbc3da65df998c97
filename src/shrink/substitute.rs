//! Moves that put one value in the place of another, which cuts a link out of a chain.

use std::collections::BTreeSet;

use crate::model::schema::{Instance, Schema};
use crate::model::types::Type;
use crate::model::value::Value;

use super::mend::delete_items;
use super::places::{self, ValuePlace, change_all, is_list};
use super::shrinker::{OrStopped, Shrinker};

/// Below this weight, deleting item by item costs less than looking for a short cut.
const HEAVY: usize = 200;

/// An item that can be deleted: its list, and its position there.
type Item<'a> = (ValuePlace<'a>, usize);

fn items<'a>(schema: &'a Schema, test: &Instance, keep: impl Fn(&Type) -> bool) -> Vec<Item<'a>> {
    let mut lists = places::resizable(schema, test);
    lists.retain(|list| list.ty.item(0).is_some_and(&keep));
    let of_list = |list: ValuePlace<'a>| (0..list.length(test)).map(move |at| (list.clone(), at));
    lists.into_iter().flat_map(of_list).collect()
}

/// Tries the item's value in the place of `target`, and deletes the item or the values it doubles.
fn take_over(shrinker: &mut Shrinker, target: &ValuePlace, (list, at): &Item) -> OrStopped<bool> {
    let schema = shrinker.schema;
    let test = shrinker.test();
    let (Some(old), Some(new)) = (target.get(&test), list.item(*at).get(&test)) else {
        return Ok(false);
    };
    Ok(shrinker.attempt(|test| {
        target.set(test, new.clone())?;
        delete_items(schema, test, list, &BTreeSet::from([*at]))
    })? || shrinker.attempt(|test| {
        change_all(schema, &mut test.args, &mut |ty, value| {
            if value == old && is_alike(ty, target.ty) {
                *value = new.clone();
            }
        });
        Some(())
    })?)
}

/// Whether the types differ in nothing but their constraints.
fn is_alike(a: &Type, b: &Type) -> bool {
    let parts = a.parts();
    let others = b.parts();
    std::mem::discriminant(&a.kind) == std::mem::discriminant(&b.kind)
        && parts.len() == others.len()
        && parts.iter().zip(others).all(|(a, b)| is_alike(a, b))
}

/// In a large test, moves a parameter to an item near another parameter, as a goal to near the
/// start. A long chain between them, of which no run could go, is then not needed.
pub fn parameters(shrinker: &mut Shrinker) -> OrStopped<bool> {
    let schema = shrinker.schema;
    let test = shrinker.test();
    if shrinker.weight() < HEAVY {
        return Ok(false);
    }
    let alike = |a: usize, b: usize| is_alike(&schema.params[a].ty, &schema.params[b].ty);
    for (at, param) in schema.params.iter().enumerate() {
        let anchor = (0..test.args.len()).find(|other| *other != at && alike(at, *other));
        let Some(anchor) = anchor.filter(|_| is_list(&test.args[at])) else {
            continue;
        };
        let mut items = items(schema, &test, |ty| is_alike(ty, &param.ty));
        items.sort_by_cached_key(|(list, at)| {
            list.item(*at)
                .get(&test)
                .map(|item| distance(item, &test.args[anchor]))
        });
        let target = ValuePlace {
            path: vec![at],
            ty: &param.ty,
        };
        let ranks = std::iter::successors(Some(0), |rank| Some(rank + 1 + rank / 2));
        for item in ranks.map_while(|rank: usize| items.get(rank)) {
            if take_over(shrinker, &target, item)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn distance(a: &Value, b: &Value) -> usize {
    let differing = a.items().iter().zip(b.items()).filter(|(a, b)| a != b);
    differing.count() + a.items().len().abs_diff(b.items().len())
}

/// Lets each item take over from each parameter or other item of its type.
pub fn values(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let test = shrinker.test();
    let items = items(schema, &test, |_| true);
    for (at, param) in schema.params.iter().enumerate() {
        let target = ValuePlace {
            path: vec![at],
            ty: &param.ty,
        };
        for item in items
            .iter()
            .filter(|(list, at)| is_alike(list.item(*at).ty, &param.ty))
        {
            if take_over(shrinker, &target, item)? {
                return Ok(());
            }
        }
    }
    for (a, b) in places::pairs(&items) {
        for ((list, at), item) in [(a, b), (b, a)] {
            let target = list.item(*at);
            if is_alike(list.ty, item.0.ty) && take_over(shrinker, &target, item)? {
                return Ok(());
            }
        }
    }
    Ok(())
}
