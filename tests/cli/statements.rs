//! `ladder new --from STATEMENT` for a contest, and what a description is worth until somebody edits it.

use crate::support::{Folder, has};
use crate::trees::ADD;

const STATEMENT: &str = "# Pair\n\nTwo piles hold $a$ and $b$ stones.\n\n## Input\n\n\
    The only line has two integers $a$ and $b$ ($1 \\le a, b \\le 9$).\n\n## Output\n\nPrint their sum.\n\n\
    ## Example\n\nInput:\n\n```\n3 4\n```\n\nOutput:\n\n```\n7\n```\n";

#[test]
fn a_failure_is_saved_only_once_the_description_is_edited() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[(
        "saved.md",
        &format!("\u{feff}{}", STATEMENT.replace('\n', "\r\n")),
    )]);
    folder
        .run("new p --from saved.md")
        .exits(0)
        .says("wrote p/ with 1 sample");
    folder.write("p/right.py", ADD);
    folder.write("p/main.py", "print(7)");
    let stress = "stress p/main.py --reference p/right.py --seed 1 --inputs 20";
    let settings = folder.read("p/problem.yaml");
    folder.write("p/problem.yaml", settings.replace('\n', "\r\n"));
    folder
        .run(stress)
        .exits(1)
        .says("Two piles hold a and b stones.");
    assert_eq!(folder.files("p/regressions"), [""; 0]);

    folder.write("p/problem.yaml", settings.replace("<= 9", "<= 8"));
    folder.run(stress).exits(1).never_says("confirmed");
    assert_eq!(folder.files("p/regressions").len(), 2);
}

#[test]
fn an_untouched_draft_is_completed_and_an_edited_one_is_kept() {
    let folder = Folder::adding(&[
        ("s.md", STATEMENT),
        ("other.md", &STATEMENT.replace("3 4", "2 5")),
    ]);
    folder.run("new p --from test").exits(0);
    folder
        .run("new p --from other.md")
        .exits(2)
        .says("none of this statement's samples");
    folder
        .run("new p --from s.md")
        .exits(0)
        .says("completed p/problem.yaml");
    let settings = folder.read("p/problem.yaml");
    assert!(
        settings.contains("1 <= a, b <= 9") && !settings.contains('?'),
        "{settings}"
    );
    folder
        .run("new p --from s.md")
        .exits(2)
        .says("is left as it is");
    assert_eq!(folder.read("p/problem.yaml"), settings);
}

#[test]
fn a_statement_beside_a_program_is_its_problem() {
    if has(&["python3"]) {
        let folder = Folder::with(&[
            ("pair/statement.md", STATEMENT),
            ("pair/main.py", ADD),
            ("pair/seven.py", "input()\nprint(7)"),
        ]);
        folder.json("judge").exits(0).gives("main.py", "AC");
        let ran = folder
            .json("stress pair --reference main.py --seed 1")
            .exits(1);
        assert_eq!(ran.blamed(), ["seven.py"]);
    }
}

#[test]
fn what_is_no_statement_leaves_nothing_behind() {
    let folder = Folder::with(&[
        ("notes.md", "Buy milk."),
        ("deep.html", &"<div></span>".repeat(100_000)),
        ("large.md", &"Input\n".repeat(400_000)),
    ]);
    folder
        .run("new p --from notes.md")
        .exits(2)
        .says("notes.md: it is no contest's statement");
    folder.run("new p --from large.md").exits(2).says("MiB");
    folder
        .run("new p --from deep.html")
        .exits(2)
        .says("nested more than 500 deep");
    assert_eq!(folder.files(""), ["deep.html", "large.md", "notes.md"]);
}

#[test]
fn primes_ranges_and_exclusions_are_generated() {
    let folder = Folder::with(&[(
        "p/problem.yaml",
        "format: |\n  p n x\n  a[n]\nconstraints: |\n  2 <= p <= 10^12\n  p is prime\n  n in {1, 2, ..., 9}\n  0 <= a[i], x <= 9\n  x not in a\n",
    )]);
    for seed in 0..20 {
        let ran = folder.run(&format!("gen p --seed {seed}")).exits(0);
        let numbers = Vec::from_iter(
            ran.text
                .split_whitespace()
                .map(|word| word.parse::<u64>().unwrap()),
        );
        let (prime, list) = (numbers[0], &numbers[3..]);
        assert!(
            (2..=prime.isqrt()).all(|divisor| prime % divisor != 0),
            "{prime}"
        );
        assert!(
            (1..=9).contains(&list.len()) && !list.contains(&numbers[2]),
            "{numbers:?}"
        );
    }
}
