//! A repository that was not laid out for `ladder` is judged as it lies.

use crate::support::{Folder, has};

pub const STATEMENT: &str = r#"<h2><a href="https://example.invalid/peak">7. Highest Peak</a></h2><h3>Easy</h3><hr>
<p>Return the greatest of the <code>heights</code>.</p>
<p><strong>Example 1:</strong></p>
<pre><strong>Input:</strong> heights = [3,9,4]
<strong>Output:</strong> 9
</pre>
<p><strong>Constraints:</strong></p>
<ul><li><code>1 &lt;= heights.length &lt;= 10<sup>5</sup></code></li>
<li><code>-1000 &lt;= heights[i] &lt;= 1000</code></li></ul>
"#;
pub const ADD: &str = "print(sum(map(int, input().split())))\n";
const SUBTRACT: &str = "a, b = map(int, input().split())\nprint(a - b)\n";

/// A solution of `STATEMENT` that returns the expression.
pub fn peak(expression: &str) -> String {
    format!(
        "class Solution:\n    def highestPeak(self, heights: List[int]) -> int:\n        return {expression}\n"
    )
}

fn cph_file(source: &str, answer: &str) -> String {
    format!(
        r#"{{"name": "A", "timeLimit": 1500, "memoryLimit": 64, "srcPath": "{source}",
        "tests": [{{"id": 1, "input": "2 3\n", "output": "{answer}"}}, {{"id": 2, "input": "1 1\n", "output": ""}}]}}"#
    )
}

#[test]
fn each_kind_of_folder_is_judged_and_nothing_is_written() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("README.md", "# My solutions\n"),
        ("format.py", "raise SystemExit(1)\n"),
        ("0007-peak/README.md", STATEMENT),
        ("0007-peak/0007-peak.py", &peak("max(heights)")),
        ("two/languages/README.md", "# 最高峰\n"),
        ("two/languages/README_EN.md", STATEMENT),
        ("two/languages/Solution.py", &peak("max(heights)")),
        ("two/languages/Solution2.py", &peak("max(heights + [0])")),
        (
            "two/languages/Solution.c",
            "int highestPeak(int* heights, int size) { return 9; }\n",
        ),
        ("round/a.py", ADD),
        ("round/a.1.in", "3 4\n"),
        ("round/a.1.ans", "7\n"),
        ("round/b.py", SUBTRACT),
        ("round/b.1.in", "3 4\n"),
        ("round/b.1.ans", "-1\n"),
        ("round/c.py", ADD),
        ("sum/main.py", ADD),
        ("sum/gen.py", "print(1, 2)\n"),
        ("sum/test/sample-1.in", "3 4\n"),
        ("sum/test/sample-1.out", "7\n"),
        ("venv/lib/x.py", ""),
    ]);
    let before = folder.files("");
    let ran = folder
        .json("judge")
        .exits(0)
        .says("3 sources that no problem claims");
    let names = ran.json["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["problem"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(names),
        [
            "0007-peak",
            "round/a.py",
            "round/b.py",
            "sum",
            "two/languages"
        ]
    );
    ran.gives("Solution2.py", "AC")
        .gives("Solution.c", "skipped")
        .gives("round/b.py", "AC")
        .gives("main.py", "AC");
    folder.run("judge sum --strict").exits(2);
    folder
        .run("list")
        .exits(0)
        .says("claims\n  format.py\n  round/c.py\n  sum/gen.py\n");

    let ran = folder
        .run("stress two --seed 1 --reference Solution.py")
        .exits(1)
        .never_says("  saved ");
    folder.run(ran.repeat()).exits(1);
    let written = folder
        .files("")
        .into_iter()
        .filter(|file| !file.starts_with(".user-cache"));
    assert_eq!(Vec::from_iter(written), before);

    folder
        .run("stress two --seed 1 --reference Solution.py --save")
        .exits(1);
    folder
        .json("judge two/languages")
        .exits(1)
        .gives("Solution2.py", "AC WA");
}

#[test]
fn what_cannot_be_read_stops_no_other_problem() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("good/README.md", STATEMENT),
        ("good/a.py", &peak("max(heights)")),
        ("nested/README.md", STATEMENT),
        (
            "nested/a.py",
            &peak("0").replace("List[int]", "List[NestedInteger]"),
        ),
    ]);
    folder
        .run("judge")
        .exits(0)
        .says("nested/README.md cannot be used: NestedInteger")
        .says("1 file passed over");
    folder.run("judge nested").exits(2).says("cannot be used");
    folder.write("bad/a.py", ADD);
    folder.write("bad/problem.yaml", "limits: [");
    folder
        .json("judge")
        .exits(2)
        .says("bad/problem.yaml:")
        .gives("a.py", "AC");
}

#[test]
fn sources_that_may_not_be_solutions_are_not_blamed() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("whose/a.py", ADD),
        ("whose/b.py", SUBTRACT),
        ("whose/test/1.in", "3 4\n"),
        ("whose/test/1.ans", "7\n"),
        ("by-hand/main.py", ADD),
        ("by-hand/input.txt", "3 4\n"),
        ("by-hand/output.txt", "0\n"),
        ("flat/README.md", STATEMENT),
        ("flat/peak.py", &peak("max(heights)")),
        ("flat/two.py", "def twice(x):\n    return 2 * x\n"),
        ("flat/three.py", "def thrice(x):\n    return 3 * x\n"),
        ("any/main.py", ADD),
        ("any/checker.py", "print('ok')\n"),
        ("any/1.in", "3 4\n"),
        ("any/1.ans", "8\n"),
    ]);
    let ran = folder
        .json("judge")
        .exits(2)
        .says("checker.py may be a checker")
        .says("7 files passed over");
    ran.gives("main.py", "unchecked");
}

#[test]
fn a_problem_file_wins_over_the_statement_key_by_key() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("p/README.md", STATEMENT),
        ("p/a.py", &peak("max(heights)")),
        ("p/b.py", &peak("0")),
        ("p/problem.yaml", "expect: { b.py: WA }\n"),
    ]);
    folder.json("judge").exits(0).gives("b.py", "WA");
    folder.write("p/more.yaml", "{ input: [[1]], expected: 1 }");
    folder.json("judge").exits(0).gives("a.py", "AC AC");
    folder.write(
        "p/problem.yaml",
        "signature: 'highestPeak(heights: int[]) -> int'\n",
    );
    folder.json("judge").exits(1).gives("a.py", "AC");
}

#[test]
fn settings_that_are_not_read_from_here_keep_their_problem_from_being_judged() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[]);
    for name in ["plain", "own"] {
        folder.write(&format!("{name}/README.md"), STATEMENT);
        folder.write(&format!("{name}/{name}.py"), peak("max(heights)"));
    }
    folder.write(
        "own/ladder.yaml",
        "languages: { python: { time_factor: 2 } }",
    );
    folder
        .json("judge")
        .exits(2)
        .says("own/ladder.yaml is not read from here")
        .gives("own.py", "");
    let ran = folder.json("judge own").exits(0);
    assert_eq!(
        ran.json["problems"][0]["solutions"][0]["time_limit_ms"],
        4000.0
    );
}

#[test]
fn the_tests_that_cph_keeps_are_judged_with_their_limits() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.py", ADD),
        ("b.py", ADD),
        (".cph/.a.py_0a1b.prob", &cph_file("/moved/a.py", "5")),
    ]);
    let ran = folder
        .json("judge a.py")
        .exits(0)
        .gives("a.py", "AC unchecked");
    assert_eq!(ran.json["problems"][0]["time_limit_ms"], 1500.0);
    assert_eq!(ran.json["problems"][0]["memory_limit_kib"], 65536);
    folder
        .json("judge")
        .exits(0)
        .gives("a.py", "AC unchecked")
        .says("names: b.py");

    folder.write(".cph/.a.py_ffff.prob", cph_file("/other/a.py", "6"));
    folder
        .run("judge a.py")
        .exits(2)
        .says("delete the one that is out of date");
    let source = folder.path("a.py").display().to_string();
    folder.write(".cph/.a.py_ffff.prob", cph_file(&source, "6"));
    folder
        .json("judge a.py")
        .exits(1)
        .gives("a.py", "WA unchecked");
}

#[test]
fn a_source_is_judged_on_the_problem_that_names_it() {
    if !has(&["python3"]) {
        return;
    }
    let claim = "solutions: ['../../src/*.py']";
    let folder = Folder::with(&[
        ("src/add.py", ADD),
        ("solutions/.keep", ""),
        ("cases/p/problem.yaml", claim),
        ("cases/p/c.yaml", "{ input: 1 2, expected: '3' }"),
    ]);
    folder
        .json("judge src/add.py")
        .exits(0)
        .gives("src/add.py", "AC");
    folder.write("cases/q/problem.yaml", claim);
    folder
        .run("judge src/add.py")
        .exits(2)
        .says("is a solution of p, q");
}

#[test]
fn a_broken_source_is_an_error_and_a_script_beside_a_solution_is_not() {
    if !has(&["python3"]) {
        return;
    }
    let right = peak("max(heights)");
    let folder = Folder::with(&[
        ("one/README.md", STATEMENT),
        ("one/a.py", &right),
        ("one/plot.py", "print('a picture')\n"),
        ("two/README.md", STATEMENT),
        ("two/a.py", &right),
    ]);
    folder.run("judge").exits(0).says("one/plot.py");
    for broken in [String::new(), right.replace("-> int:", "-> int")] {
        folder.write("two/a.py", broken);
        folder
            .run("judge")
            .exits(2)
            .says("two/a.py: its function cannot be read");
    }
}
