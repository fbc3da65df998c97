//! The ways in which an input can be large: its number of tests, its sizes, and its free lengths.

use super::definition::Schema;
use super::instance::Instance;
use super::part::visit;
use super::span::Bound;
use super::types::{Kind, Type};

/// A parameter with no stated length is taken to reach this far, as a size with no bound is.
const UNSTATED_LENGTH: i64 = 1000;

/// What is counted. A path is a parameter's position, and then positions in `Type::parts`.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Tests,
    Size(usize),
    Length(Vec<usize>),
    Number(Vec<usize>),
}

/// One way in which an input can be large. `stress` goes to both its ends, and says if it did not.
#[derive(Clone, Debug)]
pub struct Dimension {
    pub name: String,
    pub quantity: Quantity,
    pub low: i64,
    pub high: i64,
    /// The description states no upper bound, so `high` is only a modest choice.
    pub is_open: bool,
}

pub fn dimensions(schema: &Schema) -> Vec<Dimension> {
    let mut found = Vec::new();
    let extents = schema.extents();
    let sums = schema.tests.as_ref().map_or(&[][..], |tests| &tests.sums);
    if let Some(tests) = &schema.tests {
        let low = tests.count.0 as i64;
        let fitting = sums.iter().filter(|(size, _)| extents[*size].0 > 0);
        let fitting = fitting.map(|(size, limit)| limit / extents[*size].0);
        let high = fitting.fold(tests.count.1 as i64, i64::min);
        let is_open = high == i64::MAX;
        found.push(Dimension {
            name: tests.name.clone(),
            quantity: Quantity::Tests,
            low,
            high: if is_open { low + UNSTATED_LENGTH } else { high },
            is_open,
        });
    }
    for (at, size) in schema.sizes.iter().enumerate() {
        if size.formula.is_none() {
            let sum = sums.iter().find(|(own, _)| *own == at);
            let (low, high) = extents[at];
            found.push(Dimension {
                name: size.name.clone(),
                quantity: Quantity::Size(at),
                low,
                high: sum.map_or(high, |(_, limit)| high.min(*limit)),
                is_open: size.range.high == Bound::Highest,
            });
        }
    }
    let highs: Vec<i64> = extents.iter().map(|(_, high)| *high).collect();
    let lows: Vec<i64> = extents.iter().map(|(low, _)| *low).collect();
    for (at, param) in schema.params.iter().enumerate() {
        let place = NestedType {
            schema,
            ends: [&lows, &highs],
            name: param.name.clone(),
            path: vec![at],
        };
        place.add_dimensions(&param.ty, &mut found);
    }
    found.retain(|dimension| dimension.low < dimension.high);
    found
}

/// A type inside a parameter, as the search for free lengths meets it.
struct NestedType<'a> {
    schema: &'a Schema,
    /// The least and the greatest values of the sizes.
    ends: [&'a [i64]; 2],
    name: String,
    path: Vec<usize>,
}

impl NestedType<'_> {
    fn add_dimensions(&self, ty: &Type, found: &mut Vec<Dimension>) {
        let [lows, highs] = self.ends;
        let is_sequence = matches!(ty.kind, Kind::String | Kind::List(_));
        let stated = ty.length.filter(|span| span.high != Bound::Highest);
        if let Some(field) = ty.count_field
            && ty.has_both_bounds()
        {
            found.push(Dimension {
                name: self.schema.rules.labels[field].name.clone(),
                quantity: Quantity::Number(self.path.clone()),
                low: ty.int_range(lows).0.max(0),
                high: ty.int_range(highs).1,
                is_open: false,
            });
        } else if is_sequence
            && ty.local_length.is_none()
            && ty.one_of.is_empty()
            && stated.map_or(self.path.len() == 1, |span| span.low != span.high)
        {
            let low = ty.length.map_or(0, |span| span.low.int(lows).max(0));
            found.push(Dimension {
                name: format!("len({})", self.name),
                quantity: Quantity::Length(self.path.clone()),
                low,
                high: stated.map_or(low + UNSTATED_LENGTH, |span| span.high.int(highs)),
                is_open: stated.is_none(),
            });
        }
        // The lists in a graph's rows follow from its edges.
        if ty.node_rows().is_some() {
            return;
        }
        for (at, part) in ty.parts().iter().enumerate() {
            let step = match &ty.kind {
                Kind::List(_) => format!("[{}]", ["i", "j", "k"][(self.path.len() - 1).min(2)]),
                Kind::Tuple(_) => format!("[{at}]"),
                _ => String::new(),
            };
            let inner = NestedType {
                name: format!("{}{step}", self.name),
                path: [&self.path[..], &[at]].concat(),
                ..*self
            };
            inner.add_dimensions(part, found);
        }
    }
}

impl Quantity {
    /// The quantity's least and greatest value in an input, unless the input has no such value.
    pub fn span_in(&self, schema: &Schema, tests: &[Instance]) -> Option<(i64, i64)> {
        let mut span = None;
        let mut note = |value: i64| span = Some(widen(span, (value, value)));
        for test in tests {
            match self {
                Quantity::Tests => return Some((tests.len() as i64, tests.len() as i64)),
                Quantity::Size(size) => note(test.sizes[*size]),
                Quantity::Length(path) | Quantity::Number(path) => {
                    visit(schema, test, path, &mut |value| {
                        let length = value.length().map(|length| length as i64);
                        length.or(value.as_int()).into_iter().for_each(&mut note);
                    });
                }
            }
        }
        span
    }

    /// The type whose lengths or values it counts.
    pub fn type_in<'a>(&self, schema: &'a Schema) -> Option<&'a Type> {
        let (Quantity::Length(path) | Quantity::Number(path)) = self else {
            return None;
        };
        let mut steps = path[1..].iter();
        steps.try_fold(&schema.params[path[0]].ty, |ty, at| ty.parts().get(*at))
    }
}

/// The least span that holds both.
pub fn widen(span: Option<(i64, i64)>, other: (i64, i64)) -> (i64, i64) {
    span.map_or(other, |(low, high)| (low.min(other.0), high.max(other.1)))
}
