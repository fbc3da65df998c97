//! Restores what is said of a whole list or string: its pattern, its order, and that its items differ.

use super::state::Repair;
use super::walk::with_letters;
use crate::input::check::conform;
use crate::input::schema::nodes::shape;
use crate::input::schema::rule_set::Column;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// Gives each item its rank, counted from `first`, so that their order among themselves is kept.
pub fn rank_as_permutation(items: &mut [Value], first: i64) {
    let mut positions: Vec<usize> = (0..items.len()).collect();
    positions.sort_by_key(|at| items[*at].as_int());
    for (rank, at) in (first..).zip(positions) {
        items[at] = Value::Int(rank);
    }
}

pub(super) fn has_shape(ty: &Type) -> bool {
    ty.distinct || ty.order.is_some() || ty.pattern.is_some() || ty.node_rows().is_some()
}

impl Repair<'_> {
    pub(super) fn shapes(&mut self) {
        for (at, param) in self.schema.params.iter().enumerate() {
            if param.ty.any(&has_shape) {
                let mut value = std::mem::replace(&mut self.test.args[at], Value::Bool(false));
                self.reshape(&param.ty, &mut value);
                self.test.args[at] = value;
            }
        }
    }

    fn reshape(&mut self, ty: &Type, value: &mut Value) {
        let ty = ty.chosen(value);
        match value {
            Value::Str(text) if has_shape(ty) => with_letters(text, |letters| {
                if let Some(order) = ty.order {
                    order.impose(letters);
                }
                if let Some(pattern) = &ty.pattern {
                    let length = letters.len() as i64;
                    let shorter = pattern.nearest_length(length, (0, length));
                    letters.truncate(shorter.unwrap_or(length) as usize);
                    pattern.mend(letters, &mut |count| self.chooser.index(count));
                }
            }),
            Value::List(items) => {
                if ty.parts().iter().any(|part| part.any(&has_shape)) {
                    for (at, item) in items.iter_mut().enumerate() {
                        self.reshape(ty.item(at).unwrap_or(ty), item);
                    }
                }
                self.reshape_items(ty, items);
                shape::settle(ty, items);
            }
            _ => {}
        }
    }

    fn reshape_items(&mut self, ty: &Type, items: &mut [Value]) {
        match (ty.permutation_from, ty.item(0)) {
            (Some(first), _) => rank_as_permutation(items, first),
            (None, Some(item_type)) if ty.distinct && self.chooser.may_add() => {
                self.replace_repeats(item_type, items)
            }
            (None, _) => {}
        }
        if let Some(order) = ty.order {
            order.impose(items);
        }
    }

    pub(super) fn columns(&mut self) {
        for column in &self.schema.rules.columns {
            self.column(column);
        }
    }

    fn column(&mut self, column: &Column) -> Option<()> {
        let (rows, items) = self.view().gather(column);
        let mut list = Value::List(items);
        if conform::fits(self.schema, self.test, &column.list, &list) {
            return None;
        }
        // Rows are first drawn with no regard for the column, so there is nothing in them to keep.
        let whole = column.list.with_length(rows.len() as i64);
        match self
            .is_first_round
            .then(|| self.chooser.fresh(&whole))
            .flatten()
        {
            Some(fresh) => list = fresh,
            None => self.reshape(&column.list, &mut list),
        }
        for (row, item) in rows.into_iter().zip(list.items()) {
            self.indexes[0].set(row);
            let values = if column.fields.len() == 1 {
                std::slice::from_ref(item)
            } else {
                item.items()
            };
            for (field, value) in self.view().fields_of(column).iter().zip(values) {
                self.has_changed |= *self.view().get(field)?.1 != *value;
                self.set(&self.view().path(field)?, value.clone());
            }
        }
        Some(())
    }
}
