//! Finds what the rules leave open of each field, which `auto` would then choose as it likes.

use super::layout::InputLayout;
use crate::input::schema::algebra::condition::Condition;
use crate::input::schema::algebra::expression::Expression;
use crate::input::{Kind, Schema, Span, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Letters,
    Length,
    Least,
    Greatest,
}

impl Gap {
    pub fn words(self) -> &'static str {
        match self {
            Gap::Letters => "the letters",
            Gap::Length => "the greatest length",
            Gap::Least => "the least value",
            Gap::Greatest => "the greatest value",
        }
    }
}

/// The name of each field that has a gap, and its first.
pub fn gaps(layout: &InputLayout, schema: &Schema) -> Vec<(String, Gap)> {
    let [lows, highs] = schema.stated_ends();
    let mut types = Vec::new();
    for (at, param) in schema.params.iter().enumerate() {
        let size = schema.sizes.iter().find(|size| size.param == Some(at));
        add_innermost(
            Type {
                range: size.map(|size| size.range).or(param.ty.range),
                ..param.ty.clone()
            },
            &mut types,
        );
    }
    // A bound of another unbounded field, plus or minus a little, is none.
    let is_vast = |end: i64| end.unsigned_abs() > i64::MAX as u64 - 1000;
    let gaps_of = |ty: &Type| {
        let is_open = |span: Option<Span>| {
            span.map_or([true; 2], |span| {
                [is_vast(span.low.int(&lows)), is_vast(span.high.int(&highs))]
            })
        };
        let found = match ty.kind {
            _ if !ty.one_of.is_empty() => return Vec::new(),
            Kind::String => [
                (Gap::Letters, ty.letters().is_none()),
                (
                    Gap::Length,
                    ty.local_length.is_none() && is_open(ty.length)[1],
                ),
            ],
            _ => [
                (Gap::Least, is_open(ty.range)[0]),
                (Gap::Greatest, is_open(ty.range)[1]),
            ],
        };
        Vec::from_iter(
            found
                .into_iter()
                .filter_map(|(gap, is_open)| is_open.then_some(gap)),
        )
    };
    let fields = layout
        .values()
        .into_iter()
        .zip(&types)
        .filter_map(|(placed, ty)| {
            let name = &placed.value.name;
            Some((
                name.clone(),
                gaps_of(ty)
                    .into_iter()
                    .find(|gap| !is_closed_by_a_rule(schema, name, *gap))?,
            ))
        });
    let tests = schema
        .tests
        .iter()
        .filter(|tests| is_vast(tests.count.1 as i64) && tests.sums.is_empty());
    fields
        .chain(tests.map(|tests| (tests.name.clone(), Gap::Greatest)))
        .collect()
}

fn add_innermost(ty: Type, found: &mut Vec<Type>) {
    match ty.parts() {
        [] => found.push(ty),
        parts => parts
            .iter()
            .for_each(|part| add_innermost(part.clone(), found)),
    }
}

/// No type holds a bound such as `x <= a[k]` or `sum(w) <= 10^9`.
fn is_closed_by_a_rule(schema: &Schema, name: &str, gap: Gap) -> bool {
    let is_field = |part: &Expression| match part {
        Expression::Size(size) => schema.sizes[*size].name == name,
        Expression::Value(access) => schema.rules.labels[access.field].name == name,
        Expression::Length(access) => {
            gap == Gap::Length && schema.rules.labels[access.field].name == name
        }
        _ => false,
    };
    let mut inequalities = schema
        .rules
        .input
        .iter()
        .flat_map(|rule| match &rule.condition {
            Condition::Compare(one) => one.inequalities(),
            Condition::All(_) | Condition::Any(_) => Vec::new(),
        });
    inequalities.any(|(low, high)| match gap {
        Gap::Letters => false,
        Gap::Least => high.any(&is_field) && !low.any(&is_field),
        Gap::Greatest | Gap::Length => low.any(&is_field) && !high.any(&is_field),
    })
}
