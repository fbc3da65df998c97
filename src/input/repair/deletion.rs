//! Deletes items from a list, and from the lists that must stay as long as it.

use std::collections::BTreeSet;

use super::sizes::set_size;
use super::walk::{change_all, value_at, with_letters};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// Deletes items of the list or string at `path` and, if a size is its length, of every list that
/// shares the size.
pub fn delete_items(
    schema: &Schema,
    test: &mut Instance,
    list: &Type,
    path: &[usize],
    positions: &BTreeSet<usize>,
) -> Option<()> {
    match list.exact_length() {
        Some((size, _)) => delete_along(schema, test, size, positions),
        None => delete_from(value_at(test, path)?, positions),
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
        if has_length(ty, size) && ty.one_of.is_empty() {
            delete_from(value, positions);
        }
    });
    Some(())
}

fn delete_from(value: &mut Value, positions: &BTreeSet<usize>) -> Option<()> {
    let is_chosen = |at| positions.contains(&at);
    match value {
        Value::List(items) => delete(items, positions.len(), is_chosen),
        Value::Str(text) => {
            with_letters(text, |letters| delete(letters, positions.len(), is_chosen))
        }
        _ => return None,
    }
    Some(())
}

/// Deletes `count` items: those that are chosen, and the last ones for any chosen past the end.
pub fn delete<T>(items: &mut Vec<T>, count: usize, is_chosen: impl Fn(usize) -> bool) {
    let left = items.len().saturating_sub(count);
    let mut positions = 0..;
    items.retain(|_| positions.next().is_some_and(|at| !is_chosen(at)));
    items.truncate(left);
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

/// A tuple, or a list whose length is a constant.
pub fn has_fixed_shape(ty: &Type) -> bool {
    let is_constant = ty.length.is_some_and(|span| span.low == span.high);
    matches!(ty.kind, Kind::Tuple(_) | Kind::Choice(_))
        || (is_constant && ty.exact_length().is_none())
}
