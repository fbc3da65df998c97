//! Restores the rules over expressions after a move, with the least change and nothing added.

use std::collections::BTreeSet;

use super::mend::set_size;
use super::plain;
use crate::input::repair;
use crate::input::repair::chooser::LeastChange;
use crate::input::rules::calls;
use crate::input::rules::view::{Indexes, View};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::Type;

pub fn mend_rules(schema: &Schema, test: &mut Instance) {
    let has_shape = |ty: &Type| {
        ty.pattern.is_some() || ty.permutation_from.is_some() || ty.node_rows().is_some()
    };
    if schema.rules.need_repair() || schema.params.iter().any(|param| param.ty.any(&has_shape)) {
        let mut spelled = plain::spell(schema, test);
        repair::repair_shapes(schema, &mut spelled, &mut LeastChange);
        repair::repair(schema, &mut spelled, &mut LeastChange);
        *test = plain::flatten(schema, &spelled);
    }
}

/// The positions of the calls whose preconditions no longer hold.
pub fn illegal_calls(schema: &Schema, test: &Instance) -> BTreeSet<usize> {
    if schema.rules.preconditions.is_empty() {
        return BTreeSet::new();
    }
    let spelled = plain::spell(schema, test);
    let indexes = Indexes::default();
    let illegal = calls::illegal_calls(View::new(schema, &spelled, &indexes));
    illegal.map(|(position, _)| position).collect()
}

/// Lowers sizes until the rules between them hold, and no formula asks for more items than are left.
pub fn mend_sizes(schema: &Schema, test: &mut Instance) {
    for derived in (0..schema.sizes.len()).filter(|size| schema.sizes[*size].is_derived()) {
        let left = test.sizes[derived];
        if schema.derived_value(derived, &test.sizes) > Some(left) {
            lower_until(schema, test, |sizes, size, range| {
                let formula = schema.sizes[derived].formula.as_ref()?;
                repair::nearest_size(
                    &Condition::numbers(
                        formula.clone(),
                        Relation::AtMost,
                        Expression::Number(left.into()),
                    ),
                    sizes,
                    size,
                    range,
                )
            });
        }
    }
    for rule in schema.rules.input.iter().filter(|rule| rule.is_of_sizes()) {
        if !repair::may_hold(schema, rule, &test.sizes) {
            lower_until(schema, test, |sizes, size, range| {
                repair::nearest_size(&rule.condition, sizes, size, range)
            });
        }
    }
    schema.derive_sizes(&mut test.sizes);
}

/// Lowers the last size for which `mended` finds a value in the range that is left below it.
fn lower_until(
    schema: &Schema,
    test: &mut Instance,
    mended: impl Fn(&[i64], usize, (i64, i64)) -> Option<i64>,
) {
    let stated = (0..schema.sizes.len()).filter(|size| schema.sizes[*size].formula.is_none());
    let found = stated.rev().find_map(|size| {
        let below = (
            schema.sizes[size].range.low.int(&test.sizes),
            test.sizes[size],
        );
        Some((size, mended(&test.sizes, size, below)?))
    });
    if let Some((size, value)) = found {
        set_size(schema, test, size, value);
    }
}
