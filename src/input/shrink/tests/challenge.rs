//! The list and integer properties of <https://github.com/jlink/shrinking-challenge>.

use std::collections::BTreeSet;

use super::{assert_minimum, int, ints};

const INTS: &str = "f(a: int[]) -> int\n--\n-2^31 <= a[i] < 2^31";
const NESTED: &str = "f(a: int[][]) -> int\n--\n-2^31 <= a[i][j] < 2^31";

#[test]
fn reverse() {
    assert_minimum(INTS, &["[0,1]"], |args| {
        !args[0].items().iter().eq(args[0].items().iter().rev())
    });
}

#[test]
fn length_list() {
    let text = "f(a: int[]) -> int\n--\n1 <= a.length <= 100\n0 <= a[i] <= 1000";
    assert_minimum(text, &["[900]"], |args| {
        ints(&args[0]).iter().any(|item| *item >= 900)
    });
}

#[test]
fn nested_lists() {
    assert_minimum(NESTED, &["[[0,0,0,0,0,0,0,0,0,0,0]]"], |args| {
        args[0].items().iter().flat_map(ints).count() > 10
    });
}

#[test]
fn large_union_list() {
    assert_minimum(NESTED, &["[[0,1,-1,2,-2]]"], |args| {
        args[0]
            .items()
            .iter()
            .flat_map(ints)
            .collect::<BTreeSet<_>>()
            .len()
            > 4
    });
}

#[test]
fn distinct() {
    assert_minimum(INTS, &["[0,1,-1]"], |args| {
        BTreeSet::from_iter(ints(&args[0])).len() > 2
    });
}

#[test]
fn deletion() {
    let is_repeated =
        |list: Vec<i64>, item| list.iter().filter(|other| **other == item).count() > 1;
    assert_minimum(
        "f(a: int[], item: int) -> int\n--\n-2^31 <= a[i] < 2^31",
        &["[0,0] 0"],
        |args| is_repeated(ints(&args[0]), int(&args[1])),
    );
    assert_minimum(
        "f(a: int[], at: int) -> int\n--\n-2^31 <= a[i] < 2^31\n0 <= at <= 10",
        &["[0,0] 0"],
        |args| {
            let item = args[0].items().get(int(&args[1]) as usize);
            item.is_some_and(|item| is_repeated(ints(&args[0]), int(item)))
        },
    );
}

#[test]
fn coupling() {
    for text in [
        "f(a: int[]) -> int\n--\n0 <= a[i] <= 10",
        "f(a: int[]) -> int\n--\n0 <= a[i] < a.length <= 99",
    ] {
        assert_minimum(text, &["[1,0]"], |args| {
            let list: Vec<usize> = ints(&args[0]).iter().map(|item| *item as usize).collect();
            list.iter().all(|to| *to < list.len())
                && list
                    .iter()
                    .enumerate()
                    .any(|(from, &to)| from != to && list[to] == from)
        });
    }
}

#[test]
fn bound5() {
    let sum = |items: Vec<i64>| items.iter().sum::<i64>() as i16;
    let text =
        "f(a: int[][]) -> int\n--\na.length == 5\na[i].length <= 10\n-32768 <= a[i][j] <= 32767";
    assert_minimum(text, &["[[],[],[],[-1],[-32768]]"], |args| {
        let lists = args[0].items();
        lists.iter().all(|list| sum(ints(list)) < 256)
            && sum(lists.iter().flat_map(ints).collect()) >= 5 * 256
    });
}

#[test]
fn difference() {
    let text = "a b\n--\n1 <= a, b < 2^31";
    for (gaps, minimum) in [(0..=0, "10 10"), (1..=4, "10 6"), (1..=1, "10 9")] {
        assert_minimum(text, &[minimum], |args| {
            int(&args[0]) >= 10 && gaps.contains(&int(&args[0]).abs_diff(int(&args[1])))
        });
    }
}
