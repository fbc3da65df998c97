//! What holds for any schema and any failure.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::*;
use crate::input::check::conform::instance;
use crate::input::examples::{GALLERY, VARIED, arbitrary_schemas};
use crate::input::generate::outcome::Generated;
use crate::input::shrink::shrinker::READABLE_WEIGHT;

/// Every value that deleting one item, at any depth, makes of `value`.
fn without_one_item(value: &Value) -> Vec<Value> {
    let items = value.items();
    let variants = (0..items.len()).flat_map(|at| {
        let inner = without_one_item(&items[at])
            .into_iter()
            .map(|item| vec![item]);
        let middles = inner.chain([Vec::new()]);
        middles.map(move |middle| Value::List([&items[..at], &middle, &items[at + 1..]].concat()))
    });
    variants.collect()
}

/// Every test that deleting one item makes, also with a parameter that holds a size one lower.
fn smaller_tests(schema: &Schema, test: &Instance) -> Vec<Instance> {
    let mut smaller = Vec::new();
    for (at, arg) in test.args.iter().enumerate() {
        for shorter in without_one_item(arg) {
            let mut args = test.args.clone();
            args[at] = shorter;
            let is_its_length = |size: usize| {
                schema.params[at]
                    .ty
                    .exact_length()
                    .is_some_and(|(own, _)| own == size)
            };
            for (size, declared) in schema.sizes.iter().enumerate() {
                if let Some(holder) = declared.param
                    && is_its_length(size)
                {
                    let mut args = args.clone();
                    args[holder] = Value::Int(test.sizes[size] - 1);
                    smaller.push(instance(schema, args, &[]));
                }
            }
            smaller.push(instance(schema, args, &[]));
        }
    }
    smaller
}

/// Shrinks under a failure that comes and goes with no pattern.
fn assert_locally_minimal(text: &str, schema: &Schema, rng: &mut Rng) {
    let Ok(Generated { tests: input, .. }) = generate(schema, rng, Scale::UpTo(6)) else {
        return;
    };
    let luck =
        |input: &[Instance]| BuildHasherDefault::<DefaultHasher>::new().hash_one(show(input)) % 5;
    let fails = |candidate: &[Instance]| {
        2 * weight(candidate) >= weight(&input).min(16) && luck(candidate) == luck(&input)
    };
    let (result, _) = shrunk(schema, input.clone(), fails);
    // In a heavier one, the moves that delete nothing are cut short.
    if weight(&result) <= READABLE_WEIGHT {
        assert_eq!(shrunk(schema, result.clone(), fails).0, result, "{text}");
    }
    for (at, test) in result.iter().enumerate() {
        for smaller in smaller_tests(schema, test) {
            let mut other = result.clone();
            other[at] = smaller;
            let is_better = check_input(schema, &other).is_ok() && fails(&other);
            assert!(
                !is_better,
                "{text}: {} could be {}",
                show(&result),
                show(&other)
            );
        }
    }
}

#[test]
fn no_single_item_can_be_removed_from_a_result() {
    let mut rng = Rng::new(8, 0);
    for text in VARIED.iter().chain(GALLERY) {
        assert_locally_minimal(text, &schema(text), &mut rng);
    }
    for (text, schema) in arbitrary_schemas(8).take(200) {
        assert_locally_minimal(&text, &schema, &mut rng);
    }
}

#[test]
fn the_same_start_takes_the_same_path() {
    for text in VARIED.iter().chain(GALLERY) {
        let schema = schema(text);
        let input = generate(&schema, &mut Rng::new(9, 0), Scale::UpTo(8))
            .unwrap()
            .tests;
        let fails = |candidate: &[Instance]| 2 * weight(candidate) > weight(&input);
        assert_eq!(
            shrunk(&schema, input.clone(), fails),
            shrunk(&schema, input.clone(), fails)
        );
    }
}

#[test]
fn an_error_ends_the_shrink_at_once() {
    let schema = schema("f(a: int[]) -> int\n--\n1 <= a.length <= 9\n1 <= a[i] <= 99");
    let args = vec![Value::List(vec![Value::Int(50); 9])];
    let mut calls = 0;
    let result = shrink(
        &schema,
        vec![instance(&schema, args, &[])],
        &mut |_| {
            calls += 1;
            if calls < 3 { Ok(false) } else { Err("late") }
        },
        &|| Ok(()),
    );
    assert_eq!((result, calls), (Err("late"), 3));
}

#[test]
fn a_shrink_can_be_ended_while_it_has_nothing_new_to_ask() {
    // Whichever of these equal items is deleted, the candidate is the same.
    let schema = schema("f(a: int[]) -> int\n--\n1 <= a.length <= 500\n1 <= a[i] <= 99");

    let args = vec![Value::List(vec![Value::Int(50); 500])];
    let unasked = std::cell::Cell::new(0);
    let result = shrink(
        &schema,
        vec![instance(&schema, args, &[])],
        &mut |_| {
            unasked.set(0);
            Ok(false)
        },
        &|| match unasked.replace(unasked.get() + 1) {
            ..100 => Ok(()),
            _ => Err("late"),
        },
    );
    assert_eq!(result, Err("late"));
}

#[test]
fn values_that_are_never_generated_shrink_too() {
    let schema = schema("f(x: float, y: float, s: string, n: long) -> int");
    let odd = [f64::NAN, f64::NEG_INFINITY].map(Value::Float);
    let args = [
        &odd[..],
        &[Value::Str("é\n😀".into()), Value::Int(i64::MIN)],
    ]
    .concat();
    let input = vec![instance(&schema, args, &[])];
    let (result, _) = shrunk(&schema, input, |input| {
        let args = &input[0].args;
        args[1] < Value::Float(-1e30) && !args[2].to_string().is_ascii() && int(&args[3]) < -5
    });
    assert_eq!(show(&result), r#"0.0 -1.0000000000000002e+30 "¡" -6"#);
}

#[test]
fn a_sum_over_thousands_of_items_gathers_in_the_fewest() {
    let schema = schema("f(a: int[]) -> int\n--\n1 <= a.length <= 5000\n1 <= a[i] <= 1000");
    let items = (0..5000).map(|at| Value::Int(at % 40 + 1));

    let args = vec![Value::List(items.collect())];
    let long_candidates = std::cell::Cell::new(0);
    let (result, _) = shrunk(&schema, vec![instance(&schema, args, &[])], |input| {
        let items = ints(&input[0].args[0]);
        long_candidates.update(|count| count + usize::from(items.len() > 100));
        items.iter().sum::<i64>() >= 100_000
    });
    assert_eq!(ints(&result[0].args[0]), [1000; 100]);
    assert!(long_candidates.get() < 20, "{long_candidates:?}");
}
