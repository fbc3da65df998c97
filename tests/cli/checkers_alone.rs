//! A checker passes an answer by itself only if it has no use for a right one. And a typed problem's
//! validator may be a program.

use crate::support::{Folder, has};

/// `is_right` is a condition on the input `n`, the output `got` and the answer `best`, if it has one.
fn checker(is_right: &str) -> String {
    format!(
        r#"fn main() {{
            let number = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap().trim().parse::<i64>();
            let (n, got, best) = (number(1).unwrap(), number(2).unwrap(), number(3));
            std::process::exit(if {is_right} {{ 0 }} else {{ 1 }});
        }}"#
    )
}

fn folder(is_right: &str) -> Folder {
    Folder::with(&[
        ("1.in", "12"),
        ("check.rs", &checker(is_right)),
        ("right.rs", r#"fn main() { println!("3") }"#),
        ("wrong.rs", r#"fn main() { println!("5") }"#),
        (
            "gen.rs",
            r#"fn main() { println!("{}0", 3 * std::env::args().nth(1).unwrap().len()) }"#,
        ),
    ])
}

#[test]
fn a_checker_that_needs_no_answer_passes_and_fails_a_lone_solution() {
    let folder = folder("n % got == 0");
    let ran = folder
        .json("judge right.rs --checker check.rs --strict")
        .exits(0);
    assert_eq!(ran.json["results"][0]["basis"], "checker");
    ran.gives("right.rs", "AC");
    folder
        .json("judge wrong.rs --checker check.rs")
        .gives("wrong.rs", "WA");
    folder
        .run("stress right.rs --checker check.rs --generator gen.rs --inputs 12 --seed 1")
        .exits(0)
        .says("3 inputs checked");
}

#[test]
fn a_checker_that_goes_by_the_answer_passes_nobody_without_one() {
    for goes_by_best in [
        "best == Ok(got)",
        "got >= best.unwrap_or(0)",
        "got <= best.unwrap_or(i64::MAX)",
        "best.map_or(true, |best| best == got)",
    ] {
        folder(&format!("n % got == 0 && {goes_by_best}"))
            .json("judge right.rs --checker check.rs")
            .exits(2)
            .gives("right.rs", "unchecked");
    }
}

#[test]
fn the_same_holds_for_a_check_function() {
    for (is_right, verdict) in [
        ("got.iter().all(|d| n % d == 0)", "AC"),
        ("got.len() >= best.len()", "unchecked"),
        ("got.len() <= best.len()", "unchecked"),
    ] {
        let check =
            format!("fn check(n: i32, best: Vec<i32>, got: Vec<i32>) -> bool {{ {is_right} }}");
        let folder = Folder::with(&[
            (
                "problem.yaml",
                "{ function: f, input: { n: int }, output: 'int[]' }",
            ),
            ("cases.yaml", "input: { n: 12 }"),
            ("a.rs", "fn f(_: i32) -> Vec<i32> { vec![2, 3] }"),
            ("check.rs", &check),
        ]);
        folder
            .json("judge a.rs --checker check.rs")
            .gives("a.rs", verdict);
    }
}

#[test]
fn a_typed_problem_takes_a_validator_that_reads_stdin() {
    let rust = r#"fn validate(text: String) -> bool { text.trim().parse::<i32>().unwrap() % 2 == 0 && text.len() == 2 }
        fn main() { if !validate(std::io::read_to_string(std::io::stdin()).unwrap()) { eprintln!("not so"); std::process::exit(3) } }"#;
    let rust = rust.replace("validate", "is_legal");
    let python = "import sys\ndef validate():\n    assert sys.stdin.read() in ('2\\n', '4\\n', '6\\n', '8\\n'), 'not so'\nvalidate()";
    for (tool, name, validator) in [("rustc", "v.rs", &*rust), ("python3", "v.py", python)] {
        if !has(&[tool]) {
            continue;
        }
        let problem = format!(
            "input: {{ n: {{ type: int, range: 1..9 }} }}\nstdin: \"{{n}}\\n\"\nvalidator: {name}"
        );
        let folder = Folder::with(&[
            ("problem.yaml", &problem),
            (name, validator),
            ("a.rs", r#"fn main() { println!("0") }"#),
            ("1.in", "4"),
            ("1.ans", "0"),
        ]);
        for seed in 1..6 {
            let printed = folder.run(&format!("gen . --seed {seed}")).exits(0).text;
            assert_eq!(printed.trim().parse::<i32>().unwrap() % 2, 0);
        }
        folder.run("judge a.rs").exits(0);
        // It gets the file's own text, in which a space counts.
        for illegal in ["5", "4 "] {
            folder.write("1.in", illegal);
            folder.run("judge a.rs").exits(2).says("not so");
        }
    }
}

#[test]
fn a_bare_no_is_not_passed_by_a_checker_that_knows_another_verdict() {
    let check = r#"fn main() {
        let text = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        std::process::exit((text(2).trim() == "Bob" && text(3).starts_with("Alice")).into());
    }"#;
    Folder::with(&[
        ("1.in", "1"),
        ("check.rs", check),
        ("a.rs", r#"fn main() { println!("Bob") }"#),
    ])
    .json("judge a.rs --checker check.rs")
    .gives("a.rs", "unchecked");
}

#[test]
fn a_go_checker_that_panics_blames_nobody() {
    if has(&["go"]) {
        let check = "package main\nimport \"os\"\nfunc main() { println(os.Args[9]) }";
        Folder::adding(&[
            ("check.go", check),
            ("a.rs", r#"fn main() { println!("7") }"#),
        ])
        .json("judge test -s a.rs --checker check.go")
        .gives("a.rs", "IE");
    }
}
