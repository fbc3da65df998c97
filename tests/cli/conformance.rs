//! Every type and its edge values, through every driver.

use crate::fixtures::in_each_language;
use crate::support::Folder;

in_each_language!(values_arrive_and_return_unchanged);
fn values_arrive_and_return_unchanged(extension: &str) {
    let folder = Folder::fixture("conformance");
    for problem in ["echo", "inspect"] {
        let solution = format!("{problem}.{extension}");
        let ran = folder.json(&format!("judge {problem} -s {solution}"));
        ran.gives(&solution, "AC AC AC").exits(0);
    }
}

// A worker takes many calls at once, of values that no one thought to write down.
in_each_language!(a_worker_echoes_generated_values);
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

in_each_language!(a_function_meets_the_limits);
fn a_function_meets_the_limits(extension: &str) {
    crate::programs::performs_the_feats("function", extension);
}
