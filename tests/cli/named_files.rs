//! `--files`, for programs that read and write named files, and the hint where it was not given.

use crate::support::{Folder, has};

/// A program that combines the numbers in `sum.in` by `how`, and writes the result to `sum.out`.
fn with_files(how: &str) -> String {
    format!(
        r#"fn main() {{
            let text = std::fs::read_to_string("sum.in").unwrap_or_default();
            let result: i64 = text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).{how}();
            std::fs::write("sum.out", result.to_string()).unwrap();
        }}"#
    )
}

const WITH_STREAMS: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
}"#;
const GENERATOR: &str = r#"fn main() { println!("{} 3", std::env::args().nth(1).unwrap()) }"#;

fn folder() -> Folder {
    Folder::adding(&[
        ("right.rs", &with_files("sum")),
        ("wrong.rs", &with_files("product")),
        ("streams.rs", WITH_STREAMS),
        ("gen.rs", GENERATOR),
    ])
}

#[test]
fn the_answer_is_taken_from_the_file_and_only_from_there() {
    let folder = folder();
    for flag in ["--files sum", "--files sum.in,sum.out", ""] {
        if flag.is_empty() {
            let twin = "files: { input: sum.in, output: sum.out }";
            folder.write("test/problem.yaml", twin);
        }
        folder
            .json(&format!(
                "judge test -s right.rs -s wrong.rs -s streams.rs {flag}"
            ))
            .gives("right.rs", "AC")
            .gives("wrong.rs", "WA")
            .gives("streams.rs", "WA")
            .says("it did not write sum.out, but printed to stdout");
    }
    let ran = folder.run("judge test -s right.rs --files other").exits(1);
    ran.says("it did not write other.out, but sum.out");
}

#[test]
fn one_cases_output_file_is_never_the_next_ones() {
    let source = r#"fn main() {
        if std::fs::read("sum.in").unwrap().starts_with(b"3") { std::fs::write("sum.out", "7").unwrap() }
    }"#;
    let folder = Folder::adding(&[("a.rs", source), ("test/2.in", "0"), ("test/2.ans", "7")]);
    folder
        .json("judge a.rs --files sum -j 1")
        .gives("a.rs", "AC WA");
}

#[test]
fn an_output_file_that_is_a_link_or_too_large_is_not_read() {
    let folder = Folder::adding(&[
        ("test/problem.yaml", "limits: { output: 1MiB }"),
        (
            "large.rs",
            r#"fn main() { let _ = std::fs::write("sum.out", vec![b' '; 2 << 20]); }"#,
        ),
    ]);
    let answer = folder.path("test/1.ans");
    folder.write(
        "link.rs",
        format!(r#"fn main() {{ std::os::unix::fs::symlink({answer:?}, "sum.out").unwrap() }}"#),
    );
    folder
        .json("judge test -s link.rs -s large.rs --files sum")
        .gives("link.rs", "WA")
        .gives("large.rs", "OLE");
}

#[test]
fn stress_passes_nothing_on_empty_outputs_and_says_what_to_do() {
    let folder = folder();
    let stress = "stress wrong.rs --generator gen.rs --inputs 20 --seed 1 --no-save";
    for (others, code) in [("--reference right.rs", 2), ("-s right.rs", 1)] {
        let ran = folder.run(&format!("{stress} {others}")).exits(code);
        ran.says("give `--files sum`").never_says("inputs checked");
    }
    for reference in ["right.rs", "streams.rs"] {
        let ran = folder.json(&format!("{stress} --reference {reference} --files sum"));
        assert_eq!(ran.blamed(), ["wrong.rs"]);
        assert!(ran.repeat().ends_with("--files sum"));
    }
}

#[test]
fn a_program_that_writes_or_misses_a_file_gets_a_hint() {
    let folder = folder();
    let ran = folder.json("judge right.rs").gives("right.rs", "WA");
    assert_eq!(ran.says("give `--files sum`").warning_kinds(), ["files"]);
    if has(&["python3", "gcc"]) {
        folder.write("a.py", "text = open('paint.in').read()");
        folder
            .run("judge a.py")
            .exits(1)
            .says("give `--files paint`");
        // This one runs in a fork server.
        let source = "#include <stdio.h>\nint main() { freopen(\"output.txt\", \"w\", stdout); puts(\"7\"); }";
        folder.write("a.c", source);
        folder
            .run("stress a.c --reference a.c -s right.rs --generator gen.rs --inputs 5")
            .exits(2)
            .says("give `--files input.txt,output.txt`");
    }
}
