//! Lists every legal input of a problem that has few.

use crate::input::check::conform::is_valid_test;
use crate::input::repair::sizes::room;
use crate::input::rules::view::measure_sizes;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::span::{Bound, Span};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;

/// The most tests that are built from the types alone, before the rules thin them out.
const MOST_CANDIDATES: usize = 20_000;

/// Gives `None` if there may be more than `MOST_CANDIDATES`, or if some bound is not stated.
pub fn every_test(schema: &Schema) -> Option<Vec<Instance>> {
    if schema.tests.is_some() {
        return None;
    }
    let mut legal = Vec::new();
    let mut room = MOST_CANDIDATES;
    for sizes in every_choice_of_sizes(schema)? {
        let mut options = Vec::new();
        for (at, param) in schema.params.iter().enumerate() {
            options.push(
                match schema.sizes.iter().position(|size| size.param == Some(at)) {
                    Some(size) => vec![Value::Int(sizes[size])],
                    None => every_value(&param.ty, &sizes)?,
                },
            );
        }
        let all_args = every_row(&Vec::from_iter(&options))?;
        room = room.checked_sub(all_args.len().max(1))?;
        for args in all_args {
            let mut test = Instance {
                sizes: sizes.clone(),
                args,
            };
            measure_sizes(schema, &mut test);
            if is_valid_test(schema, &test) {
                legal.push(test);
            }
        }
    }
    Some(legal)
}

/// A size that measures the values has its greatest, which leaves them the most room.
fn every_choice_of_sizes(schema: &Schema) -> Option<Vec<Vec<i64>>> {
    let mut choices = vec![Vec::new()];
    for (at, size) in schema.sizes.iter().enumerate() {
        let mut longer = Vec::new();
        for earlier in &choices {
            let (mut low, mut high) = size.range.ints(earlier);
            if size.formula.is_some() {
                high = schema.derived_value(at, earlier).unwrap_or(high);
                low = high;
            } else if !is_closed(size.range)
                || longer.len() as i64 + room::width((low, high)) > MOST_CANDIDATES as i64
            {
                return None;
            }
            longer.extend((low..=high).map(|value| [&earlier[..], &[value]].concat()));
        }
        choices = longer;
    }
    Some(choices)
}

fn is_closed(span: Span) -> bool {
    span.low != Bound::Lowest && span.high != Bound::Highest
}

fn every_value(ty: &Type, sizes: &[i64]) -> Option<Vec<Value>> {
    match &ty.kind {
        _ if !ty.one_of.is_empty() => Some(ty.one_of.clone()),
        _ if ty.node_rows().is_some() => None,
        Kind::Float => None,
        Kind::Bool => Some(vec![Value::Bool(false), Value::Bool(true)]),
        Kind::Char => ty.letters().map(|_| ty.letter_values()),
        Kind::Int | Kind::Long => {
            let (low, high) = ty.int_range(sizes);
            let is_few = room::width((low, high)) <= MOST_CANDIDATES as i64;
            is_few.then(|| (low..=high).map(Value::Int).collect())
        }
        Kind::String => {
            let letters = ty.letters()?.letters().to_vec();
            let words = every_sequence(ty, sizes, &letters)?.into_iter();
            Some(
                words
                    .map(|word| Value::Str(word.into_iter().collect()))
                    .collect(),
            )
        }
        Kind::List(item) => {
            let lists = every_sequence(ty, sizes, &every_value(item, sizes)?)?;
            Some(lists.into_iter().map(Value::List).collect())
        }
        Kind::Tuple(fields) => {
            let options = every_value_of_each(fields, sizes)?;
            let rows = every_row(&Vec::from_iter(&options))?;
            Some(rows.into_iter().map(Value::List).collect())
        }
        Kind::Choice(rows) => Some(every_value_of_each(rows, sizes)?.concat()),
    }
}

fn every_value_of_each(types: &[Type], sizes: &[i64]) -> Option<Vec<Vec<Value>>> {
    types.iter().map(|ty| every_value(ty, sizes)).collect()
}

fn every_sequence<T: Clone>(ty: &Type, sizes: &[i64], items: &Vec<T>) -> Option<Vec<Vec<T>>> {
    /// With two items to choose from, there are too many long before this. With one, they would fill memory.
    const LONGEST: i64 = 100;
    let (low, high) = room::declared_lengths(ty, sizes);
    if high > LONGEST {
        return None;
    }
    let mut all = Vec::new();
    for length in low..=high {
        all.extend(every_row(&vec![items; length as usize])?);
        if all.len() > MOST_CANDIDATES {
            return None;
        }
    }
    Some(all)
}

/// Each way to take one option for every position.
fn every_row<T: Clone>(options: &[&Vec<T>]) -> Option<Vec<Vec<T>>> {
    let count = options
        .iter()
        .fold(1_usize, |count, own| count.saturating_mul(own.len()));
    let row = |mut number: usize| {
        let take = |own: &&Vec<T>| {
            let taken = own[number % own.len()].clone();
            number /= own.len();
            taken
        };
        options.iter().map(take).collect()
    };
    (count <= MOST_CANDIDATES).then(|| (0..count).map(row).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::examples::{arbitrary_schemas, schema};
    use crate::input::generate::{Rng, Scale, generate};

    #[test]
    fn few_inputs_are_counted_rightly_and_many_are_not_listed() {
        for (description, count) in [
            ("n\n--\n1 <= n <= 20", Some(20)),
            ("l r\n--\n1 <= l < r <= 5", Some(10)),
            (
                "n\np[n]\n--\n1 <= n <= 4\np is permutation",
                Some(1 + 2 + 6 + 24),
            ),
            (
                "s:string\n--\n1 <= len(s) <= 3\ns in \"ab\"",
                Some(2 + 4 + 8),
            ),
            (
                "n\na[2*n]\n--\n1 <= n <= 2\n0 <= a[i] <= 1\nsum(a) <= 1",
                Some(3 + 5),
            ),
            ("2 lines:\n  | 1 x\n  | 2\n--\n1 <= x <= 2", Some(9)),
            ("n\n--\n1 <= n <= 10^9", None),
            ("n\n--\n1 <= n", None),
            ("s:string\n--\nlen(s) == 1", None),
            ("x:float\n--\n0 <= x <= 1", None),
        ] {
            let listed = every_test(&schema(description)).map(|all| all.len());
            assert_eq!(listed, count, "{description}");
        }
    }

    #[test]
    fn whatever_is_generated_is_in_the_list() {
        let mut listed = 0;
        for (text, schema) in arbitrary_schemas(5).take(300) {
            let Some(all) = every_test(&schema) else {
                continue;
            };
            listed += 1;
            for stream in 0..20 {
                if let Ok(made) = generate(&schema, &mut Rng::new(1, stream), Scale::UpTo(6)) {
                    assert!(all.contains(&made.tests[0]), "{:?} in\n{text}", made.tests);
                }
            }
        }
        assert!(listed > 0);
    }
}
