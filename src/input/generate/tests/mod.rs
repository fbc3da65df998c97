//! What holds of generated inputs. `gallery` has the tests of descriptions with rules.

mod gallery;

use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::input::examples::{
    VARIED, WEIGHTED_GRAPH, WORD_LADDER, arbitrary_schemas, schema, weight,
};
use crate::input::schema::value::Value;

/// The inputs of a short stress run, whose level grows to 30.
fn stress(text: &str, count: u64) -> impl Iterator<Item = Vec<Instance>> {
    let schema = schema(text);
    (0..count).map(move |stream| {
        let scale = Scale::UpTo(1 + (stream * 30 / count) as i64);
        let input = generate(&schema, &mut Rng::new(1, stream), scale);
        input
            .unwrap_or_else(|fault| panic!("{text}, stream {stream}: {fault}"))
            .tests
    })
}

fn exactly(text: &str, size: usize, value: i64) -> Result<Instance, GenerateError> {
    let scale = Scale::Exactly { size, value };
    Ok(generate(&schema(text), &mut Rng::new(2, 0), scale)?
        .tests
        .remove(0))
}

#[test]
fn the_random_stream_is_pinned() {
    // The first bytes of ChaCha8 under a key and nonce of zeros.
    let first = Rng::new(0, 0).next_u64().to_le_bytes();
    assert_eq!(first, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    let mut rng = Rng::new(7, 3);
    let mut items = [0, 1, 2, 3, 4];
    rng.shuffle(&mut items);
    let drawn = (
        rng.below(1000),
        rng.between(-50, 50),
        rng.between(i64::MIN, i64::MAX),
    );
    assert_eq!(
        (items, drawn),
        ([1, 0, 4, 2, 3], (1, 14, -1735411039519668847))
    );
}

#[test]
fn inputs_are_valid_modest_varied_and_repeatable() {
    for text in VARIED {
        // `generate` draws again until its check passes, so only a first draw can show a fault.
        let schema = schema(text);
        let invalid = (0..300).filter(|stream| {
            let scale = Scale::UpTo(1 + *stream as i64 / 10);
            let first = draw(&schema, &mut Rng::new(1, *stream), scale, 0).unwrap();
            check_input(&schema, &first).is_err()
        });
        assert_eq!(invalid.count(), 0, "{text}");

        let inputs = stress(text, 300).collect::<Vec<_>>();
        for input in &inputs {
            assert!(weight(input) < 2000, "{text}: {}", weight(input));
        }
        assert!(HashSet::<_>::from_iter(&inputs).len() > 150, "{text}");
        assert!(stress(text, 300).eq(inputs), "{text}");
    }
}

#[test]
fn any_description_gives_an_input_or_a_reason_and_rules_seldom_cost_a_draw() {
    let mut rng = Rng::new(3, 0);
    let (mut with_rules, mut at_first_draw) = (0, 0);
    for (text, schema) in arbitrary_schemas(3).take(800) {
        println!("{text}\n");
        let size = rng.index(3);
        let value = rng.between(-1, 9);
        for scale in [
            Scale::UpTo(-1),
            Scale::UpTo(9),
            Scale::Reaching { level: 5, main: 40 },
            Scale::Exactly { size, value },
        ] {
            match generate(&schema, &mut rng, scale) {
                Ok(input) if schema.rules.need_repair() => {
                    with_rules += 1;
                    at_first_draw += usize::from(input.dropped_for.is_empty());
                }
                Ok(_) => {}
                Err(why) => assert!(!why.to_string().is_empty()),
            }
        }
    }
    assert!(with_rules > 1000, "{with_rules}");
    assert!(
        10 * at_first_draw > 9 * with_rules,
        "{at_first_draw} of {with_rules}"
    );
}

#[test]
fn names_the_constraint_that_cannot_be_met() {
    for (text, reason) in [
        (
            "f(a: bool[]) -> int\n--\na.length == 5\na is distinct",
            "a needs 5 items, but `distinct` allows at most 2",
        ),
        (
            "e = 2 lines: u v\n--\n1 <= u, v <= 9\ne is connected",
            "needs 8 edges",
        ),
        (
            "e = 4 lines: u v\n--\n1 <= u, v <= 3\ne is simple",
            "`graph` allows at most 3",
        ),
        (
            "t tests: n a[n]\n--\n3 <= t <= 4\n5 <= n <= 9\nsum(n) <= 10",
            "n adds up to 15",
        ),
        ("a[10^12]", "too many to generate"),
    ] {
        let fault = generate(&schema(text), &mut Rng::new(0, 0), Scale::UpTo(5))
            .unwrap_err()
            .to_string();
        assert!(fault.contains(reason), "{fault}");
    }
    assert!(matches!(
        exactly(WORD_LADDER, 0, 11),
        Err(GenerateError::SizeOutOfRange {
            low: 1,
            high: 10,
            ..
        })
    ));
}

#[test]
fn small_inputs_try_the_ends_of_ranges_and_alphabets() {
    let text = "f(a: int[], s: string, x: float) -> int\n--\n-1e9 <= a[i] <= 1e9\ns in \"a-z\"\n0.5 <= x <= 2";
    let shown: String = stress(text, 200)
        .map(|input| Value::List(input[0].args.clone()).to_string())
        .collect();
    for piece in [
        "-1000000000",
        ",1000000000,1000000000",
        "[]",
        "az",
        "zzz",
        ",0.5]",
        ",2.0]",
    ] {
        assert!(shown.contains(piece), "{piece}");
    }
}

#[test]
fn words_form_chains_of_many_lengths() {
    let distance = |test: &Instance| {
        let mut left: Vec<String> = test.args[2].items().iter().map(Value::to_string).collect();
        let mut reached = vec![test.args[0].to_string()];
        let end = test.args[1].to_string();
        let differences =
            |a: &str, b: &str| a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count();
        (0..30).find(|_| {
            let is_found = reached.contains(&end);
            let is_next = |word: &mut String| reached.iter().any(|old| differences(old, word) == 1);
            reached = left.extract_if(.., is_next).collect();
            is_found
        })
    };
    let found: Vec<_> = stress(WORD_LADDER, 600)
        .filter_map(|input| distance(&input[0]))
        .collect();
    assert!((200..500).contains(&found.len()), "{}", found.len());
    let lengths: BTreeSet<_> = found.into_iter().collect();
    assert!(lengths.len() > 15, "{lengths:?}");
}

#[test]
fn trees_range_from_paths_to_stars() {
    let text = "e = 11 lines: u v\n--\n1 <= u, v <= 12\ne is tree";
    let highest_degree = |input: Vec<Instance>| {
        let ends: Vec<&Value> = input[0].args[0]
            .items()
            .iter()
            .flat_map(Value::items)
            .collect();
        let degree = |vertex| ends.iter().filter(|end| **end == vertex).count();
        ends.iter().copied().map(degree).max()
    };
    let degrees: BTreeSet<_> = stress(text, 100).filter_map(highest_degree).collect();
    assert!(degrees.is_superset(&[2, 3, 4, 11].into()), "{degrees:?}");
}

#[test]
fn the_top_level_reaches_the_largest_sizes() {
    let grid =
        schema("f(g: string[]) -> int\n--\nr == g.length\nc == g[i].length\n1 <= r, c <= 300");
    let sizes = |stream| generate(&grid, &mut Rng::new(4, stream), Scale::UpTo(300)).unwrap();
    assert!((0..30).any(|stream| sizes(stream).tests[0].sizes == [300, 300]));
}

#[test]
fn a_sweep_keeps_other_sizes_steady_or_in_proportion() {
    for count in [10, 300, 20_000] {
        assert_eq!(exactly(WORD_LADDER, 1, count).unwrap().sizes, [5, count]);
    }
    assert_eq!(
        exactly(WEIGHTED_GRAPH, 0, 1000).unwrap().sizes,
        [1000, 3000]
    );
    assert_eq!(
        exactly(WEIGHTED_GRAPH, 1, 3000).unwrap().sizes,
        [1000, 3000]
    );
    assert_eq!(exactly(WEIGHTED_GRAPH, 0, 3).unwrap().sizes, [3, 3]);
}

#[test]
fn uses_up_a_whole_type_when_it_must() {
    for (text, value) in [
        ("n p[n]\n--\n1 <= p[i] <= n <= 9999\np is distinct", 9999),
        (
            "n w:string[n]\n--\n1 <= n <= 4096\nlen(w[i]) == 6\nw in \"a-d\"\nw is distinct",
            4096,
        ),
        (
            "m\ne = m lines: u v\n--\n0 <= m <= 4950\n1 <= u, v <= 100\ne is simple, acyclic",
            4950,
        ),
    ] {
        assert_eq!(exactly(text, 0, value).unwrap().sizes, [value]);
    }
}
