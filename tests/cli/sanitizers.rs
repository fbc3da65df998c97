//! The sanitizers explain a counterexample, and keep a faulty witness from being believed.

use crate::stress::{REFERENCE, failure, sums, warned};
use crate::support::{Folder, has};

const LIST: &str = "format: |\n  n\n  a[n]\nconstraints: |\n  1 <= n <= 100\n  1 <= a[i] <= 10^9\n";

/// The line that adds is the seventh, and `index` may be out of bounds there.
fn adding(list: &str, total: &str, index: &str) -> String {
    format!(
        "#include <iostream>\n#include <vector>\nint main() {{
    int n; std::cin >> n; {list}; {total} total = 0;
    for (int i = 0; i < n; i++) std::cin >> a[i];
    for (int i = 0; i < n; i++)
        total += a[{index}];
    std::cout << total << '\\n';\n}}\n"
    )
}

#[test]
fn a_counterexample_in_cpp_comes_with_the_line_at_fault() {
    if !has(&["g++"]) {
        return;
    }
    let vector = "std::vector<int> a(n)";
    let folder = Folder::with(&[
        ("problem.yaml", LIST),
        ("right.cpp", &adding(vector, "long long", "i")),
        ("narrow.cpp", &adding(vector, "int", "i")),
        ("vector.cpp", &adding(vector, "long long", "i + 1")),
        (
            "heap.cpp",
            &adding("int* a = new int[n]", "long long", "i + 1"),
        ),
        ("sound.cpp", &adding(vector, "long long", "0")),
    ]);
    let ran = folder.json(
        "stress . --reference right.cpp -s narrow.cpp -s vector.cpp -s heap.cpp -s sound.cpp --seed 1 --inputs 400",
    );
    for (solution, finding) in [
        ("narrow.cpp", "narrow.cpp:7: signed integer overflow"),
        ("vector.cpp", "vector.cpp:7: Assertion"),
        ("heap.cpp", "heap.cpp:7: heap-buffer-overflow"),
    ] {
        let given = failure(&ran, solution)["detail"]["sanitizer"].as_str();
        assert!(
            given.is_some_and(|given| given.starts_with(finding)),
            "{given:?}"
        );
        assert!(ran.text.contains(finding), "{}", ran.text);
    }
    assert!(failure(&ran, "sound.cpp")["detail"]["sanitizer"].is_null());
}

#[test]
fn an_overflow_in_a_rust_function_explains_itself() {
    let narrow = "a.iter().fold(0i16, |sum, x| sum + *x as i16).into()";
    sums(REFERENCE, &[("narrow.rs", narrow)])
        .run("stress p --seed 1 --inputs 1000")
        .exits(1)
        .says("narrow.rs:1: attempt to add with overflow");
}

#[test]
fn a_brute_force_that_overflows_blames_nobody_and_nothing_is_saved() {
    let brute =
        "let weight = std::hint::black_box(1u8) << a.len(); a.iter().take(weight as usize).sum()";
    let folder = sums("reference: brute.rs", &[("brute.rs", brute)]);
    let ran = folder
        .json("stress p -s sum.rs --seed 1 --inputs 500")
        .exits(2)
        .says("brute.rs:1: attempt to shift left with overflow")
        .says("--max N=");
    assert_eq!(warned(&ran, "sanitizer"), serde_json::Value::Null);
    assert!(ran.blamed().is_empty());
    assert_eq!(folder.files("cases"), ["cases/p/problem.yaml"]);
    folder
        .run("stress p -s sum.rs --seed 1 --inputs 500 --max N=7")
        .exits(0);
}
