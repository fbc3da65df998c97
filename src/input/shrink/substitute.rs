//! Moves that put one value in the place of another, which cuts a link out of a chain.

use std::collections::BTreeSet;

use super::places::{self, ValuePlace, is_list};
use super::shrinker::{OrStopped, Shrinker};
use crate::input::repair::deletion::delete_items;
use crate::input::repair::walk::change_all;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// Below this weight, deleting item by item costs less than looking for a short cut.
const HEAVY: usize = 200;
const LINKS_KEPT: usize = 150;

/// An item that can be deleted: its list, and its position there.
type ListItem<'a> = (ValuePlace<'a>, usize);

fn items<'a>(
    schema: &'a Schema,
    test: &Instance,
    keep: impl Fn(&Type) -> bool,
) -> Vec<ListItem<'a>> {
    let mut lists = places::resizable(schema, test);
    lists.retain(|list| list.ty.item(0).is_some_and(&keep));
    let of_list = |list: ValuePlace<'a>| (0..list.length(test)).map(move |at| (list.clone(), at));
    lists.into_iter().flat_map(of_list).collect()
}

/// Tries the item's value in the place of `target`, and deletes the item or the values it doubles.
fn take_over(
    shrinker: &mut Shrinker,
    target: &ValuePlace,
    (list, at): &ListItem,
) -> OrStopped<bool> {
    let schema = shrinker.schema;
    let test = shrinker.test();
    let (Some(old), Some(new)) = (target.get(&test), list.item(*at).get(&test)) else {
        return Ok(false);
    };
    Ok(shrinker.attempt(|test| {
        target.set(test, new.clone())?;
        delete_items(schema, test, list.ty, &list.path, &BTreeSet::from([*at]))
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

/// Each text or list parameter of a large test, with the value of another like it: a goal and a start.
fn with_anchors<'a, 't>(
    shrinker: &Shrinker<'a>,
    test: &'t Instance,
) -> Vec<(ValuePlace<'a>, &'t Value)> {
    let params = &shrinker.schema.params;
    let with_anchor = |at: usize| {
        let ty = &params[at].ty;
        let is_anchor = |other: &usize| *other != at && is_alike(ty, &params[*other].ty);
        let anchor = (0..params.len()).find(is_anchor)?;
        Some((ValuePlace { path: vec![at], ty }, &test.args[anchor]))
    };
    let movable =
        (0..params.len()).filter(|at| shrinker.weight() >= HEAVY && is_list(&test.args[*at]));
    movable.filter_map(with_anchor).collect()
}

/// The ranks 0, 1, 2, 4, 7, 11 and so on.
fn spreading_ranks() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), |rank| Some(rank + 1 + rank / 2))
}

/// Keeps only the start of a long chain, and moves the goal into it. Each candidate is small, so
/// this costs little beside one run on the whole.
pub fn start_of_chain(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let test = shrinker.test();
    for (target, anchor) in with_anchors(shrinker, &test) {
        for list in places::resizable(schema, &test) {
            let items = list.get(&test).map_or(&[][..], Value::items);
            let holds_goals = list.ty.item(0).is_some_and(|ty| is_alike(ty, target.ty));
            if !holds_goals || items.len() <= LINKS_KEPT {
                continue;
            }
            let (chain, others) = chain_from(anchor, items);
            let mut start = Instance::clone(&test);
            if delete_items(schema, &mut start, list.ty, &list.path, &others).is_none() {
                continue;
            }
            for link in spreading_ranks().map_while(|rank| chain.get(rank)) {
                if shrinker.attempt_from(&start, |test| target.set(test, items[*link].clone()))? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Takes items one by one, each the nearest to any taken before. Gives their positions, and the others'.
fn chain_from(anchor: &Value, items: &[Value]) -> (Vec<usize>, BTreeSet<usize>) {
    let mut chain = Vec::new();
    let mut waiting: Vec<(usize, usize)> = (0..items.len()).map(|at| (usize::MAX, at)).collect();
    let mut latest = anchor;
    while chain.len() < LINKS_KEPT {
        for (gap, at) in &mut waiting {
            *gap = distance(&items[*at], latest).min(*gap);
        }
        let Some(nearest) = (0..waiting.len()).min_by_key(|rank| waiting[*rank]) else {
            break;
        };
        let (_, at) = waiting.swap_remove(nearest);
        chain.push(at);
        latest = &items[at];
    }
    (chain, waiting.into_iter().map(|(_, at)| at).collect())
}

/// In a large test, moves a parameter to an item near another parameter, as a goal to near the
/// start. A long chain between them, of which no run could go, is then not needed.
pub fn parameters(shrinker: &mut Shrinker) -> OrStopped<bool> {
    let test = shrinker.test();
    for (target, anchor) in with_anchors(shrinker, &test) {
        let mut items = items(shrinker.schema, &test, |ty| is_alike(ty, target.ty));
        items.sort_by_cached_key(|(list, at)| {
            list.item(*at).get(&test).map(|item| distance(item, anchor))
        });
        for item in spreading_ranks().map_while(|rank| items.get(rank)) {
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
