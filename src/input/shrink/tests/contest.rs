//! Failures of the kinds that contest problems have.

use super::*;
use crate::input::check::conform;
use crate::input::examples::{WEIGHTED_GRAPH, WORD_LADDER};

fn text(value: &Value) -> &str {
    match value {
        Value::Str(text) => text,
        _ => "",
    }
}

/// The fewest one-letter changes from the first word to the second, by way of listed words.
fn ladder_steps(args: &[Value]) -> Option<usize> {
    let mut unseen: HashSet<&[u8]> = args[2]
        .items()
        .iter()
        .map(|word| text(word).as_bytes())
        .collect();
    let mut level = vec![text(&args[0]).as_bytes()];
    let mut steps = 0;
    while !level.contains(&text(&args[1]).as_bytes()) {
        let mut next = Vec::new();
        for word in level {
            for at in 0..word.len() {
                let mut changed = word.to_vec();
                next.extend((b'a'..=b'z').filter_map(|letter| {
                    changed[at] = letter;
                    unseen.take(changed.as_slice())
                }));
            }
        }
        level = Some(next).filter(|next| !next.is_empty())?;
        steps += 1;
    }
    Some(steps)
}

#[test]
fn a_ladder_gets_shorter_and_its_letters_simpler() {
    assert_minimum(WORD_LADDER, &[r#""a" "b" ["b"]"#], |args| {
        ladder_steps(args) >= Some(1)
    });
    assert_minimum(WORD_LADDER, &[r#""aa" "bb" ["ab","bb"]"#], |args| {
        ladder_steps(args) >= Some(2)
    });
}

#[test]
fn a_long_shuffled_chain_takes_few_calls() {
    let mut letters = *b"aaaaaaaaaa";
    let mut rng = Rng::new(6, 0);
    let mut step = |at: usize| {
        letters[at % 10] = b'a' + (letters[at % 10] - b'a' + 1 + rng.below(25) as u8) % 26;
        Value::Str(letters.iter().map(|letter| char::from(*letter)).collect())
    };
    let mut words: Vec<Value> = (0..=2000).map(&mut step).collect();
    let end = words[2000].clone();
    let begin = words.remove(0);
    rng.shuffle(&mut words);
    let sizes = vec![10, 2000];
    let args = vec![begin, end, Value::List(words)];
    let large_calls = std::cell::Cell::new(0);
    let fails = |input: &[Instance]| {
        large_calls.set(large_calls.get() + usize::from(input[0].sizes[1] > 200));
        ladder_steps(&input[0].args) >= Some(2)
    };
    let (result, calls) = shrunk(&schema(WORD_LADDER), vec![Instance { sizes, args }], fails);
    assert_eq!(show(&result), r#""aa" "bb" ["ab","bb"]"#);
    assert!(calls < 1000, "{calls}");
    assert_eq!(large_calls.get(), 0);
}

#[test]
fn many_tests_become_one_and_a_sum_takes_few_items() {
    let text = "t tests: n a[n]\n--\n1 <= t <= 1e4\n1 <= n <= 2e5\nsum(n) <= 2e5\n1 <= a[i] <= 1e9";
    assert_minimum(text, &["3 [147483648,1000000000,1000000000]"], |args| {
        ints(&args[1]).iter().sum::<i64>() > i32::MAX.into()
    });
}

#[test]
fn a_product_takes_few_items() {
    assert_minimum(
        "f(a: int[]) -> int\n--\n1 <= a[i] <= 100",
        &["[50,100,100]"],
        |args| ints(&args[0]).into_iter().fold(1, i64::saturating_mul) >= 500_000,
    );
}

#[test]
fn graphs_lose_vertices_and_stay_valid() {
    assert_minimum(WEIGHTED_GRAPH, &["[[1,2,1000]] 2"], |args| {
        args[0].items().iter().any(|edge| ints(edge)[2] >= 1000)
    });
    let tree = "n\ne = n-1 lines: u v\n--\n1 <= n <= 999\n1 <= u, v <= n\ne is tree";
    assert_minimum(tree, &["4 [[1,2],[1,3],[1,4]]"], |args| {
        let ends: Vec<i64> = args[1].items().iter().flat_map(ints).collect();
        ends.iter()
            .any(|vertex| ends.iter().filter(|end| *end == vertex).count() >= 3)
    });
}

#[test]
fn permutations_and_sorted_lists_keep_their_form() {
    assert_minimum(
        "f(p: int[]) -> int\n--\n1 <= p.length <= 99\n1 <= p[i] <= p.length\np is distinct",
        &["[3,2,1]"],
        |args| {
            ints(&args[0])
                .windows(3)
                .any(|run| run[0] > run[1] && run[1] > run[2])
        },
    );
    let shrinker =
        "f(a: int[], target: int) -> int\n--\n-1e9 <= a[i], target <= 1e9\na is increasing";
    assert_minimum(shrinker, &["[0,1,2] 2"], |args| {
        ints(&args[0])
            .binary_search(&int(&args[1]))
            .is_ok_and(|at| at >= 2)
    });
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid =
        "f(g: string[]) -> int\n--\nr == g.length\nc == g[i].length\n1 <= r, c <= 99\ng in \".#\"";
    assert_minimum(grid, &[r##"[".#","#."]"##], |args| {
        args[0].items().windows(2).any(|rows| {
            text(&rows[0])
                .match_indices(".#")
                .any(|(at, _)| text(&rows[1])[at..].starts_with("#."))
        })
    });
}

#[test]
fn rules_that_only_a_validator_knows_are_kept() {
    assert_minimum(
        "f(s: string) -> int\n--\ns in \"()\"",
        &[r#""(())""#],
        |args| {
            let mut depths = text(&args[0]).bytes().scan(0, |depth, mark| {
                *depth += if mark == b'(' { 1 } else { -1 };
                Some(*depth)
            });
            let all: Vec<i32> = depths.by_ref().collect();
            all.last() == Some(&0) && all.iter().min() == Some(&0) && all.contains(&2)
        },
    );
}

#[test]
fn numbers_keep_a_remainder_or_ratio() {
    let pair = "a b\n--\n1 <= a, b <= 1e9";
    assert_minimum(pair, &["1004 1"], |args| {
        int(&args[0]) > 1000 && int(&args[0]) % 7 == 3
    });
    assert_minimum(pair, &["100 200"], |args| {
        int(&args[0]) >= 100 && int(&args[1]) == 2 * int(&args[0])
    });
}

#[test]
fn floats_lose_their_decimals() {
    let within = |low, high| move |args: &[Value]| matches!(args[0], Value::Float(real) if low < real && real < high);
    assert_minimum("x:float\n--\n-1e6 <= x <= 1e6", &["3.0"], within(2.5, 1e9));
    assert_minimum("x:float\n--\n0 <= x <= 1", &["0.3"], within(0.25, 0.75));
    assert_minimum("x:float\n--\n0.5 <= x <= 9", &["0.5"], within(0.0, 9.0));
}

#[test]
fn a_failure_that_needs_a_deep_tree_takes_few_questions() {
    const DEPTH: usize = 120;
    let schema = schema("n\ne = n-1 lines: u v\n--\n1 <= n <= 1000\n1 <= u, v <= n\ne is tree");
    let is_deep = |input: &[Instance]| {
        let edges = Vec::from_iter(input[0].args[1].items().iter().map(ints));
        let (mut seen, mut depth) = (HashSet::from([1]), 0);
        loop {
            let outward = edges
                .iter()
                .filter(|ends| seen.contains(&ends[0]) != seen.contains(&ends[1]));
            let next = Vec::from_iter(outward.flatten().copied());
            if next.is_empty() {
                return depth >= DEPTH;
            }
            seen.extend(next);
            depth += 1;
        }
    };
    let mut labels = Vec::from_iter(2..=200);
    Rng::new(1, 0).shuffle(&mut labels);
    labels.insert(0, 1);
    let edges = labels
        .windows(2)
        .map(|ends| Value::List(ends.iter().copied().map(Value::Int).collect()));
    let path = conform::instance(
        &schema,
        vec![Value::Int(200), Value::List(edges.collect())],
        &[],
    );
    let (result, questions) = shrunk(&schema, vec![path], is_deep);
    assert_eq!(result[0].args[1].items().len(), DEPTH);
    assert!(questions < 1300, "{questions}");
}
