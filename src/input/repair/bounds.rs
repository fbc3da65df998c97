//! Brings sizes, lengths and numbers into the ranges of their types.

use super::sizes::{self, set_size};
use super::state::Repair;
use super::walk::with_letters;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

impl Repair<'_> {
    /// A list is also put in its order, so that the right items are then found to repeat.
    pub(super) fn bounds(&mut self) {
        let schema = self.schema;
        for (at, size) in schema.sizes.iter().enumerate() {
            if size.formula.is_none() {
                let held = size.param.and_then(|param| self.test.args[param].as_int());
                let (low, high) = size.range.ints(&self.test.sizes);
                let value = held.unwrap_or(self.test.sizes[at]).min(high).max(low);
                set_size(schema, self.test, at, value);
            }
        }
        sizes::lower(schema, self.test);
        for (param, arg) in schema.params.iter().zip(&mut self.test.args) {
            bound(&param.ty, arg, &self.test.sizes);
        }
    }
}

fn bound(ty: &Type, value: &mut Value, sizes: &[i64]) {
    let ty = ty.chosen(value);
    let longest = ty
        .length
        .map_or(usize::MAX, |span| span.high.int(sizes).max(0) as usize);
    match value {
        _ if !ty.one_of.is_empty() => {}
        Value::Int(number) => {
            let (low, high) = ty.int_range(sizes);
            *number = (*number).min(high).max(low);
        }
        Value::Float(real) => {
            if let Some((low, high)) = ty.range.map(|span| span.reals(sizes)) {
                *real = real.min(high).max(low);
            }
            // Adding zero turns -0.0 into 0.0.
            *real += 0.0;
        }
        Value::Str(text) if text.len() > longest || ty.order.is_some() => {
            with_letters(text, |letters| {
                letters.truncate(longest);
                if let Some(order) = ty.order {
                    order.impose(letters);
                }
            })
        }
        Value::List(items) => {
            items.truncate(longest);
            for (at, item) in items.iter_mut().enumerate() {
                bound(ty.item(at).unwrap_or(ty), item, sizes);
            }
            if let Some(order) = ty.order {
                order.impose(items);
            }
        }
        Value::Str(_) | Value::Bool(_) | Value::Char(_) | Value::Null => {}
    }
}
