use std::collections::BTreeSet;

use super::*;
use crate::input::schema::value::Value;
use crate::input::testing::{
    VARIED, WEIGHTED_GRAPH, WORD_LADDER, arbitrary_schema, schema, weight,
};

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
        let schema = schema(text);
        let inputs = stress(text, 300).collect::<Vec<_>>();
        for input in &inputs {
            check_input(&schema, input).unwrap();
            assert!(weight(input) < 2000, "{text}: {}", weight(input));
        }
        let different: std::collections::HashSet<_> = inputs.iter().collect();
        assert!(
            different.len() > 150 || text.starts_with("N = 0..0"),
            "{text}"
        );
        assert!(stress(text, 300).eq(inputs), "{text}");
    }
}

#[test]
fn any_schema_gives_a_valid_input_or_a_reason() {
    let mut rng = Rng::new(3, 0);
    let mut made = 0;
    for _ in 0..1500 {
        let text = arbitrary_schema(&mut |count| rng.index(count));
        let schema = schema(&text);
        let size = rng.index(3);
        let value = rng.between(-1, 9);
        for scale in [
            Scale::UpTo(-1),
            Scale::UpTo(9),
            Scale::Reaching { level: 5, main: 40 },
            Scale::Exactly { size, value },
        ] {
            if let Ok(input) = generate(&schema, &mut rng, scale) {
                check_input(&schema, &input.tests)
                    .unwrap_or_else(|fault| panic!("{text}: {fault}"));
                made += 1;
            }
        }
    }
    assert!(made > 2500, "{made}");
}

#[test]
fn names_the_constraint_that_cannot_be_met() {
    for (text, reason) in [
        (
            "a: list length=5 distinct of bool",
            "a needs 5 items, but `distinct` allows at most 2",
        ),
        (
            "N = 0; a: int range=1..N",
            "a has a `range` that holds no int (N = 0)",
        ),
        ("N = 3; M = 5..N; a: int", "M must be in 5..N"),
        (
            "e: list length=2 connected of list length=2 of int range=1..9",
            "needs 8 edges",
        ),
        (
            "e: list length=4 simple of list length=2 of int range=1..3",
            "`graph` allows at most 3",
        ),
        (
            "N = 5..9; tests 3..4 N 10; a: string length=N",
            "N adds up to 15",
        ),
        ("a: list length=1e12 of int", "too many to generate"),
    ] {
        let fault = generate(&schema(text), &mut Rng::new(0, 0), Scale::UpTo(5))
            .unwrap_err()
            .to_string();
        assert!(fault.contains(reason), "{fault}");
    }
    assert!(
        exactly(WORD_LADDER, 0, 11)
            .unwrap_err()
            .to_string()
            .contains("outside 1..10")
    );
}

#[test]
fn small_inputs_try_the_ends_of_ranges_and_alphabets() {
    let text = "a: list of int range=-1e9..1e9; s: string alphabet=a-z; x: float range=0.5..2";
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
    let text = "e: list tree of list length=2 of int range=1..12";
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
    let grid = schema("R = 1..300; C = 1..300; g: list length=R of string length=C");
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
        (
            "N = 1..9999; p: list length=N distinct of int range=1..N",
            9999,
        ),
        (
            "N = 1..4096; w: list length=N distinct of string length=6 alphabet=a-d",
            4096,
        ),
        (
            "M = 0..4950; e: list length=M simple acyclic of list length=2 of int range=1..100",
            4950,
        ),
    ] {
        assert_eq!(exactly(text, 0, value).unwrap().sizes, [value]);
    }
}
