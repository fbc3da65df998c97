//! `ladder judge a.rs`: a source's tests are found beside it, and no other problem's are.

use serde_json::json;

use crate::support::Folder;
use crate::test_folders::{PRINTS_TWELVE, SUM, cases, zipped};

const GENERATOR: &str = r#"fn main() { println!("{} 1", std::env::args().nth(1).unwrap().len()) }"#;

#[test]
fn tests_are_found_beside_the_source() {
    for (input, answer) in [
        ("1.in", "1.out"),
        ("in1.txt", "ans1.txt"),
        ("a.in", "a.ans"),
        ("a1.in", "a1.out"),
        ("test/a.in", "test/a.out"),
        ("a.1.in", "a.1.ans"),
        ("a_input0.txt", "a_output0.txt"),
        ("input.txt", "expected.txt"),
        ("test/sample-1.in", "test/sample-1.out"),
        ("tests/1/input.txt", "tests/1/output.txt"),
        ("Samples/big.in", "Samples/big.ans"),
        ("in/x.txt", "out/x.txt"),
        ("a/any/01", "a/any/01.a"),
        ("a_tests/b.in", "a_tests/b.ans"),
    ] {
        let folder = Folder::with(&[
            ("p/a.rs", SUM),
            ("p/brute.rs", ""),
            ("p/lib.h", ""),
            ("p/Makefile", ""),
            ("p/test.rs", ""),
            ("p/package.json", r#"{"scripts": {"generate": "gen"}}"#),
            ("p/tsconfig.json", "{ // Generate maps\n \"strict\": true }"),
            ("p/other/main.rs", ""),
            ("p/other/1.in", "1"),
            ("p/other/1.ans", "0"),
            (&format!("p/{input}"), "3 4"),
            (&format!("p/{answer}"), "7"),
        ]);
        folder
            .json("judge p/a.rs --strict")
            .exits(0)
            .gives("p/a.rs", "AC");
    }
}

#[test]
fn in_a_contests_folder_each_source_gets_only_its_own_tests() {
    for [input, answer] in [
        ["#_input0.txt", "#_output0.txt"],
        ["#1.in", "#1.out"],
        ["#/1.in", "#/1.ans"],
        ["tests/#/1.in", "tests/#/1.ans"],
        ["test/sample-#-1.in", "test/sample-#-1.out"],
    ] {
        let files = [("a", "7"), ("b", "12")].map(|(problem, output)| {
            [
                (input.replace('#', problem), "3 4"),
                (answer.replace('#', problem), output),
            ]
        });
        let files = files
            .as_flattened()
            .iter()
            .map(|(name, text)| (&**name, *text));
        let files: Vec<_> = files.collect();
        let archive = zipped(&files);
        let in_zip = Folder::with(&[]);
        in_zip.write("samples.zip", archive);
        for folder in [Folder::with(&files), in_zip] {
            for (source, text) in [("a.rs", SUM), ("b.rs", PRINTS_TWELVE), ("c.rs", SUM)] {
                folder.write(source, text);
            }
            for source in ["a.rs", "b.rs"] {
                folder
                    .json(&format!("judge {source} --strict"))
                    .exits(0)
                    .gives(source, "AC");
            }
            folder
                .run("judge c.rs")
                .exits(2)
                .says("no tests were found");
            std::fs::remove_file(folder.path("b.rs")).unwrap();
            let ran = folder.json("judge a.rs --strict").exits(2);
            ran.gives("a.rs", "AC").says("passed over");
        }
    }
}

#[test]
fn a_test_that_may_be_another_problems_is_named_and_not_judged() {
    let folder = Folder::with(&[("a.rs", SUM), ("b.rs", SUM)]);
    for (case, answer) in [
        ("a.1", "7"),
        ("b.1", "0"),
        ("1", "0"),
        ("tests/fence/1", "0"),
    ] {
        folder.write(&format!("{case}.in"), "3 4");
        folder.write(&format!("{case}.ans"), answer);
    }
    let ran = folder
        .json("judge a.rs")
        .exits(2)
        .says("may be another problem's");
    assert_eq!(cases(&ran, "a.rs"), ["a.1"]);
    assert_eq!(
        ran.json["warnings"][0]["files"],
        json!(["1.ans", "1.in", "tests/fence/"])
    );
}

#[test]
fn what_a_run_by_hand_leaves_behind_gives_no_verdict() {
    let opens = format!("{PRINTS_TWELVE}\n#[cfg(local)] const OUTPUT: &str = \"a.out\";");
    for (source, input, output, line) in [
        (PRINTS_TWELVE, "input.txt", "output.txt", "judge a.rs"),
        (PRINTS_TWELVE, "input.txt", "output.txt", "judge . -s a.rs"),
        (PRINTS_TWELVE, "input.in", "output.out", "judge a.rs"),
        (
            r#"fn main() { std::fs::write(concat!("paint", ".out"), "12").unwrap() }"#,
            "paint.in",
            "paint.out",
            "judge a.rs --files paint",
        ),
        (&opens, "a.in", "a.out", "judge a.rs"),
    ] {
        let folder = Folder::with(&[("a.rs", source), (input, "3 4"), (output, "12")]);
        let ran = folder.json(line).exits(2).gives("a.rs", "unchecked");
        ran.says(&format!("{output} may be the program's own output"));
        folder.write("test/1.in", "6 6");
        folder.write("test/1.ans", "12");
        let ran = folder.json(line).exits(0).says("a run by hand");
        assert_eq!(cases(&ran, "a.rs"), ["test/1"]);
    }
    let folder = Folder::with(&[("a.rs", SUM), ("a.in", "3 4")]);
    folder.write("a.out", b"\x7fELF\x02\x01");
    let ran = folder
        .json("judge a.rs")
        .exits(2)
        .says("nothing was checked");
    assert_eq!(cases(&ran, "a.rs"), ["a"]);
}

#[test]
fn an_output_named_after_the_source_is_a_doubt_until_it_is_renamed() {
    for (source, input, output, renamed) in [
        ("a.rs", "a.in", "a.out", "a.ans"),
        ("A.rs", "a_input.txt", "a_output.txt", "a_ans.txt"),
        ("src/main.rs", "main.in", "main.out", "main.ans"),
    ] {
        let folder = Folder::adding(&[(source, SUM), (input, "1 1"), (output, "3")]);
        folder.write(
            "Cargo.toml",
            "[package]\nname = \"a\"\nedition = \"2021\"\n",
        );
        let judge = format!("judge {source}");
        folder
            .json(&judge)
            .exits(2)
            .gives(source, "unchecked AC")
            .says(output);
        folder.run(&format!("list {source}")).exits(2);
        std::fs::rename(folder.path(output), folder.path(renamed)).unwrap();
        folder.json(&judge).exits(1).gives(source, "WA AC");
    }
}

#[test]
fn leftovers_that_no_test_needs_are_only_a_remark() {
    for others in [&[][..], &[("b.rs", ""), ("b/1.in", "0")]] {
        let folder = Folder::with(&[("a.rs", SUM), ("a/1.in", "3 4"), ("a/1.ans", "7")]);
        for (file, text) in [("input.txt", "stale"), ("my.out", "0"), ("out2", "0")]
            .iter()
            .chain(others)
        {
            folder.write(file, text);
        }
        let ran = folder.json("judge a.rs").exits(0).gives("a.rs", "AC");
        ran.says("input.txt").says("my.out");
    }
}

#[test]
fn a_zip_is_claimed_by_its_name_as_a_folder_is() {
    let tests = zipped(&[("1.in", "3 4"), ("1.ans", "7")]);
    for (zip, code, verdicts) in [
        ("a.zip", 0, "AC"),
        ("tests.zip", 0, "AC"),
        ("apples.zip", 2, ""),
    ] {
        let folder = Folder::with(&[("a.rs", SUM)]);
        folder.write(zip, &tests);
        folder.write("handed-in.zip", zipped(&[("main.rs", ""), ("1.in", "")]));
        let ran = folder
            .json("judge a.rs --strict")
            .exits(code)
            .gives("a.rs", verdicts);
        assert_eq!(ran.text.contains("apples.zip may be"), code == 2);
        folder
            .json(&format!("judge {zip} -s a.rs"))
            .gives("a.rs", "AC");
    }
}

#[test]
fn settings_that_are_not_read_are_a_doubt() {
    for file in [
        "problem.yaml.txt",
        "Problem.YAML",
        "problem.json",
        "problem.yml",
        "porblem.yaml",
        "ladder.yml",
        "../ladder.yml",
        "test/problem.yaml",
    ] {
        let folder = Folder::with(&[("p/a.rs", SUM), ("p/1.in", "3 4"), ("p/1.ans", "7")]);
        folder.write("p/problem.yaml", "title: Sum");
        folder.write("p/ladder.yaml", "languages: {}");
        folder.run("judge p/a.rs --strict").exits(0);
        folder.write(&format!("p/{file}"), r#"{"limits": {"time": "1ms"}}"#);
        let ran = folder.run("judge p/a.rs").exits(2);
        ran.says(&format!("{} are not read", file.trim_start_matches("../")));
    }
}

#[test]
fn earlier_results_beside_the_source_are_no_tests() {
    let folder = Folder::adding(&[("a.rs", SUM), ("wrong.rs", PRINTS_TWELVE)]);
    folder.run("judge wrong.rs --json ladder.json").exits(1);
    folder.run("judge a.rs --strict").exits(0);
    folder.write("tests.json", r#"[{"args": [1], "result": 1}]"#);
    folder.run("judge a.rs").exits(0).says("tests.json");
}

#[test]
fn stress_needs_no_tests_and_saves_for_its_own_source_only() {
    let folder = Folder::with(&[
        ("a.rs", PRINTS_TWELVE),
        ("b.rs", PRINTS_TWELVE),
        ("brute.rs", SUM),
        ("gen.rs", GENERATOR),
    ]);
    let stress = "stress a.rs --reference brute.rs --generator gen.rs --seed 1 --inputs 20";
    let ran = folder
        .json(stress)
        .exits(1)
        .says("regressions/a/a-against-brute-");
    assert_eq!(folder.json(ran.repeat()).exits(1).blamed(), ["a.rs"]);
    folder.write("1.in", "6 6");
    folder.write("1.ans", "12");
    let ran = folder.json("judge a.rs -s brute.rs").exits(1);
    let ran = ran.gives("a.rs", "AC WA").gives("brute.rs", "AC AC");
    assert!(ran.repeat().starts_with("judge a.rs --case regressions/a/"));
    folder.json(ran.repeat()).exits(1).gives("a.rs", "WA");
    folder
        .json("judge b.rs --strict")
        .exits(0)
        .gives("b.rs", "AC");
    folder
        .json("judge a.rs -s '[ab].rs'")
        .gives("a.rs", "AC WA")
        .gives("b.rs", "AC WA");
}

#[test]
fn a_problem_file_beside_the_source_serves_every_command() {
    let settings = "function: f\ninput: { n: { type: int, range: 0..99 } }\noutput: int\nreference: brute.rs\n";
    let folder = Folder::with(&[
        ("p/problem.yaml", settings),
        (
            "p/basic.yaml",
            "{ name: big, input: { n: 90 }, expected: 90 }",
        ),
        ("p/a.rs", "fn f(n: i32) -> i32 { n.min(9) }"),
        ("p/brute.rs", "fn f(n: i32) -> i32 { n }"),
    ]);
    folder.json("judge p/a.rs").exits(1).gives("p/a.rs", "WA");
    folder
        .run("list p/a.rs --strict")
        .exits(0)
        .says("basic/big");
    folder.run("gen p/a.rs --case big").exits(0).says("90");
    let ran = folder.json("shrink p/a.rs --case big").exits(1);
    assert_eq!(ran.json["failures"][0]["input"], json!({ "n": 10 }));
    folder.json("judge p/a.rs").gives("p/a.rs", "WA WA");
    folder
        .json("judge p/brute.rs")
        .exits(0)
        .gives("p/brute.rs", "AC");
}

#[test]
fn a_source_in_a_workspace_or_a_package_stands_for_that_problem() {
    let folder = Folder::with(&[
        ("w/cases/p/c.yaml", "{ input: 3 4, expected: 7 }"),
        ("w/solutions/p/a.rs", PRINTS_TWELVE),
        ("w/solutions/p/b.rs", SUM),
        ("w/loose.rs", SUM),
        ("k/data/secret/1.in", "3 4"),
        ("k/data/secret/1.ans", "7"),
        ("k/submissions/wrong_answer/a.rs", PRINTS_TWELVE),
    ]);
    for line in [
        "-C w judge solutions/p/a.rs",
        "-C w/solutions/p judge a.rs",
        "judge w/solutions/p/a.rs",
    ] {
        let ran = folder
            .json(line)
            .exits(1)
            .gives("a.rs", "WA")
            .gives("b.rs", "");
        folder.json(ran.repeat()).exits(1).gives("a.rs", "WA");
    }
    folder
        .json("-C w judge solutions/p/a.rs -s b.rs")
        .gives("a.rs", "WA")
        .gives("b.rs", "AC");
    folder
        .run("-C w judge loose.rs")
        .exits(2)
        .says("no tests were found");
    let ran = folder.json("judge k/submissions/wrong_answer/a.rs --time-limit 20");
    ran.exits(0).gives("wrong_answer/a.rs", "WA");
    folder
        .run("judge k/data/secret/1.in")
        .exits(2)
        .says("is not a source in a known language");
}

#[test]
fn a_folder_of_tests_under_any_other_name_is_named() {
    let files = [
        ("a.rs", SUM),
        ("1.in", "3 4"),
        ("1.ans", "7"),
        ("hacks/1.in", "1 1"),
        ("hacks/1.ans", "0"),
    ];
    Folder::with(&files)
        .run("judge a.rs")
        .exits(2)
        .says("hacks/");
}
