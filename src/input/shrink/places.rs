//! Finds the lists and numbers in a test, and reaches them again in a copy.

use super::plain::item_type;
use crate::input::repair::deletion::has_fixed_shape;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// Up to this many things, every two of them are tried together.
const FEW: usize = 24;

/// A place is the path to one value. Unlike a reference, it still holds in a copy of the test.
#[derive(Clone)]
pub struct ValuePlace<'a> {
    /// The parameter, then the position in each list on the way down.
    pub path: Vec<usize>,
    pub ty: &'a Type,
}

/// Values of one family may stand for the same thing when they are equal, so they change together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ValueFamily {
    Integer,
    Float,
    Letter,
    Flag,
}

impl ValuePlace<'_> {
    /// Gives `None` if the test has changed shape since the place was found.
    pub fn get<'t>(&self, test: &'t Instance) -> Option<&'t Value> {
        let (param, below) = self.path.split_first()?;
        let mut below = below.iter();
        below.try_fold(test.args.get(*param)?, |value, at| value.items().get(*at))
    }

    pub fn get_mut<'t>(&self, test: &'t mut Instance) -> Option<&'t mut Value> {
        let (at, above) = self.path.split_last()?;
        items_mut(test, above)?.get_mut(*at)
    }

    pub fn int(&self, test: &Instance) -> Option<i64> {
        self.get(test)?.as_int()
    }

    pub fn set(&self, test: &mut Instance, value: Value) -> Option<()> {
        *self.get_mut(test)? = value;
        Some(())
    }

    pub fn length(&self, test: &Instance) -> usize {
        self.get(test).map_or(0, |list| list.items().len())
    }

    pub fn item(&self, at: usize) -> Self {
        ValuePlace {
            path: [self.path.as_slice(), &[at]].concat(),
            ty: item_type(self.ty, at),
        }
    }

    pub fn is_inside(&self, other: &ValuePlace) -> bool {
        self.path.starts_with(&other.path)
    }

    /// Only for a place that holds no list.
    pub fn family(&self) -> ValueFamily {
        match self.ty.kind {
            _ if !self.ty.one_of.is_empty() => ValueFamily::Letter,
            Kind::Float => ValueFamily::Float,
            Kind::Char | Kind::String => ValueFamily::Letter,
            Kind::Bool => ValueFamily::Flag,
            Kind::Int | Kind::Long | Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => {
                ValueFamily::Integer
            }
        }
    }
}

/// The items at `path`. The empty path leads to the arguments.
pub fn items_mut<'t>(test: &'t mut Instance, path: &[usize]) -> Option<&'t mut Vec<Value>> {
    path.iter()
        .try_fold(&mut test.args, |items, at| match items.get_mut(*at)? {
            Value::List(inner) => Some(inner),
            _ => None,
        })
}

/// The places that `keep` accepts, outermost and earliest first.
pub fn find<'a>(
    schema: &'a Schema,
    test: &Instance,
    mut keep: impl FnMut(&Type, &Value) -> bool,
) -> Vec<ValuePlace<'a>> {
    fn walk<'a>(
        ty: &'a Type,
        value: &Value,
        path: &mut Vec<usize>,
        visit: &mut impl FnMut(&'a Type, &Value, &[usize]),
    ) {
        let ty = ty.chosen(value);
        if ty.literal().is_none() {
            visit(ty, value, path);
        }
        for (at, item) in value.items().iter().enumerate() {
            path.push(at);
            walk(item_type(ty, at), item, path, visit);
            path.pop();
        }
    }
    let mut found = Vec::new();
    for (at, (param, arg)) in schema.params.iter().zip(&test.args).enumerate() {
        walk(&param.ty, arg, &mut vec![at], &mut |ty, value, path| {
            if keep(ty, value) {
                let path = path.to_vec();
                found.push(ValuePlace { path, ty });
            }
        });
    }
    found
}

/// Every number, letter and boolean.
pub fn leaves<'a>(schema: &'a Schema, test: &Instance) -> Vec<ValuePlace<'a>> {
    find(schema, test, |_, value| !is_list(value))
}

pub fn integers<'a>(schema: &'a Schema, test: &Instance) -> Vec<ValuePlace<'a>> {
    find(schema, test, |ty, _| is_integer(ty))
}

/// The lists and strings whose length the type leaves open.
pub fn resizable<'a>(schema: &'a Schema, test: &Instance) -> Vec<ValuePlace<'a>> {
    find(schema, test, |ty, value| {
        is_list(value) && !has_fixed_shape(ty)
    })
}

pub fn is_list(value: &Value) -> bool {
    matches!(value, Value::List(_))
}

pub fn is_integer(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Int | Kind::Long) && ty.one_of.is_empty()
}

/// Every two of a few things, the earlier first. Of many, only those that are near each other,
/// or at an end, where the parameters that stand beside a long list are.
pub fn pairs<T>(things: &[T]) -> impl Iterator<Item = (&T, &T)> {
    let count = things.len();
    let reach = (FEW * FEW / count.max(1)).max(1);
    (0..count).flat_map(move |first| {
        let near = if first == 0 {
            count
        } else {
            count.min(first + 1 + reach)
        };
        let seconds = (first + 1..near).chain(near.max(count - 1)..count);
        seconds.map(move |second| (&things[first], &things[second]))
    })
}
