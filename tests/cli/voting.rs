//! Judging with no expected answer, where a checker or the other solutions must decide.

use serde_json::json;

use crate::running::{functions, programs};
use crate::support::{Folder, Ran};

const RIGHT: &str = "vec![1, n - 1]";
const WRONG_WHEN_ODD: &str = "vec![n / 2, n / 2]";

/// Any two numbers that add up to n. The one case, n = 3, has no expected answer.
fn splitting(settings: &str, solutions: &[(&str, &str)]) -> Folder {
    let problem = "function: f\ninput: { n: { type: int, range: 2..100 } }\noutput: int[]\ncheck: { program: check.rs }";
    let check = "fn check(n: i32, _: Vec<i32>, got: Vec<i32>) -> bool { got[0] + got[1] == n }";
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", &format!("{problem}\n{settings}")),
        ("cases/p/check.rs", check),
        ("cases/p/c.yaml", "input: { n: 3 }"),
    ])
    .unoptimised();
    for (name, body) in solutions {
        let source = format!("fn f(n: i32) -> Vec<i32> {{ {body} }}");
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder
}

#[track_caller]
fn assert_stress_blames(folder: &Folder, solutions: &[&str]) {
    let ran = folder
        .json("stress p --seed 1 --inputs 100 --no-save")
        .exits(1);
    let failures = ran.json["failures"].as_array().unwrap();
    let blamed: Vec<_> = failures.iter().map(|row| &row["solution"]).collect();
    assert_eq!(blamed, solutions, "{}", ran.text);
    assert!(
        failures
            .iter()
            .all(|row| row["verdict"] == "WA" && row["input"] == json!({ "n": 3 }))
    );
    assert_eq!(ran.json["disagreements"], json!([]));
}

#[test]
fn an_answer_that_the_checker_refuses_has_no_vote() {
    let outvoted = [
        ("a.rs", WRONG_WHEN_ODD),
        ("b.rs", WRONG_WHEN_ODD),
        ("c.rs", RIGHT),
    ];
    let folder = splitting("", &outvoted);
    assert_stress_blames(&folder, &["a.rs", "b.rs"]);
    folder
        .json("judge p")
        .exits(1)
        .gives("a.rs", "WA")
        .gives("c.rs", "AC");
}

#[test]
fn a_checker_catches_a_lone_solution_and_unanimous_ones() {
    let folder = splitting("", &[("a.rs", WRONG_WHEN_ODD)]);
    assert_stress_blames(&folder, &["a.rs"]);
    folder.run("judge p").exits(1).says("got      [1,1]");
    folder.json("shrink p -s a.rs --case c --no-save").exits(1);

    let folder = splitting("", &[("a.rs", WRONG_WHEN_ODD), ("b.rs", WRONG_WHEN_ODD)]);
    assert_stress_blames(&folder, &["a.rs", "b.rs"]);
}

#[test]
fn a_reference_that_the_checker_refuses_is_blamed_by_name() {
    let solutions = [("a.rs", WRONG_WHEN_ODD), ("b.rs", RIGHT)];
    assert_stress_blames(&splitting("reference: a.rs", &solutions), &["a.rs"]);
}

#[test]
fn a_checker_that_takes_any_better_answer_still_shows_a_disagreement() {
    let folder = functions(
        "check: { program: check.rs }",
        &[("a.rs", "n"), ("b.rs", "n + 1")],
    );
    folder.write(
        "cases/p/check.rs",
        "fn check(_: i32, best: i32, got: i32) -> bool { got >= best }",
    );
    folder
        .run("stress p --inputs 20")
        .exits(1)
        .says("no answer has a majority");
}

#[test]
fn the_repeat_command_names_those_who_voted() {
    let (one, two) = (r#"println!("1")"#, r#"println!("2")"#);
    let folder = programs("{}", &[("a.rs", one), ("b.rs", two), ("c.rs", two)]);
    folder.write("loose/1.in", "1");
    let repeated = |chosen: &str| -> Ran {
        let ran = folder.run(&format!("judge loose {chosen}")).exits(1);
        folder.run(ran.repeat()).exits(1)
    };
    let tie = "-s solutions/p/a.rs -s solutions/p/b.rs";
    repeated(tie).says("no answer has a majority");
    repeated(&format!("{tie} -s solutions/p/c.rs")).says("WA solutions/p/a.rs");
}
