//! Function solutions as people write them.

use crate::fixtures::in_each_language;
use crate::support::{Folder, has};

in_each_language!(each_shape_runs_unchanged);
fn each_shape_runs_unchanged(extension: &str) {
    let folder = Folder::fixture("shapes");
    let solutions = folder.solutions("others", "runs", extension);
    // As Windows saves it, and with no last newline.
    let last = format!("solutions/others/{}", solutions.last().unwrap());
    let text = folder.read(&last).trim_end().replace('\n', "\r\n");
    folder.write(&last, format!("\u{feff}{text}"));

    let mut ran = folder.json(&format!("judge others -s 'runs/*.{extension}'"));
    for solution in &solutions {
        ran = ran.gives(solution, "AC AC");
    }
    ran.exits(0);

    // In a worker, each call still gets its own object and its own arguments.
    let line = format!("stress others -s 'runs/*.{extension}' --seed 1 --inputs 40");
    let ran = folder.json(&line).exits(0);
    // Java's helper takes as many parameters as the function, so the user is told which is judged.
    let expected: &[&str] = if extension == "java" {
        &["repeated"]
    } else {
        &[]
    };
    assert_eq!(ran.warning_kinds(), expected);
}

in_each_language!(a_fault_is_placed_in_the_users_own_file);
fn a_fault_is_placed_in_the_users_own_file(extension: &str) {
    let folder = Folder::fixture("shapes");
    let line = format!("judge others -s 'broken/*.{extension}' --case listed");
    let ran = folder.json(&line).exits(0);
    for solution in folder.solutions("others", "broken", extension) {
        let path = format!("solutions/others/{solution}");
        let text = folder.read(&path);
        let line = 1 + text.lines().position(|line| line.contains("HERE")).unwrap();
        let places = [format!("{path}:{line}"), format!("{path}\", line {line}")];
        let said = ran.about(&solution);
        assert!(places.iter().any(|place| said.contains(place)), "{said}");
        for internal in [
            "ladder_solution",
            "LadderSolution",
            "node:internal",
            "main.cpp",
        ] {
            assert!(!said.contains(internal), "{said}");
        }
    }
}

in_each_language!(a_missing_function_is_named);
fn a_missing_function_is_named(extension: &str) {
    let folder = Folder::fixture("shapes");
    let solution = format!("echo.{extension}");
    let other = Folder::fixture("conformance").read(&format!("solutions/echo/{solution}"));
    folder.write(&format!("solutions/others/{solution}"), other);
    folder
        .json(&format!("judge others -s {solution}"))
        .gives(&solution, "CE CE")
        .explains(
            &solution,
            "no function is named countOthers; it defines echo",
        )
        .exits(1);
}

#[test]
fn static_state_that_leaks_fails_in_judge_and_in_stress() {
    let folder = Folder::fixture("shapes");
    let ran = folder.json("judge others -s keeps_state.rs");
    ran.gives("keeps_state.rs", "WA WA").exits(1);
    let ran = folder.json("stress others -s keeps_state.rs --seed 1 --inputs 40");
    assert_eq!(ran.exits(1).blamed(), ["keeps_state.rs"]);
}

#[test]
fn an_answer_of_another_type_is_wrong() {
    if has(&["python3"]) {
        let folder = Folder::fixture("shapes");
        let forgets = "def countOthers(word, words):\n    len(words)\n";
        folder.write("solutions/others/forgets.py", forgets);
        folder
            .json("judge others -s forgets.py")
            .gives("forgets.py", "WA WA")
            .explains("forgets.py", "it returned null, which is not of type int");
    }
}

#[test]
fn c_is_refused_as_a_function() {
    if has(&["gcc"]) {
        let folder = Folder::fixture("shapes");
        folder.write(
            "solutions/others/a.c",
            "int countOthers(char* word, char** words);\n",
        );
        let ran = folder
            .json("judge others -s a.c")
            .gives("a.c", "skipped skipped");
        ran.says("c is for stdin/stdout programs");
    }
}
