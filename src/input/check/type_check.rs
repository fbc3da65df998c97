//! Checks one value against the constraints of its type.

use std::collections::HashSet;
use std::hash::Hash;

use super::violation::{Violation, at_item, whole};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::nodes::shape;
use crate::input::schema::shapes::graph;
use crate::input::schema::shown::shown_sizes;
use crate::input::schema::span::Span;
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;
use crate::input::schema::words::round_to;

/// A check of values at one test's sizes. Its violations have their path reversed, and no subject.
pub struct Checker<'a> {
    pub schema: &'a Schema,
    pub test: &'a Instance,
}

impl Checker<'_> {
    /// Gives the violation its subject, and its path in the right order.
    pub fn check_named(&self, name: &str, ty: &Type, value: &Value) -> Result<(), Violation> {
        self.check(ty, value).map_err(|mut fault| {
            fault.path.reverse();
            let mut place = String::new();
            let mut holder = Some(ty);
            for &at in &fault.path {
                place += &format!("[{}]", at as i64 + holder.map_or(0, |ty| ty.first_index));
                holder = holder.and_then(|ty| ty.item(at));
            }
            fault.message = format!("{name}{place} {}", fault.message);
            fault
        })
    }

    pub fn check(&self, ty: &Type, value: &Value) -> Result<(), Violation> {
        let sizes = &self.test.sizes;
        if !ty.one_of.is_empty() && !ty.one_of.contains(value) {
            let allowed = brief(&Value::List(ty.one_of.clone()));
            return Err(whole(format!("is {}, not one of {allowed}", brief(value))));
        }
        let ty = ty.chosen(value);
        match (&ty.kind, value) {
            (Kind::Int | Kind::Long, Value::Int(number)) => {
                let (low, high) = ty.int_range(sizes);
                if (low..=high).contains(number) {
                    return Ok(());
                }
                let declared = ty.range.filter(|span| span.ints(sizes) == (low, high));
                let range = self.spell(declared.unwrap_or(Span::between(low, high)));
                Err(whole(format!("is {number}, outside {range}")))
            }
            (Kind::Float, Value::Float(real)) => self.check_float(ty, *real),
            (Kind::Bool, Value::Bool(_)) => Ok(()),
            (Kind::Char, Value::Char(letter)) => check_letters(ty, value, [*letter].into_iter()),
            (Kind::String, Value::Str(text)) => {
                self.check_length(ty, value)?;
                check_letters(ty, value, text.chars())?;
                if let Some(why) = ty.pattern.as_ref().and_then(|pattern| pattern.fault(text)) {
                    return Err(whole(format!("is {}, which {why}", brief(value))));
                }
                let fault = first_misplaced(ty, text.chars());
                fault.map_or(Ok(()), |(_, why)| {
                    Err(whole(format!(
                        "is {}, where a character {why}",
                        brief(value)
                    )))
                })
            }
            (Kind::Tuple(fields), Value::List(items)) if fields.len() == items.len() => {
                self.check_items(ty, items)
            }
            (Kind::List(_), Value::List(items)) => {
                self.check_length(ty, value)?;
                self.check_items(ty, items)?;
                if let Some(message) = shape::fault(ty, items) {
                    return Err(whole(message));
                }
                let misplaced = first_misplaced(ty, items.iter());
                if let Some((at, why)) = misplaced.or_else(|| beyond_permutation(ty, items)) {
                    return Err(at_item(
                        at,
                        format!("is {}, which {why}", brief(&items[at])),
                    ));
                }
                let broken = (!ty.graph.is_empty()).then(|| graph::broken_rule(ty, items, sizes));
                broken.flatten().map_or(Ok(()), |(edge, message)| {
                    Err(Violation {
                        path: edge.into_iter().collect(),
                        ..whole(message)
                    })
                })
            }
            _ => Err(whole(format!("is {}, not of type {ty}", brief(value)))),
        }
    }

    fn check_items(&self, ty: &Type, items: &[Value]) -> Result<(), Violation> {
        for (at, item) in items.iter().enumerate() {
            let Some(item_type) = ty.item(at) else { break };
            self.check(item_type, item).map_err(|mut fault| {
                fault.path.push(at);
                fault
            })?;
        }
        Ok(())
    }

    fn check_float(&self, ty: &Type, real: f64) -> Result<(), Violation> {
        if let Some(span) = ty.range {
            let (low, high) = span.reals(&self.test.sizes);
            if !(low..=high).contains(&real) {
                return Err(whole(format!("is {real}, outside {}", self.spell(span))));
            }
        }
        match ty.decimals {
            Some(decimals) if real.is_finite() && round_to(real, decimals) != real => Err(whole(
                format!("is {real}, with more than {decimals} decimals"),
            )),
            _ => Ok(()),
        }
    }

    fn check_length(&self, ty: &Type, value: &Value) -> Result<(), Violation> {
        let (Some(span), Some(length)) = (ty.length, value.length()) else {
            return Ok(());
        };
        let (low, high) = span.ints(&self.test.sizes);
        if (low..=high).contains(&(length as i64)) {
            return Ok(());
        }
        let plural = if length == 1 { "" } else { "s" };
        let found = match value {
            Value::Str(_) => format!("is {}, {length} letter{plural} long", brief(value)),
            _ => format!("has {length} item{plural}"),
        };
        let wanted = match ty.exact_length() {
            Some((size, 0)) => self.origin(size),
            Some((size, _)) => {
                format!(
                    "its length is {} and {}",
                    self.schema.spell(span.low),
                    self.origin(size)
                )
            }
            None => format!("its length must be {}", self.spell(span)),
        };
        Err(whole(format!("{found}, but {wanted}")))
    }

    pub fn shown_by(&self, size: usize) -> Option<usize> {
        let shown = shown_sizes(self.schema, &self.test.args)[size]?;
        (shown.value == self.test.sizes[size]).then_some(shown.by)
    }

    /// Such as "beginWord makes L = 3".
    pub fn origin(&self, size: usize) -> String {
        let name = &self.schema.sizes[size].name;
        let value = self.test.sizes[size];
        match self.shown_by(size).map(|by| &self.schema.params[by].name) {
            Some(param) if param != name => format!("{param} makes {name} = {value}"),
            _ => format!("{name} = {value}"),
        }
    }

    /// Such as "1..N (N = 4)".
    pub fn spell(&self, span: Span) -> String {
        let low = self.schema.spell(span.low);
        let high = self.schema.spell(span.high);
        let range = if low == high {
            low
        } else {
            format!("{low}..{high}")
        };
        match span.high.size().or(span.low.size()) {
            Some(size) => format!("{range} ({})", self.origin(size)),
            None => range,
        }
    }
}

fn check_letters(
    ty: &Type,
    value: &Value,
    mut letters: impl Iterator<Item = char>,
) -> Result<(), Violation> {
    let Some(alphabet) = &ty.alphabet else {
        return Ok(());
    };
    letters
        .find(|letter| !alphabet.contains(*letter))
        .map_or(Ok(()), |letter| {
            let value = brief(value);
            Err(whole(format!(
                "is {value}, but {letter:?} is not in the alphabet {alphabet}"
            )))
        })
}

/// The first item that breaks `distinct` or the order.
fn first_misplaced<T: Ord + Hash>(
    ty: &Type,
    items: impl Iterator<Item = T> + Clone,
) -> Option<(usize, &'static str)> {
    if ty.distinct {
        let mut seen = HashSet::with_capacity(items.size_hint().0);
        if let Some(at) = items.clone().position(|item| !seen.insert(item)) {
            return Some((at, "repeats an earlier one, but they must be distinct"));
        }
    }
    ty.order?.first_misplaced(items)
}

/// A permutation is `distinct` too, so it is whole once no item is out of range.
fn beyond_permutation(ty: &Type, items: &[Value]) -> Option<(usize, &'static str)> {
    let first = ty.permutation_from?;
    let range = first..first + items.len() as i64;
    let at = (items.iter())
        .position(|item| !item.as_int().is_some_and(|number| range.contains(&number)))?;
    Some((at, "has no place in a permutation of that length"))
}

fn brief(value: &Value) -> String {
    crate::text::clip(&value.to_string(), 40)
}
