//! Restores the constraints after a move, so that moves need not know them.

use std::collections::{BTreeSet, HashSet};

use super::places::{self, ValuePlace, change_all, is_list};
use super::plain::{self, item_type};
use super::rules::{illegal_calls, mend_rules, mend_sizes};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::shapes::graph;
use crate::input::schema::types::{GraphRule, Kind, Type};
use crate::input::schema::value::Value;

/// Brings sizes, lengths and numbers into range, sorts, drops what repeats but may not, and then
/// repairs the rules over expressions.
pub fn mend(schema: &Schema, test: &mut Instance) {
    let has_rule = |ty: &Type| ty.distinct || !ty.graph.is_empty();
    let may_clash = schema.params.iter().any(|param| param.ty.any(&has_rule));
    loop {
        fit(schema, test);
        let has_dropped = may_clash && drop_clashes(schema, test).is_some();
        if !has_dropped && drop_illegal_calls(schema, test).is_none() {
            return mend_rules(schema, test);
        }
    }
}

fn fit(schema: &Schema, test: &mut Instance) {
    for (at, size) in schema
        .sizes
        .iter()
        .enumerate()
        .filter(|(_, size)| size.formula.is_none())
    {
        let held = size.param.and_then(|param| test.args[param].as_int());
        let (low, high) = size.range.ints(&test.sizes);
        set_size(
            schema,
            test,
            at,
            held.unwrap_or(test.sizes[at]).min(high).max(low),
        );
    }
    mend_sizes(schema, test);
    let sizes = &test.sizes;
    change_all(schema, &mut test.args, &mut |ty, value| match value {
        Value::Int(number) => {
            let (low, high) = plain::range(ty, sizes);
            *number = (*number).min(high).max(low);
        }
        Value::Float(real) => {
            if let Some((low, high)) = ty.range.map(|span| span.reals(sizes)) {
                *real = real.min(high).max(low);
            }
            // Adding zero turns -0.0 into 0.0.
            *real += 0.0;
        }
        Value::List(items) => {
            if let Some(span) = ty.length {
                items.truncate(span.high.int(sizes).max(0) as usize);
            }
        }
        _ => {}
    });
    for (param, arg) in schema.params.iter().zip(&mut test.args) {
        sort(&param.ty, arg);
    }
}

fn sort(ty: &Type, value: &mut Value) {
    let ty = ty.chosen(value);
    if let Value::List(items) = value
        && ty.any(&|ty| ty.order.is_some())
    {
        for (at, item) in items.iter_mut().enumerate() {
            sort(item_type(ty, at), item);
        }
        if let Some(order) = ty.order {
            order.impose(items, |item| plain::spell_value(item_type(ty, 0), item));
        }
    }
}

/// Deletes the items that the first list with any may not hold.
fn drop_clashes(schema: &Schema, test: &mut Instance) -> Option<()> {
    let mut clashing = BTreeSet::new();
    let found = places::find(schema, test, |ty, value| {
        clashing.is_empty() && is_list(value) && {
            clashing = clashes(ty, value.items());
            !clashing.is_empty()
        }
    });
    delete_items(schema, test, found.first()?, &clashing)
}

/// A `pop` goes with the `push` that it needed.
fn drop_illegal_calls(schema: &Schema, test: &mut Instance) -> Option<()> {
    let illegal = Some(illegal_calls(schema, test)).filter(|calls| !calls.is_empty())?;
    let calls = ValuePlace {
        path: vec![schema.params.len() - 1],
        ty: &schema.params.last()?.ty,
    };
    delete_items(schema, test, &calls, &illegal)
}

fn clashes(ty: &Type, items: &[Value]) -> BTreeSet<usize> {
    let is_simple = ty.graph.contains(&GraphRule::Simple);
    let bans_loops = is_simple || ty.graph.contains(&GraphRule::Acyclic);
    if places::has_fixed_shape(ty) || !(bans_loops || ty.distinct) {
        return BTreeSet::new();
    }
    let mut seen = HashSet::new();
    let mut joined = HashSet::new();
    let clashes = |at: &usize| match graph::ends(&items[*at]) {
        Some((from, to)) if from == to && bans_loops => true,
        Some((from, to)) if is_simple => !joined.insert(graph::edge_key(ty, from, to)),
        _ => ty.distinct && !seen.insert(&items[*at]),
    };
    (0..items.len()).filter(clashes).collect()
}

pub fn set_size(schema: &Schema, test: &mut Instance, size: usize, value: i64) {
    test.sizes[size] = value;
    if let Some(param) = schema.sizes[size].param {
        test.args[param] = Value::Int(value);
    }
}

/// Deletes items of a list and, if a size is its length, of every list that shares the size.
pub fn delete_items(
    schema: &Schema,
    test: &mut Instance,
    list: &ValuePlace,
    positions: &BTreeSet<usize>,
) -> Option<()> {
    match list.ty.exact_length() {
        Some((size, _)) => delete_along(schema, test, size, positions),
        None => {
            let items = places::items_mut(test, &list.path)?;
            delete(items, positions.len(), |at| positions.contains(&at));
            Some(())
        }
    }
}

/// Deletes positions from every list whose length is `size`. Gives `None` if it may not fall so far.
pub fn delete_along(
    schema: &Schema,
    test: &mut Instance,
    size: usize,
    positions: &BTreeSet<usize>,
) -> Option<()> {
    lower_size(schema, test, size, positions.len())?;
    change_all(schema, &mut test.args, &mut |ty, value| {
        if let Value::List(items) = value
            && has_length(ty, size)
        {
            delete(items, positions.len(), |at| positions.contains(&at));
        }
    });
    Some(())
}

pub fn lower_size(schema: &Schema, test: &mut Instance, size: usize, by: usize) -> Option<()> {
    let lowered = test.sizes[size].checked_sub_unsigned(by as u64)?;
    let (least, _) = schema.extents()[size];
    (lowered >= least).then(|| set_size(schema, test, size, lowered))
}

pub fn has_length(ty: &Type, size: usize) -> bool {
    let is_sequence = matches!(ty.kind, Kind::List(_) | Kind::String);
    is_sequence && ty.exact_length().is_some_and(|(named, _)| named == size)
}

/// Deletes `count` items: those that are chosen, and the last ones for any chosen past the end.
pub fn delete(items: &mut Vec<Value>, count: usize, is_chosen: impl Fn(usize) -> bool) {
    let left = items.len().saturating_sub(count);
    let mut positions = 0..;
    items.retain(|_| positions.next().is_some_and(|at| !is_chosen(at)));
    items.truncate(left);
}
