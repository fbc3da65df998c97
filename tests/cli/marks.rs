//! Points for efficiency, and what a student is shown.

use serde_json::{Value, json};

use crate::support::{Folder, has};

/// A program that echoes its input, after this many million steps.
fn echo_after(millions: u32) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ char word[99]; scanf(\"%s\", word);\n\
         for (volatile long step = 0; step < {millions}000000; step++);\nputs(word); }}\n"
    )
}

fn course(submissions: &[(&str, &str)]) -> Folder {
    let cases = "- { name: open, input: plain, expected: plain }\n- { name: large, input: hush-hush, expected: hush-hush }";
    let settings = "secret: [large]\ngroups:\n  right: { cases: [open], points: 60 }\n  \
        quick: { cases: [large], points: 40, within: { times: 3, of: model.c } }";
    let model = echo_after(2) + "// the model's own words\n";
    let own = [
        ("cases/p/c.yaml", cases),
        ("cases/p/problem.yaml", settings),
        ("solutions/p/model.c", &model),
    ];
    Folder::with(&[&own, submissions].concat())
}

#[test]
fn a_cost_decides_a_mark_except_on_the_line() {
    if !has(&["gcc", "valgrind"]) {
        return;
    }
    let sources = [5, 7].map(echo_after);
    let folder = course(&[("class/near.c", &sources[0]), ("class/past.c", &sources[1])]);
    let judge = "judge p --submissions class --time-limit 60";
    let ran = folder.json(judge).exits(0);
    let scores = ["near.c", "past.c"].map(|name| ran.rows("scores", name)[0]["score"].as_f64());
    assert_eq!(scores, [Some(100.0), Some(60.0)]);

    let ratio = &ran.json["problems"][0]["costs"][0]["ratio"];
    let settings = folder.read("cases/p/problem.yaml");
    folder.write(
        "cases/p/problem.yaml",
        settings.replace("times: 3", &format!("times: {ratio}")),
    );
    let ran = folder.json(&format!("{judge} -s near.c --csv marks.csv"));
    assert_eq!(ran.rows("scores", "near.c")[0]["score"], Value::Null);
    assert_eq!(ran.warning_kinds(), ["score"]);
    assert!(folder.read("marks.csv").contains("near.c,,100,AC"));
}

#[test]
fn a_list_of_models_marks_no_other_language_and_a_sum_is_refused() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let folder = course(&[("class/a.py", "print(input())")]);
    let settings = folder.read("cases/p/problem.yaml");
    folder.write(
        "cases/p/problem.yaml",
        settings.replace("model.c", "[model.c]"),
    );
    let ran = folder.json("judge p --submissions class");
    assert_eq!(ran.rows("scores", "a.py")[0]["score"], Value::Null);
    folder.write(
        "cases/p/problem.yaml",
        settings.replace("within", "scoring: sum, within"),
    );
    folder
        .run("judge p")
        .exits(2)
        .says("cannot go with `scoring: sum`");
}

#[test]
fn a_model_that_fails_gives_no_mark() {
    if has(&["gcc"]) {
        let folder = course(&[("class/a.c", &echo_after(1))]);
        folder.write("solutions/p/model.c", "int main(void) {}");
        let ran = folder.json("judge p --submissions class").says("model.c");
        assert_eq!(ran.rows("scores", "a.c")[0]["score"], Value::Null);
    }
}

#[test]
fn a_student_sees_nothing_secret_and_nothing_of_others() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let folder = course(&[
        (
            "class/leaks.py",
            "import sys\nword = input()\nprint(word, file=sys.stderr)\nprint(word * 2)\nassert word == 'plain', word",
        ),
        ("class/other.py", "print('<b>a neighbour</b>')"),
    ]);
    folder
        .run("judge p --submissions class --feedback pages")
        .exits(1);
    folder
        .run("judge p --submissions class --gradescope r.json")
        .exits(2)
        .says("one submission");
    folder
        .run("judge p --submissions class -s leaks.py --gradescope r.json")
        .exits(1);
    assert_eq!(
        folder.files("pages"),
        ["pages/leaks.py.html", "pages/other.py.html"]
    );
    for file in ["pages/leaks.py.html", "r.json"] {
        let text = folder.read(file);
        assert!(
            text.contains("plainplain") && text.contains("This case is secret"),
            "{file}"
        );
        for hidden in ["hush", "other.py", "a neighbour", "own words"] {
            assert!(!text.contains(hidden), "{file} has {hidden}");
        }
    }
    let results: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let tests = results["tests"].as_array().unwrap().iter();
    let marks = Value::from_iter(tests.map(|test| {
        json!([
            test["name"],
            test["score"],
            test["max_score"],
            test["output_format"]
        ])
    }));
    assert_eq!(
        marks,
        json!([["right", 0.0, 60.0, "text"], ["quick", 0.0, 40.0, "text"]])
    );
}
