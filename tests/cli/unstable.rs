//! Solutions that do different things on one input.

use crate::running::programs;
use crate::stress::{REFERENCE, SUM, failure, sums};

/// An expression that is true at random, once in `times`.
fn once_in(times: u32) -> String {
    format!("(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % {times} == 0)")
}

#[test]
fn a_random_solution_fails_with_its_input_and_both_answers() {
    let flaky = format!("a.iter().sum::<i64>() + i64::from{}", once_in(500));
    let ran = sums(REFERENCE, &[("flaky.rs", &flaky)])
        .json("stress p --inputs 20000 --no-save")
        .exits(1);
    let failure = failure(&ran, "flaky.rs");
    let sum: i64 = failure["input"]["a"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item.as_i64().unwrap())
        .sum();
    assert_eq!([&failure["expected"], &failure["got"]], [sum, sum + 1]);
    assert!(!ran.warning_kinds().contains(&"state"), "{}", ran.text);
}

#[test]
fn a_random_reference_is_blamed_and_the_right_solution_is_not() {
    let flaky = format!("a.iter().sum::<i64>() + i64::from{}", once_in(5));
    let folder = sums(
        "reference: flaky.rs",
        &[("flaky.rs", &flaky), ("right.rs", SUM)],
    );
    for seed in 0..5 {
        let ran = folder
            .json(&format!("stress p --seed {seed} --inputs 2000"))
            .exits(1);
        assert_eq!(ran.blamed(), ["flaky.rs"], "{}", ran.text);
    }
    assert!(!folder.path("cases/p/regressions").exists());
}

#[test]
fn a_program_that_changes_its_answer_while_it_is_timed_is_at_fault() {
    let folder = programs(
        "{}",
        &[(
            "flaky.rs",
            &format!("println!(\"{{}}\", 1 + u8::from{})", once_in(5)),
        )],
    );
    for _ in 0..3 {
        folder.run("compare p").exits(1);
    }
}

#[test]
fn judge_blames_nobody_on_the_word_of_a_random_reference() {
    let random = "std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), a) as i64";
    let folder = sums("reference: random.rs", &[("random.rs", random)]);
    folder.write("cases/p/open.yaml", "input: { a: [1] }");
    let ran = folder.json("judge p").exits(2).gives("sum.rs", "unchecked");
    ran.says("nothing is held to random.rs here");
}

#[test]
fn no_job_blames_on_the_word_of_a_reference_that_another_finds_random() {
    let mostly_wrong = format!("a.iter().sum::<i64>() + i64::from(!{})", once_in(7));
    let folder = sums("reference: flaky.rs", &[("flaky.rs", &mostly_wrong)]);
    let mut found_out = 0;
    for seed in 0..12 {
        let ran = folder.json(&format!("stress p --seed {seed} --inputs 60 --no-save -j4"));
        if ran.blamed().contains(&"flaky.rs") {
            assert_eq!(ran.blamed(), ["flaky.rs"], "{}", ran.text);
            found_out += 1;
        }
    }
    assert!(found_out > 0);
}
