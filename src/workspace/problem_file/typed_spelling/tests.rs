//! What only the typed spelling can say: sizes that no value shows, and lengths that are no size.

use std::convert::Infallible;

use super::read_schema;
use crate::input::check::conform::check_input;
use crate::input::{Instance, Rng, Scale, Schema, examples, generate, shrink};
use crate::workspace::yaml::Yaml;

fn read(text: &str) -> anyhow::Result<Schema> {
    let file = Yaml::inline(text)?;
    let root = file.settings()?.unwrap();
    let fields = root.fields("keys", None)?;
    read_schema(&fields, fields.require("input")?)
}

fn pick(rng: &mut Rng, options: &'static str) -> &'static str {
    let options: Vec<&str> = options.split(' ').collect();
    options[rng.index(options.len())]
}

/// The keys of a made-up problem, which often cannot be met.
fn arbitrary_problem(rng: &mut Rng) -> String {
    let n = pick(rng, "0..6 1..1000 3 -2..9 0..9223372036854775807");
    let m = pick(rng, "0..9 1..N N-1..N+3 N..5 2..100000");
    let tests = ["", "", "tests: { count: 1..4, sum: { N: 9 } }"][rng.index(3)];
    let held = ["", "N: long,"][rng.index(2)];
    let params: Vec<String> = (0..=rng.index(3))
        .map(|at| format!("p{at}: {}", arbitrary_type(rng, 2)))
        .collect();
    format!(
        "sizes: {{ N: {n}, M: {m} }}\n{tests}\ninput: {{ {held} {} }}",
        params.join(", ")
    )
}

fn arbitrary_type(rng: &mut Rng, depth: usize) -> String {
    let range = pick(rng, "1..N 0..N-1 M..N -3..3 7 -2^63..9223372036854775807");
    let length = pick(rng, "N M N-1 M+1 0..N 2 0..4 1..1e18");
    let [sorted, distinct] = [(); 2].map(|()| rng.index(5) < 2);
    let sequence = format!("length: {length}, sorted: {sorted}, distinct: {distinct}");
    let keys = match rng.index(if depth == 0 { 6 } else { 11 }) {
        0 => pick(rng, "int long float bool char string").into(),
        1 | 2 => format!("long, range: {range}"),
        3 => format!("float, range: {range}, decimals: {}", pick(rng, "0 2 40")),
        4 => format!("char, alphabet: {}", pick(rng, "x ba a-z")),
        5 => format!("string, {sequence}, alphabet: {}", pick(rng, "x ba α-ω")),
        6 => {
            let fields = [(); 2].map(|()| arbitrary_type(rng, depth - 1));
            format!("tuple, of: [{}]", fields.join(", "))
        }
        7 => {
            let rules = [(); 2].map(|()| pick(rng, "simple connected tree acyclic"));
            let ends = [range, [range, range, "1..M"][rng.index(3)]];
            let ends = ends.map(|range| format!("{{ type: long, range: {range} }}"));
            let edge = format!("{{ type: tuple, of: [{}] }}", ends.join(", "));
            format!(
                "list, {sequence}, graph: [{}], of: {edge}",
                rules.join(", ")
            )
        }
        _ => format!("list, {sequence}, of: {}", arbitrary_type(rng, depth - 1)),
    };
    format!("{{ type: {keys} }}")
}

#[test]
fn any_schema_gives_an_input_or_a_reason() {
    let mut rng = Rng::new(3, 0);
    let mut made = 0;
    for _ in 0..1500 {
        let schema = read(&arbitrary_problem(&mut rng)).unwrap();
        let (size, value) = (rng.index(3), rng.between(-1, 9));
        for scale in [
            Scale::UpTo(-1),
            Scale::UpTo(9),
            Scale::Reaching { level: 5, main: 40 },
            Scale::Exactly { size, value },
        ] {
            made += usize::from(generate(&schema, &mut rng, scale).is_ok());
        }
    }
    assert!(made > 2500, "{made}");
}

#[test]
fn any_input_shrinks_through_valid_ones_to_one_that_shrinks_no_further() {
    let mut rng = Rng::new(8, 0);
    for _ in 0..200 {
        let text = arbitrary_problem(&mut rng);
        let schema = read(&text).unwrap();
        let Ok(input) = generate(&schema, &mut rng, Scale::UpTo(6)) else {
            continue;
        };
        let least = examples::weight(&input.tests).min(16) / 2;
        let mut still_fails = |tests: &[Instance]| {
            check_input(&schema, tests).unwrap_or_else(|why| panic!("{text}: {why}"));
            Ok(examples::weight(tests) >= least)
        };
        let Ok(once) = shrink::<Infallible>(&schema, input.tests, &mut still_fails, &|| Ok(()));
        let Ok(twice) = shrink(&schema, once.clone(), &mut still_fails, &|| Ok(()));
        assert_eq!(once, twice, "{text}");
    }
}

#[test]
fn lists_that_only_a_validator_keeps_equally_long_shrink_together() {
    let schema = read(
        "input:\n  n: { type: int, range: 0..30 }\n  \
 a: &list { type: list, of: { type: int, range: 0..9 } }\n  b: *list",
    )
    .unwrap();
    let fails = |tests: &[Instance]| {
        let [n, a, b] = &tests[0].args[..] else {
            unreachable!()
        };
        let (a, b) = (a.items(), b.items());
        n.as_int() == Some(a.len() as i64)
            && a.len() == b.len()
            && a.iter().zip(b).any(|(a, b)| a > b)
    };
    let inputs = (0..).map(|stream| {
        let scale = Scale::UpTo(1 + stream as i64 % 30);
        generate(&schema, &mut Rng::new(5, stream), scale)
            .unwrap()
            .tests
    });
    for input in inputs.filter(|input| fails(input)).take(25) {
        let Ok(least) =
            shrink::<Infallible>(&schema, input, &mut |tests| Ok(fails(tests)), &|| Ok(()));
        assert_eq!(serde_json::json!(least[0].args).to_string(), "[1,[1],[0]]");
    }
}

#[test]
fn a_range_that_the_sizes_leave_empty_is_named() {
    for (text, reason) in [
        (
            "sizes: { N: 0 }\ninput: { a: { type: int, range: 1..N } }",
            "a has a `range` that holds no int (N = 0)",
        ),
        (
            "sizes: { N: 3, M: 5..N }\ninput: { a: int }",
            "M must be in 5..N",
        ),
    ] {
        let error =
            generate(&read(text).unwrap(), &mut Rng::new(0, 0), Scale::UpTo(5)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn the_main_size_is_the_widest_where_the_notation_prefers_a_count() {
    let typed = read(
        "sizes: { K: 1..1e9, N: 1..1000 }\n\
         input: { a: { type: list, length: N, of: { type: int, range: 1..K } } }",
    );
    let stated = examples::schema("K N a[N]\n--\n1 <= N <= 1000\n1 <= a[i] <= K <= 1e9");
    assert_eq!(
        [typed.unwrap().main_size(), stated.main_size()],
        [Some(0), Some(1)]
    );
}
