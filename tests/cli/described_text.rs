//! Cases and generators whose text is read against the problem's description.

use crate::running::programs;
use crate::support::Folder;

const LIST: &str = "sizes: { N: 1..5 }
input:
  rows: { type: list, length: N, of: { type: tuple, of: [{ type: int, range: 1..9 }, bool] } }
stdin: |
  {N}
  {rows}
";

fn described(problem: &str) -> Folder {
    let folder = programs(
        "{}",
        &[("a.rs", r#"println!("1")"#), ("b.rs", r#"print!("1")"#)],
    );
    std::fs::remove_file(folder.path("cases/p/c.yaml")).unwrap();
    folder.write("cases/p/problem.yaml", problem);
    folder.write("cases/p/1.ans", "1");
    folder
}

const BAD_TEXTS: [(&str, &str); 5] = [
    ("2\n1 0\n\n10 1\n", "4: rows[1][0] is 10, outside 1..9"),
    (
        "2\r\n1 0\r\n2 True\r\n",
        r#"3: expected 1 or 0 for rows, but found "True""#,
    ),
    (
        "2\n1 0\n",
        "2: expected a whole number for rows, but the input ended",
    ),
    (
        "1\n1 0\n7\n",
        r#"3: expected the end of the input, but found "7""#,
    ),
    ("0\n", "1: rows makes N = 0, outside 1..5"),
];

#[test]
fn a_sample_that_breaks_the_description_is_named_with_its_line() {
    let folder = described(LIST);
    folder.write("cases/p/1.in", "\u{feff}2\r\n1 0\r\n9  1");
    assert!(folder.json("judge p").exits(0).warning_kinds().is_empty());
    for (text, fault) in BAD_TEXTS {
        folder.write("cases/p/1.in", text);
        for line in ["judge p", "stress p --inputs 10"] {
            folder
                .run(line)
                .exits(0)
                .says(&format!("cases/p/1.in:{fault}"));
        }
        folder.run("shrink p -s a.rs --case 1").exits(2).says(fault);
    }
}

#[test]
fn a_text_that_words_cannot_describe_raises_no_false_alarm() {
    for (input, stdin, text) in [
        ("s: { type: string, alphabet: 'a-z ' }", "{s}", "two words"),
        (
            "s: { type: string, alphabet: a-z, length: 0..3 }",
            "{s}",
            "\n",
        ),
        (
            "w: { type: int, range: 0..3 }, g: { type: list, length: 9, of: { type: list, length: w, of: int } }",
            "{w} {g}",
            "0",
        ),
        ("h: int, m: int", "{h}:{m}", "12:30"),
        ("a: 'int[]'", "{a}", "1 2 3"),
    ] {
        let folder = described(&format!("input: {{ {input} }}\nstdin: '{stdin}'"));
        folder.write("cases/p/1.in", text);
        assert!(
            folder.json("judge p").exits(0).warning_kinds().is_empty(),
            "{input}"
        );
    }
}

#[test]
fn the_validator_sees_a_text_that_breaks_the_constraints_or_is_said_not_to() {
    let folder = described(&format!("{LIST}validator: valid.rs").replace(", bool]", ", int]"));
    folder.write(
        "cases/p/valid.rs",
        "fn validate(_: Vec<Vec<i32>>) -> bool { false }",
    );
    folder.write("cases/p/1.in", "1\n10 1\n");
    folder.run("judge p").exits(2).says("refuses this input");
    folder.write("cases/p/1.in", "ten\n");
    folder.run("judge p").says("the validator was not run on 1");
}

#[test]
fn a_generators_text_is_read_rightly_or_refused_with_its_line() {
    let folder = described(LIST);
    let generate = |text: &str| {
        folder.write(
            "gen.rs",
            format!("fn main() {{ print!(\"{{}}\", {text:?}) }}"),
        );
        folder.run("gen p --generator gen.rs")
    };
    for (text, fault) in &BAD_TEXTS[..2] {
        generate(text)
            .exits(2)
            .says(&format!("invalid input: line {fault}"));
    }
    generate(r#"{"rows": [[1, true]"#)
        .exits(2)
        .says("it is not a JSON object");
    let brackets = "input: { s: { type: string, length: 1..9, alphabet: '[]{}' } }\nstdin: '{s}'";
    folder.write("cases/p/problem.yaml", brackets);
    for text in ["[[]]\n", "{}\n"] {
        assert_eq!(generate(text).exits(0).text, text);
    }
}
