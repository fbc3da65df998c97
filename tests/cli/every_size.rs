//! `stress` goes to the ends of every size, says how far it came, and spares a brute force.

use serde_json::{Value, json};

use crate::stress::{REFERENCE, SUM, failure, sums};
use crate::support::{Folder, Ran, has};

const GRIDS: &str = "format: |\n  t tests:\n    n m\n    n lines: row:string
constraints: |\n  1 <= t <= 10^4\n  1 <= n, m <= 10^5\n  len(row) == m\n  row in \".#\"\n  sum(n * m) <= 10^5
reference: right.c";

/// It counts the walls of each grid, and is one out where the condition holds.
fn counting_walls(wrong_if: &str) -> String {
    format!(
        r#"#include <stdio.h>
char row[100005];
int main() {{
    int t, n, m;
    scanf("%d", &t);
    for (int test = 0; test < t; test++) {{
        scanf("%d %d", &n, &m);
        int walls = 0;
        for (int y = 0; y < n; y++) {{
            scanf("%s", row);
            for (int x = 0; x < m; x++) walls += row[x] == '#';
        }}
        printf("%d\n", walls + ({wrong_if}));
    }}
}}"#
    )
}

#[track_caller]
fn reached<'a>(ran: &'a Ran, name: &str) -> &'a Value {
    let mut rows = ran.json["reached"].as_array().unwrap().iter();
    rows.find(|row| row["name"] == name).unwrap()
}

#[test]
fn a_thousand_inputs_reach_the_most_tests_and_each_lopsided_grid() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::with(&[
        ("problem.yaml", GRIDS),
        ("right.c", &counting_walls("0")),
        ("same.c", &counting_walls("0 + 0")),
    ]);
    let ran = folder
        .json("stress . -s same.c --seed 1 --inputs 1000")
        .exits(0)
        .says("t 1..10,000")
        .never_says("did not reach");
    for (name, most) in [("t", 10_000), ("n", 100_000), ("m", 100_000)] {
        let row = reached(&ran, name);
        assert_eq!((&row["least"], &row["most"]), (&json!(1), &json!(most)));
    }
}

#[test]
fn a_short_run_says_what_it_did_not_reach() {
    let folder = sums(REFERENCE, &[("same.rs", "a.iter().rev().sum()")]);
    let ran = folder
        .json("stress p --seed 1 --inputs 10")
        .exits(0)
        .says("did not reach")
        .says("(of 5,000)");
    assert!(reached(&ran, "N")["most"].as_i64().unwrap() < 100);
}

#[test]
fn a_sum_that_overflows_only_at_the_extreme_is_caught() {
    let clamped = "a.iter().sum::<i64>().min(59_999)";
    let folder = sums(REFERENCE, &[("clamped.rs", clamped)]);
    let problem = folder.read("cases/p/problem.yaml");
    folder.write("cases/p/problem.yaml", problem.replace("0..5000", "0..60"));
    let ran = folder.json("stress p --seed 1 --inputs 1000 --no-save");
    let found = failure(&ran, "clamped.rs");
    assert_eq!(found["expected"], 60_000);
    assert!(found["after"]["bytes"].as_u64() <= found["before"]["bytes"].as_u64());
}

#[test]
fn the_reference_gets_nothing_beyond_its_max_and_the_others_do() {
    let brute = format!("assert!(a.len() <= 8); {SUM}");
    let crash = format!("assert!(a.len() < 50); {SUM}");
    let solutions = [
        ("brute.rs", &*brute),
        ("crash.rs", &*crash),
        ("large.rs", "a.iter().take(20).sum()"),
        ("same.rs", "a.iter().rev().sum()"),
    ];
    for (settings, flags) in [
        ("reference: { solution: brute.rs, max: { N: 8 } }", ""),
        ("reference: brute.rs", "--max n=8"),
        ("", "--reference brute.rs --max a=8"),
    ] {
        let ran = sums(settings, &solutions)
            .json(&format!("stress p --seed 1 --inputs 1000 {flags}"))
            .exits(1);
        assert_eq!(failure(&ran, "crash.rs")["verdict"], "RE");
        assert!(ran.rows("failures", "brute.rs").is_empty(), "{}", ran.text);
        // Only the reference is believed over a split, so this is a disagreement.
        assert!(!ran.json["disagreements"][0].is_null(), "{}", ran.text);
    }
}

#[test]
fn answers_beyond_the_max_that_nothing_confirms_are_not_called_checked() {
    let folder = sums(REFERENCE, &[("large.rs", "a.iter().take(100).sum()")]);
    let ran = folder
        .json("stress p --seed 1 --inputs 1000 --max N=8")
        .says("N above 8")
        .never_says("all as expected");
    assert_eq!(reached(&ran, "N")["most"], 5000);
    assert_eq!(reached(&ran, "N")["most_checked"], 8);
}

#[test]
fn a_bad_max_is_refused_with_its_cause() {
    let folder = sums(REFERENCE, &[]);
    for (written, cause) in [
        ("M=8", "no size or number named M"),
        ("N=many", "must be a whole number"),
        ("8", "write a name and its bound"),
    ] {
        folder
            .run(&format!("stress p --max {written}"))
            .exits(2)
            .says(cause);
    }
    sums("reference: { solution: sum.rs, max: { M: 8 } }", &[])
        .run("stress p")
        .exits(2)
        .says("problem.yaml:5");
}

#[test]
fn the_report_gives_each_solutions_own_count() {
    let folder = sums(REFERENCE, &[("short.rs", "a.iter().take(3).sum()")]);
    folder.write(
        "solutions/p/same.rs",
        "fn f(a: &[i64]) -> i64 { a.iter().rev().sum() }",
    );
    let ran = folder.json("stress p --seed 1 --inputs 200 -j 1");
    let rows = ran.json["problems"][0]["stress"]["solutions"]
        .as_array()
        .unwrap();
    let count =
        |name: &str| rows.iter().find(|row| row["solution"] == name).unwrap()["inputs"].as_u64();
    assert_eq!(count("same.rs"), Some(200));
    assert!(count("short.rs") < Some(200));
}

#[test]
fn a_max_on_values_is_said() {
    sums(REFERENCE, &[("same.rs", "a.iter().rev().sum()")])
        .json("stress p --seed 1 --inputs 50 --max a[i]=20")
        .says("only inputs in which a[i] is within 20");
}
