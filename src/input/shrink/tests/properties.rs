//! What holds for any schema and any failure.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::*;
use crate::input::check::conform::read_sizes;
use crate::input::generate::outcome::Generated;
use crate::input::testing::{VARIED, arbitrary_schema};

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

/// Shrinks under a failure that comes and goes with no pattern.
fn assert_locally_minimal(text: &str, rng: &mut Rng) {
    let schema = schema(text);
    let Ok(Generated { tests: input, .. }) = generate(&schema, rng, Scale::UpTo(6)) else {
        return;
    };
    let luck =
        |input: &[Instance]| BuildHasherDefault::<DefaultHasher>::new().hash_one(show(input)) % 5;
    let fails = |candidate: &[Instance]| {
        2 * weight(candidate) >= weight(&input).min(16) && luck(candidate) == luck(&input)
    };
    let (result, _) = shrunk(&schema, input.clone(), fails);
    assert_eq!(shrunk(&schema, result.clone(), fails).0, result, "{text}");
    for (test, Instance { sizes, args }) in result.iter().enumerate() {
        let hidden = |size| schema.is_hidden(size).then_some(sizes[size]);
        let given: Vec<_> = (0..sizes.len()).map(hidden).collect();
        for (at, arg) in args.iter().enumerate() {
            for smaller in without_one_item(arg) {
                let mut other = result.clone();
                other[test].args[at] = smaller;
                other[test].sizes = read_sizes(&schema, &other[test].args, &given);
                let is_better = check_input(&schema, &other).is_ok() && fails(&other);
                assert!(
                    !is_better,
                    "{text}: {} could be {}",
                    show(&result),
                    show(&other)
                );
            }
        }
    }
}

#[test]
fn no_single_item_can_be_removed_from_a_result() {
    let mut rng = Rng::new(8, 0);
    for text in VARIED {
        assert_locally_minimal(text, &mut rng);
    }
    for _ in 0..200 {
        let text = arbitrary_schema(&mut |count| rng.below(count as u64) as usize);
        assert_locally_minimal(&text, &mut rng);
    }
}

#[test]
fn the_same_start_takes_the_same_path() {
    for text in VARIED {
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
    let schema = schema("a: list length=1..9 of int range=1..99");
    let args = vec![Value::List(vec![Value::Int(50); 9])];
    let mut calls = 0;
    let result = shrink(
        &schema,
        vec![Instance {
            sizes: Vec::new(),
            args,
        }],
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
    let schema = schema("a: list length=1..500 of int range=1..99");
    let sizes = Vec::new();
    let args = vec![Value::List(vec![Value::Int(50); 500])];
    let unasked = std::cell::Cell::new(0);
    let result = shrink(
        &schema,
        vec![Instance { sizes, args }],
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
    let schema = schema("x: float; y: float; s: string; n: long");
    let odd = [f64::NAN, f64::NEG_INFINITY].map(Value::Float);
    let args = [
        &odd[..],
        &[Value::Str("é\n😀".into()), Value::Int(i64::MIN)],
    ]
    .concat();
    let input = vec![Instance {
        sizes: Vec::new(),
        args,
    }];
    let (result, _) = shrunk(&schema, input, |input| {
        let args = &input[0].args;
        args[1] < Value::Float(-1e30) && !args[2].to_string().is_ascii() && int(&args[3]) < -5
    });
    assert_eq!(show(&result), r#"0.0 -1.0000000000000002e+30 "¡" -6"#);
}

#[test]
fn a_sum_over_thousands_of_items_gathers_in_the_fewest() {
    let schema = schema("a: list length=1..5000 of int range=1..1000");
    let items = (0..5000).map(|at| Value::Int(at % 40 + 1));
    let sizes = Vec::new();
    let args = vec![Value::List(items.collect())];
    let long_candidates = std::cell::Cell::new(0);
    let (result, _) = shrunk(&schema, vec![Instance { sizes, args }], |input| {
        let items = ints(&input[0].args[0]);
        long_candidates.update(|count| count + usize::from(items.len() > 100));
        items.iter().sum::<i64>() >= 100_000
    });
    assert_eq!(ints(&result[0].args[0]), [1000; 100]);
    assert!(long_candidates.get() < 20, "{long_candidates:?}");
}
