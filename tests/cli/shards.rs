//! `--shard` and `merge`.

use crate::running::functions;
use crate::stress::sums;
use crate::support::{Folder, LADDER, Ran, has};

fn seven_cases() -> Folder {
    let folder = functions(
        "expect: { wrong.rs: WA }",
        &[("right.rs", "n"), ("wrong.rs", "n.min(5)")],
    );
    folder.write(
        "cases/p/c.yaml",
        (0..7)
            .map(|n| format!("- {{ input: {{ n: {n} }}, expected: {n} }}\n"))
            .collect::<String>(),
    );
    folder
}

#[test]
fn merged_shards_equal_the_whole_and_a_missing_one_is_noticed() {
    let folder = seven_cases();
    for shard in 1..=3 {
        folder
            .run(&format!("judge p --shard {shard}/3 --json {shard}.json"))
            .exits(0);
    }
    folder
        .json("merge 3.json 1.json 2.json")
        .exits(0)
        .gives("wrong.rs", "AC AC AC AC AC AC WA");
    folder
        .run("merge 1.json 3.json")
        .exits(2)
        .says("shard 2/3 is missing");
    folder
        .run("merge 1.json 1.json 2.json 3.json")
        .exits(2)
        .says("are both shard 1/3");
    folder.write("cut.json", &folder.read("2.json")[..100]);
    folder
        .run("merge 1.json cut.json 3.json")
        .exits(2)
        .says("cut.json");
    folder.run("judge p --shard 4/3").exits(2);

    let refuses_second_shard = |flags: &str, cause: &str| {
        folder.run(&format!("judge p --shard 2/3 --json 2.json {flags}"));
        folder
            .run("merge 1.json 2.json 3.json")
            .exits(2)
            .says(cause);
    };
    refuses_second_shard("--time-limit 9", "other limits");
    folder.write("solutions/p/wrong.rs", "fn f(n: i32) -> i32 { n }");
    refuses_second_shard("", "other solutions");

    // Only the whole can show that an expected verdict never came.
    for shard in 1..=3 {
        folder
            .run(&format!("judge p --shard {shard}/3 --json {shard}.json"))
            .exits(0);
    }
    folder
        .run("merge 1.json 2.json 3.json")
        .exits(1)
        .says("never did");
}

#[test]
fn stress_shards_share_out_the_inputs_of_one_seed() {
    let rare = "a.iter().sum::<i64>() + i64::from(a.len() == 23)";
    let folder = sums(
        "reference: sum.rs",
        &[("rare.rs", rare), ("right.rs", "a.iter().rev().sum()")],
    );
    let stress = "stress p --seed 5 --inputs 700 --no-save";
    for shard in 1..=3 {
        folder.run(&format!("{stress} --shard {shard}/3 --json {shard}.json"));
    }
    let (merged, whole) = (
        folder.json("merge 1.json 2.json 3.json").exits(1),
        folder.json(stress),
    );
    assert_eq!(
        (&merged.json["inputs"], &merged.json["failures"]),
        (&700.into(), &whole.json["failures"])
    );
    folder.run("stress p --seed 6 --inputs 700 --no-save --shard 3/3 --json 3.json");
    folder
        .run("merge 1.json 2.json 3.json")
        .exits(2)
        .says("not shards of one run");
    folder.run("stress p --seed 5 --inputs 90 --no-save --shard 3/3 --json 3.json");
    folder
        .run("merge 1.json 2.json 3.json")
        .exits(2)
        .says("other --inputs");
}

#[test]
fn gnu_parallel_runs_the_shards() {
    if !has(&["parallel"]) {
        return;
    }
    let folder = seven_cases();
    let mut parallel = std::process::Command::new("parallel");
    parallel
        .args([
            "-q", LADDER, "judge", "p", "--shard", "{}/9", "--json", "{}.json", ":::",
        ])
        .args((1..=9).map(|shard| shard.to_string()));
    Ran::of(parallel.current_dir(folder.path("")).output().unwrap()).exits(0);
    let files: String = (1..=9).map(|shard| format!(" {shard}.json")).collect();
    folder
        .json(&format!("merge{files}"))
        .exits(0)
        .gives("right.rs", "AC AC AC AC AC AC AC");
}

#[test]
fn a_foreseen_failure_in_one_shard_does_not_hide_an_unforeseen_one_in_another() {
    let folder = sums(
        "reference: sum.rs\nexpect: { odd.rs: RE }",
        &[("odd.rs", "a[0] + 1")],
    );
    folder.write(
        "gen.rs",
        r##"fn main() {
        let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
        println!(r#"{{"a": {}}}"#, if seed % 2 == 0 { "[]" } else { "[1]" })
    }"##,
    );
    let stress = |seed: u64, shard: u32| {
        let flags =
            format!("--seed {seed} --inputs 2 --no-save --shard {shard}/2 --json {shard}.json");
        folder
            .run(&format!("stress p --generator gen.rs {flags}"))
            .code
    };
    // Under one of these seeds the first shard meets a crash, and the second a wrong answer.
    assert!((0..40).any(|seed| stress(seed, 1) == 0 && stress(seed, 2) == 1));
    folder.run("merge 1.json 2.json").exits(1).says("WA odd.rs");
}
