use std::collections::HashSet;

use super::hashes::Keys;
use super::*;
use crate::input::examples::{GALLERY, VARIED, WEIGHTED_GRAPH, schema};
use crate::input::schema::instance::Instance;
use crate::input::schema::value::Value;

const SMALL: Ceiling = Ceiling {
    size: 40,
    weight: 2000,
};

fn made_by(text: &str, name: &str) -> Instance {
    let schema = schema(text);
    let blueprint = named_blueprint(&schema, name, None).unwrap();
    let generated = generate_from(&schema, &mut Rng::new(1, 0), &blueprint, SMALL);
    generated.unwrap().tests.remove(0)
}

fn numbers(list: &Value) -> Vec<i64> {
    let number = |item: &Value| match item {
        Value::Int(number) => *number,
        other => panic!("{other:?} is not a number"),
    };
    list.items().iter().map(number).collect()
}

/// The number of tests, and then the first one's sizes, at each corner.
fn corners_of(text: &str) -> HashSet<(usize, Vec<i64>)> {
    let schema = schema(text);
    let corner = |blueprint: &Blueprint| {
        let planned = corners::plan(&schema, &dimensions(&schema), blueprint, Ceiling::FULL);
        planned.map(|(count, plan)| (count, plan.sizes)).unwrap()
    };
    opening_blueprints(&schema).iter().map(corner).collect()
}

#[test]
fn the_opening_has_the_most_tests_and_one_huge_test() {
    let corners = corners_of("t tests: n a[n]\n--\n1 <= t <= 1e4\n1 <= n <= 2e5\nsum(n) <= 2e5");
    for corner in [(1, 1), (1, 200_000), (10_000, 1), (10_000, 20)] {
        assert!(corners.contains(&(corner.0, vec![corner.1])), "{corners:?}");
    }
}

#[test]
fn the_opening_has_each_size_at_its_ends_alone_and_together() {
    let corners = corners_of(
        "f(g: string[]) -> int\n--\nr == g.length\nc == g[i].length\n1 <= r <= 1000\n1 <= c <= 500",
    );
    for sizes in [[1, 1], [1, 500], [1000, 1], [1000, 500]] {
        assert!(corners.contains(&(1, sizes.to_vec())), "{corners:?}");
    }
}

#[test]
fn every_schema_has_corners_and_no_mutation_panics() {
    for text in VARIED.iter().chain(GALLERY) {
        let schema = schema(text);
        let rng = &mut Rng::new(2, 0);
        let mut made = 0;
        for mut blueprint in opening_blueprints(&schema) {
            for _ in 0..8 {
                made += usize::from(generate_from(&schema, rng, &blueprint, SMALL).is_ok());
                blueprint = blueprint.mutated(rng);
            }
        }
        assert!(made >= 8, "{made} inputs for {text}");
    }
}

#[test]
fn a_path_is_as_long_as_can_be_and_a_star_has_one_centre() {
    let tree = "f(e: (int, int)[], n: int) -> int\n--\n1 <= n <= 1e5\ne.length == n - 1\ne[i] = (u, v)\n1 <= u, v <= n\ne is tree";
    let greatest_degree = |name: &str| {
        let test = made_by(tree, name);
        let ends: Vec<i64> = test.args[0].items().iter().flat_map(numbers).collect();
        let degree = |vertex: i64| ends.iter().filter(|end| **end == vertex).count();
        (1..=SMALL.size).map(degree).max()
    };
    assert_eq!(greatest_degree("path"), Some(2));
    assert_eq!(greatest_degree("binary-tree"), Some(3));
    assert_eq!(greatest_degree("star"), Some(39));
}

#[test]
fn wide_ranges_cover_nearly_all_of_the_list() {
    let queries = "n q\na[n]\nq lines: l r\n--\n1 <= n, q <= 1000\n1 <= l <= r <= n";
    for query in made_by(queries, "wide-ranges").args[3].items() {
        let ends = numbers(query);
        assert!(ends[1] - ends[0] >= SMALL.size * 3 / 4, "{ends:?}");
    }
}

#[test]
fn an_adversary_that_would_change_nothing_is_not_offered() {
    let graph = schema(WEIGHTED_GRAPH);
    assert!(named_blueprint(&graph, "grid", None).is_some());
    assert!(named_blueprint(&graph, "periodic", None).is_none());
    assert!(named_blueprint(&graph, "many-tests", None).is_none());
}

#[test]
fn colliding_keys_fall_into_few_buckets() {
    let keys = Keys {
        count: 20_000,
        low: 1,
        high: 1_000_000_000,
        must_differ: true,
    };
    let buckets = |keys: Vec<i64>, bucket: fn(i64) -> i64| {
        assert_eq!(HashSet::<&i64>::from_iter(&keys).len(), 20_000);
        HashSet::<i64>::from_iter(keys.into_iter().map(bucket)).len()
    };
    assert_eq!(
        buckets(keys.for_libstdcxx().unwrap(), |key| key % 20_753),
        1
    );
    assert_eq!(
        buckets(keys.for_java().unwrap(), |key| (key ^ key >> 16) & 0xffff),
        2
    );
}
