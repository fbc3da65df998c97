//! The problems that come with the binary.

use std::collections::BTreeSet;

use crate::running::functions;
use crate::support::Folder;

#[test]
fn init_overwrites_nothing() {
    let folder = Folder::with(&[("demo/cases/word-ladder/basic.yaml", "# mine")]);
    folder
        .run("init demo")
        .exits(0)
        .says("left 1 file that existed");
    assert_eq!(folder.read("demo/cases/word-ladder/basic.yaml"), "# mine");
    folder.run("init demo").exits(0).says("wrote 0 files");
    folder
        .run("-C demo list")
        .exits(0)
        .says("bidirectional.rs")
        .says("shortest-path");
}

/// The two checks share one test so that they share its builds, which take most of the time.
#[test]
fn every_wrong_solution_is_caught_and_no_right_one() {
    small_cases_catch_the_wrong_solutions();
    auto_alone_catches_the_wrong_solutions();
}

/// The large cases are left to `ladder run`, since their verdicts depend on the machine's speed.
fn small_cases_catch_the_wrong_solutions() {
    let ran = Folder::bundled()
        .json("judge --case basic --case english --time-limit 60")
        .exits(0);
    let rows = ran.json["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["verdict"] != "skipped");
    let name = |row: &serde_json::Value| {
        format!(
            "{}/{}",
            row["problem"].as_str().unwrap(),
            row["solution"].as_str().unwrap()
        )
    };
    let wrong: BTreeSet<String> = rows
        .clone()
        .map(name)
        .filter(|name| name.contains("/wrong/"))
        .collect();
    assert_eq!(
        rows.filter(|row| row["verdict"] != "AC")
            .map(name)
            .collect::<BTreeSet<_>>(),
        wrong
    );
    assert!(wrong.len() >= 12);
}

fn auto_alone_catches_the_wrong_solutions() {
    // The solutions that are meant to be slow would each use up the limit on the first large input.
    let chosen = "-s 'wrong/*' -s 'bidirectional.rs' -s 'set_pruning.rs' -s packed.rs -s linear.rs -s a_star.rs";
    let ran = Folder::bundled()
        .json(&format!(
            "stress --generator auto --seed 1 --inputs 240 --time-limit 60 {chosen}"
        ))
        .exits(0);
    let mut caught = 0;
    for problem in ran.json["problems"].as_array().unwrap() {
        for solution in problem["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|solution| solution["unbuilt"].is_null())
        {
            let name = solution["solution"].as_str().unwrap();
            let failures = ran
                .rows("failures", name)
                .into_iter()
                .filter(|failure| failure["problem"] == problem["problem"]);
            assert_eq!(
                failures.count(),
                usize::from(name.starts_with("wrong/")),
                "{name}\n{}",
                ran.text
            );
            caught += usize::from(name.starts_with("wrong/"));
        }
    }
    assert!(caught >= 12);
}

#[test]
fn run_does_the_whole_job() {
    let folder = Folder::bundled();
    let ran = folder
        .json(
            "run word-ladder -s packed.rs -s bidirectional.rs -s wrong/skips_z.rs --time-limit 60",
        )
        .exits(0);
    assert_eq!(
        ran.rows("failures", "wrong/skips_z.rs")[0]["input"],
        serde_json::json!({ "beginWord": "a", "endWord": "z", "wordList": [] })
    );
    assert_eq!(
        [
            ran.rows("timings", "packed.rs").len(),
            ran.rows("timings", "wrong/skips_z.rs").len()
        ],
        [3, 0]
    );
    assert!(
        ran.rows("results", "packed.rs").len() > 20
            && ran.text.contains("report: .ladder/report.html")
    );
    assert!(folder.read(".ladder/report.html").contains("skips_z.rs"));
}

/// Case files name these generators by seed, so their output must never change.
#[test]
fn bundled_generators_give_the_same_inputs_for_ever() {
    let folder = Folder::bundled();
    let digest = |(problem, generator): (&str, &str)| {
        let input = folder
            .json(&format!(
                "gen {problem} --generator {generator} --seed 7 --size 2000"
            ))
            .exits(0)
            .json["input"]
            .to_string();
        format!(
            "{generator} {}",
            &blake3::hash(input.as_bytes()).to_hex()[..12]
        )
    };
    let generators = [
        ("word-ladder", "snake"),
        ("word-ladder", "dense_cube"),
        ("word-ladder", "unreachable_end"),
        ("leetcode-127", "snake"),
        ("max-subarray", "long_climb"),
        ("shortest-path", "long_path"),
    ];
    assert_eq!(
        generators.map(digest),
        [
            "snake 1afdde98e67e",
            "dense_cube 2a1202112833",
            "unreachable_end 46623265ec5f",
            "snake b3649eb047aa",
            "long_climb 9924126afe7d",
            "long_path d2c147c27216"
        ]
    );
}

#[test]
fn run_sums_up_many_solutions_unless_something_is_unexpected() {
    let names: Vec<String> = (0..6).map(|at| format!("copy{at}.rs")).collect();
    let mut solutions: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), "n")).collect();
    solutions.push(("wrong.rs", "n + 1"));
    let folder = functions("reference: copy0.rs\nexpect: { wrong.rs: WA }", &solutions);
    let brief = folder
        .run("run p")
        .exits(0)
        .says("6 right on every case")
        .says("1 wrong (WA), as expected: wrong.rs")
        .says("n=0: expected 0, got 1");
    assert!(brief.text.lines().count() <= 30, "{}", brief.text);
    folder.run("run p -v").exits(0).says("✓ copy0.rs");
    folder.write("solutions/p/copy5.rs", "fn f(n: i32) -> i32 { -n }");
    folder.run("run p --no-save").exits(1).says("✗ copy5.rs");
}
