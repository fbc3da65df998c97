//! A reference that cannot run, cannot answer or cannot be believed, and the answers saved from one.

use crate::stress::{REFERENCE, failure, sums};
use crate::witnesses::{ABSOLUTE, ABSOLUTE_TOO, NEGATIVE_CASE, STRESS};

#[test]
fn a_named_reference_that_cannot_run_is_never_replaced_by_a_vote() {
    for reference in ["broken.rs", "other.hs"] {
        let solutions = [
            (reference, "not Rust"),
            ("abs_a.rs", ABSOLUTE),
            ("abs_b.rs", ABSOLUTE_TOO),
        ];
        let folder = sums(&format!("reference: {reference}"), &solutions);
        folder.write("cases/p/open.yaml", "input: { a: [-5] }");
        let ran = folder
            .json("judge p")
            .exits(2)
            .says("the reference cannot run");
        ran.gives("sum.rs", "unchecked")
            .gives("abs_a.rs", "unchecked");
        assert!(folder.json(STRESS).exits(2).blamed().is_empty());
    }
}

#[test]
fn a_reference_that_gives_no_answer_is_not_replaced_by_a_majority() {
    let others = [("abs_a.rs", ABSOLUTE), ("abs_b.rs", ABSOLUTE_TOO)];
    let spins = "loop { std::hint::black_box(a); }";
    for (reference, code, alone) in [("a[9]", 2, "unchecked"), (spins, 0, "AC")] {
        let settings = "reference: reference.rs\nlimits: { time: 200ms }";
        let folder = sums(
            settings,
            &[others[0], others[1], ("reference.rs", reference)],
        );
        folder.write("cases/p/open.yaml", "input: { a: [-5] }");
        let ran = folder
            .json("judge p -s 'abs*'")
            .exits(code)
            .says("the reference got");
        ran.gives("abs_a.rs", alone);
        folder.json("judge p").gives("sum.rs", "unchecked");
    }
}

#[test]
fn a_slow_case_does_not_hide_the_references_wrong_answer_on_a_later_one() {
    let brute = "while std::hint::black_box(a.len()) == 1 && a[0] == 777 {} a.iter().map(|x| x.abs()).sum()";
    let folder = sums("reference: brute.rs", &[("brute.rs", brute)]);
    folder.write("cases/p/1.yaml", "{ input: { a: [777] }, expected: 777 }");
    folder.write("cases/p/2.yaml", NEGATIVE_CASE);
    let ran = folder.json("stress p --seed 1 --inputs 20 -j 1").exits(2);
    assert!(ran.says("a wrong answer on 2/1").blamed().is_empty());
}

#[test]
fn a_reference_that_fails_a_case_blames_nobody() {
    let wrong_when_long = "if a.len() > 5 { 0 } else { a.iter().sum() }";
    let folder = sums("reference: short.rs", &[("short.rs", wrong_when_long)]);
    // The case is a large one, which is tried only once somebody is about to be blamed.
    folder.write(
        "cases/p/long.yaml",
        format!("{{ input: {{ a: {:?} }}, expected: 5000 }}", [1; 5000]),
    );
    folder.write("cases/p/open.yaml", "input: { a: [1, 1, 1, 1, 1, 1] }");
    let ran = folder
        .json(STRESS)
        .exits(2)
        .says("the reference gives a wrong answer on long/1");
    assert!(ran.blamed().is_empty() && !folder.path("cases/p/regressions").exists());
    let ran = folder.json("judge p").exits(1);
    ran.gives("short.rs", "WA unchecked")
        .gives("sum.rs", "AC unchecked");
}

#[test]
fn a_saved_answer_names_its_source_and_yields_to_the_reference() {
    let folder = sums("", &[("abs_a.rs", ABSOLUTE)]);
    let ran = folder
        .json(&format!("{STRESS} --reference abs_a.rs"))
        .exits(1);
    let saved = failure(&ran, "sum.rs")["saved"].as_str().unwrap();
    assert!(folder.read(saved).contains(r#"answered_by: ["abs_a.rs"]"#));

    folder.write(
        "cases/p/problem.yaml",
        folder.read("cases/p/problem.yaml") + REFERENCE,
    );
    // One file is as the first release saved it, and the other has been moved out of its folder.
    folder.write(
        "cases/p/regressions/old.yaml",
        "{ input: { a: [-2] }, expected: 2 }",
    );
    std::fs::rename(folder.path(saved), folder.path("cases/p/moved.yaml")).unwrap();
    for solution in ["sum.rs", "abs_a.rs"] {
        folder
            .json(&format!("judge p -s {solution}"))
            .exits(2)
            .gives(solution, "unchecked unchecked")
            .says("cases/p/moved.yaml: its saved answer 1 is contradicted by the reference sum.rs")
            .says("cases/p/regressions/old.yaml: its saved answer 2");
    }
}
