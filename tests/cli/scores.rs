//! Groups with points, a checker's own score, optimisation problems and `--fail-fast`.

use serde_json::{Value, json};

use crate::checkers::CAT;
use crate::support::{Folder, Ran};

/// It passes on as its score whatever number the solution printed, under either protocol.
pub const SCORER: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().collect();
    let is_icpc = args[3].ends_with('/');
    let got = if is_icpc { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(&args[2]) };
    let got = got.unwrap().trim().to_string();
    if got == "wrong" { std::process::exit(if is_icpc { 43 } else { 1 }) }
    if !is_icpc { eprintln!("points {got} well done"); std::process::exit(7) }
    let file = if got.starts_with('x') { "score_multiplier.txt" } else { "score.txt" };
    if got != "plain" { std::fs::write(args[3].clone() + file, got.trim_start_matches('x')).unwrap() }
    std::process::exit(42)
}"#;

/// Its solution prints its input, and every answer is `plain`.
fn problem(settings: &str, cases: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", settings),
        ("solutions/p/cat.rs", CAT),
    ]);
    if settings.contains("scorer.rs") {
        folder.write("cases/p/scorer.rs", SCORER);
    }
    for (name, printed) in cases {
        folder.write(&format!("cases/p/{name}.in"), printed);
        folder.write(&format!("cases/p/{name}.ans"), "plain");
    }
    folder
}

impl Ran {
    #[track_caller]
    pub fn scores(
        self,
        solution: &str,
        score: impl Into<Option<f64>>,
        most: impl Into<Option<f64>>,
    ) -> Ran {
        let row = self.rows("scores", solution)[0];
        let found = [row["score"].as_f64(), row["max_score"].as_f64()];
        assert_eq!(
            found,
            [score.into(), most.into()],
            "{solution}\n{}",
            self.text
        );
        self
    }

    fn column(&self, solution: &str, field: &str) -> Value {
        self.rows("results", solution)
            .iter()
            .map(|row| row[field].clone())
            .collect()
    }
}

const GROUPS: &str = "groups:
  a: 10
  b: { points: 20, scoring: sum }
  c: { cases: [c/*, a/1], points: 30 }
  d: { cases: a, points: 40, needs: c }
";
const CASES: &[(&str, &str)] = &[
    ("a/1", "plain"),
    ("b/1", "wrong"),
    ("b/2", "plain"),
    ("c/1", "wrong"),
    ("c/2", "plain"),
    ("in-no-group", "plain"),
];

#[test]
fn groups_add_up_in_judge_in_shards_and_in_the_report() {
    let folder = problem(GROUPS, CASES);
    let ran = folder
        .json("judge p --html r.html")
        .scores("cat.rs", 20.0, 100.0)
        .exits(1);
    assert_eq!(
        ran.column("cat.rs", "score"),
        json!([10.0, 0.0, 10.0, 0.0, 30.0, null])
    );
    assert!(folder.read("r.html").contains("total (100)"));
    folder
        .run("judge p")
        .says("total (100)  a (10)  b (20)  c (30)  d (40)");
    folder
        .json("judge p --case a")
        .scores("cat.rs", None, 100.0);
    for shard in [1, 2] {
        folder.run(&format!("judge p --shard {shard}/2 --json {shard}.json"));
    }
    folder
        .json("merge 1.json 2.json")
        .scores("cat.rs", 20.0, 100.0);
}

#[test]
fn fail_fast_stops_a_solution_whatever_the_number_of_jobs() {
    for jobs in [1, 8] {
        let line = format!("judge p --fail-fast -j {jobs}");
        problem("", CASES)
            .json(&line)
            .gives("cat.rs", "AC WA skipped skipped skipped skipped")
            .exits(1);
        problem(GROUPS, CASES)
            .json(&line)
            .gives("cat.rs", "AC WA AC WA skipped AC")
            .scores("cat.rs", 20.0, 100.0);
    }
    // It would not end if it were run on the second case.
    let folder = problem("", &[("1", "wrong"), ("2", "hang")]);
    folder.write(
        "a.rs",
        r#"fn main() { while std::io::read_to_string(std::io::stdin()).unwrap() != "wrong\n" {} }"#,
    );
    folder
        .json("judge p -s a.rs --fail-fast -j 1 --time-limit 1h")
        .gives("a.rs", "WA skipped");
}

#[test]
fn a_checker_gives_a_part_of_the_points() {
    for (protocol, printed, verdict, score) in [
        ("icpc", "plain", "AC", Some(10.0)),
        ("icpc", "x0.25", "AC", Some(2.5)),
        ("icpc", "4", "AC", Some(4.0)),
        ("testlib", "4", "AC", Some(4.0)),
        ("icpc", "wrong", "WA", Some(0.0)),
        ("icpc", "11", "IE", None),
        ("icpc", "x2", "IE", None),
        ("icpc", "NaN", "IE", None),
    ] {
        let settings =
            format!("check: {{ program: scorer.rs, protocol: {protocol} }}\ngroups: {{ a: 10 }}");
        let ran = problem(&settings, &[("a", printed)])
            .json("judge p")
            .gives("cat.rs", verdict)
            .scores("cat.rs", score, 10.0);
        let is_short = verdict == "AC" && score != Some(10.0);
        assert_eq!(ran.warning_kinds() == ["score"], is_short, "{printed}");
    }
    problem(
        "check: { program: scorer.rs, protocol: testlib }",
        &[("a", "4")],
    )
    .json("judge p")
    .gives("cat.rs", "IE")
    .explains("cat.rs", "neither `groups` nor `score`");
}

#[test]
fn an_optimisation_problem_gives_shares_of_the_best() {
    let folder = |objective: &str| {
        let settings =
            format!("check: {{ program: scorer.rs, protocol: icpc }}\nscore: {objective}");
        let folder = problem(&settings, &[("1", "2"), ("2", "16")]);
        folder.write("solutions/p/eight.rs", "fn main() { println!(\"8\") }");
        folder.write("solutions/p/bad.rs", "fn main() { println!(\"wrong\") }");
        folder
    };
    let ran = folder("maximize")
        .json("judge p")
        .scores("cat.rs", 18.0, None)
        .scores("bad.rs", 0.0, None);
    assert_eq!(ran.column("cat.rs", "share"), json!([0.25, 1.0]));
    assert_eq!(ran.rows("scores", "eight.rs")[0]["share"], 0.75);

    let folder = folder("minimize");
    let ran = folder
        .json("judge p")
        .scores("eight.rs", 16.0, None)
        .scores("bad.rs", None, None);
    assert_eq!(ran.column("cat.rs", "share"), json!([1.0, 0.5]));
    for case in ["1", "2"] {
        std::fs::remove_file(folder.path(&format!("cases/p/{case}.ans"))).unwrap();
    }
    folder
        .json("judge p -s eight.rs")
        .scores("eight.rs", 16.0, None)
        .exits(0);
    folder.write("cases/p/1.in", "plain");
    folder
        .json("judge p -s cat.rs")
        .gives("cat.rs", "IE AC")
        .explains("cat.rs", "gave no score");
}

#[test]
fn faulty_settings_are_refused_with_their_place() {
    for (settings, why) in [
        ("groups: { z: 10 }", "1:14: z matches no case"),
        ("groups: { a: -1 }", "1:14: expected a number of points"),
        (
            "groups: { a: { points: 1, needs: b }, b: 1 }",
            "b is not an earlier group",
        ),
        ("groups: { a: { point: 1 } }", "not a key here"),
        ("score: best", "1:8: expected maximize or minimize"),
        ("score: maximize", "takes a number from a checker"),
        ("score: minimize\ngroups: { a: 1 }", "cannot go with"),
    ] {
        problem(settings, CASES).run("judge p").exits(2).says(why);
    }
}
