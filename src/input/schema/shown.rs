//! The sizes that an input's values show, and so what a case file has to hold besides them.

use std::borrow::Cow;

use super::definition::Schema;
use super::instance::Instance;
use super::nodes::written;
use super::types::Type;
use super::value::Value;

/// A size as some value shows it, and the parameter that holds that value.
#[derive(Clone, Copy)]
pub struct Shown {
    pub value: i64,
    pub by: usize,
}

/// For each size, what the first value to show it says.
pub fn shown_sizes(schema: &Schema, args: &[Value]) -> Vec<Option<Shown>> {
    fn read(ty: &Type, value: &Value, by: usize, shown: &mut [Option<Shown>]) {
        if let (Some((size, offset)), Some(length)) = (ty.exact_length(), value.length()) {
            let value = (length as i64).saturating_sub(offset);
            shown[size].get_or_insert(Shown { value, by });
        }
        for (at, item) in value.items().iter().enumerate() {
            let unread = |ty: &Type| {
                ty.exact_length()
                    .is_some_and(|(size, _)| shown[size].is_none())
            };
            if !ty.parts().iter().any(|part| part.any(&unread)) {
                break;
            }
            if let Some(item_type) = ty.item(at) {
                read(item_type, item, by, shown);
            }
        }
    }
    let held = |by: usize| {
        Some(Shown {
            value: args.get(by)?.as_int()?,
            by,
        })
    };
    let mut shown: Vec<_> = schema
        .sizes
        .iter()
        .map(|size| size.param.and_then(held))
        .collect();
    for (by, (param, value)) in schema.params.iter().zip(args).enumerate() {
        read(&param.ty, value, by, &mut shown);
    }
    shown
}

impl Schema {
    /// What a case file holds for `test`: the sizes that its values do not show, and the values.
    pub fn fields<'a>(&'a self, test: &'a Instance) -> Vec<(&'a str, Cow<'a, Value>)> {
        let shown = shown_sizes(self, &test.args);
        let sizes = self
            .sizes
            .iter()
            .zip(&test.sizes)
            .zip(shown)
            .filter(|((size, _), shown)| shown.is_none() && size.formula.is_none());
        let sizes =
            sizes.map(|((size, value), _)| (size.name.as_str(), Cow::Owned(Value::Int(*value))));
        let args = self.params.iter().zip(&test.args).enumerate();
        let args = args
            .filter(|(at, _)| !self.left_out.contains(at))
            .map(|(_, arg)| arg);
        sizes
            .chain(
                args.map(|(param, value)| {
                    (param.name.as_str(), written::from_data(&param.ty, value))
                }),
            )
            .collect()
    }
}
