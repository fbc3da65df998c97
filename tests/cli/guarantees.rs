//! Inputs that break what a problem guarantees, whether or not it says so.

use crate::running::programs;
use crate::stress::{REFERENCE, sums};
use crate::support::{Folder, has};

const STRESS: &str = "stress p --seed 1 --inputs 200";
const NEEDS_TWO: &str = "assert!(a.len() != 2); a.iter().sum()";
const NEEDS_TWO_TOO: &str = "assert!(a.len() != 2); a.iter().rev().sum()";

#[track_caller]
fn assert_nobody_is_blamed(folder: &Folder, cause: &str) {
    let ran = folder.json(STRESS).exits(2).says(cause).says("set aside");
    assert!(
        ran.warning_kinds().contains(&"guarantee") && ran.blamed().is_empty(),
        "{}",
        ran.text
    );
    assert!(!folder.path("cases/p/regressions").exists());
}

#[test]
fn an_input_on_which_most_crash_blames_nobody() {
    for settings in ["", "reference: a.rs"] {
        let folder = sums(settings, &[("a.rs", NEEDS_TWO), ("b.rs", NEEDS_TWO_TOO)]);
        assert_nobody_is_blamed(&folder, "state the guarantee");
        folder.write("cases/p/two.yaml", "input: { a: [1, 2] }");
        folder
            .json("judge p")
            .exits(2)
            .gives("a.rs", "unchecked")
            .says("probably breaks a guarantee");
    }
}

#[test]
fn crashes_are_blamed_where_the_reference_answers_or_they_crash_anyway() {
    let solutions = [("a.rs", NEEDS_TWO), ("b.rs", NEEDS_TWO_TOO)];
    assert_eq!(
        sums(REFERENCE, &solutions).json(STRESS).exits(1).blamed(),
        ["a.rs", "b.rs"]
    );
    let folder = sums("", &solutions);
    folder.write("cases/p/two.yaml", "{ input: { a: [1, 2] }, expected: 3 }");
    assert_eq!(folder.json(STRESS).exits(1).blamed(), ["a.rs", "b.rs"]);
}

#[test]
fn returning_or_printing_nothing_is_no_answer() {
    let folder = programs(
        "{}",
        &[
            ("a.rs", ""),
            ("b.rs", "println!()"),
            ("c.rs", r#"println!("-1")"#),
        ],
    );
    folder.write("cases/p/c.yaml", "input: '1'");
    folder.json("judge p").exits(2).gives("c.rs", "unchecked");
    folder
        .json("judge p -s a.rs -s b.rs")
        .exits(0)
        .gives("a.rs", "AC");
    if has(&["python3"]) {
        let folder = sums("", &[]);
        for name in ["a.py", "b.py"] {
            folder.write(
                &format!("solutions/p/{name}"),
                "def f(a):\n    if a: return sum(a)\n",
            );
        }
        assert_nobody_is_blamed(&folder, "crash or return nothing (a.py, b.py)");
    }
}

#[test]
fn an_empty_list_is_no_answer_until_a_case_expects_one() {
    let problem = "function: f\ninput: { n: { type: int, range: 0..9 } }\noutput: int[]";
    let folder = Folder::with(&[("cases/p/problem.yaml", problem)]);
    for (name, none) in [
        ("a.rs", "vec![]"),
        ("b.rs", "Vec::new()"),
        ("c.rs", "vec![-1]"),
    ] {
        let source = format!(
            "fn f(n: i32) -> Vec<i32> {{ if n == 1 {{ {none} }} else {{ vec![n; n as usize] }} }}"
        );
        folder.write(&format!("solutions/p/{name}"), source);
    }
    assert_nobody_is_blamed(&folder, "add a case that expects an empty answer");
    folder.write("cases/p/c.yaml", "{ input: { n: 0 }, expected: [] }");
    assert_eq!(folder.json(STRESS).exits(1).blamed(), ["c.rs"]);
}

#[test]
fn a_vote_saves_nothing_while_other_inputs_break_a_guarantee() {
    let wrong = "assert!(a.len() != 2); a.iter().take(9).sum()";
    let folder = sums(
        "",
        &[
            ("a.rs", NEEDS_TWO),
            ("b.rs", NEEDS_TWO_TOO),
            ("wrong.rs", wrong),
        ],
    );
    let ran = folder.json(STRESS).exits(2).says("this one may too");
    assert_eq!(ran.blamed(), ["wrong.rs"]);
    assert!(!folder.path("cases/p/regressions").exists());
}

/// Powers of three, which soon pass 32 bits and then 64.
fn powers(settings: &str, solutions: &[&str]) -> Folder {
    let problem = format!("function: f\ninput: {{ n: {{ type: int, range: 0..60 }} }}\n{settings}");
    let folder = Folder::with(&[("cases/p/problem.yaml", &problem)]).unoptimised();
    for name in solutions {
        let source = match *name {
            "no_modulus.py" => "def f(n): return 3 ** n",
            "modulus.rs" => "fn f(n: i32) -> i32 { (0..n).fold(1, |power, _| power * 3 % 1009) }",
            _ if name.ends_with(".py") => "def f(n): return 3 ** n",
            _ => "fn f(n: i32) -> i32 { 3i32.wrapping_pow(n as u32) }",
        };
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder
}

#[test]
fn an_exact_answer_never_loses_to_one_that_wrapped_around() {
    if !has(&["python3"]) {
        return;
    }
    for (settings, solutions) in [
        ("", &["a.py", "b.py", "c.rs"][..]),
        ("", &["a.py", "b.rs", "c.rs"]),
        ("", &["a.py", "b.rs"]),
        ("reference: b.rs", &["a.py", "b.rs"]),
        ("reference: a.py", &["a.py", "b.rs"]),
    ] {
        let folder = powers(&format!("output: int\n{settings}"), solutions);
        assert_nobody_is_blamed(&folder, "solutions differ");
    }
    let wrapping_reference = powers("output: long\nreference: b.rs", &["a.py", "b.rs"]);
    assert_nobody_is_blamed(&wrapping_reference, "may be an overflow");
    // A Python reference that keeps 32 bits does so on purpose.
    let masking = powers("output: long\nreference: b.py", &["a.py", "b.py"]);
    masking.write("solutions/p/b.py", "def f(n): return (n << 30) % 2 ** 32");
    masking.write("solutions/p/a.py", "def f(n): return n << 30");
    masking
        .run(STRESS)
        .exits(1)
        .never_says("may be an overflow");
    powers("output: int", &["a.py", "b.py"])
        .run(STRESS)
        .exits(0);
    let folder = powers(
        "output: int\nreference: modulus.rs",
        &["modulus.rs", "no_modulus.py"],
    );
    folder.write("cases/p/c.yaml", "input: { n: 50 }");
    folder.json("judge p").exits(1).gives("no_modulus.py", "WA");
}

#[test]
fn programs_that_wrapped_around_do_not_outvote_an_exact_one() {
    let wrapped = r#"println!("7 -1294967296")"#;
    let exact = r#"println!("7 3000000000")"#;
    let folder = programs(
        "{}",
        &[("a.rs", wrapped), ("b.rs", wrapped), ("c.rs", exact)],
    );
    folder.write("cases/p/c.yaml", "input: '1'");
    folder
        .json("judge p")
        .exits(1)
        .gives("c.rs", "unchecked")
        .gives("a.rs", "unchecked");
}

#[test]
fn a_range_on_the_output_states_the_guarantee() {
    if !has(&["python3"]) {
        return;
    }
    let output = "output: { type: int, range: 1..2e9 }";
    for (settings, solutions) in [
        ("", ["a.py", "b.py", "c.rs"]),
        ("reference: a.py", ["a.py", "b.rs", "c.rs"]),
    ] {
        let folder = powers(&format!("{output}\n{settings}"), &solutions);
        let ran = folder
            .json(STRESS)
            .exits(0)
            .says("inputs set aside")
            .never_says("all as expected");
        assert_eq!(ran.warning_kinds(), ["set-aside"]);
    }
    // The input that is shown is the first to be set aside, which among several threads may be one that overflows.
    powers("output: { type: int, range: -9..-1 }", &["a.py", "b.py"])
        .run(&format!("{STRESS} -j 1"))
        .exits(2)
        .says("outside -9..-1")
        .says("nothing was checked");
}

#[test]
fn a_range_on_the_output_never_hides_a_disagreement() {
    let problem = "function: f\ninput: { n: { type: int, range: -9..9 } }\noutput: { type: int, range: -9..6 }\n";
    let masked = (
        "masked.rs",
        "fn f(n: i32) -> i64 { i64::from(n.min(6) as u32) }",
    );
    let capped = ("capped.rs", "fn f(n: i32) -> i32 { n.min(6) }");
    let uncapped = "fn f(n: i32) -> i32 { n }";
    for (settings, solutions) in [
        ("reference: capped.rs", &[capped, masked][..]),
        ("reference: a.rs", &[capped, ("a.rs", uncapped)]),
        ("", &[capped, ("a.rs", uncapped), ("b.rs", uncapped)]),
    ] {
        let folder = Folder::with(&[("cases/p/problem.yaml", &format!("{problem}{settings}"))]);
        for (name, source) in solutions {
            folder.write(&format!("solutions/p/{name}"), source);
        }
        assert_nobody_is_blamed(&folder, "solutions differ");
    }
}

#[test]
fn a_leaked_infinity_is_a_wrong_answer_and_no_overflow() {
    let solutions = [
        ("sum.rs", "-1 + 0 * a.len() as i64"),
        ("b.rs", "-1"),
        ("inf.rs", "i64::MAX"),
    ];
    for settings in ["", REFERENCE] {
        let ran = sums(settings, &solutions).json(STRESS).exits(1);
        assert_eq!(ran.blamed(), ["inf.rs"]);
    }
}
