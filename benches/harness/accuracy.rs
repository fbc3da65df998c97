//! Whether `compare` and `scale` say what is known to be true.

use crate::site::{Site, met};

const RUNS: usize = 20;
const FUNCTION: &str = "function: f\ninput: { n: { type: int, range: 1..1000000 } }\noutput: long";
const PROGRAM: &str = "input: { n: { type: int, range: 1..1000000 } }\nstdin: '{n}'";

/// A solution that takes `steps` steps, an expression in `n`, and returns `n`.
fn solution(language: &str, is_function: bool, steps: &str) -> String {
    let rust = format!(
        "fn f(n: i64) -> i64 {{ let mut x = 1u64; for _ in 0..{steps} {{ x = std::hint::black_box(x * 31 % 1_000_003); }} n }}"
    );
    let python = format!(
        "def f(n):\n    x = 1\n    for _ in range({steps}):\n        x = x * 31 % 1000003\n    return n\n"
    );
    match (language, is_function) {
        ("rs", true) => rust,
        ("rs", false) => {
            rust + r#"fn main() { println!("{}", f(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())) }"#
        }
        (_, true) => python,
        _ => python + "print(f(int(input())))\n",
    }
}

pub fn noise() {
    for (name, language, is_function, n) in [
        ("Rust functions", "rs", true, 100_000),
        ("Python functions", "py", true, 20_000),
        ("Rust programs", "rs", false, 1_000_000),
    ] {
        let site = Site::new();
        site.write(
            "cases/p/problem.yaml",
            if is_function { FUNCTION } else { PROGRAM },
        );
        site.write(
            "cases/p/c.yaml",
            &format!("{{ input: {{ n: {n} }}, expected: {n} }}"),
        );
        let longer = if language == "py" {
            "n * 5 // 4"
        } else {
            "n * 5 / 4"
        };
        for (file, steps) in [("a", "n"), ("copy", "n"), ("slower", longer)] {
            site.write(
                &format!("solutions/p/{file}.{language}"),
                &solution(language, is_function, steps),
            );
        }
        let slower_flags = |other: &str| {
            let result = site.json(&format!("compare p -s a -s {other}"));
            [0, 1].map(|row| result["timings"][row]["slower"] == true)
        };
        let ties = (0..RUNS)
            .filter(|_| slower_flags("copy") == [false, false])
            .count();
        let seen = (0..RUNS)
            .filter(|_| slower_flags("slower") == [false, true])
            .count();
        println!(
            "{name:17} copies tie in {ties} of {RUNS} runs; a 25% gap is seen in {seen}: {}",
            met(ties.min(seen) >= RUNS - 1)
        );
    }
}

pub fn growth() {
    for (name, language, is_function) in [
        ("Rust functions", "rs", true),
        ("Rust programs", "rs", false),
        ("Python programs", "py", false),
    ] {
        let site = Site::new();
        let shape = if is_function { FUNCTION } else { PROGRAM };
        site.write(
            "cases/p/problem.yaml",
            &format!("sizes: {{ n: 1..1000000 }}\n{shape}"),
        );
        for (power, steps) in [(1, "n"), (2, "n * n"), (3, "n * n * n")] {
            site.write(
                &format!("solutions/p/{power}.{language}"),
                &solution(language, is_function, steps),
            );
        }
        let result = site.json("scale p");
        let exponents = [0, 1, 2].map(|row| {
            result["growth"][row]["exponent"]
                .as_f64()
                .unwrap_or(f64::NAN)
        });
        let is_near = exponents
            .iter()
            .zip(1..)
            .all(|(exponent, power)| (exponent - f64::from(power)).abs() <= 0.2);
        println!(
            "{name:17} exponents {exponents:.2?} for n, n², n³; within 0.2: {}",
            met(is_near)
        );
    }
}
