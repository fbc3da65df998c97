//! `format`, `signature` and `constraints`, through the commands that use them.

use serde_json::json;

use crate::support::Folder;

const RANGES: &str = "format: |
  n q
  a[n]
  queries = q lines:
    | 1 i x
    | 2 l r
constraints: |
  1 <= n, q <= 2*10^5
  1 <= a[k], x <= 10^9
  1 <= i <= n
  1 <= l <= r <= n
reference: right.rs
";

/// It prints the greatest item of each range. `update` is what it does for `1 i x`.
fn range_maximum(update: &str) -> String {
    format!(
        r#"fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let words: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let mut a = words[2..2 + words[0]].to_vec();
            for row in words[2 + words[0]..].chunks(3) {{
                let (i, x) = (row[1] - 1, row[2]);
                if row[0] == 1 {{ {update} }} else {{ println!("{{}}", a[i..x].iter().max().unwrap()) }}
            }}
            println!("done");
        }}"#
    )
}

fn ranges(settings: &str) -> Folder {
    Folder::with(&[
        ("cases/p/problem.yaml", &format!("{RANGES}{settings}")),
        ("solutions/p/right.rs", &range_maximum("a[i] = x")),
        ("solutions/p/wrong.rs", &range_maximum("a[i] = a[i].max(x)")),
    ])
}

fn function(problem: &str, solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("cases/p/problem.yaml", problem)]).unoptimised();
    for (name, source) in solutions {
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder
}

#[test]
fn a_failure_is_shrunk_within_the_rules_saved_and_judged_again() {
    let folder = ranges("");
    let ran = folder.json("stress p --seed 1 --inputs 120").exits(1);
    let smallest = json!({ "a": [2], "queries": [[1, 1, 1], [2, 1, 1]] });
    assert_eq!(ran.json["failures"][0]["input"], smallest);
    folder
        .json("judge p")
        .exits(1)
        .gives("wrong.rs", "WA")
        .gives("right.rs", "AC");
}

#[test]
fn a_judges_file_is_read_against_the_format_and_can_be_shrunk() {
    let folder = ranges("");
    let input = format!("40000 2\n{}\n1 7 5\n2 7 7\n", "900 ".repeat(40_000));
    folder.write("cases/p/big.in", &input);
    folder
        .run("shrink p -s wrong.rs --case big --no-save")
        .exits(1)
        .says("2 1 1")
        .never_says("warning");
    folder.write("cases/p/big.in", input.replace("2 7 7", "2 8 7"));
    folder
        .run("judge p")
        .says("cases/p/big.in:4: `1 <= l <= r <= n` is broken: l = 8, r = 7");
}

#[test]
fn a_failure_is_shown_with_the_unread_rules_and_not_saved() {
    let folder = ranges("unread: [no value is ever lowered]");
    folder
        .run("stress p --seed 1 --inputs 120")
        .exits(2)
        .says("no value is ever lowered");
    assert_eq!(folder.files("cases/p"), ["cases/p/problem.yaml"]);
}

#[test]
fn a_fault_has_the_files_line_and_column() {
    for (old, new, complaint) in [
        (
            "1 <= i <= n",
            "1 ≤ i ≤ N",
            "problem.yaml:10:11: N is not the name of a field; did you mean n?",
        ),
        ("a[n]", "a[n", "problem.yaml:3:6: expected `]`"),
        (
            "reference:",
            "tests: { count: 1 }\nreference:",
            "`tests` does not go with `format`",
        ),
    ] {
        let folder = ranges("");
        folder.write(
            "cases/p/problem.yaml",
            RANGES.replace(old, new).replace('\n', "\r\n"),
        );
        folder.run("gen p").exits(2).says(complaint);
    }
    let listed = "format: n\nconstraints:\n  - 1 <= n\n  - n <= m\n";
    function(listed, &[("a.rs", "")])
        .run("gen p")
        .exits(2)
        .says("problem.yaml:4:10: m is not");
}

#[test]
fn a_case_may_leave_out_a_number_that_a_length_shows() {
    let folder = ranges("");
    folder.write(
        "cases/p/c.yaml",
        "input: { a: [4, 5], queries: [[2, 1, 2]] }",
    );
    assert_eq!(
        folder.piped("gen p --case c", "").stdout,
        b"2 1\n4 5\n2 1 2\n"
    );
    folder.write(
        "cases/p/c.yaml",
        "input: { a: [4, 5], queries: [[3, 1, 2]] }",
    );
    folder
        .run("gen p --case c")
        .exits(2)
        .says("c.yaml:1:31: expected a row that is (1, long, long) or");
}

#[test]
fn an_input_whose_answer_breaks_a_guarantee_is_set_aside() {
    let problem = "signature: 'f(a: int[]) -> int[]'\nreference: right.rs\nconstraints: |
        1 <= a.length <= 5\n        -9 <= a[i] <= 9\n        answer exists\n        answer[i] <= 5";
    let positives = "fn f(a: Vec<i32>) -> Vec<i32> { a.into_iter().filter(|x| *x > 0).collect() }";
    let trusting = "fn f(a: Vec<i32>) -> Vec<i32> {
        assert!(a.iter().all(|x| *x <= 5) && a.iter().any(|x| *x > 0));
        a.into_iter().filter(|x| *x > 0).collect() }";
    let folder = function(
        problem,
        &[("right.rs", positives), ("trusting.rs", trusting)],
    );
    let ran = folder.json("stress p --seed 1 --inputs 200").exits(0);
    let totals = &ran.json["problems"][0]["stress"];
    assert!(
        totals["set_aside"].as_u64() > Some(20) && totals["checked"].as_u64() > Some(20),
        "{totals}"
    );
}

#[test]
fn a_program_is_held_to_a_guarantee_on_each_number_that_it_prints() {
    let problem =
        "format: a b\nreference: right.rs\nconstraints: |\n  1 <= a, b <= 9\n  answer <= 10";
    let adding = |most: u8| {
        format!(
            r#"fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
            println!("SUM {{}}", text.split_whitespace().map(|x| x.parse::<u8>().unwrap()).sum::<u8>().min({most})) }}"#
        )
    };
    let folder = function(
        problem,
        &[
            ("right.rs", &adding(99)),
            ("ten.rs", &adding(10)),
            ("nine.rs", &adding(9)),
        ],
    );
    assert_eq!(
        folder
            .json("stress p --seed 1 --inputs 150 --no-save")
            .blamed(),
        ["nine.rs"]
    );
}

#[test]
fn a_rule_that_is_met_only_by_chance_says_what_it_cost() {
    let problem = "signature: 'f(a: int, b: int, c: int) -> int'\nconstraints: |\n  1 <= a, b, c <= 9999\n  a^2 + b^2 == c^2";
    let sum = "fn f(a: i32, b: i32, c: i32) -> i32 { a + b + c }";
    let folder = function(problem, &[("a.rs", sum), ("b.rs", sum)]);
    let ran = folder.json("stress p --seed 1 --inputs 300").exits(0);
    assert!(ran.warning_kinds().contains(&"filtered"));
    assert!(ran.json["problems"][0]["stress"]["filtered"].as_u64() > Some(0));
}

#[test]
fn a_guessed_format_is_judged_but_not_stressed_until_it_is_filled_in() {
    let one = r#"fn main() { println!("1") }"#;
    let folder = Folder::with(&[("samples/1.in", "3\n5 6 7\n"), ("samples/1.out", "1\n")]);
    folder
        .run("new sum --from samples")
        .exits(0)
        .says("fill in each ?");
    folder.write("sum/a.rs", one);
    folder.write("sum/brute.rs", one);
    folder
        .json("judge sum/a.rs --strict")
        .exits(0)
        .gives("sum/a.rs", "AC");
    let stress = "stress sum/a.rs --reference sum/brute.rs --inputs 20";
    folder
        .run(stress)
        .exits(2)
        .says("sum/problem.yaml:7:3: the description is still a draft");
    let filled = folder
        .read("sum/problem.yaml")
        .replace("? <=", "1 <=")
        .replace("<= ?", "<= 9");
    folder.write("sum/problem.yaml", filled);
    folder.run(stress).exits(0).says("20 inputs checked");

    folder.write("samples/2.in", "a b\nc\nd e f\n");
    folder
        .run("new odd --from samples")
        .exits(0)
        .says("cannot guess its format");
}

#[test]
fn each_format_in_the_gallery_makes_inputs_that_read_back() {
    let page = include_str!("../../docs/notation.md");
    let mut sections = page.split("\n## ");
    let gallery = sections.find(|one| one.starts_with("A gallery")).unwrap();
    let problems: Vec<&str> = gallery
        .split("```yaml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    assert!(problems.len() >= 12);
    for problem in problems {
        let folder = function(problem, &[("a.rs", "fn main() {}")]);
        let made = folder.piped("gen p --size 6", "");
        assert!(made.status.success(), "{problem}");
        if problem.starts_with("format") {
            folder.write("cases/p/1.in", made.stdout);
            folder
                .run("judge p")
                .says("on 1 case")
                .never_says("constraints in problem.yaml");
        }
    }
}
