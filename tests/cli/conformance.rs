//! Every type and its edge values, through every driver.

use crate::fixtures::in_each_language;
use crate::support::{Folder, has};

in_each_language!(values_arrive_and_return_unchanged and go ts);
fn values_arrive_and_return_unchanged(extension: &str) {
    let folder = Folder::fixture("conformance");
    for problem in ["echo", "inspect"] {
        let solution = format!("{problem}.{extension}");
        let ran = folder.json(&format!("judge {problem} -s {solution}"));
        ran.gives(&solution, "AC AC AC").exits(0);
    }
}

// A worker takes many calls at once, of values that no one thought to write down.
in_each_language!(a_worker_echoes_generated_values and go ts);
fn a_worker_echoes_generated_values(extension: &str) {
    let folder = Folder::fixture("conformance");
    let copy = folder.read("solutions/echo/echo.rs");
    folder.write("solutions/echo/reference.rs", copy);
    let line =
        format!("stress echo -s echo.{extension} --reference reference.rs --seed 1 --inputs 200");
    let ran = folder.json(&line).exits(0);
    assert_eq!(ran.json["inputs"], 200);
    assert_eq!(ran.json["warnings"], serde_json::json!([]));
}

in_each_language!(a_function_meets_the_limits and go ts);
fn a_function_meets_the_limits(extension: &str) {
    crate::programs::performs_the_feats("function", extension);
}

// Every language meets the Python solution on generated inputs, so the drivers must agree on those too.
in_each_language!(nodes_classes_and_changes_in_place_are_judged_and_stressed and go ts);
fn nodes_classes_and_changes_in_place_are_judged_and_stressed(extension: &str) {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::fixture("kinds");
    add_solutions(&folder, "py", "reference");
    let problems = add_solutions(&folder, extension, "tried");
    assert_eq!(problems.len(), 9);
    let solution = format!("tried.{extension}");
    for problem in problems {
        let ran = folder.json(&format!("judge {problem} -s {solution}"));
        ran.gives(&solution, "AC AC").exits(0);
        let line = format!("stress {problem} --reference reference.py --seed 1 --inputs 24");
        let ran = folder.json(&line).exits(0);
        assert_eq!(
            ran.json["problems"][0]["stress"]["checked"], 24,
            "{}",
            ran.text
        );
        assert!(ran.warning_kinds().is_empty(), "{}", ran.text);
    }
}

/// `all.EXTENSION` has a solution of each problem, under a comment `== PROBLEM`. Gives those problems.
fn add_solutions(folder: &Folder, extension: &str, name: &str) -> Vec<String> {
    let comment = if extension == "py" { "# == " } else { "// == " };
    let all = folder.read(&format!("all.{extension}"));
    let add = |section: &str| {
        let (problem, source) = section.split_once('\n').unwrap();
        folder.write(&format!("solutions/{problem}/{name}.{extension}"), source);
        problem.to_string()
    };
    all.split(comment).skip(1).map(add).collect()
}
