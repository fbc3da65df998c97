//! What can be checked of a page without a browser. `tests/browser` has the rest.

use serde_json::{Value, json};

use crate::support::Folder;

const MARKUP: &str = "</script><!--<script>";

/// The page for some results, and its data. Merging one file gives a page without running anything.
fn page_of(solutions: &[String], cases: Vec<Value>, results: Vec<Value>) -> (String, Value) {
    let solutions: Value = solutions
        .iter()
        .map(|name| json!({ "solution": name }))
        .collect();
    let problem = json!({ "problem": "p", "chosen_count": cases.len(), "solutions": solutions, "cases": cases });
    let report =
        json!({ "schema": 1, "command": "judge", "problems": [problem], "results": results });
    let folder = Folder::with(&[("results.json", &report.to_string())]);
    folder.run("merge results.json --html page.html").exits(1);
    let page = folder.read("page.html");
    let (_, rest) = page.split_once("id=\"data\">").unwrap();
    let data = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    (page, data)
}

fn failure(solution: &str, case: &str, as_expected: bool, stderr: &str) -> Value {
    json!({
        "problem": "p", "solution": solution, "case": case, "verdict": "RE", "cpu_ms": 1.234_567,
        "memory_kib": 2048, "as_expected": as_expected, "detail": { "stderr": stderr },
    })
}

#[test]
fn no_text_can_leave_the_data_or_hide_in_it() {
    let (page, data) = page_of(
        &[MARKUP.into()],
        vec![json!({ "case": MARKUP, "input": MARKUP })],
        vec![failure(MARKUP, MARKUP, false, "\u{1b}[2J\u{202e}")],
    );
    assert_eq!(page.matches("</script").count(), 2);
    assert!(!page.contains("<!--") && page.contains("default-src 'none'"));
    assert_eq!(data["problems"][0]["solutions"][0]["name"], MARKUP);
    assert_eq!(
        data["texts"],
        json!([MARKUP, { "stderr": "\\x1b[2J\\u{202e}" }])
    );
}

/// 50 solutions fail 1,000 cases each, and only the last one is not expected to.
fn all_failing(stderr: impl Fn(&str, usize) -> String) -> (String, Value) {
    let names: Vec<String> = (0..50).map(|at| format!("s{at}.py")).collect();
    let cases =
        (0..1000).map(|case| json!({ "case": case.to_string(), "input": format!("{case:<>300}") }));
    let mut results = Vec::new();
    for name in &names {
        let fail = |case: usize| {
            failure(
                name,
                &case.to_string(),
                name != "s49.py",
                &stderr(name, case),
            )
        };
        results.extend((0..1000).map(fail));
    }
    page_of(&names, cases.collect(), results)
}

#[test]
fn a_large_run_keeps_every_verdict_and_the_details_that_matter_most() {
    let (page, data) = all_failing(|name, case| format!("{name} {case:<>200}"));
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    let kept = |solution: &Value| {
        let cells = solution["cells"].as_array().unwrap();
        assert!(cells.len() == 1000 && cells.iter().all(|cell| cell[0] == "RE"));
        cells.iter().filter(|cell| cell[6] != -1).count()
    };
    let kept: Vec<usize> = data["problems"][0]["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(kept)
        .collect();
    assert_eq!(kept[49], 1000);
    assert!(kept.iter().all(|count| *count > 0), "{kept:?}");
    assert_eq!(data["leftOut"], 50_000 - kept.iter().sum::<usize>());
}

#[test]
fn a_detail_that_repeats_is_written_once() {
    let (page, data) = all_failing(|_, _| "the same complaint".into());
    assert_eq!(page.matches("the same complaint").count(), 1);
    assert_eq!(data["leftOut"], 0);
}
