//! Each test shrinks generated inputs, and `shrunk` checks every candidate on the way.

mod challenge;
mod contest;
mod gallery;
mod properties;

use std::collections::{BTreeMap, HashSet};
use std::convert::Infallible;

use super::shrink;
use crate::input::check::conform::check_input;
use crate::input::examples::{schema, weight};
use crate::input::generate::{Rng, Scale, generate};
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::value::Value;

const STARTS: usize = 25;

/// Shrinks, checks every candidate on the way, and counts them.
fn shrunk(
    schema: &Schema,
    input: Vec<Instance>,
    fails: impl Fn(&[Instance]) -> bool,
) -> (Vec<Instance>, usize) {
    let mut last = input.clone();
    let mut offered = HashSet::from([input.clone()]);
    let Ok(result) = shrink::<Infallible>(
        schema,
        input,
        &mut |candidate| {
            check_input(schema, candidate).unwrap();
            assert!(weight(candidate) <= weight(&last));
            assert!(offered.insert(candidate.to_vec()), "offered twice");
            let still_fails = fails(candidate);
            if still_fails {
                last = candidate.to_vec();
            }
            Ok(still_fails)
        },
        &|| Ok(()),
    );
    assert_eq!(result, last);
    (result, offered.len() - 1)
}

fn show(input: &[Instance]) -> String {
    let args = input.iter().flat_map(|test| &test.args);
    args.map(Value::to_string).collect::<Vec<_>>().join(" ")
}

fn ints(list: &Value) -> Vec<i64> {
    list.items().iter().filter_map(Value::as_int).collect()
}

fn int(value: &Value) -> i64 {
    value.as_int().unwrap()
}

/// Asserts that generated inputs in which some test `fails` all shrink to one of `minima`.
#[track_caller]
fn assert_minimum(text: &str, minima: &[&str], fails: impl Fn(&[Value]) -> bool) {
    let schema = schema(text);
    let fails = |input: &[Instance]| input.iter().any(|test| fails(&test.args));
    let inputs = (0..200_000).map(|stream| {
        let scale = Scale::UpTo(1 + stream as i64 % 30);
        generate(&schema, &mut Rng::new(5, stream), scale)
            .unwrap()
            .tests
    });
    let mut results: BTreeMap<String, usize> = BTreeMap::new();
    for input in inputs.filter(|input| fails(input)).take(STARTS) {
        let (result, calls) = shrunk(&schema, input, fails);
        assert!(calls < 10_000, "{calls} calls to reach {}", show(&result));
        *results.entry(show(&result)).or_default() += 1;
    }
    assert_eq!(results.values().sum::<usize>(), STARTS);
    assert!(
        results
            .keys()
            .all(|result| minima.contains(&result.as_str())),
        "{results:#?}"
    );
}
