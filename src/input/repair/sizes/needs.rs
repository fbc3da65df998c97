//! What the constraints need of the sizes.

use super::room;
use crate::input::repair::ranges::{may_hold, may_occur};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::definition::Schema;
use crate::input::schema::frequency::Frequency;
use crate::input::schema::rule_set::Rule;
use crate::input::schema::types::{Kind, Type};

/// A need is something that the constraints ask of the sizes. Each is one inequality, so a search
/// along one size finds where it starts to hold.
#[derive(Clone, Copy)]
pub enum Need<'a> {
    AtLeastLow(usize),
    AtMostHigh(usize),
    Of {
        param: usize,
        ty: &'a Type,
        rule: TypeRule,
    },
    /// Some values must be able to meet the rule.
    Rule(&'a Rule),
    Frequency(&'a Frequency),
    /// A size that follows from others may be at most this, which is what a sum has left for it.
    Derived {
        size: usize,
        most: i64,
    },
}

/// The ways in which sizes can leave a type with no value. Each has its own message.
#[derive(Clone, Copy)]
pub enum TypeRule {
    SomeValue,
    SomeLength,
    RoomForItems,
    EnoughEdges,
}

impl TypeRule {
    fn holds(self, ty: &Type, sizes: &[i64]) -> bool {
        let (low, high) = room::declared_lengths(ty, sizes);
        match self {
            TypeRule::SomeValue => room::count(ty, sizes) > 0,
            TypeRule::SomeLength => match &ty.pattern {
                Some(pattern) => pattern.nearest_length(low, (low, high)).is_some(),
                None => low <= high,
            },
            TypeRule::RoomForItems => {
                low.max(room::fewest_items(ty, sizes)) <= room::most_items(ty, sizes)
            }
            TypeRule::EnoughEdges => room::fewest_items(ty, sizes) <= high,
        }
    }
}

impl Need<'_> {
    pub fn holds(self, schema: &Schema, sizes: &[i64]) -> bool {
        match self {
            Need::AtLeastLow(size) => sizes[size] >= schema.sizes[size].range.low.int(sizes),
            Need::AtMostHigh(size) => sizes[size] <= schema.sizes[size].range.high.int(sizes),
            Need::Of { ty, rule, .. } => rule.holds(ty, sizes),
            Need::Rule(rule) => may_hold(schema, rule, sizes),
            Need::Frequency(rule) => may_occur(schema, rule, sizes),
            Need::Derived { size, most } => sizes[size] <= most,
        }
    }

    pub fn involves(self, schema: &Schema, size: usize) -> bool {
        match self {
            Need::AtLeastLow(own) | Need::AtMostHigh(own) => {
                own == size || schema.sizes[own].range.names(size)
            }
            Need::Of { ty, .. } => follows(schema, ty, size),
            Need::Rule(rule) => {
                rule.condition.any(&|part| *part == Expression::Size(size))
                    || !rule.is_of_sizes() && line_follows(schema, rule.written, size)
            }
            Need::Frequency(rule) => line_follows(schema, rule.written, size),
            Need::Derived { size: derived, .. } => schema.size_follows(derived, size),
        }
    }

    pub fn explain(self, schema: &Schema, sizes: &[i64]) -> String {
        let fault = match self {
            Need::AtLeastLow(size) | Need::AtMostHigh(size) => {
                let size = &schema.sizes[size];
                let low = schema.spell(size.range.low);
                let high = schema.spell(size.range.high);
                format!("{} must be in {low}..{high}", size.name)
            }
            Need::Rule(Rule { written, .. }) | Need::Frequency(Frequency { written, .. }) => {
                format!("{} cannot be met", schema.rules.quote(*written))
            }
            Need::Derived { size, most } => {
                format!("{} must be at most {most}", schema.sizes[size].name)
            }
            Need::Of { param, ty, rule } => {
                let (low, high) = room::declared_lengths(ty, sizes);
                let fewest = room::fewest_items(ty, sizes);
                let most = room::most_items(ty, sizes);
                let limit = if ty.graph.is_empty() {
                    "distinct"
                } else {
                    "graph"
                };
                let fault = match rule {
                    TypeRule::SomeValue => format!("has a `range` that holds no {ty}"),
                    TypeRule::SomeLength => "has a `length` that nothing can have".into(),
                    TypeRule::RoomForItems => format!(
                        "needs {} items, but `{limit}` allows at most {}",
                        low.max(fewest),
                        most.max(0)
                    ),
                    TypeRule::EnoughEdges => format!(
                        "needs {fewest} edges to be connected, but `length` allows at most {high}"
                    ),
                };
                format!("{} {fault}", schema.params[param].name)
            }
        };
        let named: Vec<usize> = (0..sizes.len())
            .filter(|size| self.involves(schema, *size))
            .collect();
        let values: Vec<String> = (named.iter())
            .map(|size| format!("{} = {}", schema.sizes[*size].name, sizes[*size]))
            .collect();
        let mut params: Vec<usize> = named
            .iter()
            .filter_map(|size| schema.sizes[*size].param)
            .collect();
        match self {
            Need::Of { param, .. } => params.push(param),
            Need::Rule(Rule { written, .. }) | Need::Frequency(Frequency { written, .. }) => {
                params.extend(&schema.rules.written[*written].params)
            }
            Need::AtLeastLow(_) | Need::AtMostHigh(_) | Need::Derived { .. } => {}
        }
        let rules = schema.rules.about(&params);
        match values.is_empty() {
            true => format!("{fault}{rules}"),
            false => format!("{fault} ({}){rules}", values.join(", ")),
        }
    }
}

/// Whether a range or a length in the type depends on the size.
fn follows(schema: &Schema, ty: &Type, size: usize) -> bool {
    ty.any(&|ty| (ty.range.iter().chain(&ty.length)).any(|span| schema.span_follows(*span, size)))
}

/// Whether the size bears on a parameter that the line speaks of.
fn line_follows(schema: &Schema, written: usize, size: usize) -> bool {
    let mut params = schema.rules.written[written].params.iter();
    params.any(|param| follows(schema, &schema.params[*param].ty, size))
}

/// The first need that the rules over expressions, or a sum over the tests, leave unmet.
pub fn unmet_rule<'a>(
    schema: &'a Schema,
    sizes: &[i64],
    extents: &[(i64, i64)],
) -> Option<Need<'a>> {
    let derived = (0..sizes.len()).filter(|size| schema.sizes[*size].is_derived());
    let derived = derived.map(|size| Need::Derived {
        size,
        most: extents[size].1,
    });
    let rules = schema.rules.input.iter().chain(&schema.rules.implied);
    let frequencies = schema.rules.frequencies.iter().map(Need::Frequency);
    (rules.map(Need::Rule).chain(frequencies).chain(derived))
        .find(|need| !need.holds(schema, sizes))
}

pub fn first_unmet<'a>(
    schema: &'a Schema,
    sizes: &[i64],
    extents: &[(i64, i64)],
) -> Option<Need<'a>> {
    let stated = (0..sizes.len()).filter(|size| !schema.sizes[*size].is_derived());
    let ranges = stated.flat_map(|at| [Need::AtLeastLow(at), Need::AtMostHigh(at)]);
    let mut outside = ranges.filter(|need| !need.holds(schema, sizes));
    let params = schema.params.iter().map(|param| &param.ty).enumerate();
    let columns =
        (schema.rules.columns.iter()).map(|column| (column.fields[0].param, &column.list));
    let mut of_types = params.chain(columns).filter_map(|(param, holder)| {
        let (ty, rule) = broken_rule(holder, sizes)?;
        Some(Need::Of { param, ty, rule })
    });
    (outside
        .next()
        .or_else(|| unmet_rule(schema, sizes, extents)))
    .or_else(|| of_types.next())
}

fn broken_rule<'a>(ty: &'a Type, sizes: &[i64]) -> Option<(&'a Type, TypeRule)> {
    let inside = || ty.parts().iter().find_map(|part| broken_rule(part, sizes));
    let broken = |rule: TypeRule| (!rule.holds(ty, sizes)).then_some((ty, rule));
    match ty.kind {
        Kind::Tuple(_) => inside(),
        Kind::Choice(_) => broken(TypeRule::SomeValue).map(|own| inside().unwrap_or(own)),
        Kind::String | Kind::List(_) => broken(TypeRule::SomeLength)
            .or_else(|| broken(TypeRule::RoomForItems).map(|own| inside().unwrap_or(own)))
            .or_else(|| broken(TypeRule::EnoughEdges)),
        Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char => {
            broken(TypeRule::SomeValue)
        }
    }
}
