//! The inputs that `stress` tries: `auto`, generator programs, and warnings about them.

use serde_json::json;

use crate::running::functions;
use crate::stress::{REFERENCE, SUM, failure, sums, warned};
use crate::support::Folder;

fn generator(body: &str) -> String {
    format!(
        "fn main() {{ let [seed, size] = [1, 2].map(|at| std::env::args().nth(at).unwrap().parse::<u64>().unwrap()); {body} }}"
    )
}

#[test]
fn a_bad_generator_is_blamed_by_name() {
    let folder = sums(REFERENCE, &[("right.rs", SUM)]);
    for (name, body, code, kind, message) in [
        (
            "crashes",
            "panic!()",
            2,
            "generator",
            "generators/crashes.rs (run with",
        ),
        (
            "invalid",
            r#"println!("{{\"a\": [5000]}}")"#,
            2,
            "generator",
            "printed an invalid input: a[0] is 5000",
        ),
        (
            "constant",
            r#"println!("{{\"a\": [1]}}")"#,
            2,
            "distinct",
            "one distinct input",
        ),
        (
            "by_size",
            r#"println!("{{\"a\": [{size}]}}")"#,
            0,
            "distinct",
            "ignore its seed",
        ),
    ] {
        folder.write(&format!("cases/p/generators/{name}.rs"), generator(body));
        let ran = folder
            .json(&format!("stress p --seed 1 --inputs 90 --generator {name}"))
            .exits(code)
            .says(message);
        assert_eq!(
            (warned(&ran, kind), &ran.json["failures"]),
            (json!(name), &json!([]))
        );
    }
}

#[test]
fn a_search_that_proves_little_says_so() {
    let same = functions("reference: a.rs", &[("a.rs", "1"), ("b.rs", "1 + 0 * n")]);
    warned(
        &same
            .json("stress p --seed 1 --inputs 200")
            .says("100.0% of the inputs had the same answer, 1"),
        "same-answer",
    );

    let picky = sums(
        &format!("{REFERENCE}\nvalidator: valid.rs"),
        &[("right.rs", SUM)],
    );
    picky.write(
        "cases/p/valid.rs",
        "fn validate(a: &[i64]) -> bool { a.len() == 2 && a[0] % 7 == 3 }",
    );
    warned(
        &picky
            .json("stress p --seed 1 --inputs 200")
            .says("the validator refused 9"),
        "validator",
    );
}

#[test]
fn loose_files_need_no_workspace_and_text_is_kept_as_a_pair() {
    let program = |body: &str| {
        format!(
            r#"fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap(); println!("{{}}", {body}) }}"#
        )
    };
    let folder = Folder::with(&[
        (
            "gen.rs",
            &generator(r#"for at in 0..size { print!("{} ", (seed + at * at) % 50) }"#),
        ),
        ("brute.rs", &program("text.split_whitespace().count()")),
        (
            "a.rs",
            &program(r#"text.split_whitespace().filter(|word| *word != "13").count()"#),
        ),
    ]);
    let ran = folder
        .json("stress --generator gen.rs --reference brute.rs -s a.rs --seed 1")
        .exits(1)
        .says("not minimal");
    assert_eq!(failure(&ran, "a.rs")["input"], "13 \n");
    let saved = folder.files("regressions");
    assert_eq!(
        saved
            .iter()
            .map(|path| folder.read(path))
            .collect::<Vec<_>>(),
        ["1\n", "13 \n"]
    );
    folder
        .json("judge regressions -s a.rs -s brute.rs")
        .gives("a.rs", "WA")
        .gives("brute.rs", "AC");
}

#[test]
fn a_number_that_bounds_another_is_tried_at_every_magnitude() {
    let problem = "function: f\noutput: int\nreference: right.rs\n\
                   input: { r: { type: int, range: 1..1e9 }, l: { type: int, range: 1..r } }";
    let folder = Folder::with(&[("cases/p/problem.yaml", problem)]);
    let slips = [
        ("odd.rs", "r > 50_000 && r % 2 == 1"),
        ("middle.rs", "r > 1_000_000 && r < 100_000_000"),
        ("equal.rs", "r > 100_000 && l == r"),
    ];
    for (name, slip) in slips.iter().chain(&[("right.rs", "false")]) {
        let source = format!("fn f(r: i32, l: i32) -> i32 {{ r - l + i32::from({slip}) }}");
        folder.write(&format!("solutions/p/{name}"), source);
    }
    for seed in 1..=3 {
        // The largest inputs of the opening come at 900 and 1,900, and would prove nothing here.
        let ran = folder.json(&format!("stress p --seed {seed} --inputs 899 --no-save"));
        for (name, _) in slips {
            assert_eq!(failure(&ran, name)["verdict"], "WA");
        }
    }
}

#[test]
fn an_answer_with_carriage_returns_is_saved_exactly() {
    let folder = Folder::with(&[
        ("test/problem.yaml", "check: exact"),
        ("gen.rs", &generator(r#"println!("{seed} {size}")"#)),
        ("brute.rs", r#"fn main() { print!("1\r\n") }"#),
        ("a.rs", r#"fn main() { println!("2") }"#),
    ]);
    folder
        .run("stress test --generator gen.rs --reference brute.rs -s a.rs")
        .exits(1);
    folder
        .json("judge test -s brute.rs")
        .gives("brute.rs", "AC");
}

#[test]
fn a_short_search_says_how_little_it_checked() {
    let folder = sums(REFERENCE, &[("right.rs", SUM)]);
    folder
        .run("stress p --inputs 1")
        .exits(0)
        .ends_with("✓ as expected, but on very few inputs: 1 input checked");
    let slow = "std::thread::sleep(std::time::Duration::from_millis(300)); a.iter().sum()";
    let folder = sums(REFERENCE, &[("slow.rs", slow)]);
    let ran = folder
        .json("stress p --for 1ms -j 1")
        .exits(0)
        .says("next to nothing");
    assert_eq!(ran.warning_kinds(), ["few-inputs"]);
    folder.run("stress p --for 1ms -j 1 --strict").exits(2);
}

#[test]
fn the_time_to_search_starts_after_start_up() {
    let slow_start = "static START: std::sync::Once = std::sync::Once::new();
        START.call_once(|| std::thread::sleep(std::time::Duration::from_millis(1500))); a.iter().sum()";
    let ran = sums(REFERENCE, &[("slow.rs", slow_start)])
        .json("stress p --for 1s -j 1")
        .exits(0);
    assert!(ran.json["inputs"].as_u64().unwrap() > 1, "{}", ran.text);
}

#[test]
fn a_generator_with_few_possible_inputs_is_not_said_to_ignore_its_seed() {
    let folder = sums(REFERENCE, &[("right.rs", SUM)]);
    folder.write(
        "cases/p/generators/few.rs",
        generator(r#"println!("{{\"a\": [{}]}}", (seed + size) % 5)"#),
    );
    let ran = folder.json("stress p --seed 1 --inputs 300 --generator few --strict");
    assert!(ran.exits(0).warning_kinds().is_empty());
}
